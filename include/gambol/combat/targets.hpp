#pragma once

#include <array>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include <gambol/combat/entity.hpp>

namespace gambol::combat {

/// A set of the game's own kinds of target, one bit each: enemies, pickups, allies.
using Kinds = std::uint32_t;
inline constexpr Kinds all_kinds = 0xffffffffU;

struct Target {
    EntityId entity{};
    Position position{};  ///< m, world space.
    Kinds kinds = 1;      ///< What it is; one target may be of several kinds.
};

struct Cone {
    Position apex{};
    Vec3 direction = -unit_z;  ///< Any length but zero.
    float half_angle = 0.0f;   ///< Radians, 0..pi.
    float range = 0.0f;        ///< m from the apex.
};

/// The points that can be aimed at, in an octree that keeps up as they move. A query sees the targets that share a bit
/// with its `kinds`. Queries allocate nothing and may run on many threads at once; their callbacks must not change the
/// registry. Ties go to the lowest id, so no answer depends on the order in which targets joined.
class TargetRegistry {
public:
    using Report = FunctionRef<void(const Target&)>;

    /// Adds a target, or moves the one with that entity. One whose position is not finite, or is beyond 1e12 m, leaves.
    void set(const Target& target);
    /// Does nothing if it is not there.
    void remove(EntityId entity);

    [[nodiscard]] std::size_t size() const { return slot_of_.size(); }
    [[nodiscard]] std::optional<Target> find(EntityId entity) const;

    [[nodiscard]] std::optional<Target> closest(const Position& point, Kinds kinds = all_kinds) const;
    /// The closest of those `entities` that are in the registry.
    [[nodiscard]] std::optional<Target> closest_of(std::span<const EntityId> entities, const Position& point,
                                                   Kinds kinds = all_kinds) const;
    /// The one at the least angle from the cone's axis, and of those the nearest.
    [[nodiscard]] std::optional<Target> most_central(const Cone& cone, Kinds kinds = all_kinds) const;
    /// The same, among those that `accept` passes. It is asked only about a target that would be the best so far.
    [[nodiscard]] std::optional<Target> most_central(const Cone& cone, Kinds kinds,
                                                     FunctionRef<bool(const Target&)> accept) const;

    /// These report in any order, and return how many targets they had to examine.
    std::size_t in_sphere(const Position& center, float radius, Kinds kinds, Report report) const;
    std::size_t in_cone(const Cone& cone, Kinds kinds, Report report) const;

private:
    static constexpr std::uint32_t none = 0xffffffffU;

    static constexpr std::uint32_t lanes = 8;

    struct Slot {
        Target target{};
        std::uint32_t leaf = none;
        std::uint32_t place = none;  ///< Its block times `lanes`, plus its lane. In a free slot, the next free one.
    };
    /// Points that are tested all at once.
    struct Points {
        std::array<float, lanes> x{};
        std::array<float, lanes> y{};
        std::array<float, lanes> z{};
    };
    /// Some of a leaf's targets. Only the first block of a leaf may have lanes to spare.
    struct Block {
        Points points{};  ///< m from the leaf's centre.
        std::array<std::uint32_t, lanes> slots{};
        std::uint32_t next = none;  ///< In its leaf's list, or in the list of free blocks.
    };
    struct Node {
        std::uint32_t count = 0;        ///< Of all the targets at or below it.
        std::uint32_t children = none;  ///< The first of eight in a row; none for a leaf.
        std::uint32_t first = none;     ///< The head of a leaf's list of blocks.
    };
    struct Cell;
    struct Region;

    [[nodiscard]] Cell root() const;
    [[nodiscard]] Cell leaf_at(const Position& point) const;
    void cover(const Position& point);
    void put(std::uint32_t slot, const Cell& leaf, std::uint32_t place);
    void link(std::uint32_t slot, Cell cell);
    void unlink(std::uint32_t slot);
    void reinsert(Node old, const Cell& cell);
    void split(const Cell& cell);
    template <class Examine> std::size_t search(const Cell& cell, const Region& region, const Examine& examine) const;

    std::vector<Slot> slots_;
    std::vector<Block> blocks_;
    std::vector<Node> nodes_;
    std::unordered_map<std::uint32_t, std::uint32_t> slot_of_;
    std::uint32_t free_slots_ = none;
    std::uint32_t free_blocks_ = none;
    std::uint32_t free_children_ = none;  ///< Chained through the first node's `children`.
    Position center_{};
    double half_size_ = 0.0;
};

}  // namespace gambol::combat
