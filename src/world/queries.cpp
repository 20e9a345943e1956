#include <gambol/world/queries.hpp>

#include <algorithm>

#include <gambol/world/shape.hpp>

#include "world/boxes.hpp"
#include "world/bvh.hpp"
#include "world/hit_order.hpp"
#include "world/local_surface.hpp"
#include "world/separation.hpp"

namespace gambol {
namespace {

/// m. A gap this small is a touch.
constexpr double touch_tolerance = 1e-6;
/// m. Surfaces this near to one plane are flush, and a capsule this near to one rests on it.
constexpr double flush_tolerance = 1e-4;
constexpr int max_newton_steps = 32;
/// m. How far above a capsule an overlap query looks for a height field that the capsule is buried under.
constexpr double max_burial_depth = 1000.0;

bool is_valid(const Position& origin, const Capsule& capsule) {
    return is_finite(origin) && is_finite(capsule.a) && is_finite(capsule.b) && std::isfinite(capsule.radius) &&
           capsule.radius >= 0.0f;
}

/// A capsule in the frame of a collider.
struct LocalCapsule {
    LocalCapsule(const Pose& frame, const Position& origin, const Capsule& capsule)
        : axis{precise_local(frame, origin + capsule.a), precise_local(frame, origin + capsule.b)},
          radius(capsule.radius) {
        const Capsule rough{rounded(axis.a), rounded(axis.b), capsule.radius};
        box = grown(box_around(rough), 2e-4f + 1e-6f * (length(rough.a) + length(rough.b)));
    }

    Segment axis;
    double radius;
    Aabb box;
};

Position world_point(const Pose& frame, const Precise& local) { return frame.position + rotate(frame.rotation, local); }
Vec3 world_direction(const Pose& frame, const Precise& local) { return rounded(rotate(frame.rotation, local)); }

/// A surface that a cast starts on or in, and goes no deeper into.
struct RestingContact {
    Hit plane;
    double distance;
};

/// Sweeps a capsule through colliders, one after another.
class CapsuleCast final : public GeometrySink {
public:
    CapsuleCast(const Position& origin, const Capsule& capsule, Vec3 travel)
        : origin_(origin), capsule_(capsule), travel_(travel), local_({}, origin, capsule) {}

    void sweep(const World& world, const Collider& collider) {
        collider_ = &collider;
        local_ = LocalCapsule(collider.pose, origin_, capsule_);
        local_travel_ = rotate(inverse(collider.pose.rotation), precise(travel_));
        const Vec3 travel = rounded(local_travel_);
        const Aabb start = grown(local_.box, 1e-6f * length(travel));
        probe_ = SegmentProbe(center_of(start), travel, half_size_of(start));
        // One box around a long slanting cast would hold much of a level, so a mesh is asked a stretch at a time.
        const int stretches = 1 + static_cast<int>(std::min(length(travel) / (2.0f + 4.0f * capsule_.radius), 31.0f));
        for (int stretch = 0; stretch < stretches; ++stretch) {
            const float from = static_cast<float>(stretch) / static_cast<float>(stretches);
            const float to = std::min(static_cast<float>(stretch + 1) / static_cast<float>(stretches), limit());
            if (from <= to) {
                world.geometry(collider, merged(moved(start, travel * from), moved(start, travel * to)), *this);
            }
        }
    }

    /// A capsule that slides along a surface would catch on the edges of its next pieces. If it may have, this forgets
    /// the hit, and another sweep will pass all that is flush with that surface or behind it.
    bool retry_past_seams() {
        if (!hit_ || rests_.empty()) {
            return false;
        }
        hit_.reset();
        passing_seams_ = true;
        return true;
    }

    [[nodiscard]] const std::optional<Hit>& hit() const { return hit_; }

    void triangles(std::span<const Triangle> triangles) override {
        for (const Triangle& triangle : triangles) {
            if (probe_.entry(box_around(triangle)) <= limit() && !is_passed({&triangle, 1})) {
                approach(triangle);
            }
        }
    }
    void convex(std::span<const Triangle> faces) override {
        if (!is_passed(faces)) {
            approach(faces);
        }
    }
    void round(const RoundSolid& solid) override { approach(solid); }
    void cylinder(const CylinderSolid& solid) override { approach(solid); }

private:
    [[nodiscard]] float limit() const { return hit_ ? hit_->fraction : 1.0f; }

    [[nodiscard]] bool is_passed(std::span<const Triangle> faces) const {
        return passing_seams_ && std::ranges::any_of(rests_, [&](const RestingContact& rest) {
                   const Precise point = precise_local(collider_->pose, rest.plane.point);
                   const Precise normal = rotate(inverse(collider_->pose.rotation), precise(rest.plane.normal));
                   const auto is_behind = [&](Vec3 corner) {
                       return dot(precise(corner) - point, normal) <= flush_tolerance;
                   };
                   return std::ranges::all_of(faces, [&](const Triangle& face) {
                       return is_behind(face.a) && is_behind(face.b) && is_behind(face.c);
                   });
               });
    }

    /// The gap to a convex piece is convex in the fraction, so Newton's method never steps past the first touch.
    template <class Piece> void approach(const Piece& piece) {
        double fraction = 0.0;
        for (int step = 0; static_cast<float>(fraction) <= limit(); ++step) {
            const Precise shift = local_travel_ * fraction;
            const PreciseSeparation found = separation({local_.axis.a + shift, local_.axis.b + shift}, piece);
            const double gap = found.distance - local_.radius;
            const double closing = -dot(found.normal, local_travel_);
            if (closing <= 1e-6 * length(local_travel_)) {
                if (step == 0 && gap <= flush_tolerance && found.distance > 0.0 && !passing_seams_) {
                    note_rest({hit_at(0.0, found), found.distance});
                }
                return;
            }
            if (gap <= touch_tolerance || step == max_newton_steps) {
                const Hit hit = hit_at(fraction, found);
                hit_ = !hit_ || comes_before(hit, *hit_, travel_) ? hit : *hit_;
                return;
            }
            // Stopping slightly short keeps the axis of a very thin capsule on the near side of a triangle.
            fraction += (gap - 0.1 * touch_tolerance) / closing;
        }
    }

    [[nodiscard]] Hit hit_at(double fraction, const PreciseSeparation& found) const {
        return {.body = collider_->id,
                .fraction = static_cast<float>(fraction),
                .point = world_point(collider_->pose, found.point),
                .normal = world_direction(collider_->pose, found.normal),
                .surface = collider_->surface};
    }

    /// Keeps the deepest, whatever order they come in.
    void note_rest(const RestingContact& rest) {
        const auto is_deeper = [&](const RestingContact& a, const RestingContact& b) {
            return a.distance != b.distance ? a.distance < b.distance : comes_before(a.plane, b.plane, travel_);
        };
        const auto is_same = [&](const RestingContact& other) {
            return !is_deeper(rest, other) && !is_deeper(other, rest);
        };
        if (std::ranges::none_of(rests_, is_same) && !rests_.push_back(rest)) {
            RestingContact& shallowest = *std::ranges::max_element(rests_, is_deeper);
            shallowest = std::min(shallowest, rest, is_deeper);
        }
    }

    Position origin_;
    Capsule capsule_;
    Vec3 travel_;
    const Collider* collider_ = nullptr;
    LocalCapsule local_;
    Precise local_travel_;
    SegmentProbe probe_{{}, {}};
    std::optional<Hit> hit_;
    FixedVector<RestingContact, 8> rests_;
    bool passing_seams_ = false;
};

/// Finds where a capsule is deepest in one collider.
class DeepestPoint final : public GeometrySink {
public:
    DeepestPoint(const LocalCapsule& capsule, const Collider& collider)
        : capsule_(capsule),
          height_field_(collider.height_field),
          up_(precise(on_axis(collider.height_axis % 3, 1.0f))) {}

    [[nodiscard]] const std::optional<PreciseSeparation>& deepest() const { return deepest_; }

    void triangles(std::span<const Triangle> triangles) override {
        for (const Triangle& triangle : triangles) {
            if (height_field_) {
                keep_if_buried(capsule_.axis.a, triangle);
                keep_if_buried(capsule_.axis.b, triangle);
            }
            if (overlaps(box_around(triangle), capsule_.box)) {
                const PreciseSeparation found = separation(capsule_.axis, triangle);
                if (!height_field_ || found.distance >= 0.0 || dot(found.normal, up_) > 0.0) {
                    keep(found);
                }
            }
        }
    }
    void convex(std::span<const Triangle> faces) override { keep(separation(capsule_.axis, faces)); }
    void round(const RoundSolid& solid) override { keep(separation(capsule_.axis, solid)); }
    void cylinder(const CylinderSolid& solid) override { keep(separation(capsule_.axis, solid)); }

private:
    void keep(const PreciseSeparation& found) {
        const auto key = [](const PreciseSeparation& each) {
            return std::tuple{each.distance, each.normal.x, each.normal.y, each.normal.z,
                              each.point.x,  each.point.y,  each.point.z};
        };
        if (found.distance <= capsule_.radius && (!deepest_ || key(found) < key(*deepest_))) {
            deepest_ = found;
        }
    }

    void keep_if_buried(const Precise& point, const Triangle& triangle) {
        const Precise a = precise(triangle.a) - point;
        const Precise b = precise(triangle.b) - point;
        const Precise c = precise(triangle.c) - point;
        const auto [least, most] = std::minmax({dot(cross(a, b), up_), dot(cross(b, c), up_), dot(cross(c, a), up_)});
        const Precise face = normalized(cross(b - a, c - a), {});
        const Precise normal = dot(face, up_) < 0.0 ? -face : face;
        const double cosine = dot(normal, up_);
        if (const double depth = dot(a, normal); (least >= 0.0 || most <= 0.0) && cosine > 0.0 && depth > 0.0) {
            keep({-depth, normal, point + up_ * (depth / cosine)});
        }
    }

    LocalCapsule capsule_;
    bool height_field_;
    Precise up_;  ///< Of a height field.
    std::optional<PreciseSeparation> deepest_;
};

}  // namespace

std::optional<Hit> cast_capsule(const World& world, const Position& origin, const Capsule& capsule, Vec3 travel,
                                const QueryFilter& filter) {
    if (!is_valid(origin, capsule) || !is_finite(travel)) {
        return std::nullopt;
    }
    const Aabb start = grown(box_around(capsule), 2e-4f + 1e-6f * length(travel));
    const Bounds bounds = to_world({origin}, merged(start, moved(start, travel)));
    CapsuleCast cast(origin, capsule, travel);
    bool surfaces_vary = false;
    const auto sweep = [&](const Collider& collider) {
        surfaces_vary = surfaces_vary || collider.surface_varies;
        cast.sweep(world, collider);
    };
    world.colliders(bounds, filter, sweep);
    if (cast.retry_past_seams()) {
        world.colliders(bounds, filter, sweep);
    }
    return surfaces_vary && cast.hit() ? with_local_surface(*cast.hit(), world) : cast.hit();
}

void overlap_capsule(const World& world, const Position& origin, const Capsule& capsule, const QueryFilter& filter,
                     FunctionRef<void(const Overlap&)> report) {
    if (!is_valid(origin, capsule)) {
        return;
    }
    Bounds bounds = to_world({origin}, grown(box_around(capsule), 1e-5f));
    // A height field's bounds end at its lowest point, so one that the capsule is buried under is found by looking up.
    bounds.max.y += filter.include == Include::zones ? 0.0 : max_burial_depth;
    world.colliders(bounds, filter, [&](const Collider& collider) {
        const LocalCapsule local(collider.pose, origin, capsule);
        Aabb box = local.box;
        if (collider.height_field) {
            float& top = box.max[collider.height_axis % 3];
            top = std::max(top, max_shape_extent);
        }
        DeepestPoint finder(local, collider);
        world.geometry(collider, box, finder);
        if (const auto& found = finder.deepest()) {
            const Position point = world_point(collider.pose, found->point);
            report({.body = collider.id,
                    .depth = static_cast<float>(local.radius - found->distance),
                    .point = point,
                    .normal = world_direction(collider.pose, found->normal),
                    .surface = collider.surface_varies ? world.surface_at(collider, point) : collider.surface});
        }
    });
}

std::optional<Overlap> deepest_overlap(const World& world, const Position& origin, const Capsule& capsule,
                                       const QueryFilter& filter) {
    std::optional<Overlap> deepest;
    overlap_capsule(world, origin, capsule, filter, [&](const Overlap& overlap) {
        if (!deepest || std::pair{-overlap.depth, overlap.body} < std::pair{-deepest->depth, deepest->body}) {
            deepest = overlap;
        }
    });
    return deepest;
}

}  // namespace gambol
