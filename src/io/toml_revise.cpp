#include <gambol/io/revise.hpp>

#include <algorithm>
#include <map>
#include <set>

#include <gambol/io/toml.hpp>

#include "io/toml_outline.hpp"
#include "io/tree.hpp"

namespace gambol::io {
namespace {

/// The tables that have one header, in order. Only a list has several.
using TableList = std::vector<const TomlTable*>;

/// How far an item that has no name to go by is looked for on either side of its old place in its list.
constexpr std::size_t farthest_shift = 64;

bool is_at_or_below(const std::string& path, const std::string& top) {
    return path == top || path.starts_with(top + ".");
}

/// What is removed leaves its comments behind.
void remove_statement(TomlStatement& statement) {
    statement = {.above = statement.above + comments_in(statement.value + statement.tail)};
}

void remove_table(TomlTable& table) {
    const std::string comments = comments_in(text_of(table));
    table = {.header = {.above = comments.empty() ? "" : "\n" + comments}};
}

/// Removes whatever in `table` gives the key at `path`, or a key below it.
void remove_key(const std::string& path, TomlTable& table) {
    for (TomlStatement& value : table.values) {
        if (!value.key.empty() && is_at_or_below(detail::join_path(table.header.key, value.key), path)) {
            remove_statement(value);
        }
    }
    for (TomlTable& inner : table.inner) {
        if (is_at_or_below(inner.header.key, path)) {
            remove_table(inner);
        }
    }
}

/// The text of each of the keys of a table that `to_toml` wrote: a value, or all the tables below that key.
std::map<std::string, std::string> fields_of(const TomlTable& table) {
    std::map<std::string, std::string> fields;
    for (const TomlStatement& value : table.values) {
        fields[value.key] = value.value;
    }
    for (const TomlTable& inner : table.inner) {
        const std::string below = inner.header.key.substr(table.header.key.size() + 1);
        fields[below.substr(0, below.find('.'))] += text_of(inner);
    }
    return fields;
}

/// Gives `table` the value that `after` has for `key`, if it has one.
void revise_key(const std::string& key, const TomlTable& after, TomlTable& table) {
    const auto wanted = std::ranges::find(after.values, key, &TomlStatement::key);
    const auto given = std::ranges::find(table.values, key, &TomlStatement::key);
    if (wanted != after.values.end() && given != table.values.end()) {
        given->above += comments_in(given->value);
        given->value = wanted->value;
        return;
    }
    const std::string path = detail::join_path(table.header.key, key);
    remove_key(path, table);
    if (wanted != after.values.end()) {
        table.values.push_back(*wanted);
    }
    for (const TomlTable& inner : after.inner) {
        if (is_at_or_below(inner.header.key, path)) {
            table.inner.push_back(inner);
        }
    }
}

void revise_table(const TomlTable& before, const TomlTable& after, TomlTable& table) {
    std::map<std::string, std::string> old_fields = fields_of(before);
    for (const auto& [key, text] : fields_of(after)) {
        if (const auto old = old_fields.extract(key); !old || old.mapped() != text) {
            revise_key(key, after, table);
        }
    }
    for (const auto& [key, text] : old_fields) {
        revise_key(key, after, table);
    }
}

std::string item_name(const TomlTable& item) {
    const auto name = std::ranges::find(item.values, "name", &TomlStatement::key);
    return name == item.values.end() ? "" : name->value;
}

/// 0..1: the share of their values that two items agree on, but for their names.
float likeness(const TomlTable& first, const TomlTable& second) {
    std::map<std::string, std::string> fields = fields_of(first);
    std::map<std::string, std::string> others = fields_of(second);
    fields.erase("name");
    others.erase("name");
    const auto shared = std::ranges::count_if(fields, [&](const auto& field) {
        const auto other = others.find(field.first);
        return other != others.end() && other->second == field.second;
    });
    const std::size_t most = std::max(fields.size(), others.size());
    return most == 0 ? 1.0f : static_cast<float>(shared) / static_cast<float>(most);
}

/// For each item of `before`, its index in `after`, if it is still there.
std::vector<std::optional<std::size_t>> match_items(const TableList& before, const TableList& after) {
    std::vector<std::optional<std::size_t>> matches(before.size());
    std::vector<bool> is_taken(after.size());
    std::map<std::string, std::size_t> by_name;
    for (std::size_t index = 0; index < after.size(); ++index) {
        by_name.emplace(item_name(*after[index]), index);
    }
    by_name.erase("");
    for (std::size_t index = 0; index < before.size(); ++index) {
        if (const auto namesake = by_name.extract(item_name(*before[index]))) {
            matches[index] = namesake.mapped();
            is_taken[namesake.mapped()] = true;
        }
    }
    // The surest pairs are made first. Last, an item that has no name is taken for the one in its place.
    for (const float least : {1.0f, 0.5f, 0.0f}) {
        for (std::size_t index = 0; index < before.size(); ++index) {
            const std::size_t reach = least > 0.0f ? farthest_shift : 0;
            if (least == 0.0f && !item_name(*before[index]).empty()) {
                continue;
            }
            for (std::size_t other = index - std::min(index, reach);
                 !matches[index] && other < std::min(index + reach + 1, after.size()); ++other) {
                if (!is_taken[other] && likeness(*before[index], *after[other]) >= least) {
                    matches[index] = other;
                    is_taken[other] = true;
                }
            }
        }
    }
    return matches;
}

/// Sets `table` apart from what is before it.
TomlTable with_blank_line(TomlTable table) {
    table.header.above = table.header.above.empty() ? "\n" : table.header.above;
    return table;
}

/// The file has one table for each of `before`. The list comes out in the order of `after`, among the same neighbours.
void revise_list(const std::string& path, const TableList& before, const TableList& after, TomlOutline& file) {
    const std::vector<std::optional<std::size_t>> matches = match_items(before, after);
    std::vector<TomlTable> items;
    for (const TomlTable* item : after) {
        items.push_back(with_blank_line(*item));
    }
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < file.tables.size(); ++place) {
        if (file.tables[place].header.key != path) {
            continue;
        }
        if (const std::optional<std::size_t> match = matches[places.size()]) {
            items[*match] = std::exchange(file.tables[place], {});
            revise_table(*before[places.size()], *after[*match], items[*match]);
        } else {
            remove_table(file.tables[place]);
        }
        places.push_back(place);
    }
    std::vector<TomlTable> tables;
    std::size_t placed = 0;
    const auto place_up_to = [&](std::size_t count) {
        for (; placed < count; ++placed) {
            tables.push_back(std::move(items[placed]));
        }
    };
    for (std::size_t place = 0, index = 0; place < file.tables.size(); ++place) {
        tables.push_back(std::move(file.tables[place]));
        if (index < places.size() && places[index] == place) {
            place_up_to(matches[index] ? *matches[index] + 1 : 0);
            place_up_to(++index == places.size() ? items.size() : 0);
        }
    }
    place_up_to(items.size());
    file.tables = std::move(tables);
}

TableList tables_at(const std::string& path, const TomlOutline& outline) {
    TableList list;
    for (const TomlTable& table : outline.tables) {
        if (table.header.key == path) {
            list.push_back(&table);
        }
    }
    return list;
}

void revise_tables(const std::string& path, TableList before, const TableList& after, TomlOutline& file) {
    const auto is_same = [](const TomlTable* a, const TomlTable* b) { return fields_of(*a) == fields_of(*b); };
    if (std::ranges::equal(before, after, is_same)) {
        return;
    }
    const auto given = std::ranges::find(file.tables, path, [](const TomlTable& table) { return table.header.key; });
    if (given != file.tables.end() && !given->is_item()) {
        const TomlTable defaults;
        revise_table(before.empty() ? defaults : *before.front(), after.empty() ? defaults : *after.front(), *given);
        return;
    }
    if (given == file.tables.end()) {
        // The file may give it inline, or by dotted keys. That gives way to tables of its own.
        remove_key(path, file.root);
        for (TomlTable& table : file.tables) {
            if (!is_at_or_below(table.header.key, path)) {
                remove_key(path, table);
            }
        }
        before.clear();
    }
    revise_list(path, before, after, file);
}

std::string replaced(std::string_view text, std::string_view old, std::string_view replacement) {
    std::string result;
    for (std::size_t at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
        result.append(text.substr(0, at)).append(replacement);
        text.remove_prefix(at + old.size());
    }
    return result.append(text);
}

}  // namespace

Result<std::string> revise_toml(std::string_view text, std::string_view before, std::string_view after,
                                const std::string& name) {
    for (const std::string_view each : {text, before, after}) {
        if (const Result<Document> parsed = parse_toml(each, name); !parsed) {
            return parsed.error();
        }
    }
    if (before == after || text.empty()) {
        return std::string(text.empty() ? after : text);
    }
    TomlOutline file = outline_of(replaced(text, "\r\n", "\n") + (text.ends_with('\n') ? "" : "\n"));
    const TomlOutline old = outline_of(before);
    const TomlOutline wanted = outline_of(after);
    revise_table(old.root, wanted.root, file.root);
    std::set<std::string> done;
    for (const TomlOutline* outline : {&wanted, &old}) {
        for (const TomlTable& table : outline->tables) {
            const std::string& path = table.header.key;
            if (!done.insert(path).second) {
                continue;
            }
            const std::size_t given = tables_at(path, file).size();
            if (table.is_item() && given != 0 && given != tables_at(path, old).size()) {
                return Error{(name + ": its list ").append(path).append(" is not the one that was read")};
            }
            revise_tables(path, tables_at(path, old), tables_at(path, wanted), file);
        }
    }
    std::string revised = text_of(file.root);
    for (const TomlTable& table : file.tables) {
        revised += text_of(table);
    }
    revised += file.end;
    if (const Result<Document> parsed = parse_toml(revised, name); !parsed) {
        return Error{name + ": the changes do not fit the way that it is written; give each table a header of its own"};
    }
    return text.find("\r\n") == std::string_view::npos ? revised : replaced(revised, "\n", "\r\n");
}

}  // namespace gambol::io
