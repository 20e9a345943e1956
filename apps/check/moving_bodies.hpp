#pragma once

// The check never runs a world in motion. It freezes the world at a `Moment`, and explores the places near a moving
// body again at each moment at which that body stands somewhere new. So it rides lifts and passes doors, and every
// trip can still be replayed exactly in a world that stands still.

#include <gambol/character/character.hpp>

#include "check/subject.hpp"

namespace gambol::check {

/// Fills in the subject's `moving` and `moment_interval` from its bodies.
void find_moving_bodies(const sim::Simulation& simulation, Subject& subject);

/// Returns nothing if the body is not in the world at that moment.
[[nodiscard]] std::optional<Pose> pose_at(const MovingBody& body, Moment moment);

/// The moving body that the character stands on, or null.
[[nodiscard]] const MovingBody* carrier_of(const Subject& subject, const character::State& character);

/// For a character at rest at `moment`, lists the other moments at which the bodies near it stand differently, each
/// with the pose to which waiting or riding brings the character.
[[nodiscard]] std::vector<Start> other_moments(const Subject& subject, const character::State& character,
                                               Moment moment);

}  // namespace gambol::check
