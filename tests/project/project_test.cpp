// Rules about the source tree itself: what may include what.

#include <gtest/gtest.h>

#include <map>

#include "project/sources.hpp"

namespace gambol::test {
namespace {

/// What each folder of the library builds on. It may also include all that those may.
const std::map<std::string, std::set<std::string>> builds_on{
    {"core", {}},
    {"world", {"core"}},
    {"mover", {"world"}},
    {"character", {"mover"}},
    {"animation", {"world"}},
    {"camera", {"world"}},
    {"input", {"core"}},
    {"rollback", {"character"}},
    {"hover", {"world"}},
    {"combat", {"world"}},
    {"vr", {"character", "input"}},
    {"c", {"character", "camera", "hover"}},
    {"io", {"character", "animation", "camera", "input", "draco", "nlohmann", "toml++", "unicode", "webp"}},
    {"jolt", {"vr", "rollback", "Jolt"}},
    {"bullet", {"vr", "BulletCollision", "BulletDynamics", "BulletSoftBody", "LinearMath"}},
};

bool may_include(const std::string& folder, const std::string& other) {
    const auto found = builds_on.find(folder);
    return folder == other ||
           (found != builds_on.end() && std::any_of(found->second.begin(), found->second.end(),
                                                    [&](const std::string& next) { return may_include(next, other); }));
}

std::string first_folder(const std::string& path) { return path.substr(0, path.find('/')); }

struct Included {
    std::string folder;
    bool is_public = false;
};

/// The includes that name a folder, which those of the standard library do not.
std::vector<Included> includes_of(const fs::path& file) {
    std::vector<Included> includes;
    for (const std::string& line : lines_of(file)) {
        if (line.starts_with("#include ") && line.substr(0, line.find("//")).find('/') != std::string::npos) {
            const std::string path = line.substr(10);
            const bool is_public = path.starts_with("gambol/");
            includes.push_back({first_folder(is_public ? path.substr(7) : path), is_public});
        }
    }
    return includes;
}

TEST(Layers, EachFolderIncludesOnlyWhatItBuildsOn) {
    for (const std::string tree : {"include/gambol", "src"}) {
        for (const fs::path& file : files_under(tree, {".hpp", ".cpp"})) {
            const std::string folder = first_folder(file.lexically_relative(root / tree).generic_string());
            EXPECT_TRUE(builds_on.contains(folder)) << file;
            for (const Included& included : includes_of(file)) {
                EXPECT_TRUE(may_include(folder, included.folder) || included.folder == "sys")
                    << file << " includes from " << included.folder;
            }
        }
    }
    EXPECT_FALSE(may_include("camera", "character"));
}

TEST(Layers, PublicHeadersIncludeNothingPrivateOrOfAnotherProject) {
    for (const fs::path& file : files_under("include", {".hpp", ".h"})) {
        for (const Included& included : includes_of(file)) {
            EXPECT_TRUE(included.is_public) << file << " includes from " << included.folder;
        }
    }
}

TEST(Layers, GamesAndExamplesUseThePublicApiAlone) {
    for (const std::string tree : {"apps/games", "examples"}) {
        for (const fs::path& file : files_under(tree, {".hpp", ".cpp"})) {
            for (const Included& included : includes_of(file)) {
                EXPECT_TRUE(included.is_public || !builds_on.contains(included.folder))
                    << file << " includes from src/" << included.folder;
            }
        }
    }
}

}  // namespace
}  // namespace gambol::test
