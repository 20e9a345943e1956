#pragma once

#include <cstddef>
#include <string>

namespace gambol {

/// The path of one item of a list, such as `stage[2]`, for an error to name.
[[nodiscard]] inline std::string item_path(std::string list, std::size_t index) {
    list += '[';
    list += std::to_string(index);
    list += ']';
    return list;
}

}  // namespace gambol
