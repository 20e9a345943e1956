// Jolt centres every shape on its centre of mass, so that is where each frame here has its origin. A convex radius only
// rounds off edges inside a shape's outline, and is left out, as Jolt's own rays leave it out.

#include "jolt/shapes.hpp"

#include "jolt/convert.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>
#include <Jolt/Physics/Collision/Shape/TriangleShape.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "core/compiler.hpp"
#include "world/boxes.hpp"
#include "world/shape_frame.hpp"

namespace gambol::jolt {
namespace {

using Kind = JPH::EShapeSubType;

/// A hull of Jolt's greatest number of points has no more triangles than this.
constexpr std::size_t max_hull_faces = 2 * JPH::ConvexHullShape::cMaxPointsInHull;
/// m², of three faces. A ray whose box is smaller meets few triangles, and needs no help.
constexpr float small_box_area = 8.0f;

template <class Derived> const Derived& as(const JPH::Shape& shape) { return static_cast<const Derived&>(shape); }

/// Where the shape inside a decorated one lies.
ShapeFrame inner_frame(const JPH::Shape& decorated) {
    switch (decorated.GetSubType()) {
        case Kind::Scaled: return ShapeFrame::scaling(from_jolt(as<JPH::ScaledShape>(decorated).GetScale()));
        case Kind::RotatedTranslated:
            return ShapeFrame::rigid(from_jolt(as<JPH::RotatedTranslatedShape>(decorated).GetRotation()));
        case Kind::OffsetCenterOfMass:
            return {.origin = -from_jolt(as<JPH::OffsetCenterOfMassShape>(decorated).GetOffset())};
        default: return {};
    }
}

/// Calls `visit` with Jolt's triangles near `box`, some at a time, once the shape has been turned by `rotation` and
/// moved by `offset`.
template <class Visit>
void for_each_batch(const JPH::Shape& shape, const Aabb& box, Quat rotation, Vec3 offset, const Visit& visit) {
    constexpr int batch = 2 * JPH::Shape::cGetTrianglesMinTrianglesRequested;
    static_assert(sizeof(Triangle) == 3 * sizeof(JPH::Float3));
    JPH::Shape::GetTrianglesContext context;
    JPH::Float3 corners[3 * batch];
    FixedVector<Triangle, batch> triangles;
    shape.GetTrianglesStart(context, to_jolt(box), to_jolt(offset), to_jolt(rotation), JPH::Vec3::sOne());
    while (const int count = shape.GetTrianglesNext(context, batch, corners)) {
        std::memcpy(static_cast<void*>(triangles.data()), corners, count * sizeof(Triangle));
        visit(std::span(triangles.data(), count));
    }
}

template <class Visit>
void for_each_triangle(const JPH::Shape& shape, const Aabb& box, Quat rotation, Vec3 offset, const Visit& visit) {
    for_each_batch(shape, box, rotation, offset,
                   [&](std::span<Triangle> triangles) { std::ranges::for_each(triangles, visit); });
}

/// Goes down through a shape's decorations and parts, and reports its leaves.
struct Walk {
    Aabb box;
    GeometrySink& sink;
    RayCaster* caster = nullptr;  ///< The sink again, if it is casting a ray.

    void visit(const JPH::Shape& shape, const ShapeFrame& frame) const {
        if (shape.GetType() == JPH::EShapeType::Decorated) {
            visit(*as<JPH::DecoratedShape>(shape).GetInnerShape(), frame * inner_frame(shape));
            return;
        }
        const Aabb bounds = from_jolt(shape.GetLocalBounds());
        if (!overlaps(bounds, bounds) || !overlaps(frame.box(bounds), box)) {
            return;
        }
        switch (shape.GetType()) {
            case JPH::EShapeType::Empty: break;
            case JPH::EShapeType::Convex: solid(shape, frame, bounds); break;
            case JPH::EShapeType::Compound: compound(as<JPH::CompoundShape>(shape), frame, bounds); break;
            case JPH::EShapeType::Plane: half_space(as<JPH::PlaneShape>(shape), frame); break;
            default:
                if (caster == nullptr || !cast_along_ray(shape, frame, bounds)) {
                    surface(shape, frame, bounds, box);
                }
        }
    }

    void compound(const JPH::CompoundShape& shape, const ShapeFrame& frame, const Aabb& bounds) const {
        constexpr int capacity = 128;
        JPH::uint found[capacity];
        const int count = shape.GetIntersectingSubShapes(to_jolt(*frame.part_of(box, bounds)), found, capacity);
        // A full list may have left parts out, and then each part is asked.
        const bool listed = count < capacity;
        for (JPH::uint index = 0; index < (listed ? static_cast<JPH::uint>(count) : shape.GetNumSubShapes()); ++index) {
            const JPH::CompoundShape::SubShape& part = shape.GetSubShape(listed ? found[index] : index);
            visit(*part.mShape,
                  frame * ShapeFrame::rigid(from_jolt(part.GetRotation()), from_jolt(part.GetPositionCOM())));
        }
    }

    void solid(const JPH::Shape& shape, const ShapeFrame& frame, const Aabb& bounds) const {
        // Jolt allows no scale that would make a round shape oval.
        const float scale = length(frame.x);
        const auto on_axis = [&](float height) { return frame.point(unit_y * height); };
        switch (shape.GetSubType()) {
            case Kind::Box: report_box(frame, from_jolt(as<JPH::BoxShape>(shape).GetHalfExtent()), sink); break;
            case Kind::Sphere: {
                const float radius = as<JPH::SphereShape>(shape).GetRadius() * scale;
                sink.round({frame.origin, frame.origin, radius, radius});
                break;
            }
            case Kind::Capsule: {
                const auto& capsule = as<JPH::CapsuleShape>(shape);
                const float half = capsule.GetHalfHeightOfCylinder();
                sink.round({on_axis(-half), on_axis(half), capsule.GetRadius() * scale, capsule.GetRadius() * scale});
                break;
            }
            case Kind::TaperedCapsule: {
                const auto& capsule = as<JPH::TaperedCapsuleShape>(shape);
                const float middle = -shape.GetCenterOfMass().GetY();
                sink.round({on_axis(middle - capsule.GetHalfHeight()), on_axis(middle + capsule.GetHalfHeight()),
                            capsule.GetBottomRadius() * scale, capsule.GetTopRadius() * scale});
                break;
            }
            case Kind::Cylinder: {
                const float radius = as<JPH::CylinderShape>(shape).GetRadius() * scale;
                sink.cylinder({on_axis(bounds.min.y), on_axis(bounds.max.y), radius, radius});
                break;
            }
            case Kind::TaperedCylinder: {
                const auto& cone = as<JPH::TaperedCylinderShape>(shape);
                sink.cylinder({on_axis(bounds.min.y), on_axis(bounds.max.y), cone.GetBottomRadius() * scale,
                               cone.GetTopRadius() * scale});
                break;
            }
            case Kind::Triangle: {
                const auto& corners = as<JPH::TriangleShape>(shape);
                const Triangle triangle{from_jolt(corners.GetVertex1()), from_jolt(corners.GetVertex2()),
                                        from_jolt(corners.GetVertex3())};
                report_thick_triangle(frame.triangle(triangle), corners.GetConvexRadius() * scale, sink);
                break;
            }
            case Kind::ConvexHull: hull(as<JPH::ConvexHullShape>(shape), frame); break;
            default: polyhedron(shape, frame, bounds);
        }
    }

    /// This and the next two are kept apart, so that only one of their large lists is on the stack at a time.
    [[GAMBOL_NOINLINE]] void hull(const JPH::ConvexHullShape& shape, const ShapeFrame& frame) const {
        FixedVector<Vec3, JPH::ConvexHullShape::cMaxPointsInHull> points;
        for (JPH::uint index = 0; index < shape.GetNumPoints(); ++index) {
            points.push_back(frame.point(from_jolt(shape.GetPoint(index))));
        }
        const JPH::uint flip = frame.mirrors() ? 1 : 0;
        FixedVector<std::array<std::uint8_t, 3>, max_hull_faces> faces;
        JPH::uint corners[JPH::ConvexHullShape::cMaxPointsInHull];
        const auto corner = [&](JPH::uint index) { return static_cast<std::uint8_t>(corners[index]); };
        for (JPH::uint face = 0; face < shape.GetNumFaces(); ++face) {
            const JPH::uint count = shape.GetFaceVertices(face, std::size(corners), corners);
            for (JPH::uint last = 2; last < count; ++last) {
                faces.push_back({corner(0), corner(last - 1 + flip), corner(last - flip)});
            }
        }
        sink.listed_convex(faces.size(), [&](std::size_t index) {
            return Triangle{points[faces[index][0]], points[faces[index][1]], points[faces[index][2]]};
        });
    }

    /// A convex shape of the game's own. One with too many faces to hold is reported as a surface.
    [[GAMBOL_NOINLINE]] void polyhedron(const JPH::Shape& shape, const ShapeFrame& frame, const Aabb& bounds) const {
        FixedVector<Triangle, max_hull_faces> faces;
        bool fits = true;
        for_each_triangle(shape, grown(bounds, 1.0f), {}, {},
                          [&](const Triangle& face) { fits = faces.push_back(frame.triangle(face)); });
        if (!fits) {
            surface(shape, frame, bounds, box);
        } else if (!faces.empty()) {
            sink.convex(faces);
        }
    }

    /// Jolt's plane is solid behind, and ends at its half extent.
    void half_space(const JPH::PlaneShape& shape, const ShapeFrame& frame) const {
        const Vec3 normal = from_jolt(shape.GetPlane().GetNormal());
        const Vec3 across = normalized(cross(normal, unit_y), unit_x);
        const float half = shape.GetHalfExtent();
        const ShapeFrame block{across, normal, cross(across, normal),
                               normal * (-shape.GetPlane().GetConstant() - half)};
        report_box(frame * block, splat(half), sink);
    }

    /// A mesh, a height field, a soft body or a shape of the game's own.
    [[GAMBOL_NOINLINE]] void surface(const JPH::Shape& shape, const ShapeFrame& frame, const Aabb& bounds,
                                     const Aabb& wanted) const {
        const auto inner = frame.part_of(wanted, bounds);
        if (!inner) {
            return;
        }
        const bool placed = frame != ShapeFrame{};
        for_each_batch(shape, *inner, {}, {}, [&](std::span<Triangle> triangles) {
            for (std::size_t index = 0; placed && index < triangles.size(); ++index) {
                triangles[index] = frame.triangle(triangles[index]);
            }
            sink.triangles(triangles);
        });
    }

    /// The box around a long slanting ray holds much of a level, and Jolt's own ray can slip between triangles. So this
    /// turns the surface until the ray lies along X in a thin box, finds the hit there, and then measures it unturned.
    /// False where the plain box must be used after all.
    [[nodiscard]] bool cast_along_ray(const JPH::Shape& shape, const ShapeFrame& frame, const Aabb& bounds) const {
        if (half_area(box) < small_box_area) {
            return false;
        }
        const ShapeFrame to_inner = frame.inverse();
        const Vec3 start = to_inner.point(caster->local_origin());
        const Vec3 travel = to_inner.direction(caster->local_travel());
        const float reach = length(travel);
        const float tolerance = 1e-5f * (reach + length(start));
        const Quat turn = rotation_between(normalized(travel, unit_x), unit_x);
        RayCaster rough({{-tolerance, 0.0, 0.0}, unit_x * (reach + 2.0f * tolerance)});
        rough.begin({});
        const Aabb needle = grown({{}, unit_x * (reach * caster->fraction())}, tolerance);
        for_each_triangle(shape, needle, turn, -rotate(turn, start), [&](const Triangle& triangle) {
            if (overlaps(box_around(triangle), needle)) {
                rough.triangles({&triangle, 1});
            }
        });
        if (!rough.hit()) {
            return true;
        }
        const auto fraction = static_cast<float>(rough.hit()->point.x) / reach;
        const Vec3 point = start + travel * fraction;
        surface(shape, frame, bounds, frame.box(grown({point, point}, 4.0f * tolerance)));
        return caster->hit() && caster->fraction() <= fraction + 4.0f * tolerance / reach;
    }
};

}  // namespace

void report_shape(const JPH::Shape& shape, const Aabb& box, GeometrySink& sink) {
    Walk{box, sink}.visit(shape, {.origin = from_jolt(shape.GetCenterOfMass())});
}

void cast_shape(const JPH::Shape& shape, RayCaster& caster) {
    Walk{caster.local_box(), caster, &caster}.visit(shape, {.origin = from_jolt(shape.GetCenterOfMass())});
}

std::optional<Vec3> height_field_up(const JPH::Shape& shape) {
    if (shape.GetType() != JPH::EShapeType::Decorated) {
        return shape.GetType() == JPH::EShapeType::HeightField ? std::optional(unit_y) : std::nullopt;
    }
    const std::optional<Vec3> up = height_field_up(*as<JPH::DecoratedShape>(shape).GetInnerShape());
    return up ? std::optional(inner_frame(shape).direction(*up)) : std::nullopt;
}

}  // namespace gambol::jolt
