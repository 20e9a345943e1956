// Logical mode: the character controller's capsule, moved by the same plans as the rig.

#include <gambol/character/modes.hpp>

#include "vr/context.hpp"
#include "world/filter_without.hpp"

namespace gambol::vr::detail {
namespace {

/// m/s and rad/s at which a load follows its hand at most.
constexpr float max_carry_speed = 15.0f;
constexpr float max_carry_spin = 30.0f;
/// m/s, from the last floor. A light body that is faster is not stood on.
constexpr float max_footing_speed = 1.5f;

void configure_capsule(Context& context) {
    const State& state = context.state;
    const Settings& settings = context.settings;
    character::Settings& capsule = context.capsule_settings;
    capsule.radius = context.shape.sphere_radius;
    capsule.height = state.capsule.height;
    capsule.skin = 0.005f;
    capsule.walk_speed = capsule.sprint_speed = std::max({length(state.walk.wish), length(state.walk.command), 0.01f});
    capsule.acceleration = settings.acceleration;
    capsule.braking = settings.braking;
    capsule.air_control = state.flags.moving ? settings.air_control : 0.0f;
    capsule.step_height = context.shape.step_height;
    capsule.max_slope = state.flags.moving ? settings.max_walkable_slope : settings.max_standable_slope;
    capsule.gravity = context.gravity;
    capsule.facing = character::Facing::none;
    capsule.stay_upright = true;
    capsule.turn_with_ground = false;
    capsule.mass = state.mass;
}

/// m that the arms move the body by in this step.
Vec3 haul(const Context& context) {
    const State& state = context.state;
    Vec3 travel;
    Vec3 carried;
    for (const Side side : both_sides) {
        const HandState& hand = state.hands[side];
        if (const std::optional<Collider> anchor =
                hand.hold.anchored ? context.world.find(hand.hold.body) : std::nullopt) {
            const Position held_at = to_world(anchor->pose, hand.hold.frame.position);
            const Position head =
                state.feet + state.neck.lean + unit_y * (state.capsule.height - context.shape.head_radius);
            carried = velocity_at(*anchor, held_at) * context.dt;
            travel = (held_at - head) - hand.aim;
        }
    }
    return carried + clamp_length(travel - carried, context.settings.max_climb_speed * context.shape.pace * context.dt);
}

character::Input capsule_input(Context& context) {
    State& state = context.state;
    character::State& capsule = state.capsule;
    character::Input input{.filter = filter_for(Sees::footing, context)};
    input.filter.none_of |= tag::zones;
    if (state.flags.climbing || state.flags.swimming) {
        input.mode = character::Mode::flying;
        const Vec3 drift = capsule.velocity + state.walk.wish * (context.settings.air_control *
                                                                 context.settings.swim_damping * context.dt);
        input.root_motion =
            state.flags.climbing
                ? haul(context)
                : (drift * (1.0f - lag_share(context.settings.swim_damping, context.dt)) + state.walk.follow) *
                      context.dt;
    } else if (capsule.mode == character::Mode::flying) {
        input.mode = character::Mode::falling;
    } else if (character::is_grounded(capsule) && character::own_velocity(capsule).y > 0.5f) {
        // The capsule leaves the ground only for a push that it is told of.
        input.knock_back = unit_y * character::own_velocity(capsule).y;
        capsule.velocity -= input.knock_back;
    } else if (character::is_grounded(capsule)) {
        input.root_motion = state.walk.asked * context.dt;
    }
    input.move = state.walk.wish / context.capsule_settings.walk_speed;
    return input;
}

/// On the ground the head moves, and off it the feet do.
void fit_height(character::Step& step, const Context& context) {
    const State& state = context.state;
    const float height = state.crouch.chosen - state.crouch.duck + context.shape.head_radius;
    const bool feet_stay =
        character::is_grounded(state.capsule) || (state.floor.touching && !state.flags.climb_crouching);
    if (height != state.capsule.height && (feet_stay || !character::resize(height, 1.0f, step))) {
        character::resize(height, 0.0f, step);
    }
}

character::Output step_capsule(const character::Input& input, Context& context) {
    EventBuffer<character::Event, 8> unheard;
    character::Step step(context.capsule_settings, input, context.world, context.dt, context.state.capsule,
                         context.cache, unheard);
    if (character::begin(step)) {
        character::run_mode(step);
        fit_height(step, context);
    }
    return character::finish(step);
}

/// Whether the capsule has come to stand on something lighter than itself that would carry it off.
bool is_swept_away(const Context& context) {
    const State& state = context.state;
    const std::optional<Collider> ground =
        character::is_grounded(state.capsule) ? context.world.find(state.capsule.ground.body) : std::nullopt;
    const Vec3 carried = state.capsule.velocity - character::own_velocity(state.capsule);
    return ground && ground->motion == Motion::dynamic && ground->mass < state.mass &&
           length(carried - state.floor.velocity) > max_footing_speed;
}

/// A step that ends on a flying prop is taken again without that prop.
character::Output step_on_steady_ground(Context& context) {
    character::Input input = capsule_input(context);
    const character::State before = context.state.capsule;
    const character::Output output = step_capsule(input, context);
    if (!is_swept_away(context)) {
        return output;
    }
    const FilterWithout rest(input.filter, context.state.capsule.ground.body);
    input.filter = rest.get();
    context.state.capsule = before;
    return step_capsule(input, context);
}

/// The head leans from the top of the capsule until something stops it.
void place_head(Context& context) {
    State& state = context.state;
    const float height = state.capsule.height - context.shape.head_radius;
    const Position upright = state.feet + unit_y * height;
    const Vec3 offset = state.neck.lean + unit_y * state.capsule.visual_offset;
    std::optional<Hit> hit;
    if (length(offset) > 0.001f) {
        hit = cast_sphere(context.world, {upright, offset}, context.shape.head_radius,
                          filter_for(Sees::obstacles, context));
    }
    const float share = hit ? hit->fraction : 1.0f;
    state.neck.lean *= share;
    state.head.position = upright + offset * share;
    const Posture posture = posture_at(height, context.shape);
    state.pelvis = state.feet + rotate(yaw_rotation(heading_of(state.head.rotation)),
                                       {0.0f, posture.pelvis_height, posture.pelvis_back});
}

/// Returns whether there is ground. A climber or a swimmer has to feel for it.
bool find_floor(Context& context) {
    const character::State& capsule = context.state.capsule;
    std::optional<Hit> hit;
    if (character::is_grounded(capsule)) {
        hit = Hit{.body = capsule.ground.body, .point = capsule.ground.point, .normal = capsule.ground.normal};
    } else if (capsule.mode == character::Mode::flying) {
        hit = context.world.cast_ray({capsule.pose.position + unit_y * 0.05f, unit_y * -0.08f},
                                     filter_for(Sees::obstacles, context));
    }
    const std::optional<Collider> ground = hit && hit->normal.y > 0.1f ? context.world.find(hit->body) : std::nullopt;
    if (ground) {
        set_floor(*ground, hit->point, hit->normal, context);
    }
    return ground.has_value();
}

}  // namespace

void carry_loads(Context& context) {
    const State& state = context.state;
    for (const Side side : both_sides) {
        const HandState& hand = state.hands[side];
        const bool led = side == Side::left && holders(state, hand.hold.body).right;
        const std::optional<Collider> load =
            hand.hold.body && !hand.hold.anchored && !led ? context.world.find(hand.hold.body) : std::nullopt;
        if (!load) {
            continue;
        }
        const Quat rotation = yaw_rotation(state.yaw) * hand.controller.rotation * inverse(hand.hold.frame.rotation);
        const Position middle =
            state.head.position + hand.aim + rotate(rotation, load->center_of_mass - hand.hold.frame.position);
        const Vec3 travel = middle - middle_of(*load);
        const Vec3 turn = to_rotation_vector(rotation * inverse(load->pose.rotation));
        push({load->id,
              state.velocity + clamp_length(travel, max_carry_speed * context.real_dt) / context.dt +
                  unit_y * (context.gravity * context.dt),
              clamp_length(turn, max_carry_spin * context.real_dt) / context.dt},
             context);
    }
}

void move_capsule(Context& context) {
    State& state = context.state;
    if (state.teleport.gliding) {
        note_footing(false, context);
        return;
    }
    configure_capsule(context);
    const character::Output output = step_on_steady_ground(context);
    for (const Impulse& impulse : output.impulses) {
        if (const std::optional<Collider> body = context.world.find(impulse.body); body && body->mass > 0.0f) {
            const Vec3 velocity = velocity_at(*body, middle_of(*body));
            push({body->id, velocity + level_part(impulse.impulse) / body->mass, body->angular_velocity}, context);
        }
    }
    for (const mover::Contact& blocker : output.blockers) {
        if (blocker.normal.y < -0.5f && is_leaping(state)) {
            finish_jump(context);
        }
    }
    // What the capsule could not follow stays as a lean, and is not stored up as speed.
    const Vec3 blocked = state.walk.asked - level_part(character::own_velocity(state.capsule));
    const Vec3 along = normalized(state.walk.follow);
    if (character::is_grounded(state.capsule) && !output.blockers.empty()) {
        const float lost = std::clamp(dot(blocked, along), 0.0f, length(state.walk.follow));
        state.neck.lean += along * (lost * context.dt);
        state.walk.follow -= along * lost;
    }
    if (state.flags.swimming) {
        state.capsule.velocity -= state.walk.follow;
    }
    state.feet = state.capsule.pose.position;
    state.velocity = state.walk.feet_velocity = state.capsule.velocity;
    place_head(context);
    note_footing(find_floor(context), context);
}

}  // namespace gambol::vr::detail
