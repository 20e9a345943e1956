#include "jolt/faces.hpp"

#include "jolt/convert.hpp"

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

namespace gambol::jolt {
namespace {

/// The piece that a ball goes deepest into is the one nearest to its centre.
struct Deepest final : JPH::CollideShapeCollector {
    void AddHit(const JPH::CollideShapeResult& hit) override {
        if (!piece || hit.mPenetrationDepth > depth) {
            piece = hit.mSubShapeID2;
            depth = hit.mPenetrationDepth;
        }
    }

    std::optional<JPH::SubShapeID> piece;
    float depth = 0.0f;  ///< m
};

std::optional<JPH::SubShapeID> piece_near(const JPH::Shape& shape, Vec3 point) {
    JPH::SphereShape ball(surface_reach);
    ball.SetEmbedded();
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    Deepest deepest;
    JPH::CollisionDispatch::sCollideShapeVsShape(&ball, &shape, JPH::Vec3::sOne(), JPH::Vec3::sOne(),
                                                 JPH::Mat44::sTranslation(to_jolt(point) - shape.GetCenterOfMass()),
                                                 JPH::Mat44::sIdentity(), {}, {}, settings, deepest);
    return deepest.piece;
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
