#include "shell/xr/swapchain.hpp"

#include <algorithm>

#include <epoxy/gl.h>
#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

namespace gambol::app::xr {

Swapchain::Swapchain(XrSession session, XrExtent2Di size) : size_(size) {
    const auto formats = enumerate("xrEnumerateSwapchainFormats", std::int64_t{},
                                   [&](auto... list) { return xrEnumerateSwapchainFormats(session, list...); });
    // The renderer writes sRGB values, so the compositor needs an sRGB format. A panel also needs alpha.
    constexpr std::array<std::int64_t, 2> wanted{GL_SRGB8_ALPHA8, GL_SRGB8};
    const auto* format = std::ranges::find_first_of(wanted, formats);
    if (format == wanted.end()) {
        throw Failure("the OpenXR runtime offers no sRGB images");
    }
    const XrSwapchainCreateInfo info{.type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
                                     .usageFlags = XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT,
                                     .format = *format,
                                     .sampleCount = 1,
                                     .width = static_cast<std::uint32_t>(size.width),
                                     .height = static_cast<std::uint32_t>(size.height),
                                     .faceCount = 1,
                                     .arraySize = 1,
                                     .mipCount = 1};
    check("xrCreateSwapchain", xrCreateSwapchain(session, &info, &handle_));
    const auto images =
        enumerate("xrEnumerateSwapchainImages", XrSwapchainImageOpenGLKHR{XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR},
                  [&](std::uint32_t capacity, std::uint32_t* count, XrSwapchainImageOpenGLKHR* list) {
                      return xrEnumerateSwapchainImages(handle_, capacity, count,
                                                        reinterpret_cast<XrSwapchainImageBaseHeader*>(list));
                  });
    std::ranges::transform(images, std::back_inserter(textures_), &XrSwapchainImageOpenGLKHR::image);
    glGenFramebuffers(1, &framebuffer_);
}

Swapchain::~Swapchain() { glDeleteFramebuffers(1, &framebuffer_); }

XrSwapchainSubImage Swapchain::fill(FunctionRef<void(const RenderTarget& target)> draw) const {
    const auto attach = [this](GLuint texture) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    };
    std::uint32_t image = 0;
    const XrSwapchainImageWaitInfo wait{XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO, nullptr, XR_INFINITE_DURATION};
    check("xrAcquireSwapchainImage", xrAcquireSwapchainImage(handle_, nullptr, &image));
    check("xrWaitSwapchainImage", xrWaitSwapchainImage(handle_, &wait));
    attach(textures_[image]);
    draw({framebuffer_, size_.width, size_.height});
    attach(0);
    check("xrReleaseSwapchainImage", xrReleaseSwapchainImage(handle_, nullptr));
    return {handle_, {{}, size_}, 0};
}

}  // namespace gambol::app::xr
