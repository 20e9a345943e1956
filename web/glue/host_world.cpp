#include "host_world.hpp"

#include <gambol/world/ray_caster.hpp>

#include "world/placement.hpp"

namespace gambol::web {

void MirrorWorld::report_mirrored(const Collider& collider, FunctionRef<void(const Collider&)> report) const {
    const auto found = collider.motion == Motion::fixed ? simulated.end() : simulated.find(collider.id.value);
    if (found == simulated.end()) {
        report(collider);
        return;
    }
    Collider mirrored = collider;
    mirrored.revision = found->second.revision;
    if (found->second.mass > 0.0f) {
        mirrored.motion = Motion::dynamic;
        mirrored.mass = found->second.mass;
        mirrored.center_of_mass = found->second.center_of_mass;
    }
    report(mirrored);
}

const ExactShape* MirrorWorld::exact_shape_of(BodyId body) const {
    const auto found = simulated.find(body.value);
    return found != simulated.end() && found->second.shape ? &*found->second.shape : nullptr;
}

void MirrorWorld::colliders(const Bounds& bounds, const QueryFilter& filter,
                            FunctionRef<void(const Collider&)> report) const {
    level.colliders(bounds, filter, [&](const Collider& collider) { report_mirrored(collider, report); });
}

void MirrorWorld::moving_colliders(const Bounds& bounds, const QueryFilter& filter,
                                   FunctionRef<void(const Collider&)> report) const {
    level.moving_colliders(bounds, filter, [&](const Collider& moving) {
        report_mirrored(moving, [&](const Collider& mirrored) {
            if (may_tunnel(mirrored)) {
                report(mirrored);
            }
        });
    });
}

void MirrorWorld::geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const {
    if (const ExactShape* shape = exact_shape_of(collider.id)) {
        shape->report(local_box, sink);
    } else {
        level.geometry(collider, local_box, sink);
    }
}

std::optional<Hit> MirrorWorld::cast_ray(const Ray& ray, const QueryFilter& filter) const {
    // The level's broad phase offers each collider to the filter, which casts at an exact shape in place of its box.
    RayCaster caster(ray);
    const auto is_plain = [&](const Collider& collider) {
        if (!admits(filter, collider)) {
            return false;
        }
        const ExactShape* shape = exact_shape_of(collider.id);
        if (shape != nullptr) {
            caster.begin(collider);
            shape->report(caster.local_box(), caster);
        }
        return shape == nullptr;
    };
    QueryFilter plain_only = filter;
    plain_only.context = &is_plain;
    plain_only.accept = [](const Collider& collider, const void* context) {
        return (*static_cast<decltype(&is_plain)>(context))(collider);
    };
    const std::optional<Hit> hit = level.cast_ray(ray, plain_only);
    return hit && hit->fraction <= caster.fraction() ? hit : caster.hit();
}

std::optional<Collider> MirrorWorld::find(BodyId body) const {
    std::optional<Collider> found = level.find(body);
    if (found) {
        report_mirrored(*found, [&](const Collider& mirrored) { found = mirrored; });
    }
    return found;
}

Surface MirrorWorld::surface_at(const Collider& collider, const Position& point) const {
    return level.surface_at(collider, point);
}

const World& HostWorld::seen() const {
    if (crowd_size > 0) {
        return crowd;
    }
    return mirror.simulated.empty() ? static_cast<const World&>(mirror.level) : mirror;
}

bool HostWorld::remove(BodyId body) {
    targets_.erase(body.value);
    mirror.simulated.erase(body.value);
    return mirror.level.remove(body);
}

bool HostWorld::move(BodyId body, const Pose& target) {
    const bool is_valid = is_in_world(target.position) && is_rotation(target.rotation) && mirror.level.find(body);
    if (is_valid) {
        targets_[body.value] = target;
    }
    return is_valid;
}

bool HostWorld::teleport(BodyId body, const Pose& pose) {
    const bool is_valid = mirror.level.set_pose(body, pose);
    if (const auto target = targets_.find(body.value); is_valid && target != targets_.end()) {
        target->second.reset();
    }
    return is_valid;
}

void HostWorld::step(float dt) {
    for (auto& [id, target] : targets_) {
        if (target) {
            mirror.level.move_to({id}, *target, dt);
        } else {
            mirror.level.set_velocity({id}, {});
        }
        target.reset();
    }
}

void GroupFilter::apply_to(QueryFilter& filter) const {
    if (world->simulated.empty()) {
        return;
    }
    filter.context = this;
    filter.accept = [](const Collider& collider, const void* context) {
        const auto& self = *static_cast<const GroupFilter*>(context);
        const auto found = self.world->simulated.find(collider.id.value);
        const std::uint32_t other = found == self.world->simulated.end() ? all_groups : found->second.groups;
        return ((self.groups >> 16U) & other) != 0 && ((other >> 16U) & self.groups) != 0;
    };
}

void visit_fields(GroupFilter& filter, FieldVisitor& field) {
    field({"groups",
           "",
           {},
           "In a Rapier world, only the colliders that match these collision groups are hit. The format is that of "
           "Rapier."},
          filter.groups);
}

void visit_fields(CollisionFilter& collision, FieldVisitor& field) {
    field({"filter", "", {}, "This filter says which colliders are hit."}, collision.filter);
    visit_fields(collision.groups, field);
}

}  // namespace gambol::web
