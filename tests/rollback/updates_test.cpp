// What an update carries beside the state: the server's events, and more views than one packet holds.

#include <gambol/core/random.hpp>

#include "rollback/network.hpp"
#include "support/checks.hpp"

namespace gambol::test {
namespace {

using character::Event;
using character::EventType;

/// For each type of event, how many were delivered and not cancelled.
std::map<EventType, int> net_notices(const Guest& guest) {
    std::map<EventType, int> counts;
    for (const rollback::Notice<Event>& notice : guest.all_notices) {
        counts[notice.event.type] += notice.type == rollback::NoticeType::cancelled ? -1 : 1;
    }
    std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
    return counts;
}

TEST(ServerEvents, ReachAClientExactlyOnceThroughLossCorrectionsAndAnOutage) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        Random random{seed};
        Network network;
        Guest& guest = network.join({}, {.delay = 0.15f, .jitter = 0.1f, .loss = 0.3f});
        network.run(120);
        guest.all_notices.clear();
        bool is_playing = true;
        std::map<EventType, int> raised;
        guest.controls = [&](Tick) { return Command{{}, is_playing && random.chance(0.03f)}; };
        network.after_step = [&](PlayerId player, EventBuffer<Event>& events) {
            network.states[player].pose.position.y += is_playing && random.chance(0.02f) ? 0.7 : 0.0;
            if (is_playing && random.chance(0.05f)) {
                events.push({.type = EventType::entered_trigger});  // It leaves no trace in the state.
            }
            for (const Event& event : events) {
                ++raised[event.type];
            }
        };
        network.run(300);
        guest.down.settings.loss = 1.0f;
        network.run(150);
        guest.down.settings.loss = 0.3f;
        network.run(300);
        is_playing = false;
        network.run(240);
        EXPECT_GT(guest.corrections(), 5U);
        EXPECT_EQ(net_notices(guest), raised);
    }
}

TEST(ServerEvents, BeyondWhatAnUpdateHoldsCancelNothingAndHoldNoStateBack) {
    for (const bool are_large : {false, true}) {
        Random random;
        Network network;
        Guest& guest = network.join({});
        guest.all_notices.clear();
        guest.controls = [](Tick tick) { return Command{{}, tick % 128 == 0}; };
        int jumps = 0;
        network.after_step = [&](PlayerId, EventBuffer<Event>& events) {
            jumps += static_cast<int>(std::ranges::count(events, EventType::jumped, &Event::type));
            for (int count = 0; count < (are_large ? 5 : 20); ++count) {
                events.push({.type = EventType::entered_trigger, .body = {are_large ? random.bits() : 0}});
            }
        };
        network.run(400);
        guest.controls = [](Tick) { return Command{}; };
        network.run(60);
        EXPECT_EQ(net_notices(guest)[EventType::jumped], jumps);
        EXPECT_LT(guest.predictor->lead(), 45);
        EXPECT_LE(network.largest_packet, rollback::max_packet_bytes);
    }
}

/// A full server. Each player is a bare client that moves along a line, and the first and the last watch the others.
class FullServer : public testing::Test {
protected:
    static constexpr PlayerId players = 200;
    static constexpr rollback::LinkSettings link{.delay = 0.05f, .jitter = 0.04f, .loss = 0.1f};

    static Vec3 velocity_of(PlayerId player) { return {3.0f, 0.5f, 0.02f * static_cast<float>(player)}; }
    static Position place_of(PlayerId player, double tick) {
        return Position{0, 0, 10.0 * player} + velocity_of(player) * static_cast<float>(tick * tick_time);
    }

    FullServer() {
        // All but the watchers only complete the handshake, and get no update.
        for (rollback::Peer peer = 0; peer < players; ++peer) {
            rollback::Client client = *rollback::Client::create({}, protocol);
            for (int round = 0; round < 2; ++round) {
                server.receive(peer, client.packet(), [&](rollback::Peer, Bytes packet) { client.receive(packet); });
            }
            if (peer == 0 || peer == players - 1) {
                watchers.emplace(peer, Watcher{std::move(client), rollback::SimulatedLink(link, peer),
                                               rollback::SimulatedLink(link, peer + 1)});
            }
        }
    }

    void run_tick() {
        server.begin_tick();
        const double now = server.tick() * double{tick_time};
        for (const PlayerId player : server.players()) {
            Pose state{place_of(player, server.tick())};
            server.publish(player, struct_ref(state), {.pose = state, .velocity = velocity_of(player)});
        }
        const auto send = [&](rollback::Peer peer, Bytes packet) {
            largest_packet = std::max(largest_packet, packet.size());
            if (const auto watcher = watchers.find(peer); watcher != watchers.end()) {
                watcher->second.down.send(now, packet);
                bytes_to_watchers += packet.size();
                on_packet(watcher->second.client, packet);
            }
        };
        server.send(send);
        for (auto& [peer, watcher] : watchers) {
            watcher.play(now);
            watcher.up.deliver(now, [&](Bytes packet) { server.receive(peer, packet, send); });
        }
    }

    struct Watcher {
        rollback::Client client;
        rollback::SimulatedLink up;
        rollback::SimulatedLink down;
        std::optional<Tick> tick{};

        void play(double now) {
            client.pass_time(tick_time);
            down.deliver(now, [this](Bytes packet) { client.receive(packet); });
            Pose state;
            const std::optional<Tick> newest = client.take_state(struct_ref(state));
            for (tick = tick ? tick : newest; tick && client.is_due(*tick + 1); ++*tick) {
                Command command;
                client.submit(*tick + 1, struct_ref(command));
                client.follow_others(*tick + 1, {}, StaticWorld());
            }
            up.send(now, client.packet());
        }
    };

    rollback::Protocol protocol =
        *rollback::Protocol::create<Command, Pose>({.update_interval = 4, .max_players = players});
    rollback::Server server = *rollback::Server::create({}, protocol, 1);
    std::map<rollback::Peer, Watcher> watchers;
    std::size_t largest_packet = 0;
    std::size_t bytes_to_watchers = 0;
    std::function<void(rollback::Client& watcher, Bytes packet)> on_packet = [](rollback::Client&, Bytes) {};
};

TEST_F(FullServer, SplitsAnUpdateIntoDatagramsAndEveryPlayerIsSeenWhereTheyWere) {
    for (int tick = 0; tick < 4; ++tick) {
        run_tick();
    }
    const std::size_t without_baseline = bytes_to_watchers;
    EXPECT_GT(without_baseline, 2 * watchers.size() * rollback::max_packet_bytes);
    for (int tick = 0; tick < 76; ++tick) {
        run_tick();
    }
    bytes_to_watchers = 0;
    for (int tick = 0; tick < 4; ++tick) {
        run_tick();
    }
    EXPECT_LT(bytes_to_watchers, without_baseline * 7 / 10) << "split updates are acknowledged, and become baselines";
    EXPECT_LE(largest_packet, rollback::max_packet_bytes);

    for (const auto& [peer, watcher] : watchers) {
        const double seen_tick = watcher.tick.value() - double{watcher.client.stats().view_delay} / tick_time;
        for (PlayerId player = 0; player < players; ++player) {
            const rollback::RemotePlayer* other = watcher.client.other(player);
            ASSERT_EQ(other == nullptr, player == peer) << player;
            EXPECT_TRUE(other == nullptr || within(0.01f, other->view.pose.position, place_of(player, seen_tick)))
                << player;
        }
    }
}

TEST_F(FullServer, IgnoresRepeatedPacketsOfAnUpdateAndSurvivesDamagedOnes) {
    constexpr int token_end = 5;
    constexpr int header_end = 20;
    Random random;
    on_packet = [&](rollback::Client& watcher, Bytes packet) {
        for (int attempt = 0; attempt < 8; ++attempt) {
            Packet damaged(packet.begin(), packet.end());
            const int end = attempt % 2 == 0 ? header_end : static_cast<int>(damaged.size());
            damaged.at(token_end + random.below(std::min(end, static_cast<int>(damaged.size())) - token_end)) ^=
                static_cast<std::byte>(1 << random.below(8));
            watcher.receive(damaged);
        }
        watcher.receive(packet);
        const std::uint64_t ignored = watcher.stats().ignored_packets;
        watcher.receive(packet);
        EXPECT_EQ(watcher.stats().ignored_packets, ignored + 1);
    };
    const int ticks = std::getenv("GAMBOL_SOAK") != nullptr ? 400 : 16;
    for (int tick = 0; tick < ticks; ++tick) {
        run_tick();
    }
    for (PlayerId player = 0; player < players; ++player) {
        const rollback::RemotePlayer* other = watchers.at(0).client.other(player);
        EXPECT_TRUE(other == nullptr || is_finite(other->view.pose));
    }
}

}  // namespace
}  // namespace gambol::test
