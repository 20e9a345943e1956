#include <gambol/io/files.hpp>

#include <algorithm>
#include <cerrno>

#include <unicode/ucnv.h>

#include "io/platform.hpp"
#include "io/text.hpp"

namespace gambol::io {
namespace {

namespace fs = std::filesystem;
using platform::Access;
using platform::File;
using platform::native;
using platform::text_of;

std::error_code last_error() { return {errno, std::generic_category()}; }

Error cannot(const std::string& path, const std::string& action, std::error_code cause) {
    return {path + ": cannot be " + action + ": " + cause.message()};
}

bool write_to_disk(std::string_view bytes, std::FILE* file) {
    const bool written =
        (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size()) && std::fflush(file) == 0;
    return written && platform::sync(file);
}

/// Creates a file beside `target` under a name that no other writer holds.
File create_beside(const fs::path& target, fs::path& name) {
    for (int attempt = 0; attempt < 1000; ++attempt) {
        name = target.parent_path() / (".gambol-" + std::to_string(attempt) + ".tmp");
        if (File file = open(name, Access::create); file || errno != EEXIST) {
            return file;
        }
    }
    return nullptr;
}

/// As UTF-8 without a byte order mark. Bytes that have no mark stay as they are.
Result<std::string> as_utf8(const std::string& path, std::string bytes) {
    const auto size = static_cast<std::int32_t>(bytes.size());
    std::int32_t mark = 0;
    UErrorCode status = U_ZERO_ERROR;
    const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status);
    if (encoding == nullptr) {
        return bytes;
    }
    const auto convert = [&](char* out, std::int32_t capacity) {
        status = U_ZERO_ERROR;
        return ucnv_convert("UTF-8", encoding, out, capacity, bytes.data() + mark, size - mark, &status);
    };
    // With no room, it only measures.
    const std::int32_t length = convert(nullptr, 0);
    std::string text(std::max(length, 0), '\0');
    convert(text.data(), length);
    if (U_FAILURE(status)) {
        return Error{path + ": cannot be read as " + encoding + ": " + u_errorName(status)};
    }
    return text;
}

}  // namespace

Result<std::string> read_file(const std::string& path, std::size_t max_bytes) {
    const Error too_long{path + ": is longer than the limit of " + size_text(max_bytes)};
    std::error_code unknown;
    const std::uintmax_t length = fs::file_size(native(path), unknown);
    if (!unknown && length > max_bytes) {
        return too_long;
    }
    const File file = open(native(path), Access::read);
    if (!file) {
        return cannot(path, "read", last_error());
    }
    std::string bytes;
    bytes.reserve(unknown ? 0 : static_cast<std::size_t>(length));
    std::vector<char> block(65536);
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (count > max_bytes - bytes.size()) {
            return too_long;
        }
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) {
        return cannot(path, "read", last_error());
    }
    return bytes;
}

Result<std::string> read_text(const std::string& path, std::size_t max_bytes) {
    Result<std::string> bytes = read_file(path, std::min<std::size_t>(max_bytes, INT32_MAX));
    return bytes ? as_utf8(path, *std::move(bytes)) : bytes;
}

Result<void> write_file(const std::string& path, std::string_view bytes) {
    std::error_code ignored;
    const fs::file_status old = fs::status(native(path), ignored);
    if (fs::is_other(old)) {
        // Renaming would replace the device or pipe itself.
        const File file = open(native(path), Access::write);
        return file && write_to_disk(bytes, file.get()) ? Result<void>{} : cannot(path, "written", last_error());
    }

    std::error_code failure;
    const fs::path target = fs::weakly_canonical(native(path), failure);
    if (!failure && target.has_parent_path()) {
        fs::create_directories(target.parent_path(), failure);
    }
    if (failure) {
        return cannot(path, "written", failure);
    }
    fs::path temporary;
    File file = create_beside(target, temporary);
    if (!file) {
        return cannot(path, "written", last_error());
    }
    if (fs::is_regular_file(old)) {
        platform::inherit_permissions(old, temporary);
    }
    if (write_to_disk(bytes, file.get())) {
        file.reset();
        failure = platform::replace(temporary, target);
    } else {
        failure = last_error();
        file.reset();
    }
    if (failure) {
        fs::remove(temporary, ignored);
        return cannot(path, "written", failure);
    }
    return {};
}

bool file_exists(const std::string& path) {
    std::error_code ignored;
    return fs::exists(native(path), ignored);
}

std::vector<std::string> list_files(const std::string& folder, std::string_view extension) {
    std::vector<std::string> paths;
    std::error_code failure;
    for (fs::directory_iterator entry(native(folder), failure); !failure && entry != fs::directory_iterator();
         entry.increment(failure)) {
        std::error_code ignored;
        if (std::string path = text_of(entry->path());
            extension_of(path) == extension && entry->is_regular_file(ignored)) {
            paths.push_back(std::move(path));
        }
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

std::string extension_of(const std::string& path) { return lower_case(text_of(native(path).extension())); }

std::string stem_of(const std::string& path) { return text_of(native(path).stem()); }

std::string path_beside(const std::string& file, const std::string& reference) {
    std::string slashed = reference;
    std::replace(slashed.begin(), slashed.end(), '\\', '/');
    return text_of(native(file).parent_path() / native(slashed));
}

}  // namespace gambol::io
