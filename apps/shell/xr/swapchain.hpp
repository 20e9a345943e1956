#pragma once

#include "shell/game.hpp"
#include "shell/xr/calls.hpp"

namespace gambol::app::xr {

/// The runtime's images for one eye or one panel, and a framebuffer to draw into them. The images are destroyed with
/// the instance.
class Swapchain {
public:
    /// `size` is in pixels.
    Swapchain(XrSession session, XrExtent2Di size);
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;
    ~Swapchain();

    /// Acquires the next image, calls `draw` on it, and returns it in the form that a composition layer takes.
    [[nodiscard]] XrSwapchainSubImage fill(FunctionRef<void(const RenderTarget& target)> draw) const;

private:
    XrSwapchain handle_ = XR_NULL_HANDLE;
    XrExtent2Di size_;
    std::vector<std::uint32_t> textures_;
    std::uint32_t framebuffer_ = 0;
};

}  // namespace gambol::app::xr
