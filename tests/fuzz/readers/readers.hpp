#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <gambol/core/error.hpp>

namespace gambol::test {

/// Loads a file of one kind, and if it is accepted puts it to use, as a program would.
struct Reader {
    std::string name;  ///< Also its folder under inputs/.
    std::string extension;
    /// Returns a hash of what came of it.
    Result<std::uint64_t> (*use)(const std::string& path);
};

/// Those in this build.
[[nodiscard]] std::vector<Reader> all_readers();

}  // namespace gambol::test
