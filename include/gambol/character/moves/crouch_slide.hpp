#pragma once

#include <gambol/character/mode_set.hpp>

namespace gambol::moves {

/// A runner that crouches slides on, and gathers speed downhill. It stays in `Mode::walking`, and can jump.
struct CrouchSlide {
    static constexpr std::string_view name = "crouch_slide";

    struct Settings {
        float min_speed = 3.5f;   ///< m/s
        float boost = 1.5f;       ///< m/s
        float friction = 4.0f;    ///< m/s²
        float max_speed = 16.0f;  ///< m/s
        float turn_rate = 60.0f;  ///< Degrees/s
    };
    using Input = character::NoInput;
    struct State {
        bool spent = false;  ///< It has slid since the button went down or the body landed.
    };
    enum class Event : std::uint8_t { started, ended };

    static bool prepare(const Settings& settings, const Input& input, const character::CharacterView& body,
                        State& state);
    static bool start(character::ModeStep<CrouchSlide>& slide);
    static character::Flow run(character::ModeStep<CrouchSlide>& slide);
    static void stop(character::ModeStep<CrouchSlide>& slide);
};

void visit_fields(CrouchSlide::Settings& settings, FieldVisitor& field);
void visit_fields(CrouchSlide::State& state, FieldVisitor& field);

}  // namespace gambol::moves
