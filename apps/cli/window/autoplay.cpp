#include <cstdio>

#include "cli/commands.hpp"
#include "cli/window/choices.hpp"
#include "common/json_writer.hpp"
#include "games/registry.hpp"
#include "shell/autoplay.hpp"
#include "shell/window/film.hpp"
#include "shell/window/offscreen_renderer.hpp"

namespace gambol::app {
namespace {

/// Captures a run: its highlights as numbered screenshots in a folder, and part of it as an animated WebP.
class RunCapture {
public:
    RunCapture(std::string folder, const PictureChoice& picture) : folder_(std::move(folder)), picture_(picture) {}

    [[nodiscard]] Result<void> add(const std::string& moment, const Run& run) {
        const std::string number = std::to_string(files_.size() + 1);
        const std::string path = folder_ + (number.size() < 2 ? "/0" : "/") + number + "-" + moment + ".png";
        const Result<Picture> picture = take(run);
        files_.push_back(path);
        return noted(picture ? save_png(*picture, path) : picture.error());
    }

    /// Adds a frame to the film if one is due. `start` and `length` are in seconds of real time, not of game time.
    [[nodiscard]] Result<void> film(const Run& run, double start, double length) {
        const double time = static_cast<double>(run.steps()) / run.game().clock().rate - start;
        if (time < next_frame_time() || next_frame_time() >= length) {
            return {};
        }
        if (!film_) {
            film_.emplace(picture_.width, picture_.height);
        }
        const Result<Picture> picture = take(run);
        const Result<void> added = picture ? film_->add(*picture, next_frame_time()) : picture.error();
        ++frames_;
        return noted(added);
    }

    [[nodiscard]] Result<void> save_film(const std::string& path) {
        return film_ ? film_->save(path, next_frame_time()) : Error{path + ": the run ended before --film-from"};
    }

    [[nodiscard]] const std::vector<std::string>& files() const { return files_; }
    [[nodiscard]] bool failed() const { return failed_; }

private:
    static constexpr double frames_per_second = 20.0;

    [[nodiscard]] double next_frame_time() const { return frames_ / frames_per_second; }

    Result<void> noted(Result<void> result) {
        failed_ = !result;
        return result;
    }

    Result<Picture> take(const Run& run) {
        if (!offscreen_) {
            Result<std::unique_ptr<OffscreenRenderer>> opened =
                OffscreenRenderer::open(picture_.width, picture_.height);
            if (!opened) {
                return opened.error();
            }
            offscreen_ = std::move(*opened);
        }
        Scene scene;
        Hud hud;
        run.draw(scene, hud);
        return offscreen_->render(scene, hud, picture_.quality.value_or(Quality::high), run.seconds());
    }

    std::string folder_;
    PictureChoice picture_;
    std::unique_ptr<OffscreenRenderer> offscreen_;
    std::vector<std::string> files_;
    std::optional<Film> film_;
    int frames_ = 0;
    bool failed_ = false;
};

AutoplayOptions options_for(const PictureChoice& picture, RunCapture* capture) {
    AutoplayOptions options{.screen = picture.screen(), .debug = picture.debug};
    if (capture != nullptr) {
        options.on_moment = [capture](const std::string& moment, const Run& run) { return capture->add(moment, run); };
    }
    return options;
}

std::string report_json(const GameEntry& entry, const AutoplayReport& report, const RunCapture& capture) {
    JsonWriter json;
    json.begin_object().field("game", entry.name).field("won", report.won).field("seconds", report.seconds);
    write_score(report.events, report.readings, json);
    json.field("state_hash", std::to_string(report.state_hash)).key("screenshots").begin_array();
    for (const std::string& file : capture.files()) {
        json.value(file);
    }
    return json.end_array().end_object().text() + "\n";
}

int run_autoplay(const Arguments& arguments) {
    const Result<GameChoice> game = choose_game(arguments);
    const Result<PictureChoice> picture = choose_picture(arguments);
    if (!game || !picture) {
        return refuse(game ? picture.error() : game.error());
    }
    const Result<double> limit = arguments.number("--time-limit", game->entry.time_limit, {0.0, 36000.0, true});
    const Result<double> interval = arguments.number("--every", 0.0, between(0.05, 36000.0));
    if (!limit || !interval) {
        return refuse(limit ? interval.error() : limit.error());
    }
    const std::optional<std::string> folder = arguments.value("--screenshots");
    if (folder == "") {
        return refuse({"--screenshots needs a folder"});
    }
    const Result<double> film_start = arguments.number("--film-from", 0.0, between(0.0, 36000.0));
    const Result<double> film_length = arguments.number("--film-for", 10.0, between(0.1, 600.0));
    if (!film_start || !film_length) {
        return refuse(film_start ? film_length.error() : film_start.error());
    }
    const std::optional<std::string> film = arguments.value("--film");
    RunCapture capture(folder.value_or(""), *picture);
    AutoplayOptions options = options_for(*picture, folder ? &capture : nullptr);
    options.zero_inputs = arguments.has("--zero-inputs");
    options.time_limit = static_cast<float>(*limit);
    options.moment_interval = static_cast<float>(*interval);
    if (film) {
        options.on_step = [&](const Run& run) { return capture.film(run, *film_start, *film_length); };
    }

    const Result<AutoplayReport> report = autoplay(game->entry, game->options, options);
    if (!report) {
        return capture.failed() ? fail(report.error()) : refuse(report.error());
    }
    if (const Result<void> saved = film ? capture.save_film(*film) : Result<void>{}; !saved) {
        return fail(saved.error());
    }
    print(report_json(game->entry, *report, capture));
    return report->won ? exit_success : exit_failure;
}

}  // namespace

int autoplay_all(const std::string& folder, const PictureChoice& picture) {
    int status = exit_success;
    for (const GameEntry& entry : registered_games()) {
        const std::string place = folder + "/" + entry.name;
        RunCapture capture(place, picture);
        const Result<AutoplayReport> report = autoplay(entry, {}, options_for(picture, &capture));
        if (!report) {
            status = fail(report.error());
            continue;
        }
        status = report->won ? status : exit_failure;
        print(entry.name + (report->won ? ": won in " : ": lost after ") + clock_text(report->seconds) + "; " +
              std::to_string(capture.files().size()) + " screenshots in " + place + "\n");
        std::fflush(stdout);
    }
    return status;
}

Command autoplay_command() {
    return {"autoplay",
            {"GAME"},
            "Lets a game's autopilot play, and prints how it did as JSON. Fails unless it won.",
            joined({{{"--screenshots", "DIR", "Saves a picture of each highlight in this folder. It needs no display."},
                     {"--every", "SECONDS", "Also saves a picture at this interval."},
                     {"--film", "FILE", "Saves a stretch of the run as an animated WebP. It needs no display."},
                     {"--film-from", "SECONDS", "Begins the film this far into the run (default 0)."},
                     {"--film-for", "SECONDS", "Makes the film this long (default 10)."},
                     {"--time-limit", "SECONDS", "Gives up after this much game time."},
                     {"--zero-inputs", "", "Keeps the autopilot's inputs from the game, so that it must lose."}},
                    game_options(),
                    picture_options()}),
            run_autoplay};
}

}  // namespace gambol::app
