#pragma once

// What the parts of a player's step share. player.cpp calls them in order; each behaviour has a file of its own.

#include <algorithm>
#include <vector>

#include <gambol/character/character.hpp>
#include <gambol/core/portable_math.hpp>
#include <gambol/vr/player.hpp>
#include <gambol/world/queries.hpp>

namespace gambol::vr::detail {

/// The settings, worked out for the body's height. Lengths are in metres.
struct Proportions {
    float size = 1.0f;      ///< Of the body, over that of one whose eyes are at 1.7.
    float strength = 1.0f;  ///< Multiplies masses and forces.
    float pace = 1.0f;      ///< Multiplies speeds.
    float sphere_radius = 0.0f;
    float head_radius = 0.0f;
    float neck = 0.0f;  ///< From the middle of the torso to the eyes.
    float step_height = 0.0f;
    float walkable_cosine = 0.0f;
    std::array<Posture, 6> levels{};  ///< By `CrouchLevel`.

    [[nodiscard]] float height_of(CrouchLevel level) const { return levels[static_cast<std::size_t>(level)].height; }
    [[nodiscard]] float standing() const { return height_of(CrouchLevel::standing); }
    [[nodiscard]] float lowest() const { return height_of(CrouchLevel::max); }
    [[nodiscard]] float crouch_range() const { return standing() - lowest(); }
};

/// The bodies and joints of a physical player. rig.cpp has a drawing of it.
struct Rig {
    std::array<BodyId, part_count> links{};
    JointId axle{};
    JointId leg{};
    JointId hips{};
    JointId neck{};
    JointId foot{};
    PerHand<JointId> arms{};
    PerHand<JointId> grips{};

    [[nodiscard]] BodyId operator[](Part part) const { return links[static_cast<std::size_t>(part)]; }
};

/// kg and m. The constants of these files are for a body of this mass, with its eyes at this height.
inline constexpr float reference_mass = 75.0f;
inline constexpr float reference_height = 1.7f;

/// m, of the sphere that stands for a hand in a search for somewhere to put it.
inline constexpr float hand_radius = 0.07f;
/// m. A contact with a smaller gap is a touch.
inline constexpr float touching_gap = 0.005f;

/// The sphere's friction, as a multiple of the ground's. Ordinary ground then holds it on any walkable slope.
inline constexpr float sphere_grip = 3.0f;

struct Context {
    Context(const World& host_world, Dynamics* host_dynamics) : world(host_world), dynamics(host_dynamics) {}
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    const World& world;
    Dynamics* dynamics;
    Settings settings;
    Proportions shape;
    Spawn spawn;
    std::vector<ObjectTraits> objects;  ///< In the order of their ids.
    const TeleportRules* rules = nullptr;
    Rig rig;
    PerHand<BodyId> watched;  ///< What `Dynamics` has been told that the hands hold.
    character::Settings capsule_settings;
    character::Cache cache;

    State state;

    // These last for one step, so a rollback needs none of them.
    Input input;  ///< Made safe, and without what is barred or captured.
    float dt = 0.0f;
    float real_dt = 0.0f;
    float gravity = 0.0f;  ///< m/s², downward.
    Events<Event>* events = nullptr;
    std::array<Touches, part_count> touches;
    PerHand<Touches> load_touches;
    FixedVector<Push, 16> pushes;

    [[nodiscard]] bool physical() const { return settings.locomotion_mode == LocomotionMode::physical; }
    [[nodiscard]] const Touches& touches_of(Part part) const { return touches[static_cast<std::size_t>(part)]; }
    void send(const Event& event) const { events->push(event); }
};

[[nodiscard]] constexpr Vec3 level_part(Vec3 v) { return {v.x, 0.0f, v.z}; }
[[nodiscard]] inline Quat yaw_rotation(float yaw) { return from_axis_angle(unit_y, yaw); }
/// m, world axes: from the head to the controller of `hand`.
[[nodiscard]] inline Vec3 controller_offset(const HandState& hand, const State& state) {
    return rotate(yaw_rotation(state.yaw), hand.controller.position);
}
/// Its centre of mass.
[[nodiscard]] constexpr Position middle_of(const Collider& collider) {
    return to_world(collider.pose, collider.center_of_mass);
}
/// The body's mass when it is not climbing, over `reference_mass`.
[[nodiscard]] inline float mass_scale(const Context& context) {
    return context.settings.mass * context.shape.strength / reference_mass;
}
[[nodiscard]] inline bool is_leaping(const State& state) {
    return state.jump.stage == JumpStage::jumping || state.jump.stage == JumpStage::in_air;
}
[[nodiscard]] inline const HandSettings& hand_settings(const Settings& settings, Side side) {
    return side == Side::left ? settings.left_hand : settings.right_hand;
}

// context.cpp
[[nodiscard]] Proportions proportions_of(const Settings& settings);
/// Radians about +Y. It holds when looking straight up or down, too.
[[nodiscard]] float heading_of(Quat head);
/// The defaults for a body that was never described.
[[nodiscard]] const ObjectTraits& traits_of(BodyId body, const Context& context);
/// Those of its surface, its traits and any part of it at `point`.
[[nodiscard]] Tags tags_at(const Collider& collider, const Position& point, const Context& context);
/// Held or just let go of, so that the body passes through it.
[[nodiscard]] bool passes_through(BodyId body, const State& state);
[[nodiscard]] bool is_loose(BodyId body, const Context& context);

/// What a query sees. None sees the rig.
enum class Sees : std::uint8_t {
    everything,
    obstacles,  ///< All but what the body passes through.
    footing,    ///< Obstacles, but for small loose things that tumble past the feet.
    overhead,   ///< Scenery, and loose obstacles that are tagged to be ducked under.
    steps,      ///< Scenery, heavy obstacles and the floor.
    scenery,    ///< Fixed and kinematic bodies.
};
[[nodiscard]] QueryFilter filter_for(Sees sees, const Context& context);
/// Through `Dynamics` if there is one, and otherwise through the game.
void push(const Push& change, Context& context);

// rig.cpp
[[nodiscard]] Result<void> build_rig(Context& context);
void remove_rig(Context& context);
/// Puts the body at rest with its feet at `feet` and its head over them, in the posture that it is taking.
void place_body(const Position& feet, Context& context);
/// Moves the body and what it carries as they are, and gives them all `velocity`.
void carry_body(Vec3 offset, Vec3 velocity, Context& context);
void add_velocity(Vec3 change, Context& context);
/// The share of their mass that the head and a hand keep, so that they move in real time.
[[nodiscard]] float quick_share(const State& state);
void weigh_rig(Context& context);
/// m above the feet, for eyes at `height`. The pelvis's link is long, so in a deep crouch it rides clear of the ground.
[[nodiscard]] float pelvis_link_height(float height, const Proportions& shape);
/// kg that the leg bears.
[[nodiscard]] float mass_above_legs(const State& state);
void read_rig(Context& context);

// spine.cpp
void drive_spine(Context& context);
/// A head that is stopped gives up the lean that it could not make, so backing off moves the view at once.
void read_head(const Position& torso, Context& context);

// tracking.cpp
[[nodiscard]] Input made_safe(const Input& input, const Context& context);
void track(Context& context);

// turn.cpp
void turn(Context& context);
/// Turns the play space about the head at once, with the hands and what they carry.
void snap_turn(float angle, Context& context);

// walk.cpp
void plan_walk(Context& context);
void drive_sphere(Context& context);
void read_floor(Context& context);
void set_floor(const Collider& ground, const Position& point, Vec3 normal, Context& context);
/// Takes note of whether the feet touch anything, with the events that follow from it.
void note_footing(bool touching, Context& context);
void note_wall(Vec3 normal, WalkState& walk);

// stride.cpp
void plan_stride(Context& context);
/// The face under the sphere's centre, if it is within a step and walkable.
[[nodiscard]] std::optional<Hit> ground_below(const Context& context);
[[nodiscard]] bool is_light(const Collider& collider, const Context& context);

// crouch.cpp
void crouch(Context& context);
[[nodiscard]] Posture posture_at(float height, const Proportions& shape);
/// Makes the legs' present length the one that they start again from.
void accept_leg_length(Context& context);

// jump.cpp
void jump(Context& context);
void land(float speed, Context& context);
void finish_jump(Context& context);
/// m: the highest that a jump or a landing lets the eyes be above the feet.
[[nodiscard]] float jump_ceiling(const Context& context);
/// m: the eyes' height above the feet at which the legs' push ends.
[[nodiscard]] float push_off_height(const Context& context);

// arms.cpp
void aim_hands(Context& context);
void drive_arms(Context& context);
void read_hands(Context& context);
/// Moves a hand at once, with its load unless that is null.
void move_hand(Side side, const Pose& pose, BodyId load, Vec3 velocity, Context& context);
/// What the hand takes along when it is moved, or null.
[[nodiscard]] BodyId load_of(const HandState& hand);

// grab.cpp
void grab(Context& context);
void release(Side side, Context& context);
/// The axes of the stick that go to the handle in `hold`.
[[nodiscard]] CaptureStick captured_axes(const Hold& hold, const Context& context);
/// Makes the joints and the watched bodies agree with what the state says is held.
void sync_holds(Context& context);

// teleport.cpp
void teleport(Context& context);

// water.cpp
void swim(Context& context);
void look_through_water(Context& context);

// comfort.cpp
void change_time(Context& context);
void update_comfort(Context& context);

// logical.cpp
void carry_loads(Context& context);
void move_capsule(Context& context);

// report.cpp
void track_contacts(Context& context);
void report_activity(Context& context);

}  // namespace gambol::vr::detail
