#include "shell/session.hpp"

#include <algorithm>

#include <gambol/io/level.hpp>

#include "common/json_writer.hpp"
#include "common/warn.hpp"
#include "shell/controls_page.hpp"
#include "shell/editor/camera_editing.hpp"
#include "shell/paths.hpp"
#include "shell/presets.hpp"

namespace gambol::app {
namespace {

/// s. A level is reloaded only after it has stayed unchanged this long, since an exporter may write it in pieces and
/// write its buffers last.
constexpr double export_pause = 0.3;

constexpr const char* unsaved_warning = "The editor has changes that are not saved. Do that again to drop them.";

}  // namespace

Session::Session(SessionOptions options)
    : options_(std::move(options)), preferences_file_(config_path("options.toml")), launcher_(options_.games) {
    report(preferences_file_.load(preferences_));
}

Session::~Session() = default;

void Session::notify(const std::string& message) {
    if (message != notice_ || notice_left_ <= 0.0) {
        warn(message);
    }
    notice_ = message;
    notice_left_ = 6.0;
}

void Session::report(const Result<void>& result) {
    if (!result) {
        notify(result.error().message);
    }
}

Result<void> Session::make_game(bool carries_on) {
    level_stamp_ = file_stamp(game_options_.level);
    level_quiet_.reset();
    Result<std::unique_ptr<Game>> game = start_game(entry_, game_options_);
    if (!game) {
        return game.error();
    }
    if (carries_on) {
        (*game)->carry_on_from(run_->game());
    }
    display_.reset();
    run_ = std::make_unique<Run>(std::move(*game));
    carried_on_ = carries_on;
    preset_stamp_ = file_stamp(game_options_.preset);
    if (input::Mapper* mapper = run_->game().mapper()) {
        report(bindings_.open(entry_.name, *mapper));
    }
    if (recorder_) {
        recorder_->restart();
    } else if (!options_.record.empty()) {
        Result<std::unique_ptr<Recorder>> recorder =
            Recorder::open(std::exchange(options_.record, {}), options_.source, game_options_);
        if (!recorder) {
            return recorder.error();
        }
        recorder_ = std::move(*recorder);
    }
    if (recorder_ && !game_options_.preset.empty()) {
        tune(preset_text(run_->game()));
    }
    if (recorder_ && run_->game().mapper() != nullptr) {
        recorder_->bind(run_->game().mapper()->map());
    }
    run_->after_step = [this](const Game& stepped) {
        if (recorder_) {
            recorder_->step(stepped);
        }
    };
    resume();
    return {};
}

Result<void> Session::start(const GameEntry& entry, const GameOptions& options) {
    launcher_.stop();
    entry_ = entry;
    game_options_ = options;
    // A recorded game must not read the user's own files, because the recording would not include them.
    game_options_.interactive = options_.record.empty();
    camera_editing_.reset();
    if (game_options_.interactive) {
        camera_editing_ = std::make_unique<CameraEditing>(entry_, game_options_.level);
        report(best_times_.load());
    }
    return make_game();
}

bool Session::restart(bool carries_on) {
    const std::string tuned = preset_text(run_->game());
    const Result<void> made = make_game(carries_on);
    report(made);
    if (made && tuned_) {
        tune(tuned);
    }
    return static_cast<bool>(made);
}

void Session::reload_if_exported(double seconds) {
    if (!game_options_.interactive || entry_.reloads_itself || !io::is_level_file(game_options_.level)) {
        return;
    }
    if (const long long stamp = file_stamp(game_options_.level); stamp != level_stamp_) {
        level_stamp_ = stamp;
        level_quiet_ = 0.0;
    } else if (level_quiet_ && stamp != 0) {
        *level_quiet_ += seconds;
        if (*level_quiet_ >= export_pause && restart(true)) {
            notify("Reloaded " + io::stem_of(game_options_.level));
        }
    }
}

bool Session::may_leave() {
    const bool has_changes =
        run_ && (run_->game().has_unsaved_changes() || (camera_editing_ && camera_editing_->has_unsaved_changes()));
    if (!has_changes || (notice_ == unsaved_warning && notice_left_ > 0.0)) {
        return true;
    }
    notify(unsaved_warning);
    return false;
}

bool Session::editing() const {
    return run_ && (run_->game().focus() == Focus::editor || (camera_editing_ && camera_editing_->is_open()));
}

std::optional<Watched> Session::inspected() {
    return camera_editing_ && camera_editing_->is_open() ? camera_editing_->inspected() : run_->game().inspected();
}

void Session::leave_game() {
    if (!may_leave()) {
        return;
    }
    camera_editing_.reset();
    display_.reset();
    run_.reset();
    recorder_.reset();
    tuning = tuned_ = false;
    screen_ = launcher_.empty() ? Screen::ended : Screen::launcher;
}

void Session::pause() {
    if (screen_ != Screen::playing) {
        return;
    }
    screen_ = Screen::paused;
    page_ = Page::main;
    menu_.close();
    run_->release_controls();
    if (recorder_) {
        recorder_->release();
    }
}

void Session::resume() { screen_ = Screen::playing; }

ExternalDisplay* Session::display() {
    if (run_ && !display_) {
        display_ = run_->game().open_display();
    }
    return opened_display();
}

bool Session::tune(const std::string& preset) {
    const Result<void> applied = apply_preset_text(preset, run_->game());
    report(applied);
    tuned_ = tuned_ || applied;
    if (applied && recorder_) {
        recorder_->tune(preset);
    }
    return static_cast<bool>(applied);
}

void Session::follow_preset(const std::string& path) {
    game_options_.preset = path;
    preset_stamp_ = file_stamp(path);
    const Result<void> loaded = load_preset(path, run_->game());
    if (loaded) {
        tune(preset_text(run_->game()));
    }
    notify(loaded ? "Loaded " + path : loaded.error().message);
}

void Session::play(const Devices& devices, double seconds, Feedback& feedback) {
    if (run_->game().focus() != Focus::menu &&
        (devices.pressed(Control::key_escape) || devices.pressed(Control::pad_start))) {
        pause();
        return;
    }
    if (recorder_) {
        recorder_->frame(devices, seconds, *run_);
    }
    if (camera_editing_) {
        report(camera_editing_->play(devices, seconds, *run_, feedback));
    } else {
        run_->frame(devices, seconds, feedback);
    }
    if (const std::optional<Feedback::Finish> run = std::exchange(feedback.finish, {})) {
        finish(*run);
    }
    if (const Result<void> written = recorder_ ? recorder_->flush() : Result<void>{}; !written) {
        report(written);
        recorder_.reset();
    }
    if (feedback.quit) {
        leave_game();
    } else if (feedback.restart) {
        restart();
    } else if (const ShellPage wanted = std::exchange(feedback.open, ShellPage::none); wanted != ShellPage::none) {
        pause();
        const bool rebinds = wanted == ShellPage::bindings && run_->game().mapper() != nullptr;
        page_ = wanted == ShellPage::options ? Page::options : (rebinds ? Page::bindings : Page::main);
        opened_by_game_ = page_ != Page::main;
    }
}

void Session::finish(const Feedback::Finish& run) {
    // A best time counts only for a single player, with the game's own settings, in a run that began at the start.
    if (!game_options_.interactive || options_.is_networked || tuned_ || carried_on_ || !game_options_.preset.empty()) {
        return;
    }
    const Result<std::string> verdict = best_times_.offer({entry_.name, game_options_.level, run.course, run.seconds});
    notify(verdict ? *verdict : verdict.error().message);
}

bool Session::presses_own_pause(const Devices& devices) const {
    const input::Mapper* mapper = run_->game().mapper();
    const auto is_pressed = [&](const input::Binding& binding) {
        // Ignore mouse bindings, since the mouse operates the menu.
        return binding.action == "pause" && input::device_of(binding.control) != input::Device::mouse &&
               devices.pressed(binding.control);
    };
    return mapper != nullptr && std::ranges::any_of(mapper->map().contexts, [&](const input::Context& context) {
               return std::ranges::any_of(context.bindings, is_pressed);
           });
}

void Session::list_launcher() {
    if (const GameEntry* chosen = launcher_.list(menu_)) {
        report(start(*chosen, {}));
    }
    if (menu_.button("Options")) {
        page_ = Page::options;
    }
    if (menu_.button("Quit")) {
        screen_ = Screen::ended;
    }
}

void Session::list_pause() {
    Game& game = run_->game();
    // The game's own items are hidden while recording, because a recording would not capture their effects.
    if (menu_.button("Resume") || menu_.cancelled() || (!recorder_ && game.pause_items(menu_))) {
        resume();
    }
    if (menu_.button("Controls")) {
        page_ = Page::controls;
    }
    if (menu_.button("Options")) {
        page_ = Page::options;
    }
    if (!game.tunables().empty() && menu_.button("Tuning panel", "F1")) {
        tuning = !tuning;
        resume();
    }
    if (camera_editing_ && camera_editing_->can_open(*run_) &&
        menu_.button(camera_editing_->is_open() ? "Close the camera editor" : "Edit camera volumes", "F2")) {
        camera_editing_->toggle();
        resume();
    }
    menu_.toggle("Debug drawing", options_.debug);
    const bool again = !options_.is_networked && menu_.button("Restart");
    const std::string times = best_times_.text(entry_.name, game_options_.level);
    if (!times.empty()) {
        menu_.text(times);
    }
    if (menu_.button(launcher_.empty() ? "Quit" : "Back to the games")) {
        leave_game();
    } else if (again && (!game.has_unsaved_changes() || may_leave())) {
        restart();
    }
}

void Session::list_options() {
    static constexpr std::array<std::string_view, 3> qualities{"Low", "Medium", "High"};
    bool changed = menu_.slider("Volume", 0.0f, 1.0f, 0.05f, preferences_.volume);
    if (int index = static_cast<int>(quality()); menu_.choice("Picture quality", qualities, index)) {
        preferences_.quality = static_cast<Quality>(index);
        options_.quality.reset();
        changed = true;
    }
    menu_.explain("Low runs without a graphics card.");
    changed = menu_.toggle("Full screen", preferences_.fullscreen) || changed;
    changed = menu_.toggle("Rumble", preferences_.rumble) || changed;
    if (changed) {
        report(preferences_file_.save(preferences_));
    }
}

void Session::list_controls(bool has_gamepad) {
    if (run_->game().mapper() != nullptr && menu_.button("Change bindings")) {
        page_ = Page::bindings;
    }
    for (const ControlsRow& row : controls_rows(entry_.controls, run_->game().mapper())) {
        menu_.button(row.label, has_gamepad && !row.gamepad.empty() ? row.gamepad : row.keys);
        menu_.explain(row.gamepad.empty() ? row.keys : row.keys + "   or on a gamepad   " + row.gamepad);
    }
}

void Session::update_menu(const Devices& devices, float dt, Feedback& feedback) {
    const Page page = page_;
    const std::array<std::string_view, 4> titles{run_ ? "Paused" : "Gambol", "Options", "Controls", "Bindings"};
    Devices idle;
    idle.screen = devices.screen;
    idle.pointer = devices.pointer;
    menu_.across = run_ ? 0.5f : 0.0f;
    menu_.begin(titles[static_cast<std::size_t>(page)], bindings_.listening() ? idle : devices, dt);
    if (page == Page::main && run_) {
        list_pause();
    } else if (page == Page::main) {
        list_launcher();
    } else if (page == Page::options) {
        list_options();
    } else if (page == Page::controls) {
        list_controls(devices.gamepads > 0);
    } else if (input::Mapper& mapper = *run_->game().mapper(); bindings_.list(devices, menu_, mapper)) {
        report(bindings_.save(mapper));
        if (recorder_) {
            recorder_->bind(mapper.map());
        }
    }
    if (page != Page::main && (menu_.button("Back") || menu_.cancelled())) {
        page_ = page == Page::bindings ? Page::controls : Page::main;
        if (std::exchange(opened_by_game_, false)) {
            resume();
        }
    }
    menu_.end(feedback);
    if (screen_ == Screen::paused && page == Page::main &&
        (devices.pressed(Control::pad_start) || presses_own_pause(devices))) {
        resume();
    }
}

void Session::frame(const Devices& devices, double seconds, Feedback& feedback) {
    ++frames_;
    hud_size_ = devices.screen;
    notice_left_ -= std::min(seconds, 0.25);
    if (run_) {
        tuning = tuning != devices.pressed(Control::key_f1);
        options_.debug = options_.debug != devices.pressed(Control::key_f3);
        run_->debug = options_.debug;
        run_->quality = quality();
        // Some editors remove a file before they write it again.
        if (const long long stamp = file_stamp(game_options_.preset); stamp != preset_stamp_ && stamp != 0) {
            follow_preset(game_options_.preset);
        }
    }
    if (screen_ != Screen::playing) {
        update_menu(devices, static_cast<float>(seconds), feedback);
    } else {
        play(devices, seconds, feedback);
    }
    if (screen_ == Screen::paused && options_.is_networked) {
        Devices untouched;
        untouched.screen = devices.screen;
        run_->frame(untouched, seconds, feedback);
    }
    if (screen_ == Screen::playing) {
        reload_if_exported(seconds);
    }
    if (screen_ == Screen::playing && run_->frames() == 0) {
        // A new game must run one frame before it is drawn.
        Devices idle;
        idle.screen = devices.screen;
        Feedback discarded;
        play(idle, 0.0, discarded);
    } else if (screen_ == Screen::launcher) {
        launcher_.animate(menu_.focused(), devices.screen, seconds);
    }
    if (std::exchange(was_editing_, editing()) != editing()) {
        tuning = editing();
    }
}

void Session::draw(Scene& scene, Hud& hud) const {
    scene.clear();
    hud.items.clear();
    if (run_) {
        run_->draw(scene, hud);
        if (camera_editing_) {
            camera_editing_->draw(*run_, scene, hud);
        }
    } else {
        launcher_.draw(scene, hud);
    }
    hud.size = hud_size_;
    if (screen_ == Screen::paused) {
        hud.panel({{}, hud.size}, faded(palette::ink, 0.45f), 0.0f);
    }
    if (screen_ != Screen::playing) {
        menu_.draw(hud);
    }
    if (notice_left_ > 0.0 && editing()) {
        // In an editor the notice goes in the status area, since anywhere else it could hide a handle.
        const Rect status = editor_screen(hud.size, false).status;
        hud.panel(status, palette::ink, 0.0f);
        hud.text(status.corner + Vec2{10.0f, 10.0f}, notice_,
                 {18.0f, palette::yellow, Align::left, status.size.x - 20.0f});
    } else if (notice_left_ > 0.0) {
        const float opacity = saturate(static_cast<float>(notice_left_) * 2.0f);
        hud.text({hud.size.x * 0.5f, screen_ == Screen::playing ? 84.0f : 14.0f}, notice_,
                 {18.0f, faded(palette::yellow, opacity), Align::center, hud.size.x * 0.7f,
                  faded(palette::ink, 0.9f * opacity)});
    }
}

std::string Session::status() const {
    static constexpr std::array screens{"launcher", "playing", "paused", "ended"};
    static constexpr std::array outcomes{"playing", "won", "lost"};
    JsonWriter json;
    json.begin_object().field("frame", frames_).field("screen", screens[static_cast<std::size_t>(screen_)]);
    if (screen_ != Screen::playing) {
        json.field("menu", menu_.title()).field("focus", menu_.focused());
    }
    json.field("notice", notice_left_ > 0.0 ? notice_ : "").field("tuning", tuning).field("debug", options_.debug);
    if (run_) {
        json.field("game", entry_.name).field("outcome", outcomes[static_cast<std::size_t>(run_->game().outcome())]);
        json.field("editing", editing()).field("seconds", run_->seconds());
        write_score(run_->events(), run_->game().readings(), json);
    }
    return json.end_object().text();
}

}  // namespace gambol::app
