#include "games/hover/moon.hpp"

#include <algorithm>

#include <gambol/core/easing.hpp>
#include <gambol/core/random.hpp>

#include "games/hover/level_terrain.hpp"

namespace gambol::app::shooter {
namespace {

constexpr float basin_radius = 125.0f;

Vec2 place_of(int x, int z) {
    return {static_cast<float>(x) * Moon::spacing - Moon::half_size,
            static_cast<float>(z) * Moon::spacing - Moon::half_size};
}

int index_below(float coordinate) {
    return static_cast<int>(std::clamp((coordinate + Moon::half_size) / Moon::spacing, 0.0f, Moon::cells - 1.0f));
}

float land_height(Vec2 place, std::uint64_t seed) {
    const float hills = 9.0f * noise(place / 170.0f, seed) + 2.6f * noise(place / 61.0f, seed + 1);
    const float ripples = 0.35f * noise(place / 17.0f, seed + 2);
    const float edge = std::max(std::abs(place.x), std::abs(place.y));
    const float peaks = 42.0f + 22.0f * noise(place / 75.0f, seed + 3) + 7.0f * noise(place / 23.0f, seed + 4);
    return hills * smooth_step(length(place), 0.5f * basin_radius, 1.6f * basin_radius) + ripples +
           peaks * smooth_step(edge, Moon::barrier_at - 15.0f, Moon::half_size);
}

}  // namespace

void visit_fields(MoonSettings& settings, FieldVisitor& field) {
    field(
        {"terrain_variant", "", {}, "This number seeds the generated terrain, so each value gives another landscape."},
        settings.terrain_variant);
    field({"sun_bearing", "degrees", between(-360, 360), "The sun's compass direction, measured clockwise from -Z."},
          settings.sun_bearing);
    field({"sun_elevation", "degrees", between(5, 90), "The sun's angle above the horizon."}, settings.sun_elevation);
    field({"terrain",
           "",
           {},
           "If given, this level file replaces the generated terrain. The path is relative to the mission file."},
          settings.terrain);
}

float noise(Vec2 point, std::uint64_t seed) {
    const Vec2 corner{std::floor(point.x), std::floor(point.y)};
    const auto at = [&](std::int64_t dx, std::int64_t dy) {
        const auto x = static_cast<std::uint64_t>(static_cast<std::int64_t>(corner.x) + dx);
        const auto y = static_cast<std::uint64_t>(static_cast<std::int64_t>(corner.y) + dy);
        return Random{scramble(seed) + x * 0x1000193U + y * 0x100000001b3U}.between(-1.0f, 1.0f);
    };
    const float across = smooth_step(point.x - corner.x);
    return mix(mix(at(0, 0), at(1, 0), across), mix(at(0, 1), at(1, 1), across), smooth_step(point.y - corner.y));
}

Moon::Moon(const MoonSettings& settings) : settings_(settings) {
    if (settings.level) {
        return;
    }
    heights_.resize(std::size_t{samples} * samples);
    Random random{settings.terrain_variant};
    const std::uint64_t seed = random.bits();
    for (int z = 0; z < samples; ++z) {
        for (int x = 0; x < samples; ++x) {
            heights_[z * samples + x] = land_height(place_of(x, z), seed);
        }
    }
    add_crater({}, basin_radius, 13.0f);
    std::vector<std::pair<Vec2, float>> craters{{{}, basin_radius}};
    for (int attempt = 0; attempt < 420; ++attempt) {
        const Vec2 center = Vec2{random.between(-1.0f, 1.0f), random.between(-1.0f, 1.0f)} * barrier_at;
        const float radius = attempt < 40 ? random.between(35.0f, 62.0f) : random.between(13.0f, 28.0f);
        // The slopes of craters that overlap would add up to cliffs.
        const auto crowds = [&](const auto& other) { return length(other.first - center) < other.second + radius; };
        if (std::none_of(craters.begin(), craters.end(), crowds)) {
            craters.emplace_back(center, radius);
            add_crater(center, radius, 0.13f * radius);
        }
    }
}

void Moon::add_crater(Vec2 center, float radius, float depth) {
    const float reach = 1.6f * radius;
    for (int z = index_below(center.y - reach); z <= index_below(center.y + reach) + 1; ++z) {
        for (int x = index_below(center.x - reach); x <= index_below(center.x + reach) + 1; ++x) {
            const float out = length(place_of(x, z) - center) / radius;
            const float wall = smooth_step(out, 0.35f, 1.0f);
            heights_[z * samples + x] += depth * (1.45f * wall - 1.0f - 0.45f * smooth_step(out, 1.0f, 1.6f));
        }
    }
}

Vec3 Moon::sample(int x, int z) const {
    x = std::clamp(x, 0, cells);
    z = std::clamp(z, 0, cells);
    const Vec2 place = place_of(x, z);
    return {place.x, heights_[z * samples + x], place.y};
}

Position Moon::ground_at(const Position& place) const {
    if (level() != nullptr) {
        return level()->ground_at(place).value_or(Position{place.x, level()->bounds().min.y, place.z});
    }
    const Vec3 point = to_vec3(place);
    const int x = index_below(point.x);
    const int z = index_below(point.z);
    const Vec2 fraction = (Vec2{point.x, point.z} - place_of(x, z)) / spacing;
    const auto row = [&](int at) {
        return mix(heights_[at * samples + x], heights_[at * samples + x + 1], saturate(fraction.x));
    };
    return {place.x, mix(row(z), row(z + 1), saturate(fraction.y)), place.z};
}

std::vector<ColliderDescription> Moon::terrain() const {
    if (level() != nullptr) {
        return level()->colliders();
    }
    return {ColliderDescription{HeightFieldShape{samples, spacing, heights_}, {{-half_size, 0.0, -half_size}}, dust}};
}

std::vector<ColliderDescription> Moon::boulders() const {
    Random random{scramble(settings_.terrain_variant)};
    std::vector<ColliderDescription> boulders(level() != nullptr ? 0 : 190);
    for (ColliderDescription& boulder : boulders) {
        const Vec2 place = Vec2{random.between(-1.0f, 1.0f), random.between(-1.0f, 1.0f)} * barrier_at;
        const Vec3 radii{random.between(2.2f, 4.5f), random.between(3.0f, 7.0f), random.between(2.2f, 4.5f)};
        ConvexShape hull;
        for (int corner = 0; corner < 20; ++corner) {
            hull.points.push_back(multiply_each(random.direction(), radii));
        }
        boulder = {hull, {ground_at(place) + unit_y * (0.2f * radii.y)}, dust};
    }
    return boulders;
}

std::vector<ColliderDescription> Moon::barrier() {
    constexpr float thickness = 40.0f;
    constexpr float span = 2.0f * half_size;
    std::vector<ColliderDescription> walls;
    for (const Vec3 outward : {unit_x, -unit_x, unit_z, -unit_z, unit_y}) {
        walls.push_back({.shape = BoxShape{splat(span) - abs_each(outward) * (span - thickness)},
                         .pose = {to_position(outward * (barrier_at + thickness / 2))},
                         .surface = dust,
                         .layer = layer::barrier});
    }
    return walls;
}

}  // namespace gambol::app::shooter
