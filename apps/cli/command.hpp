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
inline constexpr int exit_failure = 1;    ///< The command ran, but a check failed or the system reported an error.
inline constexpr int exit_bad_input = 2;  ///< The command line or a file was refused.

struct Option {
    std::string_view name{};   ///< It includes the dashes, as in "--level".
    std::string_view value{};  ///< The value's placeholder, as in "FILE". It is empty for a flag.
    std::string_view help{};
};

/// The parsed arguments that follow a command's name.
struct Arguments {
    std::vector<std::string> operands{};
    std::map<std::string, std::string, std::less<>> options{};

    [[nodiscard]] bool has(std::string_view option) const { return value(option).has_value(); }
    /// Returns the last value that was given for the option.
    [[nodiscard]] std::optional<std::string> value(std::string_view option) const;
    /// Returns `fallback` if the option was not given.
    [[nodiscard]] Result<double> number(std::string_view option, double fallback, const Range& range = {}) const;
    [[nodiscard]] Result<int> integer(std::string_view option, int fallback, int min, int max) const;
    /// The index of the option's value in `names`, if the option is given.
    [[nodiscard]] Result<std::optional<std::size_t>> choice(std::string_view option, Names names) const;
};

struct Command {
    std::string_view name{};
    /// The names of the positional arguments, as in "FILE". A name in square brackets is optional.
    std::vector<std::string_view> operands{};
    std::string_view summary{};  ///< One line.
    std::vector<Option> options{};
    /// Returns the exit status. The caller has already checked the number of operands, and refused unknown options.
    int (*run)(const Arguments& arguments) = nullptr;
};

/// Returns "; did you mean ...?" if one of `known` is close to `word`, or else empty text.
[[nodiscard]] std::string did_you_mean(std::string_view word, Names known);

/// Writes `text` to standard output.
void print(std::string_view text);
/// Prints the error as `warn` does, and returns `exit_bad_input`.
[[nodiscard]] int refuse(const Error& error);

}  // namespace gambol::app
