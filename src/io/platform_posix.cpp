#ifndef _WIN32

#include <cerrno>

#include <unistd.h>

#include "io/platform.hpp"

namespace gambol::io::platform {

namespace fs = std::filesystem;

fs::path native(const std::string& path) { return path; }

std::string text_of(const fs::path& path) { return path.generic_string(); }

File open(const fs::path& path, Access access) {
    return File(std::fopen(path.c_str(), access == Access::read ? "rb" : (access == Access::write ? "wb" : "wbx")));
}

// A pipe or a terminal has no disk to wait for.
bool sync(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }

void inherit_permissions(const fs::file_status& old, const fs::path& replacement) {
    std::error_code ignored;
    fs::permissions(replacement, old.permissions(), ignored);
}

std::error_code replace(const fs::path& replacement, const fs::path& target) {
    std::error_code failure;
    fs::rename(replacement, target, failure);
    return failure;
}

}  // namespace gambol::io::platform

#endif
