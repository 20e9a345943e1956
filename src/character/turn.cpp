#include <algorithm>

#include <gambol/character/modes.hpp>
#include <gambol/core/portable_math.hpp>

namespace gambol::character {
namespace {

constexpr float settled = radians(0.0005f);  ///< A smaller difference of angle is none.

constexpr float min_squared_direction = 1e-8f;  ///< A direction with a smaller squared length is none.

/// The short way through `angle`, at no more than `degrees_a_second`.
float limited(float angle, float degrees_a_second, float dt) {
    const float most = radians(degrees_a_second) * dt;
    return std::abs(angle) < settled ? 0.0f : std::clamp(angle, -most, most);
}

/// Where the body should point, or zero.
Vec3 wanted_forward(const Step& step) {
    switch (step.settings.facing) {
        case Facing::movement: return step.input.move;
        case Facing::control: return step.input.control_rotation ? forward_of(*step.input.control_rotation) : Vec3{};
        default: return {};
    }
}

/// The yaw that takes the body toward `forward`.
Vec3 yaw_toward(Vec3 forward, const Step& step) {
    const Vec3 up = step.state.up;
    const Vec3 wanted = flatten(forward, up);
    if (length_squared(wanted) < min_squared_direction) {
        return {};
    }
    const Vec3 now = forward_of(step.state.pose.rotation);
    const float sine = dot(cross(now, wanted), up);
    const float cosine = dot(now, wanted);
    if (std::abs(sine) < settled * cosine) {
        return {};
    }
    return up * limited(portable::atan2(sine, cosine), step.settings.turn_rate, step.dt);
}

/// Yaw, pitch and roll toward the facing, each at its own rate.
Vec3 turn_toward(Vec3 forward, const Step& step) {
    const Settings& settings = step.settings;
    const State& state = step.state;
    const Quat level = rotation_between(unit_y, state.up);
    const Vec3 now = to_euler(inverse(level) * state.pose.rotation);
    const bool by_control = settings.facing == Facing::control;
    Vec3 goal =
        to_euler(inverse(level) * (by_control ? *step.input.control_rotation : look_rotation(forward, state.up)));
    if (!by_control && length_squared(flatten(normalized(forward), state.up)) < 1e-6f) {
        goal.y = now.y;  // Straight up has no heading.
    }
    const Vec3 change{limited(goal.x - now.x, settings.pitch_rate, step.dt),
                      limited(portable::wrap_angle(goal.y - now.y), settings.turn_rate, step.dt),
                      limited(portable::wrap_angle(goal.z - now.z), settings.roll_rate, step.dt)};
    return change == Vec3{} ? Vec3{}
                            : to_rotation_vector(level * from_euler(now + change) * inverse(state.pose.rotation));
}

/// The turn that brings a tilted body back toward upright.
Vec3 righting(const Step& step) {
    const Quat rotation = step.state.pose.rotation;
    const Vec3 own_up = rotation.x == 0.0f && rotation.z == 0.0f ? unit_y : up_of(rotation);
    if (own_up == step.state.up) {
        return {};
    }
    const Vec3 axis = cross(own_up, step.state.up);
    const float tilt = portable::atan2(length(axis), dot(own_up, step.state.up));
    return (length_squared(axis) > 1e-12f ? normalized(axis) : forward_of(rotation)) *
           limited(tilt, step.settings.upright_rate, step.dt);
}

}  // namespace

Vec3 wanted_turn(const Step& step) {
    const Settings& settings = step.settings;
    const Vec3 forward = wanted_forward(step);
    if (!settings.stay_upright.value_or(step.state.mode != Mode::flying)) {
        if (step.input.turn) {
            return *step.input.turn * step.dt;
        }
        const bool tilts = (settings.pitch_rate > 0.0f || settings.roll_rate > 0.0f) &&
                           length_squared(forward) > min_squared_direction;
        return tilts ? turn_toward(forward, step) : yaw_toward(forward, step);
    }
    const Vec3 up = step.state.up;
    const Vec3 yaw = step.input.turn ? up * (dot(*step.input.turn, up) * step.dt) : yaw_toward(forward, step);
    const Vec3 tilt = righting(step);
    return tilt == Vec3{} ? yaw : to_rotation_vector(from_rotation_vector(yaw) * from_rotation_vector(tilt));
}

}  // namespace gambol::character
