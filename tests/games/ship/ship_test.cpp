#include "games/ship/game.hpp"

#include <gambol/world/queries.hpp>

#include "games/support/play.hpp"
#include "games/support/window_session.hpp"

namespace gambol::app::ship {
namespace {

class Ship : public testing::Test, public test::Play<ShipGame> {
protected:
    Ship() : Play(ship_entry()) {}

    [[nodiscard]] const Position& position() const { return game().actor().state.pose.position; }

    /// Lets `player` work the controls until `done` or for `seconds`, and fails if a part or the camera enters the
    /// station.
    bool play(float seconds, const Autopilot& player, const std::function<bool()>& done = {}) {
        for (const double end = run.seconds() + seconds; run.seconds() < end;) {
            player(virtual_input);
            step();
            const Pose& pose = game().actor().state.pose;
            for (const Capsule& part : game().actor().settings.parts) {
                const Capsule core = rotated({part.a, part.b, part.radius - 0.005f}, pose.rotation);
                if (deepest_overlap(game().world(), pose.position, core)) {
                    ADD_FAILURE() << "an overlap at " << pose.position;
                    return false;
                }
            }
            if (const auto clear = test::is_out_of_walls(game().view(), game().world()); !clear) {
                ADD_FAILURE() << clear.message();
                return false;
            }
            if (done && done()) {
                return true;
            }
        }
        return false;
    }
    bool play_to(Goal goal, float seconds = 60.0f) {
        return play(seconds, game().autopilot(), [&] { return game().goal() == goal; });
    }
    void hold(Control control, float seconds) {
        play(seconds, [&](VirtualInput& held) { held.hold(control); });
    }
    void press(Control control) {
        hold(control, 0.03f);
        wait(0.03f);
    }
    void wait(float seconds) {
        play(seconds, [](VirtualInput&) {});
    }
    /// From where the leg begins, slides level and with spread wings until the gate is dead ahead.
    void face_the_gate() {
        press(Control::key_r);
        play(4.0f, [&](VirtualInput& held) {
            const Vec3 aside = game().goal_place() - (position() + game().actor().state.velocity * 0.25f);
            held.hold(Control::pad_left_stick, Vec2{2.0f * aside.x, 0.0f});
            held.hold(aside.y > 0.0f ? Control::pad_right_trigger : Control::pad_left_trigger, std::abs(aside.y));
        });
        ASSERT_LT(length(flatten(game().goal_place() - position(), unit_z)), 0.15f);
    }
};

TEST_F(Ship, TheAutopilotFinishesWithoutEnteringAWall) {
    EXPECT_TRUE(play_to(Goal::done, 90.0f)) << position();
    EXPECT_EQ(game().outcome(), Outcome::won);
    EXPECT_EQ(count("folded"), 1);
    EXPECT_EQ(count("landed"), 1);
    EXPECT_EQ(count("respawned"), 0);
    EXPECT_EQ(autoplay(ship_entry())->state_hash, game().state_hash());
}

TEST_F(Ship, TheAutopilotLosesWithItsInputsZeroed) {
    const Result<AutoplayReport> report = autoplay(ship_entry(), {}, {.zero_inputs = true, .time_limit = 20.0f});
    ASSERT_TRUE(test::succeeded(report));
    EXPECT_FALSE(report->won);
    EXPECT_FALSE(report->events.contains("goal"));
}

TEST_F(Ship, TheAutopilotRecoversFromATumble) {
    for (const Control control : {Control::key_up, Control::key_q, Control::key_w, Control::key_left}) {
        hold(control, 0.7f);
    }
    EXPECT_TRUE(play_to(Goal::tilted_slot));
}

TEST_F(Ship, TheUprightSlotNeedsARoll) {
    ASSERT_TRUE(play_to(Goal::upright_slot));
    face_the_gate();
    hold(Control::key_w, 4.0f);
    EXPECT_GT(position().z, game().goal_place().z);
    EXPECT_GT(count("scraped"), 0);
}

TEST_F(Ship, TheDoorNeedsFoldedWings) {
    ASSERT_TRUE(play_to(Goal::door));
    face_the_gate();
    hold(Control::key_w, 4.0f);
    const double door = game().goal_place().z;
    EXPECT_GT(position().z, door - 0.5);

    press(Control::key_f);
    wait(1.0f);
    EXPECT_TRUE(play(
        5.0f, [](VirtualInput& held) { held.hold(Control::pad_left_stick, Vec2{0.0f, 0.25f}); },
        [&] { return position().z < door - 2.2; }));
    EXPECT_EQ(game().actor().bend, 1.0f);
}

TEST_F(Ship, OneCapsuleIsStoppedByTheSlotThatThePartsPass) {
    press(Control::key_b);
    EXPECT_EQ(game().actor().settings.parts.size(), 1U);
    hold(Control::key_w, 5.0f);
    EXPECT_GT(position().z, 1.0);

    press(Control::key_b);
    EXPECT_TRUE(play(3.0f, [](VirtualInput& held) { held.hold(Control::key_w); }, [&] { return position().z < 0.0; }));
    press(Control::key_b);
    EXPECT_EQ(count("outline_refused"), 1);
    EXPECT_GT(game().actor().settings.parts.size(), 1U);
}

TEST_F(Ship, OneCapsuleIsStoppedByTheCornerThatThePartsRound) {
    ASSERT_TRUE(play_to(Goal::corner));
    play(1.0f, game().autopilot());
    press(Control::key_b);
    ASSERT_TRUE(game().actor().uses_one_capsule);
    EXPECT_FALSE(play_to(Goal::nest, 8.0f));
    press(Control::key_b);
    EXPECT_TRUE(play_to(Goal::nest, 8.0f));
}

TEST_F(Ship, LandingBesideThePadCountsForNothingAndTheShipTakesOffAgain) {
    ASSERT_TRUE(play_to(Goal::landing));
    press(Control::key_r);
    press(Control::key_l);
    wait(3.0f);
    EXPECT_TRUE(is_grounded(game().actor().state));
    EXPECT_EQ(game().goal(), Goal::landing);
    press(Control::key_l);
    EXPECT_TRUE(play_to(Goal::stairs));
}

TEST(ShipBodies, TheBoundingCapsuleHoldsEveryPart) {
    for (const mover::Parts& parts : {ship_parts(0.0f), ship_parts(1.0f), creature_parts(0.3f)}) {
        const Capsule around = bounding_capsule(parts);
        for (const Capsule& part : parts) {
            for (const Vec3 end : {part.a, part.b}) {
                const Vec3 axis = around.b - around.a;
                const Vec3 nearest = around.a + axis * saturate(dot(end - around.a, axis) / dot(axis, axis));
                EXPECT_LE(length(end - nearest) + part.radius, around.radius + 1e-5f);
            }
        }
    }
}

TEST(ShipWindow, RealKeysAndARealMouseFlyIt) {
    GAMBOL_SKIP_WITHOUT_WINDOW();
    test::WindowSession window({"play", "ship"});
    ASSERT_TRUE(window.wait_for("screen", "playing"));
    const auto hold_until = [&](const std::string& key, const std::function<bool()>& done) {
        window.key_down(key);
        EXPECT_TRUE(window.wait_until(done)) << key;
        window.key_up(key);
    };
    hold_until("w", [&] { return window.number("z") < 22.0; });
    window.move_mouse_by(100, 0);
    EXPECT_TRUE(window.wait_until([&] { return window.number("yaw") < -10.0; }));
    hold_until("q", [&] { return window.number("roll") > 15.0; });
    window.press("f");
    EXPECT_TRUE(window.wait_until([&] { return window.number("fold") == 1.0; }));
    window.press("b");
    EXPECT_TRUE(window.wait_for("parts", "1"));
}

}  // namespace
}  // namespace gambol::app::ship
