#include <gambol/animation/feet.hpp>

#include <algorithm>

#include <gambol/core/easing.hpp>

#include "animation/branches.hpp"
#include "animation/rigging.hpp"

namespace gambol::animation {
namespace {

using detail::FootState;

// Fractions of the leg's length.
constexpr float longest_stretch = 0.995f;  ///< A straighter knee would pop.
constexpr float deepest_squat = 0.55f;     ///< Of the pelvis, below where the higher foot would have it.
constexpr float walking_drift = 0.4f;      ///< Of a planted foot from the animation, before it steps.
constexpr float standing_drift = 0.12f;  ///< Of a planted foot from the animation, where the other foot is planted too.
constexpr float catch_up_lift = 0.08f;   ///< Of the foot in such a step.
constexpr float longest_lead = 0.2f;     ///< By which a swinging foot looks ahead.
constexpr float least_spread = 0.2f;     ///< Feet that are closer say little about the grade.

constexpr float catch_up_time = 0.2f;       ///< s
constexpr float foot_lag = 22.0f;           ///< 1/s at which a free foot follows the ground and rejoins the animation.
constexpr float sinking_lag = 20.0f;        ///< 1/s, of the pelvis.
constexpr float rising_lag = 8.0f;          ///< 1/s. It is slower, so that the pelvis stays low between two stairs.
constexpr float landing_drop_rate = 3.0f;   ///< m/s at which the pelvis may sink to a foot as that lands.
constexpr float lead_per_clearance = 3.0f;  ///< m that a foot looks ahead, for each that it is lifted.
constexpr float grade_lag = 7.0f;           ///< 1/s
constexpr float stair_grade = 0.55f;        ///< Rise over run, at which the stride is shortest.
constexpr float shortest_stride = 0.62f;    ///< Of the gait's own.
constexpr float steepest_sole = 0.5f;       ///< The cosine of the steepest slope that a foot stands on.
constexpr float toe_overhang = 0.35f;       ///< Of the way from ankle to ball, by which the toes go on.

/// The plane that a foot stands on, in the model's frame.
struct Support {
    BodyId body{};
    Vec3 point{};
    Vec3 normal{};
};

/// One leg, as the animation has it.
struct AnimatedLeg {
    Vec3 hip{};
    Vec3 ankle{};
    Vec3 print{};  ///< On the animation's floor, under the ball of the foot.
    float length = 0.0f;
    float clearance = 0.0f;  ///< m from that floor to the sole.
    float span = 0.0f;       ///< m, the farthest that the ankle may be from the hip.
};

AnimatedLeg animated_leg(const Leg& leg, Vec3 travel, float stride, std::span<const Transform> model) {
    const Vec3 hip = model[leg.chain.upper].translation;
    const Vec3 ankle = model[leg.chain.end].translation;
    const Vec3 ball = leg.toe == no_joint ? ankle : model[leg.toe].translation;
    const float unit = model[leg.chain.end].scale;
    const float sole = std::min(ankle.y - leg.ankle_height * unit, ball.y - leg.ball_height * unit);
    const Vec3 shortening = travel * (dot(ball - hip, travel) * (stride - 1.0f));
    const float full = length_of(leg.chain, model);
    return {hip,
            ankle + shortening,
            flatten(ball, unit_y) + shortening,
            full,
            leg.ankle_height > 0.0f ? sole : 0.0f,
            std::max(longest_stretch * full, length(ankle - hip))};
}

/// The grade of the ground is read from the feet themselves, so that stairs, slopes and rubble are all alike.
void fit_stride(const std::array<AnimatedLeg, 2>& legs, const FeetInput& input, float dt, FeetState& state) {
    const float fraction = lag_fraction(grade_lag, dt);
    const float along = std::abs(dot(legs[0].print - legs[1].print, input.travel));
    const float rise = std::abs(state.feet[0].offset.y - state.feet[1].offset.y);
    state.spread = mix(state.spread, {along, input.travel == Vec3{} || input.standing ? 0.0f : rise}, fraction);
    const float grade = state.spread.y / std::max(state.spread.x, least_spread * legs[0].length);
    state.stride = mix(state.stride, mix(1.0f, shortest_stride, smooth_step(grade, 0.0f, stair_grade)), fraction);
}

/// `probe` is on the animation's floor.
std::optional<Support> ground_at(Vec3 probe, const FeetInput& input, const World& world, const QueryFilter& filter) {
    const Ray down{to_world(input.pose, probe + unit_y * input.reach),
                   up_of(input.pose.rotation) * (-2.0f * input.reach)};
    const std::optional<Hit> hit = world.cast_ray(down, filter);
    const Vec3 normal = hit ? unrotate(input.pose.rotation, hit->normal) : Vec3{};
    if (!hit || hit->fraction == 0.0f || normal.y < steepest_sole) {
        return std::nullopt;
    }
    return Support{hit->body, probe + unit_y * (input.reach * (1.0f - 2.0f * hit->fraction)), normal};
}

/// Under the ball of the foot: the higher of the ground at the heel and at the toes, so that neither sinks into a
/// stair.
std::optional<Support> support_under(const AnimatedLeg& leg, Vec3 offset, const FeetInput& input, const World& world,
                                     const QueryFilter& filter) {
    const Vec3 ball = flatten(leg.print + offset, unit_y);
    const Vec3 heel = flatten(leg.ankle + offset, unit_y);
    std::optional<Support> best;
    for (const Vec3 probe : {heel, ball + (ball - heel) * toe_overhang}) {
        if (std::optional<Support> ground = ground_at(probe, input, world, filter)) {
            ground->point = ball + unit_y * (ground->point.y - dot(ball - probe, ground->normal) / ground->normal.y);
            best = !best || ground->point.y > best->point.y ? ground : best;
        }
    }
    return best;
}

Vec3 ankle_target(const AnimatedLeg& leg, Vec3 offset, Quat tilt) {
    return leg.print + offset + rotate(tilt, leg.ankle - leg.print);
}

/// m by which the pelvis may be raised before the leg falls short of `target`.
float headroom(const AnimatedLeg& leg, Vec3 target) {
    const float level = length_squared(flatten(target - leg.hip, unit_y));
    return target.y + std::sqrt(std::max(square(leg.span) - level, 0.0f)) - leg.hip.y;
}

/// Moves the two feet through one step.
class FootPlanter {
public:
    FootPlanter(const FeetInput& input, const World& world, const QueryFilter& filter, float pelvis, float dt)
        : input_(input), world_(world), filter_(filter), pelvis_(pelvis), dt_(dt), share_(lag_fraction(foot_lag, dt)) {}

    /// Returns the offset that the foot has or is making for, whichever is lower.
    Vec3 step(const AnimatedLeg& leg, bool is_down, const FootState& other, FootState& foot) const {
        foot.planted = foot.planted && is_down && input_.grounded && keep_planted(leg, other, foot);
        return foot.planted ? foot.offset : swing(leg, is_down, other, foot);
    }

private:
    [[nodiscard]] static bool can_reach(const AnimatedLeg& leg, Vec3 offset, Vec3 normal, const FootState& other) {
        const float lowest_pelvis = std::max(offset.y, other.offset.y) - deepest_squat * leg.length;
        return headroom(leg, ankle_target(leg, offset, rotation_between(unit_y, normal))) >= lowest_pelvis;
    }

    bool keep_planted(const AnimatedLeg& leg, const FootState& other, FootState& foot) const {
        const std::optional<Collider> ground = world_.find(foot.ground);
        if (!ground) {
            return false;
        }
        const Vec3 offset =
            to_local(input_.pose, to_world(ground->pose, foot.anchor)) - leg.print - unit_y * leg.clearance;
        const Vec3 normal = unrotate(input_.pose.rotation, rotate(ground->pose.rotation, foot.anchor_normal));
        const bool is_standing = other.planted && input_.standing;
        const float drift = (is_standing ? standing_drift : walking_drift) * leg.length;
        if (length(flatten(offset, unit_y)) > drift || std::abs(offset.y) > input_.reach ||
            !can_reach(leg, offset, normal, other)) {
            foot.step_left = 1.0f;
            return false;
        }
        foot.offset = offset;
        foot.normal = normalized(mix(foot.normal, normal, share_), unit_y);
        return true;
    }

    /// A foot in mid-swing rises for a stair before its toes come to it.
    [[nodiscard]] float height_ahead(const AnimatedLeg& leg, const Support& support) const {
        const float lead = std::min(lead_per_clearance * leg.clearance, longest_lead * leg.length);
        if (input_.travel == Vec3{} || lead <= 0.0f) {
            return support.point.y;
        }
        const Vec3 probe =
            flatten(support.point + (leg.print - leg.ankle) * toe_overhang, unit_y) + input_.travel * lead;
        const std::optional<Support> ahead = ground_at(probe, input_, world_, filter_);
        return ahead ? std::max(ahead->point.y, support.point.y) : support.point.y;
    }

    Vec3 swing(const AnimatedLeg& leg, bool is_down, const FootState& other, FootState& foot) const {
        foot.step_left = is_down ? std::max(foot.step_left - dt_ / catch_up_time, 0.0f) : 0.0f;
        std::optional<Support> support =
            input_.grounded ? support_under(leg, foot.offset * (1.0f - share_), input_, world_, filter_) : std::nullopt;
        if (support && input_.standing && support->point.y < other.offset.y - deepest_squat * leg.length) {
            support.reset();  // The foot is over a drop, and stays level with the other.
        }
        float height = catch_up_lift * leg.length * 4.0f * foot.step_left * (1.0f - foot.step_left);
        if (support) {
            height += is_down ? support->point.y - leg.clearance : height_ahead(leg, *support);
        }
        foot.offset = mix(foot.offset, unit_y * height, share_);
        foot.normal = normalized(mix(foot.normal, support ? support->normal : unit_y, share_), unit_y);
        if (!support) {
            return foot.offset;
        }
        foot.offset.y = std::max(foot.offset.y, support->point.y - leg.clearance);
        if (is_down && foot.step_left == 0.0f) {
            plant(leg, *support, other, foot);
        }
        return {foot.offset.x, std::min(foot.offset.y, height), foot.offset.z};
    }

    /// Not until the pelvis has come down far enough, or it would drop with a jolt.
    void plant(const AnimatedLeg& leg, const Support& support, const FootState& other, FootState& foot) const {
        const Vec3 offset = support.point - leg.print - unit_y * leg.clearance;
        const float room = headroom(leg, ankle_target(leg, offset, rotation_between(unit_y, support.normal)));
        const bool is_ready =
            room >= pelvis_ - landing_drop_rate * dt_ && can_reach(leg, offset, support.normal, other);
        if (const std::optional<Collider> ground = is_ready ? world_.find(support.body) : std::nullopt) {
            foot.planted = true;
            foot.ground = support.body;
            foot.anchor = to_local(ground->pose, to_world(input_.pose, support.point));
            foot.anchor_normal = unrotate(ground->pose.rotation, rotate(input_.pose.rotation, support.normal));
            foot.offset = offset;
        }
    }

    const FeetInput& input_;
    const World& world_;
    const QueryFilter& filter_;
    float pelvis_;
    float dt_;
    float share_;
};

}  // namespace

Leg measure_leg(const Chain& chain, int toe, std::span<const Transform> standing) {
    const Transform& ankle = standing[chain.end];
    const Transform& ball = toe == no_joint ? ankle : standing[toe];
    return {chain, toe, ankle.translation.y / ankle.scale, ball.translation.y / ankle.scale};
}

void place_feet(Parents parents, int hips, const Legs& legs, const FeetInput& input, const World& world,
                const QueryFilter& filter, float dt, FeetState& state, std::span<Transform> model) {
    const std::array animated{animated_leg(legs[0], input.travel, state.stride, model),
                              animated_leg(legs[1], input.travel, state.stride, model)};
    const FootPlanter planter(input, world, filter, state.pelvis, dt);
    std::array<Vec3, 2> goals;
    for (std::size_t side = 0; side < 2; ++side) {
        goals[side] = planter.step(animated[side], input.down[side], state.feet[1 - side], state.feet[side]);
    }
    fit_stride(animated, input, dt, state);

    // The pelvis eases toward where both legs reach, but is never too high for a planted one.
    const auto& [left, right] = state.feet;
    std::array<Reach, 2> reaches;
    float wanted = 0.5f * (left.offset.y + right.offset.y);
    float highest = input.reach;
    for (std::size_t side = 0; side < 2; ++side) {
        const FootState& foot = state.feet[side];
        const Quat tilt = rotation_between(unit_y, foot.normal);
        reaches[side] = {.target = ankle_target(animated[side], foot.offset, tilt),
                         .rotation = tilt * model[legs[side].chain.end].rotation};
        const float room = headroom(animated[side], ankle_target(animated[side], goals[side], tilt));
        wanted = std::min(wanted, room);
        highest = foot.planted ? std::min(highest, room) : highest;
    }
    wanted = std::max(wanted, std::max(left.offset.y, right.offset.y) - deepest_squat * animated[0].length);
    const float fraction = lag_fraction(wanted < state.pelvis ? sinking_lag : rising_lag, dt);
    state.pelvis = std::min(mix(state.pelvis, wanted, fraction), highest);

    move_branch(parents, hips, unit_y * (state.pelvis - input.dip), model);
    for (std::size_t side = 0; side < 2; ++side) {
        solve_two_bone(parents, legs[side].chain, reaches[side], model);
    }
}

}  // namespace gambol::animation
