#pragma once

#include "shell/recording.hpp"

namespace gambol::app {

/// Where a replay first differs from its recording.
struct Divergence {
    std::uint64_t step = 0;  ///< Counted from 1.
    std::string field{};     ///< It is empty if only state that the game does not watch differs.
    std::string recorded{};
    std::string replayed{};
};

/// Plays a recording's inputs again, and compares each step with what was recorded.
class Replay {
public:
    [[nodiscard]] static Result<Replay> load(const std::string& path);

    [[nodiscard]] const Recording& recording() const { return recording_; }
    /// Starts from the beginning, with the game that `recording().source()` names.
    [[nodiscard]] Result<void> start(const GameEntry& entry);
    /// Plays to the end of a frame, and returns its length in real seconds.
    [[nodiscard]] Result<double> advance(Feedback& feedback);
    /// Plays to the end of the next step, which may be in the middle of a frame.
    [[nodiscard]] Result<void> step(Feedback& feedback);

    [[nodiscard]] bool finished() const { return frames_played_ == frames_; }
    [[nodiscard]] std::size_t frames() const { return frames_; }
    [[nodiscard]] std::size_t frames_played() const { return frames_played_; }
    [[nodiscard]] std::uint64_t steps_played() const { return steps_played_; }
    /// The divergence stays known when the replay starts again.
    [[nodiscard]] const std::optional<Divergence>& divergence() const { return divergence_; }
    /// Returns false if the recording is from an earlier version whose hashes cover other fields. Its recorded fields
    /// are still compared.
    [[nodiscard]] bool compares_hashes() const { return compares_hashes_; }
    [[nodiscard]] const Run& run() const { return *run_; }

private:
    [[nodiscard]] Result<void> restart();
    [[nodiscard]] Result<void> apply_line(const Recording::Line& line);
    [[nodiscard]] Result<void> begin_frame();
    bool next_step(Feedback& feedback);
    void compare(const Recording::Line& step);
    [[nodiscard]] bool step_is_next() const;

    Recording recording_;
    std::size_t frames_ = 0;

    GameEntry entry_;
    std::unique_ptr<Run> run_;
    Devices devices_;
    std::size_t next_line_ = 1;
    std::optional<double> open_frame_;  ///< The length of a frame that has begun and not ended.
    std::size_t frames_played_ = 0;
    std::uint64_t steps_played_ = 0;

    std::uint64_t steps_compared_ = 0;           ///< Each step is compared once, so that scrubbing is quick.
    std::map<std::string, std::string> fields_;  ///< The recorded fields at the last step that was compared.
    std::optional<Divergence> divergence_;
    bool compares_hashes_ = true;
};

}  // namespace gambol::app
