#include "jolt/faces.hpp"

#include "jolt/convert.hpp"

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include "jolt/shapes.hpp"
#include "world/nearest_piece.hpp"

namespace gambol::jolt {
namespace {

/// The piece that a ball goes deepest into is the one nearest to its centre.
struct Deepest final : JPH::CollideShapeCollector {
    void AddHit(const JPH::CollideShapeResult& hit) override { offer(hit.mSubShapeID2, hit.mPenetrationDepth); }

    void offer(const JPH::SubShapeID& other, float its_depth) {
        if (!piece || its_depth > depth) {
            piece = other;
            depth = its_depth;
        }
    }

    std::optional<JPH::SubShapeID> piece;
    float depth = 0.0f;  ///< m
};

/// Goes through the leaves of a shape that are near a point in its frame.
class LeafSearch final : public JPH::TransformedShapeCollector {
public:
    explicit LeafSearch(JPH::Vec3Arg point) : point_(point) {}

    void AddHit(const JPH::TransformedShape& leaf) override {
        const JPH::Mat44 placement =
            JPH::Mat44::sRotationTranslation(leaf.mShapeRotation, JPH::Vec3(leaf.mShapePositionCOM));
        if (leaf.mShape->GetType() == JPH::EShapeType::Convex) {
            measure_solid(leaf, placement);
            return;
        }
        JPH::SphereShape ball(surface_reach);
        ball.SetEmbedded();
        JPH::CollideShapeSettings settings;
        settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
        settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
        JPH::CollisionDispatch::sCollideShapeVsShape(&ball, leaf.mShape, JPH::Vec3::sOne(), leaf.GetShapeScale(),
                                                     JPH::Mat44::sTranslation(point_), placement, {},
                                                     leaf.mSubShapeIDCreator, settings, deepest);
    }

    Deepest deepest;

private:
    /// Jolt's own test between two solids takes more stack than a step has left.
    void measure_solid(const JPH::TransformedShape& leaf, JPH::Mat44Arg placement) {
        const JPH::Vec3 scale = leaf.GetShapeScale();
        const JPH::Vec3 local =
            (placement.InversedRotationTranslation() * point_) / scale + leaf.mShape->GetCenterOfMass();
        bool is_nearest = false;
        const auto note = [&] { is_nearest = true; };
        NearestPiece nearest(from_jolt(local), note);
        report_shape(*leaf.mShape, nearest.box(), nearest);
        if (is_nearest) {
            deepest.offer(leaf.mSubShapeIDCreator.GetID(),
                          surface_reach - nearest.distance() * scale.Abs().ReduceMin());
        }
    }

    JPH::Vec3 point_;
};

std::optional<JPH::SubShapeID> piece_near(const JPH::Shape& shape, Vec3 point) {
    const JPH::Vec3 center = to_jolt(point) - shape.GetCenterOfMass();
    LeafSearch search(center);
    shape.CollectTransformedShapes({center, surface_reach}, JPH::Vec3::sZero(), JPH::Quat::sIdentity(),
                                   JPH::Vec3::sOne(), {}, search, {});
    return search.deepest.piece;
}

}  // namespace

std::optional<Face> face_near(const JPH::Body& body, Vec3 point) {
    const JPH::Shape& shape = *body.GetShape();
    const std::optional<JPH::SubShapeID> piece = piece_near(shape, point);
    if (!piece) {
        return std::nullopt;
    }
    JPH::SubShapeID within;
    const JPH::Shape* leaf = shape.GetLeafShape(*piece, within);
    const bool is_mesh = leaf != nullptr && leaf->GetSubType() == JPH::EShapeSubType::Mesh;
    return Face{body, *shape.GetMaterial(*piece),
                is_mesh ? static_cast<const JPH::MeshShape*>(leaf)->GetTriangleUserData(within) : 0};
}

}  // namespace gambol::jolt
