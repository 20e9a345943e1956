#pragma once

// Packets are strings of bits, lowest first.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace gambol::rollback::detail {

[[nodiscard]] constexpr std::uint64_t low_bits(std::uint64_t value, int count) {
    return count >= 64 ? value : value & ((std::uint64_t{1} << count) - 1);
}

[[nodiscard]] constexpr int width_of(std::uint64_t value) { return 64 - std::countl_zero(value); }

class BitWriter {
public:
    /// Empties `bytes`, and keeps its memory.
    explicit BitWriter(std::vector<std::byte>& bytes) : bytes_(bytes) { bytes_.clear(); }

    /// The low `count` (0..64) bits of `value`.
    void put(std::uint64_t value, int count) {
        if (count > 32) {
            put(value, 32);
            put(value >> 32U, count - 32);
            return;
        }
        pending_ |= low_bits(value, count) << pending_count_;
        for (pending_count_ += count; pending_count_ >= 8; pending_count_ -= 8) {
            bytes_.push_back(static_cast<std::byte>(pending_));
            pending_ >>= 8U;
        }
    }
    void put_flag(bool flag) { put(flag ? 1 : 0, 1); }
    /// Elias's gamma code of `value` + 1, so that small counts are short.
    void put_count(std::uint32_t value) {
        const std::uint64_t code = std::uint64_t{value} + 1;
        const int zeros = width_of(code) - 1;
        put(std::uint64_t{1} << zeros, zeros + 1);
        put(code, zeros);
    }

    [[nodiscard]] std::size_t bit_count() const { return 8 * bytes_.size() + pending_count_; }
    /// Takes back all that was written after the first `count` bits.
    void truncate(std::size_t count) {
        if (count / 8 < bytes_.size()) {
            pending_ = std::to_integer<std::uint64_t>(bytes_[count / 8]);
            bytes_.resize(count / 8);
        }
        pending_count_ = static_cast<int>(count % 8);
        pending_ = low_bits(pending_, pending_count_);
    }
    /// Fills in `count` bits at `place` that were written as zeros, and that at least a byte has followed.
    void fill_in(std::size_t place, std::uint64_t value, int count) {
        for (int bit = 0; bit < count; ++bit, ++place) {
            bytes_[place / 8] |= static_cast<std::byte>(((value >> bit) & 1U) << (place % 8));
        }
    }
    /// Fills up the last byte with zeros.
    std::span<const std::byte> finish() {
        put(0, (8 - pending_count_) % 8);
        return bytes_;
    }

private:
    std::vector<std::byte>& bytes_;
    std::uint64_t pending_ = 0;
    int pending_count_ = 0;
};

/// Past the end it gives zeros, and is `broken` from then on.
class BitReader {
public:
    explicit BitReader(std::span<const std::byte> bytes) : bytes_(bytes) {}

    std::uint64_t take(int count) {
        if (static_cast<std::size_t>(count) > left()) {
            broken_ = true;
            return 0;
        }
        std::uint64_t value = 0;
        for (int taken = 0; taken < count;) {
            const int offset = static_cast<int>(place_ % 8);
            const int piece = std::min(8 - offset, count - taken);
            value |= low_bits(std::to_integer<std::uint64_t>(bytes_[place_ / 8]) >> offset, piece) << taken;
            taken += piece;
            place_ += piece;
        }
        return value;
    }
    std::uint32_t take_small(int count) { return static_cast<std::uint32_t>(take(count)); }
    bool take_flag() { return take(1) != 0; }
    std::uint32_t take_count() {
        int zeros = 0;
        while (!take_flag() && !broken_) {
            broken_ = ++zeros == 32;
        }
        return broken_ ? 0 : static_cast<std::uint32_t>(((std::uint64_t{1} << zeros) | take(zeros)) - 1);
    }

    void give_up() { broken_ = true; }
    [[nodiscard]] bool broken() const { return broken_; }
    [[nodiscard]] std::size_t bit_count() const { return place_; }
    /// Whether all was there, and nothing follows but the last byte's zeros.
    [[nodiscard]] bool finish() { return left() < 8 && take(static_cast<int>(left())) == 0 && !broken_; }

private:
    [[nodiscard]] std::size_t left() const { return 8 * bytes_.size() - place_; }

    std::span<const std::byte> bytes_;
    std::size_t place_ = 0;
    bool broken_ = false;
};

}  // namespace gambol::rollback::detail
