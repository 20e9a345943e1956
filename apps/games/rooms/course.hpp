#pragma once

// A level as this game reads it. docs/camera.md lists the custom properties.

#include <map>

#include <gambol/camera/volume.hpp>

#include "shell/kit/level_look.hpp"
#include "shell/kit/pieces.hpp"

namespace gambol::app::rooms {

struct Box {
    Pose pose{};
    Vec3 size{};  ///< m, full edge lengths.
};

/// Where a player may go.
enum class Movement : std::uint8_t {
    plane,   ///< Along X, at the depth of the start.
    circle,  ///< Round the region's vertical axis, on the circle that touches the start's plane.
    free,
};

struct Region {
    Box box{};
    Movement movement = Movement::plane;
};

struct Place {
    std::string name{};
    Position position{};
};

struct Sign {
    Pose pose{};
    std::string text{};
};

struct Course {
    std::unique_ptr<Stage> stage = make_game_stage();
    Props props{*stage};  ///< Interpolates the moving platforms for drawing.
    LevelLook look;
    Mesh spikes;
    std::map<std::string, BodyId> bodies;

    Position start;
    double kill_height = 0.0;  ///< m
    std::vector<Region> regions;
    std::vector<MovingPlatform> platforms;
    std::map<std::size_t, std::size_t> platform_of_node;  ///< For each node that moves, an index in `platforms`.
    std::vector<Box> hazards;
    std::vector<Place> gems;
    std::vector<Place> checkpoints;
    std::vector<Place> goals;
    std::vector<Sign> signs;

    std::vector<camera::Volume> level_volumes;  ///< The volumes as the level file has them.
    std::vector<camera::Volume> volumes;        ///< The volumes after the changes in the camera file.
    std::vector<std::string> warnings;
};

/// The level at `path`, with its moving platforms where they are at `seconds`.
[[nodiscard]] Result<std::unique_ptr<Course>> load_course(const std::string& path, double seconds);

/// Steps the stage by `dt`, which brings the moving platforms to where they are at `seconds`.
void advance(double seconds, float dt, Course& course);

/// The line that a player is constrained to.
struct Track {
    Vec3 right{};            ///< The unit direction along the line, to the right of the screen.
    float off_track = 0.0f;  ///< The player's distance (m) from the line, toward the camera.
};

/// Returns the track at `point`, or nothing where movement is free. Where regions overlap, the smallest applies.
[[nodiscard]] std::optional<Track> track_at(const Course& course, const Position& point);

/// Whether a sphere at `point` touches a hazard, or has fallen out of the level.
[[nodiscard]] bool is_deadly(const Course& course, const Position& point, float radius);

}  // namespace gambol::app::rooms
