// A VR player may teleport only to where they could walk, by a Detour navigation mesh. The level is a yard with a fence
// across it: the arc flies over the fence, and the mesh has no way round.

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <cstdio>

#include <gambol/vr.hpp>

using namespace gambol;

namespace {

std::array<float, 3> floats(const Position& point) {
    const Vec3 v = to_vec3(point);
    return {v.x, v.y, v.z};
}

// [rules]
class OnNavigationMesh final : public vr::TeleportRules {
public:
    OnNavigationMesh(const dtNavMeshQuery& query, const vr::Player& player) : query_(query), player_(player) {}

    [[nodiscard]] bool allows(const Position& target) const override {
        // The player may stand nearer to a wall than the mesh goes. The target has to be on it.
        std::array<float, 3> from{};
        std::array<float, 3> to{};
        const dtPolyRef start = nearest(player_.state().feet, 1.0f, from);
        const dtPolyRef end = nearest(target, 0.01f, to);
        std::array<dtPolyRef, 64> path{};
        int length = 0;
        query_.findPath(start, end, from.data(), to.data(), &filter_, path.data(), &length, path.size());
        return end != 0 && length > 0 && path[length - 1] == end &&
               std::hypot(to[0] - target.x, to[2] - target.z) < 0.01;
    }

private:
    dtPolyRef nearest(const Position& point, float reach, std::array<float, 3>& found) const {
        const std::array half_size{reach, 0.3f, reach};
        dtPolyRef polygon = 0;
        query_.findNearestPoly(floats(point).data(), half_size.data(), &filter_, &polygon, found.data());
        return polygon;
    }

    const dtNavMeshQuery& query_;
    const vr::Player& player_;
    dtQueryFilter filter_;
};
// [/rules]

/// Stands for the mesh that a game bakes for its enemies. It uses Recast's usual stages.
bool bake(std::span<const ColliderDescription> level, dtNavMesh& mesh) {
    constexpr float cell = 0.1f;  // m. The next three are in cells.
    constexpr int headroom = 18;
    constexpr int climb = 3;
    constexpr int radius = 3;
    constexpr int side = 200;
    const std::array low{-10.0f, -2.0f, -10.0f};
    const std::array high{10.0f, 4.0f, 10.0f};
    rcContext context(false);
    const std::unique_ptr<rcHeightfield, void (*)(rcHeightfield*)> voxels(rcAllocHeightfield(), rcFreeHeightField);
    const std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield*)> floor(rcAllocCompactHeightfield(),
                                                                                       rcFreeCompactHeightfield);
    const std::unique_ptr<rcContourSet, void (*)(rcContourSet*)> contours(rcAllocContourSet(), rcFreeContourSet);
    const std::unique_ptr<rcPolyMesh, void (*)(rcPolyMesh*)> polygons(rcAllocPolyMesh(), rcFreePolyMesh);

    bool made = rcCreateHeightfield(&context, *voxels, side, side, low.data(), high.data(), cell, cell);
    for (const ColliderDescription& part : level) {
        const MeshShape faces = tessellate(part.shape, part.scale);
        for (const auto& triangle : faces.triangles) {
            const auto corner = [&](int index) { return to_world(part.pose, faces.vertices[triangle[index]]); };
            const bool level_top = normalized(cross(corner(1) - corner(0), corner(2) - corner(0))).y > 0.7f;
            made = made && rcRasterizeTriangle(&context, floats(corner(0)).data(), floats(corner(1)).data(),
                                               floats(corner(2)).data(), level_top ? RC_WALKABLE_AREA : RC_NULL_AREA,
                                               *voxels, 1);
        }
    }
    if (!made || !rcBuildCompactHeightfield(&context, headroom, climb, *voxels, *floor) ||
        !rcErodeWalkableArea(&context, radius, *floor) || !rcBuildRegionsMonotone(&context, *floor, 0, 0, 0) ||
        !rcBuildContours(&context, *floor, 1.0f, 0, *contours) ||
        !rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons)) {
        return false;
    }
    std::fill_n(polygons->flags, polygons->npolys, 1);

    dtNavMeshCreateParams tile{};
    tile.verts = polygons->verts;
    tile.polys = polygons->polys;
    tile.polyFlags = polygons->flags;
    tile.polyAreas = polygons->areas;
    tile.vertCount = polygons->nverts;
    tile.polyCount = polygons->npolys;
    tile.nvp = polygons->nvp;
    tile.cs = tile.ch = cell;
    std::ranges::copy(low, tile.bmin);
    std::ranges::copy(high, tile.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&tile, &data, &size) && dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

/// Aims the right hand `yaw` degrees to the left, and goes there if it may. Returns the metres that the feet moved.
float teleport(float yaw, vr::Player& player) {
    const Position before = player.state().feet;
    vr::Input input;
    input.tracking.hands.right.rotation = from_euler({radians(20), radians(yaw), 0});
    for (int tick = 0; tick < 45; ++tick) {
        input.commands.aim_teleport = tick < 5 ? std::optional{vr::Side::right} : std::nullopt;
        EventBuffer<vr::Event, 64> events;
        player.before_physics(input, 1.0f / 90, events);
        player.after_physics(events);
    }
    return distance(player.state().feet, before);
}

}  // namespace

int main() {
    const ColliderDescription level[] = {{BoxShape{{19, 1, 19}}, {{0, -0.5, 0}}},
                                         {BoxShape{{19, 1, 0.1f}}, {{0, 0.5, -2}}}};
    StaticWorld world;
    for (const ColliderDescription& part : level) {
        static_cast<void>(world.add(part));
    }
    dtNavMesh mesh;
    dtNavMeshQuery query;
    Result<vr::Player> player = vr::Player::create({.locomotion_mode = vr::LocomotionMode::logical}, world, nullptr);
    if (!player || !bake(level, mesh) || dtStatusFailed(query.init(&mesh, 256))) {
        return 1;
    }

    // [rules]
    const OnNavigationMesh rules(query, *player);
    player->set_teleport_rules(&rules);
    // [/rules]
    const float over_the_fence = teleport(0, *player);
    const float across_the_yard = teleport(90, *player);
    player->set_teleport_rules(nullptr);
    const float without_the_mesh = teleport(0, *player);

    std::printf("over the fence: %.1f m; across the yard: %.1f m; over the fence without the mesh: %.1f m\n",
                over_the_fence, across_the_yard, without_the_mesh);
    return over_the_fence < 0.1f && across_the_yard > 3 && without_the_mesh > 3 ? 0 : 1;
}
