#pragma once

#include <algorithm>

#include <gambol/character/settings.hpp>

namespace gambol::character::detail {

/// m, of the upright capsule that stands for a body.
struct BodySize {
    float radius = 0.0f;
    float height = 0.0f;
};

/// The root capsule if that collides. Otherwise the capsule is as thick as the thickest part, and reaches the highest.
[[nodiscard]] inline BodySize size_of(const Settings& settings) {
    if (settings.parts.empty() || settings.root_collides) {
        return {settings.radius, settings.height};
    }
    BodySize size;
    for (const Capsule& part : settings.parts) {
        size.radius = std::max(size.radius, part.radius);
        size.height = std::max({size.height, std::max(part.a.y, part.b.y) + part.radius, 2.0f * part.radius});
    }
    return size;
}

/// m that the parts span once they are tucked, when the root capsule is `root_height` (m) tall. They shrink as it does.
[[nodiscard]] inline float tucked_height_of(const Settings& settings, float root_height) {
    const BodySize size = size_of(settings);
    return std::max(root_height * (size.height / settings.height), 2.0f * size.radius);
}

}  // namespace gambol::character::detail
