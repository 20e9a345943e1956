// Times the posing of a character against one step of Jolt's controller in the same level.

#include <gambol/animation/animator.hpp>

#include "bench/jolt/virtual_runners.hpp"

namespace gambol::app {
namespace {

using animation::Transform;

/// Samples a walk and a run, blends them, and solves both legs, both arms and the head.
class PoseSampler final : public Contender {
public:
    PoseSampler(const animation::Rig& rig, int bodies)
        : rig_(rig), local_(bodies, rig.skeleton.rest), model_(bodies, rig.skeleton.rest) {}

    void reset() override {}

    void step(int index) override {
        constexpr float between_walk_and_run = 2.5f;  // m/s
        constexpr Vec3 lift{0.0f, 0.08f, -0.03f};     // m
        const animation::Parents parents = rig_.skeleton.parents;
        for (std::size_t body = 0; body < local_.size(); ++body) {
            const std::span<Transform> model = model_[body];
            const animation::GaitBlend gaits = blend_by_speed(rig_.playables.front().gaits, between_walk_and_run);
            const float time = trial_dt * static_cast<float>(index + static_cast<int>(body));
            sample(rig_.clips, gaits, gaits.cadence * time, time, local_[body]);
            to_model_pose(parents, rig_.skeleton.root, local_[body], model);
            for (const animation::Chain& chain :
                 {rig_.legs[0].chain, rig_.legs[1].chain, rig_.arms[0].chain, rig_.arms[1].chain}) {
                const Transform& end = model[chain.end];
                solve_two_bone(parents, chain, {.target = end.translation + lift, .rotation = end.rotation}, model);
            }
            look_at(parents, rig_.humanoid.of(animation::Role::head), {{1.0f, 2.0f, -3.0f}, rig_.gaze}, model);
        }
    }

private:
    const animation::Rig& rig_;
    std::vector<std::vector<Transform>> local_;
    std::vector<std::vector<Transform>> model_;
};

/// Gambol's walkers, each with a full `Animator`. Only the animators are timed, including their ray casts to the
/// ground.
class Animators final : public Contender {
public:
    Animators(const animation::Rig& rig, const Course& course, const World& world)
        : walkers_(course, world), world_(world), animators_(course.starts.size(), animation::Animator(rig)) {}

    void reset() override {
        walkers_.reset();
        for (animation::Animator& animator : animators_) {
            animator.reset();
        }
    }

    void before_step(int index) override {
        walkers_.before_step(index);
        walkers_.step(index);
        walkers_.after_step(index);
    }

    void step(int /*index*/) override {
        for (std::size_t body = 0; body < animators_.size(); ++body) {
            const character::State& state = walkers_.states()[body];
            animators_[body].step({visual_pose(state), own_velocity(state), is_grounded(state)}, world_, trial_dt);
        }
    }

private:
    struct Walkers : OurRunners {
        using OurRunners::OurRunners;
        using OurRunners::states;
    };

    Walkers walkers_;
    const World& world_;
    std::vector<animation::Animator> animators_;
};

}  // namespace

Result<BenchRow> bench_animation(const BenchInput& input) {
    const std::unique_ptr<JoltStage> stage = make_jolt_stage();
    const Result<Course> course = make_course(site_for(input.level), walking_pattern, {}, input, *stage);
    const Result<animation::Rig> rig = make_rig(animation::standard_skeleton());
    if (!course || !rig) {
        return course ? rig.error() : course.error();
    }
    PoseSampler ours(*rig, course->schedule.bodies);
    const std::unique_ptr<Runners> peer = make_virtual_runners(*course, *stage);
    BenchRow row = make_row(jolt_peer_name, compare(course->schedule, ours, *peer));
    Animators animators(*rig, *course, stage->world());
    row.figures.push_back({"joints", static_cast<double>(rig->skeleton.parents.size())});
    row.figures.push_back({"whole_animator_us", measure(course->schedule, animators).mean_us});
    return row;
}

}  // namespace gambol::app
