// This file is optimised and vectorised, as a game's own code may be.

#include <gtest/gtest.h>

#include <gambol/core/math.hpp>

namespace gambol::test {
namespace {

void offset_as_position(const Position& a, const Position& b, Position& result) { result = to_position(a - b); }

TEST(Rounding, TheOffsetBetweenTwoPositionsIsRoundedToFloatsInAGamesOwnCode) {
    // Called through a pointer that the compiler cannot see through, so that nothing is worked out beforehand.
    const volatile auto convert = offset_as_position;
    Position result;
    convert({0.1, 0.2, 0.3}, {}, result);
    EXPECT_EQ(result, (Position{0.1f, 0.2f, 0.3f}));
}

}  // namespace
}  // namespace gambol::test
