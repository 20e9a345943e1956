#include "games/hover/navigation.hpp"

#include <algorithm>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include "games/hover/level_terrain.hpp"

namespace gambol::app::shooter {
namespace {

constexpr float cell_size = 0.6f;     ///< m
constexpr float cell_height = 0.3f;   ///< m
constexpr int climb = 2;              ///< Cells.
constexpr float least_upward = 0.7f;  ///< The least Y of a walkable normal: about 45 degrees.
constexpr float half_height = 60.0f;
constexpr unsigned char patrolled = 1;  ///< The Recast area inside the circle.

using Floats = std::array<float, 3>;

template <class T> using Owned = std::unique_ptr<T, void (*)(T*)>;

Floats floats(Vec3 v) { return {v.x, v.y, v.z}; }

/// The ground is walkable; the sides and tops of obstacles are not.
void rasterize(const Moon& moon, std::span<const ColliderDescription> obstacles, Vec3 center, float radius,
               rcContext& context, rcHeightfield& voxels) {
    const auto add = [&](Vec3 a, Vec3 b, Vec3 c, unsigned char area) {
        rcRasterizeTriangle(&context, floats(a).data(), floats(b).data(), floats(c).data(), area, voxels, climb);
    };
    const auto index = [](float coordinate) {
        return static_cast<int>((coordinate + Moon::half_size) / Moon::spacing);
    };
    if (const LevelTerrain* level = moon.level()) {
        for (const Triangle& triangle : level->triangles()) {
            const bool is_floor = std::abs(normalized(area_normal(triangle)).y) > least_upward;
            add(triangle.a, triangle.b, triangle.c, is_floor ? RC_WALKABLE_AREA : RC_NULL_AREA);
        }
    } else {
        for (int z = index(center.z - radius); z <= index(center.z + radius); ++z) {
            for (int x = index(center.x - radius); x <= index(center.x + radius); ++x) {
                add(moon.sample(x, z), moon.sample(x, z + 1), moon.sample(x + 1, z + 1), RC_WALKABLE_AREA);
                add(moon.sample(x, z), moon.sample(x + 1, z + 1), moon.sample(x + 1, z), RC_WALKABLE_AREA);
            }
        }
    }
    for (const ColliderDescription& obstacle : obstacles) {
        constexpr float widest_obstacle = 100.0f;
        if (distance(obstacle.pose.position, to_position(center)) > radius + widest_obstacle) {
            continue;
        }
        const MeshShape mesh = tessellate(obstacle.shape, obstacle.scale, 12);
        const auto corner = [&](std::uint32_t at) { return to_vec3(to_world(obstacle.pose, mesh.vertices[at])); };
        for (const auto& [a, b, c] : mesh.triangles) {
            add(corner(a), corner(b), corner(c), RC_NULL_AREA);
        }
    }
}

/// Recast's stages, from triangles to convex polygons.
bool build_polygons(const Moon& moon, std::span<const ColliderDescription> obstacles, const CapsuleShape& walker,
                    Vec3 center, float radius, rcPolyMesh& polygons) {
    rcContext context(false);
    const Owned<rcHeightfield> voxels(rcAllocHeightfield(), rcFreeHeightField);
    const Owned<rcCompactHeightfield> floor(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const Vec3 reach{radius + 3.0f, half_height, radius + 3.0f};
    const int width = static_cast<int>(2.0f * reach.x / cell_size) + 1;
    if (!rcCreateHeightfield(&context, *voxels, width, width, floats(center - reach).data(),
                             floats(center + reach).data(), cell_size, cell_height)) {
        return false;
    }
    rasterize(moon, obstacles, center, reach.x, context, *voxels);
    const int headroom = static_cast<int>(std::ceil(walker.height / cell_height));
    rcFilterWalkableLowHeightSpans(&context, headroom, *voxels);
    if (!rcBuildCompactHeightfield(&context, headroom, climb, *voxels, *floor) ||
        !rcErodeWalkableArea(&context, static_cast<int>(std::ceil(walker.radius / cell_size)) + 1, *floor)) {
        return false;
    }
    rcMarkCylinderArea(&context, floats(center - unit_y * half_height).data(), radius, 2.0f * half_height, patrolled,
                       *floor);
    return rcBuildRegionsMonotone(&context, *floor, 0, 64, 400) &&
           rcBuildContours(&context, *floor, 1.0f, 20, *contours) &&
           rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, polygons);
}

}  // namespace

PatrolArea::PatrolArea(const Moon& moon, std::span<const ColliderDescription> obstacles, const CapsuleShape& walker,
                       const Position& center, float radius)
    : mesh_(dtAllocNavMesh(), dtFreeNavMesh), query_(nullptr, dtFreeNavMeshQuery) {
    const Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    if (!build_polygons(moon, obstacles, walker, to_vec3(center), radius, *polygons)) {
        return;
    }
    for (int index = 0; index < polygons->npolys; ++index) {
        polygons->flags[index] = polygons->areas[index] == patrolled ? 1 : 0;  // Detour walks where a flag is set.
    }
    dtNavMeshCreateParams params{};
    params.verts = polygons->verts;
    params.vertCount = polygons->nverts;
    params.polys = polygons->polys;
    params.polyFlags = polygons->flags;
    params.polyAreas = polygons->areas;
    params.polyCount = polygons->npolys;
    params.nvp = polygons->nvp;
    std::copy_n(polygons->bmin, 3, params.bmin);
    std::copy_n(polygons->bmax, 3, params.bmax);
    params.walkableHeight = walker.height;
    params.walkableRadius = walker.radius;
    params.walkableClimb = climb * cell_height;
    params.cs = cell_size;
    params.ch = cell_height;

    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) {
        return;
    }
    if (dtStatusFailed(mesh_->init(data, size, DT_TILE_FREE_DATA))) {
        dtFree(data);
        return;
    }
    query_.reset(dtAllocNavMeshQuery());
    if (dtStatusFailed(query_->init(mesh_.get(), 512))) {
        query_.reset();
    }
}

Path PatrolArea::find_path(const Position& from, const Position& to) {
    if (!query_) {
        return {};
    }
    const dtQueryFilter filter;
    const auto nearest = [&](const Position& place) {
        std::pair<dtPolyRef, Floats> found{};
        query_->findNearestPoly(floats(to_vec3(place)).data(), floats(splat(8.0f)).data(), &filter, &found.first,
                                found.second.data());
        return found;
    };
    const auto [first, start] = nearest(from);
    const auto [last, end] = nearest(to);
    std::array<dtPolyRef, 64> corridor{};
    std::array<float, 3 * Path::capacity()> corners{};
    int count = 0;
    if (dtStatusFailed(query_->findPath(first, last, start.data(), end.data(), &filter, corridor.data(), &count,
                                        corridor.size())) ||
        dtStatusFailed(query_->findStraightPath(start.data(), end.data(), corridor.data(), count, corners.data(),
                                                nullptr, nullptr, &count, Path::capacity()))) {
        return {};
    }
    Path path;
    for (int index = 0; index < count; ++index) {
        path.push_back({corners[3 * index], corners[3 * index + 1], corners[3 * index + 2]});
    }
    return path;
}

}  // namespace gambol::app::shooter
