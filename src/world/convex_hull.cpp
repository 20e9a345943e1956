#include "world/convex_hull.hpp"

#include <algorithm>
#include <queue>
#include <tuple>

#include "world/precise.hpp"

namespace gambol {
namespace {

using Corners = std::array<std::uint32_t, 3>;
using Cell = std::array<std::int64_t, 3>;

/// Which side of a face a point is on is decided on a grid this fine, in exact integers, so that rounding can never
/// tear the hull open. It is the finest whose volumes fit 64 bits.
constexpr double grid_size = 1 << 20;

class HullBuilder {
public:
    explicit HullBuilder(std::span<const Vec3> points) {
        Aabb box = empty_aabb;
        for (const Vec3 point : points) {
            box = merged(box, point);
        }
        const auto cell = [&](Vec3 point, int axis) {
            const double width = static_cast<double>(box.max[axis]) - box.min[axis];
            const double fraction = width > 0.0 ? (static_cast<double>(point[axis]) - box.min[axis]) / width : 0.0;
            return static_cast<std::int64_t>(std::floor((fraction - 0.5) * grid_size + 0.5));
        };
        for (const Vec3 point : points) {
            cells_.push_back({cell(point, 0), cell(point, 1), cell(point, 2)});
        }
    }

    std::vector<Corners> build(std::size_t max_corners) {
        if (cells_.size() < 4 || !start_with_tetrahedron()) {
            return {};
        }
        if (cells_.size() <= max_corners) {
            grow_in_order();
        } else {
            grow_farthest_first(max_corners);
        }
        std::vector<Corners> hull;
        for (const Face& face : faces_) {
            if (!face.buried) {
                hull.push_back(face.corners);
            }
        }
        return hull;
    }

private:
    struct Face {
        Corners corners;
        bool buried = false;
    };

    /// The point that lies farthest in front of a face.
    struct Apex {
        double height = 0.0;  ///< In cells.
        std::uint32_t point = 0;
    };

    /// In cells. A point nearer to a face than this lies in it but for rounding, and would only add slivers.
    static constexpr double tolerance = 4.0;

    [[nodiscard]] Precise at(std::uint32_t point) const {
        const Cell& cell = cells_[point];
        return {static_cast<double>(cell[0]), static_cast<double>(cell[1]), static_cast<double>(cell[2])};
    }

    [[nodiscard]] bool is_in_front(const Corners& face, std::uint32_t point) const {
        const auto from_first = [&](std::uint32_t other) {
            const Cell& first = cells_[face[0]];
            return Cell{cells_[other][0] - first[0], cells_[other][1] - first[1], cells_[other][2] - first[2]};
        };
        const Cell u = from_first(face[1]);
        const Cell v = from_first(face[2]);
        const Cell w = from_first(point);
        const std::int64_t volume = (u[1] * v[2] - u[2] * v[1]) * w[0] + (u[2] * v[0] - u[0] * v[2]) * w[1] +
                                    (u[0] * v[1] - u[1] * v[0]) * w[2];
        return volume > 0;
    }

    [[nodiscard]] Precise normal_of(const Corners& face) const {
        return normalized(cross(at(face[1]) - at(face[0]), at(face[2]) - at(face[0])), {});
    }

    /// The point with the greatest `reach`, if that is over the tolerance. Among near equals the one farthest from the
    /// middle wins, which is a true corner and not a point along an edge.
    template <class Reach> [[nodiscard]] std::optional<std::uint32_t> farthest(const Reach& reach) const {
        std::optional<std::uint32_t> best;
        double best_score = 0.0;
        for (std::uint32_t point = 0; point < cells_.size(); ++point) {
            const double distance = reach(at(point));
            const double score = distance + dot(at(point), at(point)) * (0.01 / grid_size);
            if (distance > tolerance && score > best_score) {
                best = point;
                best_score = score;
            }
        }
        return best;
    }

    bool start_with_tetrahedron() {
        const std::uint32_t a = farthest([](const Precise& point) { return length(point); }).value_or(0);
        const std::uint32_t b = farthest([&](const Precise& point) { return length(point - at(a)); }).value_or(a);
        const Precise along = normalized(at(b) - at(a), {});
        const std::uint32_t c =
            farthest([&](const Precise& point) { return length(cross(point - at(a), along)); }).value_or(a);
        const Precise normal = normal_of({a, b, c});
        const auto apex = farthest([&](const Precise& point) { return std::abs(dot(point - at(a), normal)); });
        if (!apex) {
            return false;
        }
        const Corners base = is_in_front({a, b, c}, *apex) ? Corners{a, c, b} : Corners{a, b, c};
        faces_ = {{base}, {{base[1], base[0], *apex}}, {{base[2], base[1], *apex}}, {{base[0], base[2], *apex}}};
        return true;
    }

    [[nodiscard]] std::optional<Apex> apex_beyond(const Corners& face) const {
        const Precise normal = normal_of(face);
        const auto height = [&](const Precise& point) { return dot(point - at(face[0]), normal); };
        const std::optional<std::uint32_t> point = farthest(height);
        return point ? std::optional(Apex{height(at(*point)), *point}) : std::nullopt;
    }

    /// Faces are only ever appended, so one pass visits them all.
    void grow_in_order() {
        for (std::size_t index = 0; index < faces_.size(); ++index) {  // NOLINT(modernize-loop-convert): it grows.
            if (const auto apex = faces_[index].buried ? std::nullopt : apex_beyond(faces_[index].corners)) {
                grow_to(apex->point);
            }
        }
    }

    /// The points that there is no room for are then those that lie nearest to the hull.
    void grow_farthest_first(std::size_t max_corners) {
        std::priority_queue<std::tuple<double, std::uint32_t, std::size_t>> waiting;  // Height, apex and face.
        for (std::size_t corners = 4, measured = 0; corners < max_corners;) {
            for (; measured < faces_.size(); ++measured) {
                if (const std::optional<Apex> apex = apex_beyond(faces_[measured].corners)) {
                    waiting.emplace(apex->height, apex->point, measured);
                }
            }
            if (waiting.empty()) {
                return;
            }
            const auto [height, point, face] = waiting.top();
            waiting.pop();
            if (!faces_[face].buried) {
                grow_to(point);
                ++corners;
            }
        }
    }

    void grow_to(std::uint32_t apex) {
        std::vector<std::array<std::uint32_t, 2>> edges;
        for (Face& face : faces_) {
            if (!face.buried && is_in_front(face.corners, apex)) {
                face.buried = true;
                const auto [a, b, c] = face.corners;
                edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
            }
        }
        std::sort(edges.begin(), edges.end());
        for (const auto& [from, to] : edges) {
            const bool on_horizon = !std::binary_search(edges.begin(), edges.end(), std::array{to, from});
            if (on_horizon) {
                faces_.push_back({{from, to, apex}});
            }
        }
    }

    std::vector<Cell> cells_;
    std::vector<Face> faces_;
};

}  // namespace

MeshShape convex_hull(std::span<const Vec3> points, std::size_t max_corners) {
    return {.vertices = {points.begin(), points.end()}, .triangles = HullBuilder(points).build(max_corners)};
}

}  // namespace gambol
