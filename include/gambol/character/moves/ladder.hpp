#pragma once

#include <gambol/character/mode_set.hpp>

namespace gambol::moves {

/// A body that is steered into a tagged collider climbs it. Pushing toward the ladder or upward climbs, and away or
/// downward descends. It steps off at both ends, a body that walks off the top climbs down, and `Input::jump` leaps
/// away.
struct Ladder {
    static constexpr std::string_view name = "ladder";
    static constexpr bool anchored = true;

    struct Settings {
        Tags tags = tag::climb;
        float speed = 2.5f;     ///< m/s
        float reach = 0.15f;    ///< m
        float push_off = 3.0f;  ///< m/s
    };
    using Input = character::NoInput;
    struct State {
        Vec3 normal{};            ///< Unit length and level, out of the ladder.
        float climbed = 0.0f;     ///< m since it took hold. It drives the cycle of hands and feet.
        float delay_left = 0.0f;  ///< s before it can take hold again.
    };
    enum class Event : std::uint8_t { started, jumped, ended };

    static bool prepare(const Settings& settings, const Input& input, const character::CharacterView& body,
                        State& state);
    static bool start(character::ModeStep<Ladder>& ladder);
    static character::Flow run(character::ModeStep<Ladder>& ladder);
    static void stop(character::ModeStep<Ladder>& ladder);
};

void visit_fields(Ladder::Settings& settings, FieldVisitor& field);
void visit_fields(Ladder::State& state, FieldVisitor& field);

}  // namespace gambol::moves
