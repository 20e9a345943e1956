#pragma once

#include <mutex>
#include <shared_mutex>
#include <unordered_map>
#include <vector>

#include "world/baked_shape.hpp"

class btCollisionObject;  // NOLINT(readability-identifier-naming)
class btCollisionShape;   // NOLINT(readability-identifier-naming)
class btConvexShape;      // NOLINT(readability-identifier-naming)

namespace gambol::bullet {

/// Which part of a shape some geometry came from. The numbers are those of a `Face`.
struct Piece {
    const btCollisionShape* shape = nullptr;
    int part = -1;
    int index = -1;
};

/// Turns Bullet's shapes into geometry. Any number of threads may use one at once.
class ShapeReader {
public:
    /// Reports the parts of `shape` that touch `box`.
    void report(const btCollisionShape& shape, const Aabb& box, GeometrySink& sink);
    /// The piece nearest to `point`. It has no shape if none is within `surface_reach`.
    [[nodiscard]] Piece piece_near(const btCollisionShape& shape, Vec3 point);
    /// Works out the faces of every hull and distance field in `shape`.
    void prepare(const btCollisionShape& shape);
    /// Not while another thread uses it.
    void forget_hulls() {
        hulls_.clear();
        distance_fields_.clear();
    }

private:
    struct Walk;

    [[nodiscard]] std::span<const Triangle> faces_of(const btConvexShape& shape);
    [[nodiscard]] const BakedShape& mesh_of(const btCollisionShape& distance_field);

    std::shared_mutex hulls_lock_;
    /// By a hash of the points, and not by address, so an edited or a new shape never gets another's faces.
    std::unordered_map<std::uint64_t, std::vector<Triangle>> hulls_;
    std::unordered_map<std::uint64_t, std::shared_ptr<const BakedShape>> distance_fields_;
    /// A GImpact shape writes to itself as it is read.
    std::recursive_mutex gimpact_lock_;
};

/// The up direction, in its object's frame, of a height field that is alone or the one child of a compound. Nothing for
/// other shapes.
[[nodiscard]] std::optional<Vec3> height_field_up(const btCollisionShape& shape);

/// Changes when the object is given another shape, or its shape another scale or other children.
[[nodiscard]] std::uint64_t shape_key_of(const btCollisionObject& object);

}  // namespace gambol::bullet
