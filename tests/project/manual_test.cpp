// The manual's code is that of the examples, and its links lead somewhere. docs/contributing.md tells how to quote.

#include <cctype>
#include <cstdlib>
#include <optional>
#include <sstream>

#include "project/sources.hpp"

namespace gambol::test {
namespace {

bool holds(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

/// The name in a comment such as `// [name]` or `# [/name]` that has a line to itself; otherwise empty.
std::string marker_in(const std::string& line) {
    const std::string text = unindented(line);
    const bool is_marker = (text.starts_with("// [") || text.starts_with("# [")) && text.ends_with("]");
    const std::size_t name = text.find('[') + 1;
    return is_marker ? text.substr(name, text.size() - name - 1) : "";
}

/// The lines from each `[name]` to the next `[/name]`, moved left as far as that marker, with a blank line between
/// two such spans. Other markers are left out.
Lines excerpt_of(const Lines& source, const std::string& name) {
    Lines excerpt;
    std::optional<std::size_t> indent;
    for (const std::string& line : source) {
        const std::string marker = marker_in(line);
        if (marker == name) {
            indent = line.find_first_not_of(' ');
            excerpt.resize(excerpt.size() + (excerpt.empty() ? 0 : 1));
        } else if (marker.starts_with('/') && marker.substr(1) == name) {
            indent.reset();
        } else if (indent && marker.empty()) {
            excerpt.push_back(line.substr(std::min({*indent, line.find_first_not_of(' '), line.size()})));
        }
    }
    return indent ? Lines{} : excerpt;
}

/// The lines that are neither blank nor markers, without their indents, and each between two line breaks.
std::string bare(const Lines& lines) {
    std::string text = "\n";
    for (const std::string& line : lines) {
        text += line.empty() || !marker_in(line).empty() ? "" : unindented(line).append("\n");
    }
    return text;
}

/// What a label of the form `FILE#NAME` stands for. Empty for any other, or where there is no such excerpt.
Lines excerpt_for(const Block& block) {
    const std::size_t hash = block.label.find('#');
    return hash == std::string::npos
               ? Lines{}
               : excerpt_of(lines_of(root / block.label.substr(0, hash)), block.label.substr(hash + 1));
}

/// Empty for a block that may stand in the manual.
std::string fault_of(const Block& block) {
    if (!block.label.starts_with("examples/") && !(block.language == "toml" && block.label.starts_with("assets/"))) {
        const bool is_code = !std::set<std::string>{"sh", "text", "json", "toml"}.contains(block.language);
        return is_code ? "is not sh, text, json or toml, so it needs <!-- examples/FILE#NAME --> on the line before"
                       : "";
    }
    if (!holds(block.label, "#")) {
        const bool is_part = !block.lines.empty() && holds(bare(lines_of(root / block.label)), bare(block.lines));
        return is_part ? "" : "is not a run of whole lines of its file";
    }
    const Lines excerpt = excerpt_for(block);
    if (excerpt.empty()) {
        return "names an excerpt that its file does not open and close";
    }
    return excerpt == block.lines ? "" : "differs from its excerpt; run: GAMBOL_REFRESH=1 ./run test -R Manual";
}

/// `page`, with each block that names an excerpt made equal to it.
Lines refreshed(Lines page) {
    const std::vector<Block> blocks = blocks_in(page);
    for (std::size_t count = blocks.size(); count > 0; --count) {
        const Block& block = blocks[count - 1];
        if (const Lines excerpt = excerpt_for(block); !excerpt.empty()) {
            const auto first = page.begin() + static_cast<std::ptrdiff_t>(block.first_line);
            page.insert(page.erase(first, first + std::ssize(block.lines)), excerpt.begin(), excerpt.end());
        }
    }
    return page;
}

/// The page with its blocks of code blanked.
Lines prose_of(Lines page) {
    for (const Block& block : blocks_in(page)) {
        std::fill_n(page.begin() + static_cast<std::ptrdiff_t>(block.first_line), block.lines.size(), "");
    }
    return page;
}

TEST(Manual, HasNoCodeButThatOfTheExamples) {
    int quotations = 0;
    for (const fs::path& page : manual_pages()) {
        if (const Lines fresh = refreshed(lines_of(page)); std::getenv("GAMBOL_REFRESH") && fresh != lines_of(page)) {
            const fs::path draft = fs::path(page).concat(".new");
            ASSERT_TRUE(std::ofstream(draft) << joined(fresh) << std::flush);
            fs::rename(draft, page);
        }
        for (const Block& block : blocks_in(lines_of(page))) {
            EXPECT_EQ(fault_of(block), "") << place_of(page, block);
            quotations += block.label.starts_with("examples/") ? 1 : 0;
        }
        EXPECT_FALSE(holds(joined(prose_of(lines_of(page))), "\n\n    ")) << page << " has code without a fence";
    }
    EXPECT_GT(quotations, 0);
}

TEST(Quotations, AreRefusedUnlessTheyAreOfAnExample) {
    const auto fault = [](const std::string& label, const std::string& fence, const std::string& code) {
        return fault_of(blocks_in({label, fence, code, "```"}).at(0));
    };
    for (const char* fence : {"```cpp", "```c++", "```c", "```python", "```cmake", "```", "  ~~~cpp"}) {
        EXPECT_NE(fault("", fence, "int main() {"), "") << fence;
    }
    EXPECT_EQ(fault("<!-- examples/walk.cpp -->", "```cpp", "int main() {"), "");
    EXPECT_NE(fault("<!-- examples/walk.cpp -->", "```cpp", "int main()"), "");
    EXPECT_NE(fault("<!-- examples/absent.cpp -->", "```cpp", "int main() {"), "");
    EXPECT_NE(fault("<!-- examples/walk.cpp#absent -->", "```cpp", "int main() {"), "");
    EXPECT_NE(fault("<!-- examples/input.cpp#map -->", "```cpp", "int main() {"), "");
    EXPECT_NE(fault("<!-- apps/cli/main.cpp -->", "```cpp", "namespace {"), "");
}

TEST(Quotations, JoinTheSpansOfAnExcerptWithoutTheirIndents) {
    const Lines source{"// [a]", "one", "// [/a]", "no", "  # [a]", "  # [b]", "    two", "", "  three", "  # [/a]"};
    EXPECT_EQ(excerpt_of(source, "a"), (Lines{"one", "", "  two", "", "three"}));
    EXPECT_EQ(excerpt_of(source, "b"), Lines{});
}

TEST(Manual, TutorialGivesEveryLineOfItsProjectInOrder) {
    for (const std::string file : {"examples/tutorial/CMakeLists.txt", "examples/tutorial/main.cpp"}) {
        Lines given;
        for (const Block& block : blocks_in(lines_of(root / "docs/tutorial.md"))) {
            if (block.label.starts_with(file)) {
                given.insert(given.end(), block.lines.begin(), block.lines.end());
            }
        }
        EXPECT_EQ(bare(given), bare(lines_of(root / file)));
    }
}

/// What follows the `#` in a link to each heading.
std::set<std::string> anchors_of(const fs::path& page) {
    std::set<std::string> anchors;
    for (const std::string& line : prose_of(lines_of(page))) {
        std::string anchor;
        for (const unsigned char letter : line.starts_with('#') ? line.substr(line.find(' ') + 1) : "") {
            if (std::isalnum(letter) != 0 || holds(" -_", {static_cast<char>(letter)})) {
                anchor += letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
            }
        }
        anchors.insert(anchor);
    }
    return anchors;
}

/// Where the links and pictures of a page lead, but for other sites.
std::vector<std::string> links_of(const fs::path& page) {
    std::vector<std::string> links;
    const std::string text = joined(prose_of(lines_of(page)));
    for (std::size_t at = 0; (at = text.find("](", at)) != std::string::npos;) {
        at += 2;
        if (const std::string link = text.substr(at, text.find(')', at) - at); !holds(link, "://")) {
            links.push_back(link);
        }
    }
    return links;
}

fs::path file_at(const std::string& link, const fs::path& page) {
    return link.starts_with('#') ? page : (page.parent_path() / link.substr(0, link.find('#'))).lexically_normal();
}

TEST(Manual, LinksLeadToFilesAndHeadingsAndEveryPictureIsShown) {
    std::set<fs::path> linked;
    for (const fs::path& page : manual_pages()) {
        for (const std::string& link : links_of(page)) {
            const fs::path file = file_at(link, page);
            EXPECT_TRUE(fs::exists(file)) << page << " links to " << link;
            EXPECT_TRUE(!holds(link, "#") || anchors_of(file).contains(link.substr(link.find('#') + 1)))
                << page << " links to " << link;
            linked.insert(file);
        }
    }
    for (const fs::path& picture : files_under("docs", {".png", ".jpg", ".svg", ".webp"})) {
        EXPECT_TRUE(linked.contains(picture)) << "no page shows " << picture;
    }
}

TEST(Manual, ReadmeLinksToEveryPage) {
    const std::vector<std::string> links = links_of(root / "README.md");
    for (const fs::path& page : files_under("docs", {".md"})) {
        EXPECT_GT(std::count(links.begin(), links.end(), page.lexically_relative(root).generic_string()), 0) << page;
    }
}

TEST(Manual, HasEveryPageThatACommentNames) {
    for (const std::string tree : {"include", "src", "apps", "examples"}) {
        for (const fs::path& file : files_under(tree, {".hpp", ".cpp", ".h"})) {
            for (const std::string& line : lines_of(file)) {
                if (const std::size_t at = line.find("docs/"); at != std::string::npos) {
                    EXPECT_TRUE(fs::exists(root / line.substr(at, line.find(".md", at) + 3 - at))) << file << line;
                }
            }
        }
    }
}

TEST(Manual, GuaranteesNameTestsThatExist) {
    std::string tests;
    for (const fs::path& file : files_under("tests", {".cpp"})) {
        tests += joined(lines_of(file));
    }
    std::istringstream page(joined(lines_of(root / "docs/guarantees.md")));
    int named = 0;
    for (std::string prose, code; std::getline(page, prose, '`') && std::getline(page, code, '`');) {
        if (const std::size_t dot = code.find('.'); dot != std::string::npos && std::isupper(code[0]) != 0) {
            EXPECT_TRUE(holds(tests, code.replace(dot, 1, ", ").insert(0, 1, '(').append(")"))) << code;
            ++named;
        }
    }
    EXPECT_GT(named, 0);
}

TEST(Manual, SettingsHaveEveryPublicSettingsStructAndAMeaningInEachRow) {
    const Lines page = lines_of(root / "docs/settings.md");
    for (const std::string& line : page) {
        EXPECT_FALSE(line.ends_with("|  |")) << "give this field a meaning in its visit_fields: " << line;
    }
    const std::string text = joined(page);
    for (const fs::path& header : files_under("include", {".hpp"})) {
        std::string scope;
        for (const std::string& line : lines_of(header)) {
            if (line.starts_with("namespace gambol::")) {
                scope = line.substr(18, line.size() - 20).append("::");
            } else if (line.starts_with("struct ") && line.ends_with("Settings {")) {
                const std::string name = scope + line.substr(7, line.size() - 9);
                EXPECT_TRUE(holds(text, name)) << "add " << name << " to apps/cli/tools/settings.cpp";
            }
        }
    }
}

}  // namespace
}  // namespace gambol::test
