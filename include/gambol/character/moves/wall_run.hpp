#pragma once

#include <gambol/character/mode_set.hpp>

namespace gambol::moves {

/// A body in the air that is steered along an upright wall runs on it, and `Input::jump` leaps off. A wall tagged
/// `no_climb` is not run on, and the same wall is not run on twice in one flight.
struct WallRun {
    static constexpr std::string_view name = "wall_run";
    static constexpr bool anchored = true;

    struct Settings {
        float min_speed = 3.0f;  ///< m/s
        float duration = 1.6f;   ///< s
        float gravity_share = 0.2f;
        float reach = 0.15f;    ///< m
        float push_off = 4.0f;  ///< m/s
        Tags tags = 0;
    };
    using Input = character::NoInput;
    struct State {
        Vec3 normal{};         ///< Unit length, out of the wall of the latest run; zero once the flight is over.
        float elapsed = 0.0f;  ///< s of that run.
        BodyId wall{};         ///< The body of that wall.
    };
    enum class Event : std::uint8_t { started, jumped, ended };

    static bool prepare(const Settings& settings, const Input& input, const character::CharacterView& body,
                        State& state);
    static bool start(character::ModeStep<WallRun>& run);
    static character::Flow run(character::ModeStep<WallRun>& run);
    static void stop(character::ModeStep<WallRun>& run);
};

void visit_fields(WallRun::Settings& settings, FieldVisitor& field);
void visit_fields(WallRun::State& state, FieldVisitor& field);

}  // namespace gambol::moves
