// A server's whole tick with 64 parkour runners, each of which is sent all the others.

#include <gambol/character/parkour.hpp>
#include <gambol/rollback/client.hpp>
#include <gambol/rollback/link.hpp>
#include <gambol/rollback/server.hpp>
#include <gambol/world/static_world.hpp>

#include "bench/harness.hpp"

namespace gambol::app {
namespace {

using Bytes = std::span<const std::byte>;

constexpr int players = 64;
constexpr int players_in_a_row = 8;
constexpr float dt = 1.0f / 60.0f;
constexpr float spacing = 5.0f;  ///< m between players, and between the obstacles among them.
constexpr float reach = 22.0f;   ///< m from the middle, beyond which a runner turns back.
constexpr int ticks_to_join = 180;
constexpr rollback::LinkSettings poor_link{.delay = 0.15f, .jitter = 0.02f, .loss = 0.1f};

struct Command {
    Vec3 move{};
    bool jump = false;
    bool traverse = false;
};

void visit_fields(Command& command, FieldVisitor& field) {
    field({"move", "", between(-1, 1)}, command.move);
    field({"jump"}, command.jump);
    field({"traverse"}, command.traverse);
}

Position place_of(int player) {
    const int row = player / players_in_a_row;
    return {spacing * (player % players_in_a_row - 3.5), 0.0, spacing * (row - 3.5)};
}

/// A real client that predicts nothing, and steers at random.
struct Bot {
    rollback::Client client;
    rollback::SimulatedLink up;
    rollback::SimulatedLink down;
    std::optional<rollback::Tick> tick{};
    parkour::State known{};
    Vec3 heading = unit_x;
    std::vector<std::vector<std::byte>> inbox{};   ///< What the server receives from this bot in this tick.
    std::vector<std::vector<std::byte>> outbox{};  ///< What the server has sent to this bot in this tick.

    void play(double now, Random& random) {
        for (const std::vector<std::byte>& packet : outbox) {
            down.send(now, packet);
        }
        outbox.clear();
        client.pass_time(dt);
        down.deliver(now, [this](Bytes packet) { client.receive(packet); });
        const std::optional<rollback::Tick> newest = client.take_state(struct_ref(known));
        for (tick = tick ? tick : newest; tick && client.is_due(*tick + 1); ++*tick) {
            if (random.chance(dt)) {
                const Vec3 from_middle = to_vec3(known.body.pose.position);
                heading = normalized(flatten(length(from_middle) > reach ? -from_middle : random.direction(), unit_y));
            }
            Command command{heading, random.chance(0.3f * dt), random.chance(4.0f * dt)};
            client.submit(*tick + 1, struct_ref(command));
        }
        up.send(now, client.packet());
        inbox.clear();
        up.deliver(now + dt, [this](Bytes packet) { inbox.emplace_back(packet.begin(), packet.end()); });
    }
};

class FullServer final : public Contender {
public:
    explicit FullServer(const rollback::Protocol& protocol) : server(*rollback::Server::create({}, protocol, 1)) {
        static_cast<void>(level_.add({BoxShape{{200, 1, 200}}, {{0, -0.5, 0}}}));
        for (int player = 0; player < players; ++player) {
            const Position obstacle = place_of(player) + Vec3{0.5f * spacing, 0.5f, 0.5f * spacing};
            static_cast<void>(level_.add({BoxShape{{2.0f, 1.0f, 0.6f}}, {obstacle}}));
            bots.push_back({*rollback::Client::create({}, protocol), rollback::SimulatedLink(poor_link, 2 * player),
                            rollback::SimulatedLink(poor_link, 2 * player + 1)});
        }
    }

    /// The game continues from one run to the next, so there is nothing to reset.
    void reset() override {}

    void step(int /*index*/) override {
        const auto send = [this](rollback::Peer peer, Bytes packet) {
            bots[peer].outbox.emplace_back(packet.begin(), packet.end());
        };
        for (rollback::Peer peer = 0; peer < bots.size(); ++peer) {
            for (const std::vector<std::byte>& packet : bots[peer].inbox) {
                server.receive(peer, packet, send);
            }
        }
        for (const rollback::RosterChange& change : server.begin_tick()) {
            states_[change.player] = {.body = {.pose = {place_of(static_cast<int>(change.player))}}};
        }
        server.place_players(settings_.body, crowd_);
        for (const rollback::PlayerId player : server.players()) {
            Command command;
            const bool has_come = server.take_command(player, struct_ref(command));
            const character::Input input{.move = command.move,
                                         .jump = has_come && command.jump,
                                         .traverse = has_come && command.traverse,
                                         .self = character::Crowd::id_of(player)};
            EventBuffer<character::Event> body_events;
            EventBuffer<parkour::Event> events;
            parkour::step(settings_, input, crowd_, dt, states_[player], caches_[player], body_events, events);
            server.publish(player, struct_ref(states_[player]), rollback::view_of(states_[player].body, level_));
        }
        server.send(send);
    }

    void after_step(int /*index*/) override {
        now_ += dt;
        for (Bot& bot : bots) {
            bot.play(now_, random_);
        }
    }

    rollback::Server server;
    std::vector<Bot> bots;

private:
    parkour::Settings settings_ = parkour::runner_preset();
    StaticWorld level_;
    character::Crowd crowd_{level_};
    std::vector<parkour::State> states_{players};
    std::vector<character::Cache> caches_{players};
    Random random_;
    double now_ = 0.0;
};

}  // namespace

Result<BenchRow> bench_server(const BenchInput& input) {
    const Result<rollback::Protocol> protocol =
        rollback::Protocol::create<Command, parkour::State>({.game = "bench", .max_players = players});
    if (!protocol) {
        return protocol.error();
    }
    FullServer full(*protocol);
    for (int tick = 0; tick < ticks_to_join; ++tick) {
        full.step(tick);
        full.after_step(tick);
    }
    const rollback::ServerCounts before = full.server.counts();
    const rollback::Tick first = full.server.tick();
    const Timing timing = measure({.runs = input.runs, .steps = input.quick ? 60 : 600, .bodies = players}, full);

    const rollback::ServerCounts& after = full.server.counts();
    const auto gain = [&](std::uint64_t rollback::ServerCounts::* count) {
        return static_cast<double>(after.*count - before.*count);
    };
    using Counts = rollback::ServerCounts;
    const double seconds = (full.server.tick() - first) * double{dt};
    double bytes_up = 0.0;
    for (const Bot& bot : full.bots) {
        bytes_up += bot.client.stats().bytes_up;
    }
    return BenchRow{.ours_us = timing.mean_us,
                    .figures = {{"players", static_cast<double>(full.server.players().size())},
                                {"tick_us", timing.mean_us * players},
                                {"tick_p99_us", timing.p99_us * players},
                                {"down_bytes_a_second", gain(&Counts::bytes_sent) / seconds / players},
                                {"up_bytes_a_second", bytes_up / players},
                                {"state_bytes", gain(&Counts::state_bits) / 8.0 / gain(&Counts::states_sent)},
                                {"view_bytes", gain(&Counts::view_bits) / 8.0 / gain(&Counts::views_sent)}}};
}

}  // namespace gambol::app
