#pragma once

#include <map>

#include <gambol/io/level.hpp>

#include "shell/scene.hpp"
#include "shell/textured_material.hpp"

namespace gambol::app {

/// A level's images may have this many pixels in all, which take 1 GiB. Images beyond the limit are left out.
inline constexpr std::size_t max_level_pixels = std::size_t{1} << 28U;

/// How the renderer draws one of a level's materials.
struct LevelStyle {
    Material material{};
    std::shared_ptr<const TexturedMaterial> textured{};  ///< Null where a plain colour will do.
    bool two_sided = true;
};

/// Turns a level's materials into the renderer's, and decodes each image when it is first needed. One that cannot be
/// decoded gives a warning.
class LevelStyles {
public:
    /// `level` must outlive this.
    explicit LevelStyles(const io::Level& level) : level_(level), images_(level.images.size()) {}

    /// Returns the mesh's style. Meshes that get the same object can be batched together.
    [[nodiscard]] const LevelStyle& of(const io::LevelMesh& mesh);
    /// Returns the vertex colour that the renderer needs for a mesh in this style.
    [[nodiscard]] Color color_of(const io::LevelMesh& mesh, std::uint32_t vertex, const LevelStyle& style) const;

private:
    [[nodiscard]] Texture texture_of(const std::optional<io::LevelTexture>& texture);
    [[nodiscard]] LevelStyle textured_style(const io::LevelMaterial& material);

    const io::Level& level_;
    std::vector<std::optional<std::shared_ptr<const io::Pixels>>>
        images_;  ///< An entry is empty until its image is first needed.
    std::size_t pixels_left_ = max_level_pixels;
    std::map<std::optional<std::size_t>, LevelStyle> textured_styles_;
    /// A plain colour gives no sense of scale or speed, so these styles have a grid.
    LevelStyle one_sided_{.material = gridded(palette::white), .two_sided = false};
    LevelStyle two_sided_{.material = gridded(palette::white)};
};

}  // namespace gambol::app
