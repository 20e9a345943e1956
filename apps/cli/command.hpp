#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gambol/core/fields.hpp>

#include "common/warn.hpp"

namespace gambol::app {

inline constexpr int exit_success = 0;
inline constexpr int exit_failure = 1;    ///< The command ran, and its answer is no; or the machine let it down.
inline constexpr int exit_bad_input = 2;  ///< The command line or a file was refused.

struct Option {
    std::string_view name{};   ///< With its dashes, as in "--level".
    std::string_view value{};  ///< What follows it, as in "FILE"; empty for a switch.
    std::string_view help{};
};

/// What followed a command's name.
struct Arguments {
    std::vector<std::string> operands{};
    std::map<std::string, std::string, std::less<>> options{};

    [[nodiscard]] bool has(std::string_view option) const { return value(option).has_value(); }
    /// The last value given for the option.
    [[nodiscard]] std::optional<std::string> value(std::string_view option) const;
    /// `fallback` where the option is not given.
    [[nodiscard]] Result<double> number(std::string_view option, double fallback, const Range& range = {}) const;
    [[nodiscard]] Result<int> integer(std::string_view option, int fallback, int min, int max) const;
    /// The index of the option's value in `names`, if the option is given.
    [[nodiscard]] Result<std::optional<std::size_t>> choice(std::string_view option, Names names) const;
};

struct Command {
    std::string_view name{};
    /// Their names, as in "FILE". One in square brackets may be left out.
    std::vector<std::string_view> operands{};
    std::string_view summary{};  ///< One line.
    std::vector<Option> options{};
    /// Returns the exit status. The operands have been counted, and the options are known ones.
    int (*run)(const Arguments& arguments) = nullptr;
};

/// "; did you mean ...?" or nothing.
[[nodiscard]] std::string did_you_mean(std::string_view word, Names known);

/// To standard output.
void print(std::string_view text);
/// Prints the error as `warn` does, and returns `exit_bad_input`.
[[nodiscard]] int refuse(const Error& error);

}  // namespace gambol::app
