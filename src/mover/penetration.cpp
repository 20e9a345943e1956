#include "mover/penetration.hpp"

#include <algorithm>
#include <array>

#include "world/boxes.hpp"
#include "world/separation.hpp"

namespace gambol::mover::detail {
namespace {

/// A part whose axis is under a height field by less than this fraction of its radius has sunk into it.
constexpr float sunken_fraction = 0.5f;

/// A way out of a collider, in the collider's frame.
struct Escape {
    Vec3 normal{};
    float depth = unlimited;  ///< m, until the part's surface is clear.
};

/// The height of `triangle` over `point`, along the axis `up`, if it covers it.
std::optional<float> height_over(Vec3 point, const Triangle& triangle, int up) {
    const Vec3 normal = area_normal(triangle);
    const auto is_inside = [&](Vec3 from, Vec3 to) { return cross(to - from, point - from)[up] * normal[up] >= 0.0f; };
    if (normal[up] == 0.0f || !is_inside(triangle.a, triangle.b) || !is_inside(triangle.b, triangle.c) ||
        !is_inside(triangle.c, triangle.a)) {
        return std::nullopt;
    }
    return dot(triangle.a - point, normal) / normal[up];
}

/// Finds where one part is deepest in one collider.
class PenetrationFinder final : public GeometrySink {
public:
    PenetrationFinder(const Capsule& part, const Collider& collider) : part_(part), collider_(collider) {}

    /// A part that is well below a height field is in a cave or a cellar, and is left there.
    void triangles(std::span<const Triangle> triangles) override {
        const int up = collider_.height_axis % 3;
        for (std::size_t index = 0; collider_.height_field && index < triangles.size(); ++index) {
            for (const Vec3 end : {part_.a, part_.b}) {
                const float height = height_over(end, triangles[index], up).value_or(0.0f);
                if (height > 0.0f &&
                    end[up] + height < std::max(part_.a[up], part_.b[up]) + sunken_fraction * part_.radius) {
                    keep_deeper({on_axis(up, 1.0f), height + part_.radius});
                }
            }
        }
    }
    void convex(std::span<const Triangle> faces) override {
        if (const auto exit = way_out_of({precise(part_.a), precise(part_.b)}, faces)) {
            keep_deeper({rounded(exit->normal), part_.radius - static_cast<float>(exit->distance)});
        }
    }
    // A probe measures curved solids correctly from inside, so they need no search.
    void round(const RoundSolid& /*solid*/) override {}
    void cylinder(const CylinderSolid& /*solid*/) override {}

    std::optional<Escape> deepest;

private:
    void keep_deeper(const Escape& exit) {
        const auto order = [](const Escape& e) { return std::array{e.depth, e.normal.y, e.normal.x, e.normal.z}; };
        if (!deepest || order(exit) > order(*deepest)) {
            deepest = exit;
        }
    }

    Capsule part_;
    const Collider& collider_;
};

/// A quick test that lets almost every step skip the search.
bool may_penetrate(const Probe& probe) {
    return probe.may_be_inside || std::ranges::any_of(probe.planes, [&](const Plane& plane) {
               return plane.gap < (sunken_fraction - 1.0f) * probe.parts[plane.part].radius;
           });
}

void add_penetration(const Capsule& part, std::size_t index, const Collider& collider, const Surroundings& scene,
                     Penetrations& penetrations) {
    const ColliderFrame frame = scene.frame_of(collider);
    const Region axis{{min_each(part.a, part.b), max_each(part.a, part.b)}, collider.height_field ? part.radius : 0.0f};
    PenetrationFinder finder({frame.to_local(part.a), frame.to_local(part.b), part.radius}, collider);
    scene.world().geometry(collider, frame.to_local(axis), finder);
    if (!finder.deepest) {
        return;
    }
    const Vec3 normal = rotate(collider.pose.rotation, finder.deepest->normal);
    const Vec3 lowest = dot(part.a - part.b, normal) < 0.0f ? part.a : part.b;
    const Plane plane{.normal = normal,
                      .point = lowest + normal * (finder.deepest->depth - part.radius),
                      .face_normal = normal,
                      .gap = -finder.deepest->depth,
                      .motion = collider.motion,
                      .part = static_cast<std::uint8_t>(index),
                      .flat = true,
                      .body = collider.id};
    if (penetrations.empty() || penetrations.back().part != plane.part) {
        penetrations.push_back(plane);
    } else if (std::pair{plane.gap, plane.body} < std::pair{penetrations.back().gap, penetrations.back().body}) {
        penetrations.back() = plane;
    }
}

}  // namespace

Penetrations find_penetrations(const Probe& probe, Surroundings& scene) {
    Penetrations penetrations;
    if (!may_penetrate(probe)) {
        return penetrations;
    }
    for (std::size_t index = 0; index < probe.parts.size(); ++index) {
        const Capsule& part = probe.parts[index];
        scene.for_each_neighbour(box_around(part), probe.request.selection, true, [&](const Collider& collider) {
            if (collider.motion != Motion::character && !is_one_way(collider)) {
                add_penetration(part, index, collider, scene, penetrations);
            }
        });
    }
    return penetrations;
}

}  // namespace gambol::mover::detail
