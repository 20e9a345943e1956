#include "shell/autoplay.hpp"

#include <algorithm>

namespace gambol::app {

Result<AutoplayReport> autoplay(const GameEntry& entry, const GameOptions& game_options,
                                const AutoplayOptions& options) {
    Result<std::unique_ptr<Game>> game = start_game(entry, game_options);
    if (!game) {
        return game.error();
    }
    Run run(std::move(*game));
    run.debug = options.debug;
    const Autopilot autopilot = run.game().autopilot();
    if (!autopilot) {
        return Error{entry.name + " has nothing to win, and so no autopilot"};
    }
    AutoplayReport report;
    VirtualInput virtual_input;
    const double limit = options.time_limit.value_or(entry.time_limit);
    for (bool over = false; !over;) {
        autopilot(virtual_input);
        if (options.zero_inputs) {
            virtual_input = {};
        }
        Feedback feedback;
        run.step(virtual_input, feedback, options.screen);
        if (const Result<void> seen = options.on_step ? options.on_step(run) : Result<void>{}; !seen) {
            return seen.error();
        }
        // The number of steps is limited too, so that a game that has stopped its own clock still ends.
        over = run.game().outcome() != Outcome::playing || feedback.quit || feedback.restart ||
               run.seconds() >= limit || static_cast<double>(run.steps()) > 16.0 * limit * run.game().clock().rate;
        if (run.steps() == 1) {
            feedback.moment("start");
        }
        if (const double interval = options.moment_interval; interval > 0.0 && run.seconds() >= interval) {
            feedback.moment("at-" + fixed_text(std::floor(run.seconds() / interval) * interval, 2));
        }
        if (over) {
            feedback.moment("end");
        }
        for (const std::string& moment : feedback.moments) {
            if (std::find(report.moments.begin(), report.moments.end(), moment) != report.moments.end()) {
                continue;
            }
            report.moments.push_back(moment);
            if (const Result<void> seen = options.on_moment ? options.on_moment(moment, run) : Result<void>{}; !seen) {
                return seen.error();
            }
        }
    }
    report.won = run.game().outcome() == Outcome::won;
    report.seconds = run.seconds();
    report.state_hash = run.game().state_hash();
    report.events = run.events();
    report.readings = run.game().readings();
    return report;
}

}  // namespace gambol::app
