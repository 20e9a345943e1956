#pragma once

// What a `Server` and its `Client`s must agree on. The handshake compares all of it.

#include <string>

#include <gambol/rollback/codec.hpp>
#include <gambol/rollback/tick.hpp>

namespace gambol::rollback {

/// From 0 to below `max_players`. It is also the player's number in a `Crowd`, and is used again after they leave.
using PlayerId = std::uint32_t;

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
    Codec command{};  ///< For all that a player has a say in. The server accepts only what its fields' ranges allow.
    Codec state{};    ///< For what a player's own client predicts.

    /// With quantised commands and exact states.
    template <class Command, class State> [[nodiscard]] static Result<Protocol> create(ProtocolSettings settings) {
        const Result<Codec> command = Codec::create<Command>(Precision{});
        const Result<Codec> state = Codec::create<State>();
        if (!command || !state) {
            return command ? state.error() : command.error();
        }
        return Protocol{std::move(settings), *command, *state};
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
    other_settings,  ///< Another `ProtocolSettings`, or other fields in the command or the state.
    malformed,       ///< It sent what cannot be decoded, or a field out of its range.
    forged,          ///< It acknowledged what was never sent.
    replayed,
    flooding,
};

[[nodiscard]] Names choice_names(Reason reason);

}  // namespace gambol::rollback
