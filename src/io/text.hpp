#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gambol::io {

/// Of ASCII letters only, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);

/// Without the spaces, tabs and carriage returns at its ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// The number that all of `text` spells, whatever the locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// A user's text as a message shows it: in quotes, on one line, and cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// Why a file with more than `limit` of `things` is refused.
[[nodiscard]] std::string past_limit(std::size_t limit, const std::string& things);

/// As in "nodes[3]".
[[nodiscard]] std::string item(std::string_view list, std::size_t index);

/// Why an index of `given` cannot be used with a list of `count`.
[[nodiscard]] std::string past_end(std::size_t given, std::size_t count);

/// As in "8 MiB" or "100 bytes".
[[nodiscard]] std::string size_text(std::size_t bytes);

}  // namespace gambol::io
