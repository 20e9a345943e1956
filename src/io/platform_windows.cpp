#ifdef _WIN32

#include <algorithm>
#include <cerrno>
#include <string_view>

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include "io/platform.hpp"

namespace gambol::io::platform {

namespace fs = std::filesystem;

namespace {

// The conversions of std::filesystem throw on a malformed name. These put U+FFFD in its place.

std::wstring widened(std::string_view text) {
    const auto size = static_cast<int>(text.size());
    std::wstring wide(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, nullptr, 0), L'\0');
    MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), static_cast<int>(wide.size()));
    return wide;
}

std::string narrowed(std::wstring_view wide) {
    const auto size = static_cast<int>(wide.size());
    std::string text(WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, nullptr, 0, nullptr, nullptr), '\0');
    WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, text.data(), static_cast<int>(text.size()), nullptr, nullptr);
    return text;
}

}  // namespace

fs::path native(const std::string& path) { return widened(path); }

std::string text_of(const fs::path& path) {
    std::string text = narrowed(path.native());
    std::ranges::replace(text, '\\', '/');
    return text;
}

File open(const fs::path& path, Access access) {
    if (access != Access::create) {
        return File(_wfopen(path.c_str(), access == Access::read ? L"rb" : L"wb"));
    }
    // The fopen of msvcrt.dll, which MinGW links to, has no mode "x".
    const int descriptor = _wopen(path.c_str(), _O_WRONLY | _O_BINARY | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
    return File(descriptor < 0 ? nullptr : _fdopen(descriptor, "wb"));
}

bool sync(std::FILE* file) {
    const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)));
    return GetFileType(handle) != FILE_TYPE_DISK || _commit(_fileno(file)) == 0;
}

// A new file takes its access rights from its folder.
void inherit_permissions(const fs::file_status& /*old*/, const fs::path& /*replacement*/) {}

// A file cannot be replaced while another program has it open, as virus scanners and indexers do for a moment.
std::error_code replace(const fs::path& replacement, const fs::path& target) {
    constexpr int attempts = 20;
    constexpr DWORD pause_ms = 25;
    const DWORD attributes = GetFileAttributesW(target.c_str());
    if (attributes != INVALID_FILE_ATTRIBUTES &&
        (attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)) != 0) {
        return {ERROR_ACCESS_DENIED, std::system_category()};
    }
    for (int attempt = 1;; ++attempt) {
        if (MoveFileExW(replacement.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0) {
            return {};
        }
        const DWORD cause = GetLastError();
        const bool may_be_held = cause == ERROR_SHARING_VIOLATION || cause == ERROR_ACCESS_DENIED;
        if (!may_be_held || attempt == attempts) {
            return {static_cast<int>(cause), std::system_category()};
        }
        Sleep(pause_ms);
    }
}

}  // namespace gambol::io::platform

#endif
