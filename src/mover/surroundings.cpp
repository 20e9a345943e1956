#include "mover/surroundings.hpp"

#include <algorithm>

#include "world/precise.hpp"

namespace gambol::mover::detail {
namespace {

void write(Vec3 v, float (&to)[3]) {
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
}

}  // namespace

ColliderFrame::ColliderFrame(const Pose& collider, const Position& scene_origin) {
    frame_.turned = !same_bits(collider.rotation, Quat{});
    const Precise exact =
        frame_.turned ? precise_local(collider, scene_origin) : precise(scene_origin) - precise(collider.position);
    const Vec3 origin = rounded(exact);
    write(origin, frame_.origin);
    write(rounded(exact - precise(origin)), frame_.origin_rest);
    if (frame_.turned) {
        write(right_of(collider.rotation), frame_.axes[0]);
        write(up_of(collider.rotation), frame_.axes[1]);
        write(-forward_of(collider.rotation), frame_.axes[2]);
    }
    slack_ = dot(abs_each(origin), splat(5e-7f)) + 1e-3f;
}

Surroundings::Surroundings(const World& world, const QueryFilter& filter, const Visitor& visitor, CacheData& cache)
    : world_(world),
      cache_(cache),
      filter_(filter),
      visitor_(visitor),
      likely_reach_(1.2f * std::min(visitor.travel, longest_round) + 2.0f * visitor.body.skin),
      rotation_(visitor.pose.rotation) {
    assert(!visitor.body.parts.empty() && visitor.body.parts.size() <= max_parts);
    filter_.include = Include::both;
    Aabb box = empty_aabb;
    for (const Capsule& part : visitor.body.parts) {
        const Capsule start = turned(part, rotation_);
        body_parts_.push_back(part);
        start_parts_.push_back(start);
        turned_parts_.push_back(start);
        box = merged(box, box_around(start));
    }
    find_nearby(grown(box, std::min(sharing_range(), 16.0f) + likely_reach_ + lookout_range));
}

ProbeRequest Surroundings::likely_request() const {
    if (!likely_travel_ || !(visitor_.travel > 0.0f)) {
        return {.reach = likely_reach_};
    }
    const float share = std::min(longest_round / visitor_.travel, 1.0f);
    const float arc = std::max(visitor_.travel - length(*likely_travel_), 0.0f);
    return request_ahead(*likely_travel_ * share, arc * share, visitor_.body.skin, {});
}

bool Surroundings::blocks(const Collider& collider) const {
    const bool passed = visitor_.pass_one_way && is_one_way(collider);
    return !passed && !is_zone(collider.surface) && collider.id != visitor_.self;
}

/// Takes in the characters that are taken to have been shifted into `box`.
Bounds Surroundings::bounds_of(const Aabb& box) const {
    const Aabb both = same_bits(character_shift_, Vec3{}) ? box : merged(box, moved(box, -character_shift_));
    return {origin() + both.min, origin() + both.max};
}

Position Surroundings::origin_for(const Collider& collider) const {
    return collider.motion == Motion::character ? origin() - character_shift_ : origin();
}

void Surroundings::find_nearby(const Aabb& box) {
    ++stats.broad_queries;
    nearby_box_ = box;
    nearby_.clear();
    too_many_nearby_ = false;
    world_.colliders(bounds_of(box), filter_, [this](const Collider& collider) {
        has_zones_ |= is_zone(collider.surface);
        has_height_field_ |= collider.height_field;
        has_kinematic_ |= collider.motion == Motion::kinematic;
        too_many_nearby_ |= blocks(collider) && !nearby_.emplace_back(collider, origin_for(collider));
    });
}

void Surroundings::ask_for_neighbours(const Aabb& box, FunctionRef<void(const Neighbour&)> report) {
    ++stats.broad_queries;
    world_.colliders(bounds_of(box), filter_, [&](const Collider& collider) {
        if (blocks(collider)) {
            report({collider, origin_for(collider)});
        }
    });
}

const Collider* Surroundings::nearby(BodyId body) const {
    for (const Neighbour& neighbour : nearby_) {
        if (neighbour.collider.id == body) {
            return &neighbour.collider;
        }
    }
    return nullptr;
}

/// Whether all of the visitor was over the plane through `point`, before the platform moved in this tick.
bool Surroundings::started_over(const Collider& platform, Vec3 point, Vec3 normal) const {
    const float rise = dot(velocity_at(platform, origin()), normal) * visitor_.dt;
    const float level = dot(point, normal) - std::max(rise, 0.0f) - 2.0f * visitor_.body.skin;
    return std::ranges::all_of(start_parts_, [&](const Capsule& part) {
        return std::min(dot(part.a, normal), dot(part.b, normal)) - part.radius >= level;
    });
}

bool Surroundings::holds_from_above(const Collider& platform, const Triangle& triangle, bool of_solid) const {
    const Vec3 normal = normalized(area_normal(triangle));
    const float level = dot(normal, up());
    // A mesh may be wound either way; the underside of a solid is never its top.
    return (of_solid ? level : std::abs(level)) > 0.3f &&
           started_over(platform, triangle.a, level > 0.0f ? normal : -normal);
}

bool Surroundings::holds_from_above(const Collider& platform, const Lump& lump) const {
    const float share = lump.kind == Lump::Kind::round ? 1.0f : length(flatten(up(), normalized(lump.b - lump.a)));
    const float top = std::max(dot(lump.a, up()) + lump.radius_a * share, dot(lump.b, up()) + lump.radius_b * share);
    return started_over(platform, up() * top, up());
}

void Surroundings::shift_characters(Vec3 offset) {
    character_shift_ += offset;
    nearby_box_ = {max_each(nearby_box_.min, nearby_box_.min + offset),
                   min_each(nearby_box_.max, nearby_box_.max + offset)};
    for (Neighbour& neighbour : nearby_) {
        if (neighbour.collider.motion == Motion::character) {
            neighbour.frame = {neighbour.collider.pose, origin_for(neighbour.collider)};
        }
    }
    probe_.parts.clear();
}

}  // namespace gambol::mover::detail
