// Snapshots that the first release wrote in the middle of play. Never write these again.

#include <fstream>

#include <gambol/core/snapshot.hpp>

#include "vr/wearer.hpp"

namespace gambol::test {
namespace {

/// What the player was doing, and where that release had its view a second later.
struct Moment {
    std::string file;
    Vec3 right_hand;
    vr::Controls controls;
    Position view;
    float yaw;
    vr::Activity activity;
};

TEST(StoredPlayers, GoOnAsTheReleaseThatWroteThemDid) {
    const Vec3 rest = vr::Tracking{}.hands.right.position;
    const Moment moments[] = {
        {"hanging", {0.25f, 1.7f, -0.36f}, {.hands = {{}, {.grip = 1}}}, {0, 2.005, 0}, 0, vr::Activity::climbing},
        {"jumping", rest, {.move = {0, 1}, .jump = true}, {0, 1.705, -5.5296}, 0, vr::Activity::sprinting},
        {"gliding", rest, {}, {4, 1.705, 3}, 90, vr::Activity::standing},
        {"crouching", rest, {.menu = true}, {-0.25, 1.005, -2.9403}, 0, vr::Activity::crouching},
        {"swimming", {0.25f, 1.1f, 0.1f}, {}, {50, 4.7, -0.7145}, 0, vr::Activity::swimming},
    };
    for (const Moment& moment : moments) {
        SCOPED_TRACE(moment.file);
        Wearer wearer({.backend = app::Backend::static_world, .mode = vr::LocomotionMode::logical});
        wearer.add_floor();
        wearer.add_box({0.0, 2.0, -0.4}, {2.0f, 0.04f, 0.04f}, {}, grabbable);
        wearer.add_box({50.0, 5.0, 0.0}, splat(10.0f), {}, {.tags = tag::water});
        wearer.start();

        std::ifstream file(GAMBOL_STORED "/vr_" + moment.file + ".snapshot", std::ios::binary);
        const std::string bytes(std::istreambuf_iterator<char>(file), {});
        vr::State state;
        ASSERT_TRUE(succeeded(load_snapshot(std::as_bytes(std::span(bytes)), state)));
        wearer.player->restore(state);
        wearer.right = moment.right_hand;
        wearer.controls = moment.controls;
        wearer.run(1.0f);
        EXPECT_TRUE(within(0.005f, wearer.state().head.position, moment.view));
        EXPECT_NEAR(wearer.yaw(), moment.yaw, 0.01f);
        EXPECT_EQ(wearer.state().activity, moment.activity);
        for (const EventType restart : {EventType::move_started, EventType::climb_started, EventType::swim_started,
                                        EventType::menu_toggled, EventType::calibrated, EventType::jump_started}) {
            EXPECT_EQ(wearer.count(restart), 0U) << name_of(restart);
        }
    }
}

}  // namespace
}  // namespace gambol::test
