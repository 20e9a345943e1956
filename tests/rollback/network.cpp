#include "rollback/network.hpp"

#include <gambol/core/portable_math.hpp>

namespace gambol::test {

void visit_fields(Command& command, FieldVisitor& field) {
    field({"move", "", between(-1, 1)}, command.move);
    field({"jump"}, command.jump);
}

rollback::Protocol protocol_of(const rollback::ProtocolSettings& settings) {
    return *rollback::Protocol::create<Command, character::State, character::Event>(settings);
}

Yard::Yard(bool has_clutter) {
    const ColliderDescription deck{CylinderShape{6.0f, 0.5f}, platform_pose(0)};
    if (has_clutter) {
        static_cast<void>(level.add({BoxShape{{100, 4, 1}}, {{0, 0, -3}}}));
        world.bind(*level.add(deck), platform);
    }
    world.bind(*level.add({BoxShape{{2 * floor_edge, 1, 400}}, {{0, -0.5, 0}}}), floor);
    if (!has_clutter) {
        world.bind(*level.add(deck), platform);
    }
}

Pose Yard::platform_pose(Tick tick) {
    const float angle = static_cast<float>(tick % 512) * (2.0f * pi / 512);
    return {{floor_edge + 5.0, -0.2, 3.0f * portable::sin(angle)}, from_axis_angle(unit_y, angle)};
}

void Yard::move(Tick tick) {
    level.set_pose(world.local_id(platform), platform_pose(tick - 1));
    level.move_to(world.local_id(platform), platform_pose(tick), tick_time);
}

void Yard::step(PlayerId player, const Command& command, character::State& state, Events<character::Event>& events) {
    const character::Input input{.move = command.move, .jump = command.jump, .self = character::Crowd::id_of(player)};
    character::step(settings, input, crowd, tick_time, state, cache_, events);
}

Guest::Guest(rollback::Peer its_peer, const rollback::LinkSettings& link, const rollback::Protocol& protocol,
             bool has_clutter)
    : peer(its_peer),
      client(*rollback::Client::create({}, protocol)),
      up(link, 2 * its_peer),
      down(link, 2 * its_peer + 1),
      yard(has_clutter) {}

std::optional<rollback::Reason> Guest::refusal() const {
    return client.disconnection() ? std::optional{client.disconnection()->reason} : std::nullopt;
}

void Guest::play(double seconds) {
    unspent += tick_time * clock_speed;
    if (is_stalled) {
        return;
    }
    client.pass_time(std::exchange(unspent, 0.0));
    down.deliver(seconds, [this](Bytes packet) {
        last_received.assign(packet.begin(), packet.end());
        client.receive(packet);
    });
    const auto step = [this](Tick tick, const Command& command, character::State& state,
                             Events<character::Event>& events) {
        client.place_players(tick, yard.settings, yard.crowd);
        yard.move(tick);
        yard.step(id(), command, state, events);
    };
    EventBuffer<rollback::Notice<character::Event>, 512> notices;
    character::State state;
    if (const std::optional<Tick> tick = client.take_state(struct_ref(state)); tick && predictor) {
        rollback::ServerEvents<character::Event> events;
        predictor->correct(*tick, state, client.events(events), step, notices);
    } else if (tick) {
        predictor.emplace(predictor_settings, *tick, state,
                          [](const character::Event& a, const character::Event& b) { return a.type == b.type; });
    }
    while (predictor && client.is_due(predictor->tick() + 1)) {
        const Tick tick = predictor->tick() + 1;
        Command command = controls(tick);
        client.submit(tick, struct_ref(command));
        predictor->advance(command, step, notices);
        client.follow_others(tick, yard.settings, yard.world);
        after_tick(tick);
    }
    all_notices.insert(all_notices.end(), notices.begin(), notices.end());
    if (const Bytes packet = client.packet(); !packet.empty()) {
        last_sent.assign(packet.begin(), packet.end());
        up.send(seconds, packet);
    }
}

Network::Network(const rollback::ProtocolSettings& settings)
    : protocol(protocol_of(settings)),
      server(*rollback::Server::create({}, protocol, 7, Tick{0} - 300)),
      states(settings.max_players) {}

Guest& Network::add(const rollback::LinkSettings& link, const rollback::Protocol& its_protocol, bool has_clutter) {
    Guest& guest = guests.emplace_back(guests.size(), link, its_protocol, has_clutter);
    guest.predictor_settings = predictor_settings;
    return guest;
}

Guest& Network::join(const Position& place, const rollback::LinkSettings& link, bool has_clutter) {
    constexpr int ticks_to_settle = 120;
    next_place_ = place;
    Guest& guest = add(link, protocol, has_clutter);
    run(ticks_to_settle);
    return guest;
}

void Network::serve() {
    for (const rollback::RosterChange& change : server.begin_tick()) {
        changes.push_back(change);
        states[change.player] = change.left ? states[change.player] : character::State{.pose = {next_place_}};
    }
    server.place_players(yard.settings, yard.crowd);
    yard.move(server.tick());
    std::map<PlayerId, EventBuffer<character::Event>> events;
    for (const PlayerId player : server.players()) {
        Command command;
        if (!server.take_command(player, struct_ref(command))) {
            command.jump = false;
        }
        on_command(player, command);
        yard.step(player, command, states[player], events[player]);
        after_step(player, events[player]);
    }
    for (const PlayerId player : server.players()) {
        server.publish(player, struct_ref(states[player]),
                       view_of(states[player], yard.world, server.view(player).value_or(rollback::View{})),
                       events[player]);
    }
    server.send([this](rollback::Peer peer, Bytes packet) { send(peer, packet); });
}

void Network::send(rollback::Peer peer, Bytes packet) {
    largest_packet = std::max(largest_packet, packet.size());
    if (peer < guests.size()) {
        guests[peer].down.send(now_, packet);
    }
}

void Network::receive(rollback::Peer sender, Bytes packet) {
    server.receive(sender, packet, [this](rollback::Peer peer, Bytes reply) { send(peer, reply); });
}

void Network::run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        now_ += tick_time;
        if (!is_stalled) {
            for (Guest& guest : guests) {
                guest.up.deliver(now_, [&](Bytes packet) { receive(guest.peer, packet); });
            }
            serve();
        }
        for (Guest& guest : guests) {
            guest.play(now_);
        }
    }
}

}  // namespace gambol::test
