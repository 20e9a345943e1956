#include <algorithm>

#include <gambol/character/parkour.hpp>
#include <gambol/world/queries.hpp>

#include "character/parkour/context.hpp"

namespace gambol::parkour {
namespace {

/// m that a body of the reference height covers in one cycle of its limbs.
constexpr float side_stride = 0.45f;
constexpr float upward_stride = 0.7f;
constexpr float planted_fraction = 0.6f;  ///< Of a cycle, in which a limb keeps still.
constexpr float left_hand_phase = 0.3f;   ///< Both hands are planted at the start.
constexpr float half_cycle = 0.5f;
constexpr float full_lift_speed = 0.25f;  ///< m/s. A slower climber lifts its limbs less.

// Where limbs rest, in metres for a body of the reference height.
constexpr float limb_reach = 0.3f;  ///< Beyond the body, toward a wall.
constexpr float limb_radius = 0.04f;
constexpr float wall_hand_spread = 0.24f;
constexpr float ledge_hand_spread = 0.22f;
constexpr float foot_spread_fraction = 0.8f;  ///< Of that of the hands.
constexpr float hand_rest_height = 0.85f;     ///< Above the centre.
constexpr float foot_rest_height = -0.55f;
constexpr float finger_inset = 0.03f;
constexpr float top_search_height = 0.25f;  ///< Above and below an edge.
/// The fractions of its offset at which a limb tries for a hold, in order.
constexpr std::array<float, 3> offset_fractions{1.0f, 0.7f, 0.35f};

/// 0 before `from`, 1 after `to`, and smooth between.
float ramp(float from, float to, float value) { return smooth_step(saturate((value - from) / (to - from))); }

/// Where a limb is in its cycle, along one axis.
struct Stride {
    float offset = 0.0f;  ///< m from its resting place.
    float lift = 0.0f;
};

/// A limb keeps still on the wall for most of each `length` that the body covers, and then hurries ahead. `phase`
/// (0..1) staggers the limbs. As this depends on the distance alone, it needs no state and plays backward too.
Stride stride_at(float climbed, float length, float phase) {
    const float cycles = climbed / length + phase;
    const float fraction = cycles - std::floor(cycles);
    const float swing = ramp(planted_fraction, 1.0f, fraction);
    return {(swing - fraction + 0.5f * planted_fraction) * length, 4.0f * swing * (1.0f - swing)};
}

class LimbFinder {
public:
    LimbFinder(const Settings& settings, const Input& input, const World& world, const State& state)
        : world_(&world),
          state_(&state),
          filter_(filter_of({.filter = input.filter, .self = input.self ? input.self : state.body.proxy})),
          scale_(character::detail::size_of(settings.body).height / reference_height),
          reach_(character::detail::size_of(settings.body).radius + limb_reach * scale_),
          center_(to_world(state.body.pose,
                           unit_y * (0.5f * character::detail::tucked_height_of(settings.body, state.body.height)))) {}

    /// `side` is -1 for left and 1 for right; `height` is in unscaled metres above the centre.
    [[nodiscard]] Limb on_wall(float side, float height, float phase, float weight) const {
        const Stride across = stride_at(state_->moves.climbed.x, side_stride * scale_, phase);
        const Stride upward = stride_at(state_->moves.climbed.y, upward_stride * scale_, phase);
        const Quat rotation = state_->body.pose.rotation;
        const Vec3 offset =
            rotate(rotation, {side * wall_hand_spread * scale_ + across.offset, height * scale_ + upward.offset, 0});
        const Vec3 speed = abs_each(climb_velocity(*state_));
        const float lift = std::max(across.lift * saturate(speed.x / full_lift_speed),
                                    upward.lift * saturate(speed.y / full_lift_speed));
        return touch(center_, offset, forward_of(rotation) * reach_, weight, lift);
    }

    /// On top of the edge at `edge`, whose face looks along `normal`.
    [[nodiscard]] Limb on_top(const Position& edge, Vec3 normal, float side, float phase, float weight) const {
        const Vec3 up = state_->body.up;
        const Stride across = stride_at(state_->moves.climbed.x, side_stride * scale_, phase);
        const Vec3 offset = normalized(cross(up, normal)) * (side * ledge_hand_spread * scale_ + across.offset);
        const float lift = across.lift * saturate(std::abs(climb_velocity(*state_).x) / full_lift_speed);
        return touch(edge - normal * (finger_inset * scale_) + up * (top_search_height * scale_), offset,
                     up * (-2.0f * top_search_height * scale_), weight, lift);
    }

private:
    /// Reaches along `travel` from `offset` beside `middle`, and from nearer the middle where that finds nothing.
    [[nodiscard]] Limb touch(const Position& middle, Vec3 offset, Vec3 travel, float weight, float lift) const {
        if (weight <= 0.0f) {
            return {};
        }
        for (const float fraction : offset_fractions) {
            const std::optional<Hit> hit =
                cast_sphere(*world_, {middle + offset * fraction, travel}, limb_radius * scale_, filter_.get());
            if (hit && hit->fraction > 0.0f) {
                return {hit->point, hit->normal, weight, lift};
            }
        }
        return {};
    }

    const World* world_;
    const State* state_;
    FilterWithout filter_;
    float scale_;
    float reach_;
    Position center_;
};

/// How firmly each pair of limbs is planted.
struct Weights {
    float hands = 1.0f;
    float feet = 1.0f;
};

/// Each ramp runs between two fractions of the move's time.
Weights weights_of(const MoveState& state) {
    const float fraction = progress(state);
    switch (state.move) {
        case Move::none: return {};
        case Move::climb: return {ramp(0.0f, 0.6f, fraction), ramp(0.3f, 1.0f, fraction)};
        case Move::climb_down: return {ramp(0.2f, 0.5f, fraction), ramp(0.65f, 1.0f, fraction)};
        case Move::vault: return {ramp(0.0f, 0.15f, fraction) - ramp(0.45f, 0.65f, fraction), 0.0f};
        case Move::mantle:
            return {ramp(-0.1f, 0.1f, fraction) - ramp(0.6f, 0.8f, fraction), 1.0f - ramp(0.25f, 0.45f, fraction)};
        case Move::hop: {
            const float held = 1.0f - ramp(0.0f, 0.25f, fraction) + ramp(0.65f, 1.0f, fraction);
            return {held, held};
        }
        case Move::catch_ledge: return {ramp(-0.3f, 0.5f, fraction), ramp(0.5f, 1.0f, fraction)};
        case Move::step_off: return {1.0f - ramp(0.3f, 1.0f, fraction), 1.0f - ramp(0.0f, 0.5f, fraction)};
    }
    return {};
}

}  // namespace

Limbs limb_targets(const Settings& settings, const Input& input, const World& world, const State& state) {
    const MoveState& moves = state.moves;
    if (!moves.on_wall && moves.move == Move::none) {
        return {};
    }
    const bool timed = moves.move != Move::none;
    const bool on_edge = state.body.mode == Mode::hanging || !moves.on_wall || moves.move == Move::climb_down ||
                         (timed && moves.path.ends_in == Mode::hanging);
    const Position edge = timed ? hand_point(moves.path) : moves.hold.point;
    const Vec3 normal = timed ? rotate(moves.path.frame.rotation, moves.path.normal) : moves.hold.normal;
    const Weights weights = weights_of(moves);
    const LimbFinder finder(settings, input, world, state);

    Limbs limbs;
    for (const std::size_t index : {0U, 1U}) {
        const float side = index == 0 ? -1.0f : 1.0f;
        // Each hand moves together with the opposite foot.
        const float phase = left_hand_phase + (index == 0 ? 0.0f : half_cycle);
        limbs.hands[index] = on_edge ? finder.on_top(edge, normal, side, phase, weights.hands)
                                     : finder.on_wall(side, hand_rest_height, phase, weights.hands);
        limbs.feet[index] =
            finder.on_wall(foot_spread_fraction * side, foot_rest_height, phase + half_cycle, weights.feet);
    }
    return limbs;
}

}  // namespace gambol::parkour
