#pragma once

#include "shell/xr/headset.hpp"
#include "shell/xr/system.hpp"

namespace gambol::app::xr {

/// The OpenXR actions of both hands. Their handles are destroyed with the instance.
class Controllers {
public:
    /// Suggests bindings for each kind of controller, and attaches the actions to `session`.
    Controllers(const System& system, XrSession session);

    /// Reads both controllers. Without input focus, every control is released and the hands are not tracked.
    void read(XrSpace play_space, XrTime time, bool focused, Devices& devices) const;
    void pulse(vr::Side hand, const HeadsetLink::Pulse& pulse) const;

    /// Lets go of every control of both hands.
    static void release(Devices& devices);

private:
    [[nodiscard]] XrPath path(const std::string& text) const;
    void suggest_bindings(const System& system) const;

    XrInstance instance_;
    XrSession session_;
    XrActionSet set_ = XR_NULL_HANDLE;
    std::vector<XrAction> actions_;
    vr::PerHand<XrPath> hands_;
    vr::PerHand<XrSpace> grips_;
    vr::PerHand<XrSpace> aims_;
};

}  // namespace gambol::app::xr
