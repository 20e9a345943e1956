#include "games/hover/level_terrain.hpp"

#include "common/warn.hpp"
#include "games/hover/moon.hpp"

namespace gambol::app::shooter {

Result<std::shared_ptr<const LevelTerrain>> LevelTerrain::load(const std::string& path) {
    Result<io::Level> level = io::load_level(path, {}, io::LevelContents::visuals);
    if (!level) {
        return level.error();
    }
    for (const std::string& warning : level->warnings) {
        warn(warning);
    }
    auto terrain = std::make_shared<LevelTerrain>();
    for (const io::LevelCollider& each : level->colliders) {
        if (is_zone(each.description.surface)) {
            continue;
        }
        ColliderDescription collider = each.description;
        collider.surface.friction = dust.friction;
        collider.layer = layer::scenery;
        if (const Result<BodyId> added = terrain->stage_->add({collider}); !added) {
            return Error{path + ": " + each.name + ": " + added.error().message};
        }
        const MeshShape mesh = tessellate(collider.shape);
        const auto corner = [&](std::uint32_t index) { return to_vec3(to_world(collider.pose, mesh.vertices[index])); };
        for (const auto& [a, b, c] : mesh.triangles) {
            terrain->triangles_.push_back({corner(a), corner(b), corner(c)});
        }
        terrain->colliders_.push_back(collider);
        // Add the back faces too. A rigid body passes through a mesh from behind, and a level's walls may face either
        // way.
        if (auto* back = std::get_if<MeshShape>(&collider.shape)) {
            for (auto& [a, b, c] : back->triangles) {
                std::swap(b, c);
            }
            terrain->colliders_.push_back(std::move(collider));
        }
    }
    terrain->look_ = LevelLook(*level);
    level->meshes.clear();
    level->images.clear();
    terrain->level_ = *std::move(level);
    return std::shared_ptr<const LevelTerrain>(std::move(terrain));
}

std::optional<Position> LevelTerrain::ground_at(const Position& place) const {
    constexpr float margin = 1.0f;  // m, so that the ray starts and ends clear of the level.
    const float depth = (bounds().max - bounds().min).y + 2.0f * margin;
    const std::optional<Hit> hit =
        stage_->world().cast_ray({{place.x, bounds().max.y + margin, place.z}, unit_y * -depth}, {});
    return hit ? std::optional(Position{place.x, hit->point.y, place.z}) : std::nullopt;
}

}  // namespace gambol::app::shooter
