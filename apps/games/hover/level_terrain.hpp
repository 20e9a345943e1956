#pragma once

#include "shell/kit/level_look.hpp"

namespace gambol::app::shooter {

/// A level file as the ground of a mission. Its zones, such as water, are left out of play.
class LevelTerrain {
public:
    [[nodiscard]] static Result<std::shared_ptr<const LevelTerrain>> load(const std::string& path);

    /// Returns the highest surface above or below `place`, or nothing beyond the level's edge.
    [[nodiscard]] std::optional<Position> ground_at(const Position& place) const;
    /// The level's spawn point, or else a free place.
    [[nodiscard]] Result<Pose> find_start() const { return io::find_start(level_, stage_->world()); }

    [[nodiscard]] const std::string& path() const { return level_.path; }
    [[nodiscard]] const Bounds& bounds() const { return level_.bounds; }
    [[nodiscard]] const std::vector<ColliderDescription>& colliders() const { return colliders_; }
    /// The triangles of all the colliders, in world space.
    [[nodiscard]] const std::vector<Triangle>& triangles() const { return triangles_; }
    [[nodiscard]] const LevelLook& look() const { return look_; }

private:
    io::Level level_;
    std::vector<ColliderDescription> colliders_;
    std::vector<Triangle> triangles_;
    std::unique_ptr<Stage> stage_ = make_game_stage();  ///< Holds the colliders alone, so that a ray meets no craft.
    LevelLook look_;
};

}  // namespace gambol::app::shooter
