#pragma once

// Feelers test where a boom is about to be, so that it can shorten before an occluder reaches the line of sight.

#include "camera/boom.hpp"

namespace gambol::camera {

/// The length (m) from which a boom can clear in time the occluders that it will meet, if it goes on moving and turning
/// as it has in the `dt` seconds since `last`. With no walls it would be `full_length` along the unit vector `axis`.
[[nodiscard]] float anticipated_length(const Probe& probe, const BoomTarget& target, Vec3 axis, float full_length,
                                       const Boom& last, float dt);

}  // namespace gambol::camera
