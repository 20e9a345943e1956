#include "net/host.hpp"

#include <algorithm>

namespace gambol::app::net {
namespace {

constexpr float timeout = 20.0f;  ///< s. A client opens its window after it has joined.

}  // namespace

Host::Host(std::unique_ptr<Match> match, std::uint64_t secret)
    : server(*rollback::Server::create({.timeout = timeout}, match->protocol(), secret)), match_(std::move(match)) {}

std::span<const rollback::RosterChange> Host::tick(rollback::Server::Send send) {
    const std::span<const rollback::RosterChange> changes = server.begin_tick();
    const std::span<const PlayerId> players = server.players();
    const Tick tick = server.tick();
    const bool was_empty =
        std::ranges::none_of(players, [&](PlayerId player) { return server.view(player).has_value(); });
    for (const rollback::RosterChange& change : changes) {
        if (!change.left) {
            states[change.player] = match_->admit(tick, change.player, was_empty);
        }
    }

    server.place_players(match_->body(), match_->crowd());
    match_->move_world(tick);
    for (const PlayerId player : players) {
        Command command;
        const bool has_come = server.take_command(player, struct_ref(command));
        events_[player].clear();
        match_->step(tick, player, has_come ? command : still_held(command), states[player], events_[player]);
    }
    match_->referee(tick, players, states);

    for (const PlayerId player : players) {
        PlayerState& state = states[player];
        match_->read_dynamic_bodies(state);
        rollback::View view =
            view_of(state.character.body, match_->level(), server.view(player).value_or(rollback::View{}));
        match_->describe(state, view);
        server.publish(player, struct_ref(state), view, events_[player]);
    }
    server.send(send);
    return changes;
}

}  // namespace gambol::app::net
