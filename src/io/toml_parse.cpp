// The one file that includes the TOML parser.

#include <algorithm>

#include <toml++/toml.h>

#include <gambol/io/toml.hpp>

#include "io/text.hpp"
#include "io/toml_outline.hpp"
#include "io/tree.hpp"

namespace gambol::io {
namespace {

using detail::Node;

constexpr std::size_t max_toml_values = 1'000'000;
/// Limits both brackets within brackets and the parts of a dotted key.
constexpr int max_toml_nesting = 32;

/// Moves `at` to where the text passes a limit, and says which; empty if it passes none. The parser has no such limits:
/// it spends some hundreds of bytes on each value, and a long dotted key overflows its stack.
std::string passed_limit(std::string_view text, std::size_t& at) {
    std::size_t values = 0;
    int brackets = 0;
    int dots = 0;
    const auto is_one_of = [&](std::string_view letters) { return letters.find(text[at]) != std::string::npos; };
    for (at = 0; at < text.size(); at = is_one_of("#\"'") ? end_of_text(text, at) : at + 1) {
        dots = is_one_of(",=\n") ? 0 : dots + (text[at] == '.' ? 1 : 0);
        brackets += (is_one_of("[{") ? 1 : 0) - (is_one_of("]}") ? 1 : 0);
        values += is_one_of("[{,=") || (text[at] == '.' && dots > 1) ? 1 : 0;
        if (brackets > max_toml_nesting || dots >= max_toml_nesting) {
            return "nests deeper than the limit of " + std::to_string(max_toml_nesting);
        }
        if (values > max_toml_values) {
            return past_limit(max_toml_values, "values");
        }
    }
    return {};
}

Node converted(const toml::node& from) {
    Node node{.kind = Node::Kind::date, .line = from.source().begin.line};
    if (const toml::table* table = from.as_table()) {
        node.kind = Node::Kind::table;
        node.children.reserve(table->size());
        for (const auto& [key, value] : *table) {
            node.children.push_back(converted(value));
            node.children.back().key = key.str();
        }
        std::stable_sort(node.children.begin(), node.children.end(),
                         [](const Node& a, const Node& b) { return a.line < b.line; });
    } else if (const toml::array* list = from.as_array()) {
        node.kind = Node::Kind::list;
        node.children.reserve(list->size());
        for (const toml::node& item : *list) {
            node.children.push_back(converted(item));
        }
    } else if (const auto* text = from.as_string()) {
        node.kind = Node::Kind::text;
        node.text = text->get();
    } else if (const auto* integer = from.as_integer()) {
        node.kind = Node::Kind::integer;
        node.integer = integer->get();
        node.real = static_cast<double>(node.integer);
    } else if (const auto* real = from.as_floating_point()) {
        node.kind = Node::Kind::real;
        node.real = real->get();
    } else if (const auto* flag = from.as_boolean()) {
        node.kind = Node::Kind::boolean;
        node.integer = flag->get() ? 1 : 0;
    }
    return node;
}

/// The line of this number, counted from 1.
std::string_view line_of(std::string_view text, std::uint32_t number) {
    for (std::uint32_t line = 1; line < number && !text.empty(); ++line) {
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    }
    return trimmed(text.substr(0, text.find('\n')));
}

}  // namespace

Result<Document> parse_toml(std::string_view text, const std::string& name) {
    auto tree = std::make_shared<detail::Tree>();
    tree->name = name;
    if (text.size() > max_toml_bytes) {
        return Error{name + ": is longer than the limit of " + size_text(max_toml_bytes)};
    }
    const auto fault_at = [&](std::uint32_t line, std::string_view cause) {
        const std::string_view shown = line_of(text, line);
        return Error{tree->place(line) + std::string(cause) + (shown.empty() ? "" : ", in " + in_quotes(shown))};
    };
    std::size_t at = 0;
    if (const std::string limit = passed_limit(text, at); !limit.empty()) {
        return fault_at(static_cast<std::uint32_t>(1 + std::ranges::count(text.substr(0, at), '\n')), limit);
    }
    try {
        tree->root = converted(toml::parse(text));
    } catch (const toml::parse_error& error) {
        return fault_at(error.source().begin.line, error.description());
    }
    return Document(std::move(tree));
}

Result<Document> load_toml(const std::string& path) {
    const Result<std::string> text = read_text(path, max_toml_bytes);
    return text ? parse_toml(*text, path) : text.error();
}

}  // namespace gambol::io
