#pragma once

#include <memory>
#include <vector>

#include <gambol/world/shape.hpp>

namespace gambol::app::shooter {

/// The collision layers, and their bits for filters.
namespace layer {

inline constexpr std::uint8_t scenery = 0;
inline constexpr std::uint8_t barrier = 1;
inline constexpr std::uint8_t player = 2;
inline constexpr std::uint8_t enemy = 3;

inline constexpr std::uint32_t scenery_bit = 1U << scenery;
inline constexpr std::uint32_t player_bit = 1U << player;
inline constexpr std::uint32_t enemy_bit = 1U << enemy;

}  // namespace layer

class LevelTerrain;

/// Low in friction, so that a hull that scrapes the ground slides on.
inline constexpr Surface dust{.friction = 0.02f};

/// The ground and the light, which know nothing of any mission.
struct MoonSettings {
    std::uint32_t terrain_variant = 1;
    float sun_bearing = 115.0f;   ///< Degrees
    float sun_elevation = 17.0f;  ///< Degrees
    std::string terrain{};
    std::shared_ptr<const LevelTerrain> level{};  ///< What `load_mission` made of the file `terrain`.
};

void visit_fields(MoonSettings& settings, FieldVisitor& field);

/// The ground of a mission: a level from a file, or else cratered terrain, centred on the origin. Every variant of that
/// has a wide basin in the middle and mountains at the edge.
class Moon {
public:
    static constexpr int cells = 256;          ///< Along each side.
    static constexpr int samples = cells + 1;  ///< Heights along each side.
    static constexpr float spacing = 4.0f;     ///< m
    static constexpr float half_size = cells * spacing / 2;
    static constexpr float barrier_at = 450.0f;  ///< m from the middle, along X and Z.

    explicit Moon(const MoonSettings& settings);

    [[nodiscard]] const MoonSettings& settings() const { return settings_; }
    /// Null for cratered terrain.
    [[nodiscard]] const LevelTerrain* level() const { return settings_.level.get(); }
    /// Returns the point of the cratered terrain's grid at these indices, which are clamped to the grid.
    [[nodiscard]] Vec3 sample(int x, int z) const;
    /// The point of the ground that is below or above `place`.
    [[nodiscard]] Position ground_at(const Position& place) const;
    /// A place on the map is given as (X, Z).
    [[nodiscard]] Position ground_at(Vec2 place) const { return ground_at(Position{place.x, 0.0, place.y}); }

    [[nodiscard]] std::vector<ColliderDescription> terrain() const;
    /// A level from a file has no boulders.
    [[nodiscard]] std::vector<ColliderDescription> boulders() const;
    /// Four walls and a lid, which stop only the craft.
    [[nodiscard]] static std::vector<ColliderDescription> barrier();

private:
    void add_crater(Vec2 center, float radius, float depth);

    MoonSettings settings_;
    std::vector<float> heights_;
};

/// Smooth noise from -1 to 1, with features about one unit wide.
[[nodiscard]] float noise(Vec2 point, std::uint64_t seed);

/// Returns the horizontal direction that lies `angle` degrees clockwise from -Z, seen from above.
[[nodiscard]] inline Vec3 bearing(float angle) { return forward_of(from_axis_angle(unit_y, -radians(angle))); }

}  // namespace gambol::app::shooter
