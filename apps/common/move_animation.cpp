#include "common/move_animation.hpp"

#include <gambol/core/easing.hpp>

namespace gambol::app {
namespace {

constexpr float grip_spacing = 0.05f;  ///< m. Each hand is this far from the rope or the cable's handle.

// These are fractions of the body's height.
constexpr float ladder_hand_height = 0.88f;
constexpr float ladder_foot_height = 0.14f;
constexpr float ladder_half_width = 0.1f;
constexpr float ladder_stride = 0.45f;  ///< The body climbs this far while each limb moves once.
constexpr float ladder_planted = 0.6f;  ///< The fraction of a stride for which a limb keeps still.

}  // namespace

MoveAnimation parkour_animation(parkour::Move move, float progress, bool on_wall, character::Mode mode) {
    using parkour::Move;
    if (move == Move::mantle || move == Move::vault || move == Move::hop || move == Move::climb_down) {
        return {.state = name_of(move), .progress = progress};
    }
    if (move == Move::step_off) {
        return {.state = "idle"};
    }
    const bool hangs = mode == character::Mode::hanging || move == Move::catch_ledge;
    return on_wall ? MoveAnimation{.state = hangs ? "hang" : "climb"} : MoveAnimation{};
}

MoveAnimation parkour_animation(const parkour::Settings& settings, const parkour::State& state, const World& world) {
    MoveAnimation move_animation =
        parkour_animation(state.moves.move, progress(state.moves), is_climbing(state), state.body.mode);
    move_animation.holds = animation::holds_of(limb_targets(settings, {}, world, state));
    // A vault uses only one hand.
    move_animation.holds.hands[1].weight *= state.moves.move == parkour::Move::vault ? 0.0f : 1.0f;
    return move_animation;
}

MoveAnimation hanging_animation(const character::State& body, const Position& grip) {
    const Vec3 apart = right_of(body.pose.rotation) * grip_spacing;
    const Vec3 back = -forward_of(body.pose.rotation);
    return {.holds = {.hands = {{{grip - apart, back, 1.0f}, {grip + apart, back, 1.0f}}}}};
}

MoveAnimation ladder_animation(const character::State& body, const moves::Ladder::State& ladder, float reach,
                               const World& world) {
    const Vec3 right = cross(body.up, ladder.normal);
    // `side` is -1 for left and 1 for right, and `phase` (0..1) staggers the limbs.
    const auto hold = [&](float side, float height, float phase) {
        const float cycles = ladder.climbed / (ladder_stride * body.height) + phase;
        const float fraction = cycles - std::floor(cycles);
        const float swing = smooth_step(fraction, ladder_planted, 1.0f);
        const float rise = height + ladder_stride * (swing - fraction + 0.5f * ladder_planted);
        const Position from = body.pose.position + (right * (side * ladder_half_width) + body.up * rise) * body.height;
        const std::optional<Hit> hit = world.cast_ray({from, ladder.normal * -reach}, {});
        return hit ? animation::Hold{hit->point, hit->normal, 1.0f, 4.0f * swing * (1.0f - swing)} : animation::Hold{};
    };
    return {.state = "climb",
            .holds = {{hold(-1.0f, ladder_hand_height, 0.0f), hold(1.0f, ladder_hand_height, 0.5f)},
                      {hold(-1.0f, ladder_foot_height, 0.5f), hold(1.0f, ladder_foot_height, 0.0f)}}};
}

}  // namespace gambol::app
