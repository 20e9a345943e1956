// Points on the model's surface are split in two, again and again, wherever that saves the most volume. Then the
// capsules trade points, and each shrinks to those that no other holds.

#include "fit/fit.hpp"

#include <algorithm>
#include <numeric>

#include <gambol/core/random.hpp>
#include <gambol/world/static_world.hpp>

#include "audit/audit.hpp"
#include "fit/enclose.hpp"

namespace gambol::app {
namespace {

using Points = std::vector<Vec3>;
using Capsules = std::vector<Capsule>;

/// `count` points spread evenly over the surface, and the corners of up to `count` triangles, or none without area.
Points sample_surface(const MeshShape& model, std::size_t count, Random& random) {
    const auto triangle_at = [&](std::size_t index) {
        const auto& [a, b, c] = model.triangles[index];
        return Triangle{model.vertices[a], model.vertices[b], model.vertices[c]};
    };
    std::vector<double> area_up_to(model.triangles.size());
    double area = 0.0;
    for (std::size_t index = 0; index < area_up_to.size(); ++index) {
        area_up_to[index] = area += length(area_normal(triangle_at(index)));
    }
    Points points;
    for (std::size_t sample = 0; sample < count && area > 0.0; ++sample) {
        const double place = area * (static_cast<double>(sample) + 0.5) / static_cast<double>(count);
        const auto index = std::lower_bound(area_up_to.begin(), area_up_to.end(), place) - area_up_to.begin();
        const auto [a, b, c] = triangle_at(index);
        // One in four lies on an edge, where a surface sticks out most.
        const float outward = sample % 4 == 0 ? 1.0f : std::sqrt(random.unit());
        const std::array corners{a, b, c, a, b};
        const int first = random.below(3);
        points.push_back(mix(corners[first], mix(corners[first + 1], corners[first + 2], random.unit()), outward));
    }
    const std::size_t stride = 1 + 3 * model.triangles.size() / count;
    for (std::size_t index = 0; index < model.triangles.size() && area > 0.0; index += stride) {
        const auto [a, b, c] = triangle_at(index);
        points.insert(points.end(), {a, b, c});
    }
    return points;
}

std::size_t nearest_to(Vec3 point, std::span<const Capsule> parts) {
    std::size_t nearest = 0;
    float least = 3e38f;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (const float height = height_over(parts[index], point); height < least) {
            least = height;
            nearest = index;
        }
    }
    return nearest;
}

float height_over(std::span<const Capsule> parts, Vec3 point) {
    return app::height_over(parts[nearest_to(point, parts)], point);
}

std::vector<Points> group_by_nearest(const Points& points, std::span<const Capsule> parts) {
    std::vector<Points> groups(parts.size());
    for (const Vec3 point : points) {
        groups[nearest_to(point, parts)].push_back(point);
    }
    return groups;
}

float total_volume(const Capsules& parts) {
    return std::accumulate(parts.begin(), parts.end(), 0.0f,
                           [](float sum, const Capsule& part) { return sum + volume_of(part); });
}

class Fitter {
public:
    explicit Fitter(float min_radius) : min_radius_(min_radius) {}

    Capsules fit(const Points& points, std::size_t count) {
        std::vector<Cluster> clusters{cluster_of(points, count > 1)};
        while (clusters.size() < count) {
            const auto best = std::max_element(clusters.begin(), clusters.end(),
                                               [](const Cluster& a, const Cluster& b) { return a.saving < b.saving; });
            if (best->halves.empty()) {
                break;
            }
            const std::vector<Points> halves = std::move(best->halves);
            const bool more = clusters.size() + 1 < count;
            *best = cluster_of(halves[0], more);
            clusters.push_back(cluster_of(halves[1], more));
        }
        Capsules best;
        Capsules guides;
        for (const Cluster& cluster : clusters) {
            best.push_back(cluster.capsule);
            guides.push_back(typical_capsule(cluster.points));
        }
        shrink(points, fine, best);
        for (int round = 0; round < 4; ++round) {
            if (Capsules tried = settle(points, 2, fine, guides);
                !tried.empty() && total_volume(tried) < total_volume(best)) {
                best = std::move(tried);
            }
        }
        shrink(points, fine, best);
        return best;
    }

private:
    static constexpr int rough = 0;
    static constexpr int fine = 7;

    struct Cluster {
        Points points;
        Capsule capsule;
        std::vector<Points> halves{};  ///< Its best split, if it has one.
        float saving = -3e38f;         ///< m³, by that split.
    };

    Cluster cluster_of(const Points& points, bool may_split) {
        Cluster cluster{points, enclosing_capsule(points, min_radius_, fine)};
        const auto any_point = [&] { return points[random_.below(static_cast<int>(points.size()))]; };
        for (int attempt = 0; may_split && attempt < 16; ++attempt) {
            // Starting from points finds blobs side by side, and starting from lines finds limbs that cross.
            Capsules guides(2);
            for (Capsule& guide : guides) {
                guide.a = any_point();
                guide.b = attempt % 4 == 0 ? guide.a : any_point();
            }
            const Capsules pair = settle(points, 6, rough, guides);
            if (const float saving = volume_of(cluster.capsule) - total_volume(pair);
                !pair.empty() && saving > cluster.saving) {
                std::vector<Points> halves = group_by_nearest(points, pair);
                if (!halves[0].empty() && !halves[1].empty()) {
                    cluster.saving = saving;
                    cluster.halves = std::move(halves);
                }
            }
        }
        return cluster;
    }

    /// Moves each guide to the points nearest it, `rounds` times, and returns capsules around those points; or none if
    /// a guide is left without any.
    Capsules settle(const Points& points, int rounds, int refinements, Capsules& guides) const {
        std::vector<Points> groups;
        for (int round = 0; round < rounds; ++round) {
            groups = group_by_nearest(points, guides);
            if (std::any_of(groups.begin(), groups.end(), [](const Points& group) { return group.empty(); })) {
                return {};
            }
            std::transform(groups.begin(), groups.end(), guides.begin(), typical_capsule);
        }
        Capsules parts;
        for (const Points& group : groups) {
            parts.push_back(enclosing_capsule(group, min_radius_, refinements));
        }
        shrink(points, refinements, parts);
        return parts;
    }

    /// Refits each capsule to the points that it alone holds.
    void shrink(const Points& points, int refinements, Capsules& parts) const {
        const float rounding = 0.01f * min_radius_;
        for (Capsule& part : parts) {
            Points own;
            std::copy_if(points.begin(), points.end(), std::back_inserter(own), [&](Vec3 point) {
                const auto holds = [&](const Capsule& other) { return app::height_over(other, point) <= rounding; };
                return holds(part) && std::count_if(parts.begin(), parts.end(), holds) == 1;
            });
            if (!own.empty()) {
                const Capsule tried = enclosing_capsule(own, min_radius_, refinements);
                part = volume_of(tried) < volume_of(part) ? tried : part;
            }
        }
    }

    float min_radius_;
    Random random_;
};

/// Calls `visit` for every corner of the model, and for many points between.
void for_each_check_point(const MeshShape& model, std::uint64_t seed, FunctionRef<void(Vec3)> visit) {
    Random random{seed};
    for (const Vec3 point : sample_surface(model, 20000, random)) {
        visit(point);
    }
    std::vector<bool> seen(model.vertices.size());
    for (const auto& triangle : model.triangles) {
        for (const std::uint32_t corner : triangle) {
            if (!seen[corner]) {
                seen[corner] = true;
                visit(model.vertices[corner]);
            }
        }
    }
}

Aabb box_around(const Points& points) {
    return std::accumulate(points.begin(), points.end(), empty_aabb,
                           [](const Aabb& box, Vec3 point) { return merged(box, point); });
}

/// Models are seldom watertight, so a point counts as inside if the model hides it from all sides.
bool is_enclosed(Vec3 point, const World& model, float reach) {
    constexpr std::array<Vec3, 3> axes{{{1, 0.02f, 0.03f}, {0.03f, 1, 0.02f}, {0.02f, 0.03f, 1}}};
    return std::all_of(axes.begin(), axes.end(), [&](Vec3 axis) {
        return model.cast_ray({to_position(point), axis * reach}, {}) &&
               model.cast_ray({to_position(point), axis * -reach}, {});
    });
}

}  // namespace

Result<Capsules> fit_capsules(const MeshShape& model, int count, float slack) {
    Random random;
    Points points = sample_surface(model, 1200 + 60 * static_cast<std::size_t>(count), random);
    if (points.empty()) {
        return Error{"the model has no triangles with any area"};
    }
    // Fitting at unit size about the middle keeps floats precise, whatever the model's units and origin.
    const Aabb box = box_around(points);
    const Vec3 center = center_of(box);
    const float size = length(half_size_of(box));
    for (Vec3& point : points) {
        point = (point - center) / size;
    }
    constexpr float thinnest = 0.005f;
    Capsules parts = Fitter(thinnest).fit(points, count);
    for (Capsule& part : parts) {
        part = {center + part.a * size, center + part.b * size, part.radius * size};
    }
    for_each_check_point(model, 1, [&](Vec3 point) {
        Capsule& nearest = parts[nearest_to(point, parts)];
        nearest.radius += std::max(app::height_over(nearest, point), 0.0f);
    });
    std::sort(parts.begin(), parts.end(),
              [](const Capsule& a, const Capsule& b) { return volume_of(a) > volume_of(b); });
    for (Capsule& part : parts) {
        part.radius = std::max(part.radius - slack, thinnest * size);
    }
    return parts;
}

FitQuality measure_fit(const MeshShape& model, std::span<const Capsule> parts) {
    FitQuality quality;
    for_each_check_point(model, 2, [&](Vec3 point) {
        quality.model_outside = std::max(quality.model_outside, height_over(parts, point));
    });

    StaticWorld solid;
    [[maybe_unused]] const bool added = static_cast<bool>(solid.add({model}));
    assert(added);
    Audit audit;
    audit.add({model});
    const float reach = 4.0f * length(half_size_of(box_around(model.vertices)));
    Random random;
    for (const Capsule& part : parts) {
        const Vec3 axis = normalized(part.b - part.a, unit_y);
        for (std::size_t sample = 0; sample < 200 + 4000 / parts.size(); ++sample) {
            const Vec3 outward = random.direction();
            const Vec3 end = dot(outward, axis) > 0.0f ? part.b : part.a;
            const Vec3 point =
                sample % 2 == 0 ? end + outward * part.radius
                                : mix(part.a, part.b, random.unit()) + normalized(flatten(outward, axis)) * part.radius;
            // Most points are nearer than the farthest so far, which is quick to tell.
            const Capsule speck{point, point, 0.0f};
            if (audit.gap({&speck, 1}, {}, quality.parts_outside) >= quality.parts_outside &&
                !is_enclosed(point, solid, reach)) {
                quality.parts_outside = static_cast<float>(audit.gap({&speck, 1}, {}, reach));
            }
        }
    }
    return quality;
}

}  // namespace gambol::app
