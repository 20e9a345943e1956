#pragma once

#include <gambol/world/world.hpp>

#include "shell/view.hpp"
#include "support/checks.hpp"

namespace gambol::test {

/// Whether nothing solid lies in a view's near plane, or between that and the camera. An orthographic near plane is as
/// large as the picture, so only its middle counts.
inline testing::AssertionResult is_out_of_walls(const app::View& view, const World& world, QueryFilter filter = {}) {
    filter.none_of |= tag::no_camera;
    const app::Frustum& frustum = view.frustum;
    const float spread = frustum.orthographic ? 0.0f : frustum.near_plane;
    for (const float x : {frustum.left, frustum.right}) {
        for (const float y : {frustum.bottom, frustum.top}) {
            const Vec3 to_corner = rotate(view.pose.rotation, {x * spread, y * spread, -frustum.near_plane});
            if (const std::optional<Hit> hit = world.cast_ray({view.pose.position, to_corner}, filter)) {
                return testing::AssertionFailure() << "the camera is in a wall at " << hit->point;
            }
        }
    }
    return testing::AssertionSuccess();
}

}  // namespace gambol::test
