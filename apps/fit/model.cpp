#include "fit/model.hpp"

namespace gambol::app {
namespace {

constexpr double grain = 0.0001;  ///< m

}  // namespace

MeshShape surfaces_of(const io::Level& model) {
    MeshShape surfaces;
    for (const io::LevelCollider& collider : model.colliders) {
        if (is_zone(collider.description.surface)) {
            continue;
        }
        const MeshShape mesh = tessellate(collider.description.shape, collider.description.scale);
        const auto first = static_cast<std::uint32_t>(surfaces.vertices.size());
        for (const Vec3 vertex : mesh.vertices) {
            surfaces.vertices.push_back(to_vec3(to_world(collider.description.pose, vertex)));
        }
        for (const auto& [a, b, c] : mesh.triangles) {
            surfaces.triangles.push_back({first + a, first + b, first + c});
        }
    }
    return surfaces;
}

float rounded(float metres) { return static_cast<float>(std::round(metres / grain) * grain) + 0.0f; }

Vec3 rounded(Vec3 metres) { return {rounded(metres.x), rounded(metres.y), rounded(metres.z)}; }

Capsule rounded_outward(const Capsule& part) {
    return {rounded(part.a), rounded(part.b), rounded(part.radius + static_cast<float>(grain))};
}

}  // namespace gambol::app
