// Hands, what they hold, and contacts.

#include "vr/wearer.hpp"

namespace gambol::test {
namespace {

GAMBOL_IN_BOTH_MODES(Hands);
GAMBOL_ON_THE_RIG(RigHands);
GAMBOL_AT_HEADSET_RATES(QuickHands);

float lag_of(const vr::HandState& hand) { return distance(hand.pose.position, hand.ghost.position); }

/// A crate on a shelf, just beyond the right hand.
BodyId add_shelved(Wearer& wearer, const Surface& surface = grabbable) {
    wearer.add_block({0.0, 0.9, -0.7}, {0.5, 1.0, -0.38});
    return wearer.add_crate({0.25, 1.1, -0.48}, splat(0.2f), 1.0f, surface);
}

TEST_P(QuickHands, KeepWithinFiveMillimetresAtTwoMetresASecond) {
    add_floor();
    right.x = -0.5f;
    left.y = 1.4f;
    start();
    move({&right}, unit_x * 0.3f, 0.15f);
    move({&right}, unit_x * 0.6f, 0.3f, [&] { EXPECT_LT(lag_of(hand()), 0.005f); });
    input.tracking.hands.right.rotation = from_euler({1.0f, 2.0f, 0.5f});
    run(0.4f);
    EXPECT_LT(angle_between(hand().pose.rotation, hand().ghost.rotation), 0.01f);
}

TEST_P(QuickHands, CarryTenKilogramsInSlowMotion) {
    add_floor();
    start();
    hold_crate(10.0f);
    input.commands.time_scale = 0.125f;
    const Position view = state().head.position;
    for (const float way : {1.0f, -1.0f}) {
        move({&right}, unit_x * (0.5f * way), 0.25f, [&] { ASSERT_LT(lag_of(hand()), 0.15f); });
    }
    input.commands.time_scale = 1.0f;
    run(0.3f, [&] { ASSERT_TRUE(within(0.02f, state().head.position, view)); });
}

TEST_P(RigHands, LagMoreWithAHeavierLoad) {
    add_floor();
    float last = 0.0f;
    for (const float mass : {1.0f, 20.0f, 40.0f}) {
        input = {};
        start();
        const BodyId crate = hold_crate(mass);
        Extent lag;
        move({&right}, unit_y * 0.4f, 0.3f, [&] { lag.add(lag_of(hand())); });
        run(1.0f);
        EXPECT_GT(lag.high, 1.5f * std::exchange(last, lag.high));
        EXPECT_LT(lag_of(hand()), 0.035f);
        EXPECT_LT(length(hand().velocity), 0.01f);
        stage().remove(crate);
    }
}

TEST_P(RigHands, MoveTheBodyOnlyByPushingOnSomething) {
    add_floor();
    start();
    for (int wave = 0; wave < 8; ++wave) {
        move({&left, &right}, Vec3{0.3f, 0.3f, -0.2f} * (wave % 2 == 0 ? 1.0f : -1.0f), 0.15f);
    }
    EXPECT_TRUE(within(0.02f, state().feet, {}));
    add_block({-2.0, 0.0, -0.42}, {2.0, 3.0, -0.4});
    move({&right}, unit_z * -0.4f, 0.5f, [&] { ASSERT_GT(hand().pose.position.z, -0.36); });
    run(0.5f);
    EXPECT_NEAR(state().feet.z, 0.33, 0.05);
}

TEST_P(RigHands, SoftenWhileTheirLoadPressesOnAWall) {
    add_floor();
    add_block({0.5, 0.0, -2.0}, {1.0, 3.0, 2.0});
    const auto force = [&](bool softens, float strength) {
        settings.strength_switch = softens;
        input = {};
        start();
        const BodyId rod = hold_crate(1.0f, {0.4f, 0.1f, 0.1f});
        describe({.body = rod, .linear_strength = strength});
        move({&right}, unit_x * 0.3f, 0.12f);
        const float last = hand().force.x;
        stage().remove(rod);
        return last;
    };
    const float full = force(false, 1.0f);
    EXPECT_LT(force(true, 1.0f), 0.6f * full);
    EXPECT_LT(force(false, 0.3f), 0.6f * full);
}

TEST_P(Hands, GrabOnlyWhatIsTaggedAndOutsideANoGrabZone) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    const BodyId crate = add_shelved(*this);
    settings.tags.grab = tag::game(3);
    start();
    const auto grabs = [&] {
        right_controls.grip = 1.0f;
        step();
        const bool held = hand().hold.body == crate;
        right_controls.grip = 0.0f;
        step();
        return held;
    };
    EXPECT_FALSE(grabs()) << "the tag has been renamed";
    describe({.body = crate, .parts = {{{unit_z * -0.1f, unit_z * -0.1f, 0.08f}, tag::game(3)}}});
    EXPECT_FALSE(grabs()) << "that is the far side";
    describe({.body = crate,
              .parts = {{{unit_z * 0.1f, unit_z * 0.1f, 0.08f}, tag::game(3)}},
              .release_feedback = vr::Feedback{.sound = 9}});
    EXPECT_TRUE(grabs());
    EXPECT_EQ(count(EventType::grabbed), 1U);
    EXPECT_EQ(count(EventType::released), 1U);
    ASSERT_EQ(count(EventType::feedback), 2U);
    EXPECT_EQ(all(EventType::feedback)[1].feedback.sound, 9U);
    add_box({0.0, 1.0, 0.0}, splat(2.0f), {}, {.tags = tag::trigger | tag::no_grab});
    EXPECT_FALSE(grabs());
}

TEST_P(Hands, PoseTheirFingersByTouchAndGrabByTriggerUnlessThatIsOff) {
    add_floor();
    add_block({0.2, 1.0, -0.5}, {0.3, 1.2, -0.38}, grabbable);
    start();
    EXPECT_EQ(hand().fingers.pose, vr::FingerPose::open);
    right_controls.index_touch = true;
    step();
    EXPECT_TRUE(hand().fingers.index > 0.0f && hand().fingers.pose == vr::FingerPose::idle && !hand().hold.body);
    right_controls.trigger = controls.hands.left.grip = 1.0f;
    step();
    EXPECT_EQ(hand().fingers.pose, vr::FingerPose::grabbed);
    EXPECT_EQ(hand(Side::left).fingers.pose, vr::FingerPose::grasping);
    settings.right_hand.index_grab = false;
    controls = {};
    start();
    right_controls.trigger = 1.0f;
    step();
    EXPECT_FALSE(hand().hold.body);
}

TEST_P(Hands, PassButtonsOnUnlessOverridden) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    start();
    const BodyId gun = hold_crate(1.0f);
    for (const bool overridden : {false, true}) {
        settings.right_hand.override_trigger = overridden;
        retune();
        right_controls.trigger = 1.0f;
        run(0.1f);
        right_controls.trigger = 0.0f;
        step();
    }
    ASSERT_EQ(count(EventType::button_pressed), 1U);
    EXPECT_EQ(all(EventType::button_pressed)[0].body, gun);
    EXPECT_EQ(count(EventType::button_released), 1U);
}

TEST_P(Hands, ThrowWhereTheyAimedThoughTheFingersOpenLate) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    for (const float late : {0.0f, 0.03f}) {
        right = {0.3f, 1.2f, 0.3f};
        start();
        const BodyId ball = hold_crate(0.5f, splat(0.1f));
        const Vec3 velocity{0.0f, 2.0f, -4.0f};
        move({&right}, velocity * (16.0f * dt), 16.0f * dt);
        if (late > 0.0f) {
            run(late);
        }
        right_controls.grip = 0.0f;
        run(0.1f);
        EXPECT_TRUE(within(0.45f, world().find(ball)->linear_velocity, velocity - unit_y * 0.98f)) << late;
    }
}

TEST_P(RigHands, LetALoosePoleSlideUntilTheGripIsPressed) {
    add_floor();
    start();
    const BodyId pole = add_crate(hand().pose.position + unit_y * 0.4f, {0.04f, 1.6f, 0.04f}, 2.0f, grabbable);
    describe({.body = pole, .loose_grab = true});
    right_controls.trigger = 1.0f;
    run(0.3f);
    EXPECT_EQ(hand().fingers.pose, vr::FingerPose::loose);
    right_controls.grip = 1.0f;
    run(0.4f);
    const Position gripped = pose_of(pole).position;
    EXPECT_TRUE(within(0.1f, gripped, {0.25, 1.2, -0.3}));
    run(0.5f);
    EXPECT_TRUE(within(0.002f, pose_of(pole).position, gripped));
}

TEST_P(Hands, TakeTheBestHandleWhichMayCaptureTheStick) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    const BodyId crate = add_shelved(*this, {});
    start();
    const Quat sideways = from_axis_angle(unit_z, 1.0f);
    vr::ObjectTraits traits{
        .body = crate,
        .grab_points = {{.frame = {unit_z * 0.17f}, .priority = 9, .allowed_hands = vr::AllowedHands::left},
                        {.frame = {unit_z * 0.1f, sideways}, .capture_stick = vr::CaptureStick::x},
                        {.frame = {unit_z * 0.15f}},
                        {.frame = {unit_z * -0.1f}, .priority = 9}}};
    for (const int priority : {0, 1}) {
        traits.grab_points[1].priority = priority;
        describe(traits);
        right_controls.grip = 0.0f;
        run(0.2f);
        right_controls.grip = 1.0f;
        run(0.2f);
        EXPECT_EQ(hand().hold.grab_point, priority == 0 ? 2 : 1);
    }
    controls.turn = right_controls.stick.x = 1.0f;
    move({&right}, unit_y * 0.3f, 0.5f);
    run(0.3f);
    EXPECT_EQ(yaw(), 0.0f);
    EXPECT_EQ(hand().hold.stick.x, 1.0f);
    EXPECT_LT(angle_between(pose_of(crate).rotation * sideways, hand().ghost.rotation), 0.03f);
    EXPECT_TRUE(within(0.01f, to_world(pose_of(crate), unit_z * 0.1f), hand().ghost.position));
}

TEST_P(RigHands, SteerOneThingTogether) {
    add_floor();
    start();
    const BodyId bar = add_crate({0.0, 1.1, -0.45}, {1.0f, 0.04f, 0.4f}, 6.0f, grabbable);
    controls.hands.left.grip = right_controls.grip = 1.0f;
    run(0.2f);
    move({&right}, {0.1f, 0.4f, 0.0f}, 0.5f);
    run(0.6f);
    EXPECT_TRUE(hand(Side::left).hold.body == bar && hand().hold.body == bar);
    EXPECT_LT(angle_between(right_of(pose_of(bar).rotation), right - left), 0.03f);
    EXPECT_NEAR(forward_of(pose_of(bar).rotation).y, 0.0f, 0.03f) << "the wrists keep it from tipping";
    EXPECT_LT(length(hand().force), 100.0f) << "the arms do not fight";
}

TEST_P(RigHands, WorkADoorADrawerAndALever) {
    add_floor();
    const auto work = [&](BodyId body, const vr::JointDescription& description, Vec3 pull) {
        const vr::JointId joint = dynamics->add_joint(description);
        input = {};
        start();
        describe({.body = body, .mounted = true});
        take(Side::right, {0.25, 1.1, -0.52});
        move({&right}, pull, 0.6f);
        run(0.4f);
        EXPECT_EQ(hand().hold.body, body);
        const Pose pose = pose_of(body);
        player.reset();
        dynamics->remove_joint(joint);
        stage().remove(body);
        return pose;
    };
    const BodyId door = add_crate({0.6, 1.05, -0.62}, {0.8f, 2.0f, 0.04f}, 20.0f, grabbable);
    const Pose opened =
        work(door, vr::hinge(*dynamics, door, {1.0, 1.0, -0.62}, unit_y, {0.0f, 2.0f, 1.0f}), {0.12f, 0.0f, 0.33f});
    EXPECT_NEAR(to_euler(opened.rotation).y, 0.48f, 0.06f);
    const BodyId drawer = add_crate({0.25, 1.1, -0.8}, {0.4f, 0.15f, 0.4f}, 4.0f, grabbable);
    const Pose drawn = work(drawer, vr::slider(*dynamics, drawer, unit_z, {0.0f, 0.25f, 5.0f}), {0.0f, 0.02f, 0.28f});
    EXPECT_TRUE(within(0.01f, drawn.position, {0.25, 1.1, -0.55}));
    const BodyId lever = add_crate({0.25, 0.9, -0.62}, {0.04f, 0.5f, 0.04f}, 2.0f, grabbable);
    const Pose thrown = work(lever, vr::hinge(*dynamics, lever, {0.25, 0.65, -0.62}, unit_x, {-0.5f, 0.5f, 4.0f}),
                             {0.0f, -0.1f, 0.22f});
    EXPECT_NEAR(to_euler(thrown.rotation).x, 0.5f, 0.03f);
}

TEST_P(RigHands, LetGoOfAPinnedObjectUnderStrain) {
    add_floor();
    right.z = -0.5f;
    start();
    const BodyId crate = hold_crate(2.0f);
    static_cast<void>(dynamics->add_joint(vr::slider(*dynamics, crate, unit_x, {})));
    float strain = 0.0f;
    move({&right}, unit_z * 1.1f, 1.0f, [&] { strain = hand().hold.body ? lag_of(hand()) : strain; });
    EXPECT_FALSE(hand().hold.body);
    EXPECT_NEAR(strain, 0.6f, 0.03f);
}

TEST_P(Hands, PullATaggedObjectFromAfar) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    add_block({-1.0, 0.0, -3.6}, {1.0, 0.9, -3.0});
    add_crate({0.25, 1.0, -3.1}, splat(0.2f), 1.0f, grabbable);
    const BodyId prize = add_crate({0.7, 1.0, -3.3}, splat(0.2f), 1.0f, {.tags = tag::pull});
    start();
    right_controls.grip = 1.0f;
    run(1.0f);
    EXPECT_EQ(hand().hold.body, prize);
    EXPECT_EQ(count(EventType::pull_started), 1U);
    EXPECT_TRUE(within(0.2f, pose_of(prize).position, hand().ghost.position));
}

TEST_P(RigHands, ReportSoftAndHardContacts) {
    add_floor();
    const BodyId wall = add_block({0.6, 0.0, -2.0}, {1.0, 3.0, 2.0});
    for (const float hand_speed : {1.0f, 5.0f}) {
        right.x = -0.1f;
        start();
        move({&right}, unit_x * 0.7f, 0.7f / hand_speed);
        run(0.05f);
        move({&right}, unit_x * -0.3f, 0.2f);
        run(0.1f);
        const std::size_t hard = hand_speed > 4.0f ? 1 : 0;
        EXPECT_EQ(count(EventType::hard_contact), hard);
        EXPECT_EQ(count(EventType::feedback), hard);
        EXPECT_EQ(count(EventType::contact_ended), 1U);
        ASSERT_GT(count(EventType::contact), 2U);
        EXPECT_EQ(all(EventType::contact)[0].body, wall);
        EXPECT_NEAR(all(EventType::contact)[0].value, hand_speed, 0.2f * hand_speed);
    }
}

TEST_P(RigHands, ReportOnlyTrackedPartsAndObjects) {
    add_floor();
    add_block({-2.0, 1.6, 2.0}, {2.0, 3.0, 2.2});
    settings.tracked_parts = 1U << static_cast<unsigned>(vr::Part::head);
    start();
    controls.move = {0.0f, -1.0f};
    run(0.3f);
    controls.move = {};
    run(0.5f);
    EXPECT_EQ(count(EventType::contact), 0U);
    const BodyId crate = add_crate({3.0, 2.0, 0.0}, splat(0.2f), 1.0f);
    describe({.body = crate, .track_contacts = true});
    run(0.8f);
    ASSERT_EQ(count(EventType::hard_contact), 1U);
    EXPECT_EQ(all(EventType::hard_contact)[0].object, crate);
    player->forget(crate);
    events.clear();
    input.commands.shove = unit_z * 450.0f;
    run(0.6f);
    EXPECT_EQ(all(EventType::contact).at(0).part, vr::Part::head);
}

TEST_P(RigHands, ComeBackFromBehindAPillar) {
    add_floor();
    add_block({-0.2, 0.0, -0.7}, {0.2, 3.0, -0.3});
    const BodyId bystander = add_crate({0.6, 0.1, 0.3}, splat(0.2f), 0.5f);
    settings.hand_separation_limit = 1.0f;
    left = {-0.4f, 1.1f, 0.0f};
    right = {0.35f, 1.4f, -0.1f};
    start();
    move({&right}, unit_z * -0.7f, 0.4f);
    move({&right}, unit_x * -0.35f, 0.3f);
    move({&right}, unit_z * 0.6f, 0.3f);
    EXPECT_LT(hand().pose.position.z, -0.7);
    controls.move = {0.0f, -1.0f};
    run(0.8f, [&] { ASSERT_LT(length(hand().velocity), 4.0f); });
    EXPECT_LT(lag_of(hand()), 0.05f);
    EXPECT_EQ(count(EventType::hand_recovered), 1U);
    EXPECT_GT(state().feet.z, 1.5);
    EXPECT_TRUE(within(0.01f, pose_of(bystander).position, {0.6, 0.1, 0.3}));
}

TEST_P(RigHands, CannotFlyOnWhatTheyHold) {
    add_floor();
    const BodyId board = add_crate({0.0, 0.025, 0.0}, {0.6f, 0.05f, 0.6f}, 2.0f, grabbable);
    start({0.0, 0.05, 0.0});
    move({&head, &left, &right}, unit_y * -0.9f, 0.8f);
    take(Side::right, {0.25, 0.1, -0.2});
    ASSERT_EQ(hand().hold.body, board);
    const auto grounded = [&] { ASSERT_LT(state().feet.y, 0.15); };
    for (const float lift : {0.5f, -0.6f, 0.6f}) {
        move({&right}, unit_y * lift, 0.2f, grounded);
        run(1.5f, grounded);
    }
}

TEST_P(RigHands, LetGoOfSomethingInsideTheBodyWithoutThrowingEither) {
    add_floor();
    start();
    const BodyId crate = hold_crate(20.0f, splat(0.3f));
    reach(Side::right, {0.0, 1.2, 0.0});
    run(0.5f);
    right_controls.grip = 0.0f;
    run(1.5f);
    EXPECT_TRUE(within(0.02f, state().head.position, {0.0, 1.7, 0.0}));
    EXPECT_TRUE(within(0.03f, pose_of(crate).position, {0.0, 0.15, 0.0}));
}

}  // namespace
}  // namespace gambol::test
