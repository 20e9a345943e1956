#include "cli/command.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>

#include <gambol/io/document.hpp>

namespace gambol::app {
namespace {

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

Error misuse(const Command& command, const std::string& problem) {
    return {problem + " (see gambol " + std::string(command.name) + " --help)"};
}

Result<void> count_operands(const Command& command, const std::vector<std::string>& operands) {
    if (operands.size() > command.operands.size()) {
        return misuse(command, "unexpected argument \"" + operands[command.operands.size()] + "\"");
    }
    if (operands.size() < command.operands.size() && !command.operands[operands.size()].starts_with('[')) {
        return misuse(command, std::string(command.name) + " needs " + std::string(command.operands[operands.size()]));
    }
    return {};
}

}  // namespace

std::optional<std::string> Arguments::value(std::string_view option) const {
    const auto last = std::find_if(options.rbegin(), options.rend(), [&](const auto& o) { return o.first == option; });
    return last == options.rend() ? std::nullopt : std::optional(last->second);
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

Result<Arguments> parse_arguments(const Command& command, std::span<const std::string> words) {
    std::vector<std::string_view> known(command.options.size());
    std::transform(command.options.begin(), command.options.end(), known.begin(),
                   [](const Option& option) { return option.name; });

    Arguments arguments;
    bool only_operands = false;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::string& word = words[index];
        if (only_operands || !word.starts_with('-') || word == "-") {
            arguments.operands.push_back(word);
            continue;
        }
        if (word == "--") {
            only_operands = true;
            continue;
        }
        const std::string name = word.substr(0, word.find('='));
        const auto found = std::find(known.begin(), known.end(), name);
        if (found == known.end()) {
            return misuse(command, "unknown option " + name + did_you_mean(name, known));
        }
        const Option& option = command.options[found - known.begin()];
        const bool is_joined = name.size() < word.size();
        std::string value = is_joined ? word.substr(name.size() + 1) : "";
        if (!option.value.empty() && !is_joined && index + 1 < words.size() && !words[index + 1].starts_with("--")) {
            value = words[++index];
        }
        if (option.value.empty() ? is_joined : value.empty()) {
            return misuse(command,
                          name + (option.value.empty() ? " takes no value" : " needs ") + std::string(option.value));
        }
        arguments.options.emplace_back(name, std::move(value));
    }
    const Result<void> counted = count_operands(command, arguments.operands);
    return counted ? Result<Arguments>(std::move(arguments)) : counted.error();
}

std::string synopsis(const Command& command) {
    std::string text(command.name);
    for (const std::string_view operand : command.operands) {
        text += " " + std::string(operand);
    }
    return text;
}

std::string help_text(const Command& command) {
    std::string text = "Usage: gambol " + synopsis(command) + (command.options.empty() ? "" : " [OPTIONS]") + "\n\n" +
                       std::string(command.summary) + (command.options.empty() ? "\n" : "\n\nOptions:\n");
    for (const Option& option : command.options) {
        std::string usage = "  " + std::string(option.name) + " " + std::string(option.value);
        usage.resize(std::max<std::size_t>(usage.size() + 2, 24), ' ');
        text += usage + std::string(option.help) + "\n";
    }
    return text;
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
