#pragma once

// A client's side of rollback, for any controller. It steps at once on the player's input, and when the server's state
// for an earlier tick is not the one that it predicted, it takes that state and replays the inputs since.

#include <algorithm>
#include <bit>
#include <cassert>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <gambol/rollback/detail/event_history.hpp>
#include <gambol/rollback/notices.hpp>
#include <gambol/rollback/physics.hpp>

namespace gambol::rollback {

struct PredictorSettings {
    std::int32_t history = 120;
    std::int32_t max_event_shift = 10;
    std::int32_t max_events = 256;
    std::optional<float> tolerance{};  ///< m
};

void visit_fields(PredictorSettings& settings, FieldVisitor& field);
/// Names the first field out of range. A `Predictor` assumes that it passed.
[[nodiscard]] Result<void> validate(const PredictorSettings& settings);

/// What became of a state from the server.
enum class Verdict : std::uint8_t {
    matched,    ///< It was predicted, to within `tolerance`.
    corrected,  ///< It was not, and the ticks since have been replayed from it.
    ahead,      ///< Its tick was not yet predicted, so the prediction has jumped to it.
    stale,      ///< Ignored: that tick or a later one has been confirmed. It is a duplicate, or was overtaken.
    too_old,    ///< Ignored: the inputs since are no longer all in the history.
};

[[nodiscard]] Names choice_names(Verdict verdict);

/// Totals since the start. The first five count each `Verdict`.
struct PredictorCounts {
    std::uint64_t matched = 0;
    std::uint64_t corrected = 0;
    std::uint64_t ahead = 0;
    std::uint64_t stale = 0;
    std::uint64_t too_old = 0;
    std::uint64_t replayed_ticks = 0;
    /// Events that exceeded `max_events`. Such an event comes late if a correction or the server raises it again.
    std::uint64_t withheld_events = 0;
    std::uint64_t tolerated = 0;  ///< Those of `matched` that were not bit-identical.
};

namespace detail {
inline constexpr float physics_tolerance = 0.001f;  ///< m

/// Whether two objects of one type differ only in real numbers, and by no more than `PredictorSettings::tolerance`
/// says.
[[nodiscard]] bool within_tolerance(const StructRef& a, const StructRef& b, float tolerance,
                                    std::vector<double>& scratch);
}  // namespace detail

/// `State` needs a `visit_fields`. With plain data for all three types, only making or copying a predictor and
/// `differing_field` allocate, beside what its `Physics` does.
template <class State, class Input, class Event> class Predictor {
public:
    /// The game's step. It must first put the world as it is at `tick`, which in a replay lies in the past. A replay
    /// runs in order and ends on the present tick. It must not call the predictor.
    using Step = FunctionRef<void(Tick tick, const Input& input, State& state, Events<Event>& events)>;
    using Notices = Events<Notice<Event>>;

    /// Starts from the server's `state` at `tick`. With `physics`, which must outlive it, the predictor saves the
    /// engine after each step and restores it before a replay; your step then steps the engine too.
    Predictor(const PredictorSettings& settings, Tick tick, const State& state, SameEvent<Event> same_event,
              Physics* physics = nullptr)
        : history_(settings.history),
          tolerance_(settings.tolerance.value_or(physics != nullptr ? detail::physics_tolerance : 0.0f)),
          physics_(physics),
          frames_(std::bit_ceil(static_cast<std::size_t>(settings.history) + 1)),
          event_history_(settings.max_events, settings.max_event_shift, same_event),
          tick_(tick),
          confirmed_(tick) {
        assert(validate(settings) && same_event != nullptr);
        frames_[slot_of(tick)].state = state;
        save_physics(tick);
        // No state has more numbers to compare than two for each of its bytes.
        compared_.reserve(tolerance_ > 0.0f ? 2 * sizeof(State) : 0);
    }

    /// Predicts the next tick.
    void advance(const Input& input, Step step, Notices& notices) {
        frames_[slot_of(++tick_)].input = input;
        inputs_held_ = (std::min)(inputs_held_ + 1, history_);
        simulate(tick_, NoticeType::predicted, step, notices);
    }

    /// Takes the server's `state` at `tick`, whenever and in whatever order it comes.
    ///
    /// `events` are the server's, in order: all that it raised after `confirmed_tick()` and up to `tick`. Others are
    /// ignored, so it may repeat each until it is acknowledged. With them, what is delivered and not cancelled is
    /// exactly what happened on the server. With `std::nullopt`, still nothing is delivered twice, but an event near a
    /// corrected tick may be missed, or never cancelled.
    Verdict correct(Tick tick, const State& state, std::optional<std::span<const Timed<Event>>> events, Step step,
                    Notices& notices) {
        const Verdict verdict = judge(tick, state);
        count(verdict);
        if (verdict == Verdict::stale || verdict == Verdict::too_old) {
            return verdict;
        }
        review_events(tick, verdict == Verdict::matched, events, notices);
        if (verdict == Verdict::corrected) {
            last_miss_ = Miss{*state_at(tick), state};
            replay_from(tick, state, step, notices);
        } else if (verdict == Verdict::ahead) {
            frames_[slot_of(tick)].state = state;
            save_physics(tick);
            tick_ = tick;
            inputs_held_ = 0;
        }
        confirmed_ = tick;
        event_history_.settle_through(confirmed_, notices);
        return verdict;
    }

    /// The latest that has been predicted.
    [[nodiscard]] Tick tick() const { return tick_; }
    [[nodiscard]] const State& state() const { return frames_[slot_of(tick_)].state; }
    /// The latest that the server has given its state for.
    [[nodiscard]] Tick confirmed_tick() const { return confirmed_; }
    /// Ticks predicted since then. Stop advancing before it exceeds the history, or the server's states are `too_old`.
    [[nodiscard]] std::int32_t lead() const { return ticks_between(confirmed_, tick_); }

    /// Null outside the history. Send the last several in each packet, so that a lost packet loses none.
    [[nodiscard]] const Input* input_at(Tick tick) const {
        const std::int32_t age = ticks_between(tick, tick_);
        return 0 <= age && age < inputs_held_ ? &frames_[slot_of(tick)].input : nullptr;
    }
    /// Null outside the history.
    [[nodiscard]] const State* state_at(Tick tick) const {
        const std::int32_t age = ticks_between(tick, tick_);
        return 0 <= age && age <= inputs_held_ ? &frames_[slot_of(tick)].state : nullptr;
    }

    [[nodiscard]] const PredictorCounts& counts() const { return counts_; }
    /// The path of the first field that was wrong at the last `Verdict::corrected`, if there has been one.
    [[nodiscard]] std::optional<std::string> differing_field() const {
        return last_miss_ ? first_difference(last_miss_->predicted, last_miss_->actual) : std::nullopt;
    }

private:
    struct Frame {
        Input input{};
        State state{};
        std::vector<std::byte> physics{};
    };

    struct Miss {
        State predicted{};
        State actual{};
    };

    /// Hands each event of one step to the event history.
    class StepEvents final : public Events<Event> {
    public:
        StepEvents(NoticeType type, Tick tick, detail::EventHistory<Event>& event_history, Notices& notices)
            : type_(type), tick_(tick), event_history_(event_history), notices_(notices) {}

    private:
        bool store(const Event& event) override { return event_history_.raise({type_, tick_, event}, notices_); }

        NoticeType type_;
        Tick tick_;
        detail::EventHistory<Event>& event_history_;
        Notices& notices_;
    };

    /// The number of frames is a power of two, so slots stay in order where ticks wrap.
    [[nodiscard]] std::size_t slot_of(Tick tick) const { return tick % frames_.size(); }

    [[nodiscard]] Verdict judge(Tick tick, const State& state) {
        if (ticks_between(confirmed_, tick) <= 0) {
            return Verdict::stale;
        }
        if (ticks_between(tick_, tick) > 0) {
            return Verdict::ahead;
        }
        const State* predicted = state_at(tick);
        if (predicted == nullptr) {
            return Verdict::too_old;
        }
        if (hash_fields(*predicted) == hash_fields(state)) {
            return Verdict::matched;
        }
        if (tolerance_ > 0.0f &&
            detail::within_tolerance(read_only_ref(*predicted), read_only_ref(state), tolerance_, compared_)) {
            ++counts_.tolerated;
            return Verdict::matched;
        }
        return Verdict::corrected;
    }

    void save_physics(Tick tick) {
        if (physics_ != nullptr) {
            physics_->save(frames_[slot_of(tick)].physics);
        }
    }

    void count(Verdict verdict) {
        switch (verdict) {
            case Verdict::matched: ++counts_.matched; break;
            case Verdict::corrected: ++counts_.corrected; break;
            case Verdict::ahead: ++counts_.ahead; break;
            case Verdict::stale: ++counts_.stale; break;
            case Verdict::too_old: ++counts_.too_old; break;
        }
    }

    /// Events can differ where states do not: a refused move leaves no trace.
    void review_events(Tick tick, bool matched, std::optional<std::span<const Timed<Event>>> events, Notices& notices) {
        if (events) {
            event_history_.undo_through(matched ? tick : tick_);
            for (const Timed<Event>& timed : *events) {
                if (ticks_between(confirmed_, timed.tick) > 0 && ticks_between(timed.tick, tick) >= 0) {
                    event_history_.confirm(timed, notices);
                }
            }
        } else if (!matched) {
            event_history_.undo_through(tick_);
            event_history_.mark_unknown_through(tick);
        }
    }

    void replay_from(Tick tick, const State& state, Step step, Notices& notices) {
        frames_[slot_of(tick)].state = state;
        if (physics_ != nullptr) {
            physics_->restore(frames_[slot_of(tick)].physics);
        }
        while (tick != tick_) {
            simulate(++tick, NoticeType::late, step, notices);
            ++counts_.replayed_ticks;
        }
        if (physics_ != nullptr) {
            physics_->end_replay();
        }
    }

    void simulate(Tick tick, NoticeType type, Step step, Notices& notices) {
        Frame& frame = frames_[slot_of(tick)];
        frame.state = frames_[slot_of(tick - 1)].state;
        StepEvents events(type, tick, event_history_, notices);
        step(tick, frame.input, frame.state, events);
        save_physics(tick);
        counts_.withheld_events += events.dropped();
    }

    std::int32_t history_;
    float tolerance_;
    Physics* physics_;
    std::vector<double> compared_;
    std::vector<Frame> frames_;
    detail::EventHistory<Event> event_history_;
    Tick tick_;
    Tick confirmed_;
    std::int32_t inputs_held_ = 0;  ///< Those of the latest ticks. The state before the oldest is held too.
    std::optional<Miss> last_miss_;
    PredictorCounts counts_;
};

}  // namespace gambol::rollback
