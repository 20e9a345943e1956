#include "shell/xr/system.hpp"

#include <algorithm>
#include <cstdlib>

// These come after our own headers, since Xlib defines many common words as macros.
#include <epoxy/glx.h>
#define XR_USE_PLATFORM_XLIB
#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

namespace gambol::app::xr {
namespace {

/// The extensions that we use and that the runtime has.
std::vector<const char*> usable_extensions() {
    const auto offered = enumerate("xrEnumerateInstanceExtensionProperties",
                                   XrExtensionProperties{XR_TYPE_EXTENSION_PROPERTIES}, [](auto... list) {
                                       const XrResult result = xrEnumerateInstanceExtensionProperties(nullptr, list...);
                                       if (result == XR_ERROR_RUNTIME_UNAVAILABLE) {
                                           throw Failure("no OpenXR runtime was found");
                                       }
                                       return result;
                                   });
    std::vector<const char*> usable{XR_KHR_OPENGL_ENABLE_EXTENSION_NAME,
                                    XR_EXT_HP_MIXED_REALITY_CONTROLLER_EXTENSION_NAME};
    std::erase_if(usable, [&](std::string_view name) {
        return std::ranges::none_of(offered,
                                    [&](const XrExtensionProperties& one) { return name == one.extensionName; });
    });
    return usable;
}

std::string gl_text(GlVersion version) { return std::to_string(version.major) + "." + std::to_string(version.minor); }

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

}  // namespace

System::System() {
    // Otherwise the loader prints several lines of its own where there is no runtime.
    setenv("XR_LOADER_DEBUG", "none", 0);
    extensions_ = usable_extensions();
    if (!has(XR_KHR_OPENGL_ENABLE_EXTENSION_NAME)) {
        throw Failure("the OpenXR runtime does not work with OpenGL");
    }
    const XrInstanceCreateInfo info{.type = XR_TYPE_INSTANCE_CREATE_INFO,
                                    .applicationInfo = {"Gambol", 1, "Gambol", 1, XR_MAKE_VERSION(1, 0, 0)},
                                    .enabledExtensionCount = static_cast<std::uint32_t>(extensions_.size()),
                                    .enabledExtensionNames = extensions_.data()};
    XrInstance made = XR_NULL_HANDLE;
    check("xrCreateInstance", xrCreateInstance(&info, &made));
    instance_.reset(made);

    const XrSystemGetInfo wanted{XR_TYPE_SYSTEM_GET_INFO, nullptr, XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    const XrResult found = xrGetSystem(made, &wanted, &id_);
    if (found == XR_ERROR_FORM_FACTOR_UNAVAILABLE) {
        throw Failure("the OpenXR runtime has no headset connected");
    }
    check("xrGetSystem", found);

    PFN_xrVoidFunction function = nullptr;
    check("xrGetInstanceProcAddr", xrGetInstanceProcAddr(made, "xrGetOpenGLGraphicsRequirementsKHR", &function));
    XrGraphicsRequirementsOpenGLKHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_KHR};
    check("xrGetOpenGLGraphicsRequirementsKHR",
          reinterpret_cast<PFN_xrGetOpenGLGraphicsRequirementsKHR>(function)(made, id_, &needs));
    // Ignore the maximum version, which is only the newest that the runtime was tested with.
    least_gl_version_ = {XR_VERSION_MAJOR(needs.minApiVersionSupported),
                         XR_VERSION_MINOR(needs.minApiVersionSupported)};
}

bool System::has(std::string_view extension) const {
    return std::ranges::find(extensions_, extension) != extensions_.end();
}

XrSession create_session(const System& system) {
    const XrGraphicsBindingOpenGLXlibKHR binding = current_context();
    if (const GlVersion given{epoxy_gl_version() / 10, epoxy_gl_version() % 10}; given < system.least_gl_version()) {
        throw Failure("the OpenXR runtime needs OpenGL " + gl_text(system.least_gl_version()) +
                      ", which the graphics driver does not have");
    }
    const XrSessionCreateInfo info{XR_TYPE_SESSION_CREATE_INFO, &binding, 0, system.id()};
    XrSession session = XR_NULL_HANDLE;
    check("xrCreateSession", xrCreateSession(system.instance(), &info, &session));
    return session;
}

}  // namespace gambol::app::xr
