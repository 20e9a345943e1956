// Paths, actions and their bindings. The script gives each input by its path, and "profile" picks the controller.

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime.hpp"

namespace test_runtime {
namespace {

/// The inputs of a kind of controller in OpenXR 1.0, beside the poses and the vibration that all have.
struct Profile {
    std::string path;
    std::string both;
    std::string left{};
    std::string right{};
    std::string extension{};  ///< That must be enabled.
};

const Profile profiles[] = {
    {"/interaction_profiles/oculus/touch_controller",
     "squeeze/value trigger/value trigger/touch thumbstick thumbstick/click thumbstick/touch",
     "x/click x/touch y/click y/touch menu/click", "a/click a/touch b/click b/touch"},
    {"/interaction_profiles/valve/index_controller",
     "a/click a/touch b/click b/touch squeeze/value squeeze/force trigger/click trigger/value trigger/touch thumbstick "
     "thumbstick/click thumbstick/touch trackpad trackpad/force trackpad/touch"},
    {"/interaction_profiles/htc/vive_controller",
     "squeeze/click menu/click trigger/click trigger/value trackpad trackpad/click trackpad/touch"},
    {"/interaction_profiles/khr/simple_controller", "select/click menu/click"},
    {"/interaction_profiles/microsoft/motion_controller",
     "menu/click squeeze/click trigger/value thumbstick thumbstick/click trackpad trackpad/click trackpad/touch"},
    {"/interaction_profiles/hp/mixed_reality_controller",
     "menu/click squeeze/value trigger/value thumbstick thumbstick/click", "x/click y/click", "a/click b/click",
     XR_EXT_HP_MIXED_REALITY_CONTROLLER_EXTENSION_NAME},
};

struct Actions {
    std::vector<std::string> paths;
    std::map<XrAction, XrActionType> types;
    std::map<std::string, std::vector<XrActionSuggestedBinding>> bindings;  ///< By profile.
    bool attached = false;
    bool synced = false;
};

Actions actions;

const std::string& text_of(XrPath path) { return actions.paths.at(path - 1); }

bool has_source(const Profile& profile, const std::string& path) {
    for (const auto& [hand, own] :
         {std::pair{"/user/hand/left/", profile.left}, {"/user/hand/right/", profile.right}}) {
        const std::string input = std::string(hand) + "input/";
        const std::string inputs = " grip/pose aim/pose " + profile.both + " " + own + " ";
        if (path == std::string(hand) + "output/haptic" ||
            (path.starts_with(input) && inputs.find(" " + path.substr(input.size()) + " ") != std::string::npos)) {
            return true;
        }
    }
    return false;
}

XrResult string_to_path(XrInstance /*instance*/, const char* text, XrPath* path) {
    if (std::ranges::find(actions.paths, text) == actions.paths.end()) {
        actions.paths.emplace_back(text);
    }
    *path = static_cast<XrPath>(std::ranges::find(actions.paths, text) - actions.paths.begin()) + 1;
    return XR_SUCCESS;
}

XrResult create_action(XrActionSet /*set*/, const XrActionCreateInfo* info, XrAction* action) {
    if (actions.attached) {
        return refuse(XR_ERROR_ACTIONSETS_ALREADY_ATTACHED, "an action made after attaching");
    }
    *action = new_handle<XrAction>();
    actions.types[*action] = info->actionType;
    return XR_SUCCESS;
}

XrResult suggest(XrInstance /*instance*/, const XrInteractionProfileSuggestedBinding* info) {
    const std::string& name = text_of(info->interactionProfile);
    const Profile* profile = std::ranges::find(profiles, name, &Profile::path);
    if (actions.attached) {
        return refuse(XR_ERROR_ACTIONSETS_ALREADY_ATTACHED, "bindings suggested after attaching");
    }
    if (profile == std::end(profiles) ||
        (!profile->extension.empty() && std::ranges::count(status().extensions, profile->extension) == 0)) {
        return refuse(XR_ERROR_PATH_UNSUPPORTED, name + " is not known, or its extension is not enabled");
    }
    const std::vector bindings(info->suggestedBindings, info->suggestedBindings + info->countSuggestedBindings);
    for (const XrActionSuggestedBinding& binding : bindings) {
        if (!has_source(*profile, text_of(binding.binding))) {
            return refuse(XR_ERROR_PATH_UNSUPPORTED, name + " has no " + text_of(binding.binding));
        }
    }
    actions.bindings[name] = bindings;
    note("bindings " + name);
    return XR_SUCCESS;
}

/// The path that the action is bound to in that hand, or nothing.
std::string source_of(XrAction action, XrPath hand) {
    for (const XrActionSuggestedBinding& binding :
         actions.bindings[profiles[static_cast<int>(scripted("profile"))].path]) {
        if (binding.action == action && text_of(binding.binding).starts_with(text_of(hand))) {
            return text_of(binding.binding);
        }
    }
    return {};
}

XrResult check_use(XrAction action, XrActionType type) {
    if (!actions.attached || !actions.synced) {
        return refuse(XR_ERROR_ACTIONSET_NOT_ATTACHED, "an action used before attaching and syncing");
    }
    return actions.types.at(action) == type ? XR_SUCCESS
                                            : refuse(XR_ERROR_ACTION_TYPE_MISMATCH, "an action of another type");
}

XrBool32 is_active(const std::string& source) {
    return !source.empty() && status().state == XR_SESSION_STATE_FOCUSED ? XR_TRUE : XR_FALSE;
}

XrResult get_float(XrSession /*session*/, const XrActionStateGetInfo* info, XrActionStateFloat* state) {
    const std::string source = source_of(info->action, info->subactionPath);
    state->isActive = is_active(source);
    state->currentState = scripted(source);
    return check_use(info->action, XR_ACTION_TYPE_FLOAT_INPUT);
}

XrResult get_vector(XrSession /*session*/, const XrActionStateGetInfo* info, XrActionStateVector2f* state) {
    const std::string source = source_of(info->action, info->subactionPath);
    state->isActive = is_active(source);
    state->currentState = {scripted(source + "/x"), scripted(source + "/y")};
    return check_use(info->action, XR_ACTION_TYPE_VECTOR2F_INPUT);
}

XrResult sync(XrSession /*session*/, const XrActionsSyncInfo* /*info*/) {
    if (!actions.attached) {
        return refuse(XR_ERROR_ACTIONSET_NOT_ATTACHED, "xrSyncActions before attaching");
    }
    actions.synced = true;
    return status().state == XR_SESSION_STATE_FOCUSED ? XR_SUCCESS : XR_SESSION_NOT_FOCUSED;
}

}  // namespace

void forget_actions() { actions = {}; }

Functions action_functions() {
    return {
        {"xrStringToPath", erased<PFN_xrStringToPath>(string_to_path)},
        {"xrCreateActionSet", erased<PFN_xrCreateActionSet>([](auto, auto, XrActionSet* set) {
             return (*set = new_handle<XrActionSet>(), XR_SUCCESS);
         })},
        {"xrCreateAction", erased<PFN_xrCreateAction>(create_action)},
        {"xrSuggestInteractionProfileBindings", erased<PFN_xrSuggestInteractionProfileBindings>(suggest)},
        {"xrAttachSessionActionSets", erased<PFN_xrAttachSessionActionSets>([](auto, auto) {
             return std::exchange(actions.attached, true)
                        ? refuse(XR_ERROR_ACTIONSETS_ALREADY_ATTACHED, "attached twice")
                        : XR_SUCCESS;
         })},
        {"xrCreateActionSpace",
         erased<PFN_xrCreateActionSpace>([](auto, const XrActionSpaceCreateInfo* info, XrSpace* space) {
             *space = add_space(text_of(info->subactionPath).ends_with("left") ? "left" : "right",
                                info->poseInActionSpace.position);
             return XR_SUCCESS;
         })},
        {"xrSyncActions", erased<PFN_xrSyncActions>(sync)},
        {"xrGetActionStateFloat", erased<PFN_xrGetActionStateFloat>(get_float)},
        {"xrGetActionStateVector2f", erased<PFN_xrGetActionStateVector2f>(get_vector)},
        {"xrApplyHapticFeedback", erased<PFN_xrApplyHapticFeedback>([](auto, const XrHapticActionInfo* info, auto) {
             note("pulse " + source_of(info->action, info->subactionPath));
             return check_use(info->action, XR_ACTION_TYPE_VIBRATION_OUTPUT);
         })},
    };
}

}  // namespace test_runtime
