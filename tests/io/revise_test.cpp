#include <gambol/core/random.hpp>
#include <gambol/io/camera_volumes.hpp>
#include <gambol/io/toml.hpp>

#include "support/checks.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::io {
namespace {

using camera::Volume;
using test::failed_with;
using test::succeeded;

class Revising : public testing::Test {
protected:
    /// The text of a camera file after `edit` has changed its volumes, and they have been saved and read back.
    std::string edited(const std::string& text, const std::function<void(std::vector<Volume>&)>& edit,
                       const std::vector<Volume>& base = {}) {
        const std::string path = folder.write("a.camera.toml", text);
        std::vector<Volume> volumes = *load_camera_file(path, base);
        edit(volumes);
        EXPECT_TRUE(succeeded(save_camera_file(path, volumes, base))) << text;
        const std::string saved = *read_text(path, mebibyte);
        const Result<std::vector<Volume>> loaded = load_camera_file(path, base);
        const auto is_same = [](const Volume& a, const Volume& b) { return !first_difference(a, b); };
        EXPECT_TRUE(loaded && std::ranges::equal(*loaded, volumes, is_same)) << text << "became\n" << saved;
        return saved;
    }

    test::ScratchFolder folder;
};

TEST_F(Revising, ChangesOnlyTheValuesThatChanged) {
    const std::string start = "# Mine.\n\n  [[ camera_volume ]] # Hall\n  \"name\"='a # b'\npriority = 0\nfov\t= ";
    const std::string end = " # Tight.\nsize = [\n  1, # Wide\n  2, 3,\n]\n# The end.\n";
    EXPECT_EQ(edited(start + "40" + end, [](auto& volumes) { volumes[0].fov = 35.0f; }), start + "35.0" + end);
    EXPECT_EQ(edited(start + "40" + end, [](auto&) {}), start + "40" + end);
}

TEST_F(Revising, KeepsWindowsLineEndsAndMendsAMissingLastOne) {
    EXPECT_EQ(
        edited("\xEF\xBB\xBF[[camera_volume]]\r\nfov = 40 # Tight.", [](auto& volumes) { volumes[0].priority = 2; }),
        "[[camera_volume]]\r\nfov = 40 # Tight.\r\npriority = 2\r\n");
}

TEST_F(Revising, CommentsFollowAVolumeThatIsRenamedAndOutlastOneThatIsDeleted) {
    const std::string text =
        "# First\n[[camera_volume]]\nname = 'a'\nfov = 30\n\n# Second\n[[camera_volume]]\nname = 'b'\nfov = 40\n";
    const auto edit = [](std::vector<Volume>& volumes) {
        volumes = {volumes[1], {.name = "new"}};
        volumes[0].name = "c";
    };
    EXPECT_EQ(
        edited(text, edit),
        "\n# First\n\n# Second\n[[camera_volume]]\nname = \"c\"\nfov = 40\n\n[[camera_volume]]\nname = \"new\"\n");
}

TEST_F(Revising, ANewKeyAtTheTopGoesUnderTheOpeningComment) {
    const auto edit = [](std::vector<Volume>& volumes) { volumes.erase(volumes.begin()); };
    EXPECT_EQ(edited("# Mine.\n\n# A\n[[camera_volume]]\nname = 'a'\n", edit, {{.name = "old"}}),
              "# Mine.\nremoved = [\"old\"]\n\n# A\n[[camera_volume]]\nname = 'a'\n");
}

TEST_F(Revising, AKeyThatIsCommentedOutStaysWithItsOwnVolume) {
    const std::string first = "\n[[camera_volume]]\nname = 'a'\n# fov = 30\n";
    const std::string second = "\n# B\n[[camera_volume]]\nname = 'b'\n# fov = 40\n";
    const auto edit = [](std::vector<Volume>& volumes) { volumes = {volumes[1], volumes[0], {.name = "c"}}; };
    EXPECT_EQ(edited(first + second, edit), second + first + "\n[[camera_volume]]\nname = \"c\"\n");
}

TEST_F(Revising, AChangeInsideAVolumesOwnListLeavesTheRestOfThatListAsItWas) {
    const std::string start =
        "[[camera_volume]]\n# Left\n[[camera_volume.activation_shapes]]\nradius = 3 # Wide.\n"
        "# Right\n[[camera_volume.activation_shapes]]\nradius = ";
    EXPECT_EQ(edited(start + "4 # Wider.\n", [](auto& volumes) { volumes[0].activation_shapes[1].radius = 5.0f; }),
              start + "5.0 # Wider.\n");
}

TEST_F(Revising, AFileThatCannotBeReadIsNeverSavedOver) {
    for (const std::string text : {"[[camera_volume]]\nfov = ", "[[camera_volume]]\nfvo = 30\n", "version = 99\n"}) {
        const std::string path = folder.write("a.camera.toml", text);
        EXPECT_TRUE(failed_with(save_camera_file(path, std::vector<Volume>(1)), "nothing was saved"));
        EXPECT_EQ(*read_text(path, mebibyte), text);
    }
}

/// A camera file as people write them, in many styles, with `comments` numbered comments.
std::string random_file(Random& random, int& comments) {
    const auto maybe = [&](const std::string& text) { return random.unit() < 0.5f ? text : ""; };
    const auto line_end = [&] {
        return random.unit() < 0.6f ? " # [\"note' " + std::to_string(comments++) + ".\n" : "\n";
    };
    const bool is_inline = random.unit() < 0.2f;
    std::string text = line_end();
    text += maybe("\n");
    text += maybe("version = 1\n");
    text += is_inline ? "camera_volume = [" + line_end() : "";
    for (std::uint64_t index = 0, count = random.bits() % 5; index < count; ++index) {
        const std::string name = "name = \"v#" + std::to_string(index) + "\"";
        if (is_inline) {
            text += "{" + name + maybe(", blends = [{from = '}'}]") + ", fov = 20}," + line_end();
            continue;
        }
        for (const std::string& line :
             {std::string("[[camera_volume]]"), maybe(name), maybe("fov = 30"), maybe("priority = 0"),
              maybe("size = [1, 2,\n3]"),
              maybe(random.unit() < 0.5f ? "blends = [{from = ''}]" : "[[camera_volume.blends]]\nfrom = '''\nx'''"),
              maybe("[[camera_volume.activation_shapes]]\nradius = 1")}) {
            text += line + line_end();
        }
    }
    return text + (is_inline ? "]" : "") + line_end();
}

TEST_F(Revising, AnyEditOfAnyFileReadsBackAndLosesNoComment) {
    Random random{17};
    const int trials = std::getenv("GAMBOL_SOAK") != nullptr ? 3000 : 120;
    for (int trial = 0; trial < trials && !HasFailure(); ++trial) {
        int comments = 0;
        const std::string text = random_file(random, comments);
        const std::string saved = edited(text, [&](std::vector<Volume>& volumes) {
            for (int edit = 0; edit < 4; ++edit) {
                const std::uint64_t kind = volumes.empty() ? 0 : random.bits() % 8;
                const auto volume =
                    volumes.begin() + static_cast<std::ptrdiff_t>(volumes.empty() ? 0 : random.bits() % volumes.size());
                switch (kind) {
                    case 0: volumes.insert(volume, {.name = "new" + std::to_string(edit)}); break;
                    case 1: volumes.erase(volume); break;
                    case 2: volume->name = "renamed" + std::to_string(edit); break;
                    case 3: volume->fov = volume->fov ? std::nullopt : std::optional(45.0f); break;
                    case 4: volume->size.y += 1.0f; break;
                    case 5: volume->blends.resize(volume->blends.empty() ? 1 : 0); break;
                    case 6: volume->activation_shapes.push_back({.radius = 2.0f}); break;
                    default: std::swap(*volume, volumes.front());
                }
            }
        });
        for (int comment = 0; comment < comments; ++comment) {
            EXPECT_NE(saved.find("# [\"note' " + std::to_string(comment) + "."), std::string::npos) << text << saved;
        }
    }
}

TEST(ReviseToml, ChangesPlainTablesAndLeavesOtherKeysAlone) {
    const auto revised = [](const char* text) { return *revise_toml(text, "[a]\nx = 1\n", "[a]\nx = 2\n", "f"); };
    EXPECT_EQ(revised("[a]\nmine = 5\nx = 1 # One.\n[b]\nx = 1\n"), "[a]\nmine = 5\nx = 2 # One.\n[b]\nx = 1\n");
    EXPECT_EQ(revised("a.x = 1 # One.\n"), "\n[a]\nx = 2 # One.\n");
    EXPECT_EQ(revised("a . mine.y = 5\n'a'.x = 1\n\"a.x\" = 7\n"), "\"a.x\" = 7\n\n[a]\nmine.y = 5\nx = 2\n");
    EXPECT_EQ(revised("a = { mine = {y = '},'}, x = 1 } # One.\n"), "\n# One.\n[a]\nmine = {y = '},'}\nx = 2\n");
    EXPECT_EQ(revised("\xEF\xBB\xBF[a]\nx = 1\n"), "\xEF\xBB\xBF[a]\nx = 2\n");
    EXPECT_EQ(*revise_toml("[a]\nx = 1\n", "[a]\nx = 1\n", "", "f"), "");
}

TEST(ReviseToml, KeepsOtherKeysInListsHoweverTheyAreWritten) {
    const auto revised = [](const char* text) {
        return *revise_toml(text, "[[a.b]]\nx = 1\n[a.b.c]\ny = 1\n", "[[a.b]]\nx = 1\n[a.b.c]\ny = 2\n", "f");
    };
    EXPECT_EQ(revised("a = {b = [ # All.\n{x = 1, mine = 2, c = {y = 1, mine = 3}}, # First.\n], mine = 1}\n"),
              "\n[a]\nmine = 1\n\n# All.\n# First.\n[[a.b]]\nx = 1\nmine = 2\n\n[a.b.c]\ny = 2\nmine = 3\n");
    EXPECT_EQ(revised("[[a.b]]\nx = 1\n[other]\n[a.b.c]\ny = 1\nmine = 3\n"),
              "[[a.b]]\nx = 1\n[a.b.c]\ny = 2\nmine = 3\n[other]\n");
}

TEST(ReviseToml, RefusesWhatItCannotChangeSafely) {
    EXPECT_TRUE(failed_with(revise_toml("x = ", "", "x = 1\n", "f"), "f:1"));
    EXPECT_TRUE(
        failed_with(revise_toml("[[a]]\n[[a]]\n", "[[a]]\n", "[[a]]\nx = 1\n", "f"), "not the one that was read"));
    EXPECT_TRUE(failed_with(revise_toml("a = 1\n", "", "[a.b]\nx = 2\n", "f"), "a header"));
}

}  // namespace
}  // namespace gambol::io
