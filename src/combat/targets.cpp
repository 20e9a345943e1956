#include <gambol/combat/targets.hpp>

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include <gambol/core/portable_math.hpp>

namespace gambol::combat {
namespace {

constexpr std::uint32_t split_above = 48;
constexpr std::uint32_t collapse_at = 24;        ///< Well below `split_above`, so that a busy border does not thrash.
constexpr double smallest_half_size = 1.0 / 16;  ///< m. Targets at one spot must not split forever.
constexpr double first_half_size = 64.0;         ///< m, of the root, which doubles until it covers every target.
constexpr double farthest = 1e12;                ///< m from the origin.

double largest_gap(const Position& a, const Position& b) {
    return std::max({std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.z - b.z)});
}

/// Keeps the target with the least key, and of equals the lowest id.
struct Best {
    std::optional<Target> target{};
    float first = std::numeric_limits<float>::infinity();
    float second = 0.0f;

    [[nodiscard]] bool beaten_by(const Target& other, float other_first, float other_second = 0.0f) const {
        return !target || std::tie(other_first, other_second, other.entity) < std::tie(first, second, target->entity);
    }
};

}  // namespace

/// A node with the cube that it covers. Cubes are worked out on the way down, which keeps the nodes small.
struct TargetRegistry::Cell {
    std::uint32_t node = 0;
    Position center{};
    double half_size = 0.0;

    [[nodiscard]] std::uint32_t octant_of(const Position& point) const {
        return (point.x >= center.x ? 1U : 0U) | (point.y >= center.y ? 2U : 0U) | (point.z >= center.z ? 4U : 0U);
    }
    [[nodiscard]] Cell child(std::uint32_t first_child, std::uint32_t octant) const {
        const double half = half_size / 2;
        const auto shift = [&](std::uint32_t bit) { return (octant & bit) != 0 ? half : -half; };
        return {first_child + octant, {center.x + shift(1U), center.y + shift(2U), center.z + shift(4U)}, half};
    }
};

/// The cone that a search keeps to. With the default angle it is a sphere.
struct TargetRegistry::Region {
    Position apex{};
    float range = 0.0f;
    Vec3 axis = unit_x;
    float cosine = -1.0f;
    float sine = 0.0f;
    /// The box around it, in ranges from the apex.
    Vec3 behind = splat(1.0f);
    Vec3 ahead = splat(1.0f);

    /// How far it reaches along a direction whose cosine with the axis is `along`, in ranges.
    [[nodiscard]] float extent(float along) const {
        return along >= cosine ? 1.0f
                               : saturate(along * cosine + std::sqrt(saturate(1.0f - square(along))) * sine + 1e-3f);
    }

    /// A bit for each octant about `origin`, which is measured from the apex, that its box comes within `margin` of.
    [[nodiscard]] std::uint32_t octants_about(Vec3 origin, float margin) const {
        const auto halves = [&](float middle, float low, float high, std::uint32_t lower_half) {
            return (static_cast<std::uint32_t>(middle + margin < -low * range) * lower_half) |
                   (static_cast<std::uint32_t>(middle - margin > high * range) * ~lower_half);
        };
        return ~(halves(origin.x, behind.x, ahead.x, 0x55U) | halves(origin.y, behind.y, ahead.y, 0x33U) |
                 halves(origin.z, behind.z, ahead.z, 0x0fU));
    }

    /// A bit for each of the spheres, centred at `origin + points * scale` from the apex, that may reach the region.
    /// It has no branch or root, so compilers test several at once.
    [[nodiscard]] std::uint32_t reached_by(const Points& points, Vec3 origin, float scale, float radius) const {
        static constexpr std::array<std::uint32_t, lanes> bits{1, 2, 4, 8, 16, 32, 64, 128};
        const auto signed_square = [](float value) { return value * std::abs(value); };
        std::uint32_t reached = 0;
        for (std::uint32_t lane = 0; lane < lanes; ++lane) {
            const Vec3 offset = origin + Vec3{points.x[lane], points.y[lane], points.z[lane]} * scale;
            const float along = dot(offset, axis);
            const float across_squared = length_squared(offset) - square(along);
            const bool in_range = length_squared(offset) <= square(range + radius);
            // Its centre is no farther outside the cone's side than its radius.
            const bool in_angle = across_squared * signed_square(cosine) <= signed_square(radius + along * sine);
            reached |= bits[lane] & -(static_cast<std::uint32_t>(in_range) & static_cast<std::uint32_t>(in_angle));
        }
        return reached;
    }
};

TargetRegistry::Cell TargetRegistry::root() const { return {0, center_, half_size_}; }

TargetRegistry::Cell TargetRegistry::leaf_at(const Position& point) const {
    Cell cell = root();
    while (nodes_[cell.node].children != none) {
        cell = cell.child(nodes_[cell.node].children, cell.octant_of(point));
    }
    return cell;
}

/// Grows the root until it holds `point`, and then inserts every target again.
void TargetRegistry::cover(const Position& point) {
    if (nodes_.empty()) {
        center_ = point;
        half_size_ = first_half_size;
        nodes_.emplace_back();
    }
    if (largest_gap(point, center_) <= half_size_) {
        return;
    }
    while (largest_gap(point, center_) > half_size_) {
        half_size_ *= 2;
    }
    nodes_.assign(1, Node{});
    blocks_.clear();
    free_children_ = free_blocks_ = none;
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
        if (slots_[slot].target.entity) {
            link(slot, root());
        }
    }
}

void TargetRegistry::put(std::uint32_t slot, const Cell& leaf, std::uint32_t place) {
    const Vec3 offset = slots_[slot].target.position - leaf.center;
    Block& block = blocks_[place / lanes];
    block.points.x[place % lanes] = offset.x;
    block.points.y[place % lanes] = offset.y;
    block.points.z[place % lanes] = offset.z;
    block.slots[place % lanes] = slot;
    slots_[slot].leaf = leaf.node;
    slots_[slot].place = place;
}

void TargetRegistry::link(std::uint32_t slot, Cell cell) {
    while (nodes_[cell.node].children != none) {
        ++nodes_[cell.node].count;
        cell = cell.child(nodes_[cell.node].children, cell.octant_of(slots_[slot].target.position));
    }
    Node& leaf = nodes_[cell.node];
    if (leaf.count % lanes == 0) {
        if (free_blocks_ == none) {
            free_blocks_ = static_cast<std::uint32_t>(blocks_.size());
            blocks_.emplace_back();
        }
        const std::uint32_t block = std::exchange(free_blocks_, blocks_[free_blocks_].next);
        blocks_[block].next = std::exchange(leaf.first, block);
    }
    put(slot, cell, leaf.first * lanes + leaf.count % lanes);
    if (++leaf.count > split_above && cell.half_size > smallest_half_size) {
        split(cell);
    }
}

/// Frees what `old` had below it, and links those targets under `cell`.
void TargetRegistry::reinsert(Node old, const Cell& cell) {
    if (old.children != none) {
        for (std::uint32_t child = old.children; child < old.children + 8; ++child) {
            reinsert(nodes_[child], cell);
        }
        nodes_[old.children].children = std::exchange(free_children_, old.children);
        return;
    }
    while (old.first != none) {
        const Block block = blocks_[old.first];
        blocks_[old.first].next = std::exchange(free_blocks_, old.first);
        old.first = block.next;
        do {
            link(block.slots[--old.count % lanes], cell);
        } while (old.count % lanes != 0);
    }
}

void TargetRegistry::split(const Cell& cell) {
    std::uint32_t children = free_children_;
    if (children == none) {
        children = static_cast<std::uint32_t>(nodes_.size());
        nodes_.resize(nodes_.size() + 8);
    } else {
        free_children_ = nodes_[children].children;
        std::fill_n(nodes_.begin() + children, 8, Node{});
    }
    reinsert(std::exchange(nodes_[cell.node], {.children = children}), cell);
}

void TargetRegistry::unlink(std::uint32_t slot) {
    Cell cell = root();
    while (nodes_[cell.node].children != none && nodes_[cell.node].count > collapse_at) {
        --nodes_[cell.node].count;
        cell = cell.child(nodes_[cell.node].children, cell.octant_of(slots_[slot].target.position));
    }
    if (nodes_[cell.node].children != none) {
        reinsert(std::exchange(nodes_[cell.node], {}), cell);
    }
    // The leaf's newest target fills the gap.
    Node& leaf = nodes_[cell.node];
    put(blocks_[leaf.first].slots[--leaf.count % lanes], cell, slots_[slot].place);
    if (leaf.count % lanes == 0) {
        const std::uint32_t block = std::exchange(leaf.first, blocks_[leaf.first].next);
        blocks_[block].next = std::exchange(free_blocks_, block);
    }
}

void TargetRegistry::set(const Target& target) {
    if (!target.entity || !is_finite(target.position) || largest_gap(target.position, {}) > farthest) {
        remove(target.entity);
        return;
    }
    cover(target.position);
    const auto [entry, is_new] = slot_of_.try_emplace(target.entity.value, free_slots_);
    std::uint32_t& slot = entry->second;
    if (!is_new) {
        if (const Cell leaf = leaf_at(target.position); leaf.node == slots_[slot].leaf) {
            slots_[slot].target = target;
            put(slot, leaf, slots_[slot].place);
            return;
        }
        unlink(slot);
    } else if (slot == none) {
        slot = static_cast<std::uint32_t>(slots_.size());
        slots_.emplace_back();
    } else {
        free_slots_ = slots_[slot].place;
    }
    slots_[slot].target = target;
    link(slot, root());
}

void TargetRegistry::remove(EntityId entity) {
    const auto entry = slot_of_.find(entity.value);
    if (entry == slot_of_.end()) {
        return;
    }
    unlink(entry->second);
    slots_[entry->second] = {.place = std::exchange(free_slots_, entry->second)};
    slot_of_.erase(entry);
}

std::optional<Target> TargetRegistry::find(EntityId entity) const {
    const auto entry = slot_of_.find(entity.value);
    return entry == slot_of_.end() ? std::nullopt : std::optional{slots_[entry->second].target};
}

/// Examines each target that may be in `region`, starting on the side of its apex. The region may shrink meanwhile.
/// Returns how many targets the leaves on the way held.
template <class Examine>
std::size_t TargetRegistry::search(const Cell& cell, const Region& region, const Examine& examine) const {
    if (nodes_.empty()) {
        return 0;
    }
    const Node& node = nodes_[cell.node];
    const Vec3 origin = cell.center - region.apex;
    const auto half_size = static_cast<float>(cell.half_size);
    const float rounding = 1e-3f * (dot(abs_each(origin), splat(1.0f)) + 2.0f * half_size);  // m, at the very most.
    if (node.children == none) {
        std::uint32_t filled = (2U << ((node.count - 1) % lanes)) - 1;
        for (std::uint32_t at = node.first; at != none;) {
            // Pooling the bits of several blocks avoids an unpredictable branch for each.
            std::array<const Block*, 64 / lanes> group;
            std::uint64_t reached = 0;
            for (std::size_t size = 0; size < group.size() && at != none; ++size, at = blocks_[at].next) {
                group[size] = &blocks_[at];
                const std::uint64_t bits = region.reached_by(blocks_[at].points, origin, 1.0f, rounding);
                reached |= (bits & std::exchange(filled, ~0U)) << (size * lanes);
            }
            for (; reached != 0; reached &= reached - 1) {
                const auto bit = static_cast<std::uint32_t>(std::countr_zero(reached));
                examine(slots_[group[bit / lanes]->slots[bit % lanes]].target);
            }
        }
        return node.count;
    }
    static constexpr Points octants{
        {-1, 1, -1, 1, -1, 1, -1, 1}, {-1, -1, 1, 1, -1, -1, 1, 1}, {-1, -1, -1, -1, 1, 1, 1, 1}};
    const float child_radius = 0.87f * half_size;  // A little over half the square root of 3.
    std::uint32_t reached = region.reached_by(octants, origin, 0.5f * half_size, child_radius + rounding) &
                            region.octants_about(origin, rounding);
    for (std::uint32_t octant = 0; octant < 8; ++octant) {
        reached &= ~(static_cast<std::uint32_t>(nodes_[node.children + octant].count == 0) << octant);
    }
    const std::uint32_t nearest = cell.octant_of(region.apex);
    std::size_t held = 0;
    // Of two copies of the bits side by side, the eight from `nearest` on take every octant in turn.
    for (reached = ((reached * 0x101U) >> nearest) & 0xffU; reached != 0; reached &= reached - 1) {
        held += search(cell.child(node.children, (std::countr_zero(reached) + nearest) % 8), region, examine);
    }
    return held;
}

std::optional<Target> TargetRegistry::closest(const Position& point, Kinds kinds) const {
    Best best;
    Region region{point, best.first};
    search(root(), region, [&](const Target& target) {
        const float gap = distance(target.position, point);
        if ((target.kinds & kinds) != 0 && std::isfinite(gap) && best.beaten_by(target, gap)) {
            best = {target, gap};
            region.range = gap;
        }
    });
    return best.target;
}

std::optional<Target> TargetRegistry::closest_of(std::span<const EntityId> entities, const Position& point,
                                                 Kinds kinds) const {
    Best best;
    for (const EntityId entity : entities) {
        if (const std::optional<Target> target = find(entity); target && (target->kinds & kinds) != 0) {
            if (const float gap = distance(target->position, point); best.beaten_by(*target, gap)) {
                best = {target, gap};
            }
        }
    }
    return best.target;
}

std::size_t TargetRegistry::in_sphere(const Position& center, float radius, Kinds kinds, Report report) const {
    return search(root(), {center, radius}, [&](const Target& target) {
        if ((target.kinds & kinds) != 0 && distance(target.position, center) <= radius) {
            report(target);
        }
    });
}

std::size_t TargetRegistry::in_cone(const Cone& cone, Kinds kinds, Report report) const {
    const Vec3 axis = normalized(cone.direction);
    if (axis == Vec3{}) {
        return 0;
    }
    const float half_angle = std::clamp(cone.half_angle, 0.0f, pi);
    const float cosine = portable::cos(half_angle);
    const float sine = std::abs(portable::sin(half_angle));
    Region region{cone.apex, cone.range, axis, cosine, sine};
    region.behind = {region.extent(-axis.x), region.extent(-axis.y), region.extent(-axis.z)};
    region.ahead = {region.extent(axis.x), region.extent(axis.y), region.extent(axis.z)};
    return search(root(), region, [&](const Target& target) {
        const Vec3 offset = target.position - cone.apex;
        const float gap = length(offset);
        if ((target.kinds & kinds) != 0 && gap <= cone.range && dot(offset, axis) >= gap * cosine) {
            report(target);
        }
    });
}

std::optional<Target> TargetRegistry::most_central(const Cone& cone, Kinds kinds) const {
    return most_central(cone, kinds, [](const Target&) { return true; });
}

std::optional<Target> TargetRegistry::most_central(const Cone& cone, Kinds kinds,
                                                   FunctionRef<bool(const Target&)> accept) const {
    Best best;
    in_cone(cone, kinds, [&](const Target& target) {
        const Vec3 offset = target.position - cone.apex;
        // In ten-thousandths of a radian, so that rounding does not hide that two targets are in line.
        const float angle = std::round(angle_between(offset, cone.direction) * 1e4f);
        if (best.beaten_by(target, angle, length(offset)) && accept(target)) {
            best = {target, angle, length(offset)};
        }
    });
    return best.target;
}

}  // namespace gambol::combat
