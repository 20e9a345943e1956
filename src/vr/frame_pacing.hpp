#pragma once

// Infers the timing of poses that come with no time.
//
// A game gives each tick the poses of its newest frame. Unless the two rates match, one tick sees no new frame and
// another sees two, so a hand that moves evenly seems to stop and to sprint. A repeated pose is plain to see. A skipped
// frame is not, but a real hand changes its speed smoothly. So the Viterbi algorithm counts the frames in each move:
// it keeps the likeliest history for each count that the newest move could have, and believes the smoothest.

#include <gambol/vr/detail/memory.hpp>

namespace gambol::vr::detail {

/// Moves playback on by one tick, and returns the fraction of the way to the `given` poses that it has gone. That is 1
/// unless the poses have lately arrived unevenly, so poses that are sampled for each tick are not changed.
[[nodiscard]] float pace_untimed_poses(const Tracking& given, float real_dt, FramePacing& pacing);

void visit_fields(FrameHypothesis& hypothesis, FieldVisitor& field);
void visit_fields(FramePacing& pacing, FieldVisitor& field);

}  // namespace gambol::vr::detail
