#include "rollback/update_reader.hpp"

namespace gambol::rollback::detail {

using Presence = ReceivedUpdate::Presence;

ReceivedUpdate::ReceivedUpdate(const Protocol& protocol)
    : state(protocol.state.schema().size()),
      views(protocol.settings.max_players * view_schema().size()),
      players(protocol.settings.max_players) {}

bool ReceivedUpdate::is_complete() const { return has_state && std::ranges::count(players, Presence::unknown) == 0; }

UpdateReader::UpdateReader(const Protocol& protocol)
    : protocol_(protocol), scratch_(protocol), updates_(update_history, scratch_), events_(protocol.event.schema()) {}

ReceivedUpdate* UpdateReader::read(const UpdatePart& part, PlayerId owner, bool has_state, BitReader& in) {
    ReceivedUpdate* baseline = part.baseline_age > 0 ? &update(part.number - part.baseline_age) : nullptr;
    if (part.end_view > scratch_.players.size() ||
        (baseline != nullptr && (baseline->number != part.number - part.baseline_age || !baseline->is_complete()))) {
        return nullptr;
    }
    const Schema& schema = protocol_.state.schema();
    if (has_state &&
        !(read_delta(schema, baseline != nullptr ? baseline->state : schema.defaults(), in, scratch_.state) &&
          read_events(part.tick, in))) {
        return nullptr;
    }
    return read_views(part, owner, baseline, in) && in.finish() ? keep(part, has_state) : nullptr;
}

bool UpdateReader::read_events(Tick tick, BitReader& in) {
    const Schema& schema = protocol_.event.schema();
    events_.ticks.clear();
    events_.complete_after = tick;
    if (schema.size() == 0) {
        return true;
    }
    for (std::size_t age = 0; in.take_flag(); ++age) {
        if (!events_.ticks.push_back((age == 0 ? tick : events_.ticks.back()) - in.take_count()) ||
            !read_delta(schema, age == 0 ? schema.defaults() : events_.row(age - 1), in, events_.row(age))) {
            return false;
        }
    }
    events_.complete_after -= in.take_count();
    return true;
}

bool UpdateReader::read_views(const UpdatePart& part, PlayerId owner, ReceivedUpdate* baseline, BitReader& in) {
    const Schema& schema = view_schema();
    for (PlayerId other = part.first_view; other < part.end_view; ++other) {
        const bool is_present = in.take_flag();
        const bool has_baseline = baseline != nullptr && baseline->players[other] == Presence::present;
        if (is_present &&
            (other == owner ||
             !read_delta(schema, has_baseline ? baseline->view(other) : schema.defaults(), in, scratch_.view(other)))) {
            return false;
        }
        scratch_.players[other] = is_present ? Presence::present : Presence::absent;
    }
    return true;
}

ReceivedUpdate* UpdateReader::keep(const UpdatePart& part, bool has_state) {
    ReceivedUpdate& kept = update(part.number);
    if (kept.number != part.number) {
        kept.number = part.number;
        kept.has_state = false;
        std::ranges::fill(kept.players, Presence::unknown);
    }
    if (has_state ? kept.has_state : kept.players[part.first_view] != Presence::unknown) {
        return nullptr;
    }
    if (has_state) {
        kept.has_state = true;
        std::swap(kept.state, scratch_.state);
    }
    for (PlayerId other = part.first_view; other < part.end_view; ++other) {
        kept.players[other] = scratch_.players[other];
        std::ranges::copy(scratch_.view(other), kept.view(other).begin());
    }
    return &kept;
}

}  // namespace gambol::rollback::detail
