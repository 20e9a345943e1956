#pragma once

// Platforms that follow a timetable. The games move them, and `gambol check` rides them.

#include <gambol/core/easing.hpp>
#include <gambol/io/level.hpp>

namespace gambol::app {

/// A kinematic body that moves back and forth, and may spin.
struct MovingPlatform {
    BodyId body{};
    Pose home{};
    Vec3 travel{};        ///< m, from `home` to the far end.
    float period = 8.0f;  ///< s, there and back.
    float rest = 0.15f;   ///< The fraction of the period for which it waits at each end.
    float spin = 0.0f;    ///< rad/s about +Y.
};

/// How far the platform is from its home, in metres, `seconds` after the start.
[[nodiscard]] inline Vec3 offset_at(const MovingPlatform& platform, double seconds) {
    const auto phase = static_cast<float>(std::fmod(seconds / platform.period, 1.0));
    const float out = 1.0f - std::abs(2.0f * phase - 1.0f);
    return platform.travel * ease(Easing::sine_in_out, (out - platform.rest) / (1.0f - 2.0f * platform.rest));
}

[[nodiscard]] inline Pose pose_at(const MovingPlatform& platform, double seconds) {
    const auto angle = static_cast<float>(std::fmod(seconds * platform.spin, 2.0 * pi));
    return {platform.home.position + offset_at(platform, seconds),
            from_axis_angle(unit_y, angle) * platform.home.rotation};
}

/// Reads the custom properties `travel` and `period` of a level's node, which inherits them from its parent. Other
/// tools write properties of these names too, so a value that makes no sense is left out and passed to `warn`.
[[nodiscard]] inline MovingPlatform platform_of(const io::Level& level, std::size_t node,
                                                FunctionRef<void(const Error&)> warn) {
    const auto read = [&](const FieldInfo& info, auto& value) {
        const io::Document properties = io::inherited_properties(level, node, info.name);
        if (const Result<void> done = properties.has(info.name) ? properties.read_key(info, value) : Result<void>{};
            !done) {
            warn(done.error());
        }
    };
    MovingPlatform platform{.rest = 0.12f};
    read({"travel", "m", between(-1e4, 1e4)}, platform.travel);
    read({"period", "s", between(0.5, 1e4)}, platform.period);
    return platform;
}

}  // namespace gambol::app
