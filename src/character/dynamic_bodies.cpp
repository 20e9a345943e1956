// What a character and dynamic bodies do to each other: pushes, hits and weight.

#include <algorithm>

#include "character/pieces.hpp"
#include "mover/surroundings.hpp"

namespace gambol::character::detail {
namespace {

/// A thrown thing of less than this fraction of the character's mass bounces off, and does not move it out of its way.
constexpr float light_mass_fraction = 0.25f;
constexpr float least_bounce = 0.3f;       ///< The fraction of its closing speed that such a thing leaves with.
constexpr float least_approach = 0.1f;     ///< m/s. A slower body is lying against the character, and is pushed.
constexpr float least_hit_speed = 1.0f;    ///< m/s. A gentler touch is no event.
constexpr float least_throw_speed = 4.0f;  ///< m/s. A slower thing has only tumbled or been pushed.

/// The host sees the character's weight without its mass, which would shoot a light body out from under the feet. So a
/// body bears at most this many times its own weight: little where it lies on something that takes the load anyway,
/// and more where it may tip or sink.
constexpr float load_if_propped = 3.0f;
constexpr float load_if_free = 12.0f;
constexpr float fastest_sinking = 3.0f;  ///< m/s. Ground that gives way this fast has left the feet behind.

/// A push that points upward more than this lifts the body, and is not levelled. It is the sine of about 45 degrees.
constexpr float lifting_rise = 0.7f;
constexpr float overlap_correction = 0.2f;  ///< The fraction of an overlap that a push removes in one step.

void add_impulse(const Impulse& impulse, Step& step) {
    if (!step.output.impulses.push_back(impulse)) {
        step.events.push({EventType::impulse_dropped, impulse.body, impulse.point, normalized(impulse.impulse),
                          length(impulse.impulse)});
    }
}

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

/// Takes the light body of `contact`, which moves at `velocity`, out of the way for this step, so that it does not push
/// the character aside. One that the character is heading into stays unless it was thrown, or it could be walked
/// through.
void let_through(const mover::Contact& contact, Vec3 velocity, Step& step) {
    const State& state = step.state;
    const bool heads_into = !is_basic(state.mode) || dot(step.input.move, contact.normal) < 0.0f ||
                            dot(step.input.root_motion.value_or(Vec3{}), contact.normal) < 0.0f ||
                            dot(own_velocity(state), contact.normal) < -least_approach;
    if (!heads_into || length(velocity) >= least_throw_speed) {
        mover::detail::Surroundings::of(step.scene).pass_through(contact.body);
    }
}

/// Shares out the momentum of `other`, which overlaps the body as `contact` says, if it has run into it.
void resolve_hit(const Collider& other, mover::Contact contact, Step& step) {
    State& state = step.state;
    const Vec3 velocity = gambol::velocity_at(other, contact.point);
    const bool is_inside = contact.gap < -step.settings.skin;  // No move of the body's own goes so deep.
    // It may be past the body's axis by now, so the blow is where it came in.
    const Vec3 travel = (velocity - state.velocity) * step.dt;
    const mover::MoveResult met = mover::move(step.body(), {state.pose.position + travel, state.pose.rotation},
                                              {.travel = -travel, .max_slides = 0, .only = other.id}, step.scene);
    if (!met.blockers.empty() && met.blockers[0].gap >= 0.0f) {
        contact = met.blockers[0];
    }
    const float closing = dot(velocity - state.velocity, contact.normal);
    const float mass = step.settings.mass;
    const bool light = step.settings.push_bodies && other.mass < light_mass_fraction * mass;
    if (closing <= 0.0f || dot(velocity, contact.normal) < least_approach) {
        // A light thing that was let go inside the body, or has stopped there, leaves it. The body stays.
        if (light && is_inside) {
            push(contact, state.velocity, step);
            let_through(contact, velocity, step);
        }
        return;
    }
    if (closing >= least_hit_speed) {
        step.events.push(event_at(EventType::hit, contact, closing));
    }
    if (!step.settings.push_bodies || other.mass <= 0.0f) {
        return;
    }
    // A light thing leaves fast enough to be out of the body by the next step, and is not in its way meanwhile.
    const float bounce = light ? std::max(least_bounce, 1.0f - met.fraction) : 0.0f;
    const Vec3 impulse = contact.normal * ((1.0f + bounce) * closing * other.mass * mass / (other.mass + mass));
    add_impulse({other.id, to_world(other.pose, other.center_of_mass), -impulse}, step);
    const Vec3 shove = flatten(impulse / mass, step.plane_normal);
    state.velocity += state.mode == Mode::walking ? flatten(shove, state.up) : shove;
    if (light) {
        let_through(contact, velocity, step);
    }
}

}  // namespace

void resolve_hits(Step& step) {
    FixedVector<mover::Contact, 16> touches;
    mover::detail::Surroundings& scene = mover::detail::Surroundings::of(step.scene);
    const mover::detail::Selection dynamic{.except = step.state.ground.body,
                                           .motions = mover::detail::bit_of(Motion::dynamic)};
    for (const mover::detail::Plane& plane :
         scene
             .probe(step.body(), step.state.pose,
                    {.reach = mover::detail::touching_gap * step.settings.skin, .selection = dynamic})
             .planes) {
        if (std::ranges::find(touches, plane.body, &mover::Contact::body) == touches.end()) {
            touches.push_back(scene.contact_of(plane));
        }
    }
    for (const mover::Contact& touch : touches) {
        if (const std::optional<Collider> other = step.scene.collider(touch.body);
            other && (has_velocity(*other) || touch.gap < -step.settings.skin)) {
            resolve_hit(*other, touch, step);
        }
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
