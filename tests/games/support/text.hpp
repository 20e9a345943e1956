#pragma once

#include <string>

#include <gtest/gtest.h>

namespace gambol::test {

/// `EXPECT_TRUE(has(text, "words"))` prints the text.
inline testing::AssertionResult has(const std::string& text, const std::string& words) {
    return testing::AssertionResult(text.find(words) != std::string::npos) << text;
}

}  // namespace gambol::test
