// The instance, the session and spaces.

#include "runtime.hpp"

#include <cmath>
#include <fstream>
#include <set>
#include <span>
#include <utility>

#include <dlfcn.h>
#include <epoxy/glx.h>
#define XR_USE_PLATFORM_XLIB
#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

namespace test_runtime {
namespace {

/// ns. Some runtimes count from 1970, which leaves a double too few bits for the fractions of a second.
constexpr XrTime first_display_time = 1'800'000'000'000'000'000;
constexpr XrSpaceLocationFlags orientation_only =
    XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT;
constexpr XrSpaceLocationFlags fully_tracked =
    orientation_only | XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_POSITION_TRACKED_BIT;

struct Space {
    std::string point;
    XrVector3f offset{};
};

struct Runtime {
    Progress status{.display_time = first_display_time};
    std::map<std::string, float> script;
    std::set<std::string> noted;
    bool asked_for_graphics = false;
    XrSession session = XR_NULL_HANDLE;
    GLXContext context = nullptr;  ///< The session's.
    float recenterings = 0.0f;
    std::map<XrSpace, Space> spaces;
};

Runtime runtime;

std::string file(const char* name) { return std::string(std::getenv("GAMBOL_XR_FOLDER")) + "/" + name; }

void read_script() {
    std::ifstream lines(file("script"));
    runtime.script.clear();
    std::string name;
    for (float value = 0.0f; lines >> name >> value;) {
        runtime.script[name] = value;
    }
}

/// The one move along the specification's diagram of states that leads toward what the script asks for.
XrSessionState next_state() {
    const XrSessionState state = runtime.status.state;
    const bool off = scripted("taken_off") > 0.0f || scripted("exit") > 0.0f;
    if (scripted("lost") > 0.0f) {
        return XR_SESSION_STATE_LOSS_PENDING;
    }
    switch (state) {
        case XR_SESSION_STATE_UNKNOWN: return XR_SESSION_STATE_IDLE;
        case XR_SESSION_STATE_IDLE:
            if (scripted("exit") > 0.0f) {
                return XR_SESSION_STATE_EXITING;
            }
            return off ? state : XR_SESSION_STATE_READY;
        case XR_SESSION_STATE_READY: return runtime.status.synchronized ? XR_SESSION_STATE_SYNCHRONIZED : state;
        case XR_SESSION_STATE_SYNCHRONIZED: return off ? XR_SESSION_STATE_STOPPING : XR_SESSION_STATE_VISIBLE;
        case XR_SESSION_STATE_VISIBLE:
            if (off) {
                return XR_SESSION_STATE_SYNCHRONIZED;
            }
            return scripted("unfocused") > 0.0f ? state : XR_SESSION_STATE_FOCUSED;
        case XR_SESSION_STATE_FOCUSED: return off || scripted("unfocused") > 0.0f ? XR_SESSION_STATE_VISIBLE : state;
        case XR_SESSION_STATE_STOPPING: return runtime.status.running ? state : XR_SESSION_STATE_IDLE;
        default: return state;
    }
}

XrResult poll_event(XrInstance /*instance*/, XrEventDataBuffer* event) {
    read_script();
    if (runtime.session == XR_NULL_HANDLE) {
        return XR_EVENT_UNAVAILABLE;
    }
    if (const XrSessionState state = next_state(); state != runtime.status.state) {
        runtime.status.state = state;
        note("state " + std::to_string(state));
        *reinterpret_cast<XrEventDataSessionStateChanged*>(event) = {
            XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED, nullptr, runtime.session, state, runtime.status.display_time};
        return XR_SUCCESS;
    }
    if (std::exchange(runtime.recenterings, scripted("recenterings")) != scripted("recenterings")) {
        *reinterpret_cast<XrEventDataReferenceSpaceChangePending*>(event) = {
            XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING, nullptr, runtime.session,
            scripted("no_stage") > 0.0f ? XR_REFERENCE_SPACE_TYPE_LOCAL : XR_REFERENCE_SPACE_TYPE_STAGE,
            runtime.status.display_time + frame_period()};
        return XR_SUCCESS;
    }
    return XR_EVENT_UNAVAILABLE;
}

/// That of SteamVR, unless the script's "gl_major" and "gl_minor" give another.
XrVersion least_gl_version() {
    const auto part = [](const char* name) { return static_cast<XrVersion>(scripted(name)); };
    return part("gl_major") > 0 ? XR_MAKE_VERSION(part("gl_major"), part("gl_minor"), 0) : XR_MAKE_VERSION(4, 3, 0);
}

XrResult create_session(XrInstance /*instance*/, const XrSessionCreateInfo* info, XrSession* session) {
    const auto* binding = static_cast<const XrGraphicsBindingOpenGLXlibKHR*>(info->next);
    if (!runtime.asked_for_graphics) {
        return refuse(XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING, "a session before the graphics requirements");
    }
    if (binding == nullptr || binding->xDisplay == nullptr || binding->glxFBConfig == nullptr ||
        binding->visualid == 0 || binding->glxDrawable == 0 || binding->glxContext == nullptr ||
        binding->glxContext != glXGetCurrentContext()) {
        return refuse(XR_ERROR_GRAPHICS_DEVICE_INVALID, "an incomplete graphics binding");
    }
    if (version_asked_for(binding->glxContext) < least_gl_version()) {
        return refuse(XR_ERROR_GRAPHICS_DEVICE_INVALID, "a context older than the graphics requirements");
    }
    runtime.context = binding->glxContext;
    *session = runtime.session = new_handle<XrSession>();
    return XR_SUCCESS;
}

XrResult begin_session(XrSession /*session*/, const XrSessionBeginInfo* /*info*/) {
    if (runtime.status.running || runtime.status.state != XR_SESSION_STATE_READY) {
        return refuse(runtime.status.running ? XR_ERROR_SESSION_RUNNING : XR_ERROR_SESSION_NOT_READY,
                      "xrBeginSession when not ready");
    }
    runtime.status.running = true;
    return XR_SUCCESS;
}

XrResult end_session(XrSession /*session*/) {
    if (!runtime.status.running || runtime.status.state != XR_SESSION_STATE_STOPPING) {
        return refuse(XR_ERROR_SESSION_NOT_STOPPING, "xrEndSession when not stopping");
    }
    runtime.status.running = runtime.status.synchronized = false;
    abandon_frame();
    return XR_SUCCESS;
}

XrResult create_reference_space(XrSession /*session*/, const XrReferenceSpaceCreateInfo* info, XrSpace* space) {
    const XrReferenceSpaceType kind = info->referenceSpaceType;
    if (kind == XR_REFERENCE_SPACE_TYPE_STAGE && scripted("no_stage") > 0.0f) {
        return refuse(XR_ERROR_REFERENCE_SPACE_UNSUPPORTED, "a stage where there is none");
    }
    XrVector3f offset = info->poseInReferenceSpace.position;
    offset.y += kind == XR_REFERENCE_SPACE_TYPE_LOCAL ? scripted("head.y") : 0.0f;
    *space = add_space(kind == XR_REFERENCE_SPACE_TYPE_VIEW ? "head" : "floor", offset);
    return XR_SUCCESS;
}

/// Nothing turns, which keeps poses to sums. A part of a pose that is not valid holds nonsense, as it may.
XrSpaceLocation location_of(const Space& space, XrSpace base) {
    const Space& origin = runtime.spaces.at(base);
    const bool hidden = space.point != "head" && runtime.status.state != XR_SESSION_STATE_FOCUSED;
    const float nonsense = std::nanf("");
    XrSpaceLocation found{.pose = {{}, {nonsense, nonsense, nonsense}}};
    if (hidden || scripted(space.point + ".lost") > 0.0f) {
        return found;
    }
    found.pose.orientation.w = 1.0f;
    found.locationFlags = scripted(space.point + ".position_lost") > 0.0f ? orientation_only : fully_tracked;
    if (found.locationFlags == fully_tracked) {
        found.pose.position = {scripted(space.point + ".x") + space.offset.x - origin.offset.x,
                               scripted(space.point + ".y") + space.offset.y - origin.offset.y,
                               scripted(space.point + ".z") + space.offset.z - origin.offset.z};
    }
    return found;
}

XrResult locate_space(XrSpace space, XrSpace base, XrTime time, XrSpaceLocation* location) {
    if (time <= 0 || time != runtime.status.display_time) {
        return refuse(XR_ERROR_TIME_INVALID, "a pose for other than the predicted display time");
    }
    const XrSpaceLocation found = location_of(runtime.spaces.at(space), base);
    location->locationFlags = found.locationFlags;
    location->pose = found.pose;
    return XR_SUCCESS;
}

XrResult locate_views(XrSession /*session*/, const XrViewLocateInfo* info, XrViewState* state, std::uint32_t capacity,
                      std::uint32_t* count, XrView* views) {
    if (info->displayTime != runtime.status.display_time) {
        return refuse(XR_ERROR_TIME_INVALID, "views for other than the predicted display time");
    }
    std::vector<XrView> eyes;
    for (const float side : {-1.0f, 1.0f}) {
        const XrSpaceLocation found = location_of({"head", {0.032f * side, 0.0f, 0.0f}}, info->space);
        state->viewStateFlags = found.locationFlags;
        eyes.push_back({XR_TYPE_VIEW, nullptr, found.pose, {-0.8f, 0.8f, 0.75f, -0.85f}});
    }
    return list(eyes, capacity, count, views);
}

std::vector<XrExtensionProperties> offered_extensions() {
    read_script();
    std::vector<XrExtensionProperties> offered{
        {XR_TYPE_EXTENSION_PROPERTIES, nullptr, XR_KHR_OPENGL_ENABLE_EXTENSION_NAME, 1}};
    if (scripted("no_reverb") == 0.0f) {
        offered.push_back(
            {XR_TYPE_EXTENSION_PROPERTIES, nullptr, XR_EXT_HP_MIXED_REALITY_CONTROLLER_EXTENSION_NAME, 1});
    }
    return offered;
}

XrResult create_instance(const XrInstanceCreateInfo* info, XrInstance* instance) {
    runtime = {};
    forget_actions();
    abandon_frame();
    const XrVersion version = info->applicationInfo.apiVersion;
    if (XR_VERSION_MAJOR(version) != 1 || XR_VERSION_MINOR(version) != 0) {
        return refuse(XR_ERROR_API_VERSION_UNSUPPORTED, "a version of OpenXR other than 1.0");
    }
    const std::vector<XrExtensionProperties> offered = offered_extensions();
    for (const std::string name : std::span(info->enabledExtensionNames, info->enabledExtensionCount)) {
        if (std::ranges::none_of(offered,
                                 [&](const XrExtensionProperties& one) { return name == one.extensionName; })) {
            return refuse(XR_ERROR_EXTENSION_NOT_PRESENT, name + " was not offered");
        }
        runtime.status.extensions.push_back(name);
    }
    if (dlopen("libXrApiLayer_core_validation.so", RTLD_LAZY | RTLD_NOLOAD) != nullptr) {
        note("under the validation layer");
    }
    *instance = new_handle<XrInstance>();
    return XR_SUCCESS;
}

XrResult destroy_instance(XrInstance /*instance*/) {
    if (runtime.context != nullptr && runtime.context != glXGetCurrentContext()) {
        return refuse(XR_ERROR_GRAPHICS_DEVICE_INVALID, "the session outlived its context");
    }
    note("instance destroyed");
    return XR_SUCCESS;
}

XrResult get_function(XrInstance instance, const char* name, PFN_xrVoidFunction* function);

Functions instance_functions() {
    return {
        {"xrGetInstanceProcAddr", erased<PFN_xrGetInstanceProcAddr>(get_function)},
        {"xrEnumerateInstanceExtensionProperties",
         erased<PFN_xrEnumerateInstanceExtensionProperties>(
             [](auto, auto... out) { return list(offered_extensions(), out...); })},
        {"xrCreateInstance", erased<PFN_xrCreateInstance>(create_instance)},
        {"xrDestroyInstance", erased<PFN_xrDestroyInstance>(destroy_instance)},
        {"xrGetSystem", erased<PFN_xrGetSystem>([](auto, auto, XrSystemId* system) {
             *system = 1;
             return scripted("unplugged") > 0.0f ? XR_ERROR_FORM_FACTOR_UNAVAILABLE : XR_SUCCESS;
         })},
        {"xrGetOpenGLGraphicsRequirementsKHR",
         erased<PFN_xrGetOpenGLGraphicsRequirementsKHR>([](auto, auto, auto* needs) {
             needs->minApiVersionSupported = least_gl_version();
             needs->maxApiVersionSupported = XR_MAKE_VERSION(4, 6, 0);
             runtime.asked_for_graphics = true;
             return XR_SUCCESS;
         })},
        {"xrEnumerateViewConfigurationViews",
         erased<PFN_xrEnumerateViewConfigurationViews>([](auto, auto, auto, auto... out) {
             const XrViewConfigurationView view{
                 XR_TYPE_VIEW_CONFIGURATION_VIEW, nullptr, eye_side, largest_side, eye_side, largest_side, 1, 1};
             return list<XrViewConfigurationView>({view, view}, out...);
         })},
        {"xrEnumerateEnvironmentBlendModes",
         erased<PFN_xrEnumerateEnvironmentBlendModes>([](auto, auto, auto, auto... out) {
             return list<XrEnvironmentBlendMode>({XR_ENVIRONMENT_BLEND_MODE_OPAQUE}, out...);
         })},
        {"xrPollEvent", erased<PFN_xrPollEvent>(poll_event)},
    };
}

Functions session_functions() {
    return {
        {"xrCreateSession", erased<PFN_xrCreateSession>(create_session)},
        {"xrBeginSession", erased<PFN_xrBeginSession>(begin_session)},
        {"xrEndSession", erased<PFN_xrEndSession>(end_session)},
        {"xrEnumerateReferenceSpaces", erased<PFN_xrEnumerateReferenceSpaces>([](auto, auto... out) {
             std::vector kinds{XR_REFERENCE_SPACE_TYPE_VIEW, XR_REFERENCE_SPACE_TYPE_LOCAL,
                               XR_REFERENCE_SPACE_TYPE_STAGE};
             kinds.resize(scripted("no_stage") > 0.0f ? 2 : 3);
             return list(kinds, out...);
         })},
        {"xrCreateReferenceSpace", erased<PFN_xrCreateReferenceSpace>(create_reference_space)},
        {"xrLocateSpace", erased<PFN_xrLocateSpace>(locate_space)},
        {"xrLocateViews", erased<PFN_xrLocateViews>(locate_views)},
    };
}

XrResult get_function(XrInstance /*instance*/, const char* name, PFN_xrVoidFunction* function) {
    static const Functions all = [] {
        Functions functions = instance_functions();
        functions.merge(session_functions());
        functions.merge(action_functions());
        functions.merge(frame_functions());
        return functions;
    }();
    *function = all.contains(name) ? all.at(name) : nullptr;
    return *function != nullptr ? XR_SUCCESS : XR_ERROR_FUNCTION_UNSUPPORTED;
}

}  // namespace

Progress& status() { return runtime.status; }

float scripted(const std::string& name) { return runtime.script.contains(name) ? runtime.script.at(name) : 0.0f; }

void note(const std::string& line) {
    if (runtime.noted.insert(line).second) {
        std::ofstream(file("log"), std::ios::app) << line << '\n';
    }
}

XrResult refuse(XrResult result, const std::string& what) {
    note("VIOLATION: " + what);
    return result;
}

XrSpace add_space(const std::string& point, XrVector3f offset) {
    return runtime.spaces.emplace(new_handle<XrSpace>(), Space{point, offset}).first->first;
}

/// The loader's request. Its own header is not part of the SDK's packages.
struct Negotiation {
    int type;
    std::uint32_t version;
    std::size_t size;
    std::uint32_t interface_version;
    XrVersion api_version;
    PFN_xrGetInstanceProcAddr get_function;
};

extern "C" XrResult xrNegotiateLoaderRuntimeInterface(const void* /*loader*/, Negotiation* request) {
    request->interface_version = 1;
    request->api_version = XR_CURRENT_API_VERSION;
    request->get_function = get_function;
    return XR_SUCCESS;
}

}  // namespace test_runtime
