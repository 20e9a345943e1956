// How a body gets onto ladders, walls and ropes, and what takes it off them.

#include <gambol/core/random.hpp>

#include "modes/hero.hpp"

namespace gambol::test {
namespace {

using HoldingOn = HeroTest;
GAMBOL_ON_EVERY_BACKEND(HoldingOn);

/// Each puts the body into a mode that holds it to something that does not lie toward +Z, and leaves the stick pushed.
const std::array<std::function<void(Hero&)>, 4> anchorings{
    [](Hero& hero) {
        hero.block({-0.3f, 0, -0.5f}, {0.3f, 9, -0.4f}, tag::climb);
        hero.steer(-unit_z);
        hero.run(1.5f);
    },
    [](Hero& hero) {
        hero.block({-9, 0, -2}, {9, 9, -0.5f});
        hero.input.body.traverse = true;
        hero.steer(unit_y);
        hero.run(3);
    },
    [](Hero& hero) {
        hero.block({-20, 0, -2}, {20, 9, -0.35f});
        hero.steer(unit_x);
        hero.run(0.5f);
        hero.jump();
        hero.run(0.3f);
    },
    [](Hero& hero) {
        hero.input.of<ZipLine>().grab = {hero.anchor({0, 2.9f, 0}), hero.anchor({25, 2.9f, 0})};
        hero.run(0.5f);
    }};

bool is_held(const Hero& hero) { return hero.state.body.mode >= Mode::climbing; }

TEST_P(HoldingOn, EndsWithAKnockBackWhichCountsInFull) {
    Random random{5};
    for (const auto& take_hold : anchorings) {
        in_each_setting([&](Hero& hero) {
            take_hold(hero);
            ASSERT_TRUE(is_held(hero));
            hero.settings.body.air_control = 0;
            const float speed = random.between(1, 8);
            const float from = hero.feet().z;
            add_move(character::knock_back(hero.in_world(unit_z * speed), 0.2f), hero.state.body.layers);
            hero.run(0.2f, [&] { ASSERT_FALSE(is_held(hero)); });
            EXPECT_NEAR(hero.feet().z - from, 0.1f * speed, 0.005f);
        });
    }
}

TEST_P(HoldingOn, ResistsALightWindWithoutMoving) {
    for (const auto& take_hold : anchorings) {
        in_each_setting([&](Hero& hero) {
            take_hold(hero);
            const float from = hero.feet().z;
            add_move({hero.in_world(unit_z * 1.5f), 9}, hero.state.body.layers);
            hero.run(0.3f, [&] { ASSERT_NEAR(hero.feet().z, from, 0.002f); });
            EXPECT_TRUE(is_held(hero));
        });
    }
}

/// Stands the body on a roof 4 m high, whose edge is 2 m along +Z. A ladder `thickness` m deep reaches `top`.
void stand_above_ladder(float thickness, float top, Hero& hero) {
    hero.block({-9, 0, -6}, {9, 4, 2});
    hero.block({-0.3f, 0, 2}, {0.3f, top, 2 + thickness}, tag::climb);
    hero.state.body.pose.position += hero.in_world({0, 4, 0});
    hero.run(0.1f);
}

TEST_P(HoldingOn, ALadderIsEnteredByWalkingOffItsTop) {
    Random random{6};
    for (int trial = 0; trial < 10; ++trial) {
        SCOPED_TRACE(trial);
        in_each_setting([&](Hero& hero) {
            const float thickness = random.between(0.03f, 0.3f);
            stand_above_ladder(thickness, trial % 2 == 0 ? 4 : random.between(3.95f, 4.2f), hero);
            hero.input.body.sprint = random.chance(0.5f);
            hero.steer(normalized(Vec3{random.between(-0.1f, 0.1f), 0, 1}) * random.between(0.6f, 1));
            ASSERT_TRUE(hero.run_until(3, [&] { return hero.feet().y < 3.5f; }));
            ASSERT_TRUE(hero.state.is_in<Ladder>());
            ASSERT_TRUE(hero.run_until(4, [&] { return !hero.state.is_in<Ladder>(); }));
            EXPECT_TRUE(is_grounded(hero.state.body));
            EXPECT_NEAR(hero.feet().y, 0.01, 0.005);
            EXPECT_NEAR(hero.feet().z, 2.31f + thickness, 0.005);
            EXPECT_TRUE(within(0.01f, forward_of(hero.state.body.pose.rotation), hero.in_world(-unit_z)));
        });
    }
}

TEST_P(HoldingOn, ALadderIsNotEnteredByWalkingAcrossItsTopOrJumpingOverIt) {
    in_each_setting([](Hero& hero) {
        const auto stays_off = [&] { ASSERT_FALSE(hero.state.is_in<Ladder>()); };
        stand_above_ladder(0.2f, 4, hero);
        hero.state.body.pose.position += hero.in_world({-1, 0, 2.03f});
        hero.steer(unit_x);
        hero.run(0.6f, stays_off);
        EXPECT_GT(hero.feet().x, 0.8);
        hero.steer({});
        hero.run(0.3f);
        hero.state.body.pose.position += hero.in_world(Vec3{0, 4.01f, 2.1f} - hero.feet());
        hero.run(0.1f);
        hero.steer(unit_z);
        hero.jump();
        hero.run(2, stays_off);
        EXPECT_LT(hero.feet().y, 0.1);
    });
}

TEST_P(HoldingOn, ARopeNeverPassesThroughAWallOrHoldsTheBodyBehindOne) {
    Random random{7};
    for (int trial = 0; trial < 8; ++trial) {
        SCOPED_TRACE(trial);
        in_each_setting([&](Hero& hero) {
            // The body swings under the wall, and the rope meets its lower edge.
            const Vec3 pivot{0, 10, -4};
            const float face = random.between(-5, -3.8f);
            hero.block({-9, random.between(5, 8), face - random.between(0.05f, 1)}, {9, 9, face});
            hero.state.body.pose.position += hero.in_world({0, 2, 0});
            hero.input.of<RopeSwing>().grab = hero.anchor(pivot);
            hero.settings.of<RopeSwing>().max_length = 9;
            bool swung = false;
            hero.run(3, [&] {
                ASSERT_LT(length(hero.velocity()), 7);
                if (hero.state.is_in<RopeSwing>()) {
                    swung = true;
                    hero.input.of<RopeSwing>().grab.reset();
                    const Position hands = hero.state.of<RopeSwing>().hands;
                    ASSERT_FALSE(hero.scene.world().cast_ray({hands, hero.in_world(pivot - hero.in_level(hands))}, {}));
                }
            });
            EXPECT_TRUE(swung);
            EXPECT_TRUE(is_grounded(hero.state.body));
        });
    }
}

TEST_P(HoldingOn, ARopeThatIsFixedInAWallHoldsTheBodyAgainstIt) {
    in_each_setting([](Hero& hero) {
        hero.block({-9, 0, -5}, {9, 12, -2});
        hero.state.body.pose.position += hero.in_world({0, 2, 0});
        hero.input.of<RopeSwing>().grab = hero.anchor({0, 10, -2.3f});
        hero.run(0.1f);
        hero.run(2, [&] { ASSERT_TRUE(hero.state.is_in<RopeSwing>()); });
        EXPECT_NEAR(hero.feet().z, -1.69, 0.005);
    });
}

}  // namespace
}  // namespace gambol::test
