#pragma once

// What the pointer does to one part of a body. Capsules are in the body's frame, which is the editor's world.

#include <gambol/character/assembly.hpp>

#include "shell/editor/workbench.hpp"

namespace gambol::app {

/// The ids of a part's handles, after the three axes.
enum PartHandle : std::uint8_t { end_a = 3, end_b, tip_a, tip_b, radius_handle };

/// Moving has the axes and both ends, which go across the view. Resizing has both tips and the radius.
[[nodiscard]] std::vector<Handle> part_handles(const Capsule& capsule, const Workbench& bench);

/// Part number `index` of a valid `assembly` after a drag, which goes by steps of `grid` (m) unless that is 0. What
/// hangs from the part follows a move or a turn of the whole.
[[nodiscard]] character::Part dragged(const character::Assembly& assembly, std::size_t index,
                                      const Workbench::Drag& drag, float grid);

/// m along `sight` to where it first meets the capsule, roughly; nothing if it misses.
[[nodiscard]] std::optional<float> distance_to(const Capsule& capsule, const PickRay& sight);

/// A part with no name or parent.
[[nodiscard]] character::Part part_of(const Capsule& capsule);

}  // namespace gambol::app
