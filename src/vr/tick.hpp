#pragma once

// What is fixed for the length of one tick. Every part reads it and none changes it; parts.hpp lists the parts.

#include <algorithm>

#include <gambol/core/portable_math.hpp>
#include <gambol/vr/events.hpp>

#include "vr/surroundings.hpp"

namespace gambol::vr::detail {

/// kg and m. The constants of this folder are for a body of this mass, with its eyes at this height.
inline constexpr float reference_mass = 75.0f;
inline constexpr float reference_height = 1.7f;
/// m. A contact with a smaller gap is a touch.
inline constexpr float touching_gap = 0.005f;

/// The settings, worked out for the body's height. Lengths are in metres.
struct Proportions {
    explicit Proportions(const Settings& settings);

    [[nodiscard]] float height_of(CrouchLevel level) const { return levels[static_cast<std::size_t>(level)].height; }
    [[nodiscard]] float standing() const { return height_of(CrouchLevel::standing); }
    [[nodiscard]] float lowest() const { return height_of(CrouchLevel::max); }
    [[nodiscard]] float crouch_range() const { return standing() - lowest(); }
    /// Between the levels, for eyes at `height`.
    [[nodiscard]] Posture posture_at(float height) const;

    float size;        ///< Of the body, over that of the reference.
    float strength;    ///< Multiplies forces.
    float pace;        ///< Multiplies speeds.
    float mass_scale;  ///< The body's mass when it is not climbing, over `reference_mass`.
    float sphere_radius;
    float trunk_radius;
    float head_radius;
    float neck;  ///< From the middle of the torso to the eyes.
    float step_height;
    float walkable_cosine;
    std::array<Posture, 6> levels{};  ///< By `CrouchLevel`.
};

/// Radians about +Y. It holds when looking straight up or down, too.
[[nodiscard]] float heading_of(Quat head);
[[nodiscard]] inline Quat yaw_rotation(float yaw) { return from_axis_angle(unit_y, yaw); }

/// The body's up direction, and the measures that depend on it.
struct Up {
    explicit Up(Quat upright) : rotation(upright), axis(up_of(upright)) {}

    /// How far `v` goes up.
    [[nodiscard]] float of(Vec3 v) const { return dot(v, axis); }
    [[nodiscard]] Vec3 level(Vec3 v) const { return flatten(v, axis); }
    [[nodiscard]] Vec3 operator*(float height) const { return axis * height; }
    /// Stands upright, turned by `yaw` radians.
    [[nodiscard]] Quat facing(float yaw) const { return rotation * yaw_rotation(yaw); }
    [[nodiscard]] float yaw_of(Quat head) const { return heading_of(inverse(rotation) * head); }
    /// Stands upright, and faces as `head` does.
    [[nodiscard]] Quat facing_as(Quat head) const { return facing(yaw_of(head)); }

    Quat rotation;
    Vec3 axis;
};

/// How the rig and the capsule differ, as far as the other parts need to know.
struct LocomotionTraits {
    bool has_inertia = false;  ///< Shoves move it, and legs that bend too fast lift its feet.
    bool solid_hands = false;  ///< Its hands are bodies, which things stop.
    bool follows_head_in_water = false;
    std::optional<float> crouched_speed{};     ///< m/s. Otherwise a crouch slows it in proportion.
    std::optional<float> auto_sprint_delay{};  ///< s
    std::optional<float> kick_speed{};         ///< m/s, of a jump. Otherwise the legs push it off.
    std::optional<float> jump_dip{};           ///< The crouch fraction that a jump starts with.
};

/// What supports the body in place of its legs.
struct Support {
    bool climbing = false;
    bool swimming = false;
    bool gliding = false;

    [[nodiscard]] bool any() const { return climbing || swimming || gliding; }
};

struct Tick {
    const Settings& settings;
    const Proportions& shape;
    const Surroundings& surroundings;
    Events<Event>& events;  ///< Parts only add to it.
    LocomotionTraits locomotion{};
    Up up{Quat{}};
    std::optional<Quat> tilt{};  ///< The turn of `up` since the last tick, if there was one.
    float gravity = 0.0f;        ///< m/s², against `up`.
    Vec3 host_gravity{};         ///< m/s² that the engine gives its bodies.
    float real_dt = 0.0f;        ///< s
    float time_scale = 1.0f;
    float last_time_scale = 1.0f;
    float dt = 0.0f;  ///< s of game time.
};

/// In slow motion the head and the hands keep this fraction of their mass, so that they still move in real time.
[[nodiscard]] inline float limb_mass_scale(const Tick& tick) { return square(std::min(tick.time_scale, 1.0f)); }

[[nodiscard]] inline const HandSettings& hand_settings(const Settings& settings, Side side) {
    return side == Side::left ? settings.left_hand : settings.right_hand;
}

}  // namespace gambol::vr::detail
