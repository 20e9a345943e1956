#pragma once

#include <gambol/jolt/world.hpp>

namespace gambol::jolt {

/// The face of `body` that is nearest to `point`, which is in the body's frame, within `surface_reach`.
[[nodiscard]] std::optional<Face> face_near(const JPH::Body& body, Vec3 point);

}  // namespace gambol::jolt
