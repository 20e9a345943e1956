#pragma once

// Runs a scenario file, for `gambol sim`, `gambol play` and tests. docs/files.md describes the format.

#include <map>

#include "sim/section.hpp"

namespace gambol::sim {

inline constexpr int scenario_version = io::ScenarioFormat::version;
inline constexpr double max_rate = io::ScenarioFormat::max_rate;  ///< Steps a second.
inline constexpr std::int64_t max_steps = 10'000'000;

class Simulation {
public:
    /// Checks the whole file, so that no step can fail. `backend` overrides the file's.
    [[nodiscard]] static Result<Simulation> load(const std::string& path, std::optional<app::Backend> backend = {});
    [[nodiscard]] static Result<Simulation> read(const io::Document& file, std::optional<app::Backend> backend = {});

    /// Advances by one step under the file's own input. It may go on past the duration.
    void step() { step(inputs_.at(steps_done_)); }
    /// Advances by one step under other controls, such as a person's.
    void step(const Controls& controls);

    [[nodiscard]] double rate() const { return rate_; }
    [[nodiscard]] double duration() const { return static_cast<double>(step_count_) / rate_; }
    [[nodiscard]] std::int64_t steps_done() const { return steps_done_; }
    [[nodiscard]] bool finished() const { return steps_done_ >= step_count_; }
    [[nodiscard]] double time() const { return static_cast<double>(steps_done_) / rate_; }
    [[nodiscard]] const InputTimeline& inputs() const { return inputs_; }

    [[nodiscard]] const app::Stage& stage() const { return *stage_; }
    [[nodiscard]] app::Stage& stage() { return *stage_; }
    /// The file's scenery, kind by kind, then the level's colliders, then the player's own.
    [[nodiscard]] const std::vector<SceneBody>& bodies() const { return bodies_; }
    [[nodiscard]] const std::optional<io::Level>& level() const { return level_; }
    [[nodiscard]] double level_time() const { return level_time_; }
    /// How far the file's `level_time` has moved each platform of the level, by the index of its node.
    [[nodiscard]] const std::map<std::size_t, Vec3>& level_offsets() const { return level_offsets_; }
    [[nodiscard]] const Player& player() const { return *player_; }
    /// Null unless the file has a camera or a camera volume.
    [[nodiscard]] const Camera* camera() const { return camera_.get(); }
    /// The events of the last step.
    [[nodiscard]] const std::vector<Event>& events() const { return events_.all(); }

    /// The last step as one JSON object, with no line break.
    [[nodiscard]] std::string line() const;
    /// Hashes the player and every body that moves.
    [[nodiscard]] std::uint64_t state_hash() const;

private:
    Simulation() = default;
    [[nodiscard]] Result<void> read_sections(const io::Document& file);
    void move_level_platforms();
    void write_dynamic_bodies(app::JsonWriter& json) const;

    double rate_ = 60.0;
    std::int64_t step_count_ = 0;
    std::int64_t steps_done_ = 0;
    InputTimeline inputs_;
    std::optional<io::Level> level_;
    double level_time_ = 0.0;  ///< s
    std::map<std::size_t, Vec3> level_offsets_;
    std::unique_ptr<app::Stage> stage_;  ///< Declared before the player, which removes its bodies from it.
    std::vector<SceneBody> bodies_;
    std::vector<std::size_t> dynamic_bodies_;  ///< The places in `bodies_` of the dynamic scenery.
    std::unique_ptr<Player> player_;
    std::unique_ptr<Camera> camera_;
    EventLog events_;
};

}  // namespace gambol::sim
