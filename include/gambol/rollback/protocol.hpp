#pragma once

// What a `Server` and its `Client`s must agree on. The handshake compares all of it.

#include <string>

#include <gambol/rollback/codec.hpp>
#include <gambol/rollback/tick.hpp>

namespace gambol::rollback {

/// From 0 to below `max_players`. It is also the player's number in a `Crowd`, and is used again after they leave.
using PlayerId = std::uint32_t;

/// An update is split into packets of at most this size, which one datagram carries over any ordinary network. Only a
/// state that is larger by itself makes a larger packet.
inline constexpr std::size_t max_packet_bytes = 1200;
/// The most events of one player that can await acknowledgement.
inline constexpr std::size_t max_pending_events = 128;

struct ProtocolSettings {
    std::string game{};
    std::string version{};
    std::uint64_t rules_hash = 0;
    float tick_rate = 60.0f;
    std::int32_t update_interval = 2;
    std::int32_t max_players = 8;
};

void visit_fields(ProtocolSettings& settings, FieldVisitor& field);

struct Protocol {
    ProtocolSettings settings{};
    Codec command{};  ///< For all that a player controls. The server accepts only what its fields' ranges allow.
    Codec state{};    ///< For what a player's own client predicts.
    Codec event{};    ///< For the events of a player's steps. If it has no fields, no events are sent.

    /// Commands and events are quantised, and states are exact.
    template <class Command, class State, class Event = void>
    [[nodiscard]] static Result<Protocol> create(ProtocolSettings settings) {
        const Result<Codec> command = Codec::create<Command>(Precision{});
        const Result<Codec> state = Codec::create<State>();
        Result<Codec> event = Codec();
        if constexpr (!std::is_void_v<Event>) {
            event = Codec::create<Event>(Precision{});
        }
        if (!command || !state || !event) {
            return (!command ? command : !state ? state : event).error();
        }
        return Protocol{std::move(settings), *command, *state, *event};
    }
};

/// Names the first setting out of range, or says that a command has more than 31 numbers.
[[nodiscard]] Result<void> validate(const Protocol& protocol);

/// Why a client is not, or is no longer, in the game.
enum class Reason : std::uint8_t {
    left,
    timed_out,
    server_full,
    server_closed,
    other_game,
    other_version,   ///< Of the game or of Gambol.
    other_settings,  ///< Another `ProtocolSettings`, or other fields in the command, the state or the event.
    malformed,       ///< It sent what cannot be decoded, or a field out of its range.
    forged,          ///< It acknowledged what was never sent.
    replayed,
    flooding,
};

[[nodiscard]] Names choice_names(Reason reason);

}  // namespace gambol::rollback
