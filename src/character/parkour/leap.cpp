// Hops and leaps of a hanging body, from one ledge to another.

#include <algorithm>

#include "character/parkour/ledge.hpp"
#include "character/parkour/path.hpp"
#include "character/parkour/scan.hpp"
#include "character/parkour/wall.hpp"

namespace gambol::parkour {
namespace {

/// Where to look for a ledge. Lengths are in metres, and heights are above the hands.
struct Search {
    Vec3 offset{};  ///< From the hands' height on the body's axis to where the search starts.
    Vec3 toward{};  ///< Unit length, level.
    float lowest = 0.0f;
    float highest = 0.0f;
    float reach = 0.0f;
};

/// The hop to the first ledge that `search` finds.
Offer offer_hop_to(const Context& context, const Search& search) {
    const Position hands = context.center() + context.up * context.hand_height();
    const Scan scan(context, hands + search.offset, search.toward, search.lowest, search.highest, search.reach);
    const std::optional<Hit> top =
        scan.first_top(0.0f, scan.end(), [&](const Hit& hit) { return context.is_floor(hit.normal); });
    const std::optional<Hit> side = top ? side_under(context, top->point, -search.toward) : std::nullopt;
    if (!side) {
        return refused(Move::hop, Reason::no_wall);
    }
    if (const Reason reason = context.refuse_hold(top->body, top->point); reason != Reason::none) {
        return refused(Move::hop, reason);
    }
    const Vec3 normal = context.level(side->normal);
    const Position edge = top->point + normal * dot(side->point - top->point, normal);
    const Pose end = hanging_pose(context, edge, normal);
    if (!sense_edge(context, end)) {
        return refused(Move::hop, Reason::no_room);
    }

    Path path = straight_path(context, end, Mode::hanging, context.settings.hop_time);
    const Vec3 first = path.points[0];
    const Vec3 last = path.points[1];
    const float across = length(flatten(last - first, context.up));
    // A throw's time grows with the root of its length.
    path.duration *= std::sqrt(std::max(across / (context.scale * context.settings.hop_side_distance), 1.0f));
    path.turn_span = leap_turn_span;
    set_hold(context, top->body, edge, normal, path);
    for (const float swing : hop_swings) {
        const float out = swing * context.scale;
        const Vec3 arc = context.up * (leap_arc_fraction * across);
        path.points = {first, mix(first, last, swing_fraction) + context.state.hold.normal * out + arc,
                       mix(first, last, 1.0f - swing_fraction) + normal * out + arc, last};
        if (is_clear(context, path)) {
            return {Move::hop, Reason::none, path};
        }
    }
    return refused(Move::hop, Reason::path_blocked);
}

/// A hop's length along the ledge if it goes on so far, and otherwise over the gap.
Offer offer_hop_aside(const Context& context, Search search, Vec3 side) {
    const float nearest = context.scale * context.settings.hop_side_distance;
    const float farthest = std::max(context.scale * context.settings.leap_distance, nearest);
    const float spacing = context.scale * leap_spacing;
    const Vec3 start = search.offset;
    Offer offer = refused(Move::hop, Reason::no_wall);
    for (int place = 0; !offer && nearest + spacing * static_cast<float>(place - 1) < farthest; ++place) {
        search.offset = start + side * std::min(nearest + spacing * static_cast<float>(place), farthest);
        const Offer tried = offer_hop_to(context, search);
        offer = tried || offer.refusal == Reason::no_wall ? tried : offer;
    }
    return offer;
}

/// To the nearest ledge above or below. A scan cannot see past a ledge at its own height, so it goes band by band.
Offer offer_hop_upright(const Context& context, Search search, bool upward) {
    const MoveSettings& settings = context.settings;
    const float farthest = context.scale * (upward ? settings.hop_up_distance : settings.hop_down_distance);
    const float band = context.scale * least_ledge_hop;
    Offer offer = refused(Move::hop, Reason::no_wall);
    for (int bands = 1; !offer && band * static_cast<float>(bands) < farthest; ++bands) {
        const float from = band * static_cast<float>(bands);
        const float to = std::min(from + band, farthest);
        search.lowest = (upward ? from : -to) - tolerance;
        search.highest = upward ? to : -from;
        const Offer tried = offer_hop_to(context, search);
        offer = tried || offer.refusal == Reason::no_wall ? tried : offer;
    }
    return offer;
}

}  // namespace

Offer offer_ledge_hop(const Context& context) {
    const MoveSettings& settings = context.settings;
    if (!settings.allow_hop) {
        return refused(Move::hop, Reason::switched_off);
    }
    const float scale = context.scale;
    const Vec3 normal = context.level(context.state.hold.normal);
    Search search{.toward = -normal,
                  .lowest = -scale * leap_drop,
                  .highest = scale * leap_rise,
                  .reach = context.standoff + scale * settings.eye_reach};
    if (dot(context.step.input.move, normal) > firm_push) {
        search.toward = context.level(context.step.input.move);
        search.reach = context.standoff + scale * settings.leap_distance;
        return settings.leap_distance > 0.0f ? offer_hop_to(context, search) : refused(Move::hop, Reason::switched_off);
    }
    const Vec2 way = hop_direction(context);
    if (way.x != 0.0f) {
        return offer_hop_aside(context, search, wall_axes(context, normal).right * way.x);
    }
    if (way.y == 0.0f) {
        return refused(Move::hop, Reason::nothing_there);
    }
    return offer_hop_upright(context, search, way.y > 0.0f);
}

}  // namespace gambol::parkour
