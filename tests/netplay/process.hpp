#pragma once

#include <algorithm>
#include <chrono>
#include <csignal>
#include <fstream>
#include <map>
#include <sstream>
#include <thread>
#include <vector>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <gambol/core/function_ref.hpp>

#include "support/scratch_folder.hpp"

namespace gambol::test {

/// Waits until `done`. It gives up, with false, only after far longer than the most loaded machine needs.
inline bool eventually(FunctionRef<bool()> done) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!done()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

/// A line of output such as "event player=1 tick=20 name=landed".
struct Line {
    std::string kind;
    std::map<std::string, std::string> values;

    [[nodiscard]] const std::string& text(const std::string& key) const { return values.at(key); }
    [[nodiscard]] double number(const std::string& key) const { return std::stod(text(key)); }
};

/// A program that ends with this object, or with the test's process if that is killed.
class Process {
public:
    explicit Process(std::vector<std::string> words) {
        std::vector<char*> pointers(words.size() + 1);
        std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
        const int log = open(folder_.path("output").c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
        const pid_t parent = getpid();
        id_ = fork();
        if (id_ == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            if (getppid() == parent && dup2(log, STDOUT_FILENO) >= 0 && dup2(log, STDERR_FILENO) >= 0) {
                execv(pointers[0], pointers.data());
            }
            _exit(127);
        }
        close(log);
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() { static_cast<void>(end_with(SIGKILL)); }

    /// Waits for it to end. The result is -1 if it does not, or is killed.
    [[nodiscard]] int exit_status() {
        int status = 0;
        if (id_ > 0 && eventually([&] { return waitpid(id_, &status, WNOHANG) == id_; })) {
            id_ = -1;
            status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
        }
        return status_;
    }

    [[nodiscard]] int end_with(int signal) {
        if (id_ > 0) {
            kill(id_, signal);
        }
        return exit_status();
    }

    /// Standard output and standard error, so far.
    [[nodiscard]] std::string output() const {
        std::ostringstream text;
        text << std::ifstream(folder_.path("output")).rdbuf();
        return text.str();
    }

    /// The whole lines of that whose first word is `kind`.
    [[nodiscard]] std::vector<Line> lines(const std::string& kind) const {
        std::vector<Line> found;
        std::istringstream text(output());
        for (std::string row; std::getline(text, row) && !text.eof();) {
            std::istringstream words(row);
            if (Line line; words >> line.kind && line.kind == kind) {
                for (std::string word; words >> word;) {
                    line.values[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
                }
                found.push_back(line);
            }
        }
        return found;
    }

private:
    ScratchFolder folder_;
    pid_t id_ = -1;
    int status_ = -1;
};

}  // namespace gambol::test
