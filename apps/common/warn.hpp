#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace gambol::app {

/// Prints one line to standard error, prefixed with the program's name.
inline void warn(std::string_view message) {
    const std::string line = "gambol: " + std::string(message) + "\n";
    std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace gambol::app
