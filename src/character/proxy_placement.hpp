#pragma once

// What the proxies of all back ends take from a character.

#include <gambol/character/character.hpp>

#include "world/placement.hpp"

namespace gambol::character::detail {

/// m/s. A velocity beyond this, or one that is not finite, would wreck what the proxy touches, and counts as none.
inline constexpr float max_proxy_speed = 1e4f;

struct ProxyPlacement {
    Pose pose{};
    Vec3 velocity{};  ///< m/s
    mover::Parts parts{};
};

/// Nothing for a pose that is not finite.
[[nodiscard]] inline std::optional<ProxyPlacement> proxy_placement(const Settings& settings, const State& state) {
    if (!is_in_world(state.pose.position) || !is_rotation(state.pose.rotation)) {
        return std::nullopt;
    }
    const bool has_height = state.started && std::isfinite(state.height);
    return ProxyPlacement{{state.pose.position, renormalized(state.pose.rotation)},
                          length(state.velocity) <= max_proxy_speed ? state.velocity : Vec3{},
                          has_height ? colliding_parts(settings, state) : colliding_parts(settings, settings.height)};
}

/// The placement of a new proxy, or the field at fault.
[[nodiscard]] inline Result<ProxyPlacement> first_proxy_placement(const Settings& settings, const State& state) {
    if (const Result<void> valid = validate(settings); !valid) {
        return valid.error();
    }
    if (const std::optional<ProxyPlacement> placement = proxy_placement(settings, state)) {
        return *placement;
    }
    return field_error("pose", "must have a finite position and a rotation of unit length");
}

/// Where an engine's capsule, which is centred and lies along Y, goes in the character's frame.
[[nodiscard]] inline Pose capsule_pose(const Capsule& part) {
    return {to_position(mix(part.a, part.b, 0.5f)), rotation_between(unit_y, normalized(part.b - part.a, unit_y))};
}

}  // namespace gambol::character::detail
