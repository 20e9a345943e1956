#pragma once

// Chooses the animation for each move. The parkour game and the npm package both drive their animators with this.

#include <gambol/animation/holds.hpp>
#include <gambol/character/moves/crouch_slide.hpp>
#include <gambol/character/moves/ladder.hpp>
#include <gambol/character/moves/rope_swing.hpp>
#include <gambol/character/moves/wall_run.hpp>
#include <gambol/character/moves/zip_line.hpp>
#include <gambol/character/parkour.hpp>

namespace gambol::app {

/// The animator's inputs that depend on the current move, and so are not in the character's state. See
/// `animation::Input`.
struct MoveAnimation {
    std::string_view state{};
    std::optional<float> progress{};
    animation::Holds holds{};
    std::optional<Position> look_at{};
    Vec3 lean{};  ///< The figure leans about its centre by this rotation vector (rad).
};

/// Returns the animation for `move`, or for climbing if there is no move. It sets no IK targets for the hands and feet.
[[nodiscard]] MoveAnimation parkour_animation(parkour::Move move, float progress, bool on_wall, character::Mode mode);
[[nodiscard]] MoveAnimation parkour_animation(const parkour::Settings& settings, const parkour::State& state,
                                              const World& world);
/// Puts both hands at `grip`, with their palms forward.
[[nodiscard]] MoveAnimation hanging_animation(const character::State& body, const Position& grip);
/// Puts the hands and feet on a ladder that is within `reach` metres of the body's axis.
[[nodiscard]] MoveAnimation ladder_animation(const character::State& body, const moves::Ladder::State& ladder,
                                             float reach, const World& world);

/// Chooses the animation for a `ModeSet` that has all of the library's moves.
template <class Settings, class State>
[[nodiscard]] MoveAnimation animation_of(const Settings& settings, const State& state, const World& world) {
    using namespace moves;
    constexpr float wall_run_lean = 0.42f;  // rad, which brings the feet to the wall.
    const character::State& body = state.body;
    if (state.template is_in<ZipLine>()) {
        return hanging_animation(body, state.template of<ZipLine>().hands);
    }
    if (state.template is_in<RopeSwing>()) {
        return hanging_animation(body, state.template of<RopeSwing>().hands);
    }
    if (state.template is_in<Ladder>()) {
        const float reach = settings.body.radius + 2.0f * settings.template of<Ladder>().reach;
        return ladder_animation(body, state.template of<Ladder>(), reach, world);
    }
    if (state.template is_in<WallRun>()) {
        return {.state = "run", .lean = cross(body.up, state.template of<WallRun>().normal) * wall_run_lean};
    }
    return state.template is_in<CrouchSlide>()
               ? MoveAnimation{.state = "slide"}
               : parkour_animation(parkour::settings_in(settings), parkour::state_in(state), world);
}

}  // namespace gambol::app
