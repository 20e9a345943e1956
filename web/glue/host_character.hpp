#pragma once

#include <gambol/character/moves/air_jump.hpp>
#include <gambol/character/moves/dash.hpp>
#include <gambol/core/clock.hpp>

#include "common/move_animation.hpp"
#include "host_world.hpp"

namespace gambol::web {

/// The library's moves, of which a character has those that its settings name.
template <class... Modes> struct MoveList : character::ModeSet<Modes...> {
    static constexpr std::array<std::string_view, sizeof...(Modes)> names{Modes::name...};

    /// Calls `visit<Mode>()` for each mode whose bit is set, in order.
    template <class Visit> static void for_each(std::uint64_t chosen, const Visit& visit) {
        int bit = 0;
        ((((chosen >> bit++) & 1U) != 0 ? visit.template operator()<Modes>() : void()), ...);
    }

    /// `ModeSet::step`, with only the chosen modes.
    static character::Output step(std::uint64_t chosen, const MoveList::Settings& settings,
                                  const MoveList::Input& input, const World& world, float dt, MoveList::State& state,
                                  character::Cache& cache, MoveList::Events& events) {
        const auto step_with = [&](character::Added<Modes>&&... added) {
            FixedVector<character::AddedMode*, sizeof...(Modes)> modes;
            int bit = 0;
            ((((chosen >> bit++) & 1U) != 0 && modes.push_back(&added)), ...);
            return character::step(settings.body, input.body, world, dt, state.body, cache, events.body,
                                   {modes.data(), modes.size()});
        };
        return step_with(character::Added<Modes>(settings.template of<Modes>(), input.template of<Modes>(),
                                                 state.template of<Modes>(), state.holding.template of<Modes>(),
                                                 events.template of<Modes>())...);
    }
};

/// In the order of the parkour game.
using Moves = MoveList<moves::Dash, moves::ZipLine, moves::RopeSwing, parkour::Parkour, moves::Ladder, moves::WallRun,
                       moves::CrouchSlide, moves::AirJump>;

struct CharacterSettings {
    Moves::Settings all{};
    std::uint64_t moves = 0;  ///< A bit for each of `Moves`.
    bool solid = false;
    CollisionFilter collision{};
};

void visit_fields(CharacterSettings& settings, FieldVisitor& field);
[[nodiscard]] inline Result<void> validate(const CharacterSettings& settings) { return validate(settings.all); }

/// What JavaScript's `Character` holds.
struct HostCharacter {
    HostWorld* world = nullptr;
    std::uint32_t member = 0;  ///< Its number in the crowd.
    bool is_in_crowd = false;
    CharacterSettings settings{};
    Moves::State state{};
    character::Cache cache{};

    // The results of the last step.
    Moves::Input input{};
    Moves::Events events{};
    character::Output output{};

    Interpolated<Pose> drawn{};
    std::uint32_t teleports = 0;  ///< The count so far. An animator resets when it changes.
};

}  // namespace gambol::web
