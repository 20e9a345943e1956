#pragma once

// An OpenXR runtime with no headset. It refuses what the specification forbids, and calls out of order above all.
//
// The folder named by GAMBOL_XR_FOLDER holds its two files. "script" has a name and a number on each line, and is read
// again at each poll for events. "log" gets a line for whatever a test may want to wait for, and one that starts with
// VIOLATION for each refusal.

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <openxr/openxr.h>

namespace test_runtime {

struct Progress {
    XrSessionState state = XR_SESSION_STATE_UNKNOWN;  ///< The last that the application has been told of.
    XrTime display_time = 0;                          ///< The last that was predicted.
    bool running = false;
    bool synchronized = false;              ///< A frame has ended since the session began.
    std::vector<std::string> extensions{};  ///< Those that the application enabled.
};

inline constexpr std::uint32_t eye_side = 96;  ///< Pixels that are recommended.
inline constexpr std::uint32_t largest_side = 1024;

Progress& status();
/// 0 unless the script gives it.
float scripted(const std::string& name);
/// Each line is written only once.
void note(const std::string& line);
XrResult refuse(XrResult result, const std::string& what);

template <class Item>
XrResult list(const std::vector<Item>& items, std::uint32_t capacity, std::uint32_t* count, Item* out) {
    *count = static_cast<std::uint32_t>(items.size());
    if (capacity != 0 && capacity < items.size()) {
        return refuse(XR_ERROR_SIZE_INSUFFICIENT, "a list that is too short");
    }
    std::copy_n(items.begin(), capacity == 0 ? 0 : items.size(), out);
    return XR_SUCCESS;
}

/// Handles are numbers that are never used twice.
template <class Handle> Handle new_handle() {
    static std::uintptr_t last = 0x1000;
    return reinterpret_cast<Handle>(++last);  // NOLINT(performance-no-int-to-ptr)
}

/// Gives a space whose origin is the point of the script that has this name.
XrSpace add_space(const std::string& point, XrVector3f offset);

using Functions = std::map<std::string, PFN_xrVoidFunction>;

/// The type `Declared` checks the function's signature against the specification's.
template <class Declared> PFN_xrVoidFunction erased(Declared function) {
    return reinterpret_cast<PFN_xrVoidFunction>(function);
}

// actions.cpp
Functions action_functions();
void forget_actions();

// frames.cpp
Functions frame_functions();
/// As the end of a session does. The swapchains stay.
void abandon_frame();
/// ns. The script's "rate" is in Hz; 90 without one.
XrDuration frame_period();

// driver.cpp
XrVersion version_asked_for(const void* context);

}  // namespace test_runtime
