#pragma once

// Keeps any camera out of walls without a jump. At rest the boom is straight, and as long as the walls allow. In
// motion, each of these handles what the one before it could not:
//
// 1. Feelers test where the boom is about to be, and it shortens ahead of an occluder.
// 2. A boom that still meets an edge slides round it, with the focus in sight, while it shortens.
// 3. A camera that would have to move too fast makes a detour by collide and slide, and tolerates a brief occlusion.
// 4. The camera cuts to the front of the occluder.
//
// The camera is moved and never turned, so the player's aim holds.

#include "camera/probe.hpp"

namespace gambol::camera {

/// m. A boom that is short by less than this is at full length.
inline constexpr float length_tolerance = 1e-4f;
/// The fraction of the way to the screen's edge that walls may carry the target's body.
inline constexpr float max_body_on_screen = 0.9f;

enum class Avoid : std::uint8_t {
    nothing,    ///< The camera only returns to its place, by a cut if a wall is in the way.
    contact,    ///< Walls may hide the focus, until the camera itself runs into one.
    occlusion,  ///< No wall may come between the camera and the focus.
};

/// What a boom keeps on screen.
struct BoomTarget {
    Position pivot{};  ///< Where it starts: a point at which the probe is free.
    Vec3 to_body{};    ///< m from there to the target, where a shoulder offset parts the two.
    Vec3 to_base{};    ///< m from there to a low point in the target's body, where one is known.
};

/// Whether a camera that moved by `moved` metres in `dt`, of which its own motion explains `expected`, has jumped.
[[nodiscard]] bool is_jump(float moved, float expected, float dt);

/// `Shot::target_opacity`, for a camera at `eye` in the frame of `body`.
[[nodiscard]] float opacity_from(Vec3 eye, const Capsule& body);

/// Moves `view` from where the camera wants to be to where walls let it be, and returns true if that was a jump.
/// Without a `probe` there are no walls.
bool fit_boom(const BoomSettings& settings, std::optional<Probe> probe, Avoid avoid, const BoomTarget& target, float dt,
              Boom& boom, View& view);

/// Where the camera was drawn from.
[[nodiscard]] inline Position shown_eye(const Boom& boom) { return boom.eye + boom.shift; }

/// The unit vector along a boom that would lie along `axis`.
[[nodiscard]] inline Vec3 slid(Vec3 axis, Vec3 slide) {
    return slide == Vec3{} ? axis : normalized(axis + slide, axis);
}

/// Lists the fields of `BoomSettings`, for the settings that have them among their own.
template <class Owner> void visit_boom_settings(Owner& owner, FieldVisitor& field) {
    field({"probe_radius", "m", between(0, 10), "The camera keeps this far from walls where there is room."},
          owner.probe_radius);
    field({"return_time", "s", at_least(0),
           "Once a wall is gone, the camera takes this long to come most of the way back out."},
          owner.return_time);
    field({"thin_width", "m", between(0, 10),
           "Posts and rails up to this wide may pass in front of the target without making the camera move in."},
          owner.thin_width);
    field({"max_slide", "degrees", between(0, 80),
           "The camera may slide round an occluder by this angle while moving in. At 0 the camera does not anticipate "
           "or avoid occluders, and cuts in at once."},
          owner.max_slide);
}

}  // namespace gambol::camera
