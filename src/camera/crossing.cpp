#include "camera/crossing.hpp"

#include <algorithm>
#include <tuple>

#include "camera/sides.hpp"
#include "world/boxes.hpp"

namespace gambol::camera {
namespace {

/// m by which each volume is grown, so that rounding leaves no crack between neighbours. The active one is grown twice
/// as much, so that a target at rest on a boundary does not flicker.
constexpr float overlap = 0.001f;

/// m of path within which two boundaries count as one.
constexpr float tie_tolerance = 0.0002f;

/// Beyond this many boundaries in one update, the trace skips to the end of the path.
constexpr int max_searches = 64;
/// A fraction of the path that is past its end.
constexpr float never = 2.0f;
/// The cosine of the widest angle, about 45 degrees, at which the sides of two volumes still face each other.
constexpr float min_facing_cosine = 0.7f;

/// An interval of the path, as fractions of it. It may run past either end.
struct Interval {
    float from = -1e30f;
    float to = 1e30f;
};

constexpr Interval empty_interval{1e30f, -1e30f};

Interval intersection(Interval a, Interval b) { return {std::max(a.from, b.from), std::min(a.to, b.to)}; }

/// Where `start + fraction * travel` lies within `half` of zero.
Interval within_slab(float start, float travel, float half) {
    if (std::abs(travel) < 1e-9f) {
        return std::abs(start) <= half ? Interval{} : empty_interval;
    }
    const float low = (-half - start) / travel;
    const float high = (half - start) / travel;
    return {std::min(low, high), std::max(low, high)};
}

/// A `Path` in the frame of a volume or a shape.
struct LocalPath {
    Vec3 start{};
    Vec3 travel{};
    Vec3 half_axis{};
    float radius = 0.0f;

    [[nodiscard]] Vec3 at(float fraction) const { return start + travel * fraction; }
};

LocalPath in_frame(const Pose& frame, const Path& path) {
    return {to_local(frame, path.start), unrotate(frame.rotation, path.travel),
            unrotate(frame.rotation, path.half_axis), path.radius};
}

/// The boundary between `low`, where `is_past` is false, and `high`, where it is true.
template <class Test> float bisect(float low, float high, const Test& is_past) {
    constexpr int halvings = 20;
    for (int halving = 0; halving < halvings; ++halving) {
        const float middle = 0.5f * (low + high);
        (is_past(middle) ? high : low) = middle;
    }
    return high;
}

/// The shortest way from a box to a segment. Distance is convex along the segment, so its slope finds the least.
Vec3 gap_from_box(Vec3 half, Vec3 center, Vec3 half_axis) {
    const auto gap_at = [&](float along) {
        const Vec3 point = center + half_axis * along;
        return point - min_each(max_each(point, -half), half);
    };
    return gap_at(bisect(-1.0f, 1.0f, [&](float along) { return dot(gap_at(along), half_axis) >= 0.0f; }));
}

Interval touching(const ActivationShape& shape, const LocalPath& path, float margin) {
    const Vec3 start = unrotate(shape.rotation, path.start - shape.center);
    const Vec3 travel = unrotate(shape.rotation, path.travel);
    const Vec3 half_axis = unrotate(shape.rotation, path.half_axis);
    const auto gap_at = [&](float at) { return gap_from_box(shape.size * 0.5f, start + travel * at, half_axis); };
    const auto touches = [&](float at) { return length(gap_at(at)) <= shape.radius + path.radius + margin; };

    const bool at_start = touches(0.0f);
    const bool at_end = touches(1.0f);
    float inside = at_start ? 0.0f : 1.0f;
    if (!at_start && !at_end) {
        inside = bisect(0.0f, 1.0f, [&](float at) { return touches(at) || dot(gap_at(at), travel) >= 0.0f; });
        if (!touches(inside)) {
            return empty_interval;
        }
    }
    return {at_start ? Interval{}.from : bisect(0.0f, inside, touches),
            at_end ? Interval{}.to : bisect(inside, 1.0f, [&](float at) { return !touches(at); })};
}

class Tracer {
public:
    Tracer(const Path& path, const VolumeSet& volumes, const Parents& parents, Dimensions default_dimensions,
           VolumeId first)
        : path_(path),
          volumes_(volumes),
          parents_(parents),
          default_dimensions_(default_dimensions),
          first_(volumes.find(first)),
          length_(length(path.travel)) {}

    struct Selection {
        std::optional<PlacedVolume> best{};
        bool active_qualifies = false;
        float next = never;  ///< The fraction at which some volume next starts or ceases to qualify.
    };

    /// The volumes that qualify just after `fraction`.
    [[nodiscard]] Selection select(float fraction, VolumeId active) const {
        const float now = std::min(fraction + std::max(as_fraction(tie_tolerance), 1e-6f), 1.0f);
        const auto rank = [&](const PlacedVolume& placed) {
            return std::tuple(placed.volume->priority, placed.id == active, ~placed.id.value);
        };
        Selection found;
        volumes_.search(bounds_from(fraction), parents_, [&](const PlacedVolume& placed) {
            for_each_interval(placed, placed.id == active ? 2 * overlap : overlap, [&](Interval interval) {
                if (interval.from > interval.to || interval.to < now || is_passing_behind(placed, interval)) {
                    return;
                }
                found.next = std::min(found.next, interval.from > now ? interval.from : interval.to);
                if (interval.from <= now) {
                    found.active_qualifies = found.active_qualifies || placed.id == active;
                    found.best = !found.best || rank(placed) > rank(*found.best) ? placed : found.best;
                }
            });
        });
        found.next = now < 1.0f ? found.next : never;
        return found;
    }

    [[nodiscard]] Crossing crossing(VolumeId active, const Selection& found, float fraction) const {
        const std::optional<PlacedVolume> from = volumes_.place(active, parents_);
        const std::optional<PlacedVolume>& to = found.best;
        const std::optional<Side> left = from ? side_crossed(*from, fraction, 1.0f) : std::nullopt;
        const bool entry_decides =
            to && (!from || found.active_qualifies || (left && is_paired(*from, *left, *to, fraction)));

        Crossing result{.change = {.from = active, .to = to ? to->id : VolumeId{}}, .fraction = fraction};
        VolumeChanged& change = result.change;
        change.decided_by = entry_decides ? change.to : change.from;
        change.side = left;
        if (entry_decides) {
            change.side = from && !found.active_qualifies ? opposite(*left) : side_crossed(*to, fraction, -1.0f);
        }
        result.decider = volumes_.find(change.decided_by);
        if (result.decider != nullptr) {
            change.transition = change.side ? transition_at(*result.decider, *change.side) : result.decider->transition;
        }
        if (const PairBlend* blend = to ? pair_blend(active, *to->volume) : nullptr) {
            result.blend = blend;
            result.decider = to->volume;
            change.transition = blend->transition;
        }
        return result;
    }

private:
    [[nodiscard]] float as_fraction(float distance) const { return distance / std::max(length_, 1e-9f); }

    /// A volume that holds the start of the path, and outranks the one that was active there, has come since the last
    /// update. Unless it holds the end too, the target was never in it: it trails a target that has just walked out.
    [[nodiscard]] bool is_passing_behind(const PlacedVolume& placed, Interval interval) const {
        return interval.from < -as_fraction(tie_tolerance) && interval.to < 1.0f &&
               (first_ == nullptr || placed.volume->priority > first_->priority);
    }

    [[nodiscard]] Dimensions dimensions_of(const Volume& volume) const {
        return volume.dimensions.value_or(default_dimensions_);
    }

    [[nodiscard]] Bounds bounds_from(float fraction) const {
        const Vec3 reach = abs_each(path_.half_axis) + splat(path_.radius + 4 * overlap);
        const Vec3 here = path_.travel * fraction;
        return {path_.start + (min_each(here, path_.travel) - reach),
                path_.start + (max_each(here, path_.travel) + reach)};
    }

    template <class Visit> void for_each_interval(const PlacedVolume& placed, float margin, const Visit& visit) const {
        const Volume& volume = *placed.volume;
        const LocalPath path = in_frame(placed.pose, path_);
        const auto slab = [&](int axis, float reach) {
            return within_slab(path.start[axis], path.travel[axis], 0.5f * volume.size[axis] + margin + reach);
        };
        Interval centered = intersection(slab(0, 0.0f), slab(1, 0.0f));
        if (dimensions_of(volume) == Dimensions::three) {
            centered = intersection(centered, slab(2, 0.0f));
        }
        if (centered.from > std::min(centered.to, 1.0f) || centered.to < 0.0f) {
            return;
        }
        if (volume.use_main_box) {
            // With its centre within four sides, the body touches the box if it reaches between the other two.
            visit(intersection(centered, slab(2, std::abs(path.half_axis.z) + path.radius)));
        }
        for (const ActivationShape& shape : volume.activation_shapes) {
            visit(intersection(centered, touching(shape, path, margin)));
        }
    }

    /// The side that the path leaves by (`way` 1) or enters by (-1) at `fraction`.
    [[nodiscard]] std::optional<Side> side_crossed(const PlacedVolume& placed, float fraction, float way) const {
        const Volume& volume = *placed.volume;
        const LocalPath path = in_frame(placed.pose, path_);
        const Vec3 beyond = abs_each(path.at(fraction)) - volume.size * 0.5f;
        const int axes = dimensions_of(volume) == Dimensions::three ? 3 : 2;
        std::optional<Side> side;
        float deciding = 0.0f;
        for (int axis = 0; axis < axes; ++axis) {
            const float outward = way * path.travel[axis];
            if (beyond[axis] < -2 * overlap || outward * path.at(fraction)[axis] <= 0.0f) {
                continue;
            }
            // The first plane passed on the way out decides, and the last on the way in.
            const float passed = beyond[axis] / std::abs(outward);
            if (!side || passed > deciding + as_fraction(tie_tolerance)) {
                side = side_at(axis, outward);
                deciding = passed;
            }
        }
        if (side || (axes == 2 && beyond.z >= -2 * overlap && path.travel.z != 0.0f)) {
            return side;
        }
        // No side was crossed: the volume appeared, moved or changed, or a shape triggered it.
        return nearest_side(volume, dimensions_of(volume), path.at(fraction));
    }

    [[nodiscard]] static bool holds(const PlacedVolume& placed, const Position& point) {
        const Vec3 beyond = abs_each(to_local(placed.pose, point)) - placed.volume->size * 0.5f;
        return std::max({beyond.x, beyond.y, beyond.z}) <= 4 * overlap;
    }

    /// Whether the side of `to` opposite to `left` faces it, or lies a little way inside `from`.
    [[nodiscard]] bool is_paired(const PlacedVolume& from, Side left, const PlacedVolume& to, float fraction) const {
        const int axis = axis_of(left);
        const bool is_inner = from.volume->priority > to.volume->priority && holds(to, from.pose.position);
        if (is_inner || (axis == 2 && dimensions_of(*to.volume) != Dimensions::three)) {
            return false;
        }
        Vec3 on_side = in_frame(to.pose, path_).at(fraction);
        on_side[axis] = -sign_of(left) * 0.5f * to.volume->size[axis];
        const float depth = sign_of(left) * to_local(from.pose, to_world(to.pose, on_side))[axis];
        const Vec3 normal = on_axis(axis, 1.0f);
        const float alignment = dot(rotate(from.pose.rotation, normal), rotate(to.pose.rotation, normal));
        return alignment > min_facing_cosine && depth > -0.5f * from.volume->size[axis] + 4 * overlap;
    }

    [[nodiscard]] const PairBlend* pair_blend(VolumeId active, const Volume& to) const {
        const Volume* from = volumes_.find(active);
        for (const PairBlend& blend : to.blends) {
            if (blend.from.empty() ? from == nullptr : from != nullptr && from->name == blend.from) {
                return &blend;
            }
        }
        return nullptr;
    }

    const Path& path_;
    const VolumeSet& volumes_;
    const Parents& parents_;
    Dimensions default_dimensions_;
    const Volume* first_;  ///< Active at the start of the path.
    float length_;
};

}  // namespace

int trace(const Path& path, const VolumeSet& volumes, const Parents& parents, Dimensions default_dimensions,
          VolumeId active, FunctionRef<void(const Crossing&)> report) {
    const Tracer tracer(path, volumes, parents, default_dimensions, active);
    int searches = 0;
    for (float fraction = 0.0f; fraction <= 1.0f;) {
        const Tracer::Selection found = tracer.select(fraction, active);
        if (const VolumeId best = found.best ? found.best->id : VolumeId{}; best != active) {
            report(tracer.crossing(active, found, fraction));
            active = best;
        }
        fraction = ++searches < max_searches ? found.next : std::max(found.next, 1.0f);
    }
    return searches;
}

}  // namespace gambol::camera
