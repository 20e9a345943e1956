#pragma once

#include "shell/window/window.hpp"

namespace gambol::app {

/// Renders scenes to pictures without showing a window. It needs no desktop.
class OffscreenRenderer {
public:
    /// The size is in pixels.
    [[nodiscard]] static Result<std::unique_ptr<OffscreenRenderer>> open(int width, int height);
    virtual ~OffscreenRenderer() = default;

    /// `time` is in seconds, for ripples and clouds.
    [[nodiscard]] virtual Picture render(const Scene& scene, const Hud& hud, Quality quality = Quality::high,
                                         double time = 0.0) = 0;
};

}  // namespace gambol::app
