// libFuzzer's entry points. GAMBOL_READERS names the readers, as in "camera,bindings", and each gets every input as a
// file in the current folder.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>

#include <gambol/core/random.hpp>

#include "fuzz/readers/readers.hpp"

namespace {

using gambol::test::Reader;

std::vector<Reader> chosen_readers() {
    const char* given = std::getenv("GAMBOL_READERS");
    const std::string names = "," + std::string(given == nullptr ? "" : given) + ",";
    std::vector<Reader> readers = gambol::test::all_readers();
    std::erase_if(readers, [&](const Reader& reader) { return names.find("," + reader.name + ",") == names.npos; });
    if (readers.empty()) {
        std::fputs("GAMBOL_READERS must name folders of tests/fuzz/inputs\n", stderr);
        std::exit(2);
    }
    return readers;
}

/// Changing bytes seldom turns one valid number into a very different one. False if `text` has no number.
bool replace_a_number(std::uint64_t choice, std::string& text) {
    static constexpr std::string_view extremes[] = {"0",          "-0.0",       "1",     "-1",   "2",    "0.5",  "1e-3",
                                                    "1e-7",       "1e-20",      "1e-44", "90",   "180",  "64",   "255",
                                                    "1e3",        "10000",      "1e7",   "-1e7", "1e12", "1e19", "3e38",
                                                    "2147483648", "4294967295", "1e300", "nan",  "inf"};
    constexpr std::string_view numeric = "0123456789.-e";
    const std::size_t digit = text.find_first_of("0123456789", gambol::scramble(choice) % (text.size() + 1));
    if (digit == text.npos) {
        return false;
    }
    const std::size_t start = text.find_last_not_of(numeric, digit) + 1;
    text.replace(start, text.find_first_not_of(numeric, digit) - start, extremes[choice % std::size(extremes)]);
    return true;
}

}  // namespace

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    std::string text(data, data + size);
    if (seed % 2 == 0 && replace_a_number(seed / 2, text) && text.size() <= max_size) {
        std::copy(text.begin(), text.end(), data);
        return text.size();
    }
    return LLVMFuzzerMutate(data, size, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::vector<Reader> readers = chosen_readers();
    const std::string bytes(data, data + size);
    // A file may name others. Keep those inside this folder.
    for (const std::string_view way_out : {"..", "\"/", "'/", " /", "\t/"}) {
        if (bytes.find(way_out) != bytes.npos) {
            return -1;
        }
    }
    for (const Reader& reader : readers) {
        const std::string path = "input" + reader.extension;
        std::remove(path.c_str());  // Some file systems wait for the disk when a file is overwritten.
        std::ofstream(path, std::ios::binary) << bytes;
        static_cast<void>(reader.use(path));
    }
    return 0;
}
