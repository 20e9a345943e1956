#pragma once

// One player, as the server keeps it. Nothing that a client sends is trusted.

#include <gambol/rollback/input_queue.hpp>

#include "netplay/messages.hpp"

namespace netplay {

struct PlayerCounts {
    std::uint64_t malformed = 0;      ///< Packets dropped.
    std::uint64_t clamped = 0;        ///< Commands that asked for more than a stick can.
    std::uint64_t too_far_ahead = 0;  ///< Commands dropped.
    std::uint64_t guessed = 0;        ///< Ticks whose command did not come in time.
};

/// What one tick was made of.
struct Turn {
    rollback::TakenInput<Command> command{};
    bool shoved = false;
    EventBuffer<Event> events{};
};

class Player {
public:
    /// `tick` is the last that the server has stepped.
    Player(std::uint32_t number, Tick tick);

    /// Takes any bytes. A malformed packet is counted, and changes nothing else.
    Result<void> receive(std::span<const std::byte> packet);

    /// Steps the next tick, whether or not its command has come.
    Turn step(Game& game);

    /// Without `others`.
    [[nodiscard]] UpdateMessage update() const;
    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] const PlayerCounts& counts() const { return counts_; }

private:
    std::uint32_t number_;
    State state_;
    rollback::InputQueue<Command> commands_;
    TimedEvents unconfirmed_events_;
    bool was_shoved_ = false;
    PlayerCounts counts_;
};

}  // namespace netplay
