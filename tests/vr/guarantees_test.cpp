// What holds whatever the tracking does: no launch, no head in a wall, exact rollback and no allocation.

#include <gambol/core/random.hpp>
#include <gambol/core/snapshot.hpp>
#include <gambol/world/queries.hpp>

#include "support/allocations.hpp"
#include "vr/wearer.hpp"

namespace gambol::test {
namespace {

GAMBOL_IN_BOTH_MODES(BadTracking);
GAMBOL_VR_SUITE(RandomPlay, {72, 90, 120}, true);

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST_P(BadTracking, NeverMovesTheBodyFast) {
    add_floor();
    const std::function<void()> faults[] = {
        [&] { head += Vec3{2.0f, 0.4f, 0.0f}; },
        [&] { right.y -= 0.9f; },
        [&] {
            head.x = right.y = input.tracking.hands.left.rotation.w = controls.move.x = controls.turn = not_a_number;
        },
        [&] { head.y = right.x = std::numeric_limits<float>::infinity(); },
        [&] { input.tracking.head = input.tracking.hands.right = {{5.0f, 5.0f, 5.0f}, {}, false}; },
        [&] { input.tracking.head.rotation = input.tracking.hands.right.rotation = {0.0f, 0.0f, 0.0f, 0.0f}; },
    };
    for (const bool hanging : {false, true}) {
        start();
        if (hanging) {
            hang();
        }
        const vr::Input good = input;
        const Position view = state().head.position;
        for (const auto& fault : faults) {
            fault();
            run(0.1f, [&] { ASSERT_LT(length(state().velocity), 1.3f); });
            input = good;
            run(0.6f, [&] { ASSERT_LT(length(state().velocity), 1.3f); });
            EXPECT_TRUE(within(0.05f, state().head.position, view));
        }
        EXPECT_GE(count(EventType::tracking_lost), 8U);
    }
}

TEST_P(BadTracking, RecentringLeavesTheViewAndTheHandsWhereTheyWere) {
    add_floor();
    start();
    const vr::State before = state();
    const Quat turn = from_axis_angle(unit_y, 2.0f);
    for (vr::TrackedPose* pose : {&input.tracking.head, &input.tracking.hands.left, &input.tracking.hands.right}) {
        *pose = {rotate(turn, pose->position) + Vec3{1.0f, -0.3f, 2.0f}, turn};
    }
    input.tracking.recentered = true;
    run(0.5f, [&] {
        ASSERT_TRUE(within(0.005f, state().head.position, before.head.position));
        ASSERT_TRUE(within(0.005f, hand().pose.position, before.hands.right.pose.position));
        ASSERT_LT(angle_between(state().head.rotation, before.head.rotation), 0.002f);
    });
}

TEST_P(BadTracking, AStepOfNoTimeChangesNothing) {
    add_floor();
    start();
    const vr::State before = state();
    EventBuffer<vr::Event> none;
    for (const float seconds : {0.0f, -1.0f, not_a_number}) {
        EXPECT_EQ(player->before_physics(input, seconds, none), 0.0f);
        player->after_physics(none);
    }
    EXPECT_EQ(first_difference(state(), before), std::nullopt);
}

/// A closed room with thin walls, a beam, steps, holds and props.
void furnish(Wearer& wearer) {
    wearer.add_floor();
    for (const double side : {-2.5, 2.5}) {
        wearer.add_box({side, 5.0, 0.0}, {0.05f, 10.0f, 5.0f}, {}, grabbable);
        wearer.add_box({0.0, 5.0, side}, {5.0f, 10.0f, 0.05f});
    }
    wearer.add_block({-2.5, 3.2, -2.5}, {2.5, 3.4, 2.5});
    wearer.add_block({-2.5, 1.3, 1.2}, {2.5, 1.6, 1.4}, grabbable);
    wearer.add_block({-1.2, 0.0, -1.2}, {-0.9, 3.2, -0.9}, grabbable);
    for (int tread = 0; tread < 4; ++tread) {
        wearer.add_block({1.0 + 0.3 * tread, 0.0, -2.5}, {2.5, 0.18 * (tread + 1), -1.0});
    }
    for (int prop = 0; prop < 16 && wearer.has_dynamics(); ++prop) {
        const float mass = 0.5f + 0.8f * static_cast<float>(prop % 8 * (prop % 8));
        wearer.add_crate({-2.0 + 0.55 * (prop % 8), 0.3, prop < 8 ? 0.7 : -0.6},
                         splat(0.12f + 0.05f * static_cast<float>(prop % 8)), mass, {.tags = tag::grab | tag::pull});
    }
}

/// Someone who flails, wanders and presses everything, in a headset that now and then loses them.
struct Flailer {
    Random random;
    vr::Input input{};
    vr::Tracking goal{};

    void advance(float dt) {
        const auto now_and_then = [&](float period) { return random.chance(dt / period); };
        vr::Tracking& tracking = input.tracking;
        if (now_and_then(0.8f)) {
            goal.head = {multiply_each(random.in_cube(), {1.0f, 0.5f, 1.0f}) + unit_y * 1.3f,
                         from_euler(multiply_each(random.in_cube(), {0.9f, pi, 0.2f}))};
        }
        const Vec3 stride = clamp_length((goal.head.position - tracking.head.position) * 4.0f, 1.5f) * dt;
        tracking.head = {tracking.head.position + stride, mix(tracking.head.rotation, goal.head.rotation, 3.0f * dt),
                         !now_and_then(5.0f)};
        for (const Side side : vr::both_sides) {
            vr::TrackedPose& hand = tracking.hands[side];
            if (now_and_then(0.4f)) {
                goal.hands[side] = {random.direction() * 0.7f - unit_y * 0.3f, from_euler(random.in_cube() * 1.5f)};
            }
            const Vec3 way = tracking.head.position + goal.hands[side].position - hand.position;
            hand = {hand.position + stride + clamp_length(way * 8.0f, 4.0f) * dt,
                    mix(hand.rotation, goal.hands[side].rotation, 6.0f * dt), !now_and_then(5.0f)};
            hand.position += now_and_then(10.0f) ? random.in_cube() * 0.5f : Vec3{};
            vr::HandControls& controls = input.controls.hands[side];
            controls.grip = now_and_then(controls.grip > 0.0f ? 1.5f : 0.2f) ? 1.0f - controls.grip : controls.grip;
        }
        vr::Controls& controls = input.controls;
        if (now_and_then(0.7f)) {
            const Vec3 stick = random.chance(0.3f) ? Vec3{} : random.in_cube();
            controls.move = {stick.x, stick.y};
            controls.turn = stick.z;
            controls.crouch = random.chance(0.3f) ? random.between(-1.0f, 1.0f) : 0.0f;
            controls.sprint = random.chance(0.2f);
            controls.jump = random.chance(0.15f);
        }
        controls.slow_motion = now_and_then(controls.slow_motion ? 0.02f : 15.0f);
        input.commands = {};
        input.commands.time_scale = now_and_then(3.0f) ? std::optional{1.0f} : std::nullopt;
        input.commands.aim_teleport = now_and_then(8.0f) ? std::optional{Side::left} : std::nullopt;
    }
};

TEST_P(RandomPlay, StaysFiniteOutOfWallsAndIsNeverLaunched) {
    furnish(*this);
    start();
    Flailer flailer{{static_cast<std::uint64_t>(GetParam().rate)}};
    const float seconds = is_soaking() ? 3600.0f : 30.0f;
    const auto scenery = [](const Collider& collider, const void*) { return collider.motion == Motion::fixed; };
    std::vector<float> speeds(static_cast<std::size_t>(0.1f / dt));
    std::size_t grabs = 0;
    for (std::size_t index = 0; static_cast<float>(index) * dt < seconds; ++index) {
        flailer.advance(dt);
        input = flailer.input;
        events.clear();
        step();
        grabs += count(EventType::grabbed);
        const Position& view = state().head.position;
        ASSERT_TRUE(is_finite(state().head) && is_finite(hand().pose) && is_finite(hand(Side::left).pose)) << index;
        ASSERT_TRUE(std::abs(view.x) < 2.5 && std::abs(view.z) < 2.5 && view.y > 0.0 && view.y < 3.2) << index << view;
        ASSERT_FALSE(deepest_overlap(world(), view, {.radius = 0.05f}, {.accept = scenery})) << index << view;
        // Only a jump asks for such a gain.
        if (state().flags.jumping || count(EventType::jump_finished) > 0) {
            std::ranges::fill(speeds, 1e3f);
        }
        const float earlier = std::exchange(speeds[index % speeds.size()], length(state().velocity));
        ASSERT_LT(length(state().velocity) - earlier, 3.0f) << index << state().velocity << name_of(state().activity);
    }
    EXPECT_TRUE(succeeded(check_ranges(state())));
    EXPECT_GT(grabs, 0U);
}

TEST_P(RandomPlay, ReplaysBitForBitAcrossGrabsAndReleases) {
    furnish(*this);
    settings.turn_mode = vr::TurnMode::snap;
    start();
    Flailer flailer{{7}};
    int frame = 0;
    const std::size_t releases = is_soaking() ? 300 : 16;
    const auto play = [&] {
        std::uint64_t hash = 0;
        for (int index = 0; index < 120; ++index) {
            flailer.advance(dt);
            const vr::Tracking last = std::exchange(input, flailer.input).tracking;
            // Every fifth tick has no new frame, and the poses have a time for only part of the run.
            if (++frame / 500 % 2 == 0) {
                input.tracking.time = std::floor(frame * 0.8) / 0.8 * dt;
            } else if (frame % 5 == 4) {
                input.tracking = last;
            }
            step();
            hash = hash_fields(state(), hash);
        }
        return hash;
    };
    for (int round = 0; round < 3000 && count(EventType::released) < releases; ++round) {
        const auto saved = std::tuple{save_snapshot(state()), stage().save(), flailer, frame, input};
        const std::uint64_t first = play();
        const vr::State end = state();
        vr::State loaded;
        ASSERT_TRUE(succeeded(load_snapshot(std::get<0>(saved), loaded)));
        player->restore(loaded);
        frame = std::get<3>(saved);
        input = std::get<4>(saved);
        stage().restore(std::get<1>(saved));
        flailer = std::get<2>(saved);
        ASSERT_EQ(play(), first) << round << ' ' << first_difference(state(), end).value_or("");
    }
    EXPECT_GE(count(EventType::released), releases);
}

TEST_P(RandomPlay, AllocatesNothingBetweenGrabs) {
    furnish(*this);
    start();
    Flailer flailer{{3}};
    for (int index = 0; index < 600; ++index) {
        flailer.advance(dt);
        EventBuffer<vr::Event, 64> happened;
        float game_dt = 0.0f;
        std::size_t allocations =
            count_allocations([&] { game_dt = player->before_physics(flailer.input, dt, happened); });
        stage().step(game_dt);
        allocations += count_allocations([&] { player->after_physics(happened); });
        const bool grabbed = std::ranges::any_of(happened, [](const vr::Event& event) {
            return event.type == EventType::grabbed || event.type == EventType::released;
        });
        ASSERT_TRUE(grabbed || allocations == 0) << index;
    }
}

}  // namespace
}  // namespace gambol::test
