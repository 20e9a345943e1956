#include "common/assets.hpp"

#include <cstdlib>
#include <filesystem>

#include "common/utf8_path.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace gambol::app {
namespace {

std::filesystem::path program_file(std::error_code& failure) {
#ifdef _WIN32
    constexpr DWORD longest_path = 32768;
    std::wstring name(longest_path, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), longest_path));
    failure.assign(name.empty() ? static_cast<int>(GetLastError()) : 0, std::system_category());
    return name;
#else
    return std::filesystem::read_symlink("/proc/self/exe", failure);
#endif
}

}  // namespace

std::string asset_path(const std::string& relative) {
    namespace fs = std::filesystem;
    if (const char* chosen = std::getenv("GAMBOL_ASSETS"); chosen != nullptr && *chosen != '\0') {
        return (utf8_path(chosen) / utf8_path(relative)).string();
    }
    std::error_code failure;
    const fs::path installed = program_file(failure).parent_path() / GAMBOL_INSTALLED_ASSETS;
    const bool is_installed = !failure && fs::is_directory(installed, failure);
    return ((is_installed ? installed.lexically_normal() : utf8_path(GAMBOL_SOURCE_ASSETS)) / utf8_path(relative))
        .string();
}

}  // namespace gambol::app
