#pragma once

#include <span>

#include <gambol/animation/animator.hpp>
#include <gambol/character/character.hpp>
#include <gambol/core/clock.hpp>

#include "common/move_animation.hpp"
#include "shell/feedback.hpp"
#include "shell/kit/particles.hpp"

namespace gambol::app {

struct SkinnedModel;

/// How a character looks and sounds: a skinned, animated body with its footsteps and dust. It only watches the
/// character, and never changes how a game plays.
class Figure {
public:
    /// The figure starts as the robot, in the given colour.
    explicit Figure(Color color = palette::orange);

    void set_model(std::shared_ptr<const SkinnedModel> skin);
    /// Call it after a spawn or a teleport, so that the figure is not interpolated from its old pose.
    void reset(const character::State& state);
    /// Call it after each of the character's steps. It also counts each event in `feedback`, by its name.
    void step(const character::Settings& settings, const character::State& state,
              std::span<const character::Event> events, const World& world, float dt, Feedback& feedback,
              const MoveAnimation& move_animation = {});

    /// Returns the pose at which the body is drawn. The camera should follow this.
    [[nodiscard]] Pose pose(float blend) const { return pose_.at(blend); }
    /// A body that is made of parts is drawn as its capsules. With an `opacity` of 0, only the shadow shows.
    void draw(const World& world, float blend, float opacity, Scene& scene) const;

    [[nodiscard]] const animation::Animator& animator() const { return animator_; }

private:
    void react(const character::State& state, const character::Event& event, Feedback& feedback);
    void sound_footfalls(const character::State& state, Feedback& feedback);

    std::shared_ptr<const SkinnedModel> skin_;
    animation::Animator animator_;
    std::vector<animation::Transform> last_joints_;  ///< The model pose a step ago; empty before the first.
    Color color_;
    mover::Parts parts_;
    float scale_ = 1.0f;
    Interpolated<Pose> pose_;
    Interpolated<Pose> leaning_pose_;
    Vec3 lean_;  ///< The move's lean, smoothed over time.
    Particles particles_;
};

}  // namespace gambol::app
