#pragma once

#include <algorithm>
#include <new>
#include <optional>
#include <span>

#include <gambol/mover/cache.hpp>
#include <gambol/world/world.hpp>

#include "mover/kernel.hpp"

namespace gambol::mover::detail {

[[nodiscard]] constexpr PlainBox plain(const Aabb& box) {
    return {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
}

/// A piece of geometry other than a triangle.
struct Lump {
    enum class Kind : std::uint8_t {
        round,
        cylinder,
        convex_bounds,  ///< The box from `a` to `b` around a convex solid, whose faces are among the triangles.
    };

    Vec3 a{};
    Vec3 b{};
    float radius_a = 0.0f;
    float radius_b = 0.0f;
    Kind kind = Kind::round;
};

[[nodiscard]] constexpr Aabb box_around(const Lump& lump) {
    return box_around(Capsule{lump.a, lump.b, lump.radius_a > lump.radius_b ? lump.radius_a : lump.radius_b});
}

/// Sorts a collider's geometry into packs of triangles and lumps, and leaves out what does not touch a box.
class PieceSink : public GeometrySink {
public:
    /// `first_pack` is the first to be filled.
    PieceSink(const Aabb& box, TrianglePack& first_pack) : box_(box), pack_(&first_pack) {}

    void triangles(std::span<const Triangle> triangles) final { add_triangles(triangles, 0.0f); }
    void convex(std::span<const Triangle> faces) final;
    void round(const RoundSolid& solid) final;
    void cylinder(const CylinderSolid& solid) final;

    /// Hands over the last pack, if it has been begun.
    void finish();

protected:
    ~PieceSink() = default;

private:
    /// Takes the pack that has just been filled, whose triangles lie in `bounds`, and returns the next to fill.
    virtual TrianglePack& take_pack(const Aabb& bounds) = 0;
    virtual void take_lump(const Lump& lump) = 0;

    void add_triangles(std::span<const Triangle> triangles, float of_solid);
    void add_lump(const Lump& lump);

    Aabb box_;
    TrianglePack* pack_;
    Aabb pack_bounds_ = empty_aabb;
    int lane_ = 0;
};

/// What a `Cache` holds: for each collider met lately, all of its geometry within some box, in its own frame.
class CacheData {
public:
    static constexpr int max_packs = 152;

    /// One collider's share.
    struct Entry {
        BodyId id{};
        std::uint64_t shape_key = 0;
        std::uint32_t revision = 0;
        Aabb box{};
        std::uint16_t first_pack = 0;
        std::uint16_t pack_count = 0;
        std::uint16_t first_lump = 0;
        std::uint16_t lump_count = 0;
    };

    explicit CacheData(const Kernel& kernel) : kernel_(&kernel) {}

    [[nodiscard]] static CacheData& of(Cache& cache) {
        return *std::launder(reinterpret_cast<CacheData*>(cache.storage_));
    }

    /// Room in which the controller that owns the cache may keep something that depends on the world.
    struct Memo {
        bool kept = false;
        alignas(16) std::byte bytes[4400];
    };
    [[nodiscard]] Memo& memo() { return memo_; }

    [[nodiscard]] const Kernel& kernel() const { return *kernel_; }
    void clear();

    /// The entry that holds `box` of `collider`, if there is one. It lasts until the next `fill`.
    [[nodiscard]] const Entry* find(const Collider& collider, const Aabb& box) const {
        for (const Entry& entry : entries_) {
            if (entry.id == collider.id) {
                const bool current = entry.shape_key == collider.shape_key && entry.revision == collider.revision;
                return current && contains(entry.box, box) ? &entry : nullptr;
            }
        }
        return nullptr;
    }

    /// Fetches `box` of `collider` and a margin around it, and counts the fetches in `refills`. Null where the geometry
    /// is too dense to keep.
    [[nodiscard]] const Entry* fill(const World& world, const Collider& collider, const Aabb& box,
                                    std::int32_t& refills);

    /// Calls `visit(packs, which)` with up to 32 packs at a time, and a bit for each whose box is within range.
    template <class Visit> void for_each_group(const Entry& entry, const Sieve& sieve, const Visit& visit) const;

    [[nodiscard]] std::span<const Lump> lumps_of(const Entry& entry) const {
        return {lumps_.data() + entry.first_lump, entry.lump_count};
    }

private:
    class Filler;

    /// Drops what is held of `body`, and returns the box that it was held for.
    std::optional<Aabb> forget(BodyId body);
    /// Returns how many times over the cache that geometry would fill it. Above 1, the cache has been cleared instead.
    [[nodiscard]] float fetch(const World& world, const Collider& collider, const Aabb& box);

    const Kernel* kernel_;
    float margin_ = 1.0f;    ///< m fetched beyond what is asked. It shrinks where the level is dense.
    int fills_to_skip_ = 0;  ///< Of `too_dense_`, after not even the least margin has fitted.
    BodyId too_dense_{};
    int pack_count_ = 0;
    FixedVector<Entry, 48> entries_;
    BoxPack boxes_[max_packs / lane_count]{};  ///< A box around each pack.
    TrianglePack packs_[max_packs + 1];        ///< The last takes what there is no room for.
    FixedVector<Lump, 96> lumps_;
    Memo memo_;
};

template <class Visit>
void CacheData::for_each_group(const Entry& entry, const Sieve& sieve, const Visit& visit) const {
    constexpr int group_size = 32;
    const int end = entry.first_pack + entry.pack_count;
    for (int first = entry.first_pack / lane_count * lane_count; first < end; first += group_size) {
        const int count = std::min(end - first, group_size);
        std::uint32_t which = kernel_->cull(sieve, boxes_ + first / lane_count, (count + lane_count - 1) / lane_count);
        // The first and last boxes may be those of other entries.
        which &= (~0U << std::max(entry.first_pack - first, 0)) & (~0U >> (group_size - count));
        if (which != 0) {
            visit(packs_ + first, which);
        }
    }
}

}  // namespace gambol::mover::detail
