#include <gambol/character/moves/rope_swing.hpp>

#include <algorithm>

#include <gambol/core/easing.hpp>
#include <gambol/world/queries.hpp>

namespace gambol::moves {
namespace {

using RopeStep = character::ModeStep<RopeSwing>;

constexpr float rope_delay = 0.3f;     ///< s before a rope can be taken again.
constexpr float shortest_rope = 0.5f;  ///< m. A pivot may also lie this deep in what it is fixed to.
constexpr float most_stretch = 0.5f;   ///< m. A body that is held farther than this beyond the rope's end lets go.

Position rope_hands(const RopeStep& rope) {
    const character::State& body = rope.step.state;
    return body.pose.position + body.up * (body.height + rope.settings.arm_length);
}

/// Whether the rope is clear of the level. It passes through dynamic bodies and characters.
bool is_in_sight(const Position& hands, const Position& pivot, const character::Step& step) {
    const QueryFilter level{.accept =
                                [](const Collider& collider, const void* context) {
                                    const auto& input = *static_cast<const character::Input*>(context);
                                    return collider.motion <= Motion::kinematic && collider.id != input.self &&
                                           admits(input.filter, collider);
                                },
                            .context = &step.input};
    const auto cast_toward = [&](const Position& end) {
        const Vec3 rope = end - hands;
        return step.world.cast_ray({hands, rope - clamp_length(rope, shortest_rope)}, level);
    };
    const std::optional<Hit> hit = cast_toward(pivot);
    if (!hit) {
        return true;
    }
    // A rope that hangs along the wall that it is fixed in starts from the face of that wall.
    bool is_fixed_in_it = false;
    overlap_capsule(step.world, pivot, {.radius = shortest_rope}, level,
                    [&](const Overlap& overlap) { is_fixed_in_it = is_fixed_in_it || overlap.body == hit->body; });
    const float depth = dot(hit->point - pivot, hit->normal);
    return is_fixed_in_it && depth <= shortest_rope && !cast_toward(pivot + hit->normal * depth);
}

}  // namespace

bool RopeSwing::prepare(const Settings& /*settings*/, const Input& input, const character::CharacterView& body,
                        State& state) {
    state.delay_left = std::max(state.delay_left - body.dt, 0.0f);
    return input.grab && state.delay_left == 0.0f;
}

bool RopeSwing::start(RopeStep& rope) {
    const character::State& body = rope.step.state;
    const std::optional<character::AnchorPose> pivot = locate(*rope.input.grab, rope.step.world);
    if (!pivot || (body.mode != character::Mode::falling && body.mode != character::Mode::custom)) {
        return false;
    }
    const Position hands = rope_hands(rope);
    const Vec3 to_pivot = pivot->pose.position - hands;
    if (!(length(to_pivot) <= rope.settings.max_length) || dot(to_pivot, body.up) < shortest_rope ||
        !is_in_sight(hands, pivot->pose.position, rope.step)) {
        return false;
    }
    const float length_before = length(to_pivot - (pivot->velocity - rope.step.carried_at) * rope.step.dt);
    rope.state = {*rope.input.grab, length_before, hands};
    rope.events.push(Event::started);
    return true;
}

character::Flow RopeSwing::run(RopeStep& rope) {
    character::Step& step = rope.step;
    character::State& body = step.state;
    State& state = rope.state;
    const float dt = step.dt;
    const std::optional<character::AnchorPose> pivot = locate(state.pivot, step.world);
    if (!pivot) {
        return character::Flow::pass_on;
    }
    // All that follows is seen from the pivot, which has made this step's move already.
    const Vec3 carry = (pivot->velocity - step.carried_at) * dt;
    const Vec3 from = rope_hands(rope) - pivot->pose.position + carry;
    if (!(length(from) <= state.length + most_stretch)) {
        return character::Flow::pass_on;
    }
    if (step.input.jump && body.mode == character::Mode::custom) {
        leap(own_velocity(body) + body.up * (rope.settings.jump_share * step.settings.jump_speed), step);
        return character::Flow::pass_on;
    }
    detach(step);
    body.mode = character::Mode::custom;
    body.base_velocity = pivot->velocity;

    // Half of the pull comes before the move and half after, which keeps the swing's energy at any tick rate.
    const Vec3 half_pull = (step.gravity + flatten(step.input.move, body.up) * rope.settings.pump) * (0.5f * dt);
    const Vec3 midway = own_velocity(body) * (1.0f - lag_fraction(rope.settings.damping, dt)) + half_pull;
    Vec3 to = from + midway * dt;
    const bool taut = length(to) > state.length;
    if (taut) {
        const Vec3 outward = normalized(from);
        const Vec3 across = clamp_length(flatten(to, outward), state.length);
        to = across + outward * std::sqrt(std::max(square(state.length) - length_squared(across), 0.0f));
    }
    const Vec3 own = (to - from) / dt + half_pull;
    body.velocity = body.base_velocity + (taut ? flatten(own, normalized(to)) : own);
    const bool landed = slide(to - from + carry, wanted_turn(step), step, mover::Footing::airborne).landed;
    state.hands = rope_hands(rope);
    return landed || !is_in_sight(state.hands, pivot->pose.position, step) ? character::Flow::leave
                                                                           : character::Flow::stay;
}

void RopeSwing::stop(RopeStep& rope) {
    rope.state = {.delay_left = rope_delay};
    rope.events.push(Event::ended);
}

void visit_fields(RopeSwing::Settings& settings, FieldVisitor& field) {
    field({"max_length", "m", between(0, 1000),
           "The character grabs a rope only if the pivot is within this distance of its hands."},
          settings.max_length);
    field({"arm_length", "m", between(0, 10), "The hands hold the rope this far above the top of the capsule."},
          settings.arm_length);
    field({"pump", "m/s²", between(0, 100), "The stick accelerates a swing at this rate."}, settings.pump);
    field({"damping", "1/s", between(0, 100), "A swing loses its speed at this rate."}, settings.damping);
    field({"jump_share", "", between(0, 10),
           "A jump off a rope adds this fraction of the character's jump_speed upward."},
          settings.jump_share);
}

void visit_fields(RopeSwing::Input& input, FieldVisitor& field) { field({"grab"}, input.grab); }

void visit_fields(RopeSwing::State& state, FieldVisitor& field) {
    field({"pivot"}, state.pivot);
    field({"length", "m", between(0, 20'000)}, state.length);
    field({"hands", "m"}, state.hands);
    field({"delay_left", "s", at_least(0)}, state.delay_left);
}

}  // namespace gambol::moves
