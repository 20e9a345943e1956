// A file of its own, which the web build leaves out: Emscripten's library has no from_chars for doubles.

#include <charconv>

#include "io/text.hpp"

namespace gambol::io {

std::optional<double> parse_number(std::string_view text) {
    double number = 0.0;
    const std::from_chars_result parsed = std::from_chars(text.data(), text.data() + text.size(), number);
    return parsed.ec == std::errc{} && parsed.ptr == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace gambol::io
