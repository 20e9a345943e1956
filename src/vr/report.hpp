#pragma once

// The events that come of comparing one tick with the last: contacts, and what the body is doing.

#include "vr/hits.hpp"
#include "vr/host_bodies.hpp"
#include "vr/tick.hpp"

namespace gambol::vr::detail {

/// `link_touches` has those of each `Part`, or is empty. Those of tracked objects are taken from `host`.
void report_contacts(const Tick& tick, const Swings& swings, std::span<const Touches> link_touches,
                     const HandsState& hands, HostBodies& host, TrackedContacts& contacts);

/// Replaces `flags`, which are the last tick's, with `now`. Returns the latest begun of the activities.
[[nodiscard]] Activity report_activity(const Tick& tick, const BodyState& body, Flags now, Flags& flags,
                                       Activities& activities);

}  // namespace gambol::vr::detail
