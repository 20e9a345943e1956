// What differs on Windows, which is mostly files. These run only there, or under Wine.

#include <filesystem>
#include <thread>

#include <windows.h>

#include <gambol/io/files.hpp>
#include <gambol/io/level.hpp>
#include <gambol/mover/cache.hpp>

#include "shell/paths.hpp"
#include "support/checks.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::test {
namespace {

using namespace std::string_literals;
namespace fs = std::filesystem;

/// Opens a file as a scanner or an editor may: so that nobody can replace it meanwhile.
HANDLE hold(const std::string& path) {
    return CreateFileW(fs::path(path).c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr);
}

std::string contents(const std::string& path) {
    const Result<std::string> bytes = io::read_file(path, io::mebibyte);
    return bytes ? *bytes : bytes.error().message;
}

TEST(WindowsFiles, APathMayHaveSpacesBackslashesAndLettersOfAnyScript) {
    const ScratchFolder folder;
    const std::string bytes = "a\r\nb\n\x1a\0c"s;
    ASSERT_TRUE(succeeded(io::write_file(folder.path("Zoë's 地图\\уровень 🙂.TOML"), bytes)));

    EXPECT_TRUE(fs::exists(fs::path(folder.path()) / L"Zoë's 地图" / L"уровень 🙂.TOML"));
    const std::vector<std::string> listed = io::list_files(folder.path("Zoë's 地图"), ".toml");
    ASSERT_EQ(listed, std::vector{folder.path("Zoë's 地图/уровень 🙂.TOML")});
    EXPECT_EQ(contents(listed[0]), bytes);
    EXPECT_EQ(io::stem_of("C:\\Zoë\\уровень 🙂.glb"), "уровень 🙂");
    EXPECT_EQ(io::path_beside("C:\\Zoë\\a.gltf", "art\\b.png"), "C:/Zoë/art/b.png");
    EXPECT_EQ(io::path_beside("C:\\Zoë\\a.gltf", "D:\\b.png"), "D:/b.png");
}

TEST(WindowsFiles, APathThatIsNotUtf8IsAnErrorAndNoException) {
    EXPECT_TRUE(failed_with(io::read_file("caf\xe9.toml", 9), "cannot be read"));
    EXPECT_FALSE(io::file_exists("\xff\xfe"));
}

TEST(WindowsFiles, ASaveReplacesTheFileAndLeavesAnotherWritersAlone) {
    const ScratchFolder folder;
    const std::string path = folder.write("options.toml", "old");
    const std::string others = folder.write(".gambol-0.tmp", "another writer's");
    fs::create_hard_link(path, folder.path("old.txt"));

    ASSERT_TRUE(succeeded(io::write_file(path, "new")));
    EXPECT_EQ(contents(path), "new");
    EXPECT_EQ(contents(folder.path("old.txt")), "old") << "the old file was written over, not replaced";
    EXPECT_EQ(contents(others), "another writer's");
    EXPECT_EQ(io::list_files(folder.path(), ".tmp").size(), 1U);
}

TEST(WindowsFiles, ASaveWaitsForAnotherProgramToLetGo) {
    const ScratchFolder folder;
    const std::string path = folder.write("options.toml", "old");
    HANDLE held = hold(path);
    ASSERT_NE(held, INVALID_HANDLE_VALUE);
    std::thread scanner([&] {
        // Lets go only once the save has written its file and closed it.
        HANDLE written = INVALID_HANDLE_VALUE;
        while ((written = hold(folder.path(".gambol-0.tmp"))) == INVALID_HANDLE_VALUE &&
               !io::file_exists(folder.path("done"))) {
            Sleep(1);
        }
        CloseHandle(written);
        CloseHandle(held);
    });
    const Result<void> saved = io::write_file(path, "new");
    folder.write("done", "");
    scanner.join();
    EXPECT_TRUE(succeeded(saved));
    EXPECT_EQ(contents(path), "new");
}

TEST(WindowsFiles, AFileThatStaysOpenOrIsReadOnlyIsKeptWhole) {
    const ScratchFolder folder;
    const std::string path = folder.write("options.toml", "old");
    HANDLE held = hold(path);
    EXPECT_TRUE(failed_with(io::write_file(path, "new"), "options.toml: cannot be written"));
    CloseHandle(held);

    SetFileAttributesW(fs::path(path).c_str(), FILE_ATTRIBUTE_READONLY);
    EXPECT_TRUE(failed_with(io::write_file(path, "new"), "options.toml: cannot be written"));
    SetFileAttributesW(fs::path(path).c_str(), FILE_ATTRIBUTE_NORMAL);
    EXPECT_EQ(contents(path), "old");
    EXPECT_TRUE(io::list_files(folder.path(), ".tmp").empty());
}

TEST(WindowsFiles, TextReadsTheSameInEachEncoding) {
    const ScratchFolder folder;
    for (const std::string& bytes :
         {"é🙂"s, "\xef\xbb\xbfé🙂"s, "\xff\xfe\xe9\0\x3d\xd8\x42\xde"s, "\xfe\xff\0\xe9\xd8\x3d\xde\x42"s,
          "\xff\xfe\0\0\xe9\0\0\0\x42\xf6\x01\0"s, "\0\0\xfe\xff\0\0\0\xe9\0\x01\xf6\x42"s}) {
        EXPECT_EQ(*io::read_text(folder.write("text", bytes), 99), "é🙂");
    }
    EXPECT_EQ(*io::read_text(folder.write("text", "\xff\xfe"), 99), "");
    EXPECT_EQ(*io::read_text(folder.write("text", "\xff\xfez\0y"s), 99), "z\uFFFD");
}

TEST(WindowsFiles, SettingsAreUnderTheUsersApplicationData) {
    _wputenv(L"APPDATA=C:\\Users\\Zoë 王\\AppData\\Roaming");
    EXPECT_EQ(app::config_path("bindings/hover.toml"), "C:/Users/Zoë 王/AppData/Roaming/gambol/bindings/hover.toml");
}

TEST(WindowsLevels, LoadFromAnyFolder) {
    const ScratchFolder folder;
    for (const std::string name : {"gltf/yard.glb", "gltf/yard.gltf", "obj/shed.obj"}) {
        const std::string path = folder.path("Zoë's 地图/" + name);
        ASSERT_TRUE(succeeded(io::write_file(path, contents(GAMBOL_INPUTS "/" + name))));
        const Result<io::Level> level = io::load_level(path);
        ASSERT_TRUE(succeeded(level));
        EXPECT_FALSE(level->colliders.empty()) << name;
    }
}

TEST(WindowsLevels, ADecoderThatIsLeftOutIsNamed) {
    const Result<io::Level> draco = io::load_level(GAMBOL_INPUTS "/gltf/draco.glb");
    EXPECT_TRUE(GAMBOL_DRACO ? succeeded(draco) : failed_with(draco, "GAMBOL_DRACO is off"));
    const Result<io::Level> meshopt = io::load_level(GAMBOL_INPUTS "/gltf/meshopt.glb");
    EXPECT_TRUE(GAMBOL_MESHOPT ? succeeded(meshopt) : failed_with(meshopt, "GAMBOL_MESHOPT is off"));
}

TEST(WindowsLevels, ImagesAreDecoded) {
    const std::vector<std::uint8_t> orange{255, 128, 0, 255};
    const Result<io::Pixels> tga = io::decode_image({"a.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\0\x80\xff"s});
    ASSERT_TRUE(succeeded(tga));
    EXPECT_EQ(tga->rgba, orange);
    const Result<io::Pixels> webp =
        io::decode_image({"a.webp", "RIFF\34\0\0\0WEBPVP\70L\20\0\0\0\57\0\0\0\0\7P\300\376G\377\3\21\321\377\0"s});
    ASSERT_TRUE(GAMBOL_WEBP ? succeeded(webp) : failed_with(webp, "GAMBOL_WEBP is off"));
    EXPECT_TRUE(!webp || webp->rgba == orange);
}

#if defined(__GNUC__) && defined(__x86_64__)
TEST(WindowsProcessors, Avx2IsUsedWhereThereIsOne) {
    EXPECT_EQ(mover::is_available(mover::Simd::avx2), __builtin_cpu_supports("avx2") != 0);
}
#endif

}  // namespace
}  // namespace gambol::test
