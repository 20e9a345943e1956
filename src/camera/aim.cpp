#include <gambol/camera/aim.hpp>

#include <algorithm>

#include "camera/limits.hpp"

namespace gambol::camera {

Aim find_aim(const Shot& shot, const AimInput& input, const World& world) {
    // m. A shot that lands this near to the point has reached it.
    constexpr float near_enough = 0.02f;
    const Position shooter = shot.focus.value_or(shot.pose.position);
    const Position muzzle = usable_point(input.muzzle, shooter);
    const float range = std::isfinite(input.range) ? std::clamp(input.range, 0.0f, 1e6f) : AimInput{}.range;

    // What lies between the camera and the shooter is no target.
    const float depth = std::max(-to_local(shot.pose, shooter).z, 0.0f);
    const Position start = point_at(shot, shot.crosshair, depth);
    const Vec3 sight = normalized(point_at(shot, shot.crosshair, depth + 1.0f) - start) * range;
    const std::optional<Hit> seen = world.cast_ray({start, sight}, input.filter);
    Aim aim{seen ? seen->point : start + sight, seen ? seen->body : BodyId{}};

    for (const auto& [from, to] : {std::pair(shooter, muzzle), std::pair(muzzle, aim.point)}) {
        const std::optional<Hit> hit = world.cast_ray({from, to - from}, input.filter);
        if (hit && distance(hit->point, aim.point) > near_enough) {
            aim.blocked = hit;
            break;
        }
    }
    return aim;
}

}  // namespace gambol::camera
