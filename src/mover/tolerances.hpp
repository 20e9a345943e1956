#pragma once

// Every tolerance of the mover, with its unit and its reason. A gap is in skins, so that a body with a thinner skin is
// held to finer limits throughout.

namespace gambol::mover::detail {

// Gaps between a part and the world, in skins, from the widest down.

/// A body slides along what is this near as if it touched already. Stopping at it first would cost another probe.
inline constexpr float gliding_gap = 2.5f;
/// How far a probe sees at the least, however fine the level's detail, so that the body can go on.
inline constexpr float least_horizon = 2.0f;
/// What a probe must see beyond the end of a motion, so that all that the body then touches is known.
inline constexpr float spare_gap = 1.15f;
/// Up to here a part touches. It is a little over a skin, so that rounding never parts a body from its floor.
inline constexpr float touching_gap = 1.05f;
/// A motion ends here from a face, and a walker rests here.
inline constexpr float face_stop = 1.0f;
/// A motion ends here from an edge or a curve. Their planes are only tangents, so aiming for `face_stop` would take
/// ever smaller steps and never arrive.
inline constexpr float edge_stop = 0.5f;
/// Planes that are this far off prove a body clear: it is more than `recovery_gap` and `flush_gap` together.
inline constexpr float proven_gap = 0.4f;
/// Not even rounding takes a motion nearer.
inline constexpr float least_gap = 0.3f;
/// Nearer than this, something else has moved, and the body is pushed out.
inline constexpr float recovery_gap = 0.25f;
/// Nearer than this, a body does not fit.
inline constexpr float overlap_gap = -0.1f;

// Differences of gap, in skins.

/// What stands out from a plane by no more than this counts as part of it, so that seams are not felt.
inline constexpr float flush_gap = 0.125f;
/// A difference that no player can see. A body that is this near to where it should be has arrived.
inline constexpr float slight_gap = 0.05f;
/// A difference that only rounding makes. Correcting it would keep a standing body from ever being still.
inline constexpr float rounding_gap = 0.01f;
/// How far one probe alone may correct a walker. More would bring in triangles that seldom matter.
inline constexpr float trusted_correction = 2.5f;

// Lengths, in metres. The scene's frame rounds to about a micrometre.

/// An axis nearer than this to a triangle passes through it.
inline constexpr float piercing_distance = 1e-5f;
/// The rounding in one distance. A face wins over an edge that is nearer by less.
inline constexpr float distance_rounding = 2e-5f;
/// Rounding makes a turn that runs along a plane seem to dip into it by up to this.
inline constexpr float turn_rounding = 1e-6f;
/// Points that are nearer than this are one place, as where faces meet or a step is just as high as allowed.
inline constexpr float same_place = 1e-3f;
/// A collider's own frame rounds by less than this fraction of the distance from its origin.
inline constexpr float frame_rounding = 5e-7f;
/// A squared length or area below this is none, and is never divided by.
inline constexpr float tiny = 1e-24f;

// Directions.

/// The cosine between two normals that are one direction but for rounding.
inline constexpr float same_direction = 0.99999f;
/// The cosine between two contacts that are one blocker, as on a curve that is met twice.
inline constexpr float same_blocker = 0.9999f;
/// The squared sine between two lines that floats cannot tell from parallel.
inline constexpr float parallel_sine_squared = 1e-11f;
/// A normal with less rise than this is that of an upright wall.
inline constexpr float upright_rise = 1e-4f;
/// The least rise of a contact's normal with a floor's rim that a walker keeps its footing on: nearly its very side.
inline constexpr float standing_rim_rise = 0.02f;
/// The same for a falling body. Below it, the body slips off rather than land.
inline constexpr float landing_rim_rise = 0.35f;
/// The least rise of a one-way platform's face that holds a body. A steeper one is its side.
inline constexpr float platform_top_rise = 0.3f;
/// A crease whose banks carry more than this many times the body's weight is a slot: about 80 degrees each. It holds a
/// body that falls into it, but lifts no walker.
inline constexpr float slot_load = 6.0f;
/// A part that a turn moves by less than this (m) a radian turns about its own axis.
inline constexpr float least_arm = 2e-5f;

// Fractions of a motion.

/// Sides that converge by no more than this are a corridor, and do not stop the body.
inline constexpr float corridor_taper = 0.005f;
/// A body squeezes into such a corridor only if it then makes this much more of its way.
inline constexpr float squeeze_gain = 0.25f;
/// A step is taken only if it leaves no more than this of the way that was missed without it.
inline constexpr float step_gain = 0.9f;
/// A crease steers a walker only while it keeps this much of its way. One that is heading out of it walks on level.
inline constexpr float crease_fraction = 0.75f;
/// The plane solver's answer may miss a limit by this fraction of its length, and by `solver_rounding` (m).
inline constexpr float solver_tolerance = 1e-5f;
inline constexpr float solver_rounding = 2e-7f;
/// A turn that closes on a plane by more than this fraction of the travel is not running along it.
inline constexpr float closing_fraction = 2e-4f;

}  // namespace gambol::mover::detail
