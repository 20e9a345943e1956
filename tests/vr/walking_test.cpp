// Walking, turning, the ground, and teleports.

#include "vr/wearer.hpp"

namespace gambol::test {
namespace {

GAMBOL_IN_BOTH_MODES(Walking);
GAMBOL_IN_LOGICAL_MODE(LogicalWalking);
GAMBOL_ON_THE_RIG(RigWalking);
GAMBOL_AT_HEADSET_RATES(RoughGround);
GAMBOL_IN_BOTH_MODES(Teleport);

constexpr Vec2 forward{0.0f, 1.0f};

TEST_P(Walking, GoesWhereTheHeadFacesAtTheSticksSpeed) {
    add_floor();
    input.tracking.head.rotation = from_euler({radians(-80.0f), radians(90.0f), 0.0f});
    start();
    for (const auto& [stick, sprint, expected] :
         {std::tuple{0.5f, false, 1.2f}, {1.0f, false, 2.4f}, {1.0f, true, 3.4f}}) {
        controls = {.move = forward * stick, .sprint = sprint};
        run(0.6f);
        EXPECT_TRUE(within(0.05f, state().velocity, unit_x * -expected));
        EXPECT_NEAR(state().head.position.y, 1.7, 0.01);
    }
}

TEST_P(Walking, IsSlowerCrouched) {
    add_floor();
    start();
    move({&head, &left, &right}, unit_y * -0.6f, 0.6f);
    controls.move = forward;
    run(0.8f);
    EXPECT_NEAR(state().crouch.fraction, 0.5f, 0.01f);
    EXPECT_NEAR(speed(), physical ? 1.44f : 1.0f, 0.05f);
}

TEST_P(LogicalWalking, MaySprintByItself) {
    add_floor();
    settings.logical_auto_sprint = true;
    start();
    controls.move = forward;
    run(0.9f);
    EXPECT_NEAR(speed(), 2.4f, 0.05f);
    run(0.5f);
    EXPECT_NEAR(speed(), 3.4f, 0.05f);
}

TEST_P(Walking, TurnsAboutTheHead) {
    add_floor();
    head.x = 0.7f;
    left.x += 0.7f;
    right.x += 0.7f;
    for (const auto& [mode, angle] : {std::pair{vr::TurnMode::smooth, -120.0f}, {vr::TurnMode::snap, -45.0f}}) {
        settings.turn_mode = mode;
        controls = {};
        start();
        controls.turn = 1.0f;
        run(1.0f);
        EXPECT_NEAR(yaw(), angle, 0.5f);
        EXPECT_TRUE(state().flags.turning == (mode == vr::TurnMode::smooth));
        EXPECT_TRUE(within(0.015f, state().head.position, {0.7, 1.7, 0.0}));
        EXPECT_TRUE(within(0.01f, hand().pose.position, hand().ghost.position));
    }
    input.commands.turn = 90.0f;
    run(0.15f);
    EXPECT_NEAR(yaw(), 0.0f, 6.0f);
    run(0.2f);
    EXPECT_NEAR(yaw(), 45.0f, 0.1f);
    EXPECT_GT(count(EventType::turn_updated), 20U);
}

TEST_P(RigWalking, SnapsWithALoadButNotThroughAWall) {
    add_floor();
    settings.turn_mode = vr::TurnMode::snap;
    settings.snap_angle = 90.0f;
    start();
    const BodyId rod = hold_crate(3.0f, {0.04f, 0.04f, 1.2f});
    controls.turn = -1.0f;
    run(0.2f, [&] { ASSERT_LT(length(world().find(rod)->linear_velocity), 0.2f); });
    EXPECT_TRUE(within(0.01f, pose_of(rod).position, {-0.3, 1.1, -0.25}));
    add_block({-2.0, 0.0, 0.5}, {2.0, 3.0, 0.52});
    controls.turn = 0.0f;
    step();
    controls.turn = -1.0f;
    run(1.0f, [&] { ASSERT_LT(to_world(pose_of(rod), unit_z * -0.58f).z, 0.54); });
}

TEST_P(Walking, IsSlowerUphillAndReportsTheSlope) {
    std::vector<float> speeds;
    for (const float angle : {25.0f, 10.0f, 0.0f, -10.0f}) {
        const BodyId ramp = add_ramp(angle, {.friction = 0.7f, .material = 7});
        controls = {};
        start({0.0, 0.03, 0.0});
        controls.move = forward;
        run(0.6f);
        const Position before = state().feet;
        run(0.5f);
        speeds.push_back(distance(state().feet, before));
        const vr::Floor& floor = state().floor;
        EXPECT_NEAR(floor.angle, std::abs(angle), 0.5f);
        EXPECT_TRUE(floor.grounded && floor.body == ramp && floor.surface.material == 7 &&
                    floor.surface.friction == 0.7f);
        EXPECT_EQ(floor.uphill, angle > 0.0f);
        EXPECT_LT(floor.travel_direction.z, -0.8f);
        stage().remove(ramp);
    }
    EXPECT_TRUE(std::ranges::is_sorted(speeds)) << testing::PrintToString(speeds);
}

TEST_P(Walking, ClimbsFiftyDegreesAndNotSixty) {
    add_floor();
    left.z = right.z = 0.1f;
    for (const float angle : {50.0f, 60.0f}) {
        const BodyId ramp = add_ramp(angle);
        controls = {};
        start({0.0, 0.0, 1.0});
        controls.move = forward;
        run(2.5f);
        EXPECT_EQ(state().feet.y > 1.0, angle < 55.0f) << state().feet;
        EXPECT_EQ(state().feet.y < 0.1, angle > 55.0f) << state().feet;
        EXPECT_EQ(count(EventType::slope_changed) > 0, angle < 55.0f);
        Extent view;
        run(1.0f, [&] { view.add(state().head.position.y); });
        EXPECT_EQ(view.high - view.low < 0.005f, angle > 55.0f) << "it does not hop at the foot of the slope";
        stage().remove(ramp);
    }
}

TEST_P(Walking, SlidesOnWhatIsTooSteepToStandOn) {
    settings.max_standable_slope = 30.0f;
    const BodyId ramp = add_ramp(25.0f);
    start({0.0, 0.03, 0.0});
    const Position before = state().feet;
    run(5.0f);
    EXPECT_TRUE(within(0.01f, state().feet, before));
    stage().remove(ramp);
    add_ramp(35.0f);
    start({0.0, 0.05, 0.0});
    for (int part = 0; part < 3; ++part) {
        const float last = length(state().velocity);
        run(0.5f);
        EXPECT_GT(length(state().velocity), last + 1.0f);
    }
}

TEST_P(RigWalking, SlidesOnFrictionlessGround) {
    add_ramp(10.0f, {.friction = 0.0f});
    start({0.0, 0.003, 0.0});
    run(0.8f);
    EXPECT_NEAR(speed(), 1.7f, 0.1f);
}

TEST_P(Walking, TurnsWithATaggedFloorOnly) {
    for (const Tags tags : {tag::rotate, Tags{}}) {
        const BodyId table =
            add_platform({0.0, -0.5, 0.0}, {8.0f, 1.0f, 8.0f}, {}, unit_y * radians(30.0f), {.tags = tags});
        controls = {};
        start({1.0, 0.0, 0.0});
        const float before = yaw();
        const Vec3 place = to_local(pose_of(table), state().feet);
        run(2.75f);
        controls.turn = -1.0f;
        run(0.25f);
        EXPECT_NEAR(yaw() - before, tags != 0 ? 120.0f : 30.0f, 1.5f);
        EXPECT_TRUE(within(0.02f, to_local(pose_of(table), state().feet), place));
        stage().remove(table);
    }
}

TEST_P(Walking, KeepsItsHandsOnAVehicle) {
    const BodyId deck = add_platform({0.0, -0.5, 0.0}, {8.0f, 1.0f, 8.0f});
    start();
    float deck_speed = 0.0f;
    run(4.0f, [&] {
        deck_speed += 5.0f * dt;
        stage().set_velocity(deck, unit_x * deck_speed, {});
        ASSERT_TRUE(within(0.005f, hand().pose.position, hand().ghost.position));
    });
    EXPECT_NEAR(state().feet.x, pose_of(deck).position.x, 0.05);
}

TEST_P(RoughGround, StairsAreSmoothAndSteadyUpAndDown) {
    add_floor();
    for (int tread = 0; tread < 24; ++tread) {
        add_block({-1.0, 0.0, -9.0}, {1.0, 0.18 * (tread + 1), -1.0 - 0.28 * tread});
    }
    for (const float stick : {0.4f, 1.0f, -1.0f}) {
        controls = {};
        start(stick > 0.0f ? Position{} : Position{0.0, 4.32, -8.5});
        controls.move = forward * stick;
        std::vector<Position> path;
        Extent speeds;
        EXPECT_TRUE(run_until(8.0f, [&] {
            if (state().feet.z < -2.5 && state().feet.z > -6.0) {
                path.push_back(state().head.position);
                speeds.add(std::abs(state().velocity.z));
            }
            return stick > 0.0f ? state().feet.z < -6.0 : state().feet.z > -2.5;
        }));
        double sum = 0.0;
        double squares = 0.0;
        for (const Position& point : path) {
            const double off_line = point.y + point.z * 0.18 / 0.28;
            sum += off_line / static_cast<double>(path.size());
            squares += off_line * off_line / static_cast<double>(path.size());
        }
        EXPECT_LT(std::sqrt(squares - sum * sum), 0.015) << stick;
        EXPECT_NEAR(speeds.low, 2.4f * std::abs(stick), 0.1f * speeds.low);
        EXPECT_NEAR(speeds.high, 2.4f * std::abs(stick), 0.1f * speeds.low);
        EXPECT_EQ(count(EventType::over_ledge) + count(EventType::landed), 0U);
    }
}

TEST_P(Walking, TakesAStepButNotALowWall) {
    add_floor();
    add_block({-1.0, 0.0, -9.0}, {1.0, 0.29, -1.0});
    add_block({-1.0, 0.0, -9.0}, {1.0, 0.7, -3.0});
    start();
    controls.move = forward * 0.6f;
    run(3.0f);
    controls.move = {};
    run(0.6f);
    EXPECT_TRUE(within(0.03f, state().feet, {0.0, 0.29, -2.8}));
}

TEST_P(RoughGround, ASmallPropBarelyLiftsTheView) {
    add_floor();
    for (const auto& [mass, stick] : {std::pair{1.0f, 1.0f}, {1.0f, 0.3f}, {20.0f, 1.0f}, {0.0f, 0.5f}}) {
        const Position middle{0.03, 0.05, -1.0};
        const BodyId prop = mass > 0.0f ? add_crate(middle, splat(0.1f), mass) : add_box(middle, splat(0.1f));
        controls = {};
        start();
        controls.move = forward * stick;
        Extent view;
        EXPECT_TRUE(run_until(4.0f, [&] { return (view.add(state().head.position.y), state().feet.z < -2.0); }));
        EXPECT_LT(view.high, 1.81f) << mass;
        stage().remove(prop);
    }
}

TEST_P(RoughGround, ALightCrateIsSteadyToStandOn) {
    add_floor();
    add_crate({0.0, 0.2, 0.0}, splat(0.4f), 0.5f);
    start({0.05, 0.4, 0.03});
    run(20.0f);
    EXPECT_TRUE(within(0.02f, state().head.position, {0.05, 2.1, 0.03}));
}

/// With the left stick.
void aim(Wearer& wearer) {
    wearer.controls.move = wearer.controls.hands.left.stick = forward;
    wearer.run(0.1f);
}

void confirm(Wearer& wearer) {
    wearer.controls.move = wearer.controls.hands.left.stick = {};
    wearer.run(0.3f);
}

TEST_P(Teleport, FollowsAnArcFromTheHand) {
    add_floor();
    left = {0.0f, 1.2f, -0.3f};
    start();
    aim(*this);
    confirm(*this);
    EXPECT_EQ(count(EventType::teleported), 0U) << "not in walk mode";
    settings.movement_mode = vr::MovementMode::teleport;
    settings.teleport_debug = true;
    settings.teleport_height_offset = 0.1f;
    start();
    aim(*this);
    const vr::TeleportState aimed = state().teleport;
    EXPECT_TRUE(within(0.01f, state().feet, {}));
    EXPECT_TRUE(within(0.01f, aimed.arc.points[0], {0.0, 1.2, -0.3}));
    EXPECT_TRUE(within(0.1f, aimed.arc.target, {0.0, 0.0, -3.5}));
    EXPECT_TRUE(aimed.arc.valid && aimed.arc.points.back() == aimed.arc.target);
    EXPECT_TRUE(aimed.area_radius > 0.0f && aimed.clearance);
    confirm(*this);
    ASSERT_EQ(count(EventType::teleported), 1U);
    EXPECT_TRUE(within(0.001f, all(EventType::teleported)[0].point, aimed.arc.target + unit_y * 0.1f));
}

TEST_P(Teleport, RefusesAWallALowGapAndGroundOutsideItsArea) {
    add_floor();
    settings.movement_mode = vr::MovementMode::teleport;
    start();
    const auto is_valid = [&] { return (aim(*this), state().teleport.arc.valid); };
    for (const auto& [low, high] :
         {std::pair<Position, Position>{{-2.0, 0.0, -2.2}, {2.0, 3.0, -2.0}}, {{-2.0, 1.3, -6.0}, {2.0, 1.5, -2.0}}}) {
        const BodyId block = add_block(low, high);
        EXPECT_FALSE(is_valid());
        confirm(*this);
        stage().remove(block);
    }
    EXPECT_EQ(count(EventType::teleport_refused), 2U);
    EXPECT_TRUE(within(0.01f, state().feet, {}));
    settings.use_navigation = true;
    retune();
    EXPECT_FALSE(is_valid());
    add_block({-2.0, 0.0, -6.0}, {2.0, 0.02, -2.0}, {.tags = tag::teleport});
    EXPECT_TRUE(is_valid());
}

TEST_P(Teleport, TakesAGamesOwnSearchAndVeto) {
    struct Rules final : vr::TeleportRules {
        bool open = false;
        bool search(const Pose& /*hand*/, vr::Arc& arc) const override {
            arc = {.target = {9.0, 0.0, 0.0}, .valid = true};
            return true;
        }
        [[nodiscard]] bool allows(const Position& /*target*/) const override { return open; }
    } rules;
    add_floor();
    start();
    player->set_teleport_rules(&rules);
    for (const bool open : {false, true}) {
        rules.open = open;
        input.commands.aim_teleport = Side::right;
        run(0.4f);
        EXPECT_NEAR(state().feet.x, open ? 9.0 : 0.0, 0.01);
    }
}

TEST_P(Teleport, DoesNotAimFromBeyondAWall) {
    add_floor();
    add_block({0.5, 0.0, -5.0}, {0.6, 3.0, 5.0});
    settings.movement_mode = vr::MovementMode::teleport;
    input.tracking.hands.left = {{0.7f, 1.3f, 0.0f}, from_euler({radians(-15.0f), radians(-90.0f), 0.0f})};
    start();
    aim(*this);
    EXPECT_TRUE(physical || state().teleport.arc.target.x > 2.0) << "a physical hand pushes the body back instead";
    EXPECT_FALSE(state().teleport.arc.valid);
    confirm(*this);
    EXPECT_LT(state().feet.x, 0.3);
}

TEST_P(Teleport, GlidesOrTakesOneStepAndMayKeepItsSpeed) {
    add_floor();
    start();
    input.commands.teleport = vr::TeleportCommand{{4.0, 0.0, 0.0}, 90.0f};
    run(0.1f);
    EXPECT_NEAR(state().head.position.x, 2.0, 0.05);
    run(0.1f);
    EXPECT_TRUE(within(0.01f, state().feet, {4.0, 0.0, 0.0}));
    EXPECT_EQ(yaw(), 0.0f);
    settings.teleport_mode = vr::TeleportMode::instant;
    settings.apply_rotation = true;
    for (const bool stop : {true, false}) {
        settings.stop_on_arrival = stop;
        retune();
        controls.move = forward;
        run(0.5f);
        controls.move = {};
        input.commands.teleport = vr::TeleportCommand{{-9.0, 0.0, 0.0}, 90.0f};
        step();
        EXPECT_TRUE(within(0.03f, state().feet, {-9.0, 0.0, 0.0}));
        EXPECT_NEAR(std::abs(state().velocity.x), stop ? 0.0f : 2.4f, 0.15f);
        EXPECT_NEAR(yaw(), 90.0f, 0.01f);
    }
}

TEST_P(Teleport, NeverGlidesTheViewThroughAnything) {
    add_floor();
    add_block({1.0, 1.0, -2.0}, {5.0, 1.55, 2.0});
    start();
    input.commands.teleport = vr::TeleportCommand{.feet = {6.0, 0.0, 0.0}};
    move({&head}, unit_y * -0.3f, 0.2f, [&] {
        const Position& view = state().head.position;
        EXPECT_TRUE(view.y > 1.6 || view.x > 5.0) << view;
    });
    EXPECT_NEAR(state().feet.x, 6.0, 0.01);
}

TEST_P(Teleport, BringsLoadsWithinTheLimit) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    settings.use_mass_limit = true;
    for (const float mass : {10.0f, 40.0f}) {
        controls = {};
        start();
        const BodyId crate = hold_crate(mass);
        input.commands.teleport = vr::TeleportCommand{.feet = {6.0, 0.0, 0.0}};
        run(0.5f);
        EXPECT_EQ(hand().hold.body == crate, mass < 30.0f);
        EXPECT_NEAR(pose_of(crate).position.x, mass < 30.0f ? 6.25 : 0.25, 0.03);
    }
}

TEST_P(Teleport, ChecksADirectTargetUnlessForced) {
    add_floor();
    add_block({2.0, 0.0, -3.0}, {8.0, 3.0, 3.0});
    settings.teleport_mode = vr::TeleportMode::instant;
    start();
    input.commands.teleport = vr::TeleportCommand{.feet = {5.0, 0.0, 0.0}};
    step();
    EXPECT_EQ(count(EventType::teleport_refused), 1U);
    EXPECT_TRUE(within(0.01f, state().feet, {}));
    input.commands.teleport = vr::TeleportCommand{.feet = {2.1, 0.0, 0.0}};
    step();
    EXPECT_NEAR(state().feet.x, 1.7, 0.1);
    input.commands.teleport = vr::TeleportCommand{.feet = {5.0, 0.0, 0.0}, .force = true};
    step();
    EXPECT_EQ(all(EventType::teleported).back().point.x, 5.0);
}

TEST_P(Teleport, SharesItsButtonWithSlowMotion) {
    add_floor();
    settings.movement_mode = vr::MovementMode::both;
    start();
    for (const float seconds : {0.5f, 0.1f}) {
        controls.slow_motion = right_controls.stick_press = true;
        run(seconds);
        EXPECT_EQ(state().teleport.aiming && state().teleport.hand == Side::right, seconds > 0.25f);
        controls = {};
        run(0.3f);
        EXPECT_EQ(count(EventType::teleported), 1U);
        EXPECT_EQ(state().time_scale, seconds > 0.25f ? 1.0f : 0.5f);
    }
}

}  // namespace
}  // namespace gambol::test
