#pragma once

// What a client knows of another player: enough to draw them and to run into them.

#include <array>

#include <gambol/character/state.hpp>
#include <gambol/world/world.hpp>

namespace gambol::rollback {

struct View {
    BodyId frame{};   ///< The platform in whose frame the pose and the velocities are. Null for the world.
    Pose pose{};      ///< Of the body's origin.
    Vec3 velocity{};  ///< Its own, without `base_velocity`.
    Vec3 base_velocity{};
    character::Mode mode = character::Mode::walking;
    BodyId ground{};
    float visual_offset = 0.0f;
    float height = 0.0f;
    bool crouched = false;
    bool tucked = false;
    float progress = 0.0f;                  ///< The game's own, 0..1, such as a move's. It is interpolated as it rises.
    std::array<std::uint32_t, 4> extras{};  ///< The game's own, such as which move, or a score.
};

void visit_fields(View& view, FieldVisitor& field);

/// A body on a moving platform is put in that platform's frame. Given the last tick's view as `previous`, it stays in
/// that frame through a jump.
[[nodiscard]] View view_of(const character::State& body, const World& world, const View& previous = {});

/// Makes a state for `Crowd::place` or an animator. `view` must be in world space.
[[nodiscard]] character::State body_of(const View& view);

}  // namespace gambol::rollback
