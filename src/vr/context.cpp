#include "vr/context.hpp"

namespace gambol::vr::detail {
namespace {

/// kg. A lighter loose body in the way is pushed aside, not stepped onto.
constexpr float min_step_mass = 25.0f;

/// A capsule that stepped onto such a thing would take on its speed.
bool tumbles_underfoot(const Collider& collider, const State& state) {
    const Vec3 ground = collider.id == state.floor.body ? Vec3{} : state.floor.velocity;
    const float speed = length(collider.linear_velocity - ground) + 0.2f * length(collider.angular_velocity);
    return collider.mass < state.mass && speed > 1.5f && (collider.pose.position - state.feet).y < 0.18f;
}

template <Sees Kind> bool accept(const Collider& collider, const void* erased) {
    const Context& context = *static_cast<const Context*>(erased);
    if (collider.motion == Motion::dynamic) {
        if (Kind == Sees::scenery || std::ranges::find(context.rig.links, collider.id) != context.rig.links.end() ||
            (Kind != Sees::everything && passes_through(collider.id, context.state))) {
            return false;
        }
        if (Kind == Sees::overhead &&
            (tags_at(collider, context.state.head.position, context) & context.settings.tags.autocrouch) == 0) {
            return false;
        }
        if (Kind == Sees::footing && tumbles_underfoot(collider, context.state)) {
            return false;
        }
        if (Kind == Sees::steps && collider.mass < min_step_mass && collider.id != context.state.floor.body) {
            return false;
        }
    }
    const QueryFilter& own = context.settings.filter;
    return own.accept == nullptr || own.accept(collider, own.context);
}

}  // namespace

Context::~Context() {
    state.hands = {};
    sync_holds(*this);
    remove_rig(*this);
    for (const ObjectTraits& traits : objects) {
        if (traits.track_contacts && dynamics != nullptr) {
            dynamics->watch(traits.body, false);
        }
    }
}

Proportions proportions_of(const Settings& settings) {
    const float size = settings.height / reference_height;
    const float scale = settings.scale_with_proportions ? size : 1.0f;
    Proportions shape{.size = size,
                      .strength = scale * scale * scale,
                      .pace = std::sqrt(scale),
                      .sphere_radius = 0.2f * size,
                      .head_radius = 0.11f * size,
                      .neck = 0.3f * size,
                      .step_height = settings.step_height * size,
                      .walkable_cosine = portable::cos(radians(settings.max_walkable_slope))};
    const CrouchLevels& levels = settings.levels;
    const float pelvis = settings.use_leg_ratio ? settings.leg_ratio * settings.height : settings.pelvis_height * size;
    const auto scaled = [&](const Posture& posture) {
        return Posture{settings.height * (posture.height / levels.standing.height), posture.pelvis_back * size,
                       pelvis * (posture.pelvis_height / levels.standing.pelvis_height)};
    };
    const float tiptoe = settings.tiptoe_max_offset * size;
    shape.levels = {Posture{settings.height + tiptoe, 0.0f, pelvis + tiptoe},
                    scaled(levels.standing),
                    scaled(levels.slight),
                    scaled(levels.medium),
                    scaled(levels.deep),
                    scaled(levels.max)};
    return shape;
}

float heading_of(Quat head) {
    const Vec3 forward = forward_of(head);
    const Vec3 ahead = level_part(forward) - level_part(up_of(head)) * (forward.y * std::abs(forward.y));
    return portable::atan2(-ahead.x, -ahead.z);
}

const ObjectTraits& traits_of(BodyId body, const Context& context) {
    static const ObjectTraits defaults;
    const auto found = std::ranges::lower_bound(context.objects, body, {}, &ObjectTraits::body);
    return found != context.objects.end() && found->body == body ? *found : defaults;
}

Tags tags_at(const Collider& collider, const Position& point, const Context& context) {
    const ObjectTraits& traits = traits_of(collider.id, context);
    Tags tags = collider.surface.tags | traits.tags;
    for (const auto& [region, part_tags] : traits.parts) {
        const Vec3 offset = to_local(collider.pose, point) - region.a;
        const Vec3 axis = region.b - region.a;
        const Vec3 nearest = axis * saturate(dot(offset, axis) / length_squared(axis));
        tags |= length(offset - nearest) <= region.radius ? part_tags : 0;
    }
    return tags;
}

bool passes_through(BodyId body, const State& state) {
    return body == load_of(state.hands.left) || body == load_of(state.hands.right) ||
           body == state.hands.left.pulling || body == state.hands.right.pulling ||
           std::ranges::find(state.passing, body, &Passing::body) != state.passing.end();
}

bool is_loose(BodyId body, const Context& context) {
    const std::optional<Collider> collider = context.world.find(body);
    return collider && collider->motion == Motion::dynamic;
}

QueryFilter filter_for(Sees sees, const Context& context) {
    static constexpr std::array tests{accept<Sees::everything>, accept<Sees::obstacles>, accept<Sees::footing>,
                                      accept<Sees::overhead>,   accept<Sees::steps>,     accept<Sees::scenery>};
    QueryFilter filter = context.settings.filter;
    filter.accept = tests[static_cast<std::size_t>(sees)];
    filter.context = &context;
    return filter;
}

void push(const Push& change, Context& context) {
    if (context.dynamics == nullptr) {
        context.pushes.push_back(change);
        return;
    }
    if (change.pose) {
        context.dynamics->set_pose(change.body, *change.pose);
    }
    context.dynamics->set_velocity(change.body, change.velocity, change.angular_velocity);
}

}  // namespace gambol::vr::detail
