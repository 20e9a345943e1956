#pragma once

// TOML text cut into its statements with nothing left out, which the parser's tree cannot give.

#include <string>
#include <string_view>
#include <vector>

namespace gambol::io {

/// A table's header, or a key with its value. Its four texts, joined, are what the file has.
struct TomlStatement {
    std::string above{};  ///< The comment lines and blank lines before it.
    std::string head{};   ///< The header; or the key, with the equals sign and the spaces around it.
    std::string value{};
    std::string tail{};  ///< The rest of its line with the line's end, and any comment lines that close its table.
    std::string key{};   ///< Dotted, with no brackets, spaces or needless quotes.
};

struct TomlTable {
    TomlStatement header{};
    std::vector<TomlStatement> values{};
    std::vector<TomlTable> inner{};  ///< Of the root or an item of a list: the tables below it.

    [[nodiscard]] bool is_item() const { return header.head.find("[[") != std::string::npos; }
};

struct TomlOutline {
    TomlTable root{};   ///< The file's opening comment stands above its empty header.
    std::string end{};  ///< Comments after the last statement.
};

/// `text` is valid TOML whose lines end in a line feed alone.
[[nodiscard]] TomlOutline outline_of(std::string_view text);

[[nodiscard]] std::string text_of(const TomlStatement& statement);
[[nodiscard]] std::string text_of(const TomlTable& table);

/// Gives headers to the table or list of tables at `path`, where `owner` has it inline or by dotted keys. `owner` is
/// the root, or the item of a list that the path lies in. Every key and comment stays.
void unfold(const std::string& path, TomlTable& owner);

/// Takes `statement` out of its file, and leaves its comments behind.
void remove_statement(TomlStatement& statement);

[[nodiscard]] inline bool is_at_or_below(const std::string& path, const std::string& top) {
    return path == top || path.starts_with(top + ".");
}

/// The comments in a piece of TOML, each on a line of its own.
[[nodiscard]] std::string comments_in(std::string_view text);

/// Where the comment or string that starts at `at` ends.
[[nodiscard]] std::size_t end_of_text(std::string_view text, std::size_t at);

}  // namespace gambol::io
