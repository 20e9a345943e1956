#pragma once

// Whole files in and out. Paths are UTF-8, and every error starts with the path.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <gambol/core/error.hpp>

namespace gambol::io {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// The bytes of a file. One longer than `max_bytes` is refused, unread where its length is known beforehand.
[[nodiscard]] Result<std::string> read_file(const std::string& path, std::size_t max_bytes);

/// The contents of a file of under 2 GiB, as UTF-8 text. A byte order mark gives the encoding, and is dropped.
[[nodiscard]] Result<std::string> read_text(const std::string& path, std::size_t max_bytes);

/// Replaces the file in one step, so that a crash or a full disk leaves the old one whole. Makes missing folders,
/// writes through a symbolic link, and keeps the old file's permissions. On Windows the file takes its folder's
/// permissions, a link may be replaced, and a file that is read-only or stays open in another program is refused.
[[nodiscard]] Result<void> write_file(const std::string& path, std::string_view bytes);

[[nodiscard]] bool file_exists(const std::string& path);

/// The paths, sorted, of the files in `folder` that have this extension, such as ".toml". None if it cannot be read.
[[nodiscard]] std::vector<std::string> list_files(const std::string& folder, std::string_view extension);

/// The file's extension in lower case and with its dot, as in ".glb"; or empty.
[[nodiscard]] std::string extension_of(const std::string& path);

/// The file's name without its folder or extension.
[[nodiscard]] std::string stem_of(const std::string& path);

/// Where `reference` leads when it is written inside `file`. Backslashes count as slashes.
[[nodiscard]] std::string path_beside(const std::string& file, const std::string& reference);

}  // namespace gambol::io
