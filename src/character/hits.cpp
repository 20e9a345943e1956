// Dynamic bodies that hit a character: those that touch it now, and those that would tunnel through it.

#include <algorithm>

#include "character/pieces.hpp"
#include "character/tunnelling.hpp"
#include "mover/surroundings.hpp"

namespace gambol::character::detail {
namespace {

/// A body with less than this fraction of the character's mass is light. It bounces off, and does not push it aside.
constexpr float light_mass_fraction = 0.25f;
constexpr float min_restitution = 0.3f;     ///< The fraction of its closing speed that a light body leaves with.
constexpr float min_approach_speed = 0.1f;  ///< m/s. A slower body is lying against the character, and is pushed.
constexpr float min_hit_speed = 1.0f;       ///< m/s. A gentler touch is no event.
constexpr float min_throw_speed = 4.0f;     ///< m/s. A slower body has only tumbled or been pushed.

bool is_light(const Collider& other, const Settings& settings) {
    return settings.push_bodies && other.mass < light_mass_fraction * settings.mass;
}

/// Takes the light body of `contact`, which moves at `velocity`, out of the way for this step, so that it does not push
/// the character aside. One that the character is heading into stays unless it was thrown, or it could be walked
/// through.
void let_through(const mover::Contact& contact, Vec3 velocity, Step& step) {
    const State& state = step.state;
    const bool heads_into = !is_basic(state.mode) || dot(step.input.move, contact.normal) < 0.0f ||
                            dot(step.input.root_motion.value_or(Vec3{}), contact.normal) < 0.0f ||
                            dot(own_velocity(state), contact.normal) < -min_approach_speed;
    if (!heads_into || length(velocity - state.base_velocity) >= min_throw_speed) {
        mover::detail::Surroundings::of(step.scene).pass_through(contact.body);
    }
}

/// Reports the hit and exchanges momentum, if `other` is running into the character at `velocity`, and says whether it
/// is. `restitution` counts only for a light body.
bool collide(const Collider& other, const mover::Contact& contact, Vec3 velocity, float restitution, Step& step) {
    State& state = step.state;
    const float closing = dot(velocity - state.velocity, contact.normal);
    const float approach = dot(velocity - state.base_velocity, contact.normal);  // Without the character's own speed.
    if (closing <= 0.0f || approach < min_approach_speed) {
        return false;
    }
    if (std::min(closing, approach) >= min_hit_speed) {
        step.events.push(event_at(EventType::hit, contact, closing));
    }
    if (step.settings.push_bodies && other.mass > 0.0f) {
        const float mass = step.settings.mass;
        const float bounce = is_light(other, step.settings) ? restitution : 0.0f;
        const Vec3 impulse = contact.normal * ((1.0f + bounce) * closing * other.mass * mass / (other.mass + mass));
        add_impulse({other.id, to_world(other.pose, other.center_of_mass), -impulse}, step);
        const Vec3 shove = flatten(impulse / mass, step.plane_normal);
        state.velocity += state.mode == Mode::walking ? flatten(shove, state.up) : shove;
    }
    return true;
}

/// Resolves the hit of `other`, which touches or overlaps the body as `contact` says.
void resolve_touch(const Collider& other, mover::Contact contact, Step& step) {
    State& state = step.state;
    const Vec3 velocity = gambol::velocity_at(other, contact.point);
    const Vec3 travel = (velocity - state.velocity) * step.dt;
    const bool is_inside = contact.gap < -step.settings.skin;  // No move of the body's own goes so deep.
    const bool is_leaving = dot(travel, contact.normal) < 0.0f && -contact.gap < surface_margin(step);
    // One that is leaving the surface has been kicked or thrown, or has bounced off the proxy and has had its hit.
    float restitution = 0.0f;
    if (!is_leaving || (is_inside && !state.proxy)) {
        // It may be past the body's axis by now, so the hit is where it came in.
        const mover::MoveResult met = mover::move(step.body(), {state.pose.position + travel, state.pose.rotation},
                                                  {.travel = -travel, .max_slides = 0, .only = other.id}, step.scene);
        if (!met.blockers.empty() && met.blockers[0].gap >= 0.0f) {
            contact = met.blockers[0];
        }
        // A light body bounces fast enough to be out of the character by the next step. One that is nearly out on the
        // far side is only stopped, since a bounce would send it through again.
        restitution = is_leaving ? 0.0f : std::max(min_restitution, 1.0f - met.fraction);
    }
    const bool hits = collide(other, contact, velocity, restitution, step);
    if (is_light(other, step.settings) && (hits ? other.mass > 0.0f : is_inside)) {
        // A light body that was let go inside the character, or has stopped there, is pushed out of it.
        if (!hits) {
            push(contact, state.velocity, step);
        }
        let_through(contact, velocity, step);
    }
}

}  // namespace

bool resolve_head_on_hit(const mover::Contact& blocker, Step& step) {
    const std::optional<Collider> other = step.settings.push_bodies ? step.scene.collider(blocker.body) : std::nullopt;
    if (!other || other->id == step.state.ground.body ||
        std::ranges::find(step.output.impulses, other->id, &Impulse::body) != step.output.impulses.end()) {
        return false;
    }
    const Vec3 velocity = gambol::velocity_at(*other, blocker.point);
    return dot(velocity - step.state.base_velocity, blocker.normal) >= min_throw_speed &&
           collide(*other, blocker, velocity, min_restitution, step);
}

void resolve_hits(Step& step) {
    using mover::detail::Surroundings;
    Surroundings& scene = Surroundings::of(step.scene);
    FixedVector<mover::Contact, 16> touches;
    const auto is_touching = [&](BodyId body) {
        return std::ranges::find(touches, body, &mover::Contact::body) != touches.end();
    };
    if (scene.has(Motion::dynamic)) {
        const mover::detail::ProbeRequest request{
            .reach = mover::detail::touching_gap * step.settings.skin,
            .selection = {.except = step.state.ground.body, .motions = mover::detail::bit_of(Motion::dynamic)}};
        for (const mover::detail::Plane& plane : scene.probe(step.body(), step.state.pose, request).planes) {
            if (!is_touching(plane.body)) {
                touches.push_back(scene.contact_of(plane));
            }
        }
    }
    for (const mover::Contact& touch : touches) {
        if (const std::optional<Collider> other = step.scene.collider(touch.body);
            other && (has_velocity(*other) || touch.gap < -step.settings.skin)) {
            resolve_touch(*other, touch, step);
        }
    }
    if (!scene.has_fast_dynamic()) {
        return;
    }
    for (const Crossing& crossing : find_crossings(scene.tunnelling_bounds(), step)) {
        if (const std::optional<Collider> other = step.scene.collider(crossing.contact.body);
            other && !is_touching(other->id)) {
            // A bounce would send a body that is already past the character through it again.
            collide(*other, crossing.contact, crossing.velocity, crossing.is_past ? 0.0f : min_restitution, step);
        }
    }
}

}  // namespace gambol::character::detail
