#pragma once

// Picking and dragging one part of a body. Capsules are in the body's frame, which is the editor's world space.

#include <gambol/character/assembly.hpp>

#include "shell/editor/workbench.hpp"

namespace gambol::app {

/// The ids of a part's handles, after the three axes.
enum PartHandle : std::uint8_t { end_a = 3, end_b, tip_a, tip_b, radius_handle };

/// Returns a part's handles. The move tool has the three axes and both ends, and the resize tool has both tips and the
/// radius.
[[nodiscard]] std::vector<Handle> part_handles(const Capsule& capsule, const Workbench& bench);

/// Returns part number `index` of a valid `assembly` after a drag, snapped to `grid` (m) unless that is 0. Moving or
/// rotating the whole part takes its children along.
[[nodiscard]] character::Part dragged(const character::Assembly& assembly, std::size_t index,
                                      const Workbench::Drag& drag, float grid);

/// Returns the approximate distance (m) along `sight` to the capsule, or nothing if the ray misses.
[[nodiscard]] std::optional<float> distance_to(const Capsule& capsule, const PickRay& sight);

/// A part with no name or parent.
[[nodiscard]] character::Part part_of(const Capsule& capsule);

}  // namespace gambol::app
