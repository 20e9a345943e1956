// Each part of a player alone: no physics engine, no locomotion, and no other part.

#include <gambol/core/random.hpp>
#include <gambol/world/static_world.hpp>

#include "support/checks.hpp"
#include "vr/comfort.hpp"
#include "vr/hands.hpp"
#include "vr/legs.hpp"
#include "vr/teleport.hpp"
#include "vr/tracking.hpp"

namespace gambol::test {
namespace {

using namespace vr::detail;
using vr::EventType;

constexpr float tick_time = 1.0f / 90.0f;

/// A body that stands on a floor and never moves.
class Alone : public testing::Test {
protected:
    Alone() {
        add({0.0, -0.5, 0.0}, {40.0f, 1.0f, 40.0f});
        body.head.position.y = 1.7;
        body.mass = reference_mass;
        body.floor.grounded = body.floor.memory.touching = true;
    }

    BodyId add(const Position& center, Vec3 size, Tags tags = 0) {
        return *world.add({.shape = BoxShape{size}, .pose = {center}, .surface = {.tags = tags}});
    }

    [[nodiscard]] std::ptrdiff_t count(EventType type) const {
        return std::ranges::count(events, type, &vr::Event::type);
    }

    StaticWorld world;
    vr::Settings settings;
    vr::Input input;
    vr::BodyState body;
    vr::HandsState hands;
    Controllers controllers{{{-0.25f, -0.6f, -0.3f}}, {{0.25f, -0.6f, -0.3f}}};
    EventBuffer<vr::Event, 256> events;
    const Proportions shape{settings};
    const HostBodies host{world, nullptr};
    const Surroundings surroundings{host, settings, body, hands};
    Tick tick{.settings = settings,
              .shape = shape,
              .surroundings = surroundings,
              .events = events,
              .gravity = 9.81f,
              .real_dt = tick_time,
              .dt = tick_time};
};

class TrackingAlone : public Alone {
protected:
    TrackingOutput step() { return track(settings, {input.tracking}, tick_time, tracking, events); }

    /// One frame, at `time` (s), of a head that moves at 1 m/s.
    void show(double time) {
        input.tracking.time = time;
        input.tracking.head.position.x = static_cast<float>(time);
    }

    TrackingMemory tracking = tracking_at_rest(settings);
};

TEST_F(TrackingAlone, PassesAStepOnAndHidesAJump) {
    input.tracking.head.position.x += 0.01f;
    EXPECT_TRUE(within(1e-6f, step().step, unit_x * 0.01f));
    input.tracking.head.position += Vec3{1.0f, -0.5f, 0.0f};
    const TrackingOutput jumped = step();
    EXPECT_EQ(jumped.step, Vec3{});
    EXPECT_TRUE(within(1e-5f, jumped.jumps.left, {-1.0f, 0.5f, 0.0f}));
    EXPECT_NEAR(calibrated_height(tracking), 1.7f, 1e-5f);
}

TEST_F(TrackingAlone, SpreadsEachFrameOverItsTicksAndAddsNoDelay) {
    for (int frame = 0; frame < 20; ++frame) {
        show(frame * 2.0 * tick_time);
        for (int half = 0; half < 2; ++half) {
            EXPECT_NEAR(step().step.x, frame == 0 ? 0.0f : tick_time, 1e-5f);
        }
        EXPECT_NEAR(tracking.head.position.x, input.tracking.head.position.x, 1e-5f);
    }
}

TEST_F(TrackingAlone, MakesUpForDroppedTicksGentlyAndSkipsAPause) {
    int frame = 0;
    const auto next = [&](int frames) {
        frame += frames;
        show(frame * static_cast<double>(tick_time));
        return step().step.x;
    };
    next(0);
    EXPECT_LT(next(4), 1.03f * tick_time);
    for (int index = 0; index < 150; ++index) {
        ASSERT_LT(next(1), 1.03f * tick_time);
    }
    EXPECT_NEAR(tracking.head.position.x, input.tracking.head.position.x, 1.05f * tick_time);
    for (const int pause : {90, -200}) {
        EXPECT_EQ(next(pause), 0.0f);
        EXPECT_NEAR(next(1), tick_time, 1e-5f);
    }
}

TEST_F(TrackingAlone, LeavesUntimedPosesAloneIfTheyAreSampledForEachTick) {
    Random random{5};
    Vec3& hand = input.tracking.hands.right.position;
    for (int swing = 0; swing < 50; ++swing) {
        const Vec3 from = hand;
        const Vec3 to = unit_y + random.in_cube() * 0.5f;
        const float ticks = std::floor(random.between(15.0f, 60.0f));
        const Easing easing = random.chance(0.5f) ? Easing::linear : Easing::sine_in_out;
        for (int index = 1; index <= 70; ++index) {
            hand = mix(from, to, ease(easing, saturate(static_cast<float>(index) / ticks)));
            step();
            ASSERT_EQ(tracking.playback.hands.right.position, hand) << swing;
        }
    }
}

/// A hand that circles at `speed` (m/s).
Vec3 circling_hand(float speed, int tick) {
    constexpr float radius = 0.3f;
    const float angle = speed * static_cast<float>(tick) * tick_time / radius;
    return unit_y + Vec3{std::cos(angle), std::sin(angle), 0.0f} * radius;
}

TEST_F(TrackingAlone, DoesNotTakeNoiseOrALostControllerForUnevenFrames) {
    Random random{7};
    vr::PerHand<vr::TrackedPose>& poses = input.tracking.hands;
    for (int round = 0; round < 40; ++round) {
        tracking = tracking_at_rest(settings);
        const float speed = random.between(0.2f, 1.5f);
        for (int index = 0; index < 400; ++index) {
            poses.right.position = circling_hand(speed, index) + random.in_cube() * 4e-4f;
            const bool is_lost = poses.left.valid == random.chance(0.05f);
            poses.left = is_lost ? vr::TrackedPose{.valid = false} : vr::TrackedPose{{-0.3f, 1.2f, 0.0f}};
            step();
            ASSERT_EQ(tracking.playback.hands.right.position, poses.right.position) << round << ' ' << index;
        }
    }
}

TEST_F(TrackingAlone, StopsDelayingUntimedPosesSoonAfterAHitch) {
    Random random{8};
    Vec3& hand = input.tracking.hands.right.position;
    for (int round = 0; round < 20; ++round) {
        tracking = tracking_at_rest(settings);
        const float speed = random.between(0.8f, 3.0f);
        const int frozen_ticks = 1 + round % 3;
        for (int index = 0; index < 300; ++index) {
            hand = index >= 30 && index < 30 + frozen_ticks ? hand : circling_hand(speed, index);
            step();
            ASSERT_TRUE(index < 120 || tracking.playback.hands.right.position == hand) << round << ' ' << index;
        }
    }
}

TEST_F(TrackingAlone, EvensOutUntimedPosesThatRepeatOrSkipFrames) {
    Random random{6};
    for (int round = 0; round < 40; ++round) {
        tracking = tracking_at_rest(settings);
        const float frame_time = 1.0f / random.between(40.0f, 240.0f);
        const float phase = random.unit();
        bool noticed = false;
        for (int index = 0; index < 300; ++index) {
            const float now = static_cast<float>(index) * tick_time;
            input.tracking.head.position.x = (std::floor(now / frame_time + phase) - phase) * frame_time;
            const float moved = step().step.x;
            noticed = noticed || tracking.playback.pacing.moves_until_even > 0.0f;
            if (index >= 150 && noticed) {
                ASSERT_LT(moved, 1.1f * tick_time) << 1.0f / frame_time << " frames a second, tick " << index;
            }
            ASSERT_LT(now - tracking.head.position.x, 2.0f * frame_time + 3.0f * tick_time) << 1.0f / frame_time;
        }
        EXPECT_TRUE(noticed) << 1.0f / frame_time;
    }
}

using HandsAlone = Alone;

TEST_F(HandsAlone, TakeAHoldByItsSurfaceAndKeepTheBodyStill) {
    const BodyId rung = add({0.25, 1.1, -0.44}, splat(0.1f), tag::grab);
    aim_hands(tick, body, controllers, hands);
    EXPECT_EQ(gather_hands(tick, body, hands).moves.size(), 2U);
    input.controls.hands.right.grip = 1.0f;
    const HandsOutput output = grab(tick, {body, controllers, input.controls.hands, {}}, hands);
    EXPECT_TRUE(hands.right.hold.body == rung && is_climbing(hands));
    ASSERT_EQ(output.moves.size(), 1U);
    EXPECT_TRUE(within(1e-4f, output.moves[0].pose.position, {0.25, 1.1, -0.34}));
    aim_hands(tick, body, controllers, hands);
    EXPECT_TRUE(within(1e-4f, body.head.position + hands.right.memory.aim, hands.right.pose.position));
    EXPECT_TRUE(let_go(tick, body, {true, true}, hands).pushes.empty());
    EXPECT_EQ(count(EventType::released), 1);
}

TEST_F(HandsAlone, SwingRoundTheHeadUnlessAWallIsInTheWay) {
    tick.locomotion.solid_hands = true;
    add({-0.25, 1.0, 0.3}, {0.4f, 2.0f, 0.2f});
    aim_hands(tick, body, controllers, hands);
    static_cast<void>(gather_hands(tick, body, hands));
    const HandsOutput output = swing_hands(tick, body, controllers, radians(90.0f), hands);
    ASSERT_EQ(output.moves.size(), 1U);
    EXPECT_TRUE(within(1e-4f, hands.right.pose.position, {-0.3, 1.1, -0.25}));
    EXPECT_TRUE(within(1e-4f, hands.left.pose.position, {-0.25, 1.1, -0.3}));
}

class LegsAlone : public Alone {
protected:
    LegsAlone() {
        resize_legs(1.7f, 1.7f, legs);
        legs.crouch.memory.duck = 0.0f;
        rest_legs(shape, legs);
    }

    /// Returns the last kick. The feet do as they are asked.
    Vec3 run(int ticks) {
        Vec3 kick;
        for (int index = 0; index < ticks; ++index) {
            kick = step_legs(tick, {body, hands, input, {}}, legs);
            body.feet_velocity = legs.walk.target_velocity;
            input.commands = {};
        }
        return kick;
    }

    vr::LegsState legs;
};

TEST_F(LegsAlone, AskForTheSticksSpeedButNotIntoAWall) {
    input.controls.move = {0.0f, 1.0f};
    run(9);
    EXPECT_TRUE(within(1e-3f, legs.walk.target_velocity, unit_z * -0.8f));
    run(30);
    EXPECT_TRUE(within(1e-3f, legs.walk.target_velocity, unit_z * -2.4f));
    update_legs(tick, body, {.walls = {unit_z}}, legs);
    run(1);
    EXPECT_EQ(legs.walk.target_velocity, Vec3{});
}

TEST_F(LegsAlone, JumpAsTheGaitSays) {
    input.controls.jump = true;
    tick.locomotion = {.jump_dip = 0.5f};
    EXPECT_EQ(run(5), Vec3{});
    EXPECT_NEAR(legs.crouch.height, 1.1f, 1e-5f);
    finish_jump(tick, body, legs);
    tick.locomotion = {.kick_speed = 3.0f};
    EXPECT_EQ(run(1), unit_y * 3.0f);
    update_legs(tick, body, {.landing = Landing{3.0f}}, legs);
    EXPECT_EQ(legs.jump.stage, vr::JumpStage::landing);
    EXPECT_EQ(count(EventType::landed), 1);
}

using TeleportAlone = Alone;

TEST_F(TeleportAlone, AimsAndThenTimesAGlideThatEndsAtTheTarget) {
    vr::TeleportState teleport;
    const auto step = [&] { return plan_teleport(tick, {body, controllers, input}, teleport); };
    input.commands.aim_teleport = vr::Side::right;
    EXPECT_FALSE(step().departs);
    const Position target = teleport.arc.target;
    EXPECT_TRUE(teleport.arc.valid && within(0.1f, target, {0.25, 0.0, -3.35}));
    input.commands = {};
    TeleportOutput output = step();
    EXPECT_TRUE(output.departs);
    int ticks = 1;
    for (; output.glide; ++ticks) {
        body.feet += *output.glide;
        body.head.position += *output.glide;
        output = step();
    }
    EXPECT_EQ(ticks, 18);
    EXPECT_TRUE(within(1e-4f, output.arrival.value(), target));
}

using ComfortAlone = Alone;

TEST_F(ComfortAlone, SnapsOnceForEachPushAndNarrowsTheViewForIt) {
    vr::ComfortState comfort;
    settings.turn_mode = vr::TurnMode::snap;
    std::vector<float> snaps;
    for (const float stick : {0.5f, 0.7f, 1.0f, 0.4f, 0.7f, 0.0f, -0.7f}) {
        input.controls.turn = stick;
        snaps.push_back(std::round(degrees(plan_turn(settings, input, tick_time, comfort, events).snap)));
    }
    EXPECT_EQ(snaps, (std::vector{0.0f, -45.0f, 0.0f, 0.0f, 0.0f, 0.0f, 45.0f}));
    update_view(settings, {}, 0.05f, comfort, events);
    EXPECT_FLOAT_EQ(comfort.vignette, 0.5f);
}

TEST_F(ComfortAlone, SlowsTimeOnAPressAndHoldsACommandToItsRange) {
    vr::ComfortState comfort;
    input.controls.slow_motion = true;
    EXPECT_EQ(change_time(settings, {input, {}}, tick_time, comfort, events), 0.5f);
    EXPECT_EQ(change_time(settings, {input, input.controls, 0.5f}, tick_time, comfort, events), 0.5f);
    input.commands.time_scale = 100.0f;
    EXPECT_EQ(change_time(settings, {input, input.controls}, tick_time, comfort, events), 4.0f);
}

}  // namespace
}  // namespace gambol::test
