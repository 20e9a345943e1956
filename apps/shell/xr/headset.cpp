#include "shell/xr/headset.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "common/warn.hpp"
#include "shell/xr/controllers.hpp"

// After our own headers, since Xlib defines many common words as macros.
#include <epoxy/glx.h>
#define XR_USE_PLATFORM_XLIB
#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

namespace gambol::app {
namespace xr {
namespace {

constexpr XrViewConfigurationType stereo = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;
/// m. A local space starts at the head, so its floor is put this far below; calibration corrects the guess.
constexpr float assumed_head_height = 1.6f;

using Render = FunctionRef<void(const View& view, int index, const RenderTarget& target)>;

/// Destroying it destroys every other handle.
struct Instance {
    Instance() {
        // Otherwise the loader prints several lines of its own where there is no runtime.
        setenv("XR_LOADER_DEBUG", "none", 0);
        const char* extension = XR_KHR_OPENGL_ENABLE_EXTENSION_NAME;
        const XrInstanceCreateInfo info{.type = XR_TYPE_INSTANCE_CREATE_INFO,
                                        .applicationInfo = {"Gambol", 1, "Gambol", 1, XR_MAKE_VERSION(1, 0, 0)},
                                        .enabledExtensionCount = 1,
                                        .enabledExtensionNames = &extension};
        const XrResult result = xrCreateInstance(&info, &handle);
        if (result == XR_ERROR_RUNTIME_UNAVAILABLE) {
            throw Failure("no OpenXR runtime was found");
        }
        check("xrCreateInstance", result);
    }
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance() { xrDestroyInstance(handle); }

    XrInstance handle = XR_NULL_HANDLE;
};

XrGraphicsBindingOpenGLXlibKHR current_context() {
    XrGraphicsBindingOpenGLXlibKHR binding{.type = XR_TYPE_GRAPHICS_BINDING_OPENGL_XLIB_KHR,
                                           .xDisplay = glXGetCurrentDisplay(),
                                           .glxDrawable = glXGetCurrentDrawable(),
                                           .glxContext = glXGetCurrentContext()};
    if (binding.glxContext == nullptr) {
        throw Failure("a headset needs an X11 window: set SDL_VIDEO_DRIVER=x11");
    }
    std::array<int, 3> wanted{GLX_FBCONFIG_ID};
    int screen = 0;
    int count = 0;
    glXQueryContext(binding.xDisplay, binding.glxContext, GLX_FBCONFIG_ID, &wanted[1]);
    glXQueryContext(binding.xDisplay, binding.glxContext, GLX_SCREEN, &screen);
    if (GLXFBConfig* configs = glXChooseFBConfig(binding.xDisplay, screen, wanted.data(), &count)) {
        int visual = 0;
        binding.glxFBConfig = configs[0];
        glXGetFBConfigAttrib(binding.xDisplay, configs[0], GLX_VISUAL_ID, &visual);
        binding.visualid = static_cast<std::uint32_t>(visual);
        XFree(static_cast<void*>(configs));
    }
    return binding;
}

struct Framebuffer {
    Framebuffer() { glGenFramebuffers(1, &name); }
    Framebuffer(const Framebuffer&) = delete;
    Framebuffer& operator=(const Framebuffer&) = delete;
    ~Framebuffer() { glDeleteFramebuffers(1, &name); }

    GLuint name = 0;
};

struct Eye {
    XrSwapchain swapchain = XR_NULL_HANDLE;
    XrExtent2Di size{};
    std::vector<XrSwapchainImageOpenGLKHR> images;
};

/// From the instance to the end of the session. Any member may throw `Failure`.
class Session {
public:
    Session() {
        const XrSystemGetInfo wanted{XR_TYPE_SYSTEM_GET_INFO, nullptr, XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
        const XrResult found = xrGetSystem(instance_.handle, &wanted, &system_);
        if (found == XR_ERROR_FORM_FACTOR_UNAVAILABLE) {
            throw Failure("the OpenXR runtime has no headset connected");
        }
        check("xrGetSystem", found);
        check_graphics();
        const XrGraphicsBindingOpenGLXlibKHR binding = current_context();
        const XrSessionCreateInfo info{XR_TYPE_SESSION_CREATE_INFO, &binding, 0, system_};
        check("xrCreateSession", xrCreateSession(instance_.handle, &info, &session_));
        make_spaces();
        make_swapchains();
        controllers_.emplace(instance_.handle, session_);
    }

    [[nodiscard]] bool running() const { return running_; }

    void poll(HeadsetLink& link, Devices& devices) {
        read_events();
        const vr::PerHand<HeadsetLink::Pulse> pulses = std::exchange(link.pulses, {});
        if (running_) {
            frame_ = {XR_TYPE_FRAME_STATE};
            check("xrWaitFrame", xrWaitFrame(session_, nullptr, &*frame_));
            check("xrBeginFrame", xrBeginFrame(session_, nullptr));
        }
        const bool focused = running_ && state_ == XR_SESSION_STATE_FOCUSED;
        const bool worn = focused || (running_ && state_ == XR_SESSION_STATE_VISIBLE);
        const XrTime time = running_ ? frame_->predictedDisplayTime : 0;
        // Reported each frame, so that a game hears of it again after a pause has let go of every control.
        devices.report({headset_worn, {worn ? 1.0f : 0.0f, 0.0f}});
        const bool recentered = running_ && recenter_time_ && time >= *recenter_time_;
        recenter_time_ = recentered ? std::nullopt : recenter_time_;
        devices.set(headset_recentered, recentered ? 1.0f : 0.0f);
        devices.tracked.head = worn ? locate(head_, play_space_, time) : std::nullopt;
        controllers_->read(play_space_, time, focused, devices);
        for (const vr::Side side : vr::both_sides) {
            if (focused && pulses[side].amplitude > 0.0f) {
                controllers_->pulse(side, pulses[side]);
            }
        }
    }

    void present(const Scene& scene, const Pose& play_space, Render render) {
        const std::optional<XrFrameState> frame = std::exchange(frame_, std::nullopt);
        if (!frame) {
            return;
        }
        std::array<XrCompositionLayerProjectionView, 2> pictures{};
        const bool drawn = frame->shouldRender == XR_TRUE && !scene.views.empty() &&
                           draw_eyes(scene.views.front(), play_space, frame->predictedDisplayTime, render, pictures);
        const XrCompositionLayerProjection layer{
            XR_TYPE_COMPOSITION_LAYER_PROJECTION, nullptr, 0, play_space_, 2, pictures.data()};
        const auto* header = reinterpret_cast<const XrCompositionLayerBaseHeader*>(&layer);
        const XrFrameEndInfo end{
            XR_TYPE_FRAME_END_INFO,   nullptr, frame->predictedDisplayTime, blend_mode_, drawn ? 1U : 0U,
            drawn ? &header : nullptr};
        check("xrEndFrame", xrEndFrame(session_, &end));
    }

private:
    void check_graphics() const {
        PFN_xrVoidFunction function = nullptr;
        check("xrGetInstanceProcAddr",
              xrGetInstanceProcAddr(instance_.handle, "xrGetOpenGLGraphicsRequirementsKHR", &function));
        XrGraphicsRequirementsOpenGLKHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_KHR};
        check("xrGetOpenGLGraphicsRequirementsKHR",
              reinterpret_cast<PFN_xrGetOpenGLGraphicsRequirementsKHR>(function)(instance_.handle, system_, &needs));
        const auto version = static_cast<XrVersion>(epoxy_gl_version());
        if (XR_MAKE_VERSION(version / 10, version % 10, 0xffffffffU) < needs.minApiVersionSupported) {
            throw Failure("the OpenXR runtime needs a newer OpenGL than this window has");
        }
    }

    void make_spaces() {
        const auto kinds = enumerate("xrEnumerateReferenceSpaces", XR_REFERENCE_SPACE_TYPE_LOCAL,
                                     [&](auto... list) { return xrEnumerateReferenceSpaces(session_, list...); });
        const bool has_stage = std::ranges::find(kinds, XR_REFERENCE_SPACE_TYPE_STAGE) != kinds.end();
        space_kind_ = has_stage ? XR_REFERENCE_SPACE_TYPE_STAGE : XR_REFERENCE_SPACE_TYPE_LOCAL;
        XrReferenceSpaceCreateInfo info{XR_TYPE_REFERENCE_SPACE_CREATE_INFO, nullptr, XR_REFERENCE_SPACE_TYPE_VIEW,
                                        identity};
        check("xrCreateReferenceSpace", xrCreateReferenceSpace(session_, &info, &head_));
        info.referenceSpaceType = space_kind_;
        info.poseInReferenceSpace.position.y = has_stage ? 0.0f : -assumed_head_height;
        check("xrCreateReferenceSpace", xrCreateReferenceSpace(session_, &info, &play_space_));
    }

    void make_swapchains() {
        const auto views =
            enumerate("xrEnumerateViewConfigurationViews", XrViewConfigurationView{XR_TYPE_VIEW_CONFIGURATION_VIEW},
                      [&](auto... list) {
                          return xrEnumerateViewConfigurationViews(instance_.handle, system_, stereo, list...);
                      });
        const auto modes = enumerate(
            "xrEnumerateEnvironmentBlendModes", XR_ENVIRONMENT_BLEND_MODE_OPAQUE,
            [&](auto... list) { return xrEnumerateEnvironmentBlendModes(instance_.handle, system_, stereo, list...); });
        const auto formats = enumerate("xrEnumerateSwapchainFormats", std::int64_t{},
                                       [&](auto... list) { return xrEnumerateSwapchainFormats(session_, list...); });
        // The renderer writes sRGB values, which the compositor must know for what they are.
        const auto format =
            std::ranges::find_if(formats, [](std::int64_t one) { return one == GL_SRGB8_ALPHA8 || one == GL_SRGB8; });
        if (views.size() != eyes_.size() || modes.empty() || format == formats.end()) {
            throw Failure("the OpenXR runtime offers no stereo sRGB display");
        }
        blend_mode_ = modes.front();
        for (std::size_t index = 0; index < eyes_.size(); ++index) {
            Eye& eye = eyes_[index];
            const XrSwapchainCreateInfo info{.type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
                                             .usageFlags = XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT,
                                             .format = *format,
                                             .sampleCount = 1,
                                             .width = views[index].recommendedImageRectWidth,
                                             .height = views[index].recommendedImageRectHeight,
                                             .faceCount = 1,
                                             .arraySize = 1,
                                             .mipCount = 1};
            check("xrCreateSwapchain", xrCreateSwapchain(session_, &info, &eye.swapchain));
            eye.size = {static_cast<std::int32_t>(info.width), static_cast<std::int32_t>(info.height)};
            eye.images =
                enumerate("xrEnumerateSwapchainImages", XrSwapchainImageOpenGLKHR{XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR},
                          [&](std::uint32_t capacity, std::uint32_t* count, XrSwapchainImageOpenGLKHR* images) {
                              return xrEnumerateSwapchainImages(eye.swapchain, capacity, count,
                                                                reinterpret_cast<XrSwapchainImageBaseHeader*>(images));
                          });
        }
    }

    void change_state(XrSessionState state) {
        state_ = state;
        if (state == XR_SESSION_STATE_READY) {
            const XrSessionBeginInfo begin{XR_TYPE_SESSION_BEGIN_INFO, nullptr, stereo};
            check("xrBeginSession", xrBeginSession(session_, &begin));
            running_ = true;
        } else if (state == XR_SESSION_STATE_STOPPING) {
            check("xrEndSession", xrEndSession(session_));
            running_ = false;
            frame_.reset();
        } else if (state == XR_SESSION_STATE_EXITING) {
            throw Failure("the headset has left the game");
        } else if (state == XR_SESSION_STATE_LOSS_PENDING) {
            throw Failure("the headset was lost");
        }
    }

    void read_events() {
        for (XrEventDataBuffer event{XR_TYPE_EVENT_DATA_BUFFER};
             check("xrPollEvent", xrPollEvent(instance_.handle, &event)) == XR_SUCCESS;
             event = {XR_TYPE_EVENT_DATA_BUFFER}) {
            if (event.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
                change_state(reinterpret_cast<const XrEventDataSessionStateChanged&>(event).state);
            } else if (event.type == XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING) {
                const auto& change = reinterpret_cast<const XrEventDataReferenceSpaceChangePending&>(event);
                recenter_time_ = change.referenceSpaceType == space_kind_ ? change.changeTime : recenter_time_;
            } else if (event.type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING) {
                throw Failure("the OpenXR runtime is shutting down");
            }
        }
    }

    /// False if the eyes are not tracked. `look` gives the tint, the vignette and the shadows.
    bool draw_eyes(View look, const Pose& play_space, XrTime time, Render render,
                   std::array<XrCompositionLayerProjectionView, 2>& pictures) {
        const XrViewLocateInfo query{XR_TYPE_VIEW_LOCATE_INFO, nullptr, stereo, time, play_space_};
        XrViewState state{XR_TYPE_VIEW_STATE};
        std::array<XrView, 2> views{{{XR_TYPE_VIEW}, {XR_TYPE_VIEW}}};
        std::uint32_t count = 0;
        check("xrLocateViews", xrLocateViews(session_, &query, &state, 2, &count, views.data()));
        constexpr XrViewStateFlags valid = XR_VIEW_STATE_POSITION_VALID_BIT | XR_VIEW_STATE_ORIENTATION_VALID_BIT;
        if ((state.viewStateFlags & valid) != valid) {
            return false;
        }
        for (std::size_t index = 0; index < eyes_.size(); ++index) {
            const Eye& eye = eyes_[index];
            const XrFovf& fov = views[index].fov;
            const Pose pose = to_pose(views[index].pose);
            look.pose = {to_world(play_space, to_vec3(pose.position)), play_space.rotation * pose.rotation};
            look.frustum = {std::tan(fov.angleLeft),
                            std::tan(fov.angleRight),
                            std::tan(fov.angleDown),
                            std::tan(fov.angleUp),
                            false,
                            look.frustum.near_plane,
                            look.frustum.far_plane};

            std::uint32_t image = 0;
            const XrSwapchainImageWaitInfo wait{XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO, nullptr, XR_INFINITE_DURATION};
            check("xrAcquireSwapchainImage", xrAcquireSwapchainImage(eye.swapchain, nullptr, &image));
            check("xrWaitSwapchainImage", xrWaitSwapchainImage(eye.swapchain, &wait));
            attach(eye.images[image].image);
            render(look, 0, {framebuffer_.name, eye.size.width, eye.size.height});
            attach(0);
            check("xrReleaseSwapchainImage", xrReleaseSwapchainImage(eye.swapchain, nullptr));
            pictures[index] = {XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
                               nullptr,
                               views[index].pose,
                               fov,
                               {eye.swapchain, {{}, eye.size}, 0}};
        }
        return true;
    }

    void attach(GLuint texture) const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    }

    Instance instance_;
    XrSystemId system_ = XR_NULL_SYSTEM_ID;
    XrSession session_ = XR_NULL_HANDLE;
    XrSpace head_ = XR_NULL_HANDLE;
    XrSpace play_space_ = XR_NULL_HANDLE;
    XrReferenceSpaceType space_kind_ = XR_REFERENCE_SPACE_TYPE_STAGE;
    XrEnvironmentBlendMode blend_mode_ = XR_ENVIRONMENT_BLEND_MODE_OPAQUE;
    std::array<Eye, 2> eyes_;
    Framebuffer framebuffer_;
    std::optional<Controllers> controllers_;

    XrSessionState state_ = XR_SESSION_STATE_UNKNOWN;
    bool running_ = false;
    std::optional<XrFrameState> frame_;  ///< Begun, and not yet ended.
    std::optional<XrTime> recenter_time_;
};

class Headset final : public ExternalDisplay {
public:
    explicit Headset(std::shared_ptr<HeadsetLink> link) : link_(std::move(link)) {
        attempt([&] { session_.emplace(); });
    }

    void poll(Devices& devices) override {
        if (session_) {
            attempt([&] { session_->poll(*link_, devices); });
        }
        if (!session_) {
            Controllers::release(devices);
            devices.set(headset_worn, 0.0f);
            devices.tracked = {};
        }
    }

    void present(const Scene& scene, const Hud& /*hud*/, Render render) override {
        if (session_) {
            attempt([&] { session_->present(scene, link_->play_space, render); });
        }
    }

    [[nodiscard]] bool paces_frames() const override { return session_ && session_->running(); }

private:
    void attempt(FunctionRef<void()> work) {
        try {
            work();
        } catch (const Failure& failure) {
            session_.reset();
            warn(std::string(failure.what())
                     .append("; the mouse and keys or a gamepad stand in for the head and hands"));
        }
    }

    std::shared_ptr<HeadsetLink> link_;
    std::optional<Session> session_;
};

}  // namespace
}  // namespace xr

std::unique_ptr<ExternalDisplay> open_headset(std::shared_ptr<HeadsetLink> link) {
    return std::make_unique<xr::Headset>(std::move(link));
}

}  // namespace gambol::app
