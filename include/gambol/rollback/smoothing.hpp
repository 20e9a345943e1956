#pragma once

// Hides the jump that a correction makes. The simulation takes the right pose at once, and what is drawn follows.

#include <gambol/character/settings.hpp>
#include <gambol/character/state.hpp>
#include <gambol/world/world.hpp>

namespace gambol::rollback {

struct SmoothingSettings {
    float speed = 10.0f;         ///< 1/s
    float snap_distance = 3.0f;  ///< m
    float snap_angle = 180.0f;   ///< degrees
};

/// From the simulated pose to the drawn one. It is no part of the simulation, and is never rolled back.
struct VisibleError {
    Vec3 offset{};  ///< m, world axes.
    Quat turn{};    ///< About the world axes.

    friend bool operator==(const VisibleError&, const VisibleError&) = default;
};

void visit_fields(SmoothingSettings& settings, FieldVisitor& field);
void visit_fields(VisibleError& error, FieldVisitor& field);

/// Names the first field out of range. The functions below assume that it passed.
[[nodiscard]] Result<void> validate(const SmoothingSettings& settings);

/// Keeps the drawn pose where it is while a correction moves the present pose from `before` to `after`. Returns false
/// if the position snaps instead, which is a cut for a camera. A pose that is not finite snaps too.
bool hide_correction(const SmoothingSettings& settings, const Pose& before, const Pose& after, VisibleError& error);

/// Shrinks the error for `dt` seconds, alike at any frame rate, and in the end to exactly none.
void fade(const SmoothingSettings& settings, float dt, VisibleError& error);

/// The error to draw a character with, so that its body is neither inside nor behind a fixed or kinematic body that
/// `filter` admits. Go on fading `error` itself. It queries nothing while there is no error.
[[nodiscard]] VisibleError clear_of_walls(const VisibleError& error, const character::Settings& settings,
                                          const character::State& state, const World& world,
                                          const QueryFilter& filter = {});

[[nodiscard]] constexpr Pose drawn_pose(const Pose& simulated, const VisibleError& error) {
    return {simulated.position + error.offset, error.turn * simulated.rotation};
}

}  // namespace gambol::rollback
