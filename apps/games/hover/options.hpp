#pragma once

#include <gambol/input/mapper.hpp>

#include "shell/menu.hpp"

namespace gambol::app::shooter {

enum class Difficulty : std::uint8_t { easy, normal, hard };

/// The player's options for this game. The shell handles the volume and the bindings.
struct Options {
    Difficulty difficulty = Difficulty::normal;
    float mouse_sensitivity = 1.0f;
    float stick_sensitivity = 1.0f;
    bool invert_look = false;
    float shake = 1.0f;
};

[[nodiscard]] Names choice_names(Difficulty difficulty);
void visit_fields(Options& options, FieldVisitor& field);

/// Lists each option as an item. True if one changed.
bool list_options(Menu& menu, Options& options);

/// Returns the multiplier on damage to the player.
[[nodiscard]] float damage_taken(Difficulty difficulty);

/// The mouse turns the view by this much at a sensitivity of 1.
inline constexpr float radians_per_pixel = 0.0022f;

/// Radians to turn the view by in a frame of `dt` seconds, +X to the right and +Y upward.
[[nodiscard]] Vec2 look_of(const Options& options, Vec2 mouse_pixels, Vec2 stick, float dt);

/// The actions are move, look, jump, gun, shotgun, missiles and pause.
[[nodiscard]] input::InputMap default_bindings();

}  // namespace gambol::app::shooter
