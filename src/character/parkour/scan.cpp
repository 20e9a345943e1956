#include "character/parkour/scan.hpp"

#include <algorithm>

#include <gambol/mover/walk.hpp>

namespace gambol::parkour {

std::optional<Face> find_face(const Context& context, Vec3 direction, float reach, float lowest, float highest) {
    const float radius = face_probe_fraction * context.radius;
    const Vec3 up = context.up;
    const Vec3 slope = is_grounded(context.body) ? context.body.ground.normal : up;
    const float rise = context.is_floor(slope) ? std::max(0.0f, -dot(direction, slope) / dot(up, slope)) : 0.0f;
    const std::optional<Hit> hit =
        context.sweep(context.body.pose.position + up * (lowest + radius), (direction + up * rise) * (reach - radius),
                      radius, up * std::max(0.0f, highest - lowest - 2.0f * radius));
    if (!hit || std::abs(dot(hit->normal, up)) > level_cosine) {
        return std::nullopt;
    }
    if (context.is_floor(hit->normal)) {
        // Either a ramp, or the top edge of something low, which has a side just under that edge.
        const Vec3 inward = context.level(-hit->normal) * radius;
        const std::optional<Hit> side =
            context.ray(hit->point - inward - up * (under_edge_fraction * radius), inward * 2.0f);
        if (!side || context.is_floor(side->normal)) {
            return std::nullopt;
        }
    }
    return Face{hit->body, hit->point, context.level(hit->normal)};
}

float running_reach(const Context& context) {
    const float speed = std::clamp(dot(own_velocity(context.body), context.approach()), 0.0f, fastest_reaching);
    return std::max(context.scale * context.settings.vault_reach, 2.0f * context.radius) + reach_ahead_time * speed +
           context.lead(context.approach());
}

std::optional<Hit> side_under(const Context& context, const Position& edge, Vec3 outward) {
    const float gap = side_probe_gap * context.scale;
    const std::optional<Hit> side =
        context.sweep(edge + outward * gap - context.up * tolerance, outward * -2.0f * gap, tolerance);
    return side && side->fraction > 0.0f ? side : std::nullopt;
}

Scan::Scan(const Context& context, const Position& origin, Vec3 direction, float lowest, float highest, float reach)
    : context_(&context),
      origin_(origin),
      direction_(direction),
      ball_(scan_ball * context.scale),
      lowest_(lowest),
      level_(highest + tolerance + ball_),
      end_(reach) {
    if (const std::optional<Hit> hit = context.sweep(point_at(0.0f, level_), direction * reach, ball_)) {
        end_ = reach * hit->fraction - scan_end_fraction * ball_;
        cut_short_ = true;
    }
}

std::optional<Hit> Scan::top_at(float along) const {
    const std::optional<Hit> hit = context_->sweep(point_at(along, level_), context_->up * (lowest_ - level_), ball_);
    return hit && height_of(hit->point) >= lowest_ ? hit : std::nullopt;
}

std::optional<Hit> Scan::first_top(float from, float to, FunctionRef<bool(const Hit&)> wanted) const {
    const int samples = static_cast<int>(std::floor((std::min(to, end_) - from) / spacing()));
    for (int sample = 0; sample <= samples; ++sample) {
        if (const std::optional<Hit> top = top_at(from + spacing() * static_cast<float>(sample)); top && wanted(*top)) {
            return top;
        }
    }
    return std::nullopt;
}

Landing land_on(const Context& context, const Position& ground, Vec3 normal, Vec3 heading) {
    if (!context.is_floor(normal)) {
        return {Reason::too_steep};
    }
    mover::Scene& scene = context.step.scene;
    const character::Settings& body = context.step.settings;
    // On a slope the capsule rests higher than the ground under its axis; the rest allows for a rough floor.
    const float lift = context.standoff / dot(normal, context.up) - context.radius + rough_floor * context.scale;
    const Pose above{ground + context.up * lift, look_rotation(heading, context.up)};
    if (!scene.fits(context.tucked(), above)) {
        const bool under_ceiling = context.ray(above.position, context.up * context.height).has_value();
        return {under_ceiling ? Reason::no_headroom : Reason::no_room};
    }
    const std::optional<mover::GroundHit> footfall = mover::find_ground(
        context.tucked(), above, lift + rough_floor * context.scale, context.step.floor_cosine, scene);
    if (!footfall) {
        return {Reason::no_ground};
    }
    const mover::Parts standing = colliding_parts(body, body.height);
    const bool fits = scene.fits({standing, body.skin}, footfall->pose);
    const Position& feet = footfall->pose.position;
    context.note({Probe::Kind::capsule, feet + context.up * context.radius,
                  feet + context.up * (context.height - context.radius), context.radius,
                  fits ? std::nullopt : std::optional(feet + context.up * context.height)});
    if (!fits) {
        return {Reason::no_headroom, footfall->pose};
    }
    // Tucked parts may rest on something that the same parts, let out, would miss.
    const bool stands = body.parts.empty() || mover::find_ground({standing, body.skin}, footfall->pose, body.skin,
                                                                 context.step.floor_cosine, scene);
    return {stands ? Reason::none : Reason::no_room, footfall->pose};
}

}  // namespace gambol::parkour
