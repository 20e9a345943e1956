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
/// the same fraction of its own path as the clip has of its keys. So a clip of any length ends on the move's target.
struct Clip {
    Move move = Move::none;
    float duration = 1.0f;         ///< s
    FixedVector<Vec3, 24> keys{};  ///< m
    float height = 0.0f;           ///< m
    float speed = 0.0f;            ///< m/s
};

/// The lengths suit a character 1.92 m tall, and are scaled to its real height. Probes start from the body's centre.
struct MoveSettings {
    bool allow_climb = true;
    bool allow_climb_down = true;
    bool allow_vault = true;
    bool allow_mantle = true;
    bool allow_hop = true;
    bool allow_hang = true;
    bool allow_wall_jump = true;
    bool catch_ledges = false;

    // Finding a wall
    QueryFilter climbable_filter{};
    float probe_radius = 0.5f;       ///< m
    float probe_height = 1.44f;      ///< m
    float probe_offset = 0.3f;       ///< m
    float eye_height = 0.64f;        ///< m
    float eye_reach = 1.0f;          ///< m
    float min_climb_angle = 60.0f;   ///< Degrees
    float max_climb_angle = 130.0f;  ///< Degrees
    float max_hold_speed = 8.0f;     ///< m/s
    float min_hold_mass = 400.0f;    ///< kg

    // On a wall
    float mount_time = 0.4f;          ///< s
    float climb_height = 0.96f;       ///< m
    float climb_speed = 1.0f;         ///< m/s
    float climb_acceleration = 3.0f;  ///< m/s²
    float climb_braking = 4.0f;       ///< m/s²
    float align_rate = 5.0f;          ///< 1/s
    float snap_rate = 20.0f;          ///< 1/s
    float floor_probe_offset = 0.5f;  ///< m
    float min_vertical_speed = 0.1f;  ///< m/s
    float wall_jump_speed = 4.5f;     ///< m/s
    float wall_jump_lift = 0.8f;

    // Ledges
    float ledge_probe_rise = 0.5f;   ///< m
    float ledge_probe_depth = 1.0f;  ///< m
    float mantle_reach = 1.6f;       ///< m
    float mantle_time = 0.8f;        ///< s
    float near_offset = 0.15f;       ///< m
    float near_depth = 1.0f;         ///< m
    float far_offset = 0.25f;        ///< m
    float far_depth = 3.0f;          ///< m
    float climb_down_time = 0.8f;    ///< s

    // Vaults
    float vault_reach = 1.25f;  ///< m
    std::int32_t vault_rays = 5;
    float vault_spacing = 1.0f;     ///< m
    float vault_ray_rise = 1.0f;    ///< m
    float min_vault_height = 0.5f;  ///< m
    float max_vault_height = 1.5f;  ///< m
    float max_vault_depth = 2.0f;   ///< m
    float max_vault_drop = 2.0f;    ///< m
    float vault_time = 0.7f;        ///< s

    // Hops
    float hop_threshold = 0.9f;
    float hop_time = 0.5f;           ///< s
    float hop_up_distance = 1.2f;    ///< m
    float hop_down_distance = 1.2f;  ///< m
    float hop_side_distance = 1.2f;  ///< m

    FixedVector<Clip, 12> root_motion{};
    bool debug_probes = false;
    bool allow_air_grab = true;
    float leap_distance = 2.5f;  ///< m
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
