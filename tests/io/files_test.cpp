#include <filesystem>

#include <gambol/io/files.hpp>

#include "support/checks.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::test {
namespace {

namespace fs = std::filesystem;

TEST(Files, WritingReplacesAFileThroughItsLinkAndKeepsItsPermissions) {
    const ScratchFolder folder;
    const std::string path = folder.write("real.toml", "old");
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink(path, folder.path("link.toml"));
    fs::create_hard_link(path, folder.path("old.txt"));

    ASSERT_TRUE(succeeded(io::write_file(folder.path("link.toml"), "new")));
    EXPECT_EQ(*io::read_file(path, 3), "new");
    EXPECT_EQ(*io::read_file(folder.path("old.txt"), 3), "old") << "the old file was written over, not replaced";
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(io::list_files(folder.path(), ".toml").size(), 2U);
    EXPECT_TRUE(io::list_files(folder.path(), ".tmp").empty());
}

TEST(Files, AFailureNamesThePathAndLeavesNothingBehind) {
    const ScratchFolder folder;
    folder.write("taken/inner.txt", "four");
    EXPECT_TRUE(failed_with(io::write_file(folder.path("taken"), "x"), "taken: cannot be written"));
    EXPECT_TRUE(io::list_files(folder.path(), ".tmp").empty());
    EXPECT_TRUE(failed_with(io::read_file(folder.path("taken"), 9), "taken: cannot be read: Is a directory"));
    EXPECT_TRUE(failed_with(io::read_file(folder.path("taken/inner.txt"), 3), "is longer than the limit of 3 bytes"));
}

}  // namespace
}  // namespace gambol::test
