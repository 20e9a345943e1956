#pragma once

// Saving changes to a TOML file that a person may have written.

#include <string>
#include <string_view>

#include <gambol/core/error.hpp>

namespace gambol::io {

/// `text` with the changes that turn `before` into `after`, and no others: its comments, its spelling of unchanged
/// values, its line ends and any keys that the two do not have all stay. Both come from `to_toml`, and `before` is of
/// the values that `text` holds. An item of a list of tables is followed by its `name`, or else by its other values.
/// `name` stands for the file in errors.
[[nodiscard]] Result<std::string> revise_toml(std::string_view text, std::string_view before, std::string_view after,
                                              const std::string& name);

}  // namespace gambol::io
