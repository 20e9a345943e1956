#include "character/parkour/wall.hpp"

#include <algorithm>

#include <gambol/core/portable_math.hpp>
#include <gambol/mover/walk.hpp>

#include "character/parkour/path.hpp"

namespace gambol::parkour {
namespace {

/// Averages contacts into one hold, so that corners and bumps turn the body gradually.
class MeanHold {
public:
    MeanHold(const Position& center, float standoff) : center_(center), standoff_(standoff) {}

    void add(BodyId body, const Position& point, Vec3 normal) {
        const float gap = dot(center_ - point, normal) - standoff_;
        if (count_ == 0.0f || gap < nearest_.gap) {
            nearest_ = {body, point, normal, gap};
        }
        offsets_ += point - center_;
        normals_ += normal;
        count_ += 1.0f;
    }

    [[nodiscard]] std::optional<Hold> hold() const {
        if (count_ == 0.0f) {
            return std::nullopt;
        }
        // Between facing walls the normals cancel, and the nearer wall is held.
        if (length(normals_) < cancelled_fraction * count_) {
            return nearest_;
        }
        return Hold{nearest_.body, center_ + offsets_ / count_, normalized(normals_), nearest_.gap};
    }

private:
    Position center_;
    float standoff_;
    Hold nearest_;
    Vec3 offsets_;
    Vec3 normals_;
    float count_ = 0.0f;
};

/// Why a surface with this normal cannot be climbed, or `none`.
Reason refuse_slope(const Context& context, Vec3 normal) {
    const float cosine = dot(normal, context.up);
    if (cosine > portable::cos(radians(context.settings.min_climb_angle)) + slope_rounding) {
        return Reason::too_flat;
    }
    const bool overhangs =
        cosine < -slope_rounding && cosine < portable::cos(radians(context.settings.max_climb_angle)) - slope_rounding;
    return overhangs ? Reason::not_climbable : Reason::none;
}

/// A ray toward a wall that counts only what can be climbed.
std::optional<Hit> wall_ray(const Context& context, const Position& from, Vec3 travel) {
    const std::optional<Hit> hit = context.ray(from, travel);
    const bool holds = hit && hit->fraction > 0.0f && context.refuse_hold(hit->body, hit->point) == Reason::none &&
                       refuse_slope(context, hit->normal) == Reason::none;
    return holds ? hit : std::nullopt;
}

/// Where probes for a wall along `heading` start: the centre, or for a long body the same height at its front end.
Position front_center(const Context& context, Vec3 heading) {
    const Vec3 lead = heading * context.lead(heading);
    const std::optional<Hit> hit =
        lead == Vec3{} ? std::nullopt : context.sweep(context.center(), lead, context.radius);
    return context.center() + lead * (hit ? hit->fraction : 1.0f);
}

/// One of the four ways to hop.
struct Hop {
    Vec3 direction{};
    float distance = 0.0f;  ///< m
    float wall_at = 0.0f;   ///< m along `direction` from the centre, where there must be wall too.
};

std::optional<Hop> wanted_hop(const Context& context) {
    const MoveSettings& settings = context.settings;
    const WallAxes axes = wall_axes(context, context.state.hold.normal);
    const Vec2 way = hop_direction(context);
    const auto hop = [&](Vec3 direction, float distance, float wall_at) {
        return Hop{direction, context.scale * distance, context.scale * wall_at};
    };
    if (way.y > 0.0f) {
        return hop(axes.up, settings.hop_up_distance, settings.hop_up_distance + settings.eye_height + wall_above_hop);
    }
    if (way.y < 0.0f) {
        return hop(-axes.up, settings.hop_down_distance,
                   settings.hop_down_distance + wall_below_hop - settings.eye_height);
    }
    if (way.x != 0.0f) {
        return hop(axes.right * way.x, settings.hop_side_distance, settings.hop_side_distance + wall_beside_hop);
    }
    return std::nullopt;
}

}  // namespace

WallAxes wall_axes(const Context& context, Vec3 normal) {
    const Vec3 right = normalized(cross(context.up, normal), right_of(context.body.pose.rotation));
    return {right, cross(normal, right)};
}

Vec2 wall_input(const Context& context) {
    const Vec3 move = context.step.input.move;
    return {dot(move, wall_axes(context, context.state.hold.normal).right), dot(move, context.up)};
}

Vec2 hop_direction(const Context& context) {
    const Vec2 input = wall_input(context);
    const float least = context.settings.hop_threshold * length(input);
    if (length(input) < least_hop_push) {
        return {};
    }
    if (std::abs(input.y) >= least) {
        return {0.0f, std::copysign(1.0f, input.y)};
    }
    return {std::abs(input.x) >= least ? std::copysign(1.0f, input.x) : 0.0f, 0.0f};
}

Wall sense_wall(const Context& context, const Position& center, Quat rotation) {
    const MoveSettings& settings = context.settings;
    const float probe_radius = context.scale * settings.probe_radius;
    const float probe_reach = std::max(probe_radius, context.standoff + least_probe_reach * context.scale);
    const float offset = context.scale * settings.probe_offset;
    const float half_axis = std::max(0.0f, 0.5f * context.scale * settings.probe_height - probe_radius);
    const float to_floor = 0.5f * context.tucked_height + context.scale * settings.floor_probe_offset - half_axis;
    const Vec3 forward = forward_of(rotation);
    const Vec3 axis = up_of(rotation);

    // Distances are measured from the body's own axis, which is never inside anything, and the probe's offset is
    // allowed for afterwards. Normals then point at the body, and swing evenly round an outside corner.
    const float core = core_fraction * context.radius;
    const Capsule spine{unit_y * -half_axis, unit_y * half_axis, core};
    MeanHold mean(center, context.standoff);
    Wall wall;
    context.step.scene.contacts(
        {{&spine, 1}, context.step.settings.skin}, {center, rotation}, std::max(probe_reach + offset, to_floor) - core,
        [&](const mover::Contact& contact) {
            wall.floor_near = wall.floor_near || context.is_floor(contact.normal);
            if (contact.gap + core + offset * dot(forward, contact.normal) > probe_reach) {
                return;
            }
            Reason refusal = refuse_slope(context, contact.normal);
            if (refusal == Reason::none) {
                refusal = context.refuse_hold(contact.body, contact.point);
            }
            if (refusal == Reason::none) {
                // Against a flat wall any point of the axis is nearest, so take the one abreast of the centre.
                const Vec3 along_wall = flatten(axis, contact.normal);
                const float slip = std::clamp(dot(contact.point - center, along_wall), -half_axis, half_axis);
                mean.add(contact.body, contact.point - along_wall * slip, contact.normal);
            } else if (wall.refusal == Reason::nothing_there && dot(forward, contact.normal) < -ahead_cosine &&
                       !context.is_floor(contact.normal)) {
                wall.refusal = refusal;
            }
        });
    wall.hold = mean.hold();
    context.note({Probe::Kind::capsule, center + forward * offset - axis * half_axis,
                  center + forward * offset + axis * half_axis, probe_reach,
                  wall.hold ? std::optional(wall.hold->point) : std::nullopt});
    return wall;
}

std::optional<Hold> sense_edge(const Context& context, const Pose& pose) {
    const Position hands = context.center_at(pose) + context.up * (context.hand_height() - tolerance);
    const Capsule ball{.radius = core_fraction * context.radius};
    FixedVector<mover::Contact, 8> sides;
    context.step.scene.contacts({{&ball, 1}, context.step.settings.skin}, {hands},
                                context.standoff - ball.radius + edge_reach * context.scale,
                                [&](const mover::Contact& contact) { sides.push_back(contact); });

    MeanHold mean(hands, context.standoff);
    const float span = hand_span * context.scale;
    for (const mover::Contact& side : sides) {
        if (std::abs(dot(side.normal, context.up)) > edge_side_cosine ||
            context.refuse_hold(side.body, side.point) != Reason::none) {
            continue;
        }
        const Vec3 normal = context.level(side.normal);
        const std::optional<Hit> top =
            context.ray(side.point - normal * tolerance + context.up * span, context.up * -2.0f * span);
        if (top && top->fraction > 0.0f && context.is_floor(top->normal)) {
            mean.add(side.body, top->point + normal * tolerance, normal);
        }
    }
    return mean.hold();
}

std::optional<Pose> pose_on_wall(const Context& context, const Position& from, Vec3 inward, float reach) {
    const std::optional<Hit> hit = wall_ray(context, from, inward * reach);
    if (!hit) {
        return std::nullopt;
    }
    // The ray finds one point, and bumps beside it may hold the body farther out.
    const Quat rotation = look_rotation(-hit->normal, context.up);
    const Pose touching = context.centered_on(hit->point + hit->normal * context.standoff, rotation);
    const Pose outside{touching.position + hit->normal * (bump_height * context.scale), rotation};
    const Pose pose =
        context.step.scene.fits(context.tucked(), outside) ? context.slide_tucked(outside, touching) : touching;
    return sense_wall(context, context.center_at(pose), rotation).hold ? std::optional(pose) : std::nullopt;
}

Offer offer_climb(const Context& context) {
    const MoveSettings& settings = context.settings;
    if (!settings.allow_climb) {
        return refused(Move::climb, Reason::switched_off);
    }
    const bool airborne = context.is_airborne();
    if (airborne && !settings.allow_air_grab) {
        return refused(Move::climb, Reason::in_the_air);
    }
    if (airborne &&
        (context.state.catch_delay > 0.0f || dot(own_velocity(context.body), context.up) < -fastest_catching_fall)) {
        return refused(Move::climb, Reason::busy);
    }
    // A body that has jumped from one wall toward another has no time to turn.
    const Vec3 heading = airborne ? context.level(context.step.input.move) : context.heading();
    const Position center = front_center(context, heading);
    const float eye_height = context.scale * settings.eye_height;
    const float reach = std::max(context.scale * settings.eye_reach, 2.0f * context.standoff);
    const Wall wall = sense_wall(context, center, look_rotation(heading, context.up));
    if (!wall.hold || dot(heading, wall.hold->normal) > -facing_cosine) {
        if (wall.hold || wall.refusal == Reason::nothing_there) {
            const bool in_sight =
                context.ray(center + context.up * eye_height, heading * (sight_fraction * reach)).has_value();
            return refused(Move::climb, in_sight ? Reason::too_far : Reason::nothing_there);
        }
        if (wall.refusal == Reason::too_flat) {
            // The top edge of a low block feels like a gentle slope, but has a steep face under it.
            const Position shins = center + context.up * (shin_height * context.scale - 0.5f * context.height);
            if (wall_ray(context, shins, heading * reach)) {
                return refused(Move::climb, Reason::too_low);
            }
        }
        return refused(Move::climb, wall.refusal);
    }

    const Hold& hold = *wall.hold;
    const Position eyes = center + wall_axes(context, hold.normal).up * eye_height;
    const std::optional<Hit> hand = context.ray(eyes, hold.normal * -(reach + std::max(0.0f, hold.gap)));
    if (!hand) {
        return refused(Move::climb, Reason::too_low);
    }
    const Pose goal = context.centered_on(center - hold.normal * hold.gap, look_rotation(-hold.normal, context.up));
    const Pose end = context.slide_tucked(context.body.pose, goal);
    Path path =
        straight_path(context, end, Mode::climbing, (airborne ? catch_time_fraction : 1.0f) * settings.mount_time);
    if (!is_clear(context, path) || !sense_wall(context, context.center_at(end), end.rotation).hold) {
        return refused(Move::climb, Reason::path_blocked);
    }
    set_hold(context, hold.body, hand->point, hold.normal, path);
    return {Move::climb, Reason::none, path};
}

Offer offer_hop(const Context& context) {
    if (!context.settings.allow_hop || !context.settings.allow_climb) {
        return refused(Move::hop, Reason::switched_off);
    }
    const std::optional<Hop> hop = wanted_hop(context);
    if (!hop) {
        return refused(Move::hop, Reason::nothing_there);
    }
    const Vec3 normal = context.state.hold.normal;
    const float reach = std::max(context.scale * context.settings.eye_reach, 2.0f * context.standoff);
    const std::optional<Hit> beyond =
        wall_ray(context, context.center() + hop->direction * hop->wall_at, normal * -reach);
    const std::optional<Pose> end =
        beyond ? pose_on_wall(context, context.center() + hop->direction * hop->distance, -normal, reach)
               : std::nullopt;
    if (!end) {
        return refused(Move::hop, Reason::no_wall);
    }

    Path path = straight_path(context, *end, Mode::climbing, context.settings.hop_time);
    const Hold hold = *sense_wall(context, context.center_at(*end), end->rotation).hold;
    set_hold(context, hold.body, hold.point, hold.normal, path);
    const Vec3 first = path.points[0];
    const Vec3 last = path.points[1];
    for (const float swing : hop_swings) {
        const Vec3 out = normal * (swing * context.scale);
        path.points = {first, mix(first, last, swing_fraction) + out, mix(first, last, 1.0f - swing_fraction) + out,
                       last};
        if (is_clear(context, path)) {
            return {Move::hop, Reason::none, path};
        }
    }
    return refused(Move::hop, Reason::path_blocked);
}

Offer offer_step_off(const Context& context) {
    const Pose upright = context.slide_tucked(
        context.body.pose, context.centered_on(context.center(), look_rotation(context.heading(), context.up)));
    // Under a wall that leans back, the floor is reached only by going down along it.
    const float depth = context.scale * context.settings.floor_probe_offset;
    const Vec3 down_wall = wall_axes(context, context.state.hold.normal).up * -depth;
    const Vec3 outward = flatten(down_wall, context.up);
    const Pose above = dot(outward, context.state.hold.normal) > tolerance
                           ? context.slide_tucked(upright, {upright.position + outward, upright.rotation})
                           : upright;
    const std::optional<mover::GroundHit> footfall =
        mover::find_ground(context.tucked(), above, depth, context.step.floor_cosine, context.step.scene);
    // A bump or a sill that only catches the side of the capsule is not a floor.
    if (!footfall || !context.is_floor(footfall->ground.normal)) {
        return refused(Move::step_off, Reason::nothing_there);
    }
    Path path =
        straight_path(context, footfall->pose, Mode::walking, step_off_time_fraction * context.settings.mount_time);
    if (!is_clear(context, path)) {
        return refused(Move::step_off, Reason::nothing_there);
    }
    set_hold(context, footfall->ground.body, context.state.hold.point, context.state.hold.normal, path);
    return {Move::step_off, Reason::none, path};
}

}  // namespace gambol::parkour
