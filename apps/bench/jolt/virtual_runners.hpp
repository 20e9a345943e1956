#pragma once

#include "bench/runners.hpp"
#include "stage/jolt_stage.hpp"

namespace gambol::app {

/// How Jolt's characters collide with one another.
enum class JoltCrowding : std::uint8_t {
    none,
    list,          ///< `CharacterVsCharacterCollisionSimple`, which tests every pair's boxes.
    inner_bodies,  ///< Each has a kinematic body in the broad phase.
};

inline constexpr const char* jolt_peer_name = "Jolt CharacterVirtual";

/// Runs Jolt's `CharacterVirtual` on `course`, with the shape, step height, slope limit and snap distance of its
/// settings, and Jolt's defaults for the rest. A walker calls `ExtendedUpdate` with the velocity that Jolt's
/// documentation advises. A flyer calls `SetRotation`, which tests no collision, and then `Update`.
/// `Course::favours_quality` adds internal edge removal, an updated ground velocity, and a listener that stops creep on
/// slopes. Both arguments must outlive the result.
[[nodiscard]] std::unique_ptr<Runners> make_virtual_runners(const Course& course, JoltStage& stage,
                                                            JoltCrowding crowding = JoltCrowding::none);

}  // namespace gambol::app
