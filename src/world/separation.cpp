// The separation of two convex things is the widest gap between them along any direction, and that holds from inside
// too, where every gap is negative. For a segment the best direction is either the best for one of its ends, or at
// right angles to it. So each solid lists those few directions, and the widest gap wins.

#include "world/separation.hpp"

#include <algorithm>

namespace gambol {
namespace {

constexpr double infinite = 1e300;
/// m. Lengths that differ by less are the same but for rounding.
constexpr double tie = 1e-9;

Precise flatten(const Precise& v, const Precise& normal) { return v - normal * dot(v, normal); }

Precise any_perpendicular(const Precise& v) {
    return normalized(cross(v, std::abs(v.z) < 0.9 ? Precise{0, 0, 1} : Precise{1, 0, 0}), {1, 0, 0});
}

/// The direction of `v` at right angles to the unit vector `axis`, or `fallback` where `v` lies along it.
Precise direction_across(const Precise& v, const Precise& axis, const Precise& fallback) {
    const Precise across = flatten(v, axis);
    return dot(across, across) > 1e-24 * dot(v, v) ? normalized(flatten(across, axis), fallback) : fallback;
}

Precise nearest_on(const Segment& segment, const Precise& point) {
    const Precise along = segment.b - segment.a;
    const double squared = dot(along, along);
    return squared > 0.0 ? segment.a + along * std::clamp(dot(point - segment.a, along) / squared, 0.0, 1.0)
                         : segment.a;
}

/// The shortest link from a point of `from` to a point of `to`.
Segment link_between(const Segment& from, const Segment& to) {
    const Precise along = from.b - from.a;
    const Precise normal = cross(along, to.b - to.a);
    const double squared = dot(normal, normal);
    const double fraction = squared > 0.0 ? dot(cross(to.a - from.a, to.b - to.a), normal) / squared : 0.0;
    const Precise end = nearest_on(to, from.a + along * std::clamp(fraction, 0.0, 1.0));
    return {nearest_on(from, end), end};
}

double lowest_along(const Segment& segment, const Precise& normal) {
    return std::min(dot(segment.a, normal), dot(segment.b, normal));
}

/// `segment`, moved along the normal until it just touches.
Segment touching(const Segment& segment, const PreciseSeparation& found) {
    const Precise shift = found.normal * found.distance;
    return {segment.a - shift, segment.b - shift};
}

/// The contact on a solid that is the hull of two ends, given the farthest point of each along the normal.
Precise contact_between(const Segment& ends, const Segment& segment, const PreciseSeparation& found) {
    const double lead = dot(ends.a - ends.b, found.normal);
    if (std::abs(lead) > tie) {
        return lead > 0.0 ? ends.a : ends.b;
    }
    return link_between(touching(segment, found), ends).b;
}

void keep_wider(const Precise& normal, double gap, PreciseSeparation& best) {
    if (gap > best.distance) {
        best = {gap, normal};
    }
}

/// The outward normal nearest to `offset` of the hull of a sphere at 0 and one at `axis` that is `taper` smaller.
/// `sideways` serves for a point on the axis.
Precise round_normal(const Precise& offset, const Precise& axis, double taper, const Precise& sideways) {
    const double height = length(axis);
    if (height <= std::abs(taper) + tie) {
        return normalized(taper >= 0.0 ? offset : offset - axis, sideways);
    }
    const Precise up = axis * (1.0 / height);
    const Precise out = direction_across(offset, up, sideways);
    const double sine = taper / height;
    const double cosine = std::sqrt(1.0 - sine * sine);
    const double along_side = dot(offset, up * cosine - out * sine);
    if (along_side < -tie) {
        return normalized(offset, out);
    }
    return along_side > height * cosine + tie ? normalized(offset - axis, out) : out * cosine + up * sine;
}

struct Planar {
    double x = 0.0;
    double y = 0.0;
};

/// The normal, of any length, where an ellipse with half axes `radius` and `radius * squash` comes nearest to `point`.
/// With `side` -1 it is the nearest place beyond the long axis instead, where there is one.
Planar ellipse_normal(Planar point, double radius, double squash, double side) {
    // The normal is (x / (s + spread), y / s) for the s that puts its foot on the ellipse. Newton's method on the
    // inverse of the foot's scaled length comes at that s from one side, in a few steps.
    const double y = std::copysign(std::max(std::abs(point.y), 1e-12), point.y);
    const double long_term = std::abs(radius * point.x);
    const double short_term = std::abs(radius * squash * y);
    const double spread = radius * radius * (1.0 - squash * squash);
    double s = side > 0.0 ? std::max(short_term, long_term - spread) : -short_term;
    for (int step = 0; step < 64 && s + spread > 0.0; ++step) {
        const double cosine = long_term / (s + spread);
        const double sine = short_term / s;
        const double squared = cosine * cosine + sine * sine;
        const double slope = cosine * cosine / (s + spread) + sine * sine / s;
        if (squared < 1.0 + 1e-13 || slope * side <= 0.0) {
            break;
        }
        s += squared * (std::sqrt(squared) - 1.0) / slope;
    }
    return s + spread > 0.0 ? Planar{point.x / (s + spread), y / s} : Planar{0.0, -y};
}

/// A segment against a cylinder or cone.
class ConeProblem {
public:
    ConeProblem(const Segment& segment, const CylinderSolid& solid)
        : segment_(segment),
          rims_{{precise(solid.a), solid.radius_a}, {precise(solid.b), solid.radius_b}},
          up_(normalized(rims_[1].center - rims_[0].center, {0, 1, 0})) {
        const double height = length(rims_[1].center - rims_[0].center);
        const double taper = rims_[0].radius - rims_[1].radius;
        const double slant = std::sqrt(height * height + taper * taper);
        side_ = slant > 0.0 ? Planar{height / slant, taper / slant} : Planar{1.0, 0.0};
    }

    PreciseSeparation solve() {
        consider(up_);
        consider(-up_);
        const bool settled = try_end(segment_.a, segment_.b) || try_end(segment_.b, segment_.a);
        if (const Precise along = segment_.b - segment_.a; !settled && dot(along, along) > 0.0) {
            try_across(normalized(along, up_));
        }
        best_.point = contact();
        return best_;
    }

private:
    struct Rim {
        Precise center;
        double radius;
    };

    void consider(const Precise& normal) {
        const double outward = length(flatten(normal, up_));
        const auto reach = [&](const Rim& rim) { return dot(rim.center, normal) + rim.radius * outward; };
        keep_wider(normal, lowest_along(segment_, normal) - std::max(reach(rims_[0]), reach(rims_[1])), best_);
    }

    /// True if `end` is outside and no other point of the segment is nearer.
    bool try_end(const Precise& end, const Precise& other_end) {
        const Precise out = direction_across(end - rims_[0].center, up_, any_perpendicular(up_));
        consider(out * side_.x + up_ * side_.y);
        for (const Rim& rim : rims_) {
            consider(normalized(end - rim.center - out * rim.radius, out));
        }
        if (best_.distance <= 0.0 || dot(other_end - end, best_.normal) < 0.0) {
            return false;
        }
        const Precise link = end - contact();
        return length(link) <= best_.distance + tie;
    }

    /// Seen along the segment, it is a point, and the solid is two ellipses joined by straight sides.
    void try_across(const Precise& along) {
        const Precise short_axis = direction_across(up_, along, any_perpendicular(along));
        const Precise long_axis = cross(short_axis, along);
        if (const double tilt = dot(short_axis, up_); tilt > std::abs(side_.y)) {
            const double sine = side_.y / tilt;
            const double cosine = std::sqrt(1.0 - sine * sine);
            consider(short_axis * sine + long_axis * cosine);
            consider(short_axis * sine - long_axis * cosine);
        }
        const double squash = std::clamp(std::abs(dot(along, up_)), 1e-9, 1.0);
        for (const double side : {1.0, -1.0}) {
            for (const Rim& rim : rims_) {
                const Precise offset = segment_.a - rim.center;
                const Planar normal = ellipse_normal({dot(offset, long_axis), dot(offset, short_axis)},
                                                     std::max(rim.radius, tie), squash, side);
                consider(normalized(long_axis * normal.x + short_axis * normal.y, long_axis));
            }
            if (best_.distance > 0.0) {
                return;
            }
        }
    }

    [[nodiscard]] Precise contact() const {
        const Precise normal = best_.normal;
        if (length(flatten(normal, up_)) > 1e-7) {
            const Precise out = direction_across(normal, up_, {});
            return contact_between({rims_[0].center + out * rims_[0].radius, rims_[1].center + out * rims_[1].radius},
                                   segment_, best_);
        }
        const Rim& cap = rims_[dot(normal, up_) > 0.0 ? 1 : 0];
        const double rise = dot(segment_.b - segment_.a, normal);
        const Precise low_end = rise > 0.0 ? segment_.a : segment_.b;
        const Precise low = std::abs(rise) > 1e-6 ? low_end : nearest_on(touching(segment_, best_), cap.center);
        const Precise offset = flatten(low - cap.center, up_);
        return cap.center + (length(offset) > cap.radius ? offset * (cap.radius / length(offset)) : offset);
    }

    Segment segment_;
    Rim rims_[2];
    Precise up_;
    Planar side_;  ///< The side's normal: outward, and along the axis.
    PreciseSeparation best_{-infinite};
};

struct Face {
    explicit Face(const Triangle& triangle)
        : corners{precise(triangle.a), precise(triangle.b), precise(triangle.c)},
          normal(normalized(cross(corners[1] - corners[0], corners[2] - corners[0]), {})) {}

    [[nodiscard]] bool has_area() const { return dot(normal, normal) > 0.0; }
    [[nodiscard]] Segment edge(int index) const { return {corners[index], corners[(index + 1) % 3]}; }
    [[nodiscard]] double height_of(const Precise& point) const { return dot(point - corners[0], normal); }

    /// Whether `point` lies straight above or below the face.
    [[nodiscard]] bool covers(const Precise& point) const {
        const auto inside = [&](const Segment& side) {
            return dot(cross(side.b - side.a, point - side.a), normal) >= 0.0;
        };
        return has_area() && inside(edge(0)) && inside(edge(1)) && inside(edge(2));
    }

    /// For a segment that does not pass through the face.
    [[nodiscard]] PreciseSeparation nearest_to(const Segment& segment) const {
        PreciseSeparation best{infinite};
        for (const Precise& end : {segment.a, segment.b}) {
            if (const double height = height_of(end); std::abs(height) < best.distance && covers(end)) {
                best = {std::abs(height), side_of(segment), end - normal * height};
            }
        }
        for (int index = 0; index < 3; ++index) {
            const Segment link = link_between(segment, edge(index));
            if (const double distance = length(link.a - link.b); distance < best.distance - 1e-12) {
                best = {distance, distance > tie ? (link.a - link.b) * (1.0 / distance) : side_of(segment), link.b};
            }
        }
        return best;
    }

    /// The normal of the side that the segment's middle is on.
    [[nodiscard]] Precise side_of(const Segment& segment) const {
        if (!has_area()) {
            return {0, 1, 0};
        }
        return height_of(segment.a) + height_of(segment.b) < 0.0 ? -normal : normal;
    }

    Precise corners[3];
    Precise normal;
};

bool enters(const Segment& segment, std::span<const Triangle> faces) {
    double in = 0.0;
    double out = 1.0;
    for (const Triangle& triangle : faces) {
        const Face face(triangle);
        const double from = face.height_of(segment.a) - tie;
        const double to = face.height_of(segment.b) - tie;
        if (from > 0.0 && to > 0.0) {
            return false;
        }
        if (from > 0.0) {
            in = std::max(in, from / (from - to));
        } else if (to > 0.0) {
            out = std::min(out, from / (from - to));
        }
    }
    return in <= out;
}

/// The short way out of a convex solid: through a face, or past an edge at right angles to the segment.
PreciseSeparation way_out(const Segment& segment, std::span<const Triangle> faces) {
    PreciseSeparation best{-infinite, {0, 1, 0}};
    for (const Triangle& triangle : faces) {
        if (const Face face(triangle); face.has_area()) {
            keep_wider(face.normal, std::min(face.height_of(segment.a), face.height_of(segment.b)), best);
        }
    }
    const Precise along = segment.b - segment.a;
    const auto try_edge = [&](const Face& face, const Segment& edge) {
        const Precise across = normalized(cross(edge.b - edge.a, along), {});
        const Precise normal = dot(across, face.normal) < 0.0 ? -across : across;
        const double low = lowest_along(segment, normal);
        double gap = dot(normal, normal) > 0.0 ? low - dot(edge.a, normal) : -infinite;
        for (std::size_t index = 0; index < faces.size() && gap > best.distance + tie; ++index) {
            const auto& [a, b, c] = faces[index];
            gap = std::min(gap,
                           low - std::max({dot(precise(a), normal), dot(precise(b), normal), dot(precise(c), normal)}));
        }
        if (gap > best.distance + tie) {
            best = {gap, normal};
        }
    };
    for (std::size_t index = 0; index < faces.size() && dot(along, along) > 0.0; ++index) {
        const Face face(faces[index]);
        for (int edge = 0; edge < 3; ++edge) {
            try_edge(face, face.edge(edge));
        }
    }
    return best;
}

PreciseSeparation nearest_face(const Segment& segment, std::span<const Triangle> faces) {
    PreciseSeparation best{infinite, {0, 1, 0}};
    for (const Triangle& triangle : faces) {
        // The nearest point is on a face that some of the segment is in front of.
        const Face face(triangle);
        const auto [low, high] = std::minmax({face.height_of(segment.a), face.height_of(segment.b)});
        if (high > -1e-6 && low < best.distance) {
            const PreciseSeparation found = face.nearest_to(segment);
            best = found.distance < best.distance ? found : best;
        }
    }
    return best;
}

Separation rounded(const PreciseSeparation& found) {
    return {static_cast<float>(found.distance), rounded(found.normal), rounded(found.point)};
}

}  // namespace

PreciseSeparation separation(const Segment& segment, const RoundSolid& solid) {
    const Precise a = precise(solid.a);
    const Precise b = precise(solid.b);
    const double taper = static_cast<double>(solid.radius_a) - solid.radius_b;
    PreciseSeparation best{-infinite};
    const auto consider = [&](const Precise& normal) {
        const double reach = std::max(dot(a, normal) + solid.radius_a, dot(b, normal) + solid.radius_b);
        keep_wider(normal, lowest_along(segment, normal) - reach, best);
    };
    const Precise sideways = any_perpendicular(normalized(b - a, {1, 0, 0}));
    consider(round_normal(segment.a - a, b - a, taper, sideways));
    if (const Precise along = normalized(segment.b - segment.a, {}); dot(along, along) > 0.0) {
        consider(round_normal(segment.b - a, b - a, taper, sideways));
        // Seen along the segment, the solid is still the hull of two circles.
        const Precise axis = flatten(b - a, along);
        const Precise across = cross(along, direction_across(b - a, along, any_perpendicular(along)));
        consider(direction_across(round_normal(flatten(segment.a - a, along), axis, taper, across), along, across));
        consider(across);
    }
    best.point = contact_between({a + best.normal * solid.radius_a, b + best.normal * solid.radius_b}, segment, best);
    return best;
}

PreciseSeparation separation(const Segment& segment, const CylinderSolid& solid) {
    return ConeProblem(segment, solid).solve();
}

PreciseSeparation separation(const Segment& segment, const Triangle& triangle) {
    const Face face(triangle);
    const double from = face.height_of(segment.a);
    const double to = face.height_of(segment.b);
    if (from * to < 0.0) {
        if (const Precise crossing = segment.a + (segment.b - segment.a) * (from / (from - to));
            face.covers(crossing)) {
            return {-std::min(std::abs(from), std::abs(to)), face.side_of(segment), crossing};
        }
    }
    return face.nearest_to(segment);
}

std::optional<PreciseSeparation> way_out_of(const Segment& segment, std::span<const Triangle> faces) {
    return !faces.empty() && enters(segment, faces) ? std::optional{way_out(segment, faces)} : std::nullopt;
}

PreciseSeparation separation(const Segment& segment, std::span<const Triangle> faces) {
    std::optional<PreciseSeparation> inside = way_out_of(segment, faces);
    if (!inside) {
        return nearest_face(segment, faces);
    }
    inside->point = nearest_face(touching(segment, *inside), faces).point;
    return *inside;
}

Separation separation(Vec3 a, Vec3 b, const RoundSolid& solid) {
    return rounded(separation(Segment{precise(a), precise(b)}, solid));
}

Separation separation(Vec3 a, Vec3 b, const CylinderSolid& solid) {
    return rounded(separation(Segment{precise(a), precise(b)}, solid));
}

}  // namespace gambol
