#include "camera/feelers.hpp"

#include <algorithm>

#include "camera/limits.hpp"

namespace gambol::camera {
namespace {

/// The feelers test where the boom will be at even times up to this many seconds ahead.
constexpr float feeler_time = 0.3f;
constexpr int feelers = 3;
/// Radians. The feelers lead a turn by no more than this, since a flick of the mouse soon ends.
constexpr float max_feeler_turn = 0.7f;
/// m/s. The boom starts to shorten once it would have to do so this fast to clear what a feeler has met.
constexpr float anticipation_speed = 4.0f;
/// m/s. The same for a surface that would only push the camera along, which needs little warning.
constexpr float push_anticipation_speed = 11.0f;
/// Two hits are on one surface if the cosine between their normals is above this, and each is within this many metres
/// of the other's plane.
constexpr float same_surface_cosine = 0.9f;
constexpr float same_surface_gap = 0.15f;

/// As much of `move` as the target has room for. Its base lands on a floor long before its pivot would.
Vec3 possible_move(const Probe& probe, const BoomTarget& target, Vec3 move) {
    if (target.to_base != Vec3{}) {
        const Position base = target.pivot + target.to_base;
        const std::optional<Hit> hit = probe.sweep(base, base + move);
        move = hit ? move * hit->fraction : move;
    }
    return probe.reach(target.pivot, target.pivot + move) - target.pivot;
}

/// Whether a camera on its way from `eye` to a feeler's `end` itself runs into the surface that stopped the feeler at
/// `stop`. Such a surface, like the floor or the side of a corridor, pushes the camera and never hides the target.
bool only_pushes(const Probe& probe, const Position& eye, const Position& end, const Position& stop, Vec3 normal) {
    const std::optional<Hit> hit = probe.sweep(eye, end);
    return hit && dot(hit->normal, normal) > same_surface_cosine &&
           std::abs(dot(mix(eye, end, hit->fraction) - stop, normal)) < same_surface_gap;
}

}  // namespace

float anticipated_length(const Probe& probe, const BoomTarget& target, Vec3 axis, float full_length, const Boom& last,
                         float dt) {
    const Probe still = probe.of_still_bodies();
    const float steps_ahead = dt > shortest_update ? feeler_time / dt : 0.0f;
    const Vec3 move = possible_move(still, target, (target.pivot - last.pivot) * steps_ahead);
    const Vec3 last_axis = normalized(*last.wanted - last.pivot, axis);
    const Vec3 turn = clamp_length((axis - last_axis) * steps_ahead, max_feeler_turn);
    float goal = full_length;
    for (int index = 1; index <= feelers; ++index) {
        const float ahead = static_cast<float>(index) / feelers;
        const float slack = anticipation_speed * feeler_time * ahead;
        if (slack >= goal) {
            break;
        }
        const Position start = target.pivot + move * ahead;
        const Vec3 direction = normalized(axis + turn * ahead);
        Probe feeler = still;
        feeler.fit_at(start);
        const Clearance room = feeler.clearance(start, direction, full_length);
        if (room.length + slack < goal) {
            const bool pushes = only_pushes(feeler, last.eye, start + direction * full_length,
                                            start + direction * room.length, room.normal);
            goal = std::min(goal, room.length + (pushes ? push_anticipation_speed * feeler_time * ahead : slack));
        }
    }
    return goal;
}

}  // namespace gambol::camera
