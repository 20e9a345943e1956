// The colliders around a body, and what the store holds of them.

#include "mover/surroundings.hpp"

#include <algorithm>

namespace gambol::mover::detail {
namespace {

/// m. Within a cell floats resolve a micrometre, and a walker stays in one for seconds.
constexpr double cell_size = 16.0;
/// m by which a query for neighbours is widened once the first has proved too small.
constexpr float requery_margin = 0.5f;
/// m. A body that goes farther than this in a step queries the broad phase again as it goes.
constexpr float widest_first_query = 16.0f;

double middle_of_cell(double coordinate) {
    // Adding and taking away this much rounds a double to a whole number of cells.
    constexpr double rounder = 0x1.8p52 * cell_size;
    return (coordinate + rounder) - rounder;
}

/// Whether the store may keep its geometry. Characters move, and a one-way platform's depends on the body's start.
bool stands_still(const Collider& collider) {
    return !is_one_way(collider) &&
           (collider.motion == Motion::fixed || (collider.motion != Motion::character && !has_velocity(collider)));
}

}  // namespace

Surroundings::Surroundings(const World& world, const QueryFilter& filter, const SceneSetup& setup, Store& store)
    : floor_normal(setup.up),
      world_(world),
      store_(store),
      filter_(filter),
      setup_(setup),
      origin_{middle_of_cell(setup.pose.position.x), middle_of_cell(setup.pose.position.y),
              middle_of_cell(setup.pose.position.z)},
      starts_as_known_(store.clearance().is_of(setup.body)) {
    assert(!setup.body.parts.empty() && setup.body.parts.size() <= max_parts);
    filter_.include = Include::both;
    store_.use_frame(origin_);
    for (const Capsule& part : setup.body.parts) {
        start_parts_.push_back(placed(part, setup.pose));
        start_box_ = merged(start_box_, box_around(start_parts_.back()));
    }
    find_nearby(grown(start_box_, std::min(character_range(), widest_first_query) + spare_gap * setup.body.skin));
    if (setup.dt > 0.0f) {
        world_.moving_colliders(tunnelling_bounds(), filter_, [this](const Collider& collider) {
            (collider.motion == Motion::dynamic ? has_fast_dynamic_ : has_moving_kinematic_) = true;
            has_zones_ |= is_zone(collider.surface);
        });
    }
}

bool Surroundings::blocks(const Collider& collider) const {
    const bool passed = setup_.pass_one_way && is_one_way(collider);
    return !passed && !is_zone(collider.surface) && collider.id != setup_.self;
}

/// The bounds also cover the characters that `shift_characters` has moved into `box`.
Bounds Surroundings::bounds_of(const Aabb& box) const {
    const Aabb both = bit_identical(character_shift_, Vec3{}) ? box : merged(box, moved(box, -character_shift_));
    return {origin_ + both.min, origin_ + both.max};
}

void Surroundings::for_each_kinematic(const Aabb& box, Vec3 carried, float dt,
                                      FunctionRef<void(const Collider&)> report) const {
    const Aabb passed = merged(box, moved(box, -carried));
    world_.moving_colliders(bounds_of(grown(passed, max_detected_speed * dt)), filter_, [&](const Collider& collider) {
        if (blocks(collider) && collider.motion == Motion::kinematic) {
            report(collider);
        }
    });
    if (carried != Vec3{}) {
        world_.colliders(bounds_of(passed), filter_, [&](const Collider& collider) {
            if (blocks(collider) && collider.motion == Motion::kinematic && !has_velocity(collider)) {
                report(collider);
            }
        });
    }
}

void Surroundings::find_nearby(const Aabb& box) {
    ++stats.broad_queries;
    nearby_box_ = box;
    nearby_.clear();
    present_ = last_probed_ = 0;
    moving_motions_ = 0;
    has_unstored_ = too_many_nearby_ = false;
    world_.colliders(bounds_of(box), filter_, [this](const Collider& collider) {
        has_zones_ |= is_zone(collider.surface);
        if (!blocks(collider)) {
            return;
        }
        motions_ |= bit_of(collider.motion);
        const int owner =
            stands_still(collider) ? store_.find(collider).value_or(Neighbour::unstored) : Neighbour::moving;
        if (!nearby_.emplace_back(collider, owner)) {
            too_many_nearby_ = true;
        } else if (owner >= 0) {
            present_ |= Owners{1} << owner;
        } else if (owner == Neighbour::moving) {
            moving_motions_ |= bit_of(collider.motion);
        } else {
            has_unstored_ = true;
        }
    });
}

void Surroundings::find_more(const Aabb& box) {
    find_nearby(grown(box, requery_margin + std::min(character_range(), widest_first_query)));
}

void Surroundings::fill_store(const Region& needed) {
    const auto unstored = static_cast<std::size_t>(std::ranges::count(nearby_, Neighbour::unstored, &Neighbour::owner));
    const bool afresh = !store_.covers(needed) || store_.owners().size() + unstored > Store::max_owners;
    if (afresh) {
        store_.move_to(needed);
        present_ = last_probed_ = 0;
    }
    for (Neighbour& neighbour : nearby_) {
        if (neighbour.owner == Neighbour::unstored || (afresh && neighbour.owner != Neighbour::moving)) {
            stats.refills += store_.has_geometry() ? 1 : 0;
            neighbour.owner = store_.add(world_, neighbour.collider, needed);
            present_ |= Owners{1} << neighbour.owner;
        }
    }
    has_unstored_ = false;
}

Owners Surroundings::stored(const Selection& selection) const {
    Owners admitted = selection.stored && store_.has_geometry() ? present_ : 0;
    if (admitted != 0 && selection != Selection{}) {
        Owners bit = 1;
        for (const Store::Owner& owner : store_.owners()) {
            admitted &= selection.admits({owner.id, owner.motion}) ? ~Owners{0} : ~bit;
            bit <<= 1U;
        }
    }
    return admitted;
}

void Surroundings::for_each_neighbour(const Aabb& box, const Selection& selection, bool with_stored,
                                      FunctionRef<void(const Collider&)> report) {
    const bool with_still = selection.stored && (with_stored || !store_.has_geometry());
    for (const auto& [collider, owner] : nearby_) {
        if ((with_still || owner == Neighbour::moving) && selection.admits({collider.id, collider.motion})) {
            report(collider);
        }
    }
    if (too_many_nearby_) {
        ++stats.broad_queries;
        world_.colliders(bounds_of(box), filter_, [&](const Collider& collider) {
            if (blocks(collider) && selection.admits({collider.id, collider.motion}) &&
                nearby(collider.id) == nullptr) {
                report(collider);
            }
        });
    }
}

const Collider* Surroundings::nearby(BodyId body) const {
    for (const Neighbour& neighbour : nearby_) {
        if (neighbour.collider.id == body) {
            return &neighbour.collider;
        }
    }
    return nullptr;
}

/// Whether all of the body was over the plane through `point`, before the platform moved in this tick.
bool Surroundings::started_over(const Collider& platform, Vec3 point, Vec3 normal) const {
    const float rise = dot(velocity_at(platform, setup_.pose.position), normal) * setup_.dt;
    const float level = dot(point, normal) - std::max(rise, 0.0f) - 2.0f * setup_.body.skin;
    return std::ranges::all_of(start_parts_, [&](const Capsule& part) {
        return std::min(dot(part.a, normal), dot(part.b, normal)) - part.radius >= level;
    });
}

bool Surroundings::holds_from_above(const Collider& platform, const Triangle& triangle, bool of_solid) const {
    const Vec3 normal = normalized(area_normal(triangle));
    const float rise = dot(normal, up());
    // A mesh may be wound either way; the underside of a solid is never its top.
    return (of_solid ? rise : std::abs(rise)) > platform_top_rise &&
           started_over(platform, triangle.a, rise > 0.0f ? normal : -normal);
}

bool Surroundings::holds_from_above(const Collider& platform, const CurvedSolid& curved) const {
    const float upward =
        curved.kind == CurvedSolid::Kind::round ? 1.0f : length(flatten(up(), normalized(curved.b - curved.a)));
    const float top =
        std::max(dot(curved.a, up()) + curved.radius_a * upward, dot(curved.b, up()) + curved.radius_b * upward);
    return started_over(platform, up() * top, up());
}

void Surroundings::pass_through(BodyId body) {
    if (filter_.ignored.push_back(body)) {
        find_nearby(Aabb{nearby_box_});
    }
}

void Surroundings::shift_characters(Vec3 offset) {
    character_shift_ += offset;
    nearby_box_ = {max_each(nearby_box_.min, nearby_box_.min + offset),
                   min_each(nearby_box_.max, nearby_box_.max + offset)};
}

}  // namespace gambol::mover::detail
