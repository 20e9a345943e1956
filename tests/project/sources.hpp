#pragma once

// The project's own files, and the blocks of code in its manual.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <gtest/gtest.h>

namespace gambol::test {

namespace fs = std::filesystem;

inline const fs::path root = GAMBOL_SOURCE;

using Lines = std::vector<std::string>;

inline Lines lines_of(const fs::path& file) {
    Lines lines;
    std::ifstream text(file);
    for (std::string line; std::getline(text, line);) {
        lines.push_back(line.substr(0, line.find_last_not_of(" \r") + 1));
    }
    return lines;
}

inline std::string joined(std::span<const std::string> lines) {
    std::string text;
    for (const std::string& line : lines) {
        text.append(line).append("\n");
    }
    return text;
}

inline std::string unindented(const std::string& line) {
    return line.substr(std::min(line.find_first_not_of(' '), line.size()));
}

inline std::vector<fs::path> files_under(const std::string& folder, const std::set<std::string>& extensions) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / folder)) {
        if (extensions.contains(entry.path().extension().string())) {
            files.push_back(entry.path());
        }
    }
    EXPECT_FALSE(files.empty()) << folder;
    return files;
}

inline std::vector<fs::path> manual_pages() {
    std::vector<fs::path> pages = files_under("docs", {".md"});
    pages.push_back(root / "README.md");
    return pages;
}

/// A fenced block of a Markdown page.
struct Block {
    std::size_t first_line = 0;  ///< The index in the page of the line after the fence.
    std::string language{};
    std::string label{};  ///< What a comment on the line before the fence holds.
    Lines lines{};
};

inline std::vector<Block> blocks_in(const Lines& page) {
    std::vector<Block> blocks;
    bool inside = false;
    std::string before;
    for (std::size_t index = 0; index < page.size(); ++index) {
        const std::string line = unindented(page[index]);
        const bool is_fence = line.starts_with("```") || line.starts_with("~~~");
        if (is_fence && !inside) {
            const bool has_label = before.starts_with("<!-- ") && before.ends_with(" -->");
            blocks.push_back({index + 1, line.substr(3), has_label ? before.substr(5, before.size() - 9) : ""});
        } else if (!is_fence && inside) {
            blocks.back().lines.push_back(page[index]);
        }
        inside = inside != is_fence;
        before = line;
    }
    return blocks;
}

/// As in "docs/input.md:12".
inline std::string place_of(const fs::path& page, const Block& block) {
    return page.lexically_relative(root).generic_string().append(":").append(std::to_string(block.first_line));
}

}  // namespace gambol::test
