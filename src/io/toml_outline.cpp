#include "io/toml_outline.hpp"

#include <algorithm>

namespace gambol::io {
namespace {

/// Past the letter at `at`, or past the whole comment or string that it starts.
std::size_t next_token(std::string_view text, std::size_t at) {
    return text[at] == '#' || text[at] == '"' || text[at] == '\'' ? end_of_text(text, at) : at + 1;
}

/// The first of `stops` that is outside all strings, comments and brackets; or the end.
std::size_t find_outside(std::string_view text, std::string_view stops) {
    std::size_t at = 0;
    for (int depth = 0; at < text.size() && (depth > 0 || stops.find(text[at]) == std::string_view::npos);
         at = next_token(text, at)) {
        depth += (text[at] == '[' || text[at] == '{' ? 1 : 0) - (text[at] == ']' || text[at] == '}' ? 1 : 0);
    }
    return at;
}

std::string take_front(std::string_view& rest, std::size_t count) {
    const std::string_view front = rest.substr(0, count);
    rest.remove_prefix(front.size());
    return std::string(front);
}

/// With no `head` at the end of the text.
TomlStatement take_statement(std::string_view& rest) {
    std::size_t start = rest.find_first_not_of(" \t\n");
    while (start != std::string_view::npos && rest[start] == '#') {
        start = rest.find_first_not_of(" \t\n", end_of_text(rest, start));
    }
    if (start == std::string_view::npos) {
        return {.above = take_front(rest, rest.size())};
    }
    const bool is_header = rest[start] == '[';
    TomlStatement statement{.above = take_front(rest, rest.rfind('\n', start) + 1)};
    std::string_view body = rest.substr(0, find_outside(rest, "#\n"));
    body = body.substr(0, body.find_last_not_of(" \t") + 1);
    rest.remove_prefix(body.size());
    statement.head =
        take_front(body, is_header ? body.size() : body.find_first_not_of(" \t", find_outside(body, "=") + 1));
    statement.value = body;
    statement.tail = take_front(rest, std::min(rest.find('\n'), rest.size()) + 1);
    statement.key = statement.head;
    std::erase_if(statement.key,
                  [](char letter) { return std::string_view(" \t\"'[]=").find(letter) != std::string_view::npos; });
    return statement;
}

}  // namespace

std::size_t end_of_text(std::string_view text, std::size_t at) {
    if (text[at] == '#') {
        return std::min(text.find('\n', at), text.size());
    }
    const std::string triple(3, text[at]);
    const std::string_view closer = std::string_view(triple).substr(0, text.substr(at).starts_with(triple) ? 3 : 1);
    for (at += closer.size(); at < text.size() && !text.substr(at).starts_with(closer); ++at) {
        at += closer[0] == '"' && text[at] == '\\' ? 1 : 0;
    }
    return std::min(closer.size() == 1 ? at + 1 : text.find_first_not_of(closer, at), text.size());
}

TomlOutline outline_of(std::string_view text) {
    TomlOutline outline;
    TomlTable* open = &outline.root;
    for (bool is_first = true; !text.empty(); is_first = false) {
        TomlStatement statement = take_statement(text);
        if (const std::size_t gap = statement.above.rfind("\n\n");
            is_first && (gap != std::string::npos || statement.head.empty())) {
            const std::size_t length = statement.head.empty() ? statement.above.size() : gap + 1;
            outline.root.header.above = statement.above.substr(0, length);
            statement.above.erase(0, length);
        }
        if (statement.head.empty()) {
            outline.end = std::move(statement.above);
        } else if (!statement.value.empty()) {
            open->values.push_back(std::move(statement));
        } else {
            const bool is_inner = !outline.tables.empty() && outline.tables.back().is_item() &&
                                  statement.key.starts_with(outline.tables.back().header.key + ".");
            open = &(is_inner ? outline.tables.back().inner : outline.tables)
                        .emplace_back(TomlTable{std::move(statement)});
        }
    }
    return outline;
}

std::string text_of(const TomlStatement& statement) {
    return statement.above + statement.head + statement.value + statement.tail;
}

std::string text_of(const TomlTable& table) {
    std::string text = text_of(table.header);
    for (const TomlStatement& value : table.values) {
        text += text_of(value);
    }
    for (const TomlTable& inner : table.inner) {
        text += text_of(inner);
    }
    return text;
}

std::string comments_in(std::string_view text) {
    std::string comments;
    for (std::size_t at = 0; at < text.size(); at = next_token(text, at)) {
        if (text[at] == '#') {
            comments.append(text.substr(at, end_of_text(text, at) - at)).append("\n");
        }
    }
    return comments;
}

}  // namespace gambol::io
