#pragma once

#include <gambol/character/mode_set.hpp>

namespace gambol::moves {

/// `Input::jump` jumps again in the air. Anything but a fall gives the jumps back.
struct AirJump {
    static constexpr std::string_view name = "air_jump";

    struct Settings {
        std::int32_t count = 1;
        float speed_share = 0.9f;
        float steering = 0.6f;
    };
    using Input = character::NoInput;
    struct State {
        std::int32_t used = 0;
    };
    enum class Event : std::uint8_t { jumped };

    static bool prepare(const Settings& settings, const Input& input, const character::CharacterView& body,
                        State& state);
    static bool start(character::ModeStep<AirJump>& jump);
    static character::Flow run(character::ModeStep<AirJump>& jump);
};

void visit_fields(AirJump::Settings& settings, FieldVisitor& field);
void visit_fields(AirJump::State& state, FieldVisitor& field);

}  // namespace gambol::moves
