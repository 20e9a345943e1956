#include "vr/safe_input.hpp"

#include <algorithm>

namespace gambol::vr::detail {
namespace {

/// m. No play space is larger.
constexpr float max_tracked_distance = 1000.0f;
/// A quaternion whose squared length is off by a greater factor is garbage, not rounding.
constexpr float max_norm_error = 4.0f;
constexpr float max_crouch_rate = 10.0f;
/// N s and m/s, along each axis.
constexpr float max_shove = 1e4f;
constexpr float max_launch = 100.0f;

float safe(float value, float limit) { return std::isfinite(value) ? std::clamp(value, -limit, limit) : 0.0f; }
Vec3 safe(Vec3 v, float limit) { return {safe(v.x, limit), safe(v.y, limit), safe(v.z, limit)}; }

Vec2 safe(Vec2 stick) {
    const Vec2 boxed{safe(stick.x, 1.0f), safe(stick.y, 1.0f)};
    return boxed / std::max(length(boxed), 1.0f);
}

template <class Real> void drop_unless_finite(std::optional<Real>& value) {
    if (value && !std::isfinite(*value)) {
        value.reset();
    }
}

void sanitize(TrackedPose& pose) {
    const float norm = dot(pose.rotation, pose.rotation);
    const bool valid = pose.valid && length(pose.position) < max_tracked_distance && norm > 1.0f / max_norm_error &&
                       norm < max_norm_error;
    pose = valid ? TrackedPose{pose.position, normalized(pose.rotation)} : TrackedPose{.valid = false};
}

void sanitize(Commands& commands) {
    drop_unless_finite(commands.turn);
    drop_unless_finite(commands.time_scale);
    if (commands.crouch_rate) {
        commands.crouch_rate->rate = safe(commands.crouch_rate->rate, max_crouch_rate);
        drop_unless_finite(commands.crouch_rate->until_fraction);
    }
    if (commands.teleport) {
        drop_unless_finite(commands.teleport->yaw);
    }
    commands.shove = safe(commands.shove, max_shove);
    commands.launch = safe(commands.launch, max_launch);
}

}  // namespace

Input sanitized(const Input& input, const Settings& settings, PerHand<CaptureStick> captured) {
    Input result = input;
    Controls& controls = result.controls;
    sanitize(result.tracking.head);
    drop_unless_finite(result.tracking.time);
    sanitize(result.commands);
    for (const Side side : both_sides) {
        sanitize(result.tracking.hands[side]);
        HandControls& hand = controls.hands[side];
        hand.stick = safe(hand.stick);
        hand.grip = saturate(hand.grip);
        hand.trigger = saturate(hand.trigger);
    }
    const Vec2 move = settings.allow_moving ? safe(controls.move) : Vec2{};
    controls.move = {captures_x(captured.left) ? 0.0f : move.x, captures_y(captured.left) ? 0.0f : move.y};
    controls.turn = settings.allow_turning && !captures_x(captured.right) ? safe(controls.turn, 1.0f) : 0.0f;
    controls.crouch = settings.allow_crouching && !captures_y(captured.right) ? safe(controls.crouch, 1.0f) : 0.0f;
    controls.jump = controls.jump && settings.allow_jumping;
    if (input.up) {
        const Vec3 up = normalized(*input.up);
        result.up = is_finite(up) && up != Vec3{} ? std::optional{up} : std::nullopt;
    }
    return result;
}

}  // namespace gambol::vr::detail
