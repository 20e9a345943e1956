#include <gambol/combat/turret.hpp>

#include <algorithm>

#include <gambol/core/portable_math.hpp>

namespace gambol::combat {

void visit_fields(TurretSettings& settings, FieldVisitor& field) {
    field({"turn_rate", "degrees/s", at_least(0), "The turret turns at this rate, in yaw and in pitch."},
          settings.turn_rate);
    field({"min_pitch", "degrees", between(-90, 90), "The barrel points no lower than this."}, settings.min_pitch);
    field({"max_pitch", "degrees", between(-90, 90), "The barrel points no higher than this."}, settings.max_pitch);
    field({"barrel", "m", between(0, 1000), "The muzzle is this far from the turret's pivot."}, settings.barrel);
}

void visit_fields(TurretState& state, FieldVisitor& field) {
    field({"yaw", "rad"}, state.yaw);
    field({"pitch", "rad"}, state.pitch);
}

Result<void> validate(const TurretSettings& settings) {
    if (settings.min_pitch > settings.max_pitch) {
        return field_error("min_pitch", "must be at most max_pitch");
    }
    return check_ranges(settings);
}

TurretOutput step(const TurretSettings& settings, const Pose& mount, const Position& aim, float dt,
                  TurretState& state) {
    const Vec3 wanted = normalized(to_local(mount, aim));
    if (is_finite(wanted) && wanted != Vec3{} && dt > 0.0f) {
        const float swing = radians(settings.turn_rate) * std::min(dt, 3600.0f);
        const float yaw_error = portable::wrap_angle(portable::atan2(-wanted.x, -wanted.z) - state.yaw);
        const float pitch =
            std::clamp(portable::asin(wanted.y), radians(settings.min_pitch), radians(settings.max_pitch));
        state.yaw = portable::wrap_angle(state.yaw + std::clamp(yaw_error, -swing, swing));
        state.pitch = move_toward(state.pitch, pitch, swing);
    }
    const Quat local = from_euler({state.pitch, state.yaw, 0.0f});
    const Quat rotation = mount.rotation * local;
    return {{mount.position + forward_of(rotation) * settings.barrel, rotation},
            angle_between(forward_of(local), wanted)};
}

Position aim_point(const World& world, const Position& eye, Vec3 forward, float aim_range, const QueryFilter& filter) {
    const Ray view{eye, normalized(forward) * aim_range};
    const std::optional<Hit> hit = world.cast_ray(view, filter);
    return hit ? hit->point : eye + view.travel;
}

Position lead_target(const Position& muzzle, float speed, const Position& target, Vec3 velocity) {
    // The earliest time t > 0 at which |offset + velocity t| = speed t, in a form that holds when the speeds are equal.
    const Vec3 offset = target - muzzle;
    const float receding = dot(offset, velocity);
    const float discriminant = square(receding) + (square(speed) - length_squared(velocity)) * length_squared(offset);
    const float divisor = discriminant >= 0.0f ? std::sqrt(discriminant) - receding : 0.0f;
    return divisor > 1e-6f ? target + velocity * (length_squared(offset) / divisor) : target;
}

}  // namespace gambol::combat
