#pragma once

#include <gambol/character/settings.hpp>

namespace gambol::app {

/// The character that plays and checks a bare level: quick to start and stop, with a snappy jump of 1.3 m whose height
/// the button controls.
[[nodiscard]] inline character::Settings explore_preset() {
    return {.walk_speed = 5.0f,
            .sprint_speed = 8.0f,
            .crouch_speed = 2.4f,
            .acceleration = 42.0f,
            .braking = 42.0f,
            .step_height = 0.45f,
            .max_slope = 48.0f,
            .snap_distance = 0.45f,
            .gravity = 20.0f,
            .fall_gravity_scale = 1.25f,
            .jump_speed = 7.3f,
            .jump_grace = 0.12f,
            .jump_buffer = 0.14f,
            .variable_jump = true,
            .jump_cut = 0.55f,
            .air_control = 0.45f,
            .swim_speed = 3.4f,
            .turn_rate = 800.0f,
            .upright_rate = 540.0f};
}

}  // namespace gambol::app
