// Layered moves, root motion and prediction.

#include <gambol/character/predict.hpp>
#include <gambol/character/root_motion.hpp>
#include <gambol/core/random.hpp>

#include "modes/hero.hpp"
#include "support/allocations.hpp"

namespace gambol::test {
namespace {

using character::Mixing;

constexpr float rest_height = 0.01f;  // m: the skin.

using LayeredMoves = HeroTest;
GAMBOL_ON_EVERY_BACKEND(LayeredMoves);

TEST_P(LayeredMoves, AddToTheWalkAndLeaveNothing) {
    in_each_setting([](Hero& hero) {
        hero.steer(-unit_z);
        hero.run(0.5f);
        const Vec3 from = hero.feet();
        ASSERT_TRUE(add_move(character::knock_back(hero.in_world({6, 0, 0}), 0.51f), hero.state.body.layers));
        ASSERT_TRUE(add_move({hero.in_world({-1, 0, 0}), 0.25f}, hero.state.body.layers));
        hero.run(1, [&] { ASSERT_TRUE(is_grounded(hero.state.body)); });
        EXPECT_TRUE(within(0.005f, hero.feet() - from, {1.53f - 0.25f, 0, -4}));
        EXPECT_TRUE(hero.state.body.layers.moves.empty());
    });
}

TEST_P(LayeredMoves, ReplaceTheStickByPriorityAndLeaveWhatTheySay) {
    in_each_setting([](Hero& hero) {
        character::Layers& layers = hero.state.body.layers;
        hero.steer(unit_z);
        add_move({hero.in_world({5, 0, 0}), 0.2f, Mixing::replace_level, false, 2}, layers);
        add_move({.velocity = hero.in_world({0, 0, -10}),
                  .duration = 0.5f,
                  .mixing = Mixing::replace_level,
                  .speed_left = 3},
                 layers);
        hero.run(0.5f);
        EXPECT_TRUE(within(0.005f, hero.feet(), {1, rest_height, -3}));
        EXPECT_TRUE(within(0.005f, hero.velocity(), {0, 0, -3}));
    });
}

TEST_P(LayeredMoves, LeaveNoSpeedWhenCancelledInTheAir) {
    in_each_setting([](Hero& hero) {
        hero.jump();
        add_move({.velocity = hero.in_world({9, 0, 0}), .duration = 5, .mixing = Mixing::replace_level, .id = 7},
                 hero.state.body.layers);
        hero.run(0.2f);
        ASSERT_TRUE(cancel_move(7, hero.state.body.layers));
        ASSERT_TRUE(hero.land());
        EXPECT_NEAR(hero.feet().x, 1.8, 0.005);
        EXPECT_NEAR(hero.highest, rest_height + 25 / (2 * 9.81), 0.005);
    });
}

TEST_P(LayeredMoves, LaunchWhateverTheBodyWasDoing) {
    in_each_setting([](Hero& hero) {
        hero.state.body.velocity += hero.in_world({3, 0, 0});
        add_move(character::launch(hero.in_world({0, 8, -2})), hero.state.body.layers);
        hero.step();
        EXPECT_TRUE(within(0.001f, hero.velocity(), {0, 8 - 9.81f * hero.dt, -2}));
        ASSERT_TRUE(hero.land());
        EXPECT_NEAR(hero.highest, rest_height + 64 / (2 * 9.81), 0.01);
    });
}

TEST_P(LayeredMoves, MoveToAPointAndStillCollide) {
    in_each_setting([](Hero& hero) {
        hero.block({-9, 0, -8}, {9, 9, -7});
        add_move(move_to(hero.anchor({2, 3, -4}), 0.5f), hero.state.body.layers);
        hero.run(0.5f);
        EXPECT_TRUE(within(0.005f, hero.feet(), {2, 3, -4}));
        EXPECT_TRUE(within(0.005f, hero.velocity(), {}));
        add_move(move_to(hero.anchor({2, 3, -20}), 0.2f), hero.state.body.layers);
        hero.run(0.4f);
        EXPECT_NEAR(hero.feet().z, -6.69, 0.01);
    });
}

TEST_P(LayeredMoves, MoveToCatchesUpAtABoundedSpeedAfterBeingBlocked) {
    Random random{4};
    for (int trial = 0; trial < 6; ++trial) {
        in_each_setting([&](Hero& hero) {
            const bool briefly = trial % 2 == 0;
            const Vec3 target{0, trial < 2 ? rest_height : random.between(0.5f, 3), random.between(-12, -6)};
            const BodyId door = hero.block({-9, 0, -0.6f}, {9, 9, -0.4f});
            add_move(move_to(hero.anchor(target), 1), hero.state.body.layers);
            hero.run(briefly ? 0.2f : random.between(0.6f, 0.95f));
            hero.scene.stage().remove(door);
            Vec3 before = hero.feet();
            while (!hero.state.body.layers.moves.empty()) {
                hero.step();
                ASSERT_LE(length(hero.feet() - std::exchange(before, hero.feet())) / hero.dt, 1.51f * length(target));
            }
            EXPECT_EQ(length(hero.feet() - target) < 0.005f, briefly) << hero.feet();
        });
    }
}

TEST_P(LayeredMoves, MoveToReachesATargetThatChangesItsCourse) {
    Hero hero(GetParam(), {});
    const BodyId lift = hero.scene.add_platform({2, 1, 0}, splat(1));
    add_move(character::move_to({{0, 1.5, 0}, lift}, 1), hero.state.body.layers);
    hero.run(0.5f);
    hero.scene.stage().set_velocity(lift, {12, 0, 5}, {});
    hero.run(0.5f);
    EXPECT_TRUE(within(0.005f, hero.state.body.pose.position, hero.scene.pose_of(lift).position + unit_y * 1.5f));
}

TEST_P(LayeredMoves, MoveToATargetThatMoves) {
    Hero hero(GetParam(), {});
    const BodyId lift = hero.scene.add_platform({5, 1, 0}, splat(1), {1, 1, -2}, {0, 1, 0});
    add_move(character::move_to({{0.2, 1.5, 0}, lift}, 0.7f), hero.state.body.layers);
    hero.run(0.7f);
    EXPECT_TRUE(within(0.005f, hero.state.body.pose.position, to_world(hero.scene.pose_of(lift), Vec3{0.2f, 1.5f, 0})));
}

TEST(LayeredMove, IsRefusedIfBadOrWithoutRoomAndReplacesAMoveWithItsId) {
    character::Layers layers;
    EXPECT_FALSE(add_move({splat(std::nanf(""))}, layers));
    EXPECT_FALSE(add_move({unit_x, -1}, layers));
    for (std::uint32_t id = 1; id <= character::max_layered_moves; ++id) {
        EXPECT_TRUE(add_move({.duration = 1, .id = id}, layers));
    }
    EXPECT_FALSE(add_move({}, layers));
    EXPECT_TRUE(add_move({.duration = 2, .id = 2}, layers));
    EXPECT_EQ(find_move(2, layers)->duration, 2);
    EXPECT_TRUE(cancel_move(2, layers));
    EXPECT_EQ(find_move(2, layers), nullptr);
}

using RootMotion = HeroTest;
GAMBOL_ON_EVERY_BACKEND(RootMotion);

/// Plays `keys` to their end, and calls `after_each` with the clip's time.
void play(std::span<const character::RootKey> keys, float duration, std::span<const character::Warp> warps, Hero& hero,
          const std::function<void(float)>& after_each = {}) {
    character::Playback playback;
    // The clip is played as a game does it: after the world has moved, and before the character does.
    hero.before_step = [&] {
        hero.input.body.root_motion = hero.input.body.turn = std::nullopt;
        play_root_motion({keys, duration}, warps, hero.scene.world(), hero.state.body, hero.dt, playback,
                         hero.input.body);
    };
    while (playback.time < duration) {
        hero.step();
        if (after_each) {
            after_each(playback.time);
        }
    }
    hero.before_step = {};
    hero.input.body.root_motion = hero.input.body.turn = std::nullopt;
}

constexpr std::array<character::RootKey, 2> lunge{{{}, {{0, 0, -2}}}};

TEST_P(RootMotion, EndsWhereTheClipDoes) {
    in_each_setting([](Hero& hero) {
        play(lunge, 0.2f, {}, hero);
        hero.run(1);
        EXPECT_TRUE(within(0.005f, hero.feet(), {0, rest_height, -2}));
    });
}

TEST_P(RootMotion, EndsWhereTheClipDoesOffAStep) {
    in_each_setting([](Hero& hero) {
        hero.block({-2, 0, -1}, {2, 0.5f, 2});
        hero.state.body.pose.position += hero.in_world({0, 0.5f, 0});
        hero.run(0.3f);
        play(lunge, 0.2f, {}, hero);
        ASSERT_EQ(hero.state.body.mode, Mode::falling);
        hero.run(1);
        EXPECT_TRUE(within(0.005f, hero.feet(), {0, rest_height, -2}));
    });
}

TEST_P(RootMotion, LeavesItsSpeedToAJump) {
    in_each_setting([](Hero& hero) {
        hero.input.body.jump = true;
        play(lunge, 0.2f, {}, hero);
        hero.step();
        EXPECT_LT(hero.velocity().z, -9);
    });
}

TEST_P(RootMotion, HandsARunBackToTheStickWithoutAHitch) {
    in_each_setting([](Hero& hero) {
        hero.steer(-unit_z);
        play(lunge, 0.2f, {}, hero);
        hero.step();
        EXPECT_TRUE(within(0.005f, hero.velocity(), {0, 0, -4}));
    });
}

TEST_P(RootMotion, LetsAKnockBackCountInFull) {
    for (const float when : {0.1f, 0.9f}) {
        in_each_setting([&](Hero& hero) {
            bool knocked = false;
            play(lunge, 1, {}, hero, [&](float time) {
                if (time >= when && !std::exchange(knocked, true)) {
                    hero.input.body.knock_back = hero.in_world({6, 0, 0});
                }
            });
            hero.run(1);
            EXPECT_TRUE(within(0.005f, hero.feet(), {36.0f / (2 * 20), rest_height, -2}));
        });
    }
}

TEST_P(RootMotion, FollowsALeapAndFallsWhereTheClipIsLevel) {
    in_each_setting([](Hero& hero) {
        hero.block({-2, 0, -4}, {2, 1, -2});
        const std::array<character::RootKey, 5> leap{
            {{}, {{0, 1.2f, -1}}, {{0, 1.6f, -2}}, {{0, 1, -3}}, {{0, 1, -6}}}};
        play(leap, 2, {}, hero, [&](float time) {
            if (std::abs(time - 1) < 0.5f * hero.dt) {
                EXPECT_TRUE(within(0.005f, hero.feet(), {0, 1.6f + rest_height, -2}));
            }
        });
        EXPECT_NEAR(hero.feet().z, -6, 0.01);
        EXPECT_LT(hero.feet().y, 0.8);
    });
}

TEST_P(RootMotion, IsWarpedToAnyTargetAndFacingWithinItsWindow) {
    const std::array<character::RootKey, 5> swing{
        {{}, {{0, 0, -0.5f}}, {{0, 0, -2}, 0.3f}, {{0.2f, 0, -2.5f}, 0.6f}, {{0.2f, 0, -2.5f}, 0.6f}}};
    Random random{3};
    for (int trial = 0; trial < 4; ++trial) {
        in_each_setting([&](Hero& hero) {
            const Vec3 target{random.between(-3, 3), rest_height, random.between(-5, -1)};
            const Vec3 facing = normalized(flatten(random.direction(), unit_y));
            const character::Warp warp{0.3f, 0.9f, hero.anchor(target), facing};
            play(swing, 1.2f, {&warp, 1}, hero, [&](float time) {
                ASSERT_TRUE(time > 0.29f || std::abs(hero.feet().x) < 0.002f);
                ASSERT_TRUE(is_grounded(hero.state.body));
            });
            hero.run(0.2f);
            EXPECT_TRUE(within(0.01f, hero.feet(), target));
            EXPECT_TRUE(within(0.01f, forward_of(hero.state.body.pose.rotation), hero.in_world(facing)));
        });
    }
}

TEST_P(RootMotion, IsWarpedToATargetThatMovesAndRises) {
    Hero hero(GetParam(), {});
    const BodyId lift = hero.scene.add_platform({2, 0.5, -4}, {2, 0.2f, 2}, {-3, 0.5f, 0}, {0, 0.5f, 0});
    const std::array<character::RootKey, 3> leap{{{}, {{0, 2, -1}}, {{0, 0.5f, -2}}}};
    const character::Warp warp{0, 1, {{0.3, 0.15, 0}, lift}};
    play(leap, 1, {&warp, 1}, hero);
    EXPECT_TRUE(within(0.01f, hero.state.body.pose.position, to_world(hero.scene.pose_of(lift), Vec3{0.3f, 0.15f, 0})));
}

using Prediction = HeroTest;
GAMBOL_ON_EVERY_BACKEND(Prediction);

TEST_P(Prediction, IsWhatThenHappensAndChangesNothing) {
    in_each_setting([](Hero& hero) {
        hero.block({0.5f, 0, -20}, {1, 6, 0});
        hero.steer(normalized(Vec3{0.1f, 0, -1}));
        hero.run(0.8f);
        hero.input.body.jump = true;
        std::array<character::PredictedStep, 60> path;
        const auto predict_steps = [&] {
            character::predict<AllModes>(hero.settings, hero.input, hero.scene.world(), hero.dt, hero.state,
                                         *hero.cache, path);
        };
        EXPECT_EQ(count_allocations(predict_steps), 0U);
        for (const character::PredictedStep& foreseen : path) {
            hero.step();
            ASSERT_TRUE(within(0.005f, foreseen.pose.position, hero.state.body.pose.position));
            ASSERT_EQ(foreseen.mode, hero.state.body.mode);
        }
        EXPECT_TRUE(hero.state.is_in<WallRun>());
    });
}

TEST_P(Prediction, LandsOnAPlatformThatIsNotThereYet) {
    Hero hero(GetParam(), {});
    hero.scene.add_platform({-4, 0.4, 0}, {2, 0.2f, 2}, {5, 0, 0});
    std::array<character::PredictedStep, 60> path;
    const character::Input input{.jump = true};
    predict(hero.settings.body, input, hero.scene.world(), hero.dt, hero.state.body, *hero.cache, path);
    hero.jump();
    hero.run(59 * hero.dt);
    EXPECT_NEAR(path.back().pose.position.y, 0.51, 0.002);
    EXPECT_TRUE(within(0.005f, path.back().pose.position, hero.state.body.pose.position));
}

}  // namespace
}  // namespace gambol::test
