#pragma once

#include <streambuf>
#include <string>

#include <gambol/core/function_ref.hpp>

namespace gambol::io::obj {

/// Feeds the text of an OBJ or MTL file to tinyobjloader, a statement at a time. That library counts no lines, and
/// misreads continued lines, trailing comments and decimal commas silently.
class Statements final : public std::streambuf {
public:
    /// `look` sees each statement first, and may change it; false ends the file there. It must outlive this.
    using Look = FunctionRef<bool(std::string_view keyword, std::string& statement)>;

    Statements(std::string_view text, Look look) : text_(text), look_(look) {}

    /// Where the statement that is being read starts, from 1.
    [[nodiscard]] std::size_t line() const { return line_; }

private:
    int_type underflow() override;
    [[nodiscard]] std::string_view take_line();

    std::string_view text_;
    Look look_;
    std::string statement_;
    std::size_t lines_taken_ = 0;
    std::size_t line_ = 0;
};

/// Takes the first word off `text`; empty if there is none.
[[nodiscard]] std::string_view take_word(std::string_view& text);

}  // namespace gambol::io::obj
