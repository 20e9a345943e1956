// The fuzzer's seeds and findings. A file whose name starts with "bad" must be refused, and any other accepted. Those
// named for a format's version, or for its keys, are never edited: they are what users have stored.

#include <clocale>
#include <cstdlib>
#include <filesystem>

#include <gambol/io/files.hpp>

#include "fuzz/readers/packets.hpp"
#include "fuzz/readers/readers.hpp"
#include "support/checks.hpp"
#include "support/missing_tool.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::test {
namespace {

bool is_bad(const std::string& file) { return io::stem_of(file).starts_with("bad"); }

void for_each_input(const std::function<void(const Reader& reader, const std::string& file)>& visit) {
    for (const Reader& reader : all_readers()) {
        for (const auto& entry : std::filesystem::directory_iterator(GAMBOL_INPUTS "/" + reader.name)) {
            SCOPED_TRACE(entry.path());
            visit(reader, entry.path().string());
        }
    }
}

TEST(KeptInputs, AreAcceptedOrRefusedByName) {
    for_each_input([](const Reader& reader, const std::string& file) {
        const Result<std::uint64_t> used = reader.use(file);
        EXPECT_TRUE(is_bad(file) ? failed_with(used, file) : succeeded(used));
    });
}

/// Packets are never stored, so their layout may change. GAMBOL_REFRESH=1 then writes these seeds again.
TEST(KeptInputs, IncludeAPacketOfEachKind) {
    const std::array names{"hello", "commands", "update"};
    const std::array packets = next_packets();
    for (std::size_t index = 0; index < names.size(); ++index) {
        EXPECT_TRUE(succeeded(use_packet(packets[index])));
        const std::string path = std::string(GAMBOL_INPUTS "/packet/") + names[index] + ".bin";
        if (std::getenv("GAMBOL_REFRESH") != nullptr) {
            const std::string bytes(reinterpret_cast<const char*>(packets[index].data()), packets[index].size());
            EXPECT_TRUE(succeeded(io::write_file(path, bytes)));
        }
        EXPECT_TRUE(io::file_exists(path));
    }
}

/// With a byte order mark and CRLF, and with "2" for each "2.0" that is no part of a text.
std::string as_typed_on_windows(const std::string& text) {
    std::string typed = "\xef\xbb\xbf";
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool is_whole = text.compare(at, 2, ".0") == 0 && text.find_first_of(",] \n", at) == at + 2;
        at += is_whole && !typed.ends_with("-0") ? 2 : 0;
        typed += text[at] == '\n' ? "\r\n" : std::string(1, text[at]);
    }
    return typed;
}

/// Each text file that is accepted must give the same result by `again`.
void expect_same_results(const std::function<Result<std::uint64_t>(const Reader&, const std::string& file)>& again) {
    for_each_input([&](const Reader& reader, const std::string& file) {
        const std::string extension = io::extension_of(file);
        if (!is_bad(file) && extension != ".glb" && extension != ".bin" && extension != ".snapshot") {
            const Result<std::uint64_t> varied = again(reader, file);
            ASSERT_TRUE(succeeded(varied));
            EXPECT_EQ(*varied, *reader.use(file));
        }
    });
}

TEST(KeptInputs, ReadTheSameFromWindowsUnderAnyName) {
    const ScratchFolder folder;
    expect_same_results([&](const Reader& reader, const std::string& file) {
        std::string extension = reader.extension;
        for (char& letter : extension) {
            letter = static_cast<char>(std::toupper(letter));
        }
        return reader.use(
            folder.write("Größe 大/é" + extension, as_typed_on_windows(*io::read_file(file, io::mebibyte))));
    });
}

TEST(KeptInputs, ReadTheSameInALocaleWithADecimalComma) {
    // Few machines have such a locale installed, so this makes the least of one.
    const ScratchFolder folder;
    folder.write("letters", "<code_set_name> ANSI_X3.4-1968\nCHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n");
    folder.write("rules", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    const std::string command = "cd '" + folder.path() + "' && localedef -c -f ./letters -i ./rules ./comma 2>log";
    std::ignore = std::system(command.c_str());  // NOLINT(bugprone-command-processor,cert-env33-c)
    if (!io::file_exists(folder.path("comma/LC_NUMERIC"))) {
        GAMBOL_CANNOT_RUN("needs glibc's localedef");
    }
    setenv("LOCPATH", folder.path().c_str(), 1);
    expect_same_results([](const Reader& reader, const std::string& file) {
        std::setlocale(LC_NUMERIC, "comma");
        EXPECT_EQ(std::to_string(0.5), "0,500000");
        Result<std::uint64_t> used = reader.use(file);
        std::setlocale(LC_NUMERIC, "C");
        return used;
    });
    unsetenv("LOCPATH");
}

}  // namespace
}  // namespace gambol::test
