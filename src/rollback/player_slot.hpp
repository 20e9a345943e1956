#pragma once

// All that a server keeps for one player.

#include <gambol/rollback/server.hpp>

#include "rollback/jitter_buffer.hpp"

namespace gambol::rollback::detail {

/// A row for each of the latest updates, by its number.
class RowHistory {
public:
    explicit RowHistory(const Schema& schema) : width_(schema.size()), words_(width_ * update_history) {}

    [[nodiscard]] Row row(std::uint32_t update) {
        return Row(words_).subspan(update % update_history * width_, width_);
    }
    [[nodiscard]] ConstRow row(std::uint32_t update) const {
        return ConstRow(words_).subspan(update % update_history * width_, width_);
    }
    [[nodiscard]] bool has(std::uint32_t update) const { return filled_[update % update_history]; }
    void mark(std::uint32_t update, bool filled) { filled_[update % update_history] = filled; }

private:
    std::size_t width_;
    std::vector<Word> words_;
    std::array<bool, update_history> filled_{};
};

/// A player's latest events, as rows. Each is repeated in every update until one of those has been acknowledged.
class EventLog {
public:
    explicit EventLog(const Schema& schema) : width_(schema.size()), words_(width_ * max_pending_events) {}

    void restart() {
        total_ = 0;
        overwritten_.reset();
    }
    /// Returns the row to fill in. A full log drops its oldest event.
    [[nodiscard]] Row add(Tick tick) {
        const std::size_t index = total_ % max_pending_events;
        overwritten_ = total_++ >= max_pending_events ? std::optional{ticks_[index]} : std::nullopt;
        ticks_[index] = tick;
        return Row(words_).subspan(index * width_, width_);
    }

    [[nodiscard]] std::size_t size() const {
        return static_cast<std::size_t>(std::min<std::uint64_t>(total_, max_pending_events));
    }
    /// The newest event has the `age` 0.
    [[nodiscard]] Tick tick(std::size_t age) const { return ticks_[index_of(age)]; }
    [[nodiscard]] ConstRow row(std::size_t age) const {
        return ConstRow(words_).subspan(index_of(age) * width_, width_);
    }
    [[nodiscard]] bool has_all_after(Tick tick) const {
        return !overwritten_ || ticks_between(*overwritten_, tick) >= 0;
    }

private:
    [[nodiscard]] std::size_t index_of(std::size_t age) const { return (total_ - 1 - age) % max_pending_events; }

    std::size_t width_;
    std::vector<Word> words_;
    std::array<Tick, max_pending_events> ticks_{};
    std::uint64_t total_ = 0;
    std::optional<Tick> overwritten_;  ///< The tick of the last event that was dropped.
};

/// The part of a slot that starts afresh with each client.
struct Connection {
    Peer peer = 0;
    std::uint32_t token = 0;
    Tick challenged_at = 0;  ///< When the token was made.
    SequenceWindow sequences{};
    /// The sequence of the last packet to arrive. Echoing only the newest would favour quick packets, and understate
    /// the jitter.
    std::uint32_t last_sequence = 0;
    Tick last_received_at = 0;  ///< When that packet arrived.
    Tick joined_at = 0;
    std::uint32_t first_update = 0;
    std::optional<std::uint32_t> acknowledged{};
    float packet_budget = 0.0f;
    std::int32_t strikes = 0;
    std::optional<float> view_delay{};  ///< Ticks that lag compensation goes back. Absent until the first command.
    std::optional<Reason> leaving{};
};

struct PlayerSlot {
    enum class Phase : std::uint8_t { free, joining, playing };

    PlayerSlot(const InputQueueSettings& queue, const Protocol& protocol)
        : commands(queue, 0, [](const CommandRow& last) { return last; }),
          states(protocol.state.schema()),
          views(view_schema()),
          events(protocol.event.schema()) {}

    Phase phase = Phase::free;
    Connection connection{};
    InputQueue<CommandRow> commands;
    TakenInput<CommandRow> command{};  ///< This tick's.
    std::optional<View> view{};
    RowHistory states;
    RowHistory views;  ///< They outlast the player, since other clients' baselines hold them.
    EventLog events;
    JitterBuffer sent_views{};
};

}  // namespace gambol::rollback::detail
