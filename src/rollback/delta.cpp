// A row against its baseline: how many words changed, and for each, how many were skipped and then its new value.

#include <gambol/core/fixed_vector.hpp>

#include "rollback/schema.hpp"

namespace gambol::rollback::detail {
namespace {

constexpr int short_width_bits = 4;  ///< Most changes of a whole or quantised number are at most 15 bits wide.
constexpr int long_width = (1 << short_width_bits) - 1;
constexpr int long_width_bits = 6;

/// `change` is not zero.
void write_change(Word change, BitWriter& out) {
    const Word zigzag = (change << 1U) ^ (Word{0} - (change >> 63U));
    const int below_top = width_of(zigzag) - 1;
    out.put(std::min(below_top, long_width), short_width_bits);
    if (below_top >= long_width) {
        out.put(below_top, long_width_bits);
    }
    out.put(zigzag, below_top);
}

Word read_change(BitReader& in) {
    int below_top = static_cast<int>(in.take(short_width_bits));
    below_top = below_top == long_width ? static_cast<int>(in.take(long_width_bits)) : below_top;
    const Word zigzag = (Word{1} << below_top) | in.take(below_top);
    return (zigzag >> 1U) ^ (Word{0} - (zigzag & 1U));
}

/// Codes the floats, or the doubles, of one row exactly. A state repeats itself: the point on the ground and the last
/// position are the position, or nearly. So a number may be told against one that was sent before it.
class RealCoder {
public:
    explicit RealCoder(int width) : width_(width), count_bits_(width_of(width - 1)) {}

    void write(Word word, Word baseline, Word initial, BitWriter& out) {
        const std::size_t nearest = nearest_to(word);
        const int shared_with_recent = recent_.empty() ? 0 : shared_bits(word, recent_[nearest]);
        if (word == initial) {
            put_source(Source::initial, out);
            return;
        }
        if (shared_with_recent == width_) {
            put_source(Source::recent, out);
            put_index(nearest, out);
            return;
        }
        if (shared_with_recent > shared_bits(word, baseline) + index_bits() + 1) {
            put_source(Source::near_recent, out);
            put_index(nearest, out);
            put_tail(word, shared_with_recent, out);
        } else {
            put_source(Source::near_baseline, out);
            put_tail(word, shared_bits(word, baseline), out);
        }
        recent_.push_back(word);
    }

    Word read(Word baseline, Word initial, BitReader& in) {
        const auto source = static_cast<Source>(in.take(source_bits));
        if (source == Source::initial) {
            return initial;
        }
        if (source == Source::recent) {
            return take_recent(in);
        }
        const Word word = take_tail(source == Source::near_recent ? take_recent(in) : baseline, in);
        recent_.push_back(word);
        return word;
    }

private:
    enum class Source : std::uint8_t { near_baseline, near_recent, recent, initial };
    static constexpr int source_bits = 2;

    static void put_source(Source source, BitWriter& out) { out.put(static_cast<Word>(source), source_bits); }

    /// From the top, where the sign and the exponent are.
    [[nodiscard]] int shared_bits(Word a, Word b) const { return width_ - width_of(a ^ b); }
    [[nodiscard]] int index_bits() const { return recent_.empty() ? 0 : width_of(recent_.size() - 1); }

    [[nodiscard]] std::size_t nearest_to(Word word) const {
        return std::ranges::min_element(recent_, {}, [&](Word other) { return word ^ other; }) - recent_.begin();
    }

    void put_index(std::size_t index, BitWriter& out) const { out.put(index, index_bits()); }

    Word take_recent(BitReader& in) const {
        const std::size_t index = in.take_small(index_bits());
        if (index >= recent_.size()) {
            in.give_up();
            return 0;
        }
        return recent_[index];
    }

    /// What follows the `shared` (< `width_`) bits and the first that differs, without any long run of final zeros.
    void put_tail(Word word, int shared, BitWriter& out) const {
        const int tail = width_ - shared - 1;
        const int zeros = std::min(std::countr_zero(word), tail);
        const int dropped = zeros > count_bits_ ? zeros : 0;
        out.put(shared, count_bits_);
        out.put_flag(dropped > 0);
        out.put(dropped, dropped > 0 ? count_bits_ : 0);
        out.put(word >> dropped, tail - dropped);
    }

    Word take_tail(Word reference, BitReader& in) const {
        const int tail = width_ - static_cast<int>(in.take(count_bits_)) - 1;
        const int dropped = in.take_flag() ? static_cast<int>(in.take(count_bits_)) : 0;
        if (dropped > tail) {
            in.give_up();
            return 0;
        }
        return (((reference >> tail) ^ 1U) << tail) | (in.take(tail - dropped) << dropped);
    }

    int width_;
    int count_bits_;
    FixedVector<Word, 32> recent_;  ///< Later ones are left out.
};

template <class Each> void for_each_change(const Schema& schema, ConstRow baseline, ConstRow row, const Each& each) {
    std::uint32_t skipped = 0;
    for (std::size_t column = 0; column < schema.size(); column = schema.skip_absent(column + 1, row)) {
        if (row[column] == baseline[column]) {
            ++skipped;
        } else {
            each(column, skipped);
            skipped = 0;
        }
    }
}

}  // namespace

void write_delta(const Schema& schema, ConstRow baseline, ConstRow row, BitWriter& out) {
    std::uint32_t changes = 0;
    for_each_change(schema, baseline, row, [&](std::size_t, std::uint32_t) { ++changes; });
    out.put_count(changes);
    RealCoder floats(32);
    RealCoder doubles(64);
    for_each_change(schema, baseline, row, [&](std::size_t column, std::uint32_t skipped) {
        out.put_count(skipped);
        const Column::Type type = schema[column].type;
        if (type == Column::Type::real32 || type == Column::Type::real64) {
            (type == Column::Type::real32 ? floats : doubles)
                .write(row[column], baseline[column], schema.defaults()[column], out);
        } else if (type != Column::Type::flag) {
            write_change(row[column] - baseline[column], out);
        }
    });
}

bool read_delta(const Schema& schema, ConstRow baseline, BitReader& in, Row row) {
    std::ranges::copy(schema.defaults(), row.begin());
    RealCoder floats(32);
    RealCoder doubles(64);
    std::uint32_t changes = in.take_count();
    std::uint32_t to_skip = changes > 0 ? in.take_count() : 0;
    for (std::size_t column = 0; column < schema.size(); column = schema.skip_absent(column + 1, row)) {
        row[column] = baseline[column];
        if (changes > 0 && to_skip-- == 0) {
            const Column::Type type = schema[column].type;
            if (type == Column::Type::real32 || type == Column::Type::real64) {
                row[column] = (type == Column::Type::real32 ? floats : doubles)
                                  .read(baseline[column], schema.defaults()[column], in);
            } else {
                row[column] = type == Column::Type::flag ? row[column] ^ 1U : row[column] + read_change(in);
            }
            to_skip = --changes > 0 ? in.take_count() : 0;
        }
        if (in.broken() || !schema.allows(column, row)) {
            return false;
        }
    }
    return changes == 0 && !in.broken();
}

}  // namespace gambol::rollback::detail
