#include "games/hover/scenery.hpp"

#include <algorithm>

#include <gambol/core/random.hpp>

#include "games/hover/level_terrain.hpp"

namespace gambol::app::shooter {
namespace {

constexpr int quads = 16;           ///< Along each side of a tile.
constexpr int finest_tile = 16;     ///< m
constexpr int coarsest_tile = 256;  ///< m
constexpr Color regolith = rgb(0xb9b6b2);

Sky sky_of(const MoonSettings& settings) {
    const auto toward = [](float compass, float elevation) {
        return bearing(compass) * std::cos(radians(elevation)) + unit_y * std::sin(radians(elevation));
    };
    Sky sky = space_sky();
    sky.sun_direction = toward(settings.sun_bearing, settings.sun_elevation);
    sky.sun = {1.45f, 1.4f, 1.3f};  // Brighter than white, since level ground catches little of a low sun.
    sky.sky_light = rgb(0x4c5674);
    sky.ground_light = rgb(0x5c5a60);
    sky.planet_direction = toward(-24.0f, 15.5f);
    sky.planet_radius = 0.13f;
    return sky;
}

/// Bakes the long shadows of hills and crater rims, which reach beyond the shadow map.
std::vector<float> cast_hill_shadows(const Moon& moon, Vec3 sun) {
    std::vector<float> shade(std::size_t{Moon::samples} * Moon::samples);
    for (int index = 0; index < Moon::samples * Moon::samples; ++index) {
        const Position origin = to_position(moon.sample(index % Moon::samples, index / Moon::samples));
        float reach = 3.0f;
        for (int sample = 0; sample < 14; ++sample) {
            reach *= 1.35f;
            const Position along = origin + sun * reach;
            const float buried = (moon.ground_at(along) - along).y / reach;
            shade[index] = std::max(shade[index], saturate(0.5f + 14.0f * buried));
        }
    }
    return shade;
}

Random random_for(Vec2 cell) {
    return {hash_combine(static_cast<std::int64_t>(cell.x), static_cast<std::int64_t>(cell.y))};
}

/// Returns the height (m) of bumps and pits that affect only the shading. Detail finer than the vertex spacing `step`
/// is left out.
float roughness(Vec2 place, float step) {
    const float mountain = saturate((std::max(std::abs(place.x), std::abs(place.y)) - Moon::barrier_at) / 20.0f);
    float height = 4.5f * mountain * noise(place / 13.0f, 20) + (step <= 4.0f ? 0.3f * noise(place / 8.3f, 21) : 0.0f);
    if (step <= 2.0f) {
        constexpr float cell_size = 17.0f;
        const Vec2 cell{std::floor(place.x / cell_size), std::floor(place.y / cell_size)};
        Random random = random_for(cell);
        const Vec2 center = (cell + Vec2{random.between(0.35f, 0.65f), random.between(0.35f, 0.65f)}) * cell_size;
        const float radius = random.between(1.8f, 4.2f);
        const float out = length(place - center) / radius;
        height += 0.2f * radius * (out < 1.0f ? 1.25f * out * out - 1.0f : 0.25f * saturate((1.4f - out) / 0.4f));
    }
    return height + (step <= 1.0f ? 0.085f * noise(place / 1.7f, 22) : 0.0f);
}

Color soil_at(Vec2 place, float height) {
    const float tone = 0.1f * noise(place / 140.0f, 31) + 0.05f * noise(place / 31.0f, 32);
    const Color tinted = mix(regolith, rgb(0xa4abb8), saturate(0.5f + noise(place / 210.0f, 33)));
    return shaded(tinted, 0.95f + tone + std::clamp(0.008f * std::min(height, 20.0f - height), -0.27f, 0.08f));
}

/// Adds small stones, which give a sense of speed.
void scatter_pebbles(const Moon& moon, Vec2 corner, MeshBuilder& mesh) {
    Random random = random_for(corner);
    mesh.color(shaded(regolith, 0.78f));
    for (int pebble = 0; pebble < 4; ++pebble) {
        const Vec3 base = to_vec3(moon.ground_at(corner + Vec2{random.unit(), random.unit()} * finest_tile));
        const float size = 0.14f + 0.4f * square(random.unit());
        const float turn = random.between(0.0f, 90.0f);
        const Vec3 top = base + (unit_y * 0.6f + random.in_cube() * 0.3f) * size;
        const auto foot = [&](float angle) { return base + bearing(turn + angle) * size - unit_y * 0.06f; };
        for (const float angle : {0.0f, 90.0f, 180.0f, 270.0f}) {
            mesh.triangle(foot(angle + 90.0f), foot(angle), top);
        }
    }
}

/// A fence of light that shows where the barrier is, as the view comes near.
void draw_barrier(const Moon& moon, const Position& eye, Scene& scene) {
    constexpr float gap = 6.0f;
    constexpr float seen_from = 70.0f;
    for (const Vec3 outward : {unit_x, -unit_x, unit_z, -unit_z}) {
        const Vec3 along = cross(outward, unit_y);
        const float nearest = std::round(dot(to_vec3(eye), along) / gap);
        for (int post = -10; post <= 10; ++post) {
            const Vec3 place = outward * Moon::barrier_at + along * ((nearest + static_cast<float>(post)) * gap);
            const Position foot = moon.ground_at(to_position(place));
            if (const float strength = 1.0f - distance(foot, eye) / seen_from; strength > 0.0f) {
                const Color color = faded(palette::orange, strength);
                scene.plume(foot, foot + unit_y * 18.0f, {0.3f, 0.1f}, color);
                scene.beam(foot + unit_y * 2.5f, moon.ground_at(foot + along * gap) + unit_y * 2.5f, 0.15f, color);
            }
        }
    }
}

}  // namespace

Scenery::Scenery(const Moon& moon, std::span<const ColliderDescription> boulders)
    : moon_(&moon), sky_(sky_of(moon.settings())) {
    if (moon.level() == nullptr) {
        shade_ = cast_hill_shadows(moon, sky_.sun_direction);
    }
    std::map<std::pair<long, long>, MeshBuilder> districts;
    for (const ColliderDescription& boulder : boulders) {
        const Position& place = boulder.pose.position;
        districts[{std::lround(place.x / 180.0), std::lround(place.z / 180.0)}].color(rgb(0x807c7c)).collider(boulder);
    }
    for (auto& [place, district] : districts) {
        boulders_.push_back(district.build());
    }
}

float Scenery::shade_at(Vec2 place) const {
    const Vec2 grid = (place + Vec2{Moon::half_size, Moon::half_size}) / Moon::spacing;
    const int x = std::min(static_cast<int>(grid.x), Moon::cells - 1);
    const int z = std::min(static_cast<int>(grid.y), Moon::cells - 1);
    const auto row = [&](int at) {
        return mix(shade_[at * Moon::samples + x], shade_[at * Moon::samples + x + 1], grid.x - static_cast<float>(x));
    };
    return mix(row(z), row(z + 1), grid.y - static_cast<float>(z));
}

Mesh Scenery::build_tile(const Tile& tile) const {
    const Vec2 corner{static_cast<float>(tile[0]), static_cast<float>(tile[1])};
    const float step = static_cast<float>(tile[2]) / quads;
    const auto slope = [&](Vec2 place, Vec2 along) {
        const Vec2 wide = along * std::max(0.5f * step, 3.0f);
        const Vec2 narrow = along * (0.5f * step);
        return (moon_->ground_at(place + wide) - moon_->ground_at(place - wide)).y / (2.0f * length(wide)) +
               (roughness(place + narrow, step) - roughness(place - narrow, step)) / step;
    };

    // An extra ring of vertices hangs down as a skirt, which hides the cracks between tiles of different sizes.
    constexpr std::uint32_t row = quads + 3;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (int z = -1; z <= quads + 1; ++z) {
        for (int x = -1; x <= quads + 1; ++x) {
            const Vec2 asked{static_cast<float>(x), static_cast<float>(z)};
            const Vec2 held{std::clamp<float>(asked.x, 0, quads), std::clamp<float>(asked.y, 0, quads)};
            const Vec2 place = corner + held * step;
            const Vec3 ground = to_vec3(moon_->ground_at(place));
            const Vec3 normal = normalized(Vec3{-slope(place, {1, 0}), 1.0f, -slope(place, {0, 1})});
            // To shade a vertex, turn its normal perpendicular to the sun. That removes the sunlight and leaves the
            // ambient light.
            const float sunlight = std::max(0.0f, dot(normal, sky_.sun_direction));
            const auto here = static_cast<std::uint32_t>(vertices.size());
            vertices.push_back({ground - unit_y * (asked == held ? 0.0f : 0.4f * step),
                                normal - sky_.sun_direction * (sunlight * shade_at(place)), soil_at(place, ground.y)});
            if (x <= quads && z <= quads) {
                indices.insert(indices.end(), {here, here + row, here + row + 1, here, here + row + 1, here + 1});
            }
        }
    }
    MeshBuilder mesh;
    mesh.add(vertices, indices);
    for (int z = 0; z < tile[2] && tile[2] <= 2 * finest_tile; z += finest_tile) {
        for (int x = 0; x < tile[2]; x += finest_tile) {
            scatter_pebbles(*moon_, corner + Vec2{static_cast<float>(x), static_cast<float>(z)}, mesh);
        }
    }
    return mesh.build();
}

void Scenery::draw_tile(const Tile& tile, const Position& eye, Quality quality, Scene& scene) {
    const auto [x, z, width] = tile;
    const int half = width / 2;
    const double reach = (quality == Quality::low ? 0.95 : 1.9) * width;
    const int finest = quality == Quality::low ? 2 * finest_tile : finest_tile;
    if (width > finest && std::hypot(eye.x - (x + half), eye.z - (z + half)) < reach) {
        for (int part = 0; part < 4; ++part) {
            draw_tile({x + part % 2 * half, z + part / 2 * half, half}, eye, quality, scene);
        }
        return;
    }
    Mesh& mesh = tiles_[tile];
    mesh = mesh ? mesh : build_tile(tile);
    scene.mesh(mesh, {}, {.gloss = 0.0f, .casts_shadow = false});
}

void Scenery::draw(const Position& eye, Quality quality, Scene& scene) {
    draw_barrier(*moon_, eye, scene);
    if (const LevelTerrain* level = moon_->level()) {
        level->look().draw(scene);
        scene.sky = sky_;
        return;
    }
    scene.sky = sky_;
    constexpr int edge = static_cast<int>(Moon::half_size);
    for (int z = -edge; z < edge; z += coarsest_tile) {
        for (int x = -edge; x < edge; x += coarsest_tile) {
            draw_tile({x, z, coarsest_tile}, eye, quality, scene);
        }
    }
    std::erase_if(tiles_, [&](const auto& entry) {
        const auto [x, z, width] = entry.first;
        return std::hypot(eye.x - x, eye.z - z) > 6.5 * width;
    });
    for (const Mesh& district : boulders_) {
        scene.mesh(district, {}, {.gloss = 0.0f});
    }
}

}  // namespace gambol::app::shooter
