#pragma once

// What goes over the wire. Each packet is one snapshot, and is sent unreliably: it repeats whatever the other side may
// still lack, so nobody ever waits for a lost one to be sent again.

#include <gambol/core/snapshot.hpp>

#include "netplay/game.hpp"

namespace netplay {

/// From a client, on each of its frames.
struct CommandsMessage {
    Tick confirmed = 0;                   ///< The tick of the latest update that it has had.
    Tick first = 0;                       ///< The tick of `commands[0]`. The rest follow it.
    FixedVector<Command, 24> commands{};  ///< The latest.
};

using TimedEvents = FixedVector<rollback::Timed<Event>, 64>;

/// From the server, to each client.
struct UpdateMessage {
    Tick tick = 0;
    std::uint32_t player = 0;  ///< The client's number.
    State state{};
    TimedEvents events{};                     ///< The player's, since the tick that the client has confirmed.
    FixedVector<Pose, max_players> others{};  ///< To draw. They are not predicted, and do not collide.
};

inline void visit_fields(CommandsMessage& message, FieldVisitor& field) {
    field({"confirmed"}, message.confirmed);
    field({"first"}, message.first);
    field({"commands"}, message.commands);
}

inline void visit_fields(UpdateMessage& message, FieldVisitor& field) {
    field({"tick"}, message.tick);
    field({"player"}, message.player);
    field({"state"}, message.state);
    field({"events"}, message.events);
    field({"others"}, message.others);
}

}  // namespace netplay
