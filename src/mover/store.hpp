#pragma once

#include <new>
#include <optional>

#include <gambol/mover/cache.hpp>

#include "core/bit_identical.hpp"
#include "mover/pieces.hpp"
#include "mover/probe.hpp"

namespace gambol::mover::detail {

/// A set of a store's owners, by their indices.
using Owners = std::uint32_t;

/// What a `Cache` holds: all the geometry in one region around the body, of the colliders that stand still there. It is
/// in the scene's frame already, and in one list whoever owns it, so a probe costs the same on a thousand boxes as on
/// one mesh.
class Store {
public:
    static constexpr std::size_t max_owners = 24;

    /// A collider as it was when its geometry was fetched.
    struct Owner {
        BodyId id{};
        std::uint64_t shape_key = 0;
        Pose pose{};
        std::uint32_t revision = 0;
        Motion motion = Motion::fixed;
    };

    /// Says that a body at some pose is clear of some of the owners, and inside none of those.
    struct Clearance {
        FixedVector<Capsule, 8> parts{};  ///< In the body's frame. Empty while nothing is known.
        Pose pose{};
        float skin = 0.0f;
        Owners owners = 0;

        [[nodiscard]] bool is_of(const Body& body) const {
            return skin == body.skin && bit_identical<Capsule>(parts, body.parts);
        }
    };

    /// Room in which the controller that owns the cache may keep something that depends on the world.
    struct Memo {
        bool kept = false;
        alignas(16) std::byte bytes[4832];
    };

    Store(const Kernel& kernel, Shortcuts shortcuts) : kernel_(&kernel), shortcuts_(shortcuts), cached_() {}

    [[nodiscard]] static Store& of(Cache& cache) { return *std::launder(reinterpret_cast<Store*>(cache.storage_)); }

    [[nodiscard]] const Kernel& kernel() const { return *kernel_; }
    [[nodiscard]] const Shortcuts& shortcuts() const { return shortcuts_; }
    [[nodiscard]] Clearance& clearance() { return clearance_; }
    [[nodiscard]] Memo& memo() { return memo_; }

    /// Forgets all geometry, unless it is in the frame that has this origin.
    void use_frame(const Position& origin) {
        if (!bit_identical(origin, origin_)) {
            origin_ = origin;
            forget();
        }
    }
    void forget();

    [[nodiscard]] bool covers(const Region& needed) const {
        return contains(region_, needed) && (has_geometry_ || needed.range > too_wide_);
    }
    /// Starts again, with no owners and a region around `needed`.
    void move_to(const Region& needed);

    /// The index of the owner that `collider` still is.
    [[nodiscard]] std::optional<int> find(const Collider& collider) const {
        for (const Owner& owner : owners_) {
            if (owner.id == collider.id && owner.shape_key == collider.shape_key &&
                owner.revision == collider.revision && owner.motion == collider.motion &&
                bit_identical(owner.pose, collider.pose)) {
                return static_cast<int>(&owner - owners_.begin());
            }
        }
        return std::nullopt;
    }
    /// Makes `collider` an owner, for which there must be room, and returns its index. The region shrinks toward
    /// `needed` until the geometry fits.
    int add(const World& world, const Collider& collider, const Region& needed);

    /// False where not even what was needed has fitted. The owners are known, but their geometry is left in the world.
    [[nodiscard]] bool has_geometry() const { return has_geometry_; }
    [[nodiscard]] std::span<const Owner> owners() const { return owners_; }
    [[nodiscard]] Source source_of(int owner) const { return {owners_[owner].id, owners_[owner].motion}; }
    /// Those that have a convex solid in the region.
    [[nodiscard]] Owners solid_owners() const { return solid_owners_; }
    [[nodiscard]] const CachedTriangles& cached() const { return cached_; }
    [[nodiscard]] std::span<const CurvedSolid> curved_solids() const { return curved_solids_; }

private:
    class Filler;

    /// Makes the region smaller and drops the curved solids outside it, or gives up holding geometry.
    void shrink_toward(const Region& needed);

    const Kernel* kernel_;
    Shortcuts shortcuts_;
    bool has_geometry_ = false;
    Owners solid_owners_ = 0;
    Position origin_;
    Region region_{{}, -1.0f};
    Vec3 last_center_;       ///< Of what was needed when the region was chosen.
    float too_wide_ = 0.0f;  ///< m. While it has no geometry, only a region of less range is worth trying again.
    float margin_ = 0.2f;    ///< m fetched beyond what is needed. It follows the level's density.
    Clearance clearance_;
    FixedVector<Owner, max_owners> owners_;
    FixedVector<CurvedSolid, 32> curved_solids_;
    CachedTriangles cached_;
    Memo memo_;
};

}  // namespace gambol::mover::detail
