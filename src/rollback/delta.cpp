// A row against its baseline. For each word that is not the expected one: how many were skipped, and then its value.

#include <gambol/core/fixed_vector.hpp>

#include "rollback/schema.hpp"

namespace gambol::rollback::detail {
namespace {

constexpr int short_width_bits = 4;  ///< Most changes of an integer or a quantised number are at most 15 bits wide.
constexpr int long_width = (1 << short_width_bits) - 1;
constexpr int long_width_bits = 6;
constexpr std::uint32_t near_skips = 15;
constexpr int far_skip_bits = 6;

/// `word` is not the expected one. A long way back to the default, as when an id is cleared, is short too.
void write_integer(Word word, Word expected, Word initial, BitWriter& out) {
    const Word change = word - expected;
    const Word zigzag = (change << 1U) ^ (Word{0} - (change >> 63U));
    const int below_top = width_of(zigzag) - 1;
    out.put(std::min(below_top, long_width), short_width_bits);
    if (below_top >= long_width) {
        out.put_flag(word == initial);
        if (word == initial) {
            return;
        }
        out.put(below_top, long_width_bits);
    }
    out.put(zigzag, below_top);
}

Word read_integer(Word expected, Word initial, BitReader& in) {
    int below_top = static_cast<int>(in.take(short_width_bits));
    if (below_top == long_width) {
        if (in.take_flag()) {
            return initial;
        }
        below_top = static_cast<int>(in.take(long_width_bits));
    }
    const Word zigzag = (Word{1} << below_top) | in.take(below_top);
    return expected + ((zigzag >> 1U) ^ (Word{0} - (zigzag & 1U)));
}

enum class Source : std::uint8_t { near_expected, initial, near_recent, recent };

/// In unary, since the first are the commonest.
void put_source(Source source, BitWriter& out) {
    const int index = static_cast<int>(source);
    out.put(Word{1} << index, source == Source::recent ? index : index + 1);
}

Source take_source(BitReader& in) {
    int index = 0;
    while (index < static_cast<int>(Source::recent) && !in.take_flag()) {
        ++index;
    }
    return static_cast<Source>(index);
}

/// A count of bits, which is short if it is one of the usual few.
struct CountCode {
    int first_usual = 0;
    int usual_bits = 0;
    int full_bits = 0;

    [[nodiscard]] bool is_usual(int count) const {
        return count >= first_usual && count - first_usual < 1 << usual_bits;
    }
    [[nodiscard]] int size(int count) const { return 1 + (is_usual(count) ? usual_bits : full_bits); }

    void put(int count, BitWriter& out) const {
        out.put_flag(is_usual(count));
        out.put(is_usual(count) ? count - first_usual : count, size(count) - 1);
    }
    int take(BitReader& in) const {
        return static_cast<int>(in.take_flag() ? first_usual + in.take(usual_bits) : in.take(full_bits));
    }
};

/// Codes a real number by the bits in which it differs from a reference. From the top it has bits that are the
/// reference's, one that is not, bits that are sent, and bits that need not be.
struct DifferenceCode {
    struct Parts {
        int high = 0;
        int middle = 0;
        int low = 0;
        bool ends_in_zeros = false;  ///< Otherwise the low bits are the reference's.
    };

    int width = 0;
    CountCode high{};
    CountCode low{};
    /// Added to the exponent. Otherwise all its bits flip as a number passes 2, and with this they do so at 1/128.
    Word bias = 0;

    [[nodiscard]] Word biased(Word word) const { return low_bits(word + bias, width); }

    [[nodiscard]] int size(const Parts& parts) const {
        return high.size(parts.high) + parts.middle + low.size(parts.low) + (parts.low > 0 ? 1 : 0);
    }

    /// The shortest. The two are not equal.
    [[nodiscard]] Parts split(Word word, Word reference) const {
        const int below = width_of(biased(word) ^ biased(reference)) - 1;
        const auto ending = [&](int count, bool in_zeros) {
            return Parts{width - below - 1, below - count, count, in_zeros};
        };
        const int alike = std::countr_zero(biased(word) ^ biased(reference));
        const int zeros = std::min(std::countr_zero(biased(word)), below);
        const int last_usual = low.first_usual + (1 << low.usual_bits) - 1;
        return std::ranges::min({ending(alike, false), ending(std::min(alike, last_usual), false), ending(zeros, true),
                                 ending(std::min(zeros, last_usual), true)},
                                {}, [this](const Parts& parts) { return size(parts); });
    }

    void put(Word word, const Parts& parts, BitWriter& out) const {
        high.put(parts.high, out);
        low.put(parts.low, out);
        out.put(parts.ends_in_zeros ? 1 : 0, parts.low > 0 ? 1 : 0);
        out.put(biased(word) >> parts.low, parts.middle);
    }

    Word take(Word reference, BitReader& in) const {
        const int below = width - high.take(in) - 1;
        const int unsent = low.take(in);
        if (unsent > below) {
            in.give_up();
            return 0;
        }
        const Word ending = unsent > 0 && in.take_flag() ? 0 : low_bits(biased(reference), unsent);
        const Word word = (((biased(reference) >> below) ^ 1U) << below) | (in.take(below - unsent) << unsent) | ending;
        return low_bits(word - bias, width);
    }
};

/// Some ticks on, a number keeps its sign and most of its exponent.
constexpr DifferenceCode float_code{32, {5, 3, 5}, {0, 0, 5}, Word{8} << 23U};
/// A position is a sum of floats, which leave its last bits alone.
constexpr DifferenceCode double_code{64, {10, 3, 6}, {17, 3, 6}, Word{8} << 52U};
/// A point of contact is the position, rounded as a float is.
constexpr DifferenceCode rounded_double_code{64, {34, 3, 6}, {23, 3, 6}, double_code.bias};

/// Codes the floats, or the doubles, of one row exactly. A state repeats itself, so the reference may be a number that
/// was sent before, in place of the expected one.
class RealCoder {
public:
    RealCoder(const DifferenceCode& from_expected, const DifferenceCode& from_recent)
        : from_expected_(from_expected), from_recent_(from_recent) {}

    void write(Word word, Word expected, Word initial, BitWriter& out) {
        if (word == initial) {
            put_source(Source::initial, out);
            return;
        }
        const Word* nearest = std::ranges::min_element(
            recent_, {}, [&](Word other) { return from_recent_.biased(word) ^ from_recent_.biased(other); });
        if (!recent_.empty() && word == *nearest) {
            put_source(Source::recent, out);
            out.put(nearest - recent_.begin(), index_bits());
            return;
        }
        constexpr int longer_source = 2;  // Bits.
        const DifferenceCode::Parts parts = from_expected_.split(word, expected);
        if (!recent_.empty() && from_recent_.size(from_recent_.split(word, *nearest)) + index_bits() + longer_source <
                                    from_expected_.size(parts)) {
            put_source(Source::near_recent, out);
            out.put(nearest - recent_.begin(), index_bits());
            from_recent_.put(word, from_recent_.split(word, *nearest), out);
        } else {
            put_source(Source::near_expected, out);
            from_expected_.put(word, parts, out);
        }
        recent_.push_back(word);
    }

    Word read(Word expected, Word initial, BitReader& in) {
        const Source source = take_source(in);
        if (source == Source::initial) {
            return initial;
        }
        if (source == Source::recent) {
            return take_recent(in);
        }
        const Word word =
            source == Source::near_recent ? from_recent_.take(take_recent(in), in) : from_expected_.take(expected, in);
        recent_.push_back(word);
        return word;
    }

private:
    [[nodiscard]] int index_bits() const { return recent_.empty() ? 0 : width_of(recent_.size() - 1); }

    Word take_recent(BitReader& in) const {
        const std::size_t index = in.take_small(index_bits());
        if (index >= recent_.size()) {
            in.give_up();
            return 0;
        }
        return recent_[index];
    }

    const DifferenceCode& from_expected_;
    const DifferenceCode& from_recent_;
    FixedVector<Word, 32> recent_;  ///< Later ones are left out.
};

/// Goes through a row's words in order, as the writer and the reader both do.
class RowCoder {
public:
    RowCoder(const Schema& schema, ConstRow baseline, ConstRow row) : schema_(schema), baseline_(baseline), row_(row) {}

    /// What the word is unless the packet says otherwise. That is the baseline's, but for two guesses from the words
    /// before it: a rotation keeps its unit length, and a copy of a coordinate, such as the last position, stays one.
    [[nodiscard]] Word expected(std::size_t column) const {
        const Column& about = schema_[column];
        if (about.type == Column::Type::real64 && baseline_[column] != schema_.defaults()[column]) {
            const auto original =
                std::ranges::find(moved_, baseline_[column], [&](std::size_t at) { return baseline_[at]; });
            return original == moved_.end() ? baseline_[column] : row_[*original];
        }
        if (about.type == Column::Type::real32 && about.ends_rotation &&
            !std::ranges::equal(row_.subspan(column - 3, 3), baseline_.subspan(column - 3, 3))) {
            double left = 1.0;
            for (const Word word : row_.subspan(column - 3, 3)) {
                left -= double{as_float(word)} * as_float(word);
            }
            const auto size = static_cast<float>(std::sqrt(std::max(left, 0.0)));
            return std::bit_cast<std::uint32_t>(std::copysign(size, as_float(baseline_[column])));
        }
        return baseline_[column];
    }

    void write(std::size_t column, Word expected, BitWriter& out) {
        if (RealCoder* coder = coder_for(column)) {
            coder->write(row_[column], expected, schema_.defaults()[column], out);
        } else if (schema_[column].type != Column::Type::flag) {
            write_integer(row_[column], expected, schema_.defaults()[column], out);
        }
    }

    Word read(std::size_t column, Word expected, BitReader& in) {
        if (RealCoder* coder = coder_for(column)) {
            return coder->read(expected, schema_.defaults()[column], in);
        }
        return schema_[column].type == Column::Type::flag ? expected ^ 1U
                                                          : read_integer(expected, schema_.defaults()[column], in);
    }

private:
    static float as_float(Word word) { return std::bit_cast<float>(static_cast<std::uint32_t>(word)); }

    /// For a word that is being sent. Null unless it is an exact real number.
    RealCoder* coder_for(std::size_t column) {
        if (schema_[column].type == Column::Type::real64) {
            moved_.push_back(column);
            return &doubles_;
        }
        return schema_[column].type == Column::Type::real32 ? &floats_ : nullptr;
    }

    const Schema& schema_;
    ConstRow baseline_;
    ConstRow row_;
    RealCoder floats_{float_code, float_code};
    RealCoder doubles_{double_code, rounded_double_code};
    FixedVector<std::size_t, 16> moved_;  ///< The columns of the first doubles that were sent.
};

/// Words that are skipped before the next that is sent. Most changes come in runs, and the rest are far apart.
void put_skipped(std::optional<std::uint32_t> skipped, BitWriter& out) {
    out.put_flag(skipped == 0U);
    if (skipped == 0U) {
        return;
    }
    const bool is_near = skipped && *skipped <= near_skips;
    out.put_flag(is_near);
    if (is_near) {
        out.put_count(*skipped - 1);
        return;
    }
    out.put_flag(skipped.has_value());
    if (skipped) {
        out.put_count(*skipped >> far_skip_bits);
        out.put(*skipped, far_skip_bits);
    }
}

/// Absent at the end of the row.
std::optional<std::uint32_t> take_skipped(BitReader& in) {
    if (in.take_flag()) {
        return 0;
    }
    if (in.take_flag()) {
        return in.take_count() + 1;
    }
    if (!in.take_flag()) {
        return std::nullopt;
    }
    const std::uint32_t high = in.take_count();
    return (high << far_skip_bits) | in.take_small(far_skip_bits);
}

}  // namespace

void write_delta(const Schema& schema, ConstRow baseline, ConstRow row, BitWriter& out) {
    RowCoder coder(schema, baseline, row);
    std::uint32_t skipped = 0;
    for (std::size_t column = 0; column < schema.size(); column = schema.skip_absent(column + 1, row)) {
        if (const Word expected = coder.expected(column); row[column] == expected) {
            ++skipped;
        } else {
            put_skipped(skipped, out);
            coder.write(column, expected, out);
            skipped = 0;
        }
    }
    put_skipped(std::nullopt, out);
}

bool read_delta(const Schema& schema, ConstRow baseline, BitReader& in, Row row) {
    std::ranges::copy(schema.defaults(), row.begin());
    RowCoder coder(schema, baseline, row);
    std::optional<std::uint32_t> to_skip = take_skipped(in);
    for (std::size_t column = 0; column < schema.size(); column = schema.skip_absent(column + 1, row)) {
        row[column] = coder.expected(column);
        if (to_skip == 0U) {
            row[column] = coder.read(column, row[column], in);
            to_skip = take_skipped(in);
        } else if (to_skip) {
            --*to_skip;
        }
        if (in.broken() || !schema.allows(column, row)) {
            return false;
        }
    }
    return !to_skip && !in.broken();
}

}  // namespace gambol::rollback::detail
