#pragma once

#include <algorithm>
#include <vector>

#include <gambol/rollback/notices.hpp>

namespace gambol::rollback::detail {

/// The events that were delivered and that the server has yet to settle. A correction undoes them, and an event that
/// is raised afterwards takes the place of an undone one like it instead of being delivered.
template <class Event> class EventHistory {
public:
    EventHistory(std::int32_t capacity, std::int32_t max_shift, SameEvent<Event> same)
        : capacity_(static_cast<std::size_t>(capacity)), max_shift_(max_shift), same_(same) {
        entries_.reserve(capacity_);
    }

    void undo_through(Tick last) { mark_through(last, Status::undone); }
    /// Used when the server's events up to `tick` are not known. An event that could have shifted to one of those ticks
    /// is never cancelled.
    void mark_unknown_through(Tick tick) { mark_through(tick + static_cast<Tick>(max_shift_), Status::unknown); }

    /// Takes an event that was simulated locally. If there is no room to remember it, it is not delivered and the
    /// result is false.
    bool raise(const Notice<Event>& notice, Events<Notice<Event>>& notices) {
        if (match_undone(notice.tick, notice.event)) {
            return true;
        }
        if (entries_.size() == capacity_) {
            return false;
        }
        entries_.push_back({{notice.tick, notice.event}, notice.tick, Status::valid});
        notices.push(notice);
        return true;
    }

    /// Takes one of the server's events. Its tick is never simulated again, so it needs no entry.
    void confirm(const Timed<Event>& timed, Events<Notice<Event>>& notices) {
        if (!match_undone(timed.tick, timed.event)) {
            notices.push({NoticeType::late, timed.tick, timed.event});
        }
    }

    /// Forgets what can no longer change. An undone event is cancelled only when no tick that it could shift to is
    /// still open, or a later correction might bring it back to be delivered again.
    void settle_through(Tick confirmed, Events<Notice<Event>>& notices) {
        const auto is_settled = [&](const Entry& entry) {
            return ticks_between(entry.tick, confirmed) >= (entry.status == Status::valid ? 0 : max_shift_);
        };
        for (const Entry& entry : entries_) {
            if (entry.status == Status::undone && is_settled(entry)) {
                notices.push({NoticeType::cancelled, entry.delivered.tick, entry.delivered.event});
            }
        }
        std::erase_if(entries_, is_settled);
    }

private:
    enum class Status : std::uint8_t { valid, undone, unknown };

    struct Entry {
        Timed<Event> delivered{};
        Tick tick = 0;  ///< Where it was last raised.
        Status status = Status::valid;
    };

    void mark_through(Tick last, Status status) {
        for (Entry& entry : entries_) {
            if (ticks_between(entry.tick, last) >= 0 && entry.status != Status::unknown) {
                entry.status = status;
            }
        }
    }

    /// Prefers an entry of the same tick, and then the oldest, so that a run of similar events shifts as a whole.
    bool match_undone(Tick tick, const Event& event) {
        const auto find_within = [&](std::int32_t reach) {
            return std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
                const std::int32_t shift = ticks_between(entry.tick, tick);
                return entry.status != Status::valid && -reach <= shift && shift <= reach &&
                       same_(entry.delivered.event, event);
            });
        };
        auto found = find_within(0);
        if (found == entries_.end()) {
            found = find_within(max_shift_);
        }
        if (found == entries_.end()) {
            return false;
        }
        found->tick = tick;
        found->status = Status::valid;
        return true;
    }

    std::size_t capacity_;
    std::int32_t max_shift_;
    SameEvent<Event> same_;
    std::vector<Entry> entries_;
};

}  // namespace gambol::rollback::detail
