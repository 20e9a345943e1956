#include "animation/names.hpp"

#include <algorithm>

namespace gambol::animation {

std::vector<std::string> words_of(std::string_view name) {
    const auto is_upper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    name.remove_prefix(name.find_last_of(":|") + 1);
    std::vector<std::string> words;
    char last = ' ';
    for (std::size_t at = 0; at < name.size(); last = name[at++]) {
        const char letter = name[at];
        const bool starts_word = at + 1 < name.size() && is_lower(name[at + 1]);
        const bool goes_on = (is_digit(letter) && is_digit(last)) ||
                             (is_lower(letter) && (is_lower(last) || is_upper(last))) ||
                             (is_upper(letter) && is_upper(last) && !starts_word);
        if (is_upper(letter) || is_lower(letter) || is_digit(letter)) {
            std::string& word = goes_on ? words.back() : words.emplace_back();
            word += is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
    }
    return words;
}

std::size_t place_among(std::string_view word, std::string_view list) {
    for (std::size_t start = 0; start < list.size();) {
        const std::size_t end = std::min(list.find(' ', start), list.size());
        if (list.substr(start, end - start) == word) {
            return start;
        }
        start = end + 1;
    }
    return std::string_view::npos;
}

std::string some_names(const std::vector<std::string>& names) {
    constexpr std::size_t most_names = 80;
    constexpr std::size_t longest_name = 60;
    std::string text = names.empty() ? "none" : "";
    for (std::size_t at = 0; at < std::min(names.size(), most_names); ++at) {
        std::string name = names[at].substr(0, longest_name);
        std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' '; }, '?');
        text.append(at == 0 ? "\"" : ", \"").append(name).append("\"");
    }
    return names.size() > most_names ? text + " and " + std::to_string(names.size() - most_names) + " more" : text;
}

}  // namespace gambol::animation
