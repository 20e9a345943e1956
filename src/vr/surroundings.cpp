#include "vr/surroundings.hpp"

namespace gambol::vr::detail {
namespace {

/// kg. A lighter dynamic body in the way is pushed aside, not stepped onto.
constexpr float min_step_mass = 25.0f;
// A prop is tumbling underfoot if it is near the feet, and a point at a typical radius on it moves fast.
constexpr float tumbling_speed = 1.5f;    ///< m/s
constexpr float tumbling_radius = 0.2f;   ///< m
constexpr float tumbling_height = 0.18f;  ///< m above the feet.

/// A capsule that stepped onto such a thing would take on its speed.
bool tumbles_underfoot(const Collider& collider, const BodyState& body) {
    const Vec3 ground = collider.id == body.floor.body ? Vec3{} : body.floor.velocity;
    const float speed = length(collider.linear_velocity - ground) + tumbling_radius * length(collider.angular_velocity);
    return collider.mass < body.mass && speed > tumbling_speed &&
           dot(collider.pose.position - body.feet, up_of(body.upright)) < tumbling_height;
}

}  // namespace

bool passes_through(BodyId body, const HandsState& hands) {
    return body == load_of(hands.left.hold) || body == load_of(hands.right.hold) || body == hands.left.pulling ||
           body == hands.right.pulling || std::ranges::find(hands.passing, body, &Passing::body) != hands.passing.end();
}

const ObjectTraits& Surroundings::traits_of(BodyId body) const {
    static const ObjectTraits defaults;
    const auto found = std::ranges::lower_bound(objects, body, {}, &ObjectTraits::body);
    return found != objects.end() && found->body == body ? *found : defaults;
}

Tags Surroundings::tags_at(const Collider& collider, const Position& point) const {
    const ObjectTraits& traits = traits_of(collider.id);
    Tags tags = collider.surface.tags | traits.tags;
    for (const auto& [region, part_tags] : traits.parts) {
        const Vec3 offset = to_local(collider.pose, point) - region.a;
        const Vec3 axis = region.b - region.a;
        const Vec3 nearest = axis * saturate(dot(offset, axis) / length_squared(axis));
        tags |= length(offset - nearest) <= region.radius ? part_tags : 0;
    }
    return tags;
}

bool Surroundings::is_scenery(BodyId body) const {
    const std::optional<Collider> collider = find(body);
    return collider && collider->motion != Motion::dynamic;
}

bool Surroundings::hits_dynamic_body(QueryKind kind, const Collider& collider) const {
    if (kind == QueryKind::scenery || links.part_of(collider.id) != Part::object ||
        (kind != QueryKind::everything && passes_through(collider.id, hands_))) {
        return false;
    }
    switch (kind) {
        case QueryKind::overhead: return (tags_at(collider, body_.head.position) & settings_.tags.autocrouch) != 0;
        case QueryKind::footing: return !tumbles_underfoot(collider, body_);
        case QueryKind::steps: return collider.mass >= min_step_mass || collider.id == body_.floor.body;
        default: return true;
    }
}

template <QueryKind Kind> bool Surroundings::accept(const Collider& collider, const void* erased) {
    const auto& self = *static_cast<const Surroundings*>(erased);
    const QueryFilter& own = self.settings_.filter;
    return (collider.motion != Motion::dynamic || self.hits_dynamic_body(Kind, collider)) &&
           (own.accept == nullptr || own.accept(collider, own.context));
}

QueryFilter Surroundings::filter(QueryKind kind) const {
    static constexpr std::array tests{accept<QueryKind::everything>, accept<QueryKind::obstacles>,
                                      accept<QueryKind::footing>,    accept<QueryKind::overhead>,
                                      accept<QueryKind::steps>,      accept<QueryKind::scenery>};
    QueryFilter result = settings_.filter;
    result.accept = tests[static_cast<std::size_t>(kind)];
    result.context = this;
    return result;
}

}  // namespace gambol::vr::detail
