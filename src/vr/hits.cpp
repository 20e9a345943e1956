#include "vr/hits.hpp"

#include <utility>

#include "vr/hands.hpp"

namespace gambol::vr::detail {
namespace {

/// m/s, as at normal speed. A slower contact is a push, which the arm's force makes as strong as ever.
constexpr float slowest_hit = 0.2f;
/// m/s by which a body's velocity is nudged to measure its effective mass.
constexpr float probe_speed = 0.1f;

/// The points at which `striker` met one dynamic body, as a single touch.
struct Strike {
    BodyId striker{};
    Touch touch{};
};

/// The fastest hit among `touches`, if there is one.
std::optional<Strike> find_strike(const Tick& tick, BodyId striker, const Touches& touches, const HandsState& hands) {
    const auto hits = [&](const Touch& touch) {
        return touch.gap < touching_gap + touch.speed * tick.dt && !passes_through(touch.other, hands) &&
               tick.surroundings.links.part_of(touch.other) == Part::object &&
               !tick.surroundings.is_scenery(touch.other);
    };
    const Touch* fastest = nullptr;
    for (const Touch& touch : touches) {
        fastest = hits(touch) && (fastest == nullptr || touch.speed > fastest->speed) ? &touch : fastest;
    }
    if (fastest == nullptr) {
        return std::nullopt;
    }
    Vec3 offset;
    float speed = 0.0f;
    float count = 0.0f;
    for (const Touch& touch : touches) {
        if (touch.other == fastest->other && hits(touch)) {
            offset += touch.point - fastest->point;
            speed += touch.speed;
            count += 1.0f;
        }
    }
    return Strike{striker, {fastest->other, fastest->point + offset / count, fastest->normal, 0.0f, speed / count}};
}

/// The fraction of a body's mass that resists an impulse at `touch`, which is less off centre. `World` gives no
/// inertia, so this applies a small impulse, reads the response, and takes the impulse back.
float effective_fraction(const Collider& body, const Touch& touch, HostBodies& host) {
    const Vec3 impulse = touch.normal * (body.mass * probe_speed);
    host.apply({body.id, touch.point, impulse});
    const Vec3 response = velocity_at(host.find(body.id).value_or(body), touch.point) - velocity_at(body, touch.point);
    host.apply({body.id, touch.point, -impulse});
    return probe_speed / std::max(dot(response, touch.normal), probe_speed);
}

/// `mass` (kg) is that of the hand and its load at normal speed.
void complete_strike(const Swings& swings, const Strike& strike, float mass, HostBodies& host) {
    const Touch& touch = strike.touch;
    const float speed = swings.impact_speed(strike.striker, touch);
    const Collider* before = swings.find(strike.striker);
    const std::optional<Collider> striker = host.find(strike.striker);
    const std::optional<Collider> struck = host.find(touch.other);
    if (speed < slowest_hit || before == nullptr || !striker || !struck) {
        return;
    }
    // The velocities are those of the struck point, along the hit. The collision is inelastic.
    const Vec3 along = -touch.normal;
    const float had = dot(velocity_at(*before, touch.point), along) - touch.speed;
    const float has = dot(velocity_at(*struck, touch.point), along);
    const float striking_mass = mass * effective_fraction(*striker, touch, host);
    const float struck_mass = struck->mass * effective_fraction(*struck, touch, host);
    const float missing = had + speed * striking_mass / (striking_mass + struck_mass) - has;
    if (missing > 0.0f) {
        host.apply({touch.other, touch.point, along * (missing * struck_mass)});
    }
}

}  // namespace

Swings::Swings(const Tick& tick, const BodyState& body, const HandsState& hands)
    : body_velocity_(body.velocity), time_scale_(tick.time_scale) {
    const Links& links = tick.surroundings.links;
    for (const BodyId limb : {links[Part::head], links[Part::left_hand], links[Part::right_hand], loads_of(hands).left,
                              loads_of(hands).right}) {
        if (const auto collider = time_scale_ < 1.0f ? tick.surroundings.find(limb) : std::nullopt) {
            limbs_.push_back(*collider);
        }
    }
}

const Collider* Swings::find(BodyId body) const {
    const Collider* found = std::ranges::find(limbs_, body, &Collider::id);
    return found != limbs_.end() ? found : nullptr;
}

float Swings::impact_speed(BodyId own, const Touch& touch) const {
    const Collider* limb = find(own);
    if (limb == nullptr) {
        return touch.speed;
    }
    const float swing = dot(body_velocity_ - velocity_at(*limb, touch.point), touch.normal);
    return touch.speed - std::max(swing, 0.0f) * (1.0f - time_scale_);
}

void complete_hits(const Tick& tick, const Swings& swings, std::span<const Touches> link_touches, HostBodies& host,
                   HandsState& hands) {
    const auto hand_mass = [&](Side side) { return hand_settings(tick.settings, side).mass * tick.shape.mass_scale; };
    for (const Side side : both_sides) {
        HandState& hand = hands[side];
        std::optional<Strike> strike;
        if (tick.time_scale < 1.0f && !link_touches.empty() && !hand.hold.anchored && !hand.hold.mounted) {
            const auto link = static_cast<std::size_t>(part_of(side));
            strike = find_strike(tick, hand.hold.body, host.held_touches(side), hands);
            strike =
                strike ? strike : find_strike(tick, tick.surroundings.links.bodies[link], link_touches[link], hands);
        }
        // A speculative contact spreads one hit over two ticks, and the first has been given all of it.
        const BodyId last_struck = std::exchange(hand.memory.struck, strike ? strike->touch.other : BodyId{});
        if (strike && strike->touch.other != last_struck) {
            const float hands_mass = hand_mass(side) + (is_two_handed(hands) ? hand_mass(other(side)) : 0.0f);
            complete_strike(swings, *strike, hands_mass + hand.hold.mass, host);
        }
    }
}

}  // namespace gambol::vr::detail
