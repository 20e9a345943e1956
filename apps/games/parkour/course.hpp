#pragma once

#include <gambol/character/moves/zip_line.hpp>
#include <gambol/character/parkour_state.hpp>

#include "shell/kit/level_look.hpp"

namespace gambol::app::rooftops {

struct Checkpoint {
    std::string tip{};  ///< How to get there.
    Pose pose{};        ///< Where the feet go, facing onward along the course.
    /// It counts only for a body that is holding on, and a fall goes back to the one before.
    bool on_wall = false;
    /// Every route passes it. Any other only shows the way along one route, and may be left out.
    bool is_gate = true;

    [[nodiscard]] Position ring_center() const { return pose.position + unit_y; }
};

/// A container on a crane, which carries whoever is on it from one end to the other.
struct Ferry {
    BodyId body{};
    Position from{};
    Position to{};
};

/// What the hands can take hold of, beside walls and ledges.
struct Rigging {
    std::vector<moves::ZipLine::Cable> cables{};
    std::vector<Position> hooks{};  ///< To swing from.
};

struct Signpost {
    std::string words{};
    Position place{};
    Color color{};
};

struct Course {
    Pose start{};
    double lost_below = 0.0;  ///< m
    std::vector<Checkpoint> checkpoints{};
    std::optional<Ferry> ferry{};
    Mesh scenery{};  ///< What is drawn and does not collide.
    std::optional<LevelLook> level{};
    Rigging rigging{};
    std::vector<Signpost> signposts{};
};

// In these, `reached` is how many checkpoints are behind the runner.

/// The checkpoint that has to be passed next.
[[nodiscard]] std::size_t next_gate(const Course& course, std::size_t reached);
/// What `reached` becomes with the runner where it is now.
[[nodiscard]] std::size_t pass_checkpoints(const Course& course, std::size_t reached, const parkour::State& runner);
/// What `reached` becomes after a fall.
[[nodiscard]] std::size_t fall_back(const Course& course, std::size_t reached);
[[nodiscard]] bool is_lost(const Course& course, const character::State& body);

/// The game's own course, which runs along -Z.
[[nodiscard]] Course build_rooftops(Props& props);
/// A level from a file. Its markers, if it has any, are the checkpoints.
[[nodiscard]] Result<Course> load_course(const std::string& path, const io::Stance& stance, Stage& stage);

}  // namespace gambol::app::rooftops
