// What a user sees of the library: one header for each system, and each setting described once.

#include <gtest/gtest.h>

#include "project/sources.hpp"

namespace gambol::test {
namespace {

const fs::path public_folder = root / "include/gambol";

std::vector<fs::path> system_headers() {
    std::vector<fs::path> headers = files_under("include/gambol", {".hpp"});
    std::erase_if(headers, [](const fs::path& header) { return header.parent_path() != public_folder; });
    return headers;
}

TEST(SystemHeaders, IncludeEveryPublicHeader) {
    std::set<std::string> lines;
    for (const fs::path& header : system_headers()) {
        const Lines own = lines_of(header);
        lines.insert(own.begin(), own.end());
    }
    for (const fs::path& header : files_under("include/gambol", {".hpp"})) {
        const std::string name = header.lexically_relative(public_folder).generic_string();
        if (header.parent_path() != public_folder && header.parent_path().filename() != "detail") {
            EXPECT_TRUE(lines.contains("#include <gambol/" + name + ">"))
                << "add " << name << " to its system's header";
        }
    }
}

TEST(SystemHeaders, BeginWithLinesOfAnExampleInTheirOrder) {
    const std::string code_prefix = "//     ";
    for (const fs::path& header : system_headers()) {
        Lines example;
        auto next = example.begin();
        int quoted = 0;
        for (const std::string& line : lines_of(header)) {
            if (const std::size_t at = line.find("examples/"); at != std::string::npos) {
                example = lines_of(root / line.substr(at, line.size() - at - 1));
                next = example.begin();
            } else if (line.starts_with(code_prefix)) {
                const std::string code = unindented(line.substr(code_prefix.size()));
                next = std::ranges::find(next, example.end(), code, unindented);
                ASSERT_NE(next, example.end()) << header << " has a line that its example lacks: " << code;
                ++next;
                ++quoted;
            }
        }
        EXPECT_GT(quoted, 1) << header << " does not show its use";
    }
}

TEST(SystemHeaders, AreAllThatTheExamplesInclude) {
    const std::string prefix = "#include <gambol/";
    for (const fs::path& file : files_under("examples", {".cpp", ".hpp"})) {
        for (const std::string& line : lines_of(file)) {
            EXPECT_FALSE(line.starts_with(prefix) && line.find('/', prefix.size()) != std::string::npos)
                << file << ": " << line;
        }
    }
}

TEST(PublicHeaders, KeepThePathsThatTheManualOfVersion1Shows) {
    for (const std::string name : {"bullet/world",
                                   "camera/camera",
                                   "camera/orbit",
                                   "character/assembly",
                                   "character/character",
                                   "character/modes",
                                   "character/parkour",
                                   "combat/bus",
                                   "combat/lock_on",
                                   "combat/mission",
                                   "combat/proximity",
                                   "combat/turret",
                                   "combat/weapon",
                                   "core/clock",
                                   "core/snapshot",
                                   "core/space",
                                   "hover/craft",
                                   "input/mapper",
                                   "io/bindings",
                                   "io/level",
                                   "jolt/dynamics",
                                   "jolt/world",
                                   "rollback/input_queue",
                                   "rollback/predictor",
                                   "rollback/smoothing",
                                   "rollback/tick",
                                   "vr/menu",
                                   "vr/player",
                                   "world/queries",
                                   "world/ray_caster",
                                   "world/static_world",
                                   "world/world",
                                   "world/zones"}) {
        EXPECT_TRUE(fs::exists(public_folder / (name + ".hpp"))) << name;
    }
}

TEST(PublicHeaders, LeaveTheDescriptionOfASettingToItsFieldList) {
    constexpr std::size_t longest_unit = 12;
    int fields = 0;
    for (const fs::path& header : files_under("include", {".hpp"})) {
        bool in_settings = false;
        for (const std::string& line : lines_of(header)) {
            in_settings = line.starts_with("struct ") ? line.ends_with("Settings {") : in_settings && line != "};";
            if (const std::size_t comment = line.find("///< "); in_settings && comment != std::string::npos) {
                EXPECT_LE(line.size() - comment - std::size("///<"), longest_unit) << header << ": " << line;
                ++fields;
            }
        }
    }
    EXPECT_GT(fields, 0);
}

}  // namespace
}  // namespace gambol::test
