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

/// The text of each value of a table that `to_toml` wrote, and of the tables under each header below it.
std::map<std::string, std::string> fields_of(const TomlTable& table) {
    std::map<std::string, std::string> fields;
    for (const TomlStatement& value : table.values) {
        fields[value.key] = value.value;
    }
    for (const TomlTable& inner : table.inner) {
        fields[inner.header.key] += text_of(inner);
    }
    return fields;
}

void set_value(const TomlStatement& wanted, TomlTable& table) {
    if (const auto given = std::ranges::find(table.values, wanted.key, &TomlStatement::key);
        given != table.values.end()) {
        given->above += comments_in(given->value);
        given->value = wanted.value;
    } else {
        remove_key(detail::join_path(table.header.key, wanted.key), table);
        table.values.push_back(wanted);
    }
}

void revise_values(const TomlTable& before, const TomlTable& after, TomlTable& table) {
    for (const TomlStatement& old : before.values) {
        if (std::ranges::find(after.values, old.key, &TomlStatement::key) == after.values.end()) {
            remove_key(detail::join_path(table.header.key, old.key), table);
        }
    }
    for (const TomlStatement& wanted : after.values) {
        const auto old = std::ranges::find(before.values, wanted.key, &TomlStatement::key);
        if (old == before.values.end() || old->value != wanted.value) {
            set_value(wanted, table);
        }
    }
}

/// For the root or an item of a list, with all the tables below it.
Result<void> revise_owner(const TomlTable& before, const TomlTable& after, TomlTable& owner);

std::string item_name(const TomlTable& item) {
    const auto name = std::ranges::find(item.values, "name", &TomlStatement::key);
    return name == item.values.end() ? "" : name->value;
}

/// 0..1: the fraction of their values that two items agree on, but for their names.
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

/// `owner` has one table for each of `before`. The list comes out in the order of `after`, among the same neighbours.
Result<void> revise_list(const std::string& path, const TableList& before, const TableList& after, TomlTable& owner) {
    const std::vector<std::optional<std::size_t>> matches = match_items(before, after);
    std::vector<TomlTable> items;
    for (const TomlTable* item : after) {
        items.push_back(with_blank_line(*item));
    }
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < owner.inner.size(); ++place) {
        if (owner.inner[place].header.key != path) {
            continue;
        }
        if (const std::optional<std::size_t> match = matches[places.size()]) {
            items[*match] = std::exchange(owner.inner[place], {});
            if (Result<void> done = revise_owner(*before[places.size()], *after[*match], items[*match]); !done) {
                return done;
            }
        } else {
            remove_table(owner.inner[place]);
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
    for (std::size_t place = 0, index = 0; place < owner.inner.size(); ++place) {
        tables.push_back(std::move(owner.inner[place]));
        if (index < places.size() && places[index] == place) {
            place_up_to(matches[index] ? *matches[index] + 1 : 0);
            place_up_to(++index == places.size() ? items.size() : 0);
        }
    }
    place_up_to(items.size());
    owner.inner = std::move(tables);
    return {};
}

TableList tables_at(const std::string& path, const TomlTable& owner) {
    TableList list;
    for (const TomlTable& table : owner.inner) {
        if (table.header.key == path) {
            list.push_back(&table);
        }
    }
    return list;
}

/// Changes the table, or the list of tables, at `path`.
Result<void> revise_tables(const std::string& path, const TableList& before, const TableList& after, TomlTable& owner) {
    const auto is_same = [](const TomlTable* a, const TomlTable* b) { return fields_of(*a) == fields_of(*b); };
    if (std::ranges::equal(before, after, is_same)) {
        return {};
    }
    unfold(path, owner);
    const auto given = std::ranges::find(owner.inner, path, [](const TomlTable& table) { return table.header.key; });
    if (given == owner.inner.end()) {
        // A value such as an empty list may stand in its place.
        const auto remove_stand_in = [&](TomlTable& table) {
            for (TomlStatement& value : table.values) {
                if (!after.empty() && detail::join_path(table.header.key, value.key) == path) {
                    remove_statement(value);
                }
            }
        };
        remove_stand_in(owner);
        std::ranges::for_each(owner.inner, remove_stand_in);
        return revise_list(path, {}, after, owner);
    }
    if ((after.empty() ? before : after).front()->is_item()) {
        if (!given->is_item() || tables_at(path, owner).size() != before.size()) {
            return Error{"its list " + path + " is not the one that was read"};
        }
        return revise_list(path, before, after, owner);
    }
    const TomlTable defaults;
    revise_values(before.empty() ? defaults : *before.front(), after.empty() ? defaults : *after.front(), *given);
    // A header alone would still give an optional table.
    if (after.empty() &&
        std::ranges::all_of(given->values, [](const TomlStatement& value) { return value.key.empty(); })) {
        remove_table(*given);
    }
    return {};
}

Result<void> revise_owner(const TomlTable& before, const TomlTable& after, TomlTable& owner) {
    revise_values(before, after, owner);
    std::set<std::string> visited;
    for (const TomlTable* version : {&after, &before}) {
        for (const TomlTable& table : version->inner) {
            const std::string& path = table.header.key;
            if (!visited.insert(path).second) {
                continue;
            }
            if (Result<void> done = revise_tables(path, tables_at(path, before), tables_at(path, after), owner);
                !done) {
                return done;
            }
        }
    }
    return {};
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
    if (text.empty() || before == after) {
        return std::string(text.empty() ? after : text);
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const std::string mark(text.starts_with(byte_order_mark) ? byte_order_mark : "");
    TomlOutline file =
        outline_of(replaced(text.substr(mark.size()), "\r\n", "\n") + (text.ends_with('\n') ? "" : "\n"));
    if (const Result<void> done = revise_owner(outline_of(before).root, outline_of(after).root, file.root); !done) {
        return Error{name + ": " + done.error().message};
    }
    const std::string revised = mark + text_of(file.root) + file.end;
    if (const Result<Document> parsed = parse_toml(revised, name); !parsed) {
        return Error{name + ": the changes do not fit the way that it is written; give each table a header of its own"};
    }
    return text.find("\r\n") == std::string_view::npos ? revised : replaced(revised, "\n", "\r\n");
}

}  // namespace gambol::io
