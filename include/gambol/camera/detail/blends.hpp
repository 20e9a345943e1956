#pragma once

// The parts of the cameras' states that record a blend in progress. Games do not read them.

#include <gambol/camera/view.hpp>
#include <gambol/core/easing.hpp>

namespace gambol::camera::detail {

/// The correction with which closed sides keep extras and shake inside a volume.
struct Pushback {
    Vec3 move{};               ///< m, world axes.
    float ortho_width = 0.0f;  ///< m, added.
};

/// A smooth transition under way.
struct Blend {
    View from{};
    Vec3 velocity{};        ///< m/s at which `from` still coasts.
    float progress = 0.0f;  ///< 0..1
    float speed = 1.0f;     ///< 1/s
    Easing easing = Easing::sine_in_out;
    float exponent = 2.0f;  ///< `exponent` and `steps` are the arguments of `ease`.
    std::int32_t steps = 2;
    Vec3 turn{};          ///< Axis times radians from `from` to the end, in `from`'s axes. It may pass a half turn.
    Pushback pushback{};  ///< At the start.
};

/// The orbit settings that blend, in their own units.
struct OrbitFraming {
    float distance = 0.0f;
    float pivot_height = 0.0f;
    float shoulder = 0.0f;
    float min_pitch = 0.0f;
    float max_pitch = 0.0f;
    float fov = 0.0f;
    float ortho_width = 0.0f;
};

/// One camera's part in a director's picture. Each fades in over the blend of those before it, which goes on
/// underneath.
struct BlendLayer {
    std::uint32_t id = 0;  ///< The camera, or `any_camera` for several that have been merged.
    View view{};           ///< As of the last update, as are the next three.
    Position focus{};
    Vec3 to_target{};
    float target_opacity = 1.0f;
    float progress = 1.0f;  ///< 0..1
    float time = 0.0f;      ///< s
    Easing easing = Easing::sine_in_out;
    float yaw = 0.0f;  ///< Radians from the blend underneath. It may pass a half turn.
};

void visit_fields(Pushback& pushback, FieldVisitor& field);
void visit_fields(Blend& blend, FieldVisitor& field);
void visit_fields(OrbitFraming& framing, FieldVisitor& field);
void visit_fields(BlendLayer& layer, FieldVisitor& field);

}  // namespace gambol::camera::detail
