// Crouching, tiptoes and jumps.

#include "vr/wearer.hpp"

namespace gambol::test {
namespace {

using vr::CrouchLevel;
using vr::JumpStage;

GAMBOL_IN_BOTH_MODES(Crouch);
GAMBOL_IN_BOTH_MODES(Jump);
GAMBOL_IN_LOGICAL_MODE(LogicalJump);
GAMBOL_ON_THE_RIG(RigLegs);
GAMBOL_AT_HEADSET_RATES(Leap);

constexpr Vec2 stick_forward{0.0f, 1.0f};

void push_stick(float stick, float seconds, Wearer& wearer) {
    wearer.controls.crouch = stick;
    wearer.run(seconds);
    wearer.controls.crouch = 0.0f;
}

TEST_P(Crouch, SettlesAtTheNearestLevelAndStopsAtDeep) {
    add_floor();
    start();
    push_stick(-0.1f, 0.3f, *this);
    EXPECT_NEAR(eyes(), 1.7f, 0.01f);
    push_stick(-1.0f, 0.4f, *this);
    EXPECT_NEAR(eyes(), 1.1f, 0.05f);
    run(0.6f);
    EXPECT_NEAR(eyes(), 1.0f, 0.01f);
    EXPECT_EQ(state().crouch.level, CrouchLevel::medium);
    EXPECT_TRUE(within(0.03f, state().pelvis - state().feet, {0.0f, 0.35f, 0.2f}));
    push_stick(-1.0f, 1.0f, *this);
    EXPECT_TRUE(within(0.015f, state().head.position, {0.0, 0.6, 0.0}));
}

TEST_P(Crouch, TiptoesByStickOrByReallyRising) {
    add_floor();
    start();
    push_stick(0.15f, 0.3f, *this);
    EXPECT_NEAR(eyes(), 1.7f, 0.01f);
    push_stick(1.0f, 0.5f, *this);
    EXPECT_NEAR(eyes(), 1.85f, 0.01f);
    run(0.5f);
    EXPECT_NEAR(eyes(), 1.7f, 0.01f);
    move({&head}, unit_y * 0.02f, 0.1f);
    EXPECT_FALSE(state().flags.tiptoeing);
    move({&head}, unit_y * 0.04f, 0.1f);
    EXPECT_TRUE(state().flags.tiptoeing);
}

TEST_P(Crouch, FollowsARealDipEvenIfBarred) {
    add_floor();
    settings.allow_crouching = false;
    start();
    move({&head}, unit_y * -0.4f, 0.5f, [&] { EXPECT_NEAR(state().head.position.y, head.y, 0.03); });
    run(0.4f);
    EXPECT_NEAR(eyes(), 1.3f, 0.01f);
}

TEST_P(Crouch, RisesToWalkAndToSprintUnlessHeldDown) {
    add_floor();
    start();
    push_stick(-1.0f, 1.0f, *this);
    controls.move = stick_forward;
    run(0.8f);
    EXPECT_NEAR(eyes(), 1.0f, 0.015f);
    tap(controls.sprint, 0.8f);
    EXPECT_NEAR(eyes(), 1.3f, 0.015f);
    controls = {.crouch = -1.0f};
    run(0.6f);
    controls = {.move = stick_forward, .crouch = -1.0f, .sprint = true};
    run(0.6f);
    EXPECT_NEAR(eyes(), 0.6f, 0.015f);
}

TEST_P(Crouch, GoesToALevelByCodeAndHandsControlBack) {
    add_floor();
    start();
    input.commands.crouch_to = CrouchLevel::medium;
    run(0.3f);
    EXPECT_GT(eyes(), 1.05f);
    run(0.2f);
    EXPECT_NEAR(eyes(), 1.0f, 0.03f);
    push_stick(1.0f, 0.2f, *this);
    EXPECT_NEAR(state().crouch.height, 1.3f, 0.02f);
    input.commands.crouch_to = CrouchLevel::max;
    run(0.2f);
    input.commands.cancel_crouch = true;
    run(0.5f);
    EXPECT_NEAR(eyes(), 0.9f, 0.03f);
}

TEST_P(Crouch, FollowsADesignersCurve) {
    add_floor();
    // All the way at once, half of it back, and then down again.
    settings.crouch_keys = {{0.2f, 1.0f}, {0.4f, 1.0f}, {0.6f, 0.5f}, {0.8f, 0.5f}};
    settings.crouch_interpolation_speed = 0.5f;
    start();
    input.commands.crouch_to = CrouchLevel::slight;
    run(0.2f);
    EXPECT_NEAR(eyes(), 1.5f, 0.02f);
    for (const auto& [seconds, height] : {std::pair{0.5f, 1.3f}, {0.8f, 1.5f}, {0.8f, 1.3f}}) {
        run(seconds);
        EXPECT_NEAR(eyes(), height, 0.02f);
    }
}

TEST_P(Jump, TucksAlongADesignersCurve) {
    add_floor();
    settings.crouch_in_air = true;
    settings.air_crouch_keys = {{0.1f, 0.25f}, {0.9f, 0.25f}};
    start();
    tap(controls.jump);
    ASSERT_TRUE(run_until(1.0f, [&] { return state().jump.stage == JumpStage::in_air; }));
    run(0.15f);
    EXPECT_NEAR(state().crouch.fraction, 0.25f, 0.001f);
}

TEST_P(Crouch, GoesAtARateByCode) {
    add_floor();
    start();
    for (const auto& [rate, height] : {std::pair{0.5f, 1.55f}, {1.0f, 1.25f}, {0.0f, 1.25f}, {-1.0f, 1.55f}}) {
        input.commands.crouch_rate = {rate};
        run(0.2f);
        EXPECT_NEAR(eyes(), height, 0.03f) << rate;
    }
    input.commands.crouch_rate = {1.0f, 0.4f};
    run(1.0f);
    EXPECT_NEAR(state().crouch.fraction, 0.4f, 0.001f);
}

TEST_P(Crouch, DucksUnderABeamWhichBarsStandingAndJumping) {
    add_floor();
    add_block({-2.0, 1.2, -3.0}, {2.0, 2.4, -1.5});
    add_block({-2.0, 1.2, -6.1}, {2.0, 1.8, -6.0});
    start();
    controls.move = stick_forward;
    ASSERT_TRUE(run_until(4.0f, [&] { return state().feet.z < -2.0; })) << state().head.position;
    controls = {.crouch = 1.0f, .jump = true};
    run(0.6f, [&] { ASSERT_LT(state().head.position.y, 1.1); });
    EXPECT_TRUE(state().crouch.head_blocked);
    EXPECT_EQ(count(EventType::jump_started), 0U);
    controls = {.move = stick_forward};
    EXPECT_TRUE(run_until(6.0f, [&] { return state().feet.z < -8.5; })) << state().head.position;
    EXPECT_NEAR(eyes(), 1.7f, 0.02f);
}

TEST_P(Crouch, DoesNotDuckForAWall) {
    add_floor();
    add_block({-2.0, 0.0, -1.1}, {2.0, 3.0, -1.0});
    start();
    controls.move = stick_forward;
    run(1.5f, [&] { ASSERT_GT(eyes(), 1.68f); });
}

TEST_P(RigLegs, DuckUnderADynamicBodyOnlyIfItIsTagged) {
    add_floor();
    add_block({-1.2, 0.0, -3.0}, {-0.9, 1.3, -1.0});
    add_block({0.9, 0.0, -3.0}, {1.2, 1.3, -1.0});
    for (const Tags tags : {Tags{}, tag::autocrouch}) {
        const BodyId lintel = add_crate({0.0, 1.6, -2.0}, {2.4f, 0.6f, 0.6f}, 400.0f, {.tags = tags});
        controls = {};
        start();
        controls.move = stick_forward;
        run(1.3f);
        EXPECT_EQ(count(EventType::crouch_started), tags != 0 ? 1U : 0U);
        stage().remove(lintel);
    }
    controls = {};
    right = {0.0f, 1.7f, -0.4f};
    start();
    describe({.body = hold_crate(2.0f, splat(0.3f)), .tags = tag::autocrouch});
    controls.move = stick_forward;
    run(0.5f);
    EXPECT_EQ(count(EventType::crouch_started), 0U) << "it is held";
}

TEST_P(Jump, EndsAtACeiling) {
    add_floor();
    add_block({-2.0, 2.0, -2.0}, {2.0, 2.2, 2.0});
    start();
    tap(controls.jump);
    ASSERT_TRUE(run_until(1.0f, [&] { return state().head.position.y > 1.88; }));
    step();
    EXPECT_EQ(count(EventType::jump_finished), 1U);
    run(1.0f, [&] { ASSERT_LT(state().head.position.y, 1.9); });
    EXPECT_NEAR(state().head.position.y, 1.7, 0.01);
}

TEST_P(Jump, OfEveryTypeScalesAndCannotBeRepeatedInTheAir) {
    add_floor();
    for (const vr::JumpType type : {vr::JumpType::physical, vr::JumpType::impulse}) {
        settings.jump_type = type;
        settings.jump_scale = 1.0f;
        start();
        const float plain = jump_height();
        EXPECT_NEAR(plain, 0.52f, 0.05f);
        settings.jump_scale = 1.5f;
        retune();
        EXPECT_NEAR(jump_height() / plain, 1.5f, 0.1f);
        events.clear();
        for (int press = 0; press < 4; ++press) {
            tap(controls.jump);
            run(0.1f);
        }
        run(1.5f);
        for (const EventType once : {EventType::jump_started, EventType::jumped, EventType::jump_finished}) {
            EXPECT_EQ(count(once), 1U) << name_of(once);
        }
        EXPECT_TRUE(all(EventType::landed).at(0).after_jump);
    }
}

TEST_P(LogicalJump, MayBeAGamesOwn) {
    add_floor();
    start();
    input.commands.launch = unit_y * 4.43f;
    Extent feet;
    run(1.0f, [&] { feet.add(state().feet.y); });
    EXPECT_NEAR(feet.high, 1.0f, 0.02f);
}

TEST_P(RigLegs, ImpulseJumpsHaveACooldownAndMayDipFirst) {
    add_floor();
    settings.jump_type = vr::JumpType::impulse;
    settings.jump_scale = 0.1f;
    start();
    controls.jump = true;
    step();
    EXPECT_EQ(count(EventType::jumped), 1U);
    controls.jump = false;
    run(0.45f);
    ASSERT_FALSE(state().flags.jumping);
    tap(controls.jump);
    EXPECT_EQ(count(EventType::jumped), 1U);
    run(0.1f);
    tap(controls.jump);
    EXPECT_EQ(count(EventType::jumped), 2U);

    settings.crouch_before_jump = true;
    start();
    tap(controls.jump);
    ASSERT_TRUE(run_until(1.0f, [&] { return count(EventType::jumped) == 1; }));
    EXPECT_NEAR(eyes(), 1.34f, 0.03f);
}

TEST_P(Leap, CrouchesWhilePressedAndGoesThroughItsStages) {
    add_floor();
    start();
    controls.jump = true;
    run(0.8f);
    EXPECT_NEAR(eyes(), 1.484f, 0.01f);
    EXPECT_EQ(count(EventType::jumped), 0U);
    controls.jump = false;
    ASSERT_TRUE(run_until(2.0f, [&] { return count(EventType::jump_finished) == 1; }));
    EXPECT_NEAR(state().head.position.y, 1.7, 0.03);
    std::vector<JumpStage> stages;
    for (const vr::Event& event : all(EventType::jump_stage_changed)) {
        stages.push_back(static_cast<JumpStage>(event.index));
    }
    EXPECT_EQ(stages, (std::vector{JumpStage::jump_crouch, JumpStage::jumping, JumpStage::in_air, JumpStage::landing}));
    run(0.5f, [&] { ASSERT_LT(state().feet.y, 0.005) << "no rebound"; });
}

TEST_P(Leap, WaitsForTheCrouchAfterATap) {
    add_floor();
    start();
    tap(controls.jump, 0.05f);
    run(0.17f);
    EXPECT_EQ(count(EventType::jumped), 0U);
    run(0.06f);
    EXPECT_EQ(count(EventType::jumped), 1U);
}

TEST_P(Leap, ClearsMoreWithStrongerLegsAndFromADeepCrouch) {
    add_floor();
    start();
    const float plain = jump_height();
    push_stick(-1.0f, 1.0f, *this);
    EXPECT_GT(jump_height(), 0.45f);
    settings.jump_extension_multiplier = 1.1f;
    retune();
    EXPECT_GT(jump_height(), plain + 0.1f);
}

TEST_P(Leap, IsAsHighInSlowMotion) {
    add_floor();
    start();
    const float plain = jump_height();
    input.commands.time_scale = 0.125f;
    step();
    EXPECT_NEAR(jump_height(), plain, 0.03f * plain);
}

TEST_P(RigLegs, PushADynamicPlankDown) {
    const BodyId plank = add_crate({0.0, -0.05, 0.0}, {2.0f, 0.1f, 2.0f}, 60.0f);
    const vr::JointId spring = dynamics->add_joint(vr::slider(*dynamics, plank, unit_y, vr::unlimited));
    dynamics->drive(spring, {.linear = {vr::Motor{40000.0f, 2000.0f, -1e5f, 1e5f}}});
    start();
    controls.jump = true;
    run(1.0f);
    const double resting = pose_of(plank).position.y;
    controls.jump = false;
    Extent sag;
    run(0.3f, [&] { sag.add(resting - pose_of(plank).position.y); });
    EXPECT_GT(sag.high, 0.02f);
}

TEST_P(RigLegs, JumpStraightHoweverFarBackThePelvisIs) {
    add_floor();
    for (vr::Posture* level :
         {&settings.levels.slight, &settings.levels.medium, &settings.levels.deep, &settings.levels.max}) {
        level->pelvis_back *= 2.0f;
    }
    start();
    push_stick(-1.0f, 1.5f, *this);
    EXPECT_GT(jump_height(), 0.45f);
    EXPECT_TRUE(within(0.03f, state().feet, {}));
}

TEST_P(RigLegs, TuckInTheAirWithoutJoltingTheHead) {
    add_floor();
    start();
    const float plain = jump_height();
    settings.crouch_in_air = true;
    retune();
    EXPECT_GT(jump_height(), plain + 0.3f);
    tap(controls.jump, 0.4f);
    run_until(1.0f, [&] { return state().jump.stage == JumpStage::in_air; });
    run(0.05f);
    float rise = state().velocity.y;
    run(0.35f,
        [&] { EXPECT_NEAR((state().velocity.y - std::exchange(rise, state().velocity.y)) / dt, -9.81f, 12.0f); });
}

TEST_P(RigLegs, JumpOntoABoxEveryTime) {
    add_floor();
    add_block({-2.0, 0.0, -9.0}, {2.0, 0.6, 0.0});
    settings.crouch_in_air = settings.crouch_landing = true;
    settings.teleport_mode = vr::TeleportMode::instant;
    start({0.0, 0.0, 2.0});
    const int tries = is_soaking() ? 100 : 10;
    for (int attempt = 0; attempt < tries; ++attempt) {
        input.commands.teleport = vr::TeleportCommand{.feet = {0.0, 0.0, 0.7 + 0.6 * attempt / tries}};
        controls.move = stick_forward * 0.6f;
        jump_height(0.1f);
        controls.move = {};
        run(0.3f);
        ASSERT_NEAR(state().feet.y, 0.6, 0.01) << attempt;
        ASSERT_NEAR(eyes(), 1.7f, 0.02f) << attempt;
    }
}

TEST_P(Jump, LandingsReportTheirSpeedAndMayCrouch) {
    add_floor();
    settings.teleport_mode = vr::TeleportMode::instant;
    start();
    const auto dip_after = [&](double fall) {
        events.clear();
        input.commands.teleport = vr::TeleportCommand{.feet = {0.0, fall, 0.0}};
        Extent height;
        run(std::sqrt(static_cast<float>(fall) / 4.9f) + 1.0f, [&] { height.add(eyes()); });
        return 1.7f - height.low;
    };
    dip_after(0.1);
    EXPECT_EQ(count(EventType::landed), 0U);
    EXPECT_LT(dip_after(30.0), 1.0f) << "the legs never run out of travel";
    const float stiff = dip_after(2.0);
    ASSERT_EQ(count(EventType::landed), 1U);
    const vr::Event landing = all(EventType::landed)[0];
    EXPECT_NEAR(landing.value, 6.3f, 0.2f);
    EXPECT_TRUE(!landing.after_jump && landing.force > 750.0f && landing.vector.y > 0.99f);
    settings.crouch_landing = true;
    retune();
    const float low_fall = dip_after(1.0);
    EXPECT_GT(dip_after(3.0), std::max(low_fall, stiff) + 0.1f);
    run(0.5f);
    EXPECT_NEAR(eyes(), 1.7f, 0.02f);
}

TEST_P(RigLegs, SmallAndLargeBodiesStandJumpAndClimbInProportion) {
    add_floor();
    start();
    const float plain = jump_height();
    for (const float height : {1.2f, 2.2f}) {
        const float size = height / 1.7f;
        settings.height = height;
        settings.climb_strength = 0.0f;
        input = {};
        start();
        EXPECT_NEAR(eyes(), height, 0.01f);
        EXPECT_NEAR(state().mass, 75.0f * size * size * size, 0.1f);
        EXPECT_NEAR(jump_height() / plain, size, 0.1f * size);
        const BodyId bar = add_box({0.25, height + 0.2, -0.4}, splat(0.05f), {}, grabbable);
        take(Side::right, {0.25, height + 0.2, -0.3});
        move({&right}, unit_y * -0.4f, 0.8f);
        run(0.5f);
        EXPECT_NEAR(state().head.position.y - height, 0.35, 0.03);
        stage().remove(bar);
    }
}

TEST_P(RigLegs, ThatAreHeldDownAsTheyRiseCatchUpNoFasterThanTheyEverRise) {
    add_floor();
    start();
    move({&head, &left, &right}, unit_y * -1.1f, 0.7f);
    run(0.5f);
    Extent speeds;
    const auto watch = [&] { speeds.add(state().velocity.y); };
    // As hard as both arms press on the body when they snatch up a load.
    move({&head, &left, &right}, unit_y * 0.55f, 0.17f,
         [&] { input.commands.shove = unit_y * (-2.0f * settings.hand_force * dt); });
    move({&head, &left, &right}, unit_y * 0.55f, 0.17f, watch);
    run(1.0f, watch);
    EXPECT_LT(speeds.high, 2.0f);
    EXPECT_NEAR(eyes(), 1.7f, 0.02f);
}

}  // namespace
}  // namespace gambol::test
