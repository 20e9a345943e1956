#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <gambol/core/geometry.hpp>

namespace gambol {

/// A segment made ready for many tests against boxes. Rounding may add a box that it just misses, and never loses one.
class SegmentProbe {
public:
    /// Boxes count as `reach` larger on each side, which makes it a moving box of that half size.
    SegmentProbe(Vec3 origin, Vec3 travel, Vec3 reach = {});

    /// The fraction of the travel at which the segment enters `box`: 0 from inside, and `miss` if it never does.
    [[nodiscard]] float entry(const Aabb& box) const {
        const Vec3 to_min = multiply_each(box.min - ahead_, inverse_travel_);
        const Vec3 to_max = multiply_each(box.max - behind_, inverse_travel_);
        const Vec3 in = min_each(to_min, to_max);
        const Vec3 out = max_each(to_min, to_max);
        const float first = larger(larger(in.x, in.y), larger(in.z, 0.0f));
        return first <= out.x && first <= out.y && first <= out.z ? first : miss;
    }

    static constexpr float miss = 3e38f;

private:
    static float larger(float a, float b) { return a > b ? a : b; }

    Vec3 ahead_;
    Vec3 behind_;
    Vec3 inverse_travel_;
};

/// A bounding volume hierarchy. Fill it in one of two ways: all at once with `rebuild`, where an item is the index of
/// its box in the list, or one by one with `insert`. Queries allocate nothing and may run on many threads at once.
class Bvh {
public:
    using Leaf = std::uint32_t;

    Bvh() = default;
    explicit Bvh(std::span<const Aabb> boxes) { rebuild(boxes); }

    /// Takes time n log n, and allocates only for more boxes than it has held before. The boxes must be finite.
    void rebuild(std::span<const Aabb> boxes);

    /// As `rebuild`, for the same items in new places. While they have not gone far it keeps the tree and only fits its
    /// boxes to them, which is many times quicker.
    void refit(std::span<const Aabb> boxes);

    /// The tree is kept balanced, so this takes time log n. It allocates only when the tree holds more than ever
    /// before. The leaf is valid until it is removed.
    [[nodiscard]] Leaf insert(const Aabb& box, std::uint32_t item);
    void remove(Leaf leaf);
    [[nodiscard]] const Aabb& box_of(Leaf leaf) const { return entries_[leaf].box; }

    /// The box around all items, or `empty_aabb`.
    [[nodiscard]] Aabb bounds() const { return nodes_.empty() ? empty_aabb : nodes_.front().box; }

    /// Calls `visit(item)` for each item whose box touches `box`.
    template <class Visit> void query(const Aabb& box, const Visit& visit) const {
        std::array<std::uint32_t, max_depth + 1> stack;
        std::size_t size = 0;
        if (overlaps(bounds(), box) && !nodes_.empty()) {
            stack[size++] = 0;
        }
        while (size > 0) {
            const Node& node = nodes_[stack[--size]];
            for (const Entry& entry : entries_of(node)) {
                if (overlaps(entry.box, box)) {
                    visit(entry.item);
                }
            }
            for (std::uint32_t child = node.first; node.count == 0 && child < node.first + 2; ++child) {
                if (overlaps(nodes_[child].box, box)) {
                    stack[size++] = child;
                }
            }
        }
    }

    /// Calls `visit(item)` for each item whose box the probe enters, roughly nearest first. `visit` returns the
    /// fraction beyond which nothing more is wanted: that of the best hit so far, or 1 for every item.
    template <class Visit> void cast(const SegmentProbe& probe, const Visit& visit, float limit = 1.0f) const {
        struct Pending {
            std::uint32_t node;
            float entry;
        };
        std::array<Pending, max_depth + 2> stack;
        std::size_t size = 0;
        if (!nodes_.empty()) {
            stack[size++] = {0, probe.entry(bounds())};
        }
        while (size > 0) {
            const Pending next = stack[--size];
            if (next.entry > limit) {
                continue;
            }
            const Node& node = nodes_[next.node];
            for (const Entry& entry : entries_of(node)) {
                if (probe.entry(entry.box) <= limit) {
                    limit = visit(entry.item);
                }
            }
            if (node.count == 0) {
                const Pending left{node.first, probe.entry(nodes_[node.first].box)};
                const Pending right{node.first + 1, probe.entry(nodes_[node.first + 1].box)};
                stack[size++] = left.entry < right.entry ? right : left;
                stack[size++] = left.entry < right.entry ? left : right;
            }
        }
    }

private:
    static constexpr int max_depth = 64;
    static constexpr std::uint32_t none = 0xffffffffU;

    struct Entry {
        Aabb box;
        std::uint32_t item;
    };

    /// A leaf has `count` entries from `first`. A branch has none, and its children are nodes `first` and `first + 1`.
    struct Node {
        Aabb box;
        std::uint32_t first;
        std::uint32_t count;
    };

    /// What `insert` and `remove` know of a node. It lies apart, so that queries and rebuilt trees do not carry it.
    struct Link {
        std::uint32_t parent = none;  ///< In the first of a free pair of nodes, the next free pair.
        int height = 0;               ///< 0 for a leaf.
    };

    void clear();
    [[nodiscard]] std::span<const Entry> entries_of(const Node& node) const {
        return {entries_.data() + (node.count == 0 ? 0 : node.first), node.count};
    }
    void split(std::uint32_t index, int depth);
    [[nodiscard]] static std::size_t partition(std::span<Entry> entries, bool evenly);

    [[nodiscard]] float total_area() const;

    [[nodiscard]] std::uint32_t best_sibling(const Aabb& box) const;
    void put(std::uint32_t index, Node node);
    void join(std::uint32_t branch, std::uint32_t pair);
    void rebalance_upward(std::uint32_t branch);

    float built_area_ = 0.0f;  ///< `total_area` after the last `rebuild`.
    std::vector<Node> nodes_;
    std::vector<Entry> entries_;
    std::vector<Link> links_;             ///< Beside `nodes_`.
    std::vector<std::uint32_t> node_of_;  ///< Beside `entries_`. For a free entry, the next free one.
    std::uint32_t free_pair_ = none;
    std::uint32_t free_entry_ = none;
};

}  // namespace gambol
