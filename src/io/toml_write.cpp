// Writes TOML in the order of the field list and with its comments, neither of which the parser's own writer keeps.

#include <algorithm>

#include <gambol/io/toml.hpp>

namespace gambol::io {
namespace {

/// A field as it will be written.
struct Entry {
    enum class Kind : std::uint8_t { absent, value, table, tables };

    Kind kind = Kind::value;
    std::string key{};
    std::string comment{};
    std::string text{};                 ///< The whole of it, in inline form.
    std::vector<Entry> children{};      ///< A table's fields, or the tables of a list.
    std::vector<Entry> default_item{};  ///< For a list or an optional: one item with its default values.
};

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\') {
            literal += {'\\', letter};
        } else if (letter == '\n') {
            literal += "\\n";
        } else if (code < 0x20 || code == 0x7f) {
            constexpr std::string_view digits = "0123456789abcdef";
            literal += {'\\', 'u', '0', '0', digits[code >> 4U], digits[code & 15U]};
        } else {
            literal += letter;
        }
    }
    return literal + "\"";
}

std::string key_literal(std::string_view key) {
    constexpr std::string_view bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    return !key.empty() && key.find_first_not_of(bare) == std::string::npos ? std::string(key) : string_literal(key);
}

template <class Real> std::string real_literal(Real number) {
    const std::string text = number_text(number);
    return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

std::string unsigned_literal(std::uint64_t number) {
    return std::in_range<std::int64_t>(number) ? std::to_string(number) : string_literal(std::to_string(number));
}

std::string joined(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) {
        text += (text.empty() ? "" : ", ") + item;
    }
    return text;
}

std::string list_literal(const std::vector<std::string>& items) { return "[" + joined(items) + "]"; }

std::string rotation_literal(Quat rotation) {
    const auto angle = [](float turn) { return real_literal(std::round(double{degrees(turn)} * 1e4) / 1e4 + 0.0); };
    const Vec3 angles = to_euler(rotation);
    return list_literal({angle(angles.x), angle(angles.y), angle(angles.z)});
}

std::string flags_literal(const FlagsRef& flags) {
    std::vector<std::string> names;
    for (std::size_t bit = 0; bit < 64; ++bit) {
        if (((*flags.bits >> bit) & 1U) != 0) {
            names.push_back(bit < flags.names.size() ? string_literal(flags.names[bit]) : std::to_string(bit));
        }
    }
    return list_literal(names);
}

/// Of anything but a struct or a sequence.
std::string literal(const ValueRef& value) {
    return std::visit(
        Overloaded{
            [](bool* flag) { return std::string(*flag ? "true" : "false"); },
            [](std::int32_t* number) { return std::to_string(*number); },
            [](std::uint32_t* number) { return std::to_string(*number); },
            [](std::uint64_t* number) { return unsigned_literal(*number); },
            [](BodyId* body) { return unsigned_literal(body->value); },
            [](float* number) { return real_literal(*number); },
            [](double* number) { return real_literal(*number); },
            [](Vec2* v) { return list_literal({real_literal(v->x), real_literal(v->y)}); },
            [](Vec3* v) { return list_literal({real_literal(v->x), real_literal(v->y), real_literal(v->z)}); },
            [](Position* p) { return list_literal({real_literal(p->x), real_literal(p->y), real_literal(p->z)}); },
            [](Quat* rotation) { return rotation_literal(*rotation); },
            [](std::string* text) { return string_literal(*text); },
            [](const ChoiceRef& choice) {
                return string_literal(*choice.index < choice.names.size() ? choice.names[*choice.index] : "");
            },
            [](const FlagsRef& flags) { return flags_literal(flags); },
            [](const auto&) { return std::string(); },
        },
        value);
}

Entry capture(const ValueRef& value, bool with_defaults);

Entry capture_struct(const StructRef& object, bool with_defaults) {
    Entry table{.kind = Entry::Kind::table};
    std::vector<std::string> pairs;
    for_each_field(object, [&](const FieldInfo& info, const ValueRef& value) {
        Entry entry = capture(value, with_defaults);
        entry.key = key_literal(info.name);
        entry.comment = std::string(info.meaning);
        if (!info.unit.empty()) {
            entry.comment += (info.meaning.empty() ? "(" : " (") + std::string(info.unit) + ")";
        }
        pairs.push_back(entry.key + " = " + entry.text);
        table.children.push_back(std::move(entry));
    });
    table.text = "{" + joined(pairs) + "}";
    return table;
}

Entry capture_sequence(const SequenceRef& sequence, bool with_defaults) {
    std::vector<Entry> items;
    for_each_item(sequence, {},
                  [&](const FieldInfo&, const ValueRef& item) { items.push_back(capture(item, with_defaults)); });

    Entry entry;
    if (sequence.kind == SequenceRef::Kind::optional) {
        entry = items.empty() ? Entry{.kind = Entry::Kind::absent, .text = "\"none\""} : std::move(items.front());
    } else {
        std::vector<std::string> texts;
        bool all_tables = !items.empty();
        for (const Entry& item : items) {
            texts.push_back(item.text);
            all_tables = all_tables && item.kind == Entry::Kind::table;
        }
        entry.kind = all_tables ? Entry::Kind::tables : Entry::Kind::value;
        entry.text = list_literal(texts);
        entry.children = std::move(items);
    }
    const bool holds_tables = entry.kind == Entry::Kind::table || entry.kind == Entry::Kind::tables;
    if (with_defaults && holds_tables && entry.default_item.empty() && sequence.kind != SequenceRef::Kind::array) {
        sequence.resize(sequence.sequence, 0);
        sequence.resize(sequence.sequence, 1);
        for_each_item(sequence, {}, [&](const FieldInfo&, const ValueRef& item) {
            entry.default_item.push_back(capture(item, false));
        });
    }
    return entry;
}

/// With `with_defaults`, it overwrites the value's sequences.
Entry capture(const ValueRef& value, bool with_defaults) {
    if (const auto* object = std::get_if<StructRef>(&value)) {
        return capture_struct(*object, with_defaults);
    }
    if (const auto* sequence = std::get_if<SequenceRef>(&value)) {
        return capture_sequence(*sequence, with_defaults);
    }
    return {.text = literal(value)};
}

class TomlWriter {
public:
    explicit TomlWriter(const WriteOptions& options) : options_(options) {
        if (options.version != 0) {
            text_ = "version = " + std::to_string(options.version) + "\n";
        }
    }

    [[nodiscard]] const std::string& text() const { return text_; }

    /// `before` is what the reader's struct will hold before it reads the table.
    void write_table(const Entry& table, const Entry& before, const std::string& path) {
        // A key after a table's header would belong to that table, so plain values go first.
        for (const bool headed : {false, true}) {
            for (const Entry& entry : table.children) {
                const auto old = std::find_if(before.children.begin(), before.children.end(),
                                              [&](const Entry& other) { return other.key == entry.key; });
                const bool is_known = old != before.children.end();
                const bool may_skip = options_.only_changes || entry.kind == Entry::Kind::absent;
                const bool has_header = entry.kind == Entry::Kind::table || entry.kind == Entry::Kind::tables;
                if (has_header == headed && !(may_skip && is_known && old->text == entry.text)) {
                    write_entry(entry, is_known ? *old : nothing_, path);
                }
            }
        }
    }

private:
    void write_entry(const Entry& entry, const Entry& old, const std::string& parent) {
        const std::string path = parent.empty() ? entry.key : parent + "." + entry.key;
        const std::string comment = options_.comments && !entry.comment.empty() ? "# " + entry.comment + "\n" : "";
        const Entry& default_item = entry.default_item.empty() ? nothing_ : entry.default_item.front();
        if (entry.kind == Entry::Kind::table) {
            write_header(comment + "[" + path + "]");
            write_table(entry, old.kind == Entry::Kind::table ? old : default_item, path);
        } else if (entry.kind == Entry::Kind::tables) {
            for (const Entry& item : entry.children) {
                write_header((&item == entry.children.data() ? comment : "") + "[[" + path + "]]");
                write_table(item, default_item, path);
            }
        } else {
            text_ += comment + entry.key + " = " + entry.text + "\n";
        }
    }

    void write_header(const std::string& header) { text_ += (text_.empty() ? "" : "\n") + header + "\n"; }

    const WriteOptions& options_;
    const Entry nothing_{};
    std::string text_;
};

}  // namespace

std::string all_to_toml(const StructRef& object, const WriteOptions& options) {
    TomlWriter writer(options);
    writer.write_table(capture_struct(object, false), {}, "");
    return writer.text();
}

std::string detail::to_toml(const StructRef& scratch, const StructRef& defaults, const WriteOptions& options) {
    TomlWriter writer(options);
    writer.write_table(capture_struct(scratch, true), capture_struct(defaults, false), "");
    return writer.text();
}

}  // namespace gambol::io
