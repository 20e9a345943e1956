#pragma once

// What files need of the operating system. platform_windows.cpp and platform_posix.cpp each define all of it.

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

namespace gambol::io::platform {

/// From UTF-8.
[[nodiscard]] std::filesystem::path native(const std::string& path);
/// As UTF-8, with forward slashes.
[[nodiscard]] std::string text_of(const std::filesystem::path& path);

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

enum class Access : std::uint8_t {
    read,
    write,
    create,  ///< Fails with `EEXIST` if the name is taken.
};

/// Null on failure, with the cause in `errno`. No line ending is translated.
[[nodiscard]] File open(const std::filesystem::path& path, Access access);

/// Waits until what was flushed is on the disk. False on failure, with the cause in `errno`.
[[nodiscard]] bool sync(std::FILE* file);

/// Gives a new file, before anything is written to it, the access rights that it should have in place of `old`.
void inherit_permissions(const std::filesystem::file_status& old, const std::filesystem::path& replacement);

/// Moves `replacement` over `target` in one step.
[[nodiscard]] std::error_code replace(const std::filesystem::path& replacement, const std::filesystem::path& target);

}  // namespace gambol::io::platform
