// Swapchains, the order of a frame's calls, and what its layers show.

#include <cmath>
#include <span>
#include <utility>

#include "runtime.hpp"

#include <epoxy/glx.h>
#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

namespace test_runtime {
namespace {

struct Swapchain {
    enum class Stage { idle, acquired, waited };

    std::vector<GLuint> textures;
    XrExtent2Di size{};
    GLXContext context = nullptr;
    std::uint32_t current = 0;
    Stage stage = Stage::idle;
    bool has_picture = false;
};

struct Frames {
    std::map<XrSwapchain, Swapchain> swapchains;
    bool waited = false;
    bool begun = false;
    bool should_render = false;
};

Frames frames;

using Pixels = std::vector<std::uint32_t>;

XrResult create_swapchain(XrSession /*session*/, const XrSwapchainCreateInfo* info, XrSwapchain* handle) {
    if (info->format != GL_SRGB8_ALPHA8 || std::max(info->width, info->height) > largest_side) {
        return refuse(XR_ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED, "a swapchain that is too large, or not sRGB");
    }
    *handle = new_handle<XrSwapchain>();
    Swapchain& made = frames.swapchains[*handle];
    made = {std::vector<GLuint>(3),
            {static_cast<int>(info->width), static_cast<int>(info->height)},
            glXGetCurrentContext()};
    glGenTextures(3, made.textures.data());
    for (const GLuint texture : made.textures) {
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, made.size.width, made.size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     nullptr);
    }
    return XR_SUCCESS;
}

XrResult advance(XrSwapchain handle, Swapchain::Stage from, Swapchain::Stage to) {
    Swapchain& swapchain = frames.swapchains.at(handle);
    if (swapchain.context != glXGetCurrentContext()) {
        return refuse(XR_ERROR_GRAPHICS_DEVICE_INVALID, "a swapchain used in another context");
    }
    if (std::exchange(swapchain.stage, to) != from) {
        return refuse(XR_ERROR_CALL_ORDER_INVALID, "a swapchain image out of the order acquire, wait, release");
    }
    swapchain.current = (swapchain.current + (to == Swapchain::Stage::acquired ? 1 : 0)) % 3;
    swapchain.has_picture = to == Swapchain::Stage::idle;
    return XR_SUCCESS;
}

XrResult wait_frame(XrSession /*session*/, const XrFrameWaitInfo* /*info*/, XrFrameState* frame) {
    if (!status().running || std::exchange(frames.waited, true)) {
        return refuse(status().running ? XR_ERROR_CALL_ORDER_INVALID : XR_ERROR_SESSION_NOT_RUNNING,
                      "xrWaitFrame out of turn");
    }
    frames.should_render = status().state == XR_SESSION_STATE_VISIBLE || status().state == XR_SESSION_STATE_FOCUSED;
    frame->predictedDisplayTime = status().display_time += frame_period();
    frame->predictedDisplayPeriod = frame_period();
    frame->shouldRender = frames.should_render ? XR_TRUE : XR_FALSE;
    return XR_SUCCESS;
}

XrResult begin_frame(XrSession /*session*/, const XrFrameBeginInfo* /*info*/) {
    if (!std::exchange(frames.waited, false)) {
        return refuse(XR_ERROR_CALL_ORDER_INVALID, "xrBeginFrame without xrWaitFrame");
    }
    return std::exchange(frames.begun, true) ? refuse(XR_FRAME_DISCARDED, "a frame that was never ended") : XR_SUCCESS;
}

/// Rows run from the bottom. Empty, with a violation noted, unless the image was released and the pose is one.
Pixels picture_of(const XrSwapchainSubImage& image, const XrPosef& pose) {
    const Swapchain& swapchain = frames.swapchains.at(image.swapchain);
    const XrRect2Di& area = image.imageRect;
    if (!swapchain.has_picture || area.offset.x + area.extent.width > swapchain.size.width ||
        area.offset.y + area.extent.height > swapchain.size.height) {
        refuse(XR_ERROR_LAYER_INVALID, "a layer without a released image of its size");
        return {};
    }
    if (pose.orientation.w != 1.0f || !std::isfinite(pose.position.x + pose.position.y + pose.position.z)) {
        refuse(XR_ERROR_POSE_INVALID, "a layer with a pose that was not valid");
        return {};
    }
    Pixels pixels(static_cast<std::size_t>(swapchain.size.width) * swapchain.size.height);
    glBindTexture(GL_TEXTURE_2D, swapchain.textures[swapchain.current]);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    return pixels;
}

bool show_projection(const XrCompositionLayerProjection& layer) {
    if (layer.viewCount != 2) {
        refuse(XR_ERROR_VALIDATION_FAILURE, "a projection without a view for each eye");
        return false;
    }
    const Pixels left = picture_of(layer.views[0].subImage, layer.views[0].pose);
    const Pixels right = picture_of(layer.views[1].subImage, layer.views[1].pose);
    if (left.empty() || right.empty()) {
        return false;
    }
    // The last pixel is sky: more blue than red.
    const auto has_sky = [](const Pixels& pixels) { return (pixels.back() >> 16U & 255U) > (pixels.back() & 255U); };
    if (left != right && has_sky(left) && has_sky(right)) {
        note(scripted("head.position_lost") > 0.0f ? "stereo picture with no position" : "stereo picture");
    }
    return true;
}

bool show_quad(const XrCompositionLayerQuad& layer) {
    const Pixels pixels = picture_of(layer.subImage, layer.pose);
    if (pixels.empty()) {
        return false;
    }
    const bool blends = (layer.layerFlags & XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT) != 0;
    const std::uint32_t middle = pixels[(pixels.size() + layer.subImage.imageRect.extent.width) / 2];
    if (blends && pixels.front() == 0 && middle >> 24U > 200U && layer.pose.position.z < scripted("head.z") - 0.5f) {
        note("a panel ahead, with clear corners");
    }
    return true;
}

XrResult end_frame(XrSession /*session*/, const XrFrameEndInfo* info) {
    if (!std::exchange(frames.begun, false) || info->displayTime != status().display_time) {
        return refuse(XR_ERROR_CALL_ORDER_INVALID, "xrEndFrame for a frame that was not begun");
    }
    if (info->environmentBlendMode != XR_ENVIRONMENT_BLEND_MODE_OPAQUE) {
        return refuse(XR_ERROR_ENVIRONMENT_BLEND_MODE_UNSUPPORTED, "a blend mode that was not offered");
    }
    if (info->layerCount > 0 && !frames.should_render) {
        return refuse(XR_ERROR_LAYER_INVALID, "layers in a frame that was not to be drawn");
    }
    status().synchronized = true;
    if (info->layerCount == 0) {
        note(scripted("head.lost") > 0.0f ? "empty frame with no tracking" : "empty frame");
    }
    for (const XrCompositionLayerBaseHeader* layer : std::span(info->layers, info->layerCount)) {
        if (!(layer->type == XR_TYPE_COMPOSITION_LAYER_QUAD
                  ? show_quad(*reinterpret_cast<const XrCompositionLayerQuad*>(layer))
                  : show_projection(*reinterpret_cast<const XrCompositionLayerProjection*>(layer)))) {
            return XR_ERROR_LAYER_INVALID;
        }
    }
    return XR_SUCCESS;
}

}  // namespace

void abandon_frame() { frames.waited = frames.begun = false; }

XrDuration frame_period() { return std::llround(1e9 / (scripted("rate") > 0.0f ? scripted("rate") : 90.0)); }

Functions frame_functions() {
    using Stage = Swapchain::Stage;
    return {
        {"xrEnumerateSwapchainFormats", erased<PFN_xrEnumerateSwapchainFormats>([](auto, auto... out) {
             return list<std::int64_t>({GL_RGBA16F, GL_SRGB8_ALPHA8, GL_RGBA8}, out...);
         })},
        {"xrCreateSwapchain", erased<PFN_xrCreateSwapchain>(create_swapchain)},
        {"xrEnumerateSwapchainImages",
         erased<PFN_xrEnumerateSwapchainImages>([](auto handle, auto capacity, auto count, auto out) {
             std::vector<XrSwapchainImageOpenGLKHR> images;
             for (const GLuint texture : frames.swapchains.at(handle).textures) {
                 images.push_back({XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR, nullptr, texture});
             }
             return list(images, capacity, count, reinterpret_cast<XrSwapchainImageOpenGLKHR*>(out));
         })},
        {"xrAcquireSwapchainImage", erased<PFN_xrAcquireSwapchainImage>([](auto handle, auto, std::uint32_t* index) {
             const XrResult result = advance(handle, Stage::idle, Stage::acquired);
             *index = frames.swapchains.at(handle).current;
             return result;
         })},
        {"xrWaitSwapchainImage", erased<PFN_xrWaitSwapchainImage>([](auto handle, auto) {
             return advance(handle, Stage::acquired, Stage::waited);
         })},
        {"xrReleaseSwapchainImage", erased<PFN_xrReleaseSwapchainImage>(
                                        [](auto handle, auto) { return advance(handle, Stage::waited, Stage::idle); })},
        {"xrWaitFrame", erased<PFN_xrWaitFrame>(wait_frame)},
        {"xrBeginFrame", erased<PFN_xrBeginFrame>(begin_frame)},
        {"xrEndFrame", erased<PFN_xrEndFrame>(end_frame)},
    };
}

}  // namespace test_runtime
