// The runs of the controllers that stand on the mover.

#include <gambol/character/assembly.hpp>
#include <gambol/character/crowd.hpp>
#include <gambol/character/parkour.hpp>
#include <gambol/core/random.hpp>

#include "snapshot/runs/run.hpp"
#include "stage/vr_support.hpp"

namespace gambol::test {
namespace {

class CharacterRun : public Run {
protected:
    using Run::Run;

    character::Output step_one(const character::Settings& settings, character::Input input, const World& seen,
                               character::State& state) {
        expose(input);
        EventBuffer<character::Event> events;
        const character::Output output = character::step(settings, input, seen, exposed_dt(), state, cache, events);
        take(events);
        note(name_of(state.mode));
        fold(output.fraction);
        return output;
    }

    character::Cache cache;
};

/// Along +X: up stairs and off the top, over rough ground, under a beam, across a turntable and through a pool.
class WalkerRun final : public CharacterRun {
public:
    explicit WalkerRun(app::Backend backend)
        : CharacterRun(backend, 540,
                       {"stairs", "left_ground", "landed", "terrain", "pillar", "crouched", "stood_up", "carried",
                        "jumped", "entered_trigger", "left_trigger", "entered_water", "left_water"}) {
        add_block({-3, -4, -6}, {20, 0, 6});
        for (int tread = 0; tread < 6; ++tread) {
            add_block({1.0 + 0.3 * tread, 0, -2}, {4, 0.17 * (tread + 1), 2});
        }
        terrain_ = add_terrain({5, 0.01, -2}, 0.55f, 0.2f);
        pillar_ = add({{CylinderShape{0.4f, 4.0f}, {{7.5, 1, 0.5}}}});
        add_block({10, 1.3, -3}, {10.6, 2.5, 3});
        add({.collider = {BoxShape{{3.5f, 0.3f, 3.5f}}, {{14.5, 0.02, -0.5}}},
             .motion = Motion::kinematic,
             .linear_velocity = {0.0f, 0.0f, 0.1f},
             .angular_velocity = {0.0f, 0.5f, 0.0f}});
        add_block({17, 0, -3}, {19, 3, 3}, tag::trigger);
        add_block({20, -4, -6}, {32, -0.2, 6}, tag::water);
        add({{MeshShape{{{20, -3.5f, 6}, {28, 0.5f, 6}, {28, 0.5f, -6}, {20, -3.5f, -6}}, {{0, 1, 2}, {0, 2, 3}}}}});
        add_block({28, -4, -6}, {50, 0.5, 6});
        keep("character", state_);
    }

private:
    void advance() override {
        stage->step(tick_time);
        const Vec3 at = to_vec3(state_.pose.position);
        const character::Input input{.move = {1.0f, 0.0f, 0.1f * wave(3.0f) - 0.5f * at.z},
                                     .jump = at.x > 17.0f && at.x < 17.5f,
                                     .crouch = at.x > 9.2f && at.x < 10.5f};
        for (const mover::Contact& blocker : step_one({}, input, world(), state_).blockers) {
            note("pillar", blocker.body == pillar_);
        }
        note("stairs", is_grounded(state_) && at.x < 4.0f && at.y > 1.0f);
        note("terrain", state_.ground.body == terrain_);
        note("carried", is_grounded(state_) && gambol::length(state_.base_velocity) > 0.3f);
    }

    BodyId terrain_;
    BodyId pillar_;
    character::State state_;
};

/// A winged body tumbles through a field of every kind of solid, and folds its wings on the way.
class FlyerRun final : public CharacterRun {
public:
    explicit FlyerRun(app::Backend backend)
        : CharacterRun(backend, 300, {"flying", "blocked", "turn_blocked", "refitted", "came_far"}) {
        Random random{4};
        const std::array<Shape, 5> shapes{BoxShape{{1.0f, 2.0f, 0.5f}}, SphereShape{0.7f}, CapsuleShape{0.3f, 2.0f},
                                          CylinderShape{0.5f, 1.5f},
                                          ConvexShape{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-0.5f, -0.5f, -0.5f}}}};
        for (int rock = 0; rock < 15; ++rock) {
            const Vec3 aside = flatten(random.direction(), unit_z);
            const Vec3 center = normalized(aside, unit_x) * 1.4f - unit_z * (3.0f + 1.2f * static_cast<float>(rock));
            add({{shapes[rock % shapes.size()], {to_position(center), from_euler(random.in_cube() * pi)}}});
        }
        settings_.parts = {{{0.0f, 0.0f, -0.7f}, {0.0f, 0.0f, 0.7f}, 0.25f},
                           {{-1.0f, 0.0f, 0.0f}, {1.0f, 0.0f, 0.0f}, 0.1f},
                           {{0.0f, 0.0f, 0.6f}, {0.0f, 0.6f, 0.8f}, 0.08f}};
        keep("character", state_);
        keep("character_settings", settings_);
    }

private:
    void advance() override {
        settings_.turn_assist = tick < 150;
        if (tick == 100) {
            mover::Parts folded = settings_.parts;
            folded.resize(2);
            folded[1] = {{-0.7f, 0.0f, 0.0f}, {0.7f, 0.0f, 0.0f}, 0.1f};
            note("refitted", static_cast<bool>(character::set_parts(folded, {}, world(), settings_, state_, cache)));
        }
        const Vec3 at = to_vec3(state_.pose.position);
        const character::Input input{
            .move = Vec3{0.4f * wave(2.0f), 0.4f * wave(3.1f), -1.0f} - flatten(at, unit_z) * 0.3f,
            .turn = Vec3{wave(1.3f), 0.5f * wave(0.7f), 2.0f},
            .mode = character::Mode::flying};
        note("blocked", !step_one(settings_, input, world(), state_).blockers.empty());
        note("came_far", at.z < -6.0f);
    }

    character::Settings settings_;
    character::State state_;
};

/// Five walkers, far from the origin, cross a ring through its middle.
class CrowdRun final : public CharacterRun {
public:
    explicit CrowdRun(app::Backend backend) : CharacterRun(backend, 120, {"jostled", "crossed"}), crowd_(world()) {
        add_block(middle + Vec3{-10.0f, -1.0f, -10.0f}, middle + Vec3{10.0f, 0.0f, 10.0f});
        for (std::uint32_t member = 0; member < states_.size(); ++member) {
            states_[member].pose.position = middle + start_of(member);
            keep("character", states_[member]);
        }
    }

private:
    static constexpr Position middle{2000.25, 30.0, -1500.5};

    static Vec3 start_of(std::uint32_t member) {
        const auto number = static_cast<float>(member);
        return rotate(from_axis_angle(unit_y, 1.2f * number), unit_x * (1.5f + 0.1f * number));
    }

    void advance() override {
        for (std::uint32_t member = 0; member < states_.size(); ++member) {
            crowd_.place(member, {}, states_[member]);
        }
        crowd_.index();
        for (std::uint32_t member = 0; member < states_.size(); ++member) {
            const Vec3 way = (middle - start_of(member)) - states_[member].pose.position;
            const character::Input input{.move = way + cross(unit_y, way) * 0.6f,
                                         .self = character::Crowd::id_of(member)};
            for (const mover::Contact& blocker : step_one({}, input, crowd_, states_[member]).blockers) {
                note("jostled", character::Crowd::member_of(blocker.body).has_value());
            }
            note("crossed", dot(states_[member].pose.position - middle, start_of(member)) < -1.0f);
        }
    }

    character::Crowd crowd_;
    std::array<character::State, 5> states_;
};

/// Along -Z: over a fence, onto a crate, and up a drifting wall with a hop.
class ParkourRun final : public Run {
public:
    explicit ParkourRun(app::Backend backend)
        : Run(backend, 420, {"vaulting", "mantling", "climbing", "hopping", "left_climb", "on_top"}) {
        add_block({-10, -1, -40}, {10, 0, 5});
        add_block({-5, 0, -2.4}, {5, 1, -2});
        add_block({-5, 0, -12}, {5, 1.3, -7});
        add({.collider = {BoxShape{{12.0f, 5.5f, 20.0f}}, {{0, 2.76, -22.1}}},
             .motion = Motion::kinematic,
             .linear_velocity = {0.05f, 0.0f, 0.0f}});
        keep("parkour", state_);
    }

private:
    void advance() override {
        stage->step(tick_time);
        parkour::Input input{.move = {0.05f * wave(2.0f), 0.0f, -1.0f}};
        if (is_climbing(state_)) {
            const double height = state_.body.pose.position.y;
            input.move = wall_relative(state_, {0.1f * wave(2.0f), 1.0f});
            input.jump = height > 1.8 && height < 2.0;
        } else {
            input.traverse = static_cast<bool>(check_traverse(settings_, input, world(), state_, cache_));
        }
        expose(input);
        EventBuffer<character::Event> body_events;
        EventBuffer<parkour::Event> events;
        parkour::step(settings_, input, world(), exposed_dt(), state_, cache_, body_events, events);
        take(body_events);
        take(events);
        for (const parkour::Limb& hand : limb_targets(settings_, input, world(), state_).hands) {
            fold(hand.point, hand.weight);
        }
        note(name_of(state_.body.mode));
        note("on_top", is_grounded(state_.body) && state_.body.pose.position.y > 5.4);
    }

    parkour::Settings settings_ = parkour::runner_preset();
    parkour::State state_;
    parkour::Cache cache_;
};

/// Someone pulls up on a bar, crouches, jumps, turns, teleports and walks into water.
class VrRun final : public Run {
public:
    explicit VrRun(app::Backend backend)
        : Run(backend, 540,
              {"grabbed", "climb_started", "lifted", "released", "crouch_started", "jumped", "landed", "turn_updated",
               "teleported", "move_started", "swim_started"}),
          dynamics_(app::make_dynamics(*stage)) {
        add_block({-8, -4, -8}, {8, 0, 8});
        add_block({-1.0, 1.98, -0.42}, {1.0, 2.02, -0.38}, tag::grab);
        add_block({-20, -4, -20}, {20, -0.1, 20}, tag::water);
        vr::Settings settings;
        settings.locomotion_mode = dynamics_ ? vr::LocomotionMode::physical : vr::LocomotionMode::logical;
        player_.emplace(*vr::Player::create(settings, world(), dynamics_.get()));
        const auto load = [this](std::span<const std::byte> bytes) {
            vr::State state;
            Result<void> loaded = load_snapshot(bytes, state);
            if (loaded) {
                player_->restore(state);
            }
            return loaded;
        };
        pieces.push_back({"vr", [this] { return save_snapshot(player_->state()); }, load,
                          [this] { return read_only_ref(player_->state()); },
                          [this](auto change) { return forged(player_->state(), change); }});
    }

private:
    /// From 0 at tick `first` to 1 at `last`.
    [[nodiscard]] float ramp(int first, int last) const {
        return saturate(static_cast<float>(tick - first) / static_cast<float>(last - first));
    }

    [[nodiscard]] vr::Input script() const {
        vr::Input input;
        input.tracking.head = {{0.03f * wave(2.0f), 1.7f, 0.0f},
                               from_euler({0.1f * wave(1.1f), 0.1f * wave(1.7f), 0.0f})};
        for (const vr::Side side : vr::both_sides) {
            input.tracking.hands[side].position.y += 0.9f * ramp(5, 30) - 0.4f * ramp(45, 75) - 0.5f * ramp(95, 115);
            input.controls.hands[side].grip = during(40, 90) ? 1.0f : 0.0f;
        }
        input.controls.crouch = during(125, 145) ? -1.0f : during(145, 170) ? 0.6f : 0.0f;
        input.controls.jump = during(180, 205);
        input.controls.turn = during(270, 285) ? 1.0f : 0.0f;
        input.commands.aim_teleport = during(290, 305) ? std::optional{vr::Side::left} : std::nullopt;
        input.controls.move = {0.0f, tick >= 320 ? 1.0f : 0.0f};
        input.controls.sprint = tick >= 330;
        return input;
    }

    void advance() override {
        vr::Input input = script();
        expose(input);
        EventBuffer<vr::Event, 64> events;
        const float dt = player_->before_physics(input, exposed_dt(), events);
        app::apply_pushes(*player_, *stage);
        if (dt > 0.0f) {
            stage->step(dt);
        }
        player_->after_physics(events);
        app::apply_pushes(*player_, *stage);
        take(events);
        note("lifted", player_->state().flags.climbing && player_->state().feet.y > 0.15);
    }

    std::unique_ptr<vr::Dynamics> dynamics_;
    std::optional<vr::Player> player_;
};

}  // namespace

std::unique_ptr<Run> make_walker_run(app::Backend backend) { return std::make_unique<WalkerRun>(backend); }
std::unique_ptr<Run> make_flyer_run(app::Backend backend) { return std::make_unique<FlyerRun>(backend); }
std::unique_ptr<Run> make_crowd_run(app::Backend backend) { return std::make_unique<CrowdRun>(backend); }
std::unique_ptr<Run> make_parkour_run(app::Backend backend) { return std::make_unique<ParkourRun>(backend); }
std::unique_ptr<Run> make_vr_run(app::Backend backend) { return std::make_unique<VrRun>(backend); }

}  // namespace gambol::test
