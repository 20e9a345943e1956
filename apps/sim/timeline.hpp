#pragma once

// Timed entries of a scenario file: [[input]], and lists like it.

#include <optional>
#include <string>
#include <vector>

#include <gambol/io/document.hpp>

namespace gambol::sim {

enum class StartMode : std::uint8_t { walking, flying };

[[nodiscard]] Names choice_names(StartMode mode);

/// What the player asks for in one step, whether a file or a person gives it.
struct Controls {
    Vec3 move{};                 ///< World axes, of length 0..1.
    std::optional<Vec3> turn{};  ///< Degrees/s about the world axes.
    std::optional<Quat> control_rotation{};
    std::optional<Vec3> root_motion{};  ///< m/s, world axes.
    Vec3 up = unit_y;
    bool jump = false;  ///< This and the next four are true while the button is down.
    bool crouch = false;
    bool sprint = false;
    bool traverse = false;
    bool drop_through = false;
    std::optional<bool> jump_held{};  ///< In place of `jump`, for cutting a jump short.
    std::optional<Vec3> constraint_plane{};
    Vec2 look{};              ///< Degrees/s for the orbit camera: +X to the right, +Y upward.
    double time_scale = 1.0;  ///< Multiplies the length of the step.

    // The rest last for one step.
    bool jump_pressed = false;
    bool traverse_pressed = false;
    std::optional<StartMode> mode{};
    Vec3 knock_back{};  ///< m/s
};

/// The first step that starts at or after `time` (s).
[[nodiscard]] std::int64_t first_step_from(double time, double rate);

struct TimedEntry {
    double time = 0.0;      ///< s
    std::int64_t step = 0;  ///< The first that starts at or after `time`.
    io::Document keys{};    ///< Read it with "time" among the `other_keys`.
};

/// The tables of the list `key`, ordered by their `time`, and where times are equal as in the file.
[[nodiscard]] Result<std::vector<TimedEntry>> read_timed_entries(const io::Document& table, const std::string& key,
                                                                 double rate);

/// A file's [[input]] entries.
class InputTimeline {
public:
    [[nodiscard]] static Result<InputTimeline> read(const io::Document& file, double rate);

    [[nodiscard]] Controls at(std::int64_t step) const;
    [[nodiscard]] bool empty() const { return changes_.empty(); }

private:
    struct Change {
        std::int64_t step = 0;
        Controls controls{};
    };

    std::vector<Change> changes_;  ///< In order, and at most one for a step.
};

}  // namespace gambol::sim
