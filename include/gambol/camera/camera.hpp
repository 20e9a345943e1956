#pragma once

// A camera that follows any target through a set of volumes. Update it once a drawn frame, with the target as drawn.
// For a split screen, keep one `State` for each viewport.

#include <gambol/camera/detail/blends.hpp>
#include <gambol/camera/settings.hpp>
#include <gambol/camera/shake.hpp>
#include <gambol/camera/shot.hpp>
#include <gambol/camera/volume_set.hpp>
#include <gambol/core/events.hpp>

namespace gambol::camera {

/// Something to keep in view beside the target.
struct GroupMember {
    Position position{};
    float radius = 0.0f;  ///< m
    float weight = 1.0f;  ///< 0..1. Raise it gradually to take a member in without a jump.
};

/// A value that is not finite counts as unchanged.
struct Input {
    Position target{};  ///< m, world space: the point from which offsets count.
    /// The target's shape, in world axes from `target`. A volume qualifies when this touches it and has its centre
    /// within the volume's sides.
    Capsule body{};
    std::span<const GroupMember> group{};
    Vec3 up = unit_y;              ///< Outside volumes. It may change from frame to frame.
    float aspect = 16.0f / 9.0f;   ///< The viewport's width over its height.
    Vec2 look{};                   ///< Radians to turn the control rotation by: +X to the right, +Y upward.
    bool teleported = false;       ///< For a jump shorter than `Settings::teleport_distance`.
    const World* world = nullptr;  ///< For walls, and for parents not in `parent_poses`.
    std::span<const ParentPose> parent_poses{};  ///< As drawn.
};

/// All that the next update depends on. Copy it to roll back. To start afresh with no blend, clear `started`.
struct State {
    /// Radians of pitch, yaw and roll from `heading`. The game may set it, or turn it with `Input::look`.
    Vec3 control_rotation{};
    ShakeState shake{};  ///< Pass it to `add_impulse`.
    bool started = false;

    VolumeId volume{};  ///< The active volume.
    Pose frame{};       ///< The active volume's pose. The fields below move with it.
    Quat heading{};     ///< The axes of offsets outside volumes.
    Position target{};  ///< As of the last update.
    Position anchor{};  ///< The point followed, which rests while the target is in the dead zone.
    Vec3 lead{};        ///< m of look-ahead.
    View goal{};        ///< The shot with no lag.
    View lagged{};      ///< After lag.
    View base{};        ///< After the blend.
    View view{};        ///< After extras, shake and collision.
    Vec3 velocity{};    ///< m/s, of `base`.
    std::optional<detail::Blend> blend{};
    Boom boom{};
    detail::Pushback pushback{};
    Position focus{};  ///< The target's focal point, on the target's side of any wall.
};

/// Sent once for each crossing, in order, and by a first update that starts inside a volume.
struct VolumeChanged {
    VolumeId from{};
    VolumeId to{};
    VolumeId decided_by{};       ///< `from` or `to`.
    std::optional<Side> side{};  ///< Of `decided_by`. Absent for a way that the volume has no side for.
    Transition transition = Transition::normal;
};

struct Output {
    View view{};  ///< Draw from this.
    View base{};  ///< Before extras, shake and collision.
    VolumeId volume{};
    bool cut = false;             ///< The view jumped: drop motion blur and temporal history.
    bool blending = false;        ///< In a smooth transition.
    std::int32_t lookups = 0;     ///< Searches of the volume set: usually one, and one more for each crossing.
    Position focus{};             ///< The focal point of the target.
    float target_opacity = 1.0f;  ///< As in `Shot`, for `Input::body`.
    Occluders occluders{};        ///< With `collision_test`: what hides that point and does not move the camera.
};

/// Converts the output to a shot, which a director takes.
[[nodiscard]] inline Shot shot_of(const Output& output) {
    return {output.view, output.focus, output.cut, output.target_opacity, output.occluders};
}

void visit_fields(State& state, FieldVisitor& field);

/// Advances by `dt` seconds (>= 0). Allocates nothing, and only reads `volumes` and the world.
Output update(const Settings& settings, const Input& input, const VolumeSet& volumes, float dt, State& state,
              Events<VolumeChanged>& events);

/// The same, for a caller with no use for events.
Output update(const Settings& settings, const Input& input, const VolumeSet& volumes, float dt, State& state);

}  // namespace gambol::camera
