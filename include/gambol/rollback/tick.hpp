#pragma once

#include <cstdint>

#include <gambol/core/fields.hpp>

namespace gambol::rollback {

/// Numbers the fixed steps. The state at a tick is the one after that tick's input. Ticks wrap round, so compare them
/// with `ticks_between` and never with `<`.
using Tick = std::uint32_t;

/// Positive if `to` is the later one. The two are taken to be less than 2³¹ apart.
[[nodiscard]] constexpr std::int32_t ticks_between(Tick from, Tick to) { return static_cast<std::int32_t>(to - from); }

/// An event and the tick whose step raised it.
template <class Event> struct Timed {
    Tick tick = 0;
    Event event{};
};

template <class Event> void visit_fields(Timed<Event>& timed, FieldVisitor& field) {
    field({"tick"}, timed.tick);
    field({"event"}, timed.event);
}

}  // namespace gambol::rollback
