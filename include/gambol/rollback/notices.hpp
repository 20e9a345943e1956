#pragma once

// What a `Predictor` tells the game about events, so that each is acted on once however often its tick is simulated.

#include <gambol/core/events.hpp>
#include <gambol/rollback/tick.hpp>

namespace gambol::rollback {

enum class NoticeType : std::uint8_t {
    predicted,  ///< The event happens now, unless the server says otherwise.
    late,       ///< It was not predicted, and a correction or the server raised it.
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

}  // namespace gambol::rollback
