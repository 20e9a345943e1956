#pragma once

#include <memory>

#include "shell/window/window.hpp"

struct WebPAnimEncoder;

namespace gambol::app {

/// An animated WebP picture that loops. Each frame is compressed as it is added.
class Film {
public:
    /// The size is in pixels, and is that of every frame.
    Film(int width, int height);

    /// `time` is in seconds from the first frame, and must not go back.
    [[nodiscard]] Result<void> add(const Picture& frame, double time);
    /// The last frame shows until `end`, in seconds. Nothing may be added afterwards.
    [[nodiscard]] Result<void> save(const std::string& path, double end);

private:
    std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder_;
};

}  // namespace gambol::app
