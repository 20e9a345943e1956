#pragma once

#include <gambol/rollback/view.hpp>

namespace gambol::rollback::detail {

/// Converts a view to world space, with its platform where `world` has it. Absent if the platform is gone.
[[nodiscard]] std::optional<View> in_world_space(const View& view, const World& world);

}  // namespace gambol::rollback::detail
