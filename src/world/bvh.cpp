#include "world/bvh.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "world/boxes.hpp"

namespace gambol {
namespace {

constexpr std::uint32_t leaf_size = 4;
constexpr int bin_count = 16;

struct Bin {
    Aabb box = empty_aabb;
    std::uint32_t count = 0;

    void add(const Bin& other) { *this = {merged(box, other.box), count + other.count}; }
    [[nodiscard]] float cost() const { return count == 0 ? 0.0f : half_area(box) * static_cast<float>(count); }
};

/// The first bin of the right-hand side, for the cut that leaves the least area times items.
int cheapest_cut(const std::array<Bin, bin_count>& bins) {
    std::array<float, bin_count> right_costs{};
    Bin right;
    for (int cut = bin_count - 1; cut > 0; --cut) {
        right.add(bins[cut]);
        right_costs[cut] = right.cost();
    }
    Bin left;
    int best = 1;
    float best_cost = 3e38f;
    for (int cut = 1; cut < bin_count; ++cut) {
        left.add(bins[cut - 1]);
        if (const float cost = left.cost() + right_costs[cut]; cost < best_cost) {
            best_cost = cost;
            best = cut;
        }
    }
    return best;
}

}  // namespace

SegmentProbe::SegmentProbe(Vec3 origin, Vec3 travel, Vec3 reach) {
    const Vec3 rounding = (abs_each(origin) + abs_each(travel) + reach) * 1e-6f + splat(1e-6f);
    ahead_ = origin + (reach + rounding);
    behind_ = origin - (reach + rounding);
    for (int axis = 0; axis < 3; ++axis) {
        inverse_travel_[axis] = std::abs(travel[axis]) > 1e-20f ? 1.0f / travel[axis] : 1e20f;
    }
}

void Bvh::clear() {
    nodes_.clear();
    entries_.clear();
    links_.clear();
    node_of_.clear();
    free_pair_ = free_entry_ = none;
}

void Bvh::rebuild(std::span<const Aabb> boxes) {
    clear();
    if (boxes.empty()) {
        return;
    }
    entries_.reserve(boxes.size());
    nodes_.reserve(2 * boxes.size());
    for (const Aabb& box : boxes) {
        entries_.push_back({box, static_cast<std::uint32_t>(entries_.size())});
    }
    nodes_.push_back({empty_aabb, 0, static_cast<std::uint32_t>(boxes.size())});
    split(0, 0);
    built_area_ = total_area();
}

void Bvh::refit(std::span<const Aabb> boxes) {
    assert(boxes.size() == entries_.size() && links_.empty());
    for (Entry& entry : entries_) {
        entry.box = boxes[entry.item];
    }
    // Children come after their parents.
    for (std::size_t index = nodes_.size(); index-- > 0;) {
        Node& node = nodes_[index];
        Aabb box = node.count == 0 ? merged(nodes_[node.first].box, nodes_[node.first + 1].box) : empty_aabb;
        for (const Entry& entry : entries_of(node)) {
            box = merged(box, entry.box);
        }
        node.box = box;
    }
    if (total_area() > 1.5f * built_area_) {
        rebuild(boxes);
    }
}

/// In proportion to the number of nodes that a query is likely to visit.
float Bvh::total_area() const {
    float area = 0.0f;
    for (const Node& node : nodes_) {
        area += half_area(node.box);
    }
    return area;
}

void Bvh::split(std::uint32_t index, int depth) {
    const Node node = nodes_[index];
    const std::span<Entry> entries{entries_.data() + node.first, node.count};
    if (node.count <= leaf_size) {
        for (const Entry& entry : entries) {
            nodes_[index].box = merged(nodes_[index].box, entry.box);
        }
        return;
    }
    // Halving from this depth on keeps any 32-bit count within the queries' stacks.
    const auto left_count = static_cast<std::uint32_t>(partition(entries, depth >= max_depth - 32));
    const auto left = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({empty_aabb, node.first, left_count});
    nodes_.push_back({empty_aabb, node.first + left_count, node.count - left_count});
    split(left, depth + 1);
    split(left + 1, depth + 1);
    nodes_[index] = {merged(nodes_[left].box, nodes_[left + 1].box), left, 0};
}

std::size_t Bvh::partition(std::span<Entry> entries, bool evenly) {
    Aabb centers = empty_aabb;
    for (const Entry& entry : entries) {
        centers = merged(centers, center_of(entry.box));
    }
    const int axis = longest_axis(centers);
    const float low = centers.min[axis];
    const float width = centers.max[axis] - low;
    const auto place = [&](const Entry& entry) { return center_of(entry.box)[axis]; };

    if (evenly || !(width > 1e-20f && width < 1e30f)) {
        const std::size_t half = entries.size() / 2;
        std::nth_element(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(half), entries.end(),
                         [&](const Entry& a, const Entry& b) { return place(a) < place(b); });
        return half;
    }

    const float bins_a_metre = bin_count / width;
    const auto bin_of = [&](const Entry& entry) {
        return std::min(static_cast<int>((place(entry) - low) * bins_a_metre), bin_count - 1);
    };
    std::array<Bin, bin_count> bins{};
    for (const Entry& entry : entries) {
        bins[bin_of(entry)].add({entry.box, 1});
    }
    const int cut = cheapest_cut(bins);
    const auto middle =
        std::partition(entries.begin(), entries.end(), [&](const Entry& entry) { return bin_of(entry) < cut; });
    return static_cast<std::size_t>(middle - entries.begin());
}

Bvh::Leaf Bvh::insert(const Aabb& box, std::uint32_t item) {
    assert(links_.size() == nodes_.size());
    if (free_entry_ == none) {
        free_entry_ = static_cast<Leaf>(entries_.size());
        entries_.emplace_back();
        node_of_.push_back(none);
    }
    const Leaf leaf = std::exchange(free_entry_, node_of_[free_entry_]);
    entries_[leaf] = {box, item};
    if (nodes_.empty()) {
        nodes_.resize(1);
        links_.resize(1);
        put(0, {box, leaf, 1});
        return leaf;
    }
    if (free_pair_ == none) {
        free_pair_ = static_cast<std::uint32_t>(nodes_.size());
        nodes_.resize(nodes_.size() + 2);
        links_.resize(nodes_.size());
    }
    const std::uint32_t pair = std::exchange(free_pair_, links_[free_pair_].parent);
    const std::uint32_t sibling = best_sibling(box);
    put(pair, nodes_[sibling]);
    put(pair + 1, {box, leaf, 1});
    join(sibling, pair);
    rebalance_upward(links_[sibling].parent);
    return leaf;
}

void Bvh::remove(Leaf leaf) {
    const std::uint32_t index = std::exchange(node_of_[leaf], free_entry_);
    free_entry_ = leaf;
    if (index == 0) {
        clear();
        return;
    }
    const std::uint32_t branch = links_[index].parent;
    const std::uint32_t pair = nodes_[branch].first;
    put(branch, nodes_[index == pair ? pair + 1 : pair]);
    links_[pair].parent = std::exchange(free_pair_, pair);
    rebalance_upward(links_[branch].parent);
}

std::uint32_t Bvh::best_sibling(const Aabb& box) const {
    // The area that a child gains, and a little of its whole area so that the tighter of two enclosing boxes wins.
    const auto cost = [&](std::uint32_t index) {
        return half_area(merged(nodes_[index].box, box)) - 0.9f * half_area(nodes_[index].box);
    };
    std::uint32_t index = 0;
    while (nodes_[index].count == 0) {
        const std::uint32_t pair = nodes_[index].first;
        index = cost(pair) <= cost(pair + 1) ? pair : pair + 1;
    }
    return index;
}

/// Moves a node, with all that hangs from it, to `index`.
void Bvh::put(std::uint32_t index, Node node) {
    nodes_[index] = node;
    if (node.count == 0) {
        links_[node.first].parent = links_[node.first + 1].parent = index;
        links_[index].height = 1 + std::max(links_[node.first].height, links_[node.first + 1].height);
    } else {
        node_of_[node.first] = index;
        links_[index].height = 0;
    }
}

void Bvh::join(std::uint32_t branch, std::uint32_t pair) {
    put(branch, {merged(nodes_[pair].box, nodes_[pair + 1].box), pair, 0});
}

void Bvh::rebalance_upward(std::uint32_t branch) {
    const auto tall_then_short = [&](std::uint32_t index) {
        const std::uint32_t pair = nodes_[index].first;
        return links_[pair].height >= links_[pair + 1].height ? std::array{pair, pair + 1} : std::array{pair + 1, pair};
    };
    for (; branch != none; branch = links_[branch].parent) {
        const auto [tall, low] = tall_then_short(branch);
        if (links_[tall].height > links_[low].height + 1) {
            // The tallest grandchild changes places with the low child.
            const std::uint32_t raised = tall_then_short(tall)[0];
            const Node lowered = nodes_[low];
            put(low, nodes_[raised]);
            put(raised, lowered);
            join(tall, nodes_[tall].first);
        }
        join(branch, nodes_[branch].first);
    }
}

}  // namespace gambol
