#pragma once

#include <gambol/character/settings.hpp>

namespace gambol::parkour {

/// A move that takes a set time along a path that is checked before it starts.
enum class Move : std::uint8_t {
    none,
    climb,       ///< From the ground or the air onto a wall.
    climb_down,  ///< From the top of a drop onto its wall or its edge.
    vault,
    mantle,
    hop,  ///< Along a wall, or from one ledge to another.
    catch_ledge,
    step_off,  ///< From the foot of a wall onto the ground.
};

[[nodiscard]] Names choice_names(Move move);

/// The root motion of an animation, to pace a move by. The move lasts as long as the clip, and at each moment has gone
/// the same share of its own path as the clip has of its keys. So a clip of any length ends on the move's target.
struct Clip {
    Move move = Move::none;
    float duration = 1.0f;         ///< s
    FixedVector<Vec3, 24> keys{};  ///< m: the root's position at equal steps of time, first frame to last.
    /// m that the hands are above the feet as the clip starts. Of a move's clips, the one that was made for the
    /// nearest height and speed plays.
    float height = 0.0f;
    float speed = 0.0f;  ///< m/s, level, at which the clip starts.
};

/// m. The lengths in `MoveSettings` suit a character this tall, and are scaled by its real height over this.
inline constexpr float reference_height = 1.92f;

/// Probes start from the body's centre, in its own axes.
struct MoveSettings {
    bool allow_climb = true;
    bool allow_climb_down = true;
    bool allow_vault = true;
    bool allow_mantle = true;
    bool allow_hop = true;
    bool allow_hang = true;
    bool allow_wall_jump = true;
    bool catch_ledges = false;  ///< A falling body that moves toward a ledge at hand height hangs from it.

    // Finding a wall
    QueryFilter climbable_filter{};  ///< What may be climbed and hung from. `tag::no_climb` refuses every move.
    float probe_radius = 0.5f;       ///< m, of the capsule that gathers a wall's contacts.
    float probe_height = 1.44f;      ///< m, tip to tip.
    float probe_offset = 0.3f;       ///< m ahead.
    float eye_height = 0.64f;        ///< m above the centre.
    float eye_reach = 1.0f;          ///< m, of each forward ray.
    float min_climb_angle = 60.0f;   ///< Degrees from level; this slope itself is climbed.
    float max_climb_angle = 130.0f;  ///< Degrees from level; over 90 overhangs.
    float max_hold_speed = 8.0f;     ///< m/s. What passes faster than this cannot be taken hold of.
    float min_hold_mass = 400.0f;    ///< kg. A lighter loose body is not climbed, and does not carry a move along.

    // On a wall
    float mount_time = 0.4f;          ///< s
    float climb_height = 0.96f;       ///< m, of the capsule in every move. Never less than twice its radius.
    float climb_speed = 1.0f;         ///< m/s, also along a ledge.
    float climb_acceleration = 3.0f;  ///< m/s²
    float climb_braking = 4.0f;       ///< m/s²
    float align_rate = 5.0f;          ///< 1/s at which the body turns to face the wall.
    float snap_rate = 20.0f;          ///< 1/s at which it closes the gap to the wall.
    float floor_probe_offset = 0.5f;  ///< m below the short capsule within which a floor ends a descent.
    float min_vertical_speed = 0.1f;  ///< m/s that counts as ascending or descending.
    float wall_jump_speed = 4.5f;     ///< m/s away from the wall.
    float wall_jump_lift = 0.8f;      ///< The share of the character's `jump_speed` that goes upward.

    // Ledges
    float ledge_probe_rise = 0.5f;   ///< m above the eyes at which the hands find a ledge.
    float ledge_probe_depth = 1.0f;  ///< m below that in which its top may lie.
    float mantle_reach = 1.6f;       ///< m above the feet, for a mantle from the ground.
    float mantle_time = 0.8f;        ///< s; a low ledge takes as little as half.
    float near_offset = 0.15f;       ///< m ahead, of the ray that should find ground before a drop.
    float near_depth = 1.0f;         ///< m
    float far_offset = 0.25f;        ///< m farther, of the ray that must find none.
    float far_depth = 3.0f;          ///< m
    float climb_down_time = 0.8f;    ///< s

    // Vaults
    float vault_reach = 1.25f;  ///< m to an obstacle, for a vault or a mantle from a standstill. Speed adds to it.
    std::int32_t vault_rays = 5;
    float vault_spacing = 1.0f;     ///< m. Ray n starts n spacings ahead and is n spacings long.
    float vault_ray_rise = 1.0f;    ///< m above the centre.
    float min_vault_height = 0.5f;  ///< m; also the lowest mantle.
    float max_vault_height = 1.5f;  ///< m
    float max_vault_depth = 2.0f;   ///< m, square to the obstacle's face.
    float max_vault_drop = 2.0f;    ///< m that the landing may lie below the feet.
    float vault_time = 0.7f;        ///< s from a standstill. A runner is quicker, and a very long vault slower.

    // Hops
    float hop_threshold = 0.9f;      ///< The least cosine between the input and one of the wall's four directions.
    float hop_time = 0.5f;           ///< s
    float hop_up_distance = 1.2f;    ///< m
    float hop_down_distance = 1.2f;  ///< m
    float hop_side_distance = 1.2f;  ///< m

    FixedVector<Clip, 12> root_motion{};  ///< A move that has none is paced by its time.
    bool debug_probes = false;            ///< `step` lists its probes in its output.
    bool allow_air_grab = true;           ///< `traverse` takes hold of a wall in the air.
    float leap_distance = 2.5f;           ///< m that a hanging body leaps to a ledge beside or behind it; 0 for none.
};

struct Settings {
    character::Settings body{};
    MoveSettings moves{};
};

void visit_fields(Clip& clip, FieldVisitor& field);
void visit_fields(MoveSettings& settings, FieldVisitor& field);
/// Lists the fields of both halves side by side, so that a file holds them in one table.
void visit_fields(Settings& settings, FieldVisitor& field);

/// Names the first field out of range. Call it when settings change; `step` assumes that it passed.
[[nodiscard]] Result<void> validate(const MoveSettings& settings);
[[nodiscard]] Result<void> validate(const Settings& settings);

/// A tall, quick runner with a high jump, for which the lengths of `MoveSettings` hold unscaled.
[[nodiscard]] Settings runner_preset();

}  // namespace gambol::parkour
