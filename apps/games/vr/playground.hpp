#pragma once

// Twelve bays in a ring round a pool. A bay's frame has its origin where the player stands, and -Z pointing outward.

#include <array>

#include <gambol/vr/player.hpp>

#include "shell/kit/props.hpp"

namespace gambol::app::playground {

enum class Station : std::uint8_t {
    weights,
    basket,
    blaster,
    pole,
    door,
    cabinet,
    ladder,
    wall,
    beams,
    stairs,
    slopes,
    ice,
    turntable,
    teleport,
    menu,
    pool,
};

inline constexpr std::size_t station_count = static_cast<std::size_t>(Station::pool) + 1;

struct StationInfo {
    std::string_view name{};
    std::string_view task{};
    int bay = 0;
    Vec3 sign{};  ///< m, in the bay's frame.
};

[[nodiscard]] const StationInfo& info_of(Station station);
/// Bay 0 is straight ahead of the start, and the numbers go clockwise.
[[nodiscard]] Pose bay_frame(int bay);
[[nodiscard]] inline Pose frame_of(Station station) { return bay_frame(info_of(station).bay); }

inline constexpr int bay_count = 12;
inline constexpr vr::Spawn start{{0.0, 0.0, -6.5}};

// Places that the rules and the autopilot share with the level: metres, in their bays' frames.
inline constexpr float table_height = 0.9f;
inline constexpr std::array weight_masses{1.0f, 5.0f, 10.0f, 20.0f, 40.0f};  ///< kg
[[nodiscard]] constexpr float weight_side(std::size_t index) { return 0.12f + 0.045f * static_cast<float>(index); }
inline constexpr Vec3 basket_place{-1.2f, 0.0f, -4.0f};
inline constexpr float basket_width = 1.3f;
inline constexpr float wall_height = 3.0f;
inline constexpr float wall_face = -0.5f;
inline constexpr float deck_height = 1.44f;
inline constexpr float beams_end = -5.2f;
inline constexpr Vec3 mirror_place{0.0f, 1.15f, -1.8f};  ///< In the bay of the menu.
inline constexpr Vec2 mirror_size{1.8f, 2.1f};
inline constexpr Vec3 door_handle{0.33f, 0.05f, 0.07f};  ///< In the door's own frame.
/// Hold number `index` of the climbing wall.
[[nodiscard]] constexpr Vec3 wall_hold(int index) {
    return {index % 2 == 0 ? -0.25f : 0.25f, 1.2f + 0.35f * static_cast<float>(index), wall_face + 0.04f};
}
[[nodiscard]] constexpr Vec3 ladder_rung(int index) {
    return {0.0f, 0.3f + 0.3f * static_cast<float>(index), wall_face + 0.08f};
}

struct Playground {
    std::array<BodyId, 5> weights{};  ///< From 1 kg to 40.
    BodyId blaster{};
    std::array<BodyId, 3> cans{};
    BodyId pole{};
    BodyId door{};
    BodyId drawer{};
    BodyId lever{};
    BodyId lamp{};
    BodyId stairs_deck{};
    BodyId slopes_deck{};
    BodyId ice{};
    BodyId turntable{};
    std::array<BodyId, 3> pads{};

    std::vector<vr::ObjectTraits> traits;
    Mesh scenery;
};

[[nodiscard]] Playground build_playground(vr::Dynamics& dynamics, Props& props);

}  // namespace gambol::app::playground
