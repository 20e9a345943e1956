#include "character/parkour/ledge.hpp"

#include <algorithm>

#include "character/parkour/path.hpp"
#include "character/parkour/scan.hpp"
#include "character/parkour/wall.hpp"

namespace gambol::parkour {
namespace {

/// The first place along `scan` that is level enough for a hand.
std::optional<Hit> find_edge(const Context& context, const Scan& scan, float from, float to) {
    return scan.first_top(from, to, [&](const Hit& top) { return context.is_floor(top.normal); });
}

/// Stands the body `inset` metres in from an edge.
Landing land_behind(const Context& context, const Position& edge, Vec3 inward, float inset) {
    const float step_height = context.step.settings.step_height;
    const float span = inset + step_height;
    const std::optional<Hit> ground = context.ray(edge + inward * inset + context.up * span, context.up * -2.0f * span);
    if (!ground) {
        return {Reason::no_ground};
    }
    if (ground->fraction == 0.0f) {
        // Inside something, which what lies straight in from the edge tells apart.
        const std::optional<Hit> ahead = context.ray(edge + context.up * step_height, inward * inset);
        if (!ahead) {
            return {Reason::no_headroom};
        }
        return {dot(ahead->normal, context.up) > steep_bank_cosine ? Reason::too_steep : Reason::no_room};
    }
    // The ground there may slope away from the edge, but must be the same ground and not a crate on it or a roof below.
    const float off_plane = dot(ground->point - edge, ground->normal);
    if (std::abs(off_plane) > same_ground_fraction * step_height + tolerance) {
        return {off_plane > 0.0f ? Reason::no_room : Reason::no_ground};
    }
    return land_on(context, ground->point, ground->normal, inward);
}

/// m from `edge` to where its top falls away, up to `limit`.
float depth_of_top(const Context& context, const Scan& scan, const Hit& edge, float limit) {
    const float start = scan.distance_to(edge.point);
    const float lowest = scan.height_of(edge.point) - top_roughness * context.scale;
    float depth = 0.0f;
    for (int sample = 1; scan.spacing() * static_cast<float>(sample) < limit; ++sample) {
        const std::optional<Hit> top = scan.top_at(start + scan.spacing() * static_cast<float>(sample));
        if (!top || scan.height_of(top->point) < lowest) {
            return depth;
        }
        depth = scan.distance_to(top->point) - start;
    }
    return limit;
}

Offer offer_mantle_onto(const Context& context, const Scan& scan, const Hit& edge) {
    if (const Reason reason = context.refuse_touch(edge.body, edge.point); reason != Reason::none) {
        return refused(Move::mantle, reason);
    }
    const Vec3 inward = scan.direction();
    const float full_inset = context.radius + mantle_inset * context.scale;
    Landing landing = land_behind(context, edge.point, inward, full_inset);
    if (landing.refusal != Reason::none) {
        // A shelf with a wall behind it, or the top of a thin wall.
        const float inset = 0.5f * depth_of_top(context, scan, edge, context.radius);
        const Landing narrow = land_behind(context, edge.point, inward, inset);
        if (narrow.refusal != Reason::none) {
            return refused(Move::mantle, landing.refusal == Reason::no_ground ? narrow.refusal : landing.refusal);
        }
        landing = narrow;
    }

    Path path = straight_path(context, landing.pose, Mode::walking, context.settings.mantle_time);
    if (!route_over(context, {edge.point, inward}, path)) {
        return refused(Move::mantle, Reason::path_blocked);
    }
    path.duration *=
        std::clamp(length_along(path.points) / (full_mantle_length * context.scale), least_mantle_fraction, 1.0f);
    const float run_up = context.state.on_wall ? 0.0f : dot(own_velocity(context.body), inward);
    path.entry_pace = std::clamp(run_up * path.duration / length_along(path.points), 0.0f, steepest_entry_pace);
    set_hold(context, edge.body, edge.point, -inward, path);
    return {Move::mantle, Reason::none, path};
}

/// A scan that runs square into `face`, starting level with the feet and abreast of the body.
Scan scan_into(const Context& context, const Face& face, float lowest, float highest) {
    const Vec3 to_face = flatten(face.point - context.body.pose.position, context.up);
    const float away = -dot(to_face, face.normal);
    return {context,      context.body.pose.position + to_face + face.normal * away,
            -face.normal, lowest,
            highest,      away + context.scale};
}

std::optional<Hit> find_edge_of(const Context& context, const Scan& scan, const Face& face) {
    const float to_face = scan.distance_to(face.point);
    return find_edge(context, scan, std::max(core_fraction * context.radius, to_face - edge_overhang * context.scale),
                     scan.end());
}

/// The edge of the drop ahead, and the level direction out of its face.
struct DropEdge {
    Reason refusal = Reason::none;
    Face face{};
};

DropEdge find_drop_edge(const Context& context) {
    const MoveSettings& settings = context.settings;
    const Vec3 heading = context.heading();
    const auto floor_at = [&](float along, float depth) {
        const std::optional<Hit> hit = context.ray(context.center() + heading * along, context.up * -depth);
        return hit && (hit->fraction == 0.0f || context.is_floor(hit->normal)) ? hit : std::nullopt;
    };
    // Ground that slopes or steps down a little is still the same ground.
    const float near_depth = context.scale * settings.near_depth + context.step.settings.step_height;
    float inside = context.scale * settings.near_offset;
    float outside = inside + context.scale * settings.far_offset;
    if (const std::optional<Hit> below = floor_at(outside, context.scale * settings.far_depth)) {
        const bool is_drop = distance(below->point, context.center() + heading * outside) > near_depth;
        return {is_drop ? Reason::drop_too_small : Reason::nothing_there};
    }
    std::optional<Hit> top = floor_at(inside, near_depth);
    if (!top) {  // The toes are over the edge already.
        inside = -context.radius;
        top = floor_at(inside, near_depth);
    }
    if (!top) {
        return {Reason::nothing_there};
    }
    for (int halving = 0; halving < edge_bisections; ++halving) {
        const float middle = 0.5f * (inside + outside);
        const std::optional<Hit> hit = floor_at(middle, near_depth);
        (hit ? inside : outside) = middle;
        top = hit ? hit : top;
    }
    const std::optional<Hit> side = side_under(context, top->point, heading);
    if (!side) {
        return {Reason::no_room};
    }
    return {Reason::none, {top->body, top->point, context.level(side->normal)}};
}

}  // namespace

Pose hanging_pose(const Context& context, const Position& edge, Vec3 normal) {
    return context.centered_on(edge + normal * context.standoff - context.up * context.hand_height(),
                               look_rotation(-normal, context.up));
}

Offer offer_mantle_from_ground(const Context& context) {
    const MoveSettings& settings = context.settings;
    if (!settings.allow_mantle) {
        return refused(Move::mantle, Reason::switched_off);
    }
    const float lowest = context.scale * settings.min_vault_height - tolerance;
    const float highest = context.scale * settings.mantle_reach;
    const std::optional<Face> face = find_face(context, context.approach(), running_reach(context),
                                               ground_fraction * lowest, std::min(highest, context.height));
    if (!face) {
        return refused(Move::mantle, Reason::nothing_there);
    }
    const Scan scan = scan_into(context, *face, lowest, highest);
    const std::optional<Hit> edge = find_edge_of(context, scan, *face);
    if (!edge) {
        return refused(Move::mantle, scan.is_cut_short() ? Reason::too_high : Reason::too_low);
    }
    return offer_mantle_onto(context, scan, *edge);
}

Offer offer_mantle_from_wall(const Context& context) {
    const MoveSettings& settings = context.settings;
    const Vec3 normal = context.state.hold.normal;
    const float reach = context.scale * settings.eye_reach;
    const bool hanging = context.body.mode == Mode::hanging;
    const Vec3 to_hands = wall_axes(context, normal).up * context.hand_height();
    if (!hanging && context.ray(context.center() + to_hands, normal * -reach)) {
        return refused(Move::mantle, Reason::nothing_there);
    }
    // A hanging body's hands are on the ledge, so its scan starts higher.
    const float highest = context.hand_height() + (hanging ? hanging_headroom * context.scale : 0.0f);
    // The edge of an overhang is behind the body's centre, so the scan starts as far out as the hands are.
    const Vec3 inward = context.level(-normal);
    const float overhang = std::max(0.0f, -dot(to_hands, inward));
    const Scan scan(context, context.center() - inward * overhang, inward,
                    highest - context.scale * settings.ledge_probe_depth, highest, overhang + reach + context.radius);
    const std::optional<Hit> edge = find_edge(context, scan, core_fraction * context.radius, scan.end());
    if (!edge) {
        return refused(Move::mantle, hanging ? Reason::no_room : Reason::nothing_there);
    }
    return settings.allow_mantle ? offer_mantle_onto(context, scan, *edge)
                                 : refused(Move::mantle, Reason::switched_off);
}

Offer offer_climb_down(const Context& context) {
    const MoveSettings& settings = context.settings;
    if (!settings.allow_climb_down || !(settings.allow_climb || settings.allow_hang)) {
        return refused(Move::climb_down, Reason::switched_off);
    }
    const auto [refusal, edge] = find_drop_edge(context);
    if (refusal != Reason::none) {
        return refused(Move::climb_down, refusal);
    }
    if (const Reason reason = context.refuse_hold(edge.body, edge.point); reason != Reason::none) {
        return refused(Move::climb_down, reason);
    }

    Pose end = hanging_pose(context, edge.point, edge.normal);
    const float out = context.scale * settings.eye_reach;
    const std::optional<Pose> on_wall = settings.allow_climb
                                            ? pose_on_wall(context, context.center_at(end) + edge.normal * (0.5f * out),
                                                           -edge.normal, context.standoff + wall_below_fraction * out)
                                            : std::nullopt;
    if (on_wall) {
        end = *on_wall;
    } else if (!settings.allow_hang || !sense_edge(context, end)) {
        return refused(Move::climb_down, Reason::no_wall);
    }
    Path path = straight_path(context, end, on_wall ? Mode::climbing : Mode::hanging, settings.climb_down_time);
    path.turn_span = climb_down_turn_span;
    if (!route_over(context, {edge.point, -edge.normal}, path)) {
        return refused(Move::climb_down, Reason::path_blocked);
    }
    set_hold(context, edge.body, edge.point, edge.normal, path);
    return {Move::climb_down, Reason::none, path};
}

Offer offer_catch(const Context& context) {
    if (!context.settings.catch_ledges || !context.settings.allow_hang) {
        return refused(Move::catch_ledge, Reason::switched_off);
    }
    const float rise = dot(context.body.velocity, context.up);
    if (context.state.catch_delay > 0.0f || rise > fastest_catching_rise || rise < -fastest_catching_fall) {
        return refused(Move::catch_ledge, Reason::busy);
    }
    const float highest = 0.5f * context.height + context.hand_height();
    const float lowest = highest - context.scale * context.settings.ledge_probe_depth;
    const Vec3 heading = context.level(context.step.input.move);
    const float reach = context.radius + catch_reach * context.scale + context.lead(heading);
    const std::optional<Face> face = find_face(context, heading, reach, lowest, highest);
    if (!face) {
        return refused(Move::catch_ledge, Reason::nothing_there);
    }
    const std::optional<Hit> edge = find_edge_of(context, scan_into(context, *face, lowest, highest), *face);
    if (!edge) {
        return refused(Move::catch_ledge, Reason::too_high);
    }
    if (const Reason reason = context.refuse_hold(edge->body, edge->point); reason != Reason::none) {
        return refused(Move::catch_ledge, reason);
    }
    const Pose end = hanging_pose(context, edge->point, face->normal);
    Path path = straight_path(context, end, Mode::hanging, catch_time_fraction * context.settings.mount_time);
    if (!sense_edge(context, end) || !is_clear(context, path)) {
        return refused(Move::catch_ledge, Reason::no_room);
    }
    set_hold(context, edge->body, edge->point, face->normal, path);
    return {Move::catch_ledge, Reason::none, path};
}

}  // namespace gambol::parkour
