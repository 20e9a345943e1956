#pragma once

// What the game's TOML files hold: the rules that all missions share, and one mission.

#include <gambol/camera/chase.hpp>
#include <gambol/combat/lock_on.hpp>
#include <gambol/combat/mission.hpp>
#include <gambol/combat/turret.hpp>
#include <gambol/combat/weapon.hpp>
#include <gambol/hover/craft.hpp>

#include "games/hover/display.hpp"
#include "games/hover/moon.hpp"

namespace gambol::app::shooter {

struct PlayerSettings {
    float max_health = 100.0f;
    float mend_delay = 6.0f;      ///< s
    float mend_rate = 4.0f;       ///< 1/s
    float respawn_delay = 2.0f;   ///< s
    float kill_height = -100.0f;  ///< m
    float aim_range = 500.0f;     ///< m
    hover::CraftSettings craft{};
    combat::TurretSettings turret{};
    combat::WeaponSettings gun{};
    combat::WeaponSettings shotgun{};
    combat::ProjectileSettings missile{};
    combat::LockSettings lock{};
    camera::ChaseSettings camera{.mode = camera::ChaseMode::aim, .speed_fov = 0.0f};
};

/// What a kind of entity looks like and does.
enum class Role : std::uint8_t { robot, flyer, laser, cannon, crystal, shield, repair };

/// The radius, in metres, of a cannon whose size is 1.
inline constexpr float cannon_radius = 10.0f;

struct RobotSettings {
    float patrol_radius = 20.0f;  ///< m
    float engage_range = 50.0f;   ///< m
    float speed = 3.0f;           ///< m/s
};

struct FlyerSettings {
    float engage_range = 60.0f;   ///< m
    float wander_radius = 20.0f;  ///< m
    float speed = 12.0f;          ///< m/s
};

struct LaserSettings {
    float range = 80.0f;       ///< m
    float charge_time = 3.0f;  ///< s
    float aim_freeze = 0.6f;   ///< s
    float damage = 30.0f;
};

struct CannonSettings {
    float period = 4.0f;        ///< s
    float delay = 2.0f;         ///< s
    float blast_radius = 8.0f;  ///< m
    float damage = 40.0f;
};

struct RepairSettings {
    float amount = 50.0f;
    float return_time = 30.0f;  ///< s
};

/// A kind of entity. Of the last five tables, only the one for its role is used.
struct Kind {
    std::string name{};
    Role role = Role::robot;
    float health = 100.0f;
    float size = 1.0f;
    Vec3 color{1.0f, 0.3f, 0.2f};
    combat::WeaponSettings gun{.rate = 2.0f};
    RobotSettings robot{};
    FlyerSettings flyer{};
    LaserSettings laser{};
    CannonSettings cannon{};
    RepairSettings repair{};
};

struct Rules {
    std::uint32_t pool_size = 1024;
    PlayerSettings player{};
    DisplaySettings display{};
    std::vector<Kind> kinds{};
};

/// One thing on a mission's map.
struct Placement {
    std::string name{};
    std::string kind{};
    Vec2 at{};  ///< m
    bool dormant = false;
    std::vector<std::string> guarded_by{};
    std::vector<std::string> powered_by{};
    std::vector<std::string> wakes_after{};
};

/// A default-constructed mission, with no entities and no stages, is free roam.
struct MissionFile {
    std::string title{};
    std::string briefing{};
    std::string debriefing{};
    MoonSettings moon{};
    Vec2 start{0.0f, 380.0f};  ///< m
    float heading = 0.0f;      ///< Degrees
    std::vector<Kind> kinds{};
    std::vector<Placement> entities{};
    combat::MissionPlan plan{};
};

[[nodiscard]] Names choice_names(Role role);
void visit_fields(PlayerSettings& settings, FieldVisitor& field);
void visit_fields(RobotSettings& settings, FieldVisitor& field);
void visit_fields(FlyerSettings& settings, FieldVisitor& field);
void visit_fields(LaserSettings& settings, FieldVisitor& field);
void visit_fields(CannonSettings& settings, FieldVisitor& field);
void visit_fields(RepairSettings& settings, FieldVisitor& field);
void visit_fields(Kind& kind, FieldVisitor& field);
void visit_fields(Rules& rules, FieldVisitor& field);
void visit_fields(Placement& placement, FieldVisitor& field);
void visit_fields(MissionFile& mission, FieldVisitor& field);

[[nodiscard]] Result<void> validate(const PlayerSettings& settings);
[[nodiscard]] Result<void> validate(const Rules& rules);

[[nodiscard]] constexpr bool is_mortal(Role role) {
    return role != Role::cannon && role != Role::shield && role != Role::repair;
}

/// Returns the kind of that name in the mission, or else in the rules, or null if neither has it.
[[nodiscard]] const Kind* find_kind(const Rules& rules, const MissionFile& mission, const std::string& name);

inline constexpr combat::EntityId player_id{1};
/// The id of the mission's entity number `index`.
[[nodiscard]] constexpr combat::EntityId entity_id(std::size_t index) {
    return {static_cast<std::uint32_t>(index + 2)};
}

/// Refuses a mission that names what is not there, or can never finish. A shield guards all that stands under it.
[[nodiscard]] Result<combat::Mission> check_mission(const Rules& rules, const MissionFile& mission);

// The errors of these two give the file and the line.
[[nodiscard]] Result<Rules> load_rules(const std::string& path);
[[nodiscard]] Result<MissionFile> load_mission(const Rules& rules, const std::string& path);

}  // namespace gambol::app::shooter
