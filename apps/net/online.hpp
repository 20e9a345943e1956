#pragma once

// Matches over real sockets, in real time.

#include "net/host.hpp"
#include "net/joined_game.hpp"
#include "net/socket.hpp"

namespace gambol::app::net {

/// Runs a host until `should_stop`, and then tells the players. It logs who comes and goes.
void serve(Host& host, Socket& socket, FunctionRef<bool()> should_stop);

/// Asks a server which game it is playing.
[[nodiscard]] Result<std::string> ask_game(const Address& server);

/// Returns once the server has admitted the player, or with the reason why it has not.
[[nodiscard]] Result<std::unique_ptr<JoinedGame>> join(const Address& server, const rollback::LinkSettings& link,
                                                       std::string_view game, const GameOptions& options);

}  // namespace gambol::app::net
