#pragma once

// From poses that come at any rate, get lost and jump, to a head and two controllers that move smoothly. All of it is
// in the play space, where +Y is up.

#include <gambol/vr/events.hpp>
#include <gambol/vr/state.hpp>

namespace gambol::vr::detail {

struct TrackingInput {
    const Tracking& poses;  ///< Made safe.
    bool calibrate = false;
    bool first = false;  ///< There is no earlier view to keep steady.
    PerHand<bool> was_tracked{true, true};
};

struct TrackingOutput {
    Vec3 step{};            ///< m, level, that the head has really moved.
    float turn = 0.0f;      ///< Radians to turn the play space by, so that a recentring leaves the view as it was.
    PerHand<Vec3> jumps{};  ///< m that each controller has jumped, which the hand should not.
    PerHand<bool> tracked{};
};

/// Someone of the default height, with their hands in front of them.
[[nodiscard]] TrackingMemory tracking_at_rest(const Settings& settings);

[[nodiscard]] TrackingOutput track(const Settings& settings, const TrackingInput& input, float real_dt,
                                   TrackingMemory& tracking, Events<Event>& events);

/// m above the floor, once calibrated.
[[nodiscard]] inline float calibrated_height(const TrackingMemory& tracking) {
    return tracking.head.position.y + tracking.calibration.offset + tracking.height_slack;
}

}  // namespace gambol::vr::detail
