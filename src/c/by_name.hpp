#pragma once

// Reads and writes any struct that has a field list, by the paths of its fields.

#include <gambol.h>

#include <vector>

#include <gambol/core/fields.hpp>

namespace gambol::c {

/// Makes the changes and checks the ranges. It throws a `Refusal`, maybe with only some of them made.
void set_by_name(std::span<const gambol_setting> changes, const StructRef& object);

/// All the numbers of the field at `path`, in order.
[[nodiscard]] std::vector<double> numbers_at(const StructRef& object, std::string_view path);
/// A string, or the name of a choice.
[[nodiscard]] std::string text_at(const StructRef& object, std::string_view path);
/// The size of a list.
[[nodiscard]] std::size_t count_at(const StructRef& object, std::string_view path);
/// The fields of a struct. An empty path is `object` itself.
[[nodiscard]] std::vector<FieldInfo> fields_at(const StructRef& object, std::string_view path);

/// The index of `word` in `names`. The error for any other word lists them, and names the argument as `name`.
[[nodiscard]] std::size_t index_among(const char* name, std::string_view word, Names names);
/// The same for words that are separated by commas or spaces.
[[nodiscard]] std::vector<std::size_t> indices_among(const char* name, std::string_view words, Names names);

/// The enumerator that `word` names. A null `word` gives the first enumerator.
template <class Enum> [[nodiscard]] Enum read_choice(const char* word, const char* name) {
    return word == nullptr ? Enum{} : static_cast<Enum>(index_among(name, word, choice_names(Enum{})));
}

/// The names of choices and modes are string literals, so each is null-terminated.
[[nodiscard]] inline const char* literal(std::string_view name) {
    return name.empty() ? "" : name.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
}
template <class Enum> [[nodiscard]] const char* text_of(Enum value) { return literal(name_of(value)); }

}  // namespace gambol::c
