#pragma once

#include <gambol/camera/debug.hpp>
#include <gambol/character/parkour_settings.hpp>
#include <gambol/world/static_world.hpp>

#include "sim/simulation.hpp"

namespace gambol::check {

/// Something that the player should be able to reach: a level's marker, or a scenario's trigger.
struct Goal {
    std::string name{};
    Position place{};
    BodyId trigger{};  ///< Null for a marker.
};

/// Says where the moving bodies stand in a frozen world.
struct Moment {
    int index = 0;              ///< The time, in multiples of `Subject::moment_interval`.
    bool pushed_aside = false;  ///< The dynamic bodies that the character can push are out of the way.

    friend bool operator==(Moment, Moment) = default;
};

/// A body that moves by a timetable, appears late, or can be pushed aside.
struct MovingBody {
    std::size_t index = 0;  ///< Its index in `Subject::bodies`.
    bool is_pushable = false;
    std::vector<std::optional<Pose>> poses{};  ///< One for each moment. It is empty before the body appears.
    Aabb box = empty_aabb;                     ///< Around the body, in its own frame.
    Bounds swept{};                            ///< Around the body in all of its poses.
};

/// Where and when a character is put down, at rest.
struct Start {
    Pose pose{};
    Moment moment{};
};

/// A level or a scenario to check, and the character to check it with.
struct Subject {
    std::string level{};                   ///< The level's path, if there is one.
    std::vector<sim::SceneBody> bodies{};  ///< The scenario's own bodies, and then the level's.
    std::size_t own_bodies = 0;
    StaticWorld world{};        ///< Holds every body, where it starts.
    StaticWorld fixed_world{};  ///< Leaves out the bodies in `moving`.
    std::vector<MovingBody> moving{};
    int moments = 1;
    double moment_interval = 0.0;  ///< s
    double level_time = 0.0;       ///< s. The level's platforms have run for this long at the first moment.
    Bounds bounds{};               ///< Around the solid bodies, in the axes of `upright`.
    Bounds limits{};               ///< A character outside these has left the world. In the axes of `upright`.
    std::vector<Goal> goals{};

    parkour::Settings settings{};
    bool climbs = false;  ///< The character uses the parkour moves too.
    QueryFilter filter{};
    Pose start{};
    Vec3 up = unit_y;    ///< The scenario's up direction outside gravity zones.
    double rate = 60.0;  ///< Steps a second.

    camera::Settings camera{};
    camera::VolumeSet volumes{};
    bool has_camera_table = false;     ///< A scenario's [camera] says how to follow outside the volumes too.
    std::vector<std::string> notes{};  ///< What the reader of a report should know.

    /// Turns a point about the start so that `up` becomes +Y. Falls are judged, and the map is drawn, in these axes.
    [[nodiscard]] Position upright(const Position& point) const;
    /// Admits what blocks the character from every side, which leaves out one-way platforms.
    [[nodiscard]] QueryFilter solid_filter() const;
};

/// `path` is a level or a scenario. `preset` is "explore", "parkour", "library", or a TOML file whose [character] table
/// changes the usual settings; if it is empty, a level gets "explore" and a scenario its own.
[[nodiscard]] Result<Subject> load_subject(const std::string& path, const std::string& preset = {});

/// Controls that are held for some steps.
struct HeldInput {
    int steps = 0;
    Vec3 move{};
    bool jump = false;
    bool crouch = false;
    bool sprint = false;
    bool traverse = false;
};

using Inputs = std::vector<HeldInput>;

/// All that a scenario file needs to replay the way to a place.
struct Route {
    Start start{};
    Inputs inputs{};
};

}  // namespace gambol::check
