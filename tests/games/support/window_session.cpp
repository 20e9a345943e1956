#include "games/support/window_session.hpp"

#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "support/scratch_folder.hpp"

namespace gambol::test {
namespace {

constexpr float pixels_per_hud_unit = 0.5f;

bool on_path(const std::string& program) {
    const char* path = std::getenv("PATH");
    std::istringstream folders(path == nullptr ? "" : path);
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (access((std::filesystem::path(folder) / program).c_str(), X_OK) == 0) {
            return true;
        }
    }
    return false;
}

/// Starts a program that does not outlive the test. Its standard output goes to `output` unless that is negative.
pid_t spawn(std::vector<std::string> words, std::vector<std::string> environment, int output, const std::string& log) {
    const pid_t child = fork();
    if (child != 0) {
        return child;
    }
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (std::string& entry : environment) {
        putenv(entry.data());
    }
    if (output >= 0) {
        dup2(output, STDOUT_FILENO);
    }
    dup2(open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600), STDERR_FILENO);
    std::vector<char*> pointers(words.size() + 1);
    std::transform(words.begin(), words.end(), pointers.begin(), [](std::string& word) { return word.data(); });
    execvp(pointers[0], pointers.data());
    _exit(127);
}

std::string contents_of(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

int reap(pid_t& process) {
    int status = 0;
    waitpid(std::exchange(process, -1), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

ProgramRun run_without_display(std::vector<std::string> arguments) {
    const ScratchFolder folder;
    const int output = open(folder.path("output").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    arguments.insert(arguments.begin(), GAMBOL_PROGRAM);
    // A name without a value takes the variable away.
    pid_t program = spawn(
        arguments, {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEO_DRIVER=offscreen", "XDG_CONFIG_HOME=" + folder.path()},
        output, folder.path("errors"));
    close(output);
    return {reap(program), contents_of(folder.path("output")), contents_of(folder.path("errors"))};
}

bool WindowSession::available() { return on_path("Xvfb") && on_path("xdotool") && access(GAMBOL_PROGRAM, X_OK) == 0; }

WindowSession::WindowSession(std::vector<std::string> arguments, const std::vector<std::string>& environment)
    : folder_((std::filesystem::temp_directory_path() / "gambol-window-XXXXXX").string()) {
    std::array<int, 2> ends{};
    if (mkdtemp(folder_.data()) == nullptr || pipe2(ends.data(), O_CLOEXEC) != 0) {
        ADD_FAILURE() << "no temporary folder or pipe";
        return;
    }
    // The server picks a free display, and prints its number when it is ready.
    server_ = spawn({"Xvfb", "-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-noreset"}, {},
                    ends[1], folder_ + "/server.log");
    close(ends[1]);
    std::string display = "DISPLAY=:";
    for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) {
        display += digit;
    }
    close(ends[0]);
    if (display.back() == ':' || pipe2(ends.data(), O_CLOEXEC) != 0) {
        ADD_FAILURE() << "Xvfb did not start";
        return;
    }
    environment_ = {display, "SDL_VIDEO_DRIVER=x11", "SDL_AUDIO_DRIVER=dummy", "XDG_CONFIG_HOME=" + folder_};
    environment_.insert(environment_.end(), environment.begin(), environment.end());
    arguments.insert(arguments.begin(), GAMBOL_PROGRAM);
    arguments.insert(arguments.end(), {"--status", "--size", "640x360", "--quality", "low"});
    program_ = spawn(arguments, environment_, ends[1], folder_ + "/program.log");
    close(ends[1]);
    status_pipe_ = ends[0];
    // With no window manager, the keyboard follows the pointer.
    if (wait_until([this] { return number("frame") > 0.0; })) {
        point_at(4.0f, 4.0f);
    }
}

WindowSession::~WindowSession() {
    kill();
    if (server_ > 0) {
        ::kill(server_, SIGTERM);
        reap(server_);
    }
    close(status_pipe_);
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

void WindowSession::kill() {
    if (program_ > 0) {
        ::kill(program_, SIGKILL);
        exit_status_ = reap(program_);
    }
}

void WindowSession::read_status(int wait_milliseconds) {
    std::array<char, 65536> buffer{};
    for (pollfd pipe{status_pipe_, POLLIN, 0};
         program_ > 0 && poll(&pipe, 1, std::exchange(wait_milliseconds, 0)) > 0;) {
        const ssize_t count = read(status_pipe_, buffer.data(), buffer.size());
        if (count <= 0) {
            exit_status_ = reap(program_);
        } else {
            unread_.append(buffer.data(), count);
        }
    }
    const std::size_t end = unread_.rfind('\n');
    if (end == std::string::npos || end == 0) {
        return;
    }
    const std::size_t start = unread_.rfind('\n', end - 1) + 1;
    last_line_ = unread_.substr(start, end - start);
    unread_.erase(0, end + 1);

    status_.clear();
    const nlohmann::json flat = nlohmann::json::parse(last_line_, nullptr, false).flatten();
    for (const auto& [pointer, value] : flat.items()) {
        std::string name = pointer.substr(pointer.starts_with("/readings/") ? 10 : pointer.find('/') + 1);
        std::replace(name.begin(), name.end(), '/', '.');
        status_[name] = value.is_string() ? value.get<std::string>() : value.dump();
    }
}

std::string WindowSession::text(const std::string& name) {
    read_status(0);
    return status_[name];
}

double WindowSession::number(const std::string& name) { return std::strtod(text(name).c_str(), nullptr); }

testing::AssertionResult WindowSession::wait_until(const std::function<bool()>& condition, double seconds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
    while (!condition()) {
        if (program_ <= 0 || std::chrono::steady_clock::now() > deadline) {
            return testing::AssertionFailure() << log();
        }
        read_status(200);
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult WindowSession::wait_for(const std::string& name, const std::string& value) {
    return wait_until([&] { return text(name) == value; });
}

int WindowSession::wait_for_exit(double seconds) {
    return wait_until([this] { return program_ <= 0; }, seconds) ? exit_status_ : -1;
}

void WindowSession::xdotool(std::vector<std::string> arguments) {
    if (program_ <= 0) {
        return;
    }
    arguments.insert(arguments.begin(), "xdotool");
    pid_t tool = spawn(arguments, environment_, -1, folder_ + "/program.log");
    EXPECT_EQ(reap(tool), 0) << log();
    // One frame may be under way, one reads the event, and a menu shows its effect in the next.
    const double seen = number("frame") + 3.0;
    const bool answered = wait_until([&] { return number("frame") >= seen; });
    EXPECT_TRUE(answered || program_ <= 0) << "the program stopped drawing\n" << log();
}

void WindowSession::key_down(const std::string& key) { xdotool({"keydown", key}); }

void WindowSession::key_up(const std::string& key) { xdotool({"keyup", key}); }

void WindowSession::press(const std::string& key) { xdotool({"key", key}); }

void WindowSession::button_down(int button) { xdotool({"mousedown", std::to_string(button)}); }

void WindowSession::button_up(int button) { xdotool({"mouseup", std::to_string(button)}); }

void WindowSession::move_mouse_by(int x, int y) {
    xdotool({"mousemove_relative", "--", std::to_string(x), std::to_string(y)});
}

void WindowSession::point_at(float x, float y) {
    const auto pixels = [](float units) { return std::to_string(static_cast<int>(units * pixels_per_hud_unit)); };
    xdotool({"mousemove", pixels(x), pixels(y)});
}

void WindowSession::click_at(float x, float y) {
    point_at(x, y);
    button_down();
    button_up();
}

bool WindowSession::choose(const std::string& label) {
    for (int tried = 0; tried < 40 && text("focus") != label; ++tried) {
        press("Down");
    }
    if (text("focus") != label) {
        return false;
    }
    press("Return");
    return true;
}

std::string WindowSession::log() {
    read_status(0);
    return last_line_ + "\n" + contents_of(folder_ + "/program.log");
}

}  // namespace gambol::test
