// A file of its own, which the web build leaves out: Emscripten's library has no from_chars for doubles.

#include <charconv>

#include "io/text.hpp"

namespace gambol::io {

std::optional<double> parse_number(std::string_view text) {
    double number = 0.0;
    const char* end = text.data() + text.size();
    const std::from_chars_result parsed = std::from_chars(text.data(), end, number);
    return parsed.ec == std::errc{} && parsed.ptr == end ? std::optional(number) : std::nullopt;
}

}  // namespace gambol::io
