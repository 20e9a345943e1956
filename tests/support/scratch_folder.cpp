#include "support/scratch_folder.hpp"

#include <filesystem>
#include <fstream>
#include <random>

namespace gambol::test {

ScratchFolder::ScratchFolder() {
    do {
        const std::string name = "gambol-" + std::to_string(std::random_device()());
        folder_ = (std::filesystem::temp_directory_path() / name).generic_string();
    } while (!std::filesystem::create_directory(folder_));
    std::filesystem::permissions(folder_, std::filesystem::perms::owner_all);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string ScratchFolder::write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
}

}  // namespace gambol::test
