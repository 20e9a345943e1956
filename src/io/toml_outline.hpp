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
    std::string tail{};  ///< The rest of its line, with the line's end.
    std::string key{};   ///< Dotted, without brackets, quotes or spaces.
};

struct TomlTable {
    TomlStatement header{};
    std::vector<TomlStatement> values{};
    std::vector<TomlTable> inner{};  ///< Of an item of a list: all the tables below it, at any depth.

    [[nodiscard]] bool is_item() const { return header.head.find("[[") != std::string::npos; }
};

struct TomlOutline {
    TomlTable root{};  ///< The file's opening comment stands above its empty header.
    std::vector<TomlTable> tables{};
    std::string end{};  ///< Comments after the last statement.
};

/// `text` is valid TOML whose lines end in a line feed alone.
[[nodiscard]] TomlOutline outline_of(std::string_view text);

[[nodiscard]] std::string text_of(const TomlStatement& statement);
[[nodiscard]] std::string text_of(const TomlTable& table);

/// The comments in a piece of TOML, each on a line of its own.
[[nodiscard]] std::string comments_in(std::string_view text);

/// Where the comment or string that starts at `at` ends.
[[nodiscard]] std::size_t end_of_text(std::string_view text, std::size_t at);

}  // namespace gambol::io
