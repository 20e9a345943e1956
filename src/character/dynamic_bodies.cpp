// How a character pushes dynamic bodies, and puts its weight on them.

#include <algorithm>

#include "character/pieces.hpp"
#include "mover/surroundings.hpp"

namespace gambol::character::detail {
namespace {

/// The host sees the character's weight without its mass, which would shoot a light body out from under the feet. So a
/// body bears at most this many times its own weight: little where it lies on something that takes the load anyway,
/// and more where it may tip or sink.
constexpr float load_if_propped = 3.0f;
constexpr float load_if_free = 12.0f;
constexpr float fastest_sinking = 3.0f;  ///< m/s. Ground that gives way this fast has left the feet behind.

/// A push that points upward more than this lifts the body, and is not levelled. It is the sine of about 45 degrees.
constexpr float lifting_rise = 0.7f;
constexpr float overlap_correction = 0.2f;  ///< The fraction of an overlap that a push removes in one step.

/// N s that the character may still give to dynamic bodies in this step.
float impulse_left(const Step& step) {
    float left = step.settings.push_force * step.dt;
    for (const Impulse& given : step.output.impulses) {
        left -= length(given.impulse);
    }
    return left;
}

/// Whether something else lies right beneath `carrier`, where it is stood on.
bool is_propped(const Collider& carrier, const Step& step) {
    const State& state = step.state;
    const float near = 4.0f * step.settings.skin;
    QueryFilter filter = step.input.filter;
    filter.ignored = {step.input.self, carrier.id};
    const std::optional<Hit> prop = step.world.cast_ray({state.ground.point, state.up * -state.height}, filter);
    if (!prop) {
        return false;
    }
    filter.ignored = {step.input.self, prop->body};
    const std::optional<Hit> above =
        step.world.cast_ray({prop->point - state.up * near, state.up * (2.0f * near)}, filter);
    return above && above->body == carrier.id;
}

}  // namespace

void add_impulse(const Impulse& impulse, Step& step) {
    if (!step.output.impulses.push_back(impulse)) {
        step.events.push({EventType::impulse_dropped, impulse.body, impulse.point, normalized(impulse.impulse),
                          length(impulse.impulse)});
    }
}

void push_blocker(const mover::Contact& blocker, Vec3 turn, Step& step) {
    // A blocked body has lost its speed, but pushes as hard as the stick asks.
    const State& state = step.state;
    const Vec3 asked = state.base_velocity + wanted_velocity(step.input.move, step);
    const bool leans = (state.mode == Mode::walking || state.mode == Mode::flying) && !step.input.root_motion &&
                       dot(asked - state.velocity, blocker.normal) < 0.0f;
    push(blocker, (leans ? asked : state.velocity) + cross(turn, blocker.point - state.pose.position) / step.dt, step);
}

void push(const mover::Contact& contact, Vec3 velocity, Step& step) {
    const State& state = step.state;
    const bool pushable =
        step.settings.push_bodies && contact.motion == Motion::dynamic && contact.body != state.ground.body;
    const std::optional<Collider> other = pushable ? step.scene.collider(contact.body) : std::nullopt;
    if (!other || other->mass <= 0.0f) {
        return;
    }
    const Position center = to_world(other->pose, other->center_of_mass);
    Vec3 direction = -contact.normal;
    Position point = contact.point;
    // A walker shoves things along the floor, level with their centres, as a person does: they slide and do not tip.
    if (state.mode == Mode::walking && dot(direction, state.up) < lifting_rise) {
        direction = normalized(flatten(direction, state.up));
        point += state.up * dot(center - point, state.up);
    }
    const float separation_speed = overlap_correction * std::max(-contact.gap, 0.0f) / step.dt;
    const float closing = dot(velocity - gambol::velocity_at(*other, point), direction) + separation_speed;

    // The world does not tell a body's inertia. That of a rod is the least likely to make a push overshoot.
    const Vec3 arm = point - center;
    const float yielding = other->mass / (1.0f + 3.0f * length_squared(cross(normalized(arm), direction)));
    const float mass = yielding * step.settings.mass / (yielding + step.settings.mass);
    const float impulse = std::min(mass * closing, impulse_left(step));
    if (impulse > 0.0f && direction != Vec3{}) {
        add_impulse({contact.body, point, direction * impulse}, step);
    }
}

void keep_pushing(Step& step) {
    State& state = step.state;
    if (state.pushed && step.output.impulses.empty()) {
        std::optional<mover::Contact> touch;
        step.scene.contacts(step.body(), state.pose, 2.0f * step.settings.skin, [&](const mover::Contact& contact) {
            touch = contact.body == state.pushed && dot(step.input.move, contact.normal) < 0.0f ? contact : touch;
        });
        if (touch) {
            push_blocker(*touch, {}, step);
        }
    }
    state.pushed = step.output.impulses.empty() ? BodyId{} : step.output.impulses[0].body;
}

void apply_weight(Step& step) {
    const Ground& ground = step.state.ground;
    if (!step.settings.push_bodies || !is_grounded(step.state) ||
        !mover::detail::Surroundings::of(step.scene).has(Motion::dynamic)) {
        return;
    }
    const std::optional<Collider> carrier = step.scene.collider(ground.body);
    if (!carrier || carrier->motion != Motion::dynamic) {
        return;
    }
    float mass = step.settings.mass;
    if (const float bearable = load_if_propped * carrier->mass; mass > bearable) {
        const float sinking = -dot(gambol::velocity_at(*carrier, ground.point), step.state.up);
        const float most = is_propped(*carrier, step) ? bearable : std::min(mass, load_if_free * carrier->mass);
        mass = mix(most, bearable, saturate(sinking / fastest_sinking));
    }
    add_impulse({ground.body, ground.point, step.gravity * (mass * step.dt)}, step);
}

}  // namespace gambol::character::detail
