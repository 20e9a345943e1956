#include "shell/kit/pieces.hpp"

#include <gambol/core/easing.hpp>

namespace gambol::app {

ColliderDescription block(Vec3 min, Vec3 max, const Surface& surface, const Pose& frame) {
    return {BoxShape{max - min}, {to_world(frame, (min + max) * 0.5f), frame.rotation}, surface};
}

ColliderDescription wedge(Vec3 min, Vec3 max, Vec3 rise, const Pose& frame) {
    ConvexShape shape;
    for (const float x : {min.x, max.x}) {
        for (const float z : {min.z, max.z}) {
            shape.points.push_back({x, min.y, z});
            if (const Vec3 top{x, max.y, z}; dot(top - (min + max) * 0.5f, rise) > 0.0f) {
                shape.points.push_back(top);
            }
        }
    }
    return {shape, frame};
}

BodyId add_fixed(const ColliderDescription& collider, Color color, Stage& stage, MeshBuilder& look) {
    look.color(color).collider(collider);
    return *stage.add({collider});
}

Pose pose_at(const Shuttle& shuttle, double seconds) {
    const auto phase = static_cast<float>(std::fmod(seconds / shuttle.period, 1.0));
    const float out = 1.0f - std::abs(2.0f * phase - 1.0f);
    const float share = ease(Easing::sine_in_out, (out - shuttle.rest) / (1.0f - 2.0f * shuttle.rest));
    const auto angle = static_cast<float>(std::fmod(seconds * shuttle.spin, 2.0 * pi));
    return {shuttle.home.position + shuttle.travel * share, from_axis_angle(unit_y, angle) * shuttle.home.rotation};
}

void move_shuttles(std::span<const Shuttle> shuttles, double seconds, float dt, Stage& stage) {
    for (const Shuttle& shuttle : shuttles) {
        stage.move_kinematic(shuttle.body, pose_at(shuttle, seconds), dt);
    }
}

}  // namespace gambol::app
