#pragma once

// How a level looks, as plain data for any renderer. Colours are linear RGB, and images are sRGB.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <gambol/io/document.hpp>

namespace gambol::io {

/// An image as its file holds it.
struct LevelImage {
    std::string name{};  ///< What errors start with.
    std::string bytes{};
};

struct Pixels {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba{};  ///< Rows from the top. Alpha is not multiplied in.
};

inline constexpr int max_image_side = 16384;

/// Of PNG, JPEG, WebP, BMP or TGA. An image of more than `max_pixels` is refused before the memory is spent.
[[nodiscard]] Result<Pixels> decode_image(const LevelImage& image, std::size_t max_pixels = SIZE_MAX);

/// An sRGB channel of 0..1 as linear light, and back.
[[nodiscard]] float srgb_to_linear(float channel);
[[nodiscard]] float linear_to_srgb(float channel);

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

struct LevelTexture {
    std::size_t image = 0;  ///< Its index in `Level::images`.
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool nearest = false;  ///< Seen from near, its pixels have sharp edges.
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// A texture multiplies its colour.
struct LevelMaterial {
    std::string name{};
    Vec3 color{1.0f, 1.0f, 1.0f};
    float opacity = 1.0f;  ///< 0..1
    std::optional<LevelTexture> color_texture{};
    Vec3 emission{};  ///< Light that it gives off; may be above 1.
    std::optional<LevelTexture> emission_texture{};
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5f;  ///< A mask leaves out what is less opaque than this.
    float roughness = 1.0f;     ///< 0..1
    bool double_sided = false;
    bool unlit = false;
    Document properties{};  ///< Its custom properties.
};

/// Triangles of one node that have one material. Each list of attributes is empty, or as long as `positions`.
struct LevelMesh {
    std::size_t node = 0;                        ///< Its index in `Level::nodes`.
    std::optional<std::size_t> material{};       ///< Its index in `Level::materials`.
    std::vector<Vec3> positions{};               ///< m, in the frame of the node's pose, with scale and skin applied.
    std::vector<Vec3> normals{};                 ///< Without them, faces are flat.
    std::vector<std::array<float, 4>> colors{};  ///< With opacity. They multiply the material's.
    /// Where each vertex lies in the material's texture, after any texture transform. (0, 0) is the top left corner.
    std::vector<Vec2> color_uvs{};
    std::vector<Vec2> emission_uvs{};
    std::vector<std::array<std::uint32_t, 3>> triangles{};  ///< Counter-clockwise seen from outside.
};

}  // namespace gambol::io
