#pragma once

// A server's side of rollback. One player's inputs may come early, twice, out of order or never, and the queue gives
// exactly one for each tick.

#include <algorithm>
#include <bit>
#include <cassert>
#include <optional>
#include <vector>

#include <gambol/rollback/tick.hpp>

namespace gambol::rollback {

struct InputQueueSettings {
    std::int32_t max_ahead = 64;
    std::int32_t max_repeats = 15;
};

void visit_fields(InputQueueSettings& settings, FieldVisitor& field);
/// Names the first field out of range. An `InputQueue` assumes that it passed.
[[nodiscard]] Result<void> validate(const InputQueueSettings& settings);

/// What became of an input. All but the first are ignored.
enum class Arrival : std::uint8_t {
    stored,
    duplicate,  ///< The tick has one already, which a player cannot change.
    late,       ///< The tick has been taken. Redundant copies often are.
    too_far_ahead,
};

[[nodiscard]] Names choice_names(Arrival arrival);

template <class Input> struct TakenInput {
    Input input{};
    bool guessed = false;  ///< The player's own did not come in time.
};

/// It does not judge what an input holds: limit that before `receive`. With plain data for `Input`, only making or
/// copying a queue allocates.
template <class Input> class InputQueue {
public:
    /// Guesses a missing input from the last that came. It must clear what is true for one step alone, such as `jump`.
    using GuessInput = Input (*)(const Input& last);

    /// `tick` is the last that the server has stepped.
    InputQueue(const InputQueueSettings& settings, Tick tick, GuessInput guess)
        : settings_(settings),
          guess_(guess),
          slots_(std::bit_ceil(static_cast<std::size_t>(settings.max_ahead))),
          tick_(tick) {
        assert(validate(settings) && guess != nullptr);
    }

    /// Forgets all inputs, as for another player, and keeps its memory.
    void restart(Tick tick) {
        std::ranges::fill(slots_, std::nullopt);
        tick_ = tick;
        repeats_left_ = buffered_ticks_ = 0;
    }

    Arrival receive(Tick tick, const Input& input) {
        const std::int32_t ahead = ticks_between(tick_, tick);
        if (ahead <= 0) {
            return Arrival::late;
        }
        if (ahead > settings_.max_ahead) {
            return Arrival::too_far_ahead;
        }
        if (slot_of(tick)) {
            return Arrival::duplicate;
        }
        slot_of(tick) = input;
        buffered_ticks_ = (std::max)(buffered_ticks_, ahead);
        return Arrival::stored;
    }

    /// The input of the next tick. A missing one is guessed, and after `max_repeats` of those in a row is `Input{}`.
    [[nodiscard]] TakenInput<Input> take() {
        std::optional<Input>& slot = slot_of(++tick_);
        buffered_ticks_ = (std::max)(buffered_ticks_ - 1, 0);
        if (slot) {
            last_ = *slot;
            slot.reset();
            repeats_left_ = settings_.max_repeats;
            return {last_, false};
        }
        if (repeats_left_ == 0) {
            return {Input{}, true};
        }
        --repeats_left_;
        return {guess_(last_), true};
    }

    /// The last tick that was taken.
    [[nodiscard]] Tick tick() const { return tick_; }
    /// The ticks from `tick()` to the newest queued input. A client that lets this fall to 0 should run further ahead.
    [[nodiscard]] std::int32_t buffered_ticks() const { return buffered_ticks_; }

private:
    /// The number of slots is a power of two, so they stay in order where ticks wrap.
    std::optional<Input>& slot_of(Tick tick) { return slots_[tick % slots_.size()]; }

    InputQueueSettings settings_;
    GuessInput guess_;
    std::vector<std::optional<Input>> slots_;
    Tick tick_;
    Input last_{};
    std::int32_t repeats_left_ = 0;
    std::int32_t buffered_ticks_ = 0;
};

}  // namespace gambol::rollback
