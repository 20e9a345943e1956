#pragma once

#include <gambol/character/moves/air_jump.hpp>
#include <gambol/character/moves/crouch_slide.hpp>
#include <gambol/character/moves/dash.hpp>
#include <gambol/character/moves/ladder.hpp>
#include <gambol/character/moves/rope_swing.hpp>
#include <gambol/character/moves/wall_run.hpp>
#include <gambol/character/moves/zip_line.hpp>
#include <gambol/character/parkour.hpp>
#include <gambol/world/queries.hpp>

#include "audit/audit.hpp"
#include "support/backend_test.hpp"
#include "support/stepping.hpp"

namespace gambol::test {

using namespace moves;
using character::Mode;
using parkour::Parkour;
using AllModes = character::ModeSet<Dash, ZipLine, RopeSwing, Ladder, Parkour, WallRun, CrouchSlide, AirJump>;

/// How a test's level lies in the world, and how it moves.
struct Setting {
    const char* name = "";
    Quat tilt{};
    Vec3 velocity{};  ///< m/s, in the level's axes.
    float dt = 1.0f / 60.0f;
};

/// A character with every mode, in a level of its own. Tests give and read all in the level's frame.
class Hero {
public:
    Hero(app::Backend backend, const Setting& setting)
        : dt(setting.dt), scene(backend), frame_{{}, setting.tilt}, velocity_(rotate(setting.tilt, setting.velocity)) {
        ground = block({-30, -1, -60}, {30, 0, 10});
        state.body.pose = frame_;
        state.body.velocity = state.body.base_velocity = velocity_;
        input.body.up = up_of(frame_.rotation);
        run(0.2f);
    }
    Hero(const Hero&) = delete;
    Hero& operator=(const Hero&) = delete;
    ~Hero() { EXPECT_LE(deepest_, app::overlap_tolerance); }

    BodyId block(Vec3 min, Vec3 max, Tags tags = 0) {
        const Pose pose{to_world(frame_, mix(min, max, 0.5f)), frame_.rotation};
        const BodyId body = scene.add(
            {{BoxShape{max - min}, pose, {.tags = tags}}, velocity_ == Vec3{} ? Motion::fixed : Motion::kinematic});
        if (velocity_ != Vec3{}) {
            scene.stage().set_velocity(body, velocity_, {});
        }
        return body;
    }
    [[nodiscard]] character::Anchor anchor(Vec3 point) const {
        return {to_position(to_local(scene.pose_of(ground), to_world(frame_, point))), ground};
    }
    void steer(Vec3 move) { input.body.move = in_world(move); }

    /// One tick. It uses up the buttons.
    void step() {
        scene.stage().step(dt);
        frame_.position += velocity_ * dt;
        if (before_step) {
            before_step();
        }
        events.clear();
        output = AllModes::step(settings, input, scene.world(), dt, state, *cache, events);
        input.body.jump = input.body.traverse = input.of<Dash>().pressed = false;
        input.body.knock_back = {};
        for (const Capsule& part : colliding_parts(settings.body, state.body)) {
            const Pose& pose = state.body.pose;
            const auto overlap = deepest_overlap(scene.world(), pose.position, rotated(part, pose.rotation));
            deepest_ = std::max(deepest_, overlap ? overlap->depth : 0.0f);
        }
        highest = std::max(highest, feet().y);
    }
    void run(float seconds, const std::function<void()>& after_each = {}) { step_for(seconds, after_each, *this); }
    /// Steps until `done`, and says whether that took no more than `limit` seconds.
    bool run_until(float limit, const std::function<bool()>& done) {
        for (long tick = std::lround(limit / dt); tick > 0 && !done(); --tick) {
            step();
        }
        return done();
    }
    void jump() {
        input.body.jump = true;
        step();
    }
    bool land() {
        return run_until(5, [&] { return is_grounded(state.body); });
    }

    [[nodiscard]] Vec3 in_world(Vec3 direction) const { return rotate(frame_.rotation, direction); }
    [[nodiscard]] Vec3 in_level(const Position& point) const { return to_local(frame_, point); }
    [[nodiscard]] Vec3 feet() const { return in_level(state.body.pose.position); }
    [[nodiscard]] Vec3 velocity() const { return unrotate(frame_.rotation, state.body.velocity - velocity_); }

    float dt;
    Scene scene;
    BodyId ground;
    AllModes::Settings settings;
    AllModes::Input input;
    AllModes::State state;
    AllModes::Events events;  ///< Of the latest step.
    character::Output output;
    std::unique_ptr<character::Cache> cache = std::make_unique<character::Cache>();
    std::function<void()> before_step;  ///< Called once the world has moved.
    float highest = 0;                  ///< m that the feet have been.

private:
    Pose frame_;
    Vec3 velocity_;
    float deepest_ = 0;
};

class HeroTest : public testing::TestWithParam<app::Backend> {
public:
    /// Runs `test` on still and level ground, under a slanting up, and on a slanting train at another tick rate.
    static void in_each_setting(const std::function<void(Hero&)>& test) {
        const Quat slant = from_rotation_vector({0.9f, 0.4f, -1.7f});
        for (const Setting& setting : {Setting{"still"}, Setting{"slanting", slant, {}, 1.0f / 120},
                                       Setting{"on a train", slant, {4, 0.5f, -3}, 1.0f / 50}}) {
            SCOPED_TRACE(setting.name);
            Hero hero(GetParam(), setting);
            test(hero);
        }
    }
};

}  // namespace gambol::test
