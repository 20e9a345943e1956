// The one file that includes the TOML parser.

#include <algorithm>
#include <cstdio>

#include <toml++/toml.h>

#include <gambol/io/toml.hpp>

#include "io/text.hpp"
#include "io/tree.hpp"

namespace gambol::io {
namespace {

using detail::Node;

bool is_ascii(char letter) { return static_cast<unsigned char>(letter) < 0x80; }

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Looks through the text before the parser does. The parser recurses once for each part of a dotted key, spends some
/// hundreds of bytes on each value, and asserts or has undefined behaviour on the few mistakes that are caught here.
class Screen {
public:
    explicit Screen(std::string_view text) : text_(text), at_(text.starts_with("\xef\xbb\xbf") ? 3 : 0) {}

    /// What is wrong at `line()`; empty if the parser may be given `safe_text()`.
    std::string run() {
        for (; at_ < text_.size(); ++at_) {
            const char letter = text_[at_];
            if (letter == '#') {
                at_ = std::min(text_.find('\n', at_), text_.size()) - 1;
            } else if (std::string fault = letter == '"' || letter == '\'' ? pass_string() : take(letter);
                       !fault.empty()) {
                return fault;
            }
        }
        return {};
    }

    [[nodiscard]] std::uint32_t line() const {
        return static_cast<std::uint32_t>(1 + std::ranges::count(text_.substr(0, at_), '\n'));
    }
    [[nodiscard]] std::string safe_text() const { return changed_ + std::string(text_.substr(copied_)); }

private:
    [[nodiscard]] char letter_at(std::size_t place) const { return place < text_.size() ? text_[place] : '\0'; }

    [[nodiscard]] bool header_has_name() const {
        const char first = letter_at(text_.find_first_not_of(" \t", at_ + (letter_at(at_ + 1) == '[' ? 2 : 1)));
        return is_digit(first) || (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z') ||
               std::string_view("_-\"'").find(first) != std::string::npos || !is_ascii(first);
    }

    /// As in "1979-05-27T".
    [[nodiscard]] bool parts_date_from_time() const {
        return in_value_ && (text_[at_] == 'T' || text_[at_] == 't') && is_digit(text_[at_ - 1]);
    }

    std::string take(char letter) {
        if (!is_ascii(letter)) {
            return "a character that is not ASCII, such as a no-break space or a curly quote, needs plain quotes";
        }
        if (letter == '[' && open_.empty() && !in_value_ && !header_has_name()) {
            return "a table needs a name";
        }
        if (letter == '}' && open_.ends_with('[')) {
            return "a \"[\" is closed by \"}\"";
        }
        if (parts_date_from_time() && !is_digit(letter_at(at_ + 1))) {
            return "this is no number, date or time";
        }
        if (letter == '[' || letter == '{') {
            open_ += letter;
            ++values_;
            in_value_ = in_value_ && letter == '[';
        } else if ((letter == ']' || letter == '}') && !open_.empty()) {
            open_.pop_back();
        } else if (letter == '.') {
            values_ += dots_++ > 0 ? 1 : 0;
        } else if (letter == ',' || letter == '=' || letter == '\n') {
            values_ += letter == '\n' ? 0 : 1;
            dots_ = 0;
            in_value_ = letter == '=' || open_.ends_with('[');
        }
        if (std::ssize(open_) > max_toml_nesting || dots_ >= max_toml_nesting) {
            return "nests deeper than the limit of " + std::to_string(max_toml_nesting);
        }
        return values_ > max_toml_values ? past_limit(max_toml_values, "values") : "";
    }

    /// Moves to the string's last character.
    std::string pass_string() {
        const char quote = text_[at_];
        const std::string triple(3, quote);
        const bool is_multiline = text_.substr(at_).starts_with(triple);
        for (at_ += is_multiline ? 3 : 1; at_ < text_.size(); ++at_) {
            if (quote == '"' && text_[at_] == '\\') {
                if (!is_ascii(letter_at(++at_))) {
                    return "a backslash in double quotes must be doubled";
                }
                escape_if_needed(is_multiline ? text_.find_first_not_of(" \t\r\n", at_) : at_);
            } else if (is_multiline && text_.substr(at_).starts_with(triple)) {
                at_ = std::min(text_.find_first_not_of(quote, at_), text_.size()) - 1;
                break;
            } else if (!is_multiline && (text_[at_] == quote || text_[at_] == '\n')) {
                break;
            }
        }
        return {};
    }

    /// The parser cannot tell whether some characters, such as an accented letter, are blanks. It asks that of the
    /// first one after a line that ends in a backslash, unless it is written as \uXXXX.
    void escape_if_needed(std::size_t place) {
        const auto byte = [&](std::size_t offset) { return letter_at(place + offset) & 0xff; };
        const std::size_t length = byte(0) < 0xe0 ? 2 : 3;
        if (byte(0) < 0xc2 || byte(0) >= 0xf0 || (byte(1) & 0xc0) != 0x80 || (byte(length - 1) & 0xc0) != 0x80) {
            return;
        }
        const int two = (byte(0) & 0x1f) << 6 | (byte(1) & 0x3f);
        std::array<char, 16> escape{};
        std::snprintf(escape.data(), escape.size(), "\\u%04x", length == 2 ? two : two << 6 | (byte(2) & 0x3f));
        changed_.append(text_.substr(copied_, place - copied_)).append(escape.data());
        copied_ = place + length;
    }

    std::string_view text_;
    std::size_t at_;
    std::string open_;  ///< The brackets that have not been closed.
    bool in_value_ = false;
    int dots_ = 0;
    std::size_t values_ = 0;
    std::string changed_;  ///< What stands for the first `copied_` bytes.
    std::size_t copied_ = 0;
};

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
    Screen screen(text);
    if (const std::string fault = screen.run(); !fault.empty()) {
        return fault_at(screen.line(), fault);
    }
    try {
        tree->root = converted(toml::parse(screen.safe_text()));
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
