#pragma once

// Camera shake. It depends on its state and the time alone, so a replay shakes the same at any frame rate.

#include <gambol/core/fields.hpp>
#include <gambol/core/fixed_vector.hpp>

namespace gambol::camera {

/// A blow or a blast. It fades with the square of the time left, and of the fraction of `radius` left.
struct ShakeImpulse {
    Position source{};
    float radius = 20.0f;
    float move = 0.2f;
    float turn = 1.0f;
    float frequency = 14.0f;
    float duration = 0.5f;
};

/// Continuous shake, as of a hand or an engine.
struct Noise {
    float move = 0.0f;       ///< m
    float turn = 0.0f;       ///< Degrees.
    float frequency = 1.0f;  ///< Hz
};

struct ShakeState {
    struct Playing {
        ShakeImpulse impulse{};
        float age = 0.0f;  ///< s
        std::uint64_t seed = 0;
    };

    std::uint64_t seed = 0;  ///< Give two cameras different seeds, and they shake differently.
    std::uint64_t impulses_added = 0;
    double phase = 0.0;  ///< Cycles of noise so far.
    Vec2 strength{};     ///< The noise's move and turn, on their way to new values.
    FixedVector<Playing, 8> playing{};
};

/// How far the camera is displaced, in its own frame.
struct Shake {
    Vec3 move{};  ///< m
    Vec3 turn{};  ///< A rotation vector, in radians.
};

void visit_fields(ShakeImpulse& impulse, FieldVisitor& field);
void visit_fields(ShakeState::Playing& playing, FieldVisitor& field);
void visit_fields(ShakeState& state, FieldVisitor& field);

/// Starts an impulse. Of more than eight, the one nearest its end is dropped. Returns false, and does nothing, for one
/// that is not finite or has no radius or duration.
bool add_impulse(const ShakeImpulse& impulse, ShakeState& state);

/// Advances by `dt` seconds (>= 0) and returns the shake felt at `listener`. `camera::update` calls it; call it
/// yourself to shake any other view.
[[nodiscard]] Shake update(const Noise& noise, const Position& listener, float dt, ShakeState& state);

/// `pose`, displaced by `scale` times `shake`.
[[nodiscard]] Pose shaken(const Pose& pose, const Shake& shake, float scale = 1.0f);

}  // namespace gambol::camera
