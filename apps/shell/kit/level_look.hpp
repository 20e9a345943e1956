#pragma once

#include <map>
#include <set>

#include <gambol/io/level.hpp>

#include "shell/kit/props.hpp"

namespace gambol::app {

/// Draws a level from a file. If the level has no colours of its own, its floors, slopes and walls get default ones,
/// and floors change shade with height so that storeys are easy to tell apart.
class LevelLook {
public:
    LevelLook() = default;
    /// `level` must have been loaded with `LevelContents::visuals`. The nodes in `apart` are drawn only by `draw_node`.
    explicit LevelLook(const io::Level& level, const std::set<std::size_t>& apart = {});

    /// Draws the level, and sets a bright sky, since much of a level may lie under a roof.
    void draw(Scene& scene) const;
    /// Draws one of the nodes in `apart`, moved by `offset` (m) from its place in the level.
    void draw_node(std::size_t node, Vec3 offset, Scene& scene) const;

private:
    std::vector<Scene::Instance> pieces_;
    std::multimap<std::size_t, Scene::Instance> apart_;  ///< By node.
};

/// A level from a file, ready to be played.
struct StagedLevel {
    LevelLook look{};
    Pose start{};
    double kill_height = 0.0;  ///< m. A player lower than this has fallen out.
    std::vector<io::Marker> markers{};
};

/// Loads a level, prints its warnings, adds its colliders to `stage`, and finds a start for a body of that `stance`.
[[nodiscard]] Result<StagedLevel> stage_level(const std::string& path, const io::Stance& stance, Stage& stage);

}  // namespace gambol::app
