#pragma once

#include <gambol/world/world.hpp>

namespace gambol::combat {

struct TurretSettings {
    float turn_rate = 720.0f;  ///< degrees/s
    float min_pitch = -60.0f;  ///< degrees
    float max_pitch = 85.0f;   ///< degrees
    float barrel = 0.8f;       ///< m
};

/// Radians, in the frame of the mount. At zero the barrel points along the mount's -Z.
struct TurretState {
    float yaw = 0.0f;
    float pitch = 0.0f;
};

struct TurretOutput {
    Pose muzzle{};       ///< It points along its -Z.
    float error = 0.0f;  ///< Radians still between the barrel and the aim.
};

void visit_fields(TurretSettings& settings, FieldVisitor& field);
void visit_fields(TurretState& state, FieldVisitor& field);
/// Names the first field out of range.
[[nodiscard]] Result<void> validate(const TurretSettings& settings);

/// Turns a turret, whose pivot is at `mount`, toward the point `aim`.
TurretOutput step(const TurretSettings& settings, const Pose& mount, const Position& aim, float dt, TurretState& state);

/// The point under a reticle: the first thing along the view within `aim_range`, or the end of that range.
[[nodiscard]] Position aim_point(const World& world, const Position& eye, Vec3 forward, float aim_range = 500.0f,
                                 const QueryFilter& filter = {});

/// Where to aim so that a shot at `speed` meets a target that keeps its velocity; the target itself if it is too fast.
[[nodiscard]] Position lead_target(const Position& muzzle, float speed, const Position& target, Vec3 velocity);

}  // namespace gambol::combat
