#pragma once

#include <gambol/character/moves/zip_line.hpp>
#include <gambol/character/parkour_state.hpp>

#include "shell/kit/level_look.hpp"

namespace gambol::app::rooftops {

struct Checkpoint {
    std::string tip{};  ///< The hint that tells the player how to get there.
    Pose pose{};        ///< Where the feet go, facing onward along the course.
    /// If true, the checkpoint counts only while the runner is climbing, and a fall respawns at the one before.
    bool on_wall = false;
    /// Every route must pass a gate. Other checkpoints only guide the player along one route, and may be skipped.
    bool is_gate = true;

    [[nodiscard]] Position ring_center() const { return pose.position + unit_y; }
};

/// A container on a crane, which carries whoever is on it from one end to the other.
struct Ferry {
    BodyId body{};
    Position from{};
    Position to{};
};

/// The zip lines and rope swings of a course.
struct Rigging {
    std::vector<moves::ZipLine::Cable> cables{};
    std::vector<Position> hooks{};  ///< The pivots of rope swings.
};

struct Signpost {
    std::string words{};
    Position place{};
    Color color{};
};

struct Course {
    Pose start{};
    double kill_height = 0.0;  ///< m
    std::vector<Checkpoint> checkpoints{};
    std::optional<Ferry> ferry{};
    Mesh scenery{};  ///< What is drawn and does not collide.
    std::optional<LevelLook> level{};
    Rigging rigging{};
    std::vector<Signpost> signposts{};
};

// In these functions, `reached` is the number of checkpoints that the runner has passed.

/// Returns the index of the next checkpoint that cannot be skipped.
[[nodiscard]] std::size_t next_gate(const Course& course, std::size_t reached);
/// Returns the new value of `reached`, given where the runner is now.
[[nodiscard]] std::size_t pass_checkpoints(const Course& course, std::size_t reached, const parkour::State& runner);
/// Returns the new value of `reached` after a fall.
[[nodiscard]] std::size_t fall_back(const Course& course, std::size_t reached);
[[nodiscard]] bool is_lost(const Course& course, const character::State& body);

/// The game's own course, which runs along -Z.
[[nodiscard]] Course build_rooftops(Props& props);
/// A level from a file. Its markers, if it has any, are the checkpoints.
[[nodiscard]] Result<Course> load_course(const std::string& path, const io::Stance& stance, Stage& stage);

}  // namespace gambol::app::rooftops
