#include "shell/kit/pieces.hpp"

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

void move_platforms(std::span<const MovingPlatform> platforms, double seconds, float dt, Stage& stage) {
    for (const MovingPlatform& platform : platforms) {
        stage.move_kinematic(platform.body, pose_at(platform, seconds), dt);
    }
}

}  // namespace gambol::app
