#pragma once

// Where a camera wants to be, before any lag or blend, and how closed sides hold it in.

#include <gambol/camera/camera.hpp>

namespace gambol::camera {

/// The camera's settings with the active volume's laid over them.
struct Rig {
    enum class Kind : std::uint8_t { follow, orbit, axis, fixed };

    Kind kind = Kind::follow;
    const Volume* volume = nullptr;
    Pose frame{};  ///< The volume's. Outside, only its rotation counts.
    Vec3 offset{};
    Vec3 focal_point{};
    float roll = 0.0f;  ///< Radians.
    Quat facing{};      ///< The camera's rotation in `frame`, unless it turns to the target.
    Lens lens{};
    float aspect = 1.0f;
    bool aims = false;   ///< Turns to the target.
    Sides closed = 0;    ///< Those that stop the view.
    float front = 0.0f;  ///< m along Z: the plane on which they do.
};

/// The volume's value of a setting if it has one, and otherwise the camera's.
template <class T>
[[nodiscard]] T overridden(const Volume* volume, std::optional<T> Volume::* setting, const T& fallback) {
    return volume != nullptr ? (volume->*setting).value_or(fallback) : fallback;
}

[[nodiscard]] inline std::optional<Vec2> soft_zone_in(const Volume* volume, const Settings& settings) {
    return volume != nullptr && volume->soft_zone ? volume->soft_zone : settings.soft_zone;
}

/// Where along Z a volume's closed sides stop the view.
[[nodiscard]] float front_plane(const Settings& settings, const Volume& volume);

[[nodiscard]] Rig make_rig(const Settings& settings, const std::optional<PlacedVolume>& active, const State& state,
                           float aspect);

/// The view of a target at `subject`, with no regard to closed sides.
[[nodiscard]] View unconfined_view(const Rig& rig, const Position& subject);

/// Moves `view` so that its corners meet the front plane within the closed sides. It is never turned.
void confine(const Rig& rig, View& view);

/// Turns `view` to a target at `subject`, if the rig does that.
void aim(const Rig& rig, const Position& subject, View& view);

/// How far to move the followed point for `view`, which frames `target`, to be centred on it and `group`.
[[nodiscard]] Vec3 group_shift(const View& view, const Position& target, std::span<const GroupMember> group);

/// Backs `view` away from `focus`, or widens it, until it holds `target` and `group`.
void frame_group(const Settings& settings, const Position& focus, const Position& target,
                 std::span<const GroupMember> group, View& view);

}  // namespace gambol::camera
