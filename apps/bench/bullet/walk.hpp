#pragma once

#include "bench/runners.hpp"
#include "stage/bullet_stage.hpp"

namespace gambol::app {

inline constexpr const char* bullet_peer_name = "Bullet btKinematicCharacterController";

/// Runs Bullet's own controller on `course`, which must be for a walking capsule. Both arguments must outlive the
/// result.
[[nodiscard]] std::unique_ptr<Runners> make_bullet_runners(const Course& course, BulletStage& stage);

}  // namespace gambol::app
