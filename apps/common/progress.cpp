#include "common/progress.hpp"

#include <algorithm>
#include <cstdio>
#include <string>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace gambol::app {

Progress::Progress(bool forced) : is_shown_(forced || isatty(fileno(stderr)) != 0) {}

void Progress::show(std::string_view text) {
    // A carriage return cannot overwrite a line that has wrapped.
    constexpr std::size_t max_width = 79;
    text = text.substr(0, max_width);
    if (!is_shown_ || (text.empty() && width_ == 0)) {
        return;
    }
    const std::string line = "\r" + std::string(std::exchange(width_, text.size()), ' ') + "\r" + std::string(text);
    std::fwrite(line.data(), 1, line.size(), stderr);
}

void Progress::show(std::size_t done, std::size_t total, std::string_view things) {
    constexpr std::size_t bar_width = 30;
    std::string bar(done * bar_width / std::max<std::size_t>(total, 1), '#');
    bar.resize(bar_width, '.');
    show("[" + bar + "] " + std::to_string(done) + " of " + std::to_string(total) + " " + std::string(things));
}

}  // namespace gambol::app
