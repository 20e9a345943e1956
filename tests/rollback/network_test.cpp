// What players see of themselves and of each other over a poor link.

#include <gambol/core/portable_math.hpp>

#include "rollback/network.hpp"
#include "support/allocations.hpp"
#include "support/checks.hpp"

namespace gambol::test {
namespace {

using rollback::Reason;

/// Circles, with a jump now and then.
Command roam(Tick tick) {
    const float angle = static_cast<float>(tick % 256) * (2.0f * pi / 256);
    return {{portable::sin(angle), 0, portable::cos(angle)}, tick % 128 == 0};
}

auto holding(Vec3 move) {
    return [move](Tick) { return Command{move}; };
}

/// The longest step that `watcher` draws `watched` taking in one tick, from now on.
void measure_steps(Guest& watcher, const Guest& watched, float& longest) {
    watcher.after_tick = [&, last = std::optional<Position>{}](Tick) mutable {
        const rollback::RemotePlayer* other = watcher.client.other(watched.id());
        ASSERT_NE(other, nullptr);
        EXPECT_FALSE(other->teleported);
        longest = std::max(longest, distance(other->view.pose.position, last.value_or(other->view.pose.position)));
        last = other->view.pose.position;
    };
}

TEST(Corrections, ASmallOneIsMadeOnceAndThenPredictionsMatchAgain) {
    Network network;
    Guest& guest = network.join({});
    guest.controls = roam;
    network.run(200);
    EXPECT_EQ(guest.corrections(), 0U);
    network.states[0].pose.position.x += 0.05;
    network.run(390);
    EXPECT_EQ(guest.corrections(), 1U);
    EXPECT_EQ(guest.predictor->counts().tolerated, 0U);
    EXPECT_GT(guest.predictor->counts().matched, 250U);
}

TEST(Corrections, AnErrorWithinTheToleranceIsNotReplayedUntilItHasGrownPastIt) {
    Network network;
    network.predictor_settings.tolerance = 0.001f;
    Guest& guest = network.join({});
    guest.controls = holding(-unit_z);
    network.on_command = [&](PlayerId, const Command&) { network.states[0].pose.position.x += 1e-5; };
    network.run(90);
    EXPECT_EQ(guest.corrections(), 0U);
    EXPECT_GT(guest.predictor->counts().tolerated, 20U);
    network.run(60);
    EXPECT_EQ(guest.corrections(), 1U);
}

TEST(StableIds, MakeABodyOfOneSideAloneChangeNothing) {
    Network network;
    Guest& guest = network.join({Yard::floor_edge - 3.0, 0, 0}, poor_link, true);
    ASSERT_NE(guest.yard.world.local_id(Yard::floor), network.yard.world.local_id(Yard::floor));
    guest.controls = holding({0.8f, 0, -0.6f});
    network.run(100);
    EXPECT_EQ(network.states[0].ground.body, Yard::platform);
    guest.controls = holding({});
    network.run(490);
    EXPECT_EQ(guest.corrections(), 0U);
    EXPECT_EQ(guest.predictor->counts().tolerated, 0U);
}

TEST(StableIds, AreWhatFiltersAndTiesGoBy) {
    StaticWorld level;
    rollback::StableWorld world(level);
    const ColliderDescription slab{BoxShape{{2, 2, 2}}};
    const BodyId unbound = *level.add({BoxShape{{2, 3, 2}}});
    for (const std::uint64_t id : {30, 10, 20}) {
        EXPECT_TRUE(world.bind(*level.add(slab), {id}));
    }
    const Ray down{{0, 5, 0}, unit_y * -10.0f};
    EXPECT_EQ(world.cast_ray(down, {})->body, BodyId{10});
    EXPECT_EQ(world.cast_ray(down, {.ignored = {BodyId{10}}})->body, BodyId{20});
    EXPECT_FALSE(world.bind(unbound, {10}));
    EXPECT_FALSE(world.bind(world.local_id({10}), {11}));
    EXPECT_FALSE(world.bind(unbound, character::Crowd::id_of(0)));
    EXPECT_TRUE(world.unbind({10}));
    EXPECT_FALSE(world.find({10}));
    EXPECT_TRUE(world.bind(unbound, {10}));
    EXPECT_NEAR(world.cast_ray(down, {})->point.y, 1.5, 1e-5);
}

TEST(OtherPlayers, MoveSmoothlyAlongTheirTruePathOverAPoorLink) {
    Network network;
    Guest& watcher = network.join({-10, 0, 0});
    Guest& runner = network.join({10, 0, 0});
    runner.controls = holding(-unit_z);
    network.run(120);
    const float stride = network.yard.settings.walk_speed * tick_time;
    Position last = watcher.client.other(runner.id())->view.pose.position;
    watcher.after_tick = [&](Tick) {
        const Position drawn = watcher.client.other(runner.id())->view.pose.position;
        EXPECT_NEAR(last.z - drawn.z, stride, 0.15f * stride);
        EXPECT_NEAR(drawn.x, 10.0, 0.002);
        last = drawn;
    };
    network.run(600);
    EXPECT_LT(last.z, -30.0);
}

TEST(OtherPlayers, GoOnForABoundedTimeInAnOutageAndThenGlideBack) {
    Network network;
    Guest& watcher = network.join({-10, 0, 0});
    Guest& runner = network.join({10, 0, 0});
    runner.controls = holding(-unit_z);
    network.run(120);
    float longest = 0.0f;
    measure_steps(watcher, runner, longest);
    const float speed = network.yard.settings.walk_speed;
    const double last_known = network.feet(runner).z;
    watcher.down.settings.loss = 1.0f;
    runner.controls = holding(unit_x);
    network.run(60);
    const double overshoot = last_known - watcher.client.other(runner.id())->view.pose.position.z;
    EXPECT_GT(overshoot, 0.15 * speed);
    EXPECT_LT(overshoot, 0.26 * speed);

    watcher.down.settings.loss = 0.1f;
    runner.controls = holding({});
    network.run(180);
    EXPECT_TRUE(within(0.002f, watcher.client.other(runner.id())->view.pose.position, network.feet(runner)));
    EXPECT_LT(longest, (1.1f * speed + rollback::ClientSettings{}.catch_up_speed) * tick_time);
}

TEST(OtherPlayers, AreNeverGuessedIntoAWallOrTheFloor) {
    constexpr BodyId wall{300};
    constexpr double wall_face = -8.0;  // m along Z
    Random random{21};
    double nearest = 1.0;
    for (int trial = 0; trial < 12; ++trial) {
        Network network;
        Guest& watcher = network.join({-10, 0, 0});
        Guest& runner = network.join({10, 0, 0});
        const float thickness = trial % 2 == 0 ? 0.05f : 4.0f;
        for (Yard* yard : {&network.yard, &watcher.yard, &runner.yard}) {
            const Position center{0, 0, wall_face - 0.5 * thickness};
            yard->world.bind(*yard->level.add({BoxShape{{60, 20, thickness}}, {center}}), wall);
        }
        const Vec3 heading = normalized(Vec3{random.between(-0.5f, 0.5f), 0.0f, -1.0f});
        runner.controls = [&](Tick tick) { return Command{heading, trial % 3 == 0 && tick % 70 == 0}; };
        watcher.after_tick = [&](Tick) {
            const Position drawn = watcher.client.other(runner.id())->view.pose.position;
            const double gap = drawn.z - wall_face - network.yard.settings.radius;
            ASSERT_GT(gap, -0.002) << "trial " << trial;
            ASSERT_GT(drawn.y, -0.002) << "trial " << trial;
            nearest = watcher.down.settings.loss == 1.0f ? std::min(nearest, gap) : nearest;
        };
        // The updates stop shortly before the runner arrives.
        const double last_seen = wall_face + random.between(0.5f, 1.2f);
        for (int tick = 0; tick < 600 && network.feet(runner).z > last_seen; ++tick) {
            network.run(1);
        }
        watcher.down.settings.loss = 1.0f;
        network.run(60);
        watcher.down.settings.loss = 0.1f;
        network.run(90);
    }
    EXPECT_LT(nearest, 0.02);
}

TEST(OtherPlayers, KeepTheirPlaceOnAMovingPlatformAndLeaveItWithoutAJump) {
    Network network;
    Guest& watcher = network.join({});
    Guest& rider = network.join({Yard::floor_edge + 7.0, 0.1, 0});
    ASSERT_EQ(network.states[rider.id()].ground.body, Yard::platform);
    network.run(60);
    const Vec3 place = to_local(Yard::platform_pose(network.server.tick()), network.feet(rider));
    watcher.after_tick = [&](Tick tick) {
        const Position drawn = watcher.client.other(rider.id())->view.pose.position;
        EXPECT_TRUE(within(0.003f, to_local(Yard::platform_pose(tick), drawn), place));
    };
    network.run(200);

    float longest = 0.0f;
    measure_steps(watcher, rider, longest);
    rider.controls = [&](Tick tick) {
        const Position landing{Yard::floor_edge - 3.0, 0, Yard::platform_pose(tick).position.z};
        return Command{clamp_length(flatten(landing - rider.feet(), unit_y), 1.0f)};
    };
    network.run(400);
    EXPECT_EQ(network.states[rider.id()].ground.body, Yard::floor);
    constexpr float fastest_rim = 7.0f;  // m/s
    EXPECT_LT(longest, (network.yard.settings.walk_speed + fastest_rim + 3.0f) * tick_time);
}

TEST(OtherPlayers, BlockAndArePushed) {
    Network network;
    Guest& standing = network.join({0, 0, -2});
    Guest& walking = network.join({});
    walking.controls = holding(-unit_z);
    const float radius = network.yard.settings.radius;
    walking.after_tick = [&](Tick) { EXPECT_GT(walking.feet().z - network.feet(standing).z, radius); };
    network.run(180);
    EXPECT_GT(distance(network.feet(walking), network.feet(standing)), 1.8f * radius);
    EXPECT_LT(network.feet(standing).z, -2.2);
    walking.controls = holding({});
    network.run(120);
    EXPECT_TRUE(within(0.002f, standing.feet(), network.feet(standing)));
}

TEST(OtherPlayers, CanBeStoodOnWithoutCorrections) {
    Network network;
    const Guest& below = network.join({});
    const Guest& above = network.join({0, 2.2, 0});
    const std::uint64_t before = above.corrections();
    network.run(200);
    EXPECT_EQ(above.predictor->state().ground.body, character::Crowd::id_of(below.id()));
    EXPECT_NEAR(above.feet().y, network.yard.settings.height, 0.05);
    EXPECT_EQ(above.corrections(), before);
}

TEST(OtherPlayers, ComeAndGoAndAreTeleportedAtOnce) {
    Network network;
    Guest& stays = network.join({});
    Guest& goes = network.join({5, 0, 0}, {.delay = 0.05f});
    int teleports = 0;
    stays.after_tick = [&](Tick) {
        const rollback::RemotePlayer& other = *stays.client.other(1);
        teleports += other.teleported ? 1 : 0;
        EXPECT_NEAR(std::abs(other.view.pose.position.x), 5.0, 0.002);
    };
    network.states[1].pose.position.x = -5.0;
    network.run(60);
    EXPECT_EQ(teleports, 1);

    stays.after_tick = [](Tick) {};
    goes.client.leave();
    network.run(40);
    EXPECT_EQ(network.changes.back().left, Reason::left);
    EXPECT_EQ(stays.client.other(1), nullptr);
    EXPECT_FALSE(stays.yard.crowd.find(character::Crowd::id_of(1)));
    EXPECT_EQ(network.join({9, 0, 0}).id(), 1U);
    EXPECT_NEAR(stays.client.other(1)->view.pose.position.x, 9.0, 0.002);
}

TEST(Clock, FollowsDelayAndJitterWithoutAJump) {
    Network network;
    Guest& guest = network.join({}, {.delay = 0.02f});
    guest.controls = roam;
    const auto lead = [&] {
        const Tick tick = guest.predictor->tick();
        return static_cast<float>(rollback::ticks_between(network.server.tick(), tick)) + guest.client.blend(tick);
    };
    const auto settled_lead = [&](const rollback::LinkSettings& link) {
        guest.set_link(link);
        std::uint64_t guessed = 0;
        for (int tick = 0; tick < 600; ++tick) {
            const float before = lead();
            network.run(1);
            EXPECT_NEAR(lead(), before, 0.101f);
            guessed = tick < 300 ? network.server.counts().guessed_commands : guessed;
        }
        EXPECT_EQ(network.server.counts().guessed_commands, guessed);
        EXPECT_NEAR(guest.client.stats().round_trip, 2.0f * link.delay + link.jitter, 1.5f * tick_time);
        EXPECT_NEAR(guest.client.stats().loss_down, link.loss, 0.07f);
        return lead() * tick_time;
    };
    const float near = settled_lead({.delay = 0.02f});
    const float far = settled_lead({.delay = 0.15f});
    EXPECT_LT(near, 0.08f);
    EXPECT_NEAR(far - near, 0.13f, 0.02f);
    EXPECT_GT(settled_lead({.delay = 0.11f, .jitter = 0.08f}), far + 0.03f);
    EXPECT_GT(settled_lead({.delay = 0.15f, .loss = 0.1f}), far + 0.02f);
    EXPECT_NEAR(settled_lead({.delay = 0.02f}), near, 0.02f);
}

TEST(Clock, KeepsUpWithAnotherRateAndRecoversFromAStall) {
    Network network;
    Guest& guest = network.join({});
    guest.controls = roam;
    guest.clock_speed = 0.99;
    network.run(600);
    EXPECT_EQ(guest.corrections(), 0U);
    guest.is_stalled = true;
    network.run(200);
    guest.is_stalled = false;
    network.run(90);
    const std::uint64_t corrections = guest.corrections();
    const std::uint64_t matched = guest.predictor->counts().matched;
    network.run(200);
    EXPECT_EQ(guest.corrections(), corrections);
    EXPECT_GT(guest.predictor->counts().matched, matched + 70);
}

TEST(Clock, DoesNotJumpAfterOneLongFrame) {
    Network network;
    Guest& guest = network.join({}, {.delay = 0.05f, .loss = 0.2f});
    network.run(300);
    const auto lead = [&] { return rollback::ticks_between(network.server.tick(), guest.predictor->tick()); };
    std::int32_t before = lead();
    guest.is_stalled = true;
    network.run(13);
    guest.is_stalled = false;
    for (int tick = 0; tick < 120; ++tick) {
        network.run(1);
        ASSERT_NEAR(std::exchange(before, lead()), lead(), 2);
    }
}

TEST(Clock, KeepsCommandsComingFromAClientWithSlowFramesOnALossyLink) {
    Network network;
    Guest& guest = network.join({}, {.delay = 0.02f, .loss = 0.3f});
    const auto play_at_five_frames_a_second = [&](int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            guest.is_stalled = tick % 12 != 0;
            network.run(1);
        }
    };
    play_at_five_frames_a_second(1200);
    const std::uint64_t guessed = network.server.counts().guessed_commands;
    play_at_five_frames_a_second(1200);
    EXPECT_LT(network.server.counts().guessed_commands - guessed, 240U);
}

TEST(Clock, SettlesSoonAfterTheServerHasStalled) {
    for (const int stall : {45, 120, 480}) {
        Network network;
        Guest& guest = network.join({}, {.delay = 0.05f});
        network.run(120);
        const auto lead = [&] { return rollback::ticks_between(network.server.tick(), guest.predictor->tick()); };
        const std::int32_t usual = lead();
        const std::uint64_t guessed = network.server.counts().guessed_commands;
        network.is_stalled = true;
        network.run(stall);
        network.is_stalled = false;
        for (int tick = 0; tick < 150; ++tick) {
            const Tick before = guest.predictor->tick();
            network.run(1);
            ASSERT_LE(guest.predictor->tick() - before, 2U) << stall;
        }
        EXPECT_EQ(guest.refusal(), std::nullopt);
        EXPECT_EQ(network.server.counts().guessed_commands, guessed) << stall;
        EXPECT_LE(lead(), usual + 30) << "the clock's drift makes up the last half second";
    }
}

TEST(Clock, DelaysInputsOverARoundTripBeyondTheLeadAndLosesNoPress) {
    Network network;
    Guest& guest = network.join({}, {.delay = 0.05f});
    int pressed = 0;
    int stepped = 0;
    bool presses = false;
    guest.controls = [&](Tick tick) {
        const bool jump = presses && tick % 64 == 0;
        pressed += jump ? 1 : 0;
        return Command{unit_z * (tick % 512 < 256 ? 1.0f : -1.0f), jump};
    };
    network.on_command = [&](PlayerId, const Command& command) { stepped += command.jump ? 1 : 0; };
    for (const float delay : {1.0f, 2.0f, 0.9f, 0.05f}) {
        SCOPED_TRACE(delay);
        guest.set_link({.delay = delay, .jitter = 0.02f, .loss = 0.05f});
        network.run(900);
        const std::uint64_t guessed = network.server.counts().guessed_commands;
        const std::uint64_t corrections = guest.corrections();
        pressed = stepped = 0;
        presses = true;
        for (int tick = 0; tick < 320; ++tick) {
            const Tick before = guest.predictor->tick();
            network.run(1);
            ASSERT_LE(guest.predictor->tick() - before, 2U);
        }
        presses = false;
        network.run(300);
        EXPECT_GE(pressed, 4);
        EXPECT_EQ(stepped, pressed);
        EXPECT_LE(network.server.counts().guessed_commands - guessed, 2U) << "of 620: a run of lost packets is rare";
        EXPECT_EQ(guest.corrections(), corrections);
        EXPECT_EQ(guest.client.stats().input_delay > 0.0f, delay > 0.5f);
        EXPECT_LT(guest.client.stats().input_delay, std::max(2.0f * delay - 1.0f, 0.01f));
    }
}

TEST(LagCompensation, FindsATargetWhereTheShooterSawIt) {
    for (const bool rides : {false, true}) {
        Network network;
        Guest& shooter = network.join({20, 0, 0});
        Guest& target = network.join(rides ? Position{Yard::floor_edge + 7.0, 0.1, 0} : Position{25, 0, 15});
        target.controls = holding(rides ? Vec3{} : -unit_z);
        network.run(60);
        std::map<Tick, Position> aimed_at;
        shooter.controls = [&](Tick tick) {
            aimed_at[tick] = shooter.client.other(target.id())->view.pose.position;
            return Command{};
        };
        int hits = 0;
        int hits_without = 0;
        character::Crowd past(network.yard.world);
        network.on_command = [&](PlayerId player, const Command&) {
            if (const auto aim = aimed_at.find(network.server.tick());
                player == shooter.id() && aim != aimed_at.end()) {
                const Position eye = network.feet(shooter) + unit_y;
                const Ray shot{eye, (aim->second + unit_y - eye) * 2.0f};
                const QueryFilter filter{.ignored = {character::Crowd::id_of(player)}};
                network.server.rewind(player, network.yard.settings, past);
                hits += past.cast_ray(shot, {}).value_or(Hit{}).body == character::Crowd::id_of(target.id()) ? 1 : 0;
                hits_without += network.yard.crowd.cast_ray(shot, filter) ? 1 : 0;
                const Position seen = network.server.seen_by(player, target.id(), network.yard.world)->pose.position;
                EXPECT_TRUE(within(rides ? 0.1f : 0.01f, seen, aim->second)) << "a platform has moved on by one tick";
            }
        };
        network.run(240);
        EXPECT_GT(hits, 200);
        EXPECT_TRUE(rides || hits_without == 0) << hits_without;
    }
}

TEST(Session, AServerAndAJoinedClientAllocateNothing) {
    const rollback::Protocol protocol = protocol_of();
    rollback::Server server = *rollback::Server::create({}, protocol, 1);
    std::array clients{*rollback::Client::create({}, protocol), *rollback::Client::create({}, protocol)};
    const StaticWorld world;
    character::State state;
    const auto play = [&] {
        for (int tick = 0; tick < 100; ++tick) {
            server.begin_tick();
            state.pose.position.x += 0.1;
            for (const PlayerId player : server.players()) {
                server.publish(player, struct_ref(state), rollback::view_of(state, world),
                               std::array{character::Event{}});
            }
            const auto send = [&](rollback::Peer peer, Bytes packet) { clients[peer].receive(packet); };
            server.send(send);
            for (const rollback::Peer peer : {0, 1}) {
                Command command = roam(server.tick());
                clients[peer].pass_time(tick_time);
                clients[peer].submit(server.tick() + 2, struct_ref(command));
                clients[peer].follow_others(server.tick(), {}, world);
                server.receive(peer, clients[peer].packet(), send);
            }
        }
    };
    EXPECT_EQ(count_allocations(play), 0U);
    EXPECT_NE(clients[0].other(1), nullptr);
}

}  // namespace
}  // namespace gambol::test
