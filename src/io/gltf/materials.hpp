#pragma once

#include "io/gltf/accessors.hpp"

namespace gambol::io::gltf {

/// Which coordinates of a vertex a texture takes, and its KHR_texture_transform.
struct Mapping {
    std::uint32_t set = 0;  ///< As in TEXCOORD_0.
    Vec2 u_axis{1.0f, 0.0f};
    Vec2 v_axis{0.0f, 1.0f};
    Vec2 offset{};
};

/// Empty where the material has no such texture.
struct Mappings {
    std::optional<Mapping> color{};
    std::optional<Mapping> emission{};
};

/// Gives the level the file's materials, in their order, and the images that they use. A fault in them affects
/// only what is drawn, and so is a warning.
[[nodiscard]] std::vector<Mappings> read_materials(const File& file, Accessors& accessors, Load& load);

}  // namespace gambol::io::gltf
