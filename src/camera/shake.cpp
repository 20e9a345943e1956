#include <gambol/camera/shake.hpp>

#include <algorithm>

#include <gambol/core/easing.hpp>
#include <gambol/core/random.hpp>

#include "camera/limits.hpp"
#include "core/usable.hpp"

namespace gambol::camera {
namespace {

/// 1/s at which noise takes on a new strength, so that entering a rumbling room is no jump.
constexpr float strength_lag_speed = 4.0f;

/// Three smooth random waves within -1..1 that start at 0. Each is a gradient noise with a knot at every cycle.
Vec3 gradient_noise(std::uint64_t seed, double phase) {
    Vec3 result;
    for (int axis = 0; axis < 3; ++axis) {
        // Unequal rates keep the three from passing through zero together.
        const double own_phase = phase * (1.0 + 0.137 * axis);
        const auto knot = static_cast<std::uint64_t>(own_phase);
        const auto along = static_cast<float>(own_phase - static_cast<double>(knot));
        const auto slope_at = [&](std::uint64_t index) {
            return Random{hash_combine(seed, 3 * index + axis)}.between(-2.0f, 2.0f);
        };
        const float fade = along * along * (3.0f - 2.0f * along);
        result[axis] = mix(slope_at(knot) * along, slope_at(knot + 1) * (along - 1.0f), fade);
    }
    return result;
}

void add_noise(std::uint64_t seed, double phase, float move, float turn, Shake& shake) {
    // Outside these bounds the number of a knot would not fit its integer.
    if ((move != 0.0f || turn != 0.0f) && phase >= 0.0 && phase < 1e18) {
        shake.move += gradient_noise(seed, phase) * move;
        shake.turn += gradient_noise(~seed, phase * 0.93) * radians(turn);
    }
}

}  // namespace

void visit_fields(ShakeImpulse& impulse, FieldVisitor& field) {
    field({"source", "m", {}, "The shake comes from this point in world space."}, impulse.source);
    field({"radius", "m", above(0), "The shake fades to nothing at this distance from its source."}, impulse.radius);
    field({"move", "m", between(0, 100), "The shake moves the camera by up to this distance along each axis."},
          impulse.move);
    field({"turn", "degrees", between(0, 90), "The shake turns the camera by up to this angle about each axis."},
          impulse.turn);
    field({"frequency", "Hz", between(0, 100), "The shake has this frequency."}, impulse.frequency);
    field({"duration", "s", {0, 1000, true}, "The shake fades out in this time."}, impulse.duration);
}

void visit_fields(ShakeState::Playing& playing, FieldVisitor& field) {
    // `add_impulse` takes more than the ranges that a designer is held to.
    field({"source", "m"}, playing.impulse.source);
    field({"radius", "m", above(0)}, playing.impulse.radius);
    field({"move", "m"}, playing.impulse.move);
    field({"turn", "degrees"}, playing.impulse.turn);
    field({"frequency", "Hz"}, playing.impulse.frequency);
    field({"duration", "s", above(0)}, playing.impulse.duration);
    field({"age", "s"}, playing.age);
    field({"seed"}, playing.seed);
}

void visit_fields(ShakeState& state, FieldVisitor& field) {
    field({"seed"}, state.seed);
    field({"impulses_added"}, state.impulses_added);
    field({"phase"}, state.phase);
    field({"strength"}, state.strength);
    field({"playing"}, state.playing);
}

bool add_impulse(const ShakeImpulse& impulse, ShakeState& state) {
    const float cycles = impulse.frequency * impulse.duration;
    if (!is_finite(impulse.source) || !std::isfinite(square(impulse.move) + square(impulse.turn)) ||
        !(impulse.radius > 0.0f && impulse.duration > 0.0f && cycles >= 0.0f && cycles < 1e9f)) {
        return false;
    }
    if (state.playing.full()) {
        const auto* faintest = std::ranges::max_element(
            state.playing, {}, [](const ShakeState::Playing& each) { return each.age / each.impulse.duration; });
        state.playing.erase_at(static_cast<std::size_t>(faintest - state.playing.begin()));
    }
    ShakeState::Playing added{.impulse = impulse, .seed = hash_combine(state.seed, ++state.impulses_added)};
    added.impulse.radius = std::min(impulse.radius, std::numeric_limits<float>::max());  // A state is finite.
    return state.playing.push_back(added);
}

Shake update(const Noise& noise, const Position& listener, float dt, ShakeState& state) {
    dt = usable_time(dt, longest_update);
    state.phase += static_cast<double>(noise.frequency) * dt;
    const Vec2 wanted{noise.move, noise.turn};
    const Vec2 gap = (state.strength - wanted) * (1.0f - lag_fraction(strength_lag_speed, dt));
    state.strength = length(gap) > 1e-6f ? wanted + gap : wanted;

    Shake shake;
    add_noise(state.seed, state.phase, state.strength.x, state.strength.y, shake);
    for (std::size_t index = state.playing.size(); index-- > 0;) {
        auto& [impulse, age, seed] = state.playing[index];
        age += dt;
        if (age >= impulse.duration) {
            state.playing.erase_at(index);
            continue;
        }
        const float nearness = saturate(1.0f - distance(listener, impulse.source) / impulse.radius);
        const float falloff = square(nearness * (1.0f - age / impulse.duration));
        add_noise(seed, age * impulse.frequency, impulse.move * falloff, impulse.turn * falloff, shake);
    }
    return shake;
}

Pose shaken(const Pose& pose, const Shake& shake, float scale) {
    return {to_world(pose, shake.move * scale), pose.rotation * from_rotation_vector(shake.turn * scale)};
}

}  // namespace gambol::camera
