#include "games/hover/game.hpp"
#include "games/support/play.hpp"

namespace gambol::app::shooter {
namespace {

TEST(ChaseCamera, KeepsTheHullInViewAndClearOfTheReticleAtAnyPitch) {
    test::Play<HoverGame> play(hover_entry());
    ASSERT_TRUE(play.play_until([&] { return play.game().page() == HoverGame::Page::play; }));
    const BattleView& battle_view = play.game().battle_view();
    for (int step = 0; step < 200; ++step) {
        play.virtual_input.hold(Control::mouse_motion, Vec2{0.0f, 0.01f / radians_per_pixel});
        play.step();
        const camera::Shot& shot = battle_view.shot();
        const Vec2 hull = to_screen(shot, battle_view.battle().player().position()).value_or(Vec2{9, 9});
        ASSERT_GT(distance(shot.pose.position, battle_view.battle().player().position()), 8.0f) << step;
        ASSERT_LT(std::abs(hull.y), 0.9f) << step;
        ASSERT_GT(shot.crosshair.y - hull.y, 0.4f) << step;
        const Position aimed = battle_view.eye().position + forward_of(battle_view.eye().rotation) * 50.0f;
        ASSERT_NEAR(to_screen(shot, aimed).value().y, shot.crosshair.y, 1e-3f);
    }
    EXPECT_NEAR(degrees(battle_view.orbit().pitch), 60.0f, 0.01f);
}

}  // namespace
}  // namespace gambol::app::shooter
