#include "io/toml_outline.hpp"

#include <algorithm>
#include <utility>

#include "io/tree.hpp"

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

/// A quoted part keeps its quotes only where it could be taken for another key without them.
std::string key_in(std::string_view head) {
    constexpr std::string_view punctuation = " \t\"'[]=.";
    std::string key;
    while (!head.empty()) {
        const std::string token = take_front(head, next_token(head, 0));
        if (token.size() > 2) {
            const std::string inside = token.substr(1, token.size() - 2);
            key += inside.find_first_of(punctuation) == std::string::npos ? inside : token;
        } else if (token == "." || punctuation.find(token) == std::string_view::npos) {
            key += token;
        }
    }
    return key;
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
    statement.key = key_in(statement.head);
    return statement;
}

/// Comment lines that touch a table's last line, and not the next header, are its own: often a key that is turned off.
void take_closing_comments(TomlStatement& next, TomlTable& table) {
    std::string_view rest = next.above;
    std::string comments;
    for (std::size_t at = rest.find_first_not_of(" \t"); at != std::string_view::npos && rest[at] == '#';
         at = rest.find_first_not_of(" \t")) {
        comments += take_front(rest, end_of_text(rest, at) + 1);
    }
    if (!rest.empty() || next.head.empty()) {
        (table.values.empty() ? table.header : table.values.back()).tail += comments;
        next.above.erase(0, comments.size());
    }
}

/// The innermost item of a list that a new table called `key` belongs to, or else `table` itself.
TomlTable& owner_of(const std::string& key, TomlTable& table) {
    // The items of one list share a key, so the last of them is met first.
    const auto last = std::find_if(table.inner.rbegin(), table.inner.rend(), [&](const TomlTable& each) {
        return each.is_item() && is_at_or_below(key, each.header.key);
    });
    return last == table.inner.rend() || last->header.key == key ? table : owner_of(key, *last);
}

TomlTable headed_table(const std::string& path, bool is_item) {
    return {{.above = "\n", .head = is_item ? "[[" + path + "]]" : "[" + path + "]", .tail = "\n", .key = path}};
}

/// A table with a header for each inline one in `statement`, which gives the key at `path`.
std::vector<TomlTable> tables_in(const TomlStatement& statement, const std::string& path) {
    const bool is_list = statement.value.starts_with('[');
    std::string_view rest = statement.value;
    rest = is_list ? rest.substr(1, rest.size() - 2) : rest;
    std::vector<TomlTable> tables;
    std::string comments = comments_in(statement.above + statement.tail);
    while (true) {
        comments += comments_in(take_front(rest, find_outside(rest, "{")));
        if (rest.empty()) {
            break;
        }
        TomlTable& table = tables.emplace_back(headed_table(path, is_list));
        table.header.above += std::exchange(comments, {});
        rest.remove_prefix(1);
        while (!rest.starts_with('}')) {
            rest.remove_prefix(rest.find_first_not_of(" \t,"));
            const std::string pair = take_front(rest, find_outside(rest, ",}"));
            if (std::string_view line = pair; !line.empty()) {
                table.values.push_back(take_statement(line));
                table.values.back().tail = "\n";
            }
        }
        rest.remove_prefix(1);
        table.header.above += comments_in(take_front(rest, find_outside(rest, "{\n")));
    }
    if (!tables.empty()) {
        tables.back().header.above += comments;
    }
    return tables;
}

/// `statement` with the first `parts` of its dotted key taken off.
TomlStatement shortened(TomlStatement statement, std::ptrdiff_t parts) {
    for (; parts > 0; --parts) {
        statement.head.erase(0, statement.head.find_first_not_of(" \t", find_outside(statement.head, ".") + 1));
    }
    statement.key = key_in(statement.head);
    return statement;
}

/// Takes out of `table` what leads to `path`, and returns it as tables with headers.
std::vector<TomlTable> take_tables_toward(const std::string& path, TomlTable& table) {
    const std::string& top = table.header.key;
    if (!top.empty() && !path.starts_with(top + ".")) {
        return {};
    }
    const std::ptrdiff_t depth = std::ranges::count(path.substr(top.size()), '.') + (top.empty() ? 1 : 0);
    TomlTable dotted = headed_table(path, false);
    for (TomlStatement& value : table.values) {
        const std::string key = detail::join_path(top, value.key);
        if (key.starts_with(path + ".")) {
            dotted.values.push_back(shortened(std::exchange(value, {}), depth));
        } else if (!value.key.empty() && is_at_or_below(path, key)) {
            if (std::vector<TomlTable> tables = tables_in(value, key); !tables.empty()) {
                value = {};
                return tables;
            }
        }
    }
    return dotted.values.empty() ? std::vector<TomlTable>{} : std::vector{dotted};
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
        if (!is_first && statement.value.empty()) {
            take_closing_comments(statement, *open);
        }
        if (statement.head.empty()) {
            outline.end = std::move(statement.above);
        } else if (!statement.value.empty()) {
            open->values.push_back(std::move(statement));
        } else {
            TomlTable& owner = owner_of(statement.key, outline.root);
            open = &owner.inner.emplace_back(TomlTable{std::move(statement)});
        }
    }
    return outline;
}

void unfold(const std::string& path, TomlTable& owner) {
    // What is unfolded goes last, so it is looked into in its turn.
    for (std::size_t next = 0; next <= owner.inner.size(); ++next) {
        for (TomlTable& table : take_tables_toward(path, next == 0 ? owner : owner.inner[next - 1])) {
            owner.inner.push_back(std::move(table));
        }
    }
}

void remove_statement(TomlStatement& statement) {
    statement = {.above = statement.above + comments_in(statement.value + statement.tail)};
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
