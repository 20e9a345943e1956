#pragma once

#include <map>

#include "games/hover/moon.hpp"
#include "shell/game.hpp"

namespace gambol::app::shooter {

/// How a moon looks: its sky, ground, boulders and barrier. The ground is a quadtree of tiles, finer near the view.
class Scenery {
public:
    /// `moon` must outlive it.
    Scenery(const Moon& moon, std::span<const ColliderDescription> boulders);

    void draw(const Position& eye, Quality quality, Scene& scene);

private:
    /// A tile's least X, least Z and width, in metres.
    using Tile = std::array<int, 3>;

    /// 0..1: how far the hills hide the sun from this place.
    [[nodiscard]] float shade_at(Vec2 place) const;
    [[nodiscard]] Mesh build_tile(const Tile& tile) const;
    void draw_tile(const Tile& tile, const Position& eye, Quality quality, Scene& scene);

    const Moon* moon_;
    Sky sky_;
    std::vector<float> shade_;  ///< At each point of the moon's grid.
    std::vector<Mesh> boulders_;
    std::map<Tile, Mesh> tiles_;
};

}  // namespace gambol::app::shooter
