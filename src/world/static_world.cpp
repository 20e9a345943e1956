#include <gambol/world/static_world.hpp>

#include <unordered_map>

#include "world/baked_shape.hpp"
#include "world/boxes.hpp"
#include "world/bvh.hpp"
#include "world/placement.hpp"

namespace gambol {
namespace {

/// m. A collider that moves gets a box this much too large, so that most moves leave the tree alone.
constexpr float moving_margin = 0.25f;

struct Body {
    Collider collider{};
    Aabb local_bounds{};
    std::shared_ptr<const BakedShape> shape{};  ///< Null in a free slot.
    Bvh::Leaf leaf = 0;
};

Aabb world_box(const Body& body) {
    const float rounding = 1e-6f * (length(body.local_bounds.min) + length(body.local_bounds.max));
    return enclosing_aabb(to_world(body.collider.pose, grown(body.local_bounds, rounding)));
}

}  // namespace

struct StaticWorld::Contents {
    std::vector<Body> slots;
    std::vector<std::uint32_t> free_slots;
    std::unordered_map<std::uint64_t, std::uint32_t> slot_of_id;
    Bvh tree;
    std::uint64_t last_id = 0;
    std::size_t kinematic_count = 0;

    Body* find(BodyId body) {
        const auto found = slot_of_id.find(body.value);
        return found == slot_of_id.end() ? nullptr : &slots[found->second];
    }

    bool place(Body& body, const Pose& pose) {
        if (!is_in_world(pose.position) || !is_rotation(pose.rotation)) {
            return false;
        }
        body.collider.pose = {pose.position, renormalized(pose.rotation)};
        if (const Aabb box = world_box(body); !contains(tree.box_of(body.leaf), box)) {
            tree.remove(body.leaf);
            body.leaf = tree.insert(grown(box, moving_margin), static_cast<std::uint32_t>(&body - slots.data()));
        }
        return true;
    }
};

StaticWorld::StaticWorld() : contents_(std::make_unique<Contents>()) {}
StaticWorld::StaticWorld(const StaticWorld& other) : contents_(std::make_unique<Contents>(*other.contents_)) {}
StaticWorld::StaticWorld(StaticWorld&& other) noexcept = default;
StaticWorld& StaticWorld::operator=(const StaticWorld& other) { return *this = StaticWorld(other); }
StaticWorld& StaticWorld::operator=(StaticWorld&& other) noexcept = default;
StaticWorld::~StaticWorld() = default;

Result<BodyId> StaticWorld::add(const ColliderDescription& description) {
    if (const auto checked = validate(description); !checked) {
        return checked.error();
    }
    Contents& contents = *contents_;
    if (contents.free_slots.empty()) {
        contents.free_slots.push_back(static_cast<std::uint32_t>(contents.slots.size()));
        contents.slots.emplace_back();
    }
    const std::uint32_t slot = contents.free_slots.back();
    contents.free_slots.pop_back();

    Body& body = contents.slots[slot];
    body.shape = bake(description.shape, description.scale);
    body.local_bounds = body.shape->bounds();
    body.collider = {.id = {++contents.last_id},
                     .pose = {description.pose.position, renormalized(description.pose.rotation)},
                     .layer = description.layer,
                     .height_field = std::holds_alternative<HeightFieldShape>(description.shape),
                     .surface = description.surface,
                     .shape_key = body.shape->key(),
                     .surface_varies = body.shape->has_materials()};
    body.leaf = contents.tree.insert(world_box(body), slot);
    contents.slot_of_id[body.collider.id.value] = slot;
    return body.collider.id;
}

bool StaticWorld::remove(BodyId body) {
    Body* found = contents_->find(body);
    if (found == nullptr) {
        return false;
    }
    contents_->kinematic_count -= found->collider.motion == Motion::kinematic ? 1 : 0;
    contents_->tree.remove(found->leaf);
    contents_->free_slots.push_back(contents_->slot_of_id[body.value]);
    contents_->slot_of_id.erase(body.value);
    *found = {};
    return true;
}

std::size_t StaticWorld::size() const { return contents_->slot_of_id.size(); }

bool StaticWorld::set_pose(BodyId body, const Pose& pose) {
    Body* found = contents_->find(body);
    return found != nullptr && contents_->place(*found, pose);
}

bool StaticWorld::set_velocity(BodyId body, Vec3 linear, Vec3 angular) {
    Body* found = contents_->find(body);
    if (found == nullptr || !is_finite(linear) || !is_finite(angular)) {
        return false;
    }
    contents_->kinematic_count += found->collider.motion == Motion::kinematic ? 0 : 1;
    found->collider.motion = Motion::kinematic;
    found->collider.linear_velocity = linear;
    found->collider.angular_velocity = angular;
    return true;
}

bool StaticWorld::move_to(BodyId body, const Pose& target, float dt) {
    Body* found = contents_->find(body);
    if (found == nullptr || !(dt > 0.0f) || !is_in_world(target.position) || !is_rotation(target.rotation)) {
        return false;
    }
    const Pose& now = found->collider.pose;
    const Vec3 turn = to_rotation_vector(renormalized(target.rotation) * inverse(now.rotation));
    return set_velocity(body, (target.position - now.position) / dt, turn / dt) && contents_->place(*found, target);
}

bool StaticWorld::set_surface(BodyId body, const SurfaceChange& change) {
    Body* found = contents_->find(body);
    if (found == nullptr || !validate(ColliderDescription{.surface = changed({}, change)})) {
        return false;
    }
    found->collider.surface = changed(found->collider.surface, change);
    return true;
}

void StaticWorld::advance(float dt) {
    for (Body& body : contents_->slots) {
        const Collider& collider = body.collider;
        if (collider.motion == Motion::kinematic && dt > 0.0f) {
            const Quat turn = from_rotation_vector(collider.angular_velocity * dt);
            contents_->place(body,
                             {collider.pose.position + collider.linear_velocity * dt, turn * collider.pose.rotation});
        }
    }
}

void StaticWorld::colliders(const Bounds& bounds, const QueryFilter& filter,
                            FunctionRef<void(const Collider&)> report) const {
    if (!overlaps(bounds, bounds)) {
        return;  // Inside out, or not a number.
    }
    contents_->tree.query(enclosing_aabb(bounds), [&](std::uint32_t slot) {
        if (const Collider& collider = contents_->slots[slot].collider; admits(filter, collider)) {
            report(collider);
        }
    });
}

void StaticWorld::moving_colliders(const Bounds& bounds, const QueryFilter& filter,
                                   FunctionRef<void(const Collider&)> report) const {
    if (contents_->kinematic_count > 0) {
        World::moving_colliders(bounds, filter, report);
    }
}

void StaticWorld::geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const {
    if (const Body* body = contents_->find(collider.id)) {
        body->shape->report(local_box, sink);
    }
}

std::optional<Hit> StaticWorld::cast_ray(const Ray& ray, const QueryFilter& filter) const {
    if (!is_finite(ray.origin) || !is_finite(ray.travel)) {
        return std::nullopt;
    }
    RayCaster caster(ray);
    contents_->tree.cast({to_vec3(ray.origin), ray.travel}, [&](std::uint32_t slot) {
        if (const Body& body = contents_->slots[slot]; admits(filter, body.collider)) {
            caster.begin(body.collider);
            body.shape->cast(caster);
        }
        return caster.fraction();
    });
    return caster.hit_in(*this);
}

std::optional<Collider> StaticWorld::find(BodyId body) const {
    const Body* found = contents_->find(body);
    return found == nullptr ? std::nullopt : std::optional{found->collider};
}

Surface StaticWorld::surface_at(const Collider& collider, const Position& point) const {
    const Body* body = collider.surface_varies ? contents_->find(collider.id) : nullptr;
    return body == nullptr ? collider.surface
                           : with_material(collider.surface, body->shape->material_at(to_local(collider.pose, point)));
}

}  // namespace gambol
