#include "fuzz/readers/packets.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include <gambol/rollback/client.hpp>
#include <gambol/rollback/server.hpp>
#include <gambol/world/static_world.hpp>

#include "rollback/every_field.hpp"

namespace gambol::test {
namespace {

using Bytes = std::span<const std::byte>;
using Packet = std::vector<std::byte>;

constexpr std::size_t token_start = 1;
constexpr std::size_t token_end = 5;

void insist_on_range(const StructRef& object) {
    if (const Result<void> checked = check_ranges(object); !checked) {
        std::fprintf(stderr, "what came from the wire is out of range: %s\n", checked.error().message.c_str());
        std::abort();
    }
}

const rollback::Protocol& protocol() {
    static const rollback::Protocol shared =
        *rollback::Protocol::create<Pose, EveryField, Pose>({.game = "fuzz", .update_interval = 1, .max_players = 3});
    return shared;
}

/// Two players. The packets of the first are held back for a tick.
struct Table {
    Table() {
        for (int tick = 0; tick < 8; ++tick) {
            play();
        }
    }

    void send(rollback::Peer peer, Bytes packet) {
        peer == 0 ? down.assign(packet.begin(), packet.end()) : peer == 1 ? clients[1].receive(packet) : void();
    }
    void receive(rollback::Peer sender, Bytes request) {
        server.receive(sender, request, [this](rollback::Peer peer, Bytes packet) { send(peer, packet); });
    }

    void play() {
        receive(0, up);
        clients[0].receive(down);
        server.begin_tick();
        const auto time = static_cast<float>(server.tick());
        for (const rollback::PlayerId player : server.players()) {
            Pose command;
            server.take_command(player, struct_ref(command));
            insist_on_range(struct_ref(command));
            digest = hash_fields(command, digest);
            EveryField state{.tick = server.tick(), .time = time / 7.0, .pose = command, .velocity = unit_x * time};
            state.paths[1].resize(server.tick() % 4);
            server.publish(player, struct_ref(state), {.pose = {to_position(unit_z * time)}, .height = 2.0f},
                           std::array{command});
            server.rewind(player, settings, crowd);
        }
        server.send([this](rollback::Peer peer, Bytes packet) { send(peer, packet); });
        for (rollback::Client& client : clients) {
            client.pass_time(1.0 / 60);
            if (EveryField state; client.take_state(struct_ref(state))) {
                insist_on_range(struct_ref(state));
                rollback::ServerEvents<Pose> events;
                static_cast<void>(client.events(events));
                for (rollback::Timed<Pose>& timed : events) {
                    insist_on_range(struct_ref(timed.event));
                }
            }
            Pose command{to_position(unit_x * time)};
            client.submit(server.tick() + 3, struct_ref(command));
            client.place_players(server.tick(), settings, crowd);
            client.follow_others(server.tick(), settings, level);
        }
        const Bytes packet = clients[0].packet();
        up.assign(packet.begin(), packet.end());
        receive(1, clients[1].packet());
    }

    rollback::Server server = *rollback::Server::create({}, protocol(), 1);
    std::array<rollback::Client, 2> clients{*rollback::Client::create({}, protocol()),
                                            *rollback::Client::create({}, protocol())};
    character::Settings settings;
    StaticWorld level;
    character::Crowd crowd{level};
    Packet up;
    Packet down;
    std::uint64_t digest = 0;
};

}  // namespace

Result<std::uint64_t> use_packet(Bytes given) {
    Table table;
    const rollback::ServerCounts before = table.server.counts();
    const std::uint64_t ignored = table.clients[0].stats().ignored_packets;
    Packet packet(given.begin(), given.end());
    // A first hello has no token.
    if (packet.size() >= token_end && packet[token_start] != std::byte{0}) {
        std::copy(&table.up[token_start], &table.up[token_end], &packet[token_start]);
    }
    table.receive(0, packet);
    table.clients[0].receive(packet);
    const rollback::ServerCounts& after = table.server.counts();
    const bool is_taken =
        table.clients[0].stats().ignored_packets == ignored ||
        after.malformed + after.forged + after.replayed == before.malformed + before.forged + before.replayed;

    // And as it is, from a stranger and to one.
    table.receive(2, given);
    rollback::Client stranger = *rollback::Client::create({}, protocol());
    stranger.receive(given);
    for (int tick = 0; tick < 4; ++tick) {
        table.play();
    }
    return is_taken ? Result<std::uint64_t>(table.digest) : Error{"neither side takes the packet"};
}

std::array<Packet, 3> next_packets() {
    const Table table;
    rollback::Client stranger = *rollback::Client::create({}, protocol());
    const Bytes hello = stranger.packet();
    return {Packet(hello.begin(), hello.end()), table.up, table.down};
}

}  // namespace gambol::test
