#include "bullet/distance_field.hpp"

#include <BulletCollision/CollisionShapes/btSdfCollisionShape.h>

#include <algorithm>
#include <string_view>

#include "bullet/convert.hpp"
#include "world/shape_frame.hpp"

namespace gambol::bullet {
namespace {

/// Along each edge of the field's box.
constexpr int cells = 48;
/// With one more cell at each end, which closes a surface that reaches the edge.
constexpr int samples = cells + 3;

struct Sample {
    Vec3 point{};
    float distance = 0.0f;  ///< m; negative inside.
};

/// Where the field has no value is outside, by `otherwise` metres.
float distance_at(const btCollisionShape& shape, Vec3 point, float otherwise) {
    // The query changes nothing, though it is not const.
    auto& field = const_cast<btSdfCollisionShape&>(static_cast<const btSdfCollisionShape&>(shape));
    btScalar distance = 0;
    btVector3 normal;
    return field.queryPoint(to_bullet(point), distance, normal) ? static_cast<float>(distance) : otherwise;
}

Vec3 grid_point(const Aabb& bounds, int count, int x, int y, int z) {
    const Vec3 steps{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    return bounds.min + multiply_each(bounds.max - bounds.min, steps / static_cast<float>(count));
}

/// Adds the part of the surface that lies in one tetrahedron.
void march(const std::array<Sample, 4>& corners, MeshShape& mesh) {
    FixedVector<Sample, 4> in;
    FixedVector<Sample, 4> out;
    for (const Sample& corner : corners) {
        (corner.distance < 0.0f ? in : out).push_back(corner);
    }
    // Always from the inside out, so that the tetrahedra on either side of an edge find bit-identical points.
    const auto crossing = [&](std::size_t from, std::size_t to) {
        return mix(in[from].point, out[to].point, in[from].distance / (in[from].distance - out[to].distance));
    };
    const auto add = [&](Vec3 a, Vec3 b, Vec3 c) {
        const bool faces_out = dot(area_normal({a, b, c}), out[0].point - in[0].point) > 0.0f;
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.insert(mesh.vertices.end(), {a, faces_out ? b : c, faces_out ? c : b});
        mesh.triangles.push_back({first, first + 1, first + 2});
    };
    if (in.size() == 1) {
        add(crossing(0, 0), crossing(0, 1), crossing(0, 2));
    } else if (in.size() == 3) {
        add(crossing(0, 0), crossing(1, 0), crossing(2, 0));
    } else if (in.size() == 2) {
        add(crossing(0, 0), crossing(0, 1), crossing(1, 1));
        add(crossing(0, 0), crossing(1, 1), crossing(1, 0));
    }
}

}  // namespace

bool is_distance_field(const btCollisionShape& shape) {
    // It shares its type's number with the game's own concave shapes.
    return shape.getShapeType() == SDF_SHAPE_PROXYTYPE && std::string_view(shape.getName()) == "btSdfCollisionShape";
}

std::uint64_t distance_field_key(const btCollisionShape& shape, const Aabb& bounds) {
    constexpr int side = 3;
    std::uint64_t key = fold_into_key(fold_into_key(reinterpret_cast<std::uintptr_t>(&shape), bounds.min), bounds.max);
    for (int index = 0; index < side * side * side; ++index) {
        const Vec3 point =
            grid_point(bounds, side + 1, 1 + index % side, 1 + index / side % side, 1 + index / (side * side));
        key = fold_into_key(key, splat(distance_at(shape, point, 0.0f)));
    }
    return key;
}

MeshShape distance_field_mesh(const btCollisionShape& shape, const Aabb& bounds) {
    const float cell_size = length(bounds.max - bounds.min) / cells;
    constexpr int along_x = 1;
    constexpr int along_y = samples;
    constexpr int along_z = samples * samples;
    std::vector<Sample> grid(std::size_t{samples} * along_z);
    for (int index = 0; index < samples * along_z; ++index) {
        const Vec3 point =
            grid_point(bounds, cells, index % samples - 1, index / along_y % samples - 1, index / along_z - 1);
        grid[index] = {point, distance_at(shape, point, cell_size)};
    }
    MeshShape mesh;
    constexpr int diagonal = along_x + along_y + along_z;
    for (int index = 0; index + diagonal < samples * along_z; ++index) {
        if (index % samples == samples - 1 || index / along_y % samples == samples - 1) {
            continue;
        }
        // A cell is six tetrahedra: one for each order in which to take the three steps to its far corner.
        std::array steps{along_x, along_y, along_z};
        do {
            march({grid[index], grid[index + steps[0]], grid[index + steps[0] + steps[1]], grid[index + diagonal]},
                  mesh);
        } while (std::next_permutation(steps.begin(), steps.end()));
    }
    return mesh;
}

}  // namespace gambol::bullet
