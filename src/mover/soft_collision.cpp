#include "mover/soft_collision.hpp"

#include <algorithm>
#include <array>

namespace gambol::mover::detail {
namespace {

/// 1/s at which an overlap is undone. Two equals that press into each other settle at `pressing_speed` over this.
constexpr float stiffness = 20.0f;
constexpr float max_correction =
    0.35f;  ///< The fraction of an overlap that one step may undo, so that a crowd never shakes.
/// As a fraction of a part's radius. With much less, a crowd starts to jam in front of a door.
constexpr float max_overlap = 0.25f;
constexpr float max_separation_speed = 4.0f;  ///< m/s

/// How the body's part `index`, as it started, lies to `other`. The distance is from the part's surface.
Separation gap_at_start(std::size_t index, const RoundSolid& other, BodyId other_id, const Surroundings& scene) {
    const Capsule start = moved(scene.start_parts()[index], scene.character_shift());
    Separation apart = separation(start.a, start.b, other);
    if (apart.distance + std::max(other.radius_a, other.radius_b) < same_place) {
        // Their axes meet, and each would choose the same way out.
        const Vec3 aside = any_perpendicular(scene.up());
        apart.normal = scene.self() < other_id ? aside : -aside;
        apart.point = start.a - apart.normal * apart.distance;
    }
    apart.distance -= start.radius;
    return apart;
}

/// Finds where one other character overlaps the body most.
class DeepestOverlap final : public GeometrySink {
public:
    DeepestOverlap(const Collider& other, const Surroundings& scene)
        : deepest{.distance = scene.skin()}, other_(other), frame_(scene.frame_of(other)), scene_(scene) {}

    void fetch(const Region& region) { scene_.world().geometry(other_, frame_.to_local(region), *this); }

    void round(const RoundSolid& solid) override {
        const RoundSolid placed{frame_.to_scene(solid.a), frame_.to_scene(solid.b), solid.radius_a, solid.radius_b};
        const auto order = [](const Separation& s) {
            return std::array{s.distance, s.normal.x, s.normal.y, s.normal.z};
        };
        for (std::size_t index = 0; index < scene_.start_parts().size(); ++index) {
            const Separation apart = gap_at_start(index, placed, other_.id, scene_);
            is_hard = is_hard || (apart.distance < scene_.skin() && !is_soft(apart.normal, scene_.up()));
            if (apart.distance < scene_.skin() && is_soft(apart.normal, scene_.up()) && order(apart) < order(deepest)) {
                deepest = apart;
            }
        }
    }
    // A character is made of capsules. Anything else that claims to be one is hard.
    void triangles(std::span<const Triangle> /*triangles*/) override { is_hard = true; }
    void convex(std::span<const Triangle> /*faces*/) override { is_hard = true; }
    void cylinder(const CylinderSolid& /*solid*/) override { is_hard = true; }

    Separation deepest;
    bool is_hard = false;  ///< The other character may overlap the body at a rigid contact.

private:
    const Collider& other_;
    ColliderFrame frame_;
    const Surroundings& scene_;
};

}  // namespace

Separation split_gap(const Probe& probe, std::size_t index, const CurvedSolid& other, BodyId other_id,
                     const Surroundings& scene) {
    const Capsule& part = probe.parts[index];
    const RoundSolid solid{other.a, other.b, other.radius_a, other.radius_b};
    const std::size_t start_index = std::min(index, scene.start_parts().size() - 1);
    Separation apart = gap_at_start(start_index, solid, other_id, scene);
    if (apart.distance > scene.character_range()) {
        return separation(part.a, part.b, solid);
    }
    const float spare = apart.distance - probe.skin;
    float own = 0.5f * spare;  // m that the part may come nearer.
    if (is_soft(apart.normal, scene.up()) && scene.dt() > 0.0f) {
        // Pressing slows down from half of the deepest overlap on, and stops there.
        const float pressed = pressing_speed * scene.dt() * saturate(2.0f + 2.0f * spare / (max_overlap * part.radius));
        own = pressed + (spare > 0.0f ? own : -std::max(dot(scene.separation_offset, apart.normal), 0.0f));
    }
    apart.point += apart.normal * (spare - own);
    apart.distance = std::min(dot(part.a - apart.point, apart.normal), dot(part.b - apart.point, apart.normal));
    return apart;
}

Vec3 separation_push(float mass, Surroundings& scene) {
    // The pushes are summed as integers, so that their order makes no difference.
    constexpr float unit = 1e-7f;  // m
    std::int64_t sum[3] = {};
    const float correction = std::min(stiffness * scene.dt(), max_correction);
    const Region near{moved(scene.start_box(), scene.character_shift()), scene.skin()};
    const Selection characters{.motions = bit_of(Motion::character), .stored = false};
    bool hard = false;
    scene.for_each_neighbour(box_around(near), characters, false, [&](const Collider& other) {
        DeepestOverlap overlap(other, scene);
        overlap.fetch(near);
        hard = hard || overlap.is_hard;
        // The weight is 1 between equal masses. A character with no stated mass counts as an equal.
        const float weight = other.mass > 0.0f ? 2.0f * other.mass / (other.mass + mass) : 1.0f;
        const Vec3 push = overlap.deepest.normal * ((scene.skin() - overlap.deepest.distance) * correction * weight);
        for (int axis = 0; axis < 3; ++axis) {
            sum[axis] += static_cast<std::int64_t>(push[axis] / unit);
        }
    });
    scene.clear_of_characters = !hard && scene.dt() > 0.0f && scene.character_shift() == Vec3{};
    const Vec3 total{static_cast<float>(sum[0]), static_cast<float>(sum[1]), static_cast<float>(sum[2])};
    return clamp_length(total * unit, max_separation_speed * scene.dt());
}

}  // namespace gambol::mover::detail
