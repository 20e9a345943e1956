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

/// What starts afresh with each client.
struct Connection {
    Peer peer = 0;
    std::uint32_t token = 0;
    SequenceWindow sequences{};
    /// The last to come, which need not be the newest: those would be the quick ones, and would understate the jitter.
    std::uint32_t last_sequence = 0;
    Tick heard_at = 0;  ///< When that came.
    std::uint32_t first_update = 0;
    std::optional<std::uint32_t> acknowledged{};
    float packet_budget = 0.0f;
    std::int32_t strikes = 0;
    std::optional<float> view_delay{};  ///< Ticks that lag compensation goes back. Absent until the first command.
    std::optional<Reason> leaving{};
};

struct Seat {
    enum class Phase : std::uint8_t { free, joining, playing };

    Seat(const InputQueueSettings& queue, const Schema& state_schema)
        : commands(queue, 0, [](const CommandRow& last) { return last; }), states(state_schema), views(view_schema()) {}

    Phase phase = Phase::free;
    Connection connection{};
    InputQueue<CommandRow> commands;
    TakenInput<CommandRow> command{};  ///< This tick's.
    std::optional<View> view{};
    RowHistory states;
    RowHistory views;  ///< They outlast the player, since other clients' baselines hold them.
    JitterBuffer sent_views{};
};

}  // namespace gambol::rollback::detail
