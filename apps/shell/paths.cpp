#include "shell/paths.hpp"

#include <cstdlib>
#include <filesystem>

namespace gambol::app {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32

fs::path settings_folder() {
    const wchar_t* roaming = _wgetenv(L"APPDATA");
    return roaming == nullptr ? L"" : roaming;
}

#else

fs::path from_environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

fs::path settings_folder() {
    const fs::path folder = from_environment("XDG_CONFIG_HOME");
    return folder.empty() ? from_environment("HOME") / ".config" : folder;
}

#endif

}  // namespace

std::string config_path(std::string_view name) {
    const std::u8string folder = (settings_folder() / "gambol").generic_u8string();
    return std::string(folder.begin(), folder.end()).append("/").append(name);
}

long long file_stamp(const std::string& path) {
    std::error_code error;
    const auto time = fs::last_write_time(std::u8string(path.begin(), path.end()), error);
    return error ? 0 : time.time_since_epoch().count();
}

}  // namespace gambol::app
