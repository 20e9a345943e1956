#pragma once

#include <gambol/character/mode_set.hpp>

namespace gambol::moves {

/// A body in the air swings from a rope or a grappling hook. The stick pumps the swing, and `Input::jump` or a landing
/// lets go. The rope pulls and never pushes. It does not wrap, so the body also lets go if the level comes in its way.
struct RopeSwing {
    static constexpr std::string_view name = "rope_swing";

    struct Settings {
        float max_length = 8.0f;  ///< m
        float arm_length = 0.3f;  ///< m
        float pump = 3.0f;        ///< m/s²
        float damping = 0.1f;     ///< 1/s
        float jump_share = 0.6f;
    };
    struct Input {
        std::optional<character::Anchor> grab{};  ///< The pivot to swing from, if it is in reach, above and in sight.
    };
    struct State {
        character::Anchor pivot{};
        float length = 0.0f;      ///< m
        Position hands{};         ///< As the step ended.
        float delay_left = 0.0f;  ///< s before it can take hold again.
    };
    enum class Event : std::uint8_t { started, ended };

    static bool prepare(const Settings& settings, const Input& input, const character::CharacterView& body,
                        State& state);
    static bool start(character::ModeStep<RopeSwing>& rope);
    static character::Flow run(character::ModeStep<RopeSwing>& rope);
    static void stop(character::ModeStep<RopeSwing>& rope);
};

void visit_fields(RopeSwing::Settings& settings, FieldVisitor& field);
void visit_fields(RopeSwing::Input& input, FieldVisitor& field);
void visit_fields(RopeSwing::State& state, FieldVisitor& field);

}  // namespace gambol::moves
