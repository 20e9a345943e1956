#pragma once

// Error checks and conversions for OpenXR calls.

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <openxr/openxr.h>
#include <openxr/openxr_reflection.h>

#include <gambol/core/math.hpp>

namespace gambol::app::xr {

/// An error that ends the use of the headset. It is always caught inside headset.cpp.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

[[nodiscard]] inline std::string result_name(XrResult result) {
#define GAMBOL_XR_NAME(name, value) {name, #name},
    static constexpr std::pair<XrResult, const char*> names[] = {XR_LIST_ENUM_XrResult(GAMBOL_XR_NAME)};
#undef GAMBOL_XR_NAME
    for (const auto& [known, name] : names) {
        if (known == result) {
            return name;
        }
    }
    return std::to_string(result);
}

inline XrResult check(const char* call, XrResult result) {
    if (XR_FAILED(result)) {
        throw Failure(std::string(call) + " gave " + result_name(result));
    }
    return result;
}

/// Asks for a list's length and then for the list. `call` takes a capacity, a pointer to the count and the items.
template <class Item, class Call> std::vector<Item> enumerate(const char* name, const Item& blank, const Call& call) {
    std::uint32_t count = 0;
    check(name, call(0U, &count, static_cast<Item*>(nullptr)));
    std::vector<Item> items(count, blank);
    check(name, call(count, &count, items.data()));
    items.resize(count);
    return items;
}

inline constexpr XrPosef identity{{0.0f, 0.0f, 0.0f, 1.0f}, {}};

[[nodiscard]] inline Pose to_pose(const XrPosef& pose) {
    return {{pose.position.x, pose.position.y, pose.position.z},
            {pose.orientation.x, pose.orientation.y, pose.orientation.z, pose.orientation.w}};
}

[[nodiscard]] inline XrPosef to_xr(const Pose& pose) {
    const Vec3 place = to_vec3(pose.position);
    return {{pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w}, {place.x, place.y, place.z}};
}

/// Returns the pose of `space` in `base`, or nothing while it is not tracked.
[[nodiscard]] inline std::optional<Pose> locate(XrSpace space, XrSpace base, XrTime time) {
    constexpr XrSpaceLocationFlags valid =
        XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT;
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION};
    check("xrLocateSpace", xrLocateSpace(space, base, time, &location));
    const Pose pose = to_pose(location.pose);
    return (location.locationFlags & valid) == valid && is_finite(pose) ? std::optional{pose} : std::nullopt;
}

}  // namespace gambol::app::xr
