#include <gambol/world/ray_caster.hpp>

#include <algorithm>

#include "world/hit_order.hpp"
#include "world/local_surface.hpp"
#include "world/precise.hpp"

namespace gambol {
namespace {

struct Entry {
    double fraction = 0.0;
    Precise normal{};  ///< Of any length; zero for a ray that starts inside.
};

/// The part of a ray that lies behind some planes.
struct Span {
    Entry in{};
    double out = 1.0;

    /// `height` is how far the ray's origin is in front of the plane, and `climb` how much the travel adds to that.
    void clip(const Precise& normal, double height, double climb) {
        if (climb < 0.0) {
            if (const double fraction = -height / climb; fraction >= in.fraction) {
                in = {fraction, normal};
            }
        } else if (height >= 0.0) {
            out = -1.0;
        } else if (climb > 0.0) {
            out = std::min(out, -height / climb);
        }
    }
    [[nodiscard]] bool empty() const { return in.fraction > out; }
};

/// Of two faces that lie against each other, one owns the plane between them, so that a ray down the seam of two floor
/// tiles hits one of them. A face that looks up never does: a ray along a floor hits nothing.
bool owns_its_plane(const Precise& normal) {
    const double level = normal.x != 0.0 ? normal.x : normal.z;
    return (normal.y != 0.0 ? normal.y : level) < 0.0;
}

/// Where `a t² + 2 b t + c`, which starts at `c` >= 0, first falls through zero.
std::optional<double> first_root(double a, double b, double c) {
    const double discriminant = b * b - a * c;
    const double divisor = std::sqrt(std::max(discriminant, 0.0)) - b;
    if (discriminant < 0.0 || divisor <= 0.0) {
        return std::nullopt;
    }
    return c / divisor;
}

std::optional<Entry> enter_sphere(const Precise& origin, const Precise& travel, const Precise& center, double radius) {
    const Precise offset = origin - center;
    const double outside = dot(offset, offset) - radius * radius;
    if (outside < 0.0) {
        return Entry{};
    }
    const auto fraction = first_root(dot(travel, travel), dot(offset, travel), outside);
    return fraction ? std::optional{Entry{*fraction, offset + travel * *fraction}} : std::nullopt;
}

std::optional<Entry> enter_cone(const Precise& origin, const Precise& travel, const Precise& a, const Precise& b,
                                double radius_a, double radius_b) {
    const double height = length(b - a);
    if (height <= 0.0) {
        return std::nullopt;
    }
    const Precise axis = (b - a) * (1.0 / height);
    const double climb = dot(travel, axis);
    Span span;
    span.clip(-axis, -dot(origin - a, axis), -climb);
    span.clip(axis, dot(origin - b, axis), climb);
    if (span.empty()) {
        return std::nullopt;
    }
    const Precise start = origin + travel * span.in.fraction - a;
    const double flare = (radius_b - radius_a) / height;
    const double radius = radius_a + flare * dot(start, axis);
    const Precise outward = start - axis * dot(start, axis);
    const Precise sideways = travel - axis * climb;
    const double outside = dot(outward, outward) - radius * radius;
    if (outside < 0.0) {
        return span.in;
    }
    const double widening = flare * climb;
    const auto further =
        first_root(dot(sideways, sideways) - widening * widening, dot(outward, sideways) - radius * widening, outside);
    if (!further || span.in.fraction + *further > span.out) {
        return std::nullopt;
    }
    return Entry{span.in.fraction + *further, normalized(outward + sideways * *further, {}) - axis * flare};
}

}  // namespace

void RayCaster::begin(const Collider& collider) {
    origin_ = Position{} + precise_local(collider.pose, ray_.origin);
    travel_ = Position{} + rotate(inverse(collider.pose.rotation), precise(ray_.travel));
    body_ = collider.id;
    rotation_ = collider.pose.rotation;
    surface_ = collider.surface;
    surface_varies_ = collider.surface_varies;
}

std::optional<Hit> RayCaster::hit_in(const World& world) const {
    return hit_surface_varies_ ? with_local_surface(*hit_, world) : hit_;
}

Aabb RayCaster::local_box() const {
    const Vec3 start = local_origin();
    const Vec3 end = start + local_travel() * fraction();
    return grown({min_each(start, end), max_each(start, end)}, 1e-5f + 1e-6f * (length(start) + length(end)));
}

void RayCaster::record(double fraction, Vec3 local_normal) {
    if (!(fraction >= 0.0 && static_cast<float>(fraction) <= this->fraction())) {
        return;
    }
    const Hit hit{.body = body_,
                  .fraction = std::abs(static_cast<float>(fraction)),
                  .point = ray_.origin + precise(ray_.travel) * fraction,
                  .normal = normalized(rotate(rotation_, local_normal), normalized(-ray_.travel, unit_y)),
                  .surface = surface_};
    if (!hit_ || comes_before(hit, *hit_, ray_.travel)) {
        hit_ = hit;
        hit_surface_varies_ = surface_varies_;
    }
}

void RayCaster::triangles(std::span<const Triangle> triangles) {
    const Precise origin = precise(origin_);
    const Precise travel = precise(travel_);
    for (const Triangle& triangle : triangles) {
        const Precise a = precise(triangle.a) - origin;
        const Precise b = precise(triangle.b) - origin;
        const Precise c = precise(triangle.c) - origin;
        // Two triangles that share an edge find exactly opposite sides for it, so no ray slips between them.
        const double side_ab = dot(travel, cross(a, b));
        const double side_bc = dot(travel, cross(b, c));
        const double side_ca = dot(travel, cross(c, a));
        if (std::min({side_ab, side_bc, side_ca}) < 0.0 && std::max({side_ab, side_bc, side_ca}) > 0.0) {
            continue;
        }
        const Precise normal = normalized(cross(b - a, c - a), {});
        const double climb = dot(normal, travel);
        if (climb * climb > 1e-24 * dot(travel, travel)) {
            record(dot(normal, a) / climb, rounded(climb < 0.0 ? normal : -normal));
        }
    }
}

void RayCaster::convex(std::span<const Triangle> faces) {
    Span span;
    bool grazes = false;
    for (const Triangle& face : faces) {
        const Precise corner = precise(face.a);
        const Precise normal = cross(precise(face.b) - corner, precise(face.c) - corner);
        const double height = dot(normal, precise(origin_) - corner);
        const double climb = dot(normal, precise(travel_));
        if (height == 0.0 && climb == 0.0 && owns_its_plane(normal)) {
            grazes = true;
        } else if (dot(normal, normal) > 0.0) {
            span.clip(normal, height, climb);
        }
        if (span.empty()) {
            return;
        }
    }
    if (!faces.empty() && (!grazes || span.in.fraction > 0.0)) {
        record(span.in.fraction, rounded(normalized(span.in.normal, {})));
    }
}

void RayCaster::round(const RoundSolid& solid) {
    const Precise origin = precise(origin_);
    const Precise travel = precise(travel_);
    const Precise a = precise(solid.a);
    const Precise b = precise(solid.b);
    std::optional<Entry> first = enter_sphere(origin, travel, a, solid.radius_a);
    const auto keep_first = [&](const std::optional<Entry>& entry) {
        if (entry && (!first || entry->fraction < first->fraction)) {
            first = entry;
        }
    };
    keep_first(enter_sphere(origin, travel, b, solid.radius_b));

    const double height = length(b - a);
    const double taper = static_cast<double>(solid.radius_a) - solid.radius_b;
    if (height > std::abs(taper)) {
        // The cone between the spheres touches each of them off its equator.
        const double sine = taper / height;
        const double cosine = std::sqrt(1.0 - sine * sine);
        const Precise lean = (b - a) * (sine / height);
        keep_first(enter_cone(origin, travel, a + lean * solid.radius_a, b + lean * solid.radius_b,
                              solid.radius_a * cosine, solid.radius_b * cosine));
    }
    if (first) {
        record(first->fraction, rounded(first->normal));
    }
}

void RayCaster::cylinder(const CylinderSolid& solid) {
    if (const auto entry = enter_cone(precise(origin_), precise(travel_), precise(solid.a), precise(solid.b),
                                      solid.radius_a, solid.radius_b)) {
        record(entry->fraction, rounded(entry->normal));
    }
}

}  // namespace gambol
