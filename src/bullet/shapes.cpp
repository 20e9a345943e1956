// The margin of a box or a cylinder lies inside its outline, and the outline is what counts here. That of a hull, a
// cone or a mesh lies outside the points that the game gave and draws, and is left out.

#include "bullet/shapes.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <BulletCollision/CollisionDispatch/btCollisionObject.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btConeShape.h>
#include <BulletCollision/CollisionShapes/btConvex2dShape.h>
#include <BulletCollision/CollisionShapes/btConvexTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btMultiSphereShape.h>
#include <BulletCollision/CollisionShapes/btScaledBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/CollisionShapes/btUniformScalingShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>

#include <algorithm>

#include "bullet/convert.hpp"
#include "bullet/distance_field.hpp"
#include "world/boxes.hpp"
#include "world/convex_hull.hpp"
#include "world/nearest_piece.hpp"
#include "world/shape_frame.hpp"

namespace gambol::bullet {
namespace {

/// m. An endless plane is reported as cubes of this size, because one huge solid would lose precision.
constexpr float plane_tile = 512.0f;
/// How many of them lie each way from the plane's origin.
constexpr float plane_tiles = 64.0f;

template <class Derived> const Derived& as(const btCollisionShape& shape) { return static_cast<const Derived&>(shape); }

Aabb bounds_of(const btCollisionShape& shape) {
    btVector3 min;
    btVector3 max;
    shape.getAabb(btTransform::getIdentity(), min, max);
    // Some shapes turn their box inside out under a negative scale.
    return merged(merged(empty_aabb, from_bullet(min)), from_bullet(max));
}

ShapeFrame frame_of(const btTransform& transform) {
    const btMatrix3x3& basis = transform.getBasis();
    return {from_bullet(basis.getColumn(0)), from_bullet(basis.getColumn(1)), from_bullet(basis.getColumn(2)),
            from_bullet(transform.getOrigin())};
}

Vec3 along(int axis, btScalar distance) { return on_axis(axis, static_cast<float>(distance)); }

/// Null unless `shape` is a GImpact compound, which is concave by its type but has children in place of triangles.
const btGImpactShapeInterface* as_gimpact_compound(const btCollisionShape& shape) {
    const bool is_one = shape.getShapeType() == GIMPACT_SHAPE_PROXYTYPE &&
                        as<btGImpactShapeInterface>(shape).getGImpactShapeType() == CONST_GIMPACT_COMPOUND_SHAPE;
    return is_one ? &as<btGImpactShapeInterface>(shape) : nullptr;
}

void for_each_mesh_corner(const btStridingMeshInterface& mesh, FunctionRef<void(Vec3)> visit) {
    struct Corners final : btInternalTriangleIndexCallback {
        explicit Corners(FunctionRef<void(Vec3)> callback) : visit(callback) {}

        void internalProcessTriangleIndex(btVector3* corners, int /*part*/, int /*index*/) override {
            std::for_each_n(corners, 3, [&](const btVector3& corner) { visit(from_bullet(corner)); });
        }

        FunctionRef<void(Vec3)> visit;
    };
    Corners corners(visit);
    const btVector3 far = to_bullet(splat(BT_LARGE_FLOAT));
    mesh.InternalProcessAllTriangles(&corners, -far, far);
}

/// Calls `visit` with the corners of a polyhedron, or with the farthest points of any other shape in 218 directions.
template <class Visit> void for_each_corner(const btConvexShape& shape, const Visit& visit) {
    if (shape.getShapeType() == CONVEX_TRIANGLEMESH_SHAPE_PROXYTYPE) {
        // It is a polyhedron that claims to have no vertices.
        for_each_mesh_corner(*as<btConvexTriangleMeshShape>(shape).getMeshInterface(), visit);
        return;
    }
    if (shape.isPolyhedral()) {
        const auto& polyhedron = as<btPolyhedralConvexShape>(shape);
        for (int index = 0; index < polyhedron.getNumVertices(); ++index) {
            btVector3 corner;
            polyhedron.getVertex(index, corner);
            visit(from_bullet(corner));
        }
        return;
    }
    constexpr int reach = 3;
    constexpr int side = 2 * reach + 1;
    for (int cell = 0; cell < side * side * side; ++cell) {
        const int steps[] = {cell % side - reach, cell / side % side - reach, cell / (side * side) - reach};
        if (std::max({std::abs(steps[0]), std::abs(steps[1]), std::abs(steps[2])}) == reach) {
            const Vec3 way{static_cast<float>(steps[0]), static_cast<float>(steps[1]), static_cast<float>(steps[2])};
            visit(from_bullet(shape.localGetSupportingVertex(to_bullet(normalized(way)))));
        }
    }
}

std::vector<Triangle> hull_of(const btConvexShape& shape) {
    std::vector<Vec3> corners;
    for_each_corner(shape, [&](Vec3 corner) { corners.push_back(corner); });
    MeshShape hull = convex_hull(corners);
    if (hull.triangles.empty()) {
        // A flat hull owes all its thickness to its margin.
        const btScalar margin = std::max(shape.getMargin(), btScalar(0.001));
        std::vector<Vec3> thickened;
        for (const Vec3 corner : corners) {
            for (int axis = 0; axis < 3; ++axis) {
                thickened.insert(thickened.end(), {corner - along(axis, margin), corner + along(axis, margin)});
            }
        }
        hull = convex_hull(thickened);
    }
    return triangles_of(hull);
}

/// Other threads may go on reading `made` while this one makes what it lacks.
template <class Value, class Make>
const Value& find_or_make(std::unordered_map<std::uint64_t, Value>& made, std::uint64_t key, std::shared_mutex& guard,
                          const Make& make) {
    {
        const std::shared_lock lock(guard);
        if (const auto found = made.find(key); found != made.end()) {
            return found->second;
        }
    }
    Value value = make();
    const std::scoped_lock lock(guard);
    return made.try_emplace(key, std::move(value)).first->second;
}

/// Passes on the triangles of a part that lies at `frame`.
class PlacedTriangles final : public GeometrySink {
public:
    PlacedTriangles(const ShapeFrame& frame, GeometrySink& sink) : frame_(frame), batch_(sink) {}

private:
    void triangles(std::span<const Triangle> triangles) override {
        for (const Triangle& triangle : triangles) {
            batch_.add(frame_.triangle(triangle));
        }
    }
    void convex(std::span<const Triangle> /*faces*/) override {}
    void round(const RoundSolid& /*solid*/) override {}
    void cylinder(const CylinderSolid& /*solid*/) override {}

    const ShapeFrame& frame_;
    TriangleBatch batch_;
};

/// Which axis a cylinder or cone lies along, which its bounds may not show.
int axis_of(const btCollisionShape& shape) {
    switch (shape.getShapeType()) {
        case CYLINDER_SHAPE_PROXYTYPE: return as<btCylinderShape>(shape).getUpAxis();
        case CONE_SHAPE_PROXYTYPE: return as<btConeShape>(shape).getConeUpIndex();
        default: return 0;
    }
}

/// For `prepare`, which wants only the side effect.
struct Discard final : GeometrySink {
    void triangles(std::span<const Triangle> /*triangles*/) override {}
    void convex(std::span<const Triangle> /*faces*/) override {}
    void round(const RoundSolid& /*solid*/) override {}
    void cylinder(const CylinderSolid& /*solid*/) override {}
};

}  // namespace

/// Goes down through a shape's children, and reports its leaves.
struct ShapeReader::Walk {
    ShapeReader& reader;
    Aabb box;
    GeometrySink& sink;
    Piece* current = nullptr;  ///< If given, it names each piece as that reaches the sink.

    void visit(const btCollisionShape& shape, const ShapeFrame& frame) const {
        if (current != nullptr) {
            current->shape = &shape;
        }
        switch (shape.getShapeType()) {
            case EMPTY_SHAPE_PROXYTYPE: return;
            case STATIC_PLANE_PROXYTYPE: return half_space(as<btStaticPlaneShape>(shape), frame);
            case UNIFORM_SCALING_SHAPE_PROXYTYPE: {
                const auto& scaled = as<btUniformScalingShape>(shape);
                const auto factor = static_cast<float>(scaled.getUniformScalingFactor());
                return visit(*scaled.getChildShape(), frame * ShapeFrame::scaling(splat(factor)));
            }
            case CONVEX_2D_SHAPE_PROXYTYPE: return visit(*as<btConvex2dShape>(shape).getChildShape(), frame);
            case SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE:
                return visit(*as<btScaledBvhTriangleMeshShape>(shape).getChildShape(),
                             frame * ShapeFrame::scaling(from_bullet(shape.getLocalScaling())));
            default: break;
        }
        const std::optional<Aabb> wanted = frame.part_of(box, bounds_of(shape));
        if (!wanted) {
            return;
        }
        if (shape.isCompound()) {
            compound(as<btCompoundShape>(shape), frame, *wanted);
        } else if (shape.isConvex()) {
            solid(as<btConvexShape>(shape), frame);
        } else if (const btGImpactShapeInterface* parts = as_gimpact_compound(shape)) {
            for (int index = 0; index < parts->getNumChildShapes(); ++index) {
                child(*parts, index, frame);
            }
        } else if (is_distance_field(shape)) {
            PlacedTriangles placed(frame, sink);
            reader.mesh_of(shape).report(*wanted, placed);
        } else if (shape.getShapeType() == GIMPACT_SHAPE_PROXYTYPE) {
            const std::scoped_lock lock(reader.gimpact_lock_);
            surface(as<btConcaveShape>(shape), frame, *wanted);
        } else if (shape.isConcave()) {
            surface(as<btConcaveShape>(shape), frame, *wanted);
        }
    }

    template <class Compound> void child(const Compound& shape, int index, const ShapeFrame& frame) const {
        if (current != nullptr) {
            *current = {.index = index};
        }
        visit(*shape.getChildShape(index), frame * frame_of(shape.getChildTransform(index)));
    }

    void children(const btCompoundShape& shape, const btDbvtNode& node, const ShapeFrame& frame,
                  const Aabb& wanted) const {
        if (!overlaps({from_bullet(node.volume.Mins()), from_bullet(node.volume.Maxs())}, wanted)) {
            return;
        }
        if (node.isleaf()) {
            child(shape, node.dataAsInt, frame);
        } else {
            children(shape, *node.childs[0], frame, wanted);
            children(shape, *node.childs[1], frame, wanted);
        }
    }

    void compound(const btCompoundShape& shape, const ShapeFrame& frame, const Aabb& wanted) const {
        if (const btDbvt* tree = shape.getDynamicAabbTree(); tree != nullptr && tree->m_root != nullptr) {
            children(shape, *tree->m_root, frame, wanted);
            return;
        }
        for (int index = 0; index < shape.getNumChildShapes(); ++index) {
            child(shape, index, frame);
        }
    }

    void solid(const btConvexShape& shape, const ShapeFrame& frame) const {
        // Only a uniform scale reaches a convex shape from outside; it holds any other itself.
        const auto scaled = [&](btScalar radius) { return static_cast<float>(radius) * length(frame.x); };
        switch (shape.getShapeType()) {
            case BOX_SHAPE_PROXYTYPE:
                return report_box(frame, from_bullet(as<btBoxShape>(shape).getHalfExtentsWithMargin()), sink);
            case SPHERE_SHAPE_PROXYTYPE: {
                const float radius = scaled(as<btSphereShape>(shape).getRadius());
                return sink.round({frame.origin, frame.origin, radius, radius});
            }
            case CAPSULE_SHAPE_PROXYTYPE: {
                const auto& capsule = as<btCapsuleShape>(shape);
                const Vec3 top = along(capsule.getUpAxis(), capsule.getHalfHeight());
                const float radius = scaled(capsule.getRadius());
                return sink.round({frame.point(-top), frame.point(top), radius, radius});
            }
            case CYLINDER_SHAPE_PROXYTYPE: {
                const auto& cylinder = as<btCylinderShape>(shape);
                const int axis = cylinder.getUpAxis();
                const Vec3 top = along(axis, cylinder.getHalfExtentsWithMargin()[axis]);
                const float radius = scaled(cylinder.getRadius());
                return sink.cylinder({frame.point(-top), frame.point(top), radius, radius});
            }
            case CONE_SHAPE_PROXYTYPE: {
                const auto& cone = as<btConeShape>(shape);
                const Vec3 tip = along(cone.getConeUpIndex(), cone.getHeight() / 2);
                return sink.cylinder({frame.point(-tip), frame.point(tip), scaled(cone.getRadius()), 0.0f});
            }
            case TRIANGLE_SHAPE_PROXYTYPE: {
                const btVector3* corners = as<btTriangleShape>(shape).m_vertices1;
                const Triangle triangle{from_bullet(corners[0]), from_bullet(corners[1]), from_bullet(corners[2])};
                return report_thick_triangle(frame.triangle(triangle), 0.0f, sink);
            }
            case MULTI_SPHERE_SHAPE_PROXYTYPE: {
                const auto& spheres = as<btMultiSphereShape>(shape);
                const Vec3 scale = from_bullet(shape.getLocalScaling());
                const int last = spheres.getSphereCount() - 1;
                if ((last != 0 && last != 1) || scale != splat(scale.x)) {
                    break;
                }
                const auto center = [&](int index) {
                    return frame.point(from_bullet(spheres.getSpherePosition(index)) * scale.x);
                };
                return sink.round({center(0), center(last), scaled(spheres.getSphereRadius(0) * scale.x),
                                   scaled(spheres.getSphereRadius(last) * scale.x)});
            }
            default: break;
        }
        hull(reader.faces_of(shape), frame);
    }

    void hull(std::span<const Triangle> faces, const ShapeFrame& frame) const {
        static_assert(2 * max_convex_points <= GeometrySink::max_listed_faces, "n corners make at most 2n - 4 faces");
        if (!faces.empty()) {
            sink.listed_convex(faces.size(), [&](std::size_t index) { return frame.triangle(faces[index]); });
        }
    }

    /// Bullet's plane is solid behind.
    void half_space(const btStaticPlaneShape& shape, const ShapeFrame& frame) const {
        const Vec3 normal = from_bullet(shape.getPlaneNormal());
        const Vec3 across = any_perpendicular(normal);
        const ShapeFrame plane = frame * ShapeFrame{across, normal, cross(across, normal),
                                                    normal * static_cast<float>(shape.getPlaneConstant())};
        const float reach = plane_tile * plane_tiles;
        const std::optional<Aabb> wanted = plane.part_of(box, {{-reach, -plane_tile, -reach}, {reach, 0.0f, reach}});
        if (!wanted || wanted->min.y > 0.0f) {
            return;
        }
        // Tile 0 is centred on the origin, where most of a game takes place.
        const auto tile = [](float place) {
            return static_cast<int>(std::clamp(std::round(place / plane_tile), -plane_tiles, plane_tiles));
        };
        for (int x = tile(wanted->min.x); x <= tile(wanted->max.x); ++x) {
            for (int z = tile(wanted->min.z); z <= tile(wanted->max.z); ++z) {
                const Vec3 center = Vec3{static_cast<float>(x), -0.5f, static_cast<float>(z)} * plane_tile;
                report_box(plane * ShapeFrame{.origin = center}, splat(0.5f * plane_tile), sink);
            }
        }
    }

    /// A mesh, a height field or a concave shape of the game's own.
    void surface(const btConcaveShape& shape, const ShapeFrame& frame, const Aabb& wanted) const {
        struct Gather final : btTriangleCallback {
            Gather(const Walk& walking, const ShapeFrame& placing, const Aabb& within, bool inside_out)
                : walk(walking), frame(placing), wanted(within), mirrored(inside_out), batch(walking.sink) {}

            void processTriangle(btVector3* corners, int part, int index) override {
                const Triangle own{from_bullet(corners[0]), from_bullet(corners[mirrored ? 2 : 1]),
                                   from_bullet(corners[mirrored ? 1 : 2])};
                if (!overlaps(box_around(own), wanted)) {
                    return;
                }
                const Triangle triangle = placed ? frame.triangle(own) : own;
                if (walk.current == nullptr) {
                    batch.add(triangle);
                } else {
                    *walk.current = {walk.current->shape, part, index};
                    walk.sink.triangles({&triangle, 1});
                }
            }

            const Walk& walk;
            const ShapeFrame& frame;
            const Aabb& wanted;
            bool mirrored;
            bool placed = frame != ShapeFrame{};
            TriangleBatch batch;
        };
        Gather gather(*this, frame, wanted, ShapeFrame::scaling(from_bullet(shape.getLocalScaling())).mirrors());
        shape.processAllTriangles(&gather, to_bullet(wanted.min), to_bullet(wanted.max));
    }
};

void ShapeReader::report(const btCollisionShape& shape, const Aabb& box, GeometrySink& sink) {
    Walk{*this, box, sink}.visit(shape, {});
}

Piece ShapeReader::piece_near(const btCollisionShape& shape, Vec3 point) {
    Piece current;
    Piece found;
    const auto keep = [&] { found = current; };
    NearestPiece nearest(point, keep);
    Walk{*this, nearest.box(), nearest, &current}.visit(shape, {});
    return found;
}

void ShapeReader::prepare(const btCollisionShape& shape) {
    const auto prepare_children = [this](const auto& compound) {
        for (int index = 0; index < compound.getNumChildShapes(); ++index) {
            prepare(*compound.getChildShape(index));
        }
    };
    if (shape.isConvex() || is_distance_field(shape)) {
        Discard discard;
        report(shape, bounds_of(shape), discard);
    } else if (shape.isCompound()) {
        prepare_children(as<btCompoundShape>(shape));
    } else if (const btGImpactShapeInterface* parts = as_gimpact_compound(shape)) {
        prepare_children(*parts);
    }
}

std::span<const Triangle> ShapeReader::faces_of(const btConvexShape& shape) {
    std::uint64_t key = fold_into_key(0, along(0, shape.getMargin()));
    for_each_corner(shape, [&](Vec3 corner) { key = fold_into_key(key, corner); });
    return find_or_make(hulls_, key, hulls_lock_, [&] { return hull_of(shape); });
}

const BakedShape& ShapeReader::mesh_of(const btCollisionShape& distance_field) {
    const Aabb bounds = bounds_of(distance_field);
    return *find_or_make(distance_fields_, distance_field_key(distance_field, bounds), hulls_lock_,
                         [&] { return bake(distance_field_mesh(distance_field, bounds), splat(1.0f)); });
}

std::optional<Vec3> height_field_up(const btCollisionShape& shape) {
    if (shape.getShapeType() == TERRAIN_SHAPE_PROXYTYPE) {
        return on_axis(as<btHeightfieldTerrainShape>(shape).getUpAxis(), 1.0f);
    }
    if (!shape.isCompound() || as<btCompoundShape>(shape).getNumChildShapes() != 1) {
        return std::nullopt;
    }
    const auto& compound = as<btCompoundShape>(shape);
    const std::optional<Vec3> up = height_field_up(*compound.getChildShape(0));
    return up ? std::optional(frame_of(compound.getChildTransform(0)).direction(*up)) : std::nullopt;
}

/// An address will not do, since a new shape may be given that of one just freed. A simple solid is known by its
/// measures. For any other shape this trusts only the object's count of changes, though moving it raises that too.
std::uint64_t shape_key_of(const btCollisionObject& object) {
    const btCollisionShape& shape = *object.getCollisionShape();
    const Aabb bounds = bounds_of(shape);
    const int type = shape.getShapeType();
    std::uint64_t key = fold_into_key(fold_into_key(static_cast<std::uint64_t>(type), bounds.min), bounds.max);
    key = fold_into_key(key, from_bullet(shape.getLocalScaling()));
    if (type == BOX_SHAPE_PROXYTYPE || type == SPHERE_SHAPE_PROXYTYPE || type == CAPSULE_SHAPE_PROXYTYPE ||
        type == CYLINDER_SHAPE_PROXYTYPE || type == CONE_SHAPE_PROXYTYPE) {
        return fold_into_key(key + static_cast<std::uint64_t>(axis_of(shape)), along(0, shape.getMargin()));
    }
    const int children_changed = shape.isCompound() ? as<btCompoundShape>(shape).getUpdateRevision() : 0;
    return key + (static_cast<std::uint64_t>(children_changed) << 32U) +
           static_cast<std::uint32_t>(object.getUpdateRevisionInternal());
}

}  // namespace gambol::bullet
