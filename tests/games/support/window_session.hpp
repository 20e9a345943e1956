#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <sys/types.h>

#include <gtest/gtest.h>

#include "support/missing_tool.hpp"

namespace gambol::test {

struct ProgramRun {
    int status = -1;
    std::string output{};
    std::string errors{};
};

/// Runs the gambol program to its end, with no display and an empty config folder.
[[nodiscard]] ProgramRun run_without_display(std::vector<std::string> arguments);

/// The real program in a real window on an X server of its own, worked by real key and mouse events:
///
///     GAMBOL_SKIP_WITHOUT_WINDOW();
///     WindowSession window({"play", "explore"});
///     ASSERT_TRUE(window.wait_for("screen", "playing")) ;
///     window.key_down("w");
///     EXPECT_TRUE(window.wait_until([&] { return window.number("z") < -2.0; }));
///
/// It sees the program through `--status`. The user's config folder is replaced by an empty one.
class WindowSession {
public:
    static constexpr const char* requirements = "needs Xvfb, xdotool and the gambol program";
    [[nodiscard]] static bool available();

    /// `environment` holds "NAME=value" entries. The window is 640 by 360 pixels, at low quality.
    explicit WindowSession(std::vector<std::string> arguments, const std::vector<std::string>& environment = {});
    WindowSession(const WindowSession&) = delete;
    WindowSession& operator=(const WindowSession&) = delete;
    ~WindowSession();

    // Keys have X's names: "w", "space", "Return", "Escape", "Shift_L", "Down", "F1". Button 1 is left and 3 is right.
    // Each of these returns once the program has drawn a frame after it.
    void key_down(const std::string& key);
    void key_up(const std::string& key);
    void press(const std::string& key);
    void button_down(int button = 1);
    void button_up(int button = 1);
    /// In pixels, Y down.
    void move_mouse_by(int x, int y);
    /// In HUD units, of which the window is 1280 by 720.
    void point_at(float x, float y);
    void click_at(float x, float y);
    /// Works the shell's own menu, the launcher or the pause menu, with the arrow keys and Enter.
    [[nodiscard]] bool choose(const std::string& label);

    /// A value of the latest status: "screen" (launcher, playing or paused), "game", "outcome", "menu", "focus",
    /// "notice", "frame", "seconds", each of the game's readings by its name, and each event count as "events.NAME".
    [[nodiscard]] std::string text(const std::string& name);
    /// 0 if there is no such value.
    [[nodiscard]] double number(const std::string& name);
    /// Fails, with the log, if the program ends or `seconds` pass first.
    [[nodiscard]] testing::AssertionResult wait_until(const std::function<bool()>& condition, double seconds = 60.0);
    [[nodiscard]] testing::AssertionResult wait_for(const std::string& name, const std::string& value);
    /// The exit status, or -1 if it is still running after `seconds`.
    [[nodiscard]] int wait_for_exit(double seconds = 30.0);
    /// Ends the program at once, as a crash would.
    void kill();

    /// Where the program keeps the user's files.
    [[nodiscard]] std::string config_folder() const { return folder_ + "/gambol"; }
    /// The latest status and all of standard error, for a failure's message.
    [[nodiscard]] std::string log();

private:
    void xdotool(std::vector<std::string> arguments);
    void read_status(int wait_milliseconds);

    std::string folder_;
    std::vector<std::string> environment_;
    pid_t server_ = -1;
    pid_t program_ = -1;
    int status_pipe_ = -1;
    int exit_status_ = -1;
    std::string unread_;
    std::string last_line_;
    std::map<std::string, std::string> status_;
};

}  // namespace gambol::test

#define GAMBOL_SKIP_WITHOUT_WINDOW()               \
    if (!gambol::test::WindowSession::available()) \
    GAMBOL_CANNOT_RUN(gambol::test::WindowSession::requirements)
