#include "shell/xr/controllers.hpp"

#include <cstdio>

namespace gambol::app::xr {
namespace {

using vr::Side;

/// What the game reads from either hand.
enum class Input : std::uint8_t {
    grip_pose,
    aim_pose,
    haptic,
    stick,
    stick_press,
    grip,
    trigger,
    a,
    b,
    menu,
    index_touch,
    thumb_touch,
    a_touch
};

struct Action {
    const char* name;
    const char* label;
    XrActionType type;
    vr::PerHand<Control> controls{};
};

constexpr XrActionType scalar = XR_ACTION_TYPE_FLOAT_INPUT;

/// In the order of `Input`.
constexpr Action actions[] = {
    {"grip_pose", "Hand", XR_ACTION_TYPE_POSE_INPUT},
    {"aim_pose", "Aim", XR_ACTION_TYPE_POSE_INPUT},
    {"haptic", "Vibration", XR_ACTION_TYPE_VIBRATION_OUTPUT},
    {"stick", "Stick", XR_ACTION_TYPE_VECTOR2F_INPUT, {Control::left_hand_stick, Control::right_hand_stick}},
    {"stick_press", "Stick press", scalar, {Control::left_hand_stick_press, Control::right_hand_stick_press}},
    {"grip", "Grip", scalar, {Control::left_hand_grip, Control::right_hand_grip}},
    {"trigger", "Trigger", scalar, {Control::left_hand_trigger, Control::right_hand_trigger}},
    {"a", "Lower button", scalar, {Control::left_hand_a, Control::right_hand_a}},
    {"b", "Upper button", scalar, {Control::left_hand_b, Control::right_hand_b}},
    {"menu", "Menu", scalar, {Control::left_hand_menu, Control::right_hand_menu}},
    {"index_touch", "Finger on the trigger", scalar, {Control::left_hand_index_touch, Control::right_hand_index_touch}},
    {"thumb_touch", "Thumb on the stick", scalar, {Control::left_hand_thumb_touch, Control::right_hand_thumb_touch}},
    {"a_touch", "Thumb on the lower button", scalar, {Control::left_hand_a_touch, Control::right_hand_a_touch}},
};

constexpr std::size_t index_of(Input input) { return static_cast<std::size_t>(input); }

/// The path of an input under each hand's path, or null if that hand lacks it.
struct Source {
    Source(Input its_input, const char* both) : input(its_input), paths{both, both} {}
    Source(Input its_input, const char* left, const char* right) : input(its_input), paths{left, right} {}

    Input input;
    vr::PerHand<const char*> paths;
};

/// An interaction profile: a kind of controller, and its inputs other than the poses and haptics that all have.
struct Profile {
    const char* path;
    std::vector<Source> sources;
    const char* extension = nullptr;  ///< The runtime knows the path only if this extension is enabled.
};

std::vector<Profile> profiles() {
    using enum Input;
    const Source thumbstick{stick, "input/thumbstick"};
    const Source thumbstick_click{stick_press, "input/thumbstick/click"};
    const Source trigger_value{trigger, "input/trigger/value"};
    return {
        {"oculus/touch_controller",
         {thumbstick,
          thumbstick_click,
          trigger_value,
          {grip, "input/squeeze/value"},
          {a, "input/x/click", "input/a/click"},
          {b, "input/y/click", "input/b/click"},
          {menu, "input/menu/click", nullptr},
          {index_touch, "input/trigger/touch"},
          {thumb_touch, "input/thumbstick/touch"},
          {a_touch, "input/x/touch", "input/a/touch"}}},
        {"valve/index_controller",
         {thumbstick,
          thumbstick_click,
          trigger_value,
          {grip, "input/squeeze/value"},
          {a, "input/a/click"},
          {b, "input/b/click"},
          {index_touch, "input/trigger/touch"},
          {thumb_touch, "input/thumbstick/touch"},
          {a_touch, "input/a/touch"}}},
        {"htc/vive_controller",
         {{stick, "input/trackpad"},
          {stick_press, "input/trackpad/click"},
          trigger_value,
          {grip, "input/squeeze/click"},
          {a, nullptr, "input/menu/click"},
          {menu, "input/menu/click", nullptr},
          {thumb_touch, "input/trackpad/touch"}}},
        // Windows Mixed Reality has a trackpad where others have two buttons.
        {"microsoft/motion_controller",
         {thumbstick,
          thumbstick_click,
          trigger_value,
          {grip, "input/squeeze/click"},
          {a, "input/trackpad/click"},
          {menu, "input/menu/click"},
          {a_touch, "input/trackpad/touch"}}},
        // The Reverb G2 senses no touches.
        {"hp/mixed_reality_controller",
         {thumbstick,
          thumbstick_click,
          trigger_value,
          {grip, "input/squeeze/value"},
          {a, "input/x/click", "input/a/click"},
          {b, "input/y/click", "input/b/click"},
          {menu, "input/menu/click"}},
         XR_EXT_HP_MIXED_REALITY_CONTROLLER_EXTENSION_NAME},
        // It has two buttons: one grabs, and the right hand's other one teleports.
        {"khr/simple_controller",
         {{grip, "input/select/click"},
          {stick_press, nullptr, "input/menu/click"},
          {menu, "input/menu/click", nullptr}}},
    };
}

std::string user_path(Side side) { return side == Side::left ? "/user/hand/left" : "/user/hand/right"; }

template <std::size_t Size> void copy_name(const char* text, char (&name)[Size]) {
    std::snprintf(name, Size, "%s", text);
}

}  // namespace

XrPath Controllers::path(const std::string& text) const {
    XrPath result = XR_NULL_PATH;
    check("xrStringToPath", xrStringToPath(instance_, text.c_str(), &result));
    return result;
}

Controllers::Controllers(const System& system, XrSession session)
    : instance_(system.instance()),
      session_(session),
      hands_{path(user_path(Side::left)), path(user_path(Side::right))} {
    XrActionSetCreateInfo set{XR_TYPE_ACTION_SET_CREATE_INFO};
    copy_name("body", set.actionSetName);
    copy_name("Body", set.localizedActionSetName);
    check("xrCreateActionSet", xrCreateActionSet(instance_, &set, &set_));
    const std::array both{hands_.left, hands_.right};
    for (const Action& action : actions) {
        XrActionCreateInfo info{.type = XR_TYPE_ACTION_CREATE_INFO,
                                .actionType = action.type,
                                .countSubactionPaths = 2,
                                .subactionPaths = both.data()};
        copy_name(action.name, info.actionName);
        copy_name(action.label, info.localizedActionName);
        check("xrCreateAction", xrCreateAction(set_, &info, &actions_.emplace_back()));
    }
    suggest_bindings(system);
    const XrSessionActionSetsAttachInfo attach{XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, nullptr, 1, &set_};
    check("xrAttachSessionActionSets", xrAttachSessionActionSets(session, &attach));
    for (const Side side : vr::both_sides) {
        for (const auto& [action, space] :
             {std::pair{Input::grip_pose, &grips_[side]}, {Input::aim_pose, &aims_[side]}}) {
            const XrActionSpaceCreateInfo info{XR_TYPE_ACTION_SPACE_CREATE_INFO, nullptr, actions_[index_of(action)],
                                               hands_[side], identity};
            check("xrCreateActionSpace", xrCreateActionSpace(session, &info, space));
        }
    }
}

void Controllers::suggest_bindings(const System& system) const {
    for (Profile& profile : profiles()) {
        if (profile.extension != nullptr && !system.has(profile.extension)) {
            continue;
        }
        profile.sources.insert(profile.sources.end(), {{Input::grip_pose, "input/grip/pose"},
                                                       {Input::aim_pose, "input/aim/pose"},
                                                       {Input::haptic, "output/haptic"}});
        std::vector<XrActionSuggestedBinding> bindings;
        for (const Source& source : profile.sources) {
            for (const Side side : vr::both_sides) {
                if (source.paths[side] != nullptr) {
                    bindings.push_back(
                        {actions_[index_of(source.input)], path(user_path(side) + "/" + source.paths[side])});
                }
            }
        }
        const XrInteractionProfileSuggestedBinding suggestion{
            XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, nullptr,
            path(std::string("/interaction_profiles/") + profile.path), static_cast<std::uint32_t>(bindings.size()),
            bindings.data()};
        // Ignore an unsupported profile, since the runtime may still support the player's controller.
        if (const XrResult result = xrSuggestInteractionProfileBindings(instance_, &suggestion);
            result != XR_ERROR_PATH_UNSUPPORTED) {
            check("xrSuggestInteractionProfileBindings", result);
        }
    }
}

void Controllers::release(Devices& devices) {
    for (const Action& action : actions) {
        devices.set(action.controls.left, Vec2{});
        devices.set(action.controls.right, Vec2{});
    }
    devices.tracked.left_hand = devices.tracked.right_hand = std::nullopt;
}

void Controllers::read(XrSpace play_space, XrTime time, bool focused, Devices& devices) const {
    const XrActiveActionSet active{set_, XR_NULL_PATH};
    const XrActionsSyncInfo sync{XR_TYPE_ACTIONS_SYNC_INFO, nullptr, 1, &active};
    if (!focused || check("xrSyncActions", xrSyncActions(session_, &sync)) == XR_SESSION_NOT_FOCUSED) {
        release(devices);
        return;
    }
    for (const Side side : vr::both_sides) {
        for (std::size_t index = 0; index < actions_.size(); ++index) {
            const XrActionStateGetInfo query{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, actions_[index], hands_[side]};
            if (actions[index].type == scalar) {
                XrActionStateFloat state{XR_TYPE_ACTION_STATE_FLOAT};
                check("xrGetActionStateFloat", xrGetActionStateFloat(session_, &query, &state));
                devices.set(actions[index].controls[side], state.isActive == XR_TRUE ? state.currentState : 0.0f);
            } else if (actions[index].type == XR_ACTION_TYPE_VECTOR2F_INPUT) {
                XrActionStateVector2f state{XR_TYPE_ACTION_STATE_VECTOR2F};
                check("xrGetActionStateVector2f", xrGetActionStateVector2f(session_, &query, &state));
                devices.set(actions[index].controls[side],
                            state.isActive == XR_TRUE ? Vec2{state.currentState.x, state.currentState.y} : Vec2{});
            }
        }
        // A pause releases every control. Reporting the grip on each frame keeps the player's hold on a ladder after a
        // resume.
        if (const Control squeeze = actions[index_of(Input::grip)].controls[side]; devices.down(squeeze)) {
            devices.report({squeeze, devices.value(squeeze)});
        }
        // The hand takes its position from the grip pose, and its rotation from the aim pose.
        const std::optional<Pose> grip = locate(grips_[side], play_space, time);
        const std::optional<Pose> aim = locate(aims_[side], play_space, time);
        (side == Side::left ? devices.tracked.left_hand : devices.tracked.right_hand) =
            grip && aim ? std::optional{Pose{grip->position, aim->rotation}} : std::nullopt;
    }
}

void Controllers::pulse(Side hand, const HeadsetLink::Pulse& pulse) const {
    const XrHapticActionInfo info{XR_TYPE_HAPTIC_ACTION_INFO, nullptr, actions_[index_of(Input::haptic)], hands_[hand]};
    const XrHapticVibration vibration{XR_TYPE_HAPTIC_VIBRATION, nullptr, static_cast<XrDuration>(pulse.seconds * 1e9f),
                                      XR_FREQUENCY_UNSPECIFIED, pulse.amplitude};
    check("xrApplyHapticFeedback",
          xrApplyHapticFeedback(session_, &info, reinterpret_cast<const XrHapticBaseHeader*>(&vibration)));
}

}  // namespace gambol::app::xr
