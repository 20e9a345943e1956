#pragma once

// A camera for a car, a hovercraft or an aircraft: an orbit that the craft swings round behind itself, a little late,
// so that turns and rolls show.

#include <gambol/camera/orbit.hpp>

namespace gambol::camera {

/// What turns a chase camera.
enum class ChaseMode : std::uint8_t {
    level,     ///< The craft's heading. The horizon stays level.
    attitude,  ///< The craft's whole rotation, through rolls and loops.
    aim,       ///< The player alone, for a craft that turns to face the crosshair.
};

struct ChaseSettings {
    // The field list flattens this struct, so a file has its keys beside the others.
    OrbitSettings orbit{
        .distance = 8.5f, .pivot_height = 2.0f, .anchor_height = 0.0f, .target_radius = 1.5f, .min_height = 0.3f};
    ChaseMode mode = ChaseMode::level;
    float turn_speed = 5.0f;
    float speed_fov = 8.0f;
    float top_speed = 30.0f;
};

/// All that the next update depends on. Start it with `start_chase`, and again after a teleport.
struct ChaseState {
    OrbitState orbit{};
    Quat goal{};  ///< The heading with no lag, as of the last update.
};

struct ChaseInput {
    Pose craft{};                 ///< As drawn. It points along its -Z.
    Vec3 up = unit_y;             ///< Not used by `ChaseMode::attitude`.
    Vec2 look{};                  ///< As in `OrbitInput`. A camera that the craft turns swings back behind it.
    float aspect = 16.0f / 9.0f;  ///< The viewport's width over its height.
    QueryFilter filter{};         ///< Should exclude the craft's own body.
};

[[nodiscard]] Names choice_names(ChaseMode mode);
void visit_fields(ChaseSettings& settings, FieldVisitor& field);
void visit_fields(ChaseState& state, FieldVisitor& field);
/// Names the first field out of range. Call it when settings change; `update` assumes that it passed.
[[nodiscard]] Result<void> validate(const ChaseSettings& settings);

/// A camera behind a craft with this rotation, pitched by `pitch` radians.
[[nodiscard]] ChaseState start_chase(Quat craft, float pitch = -0.1f);

/// Advances by `dt` seconds (>= 0). Allocates nothing and only reads `world`.
[[nodiscard]] Shot update(const ChaseSettings& settings, const ChaseInput& input, const World& world, float dt,
                          ChaseState& state);

}  // namespace gambol::camera
