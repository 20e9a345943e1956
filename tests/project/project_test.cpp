// Rules about the source tree itself: what may include what, and what must stay portable or unchanged.

#include <gtest/gtest.h>

#include <map>
#include <utility>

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
    {"c", {"animation", "camera", "combat", "hover", "jolt", "rollback"}},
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

/// The folder that a path is in, or that a system's header such as "camera.hpp" stands for.
std::string first_folder(const std::string& path) {
    const std::string folder = path.substr(0, path.find_first_of("/."));
    return folder == "parkour" ? "character" : folder;
}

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

TEST(Portability, TheLibrariesKeepGccAndPosixBehindConditions) {
    const std::vector<std::string> unportable{"gnu::",        "__attribute__", "__builtin",   "__asm",   "__int128",
                                              "__restrict__", "#pragma GCC",   "M_PI",        "ssize_t", "<unistd.h>",
                                              "<fcntl.h>",    "<pthread.h>",   "<strings.h>", "<sys/"};
    for (const std::string tree : {"include", "src"}) {
        for (const fs::path& file : files_under(tree, {".hpp", ".cpp", ".h"})) {
            std::vector<bool> conditions;  // Whether each one that is open asks about the compiler or the system.
            for (const std::string& line : lines_of(file)) {
                if (line.starts_with("#if")) {
                    conditions.push_back(line.find("__GNUC__") != std::string::npos ||
                                         line.find("_WIN32") != std::string::npos);
                } else if (line.starts_with("#elif") && line.find("_WIN32") != std::string::npos) {
                    conditions.back() = true;
                } else if (line.starts_with("#endif")) {
                    conditions.pop_back();
                }
                for (const std::string& word : unportable) {
                    EXPECT_TRUE(std::ranges::count(conditions, true) > 0 || line.find(word) == std::string::npos)
                        << file << " needs an equivalent for MSVC, as in src/core/compiler.hpp: " << line;
                }
            }
        }
    }
}

/// The declarations of a C header, without comments, blanks or the preprocessor's lines.
std::set<std::string> declarations_of(const fs::path& header) {
    std::string text;
    for (const std::string& line : lines_of(header)) {
        text += line.starts_with('#') || line == "extern \"C\" {" || line == "}" ? "" : line;
    }
    std::set<std::string> declarations;
    std::string declaration;
    for (std::size_t at = 0, depth = 0; at < text.size(); ++at) {
        if (text.compare(at, 2, "/*") == 0) {
            at = text.find("*/", at) + 1;
        } else if (text[at] == ';' && depth == 0) {
            declarations.insert(std::exchange(declaration, {}));
        } else if (text[at] != ' ') {
            depth += (text[at] == '{') - (text[at] == '}');
            declaration += text[at];
        }
    }
    return declarations;
}

TEST(CHeaders, KeepEveryStructAndFunctionOfVersion1AsItWas) {
    std::set<std::string> today;
    for (const fs::path& header : files_under("include", {".h"})) {
        today.merge(declarations_of(header));
    }
    const std::set<std::string> released = declarations_of(root / "tests/c/version_1/gambol.h");
    EXPECT_GT(released.size(), 60U);
    for (const std::string& declaration : released) {
        EXPECT_TRUE(today.contains(declaration)) << declaration;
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
