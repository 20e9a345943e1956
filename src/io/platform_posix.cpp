#ifndef _WIN32

#include <cerrno>

#include <unicode/ucnv.h>
#include <unicode/unistr.h>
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

std::string decode_by_mark(std::string bytes) {
    const auto size = static_cast<std::int32_t>(bytes.size());
    std::int32_t mark = 0;
    UErrorCode status = U_ZERO_ERROR;
    if (const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status)) {
        std::string text;
        return icu::UnicodeString(bytes.data() + mark, size - mark, encoding).toUTF8String(text);
    }
    return bytes;
}

}  // namespace gambol::io::platform

#endif
