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
    Filler(const ColliderFrame& frame, Sieve& sieve, int owner, const Region& needed, Store& store)
        : PieceSink(store.kernel(), frame, sieve, owner, store.shelf_), sieve_(sieve), needed_(needed), store_(store) {}

private:
    void take_triangles(int first) override {
        Shelf& shelf = store_.shelf_;
        while (shelf.count > Shelf::capacity && store_.has_geometry_) {
            shrink();
            constexpr PlainFrame unmoved{};
            shelf.count = store_.kernel().admit(unmoved, sieve_, shelf.rows[0], Shelf::length, 0, shelf.count);
            first = 0;
        }
        shelf.count = store_.has_geometry_ ? shelf.count : 0;
        store_.kernel().enclose(shelf, first);
    }

    void take_lump(const Lump& lump) override {
        while (store_.has_geometry_ && overlaps(box_around(lump), box_around(store_.region_)) &&
               !store_.lumps_.push_back(lump)) {
            shrink();
        }
    }

    void shrink() {
        store_.shrink_toward(needed_);
        sieve_ = sieve_of(store_.region_);
    }

    Sieve& sieve_;
    const Region& needed_;
    Store& store_;
};

void Store::forget() {
    region_ = {{}, -1.0f};
    owners_.clear();
    lumps_.clear();
    shelf_.count = 0;
    solid_owners_ = clearance_.owners = 0;
}

void Store::move_to(const Region& needed) {
    // A region that is wider by `margin_growth` holds up to its square in surface.
    if (has_geometry_ && static_cast<float>(shelf_.count) * square(margin_growth) < Shelf::capacity) {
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
    const auto is_outside = [this](const Lump& lump) { return !overlaps(box_around(lump), box_around(region_)); };
    lumps_.resize(std::remove_if(lumps_.begin(), lumps_.end(), is_outside) - lumps_.begin());
}

int Store::add(const World& world, const Collider& collider, const Region& needed) {
    const auto index = static_cast<int>(owners_.size());
    owners_.push_back({collider.id, collider.shape_key, collider.pose, collider.revision, collider.motion});
    if (has_geometry_) {
        const ColliderFrame frame(collider.pose, origin_);
        Sieve sieve = sieve_of(region_);
        solid_owners_ |=
            Filler(frame, sieve, index, needed, *this).fetch(world, collider, region_) ? Owners{1} << index : 0;
    }
    return index;
}

}  // namespace gambol::mover::detail
