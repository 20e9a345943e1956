#pragma once

#include <cstdint>

#include <gambol/core/math.hpp>

namespace gambol {

/// Scrambles the bits of `value`, one to one (the SplitMix64 finaliser). The basis of hashes and noise.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9ULL;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111ebULL;
    return value ^ (value >> 31U);
}

/// Folds `value` into `hash`. The order of folding matters.
[[nodiscard]] constexpr std::uint64_t hash_combine(std::uint64_t hash, std::uint64_t value) {
    return scramble(hash + 0x9e3779b97f4a7c15ULL) ^ scramble(value + hash * 3U + 1U);
}

/// Seeded random numbers that are the same on every platform, which those of <random> are not. Copy it to roll back.
/// Draw each number in its own statement or inside braces: the order of a call's arguments differs between compilers.
struct Random {
    std::uint64_t state = 0;  ///< Any value is a good seed.

    constexpr std::uint64_t bits() { return scramble(state += 0x9e3779b97f4a7c15ULL); }
    /// 0 <= result < 1.
    constexpr float unit() { return static_cast<float>(bits() >> 40U) * 0x1p-24f; }
    constexpr float between(float low, float high) { return mix(low, high, unit()); }
    /// 0 <= result < `count`, where `count` > 0.
    constexpr int below(int count) { return static_cast<int>(bits() % static_cast<std::uint64_t>(count)); }
    constexpr bool chance(float probability) { return unit() < probability; }
    /// A point in the cube from -1 to 1.
    constexpr Vec3 in_cube() { return {between(-1.0f, 1.0f), between(-1.0f, 1.0f), between(-1.0f, 1.0f)}; }

    /// A unit vector, each direction as likely as any other.
    Vec3 direction() {
        while (true) {
            const Vec3 point = in_cube();
            if (length_squared(point) <= 1.0f && length_squared(point) > 1e-4f) {
                return normalized(point);
            }
        }
    }

    friend constexpr bool operator==(Random, Random) = default;
};

class FieldVisitor;
void visit_fields(Random& random, FieldVisitor& field);

}  // namespace gambol
