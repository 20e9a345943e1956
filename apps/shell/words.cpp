#include "shell/words.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>

namespace gambol::app {

std::string fixed_text(double value, int decimals) {
    std::array<char, 400> digits{};
    const char* end =
        std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::fixed, decimals).ptr;
    const std::string text(std::as_const(digits).data(), end);
    return text.find_first_not_of("-0.") == std::string::npos && text[0] == '-' ? text.substr(1) : text;
}

std::string clock_text(double seconds) {
    const auto tenths = static_cast<long long>(std::max(seconds, 0.0) * 10.0);
    const long long rest = tenths % 600;
    return std::to_string(tenths / 600) + (rest < 100 ? ":0" : ":") + fixed_text(static_cast<double>(rest) / 10.0, 1);
}

std::string count_text(std::size_t done, std::size_t all) { return std::to_string(done) + "/" + std::to_string(all); }

std::string title_of(std::string_view name) {
    std::string title(name);
    std::ranges::replace(title, '_', ' ');
    if (!title.empty()) {
        title.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(title.front())));
    }
    return title;
}

std::string slug_of(std::string_view title) {
    std::string slug;
    for (const unsigned char letter : title) {
        slug += std::isalnum(letter) != 0 ? static_cast<char>(std::tolower(letter)) : '-';
    }
    return slug;
}

}  // namespace gambol::app
