#pragma once

#include "mover/kernel.hpp"
#include "mover/probe.hpp"

namespace gambol::mover::detail {

/// The plane that a walker stood on in the last step. Taking it for granted spares a probe most of its triangles: those
/// behind it are never measured. Those that lie in it are kept as a patch, which tells whether it is really there.
class KnownFloor {
public:
    /// m. A triangle whose corners are all this near to the plane lies in it.
    static constexpr float tolerance = 1e-4f;

    KnownFloor() { patch.count = 0; }

    /// `point` is in the scene's frame.
    void expect(Source source, Vec3 point, Vec3 normal) {
        source_ = source;
        normal_ = normal;
        point_ = point;
        patch.count = 0;
    }
    void forget() { source_ = {}; }

    [[nodiscard]] BodyId body() const { return source_.body; }
    [[nodiscard]] float level() const { return dot(point_, normal_); }
    /// Whether it can be a plane of a probe of `parts` that sees `selection`.
    [[nodiscard]] bool serves(std::span<const Capsule> parts, const Selection& selection) const {
        return source_.body && parts.size() == 1 && selection.admits(source_);
    }

    [[nodiscard]] Plane plane_under(const Capsule& part) const {
        const Vec3 end = dot(part.b - part.a, normal_) < 0.0f ? part.b : part.a;
        const float height = dot(end - point_, normal_);
        const Vec3 below = end - normal_ * height;
        return {.normal = normal_,
                // Rounding must not move the point under a body that stands still.
                .point = length_squared(below - point_) < 1e-12f ? point_ : below,
                .face_normal = normal_,
                .gap = height - part.radius,
                .stretch_min = -unlimited,
                .stretch_max = unlimited,
                .body = source_.body,
                .motion = source_.motion,
                .flat = true,
                .known_floor = true};
    }

    /// Whether the last probe that took it for granted found a face at `place`, which is on the plane.
    [[nodiscard]] bool is_face_at(Vec3 place, const Kernel& kernel) const {
        return patch.count <= Patch::capacity &&
               kernel.covers(patch, {place.x, place.y, place.z}, {normal_.x, normal_.y, normal_.z});
    }

    Patch patch;

private:
    Source source_;
    Vec3 normal_;
    Vec3 point_;
};

}  // namespace gambol::mover::detail
