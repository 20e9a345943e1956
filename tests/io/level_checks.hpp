#pragma once

#include <gambol/io/level.hpp>
#include <gambol/world/static_world.hpp>

#include "support/checks.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::test {

/// Loads `bytes` as a file of this name.
inline Result<io::Level> load(const std::string& name, std::string_view bytes, const io::LevelLimits& limits = {}) {
    const ScratchFolder folder;
    return io::load_level(folder.write(name, bytes), limits);
}

/// The triangles of all a level's colliders, in world space.
inline std::vector<Triangle> triangles_of(const io::Level& level) {
    std::vector<Triangle> triangles;
    for (const io::LevelCollider& collider : level.colliders) {
        const MeshShape mesh = tessellate(collider.description.shape);
        const auto corner = [&](std::uint32_t at) {
            return to_vec3(to_world(collider.description.pose, mesh.vertices[at]));
        };
        for (const auto& [a, b, c] : mesh.triangles) {
            triangles.push_back({corner(a), corner(b), corner(c)});
        }
    }
    return triangles;
}

inline StaticWorld world_of(const io::Level& level) {
    StaticWorld world;
    for (const io::LevelCollider& collider : level.colliders) {
        EXPECT_TRUE(succeeded(world.add(collider.description)));
    }
    return world;
}

/// Of colliders, nodes or markers.
template <class Named> std::vector<std::string> names_of(const std::vector<Named>& things) {
    std::vector<std::string> names;
    names.reserve(things.size());
    for (const Named& thing : things) {
        names.push_back(thing.name);
    }
    return names;
}

/// m², seen from above. A triangle that faces down counts against it.
inline float area_facing_up(const io::Level& level) {
    float area = 0.0f;
    for (const Triangle& triangle : triangles_of(level)) {
        area += 0.5f * area_normal(triangle).y;
    }
    return area;
}

}  // namespace gambol::test
