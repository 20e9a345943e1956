#include "audit/grounds.hpp"

#include <cmath>
#include <cstdlib>

#include <gambol/core/portable_math.hpp>

namespace gambol::app {
namespace {

/// Makes a square site of `side` (m) around the origin, with four walls and nothing else.
Site make_enclosure(float side) {
    constexpr float wall_height = 12.0f;
    const float half = 0.5f * side;
    Site site{.bounds = {{-half - 1.0, -wall_height, -half - 1.0}, {half + 1.0, wall_height, half + 1.0}}};
    for (const Vec3 outward : {unit_x, unit_z, -unit_x, -unit_z}) {
        const Vec3 size = (unit_x + unit_z - abs_each(outward)) * side + Vec3{1.0f, wall_height, 1.0f};
        site.colliders.push_back({BoxShape{size}, {to_position(outward * (half + 0.5f))}});
    }
    return site;
}

/// Returns the centres of `count` by `count` squares of `size` (m), around the origin and at `height` (m).
std::vector<Position> grid_of(int count, float size, double height) {
    std::vector<Position> middles;
    for (int row = 0; row < count; ++row) {
        for (int column = 0; column < count; ++column) {
            middles.push_back({size * (column - 0.5 * (count - 1)), height, size * (row - 0.5 * (count - 1))});
        }
    }
    return middles;
}

/// Adds places to stand on a grid, at the heights that `height_at` gives.
void add_places(float side, float spacing, FunctionRef<float(float, float)> height_at, Site& site) {
    const int count = static_cast<int>(0.4f * side / spacing);
    for (int row = -count; row <= count; ++row) {
        for (int column = -count; column <= count; ++column) {
            const float x = spacing * static_cast<float>(column);
            const float z = spacing * static_cast<float>(row);
            site.places.push_back({x, height_at(x, z), z});
        }
    }
}

constexpr auto level_ground = [](float /*x*/, float /*z*/) { return 0.0f; };

/// Samples a height field from `height_at`, whose X and Z are measured from the centre of the field.
HeightFieldShape sample(float side, float spacing, FunctionRef<float(float, float)> height_at) {
    HeightFieldShape field{static_cast<std::uint32_t>(std::lround(side / spacing)) + 1, spacing};
    for (std::uint32_t z = 0; z < field.side; ++z) {
        for (std::uint32_t x = 0; x < field.side; ++x) {
            field.heights.push_back(height_at(spacing * static_cast<float>(x) - 0.5f * side,
                                              spacing * static_cast<float>(z) - 0.5f * side));
        }
    }
    return field;
}

ColliderDescription slab(float side) { return {BoxShape{{side, 1.0f, side}}, {{0.0, -0.5, 0.0}}}; }

MeshShape desk() {
    MeshShape mesh;
    append(BoxShape{{1.6f, 0.04f, 0.8f}}, unit_y * 0.74f, {}, mesh);
    append(BoxShape{{0.55f, 0.35f, 0.04f}}, {0.0f, 1.05f, -0.2f}, {}, mesh);
    append(CylinderShape{0.03f, 0.2f}, {0.0f, 0.85f, -0.22f}, {}, mesh);
    for (const float x : {-0.75f, 0.75f}) {
        for (const float z : {-0.35f, 0.35f}) {
            append(CylinderShape{0.025f, 0.72f}, {x, 0.36f, z}, {}, mesh);
        }
    }
    for (int key = 0; key < 30; ++key) {
        const std::div_t place = std::div(key, 10);
        append(BoxShape{{0.02f, 0.01f, 0.02f}},
               {0.025f * static_cast<float>(place.rem), 0.765f, 0.2f + 0.025f * static_cast<float>(place.quot)}, {},
               mesh);
    }
    return mesh;
}

MeshShape chair() {
    MeshShape mesh;
    append(CylinderShape{0.24f, 0.08f}, unit_y * 0.46f, {}, mesh);
    append(CylinderShape{0.03f, 0.36f}, unit_y * 0.26f, {}, mesh);
    append(BoxShape{{0.42f, 0.5f, 0.06f}}, {0.0f, 0.8f, 0.24f}, {}, mesh);
    for (int leg = 0; leg < 5; ++leg) {
        const Quat outward = from_axis_angle(unit_y, 0.4f * pi * static_cast<float>(leg));
        append(BoxShape{{0.3f, 0.03f, 0.04f}}, rotate(outward, {0.15f, 0.08f, 0.0f}), outward, mesh);
        append(SphereShape{0.03f}, rotate(outward, {0.29f, 0.03f, 0.0f}), {}, mesh);
    }
    return mesh;
}

MeshShape plant(Random& random) {
    MeshShape mesh;
    append(CylinderShape{0.2f, 0.4f}, unit_y * 0.2f, {}, mesh);
    for (int tuft = 0; tuft < 6; ++tuft) {
        append(SphereShape{0.15f}, unit_y * 0.8f + multiply_each(random.in_cube(), {0.15f, 0.3f, 0.15f}), {}, mesh);
    }
    return mesh;
}

}  // namespace

Site make_hills(float spacing) {
    constexpr float side = 64.0f;
    const auto height_at = [](float x, float z) {
        return 1.2f * portable::sin(0.21f * x) * portable::cos(0.17f * z) + 0.2f * portable::sin(0.9f * x + 0.7f * z);
    };
    Site site = make_enclosure(side - 2.0f);
    site.colliders.push_back({sample(side, spacing, height_at), {{-0.5 * side, 0.0, -0.5 * side}}});
    add_places(side, 6.0f, height_at, site);
    return site;
}

Site make_tiled_floor() {
    constexpr int tiles = 24;
    constexpr float tile = 2.0f;
    Site site = make_enclosure(tiles * tile);
    for (const Position& center : grid_of(tiles, tile, -0.25)) {
        site.colliders.push_back({BoxShape{{tile, 0.5f, tile}}, {center}});
    }
    add_places(tiles * tile, 6.0f, level_ground, site);
    return site;
}

Site make_rock_field(int points) {
    constexpr int rocks = 16;
    constexpr float spacing = 2.0f;
    Site site = make_enclosure(rocks * spacing);
    site.colliders.push_back(slab(rocks * spacing));
    Random random;
    for (const Position& center : grid_of(rocks, spacing, 0.05)) {
        const Vec3 radii{random.between(0.3f, 0.6f), random.between(0.15f, 0.6f), random.between(0.3f, 0.6f)};
        ConvexShape rock;
        while (std::ssize(rock.points) < points) {
            rock.points.push_back(multiply_each(normalized(random.in_cube(), unit_y), radii));
        }
        site.colliders.push_back({std::move(rock), {center, from_axis_angle(unit_y, random.between(-pi, pi))}});
    }
    add_places(rocks * spacing, 2.0f * spacing, level_ground, site);
    return site;
}

Site make_scanned_ground(float spacing, float roughness) {
    constexpr float samples = 300.0f;
    const float side = samples * spacing;
    Random random;
    const auto height_at = [&](float /*x*/, float /*z*/) { return random.between(-roughness, roughness); };
    MeshShape mesh;
    append(sample(side, spacing, height_at), {-0.5f * side, 0.0f, -0.5f * side}, {}, mesh);
    Site site = make_enclosure(side);
    site.colliders.push_back({std::move(mesh)});
    add_places(side, 0.2f * side, level_ground, site);
    return site;
}

Site make_office() {
    constexpr int bays = 6;
    constexpr float bay = 3.5f;
    Site site = make_enclosure(bays * bay);
    site.colliders.push_back(slab(bays * bay));
    Random random;
    for (const Position& middle : grid_of(bays, bay, 0.0)) {
        site.colliders.push_back({desk(), {middle}});
        site.colliders.push_back({chair(), {middle + unit_z * 0.8f, from_axis_angle(unit_y, random.between(-1, 1))}});
        site.colliders.push_back({plant(random), {middle + unit_x * 1.1f}});
    }
    add_places(bays * bay, bay, level_ground, site);
    return site;
}

}  // namespace gambol::app
