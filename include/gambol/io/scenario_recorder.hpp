#pragma once

// Turns a bug in any game into a file for `gambol sim` and `gambol play`:
//
//     recorder.record(settings, input, world, dt, state);  // Just before each step.
//     character::step(settings, input, world, dt, state, cache, events);
//     if (report_key_pressed) { recorder.save("bug.toml", world); }

#include <memory>
#include <string>

#include <gambol/character/parkour.hpp>

namespace gambol::io {

struct RecorderOptions {
    std::size_t steps = 300;  ///< How many of the latest steps are kept; at least one is.
    float reach = 2.0f;       ///< m around the body, beyond each step's own travel, in which the world is kept.
};

/// Keeps the last steps of one character: its state, its input, and where the bodies near it were.
class ScenarioRecorder {
public:
    explicit ScenarioRecorder(const RecorderOptions& options = {});
    ScenarioRecorder(ScenarioRecorder&& other) noexcept;  ///< Leaves `other` fit only to be assigned to or destroyed.
    ScenarioRecorder& operator=(ScenarioRecorder&& other) noexcept;
    ~ScenarioRecorder();

    /// Takes what the step is about to be given. It makes one broad query, and once it is full it allocates only for
    /// more bodies than have been near before. If `state` is not where its last step ended, as after a teleport, the
    /// earlier steps are dropped.
    void record(const character::Settings& settings, const character::Input& input, const World& world, float dt,
                const character::State& state);
    void record(const parkour::Settings& settings, const character::Input& input, const World& world, float dt,
                const parkour::State& state);
    /// Drops all steps. Call it after a rollback or a change of level.
    void clear();

    /// The kept steps as a scenario, with the latest settings and the shapes that `world` has now. Fails if there is no
    /// step, or if the file would be past the limits of a TOML file.
    [[nodiscard]] Result<std::string> to_toml(const World& world) const;
    /// Writes the text of `to_toml` to a file, atomically.
    [[nodiscard]] Result<void> save(const std::string& path, const World& world) const;

private:
    struct Contents;
    std::unique_ptr<Contents> contents_;
};

}  // namespace gambol::io
