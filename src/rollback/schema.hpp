#pragma once

// A struct as a row of words, one for each number in it. A list has a word for its length and then room for all its
// items, so a word means the same in every row, and two rows can be compared without the field list.

#include <gambol/rollback/codec.hpp>

#include "rollback/bits.hpp"

namespace gambol::rollback::detail {

using Word = std::uint64_t;
using Row = std::span<Word>;
using ConstRow = std::span<const Word>;

/// What one word holds.
struct Column {
    enum class Type : std::uint8_t {
        flag,            ///< Also whether an optional is there.
        integer,         ///< Also a choice, an id or a list's length.
        signed_integer,  ///< With its sign extended.
        real32,          ///< The bits of a float.
        real64,
        quantised,  ///< A signed count of `step`.
    };

    Type type = Type::integer;
    bool ends_rotation = false;  ///< It and the three before it are a quaternion.
    double min = 0.0;            ///< Inclusive. For a quantised number, in steps.
    double max = 0.0;
    double step = 0.0;
    std::uint32_t items_end = 0;  ///< For a list's length: the column after its last item. Otherwise 0.
    /// For the first column of a list's item: the least length at which the item is there. Otherwise 0.
    std::uint32_t needed_length = 0;
    std::uint32_t length_column = 0;
};

class Schema {
public:
    [[nodiscard]] static Result<Schema> create(const StructRef& defaults, const std::optional<Precision>& precision);

    [[nodiscard]] std::size_t size() const { return columns_.size(); }
    [[nodiscard]] const Column& operator[](std::size_t index) const { return columns_[index]; }
    [[nodiscard]] ConstRow defaults() const { return defaults_; }
    /// Of the names, types, ranges, steps and defaults.
    [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }

    /// `column`, or the first after it that is no part of an absent item. Only words before it are read.
    [[nodiscard]] std::size_t skip_absent(std::size_t column, ConstRow row) const {
        while (column < size() && columns_[column].needed_length > 0 &&
               columns_[column].needed_length > row[columns_[column].length_column]) {
            column = columns_[columns_[column].length_column].items_end;
        }
        return column;
    }

    /// Absent items get their defaults. A quantised number is held to its range.
    void pack(const StructRef& object, Row row) const;
    /// `row` must have come from `pack`, or have passed `allows`.
    void unpack(ConstRow row, const StructRef& object) const;
    /// Whether the word is one that `check_ranges` would pass. Only it and words before it are read.
    [[nodiscard]] bool allows(std::size_t index, ConstRow row) const;

private:
    class Builder;

    std::vector<Column> columns_;
    std::vector<Word> defaults_;
    std::uint64_t fingerprint_ = 0;
};

void write_delta(const Schema& schema, ConstRow baseline, ConstRow row, BitWriter& out);
/// False, with `row` half written, for bits that are malformed or a word that the schema does not allow.
[[nodiscard]] bool read_delta(const Schema& schema, ConstRow baseline, BitReader& in, Row row);

}  // namespace gambol::rollback::detail
