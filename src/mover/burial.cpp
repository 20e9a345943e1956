#include "mover/burial.hpp"

#include <algorithm>
#include <array>

#include "world/separation.hpp"

namespace gambol::mover::detail {
namespace {

/// A way out, in a collider's frame.
struct Exit {
    Vec3 normal{};
    float depth = unlimited;  ///< m, until the part's surface is clear.
};

/// The height of `triangle` over `point`, along +Y, if it covers it.
std::optional<float> height_over(Vec3 point, const Triangle& triangle) {
    const Vec3 normal = area_normal(triangle);
    const auto is_inside = [&](Vec3 from, Vec3 to) { return cross(to - from, point - from).y * normal.y >= 0.0f; };
    if (normal.y == 0.0f || !is_inside(triangle.a, triangle.b) || !is_inside(triangle.b, triangle.c) ||
        !is_inside(triangle.c, triangle.a)) {
        return std::nullopt;
    }
    return dot(triangle.a - point, normal) / normal.y;
}

/// Finds where one part is deepest in one collider.
class Digger final : public GeometrySink {
public:
    Digger(const Capsule& part, const Collider& collider) : part_(part), collider_(collider) {}

    void triangles(std::span<const Triangle> triangles) override {
        for (std::size_t index = 0; collider_.height_field && index < triangles.size(); ++index) {
            for (const Vec3 end : {part_.a, part_.b}) {
                if (const float height = height_over(end, triangles[index]).value_or(0.0f); height > 0.0f) {
                    keep_deeper({unit_y, height + part_.radius});
                }
            }
        }
    }
    void convex(std::span<const Triangle> faces) override {
        if (const auto exit = way_out_of({precise(part_.a), precise(part_.b)}, faces)) {
            keep_deeper({rounded(exit->normal), part_.radius - static_cast<float>(exit->distance)});
        }
    }
    // A probe measures these from inside too.
    void round(const RoundSolid& /*solid*/) override {}
    void cylinder(const CylinderSolid& /*solid*/) override {}

    std::optional<Exit> deepest;

private:
    void keep_deeper(const Exit& exit) {
        const auto order = [](const Exit& e) { return std::array{e.depth, e.normal.y, e.normal.x, e.normal.z}; };
        if (!deepest || order(exit) > order(*deepest)) {
            deepest = exit;
        }
    }

    Capsule part_;
    const Collider& collider_;
};

Aabb bounds_of(const Probe& probe) {
    Aabb box = empty_aabb;
    for (const Capsule& part : probe.parts) {
        box = merged(box, box_around(part));
    }
    return box;
}

/// A quick test that spares almost every step the search.
bool may_be_buried(const Probe& probe, Surroundings& scene) {
    bool buried = probe.may_be_inside || std::ranges::any_of(probe.planes, &Plane::pierced);
    if (!buried && scene.has_height_field()) {
        scene.for_each_neighbour(bounds_of(probe), [&](const Neighbour& neighbour) {
            const Collider& collider = neighbour.collider;
            buried |= collider.height_field && std::ranges::none_of(probe.planes, [&](const Plane& plane) {
                          return plane.body == collider.id && dot(plane.normal, up_of(collider.pose.rotation)) > 0.0f;
                      });
        });
    }
    return buried;
}

void dig(const Capsule& part, std::size_t index, const Neighbour& neighbour, const Surroundings& scene,
         Burials& burials) {
    const auto& [collider, frame] = neighbour;
    const Capsule local{frame.to_local(part.a), frame.to_local(part.b), part.radius};
    Aabb box = box_around(Capsule{local.a, local.b, 1e-3f});
    if (collider.height_field) {
        box.max.y += 1e6f;
    }
    Digger digger(local, collider);
    scene.world().geometry(collider, box, digger);
    if (!digger.deepest) {
        return;
    }
    const Vec3 normal = rotate(collider.pose.rotation, digger.deepest->normal);
    const Vec3 lowest = dot(part.a - part.b, normal) < 0.0f ? part.a : part.b;
    const Plane plane{.normal = normal,
                      .point = lowest + normal * (digger.deepest->depth - part.radius),
                      .face_normal = normal,
                      .gap = -digger.deepest->depth,
                      .body = collider.id,
                      .motion = collider.motion,
                      .part = static_cast<std::uint8_t>(index),
                      .flat = true};
    if (burials.empty() || burials.back().part != plane.part) {
        burials.push_back(plane);
    } else if (std::pair{plane.gap, plane.body} < std::pair{burials.back().gap, burials.back().body}) {
        burials.back() = plane;
    }
}

}  // namespace

Burials find_burials(const Probe& probe, Surroundings& scene) {
    Burials burials;
    if (!may_be_buried(probe, scene)) {
        return burials;
    }
    for (std::size_t index = 0; index < probe.parts.size(); ++index) {
        scene.for_each_neighbour(box_around(probe.parts[index]), [&](const Neighbour& neighbour) {
            const Collider& collider = neighbour.collider;
            if (probe.request.selection.admits({collider.id, collider.motion}) &&
                collider.motion != Motion::character && !is_one_way(collider)) {
                dig(probe.parts[index], index, neighbour, scene, burials);
            }
        });
    }
    return burials;
}

}  // namespace gambol::mover::detail
