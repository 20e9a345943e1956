// The handshake, and clients that lie.

#include <gambol/core/random.hpp>

#include "rollback/network.hpp"
#include "support/allocations.hpp"
#include "support/checks.hpp"

namespace gambol::test {
namespace {

using rollback::Reason;

// Places in a packet of commands.
constexpr std::size_t token_byte = 1;
constexpr std::size_t sequence_byte = 5;
constexpr std::size_t acknowledged_byte = 11;
constexpr std::size_t first_tick_byte = 13;
constexpr std::size_t commands_byte = 17;
/// Seven bits: a count of one, no field that differs from its default, and a flag that a view delay follows.
constexpr std::uint32_t one_idle_command = 0b1'000'010;

void put(std::uint32_t number, std::size_t place, Packet& packet) {
    for (std::size_t index = 0; index < sizeof(number); ++index) {
        packet.at(place + index) = static_cast<std::byte>(number >> (8 * index));
    }
}

constexpr rollback::LinkSettings good_link{.delay = 0.02f};

TEST(Handshake, TellsAPeerWhatDiffers) {
    const auto refusal_of = [](const rollback::Protocol& protocol) {
        Network network({.game = "yard", .version = "1.2", .rules_hash = 5});
        const Guest& guest = network.add(poor_link, protocol);
        network.run(60);
        EXPECT_TRUE(network.server.players().empty());
        EXPECT_GT(network.server.counts().refused_hellos, 0U);
        return guest.client.disconnection().value();
    };
    const rollback::Disconnection game = refusal_of(protocol_of({.game = "chess"}));
    EXPECT_EQ(game.message, "the server is playing yard, not chess");
    EXPECT_EQ(game.server_game, "yard");
    const rollback::Disconnection version = refusal_of(protocol_of({"yard", "1.3", 5}));
    EXPECT_EQ(version.reason, Reason::other_version);
    EXPECT_NE(version.message.find("it has 1.2 with Gambol "), std::string::npos) << version.message;
    EXPECT_EQ(refusal_of(protocol_of({"yard", "1.2", 6})).reason, Reason::other_settings);
    EXPECT_EQ(refusal_of(protocol_of({"yard", "1.2", 5, 30.0f})).reason, Reason::other_settings);
    EXPECT_EQ(refusal_of(*rollback::Protocol::create<Command, Pose>({"yard", "1.2", 5})).reason,
              Reason::other_settings);
}

TEST(Handshake, TellsOneTooManyThatTheServerIsFull) {
    Network network({.game = "yard", .max_players = 2});
    network.join({});
    network.join({3, 0, 0});
    EXPECT_EQ(network.join({}).refusal(), Reason::server_full);
    EXPECT_EQ(network.server.players().size(), 2U);
}

TEST(Handshake, ARestartedClientReplacesItsOldConnectionAndALateHelloOfThatOneDoesNot) {
    Network network({.game = "yard", .max_players = 1});
    Guest& guest = network.add(good_link, network.protocol);
    while (network.server.players().empty()) {
        network.run(1);
    }
    const Packet old_hello = guest.last_sent;
    network.run(60);

    guest.client = *rollback::Client::create({}, network.protocol);
    guest.predictor.reset();
    guest.set_link(poor_link);
    network.run(120);
    ASSERT_TRUE(guest.predictor);
    network.receive(guest.peer, old_hello);
    network.run(60);
    EXPECT_EQ(network.server.counts().replayed, 1U);
    EXPECT_EQ(guest.refusal(), std::nullopt);
    ASSERT_EQ(network.changes.size(), 3U);
    EXPECT_EQ(network.changes[1].left, Reason::left);
}

TEST(Handshake, NamesABadSetting) {
    EXPECT_TRUE(failed_with(rollback::Server::create({.timeout = 0}, protocol_of(), 1), "timeout"));
    EXPECT_TRUE(failed_with(rollback::Client::create({}, protocol_of({.game = std::string(25, 'x')})), "game"));
    EXPECT_TRUE(
        failed_with(rollback::Client::create({}, *rollback::Protocol::create<character::State, Pose>({})), "command"));
}

TEST(Handshake, EachSideGivesUpOnASilentOther) {
    Network network;
    Guest& guest = network.join({});
    guest.set_link({.loss = 1.0f});
    network.run(590);
    EXPECT_EQ(guest.refusal(), std::nullopt);
    EXPECT_LE(guest.predictor->lead(), rollback::ClientSettings{}.max_lead);
    network.run(40);
    EXPECT_EQ(guest.refusal(), Reason::timed_out);
    EXPECT_EQ(network.changes.back().left, Reason::timed_out);
}

/// One honest player and one who is not. The honest one must never notice.
class Untrusted : public testing::Test {
protected:
    void send(const Packet& packet, int times = 1) {
        for (int time = 0; time < times; ++time) {
            network.receive(cheat.peer, packet);
        }
    }

    void expect_dropped_for(Reason reason) {
        network.run(10);
        EXPECT_EQ(network.changes.back().left, reason);
        EXPECT_EQ(cheat.refusal(), reason);
        EXPECT_EQ(counts.dropped_clients, 1U);
    }

    void TearDown() override {
        network.run(10);
        EXPECT_EQ(honest.refusal(), std::nullopt);
        EXPECT_EQ(honest.corrections(), 0U);
    }

    Network network;
    Guest& honest = network.join({-20, 0, 0}, good_link);
    Guest& cheat = network.join({}, good_link);
    const rollback::ServerCounts& counts = network.server.counts();
};

TEST_F(Untrusted, AMalformedClientIsDropped) {
    Packet packet = cheat.last_sent;
    packet.pop_back();
    send(packet);
    expect_dropped_for(Reason::malformed);
    EXPECT_EQ(counts.malformed, 1U);
}

TEST_F(Untrusted, OneThatAcknowledgesWhatWasNeverSentIsDropped) {
    Packet packet = cheat.last_sent;
    packet[acknowledged_byte] ^= std::byte{1};
    send(packet);
    expect_dropped_for(Reason::forged);
}

TEST_F(Untrusted, NobodyGetsAPlayerDroppedWithTheirAddressButNotTheirToken) {
    for (int time = 0; time < 2000; ++time) {
        network.receive(honest.peer, cheat.last_sent);
        network.receive(honest.peer, Packet(2));
    }
    EXPECT_EQ(counts.forged, 2000U);
    EXPECT_EQ(counts.malformed, 2000U);
}

TEST_F(Untrusted, OneThatSpeaksOnlyWithAnothersTokenIsNotHeard) {
    cheat.up.settings.loss = 1.0f;
    for (int tick = 0; tick < 610; ++tick) {
        send(honest.last_sent);
        network.run(1);
    }
    EXPECT_EQ(cheat.refusal(), Reason::timed_out);
}

TEST_F(Untrusted, OneThatReplaysIsDroppedThoughANetworkMayDuplicate) {
    for (int tick = 0; tick < 300; ++tick) {
        send(cheat.last_sent);
        network.run(1);
    }
    EXPECT_GE(counts.replayed, 295U);
    EXPECT_EQ(counts.dropped_clients, 0U);
    send(cheat.last_sent, 40);
    expect_dropped_for(Reason::replayed);
}

TEST_F(Untrusted, OneThatFloodsIsDroppedAndCostsNoMemory) {
    const auto flood = [&] {
        for (Tick tick = 0; tick < 5000; ++tick) {
            Command command;
            cheat.client.submit(network.server.tick() + tick, struct_ref(command));
            network.receive(cheat.peer, cheat.client.packet());
        }
    };
    EXPECT_EQ(count_allocations(flood), 0U);
    expect_dropped_for(Reason::flooding);
    EXPECT_EQ(counts.flooding, 33U);
}

TEST_F(Untrusted, UnknownPeersTakeNoSlotAndGetAnswersSmallerThanTheirRequests) {
    rollback::Client unknown = *rollback::Client::create({}, network.protocol);
    const Bytes first = unknown.packet();
    Packet hello(first.begin(), first.end());
    std::size_t largest_answer = 0;
    const auto note_size = [&](rollback::Peer, Bytes packet) {
        largest_answer = std::max(largest_answer, packet.size());
    };
    const auto flood = [&] {
        for (rollback::Peer peer = 100; peer < 5100; ++peer) {
            hello[token_byte] = static_cast<std::byte>(peer % 2);
            network.server.receive(peer, hello, note_size);
        }
    };
    EXPECT_EQ(count_allocations(flood), 0U);
    EXPECT_EQ(counts.forged, 2500U);
    EXPECT_GT(largest_answer, 0U);
    EXPECT_LT(largest_answer, hello.size());
    network.run(1);
    EXPECT_EQ(network.server.players().size(), 2U);
}

TEST_F(Untrusted, ASustainedFloodOfRequestsKeepsNobodyFromJoining) {
    rollback::Client unknown = *rollback::Client::create({}, network.protocol);
    const Bytes hello = unknown.packet();
    const Guest& late = network.add(good_link, network.protocol);
    rollback::Peer next_peer = 100;
    for (int tick = 0; tick < 20; ++tick) {
        for (int count = 0; count < 1000; ++count) {
            network.receive(next_peer++, hello);
        }
        network.run(1);
    }
    EXPECT_EQ(late.client.player(), 2U);
}

TEST_F(Untrusted, ManyCommandsAndALongStickMoveNoFasterThanTheRulesAllow) {
    cheat.is_stalled = true;
    const Position start = network.feet(cheat);
    for (int tick = 0; tick < 240; ++tick) {
        for (Tick ahead = 1; ahead <= 30; ++ahead) {
            Command command{{1e6f, 0, 1e6f}};
            cheat.client.submit(network.server.tick() + ahead, struct_ref(command));
        }
        network.receive(cheat.peer, cheat.client.packet());
        network.run(1);
    }
    const float allowed = network.yard.settings.walk_speed * 240 * tick_time;
    EXPECT_LE(distance(network.feet(cheat), start), allowed);
    EXPECT_GT(distance(network.feet(cheat), start), 0.9f * allowed);
}

TEST_F(Untrusted, OneCannotPickAMomentOfThePastForEachShot) {
    honest.controls = [](Tick) { return Command{-unit_z}; };
    cheat.is_stalled = true;
    network.run(90);
    const double stride = network.yard.settings.walk_speed * tick_time;
    std::optional<double> last;
    double behind = 0.0;
    for (Tick tick = 0; tick < 200; ++tick) {
        // It sees the present, but for one shot in ten, and in the end claims ten seconds for all.
        const std::uint32_t sixteenths_back = tick % 10 == 9 || tick > 50 ? 600 * 16 : 0;
        Packet packet = cheat.last_sent;
        put(1'000'000 + tick, sequence_byte, packet);
        put(network.server.tick() + 1, first_tick_byte, packet);
        put(one_idle_command | sixteenths_back << 7U, commands_byte, packet);
        packet.resize(commands_byte + 3);
        send(packet);
        network.run(1);

        const double seen = network.server.seen_by(cheat.id(), honest.id(), network.yard.world)->pose.position.z;
        ASSERT_LE(seen, last.value_or(seen)) << "what a player sees never runs backward";
        last = seen;
        behind = seen - network.feet(honest).z;
    }
    EXPECT_NEAR(behind, 60 * stride, stride) << "it is held to max_rewind";
}

/// Leaves the token alone, since a wrong one would get nearly every packet ignored unread.
Packet mutated(Packet packet, Random& random) {
    constexpr int header = 5;
    packet.resize(random.chance(0.2f) ? header + 1 + random.below(80) : packet.size());
    for (int flips = 1 + random.below(4); flips > 0; --flips) {
        packet[header + random.below(static_cast<int>(packet.size()) - header)] ^=
            static_cast<std::byte>(1 << random.below(8));
    }
    return packet;
}

TEST(Mutations, OfCommandsNeverGiveOneOutOfRange) {
    Random random;
    Network network({.game = "yard", .max_players = 2});
    network.on_command = [](PlayerId, const Command& command) { EXPECT_TRUE(succeeded(check_ranges(command))); };
    const int rounds = std::getenv("GAMBOL_SOAK") != nullptr ? 2000 : 60;
    for (int round = 0; round < rounds; ++round) {
        network.guests.clear();
        Guest& guest = network.add({}, network.protocol);
        guest.controls = [&](Tick) { return Command{random.in_cube()}; };
        for (int tick = 0; tick < 100 && !guest.refusal(); ++tick) {
            network.run(1);
            if (guest.predictor) {
                network.receive(guest.peer, mutated(guest.last_sent, random));
            }
        }
        network.server.disconnect(guest.peer);
        network.run(1);
    }
    EXPECT_GT(network.server.counts().malformed, 10U);
}

TEST(Mutations, OfUpdatesLeaveAClientFinite) {
    Random random;
    const int rounds = std::getenv("GAMBOL_SOAK") != nullptr ? 200 : 3;
    for (int round = 0; round < rounds; ++round) {
        Network network;
        network.join({3, 0, 0}, {}).controls = [&](Tick) { return Command{random.in_cube()}; };
        Guest& guest = network.join({}, {});
        guest.controls = network.guests.front().controls;
        for (int tick = 0; tick < 200; ++tick) {
            // Each update is caught on its way, since a copy of one that has come is ignored unread.
            guest.is_stalled = true;
            network.run(1);
            guest.down.deliver(1e9, [&](Bytes packet) {
                for (int attempt = 0; attempt < 3; ++attempt) {
                    guest.client.receive(mutated({packet.begin(), packet.end()}, random));
                }
                guest.client.receive(packet);
            });
            guest.is_stalled = false;
            network.run(1);
            ASSERT_TRUE(is_finite(guest.predictor->state().pose));
            ASSERT_TRUE(guest.client.other(0) == nullptr || is_finite(guest.client.other(0)->view.pose));
        }
    }
}

}  // namespace
}  // namespace gambol::test
