#pragma once

// What a `Predictor` tells the game about events, so that each is acted on once however often its tick is simulated.

#include <algorithm>
#include <vector>

#include <gambol/core/events.hpp>
#include <gambol/rollback/tick.hpp>

namespace gambol::rollback {

enum class NoticeType : std::uint8_t {
    predicted,  ///< The event happens now, unless the server says otherwise.
    late,       ///< It was not predicted, and came to light in a correction.
    cancelled,  ///< It was delivered, and never happened. This is final.
};

[[nodiscard]] Names choice_names(NoticeType type);

/// A cancellation repeats the `tick` and `event` of the notice that it takes back.
template <class Event> struct Notice {
    NoticeType type = NoticeType::predicted;
    Tick tick = 0;
    Event event{};
};

/// Whether two events, a few ticks apart at most, are one occurrence. Compare what they are, such as their `type` and
/// which trigger, and leave out what a correction may change, such as `point`, `speed` and the ground of a jump.
template <class Event> using SameEvent = bool (*)(const Event& a, const Event& b);

namespace detail {

/// The events that were delivered and that the server has yet to settle. A correction undoes them, and an event that
/// is raised afterwards takes the place of an undone one like it instead of being delivered.
template <class Event> class Ledger {
public:
    Ledger(std::int32_t capacity, std::int32_t max_shift, SameEvent<Event> same)
        : capacity_(static_cast<std::size_t>(capacity)), max_shift_(max_shift), same_(same) {
        entries_.reserve(capacity_);
    }

    void undo_through(Tick last) { mark_through(last, Fate::undone); }
    /// For when the events up to `tick` are not known. Any that could have shifted to there is never cancelled.
    void doubt_through(Tick tick) { mark_through(tick + static_cast<Tick>(max_shift_), Fate::unknown); }

    /// For an event that was simulated here. With no room to remember it, it is not delivered and the result is false.
    bool raise(const Notice<Event>& notice, Events<Notice<Event>>& notices) {
        if (reclaim(notice.tick, notice.event)) {
            return true;
        }
        if (entries_.size() == capacity_) {
            return false;
        }
        entries_.push_back({{notice.tick, notice.event}, notice.tick, Fate::stands});
        notices.push(notice);
        return true;
    }

    /// For one of the server's. Its tick is never simulated again, so it needs no entry.
    void confirm(const Timed<Event>& timed, Events<Notice<Event>>& notices) {
        if (!reclaim(timed.tick, timed.event)) {
            notices.push({NoticeType::late, timed.tick, timed.event});
        }
    }

    /// Forgets what can no longer change. An undone event is cancelled only when no tick that it could shift to is
    /// still open, or a later correction might bring it back to be delivered again.
    void settle_through(Tick confirmed, Events<Notice<Event>>& notices) {
        const auto is_settled = [&](const Entry& entry) {
            return ticks_between(entry.tick, confirmed) >= (entry.fate == Fate::stands ? 0 : max_shift_);
        };
        for (const Entry& entry : entries_) {
            if (entry.fate == Fate::undone && is_settled(entry)) {
                notices.push({NoticeType::cancelled, entry.delivered.tick, entry.delivered.event});
            }
        }
        std::erase_if(entries_, is_settled);
    }

private:
    enum class Fate : std::uint8_t { stands, undone, unknown };

    struct Entry {
        Timed<Event> delivered{};
        Tick tick = 0;  ///< Where it was last raised.
        Fate fate = Fate::stands;
    };

    void mark_through(Tick last, Fate fate) {
        for (Entry& entry : entries_) {
            if (ticks_between(entry.tick, last) >= 0 && entry.fate != Fate::unknown) {
                entry.fate = fate;
            }
        }
    }

    /// An entry of the very tick is best. Failing that the oldest is, so that a run of like events shifts as a whole.
    bool reclaim(Tick tick, const Event& event) {
        const auto find_within = [&](std::int32_t reach) {
            return std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
                const std::int32_t shift = ticks_between(entry.tick, tick);
                return entry.fate != Fate::stands && -reach <= shift && shift <= reach &&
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
        found->fate = Fate::stands;
        return true;
    }

    std::size_t capacity_;
    std::int32_t max_shift_;
    SameEvent<Event> same_;
    std::vector<Entry> entries_;
};

}  // namespace detail
}  // namespace gambol::rollback
