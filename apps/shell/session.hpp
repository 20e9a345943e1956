#pragma once

#include "shell/best_times.hpp"
#include "shell/bindings_page.hpp"
#include "shell/launcher.hpp"
#include "shell/preferences.hpp"
#include "shell/recording.hpp"

namespace gambol::app {

class CameraEditing;

struct SessionOptions {
    /// The launcher's games. If there are none, leaving a game ends the session.
    std::span<const GameEntry> games{};
    std::optional<Quality> quality{};  ///< Overrides the player's preference.
    std::string record{};              ///< A file to record the first game to.
    std::string source{};              ///< The game's name or path on the command line, for the recording.
    bool debug = false;
    bool is_networked = false;  ///< A networked game keeps running behind the menu, and cannot be restarted.
};

/// All that surrounds a game while a person plays it: launcher, pause menu, options, bindings, presets, best times,
/// the camera editor and recording. It needs no window.
class Session {
public:
    enum class Screen : std::uint8_t { launcher, playing, paused, ended };

    explicit Session(SessionOptions options);
    ~Session();

    [[nodiscard]] Result<void> start(const GameEntry& entry, const GameOptions& options);
    /// Runs one frame of `seconds` real time.
    void frame(const Devices& devices, double seconds, Feedback& feedback);
    void draw(Scene& scene, Hud& hud) const;
    void pause();
    /// If an editor has unsaved changes, the first call warns the player and returns false. A second call confirms.
    [[nodiscard]] bool may_leave();

    /// Returns null while the launcher is showing.
    [[nodiscard]] Game* game() { return run_ ? &run_->game() : nullptr; }
    [[nodiscard]] const GameEntry& entry() const { return entry_; }
    /// The game's external display, if it has one. The first call for each game opens it.
    [[nodiscard]] ExternalDisplay* display();
    [[nodiscard]] ExternalDisplay* opened_display() const { return display_ ? display_->get() : nullptr; }
    /// Gives the game a preset's values, and records that. A failure shows as a notice.
    bool tune(const std::string& preset);
    /// Applies a preset file, and applies it again whenever it is saved.
    void follow_preset(const std::string& path);
    /// Shows a message for a few seconds, and writes it to standard error.
    void notify(const std::string& message);

    /// Returns whether an editor is open. An editor reserves an area of the screen for the panel.
    [[nodiscard]] bool editing() const;
    /// Null where there is no camera editor.
    [[nodiscard]] const CameraEditing* camera_editing() const { return camera_editing_.get(); }
    /// What the panel edits in place of the tunables.
    [[nodiscard]] std::optional<Watched> inspected();

    [[nodiscard]] Screen screen() const { return screen_; }
    [[nodiscard]] bool captures_mouse() const {
        return screen_ == Screen::playing && !tuning && !editing() && run_->game().focus() == Focus::play;
    }
    [[nodiscard]] const Preferences& preferences() const { return preferences_; }
    [[nodiscard]] Quality quality() const {
        return options_.quality.value_or(preferences_.quality.value_or(default_quality));
    }
    [[nodiscard]] const Menu& menu() const { return menu_; }
    /// Returns the session's state as one JSON object.
    [[nodiscard]] std::string status() const;

    bool tuning = false;  ///< The tuning panel is open.
    Quality default_quality = Quality::high;

private:
    enum class Page : std::uint8_t { main, options, controls, bindings };

    /// With `carries_on`, the new game takes over from the one that is running.
    [[nodiscard]] Result<void> make_game(bool carries_on = false);
    void leave_game();
    bool restart(bool carries_on = false);
    void reload_if_exported(double seconds);
    void resume();
    void report(const Result<void>& result);
    void play(const Devices& devices, double seconds, Feedback& feedback);
    void finish(const Feedback::Finish& run);
    [[nodiscard]] bool presses_own_pause(const Devices& devices) const;
    void update_menu(const Devices& devices, float dt, Feedback& feedback);
    void list_launcher();
    void list_pause();
    void list_options();
    void list_controls(bool has_gamepad);

    SessionOptions options_;
    Preferences preferences_;
    UserFile<Preferences> preferences_file_;
    Launcher launcher_;
    BindingsPage bindings_;
    BestTimes best_times_;
    Menu menu_;
    Screen screen_ = Screen::launcher;
    Page page_ = Page::main;
    bool opened_by_game_ = false;  ///< The game opened the page, so leaving it resumes the game.

    GameEntry entry_;
    GameOptions game_options_;
    long long preset_stamp_ = 0;
    long long level_stamp_ = 0;          ///< The level's file stamp when it was last looked at.
    std::optional<double> level_quiet_;  ///< s since a change to the level that has not been loaded yet.
    bool was_editing_ = false;
    /// The game replaced another in a reload, so its clock did not run from the start.
    bool carried_on_ = false;
    bool tuned_ = false;  ///< The tunables have been changed, and a restart should keep them.
    std::unique_ptr<Recorder> recorder_;
    std::unique_ptr<Run> run_;
    std::unique_ptr<CameraEditing> camera_editing_;            ///< It survives a restart and a reload.
    std::optional<std::unique_ptr<ExternalDisplay>> display_;  ///< It is empty until `open_display` is called.

    std::string notice_;
    double notice_left_ = 0.0;  ///< s
    std::uint64_t frames_ = 0;
    Vec2 hud_size_{1280.0f, hud_height};
};

}  // namespace gambol::app
