#pragma once

#include <string>
#include <vector>

#include "shell/kit/level_look.hpp"
#include "shell/kit/pieces.hpp"
#include "shell/kit/props.hpp"

namespace gambol::app::explore {

inline constexpr float marker_reach = 1.3f;  ///< m from the middle of the body.

/// Something to reach.
struct Marker {
    std::string name{};
    Position place{};
    Color color = palette::yellow;
    bool reached = false;
};

/// A launch pad: a trigger that throws the player along the pose's +Y.
struct Pad {
    BodyId trigger{};
    Pose pose{};
    float speed = 0.0f;  ///< m/s
};

struct Lettering {
    Pose pose{};
    std::string text{};
    float height = 0.5f;  ///< m
};

/// A place to explore: the game's own island, or a level from a file.
struct Course {
    Pose start{};
    double kill_height = 0.0;  ///< m. A player lower than this starts again.
    std::vector<Marker> markers{};
    std::vector<MovingPlatform> platforms{};
    std::vector<Pad> pads{};
    BodyId crate{};  ///< The crate that the player climbs on.
    BodyId see_saw{};
    std::vector<Lettering> lettering{};
    Mesh gridded{};  ///< These two hold all the fixed scenery, with and without the grid.
    Mesh plain{};
    std::optional<LevelLook> level{};
};

/// The island's layout, which both its builder and its autopilot use.
namespace island {

/// The order of `Course::markers`.
enum Station : std::uint8_t { stairs, ramps, crates, water, planet, platforms };

inline constexpr Position tower{-17.0, 0.0, -2.0};
inline constexpr float tower_radius = 1.5f;
inline constexpr Position planet_center{5.0, 13.0, -20.0};
inline constexpr float planet_radius = 4.5f;
inline constexpr float ledge_z = -20.0f;  ///< The face of the ledge that a crate must be pushed to.
inline constexpr Vec3 crate_size{1.6f, 1.1f, 1.6f};
inline constexpr Position belt_center{15.0, 0.0, 10.2};
inline constexpr Vec3 belt_size{12.0f, 0.16f, 1.8f};
inline constexpr float belt_speed = 2.0f;                  ///< m/s along +X.
inline constexpr Position see_saw_pivot{21.8, 0.55, 3.0};  ///< The plank lies along Z.
inline constexpr Position cave_center{-38.0, 0.0, 2.0};    ///< The tunnel runs through it along X.

}  // namespace island

/// Builds the island. Its platforms are the ferry, the turntable and the lift, in that order, and its pads lead to the
/// planet and back.
[[nodiscard]] Course build_island(Stage& stage, Props& props);
[[nodiscard]] Result<Course> load_course(const std::string& level_path, Stage& stage);

}  // namespace gambol::app::explore
