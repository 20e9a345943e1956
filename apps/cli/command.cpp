#include "cli/command.hpp"

#include <charconv>
#include <cstdio>

#include <gambol/io/document.hpp>

namespace gambol::app {
namespace {

/// Parses the whole of `text`. CLI11's own conversions read "010" as octal, and let "nan" pass any range check.
template <class Number> bool parse_all(const std::string& text, Number& number) {
    const std::from_chars_result parsed = std::from_chars(text.data(), text.data() + text.size(), number);
    return parsed.ec == std::errc{} && parsed.ptr == text.data() + text.size();
}

Error bad_value(std::string_view option, const std::string& wanted, const std::string& given) {
    return field_error(std::string(option), "must be " + wanted + ", but is \"" + given + "\"");
}

struct NamedNumber {
    FieldInfo info;
    double value;
};

void visit_fields(NamedNumber& number, FieldVisitor& field) { field(number.info, number.value); }

}  // namespace

std::optional<std::string> Arguments::value(std::string_view option) const {
    const auto found = options.find(option);
    return found == options.end() ? std::nullopt : std::optional(found->second);
}

Result<double> Arguments::number(std::string_view option, double fallback, const Range& range) const {
    const std::optional<std::string> text = value(option);
    if (!text) {
        return fallback;
    }
    NamedNumber given{{option, "", range}, 0.0};
    if (!parse_all(*text, given.value)) {
        return bad_value(option, "a number", *text);
    }
    const Result<void> in_range = check_ranges(given);
    return in_range ? Result<double>(given.value) : in_range.error();
}

Result<int> Arguments::integer(std::string_view option, int fallback, int min, int max) const {
    const std::optional<std::string> text = value(option);
    int given = fallback;
    if (text && (!parse_all(*text, given) || given < min || given > max)) {
        return bad_value(option, "a whole number from " + std::to_string(min) + " to " + std::to_string(max), *text);
    }
    return given;
}

Result<std::optional<std::size_t>> Arguments::choice(std::string_view option, Names names) const {
    const std::optional<std::string> text = value(option);
    if (!text) {
        return std::optional<std::size_t>();
    }
    std::string all;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (names[index] == *text) {
            return std::optional(index);
        }
        all += (index == 0 ? "" : ", ") + std::string(names[index]);
    }
    Error error = bad_value(option, "one of " + all, *text);
    error.message += did_you_mean(*text, names);
    return error;
}

std::string did_you_mean(std::string_view word, Names known) {
    const std::string_view nearest = io::nearest_name(word, known);
    return nearest.empty() ? "" : "; did you mean \"" + std::string(nearest) + "\"?";
}

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

int refuse(const Error& error) {
    warn(error.message);
    return exit_bad_input;
}

}  // namespace gambol::app
