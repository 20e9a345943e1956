// Fills a struct from a document, through its field list.

#include <algorithm>
#include <charconv>
#include <limits>

#include <gambol/io/document.hpp>

#include "io/text.hpp"
#include "io/tree.hpp"

namespace gambol::io {
namespace {

using detail::join_path;
using detail::Node;
using Kind = Node::Kind;

std::string described(const Node& node) {
    switch (node.kind) {
        case Kind::boolean: return node.integer != 0 ? "true" : "false";
        case Kind::integer: return std::to_string(node.integer);
        case Kind::real: return number_text(node.real);
        case Kind::text: return in_quotes(node.text);
        case Kind::date: return "a date or time";
        case Kind::list: return "a list of " + std::to_string(node.children.size());
        case Kind::table: break;
    }
    return "a table";
}

std::string listed(Names names) {
    std::string text;
    for (const std::string_view name : names) {
        text += (text.empty() ? "" : ", ") + std::string(name);
    }
    return text;
}

std::string suggestion(std::string_view word, Names names) {
    const std::string_view nearest = nearest_name(word, names);
    return nearest.empty() ? "" : "; did you mean " + in_quotes(nearest) + "?";
}

/// "box[2].size" as `ReadOptions` writes it: "box[].size".
std::string without_indices(std::string_view path) {
    std::string pattern;
    for (const char letter : path) {
        if (!pattern.ends_with('[') || letter == ']') {
            pattern += letter;
        }
    }
    return pattern;
}

/// Too large a number becomes infinite, which the range check then names.
float narrowed(double number) {
    return std::abs(number) > std::numeric_limits<float>::max()
               ? std::numeric_limits<float>::infinity() * (number < 0 ? -1.0f : 1.0f)
               : static_cast<float>(number);
}

/// The number that a node's text spells, or else the node as it is.
Node as_number(const Node& node) {
    const std::optional<double> number = parse_number(trimmed(node.text));
    return number ? Node{.kind = Kind::real, .line = node.line, .real = *number} : node;
}

/// Keeps the first error, and does nothing after it.
class FieldReader {
public:
    FieldReader(const detail::Tree& tree, const std::string& base, const ReadOptions& options)
        : tree_(tree), base_(base), options_(options) {}

    [[nodiscard]] const Result<void>& result() const { return result_; }

    void read(const Node& node, const std::string& path, const StructRef& object) {
        if (node.kind != Kind::table) {
            wrong(node, path, "a table");
            return;
        }
        if (path.empty()) {
            check_version(node);
        }
        check_keys(node, path, object);
        const std::vector<std::string_view> left_to_others = keys_for(options_.other_keys, path);
        for_each_field(object, [&](const FieldInfo& info, const ValueRef& value) {
            const Node* child = node.find(info.name);
            if (child != nullptr && std::count(left_to_others.begin(), left_to_others.end(), info.name) == 0) {
                read_value(*child, join_path(path, info.name), value);
            }
        });
        for (const std::string_view key : keys_for(options_.required, path)) {
            if (node.find(key) == nullptr) {
                fail(node, join_path(path, key), "is required");
            }
        }
    }

private:
    void fail(const Node& node, const std::string& path, const std::string& problem) {
        if (result_) {
            const std::string field = join_path(base_, path);
            result_ = Error{tree_.place(node.line) + field + " " + problem, field};
        }
    }

    void wrong(const Node& node, const std::string& path, const std::string& wanted, const std::string& hint = {}) {
        fail(node, path, "must be " + wanted + ", but is " + described(node) + hint);
    }

    /// Those of `patterns` that are keys of the table at `path`.
    static std::vector<std::string_view> keys_for(const std::vector<std::string>& patterns, const std::string& path) {
        const std::string prefix = path.empty() ? "" : without_indices(path) + ".";
        std::vector<std::string_view> keys;
        for (const std::string_view pattern : patterns) {
            if (pattern.starts_with(prefix) && pattern.find('.', prefix.size()) == std::string::npos) {
                keys.push_back(pattern.substr(prefix.size()));
            }
        }
        return keys;
    }

    void check_version(const Node& root) {
        const Node* given = root.find("version");
        if (options_.version == 0 || given == nullptr) {
            return;
        }
        std::int32_t version = 1;
        read(*given, "version", &version);
        if (version < 1) {
            wrong(*given, "version", "at least 1");
        } else if (version > options_.version) {
            fail(*given, "version",
                 described(*given) + " is newer than this program, which reads up to version " +
                     std::to_string(options_.version));
        }
    }

    void check_keys(const Node& table, const std::string& path, const StructRef& object) {
        if (tree_.extensible || (path.empty() && options_.ignore_unknown)) {
            return;
        }
        std::vector<std::string_view> known = keys_for(options_.other_keys, path);
        for_each_field(object, [&](const FieldInfo& info, const ValueRef&) { known.push_back(info.name); });
        if (path.empty() && options_.version != 0) {
            known.emplace_back("version");
        }
        for (const Node& child : table.children) {
            if (std::find(known.begin(), known.end(), child.key) == known.end()) {
                const std::string hint = suggestion(child.key, known);
                const std::string shown = in_quotes(child.key);
                const bool is_plain = !child.key.empty() && shown.compare(1, shown.size() - 2, child.key) == 0;
                fail(child, join_path(path, is_plain ? child.key : shown),
                     "is not a known key" + (hint.empty() ? "; the keys here are " + listed(known) : hint));
                return;
            }
        }
    }

    void read_value(const Node& node, const std::string& path, const ValueRef& value) {
        if (result_) {
            std::visit([&](const auto& target) { this->read(node, path, target); }, value);
        }
    }

    void read(const Node& node, const std::string& path, bool* flag) {
        const std::string word = tree_.lenient ? lower_case(trimmed(node.text)) : "";
        if (node.kind == Kind::boolean) {
            *flag = node.integer != 0;
        } else if (tree_.lenient && node.is_number() && (node.real == 0 || node.real == 1)) {
            *flag = node.real == 1;
        } else if (word == "true" || word == "false") {
            *flag = word == "true";
        } else {
            wrong(node, path, "true or false");
        }
    }

    template <std::integral Integer> void read(const Node& given, const std::string& path, Integer* number) {
        const Node& node = tree_.lenient ? as_number(given) : given;
        const bool is_whole_real =
            node.kind == Kind::real && std::abs(node.real) < 0x1p53 && node.real == std::floor(node.real);
        const std::int64_t whole = is_whole_real ? static_cast<std::int64_t>(node.real) : node.integer;
        if (node.kind != Kind::integer && !is_whole_real) {
            wrong(node, path, "a whole number");
        } else if (!std::in_range<Integer>(whole)) {
            wrong(node, path,
                  "from " + std::to_string(std::numeric_limits<Integer>::min()) + " to " +
                      std::to_string(std::numeric_limits<Integer>::max()));
        } else {
            *number = static_cast<Integer>(whole);
        }
    }

    /// TOML's integers are signed, so the upper half of the range is written as text.
    void read(const Node& node, const std::string& path, std::uint64_t* number) {
        const char* end = node.text.data() + node.text.size();
        const std::from_chars_result parsed = std::from_chars(node.text.data(), end, *number);
        if (parsed.ec != std::errc{} || parsed.ptr != end) {
            read<std::uint64_t>(node, path, number);
        }
    }

    void read(const Node& node, const std::string& path, BodyId* body) { read(node, path, &body->value); }

    void read(const Node& given, const std::string& path, double* number) {
        const Node& node = tree_.lenient ? as_number(given) : given;
        if (!node.is_number()) {
            wrong(node, path, "a number");
        }
        *number = node.real;
    }

    void read(const Node& node, const std::string& path, float* number) {
        double wide = 0.0;
        read(node, path, &wide);
        *number = narrowed(wide);
    }

    Position numbers(const Node& node, const std::string& path, std::size_t count, const std::string& unit = {}) {
        if (tree_.lenient && node.kind == Kind::text && split(node).children.size() == count) {
            return numbers(split(node), path, count, unit);
        }
        std::array<double, 3> values{};
        if (node.kind != Kind::list || node.children.size() != count) {
            wrong(node, path, "a list of " + std::to_string(count) + " numbers" + unit);
            return {};
        }
        for (std::size_t index = 0; index < count; ++index) {
            read(node.children[index], path + "[" + std::to_string(index) + "]", &values[index]);
        }
        return {values[0], values[1], values[2]};
    }

    void read(const Node& node, const std::string& path, Position* point) { *point = numbers(node, path, 3); }

    void read(const Node& node, const std::string& path, Vec2* vector) {
        const Position wide = numbers(node, path, 2);
        *vector = {narrowed(wide.x), narrowed(wide.y)};
    }

    void read(const Node& node, const std::string& path, Vec3* vector) {
        const Position wide = numbers(node, path, 3);
        *vector = {narrowed(wide.x), narrowed(wide.y), narrowed(wide.z)};
    }

    void read(const Node& node, const std::string& path, Quat* rotation) {
        const Position angles = numbers(node, path, 3, " (degrees about X, Y and Z)");
        if (!is_finite(angles)) {
            fail(node, path, "must be finite");
            return;
        }
        const auto turn = [](double angle) { return radians(static_cast<float>(std::fmod(angle, 360.0))); };
        *rotation = from_euler({turn(angles.x), turn(angles.y), turn(angles.z)});
    }

    void read(const Node& node, const std::string& path, std::string* text) {
        const bool is_numbered_item = tree_.lenient && node.kind == Kind::integer && path.ends_with(']');
        if (node.kind != Kind::text && !is_numbered_item) {
            wrong(node, path, "text in quotes");
        }
        *text = is_numbered_item ? described(node) : node.text;
    }

    std::size_t index_among(const Node& node, const std::string& path, Names names) {
        const std::string word = tree_.lenient ? lower_case(trimmed(node.text)) : node.text;
        const auto found = std::find(names.begin(), names.end(), word);
        if (node.kind != Kind::text || found == names.end()) {
            wrong(node, path, "one of " + listed(names), suggestion(node.text, names));
            return 0;
        }
        return static_cast<std::size_t>(found - names.begin());
    }

    void read(const Node& node, const std::string& path, const ChoiceRef& choice) {
        *choice.index = static_cast<std::uint8_t>(index_among(node, path, choice.names));
    }

    void read(const Node& node, const std::string& path, const FlagsRef& flags) {
        if (tree_.lenient && node.kind == Kind::text) {
            read(split(node), path, flags);
            return;
        }
        if (node.kind != Kind::list) {
            wrong(node, path, "a list of names in square brackets");
        }
        *flags.bits = 0;
        for (const Node& item : node.children) {
            const bool is_bit = item.kind == Kind::integer && item.integer >= 0 && item.integer < 64;
            *flags.bits |= std::uint64_t{1}
                           << (is_bit ? static_cast<std::size_t>(item.integer) : index_among(item, path, flags.names));
        }
    }

    /// "water, grab" as a list.
    static Node split(const Node& node) {
        Node list{.kind = Kind::list, .line = node.line};
        for (std::string_view rest = node.text; !rest.empty();) {
            const std::string_view word = rest.substr(0, rest.find_first_of(",; []()\"'"));
            rest.remove_prefix(std::min(word.size() + 1, rest.size()));
            if (!word.empty()) {
                Node item{.kind = Kind::text, .line = node.line, .text = std::string(word)};
                const char* end = item.text.data() + item.text.size();
                const std::from_chars_result bit = std::from_chars(item.text.data(), end, item.integer);
                item.kind = bit.ec == std::errc{} && bit.ptr == end ? Kind::integer : Kind::text;
                list.children.push_back(std::move(item));
            }
        }
        return list;
    }

    void read_optional(const Node& node, const std::string& path, const SequenceRef& optional) {
        bool is_none = node.kind == Kind::text && node.text == "none";
        optional.resize(optional.sequence, 1);
        for_each_item(optional, {}, [&](const FieldInfo&, const ValueRef& value) {
            const auto* choice = std::get_if<ChoiceRef>(&value);
            if (choice != nullptr && std::count(choice->names.begin(), choice->names.end(), "none") != 0) {
                is_none = false;
            }
            if (!is_none) {
                read_value(node, path, value);
            }
        });
        optional.resize(optional.sequence, is_none ? 0 : 1);
    }

    void read(const Node& node, const std::string& path, const SequenceRef& sequence) {
        const std::size_t count = node.children.size();
        if (sequence.kind == SequenceRef::Kind::optional) {
            read_optional(node, path, sequence);
        } else if (tree_.lenient && node.kind == Kind::text) {
            read(split(node), path, sequence);
        } else if (sequence.kind == SequenceRef::Kind::array &&
                   (node.kind != Kind::list || count != sequence.capacity)) {
            wrong(node, path, "a list of " + std::to_string(sequence.capacity));
        } else if (node.kind != Kind::list) {
            const bool has_header = node.kind == Kind::table && !tree_.lenient;
            wrong(node, path, "a list",
                  has_header ? "; a list of tables takes double brackets, as in [[" + node.key + "]]" : "");
        } else if (count > sequence.capacity) {
            fail(node, path,
                 "may hold at most " + std::to_string(sequence.capacity) + ", but holds " + std::to_string(count));
        } else {
            sequence.resize(sequence.sequence, 0);
            // One at a time, so that a long list of the wrong things is refused before room is made for all of it.
            for (std::size_t index = 0; index < count && result_; ++index) {
                const auto read_item = [&](const FieldInfo&, const ValueRef& item) {
                    read_value(node.children[index], path + "[" + std::to_string(index) + "]", item);
                };
                FieldVisitor visitor(read_item);
                sequence.resize(sequence.sequence, index + 1);
                sequence.visit_item(sequence.sequence, index, {}, visitor);
            }
        }
    }

    const detail::Tree& tree_;
    const std::string& base_;
    const ReadOptions& options_;
    Result<void> result_;
};

}  // namespace

Result<void> Document::read_in_place(const StructRef& target, const ReadOptions& options) const {
    const detail::Tree nothing{.name = "(no file)"};
    FieldReader reader(tree_ ? *tree_ : nothing, path_, options);
    reader.read(node_ != nullptr ? *node_ : nothing.root, "", target);
    if (!reader.result()) {
        return reader.result();
    }
    const Result<void> in_range = check_ranges(target);
    return in_range ? in_range : locate(in_range.error());
}

}  // namespace gambol::io
