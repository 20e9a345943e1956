#include "shell/best_times.hpp"

#include <algorithm>

#include "shell/paths.hpp"

namespace gambol::app {

void visit_fields(BestTime& time, FieldVisitor& field) {
    field({"game"}, time.game);
    field({"level"}, time.level);
    field({"course"}, time.course);
    field({"seconds", "s", between(0, 1e9)}, time.seconds);
}

void visit_fields(BestTimes::Contents& contents, FieldVisitor& field) { field({"time"}, contents.times); }

Result<void> BestTimes::load() {
    file_ = UserFile<Contents>(config_path("best-times.toml"));
    contents_ = {};
    return file_.load(contents_);
}

Result<std::string> BestTimes::offer(const BestTime& run) {
    // Load the file again, because another instance of the program may have saved a time.
    if (const Result<void> loaded = load(); !loaded) {
        return Error{"The time is not kept. " + loaded.error().message};
    }
    const auto best = std::ranges::find_if(contents_.times, [&](const BestTime& time) {
        return time.game == run.game && time.level == run.level && time.course == run.course;
    });
    std::string verdict = "New best time: " + clock_text(run.seconds);
    if (best == contents_.times.end()) {
        contents_.times.push_back(run);
    } else if (run.seconds < best->seconds) {
        verdict += ". The last was " + clock_text(std::exchange(best->seconds, run.seconds));
    } else {
        return "Your best time is " + clock_text(best->seconds);
    }
    const Result<void> saved = file_.save(contents_);
    return saved ? Result<std::string>(verdict) : saved.error();
}

std::string BestTimes::text(const std::string& game, const std::string& level) const {
    std::string lines;
    for (const BestTime& time : contents_.times) {
        if (time.game == game && time.level == level) {
            lines += (lines.empty() ? "Best time " : "\nBest time ") + clock_text(time.seconds);
            lines += time.course.empty() ? "" : " in " + time.course;
        }
    }
    return lines;
}

}  // namespace gambol::app
