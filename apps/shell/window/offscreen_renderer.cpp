#include "shell/window/offscreen_renderer.hpp"

#include "shell/window/renderer.hpp"

namespace gambol::app {
namespace {

class HiddenWindow final : public OffscreenRenderer {
public:
    HiddenWindow(std::unique_ptr<Window> window, int width, int height)
        : window_(std::move(window)), target_{canvas_.framebuffer(), width, height} {
        canvas_.bind(width, height);
    }

    Picture render(const Scene& scene, const Hud& hud, Quality quality, double time) override {
        renderer_.quality = quality;
        renderer_.time = time;
        renderer_.draw(scene, hud, target_);
        return Window::read(target_);
    }

private:
    std::unique_ptr<Window> window_;
    Renderer renderer_;
    gl::Canvas canvas_;
    RenderTarget target_;
};

}  // namespace

Result<std::unique_ptr<OffscreenRenderer>> OffscreenRenderer::open(int width, int height) {
    Result<std::unique_ptr<Window>> window = Window::open(64, 64, true);
    if (!window) {
        return window.error();
    }
    return std::unique_ptr<OffscreenRenderer>(std::make_unique<HiddenWindow>(std::move(*window), width, height));
}

}  // namespace gambol::app
