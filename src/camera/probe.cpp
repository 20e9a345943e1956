#include "camera/probe.hpp"

#include <algorithm>

namespace gambol::camera {
namespace {

/// m left between a probe and a surface, so that the next cast does not start in contact.
constexpr float contact_margin = 0.005f;
/// m, of a line of sight: a wire on it counts as hiding the target, and a wall that the boom lies along does not.
constexpr float sight_radius = 0.04f;

bool blocks_camera(const Collider& collider, const void* game_filter) {
    const auto& own = *static_cast<const QueryFilter*>(game_filter);
    return collider.motion != Motion::character && (own.accept == nullptr || own.accept(collider, own.context));
}

template <bool Moving> bool blocks_camera_if(const Collider& collider, const void* game_filter) {
    return has_velocity(collider) == Moving && blocks_camera(collider, game_filter);
}

}  // namespace

Probe::Probe(const World& world, const QueryFilter& filter, const View& view, const BoomSettings& settings)
    : world_(&world), game_filter_(&filter), filter_(filter), thin_width_(settings.thin_width) {
    // An orthographic near plane is as large as the whole view; no boom could keep that out of the floor.
    const bool perspective = view.lens.projection == Projection::perspective;
    const Vec2 half = perspective ? half_size_at(view, view.lens.near_plane) : Vec2{};
    min_radius_ = length(Vec3{half.x, half.y, view.lens.near_plane}) + contact_margin;
    radius_ = std::max(settings.probe_radius, min_radius_);

    filter_.none_of |= tag::no_camera;
    filter_.context = &filter;
    filter_.accept = blocks_camera;
}

Probe Probe::of_still_bodies() const {
    Probe still = *this;
    still.filter_.accept = blocks_camera_if<false>;
    return still;
}

bool Probe::is_near_moving_body(const Position& from, const Position& to, float margin) const {
    QueryFilter moving = filter_;
    moving.accept = blocks_camera_if<true>;
    return deepest_overlap(*world_, from, {{}, to - from, radius_ + margin}, moving).has_value();
}

std::optional<Overlap> Probe::overlap_at(const Position& point, float radius) const {
    std::optional<Overlap> deepest;
    overlap_capsule(*world_, point, {.radius = radius}, filter_, [&](const Overlap& overlap) {
        // All that lies under a height field overlaps it, but a camera that is wholly under one is in a cave.
        const bool in_cave =
            overlap.depth > 2.0f * radius && world_->find(overlap.body).value_or(Collider{}).height_field;
        if (!in_cave &&
            (!deepest || std::pair{-overlap.depth, overlap.body} < std::pair{-deepest->depth, deepest->body})) {
            deepest = overlap;
        }
    });
    return deepest;
}

bool Probe::is_clear(const Position& from, const Position& to) const {
    return !world_->cast_ray({from, to - from}, filter_);
}

/// Whether the way from `before` to `beyond` is open on both sides of `obstacle`, which a wall's edge never is.
bool Probe::has_way_round(const Position& before, const Position& beyond, const Position& obstacle, Vec3 across,
                          float width) const {
    const auto lane_is_clear = [&](float side) {
        const Vec3 shift = across * (dot(obstacle - before, across) + side);
        return is_clear(before, before + shift) && is_clear(before + shift, beyond + shift) &&
               is_clear(beyond + shift, beyond);
    };
    return lane_is_clear(width) && lane_is_clear(-width);
}

void Probe::fit_at(const Position& pivot) {
    if (const auto overlap = overlap_at(pivot, radius_)) {
        radius_ = std::max(radius_ - overlap->depth - contact_margin, min_radius_);
    }
}

Position Probe::reach(const Position& anchor, const Position& wanted) const {
    // A little more than the near plane needs, so that a boom can start there.
    const float radius = mix(min_radius_, radius_, 0.25f) + 2 * contact_margin;
    constexpr int max_pushes = 4;
    Position start = anchor;
    for (int push = 0; push < max_pushes; ++push) {
        const auto overlap = overlap_at(start, radius);
        if (!overlap) {
            break;
        }
        start += overlap->normal * (overlap->depth + contact_margin);
    }
    const auto hit = cast_sphere(*world_, {start, wanted - start}, radius, filter_);
    return hit ? mix(start, wanted, hit->fraction) : wanted;
}

std::optional<Hit> Probe::sweep(const Position& from, const Position& to) const {
    return cast_sphere(*world_, {from, to - from}, radius_, filter_);
}

Position Probe::slide(const Position& from, const Position& to) const {
    constexpr int max_planes = 3;
    Position at = from;
    Vec3 travel = to - from;
    for (int plane = 0; plane < max_planes; ++plane) {
        const auto hit = cast_sphere(*world_, {at, travel}, radius_, filter_);
        if (!hit) {
            return at + travel;
        }
        at += travel * hit->fraction;
        travel = flatten(travel * (1.0f - hit->fraction), hit->normal) + hit->normal * contact_margin;
    }
    return at;
}

Clearance Probe::clearance(const Position& pivot, Vec3 direction, float length) const {
    constexpr int max_thin_obstacles = 4;
    float start = 0.0f;
    for (int passed = 0; start < length; ++passed) {
        const Ray rest{pivot + direction * start, direction * (length - start)};
        const auto hit = cast_sphere(*world_, rest, radius_, filter_);
        if (!hit) {
            break;
        }
        const Clearance stop{mix(start, length, hit->fraction), hit->body, hit->normal};
        if (thin_width_ == 0.0f || passed == max_thin_obstacles) {
            return stop;
        }
        const float width = thin_width_ + contact_margin;
        const float depth = dot(hit->point - pivot, direction);
        const float resume = std::min(depth + width + radius_, length);
        const Position before = pivot + direction * std::max(depth - width, start);
        const Position beyond = pivot + direction * resume;
        // A post is narrow one way and a rail the other. The hit's normal finds the way for a slanted one.
        const Vec3 level = any_perpendicular(direction);
        const Vec3 sideways = normalized(cross(direction, unit_y), level);
        const auto is_narrow = [&](Vec3 across) { return has_way_round(before, beyond, hit->point, across, width); };
        if (overlap_at(beyond, radius_) || !(is_narrow(sideways) || is_narrow(cross(direction, sideways)) ||
                                             is_narrow(normalized(flatten(hit->normal, direction), level)))) {
            return stop;
        }
        start = resume;
    }
    return {length};
}

Vec3 Probe::way_out_of(BodyId body, const Position& pivot, Vec3 reach) const {
    const QueryFilter only{
        .accept = [](const Collider& collider,
                     const void* wanted) { return collider.id == *static_cast<const BodyId*>(wanted); },
        .context = &body};
    return deepest_overlap(*world_, pivot, {{}, reach, radius_}, only).value_or(Overlap{}).normal;
}

bool Probe::runs_into_wall(const Position& from, const Position& to) const {
    return cast_sphere(*world_, {from, to - from}, min_radius_, filter_) || overlap_at(to, min_radius_);
}

bool Probe::sees(const Position& eye, const Position& focus) const {
    Probe line = *this;
    line.radius_ = sight_radius;
    const float range = distance(eye, focus);
    return line.clearance(focus, normalized(eye - focus, unit_z), range).length >= range;
}

void Probe::add_occluders(const Position& eye, const Position& point, Occluders& occluders) const {
    struct Search {
        const QueryFilter* own = nullptr;
        Occluders met{};
    } search{game_filter_, occluders};
    QueryFilter unmet = *game_filter_;
    unmet.context = &search;
    unmet.accept = [](const Collider& collider, const void* context) {
        const auto& [own, met] = *static_cast<const Search*>(context);
        return !met.contains(collider.id) && (own->accept == nullptr || own->accept(collider, own->context));
    };
    while (!search.met.full()) {
        const auto hit = cast_sphere(*world_, {point, eye - point}, sight_radius, unmet);
        if (!hit) {
            break;
        }
        search.met.push_back(hit->body);
        // What the point lies in is the target's own body.
        if (hit->fraction > 0.0f) {
            occluders.push_back(hit->body);
        }
    }
}

}  // namespace gambol::camera
