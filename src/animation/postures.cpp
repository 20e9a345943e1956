// This is drawn by eye, as a clip would be. Lengths are in metres on the reference body, and angles in radians.

#include "animation/postures.hpp"

#include <algorithm>

#include <gambol/core/easing.hpp>
#include <gambol/core/portable_math.hpp>

namespace gambol::animation {
namespace {

// In a move on a wall the capsule is short, and the hips are near its middle: about half a metre above the origin.
// Each posture gives the hips, the chest's bend, the hands, the feet, the splay, how far it is hung, and the heels.
// clang-format off
constexpr Posture on_wall{{0, 0.52f, -0.08f}, {-0.12f, 0, 0},
    {{{-0.26f, 1.2f, -0.38f}, {0.26f, 1.2f, -0.38f}}}, {{{-0.16f, -0.25f, -0.15f}, {0.16f, -0.15f, -0.2f}}}, 1, 1};
constexpr Posture hanging{{0, 0.5f, -0.2f}, {-0.08f, 0, 0},
    {{{-0.24f, 1.62f, -0.42f}, {0.24f, 1.62f, -0.42f}}}, {{{-0.1f, -0.4f, -0.16f}, {0.12f, -0.3f, -0.02f}}}, 0.6f, 1,
    {0.4f, 0.4f}};
constexpr Posture coiled{{0, 0.36f, 0}, {-0.3f, 0, 0},
    {{{-0.3f, 1.1f, -0.38f}, {0.3f, 1.1f, -0.38f}}}, {{{-0.2f, -0.05f, -0.3f}, {0.2f, -0.05f, -0.3f}}}, 1, 1};
constexpr Posture stretched{{0, 0.6f, -0.1f}, {0.05f, 0, 0},
    {{{-0.3f, 1.75f, -0.35f}, {0.3f, 1.75f, -0.35f}}}, {{{-0.14f, -0.3f, -0.1f}, {0.14f, -0.2f, -0.2f}}}, 0.7f, 1,
    {0.5f, 0.5f}};
constexpr Posture pressing_up{{0, 0.35f, -0.16f}, {-0.75f, 0, 0},
    {{{-0.3f, 0.3f, -0.5f}, {0.3f, 0.3f, -0.5f}}}, {{{-0.12f, -0.5f, -0.12f}, {0.2f, -0.2f, -0.2f}}}, 0.5f, 0.7f,
    {0.5f, 0.3f}};
constexpr Posture knee_up{{0, 0.44f, 0.1f}, {-1.25f, 0, 0},
    {{{-0.3f, 0.02f, -0.35f}, {0.3f, 0.02f, -0.35f}}}, {{{-0.12f, -0.15f, 0.55f}, {0.24f, 0.1f, -0.05f}}}, 0.4f, 0,
    {0.9f, 0}};
constexpr Posture squatting{{0, 0.55f, 0.14f}, {-0.85f, 0, 0},
    {{{-0.32f, 0.35f, -0.3f}, {0.32f, 0.35f, -0.3f}}}, {{{-0.14f, 0.08f, 0.12f}, {0.14f, 0.08f, -0.12f}}}, 0.15f};
constexpr Posture taking_off{{0.05f, 0.55f, 0}, {-0.7f, 0, 0.35f},
    {{{-0.25f, 0.55f, -0.8f}, {0.5f, 0.9f, 0.1f}}}, {{{0, -0.2f, 0.35f}, {0.35f, 0.1f, -0.15f}}}, 0.1f, 0, {0.8f, 0.2f}};
constexpr Posture legs_aside{{0.18f, 0.3f, 0}, {-0.1f, 0.2f, 0.85f},
    {{{-0.35f, 0, 0}, {0.35f, 1.15f, 0.05f}}}, {{{0.6f, 0.16f, -0.55f}, {0.85f, 0.36f, -0.4f}}}};
constexpr Posture reaching_down{{0.05f, 0.62f, 0}, {0.1f, 0, 0.3f},
    {{{-0.55f, 0.75f, 0.3f}, {0.6f, 1.15f, -0.2f}}}, {{{0, -0.1f, -0.35f}, {0.3f, 0.2f, -0.1f}}}};
constexpr Posture leaping{{0, 0.98f, 0}, {-0.2f, 0.1f, 0},
    {{{-0.4f, 1.1f, 0.25f}, {0.36f, 1.45f, -0.4f}}}, {{{-0.12f, 0.5f, -0.2f}, {0.12f, 0.28f, 0.35f}}}, 0, 0,
    {0.3f, 0.9f}};
constexpr Posture dropping{{0, 0.98f, 0}, {-0.05f, 0, 0},
    {{{-0.7f, 1.5f, -0.1f}, {0.7f, 1.55f, -0.2f}}}, {{{-0.14f, 0.2f, -0.12f}, {0.14f, 0.16f, 0.16f}}}, 0.1f, 0,
    {0.2f, 0.45f}};
constexpr Posture sliding{{0, 0.26f, 0.05f}, {0.75f, -0.2f, 0},
    {{{-0.45f, 0.12f, 0.5f}, {0.45f, 0.7f, -0.1f}}}, {{{-0.08f, 0.08f, -0.4f}, {0.14f, 0.12f, -0.82f}}}, 0.2f, 0,
    {0, -0.7f}};
// clang-format on

Posture between_postures(const Posture& from, const Posture& to, float fraction) {
    Posture between{.hips = mix(from.hips, to.hips, fraction),
                    .bend = mix(from.bend, to.bend, fraction),
                    .splay = mix(from.splay, to.splay, fraction),
                    .hung = mix(from.hung, to.hung, fraction)};
    for (std::size_t side = 0; side < 2; ++side) {
        between.hands[side] = mix(from.hands[side], to.hands[side], fraction);
        between.feet[side] = mix(from.feet[side], to.feet[side], fraction);
        between.heels[side] = mix(from.heels[side], to.heels[side], fraction);
    }
    return between;
}

/// A posture, and the fraction of a move's time at which it is reached.
struct PostureKey {
    float fraction = 0.0f;
    Posture posture{};
};

Posture between_keys(float fraction, std::initializer_list<PostureKey> keys) {
    const PostureKey* next =
        std::ranges::find_if(keys, [fraction](const PostureKey& key) { return key.fraction > fraction; });
    if (next == keys.begin() || next == keys.end()) {
        return next == keys.end() ? (next - 1)->posture : next->posture;
    }
    const PostureKey& last = *(next - 1);
    return between_postures(last.posture, next->posture, (fraction - last.fraction) / (next->fraction - last.fraction));
}

/// A way of going on foot.
struct Stride {
    float duration = 0.0f;  ///< s of two steps.
    float length = 0.0f;    ///< m of two steps.
    float down = 1.0f;      ///< The fraction of that for which a foot is on the floor.
    float run = 0.0f;       ///< 0 for a walk, 1 for a run.
    float crouch = 0.0f;    ///< 0..1
};

constexpr Stride standing_stride{3.0f};
constexpr Stride walking_stride{1.0f, 1.4f, 0.56f};
constexpr Stride running_stride{0.68f, 2.9f, 0.28f, 0.8f};
constexpr Stride sprinting_stride{0.56f, 4.4f, 0.2f, 1.2f};
constexpr Stride crouching_stride{3.0f, 0.0f, 1.0f, 0.0f, 1.0f};
constexpr Stride creeping_stride{0.8f, 1.3f, 0.52f, 0.0f, 1.0f};

/// Sets one foot, at `phase` of its own cycle. While it is down it goes back exactly as fast as the body goes forward.
void step_foot(const Stride& stride, float phase, std::size_t side, Posture& posture) {
    const float reach = stride.down * stride.length;
    const float push_off = mix(0.6f, 0.8f, stride.run);
    const float front = mix(0.42f, 0.36f, stride.run);
    Vec3& foot = posture.feet[side];
    if (phase < stride.down) {
        foot.z += reach * (phase / stride.down - front);
        posture.heels[side] = push_off * smooth_step(phase / stride.down, 0.5f, 1.1f);
        return;
    }
    const float swing = (phase - stride.down) / (1.0f - stride.down);
    foot.z += reach * (0.5f - front + 0.5f * portable::cos(pi * swing)) +
              mix(0.06f, 0.22f, stride.run) * portable::sin(2.0f * pi * swing);
    foot.y += portable::sin(pi * swing) * mix(0.08f, 0.42f - 0.2f * swing, stride.run);
    posture.heels[side] = push_off * (1.0f - smooth_step(swing, 0.2f, 0.85f));
}

Posture on_foot(const Stride& stride, float fraction) {
    const float pace = stride.length > 0.0f ? 1.0f : 0.0f;
    const float swing = portable::cos(2.0f * pi * (fraction + 0.08f * stride.run)) * pace;
    // A walker is highest over the planted foot, and a runner lowest.
    const float bounce = pace * mix(0.018f, -0.035f, saturate(stride.run / 0.8f)) *
                         portable::cos(4.0f * pi * (fraction - 0.5f * stride.down));
    const float breath = (1.0f - pace) * portable::sin(2.0f * pi * fraction);
    Posture posture;
    posture.hips = {0.0f, mix(0.985f - 0.025f * pace - 0.025f * stride.run + bounce, 0.5f, stride.crouch),
                    0.18f * stride.crouch};
    posture.hips.y += 0.004f * breath;
    posture.bend = {-0.03f - 0.25f * stride.run - 0.95f * stride.crouch + 0.012f * breath,
                    swing * mix(0.08f, 0.25f, stride.run), 0.0f};
    for (std::size_t side = 0; side < 2; ++side) {
        const float sign = side_signs[side];
        posture.feet[side] = {mix(0.13f, 0.09f, pace) * sign, reference_body::ankle_height, 0.0f};
        if (stride.length > 0.0f) {
            const float phase = fraction + 0.5f * static_cast<float>(side);
            step_foot(stride, phase - std::floor(phase), side, posture);
        }
        const float ahead = swing * sign;
        posture.hands[side] =
            posture.hips + Vec3{0.29f * sign, -0.09f + stride.run * (0.3f + 0.17f * ahead) + 0.04f * square(ahead),
                                -0.05f - 0.12f * stride.run - mix(0.2f, 0.26f, stride.run) * ahead};
        posture.hands[side] += Vec3{0.0f, -0.03f, -0.52f} * stride.crouch;
    }
    return posture;
}

/// `prone` is 0 to tread water, and 1 to swim.
Posture in_water(float prone, float fraction) {
    const float stroke = 2.0f * pi * fraction;
    Posture posture{.hips = {0.0f, 0.85f + 0.3f * prone, 0.1f + 0.2f * prone},
                    .bend = {-0.2f - 1.05f * prone, 0.0f, 0.0f},
                    .splay = 0.5f,
                    .hung = 1.0f};
    const Quat tilt = from_euler(posture.bend);
    for (std::size_t side = 0; side < 2; ++side) {
        const float sign = side_signs[side];
        const Vec3 hand{sign * (0.42f + 0.2f * portable::sin(stroke)),
                        0.35f + prone * (0.35f + 0.35f * portable::cos(stroke)), -0.28f};
        const Vec3 foot{0.13f * sign, -0.82f, 0.16f * sign * portable::sin(2.0f * stroke)};
        posture.hands[side] = posture.hips + rotate(tilt, hand);
        posture.feet[side] = posture.hips + rotate(tilt, foot);
        posture.heels[side] = 0.7f + 1.3f * prone;
    }
    return posture;
}

std::optional<Stride> stride_of(Stock state) {
    switch (state) {
        case Stock::idle: return standing_stride;
        case Stock::walk: return walking_stride;
        case Stock::run: return running_stride;
        case Stock::sprint: return sprinting_stride;
        case Stock::crouch_idle: return crouching_stride;
        case Stock::crouch_walk: return creeping_stride;
        default: return std::nullopt;
    }
}

}  // namespace

float stock_duration(Stock state) {
    const std::optional<Stride> stride = stride_of(state);
    return stride ? stride->duration : (state == Stock::swim_idle || state == Stock::swim ? 1.4f : 0.8f);
}

Posture stock_posture(Stock state, float fraction) {
    switch (state) {
        case Stock::jump: return leaping;
        case Stock::fall:
            return between_keys(fraction, {{0.0f, between_postures(leaping, dropping, 0.4f)}, {0.5f, dropping}});
        case Stock::swim_idle: return in_water(0.0f, fraction);
        case Stock::swim: return in_water(1.0f, fraction);
        case Stock::climb: return on_wall;
        case Stock::hang: return hanging;
        case Stock::mantle:
            return between_keys(fraction,
                                {{0.15f, hanging}, {0.45f, pressing_up}, {0.68f, knee_up}, {0.9f, squatting}});
        case Stock::climb_down:
            return between_keys(fraction,
                                {{0.15f, squatting}, {0.35f, knee_up}, {0.55f, pressing_up}, {0.9f, hanging}});
        case Stock::vault:
            return between_keys(fraction, {{0.2f, taking_off},
                                           {0.42f, legs_aside},
                                           {0.58f, legs_aside},
                                           {0.82f, reaching_down},
                                           {1.0f, on_foot(running_stride, 0.0f)}});
        case Stock::hop:
            return between_keys(fraction, {{0.12f, coiled}, {0.45f, stretched}, {0.65f, stretched}, {1.0f, on_wall}});
        case Stock::slide: return sliding;
        default: return on_foot(*stride_of(state), fraction);
    }
}

}  // namespace gambol::animation
