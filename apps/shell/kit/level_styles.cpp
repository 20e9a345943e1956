#include "shell/kit/level_styles.hpp"

#include "common/warn.hpp"

namespace gambol::app {
namespace {

const io::LevelMaterial& material_of(const io::LevelMesh& mesh, const io::Level& level) {
    static const io::LevelMaterial grey{.color = io::MaterialRun{}.color, .double_sided = true};
    return mesh.material ? level.materials[*mesh.material] : grey;
}

}  // namespace

Texture LevelStyles::texture_of(const std::optional<io::LevelTexture>& texture) {
    if (!texture) {
        return {};
    }
    std::optional<std::shared_ptr<const io::Pixels>>& image = images_[texture->image];
    if (!image) {
        image = nullptr;
        if (Result<io::Pixels> pixels = io::decode_image(level_.images[texture->image], pixels_left_)) {
            pixels_left_ -= static_cast<std::size_t>(pixels->width) * static_cast<std::size_t>(pixels->height);
            image = std::make_shared<const io::Pixels>(*std::move(pixels));
        } else {
            warn(pixels.error().message + ", so it is left out");
        }
    }
    return {*image, texture->wrap_u, texture->wrap_v, texture->nearest};
}

LevelStyle LevelStyles::textured_style(const io::LevelMaterial& material) {
    TexturedMaterial textured{texture_of(material.color_texture), material.emission,
                              texture_of(material.emission_texture), material.alpha_mode, material.alpha_cutoff};
    // Without its emission texture, the whole surface would glow.
    if (material.emission_texture && !textured.emission_texture.pixels) {
        textured.emission = {};
    }
    return {{.glow = material.unlit ? 1.0f : 0.0f, .gloss = material.unlit ? 0.0f : square(1.0f - material.roughness)},
            std::make_shared<const TexturedMaterial>(std::move(textured)),
            material.double_sided};
}

const LevelStyle& LevelStyles::of(const io::LevelMesh& mesh) {
    const io::LevelMaterial& material = material_of(mesh, level_);
    if (mesh.colors.empty() && !material.color_texture && material.emission == Vec3{} && !material.unlit &&
        material.alpha_mode == io::AlphaMode::opaque) {
        return material.double_sided ? two_sided_ : one_sided_;
    }
    const auto [entry, is_new] = textured_styles_.try_emplace(mesh.material);
    if (is_new) {
        entry->second = textured_style(material);
    }
    return entry->second;
}

Color LevelStyles::color_of(const io::LevelMesh& mesh, std::uint32_t vertex, const LevelStyle& style) const {
    const io::LevelMaterial& material = material_of(mesh, level_);
    const Vec3 base = material.color;
    if (!style.textured) {
        return {io::linear_to_srgb(base.x), io::linear_to_srgb(base.y), io::linear_to_srgb(base.z)};
    }
    if (mesh.colors.empty()) {
        return {base.x, base.y, base.z, material.opacity};
    }
    // If a mesh has no material, its vertex colours replace the default grey.
    const Vec3 under = mesh.material ? base : splat(1.0f);
    const auto [red, green, blue, opacity] = mesh.colors[vertex];
    return {under.x * red, under.y * green, under.z * blue, material.opacity * opacity};
}

}  // namespace gambol::app
