#include "cli/commands.hpp"
#include "cli/window/choices.hpp"
#include "common/json_writer.hpp"
#include "games/registry.hpp"
#include "shell/editor/body_editor.hpp"
#include "shell/replay.hpp"
#include "shell/replay_viewer.hpp"
#include "shell/window/main_loop.hpp"
#include "shell/window/offscreen_renderer.hpp"

namespace gambol::app {
namespace {

constexpr Option status_option{"--status", "", "Prints a line of JSON after each frame, for tests and tools."};

int show(std::unique_ptr<Session> session, const PictureChoice& picture, const Arguments& arguments) {
    const Result<void> shown =
        run_in_window(std::move(session), {picture.width, picture.height, arguments.has("--status")});
    return shown ? exit_success : fail(shown.error());
}

int run_launch(const Arguments& arguments) {
    const Result<PictureChoice> picture = choose_picture(arguments);
    if (!picture) {
        return refuse(picture.error());
    }
    if (!has_display()) {
        warn("there is no display, so each game plays itself offscreen");
        return autoplay_all(arguments.value("--screenshots").value_or("screenshots"), *picture);
    }
    const SessionOptions options{.games = registered_games(), .quality = picture->quality, .debug = picture->debug};
    return show(std::make_unique<Session>(options), *picture, arguments);
}

/// Runs the game for a second with no input, and saves a screenshot of what the player would then see.
int save_first_picture(const GameChoice& choice, const PictureChoice& picture, const std::string& path) {
    Result<std::unique_ptr<Game>> game = start_game(choice.entry, choice.options);
    if (!game) {
        return refuse(game.error());
    }
    Run run(std::move(*game));
    run.debug = picture.debug;
    VirtualInput virtual_input;
    for (Feedback discarded; static_cast<float>(run.steps()) < run.game().clock().rate;) {
        run.step(virtual_input, discarded, picture.screen());
    }
    const Result<std::unique_ptr<OffscreenRenderer>> offscreen = OffscreenRenderer::open(picture.width, picture.height);
    if (!offscreen) {
        return fail(offscreen.error());
    }
    Scene scene;
    Hud hud;
    run.draw(scene, hud);
    const Result<void> saved =
        save_png((*offscreen)->render(scene, hud, picture.quality.value_or(Quality::high)), path);
    return saved ? exit_success : fail(saved.error());
}

/// Plays the game in a window, or only saves a picture if --screenshot is given.
int play(const Result<GameChoice>& game, const Arguments& arguments) {
    const Result<PictureChoice> picture = choose_picture(arguments);
    if (!game || !picture) {
        return refuse(game ? picture.error() : game.error());
    }
    if (const std::optional<std::string> path = arguments.value("--screenshot")) {
        return save_first_picture(*game, *picture, *path);
    }
    if (!has_display()) {
        // An error in the files is more useful to report than the missing display.
        const Result<std::unique_ptr<Game>> made = start_game(game->entry, game->options);
        return made ? fail({"there is no display to open a window on; --screenshot FILE saves a picture without one"})
                    : refuse(made.error());
    }
    auto session = std::make_unique<Session>(SessionOptions{.quality = picture->quality,
                                                            .record = arguments.value("--record").value_or(""),
                                                            .source = game->source,
                                                            .debug = picture->debug});
    if (const Result<void> started = session->start(game->entry, game->options); !started) {
        return refuse(started.error());
    }
    return show(std::move(session), *picture, arguments);
}

int run_play(const Arguments& arguments) { return play(choose_game(arguments), arguments); }

int run_body(const Arguments& arguments) {
    const Result<int> parts = arguments.integer("--parts", FitSettings{}.parts, 1, mover::max_parts);
    if (!parts) {
        return refuse(parts.error());
    }
    const std::string& model = arguments.operands.front();
    const std::string file = arguments.value("--file").value_or(body_file_of(model));
    return play(GameChoice{body_editor_entry(model, file, {.parts = *parts}),
                           {.level = arguments.value("--level").value_or("")}},
                arguments);
}

int verify(const GameEntry& entry, Replay& replay) {
    if (const Result<void> started = replay.start(entry); !started) {
        return refuse(started.error());
    }
    while (!replay.finished() && !replay.divergence()) {
        Feedback discarded;
        if (const Result<double> played = replay.advance(discarded); !played) {
            return refuse(played.error());
        }
    }
    const std::optional<Divergence>& divergence = replay.divergence();
    JsonWriter json;
    json.begin_object().field("game", entry.name).field("matches", !divergence).field("steps", replay.steps_played());
    json.field("seconds", replay.run().seconds());
    write_score(replay.run().events(), replay.run().game().readings(), json);
    if (!replay.compares_hashes()) {
        warn("an earlier release made this recording, so its fields were compared and its hashes were not");
    }
    if (divergence) {
        json.key("divergence").begin_object().field("step", divergence->step).field("field", divergence->field);
        json.field("recorded", divergence->recorded).field("replayed", divergence->replayed).end_object();
        warn("the replay diverges at step " + std::to_string(divergence->step) +
             (divergence->field.empty() ? "" : ", in " + divergence->field) + ": recorded " + divergence->recorded +
             ", replayed " + divergence->replayed);
        warn("the program, the level or the recording has changed since it was made; --show still plays its inputs");
    }
    print(json.end_object().text() + "\n");
    return divergence ? exit_failure : exit_success;
}

int run_replay(const Arguments& arguments) {
    const std::string& path = arguments.operands.front();
    const Result<PictureChoice> picture = choose_picture(arguments);
    Result<Replay> replay = picture ? Replay::load(path) : picture.error();
    if (!replay) {
        return refuse(replay.error());
    }
    const Result<GameEntry> entry = find_game(replay->recording().source());
    if (!entry) {
        return refuse({path + ": " + entry.error().message});
    }
    if (!arguments.has("--show")) {
        return verify(*entry, *replay);
    }
    if (!has_display()) {
        return fail({"there is no display to open a window on"});
    }
    auto session = std::make_unique<Session>(SessionOptions{.quality = picture->quality, .debug = picture->debug});
    if (const Result<void> started = session->start(replay_viewer_entry(path, *entry), {}); !started) {
        return refuse(started.error());
    }
    return show(std::move(session), *picture, arguments);
}

}  // namespace

Command launch_command() {
    return {"launch",
            {},
            "Opens the list of games; the default. With no display, each plays itself and saves screenshots.",
            joined({{{"--screenshots", "DIR",
                      "The folder for screenshots when there is no display (default ./screenshots)."}},
                    picture_options(),
                    {status_option}}),
            run_launch};
}

Command play_command() {
    return {"play",
            {"GAME|FILE"},
            "Plays a game, a level (.glb, .gltf, .obj) or a scenario (.toml) in a window.",
            joined({game_options(),
                    {{"--record", "FILE", "Saves the inputs as you play, for `gambol replay`."},
                     {"--screenshot", "FILE", "Saves a PNG of the start in place of opening a window."}},
                    picture_options(),
                    {status_option}}),
            run_play};
}

Command body_command() {
    return {
        "body",
        {"MODEL"},
        "Edits and tries out the capsules of a .glb, .gltf or .obj model in a window.",
        joined({{{"--file", "FILE", "The body file or scenario to edit (default: NAME.body.toml beside the model)."},
                 {"--parts", "N", "How many capsules to fit, from 1 to 64 (default 4)."},
                 {"--level", "FILE", "Tries the body in this level, in place of the yard."},
                 {"--screenshot", "FILE", "Saves a PNG of the start in place of opening a window."}},
                picture_options(),
                {status_option}}),
        run_body};
}

Command replay_command() {
    return {"replay",
            {"FILE"},
            "Plays a recording again, and fails if any step differs.",
            joined({{{"--show", "", "Shows the recording in a window, with pause, single steps and scrubbing."}},
                    picture_options(),
                    {status_option}}),
            run_replay};
}

}  // namespace gambol::app
