#include "host_world.hpp"

#include "world/placement.hpp"

namespace gambol::web {

void MirrorWorld::report_whole(const Collider& collider, FunctionRef<void(const Collider&)> report) const {
    const auto found = collider.motion == Motion::fixed ? simulated.end() : simulated.find(collider.id.value);
    if (found == simulated.end() || !(found->second.mass > 0.0f)) {
        report(collider);
        return;
    }
    Collider dynamic = collider;
    dynamic.motion = Motion::dynamic;
    dynamic.mass = found->second.mass;
    dynamic.center_of_mass = found->second.center_of_mass;
    report(dynamic);
}

void MirrorWorld::colliders(const Bounds& bounds, const QueryFilter& filter,
                            FunctionRef<void(const Collider&)> report) const {
    level.colliders(bounds, filter, [&](const Collider& collider) { report_whole(collider, report); });
}

void MirrorWorld::moving_colliders(const Bounds& bounds, const QueryFilter& filter,
                                   FunctionRef<void(const Collider&)> report) const {
    level.moving_colliders(bounds, filter, [&](const Collider& moving) {
        report_whole(moving, [&](const Collider& whole) {
            if (may_tunnel(whole)) {
                report(whole);
            }
        });
    });
}

void MirrorWorld::geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const {
    level.geometry(collider, local_box, sink);
}

std::optional<Hit> MirrorWorld::cast_ray(const Ray& ray, const QueryFilter& filter) const {
    return level.cast_ray(ray, filter);
}

std::optional<Collider> MirrorWorld::find(BodyId body) const {
    std::optional<Collider> found = level.find(body);
    if (found) {
        report_whole(*found, [&](const Collider& whole) { found = whole; });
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
    field({"groups", "", {}, "Its collision groups in a Rapier world, as Rapier writes them."}, filter.groups);
}

void visit_fields(Sight& sight, FieldVisitor& field) {
    field({"filter", "", {}, "Which colliders it sees."}, sight.filter);
    visit_fields(sight.groups, field);
}

}  // namespace gambol::web
