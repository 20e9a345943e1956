#pragma once

#include <gambol/character/mode_set.hpp>

namespace gambol::moves {

/// The body hangs from a straight cable and rolls along it. It lets go, with its speed, at the end, at an obstacle or
/// with `Input::jump`.
struct ZipLine {
    static constexpr std::string_view name = "zip_line";
    static constexpr bool anchored = true;

    /// It is ridden from `from` to `to`, and does not collide.
    struct Cable {
        character::Anchor from{};
        character::Anchor to{};
    };
    struct Settings {
        float reach = 1.0f;       ///< m
        float arm_length = 0.3f;  ///< m
        float min_speed = 3.0f;   ///< m/s
        float max_speed = 14.0f;  ///< m/s
    };
    struct Input {
        std::optional<Cable> grab{};  ///< The cable to take hold of, if it is within reach.
    };
    struct State {
        Cable cable{};
        float progress = 0.0f;    ///< 0..1 of the way along it.
        float speed = 0.0f;       ///< m/s along it.
        Position hands{};         ///< On the cable, as the step ended.
        float delay_left = 0.0f;  ///< s before it can take hold again.
    };
    enum class Event : std::uint8_t { started, ended };

    static bool prepare(const Settings& settings, const Input& input, const character::CharacterView& body,
                        State& state);
    static bool start(character::ModeStep<ZipLine>& zip);
    static character::Flow run(character::ModeStep<ZipLine>& zip);
    static void stop(character::ModeStep<ZipLine>& zip);
};

void visit_fields(ZipLine::Cable& cable, FieldVisitor& field);
void visit_fields(ZipLine::Settings& settings, FieldVisitor& field);
void visit_fields(ZipLine::Input& input, FieldVisitor& field);
void visit_fields(ZipLine::State& state, FieldVisitor& field);

/// Names the first field out of range.
[[nodiscard]] Result<void> validate(const ZipLine::Settings& settings);

}  // namespace gambol::moves
