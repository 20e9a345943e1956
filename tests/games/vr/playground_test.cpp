// The game with no window: its autopilot, and everything done at a desk.

#include "games/support/play.hpp"
#include "games/vr/game.hpp"
#include "shell/presets.hpp"

namespace gambol::test {
namespace {

using namespace app::playground;
using app::Control;

TEST(Playground, TheAutopilotDoesEveryStationTheSameWayTwice) {
    const Result<app::AutoplayReport> report = app::autoplay(app::vr_entry());
    ASSERT_TRUE(succeeded(report));
    EXPECT_TRUE(report->won) << testing::PrintToString(report->moments);
    EXPECT_EQ(report->events.at("station"), static_cast<int>(station_count));
    Play<VrGame> again(app::vr_entry());
    const VrGame& game = again.game();
    // The view is inside the head, and hands and what they carry may come up to it.
    const QueryFilter scenery{
        .accept = [](const Collider& body, const void*) { return body.motion != Motion::dynamic; }};
    EXPECT_TRUE(again.wins_watching([&] { return is_out_of_walls(game.view_from_head(2.0f), game.world(), scenery); }));
    EXPECT_EQ(game.state_hash(), report->state_hash);
}

TEST(Playground, NothingIsDoneWithoutInput) {
    const Result<app::AutoplayReport> report =
        app::autoplay(app::vr_entry(), {}, {.zero_inputs = true, .time_limit = 10.0f});
    EXPECT_FALSE(report->events.contains("station"));
}

/// Plays by mouse and keys.
class AtADesk : public testing::Test, public Play<VrGame> {
protected:
    AtADesk() : Play(app::vr_entry()) {}

    [[nodiscard]] const vr::State& body() { return game().state(); }
    [[nodiscard]] const Playground& made() { return game().playground(); }
    [[nodiscard]] Position at(Vec3 place) const { return to_world(bay_, place); }

    [[nodiscard]] app::Scene drawn() const {
        app::Scene scene;
        app::Hud hud;
        run.draw(scene, hud);
        return scene;
    }

    void step_with_held() {
        for (const Control control : down_) {
            virtual_input.hold(control);
        }
        step();
    }
    void wait(float seconds) {
        for (int index = 0; index < static_cast<int>(seconds * 90.0f); ++index) {
            step_with_held();
        }
    }
    void press(Control control, float seconds) {
        down_.push_back(control);
        wait(seconds);
        let_go(control);
    }
    void let_go(Control control) {
        std::erase(down_, control);
        wait(0.1f);
    }
    void look_at(const Position& point) {
        for (int index = 0; index < 20; ++index) {
            const Vec3 wanted = to_euler(look_rotation(point - body().head.position, unit_y));
            const Vec3 now = to_euler(body().head.rotation);
            virtual_input.hold(Control::mouse_motion, Vec2{portable::wrap_angle(now.y - wanted.y), wanted.x - now.x} *
                                                          (400.0f / static_cast<float>(20 - index)));
            step_with_held();
        }
    }
    void walk(const Position& point) {
        look_at(point + unit_y * 1.7f);
        for (int index = 0; index < 1500 && dot(point - body().feet, forward_of(body().head.rotation)) > 0.33f;
             ++index) {
            virtual_input.hold(Control::key_w);
            step_with_held();
        }
        wait(0.4f);
    }
    /// By the path, to stand at `place` in the station's bay.
    void go(Station station, Vec3 place) {
        for (int bay = 0; bay <= info_of(station).bay; ++bay) {
            bay_ = bay_frame(bay);
            walk(at({0.0f, 0.0f, 1.5f}));
        }
        walk(at(place + unit_z));
        walk(at(place));
    }
    void take(Control button, const Position& point) {
        look_at(point);
        down_.push_back(button);
        wait(0.4f);
    }

    std::vector<Control> down_;
    Pose bay_;
};

TEST_F(AtADesk, BlocksAreLiftedAndThrown) {
    go(Station::weights, {1.2f, 0.0f, 0.0f});
    take(Control::mouse_right, game().pose_of(made().weights.back()).position);
    look_at(at({1.2f, 1.7f, -3.0f}));
    wait(1.0f);
    EXPECT_TRUE(game().is_done(Station::weights));
    let_go(Control::mouse_right);
    go(Station::basket, {-1.2f, 0.0f, 0.0f});
    take(Control::mouse_left, game().pose_of(made().weights.front()).position);
    look_at(at(basket_place + unit_y * 1.5f));
    wait(0.7f);
    press(Control::key_q, 1.5f);
    EXPECT_TRUE(game().is_done(Station::basket)) << to_local(bay_, game().pose_of(made().weights.front()).position);
}

TEST_F(AtADesk, AHeldBlockAndTheFingersAroundItAreDrawnAsOne) {
    go(Station::weights, {-1.2f, 0.0f, 0.0f});
    const BodyId block = made().weights.front();
    take(Control::mouse_right, game().pose_of(block).position);
    look_at(at({-1.2f, 1.7f, -3.0f}));
    wait(1.0f);
    ASSERT_EQ(body().hands.right.hold.body, block);

    const app::Scene still = drawn();
    const auto nearest_to = [&](const app::Scene& scene, const Position& point) {
        return std::ranges::min_element(scene.instances, {}, [&](const app::Scene::Instance& instance) {
            return distance(instance.pose.position, point);
        });
    };
    const auto block_index = nearest_to(still, game().pose_of(block).position) - still.instances.begin();
    // The vertices of the drawn body, in the frame of the drawn block.
    const auto body_from_block = [&](const app::Scene& scene) {
        std::vector<Vec3> points;
        for (const app::Scene::Instance& piece : scene.instances) {
            if (distance(piece.pose.position, body().feet) < 0.1f) {
                for (const app::Vertex& vertex : piece.mesh->vertices) {
                    points.push_back(
                        to_local(scene.instances[block_index].pose, to_world(piece.pose, vertex.position)));
                }
            }
        }
        return points;
    };
    const std::vector<Vec3> at_rest = body_from_block(still);
    std::vector<std::size_t> touching;
    for (std::size_t index = 0; index < at_rest.size(); ++index) {
        if (length(max_each(abs_each(at_rest[index]) - splat(0.5f * weight_side(0)), Vec3{})) < 0.005f) {
            touching.push_back(index);
        }
    }
    ASSERT_GT(touching.size(), 10U) << "the fingers lie on it";

    // It is swung about, in frames that end anywhere between two steps.
    app::Devices devices;
    devices.set(Control::mouse_right, 1.0f);
    for (int frame = 0; frame < 30; ++frame) {
        devices.forget_changes();
        devices.set(Control::mouse_motion, Vec2{frame < 15 ? -25.0f : 25.0f, 0.0f});
        app::Feedback discarded;
        run.frame(devices, 1.0 / 72.0, discarded);
        const std::vector<Vec3> now = body_from_block(drawn());
        ASSERT_EQ(now.size(), at_rest.size());
        for (const std::size_t index : touching) {
            ASSERT_TRUE(within(0.003f, now[index], at_rest[index])) << frame;
        }
    }
    EXPECT_EQ(body().hands.right.hold.body, block);
}

TEST(InAHeadset, AHandMovesAsFastAsItsControllerAtAnyRateOfDisplay) {
    constexpr float speed = 2.0f;
    for (const double rate : {45.0, 72.0, 120.0}) {
        Play<VrGame> play(app::vr_entry());
        bool swinging = false;
        int steps_seen = 0;
        play.run.after_step = [&](const app::Game&) {
            if (swinging) {
                ++steps_seen;
                EXPECT_NEAR(play.game().state().hands.right.velocity.y, speed, 0.05f * speed) << rate;
            }
        };
        app::Devices devices;
        for (int frame = 0; frame < static_cast<int>(1.45 * rate); ++frame) {
            const double time = frame / rate;
            swinging = time > 1.25;
            devices.tracked = {.head = Pose{{0.0, 1.7, 0.0}},
                               .left_hand = Pose{{-0.25, 1.1, -0.3}},
                               .right_hand = Pose{{0.25, 1.1 + speed * std::max(time - 1.0, 0.0), -0.3}},
                               .time = time};
            app::Feedback discarded;
            play.run.frame(devices, 1.0 / rate, discarded);
        }
        EXPECT_GT(steps_seen, 10) << rate;
    }
}

TEST_F(AtADesk, TheBlasterFiresAndThePoleSlides) {
    go(Station::blaster, {0.2f, 0.0f, 0.0f});
    take(Control::mouse_right, game().pose_of(made().blaster).position);
    look_at(game().pose_of(made().cans[1]).position);
    wait(1.0f);
    press(Control::key_f, 0.1f);
    EXPECT_TRUE(game().is_done(Station::blaster));
    let_go(Control::mouse_right);
    walk(at({1.5f, 0.0f, 1.0f}));
    walk(at({1.5f, 0.0f, 0.0f}));
    take(Control::mouse_right, at({1.5f, 1.2f, -0.55f}));
    look_at(at({1.5f, 1.7f, -0.55f}));
    press(Control::key_v, 1.0f);
    EXPECT_TRUE(game().is_done(Station::pole));
}

TEST_F(AtADesk, TheDoorTheDrawerAndTheLeverMove) {
    go(Station::cabinet, {1.55f, 0.0f, -0.2f});
    take(Control::mouse_left, game().pose_of(made().drawer).position + rotate(bay_.rotation, unit_z * 0.25f));
    press(Control::key_s, 0.2f);
    let_go(Control::mouse_left);
    press(Control::key_w, 0.2f);
    wait(0.3f);
    take(Control::mouse_right, game().pose_of(made().lever).position + unit_y * 0.15f);
    press(Control::key_s, 0.3f);
    wait(0.3f);
    EXPECT_TRUE(game().is_done(Station::cabinet));
    down_.clear();
    walk(at({-0.4f, 0.0f, 1.0f}));
    walk(at({-0.4f, 0.0f, -0.1f}));
    take(Control::mouse_right, to_world(game().pose_of(made().door), door_handle));
    look_at(at({-0.6f, 1.1f, -0.8f}));
    press(Control::key_w, 0.6f);
    EXPECT_TRUE(game().is_done(Station::door));
}

TEST_F(AtADesk, TheWallIsClimbedToItsLedge) {
    go(Station::wall, {0.0f, 0.0f, 0.05f});
    Control button = Control::mouse_left;
    Control other = Control::mouse_right;
    for (const Vec3 hold : {wall_hold(2), wall_hold(4), Vec3{0.0f, wall_height + 0.01f, wall_face}}) {
        take(button, at(hold));
        let_go(other);
        ASSERT_TRUE(body().flags.climbing) << hold;
        press(Control::key_space, 0.5f);
        std::swap(button, other);
    }
    take(button, at({0.2f, wall_height, wall_face - 0.2f}));
    press(Control::key_space, 0.6f);
    look_at(at({0.0f, wall_height + 1.0f, -9.0f}));
    press(Control::key_w, 0.8f);
    down_.clear();
    wait(1.0f);
    EXPECT_TRUE(game().is_done(Station::wall)) << to_local(bay_, body().feet);
}

TEST_F(AtADesk, TheMenuIsPressedAndAPadIsTeleportedTo) {
    wait(0.1f);
    press(Control::key_m, 0.1f);
    take(Control::mouse_right, to_world(body().comfort.menu, menu_row(vr::MenuItem::ghost_hands)));
    let_go(Control::mouse_right);
    EXPECT_TRUE(body().comfort.ghost_hands);
    press(Control::key_m, 0.1f);
    go(Station::teleport, {-1.4f, 0.0f, 0.5f});
    look_at(at({-1.4f, 1.7f, -9.0f}));
    press(Control::key_t, 0.5f);
    wait(0.4f);
    EXPECT_TRUE(game().is_done(Station::teleport)) << to_local(bay_, body().feet);
}

TEST_F(AtADesk, TheMenuHighlightsTheRowUnderTheCrosshair) {
    wait(0.1f);
    press(Control::key_m, 0.1f);
    const auto highlighted = [&] {
        const app::Scene scene = drawn();
        std::vector<std::size_t> rows;
        std::size_t panels = 0;
        for (const auto& item : scene.signs.back().face.items) {
            const auto* panel = std::get_if<app::Hud::Panel>(&item);
            if (panel != nullptr && panel->color.b == app::palette::blue.b) {
                rows.push_back(panels - 1);  // The first is the menu's own.
            }
            panels += panel != nullptr ? 1 : 0;
        }
        return rows;
    };
    for (std::size_t row = 0; row < vr::menu_item_count; ++row) {
        look_at(to_world(body().comfort.menu, menu_row(static_cast<vr::MenuItem>(row)) + unit_x * 0.1f));
        EXPECT_EQ(highlighted(), std::vector{row});
    }
    look_at(to_world(body().comfort.menu, unit_x * 0.4f));
    EXPECT_TRUE(highlighted().empty());
}

TEST_F(AtADesk, SoundsAreToSlowWithTime) {
    wait(0.1f);
    EXPECT_EQ(drawn().time_scale, 1.0f);
    press(Control::key_t, 0.1f);
    EXPECT_EQ(drawn().time_scale, 0.5f);
}

TEST_F(AtADesk, AGameThatCarriesOnKeepsTheView) {
    for (int index = 0; index < 40; ++index) {
        virtual_input.hold(Control::right_hand_stick, Vec2{1.0f, 0.0f});
        step();
    }
    look_at({-5.0, 0.0, -5.0});
    Play<VrGame> next(app::vr_entry());
    // As a preset that was saved with this setting off would leave it.
    ASSERT_TRUE(succeeded(app::apply_preset_text("[vr]\napply_rotation = false", next.game())));
    next.game().carry_on_from(game());
    next.wait(45);
    EXPECT_LT(angle_between(next.game().state().head.rotation, body().head.rotation), 0.01f);
}

TEST_F(AtADesk, TheNextStationIsFacedOnlyWithApplyRotation) {
    const auto expect_at = [&](int bay, int faced) {
        press(Control::key_n, 0.1f);
        wait(0.4f);
        EXPECT_LT(distance(body().feet, bay_frame(bay).position), 1.3f) << bay;
        EXPECT_LT(angle_between(body().head.rotation, bay_frame(faced).rotation), 0.01f) << bay;
    };
    for (int bay = 1; bay <= bay_count; ++bay) {
        expect_at(bay % bay_count, bay % bay_count);
    }
    ASSERT_TRUE(succeeded(app::apply_preset_text("[vr]\napply_rotation = false", game())));
    expect_at(1, 0);
}

TEST_F(AtADesk, RestartingFromTheMenuStartsTheClockAgain) {
    wait(20.0f);
    press(Control::key_m, 0.1f);
    ASSERT_TRUE(shows("0/16 stations   0:20"));
    take(Control::mouse_right, to_world(body().comfort.menu, menu_row(vr::MenuItem::restart)));
    EXPECT_TRUE(shows("0/16 stations   0:00"));
}

TEST_F(AtADesk, ThePoolIsDivedIntoAndLeft) {
    walk({-1.0, 0.0, -2.0});
    look_at({2.2, -2.0, 2.5});
    press(Control::key_w, 4.0f);
    EXPECT_TRUE(body().water.underwater_effect);
    ASSERT_TRUE(drawn().views.front().underwater);
    EXPECT_NEAR(drawn().views.front().underwater->surface.y, -0.15, 0.001);
    EXPECT_GT(body().feet.z, 0.5);
    look_at({2.4, 0.5, 2.0});
    press(Control::key_w, 4.0f);
    look_at({2.2, 1.0, -6.0});
    press(Control::key_w, 12.0f);
    EXPECT_TRUE(game().is_done(Station::pool)) << body().feet;
}

}  // namespace
}  // namespace gambol::test
