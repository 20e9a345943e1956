#pragma once

// What each move looks like. The parkour game and the npm package both drive their animators with this.

#include <gambol/animation/holds.hpp>
#include <gambol/character/moves/crouch_slide.hpp>
#include <gambol/character/moves/ladder.hpp>
#include <gambol/character/moves/rope_swing.hpp>
#include <gambol/character/moves/wall_run.hpp>
#include <gambol/character/moves/zip_line.hpp>
#include <gambol/character/parkour.hpp>

namespace gambol::app {

/// What a game knows of a move that the character's own state does not tell. See `animation::Input`.
struct Act {
    std::string_view state{};
    std::optional<float> progress{};
    animation::Holds holds{};
    std::optional<Position> look_at{};
    Vec3 lean{};  ///< Axis times angle (rad) by which the figure is tipped about its middle.
};

/// How a figure shows `move`, or else a climb, without the places of its hands and feet.
[[nodiscard]] Act parkour_act(parkour::Move move, float progress, bool on_wall, character::Mode mode);
[[nodiscard]] Act parkour_act(const parkour::Settings& settings, const parkour::State& state, const World& world);
/// Both hands at `grip`, with their palms forward.
[[nodiscard]] Act hanging_act(const character::State& body, const Position& grip);
/// `reach` is in m, from the body's axis.
[[nodiscard]] Act ladder_act(const character::State& body, const moves::Ladder::State& ladder, float reach,
                             const World& world);

/// Chooses the act for a `ModeSet` that has all of the library's moves.
template <class Settings, class State>
[[nodiscard]] Act act_of(const Settings& settings, const State& state, const World& world) {
    using namespace moves;
    constexpr float wall_run_lean = 0.42f;  // rad, which brings the feet to the wall.
    const character::State& body = state.body;
    if (state.template is_in<ZipLine>()) {
        return hanging_act(body, state.template of<ZipLine>().hands);
    }
    if (state.template is_in<RopeSwing>()) {
        return hanging_act(body, state.template of<RopeSwing>().hands);
    }
    if (state.template is_in<Ladder>()) {
        const float reach = settings.body.radius + 2.0f * settings.template of<Ladder>().reach;
        return ladder_act(body, state.template of<Ladder>(), reach, world);
    }
    if (state.template is_in<WallRun>()) {
        return {.state = "run", .lean = cross(body.up, state.template of<WallRun>().normal) * wall_run_lean};
    }
    return state.template is_in<CrouchSlide>()
               ? Act{.state = "slide"}
               : parkour_act(parkour::settings_in(settings), parkour::state_in(state), world);
}

}  // namespace gambol::app
