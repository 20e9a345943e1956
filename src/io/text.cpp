#include "io/text.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include <gambol/io/document.hpp>
#include <gambol/io/files.hpp>

namespace gambol::io {
namespace {

/// How many letters must be added, dropped, changed or swapped with a neighbour to turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> two_back(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_back.swap(last);
        last.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_back[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

std::string in_quotes(std::string_view text) {
    std::size_t shown = std::min<std::size_t>(text.size(), 80);
    while (shown > 0 && shown < text.size() && (static_cast<unsigned char>(text[shown]) & 0xc0U) == 0x80) {
        --shown;
    }
    std::string result = "\"";
    for (const char letter : text.substr(0, shown)) {
        result += static_cast<unsigned char>(letter) < 0x20 ? '?' : letter;
    }
    return result + (shown < text.size() ? "...\"" : "\"");
}

std::string past_limit(std::size_t limit, const std::string& things) {
    return "has more " + things + " than the limit of " + std::to_string(limit);
}

std::string item(std::string_view list, std::size_t index) {
    return std::string(list) + "[" + std::to_string(index) + "]";
}

std::string past_end(std::size_t given, std::size_t count) {
    return "names number " + std::to_string(given) + ", but there are only " + std::to_string(count) +
           " and the first is 0";
}

std::string size_text(std::size_t bytes) {
    return bytes > 0 && bytes % mebibyte == 0 ? std::to_string(bytes / mebibyte) + " MiB"
                                              : std::to_string(bytes) + " bytes";
}

std::string_view nearest_name(std::string_view word, Names known) {
    const std::string lower = lower_case(word.substr(0, 200));
    std::string_view nearest;
    std::size_t least = std::string::npos;
    for (const std::string_view name : known) {
        const std::size_t distance = edit_distance(lower, lower_case(name));
        const bool is_part = std::min(lower.size(), name.size()) >= 3 &&
                             (name.find(lower) != std::string::npos || lower.find(name) != std::string::npos);
        if (distance < least && (is_part || 2 * distance <= std::max(lower.size(), name.size()))) {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}

}  // namespace gambol::io
