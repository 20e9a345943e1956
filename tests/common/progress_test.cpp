#include "common/progress.hpp"

#include <gtest/gtest.h>

namespace gambol::test {
namespace {

/// What a terminal's line holds after this text.
std::string line_after(const std::string& text) {
    std::string line;
    std::size_t column = 0;
    for (const char letter : text) {
        if (letter == '\r') {
            column = 0;
        } else {
            line.replace(column++, 1, 1, letter);
        }
    }
    return line.substr(0, line.find_last_not_of(' ') + 1);
}

TEST(Progress, WritesOverItselfAndLeavesTheLineEmpty) {
    testing::internal::CaptureStderr();
    {
        app::Progress progress(true);
        progress.show(1, 3, "cases");
        progress.show("Saving");
    }
    const std::string text = testing::internal::GetCapturedStderr();
    EXPECT_EQ(line_after(text.substr(0, text.find("cases") + 5)), "[##########....................] 1 of 3 cases");
    EXPECT_EQ(line_after(text.substr(0, text.find("Saving") + 6)), "Saving");
    EXPECT_EQ(line_after(text), "");
}

TEST(Progress, WritesNothingToAFile) {
    testing::internal::CaptureStderr();
    app::Progress().show(1, 3, "cases");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace gambol::test
