#pragma once

// The constants of the moves. They are not settings, because they describe how geometry is probed and a game has no
// cause to change them. Lengths are in metres for a body of the reference height, and are multiplied by
// `Context::scale`, unless they are said to be unscaled or fractions.

#include <array>

#include <gambol/core/math.hpp>

namespace gambol::parkour {

/// m. The height of the character that the lengths here and in `MoveSettings` suit.
inline constexpr float reference_height = 1.92f;

/// m, unscaled, by which an obstacle may exceed a limit and a sweep may miss its goal.
inline constexpr float tolerance = 0.03f;

// The stick
inline constexpr float firm_push = 0.5f;              ///< How far it must be pushed to ask for a move.
inline constexpr float least_hop_push = 0.1f;         ///< Less gives a hop no direction.
inline constexpr float catching_push_squared = 0.1f;  ///< A fall that is steered by less catches no ledge.

// The air
inline constexpr float catch_delay = 0.5f;        ///< s. Long enough to fall clear of what was let go of.
inline constexpr float jump_catch_delay = 0.25f;  ///< s. A jump is clear sooner.
/// m/s. A body that rises faster may well clear the ledge by itself.
inline constexpr float fastest_catching_rise = 2.0f;
inline constexpr float fastest_catching_fall = 14.0f;  ///< m/s. No hands hold a quicker fall.
inline constexpr float catch_reach = 0.35f;            ///< Beyond the body's side.
inline constexpr float catch_time_fraction = 0.5f;     ///< Of `mount_time`, to take hold from the air.

// Finding an obstacle
/// The fraction of the body's radius that probes ahead, so that what it only brushes past is not taken for an obstacle.
inline constexpr float face_probe_fraction = 0.3f;
inline constexpr float level_cosine = 0.99f;  ///< A face this near to level has no side to go over.
inline constexpr float under_edge_fraction =
    0.2f;  ///< Of the face probe's radius: how far under an edge its side is sought.
inline constexpr float reach_ahead_time = 0.1f;   ///< s of a run that add to the reach.
inline constexpr float fastest_reaching = 20.0f;  ///< m/s. More speed adds no more, which bounds the scans.
inline constexpr float least_run_speed = 1.0f;    ///< m/s. A slower body goes the way that it is steered or faces.
inline constexpr float ground_fraction = 0.7f;    ///< Of the lowest obstacle. Anything lower is ground.

// Scans
inline constexpr float scan_ball = 0.07f;             ///< The radius of the ball that is lowered onto things.
inline constexpr float scan_spacing_fraction = 0.7f;  ///< Of that radius, so that samples overlap on a sharp edge.
inline constexpr float scan_end_fraction = 0.1f;      ///< Of that radius, kept from what ends the scan.
inline constexpr float rough_floor = 0.1f;            ///< By which a landing may lie above or below the point probed.

// Paths
inline constexpr float max_drift = 0.12f;  ///< m, unscaled, that the body may be pushed off its path.
inline constexpr float least_landing_shift = 0.1f * tolerance;  ///< m, unscaled. A smaller one is rounding.
/// Kept from a hurdle: closely if that way is clear, and otherwise widely.
inline constexpr std::array<float, 2> hurdle_margins{0.03f, 0.2f};
/// The corners of a polygon round a quarter circle of radius 1.
inline constexpr std::array<Vec2, 3> quarter_circle{{{1.0f, 0.268f}, {0.732f, 0.732f}, {0.268f, 1.0f}}};
inline constexpr float steepest_entry_pace = 2.0f;  ///< With more, a move that eases out would overshoot.
inline constexpr float speed_as_height = 0.15f;     ///< s. In choosing a clip, 1 m/s counts as much as 0.15 m.
inline constexpr float least_clip_length = 1e-3f;   ///< m, unscaled.

// Vaults
inline constexpr float face_tolerance = 0.4f;         ///< Before and behind a face, in which its top may begin.
inline constexpr float least_vault_cosine = 0.5f;     ///< A more slanting vault is measured as if at 60 degrees.
inline constexpr float landing_gap = 0.1f;            ///< Between the body and the obstacle behind it.
inline constexpr float palm_inset = 0.15f;            ///< Of the hand from the near edge.
inline constexpr float longest_vault_in_time = 5.5f;  ///< A longer path in `vault_time` would look like being thrown.
inline constexpr float vault_speed_fraction = 1.4f;   ///< Of a runner's speed, that it may have along the arc.
inline constexpr float least_roller_spin = 0.05f;     ///< rad/s. A slower spin hardly moves a vault's path.
inline constexpr float roller_test_angle = 0.8f;      ///< rad by which a point of the face is turned, each way.
inline constexpr float roller_roundness = 0.1f;  ///< Of a roller's radius, by which its surface may be out of round.
inline constexpr float roller_jump =
    0.25f;  ///< m, unscaled. A roller that outruns its velocity by more was teleported.

// Ledges
inline constexpr float steep_bank_cosine = 0.2f;  ///< What leans back more behind an edge is a bank, and not a wall.
inline constexpr float same_ground_fraction =
    0.7f;                                          ///< Of `step_height`, that ground may be off the plane of its edge.
inline constexpr float top_roughness = 0.1f;       ///< By which a top may dip before it counts as fallen away.
inline constexpr float mantle_inset = 0.15f;       ///< Between the edge and the body that stands on it.
inline constexpr float full_mantle_length = 2.2f;  ///< A shorter path takes less than `mantle_time`,
inline constexpr float least_mantle_fraction = 0.5f;  ///< down to this fraction of it.
inline constexpr float edge_overhang = 0.3f;          ///< By which an edge may stand out from its face.
inline constexpr float hanging_headroom = 0.1f;       ///< Above hands that are on a ledge, where a scan starts.
inline constexpr int edge_bisections = 7;             ///< Find the edge of a drop to 2 mm.
inline constexpr float side_probe_gap = 0.2f;         ///< From an edge, where the sweep for its side starts.
inline constexpr float wall_below_fraction =
    0.7f;  ///< Of `eye_reach`, in which a wall under the edge of a drop is sought.
inline constexpr float climb_down_turn_span = 0.25f;  ///< The body faces the wall before it goes over the edge.

// Hanging
inline constexpr float hand_span = 0.2f;              ///< From the middle to each hand, and above and below an edge.
inline constexpr float edge_reach = 0.15f;            ///< Beyond touching, in which the hands keep an edge.
inline constexpr float edge_side_cosine = 0.7f;       ///< What is nearer to level is the top or the underside.
inline constexpr float round_corner_fraction = 1.5f;  ///< Of the standoff: how far round a corner there must be room.
inline constexpr float least_ledge_hop = 0.3f;        ///< Up or down. A nearer ledge is the one that is held.
inline constexpr float leap_rise = 0.5f;              ///< By which a ledge that is leapt to may be higher,
inline constexpr float leap_drop = 1.0f;              ///< or lower.
inline constexpr float leap_spacing = 0.4f;           ///< Between the places beside the body where a ledge is sought.
inline constexpr float leap_arc_fraction = 0.12f;     ///< Of a leap's length, by which it rises on the way.
inline constexpr float leap_turn_span = 0.7f;         ///< The body faces the ledge before it gets there.

// Walls
inline constexpr float slope_rounding = 1e-3f;      ///< Of a cosine, so that a slope of exactly a limit is within it.
inline constexpr float cancelled_fraction = 0.25f;  ///< Normals whose mean is shorter than this face each other.
inline constexpr float least_probe_reach = 0.05f;   ///< Beyond the body, or a stout one would be wider than its probe.
inline constexpr float core_fraction = 0.5f;        ///< Of the body's radius, for probes that must start in the clear.
inline constexpr float ahead_cosine = 0.3f;         ///< A refused face that is less ahead than this is not reported.
inline constexpr float facing_cosine = 0.4f;        ///< A wall must be this much ahead to be climbed.
inline constexpr float sight_fraction = 1.5f;       ///< Of the reach, in which a wall is said to be too far.
inline constexpr float shin_height = 0.2f;
inline constexpr float bump_height = 0.2f;     ///< By which bumps may hold the body out from a wall.
inline constexpr float wall_above_hop = 0.3f;  ///< Beyond the eyes, where the hands arrive.
inline constexpr float wall_below_hop = 1.8f;  ///< Below the eyes: the hanging feet, with room to spare.
inline constexpr float wall_beside_hop = 0.2f;
/// Out from the wall, in a hop. The wider swing gets past a sill or a pipe.
inline constexpr std::array<float, 2> hop_swings{0.1f, 0.35f};
inline constexpr float swing_fraction = 0.2f;           ///< Of a hop's way, in which it swings out, and again in.
inline constexpr float step_off_time_fraction = 0.75f;  ///< Of `mount_time`.
inline constexpr float settled_on_wall = 1e-4f;         ///< m, unscaled, and about as many radians.

}  // namespace gambol::parkour
