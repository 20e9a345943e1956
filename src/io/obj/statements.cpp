#include "io/obj/statements.hpp"

#include <algorithm>

#include "io/text.hpp"

namespace gambol::io::obj {

std::string_view take_word(std::string_view& text) {
    const auto is_blank = [](char letter) { return static_cast<unsigned char>(letter) <= ' '; };
    const auto start = std::ranges::find_if_not(text, is_blank);
    const auto end = std::find_if(start, text.end(), is_blank);
    text = {end, text.end()};
    return {start, end};
}

/// Without its comment.
std::string_view Statements::take_line() {
    const auto end = std::ranges::find_if(text_, [](char letter) { return letter == '\n' || letter == '\r'; });
    const std::string_view line = trimmed({text_.begin(), end});
    text_ = {end, text_.end()};
    text_.remove_prefix(text_.starts_with("\r\n") ? 2 : std::min<std::size_t>(text_.size(), 1));
    ++lines_taken_;
    // 3ds Max names its materials "Material #25", and their images likewise.
    const bool has_name = line.starts_with("usemtl") || line.starts_with("newmtl") || line.starts_with("map_");
    return has_name ? line : trimmed(line.substr(0, line.find('#')));
}

Statements::int_type Statements::underflow() {
    for (statement_.clear(); statement_.empty() && !text_.empty();) {
        line_ = lines_taken_ + 1;
        for (statement_ = take_line(); statement_.ends_with('\\'); statement_ += take_line()) {
            statement_.back() = ' ';
        }
    }
    // Exporters that obey their user's locale write a decimal comma. Blanks part the numbers, so it is not ambiguous.
    if (statement_.starts_with('v') || statement_.starts_with('K') || statement_.starts_with('d')) {
        std::ranges::replace(statement_, ',', '.');
    }
    std::string_view rest = statement_;
    if (statement_.empty() || !look_(take_word(rest), statement_)) {
        text_ = {};
        setg(nullptr, nullptr, nullptr);
        return traits_type::eof();
    }
    statement_ += '\n';
    setg(statement_.data(), statement_.data(), statement_.data() + statement_.size());
    return traits_type::to_int_type(statement_.front());
}

}  // namespace gambol::io::obj
