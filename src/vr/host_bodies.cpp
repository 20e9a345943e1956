#include "vr/host_bodies.hpp"

#include <utility>

#include "vr/surroundings.hpp"

namespace gambol::vr::detail {

std::optional<Collider> HostBodies::find(BodyId body) const {
    std::optional<Collider> collider = body ? world_.find(body) : std::nullopt;
    for (const Push& push : pushes_) {
        if (collider && push.body == body) {
            collider->pose = push.pose.value_or(collider->pose);
            collider->angular_velocity = push.angular_velocity;
            collider->linear_velocity =
                push.velocity + cross(push.angular_velocity, collider->pose.position - center_of_mass_of(*collider));
        }
    }
    return collider;
}

void HostBodies::push(const Push& change) {
    if (dynamics_ == nullptr) {
        pushes_.push_back(change);
        return;
    }
    if (change.pose) {
        dynamics_->set_pose(change.body, *change.pose);
    }
    dynamics_->set_velocity(change.body, change.velocity, change.angular_velocity);
}

void HostBodies::apply(const Impulse& impulse) {
    if (dynamics_ != nullptr) {
        dynamics_->apply(impulse);
    } else if (const std::optional<Collider> body = find(impulse.body); body && body->mass > 0.0f) {
        push({body->id, velocity_at(*body, center_of_mass_of(*body)) + impulse.impulse / body->mass,
              body->angular_velocity});
    }
}

void HostBodies::shift(BodyId body, Vec3 offset, Vec3 velocity) {
    if (const std::optional<Collider> collider = find(body)) {
        push({body, velocity, {}, Pose{collider->pose.position + offset, collider->pose.rotation}});
    }
}

void HostBodies::watch(BodyId body, bool watched) {
    if (body && dynamics_ != nullptr) {
        dynamics_->watch(body, watched);
    }
}

void HostBodies::hold(const HandsState& hands) {
    for (const Side side : both_sides) {
        const BodyId body = hands[side].hold.anchored ? BodyId{} : hands[side].hold.body;
        if (const BodyId last = std::exchange(held_[side], body); last != body && dynamics_ != nullptr) {
            dynamics_->scale_mass(last, 1.0f);
            watch(last, false);
            watch(body, true);
        }
    }
}

void HostBodies::collect_touches() {
    for (const Side side : both_sides) {
        if (side == Side::right && held_.right && held_.right == held_.left) {
            held_touches_.right = held_touches_.left;
        } else if (dynamics_ != nullptr) {
            dynamics_->take_touches(held_[side], held_touches_[side]);
        }
    }
}

Touches HostBodies::take_touches(BodyId body) {
    if (body == held_.left || body == held_.right) {
        return held_touches_[body == held_.left ? Side::left : Side::right];
    }
    Touches touches;
    if (dynamics_ != nullptr) {
        dynamics_->take_touches(body, touches);
    }
    return touches;
}

}  // namespace gambol::vr::detail
