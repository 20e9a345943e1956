// Moving freely along a wall or a ledge.

#include <algorithm>

#include <gambol/core/easing.hpp>

#include "character/parkour/ledge.hpp"
#include "character/parkour/path.hpp"
#include "character/parkour/wall.hpp"

namespace gambol::parkour {
namespace {

void grip(const Hold& hold, Context& context) {
    context.state.hold = hold;
    ride(hold.body, hold.point, hold.normal, context);
}

/// Steers `wall_velocity` toward `input`, and returns this step's travel (m) to the right and up.
Vec2 accelerate(Vec2 input, Context& context) {
    const MoveSettings& settings = context.settings;
    const float rate = input == Vec2{} ? settings.climb_braking : settings.climb_acceleration;
    const Vec2 before = context.state.wall_velocity;
    const Vec2 change = input * settings.climb_speed - before;
    const float dt = context.step.dt;
    const float changing = std::min(dt, length(change) / rate);
    const Vec2 after = changing < dt ? before + change : before + change * (rate * dt / length(change));
    context.state.wall_velocity = after;
    return (before + after) * (0.5f * changing) + after * (dt - changing);
}

/// Moves by `travel` along the wall, while turning to face it and closing the gap to it. `rise` (m) is added upward.
void move_along_wall(Vec2 travel, float rise, Context& context) {
    const MoveSettings& settings = context.settings;
    const Hold& hold = context.state.hold;
    character::State& body = context.body;
    const float dt = context.step.dt;
    const WallAxes axes = wall_axes(context, hold.normal);
    const Position before = context.center();

    // Under a ledge there may be no wall to keep the body out.
    const float off = body.mode == Mode::hanging ? std::abs(hold.gap) : hold.gap;
    const Vec3 snap = hold.normal * -(off > settled_on_wall ? hold.gap : 0.0f) + context.up * rise;
    Quat rotation = body.pose.rotation;
    if (length_squared(forward_of(rotation) + hold.normal) + length_squared(up_of(rotation) - axes.up) >
        square(settled_on_wall)) {
        rotation = mix(rotation, look_rotation(-hold.normal, axes.up), lag_fraction(settings.align_rate, dt));
    }
    const Vec3 pull = snap == Vec3{} ? snap : snap * lag_fraction(settings.snap_rate, dt);
    slide_to(context.centered_on(before + axes.right * travel.x + axes.up * travel.y + pull, rotation), context);

    const Vec3 moved = flatten(context.center() - before, hold.normal);
    body.velocity = body.base_velocity + moved / dt;
    context.state.climbed += Vec2{dot(moved, axes.right), dot(moved, axes.up)};
}

/// Takes back a move that led off the hold.
void stay(const Pose& pose, Vec2 climbed, Context& context) {
    context.body.pose = pose;
    context.body.velocity = context.body.base_velocity;
    context.state.climbed = climbed;
    context.state.wall_velocity = {};
}

/// Starts a mantle if it can. A refusal is reported once, however long the player presses on.
bool try_mantle(Context& context) {
    const Offer offer = offer_mantle_from_wall(context);
    if (offer || offer.refusal != context.state.ledge_refusal) {
        context.state.ledge_refusal = offer.refusal;
        return start(offer, context);
    }
    return false;
}

/// Whether the hands are at a ledge that cannot be mantled, with no wall to go on with just above it.
bool is_at_dead_end(const Context& context) {
    const Reason refusal = context.state.ledge_refusal;
    if (refusal == Reason::none || refusal == Reason::nothing_there || refusal == Reason::too_steep) {
        return false;
    }
    const Position above = context.center() + context.up * (context.hand_height() + context.radius);
    const std::optional<Hit> wall =
        context.ray(above, context.state.hold.normal * -(context.scale * context.settings.eye_reach));
    return !wall || wall->fraction == 0.0f;
}

void climb(Context& context) {
    MoveState& state = context.state;
    const float least_speed = context.settings.min_vertical_speed;
    const Vec2 input = wall_input(context);
    Vec2 travel = accelerate(input, context);
    const bool ascending = state.wall_velocity.y > least_speed;
    const bool descending = state.wall_velocity.y < -least_speed;
    if (!ascending) {
        state.ledge_refusal = input.y > 0.0f ? state.ledge_refusal : Reason::none;
    } else if (try_mantle(context)) {
        return;
    }
    if (travel.y > 0.0f && is_at_dead_end(context)) {
        travel.y = 0.0f;
    }

    const Pose before = context.body.pose;
    const Vec2 climbed = state.climbed;
    move_along_wall(travel, 0.0f, context);
    Wall wall = sense_wall(context, context.center(), context.body.pose.rotation);
    // A climber can leave by the bottom of a wall or over a gentle top, but does not wander off its side.
    if (!wall.hold && !descending && !(ascending && wall.refusal == Reason::too_flat)) {
        stay(before, climbed, context);
        wall = sense_wall(context, context.center(), before.rotation);
    }
    if (!wall.hold) {
        let_go(context);
        return;
    }
    grip(*wall.hold, context);
    if (descending && wall.floor_near) {
        if (const Offer offer = offer_step_off(context)) {
            begin_move(offer, context);
        }
    }
}

/// Whether the ledge ends just ahead of the hands, toward `side`, with no way round its corner.
bool ledge_ends(const Context& context, Vec3 side) {
    const Hold& hold = context.state.hold;
    const float span = hand_span * context.scale;
    const auto has_top = [&](float along) {
        const Position above = hold.point + side * along - hold.normal * tolerance + context.up * span;
        return context.ray(above, context.up * -2.0f * span).has_value();
    };
    // With neither hand over the top, the body is on its way round a corner already.
    if (has_top(span) || !has_top(-span)) {
        return false;
    }
    const Vec3 round_corner =
        side * (span + context.standoff + tolerance) - hold.normal * (round_corner_fraction * context.standoff);
    return !context.step.scene.fits(context.tucked(),
                                    {context.body.pose.position + round_corner, context.body.pose.rotation});
}

void hang(Context& context) {
    MoveState& state = context.state;
    const Vec2 input = wall_input(context);
    const bool jumps = context.step.input.jump;
    const Vec2 hop = jumps ? hop_direction(context) : Vec2{};
    const bool pulls_up = jumps ? hop.x == 0.0f && hop.y >= 0.0f : input.y >= firm_push;
    if (!pulls_up) {
        state.ledge_refusal = Reason::none;
    } else if (try_mantle(context)) {
        return;
    }
    if (jumps && start(offer_ledge_hop(context), context)) {
        return;
    }
    if (input.y < -firm_push && context.settings.allow_climb) {
        const Wall wall = sense_wall(context, context.center(), context.body.pose.rotation);
        if (wall.hold) {
            context.body.mode = Mode::climbing;
            grip(*wall.hold, context);
            climb(context);
            return;
        }
    }

    float travel = accelerate({input.x, 0.0f}, context).x;
    const Vec3 right = wall_axes(context, state.hold.normal).right;
    if (travel != 0.0f && ledge_ends(context, travel > 0.0f ? right : -right)) {
        travel = 0.0f;
    }
    const Pose before = context.body.pose;
    const Vec2 climbed = state.climbed;
    move_along_wall({travel, 0.0f}, dot(state.hold.point - context.center(), context.up) - context.hand_height(),
                    context);
    if (!take_hold(context)) {
        stay(before, climbed, context);
        if (!take_hold(context)) {
            let_go(context);
        }
    }
}

void jump_off(Context& context) {
    const Vec3 away = context.level(context.step.input.move);
    let_go(context);
    context.state.catch_delay = jump_catch_delay;
    context.body.velocity += away * context.settings.wall_jump_speed +
                             context.up * (context.settings.wall_jump_lift * context.step.settings.jump_speed);
    context.events.push({EventType::jumped_off});
}

/// Brings last step's hold along with the body, which its wall has carried since.
void carry_hold(Context& context) {
    const Pose& before = context.step.start;
    const Pose& now = context.body.pose;
    if (now != before) {
        Hold& hold = context.state.hold;
        hold.point = to_world(now, to_local(before, hold.point));
        hold.normal = rotate(now.rotation, unrotate(before.rotation, hold.normal));
    }
}

}  // namespace

bool take_hold(Context& context) {
    const std::optional<Hold> hold = context.body.mode == Mode::hanging
                                         ? sense_edge(context, context.body.pose)
                                         : sense_wall(context, context.center(), context.body.pose.rotation).hold;
    if (hold) {
        grip(*hold, context);
    }
    return hold.has_value();
}

void hold_on(Context& context) {
    const Input& input = context.step.input;
    if (input.traverse || !context.body.ground.body) {
        let_go(context);
        return;
    }
    carry_hold(context);
    const bool hanging = context.body.mode == Mode::hanging;
    if (input.jump && context.settings.allow_wall_jump &&
        dot(input.move, context.level(context.state.hold.normal)) > firm_push) {
        const Offer leap = hanging ? offer_ledge_hop(context) : Offer{};
        if (!leap || !start(leap, context)) {
            jump_off(context);
        }
    } else if (hanging) {
        hang(context);
    } else if (!input.jump || !start(offer_hop(context), context)) {
        climb(context);
    }
}

}  // namespace gambol::parkour
