#pragma once

#include <map>
#include <set>

#include <gambol/io/level.hpp>

#include "shell/kit/props.hpp"

namespace gambol::app {

/// The looks of a level from a file. Where it has no colours of its own, floors, slopes and walls get the kit's, and
/// floors change shade with height so that storeys tell apart.
class LevelLook {
public:
    LevelLook() = default;
    /// `level` was loaded with `LevelContents::visuals`. The nodes in `apart` are left to `draw_node`.
    explicit LevelLook(const io::Level& level, const std::set<std::size_t>& apart = {});

    /// It also sets the sky: a bright one, since much of a level may lie under a roof.
    void draw(Scene& scene) const;
    /// One of the nodes that were set apart, `offset` (m) from where the level has it.
    void draw_node(std::size_t node, Vec3 offset, Scene& scene) const;

private:
    std::vector<Scene::Instance> pieces_;
    std::multimap<std::size_t, Scene::Instance> apart_;  ///< By node.
};

/// A level from a file, ready to be played.
struct StagedLevel {
    LevelLook look{};
    Pose start{};
    double lost_below = 0.0;  ///< m. A player lower than this has fallen out.
    std::vector<io::Marker> markers{};
};

/// Loads a level, prints its warnings, adds its colliders to `stage`, and finds a start for a body of that `stance`.
[[nodiscard]] Result<StagedLevel> stage_level(const std::string& path, const io::Stance& stance, Stage& stage);

}  // namespace gambol::app
