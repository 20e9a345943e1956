#include "vr/surroundings.hpp"

namespace gambol::vr::detail {
namespace {

/// kg. A lighter loose body in the way is pushed aside, not stepped onto.
constexpr float min_step_mass = 25.0f;
/// A prop tumbles underfoot if it is faster than this (m/s) at this radius (m), and lower than this (m).
constexpr float tumbling_speed = 1.5f;
constexpr float tumbling_radius = 0.2f;
constexpr float tumbling_height = 0.18f;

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

bool Surroundings::sees_loose(Sees sees, const Collider& collider) const {
    if (sees == Sees::scenery || links.part_of(collider.id) != Part::object ||
        (sees != Sees::everything && passes_through(collider.id, hands_))) {
        return false;
    }
    switch (sees) {
        case Sees::overhead: return (tags_at(collider, body_.head.position) & settings_.tags.autocrouch) != 0;
        case Sees::footing: return !tumbles_underfoot(collider, body_);
        case Sees::steps: return collider.mass >= min_step_mass || collider.id == body_.floor.body;
        default: return true;
    }
}

template <Sees Kind> bool Surroundings::accept(const Collider& collider, const void* erased) {
    const auto& self = *static_cast<const Surroundings*>(erased);
    const QueryFilter& own = self.settings_.filter;
    return (collider.motion != Motion::dynamic || self.sees_loose(Kind, collider)) &&
           (own.accept == nullptr || own.accept(collider, own.context));
}

QueryFilter Surroundings::filter(Sees sees) const {
    static constexpr std::array tests{accept<Sees::everything>, accept<Sees::obstacles>, accept<Sees::footing>,
                                      accept<Sees::overhead>,   accept<Sees::steps>,     accept<Sees::scenery>};
    QueryFilter result = settings_.filter;
    result.accept = tests[static_cast<std::size_t>(sees)];
    result.context = this;
    return result;
}

}  // namespace gambol::vr::detail
