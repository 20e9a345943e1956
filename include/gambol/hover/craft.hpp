#pragma once

// A hovercraft as impulses on a rigid body that the host owns. Each tick: step the physics world, call `step`, and
// apply what it returns. To roll back, copy the `CraftState` and restore the host's physics snapshot with it.

#include <array>
#include <optional>

#include <gambol/core/events.hpp>
#include <gambol/world/world.hpp>

namespace gambol::hover {

inline constexpr std::size_t max_thrusters = 8;

struct CraftSettings {
    float mass = 400.0f;            ///< kg
    Vec3 size{2.4f, 0.6f, 3.6f};    ///< m
    std::optional<Vec3> inertia{};  ///< kg m²
    FixedVector<Vec3, max_thrusters> thrusters{
        {-1.0f, 0.0f, -1.5f}, {1.0f, 0.0f, -1.5f}, {-1.0f, 0.0f, 1.5f}, {1.0f, 0.0f, 1.5f}};
    float thruster_range = 2.0f;     ///< m
    float thruster_force = 2000.0f;  ///< N
    float ground_damping = 3.0f;     ///< 1/s
    float air_damping = 0.1f;        ///< 1/s
    float max_speed = 25.0f;         ///< m/s
    float acceleration = 20.0f;      ///< m/s²
    float braking = 10.0f;           ///< m/s²
    float air_control = 0.5f;
    float turn_response = 4.0f;   ///< 1/s
    float mass_offset_y = -2.0f;  ///< m
    float righting = 8.0f;        ///< 1/s²
    float jump_speed = 8.0f;      ///< m/s
    std::int32_t jump_contacts = 2;
    float gravity = 9.8f;  ///< m/s²
};

/// What one thruster found, for drawing dust and glow.
struct ThrusterContact {
    bool touching = false;
    float clearance = 0.0f;  ///< m
    Position point{};        ///< On the ground.
};

/// All that the next step depends on, beside the body itself.
struct CraftState {
    bool supported = false;                 ///< Two or more thrusters reached ground in the last step.
    bool jump_held = false;                 ///< `CraftInput::jump`, in the last step.
    bool jumping = false;                   ///< Rising from a jump, which damping must not eat.
    std::optional<Position> last_center{};  ///< Of mass, in the last step.
};

struct CraftInput {
    BodyId body{};         ///< The craft's own dynamic body. Its thrusters never see it.
    Vec3 move{};           ///< The wanted direction in world axes, length 0..1. See `camera::view_relative`.
    Vec3 facing{};         ///< The direction to turn to, usually the view's. Zero leaves the heading to `turn`.
    Vec3 turn{};           ///< rad/s about the world axes; only its part about `up` counts.
    bool jump = false;     ///< Acts once, on going from false to true.
    Vec3 up = unit_y;      ///< Against gravity.
    QueryFilter filter{};  ///< What the thrusters push against.
};

struct CraftOutput {
    BodyId body{};
    Position center{};                                        ///< The body's centre of mass.
    Vec3 linear_impulse{};                                    ///< N s, world axes, through the centre of mass.
    Vec3 angular_impulse{};                                   ///< N m s, world axes.
    FixedVector<ThrusterContact, max_thrusters> thrusters{};  ///< In the order of the settings.
};

struct CraftEvent {
    enum class Type : std::uint8_t { landed, left_ground, jumped };

    Type type = Type::landed;
    float speed = 0.0f;  ///< m/s toward the ground on landing, and away from it otherwise.
};

[[nodiscard]] Names choice_names(CraftEvent::Type type);
void visit_fields(CraftSettings& settings, FieldVisitor& field);
void visit_fields(CraftState& state, FieldVisitor& field);

/// Names the first field out of range, or says that the thrusters cannot carry the weight. `step` assumes it passed.
[[nodiscard]] Result<void> validate(const CraftSettings& settings);

/// m, the clearance under the nozzles at rest on level ground.
[[nodiscard]] float ride_height(const CraftSettings& settings);

/// The impulses for the next `dt` seconds; none if the body is gone or not dynamic. Allocates nothing and only reads
/// `world`.
[[nodiscard]] CraftOutput step(const CraftSettings& settings, const CraftInput& input, const World& world, float dt,
                               CraftState& state, Events<CraftEvent>& events);

/// The same push as impulses at points, for a host that takes no angular impulse.
[[nodiscard]] std::array<Impulse, 3> point_impulses(const CraftOutput& output);

}  // namespace gambol::hover
