// A server and a predicting client, with 150 ms and 10% loss each way. A real game sends the packets by UDP.

#include <cstdio>

#include <gambol/rollback.hpp>

using namespace gambol;
using namespace gambol::rollback;
using character::Event;
using character::State;
using Bytes = std::span<const std::byte>;

// [command]
struct Command {
    Vec3 move{};
    bool jump = false;
};

void visit_fields(Command& command, FieldVisitor& field) {
    field({"move", "", between(-1, 1)}, command.move);
    field({"jump"}, command.jump);
}
// [/command]

/// What both sides simulate.
struct Game {
    // [ids]
    Game() { world.bind(*level.add({BoxShape{{100, 1, 100}}, {{0, -0.5, 0}}}), BodyId{1}); }

    StaticWorld level;
    StableWorld world{level};
    character::Crowd crowd{world};
    // [/ids]
    character::Settings settings;
    character::Cache cache;

    void step(PlayerId player, const Command& command, State& state, Events<Event>& events) {
        const character::Input input{.move = command.move, .jump = command.jump, .self = crowd.id_of(player)};
        character::step(settings, input, crowd, 1.0f / 60, state, cache, events);
    }
};

// [server]
void serve_tick(Server& server, Game& game, std::array<State, 8>& states) {
    for (const RosterChange& change : server.begin_tick()) {
        states[change.player] = {.pose = {{2.0 * change.player, 0, 0}}};
    }
    server.place_players(game.settings, game.crowd);
    for (const PlayerId player : server.players()) {
        Command command;
        if (!server.take_command(player, struct_ref(command))) {
            command.jump = false;  // A guess must not repeat a press.
        }
        EventBuffer<Event> events;
        game.step(player, command, states[player], events);
        server.publish(player, struct_ref(states[player]), view_of(states[player], game.world), events);
    }
}
// [/server]

// [client]
using Prediction = Predictor<State, Command, Event>;

void play_frame(Command command, Client& client, Game& game, std::optional<Prediction>& predictor) {
    const auto step = [&](Tick tick, const Command& given, State& state, Events<Event>& events) {
        client.place_players(tick, game.settings, game.crowd);
        game.step(*client.player(), given, state, events);
    };
    EventBuffer<Notice<Event>> notices;
    State state;
    if (const std::optional<Tick> tick = client.take_state(struct_ref(state))) {
        if (!predictor) {
            predictor = Prediction({}, *tick, state, [](const Event& a, const Event& b) { return a.type == b.type; });
        }
        ServerEvents<Event> events;
        predictor->correct(*tick, state, client.events(events), step, notices);
    }
    while (predictor && client.is_due(predictor->tick() + 1)) {
        client.submit(predictor->tick() + 1, struct_ref(command));
        predictor->advance(command, step, notices);
        client.follow_others(predictor->tick(), game.settings, game.world);
    }
}
// [/client]

int main() {
    Game hosted;
    Game joined;
    // [protocol]
    const Protocol protocol = *Protocol::create<Command, State, Event>(
        {.game = "example", .version = "1", .rules_hash = hash_fields(hosted.settings)});
    Server server = *Server::create({}, protocol, /*secret=*/0x5eed);
    Client client = *Client::create({}, protocol);
    // [/protocol]
    std::array<State, 8> states{};
    std::optional<Prediction> predictor;
    SimulatedLink up({.delay = 0.15f, .loss = 0.1f}, 1);
    SimulatedLink down(up.settings, 2);

    for (int frame = 0; frame < 600; ++frame) {
        const double now = frame / 60.0;
        // [packets]
        const auto send = [&](Peer, Bytes packet) { down.send(now, packet); };
        up.deliver(now, [&](Bytes packet) { server.receive(/*peer=*/1, packet, send); });
        serve_tick(server, hosted, states);
        server.send(send);

        client.pass_time(1.0 / 60);
        down.deliver(now, [&](Bytes packet) { client.receive(packet); });
        play_frame({.move = -unit_z, .jump = frame % 90 == 0}, client, joined, predictor);
        up.send(now, client.packet());
        // [/packets]
        states[0].pose.position.x += frame == 300 ? 0.05 : 0.0;  // The one thing that the client cannot foresee.
    }

    const int corrections = predictor ? static_cast<int>(predictor->counts().corrected) : -1;
    std::printf("ran %.1f m, with %d correction\n", -states[0].pose.position.z, corrections);
    return corrections == 1 && states[0].pose.position.z < -20 ? 0 : 1;
}
