// Climbing and swimming.

#include "vr/wearer.hpp"

namespace gambol::test {
namespace {

GAMBOL_IN_BOTH_MODES(Climbing);
GAMBOL_ON_THE_RIG(RigClimbing);
GAMBOL_AT_HEADSET_RATES(PullUp);
GAMBOL_IN_BOTH_MODES(Swimming);

constexpr Surface water{.tags = tag::water};

TEST_P(PullUp, LiftsTheBodyAsFarAsTheHandMoves) {
    add_floor();
    add_box({0.25, 2.1, -0.4}, splat(0.05f), {}, grabbable);
    start();
    take(Side::right, {0.25, 2.1, -0.3});
    move({&right}, unit_y * -0.5f, 1.0f);
    run(0.3f);
    EXPECT_TRUE(within(0.02f, state().head.position, {0.0, 2.2, 0.0}));
}

TEST_P(Climbing, LiftsTheBodyAndDropsItOnLettingGo) {
    add_floor();
    start();
    hang();
    EXPECT_NEAR(state().feet.y, 0.3, 0.03);
    EXPECT_EQ(state().activity, vr::Activity::climbing);
    controls = {};
    run(1.0f);
    EXPECT_NEAR(state().head.position.y, 1.7, 0.02);
    EXPECT_EQ(count(EventType::climb_started), 1U);
    EXPECT_EQ(count(EventType::climb_stopped), 1U);
}

TEST_P(RigClimbing, HangsByOneHandAndSagsMoreAtFullWeight) {
    add_floor();
    start();
    hang();
    controls.hands.left.grip = 0.0f;
    run(10.0f);
    const double light = state().head.position.y;
    EXPECT_NEAR(light, 2.0, 0.02);
    EXPECT_LT(state().mass, 40.0f);
    settings.climb_strength = 0.0f;
    retune();
    run(2.0f);
    EXPECT_NEAR(state().head.position.y, light - 0.04, 0.01);
    settings.climb_strength = 1.0f;
    retune();
    controls = {};
    step();
    EXPECT_EQ(state().mass, 75.0f);
}

TEST_P(RigClimbing, AHookedHeadHoldsTheBodyBack) {
    add_floor();
    add_box({0.25, 1.1, -0.8}, splat(0.05f), {}, grabbable);
    add_box({-0.25, 1.1, -0.8}, splat(0.05f), {}, grabbable);
    start();
    take(Side::left, {-0.25, 1.1, -0.72});
    take(Side::right, {0.25, 1.1, -0.72});
    move({&left, &right}, unit_y * -0.2f, 0.5f);
    add_block({-1, 1.76, -0.2}, {1, 2.3, -0.14});
    Extent neck;
    const auto watch = [&] {
        const Position torso = pose_of(player->body_of(vr::Part::torso)).position;
        neck.add(length(flatten(state().head.position - torso, unit_y)));
    };
    move({&left, &right}, unit_z * 0.9f, 1.0f, watch);
    run(2.0f, watch);
    EXPECT_GT(state().head.position.z, -0.05) << "it is still behind the beam";
    EXPECT_TRUE(hand().hold.anchored);
    EXPECT_LT(neck.high, 0.35f);
    EXPECT_LT(speed(), 0.05f);
    controls = {};
    run(1.0f, [&] { ASSERT_LT(length(flatten(state().velocity, unit_y)), 2.5f); });
}

TEST_P(RigClimbing, AnArmPressesOnADynamicBodyAsGentlyAsOnAWall) {
    add_floor();
    add_block({-0.3, 1.0, -0.5}, {-0.2, 1.2, -0.35}, grabbable);
    add_crate({0.3, 0.5, -0.55}, {0.6f, 1.0f, 0.6f}, 100.0f);
    start();
    hold_crate(1.0f);
    controls.hands.left.grip = 1.0f;
    move({&right}, unit_y * -0.3f, 0.4f);
    run(0.2f);
    ASSERT_TRUE(state().flags.climbing);
    // It is softened to 0.4 of the third that a climber has.
    EXPECT_NEAR(hand().force.y, -0.4f * settings.hand_force / 3.0f, 20.0f) << "its full strength would throw a climber";
}

TEST_P(Climbing, HoldsOnThroughTwiceTheUsualStrain) {
    add_floor();
    add_block({0.2, 1.0, -0.5}, {0.3, 1.2, -0.38}, grabbable);
    start();
    right_controls.grip = 1.0f;
    step();
    move({&right}, unit_y * 1.0f, 0.6f);
    EXPECT_TRUE(hand().hold.anchored);
    move({&right}, unit_y * 0.6f, 0.3f);
    EXPECT_FALSE(hand().hold.body);
}

TEST_P(Climbing, NoGrabOrReleaseMakesTheViewPop) {
    add_floor();
    add_box({-0.25, 1.9, 0.4}, splat(0.05f), {}, grabbable);
    add_box({0.25, 2.2, 0.4}, splat(0.05f), {}, grabbable);
    left.z = right.z = 0.3f;
    start();
    const auto set_grip = [&](Side side, float grip) {
        run(0.3f);
        controls.hands[side].grip = grip;
        Position last = state().head.position;
        run(0.3f,
            [&] { EXPECT_TRUE(within(0.005f, state().head.position, std::exchange(last, state().head.position))); });
    };
    reach(Side::left, {-0.25, 1.9, 0.32});
    set_grip(Side::left, 1.0f);
    move({&left}, unit_y * -0.4f, 0.5f);
    reach(Side::right, {0.25, 2.2, 0.29});
    set_grip(Side::right, 1.0f);
    ASSERT_TRUE(hand().hold.anchored);
    move({&right}, unit_y * -0.3f, 0.5f);
    set_grip(Side::right, 0.0f);
    EXPECT_TRUE(hand(Side::left).hold.anchored);
    EXPECT_NEAR(state().head.position.y, 2.25, 0.03);
}

TEST_P(Climbing, TucksAtALedgeAndEndsStandingOnTop) {
    add_floor();
    add_block({-2.0, 0.0, -4.0}, {2.0, 1.9, -0.4}, grabbable);
    left.y = right.y = 1.98f;
    start();
    take(Side::left, {-0.25, 1.95, -0.5});
    take(Side::right, {0.25, 1.95, -0.5});
    move({&left, &right}, unit_y * -0.3f, 0.5f);
    run(0.2f);
    EXPECT_FALSE(state().flags.climb_crouching) << "the head is 0.05 above the hands";
    move({&left, &right}, unit_y * -0.1f, 0.2f);
    run(0.1f);
    EXPECT_TRUE(state().flags.climb_crouching);
    move({&left, &right}, unit_y * -0.4f, 0.6f);
    move({&left, &right}, unit_z * 0.6f, 0.6f);
    controls = {};
    move({&left, &right}, {0.0f, 0.0f, -0.4f}, 0.5f);
    run(1.2f);
    EXPECT_NEAR(state().feet.y, 1.9, 0.02);
    EXPECT_NEAR(eyes(), 1.7f, 0.02f);
}

TEST_P(Climbing, TucksWithOneHandOnlyIfThatIsAllowed) {
    add_floor();
    start();
    hang();
    controls.hands.left.grip = 0.0f;
    move({&right}, unit_y * -0.3f, 0.5f);
    EXPECT_FALSE(state().flags.climb_crouching);
    settings.two_handed_climb_crouch = false;
    retune();
    const double view = state().head.position.y;
    run(0.8f);
    EXPECT_NEAR(eyes(), 0.5f, 0.02f);
    EXPECT_NEAR(state().head.position.y, view, 0.02);
}

TEST_P(Climbing, AlwaysTucksOnATaggedLadderButNeverWhileStanding) {
    add_floor();
    settings.always_climb_crouch = true;
    const BodyId rail = add_block({-1.0, 1.08, -0.42}, {1.0, 1.12, -0.38}, {.tags = tag::grab | tag::climb});
    start();
    controls.hands.left.grip = right_controls.grip = 1.0f;
    for (int sway = 0; sway < 30; ++sway) {
        move({&head}, Vec3{0.05f, -0.03f, 0.02f} * (sway % 2 == 0 ? 1.0f : -1.0f), 1.0f,
             [&] { ASSERT_TRUE(state().flags.climbing && !state().flags.climb_crouching); });
    }
    stage().remove(rail);
    controls = {};
    hang(tag::grab | tag::climb);
    EXPECT_TRUE(state().flags.climb_crouching);
}

TEST_P(Swimming, FloatsInWaterAndFallsOutOfIt) {
    const BodyId pool = add({.collider = {.shape = BoxShape{splat(4.0f)}, .surface = water, .scale = splat(2.0f)}});
    start({3.0, 0.0, 0.0});
    run(5.0f);
    EXPECT_TRUE(state().flags.swimming && state().water.zone == pool);
    EXPECT_NEAR(state().head.position.y, 1.7, 0.02);
    stage().remove(pool);
    run(0.5f);
    EXPECT_NEAR(state().velocity.y, -4.9f, 0.15f);
    input.commands.swim = true;
    run(0.5f);
    EXPECT_NEAR(state().velocity.y, -4.9f * 0.368f, 0.1f);
    input.commands.swim = false;
    step();
    EXPECT_EQ(count(EventType::swim_started), 1U);
    EXPECT_EQ(count(EventType::swim_stopped), 2U);
}

TEST_P(Swimming, StrokesPushAgainstTheHands) {
    add_box({}, splat(20.0f), {}, water);
    const auto glide = [&](float strength) {
        settings.swim_strength = strength;
        input = {};
        start();
        move({&right}, unit_z * 0.5f, 0.4f);
        EXPECT_EQ(all(EventType::swim_updated).back().vector, state().velocity);
        EXPECT_TRUE(within(0.05f, normalized(state().velocity), -unit_z));
        run(1.5f);
        return -state().feet.z;
    };
    const double plain = glide(9.0f);
    EXPECT_GT(plain, 0.3);
    EXPECT_GT(glide(18.0f), 1.5 * plain);
}

TEST_P(Swimming, AsksForAnEffectOnlyWithTheHeadUnder) {
    const BodyId pool = add_block({-5.0, -5.0, -5.0}, {5.0, 0.0, 5.0}, water);
    start({0.0, -1.6, 0.0});
    EXPECT_TRUE(state().flags.swimming && !state().water.underwater_effect);
    start({0.0, -1.8, 0.0});
    EXPECT_TRUE(state().water.underwater_effect && !state().water.colour_overlay);
    describe({.body = pool, .water = {.colour_overlay = true}});
    step();
    EXPECT_TRUE(!state().water.underwater_effect && state().water.colour_overlay);
    describe({.body = pool, .water = {.underwater_effect = false}});
    step();
    EXPECT_FALSE(state().water.underwater_effect || state().water.colour_overlay);
}

TEST_P(RigClimbing, AHeadThatIsPressedIntoAWallDoesNotThrowTheBodyBack) {
    add_floor();
    for (const float time_scale : {1.0f, 0.5f, 0.125f}) {
        input = {};
        start();
        hang();
        // It is in the way of the head alone.
        const Position eye = state().head.position;
        const BodyId wall = add_box(eye + Vec3{0.65f, 0.5f, 0.0f}, {1.0f, 1.1f, 0.4f});
        input.commands.time_scale = time_scale;
        run(0.2f);
        Extent speeds;
        move({&head}, unit_x * 0.3f, 0.2f, [&] { speeds.add(-state().velocity.x); });
        EXPECT_LT(speeds.high, 0.5f) << time_scale;
        EXPECT_NEAR(state().head.position.x, eye.x + 0.04, 0.02) << time_scale;
        stage().remove(wall);
    }
}

TEST_P(RigClimbing, AHeavyLoadIsHeldUpAndDoesNotThrowTheBodyAboutWhenItIsJerked) {
    add_floor();
    start();
    hang();
    controls.hands.right.grip = 0.0f;
    move({&right}, {0.2f, -0.5f, 0.0f}, 0.4f);
    hold_crate(40.0f);
    run(1.0f);
    EXPECT_TRUE(within(0.06f, hand().pose.position, hand().ghost.position));
    Extent speeds;
    const auto watch = [&] { speeds.add(length(state().velocity)); };
    for (const Vec3 jerk : {Vec3{0.2f, 0.2f, 0.2f}, Vec3{-0.2f, -0.2f, -0.2f}}) {
        move({&right}, jerk, 0.1f, watch);
        run(1.0f, watch);
    }
    EXPECT_LT(speeds.high, 1.0f);
    EXPECT_TRUE(state().flags.climbing && hand().hold.body);
}

}  // namespace
}  // namespace gambol::test
