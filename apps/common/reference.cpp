#include "common/reference.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include <gambol/io/toml.hpp>

namespace gambol::app {
namespace {

using Texts = std::vector<std::string>;

/// A longer set of names is given once, at the end of the page.
constexpr std::size_t most_names_in_a_cell = 8;
constexpr std::size_t largest_capacity_worth_stating = 1000;

template <class... Parts> std::string text_of(const Parts&... parts) {
    std::string text;
    (text.append(parts), ...);
    return text;
}

std::string joined(const Texts& items, std::string_view between = ", ") {
    std::string text;
    for (const std::string& item : items) {
        text.append(text.empty() || item.empty() ? "" : between).append(item);
    }
    return text;
}

std::string lower_case(std::string text) {
    std::transform(text.begin(), text.end(), text.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return text;
}

std::string link_to(const std::string& title) {
    std::string anchor = lower_case(title);
    std::replace(anchor.begin(), anchor.end(), ' ', '-');
    return text_of("[", title, "](#", anchor, ")");
}

std::string names_text(Names names) {
    Texts quoted;
    for (const std::string_view name : names) {
        quoted.push_back(text_of("`", name, "`"));
    }
    return joined(quoted);
}

std::string range_text(const Range& range) {
    const auto limit = [](double number) {
        std::array<char, 32> text{};
        const auto format = std::abs(number) < 1e7 ? std::chars_format::fixed : std::chars_format::scientific;
        char* end = std::to_chars(text.data(), text.data() + text.size(), static_cast<float>(number), format).ptr;
        return std::string(text.data(), end);
    };
    const bool has_min = std::isfinite(range.min);
    const bool has_max = std::isfinite(range.max);
    if (has_min && has_max && !range.excludes_min && !range.excludes_max) {
        return text_of(limit(range.min), " to ", limit(range.max));
    }
    return joined({has_min ? text_of(range.excludes_min ? "> " : "≥ ", limit(range.min)) : "",
                   has_max ? text_of(range.excludes_max ? "< " : "≤ ", limit(range.max)) : ""});
}

/// Wraps one value and its range in a struct, because the TOML writer and the range check take only structs.
struct LoneValue {
    ValueRef value{};
    Range range{};

    friend void visit_fields(LoneValue& lone, FieldVisitor& field) {
        const FieldInfo info{.name = "v", .range = lone.range};
        std::visit(Overloaded{[&](auto* pointer) { field(info, *pointer); },
                              [&](const FlagsRef& flags) { field(info, flags); }, [](const auto&) {}},
                   lone.value);
    }
};

/// Formats a value as a file would give it. A struct gives empty text.
std::string literal_of(const ValueRef& value) {
    if (const auto* choice = std::get_if<ChoiceRef>(&value)) {
        return text_of("\"", choice->names[*choice->index], "\"");
    }
    if (const auto* sequence = std::get_if<SequenceRef>(&value)) {
        Texts items;
        for_each_item(*sequence, {},
                      [&](const FieldInfo&, const ValueRef& item) { items.push_back(literal_of(item)); });
        const bool is_optional = sequence->kind == SequenceRef::Kind::optional;
        return is_optional ? (items.empty() ? "none" : items.front()) : text_of("[", joined(items), "]");
    }
    const std::string line = io::all_to_toml(read_only_ref(LoneValue{value}));
    const std::string_view key = "v = ";
    return line.empty() ? line : line.substr(key.size(), line.size() - key.size() - 1);
}

/// Lists the fields in which `object` differs from `usual`, which is of the same type.
std::string changes_from(const StructRef& usual, const StructRef& object) {
    const auto settings_of = [](const StructRef& owner) {
        Texts settings;
        for_each_path(owner, [&](const std::string& path, const FieldInfo&, const ValueRef& value) {
            settings.push_back(text_of(path, " = ", literal_of(value)));
        });
        return settings;
    };
    const Texts same = settings_of(usual);
    Texts changes = settings_of(object);
    std::erase_if(changes, [&](const std::string& one) { return std::count(same.begin(), same.end(), one) > 0; });
    return joined(changes);
}

/// Passes the first item to `callback`. An empty sequence is given a temporary item.
void with_an_item(const SequenceRef& sequence, FieldVisitor::Callback callback) {
    const std::size_t size = sequence.size(sequence.sequence);
    sequence.resize(sequence.sequence, std::max<std::size_t>(size, 1));
    FieldVisitor visitor(callback);
    sequence.visit_item(sequence.sequence, 0, {}, visitor);
    sequence.resize(sequence.sequence, size);
}

struct Row {
    std::string name{};
    std::string fallback{};
    std::string unit{};
    std::string takes{};
    std::string meaning{};
};

std::string table_text(const std::vector<Row>& rows) {
    std::string text = "| Name | Default | Unit | Takes | Meaning |\n|---|---|---|---|---|\n";
    for (const Row& row : rows) {
        text += text_of("| `", row.name, "` | ", row.fallback, " | ", row.unit, " | ", row.takes, " | ", row.meaning,
                        " |\n");
    }
    return text;
}

}  // namespace

class Reference::Writer {
public:
    explicit Writer(const std::vector<Table>& tables) : tables_(tables) {}

    std::vector<Row> rows_of(const Table& table) {
        Texts included;
        for (const Table& other : tables_) {
            if (std::count(table.topic.includes.begin(), table.topic.includes.end(), other.topic.title) > 0) {
                for_each_field(other.defaults,
                               [&](const FieldInfo& info, const ValueRef&) { included.emplace_back(info.name); });
            }
        }
        std::vector<Row> rows;
        for_each_field(table.defaults, [&](const FieldInfo& info, const ValueRef& value) {
            if (std::count(included.begin(), included.end(), info.name) == 0) {
                add_rows(std::string(info.name), info, value, rows);
            }
        });
        return rows;
    }

    /// Returns the sections for the long lists of names that the rows so far link to.
    [[nodiscard]] std::string name_lists() const {
        std::string text;
        for (const auto& [names, title] : long_lists_) {
            text += text_of("\n### ", title, "\n\n", names_text(names), "\n");
        }
        return text;
    }

private:
    [[nodiscard]] const Table* table_for(const StructRef& object) const {
        const auto found = std::find_if(tables_.begin(), tables_.end(),
                                        [&](const Table& table) { return table.defaults.visit == object.visit; });
        return found != tables_.end() ? &*found : nullptr;
    }

    void add_rows(const std::string& path, const FieldInfo& info, const ValueRef& value, std::vector<Row>& rows) {
        std::string fallback = check_ranges(LoneValue{value, info.range}) ? literal_of(value) : "required";
        if (const auto* object = std::get_if<StructRef>(&value); object != nullptr && table_for(*object) != nullptr) {
            fallback = changes_from(table_for(*object)->defaults, *object);
        }
        rows.push_back({path, fallback, std::string(info.unit), takes(info, value), std::string(info.meaning)});
        add_inner_rows(path, value, rows);
    }

    /// Adds rows for the fields of a struct that has no topic of its own.
    void add_inner_rows(const std::string& path, const ValueRef& value, std::vector<Row>& rows) {
        if (const auto* sequence = std::get_if<SequenceRef>(&value)) {
            const std::string item_path = text_of(path, sequence->kind == SequenceRef::Kind::optional ? "" : "[]");
            with_an_item(*sequence,
                         [&](const FieldInfo&, const ValueRef& item) { add_inner_rows(item_path, item, rows); });
        } else if (const auto* object = std::get_if<StructRef>(&value); object != nullptr && !table_for(*object)) {
            for_each_field(*object, [&](const FieldInfo& info, const ValueRef& inner) {
                add_rows(text_of(path, ".", info.name), info, inner, rows);
            });
        }
    }

    std::string takes(const FieldInfo& info, const ValueRef& value) {
        const auto in_range = [&](const char* type) { return joined({type, range_text(info.range)}, " "); };
        return std::visit(Overloaded{
                              [](bool*) { return std::string("true or false"); },
                              [](std::string*) { return std::string("text"); },
                              [](BodyId*) { return std::string("body id"); },
                              [](Quat*) { return std::string("rotation"); },
                              [&](float*) { return in_range("number"); },
                              [&](double*) { return in_range("number"); },
                              [&](Vec2*) { return in_range("[x, y]"); },
                              [&](Vec3*) { return in_range("[x, y, z]"); },
                              [&](Position*) { return in_range("[x, y, z]"); },
                              [&](std::integral auto*) { return in_range("integer"); },
                              [&](const ChoiceRef& choice) { return one_of(choice.names, info); },
                              [&](const FlagsRef& flags) { return text_of("set of ", one_of(flags.names, info)); },
                              [&](const SequenceRef& sequence) { return sequence_takes(info, sequence); },
                              [&](const StructRef& object) {
                                  return table_for(object) != nullptr ? link_to(table_for(object)->topic.title)
                                                                      : "table";
                              },
                          },
                          value);
    }

    std::string sequence_takes(const FieldInfo& info, const SequenceRef& sequence) {
        std::string each;
        with_an_item(sequence, [&](const FieldInfo&, const ValueRef& item) { each = takes(info, item); });
        if (sequence.kind == SequenceRef::Kind::optional) {
            return each;
        }
        if (sequence.capacity > largest_capacity_worth_stating) {
            return text_of("list: ", each);
        }
        const char* count = sequence.kind == SequenceRef::Kind::array ? "list of " : "list of up to ";
        return text_of(count, std::to_string(sequence.capacity), ": ", each);
    }

    std::string one_of(Names names, const FieldInfo& info) {
        if (names.size() <= most_names_in_a_cell) {
            return names_text(names);
        }
        for (const auto& [known, title] : long_lists_) {
            if (known.data() == names.data()) {
                return link_to(title);
            }
        }
        return link_to(long_lists_.emplace_back(names, text_of("Names for ", info.name)).second);
    }

    const std::vector<Table>& tables_;
    std::vector<std::pair<Names, std::string>> long_lists_;
};

std::string Reference::page() const {
    Writer writer(tables_);
    std::string contents;
    std::string body;
    std::string chapter;
    for (const Table& table : tables_) {
        const bool opens_chapter = std::exchange(chapter, table.chapter) != table.chapter;
        contents += text_of(opens_chapter ? text_of("\n- ", chapter, ": ") : ", ", link_to(table.topic.title));
        body += opens_chapter ? text_of("\n## ", chapter, "\n") : "";
        body += text_of("\n### ", table.topic.title, "\n\n", table.topic.intro);
        Texts links = table.topic.includes;
        std::transform(links.begin(), links.end(), links.begin(), link_to);
        body += links.empty() ? "" : text_of(" It also takes all of ", joined(links, " and "), ".");
        body += text_of("\n\n", table_text(writer.rows_of(table)));
    }
    return text_of(contents, "\n", body, "\n## Names\n", writer.name_lists());
}

std::string Reference::search(const std::string& word) const {
    Writer writer(tables_);
    std::string text;
    for (const Table& table : tables_) {
        std::vector<Row> rows = writer.rows_of(table);
        std::erase_if(rows, [&](const Row& row) {
            const std::string searched = joined({table.topic.title, row.name, row.meaning}, "\n");
            return lower_case(searched).find(lower_case(word)) == std::string::npos;
        });
        text +=
            rows.empty() ? "" : text_of(text.empty() ? "" : "\n", "### ", table.topic.title, "\n\n", table_text(rows));
    }
    return text;
}

}  // namespace gambol::app
