#include "shell/window/texture_cache.hpp"

#include <algorithm>

namespace gambol::app {
namespace {

// The lower texture units hold the renderer's own textures.
constexpr int color_unit = 3;
constexpr int emission_unit = 4;

GLint gl_wrap(io::Wrap wrap) {
    return wrap == io::Wrap::clamp ? GL_CLAMP_TO_EDGE : (wrap == io::Wrap::mirror ? GL_MIRRORED_REPEAT : GL_REPEAT);
}

/// Halves an image by keeping every other pixel of every other row.
io::Pixels halved(const io::Pixels& pixels) {
    constexpr std::size_t channels = 4;
    io::Pixels half{(pixels.width + 1) / 2, (pixels.height + 1) / 2};
    for (std::size_t y = 0; y < static_cast<std::size_t>(pixels.height); y += 2) {
        for (std::size_t x = 0; x < static_cast<std::size_t>(pixels.width); x += 2) {
            std::copy_n(&pixels.rgba[(y * pixels.width + x) * channels], channels, std::back_inserter(half.rgba));
        }
    }
    return half;
}

/// Uploads to the bound texture. The format is sRGB, so that filtering and mipmaps work in linear light, and shaders
/// read linear colour.
void upload_image(const io::Pixels& pixels) {
    GLint max_side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &max_side);
    if (std::max(pixels.width, pixels.height) > max_side) {
        upload_image(halved(pixels));
        return;
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, pixels.width, pixels.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels.rgba.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

}  // namespace

void TextureCache::bind(const Texture& texture, int unit) {
    const std::shared_ptr<const io::Pixels>& pixels = texture.pixels ? texture.pixels : white_;
    GpuImage& copy = images_[pixels.get()];
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, copy.texture.id());
    if (copy.source.expired()) {
        copy.source = pixels;
        upload_image(*pixels);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, gl_wrap(texture.wrap_u));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, gl_wrap(texture.wrap_v));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture.nearest ? GL_NEAREST : GL_LINEAR);
    glActiveTexture(GL_TEXTURE0);
}

void TextureCache::apply(const TexturedMaterial& textured, const gl::Program& shader) {
    bind(textured.color, color_unit);
    bind(textured.emission_texture, emission_unit);
    shader.set("color_texture", color_unit);
    shader.set("emission_texture", emission_unit);
    shader.set("emission", textured.emission);
    shader.set("alpha_cutoff", textured.alpha_cutoff);
    shader.set("solidity", textured.alpha_mode == io::AlphaMode::blend ? 0.0f : 1.0f);
}

void TextureCache::sweep() {
    std::erase_if(images_, [](const auto& entry) { return entry.second.source.expired(); });
}

}  // namespace gambol::app
