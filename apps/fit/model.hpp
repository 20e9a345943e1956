#pragma once

#include <gambol/io/level.hpp>

namespace gambol::app {

/// All that blocks in a model's file, in the file's own frame.
[[nodiscard]] MeshShape surfaces_of(const io::Level& model);

/// To a tenth of a millimetre, so that a file of such figures stays readable.
[[nodiscard]] float rounded(float metres);
[[nodiscard]] Vec3 rounded(Vec3 metres);
/// Rounds a capsule so that it still holds all that `part` does.
[[nodiscard]] Capsule rounded_outward(const Capsule& part);

}  // namespace gambol::app
