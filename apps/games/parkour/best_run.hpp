#pragma once

#include <string>
#include <vector>

#include <gambol/character/state.hpp>

namespace gambol::app::rooftops {

/// The axis of the runner's capsule at one moment.
struct GhostSample {
    Position feet{};
    float height = 0.0f;  ///< m
};

/// A timed run, with enough samples of its path to replay it as a ghost.
struct TimedRun {
    double seconds = 0.0;
    std::vector<GhostSample> samples{};  ///< At equal steps of time from the start.

    /// Adds a step of `dt` that ended with `body`.
    void extend(const character::State& body, float dt);
    /// Where the runner was at `time` (s); absent after the run's end.
    [[nodiscard]] std::optional<GhostSample> at(double time) const;
};

void visit_fields(GhostSample& sample, FieldVisitor& field);
void visit_fields(TimedRun& run, FieldVisitor& field);

/// The fastest run so far. If it has a file, it is kept between games.
class BestRun {
public:
    BestRun() = default;
    /// Loads the file at `path`, if there is one yet.
    explicit BestRun(std::string path);

    /// Keeps and saves `finished` if it is the quickest, and says whether it is.
    bool offer(const TimedRun& finished);

    [[nodiscard]] const std::optional<TimedRun>& run() const { return run_; }
    /// Returns a message that tells the player why the file could not be read or written, or empty text.
    [[nodiscard]] const std::string& error_message() const { return error_message_; }

private:
    std::string path_;
    std::optional<TimedRun> run_;
    std::string error_message_;
};

}  // namespace gambol::app::rooftops
