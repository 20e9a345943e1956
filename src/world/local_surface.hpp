#pragma once

#include <gambol/world/world.hpp>

namespace gambol {

/// `hit` with the surface at its exact point, in place of that of the whole collider.
[[nodiscard]] inline Hit with_local_surface(Hit hit, const World& world) {
    if (const std::optional<Collider> collider = world.find(hit.body)) {
        hit.surface = world.surface_at(*collider, hit.point);
    }
    return hit;
}

}  // namespace gambol
