#pragma once

// Passes a hit that the physics engine resolved against a character's proxy on to the character.
//
// The engine changes the proxy's velocity for many reasons: slopes, walls, crates that the character pushes, and other
// characters. The controller deals with all of those. So a back end notes the dynamic bodies that approach the proxy
// during the physics step, and only as much of the change as they can account for becomes a shove.

#include <algorithm>

#include <gambol/character/character.hpp>

namespace gambol::character::detail {

/// m/s. A body that approaches more slowly is pushing the character, and the controller handles that alone.
inline constexpr float min_proxy_hit_speed = 1.0f;
/// m/s. A smaller change of the proxy's velocity is the solver's rounding, and has no meaningful direction.
inline constexpr float min_proxy_shove = 1e-4f;

/// A dynamic body that may touch the proxy, as it was before the engine solved their contact.
struct IncomingBody {
    BodyId id{};
    float mass = 0.0f;         ///< kg
    Vec3 velocity{};           ///< m/s, of its point nearest to the proxy.
    float restitution = 0.0f;  ///< Of its contact with the proxy.
};

/// A body that hit the proxy and then still touched the character in its step has given up momentum to each of them.
/// The character takes that momentum only once, so the rest goes back to the body.
struct Refund {
    IncomingBody body{};
    Vec3 direction{};          ///< Unit length, of the hit.
    float max_speed = 0.0f;    ///< m/s along `direction`: that of the character.
    float max_impulse = 0.0f;  ///< N s

    /// N s, to apply at the body's centre of mass, which now moves at `velocity`.
    [[nodiscard]] Vec3 impulse(Vec3 velocity) const {
        return direction * std::clamp(body.mass * (max_speed - dot(velocity, direction)), 0.0f, max_impulse);
    }
};

/// The bodies that approached one proxy in a physics step. The next `follow` empties it, so it needs no rollback.
class ProxyHits {
public:
    /// Keeps the bodies with the most momentum. Only a body's first note counts: in a later substep it may have
    /// bounced.
    void note(const IncomingBody& body) {
        if (!(length(body.velocity) >= min_proxy_hit_speed) || !std::isfinite(rank(body).first) ||
            std::ranges::find(bodies_, body.id, &IncomingBody::id) != bodies_.end()) {
            return;
        }
        if (!bodies_.push_back(body)) {
            IncomingBody& weakest = *std::ranges::min_element(bodies_, {}, rank);
            weakest = rank(body) > rank(weakest) ? body : weakest;
        }
    }

    /// The physics step changed the proxy's velocity from `before` to `after`, and `state` has stepped since. Adds the
    /// shove to its velocity, and forgets the bodies. Returns nothing if there was no hit.
    std::optional<Refund> shove(Vec3 before, Vec3 after, const Settings& settings, State& state) {
        // The two velocities are equal just after a rollback, when the bodies belong to a tick that has been undone.
        const bool applies = !bodies_.empty() && settings.push_bodies && is_finite(after) && after != state.velocity;
        const std::optional<Refund> refund = applies ? take_hit(before, after, settings, state) : std::nullopt;
        bodies_.clear();
        return refund;
    }

private:
    static std::pair<float, BodyId> rank(const IncomingBody& body) {
        return {body.mass * length(body.velocity), body.id};
    }

    std::optional<Refund> take_hit(Vec3 before, Vec3 after, const Settings& settings, State& state) {
        // What the ground did to the proxy is along the ground's normal.
        const Vec3 change = is_grounded(state) ? flatten(after - before, state.ground.normal) : after - before;
        const Vec3 direction = normalized(change);
        std::ranges::sort(bodies_, {}, rank);
        const IncomingBody* strongest = nullptr;
        float momentum = 0.0f;
        float restitution = 0.0f;
        float total_mass = settings.mass;
        for (const IncomingBody& body : bodies_) {
            const float closing_speed = dot(body.velocity - before, direction);
            const float own_speed = dot(body.velocity - state.base_velocity, direction);
            if (std::min(closing_speed, own_speed) >= min_proxy_hit_speed && body.id != state.ground.body) {
                momentum += body.mass * closing_speed;
                total_mass += body.mass;
                restitution = std::max(restitution, body.restitution);
                strongest = &body;
            }
        }
        if (strongest == nullptr || length(change) < min_proxy_shove) {
            return std::nullopt;
        }
        // Any more than the collision can give is the engine pushing overlapping shapes apart.
        const float inelastic = momentum / total_mass;
        const float from_engine = std::min(length(change), (1.0f + restitution) * inelastic);
        // If a body still touched the character in its step, the controller has passed on some of the same momentum.
        const float from_controller = dot(state.velocity - before, direction);
        const float gain = std::clamp(std::max(from_engine, inelastic) - from_controller, 0.0f, from_engine);

        const Vec3 in_plane = flatten(direction * gain, normalized(settings.constraint_plane.value_or(Vec3{})));
        state.velocity += state.mode == Mode::walking ? flatten(in_plane, state.up) : in_plane;
        return Refund{*strongest, direction, dot(state.velocity, direction), settings.mass * (from_engine - gain)};
    }

    FixedVector<IncomingBody, 16> bodies_;
};

}  // namespace gambol::character::detail
