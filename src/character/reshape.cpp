#include "character/reshape.hpp"

#include <algorithm>

#include <gambol/world/queries.hpp>

#include "world/filter_without.hpp"
#include "world/separation.hpp"

namespace gambol::character::detail {
namespace {

/// Only this fraction of a part's radius is swept. That is enough to find a surface which the axis would cross, and
/// lets a part that rests on the ground, or brushes a corner, change freely.
constexpr float core_fraction = 0.25f;
/// It bounds the cost. Beyond it, the core grows so that the samples still leave no gap.
constexpr float max_samples = 1024.0f;
/// A part whose length changes by more than this factor at once has been replaced rather than moved.
constexpr float max_stretch = 2.0f;

/// How one part gets to its new place, in the body's frame.
struct PartPath {
    Capsule from;
    Capsule to;
};

/// A part that the body did not have grows out of it, along the shortest line between the two.
PartPath growth_of(const Capsule& part, const mover::Parts& before) {
    const auto apart = [&](const Capsule& old) { return separation(part.a, part.b, RoundSolid{old.a, old.b}); };
    const Capsule& nearest =
        *std::ranges::min_element(before, {}, [&](const Capsule& old) { return apart(old).distance; });
    const Separation line = apart(nearest);
    const Vec3 end = line.point + line.normal * line.distance;
    return {{line.point, line.point, nearest.radius}, {end, end, part.radius}};
}

bool have_similar_lengths(const Capsule& first, const Capsule& second) {
    const auto length_of = [](const Capsule& part) { return length(part.b - part.a) + 2.0f * part.radius; };
    return length_of(first) <= max_stretch * length_of(second) && length_of(second) <= max_stretch * length_of(first);
}

PartPath path_of_part(std::size_t index, const mover::Parts& before, const mover::Parts& after) {
    const Capsule& part = after[index];
    if (before.contains(part)) {
        return {part, part};
    }
    return before.size() == after.size() && have_similar_lengths(before[index], part) ? PartPath{before[index], part}
                                                                                      : growth_of(part, before);
}

/// Moves each end of the axis in a straight line, in samples that are at most the core's diameter apart. The capsules
/// are in world axes, relative to `origin`.
bool crosses_surface(const Capsule& from, const Capsule& to, const Position& origin, const QueryFilter& filter,
                     const World& world) {
    const float longest = std::max(length(to.a - from.a), length(to.b - from.b));
    const float radius = std::max(core_fraction * std::min(from.radius, to.radius), 0.5f * longest / max_samples);
    const auto overlaps_at = [&](float fraction) {
        const Capsule core{mix(from.a, to.a, fraction), mix(from.b, to.b, fraction), radius};
        return deepest_overlap(world, origin, core, filter).has_value();
    };
    // The new part is known to be clear, so the last sample is left out.
    const int samples = static_cast<int>(0.5f * longest / radius) + 1;
    for (int sample = 1; sample < samples; ++sample) {
        if (overlaps_at(static_cast<float>(sample) / static_cast<float>(samples))) {
            return !overlaps_at(0.0f);  // A part that starts deep in something may leave it.
        }
    }
    return false;
}

}  // namespace

std::optional<std::size_t> first_part_to_tunnel(const mover::Parts& before, const mover::Parts& after, const Pose& pose,
                                                Vec3 push, QueryFilter filter, BodyId self, const World& world) {
    filter.include = Include::solids;
    filter.none_of |= tag::one_way;
    const FilterWithout others(filter, self);
    for (std::size_t index = 0; index < after.size(); ++index) {
        const PartPath path = path_of_part(index, before, after);
        if (crosses_surface(rotated(path.from, pose.rotation), moved(rotated(path.to, pose.rotation), push),
                            pose.position, others.get(), world)) {
            return index;
        }
    }
    return std::nullopt;
}

}  // namespace gambol::character::detail
