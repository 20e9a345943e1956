#pragma once

#include <map>

#include "shell/textured_material.hpp"
#include "shell/window/gl.hpp"

namespace gambol::app {

/// Keeps the textures of materials on the GPU, and hands them to shaders.
class TextureCache {
public:
    /// Binds the textures, and sets the uniforms that TEXTURED declares, in the program that is in use.
    void apply(const TexturedMaterial& textured, const gl::Program& shader);
    /// Frees the copies of images that are gone.
    void sweep();

private:
    struct GpuImage {
        std::weak_ptr<const io::Pixels> source{};
        gl::Object texture{gl::Kind::texture};
    };

    void bind(const Texture& texture, int unit);

    std::map<const io::Pixels*, GpuImage> images_;
    /// This is bound in place of a texture that a material lacks.
    std::shared_ptr<const io::Pixels> white_ = std::make_shared<io::Pixels>(io::Pixels{1, 1, {255, 255, 255, 255}});
};

}  // namespace gambol::app
