#pragma once

#include <gambol/camera/debug.hpp>
#include <gambol/character/parkour_settings.hpp>

#include "sim/simulation.hpp"

namespace gambol::check {

/// Something that the player should be able to reach: a level's marker, or a scenario's trigger.
struct Goal {
    std::string name{};
    Position place{};
    BodyId trigger{};  ///< Null for a marker.
};

/// A place to check, and the character to check it with. Nothing in it moves.
struct Subject {
    std::string level{};                   ///< The level's path, if there is one.
    std::vector<sim::SceneBody> bodies{};  ///< The scenario's own, and then the level's.
    std::size_t own_bodies = 0;
    std::unique_ptr<app::Stage> stage{};
    Bounds bounds{};  ///< Around the solid bodies.
    std::vector<Goal> goals{};

    parkour::Settings settings{};
    bool climbs = false;  ///< The parkour moves are used too.
    QueryFilter filter{};
    Position start{};
    float yaw = 0.0f;    ///< Degrees.
    double rate = 60.0;  ///< Steps a second.

    camera::Settings camera{};
    camera::VolumeSet volumes{};
    bool has_camera_table = false;     ///< A scenario's [camera] says how to follow outside the volumes too.
    std::vector<std::string> notes{};  ///< What the reader of a report should know.
};

/// `path` is a level or a scenario. `preset` is "explore", "parkour", "library", or a TOML file whose [character] table
/// changes the usual settings; if it is empty, a level gets "explore" and a scenario its own.
[[nodiscard]] Result<Subject> load_subject(const std::string& path, const std::string& preset = {});

/// Controls that are held for some steps.
struct Stroke {
    int steps = 0;
    Vec3 move{};
    bool jump = false;
    bool crouch = false;
    bool sprint = false;
    bool traverse = false;
};

using Route = std::vector<Stroke>;

}  // namespace gambol::check
