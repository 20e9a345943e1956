#pragma once

// What a section of a scenario file, such as [character] or [camera], is written against. Each section is one source
// file that defines a reader declared here, and one line in the table in simulation.cpp.

#include <memory>
#include <string>
#include <vector>

#include <gambol/camera/settings.hpp>
#include <gambol/camera/volume_set.hpp>
#include <gambol/io/level.hpp>
#include <gambol/io/scenario.hpp>

#include "common/json_writer.hpp"
#include "sim/timeline.hpp"
#include "stage/stage.hpp"

namespace gambol::sim {

inline constexpr Range coordinate_range = io::ScenarioFormat::coordinates;
inline constexpr Range velocity_range = io::ScenarioFormat::velocities;

struct Tick {
    std::int64_t index = 0;  ///< The first step is 0.
    double start = 0.0;      ///< s, as the step begins.
    double end = 0.0;        ///< s, as it ends.
    float dt = 0.0f;         ///< s, with the input's `time_scale` applied.
    Controls controls{};
};

struct Event {
    std::string type{};
    std::string json{};  ///< The whole event as an object, its type included.
};

/// The events of one step.
class EventLog {
public:
    /// `details` adds keys after the type.
    void add(std::string_view type, FunctionRef<void(app::JsonWriter& json)> details);
    void add(std::string_view type);

    /// For a library event, which has a `type` and a field list that includes it.
    template <class T> void add_fields(const T& event) {
        app::JsonWriter json;
        json.begin_object().fields(read_only_ref(event)).end_object();
        events_.push_back({std::string(name_of(event.type)), json.text()});
    }

    [[nodiscard]] const std::vector<Event>& all() const { return events_; }
    /// Adds the key `events`.
    void write(app::JsonWriter& json) const;
    void clear() { events_.clear(); }

private:
    std::vector<Event> events_;
};

/// What every kind of player reports, for the output, the camera and the window.
struct PlayerStatus {
    Pose pose{};
    Vec3 velocity{};  ///< m/s
    std::string_view mode = "walking";
    bool grounded = false;
    float height = 0.0f;           ///< m
    Capsule root{};                ///< In the frame of `pose`: the main capsule, which a camera follows.
    std::vector<Capsule> parts{};  ///< In the frame of `pose`: what collides, unless that is `body`.
    BodyId body{};                 ///< Its own body on the stage, if it has one.
    Vec3 up = unit_y;
    float visual_offset = 0.0f;  ///< m along `up`, from `pose` to where it is drawn.
};

/// Adds the keys that every kind of player has.
void write_status(const PlayerStatus& player, app::JsonWriter& json);

class Player {
public:
    virtual ~Player() = default;

    /// Runs before the stage steps, for a player that drives motors.
    virtual void prepare(const Tick& /*tick*/, app::Stage& /*stage*/, EventLog& /*events*/) {}
    /// Multiplies the time that the stage then steps by, for a player who can slow it.
    [[nodiscard]] virtual float time_scale() const { return 1.0f; }
    /// Runs after the stage has stepped.
    virtual void step(const Tick& tick, app::Stage& stage, EventLog& events) = 0;

    [[nodiscard]] virtual PlayerStatus status() const = 0;
    /// The character that stands on a craft, if there is one.
    [[nodiscard]] virtual const Player* rider() const { return nullptr; }
    /// Hashes everything that the player's next step depends on.
    [[nodiscard]] virtual std::uint64_t state_hash() const = 0;
    /// Adds keys of its own to the step's line.
    virtual void write(app::JsonWriter& /*line*/) const {}
};

class Camera {
public:
    virtual ~Camera() = default;

    /// Runs after the player has stepped.
    virtual void follow(const Tick& tick, const PlayerStatus& player, const World& world, EventLog& events) = 0;
    [[nodiscard]] virtual camera::View view() const = 0;
    [[nodiscard]] virtual const camera::Settings& settings() const = 0;
    [[nodiscard]] virtual const camera::VolumeSet& volumes() const = 0;
    /// Adds keys of its own to the line's `camera`.
    virtual void write(app::JsonWriter& /*camera*/) const {}

    std::vector<std::string> warnings;  ///< Probable mistakes in the files.
};

/// A body on the stage that the file or its level describes.
struct SceneBody {
    BodyId id{};  ///< Null until it has appeared.
    app::BodyDescription description{};
    std::optional<Vec3> color{};  ///< Linear RGB.
    std::string name{};
    BodyId id_in_file{};
    std::int64_t first_step = 0;       ///< It appears as this step begins.
    std::vector<io::Waypoint> path{};  ///< Empty, or starts where the body appears.
};

/// What a section's reader is given. The stage holds the scenery already, and outlives what the reader returns.
struct Setup {
    const io::Document& file;
    double rate;             ///< Steps a second.
    const io::Level* level;  ///< Null if the file names none.
    app::Stage& stage;
    std::vector<SceneBody>& bodies;  ///< Add to it any body that the window should draw.
};

/// Where the player of the table `section` starts: at `position` and turned by `yaw` (degrees), but at the level's own
/// start where the table gives no position.
[[nodiscard]] Result<Pose> starting_pose(const Setup& setup, const std::string& section, const Position& position,
                                         float yaw, const io::Stance& stance = {});

/// [camera], [[camera_volume]] and the level's volumes. Null where there is none of them.
[[nodiscard]] Result<std::unique_ptr<Camera>> read_camera(const Setup& setup);

[[nodiscard]] Result<std::unique_ptr<Camera>> read_orbit(const Setup& setup);

[[nodiscard]] Result<std::unique_ptr<Player>> read_character(const Setup& setup);
/// [rider]: a character that starts at `place` with `velocity` (m/s), unless the table says otherwise.
[[nodiscard]] Result<std::unique_ptr<Player>> read_rider(const Setup& setup, const Pose& place, Vec3 velocity);
[[nodiscard]] Result<std::unique_ptr<Player>> read_craft(const Setup& setup);
[[nodiscard]] Result<std::unique_ptr<Player>> read_vr(const Setup& setup);

}  // namespace gambol::sim
