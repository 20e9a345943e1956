#pragma once

#include <vector>

#include "shell/scene.hpp"

namespace gambol::app {

/// A vertex as `shaders::streak_vertex` reads it.
struct StreakVertex {
    Vec3 position{};
    Vec3 shape{};
    Color color{};
};

/// Two triangles for each streak, turned toward the view, from far to near.
[[nodiscard]] std::vector<StreakVertex> streak_triangles(std::span<const Scene::Streak> streaks, const View& view);

/// Two ends for each line.
[[nodiscard]] std::vector<StreakVertex> line_ends(std::span<const Scene::Line> lines, const View& view);

}  // namespace gambol::app
