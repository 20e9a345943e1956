// The body as a whole, its input, and comfort.

#include <gambol/vr/actions.hpp>
#include <gambol/vr/menu.hpp>

#include "vr/wearer.hpp"

namespace gambol::test {
namespace {

using input::Control;

GAMBOL_IN_BOTH_MODES(Body);
GAMBOL_ON_THE_RIG(RigBody);
GAMBOL_AT_HEADSET_RATES(IdleRig);

int bodies_in(const World& world) {
    int count = 0;
    world.colliders({{-50.0, -50.0, -50.0}, {50.0, 50.0, 50.0}}, {}, [&](const Collider&) { ++count; });
    return count;
}

TEST_P(IdleRig, DriftsUnderAMillimetreAMinute) {
    add_ramp(10.0f);
    start();
    run(1.0f);
    const Position before = state().head.position;
    run(60.0f);
    EXPECT_TRUE(within(0.001f, state().head.position, before));
}

TEST_P(RigBody, OwnsItsLinksAndLeavesNoneBehind) {
    add_floor();
    start();
    float mass = 0.0f;
    for (std::size_t part = 0; part < vr::part_count; ++part) {
        mass += world().find(player->body_of(static_cast<vr::Part>(part)))->mass;
    }
    EXPECT_NEAR(mass, 75.0f, 0.01f);
    EXPECT_TRUE(within(0.01f, state().head.position, {0.0, 1.7, 0.0}));
    const BodyId crate = hold_crate(3.0f);
    input.commands.time_scale = 0.25f;
    step();
    player.reset();
    stage().step(dt);
    EXPECT_EQ(bodies_in(world()), 2);
    EXPECT_FLOAT_EQ(world().find(crate)->mass, 3.0f);
}

TEST_P(RigBody, ChangesModeHeightAndHandsInPlay) {
    add_floor();
    start({3.0, 0.0, 0.0});
    settings.locomotion_mode = vr::LocomotionMode::logical;
    retune();
    run(0.2f);
    EXPECT_EQ(bodies_in(world()), 1);
    settings.locomotion_mode = vr::LocomotionMode::physical;
    settings.height = 2.0f;
    settings.right_hand.size = splat(0.2f);
    retune();
    run(0.5f);
    EXPECT_TRUE(within(0.02f, state().head.position, {3.0, 2.0, 0.0}));
    const auto hit = world().cast_ray({hand().pose.position + unit_x, -unit_x}, {});
    EXPECT_NEAR(hit->fraction, 0.9f, 0.01f);
}

TEST(VrSettings, AreRefusedByName) {
    const Scene scene;
    EXPECT_TRUE(failed_with(vr::Player::create({}, scene.world(), nullptr), "locomotion_mode must be \"logical\""));
    vr::Settings settings{.locomotion_mode = vr::LocomotionMode::logical};
    settings.levels.deep.height = 1.1f;
    EXPECT_TRUE(failed_with(vr::Player::create(settings, scene.world(), nullptr), "levels.deep.height"));
    settings = {.locomotion_mode = vr::LocomotionMode::logical, .crouch_keys = {{0.5f, 0.2f}, {0.4f, 0.8f}}};
    EXPECT_TRUE(failed_with(vr::Player::create(settings, scene.world(), nullptr), "crouch_keys[1] must have a time"));
}

TEST_P(Body, HasItsPelvisByHeightOrByRatio) {
    add_floor();
    start();
    EXPECT_NEAR(state().pelvis.y, 0.95, 0.01);
    settings.use_leg_ratio = true;
    settings.leg_ratio = 0.5f;
    start();
    EXPECT_NEAR(state().pelvis.y, 0.85, 0.01);
}

TEST_P(Body, CalibratesAtTheStartOnDonningAndOnRequest) {
    add_floor();
    for (const float real_height : {1.5f, 1.9f}) {
        head.y = real_height;
        start();
        EXPECT_NEAR(eyes(), 1.7f, 0.01f);
    }
    input.tracking.worn = false;
    move({&head}, unit_y * -0.4f, 0.1f);
    input.tracking.worn = true;
    run(0.8f);
    EXPECT_NEAR(eyes(), 1.7f, 0.01f);
    move({&head}, unit_y * -0.3f, 0.5f);
    tap(controls.calibrate);
    run(0.8f);
    EXPECT_NEAR(eyes(), 1.7f, 0.01f);
    EXPECT_EQ(count(EventType::calibrated), 2U);
}

TEST_P(Body, RefusesAHeadUnderTheFloorUnlessSeated) {
    add_floor();
    start();
    head.y = -1.0f;
    input.commands.calibrate = true;
    run(2.0f);
    EXPECT_EQ(count(EventType::calibration_refused), 1U);
    EXPECT_NEAR(eyes(), 1.7f, 0.01f);

    settings.seated = true;
    head.y = 0.0f;
    left.y = right.y = -0.4f;
    start();
    move({&head}, unit_y * -0.2f, 0.4f);
    run(0.4f);
    EXPECT_NEAR(eyes(), 1.5f, 0.01f);
}

TEST_P(Body, FollowsRealStepsUntilAWall) {
    add_floor();
    add_block({1.0, 0.0, -2.0}, {1.02, 3.0, 2.0});
    right.x = -0.1f;
    start();
    move({&head, &left, &right}, unit_x * 0.5f, 0.5f, [&] { EXPECT_NEAR(state().head.position.x, head.x, 0.02); });
    run(1.0f);
    EXPECT_TRUE(within(0.01f, state().feet, {0.5, 0.0, 0.0}));
    move({&head, &left}, unit_x * 1.0f, 1.0f, [&] { ASSERT_LT(state().head.position.x, 0.9); });
    run(0.3f);
    move({&head, &left}, unit_x * -0.3f, 0.4f);
    EXPECT_NEAR(state().head.position.x, 0.59, 0.03) << "backing off moves the view at once";
}

TEST_P(Body, OnlyLeansWithFollowingOff) {
    add_floor();
    settings.follow_head = false;
    start();
    move({&head}, unit_x * 0.3f, 0.5f);
    run(0.5f);
    EXPECT_NEAR(state().feet.x, 0.0, 0.01);
    EXPECT_NEAR(state().head.position.x, 0.3, 0.01);
}

TEST_P(Body, LeansOverATableWithoutBeingShoved) {
    add_floor();
    add_block({-1.0, 0.72, -1.4}, {1.0, 0.76, -0.4});
    start();
    move({&head, &left, &right}, {0.0f, -0.15f, -0.65f}, 1.0f);
    run(1.0f);
    EXPECT_TRUE(within(0.03f, state().head.position, to_position(head)));
    EXPECT_GT(state().pelvis.z, -0.4 + settings.rig.trunk_radius - 0.005) << "the table stops the hips";
}

TEST_P(Body, IsShovedOnlyIfPhysical) {
    add_floor();
    start();
    input.commands.shove = unit_x * 200.0f;
    run(1.0f);
    EXPECT_NEAR(state().feet.x, physical ? 0.36 : 0.0, physical ? 0.1 : 1e-4);
    EXPECT_LT(speed(), 0.05f);
}

TEST_P(Body, IsKnockedOutOfAJumpOnlyIfPhysical) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    settings.jump_type = vr::JumpType::impulse;
    start();
    tap(controls.jump);
    stage().set_velocity(add_crate({-0.9, 1.2, 0.1}, splat(0.3f), 40.0f), unit_x * 5.0f, {});
    run(0.3f);
    EXPECT_EQ(state().velocity.x > 0.5f, physical) << state().velocity;
}

TEST_P(Body, ReportsTheLatestActivityAndEachEpisodeOnce) {
    add_floor();
    start();
    controls.move = {0.0f, 1.0f};
    run(0.5f);
    EXPECT_EQ(state().activity, vr::Activity::walking);
    tap(controls.jump);
    EXPECT_EQ(state().activity, vr::Activity::jumping);
    EXPECT_EQ(count(EventType::activity_changed), 2U);
    run(1.8f);
    tap(controls.sprint);
    controls.crouch = -1.0f;
    run(0.5f);
    EXPECT_TRUE(state().flags.moving && state().flags.crouching && state().flags.stick_crouching);
    controls.crouch = 1.0f;
    run(1.0f);
    controls = {};
    run(0.5f);
    for (const EventType type :
         {EventType::move_started, EventType::move_stopped, EventType::sprint_started, EventType::sprint_stopped,
          EventType::crouch_started, EventType::crouch_stopped, EventType::tiptoe_started, EventType::tiptoe_stopped}) {
        EXPECT_EQ(count(type), 1U) << name_of(type);
    }
    EXPECT_GT(count(EventType::move_updated), 100U);
    EXPECT_GT(count(EventType::crouch_updated), 10U);
    EXPECT_EQ(state().activity, vr::Activity::standing);
}

TEST_P(Body, ReportsALedgeAndFastMotion) {
    add_block({-2.0, -1.0, -1.0}, {2.0, 0.0, 2.0});
    start();
    controls.move = {0.0f, 1.0f};
    run(2.5f);
    EXPECT_EQ(count(EventType::over_ledge), 1U);
    EXPECT_EQ(count(EventType::fast_motion), 1U);
}

TEST_P(Body, IgnoresWhatIsBarred) {
    add_floor();
    add_block({0.2, 1.0, -0.5}, {0.3, 1.2, -0.38}, grabbable);
    add_block({-2.0, 0.0, -2.0}, {2.0, 3.0, 2.0}, {.tags = tag::water});
    settings.allow_moving = settings.allow_turning = settings.allow_jumping = settings.allow_crouching = false;
    settings.allow_climbing = settings.allow_swimming = settings.allow_sprinting = false;
    start();
    controls = {.move = {0.0f, 1.0f}, .turn = 1.0f, .crouch = -1.0f, .jump = true, .sprint = true};
    right_controls.grip = 1.0f;
    run(1.0f);
    EXPECT_TRUE(events.empty());
    EXPECT_TRUE(within(0.01f, state().head.position, {0.0, 1.7, 0.0}));
    settings.allow_moving = true;
    retune();
    controls.move = {0.0f, -1.0f};
    run(0.6f);
    EXPECT_NEAR(speed(), 2.4f, 0.05f);
}

struct Mapped {
    input::Mapper mapper{vr::default_input_map()};
    vr::Handlers handlers{};

    void run(float seconds, Wearer& wearer) {
        wearer.run(seconds, [&] {
            mapper.step(wearer.dt);
            wearer.controls = handlers.run(mapper);
        });
    }
};

TEST_P(RigBody, JumpsOnlyByTheNewButtonAfterRebinding) {
    add_floor();
    start();
    input::InputMap map = vr::default_input_map();
    std::ranges::find(map.contexts[0].bindings, std::string("jump"), &input::Binding::action)->control =
        Control::left_hand_a;
    Mapped mapped{input::Mapper(map)};
    mapped.mapper.feed(Control::right_hand_a, 1.0f);
    mapped.run(0.1f, *this);
    EXPECT_EQ(count(EventType::jump_started), 0U);
    mapped.mapper.feed(Control::left_hand_a, 1.0f);
    mapped.run(0.1f, *this);
    EXPECT_EQ(count(EventType::jump_started), 1U);
}

TEST_P(RigBody, LetsListenersAddToAResponseAndHandlersReplaceIt) {
    add_floor();
    start();
    Mapped mapped;
    float heard = 0.0f;
    int jumps = 0;
    mapped.handlers.listen("crouch", [&](const input::ActionState& crouch) { heard = crouch.raw.y; });
    mapped.handlers.replace("jump", [&](const input::ActionState& jump) { jumps += jump.pressed() ? 1 : 0; });
    mapped.mapper.feed(Control::right_hand_stick, Vec2{0.0f, -0.6f});
    mapped.mapper.feed(Control::right_hand_a, 1.0f);
    mapped.run(0.6f, *this);
    EXPECT_FLOAT_EQ(heard, -0.6f);
    EXPECT_LT(eyes(), 1.4f);
    EXPECT_EQ(jumps, 1);
    EXPECT_EQ(count(EventType::jump_started), 0U);
}

TEST_P(Body, HasAMenuWhoseChoicesApplyAtOnce) {
    add_floor();
    start({5.0, 0.0, 0.0}, 90.0f);
    tap(controls.menu);
    EXPECT_TRUE(state().comfort.menu_open);
    EXPECT_TRUE(within(0.02f, state().comfort.menu.position, {4.0, 1.7, 0.0}));
    vr::choose(vr::MenuItem::turn_mode, settings, input.commands);
    vr::choose(vr::MenuItem::ghost_hands, settings, input.commands);
    EXPECT_EQ(vr::menu_value(vr::MenuItem::turn_mode, settings), "snap");
    retune();
    controls = {.move = {0.0f, 1.0f}, .turn = 1.0f};
    step();
    EXPECT_NEAR(yaw(), 45.0f, 0.01f);
    EXPECT_TRUE(state().comfort.ghost_hands);
    run(0.5f);
    controls = {};
    vr::choose(vr::MenuItem::restart, settings, input.commands);
    tap(controls.menu);
    EXPECT_TRUE(within(0.02f, state().feet, {5.0, 0.0, 0.0}));
    EXPECT_EQ(count(EventType::restart_requested), 1U);
    EXPECT_FALSE(state().comfort.menu_open);
}

TEST_P(Body, HasAVignetteOnlyWhileItMovesByItself) {
    add_floor();
    settings.show_time = 8.0f * dt;
    for (const bool eased : {false, true}) {
        settings.vignette_ease = eased;
        start();
        move({&head}, unit_x * 0.2f, 0.5f, [&] { EXPECT_EQ(state().comfort.vignette, 0.0f); });
        controls.move = {0.0f, 1.0f};
        run(2.0f * dt);
        EXPECT_NEAR(state().comfort.vignette, eased ? 0.146f : 0.25f, 0.005f);
        run(0.1f);
        EXPECT_EQ(state().comfort.vignette, 1.0f);
        controls.move = {};
        run(0.4f);
        EXPECT_EQ(state().comfort.vignette, 0.0f);
    }
    settings.vignette = false;
    retune();
    controls.move = {0.0f, 1.0f};
    run(0.2f);
    EXPECT_EQ(state().comfort.vignette, 0.0f);
}

TEST_P(Body, SlowsTimeByQuickPressesAndRestoresItAfterAPause) {
    add_floor();
    start();
    for (const float scale : {0.5f, 0.25f, 0.125f, 0.125f}) {
        tap(controls.slow_motion);
        EXPECT_EQ(state().time_scale, scale);
    }
    run(1.0f);
    tap(controls.slow_motion);
    EXPECT_EQ(state().time_scale, 1.0f);
    EXPECT_EQ(count(EventType::time_scale_changed), 4U);
}

TEST_P(Body, FallsForLongerInSlowMotion) {
    add_floor();
    for (const float scale : {0.5f, 1.0f, 2.0f}) {
        start();
        settings.teleport_mode = vr::TeleportMode::instant;
        retune();
        input.commands = {.teleport = vr::TeleportCommand{{0.0, 4.9, 0.0}}, .time_scale = scale};
        step();
        float time = dt;
        run_until(3.0f, [&] { return (time += dt, state().feet.y < 0.05); });
        EXPECT_NEAR(time, 1.0f / scale, 0.05f);
    }
}

}  // namespace
}  // namespace gambol::test
