#include "vr/teleport.hpp"

namespace gambol::vr::detail {
namespace {

/// Aiming has hysteresis: it starts when the stick passes `aiming_push`, and the body teleports at `aiming_release`.
constexpr float aiming_push = 0.6f;
constexpr float aiming_release = 0.3f;
/// s of flight between the arc's points.
constexpr float arc_step = 0.045f;

/// An arc may have clipped an edge if the upward part of its hit's normal is between these two values.
constexpr float wall_normal = 0.1f;
constexpr float level_normal = 0.99f;
/// m. A ray then looks for the top face, `edge_inset` in from the edge and within `edge_probe` of the hit's height.
constexpr float edge_inset = 0.1f;
constexpr float edge_probe = 0.03f;
/// The upward part of that face's normal must exceed the hit's by this much.
constexpr float more_level = 0.005f;
/// The sphere is never raised by more than for a slope with this cosine.
constexpr float steepest_rest = 0.5f;

/// A free spot is looked for this far (m) from a blocked target, at each spoke of each ring.
constexpr float search_radius = 0.5f;
constexpr int search_rings = 4;
constexpr int search_spokes = 8;
/// m from the origin. Floats could not hold a body together beyond it.
constexpr float farthest_target = 1e9f;

/// The fraction of the head's radius that must stay clear during a glide.
constexpr float gliding_head = 0.9f;
/// A glide has arrived at this progress, since the sum of its steps is rounded.
constexpr float glide_end = 0.9999f;

/// What needs room, from the feet. It starts above them, to allow for steps and slopes.
Capsule clearance_of(const Tick& tick) {
    const float radius = tick.shape.sphere_radius;
    return {tick.up * (2.0f * radius), tick.up * (tick.shape.standing() + tick.shape.head_radius - radius), radius};
}

bool has_room(const Tick& tick, const Position& feet) {
    return !deepest_overlap(tick.surroundings.world, feet, clearance_of(tick),
                            tick.surroundings.filter(QueryKind::obstacles));
}

/// Where the feet are when the sphere rests over `point`.
Position resting_on(const Tick& tick, const Position& point, Vec3 normal) {
    return point + tick.up * (tick.shape.sphere_radius * (1.0f / std::max(tick.up.of(normal), steepest_rest) - 1.0f));
}

Position feet_at(const Tick& tick, const Arc& arc) {
    return resting_on(tick, arc.target, arc.normal) + tick.up * tick.settings.teleport_height_offset;
}

/// An arc that clips the edge of a level top lands on the top, where the body does not slide off.
Hit off_the_edge(const Tick& tick, const Hit& hit) {
    const float rise = tick.up.of(hit.normal);
    if (rise < wall_normal || rise > level_normal) {
        return hit;
    }
    const Position inward = hit.point - normalized(tick.up.level(hit.normal)) * edge_inset;
    const std::optional<Hit> top =
        tick.surroundings.ray({inward + tick.up * edge_probe, tick.up * (-2.0f * edge_probe)}, QueryKind::obstacles);
    return top && top->fraction > 0.0f && tick.up.of(top->normal) > rise + more_level ? *top : hit;
}

void throw_arc(const Tick& tick, const Pose& hand, Arc& arc) {
    Position point = hand.position;
    Vec3 velocity = forward_of(hand.rotation) * tick.settings.arc_speed;
    const Vec3 fall = tick.up * (-tick.gravity * arc_step);
    arc = {.points = {point}};
    while (!arc.points.full()) {
        const Vec3 travel = (velocity + fall * 0.5f) * arc_step;
        velocity += fall;
        if (const auto hit =
                tick.surroundings.sphere({point, travel}, tick.settings.arc_radius, QueryKind::obstacles)) {
            const Hit landing = off_the_edge(tick, *hit);
            arc.points.push_back(landing.point);
            arc.normal = landing.normal;
            arc.body = landing.body;
            arc.valid = tick.up.of(landing.normal) >= tick.shape.walkable_cosine;
            break;
        }
        point += travel;
        arc.points.push_back(point);
    }
    arc.target = arc.points.back();
}

void search(const Tick& tick, const TeleportInput& input, TeleportState& teleport) {
    const Position& head = input.body.head.position;
    const Frame& controller = input.controllers[teleport.hand];
    const Pose from{head + controller.position, controller.rotation};
    Arc& arc = teleport.arc;
    arc = {.normal = tick.up.axis};
    if (input.rules == nullptr || !input.rules->search(from, arc)) {
        throw_arc(tick, from, arc);
    }
    const std::optional<Collider> ground = tick.surroundings.find(arc.body);
    const Tags tags = ground ? tick.surroundings.tags_at(*ground, arc.target) : 0;
    arc.valid = arc.valid && is_finite(arc.target) && (tags & tag::no_teleport) == 0 &&
                (!tick.settings.use_navigation || (tags & tag::teleport) != 0) &&
                (input.rules == nullptr || input.rules->allows(arc.target)) &&
                // A controller held through a wall would otherwise aim from its far side.
                !tick.surroundings.ray({head, controller.position}, QueryKind::scenery) &&
                has_room(tick, feet_at(tick, arc));
    teleport.area_radius = tick.shape.sphere_radius;
    teleport.clearance = tick.settings.teleport_debug ? std::optional{clearance_of(tick)} : std::nullopt;
}

/// `wanted`, or the nearest place around it that has room, raised out of any floor.
std::optional<Position> free_spot(const Tick& tick, const Position& wanted) {
    const float reach = 2.0f * tick.shape.sphere_radius;
    for (int index = 0; index <= search_rings * search_spokes; ++index) {
        const int ring = (index + search_spokes - 1) / search_spokes;
        const Vec3 spoke = right_of(tick.up.facing(2.0f * pi * static_cast<float>(index) / search_spokes));
        Position feet = wanted + spoke * (search_radius * static_cast<float>(ring) / search_rings);
        if (const auto floor = tick.surroundings.ray({feet + tick.up * reach, tick.up * -reach}, QueryKind::obstacles);
            floor && floor->fraction > 0.0f) {
            feet = resting_on(tick, floor->point, floor->normal);
        }
        if (has_room(tick, feet)) {
            return feet;
        }
    }
    return std::nullopt;
}

/// Where the feet go by `command`, if anywhere.
std::optional<Position> commanded_destination(const Tick& tick, const TeleportCommand& command) {
    if (!is_finite(command.feet) || !(distance(command.feet, {}) < farthest_target)) {
        return std::nullopt;
    }
    return command.force ? command.feet : free_spot(tick, command.feet);
}

/// Where the player or the game sends the feet in this tick, if anywhere.
std::optional<Position> destination(const Tick& tick, const TeleportInput& input, bool stops_aiming,
                                    const TeleportState& teleport, TeleportOutput& output) {
    const Commands& commands = input.given.commands;
    if (commands.respawn || commands.restart) {
        output.respawns = true;
        return free_spot(tick, input.spawn).value_or(input.spawn);
    }
    if (const std::optional<TeleportCommand>& command = commands.teleport) {
        const std::optional<Position> feet = commanded_destination(tick, *command);
        if (!feet) {
            tick.events.push({.type = EventType::teleport_refused});
        } else if (command->yaw && tick.settings.apply_rotation) {
            output.turn = portable::wrap_angle(radians(*command->yaw) - tick.up.yaw_of(input.body.head.rotation));
        }
        return feet;
    }
    if (stops_aiming && !teleport.arc.valid) {
        tick.events.push({.type = EventType::teleport_refused, .point = teleport.arc.target});
    }
    return stops_aiming && teleport.arc.valid ? std::optional{feet_at(tick, teleport.arc)} : std::nullopt;
}

/// The hand that the player or the game is aiming with.
std::optional<Side> aiming_hand(const Tick& tick, const Input& given, TeleportState& teleport) {
    const Settings& settings = tick.settings;
    const PerHand<HandControls>& hands = given.controls.hands;
    const bool pressed = settings.movement_mode == MovementMode::both && hands[settings.teleport_both_hand].stick_press;
    teleport.memory.press_time = pressed ? teleport.memory.press_time + tick.real_dt : 0.0f;
    if (given.commands.aim_teleport || !settings.allow_moving) {
        return given.commands.aim_teleport;
    }
    if (settings.movement_mode == MovementMode::teleport &&
        hands[settings.teleport_only_hand].stick.y > (teleport.aiming ? aiming_release : aiming_push)) {
        return settings.teleport_only_hand;
    }
    return teleport.memory.press_time > settings.tap_time ? std::optional{settings.teleport_both_hand} : std::nullopt;
}

void depart(const Tick& tick, const TeleportInput& input, const Position& feet, bool respawns,
            TeleportState& teleport) {
    const BodyState& body = input.body;
    TeleportMemory& memory = teleport.memory;
    const Vec3 velocity = teleport.gliding ? memory.velocity : body.velocity;
    memory = {body.feet, feet, 0.0f, respawns ? Vec3{} : velocity, memory.press_time};
    // The view never glides through a wall: it jumps instead.
    const Ray path{body.head.position, (feet - body.feet) - input.lean};
    teleport.gliding = !respawns && tick.settings.teleport_mode == TeleportMode::smooth &&
                       !tick.surroundings.sphere(path, tick.shape.head_radius, QueryKind::scenery);
}

/// Returns whether the glide goes on.
bool glide(const Tick& tick, const BodyState& body, TeleportMemory& memory, TeleportOutput& output) {
    const float left = 1.0f - memory.progress;
    memory.progress = saturate(memory.progress + tick.real_dt / tick.settings.teleport_time);
    const Vec3 offset = mix(memory.from, memory.to, memory.progress) - body.feet;
    // The way was clear as the glide began, but the player may have ducked or leaned since.
    const Capsule swept{{}, offset, gliding_head * tick.shape.head_radius};
    if (memory.progress > glide_end || deepest_overlap(tick.surroundings.world, body.head.position, swept,
                                                       tick.surroundings.filter(QueryKind::scenery))) {
        return false;
    }
    output.glide = offset;
    output.lean_kept = (1.0f - memory.progress) / left;
    return true;
}

}  // namespace

TeleportOutput plan_teleport(const Tick& tick, const TeleportInput& input, TeleportState& teleport) {
    TeleportOutput output;
    const std::optional<Side> hand = aiming_hand(tick, input.given, teleport);
    if (const std::optional<Position> feet = destination(tick, input, teleport.aiming && !hand, teleport, output)) {
        depart(tick, input, *feet, output.respawns, teleport);
        output.departs = true;
    }
    const bool under_way = output.departs || teleport.gliding;
    teleport.aiming = hand && !under_way;
    if (teleport.aiming) {
        teleport.hand = *hand;
        search(tick, input, teleport);
    } else if (teleport.arc.valid || !teleport.arc.points.empty()) {
        teleport.arc = {};
    }
    teleport.gliding = teleport.gliding && glide(tick, input.body, teleport.memory, output);
    if (under_way && !teleport.gliding) {
        output.arrival = teleport.memory.to;
        output.velocity = tick.settings.stop_on_arrival ? Vec3{} : teleport.memory.velocity;
        tick.events.push({.type = EventType::teleported, .point = teleport.memory.to});
    }
    if (input.given.commands.restart) {
        tick.events.push({.type = EventType::restart_requested});
    }
    return output;
}

}  // namespace gambol::vr::detail
