#include "games/parkour/best_run.hpp"

#include <gambol/core/snapshot.hpp>
#include <gambol/io/files.hpp>

namespace gambol::app::rooftops {
namespace {

constexpr double sample_interval = 0.05;     ///< s
constexpr std::size_t max_samples = 12'000;  ///< Ten minutes. A longer run keeps its time, and its ghost ends there.

}  // namespace

void TimedRun::extend(const character::State& body, float dt) {
    seconds += dt;
    while (samples.size() < max_samples && static_cast<double>(samples.size()) * sample_interval <= seconds) {
        samples.push_back({body.pose.position, body.height});
    }
}

std::optional<GhostSample> TimedRun::at(double time) const {
    const double place = std::max(time, 0.0) / sample_interval;
    const auto index = static_cast<std::size_t>(place);
    if (index + 1 >= samples.size()) {
        return std::nullopt;
    }
    const GhostSample& from = samples[index];
    const GhostSample& to = samples[index + 1];
    // Do not interpolate across a respawn.
    const bool respawned = distance(from.feet, to.feet) > from.height + to.height;
    const float fraction = respawned ? 0.0f : static_cast<float>(place - static_cast<double>(index));
    return GhostSample{mix(from.feet, to.feet, fraction), mix(from.height, to.height, fraction)};
}

void visit_fields(GhostSample& sample, FieldVisitor& field) {
    field({"feet", "m"}, sample.feet);
    field({"height", "m", at_least(0)}, sample.height);
}

void visit_fields(TimedRun& run, FieldVisitor& field) {
    field({"seconds", "s", between(0, 1e6)}, run.seconds);
    field({"traces"}, run.samples);
}

BestRun::BestRun(std::string path) : path_(std::move(path)) {
    if (!io::file_exists(path_)) {
        return;
    }
    const Result<std::string> bytes = io::read_file(path_, max_snapshot_bytes);
    TimedRun stored;
    if (!bytes) {
        error_message_ = bytes.error().message;
    } else if (const Result<void> loaded = load_snapshot(std::as_bytes(std::span(*bytes)), stored); !loaded) {
        error_message_ = path_ + ": " + loaded.error().message;
    } else {
        run_ = std::move(stored);
    }
}

bool BestRun::offer(const TimedRun& finished) {
    // Another window may have saved a run since, and a file that cannot be read is never overwritten.
    BestRun stored = path_.empty() ? BestRun() : BestRun(path_);
    error_message_ = stored.error_message_;
    if (stored.run_ && (!run_ || stored.run_->seconds < run_->seconds)) {
        run_ = std::move(stored.run_);
    }
    if (run_ && run_->seconds <= finished.seconds) {
        return false;
    }
    run_ = finished;
    if (!path_.empty() && error_message_.empty()) {
        const std::vector<std::byte> bytes = save_snapshot(finished);
        const Result<void> saved = io::write_file(path_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
        error_message_ = saved ? "" : saved.error().message;
    }
    return true;
}

}  // namespace gambol::app::rooftops
