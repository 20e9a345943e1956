#pragma once

#include <memory>

#include <gambol/io/level.hpp>

namespace gambol::app {

struct Texture {
    /// The sRGB image, or null for none. The renderer keeps a copy on the GPU for as long as the pixels exist.
    std::shared_ptr<const io::Pixels> pixels{};
    io::Wrap wrap_u = io::Wrap::repeat;
    io::Wrap wrap_v = io::Wrap::repeat;
    bool nearest = false;  ///< Uses nearest-neighbour filtering when magnified.
};

/// The textures and emission of a material from a model file. A mesh that uses one has linear vertex colours, as the
/// file does.
struct TexturedMaterial {
    Texture color{};             ///< Multiplies the colours of the vertices.
    Vec3 emission{};             ///< The emitted light, in linear RGB.
    Texture emission_texture{};  ///< Multiplies the emission.
    io::AlphaMode alpha_mode = io::AlphaMode::opaque;
    float alpha_cutoff = 0.5f;  ///< In mask mode, pixels with less alpha than this are discarded.
};

}  // namespace gambol::app
