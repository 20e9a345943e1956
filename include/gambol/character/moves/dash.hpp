#pragma once

#include <gambol/character/mode_set.hpp>

namespace gambol::moves {

/// A quick, level burst along the stick, or else straight ahead. It is a layered move, so the body goes on walking or
/// falling meanwhile, and in the air it keeps its height.
struct Dash {
    static constexpr std::string_view name = "dash";
    /// Of its layered move, for `find_move` and `cancel_move`.
    static constexpr std::uint32_t move_id = 0xda500001U;

    struct Settings {
        float distance = 3.5f;  ///< m
        float duration = 0.2f;  ///< s
        float cooldown = 0.6f;  ///< s
        std::int32_t air_count = 1;
    };
    struct Input {
        bool pressed = false;  ///< True on the one step in which the button went down.
    };
    struct State {
        float cooldown_left = 0.0f;  ///< s
        std::int32_t used_in_air = 0;
    };
    enum class Event : std::uint8_t { dashed };

    static bool prepare(const Settings& settings, const Input& input, const character::CharacterView& body,
                        State& state);
    static bool start(character::ModeStep<Dash>& dash);
    static character::Flow run(character::ModeStep<Dash>& dash);
};

void visit_fields(Dash::Settings& settings, FieldVisitor& field);
void visit_fields(Dash::Input& input, FieldVisitor& field);
void visit_fields(Dash::State& state, FieldVisitor& field);

}  // namespace gambol::moves
