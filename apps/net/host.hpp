#pragma once

#include <gambol/rollback/server.hpp>

#include "net/match.hpp"

namespace gambol::app::net {

/// The authoritative side of a match. It knows no socket or clock.
class Host {
public:
    Host(std::unique_ptr<Match> match, std::uint64_t secret);

    /// Steps the match, sends its updates, and says who joined or left.
    std::span<const rollback::RosterChange> tick(rollback::Server::Send send);

    rollback::Server server;
    std::vector<PlayerState> states{max_players};  ///< By player.

private:
    std::unique_ptr<Match> match_;
    std::array<EventBuffer<character::Event>, max_players> events_;  ///< Of this tick, by player.
};

}  // namespace gambol::app::net
