#pragma once

// What TOML and glTF extras are both parsed into, so that one reader fills structs from either.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gambol::io::detail {

struct Node {
    enum class Kind : std::uint8_t { boolean, integer, real, text, date, list, table };

    Kind kind = Kind::table;
    std::uint32_t line = 0;    ///< From 1; 0 where it is not known.
    std::int64_t integer = 0;  ///< Of an integer or a boolean.
    double real = 0.0;         ///< Of either kind of number.
    std::string key{};         ///< Its name in the table that holds it.
    std::string text{};
    std::vector<Node> children{};

    [[nodiscard]] bool is_number() const { return kind == Kind::integer || kind == Kind::real; }
    /// The child of a table that has this key, or null.
    [[nodiscard]] const Node* find(std::string_view name) const;
};

struct Tree {
    std::string name{};  ///< What errors start with.
    /// Takes values as a modelling tool's property editor gives them: 0 and 1 for booleans, "0.5" for a number,
    /// and "a, b" for a list.
    bool lenient = false;
    /// Passes over unknown keys at any depth, as a format that others may extend needs.
    bool extensible = false;
    Node root{};

    /// "name:line: ".
    [[nodiscard]] std::string place(std::uint32_t line) const;
};

/// The path of `key` in the table at `path`.
[[nodiscard]] std::string join_path(const std::string& path, std::string_view key);

}  // namespace gambol::io::detail
