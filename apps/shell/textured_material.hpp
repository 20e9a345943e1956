#pragma once

#include <memory>

#include <gambol/io/level.hpp>

namespace gambol::app {

struct Texture {
    /// sRGB; null for none. The renderer holds a copy on the GPU for as long as they live.
    std::shared_ptr<const io::Pixels> pixels{};
    io::Wrap wrap_u = io::Wrap::repeat;
    io::Wrap wrap_v = io::Wrap::repeat;
    bool nearest = false;  ///< Seen from near, its pixels have sharp edges.
};

/// What an artist's material adds to a mesh. The colours of that mesh's vertices are linear, as the artist's are.
struct TexturedMaterial {
    Texture color{};             ///< Multiplies the colours of the vertices.
    Vec3 emission{};             ///< Linear light that it gives off.
    Texture emission_texture{};  ///< Multiplies the emission.
    io::AlphaMode alpha_mode = io::AlphaMode::opaque;
    float alpha_cutoff = 0.5f;  ///< A mask leaves out what is less opaque than this.
};

}  // namespace gambol::app
