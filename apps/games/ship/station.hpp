#pragma once

// The station is a glazed gallery that runs from its mouth at z = 0 toward -Z, and ends in a hangar.

#include <array>
#include <vector>

#include "shell/scene.hpp"
#include "stage/stage.hpp"

namespace gambol::app::ship {

/// A bulkhead's one opening.
struct Gate {
    Position center{};
    float roll = 0.0f;  ///< Degrees about +Z from level.
    Vec2 size{};        ///< m
};

inline constexpr Vec2 slot{8.0f, 2.0f};
inline constexpr std::array gates{Gate{{0.0, 0.0, 0.0}, 0.0f, slot}, Gate{{-3.0, 0.5, -22.0}, 90.0f, slot},
                                  Gate{{2.5, 1.5, -44.0}, 35.0f, slot}, Gate{{0.0, -2.0, -66.0}, 0.0f, {3.0f, 2.6f}}};

inline constexpr float half_width = 9.0f;
inline constexpr float half_height = 7.0f;
inline constexpr float far_end = -112.0f;
inline constexpr Position pad_center{0.0, 0.15 - half_height, -81.0};
inline constexpr Position ship_start{0.0, 0.0, 24.0};
inline constexpr Position creature_start{-5.0, 0.01 - half_height, -86.0};

/// The creature's way: up the stairs, into the passage, round its corner, and on to the nest.
inline constexpr double deck_height = 2.0 - half_height;
inline constexpr Position stairs_top{-5.0, deck_height, -97.5};
inline constexpr Position corner_center{-5.0, deck_height, -106.0};
inline constexpr Position nest_center{4.5, deck_height, -106.0};

struct Station {
    BodyId pad{};
    Mesh structure{};
    Mesh trim{};
    Mesh glass{};
    std::array<Mesh, gates.size()> bulkheads{};
};

[[nodiscard]] Station build_station(Stage& stage);

[[nodiscard]] Pose pose_of(const Gate& gate);
[[nodiscard]] bool is_inside(const Position& point);

/// Draws the station. The gates before number `next_gate` are shown as passed, and a bulkhead between `eye` and
/// `subject` is translucent.
void draw_station(const Station& station, std::size_t next_gate, const Position& eye, const Position& subject,
                  Scene& scene);

}  // namespace gambol::app::ship
