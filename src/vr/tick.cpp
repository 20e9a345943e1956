#include "vr/tick.hpp"

namespace gambol::vr::detail {

Proportions::Proportions(const Settings& settings) : size(settings.height / reference_height) {
    const float scale = settings.scale_with_proportions ? size : 1.0f;
    strength = scale * scale * scale;
    pace = std::sqrt(scale);
    mass_scale = settings.mass * strength / reference_mass;
    sphere_radius = settings.rig.sphere_radius * size;
    trunk_radius = settings.rig.trunk_radius * size;
    head_radius = settings.rig.head_radius * size;
    neck = settings.rig.neck_length * size;
    step_height = settings.step_height * size;
    walkable_cosine = portable::cos(radians(settings.max_walkable_slope));

    const CrouchLevels& given = settings.levels;
    const float pelvis = settings.use_leg_ratio ? settings.leg_ratio * settings.height : settings.pelvis_height * size;
    const auto scaled = [&](const Posture& posture) {
        return Posture{settings.height * (posture.height / given.standing.height), posture.pelvis_back * size,
                       pelvis * (posture.pelvis_height / given.standing.pelvis_height)};
    };
    const float tiptoe = settings.tiptoe_max_offset * size;
    levels = {Posture{settings.height + tiptoe, 0.0f, pelvis + tiptoe},
              scaled(given.standing),
              scaled(given.slight),
              scaled(given.medium),
              scaled(given.deep),
              scaled(given.max)};
}

Posture Proportions::posture_at(float height) const {
    std::size_t below = 1;
    while (below + 1 < levels.size() && levels[below].height > height) {
        ++below;
    }
    const Posture& low = levels[below];
    const Posture& high = levels[below - 1];
    const float fraction = saturate((height - low.height) / (high.height - low.height));
    return {height, mix(low.pelvis_back, high.pelvis_back, fraction),
            mix(low.pelvis_height, high.pelvis_height, fraction)};
}

float heading_of(Quat head) {
    const Vec3 forward = forward_of(head);
    const Vec3 ahead = forward - up_of(head) * (forward.y * std::abs(forward.y));
    return portable::atan2(-ahead.x, -ahead.z);
}

}  // namespace gambol::vr::detail
