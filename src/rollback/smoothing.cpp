#include <gambol/rollback/smoothing.hpp>

#include <gambol/core/easing.hpp>

namespace gambol::rollback {
namespace {

constexpr float negligible_offset = 1e-4f;  // m
constexpr float negligible_turn = 1e-4f;    // rad

}  // namespace

bool hide_correction(const SmoothingSettings& settings, const Pose& before, const Pose& after, VisibleError& error) {
    const Vec3 offset = error.offset + (before.position - after.position);
    if (!is_finite(before) || !is_finite(after) || length(offset) > settings.snap_distance) {
        error = {};
        return false;
    }
    error.offset = offset;
    if (before.rotation != after.rotation) {
        const Quat turn = normalized(error.turn * before.rotation * inverse(after.rotation));
        error.turn = angle_between(turn, Quat{}) > radians(settings.snap_angle) ? Quat{} : turn;
    }
    return true;
}

void fade(const SmoothingSettings& settings, float dt, VisibleError& error) {
    if (!(dt > 0.0f)) {
        return;
    }
    const float kept = 1.0f - lag_fraction(settings.speed, dt);
    const Vec3 offset = error.offset * kept;
    const Vec3 turn = to_rotation_vector(error.turn) * kept;
    error.offset = length(offset) > negligible_offset ? offset : Vec3{};
    error.turn = length(turn) > negligible_turn ? from_rotation_vector(turn) : Quat{};
}

}  // namespace gambol::rollback
