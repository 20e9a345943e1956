#pragma once

#include "rollback/packets.hpp"

namespace gambol::rollback::detail {

/// As much of one update as has arrived, decoded.
struct ReceivedUpdate {
    enum class Presence : std::uint8_t { unknown, absent, present };

    explicit ReceivedUpdate(const Protocol& protocol);

    [[nodiscard]] Row view(PlayerId player) {
        return Row(views).subspan(player * view_schema().size(), view_schema().size());
    }
    [[nodiscard]] bool is_complete() const;

    std::optional<std::uint32_t> number{};
    bool has_state = false;
    std::vector<Word> state;
    std::vector<Word> views;  ///< A row for each player.
    std::vector<Presence> players;
};

/// The events of one update, decoded, from newest to oldest.
struct ReceivedEvents {
    explicit ReceivedEvents(const Schema& schema) : width(schema.size()), words(width * max_pending_events) {}

    [[nodiscard]] Row row(std::size_t age) { return Row(words).subspan(age * width, width); }

    std::size_t width;
    std::vector<Word> words;
    FixedVector<Tick, max_pending_events> ticks{};
    Tick complete_after = 0;  ///< No event of a later tick is missing.
};

/// Decodes the packets of updates, and keeps the recent ones as baselines.
class UpdateReader {
public:
    /// `protocol` must outlive this.
    explicit UpdateReader(const Protocol& protocol);

    /// Reads what follows the headers. `owner` is the client's own player, and `has_state` says that this is the
    /// update's first packet. Returns null, and keeps nothing, for a packet that is malformed, a duplicate or without
    /// its baseline.
    [[nodiscard]] ReceivedUpdate* read(const UpdatePart& part, PlayerId owner, bool has_state, BitReader& in);
    [[nodiscard]] ReceivedUpdate& update(std::uint32_t number) { return updates_[number % update_history]; }
    /// Those of the last packet that was read with a state. The caller may swap them out.
    [[nodiscard]] ReceivedEvents& events() { return events_; }

private:
    [[nodiscard]] bool read_events(Tick tick, BitReader& in);
    [[nodiscard]] bool read_views(const UpdatePart& part, PlayerId owner, ReceivedUpdate* baseline, BitReader& in);
    [[nodiscard]] ReceivedUpdate* keep(const UpdatePart& part, bool has_state);

    const Protocol& protocol_;
    ReceivedUpdate scratch_;
    std::vector<ReceivedUpdate> updates_;
    ReceivedEvents events_;
};

}  // namespace gambol::rollback::detail
