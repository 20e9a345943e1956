#include "mover/store.hpp"

#include <algorithm>

namespace gambol::mover::detail {
namespace {

constexpr float least_margin = 0.02f;   ///< m. With less, every step would fetch anew.
constexpr float widest_margin = 0.35f;  ///< m. With more, much is fetched that the body never comes near.
constexpr float margin_growth = 1.5f;
/// A body tends to go on the way that it has come, so the region reaches this many margins farther that way.
constexpr float lead_in_margins = 3.0f;

}  // namespace

class Store::Filler final : public PieceSink {
public:
    Filler(const ColliderFrame& frame, CullVolume& volume, int owner, const Region& needed, Store& store)
        : PieceSink(store.kernel(), frame, volume, owner, store.cached_),
          volume_(volume),
          needed_(needed),
          store_(store) {}

private:
    void take_triangles(int first) override {
        CachedTriangles& cached = store_.cached_;
        while (cached.count > CachedTriangles::capacity && store_.has_geometry_) {
            shrink();
            constexpr PlainFrame unmoved{};
            cached.count = store_.kernel().transform_and_cull(unmoved, volume_, cached.rows[0], CachedTriangles::length,
                                                              0, cached.count);
            first = 0;
        }
        cached.count = store_.has_geometry_ ? cached.count : 0;
        store_.kernel().update_bounds(cached, first);
    }

    void take_curved(const CurvedSolid& curved) override {
        while (store_.has_geometry_ && overlaps(box_around(curved), box_around(store_.region_)) &&
               !store_.curved_solids_.push_back(curved)) {
            shrink();
        }
    }

    void shrink() {
        store_.shrink_toward(needed_);
        volume_ = cull_volume_of(store_.region_);
    }

    CullVolume& volume_;
    const Region& needed_;
    Store& store_;
};

void Store::forget() {
    region_ = {{}, -1.0f};
    owners_.clear();
    curved_solids_.clear();
    cached_.count = 0;
    solid_owners_ = clearance_.owners = 0;
}

void Store::move_to(const Region& needed) {
    // A region that is wider by `margin_growth` holds up to its square in surface.
    if (has_geometry_ && static_cast<float>(cached_.count) * square(margin_growth) < CachedTriangles::capacity) {
        margin_ = std::min(margin_ * margin_growth, widest_margin);
    }
    const Vec3 center = center_of(needed.core);
    const Vec3 heading = region_.range > 0.0f ? normalized(center - last_center_) : Vec3{};
    forget();
    last_center_ = center;
    has_geometry_ = shortcuts_.geometry;
    too_wide_ = 0.0f;
    region_ = {merged(needed.core, moved(needed.core, heading * (lead_in_margins * margin_))), needed.range + margin_};
}

void Store::shrink_toward(const Region& needed) {
    if (region_.range <= needed.range + least_margin) {
        // It is tried again once the body has gone some way, or needs less.
        too_wide_ = needed.range - least_margin;
        has_geometry_ = false;
        region_.range += widest_margin;
        return;
    }
    // Halfway between two regions lies one that holds the smaller and is held by the larger.
    margin_ = std::max(0.5f * margin_, least_margin);
    region_ = {{mix(region_.core.min, needed.core.min, 0.5f), mix(region_.core.max, needed.core.max, 0.5f)},
               mix(region_.range, needed.range + same_place, 0.5f)};
    const auto is_outside = [this](const CurvedSolid& curved) {
        return !overlaps(box_around(curved), box_around(region_));
    };
    curved_solids_.resize(std::remove_if(curved_solids_.begin(), curved_solids_.end(), is_outside) -
                          curved_solids_.begin());
}

int Store::add(const World& world, const Collider& collider, const Region& needed) {
    const auto index = static_cast<int>(owners_.size());
    owners_.push_back({collider.id, collider.shape_key, collider.pose, collider.revision, collider.motion});
    if (has_geometry_) {
        const ColliderFrame frame(collider.pose, origin_);
        CullVolume volume = cull_volume_of(region_);
        solid_owners_ |=
            Filler(frame, volume, index, needed, *this).fetch(world, collider, region_) ? Owners{1} << index : 0;
    }
    return index;
}

}  // namespace gambol::mover::detail
