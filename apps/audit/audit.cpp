#include "audit/audit.hpp"

#include <algorithm>
#include <limits>

#include <gambol/core/random.hpp>

#include "audit/exact.hpp"

namespace gambol::app {
namespace {

using exact::Face;
using exact::Point;
using exact::point_of;
using exact::Segment;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr Bounds no_bounds{{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}};

void include(Point p, double margin, Bounds& box) {
    box.min = {std::min(box.min.x, p.x - margin), std::min(box.min.y, p.y - margin), std::min(box.min.z, p.z - margin)};
    box.max = {std::max(box.max.x, p.x + margin), std::max(box.max.y, p.y + margin), std::max(box.max.z, p.z + margin)};
}

Bounds bounds_of(const Segment& segment, double margin) {
    Bounds box = no_bounds;
    include(segment.a, margin, box);
    include(segment.b, margin, box);
    return box;
}

Segment axis_of(const Capsule& part, const Pose& pose) {
    return {exact::to_world(pose, point_of(part.a)), exact::to_world(pose, point_of(part.b))};
}

}  // namespace

/// One collider's geometry, in its own frame.
class Audit::Solid {
public:
    explicit Solid(const ColliderDescription& description) {
        const Vec3 scale = abs_each(description.scale);
        if (const auto* sphere = std::get_if<SphereShape>(&description.shape)) {
            radius_ = sphere->radius * scale.x;
        } else if (const auto* capsule = std::get_if<CapsuleShape>(&description.shape)) {
            radius_ = capsule->radius * scale.x;
            const double half = 0.5 * capsule->height * scale.y - radius_;
            core_ = {{0.0, -half, 0.0}, {0.0, half, 0.0}};
        } else {
            const MeshShape mesh = tessellate(description.shape, description.scale, 128);
            for (const auto& [a, b, c] : mesh.triangles) {
                faces_.push_back({point_of(mesh.vertices[a]), point_of(mesh.vertices[b]), point_of(mesh.vertices[c])});
            }
            convex_ = !std::holds_alternative<MeshShape>(description.shape) &&
                      !std::holds_alternative<HeightFieldShape>(description.shape);
        }
        boxes_.resize(4 * faces_.size() / leaf_size + 2);
        boxes_[1] = bounds_of(core_, radius_);
        if (!faces_.empty()) {
            build(1, faces_);
        }
    }

    [[nodiscard]] const Bounds& bounds() const { return boxes_[1]; }

    /// Returns the distance (m) from `axis` to this solid, or `limit` if that is less. It is negative inside the solid.
    [[nodiscard]] double distance(const Segment& axis, double limit) const {
        if (radius_ > 0.0) {
            return std::min(limit, exact::distance(axis, core_) - radius_);
        }
        const double inside = convex_ ? std::min(height(axis.a), height(axis.b)) : 0.0;
        return inside < 0.0 ? std::min(limit, inside) : search(1, faces_, axis, limit);
    }

private:
    static constexpr std::size_t leaf_size = 4;

    /// Builds a bounding volume hierarchy by splitting the faces at the median. The children of node n are 2n and 2n +
    /// 1.
    void build(std::size_t node, std::span<Face> faces) {
        Bounds box = no_bounds;
        for (const Face& face : faces) {
            for (const Point& corner : face) {
                include(corner, 0.0, box);
            }
        }
        boxes_[node] = box;
        if (faces.size() <= leaf_size) {
            return;
        }
        const Point size = point_of(box.max) - point_of(box.min);
        const int wider = size.x > size.y ? 0 : 1;
        const int axis = size[wider] > size.z ? wider : 2;
        const std::size_t half = faces.size() / 2;
        std::nth_element(
            faces.begin(), faces.begin() + static_cast<std::ptrdiff_t>(half), faces.end(),
            [axis](const Face& a, const Face& b) { return (a[0] + a[1] + a[2])[axis] < (b[0] + b[1] + b[2])[axis]; });
        build(2 * node, faces.first(half));
        build(2 * node + 1, faces.subspan(half));
    }

    [[nodiscard]] double search(std::size_t node, std::span<const Face> faces, const Segment& axis,
                                double limit) const {
        if (limit <= 0.0 || !overlaps(boxes_[node], bounds_of(axis, limit))) {
            return limit;
        }
        if (faces.size() <= leaf_size) {
            for (const Face& face : faces) {
                limit = std::min(limit, exact::distance(axis, face));
            }
            return limit;
        }
        const std::size_t half = faces.size() / 2;
        return search(2 * node + 1, faces.subspan(half), axis, search(2 * node, faces.first(half), axis, limit));
    }

    /// For a convex solid, gives minus the distance to the nearest face inside it, and a positive number outside.
    [[nodiscard]] double height(Point point) const {
        double highest = -infinity;
        for (std::size_t index = 0; index < faces_.size() && highest < 0.0; ++index) {
            const Face& face = faces_[index];
            const Point normal = cross(face[1] - face[0], face[2] - face[0]);
            highest = std::max(highest, dot(point - face[0], normal) / length(normal));
        }
        return highest;
    }

    std::vector<Face> faces_;
    std::vector<Bounds> boxes_;
    bool convex_ = false;
    Segment core_;  ///< A sphere or a capsule is this segment and `radius_`.
    double radius_ = 0.0;
};

std::size_t Audit::add(const ColliderDescription& description) {
    const bool blocks = (description.surface.tags & (tag::zones | tag::one_way)) == 0;
    entries_.push_back({blocks ? std::make_shared<Solid>(description) : nullptr, {}, no_bounds});
    set_pose(entries_.size() - 1, description.pose);
    return entries_.size() - 1;
}

void Audit::set_pose(std::size_t index, const Pose& pose) {
    Entry& entry = entries_[index];
    entry.pose = pose;
    entry.bounds = no_bounds;
    for (unsigned corner = 0; entry.solid && corner < 8; ++corner) {
        const auto& [low, high] = entry.solid->bounds();
        const Point local{(corner & 1U) != 0 ? low.x : high.x, (corner & 2U) != 0 ? low.y : high.y,
                          (corner & 4U) != 0 ? low.z : high.z};
        include(exact::to_world(pose, local), 0.0, entry.bounds);
    }
}

double Audit::gap(std::span<const Capsule> parts, const Pose& pose, double reach) const {
    if (!is_finite(pose)) {
        return -infinity;
    }
    double least = reach;
    for (const Capsule& part : parts) {
        const Segment axis = axis_of(part, pose);
        const double limit = part.radius + reach;
        const Bounds box = bounds_of(axis, limit);
        for (const Entry& entry : entries_) {
            if (overlaps(entry.bounds, box)) {
                const Segment local{exact::to_local(entry.pose, axis.a), exact::to_local(entry.pose, axis.b)};
                least = std::min(least, entry.solid->distance(local, limit) - part.radius);
            }
        }
    }
    return least;
}

bool Audit::path_is_free(std::span<const Capsule> parts, const Pose& from, const Pose& to, double margin) const {
    // This is conservative advancement. No point of a part's axis moves farther than `path`, so a gap shows that the
    // next gap / path of the motion is free.
    const double angle = angle_between(from.rotation, to.rotation);
    return std::all_of(parts.begin(), parts.end(), [&](const Capsule& part) {
        const double path = distance(from.position, to.position) + angle * std::max(length(part.a), length(part.b));
        const double reach = margin + std::clamp(path, 0.002, 0.5);
        for (double fraction = 0.0; fraction < 1.0;) {
            const double room = gap({&part, 1}, mix(from, to, static_cast<float>(fraction)), reach) - margin;
            if (room < 0.001) {
                return false;
            }
            fraction += path > 0.0 ? room / path : 1.0;
        }
        return true;
    });
}

bool Audit::crosses(std::span<const Capsule> parts, const Pose& from, const Pose& to, double detour) const {
    std::vector<Capsule> axes(parts.begin(), parts.end());
    for (Capsule& axis : axes) {
        axis.radius = 0.0f;
    }
    if (path_is_free(axes, from, to, 0.0)) {
        return false;
    }
    Random random;
    for (int attempt = 0; attempt < 400; ++attempt) {
        Pose waypoint = mix(from, to, random.unit());
        waypoint.rotation = mix(from.rotation, to.rotation, random.unit());
        const Vec3 aside = random.direction();
        waypoint.position += aside * (random.unit() * static_cast<float>(detour));
        if (path_is_free(axes, waypoint, to, 0.0) && path_is_free(axes, from, waypoint, 0.0)) {
            return false;
        }
    }
    return true;
}

double gap_between(std::span<const Capsule> first, const Pose& first_pose, std::span<const Capsule> second,
                   const Pose& second_pose) {
    double least = infinity;
    for (const Capsule& a : first) {
        for (const Capsule& b : second) {
            const double axes = exact::distance(axis_of(a, first_pose), axis_of(b, second_pose));
            least = std::min(least, axes - a.radius - b.radius);
        }
    }
    return least;
}

double deepest_between(std::span<const Capsule> parts, std::vector<Pose> poses) {
    double reach = 0.0;
    for (const Capsule& part : parts) {
        reach = std::max(reach, 2.0 * (std::max(length(part.a), length(part.b)) + part.radius));
    }
    std::sort(poses.begin(), poses.end(), [](const Pose& a, const Pose& b) { return a.position.x < b.position.x; });
    double deepest = 0.0;
    for (auto first = poses.begin(); first != poses.end(); ++first) {
        for (auto second = first + 1; second != poses.end() && second->position.x < first->position.x + reach;
             ++second) {
            if (distance(first->position, second->position) < reach) {
                deepest = std::max(deepest, -gap_between(parts, *first, parts, *second));
            }
        }
    }
    return deepest;
}

}  // namespace gambol::app
