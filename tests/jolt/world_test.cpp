// The Jolt back end over bodies that a game made itself, judged by Jolt's own rays.

#include "jolt/convert.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>
#include <Jolt/Physics/Collision/Shape/TriangleShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>

#include <gambol/core/random.hpp>
#include <gambol/world/queries.hpp>

#include "stage/jolt_stage.hpp"
#include "support/checks.hpp"
#include "support/geometry_log.hpp"

namespace gambol::test {
namespace {

using jolt::to_jolt;
using ShapeRef = JPH::RefConst<JPH::Shape>;

ShapeRef made(const JPH::ShapeSettings& settings) { return settings.Create().Get(); }

struct Named {
    const char* name;
    ShapeRef shape;
};

/// One of each shape that holds no other.
std::vector<Named> leaves() {
    const JPH::Array<JPH::Vec3> wedge{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, 0, 1.5f}, {2, 0, 1.5f}, {0, 1, 1.5f}};
    const JPH::TriangleList tent{{JPH::Float3{-1, 0, -1}, {0, 1, 1}, {0, 1, -1}},
                                 {JPH::Float3{0, 1, -1}, {0, 1, 1}, {1, 0, 1}}};
    std::array<float, 64> heights{};
    for (std::size_t sample = 0; sample < heights.size(); ++sample) {
        heights[sample] = sample == 27 ? JPH::HeightFieldShapeConstants::cNoCollisionValue : 0.1f * float(sample % 5);
    }
    return {{"box", made(JPH::BoxShapeSettings({1, 0.5f, 0.75f}))},
            {"sphere", made(JPH::SphereShapeSettings(0.8f))},
            {"capsule", made(JPH::CapsuleShapeSettings(0.7f, 0.5f))},
            {"tapered capsule", made(JPH::TaperedCapsuleShapeSettings(0.8f, 0.3f, 0.7f))},
            {"cylinder", made(JPH::CylinderShapeSettings(0.7f, 0.9f))},
            {"tapered cylinder", made(JPH::TaperedCylinderShapeSettings(0.8f, 0.3f, 1.0f, 0.0f))},
            {"cone", made(JPH::TaperedCylinderShapeSettings(0.8f, 0.0f, 1.0f, 0.0f))},
            {"hull", made(JPH::ConvexHullShapeSettings(wedge))},
            {"triangle", made(JPH::TriangleShapeSettings({-1, 0, -1}, {0, 0.5f, 2}, {2, 0, 0}))},
            {"mesh", made(JPH::MeshShapeSettings(tent))},
            {"height field", made(JPH::HeightFieldShapeSettings(heights.data(), {-1, 0, -1}, {0.4f, 1, 0.3f}, 8))},
            {"plane", made(JPH::PlaneShapeSettings(JPH::Plane(JPH::Vec3(0.6f, 0.8f, 0), 0.5f), nullptr, 50))}};
}

class JoltBodies : public testing::Test {
protected:
    JPH::BodyInterface& bodies() { return stage->system().GetBodyInterface(); }

    static JPH::BodyCreationSettings fixed(const JPH::Shape* shape, const Pose& pose = {}) {
        return {shape, to_jolt(pose.position), to_jolt(pose.rotation), JPH::EMotionType::Static,
                app::jolt_layer::fixed};
    }

    BodyId add(const JPH::BodyCreationSettings& settings) {
        return jolt::to_body_id(bodies().CreateAndAddBody(settings, JPH::EActivation::Activate));
    }

    /// Casts rays at the shape, alone in the world.
    void expect_rays_to_agree(const JPH::Shape* shape) {
        const BodyId body = add(fixed(shape, {{1, 2, 3}, from_euler({0.4f, 1.0f, -0.2f})}));
        const JPH::TransformedShape placed = bodies().GetTransformedShape(jolt::to_jolt_id(body));
        int hits = 0;
        int disputes = 0;
        int unseen = 0;
        for (int index = 0; index < 100; ++index) {
            const Position from = Position{1, 2, 3} + random.direction() * 9.0f;
            const Ray ray{from, (Position{1, 2, 3} + random.in_cube() * 1.2f - from) * 2.0f};
            JPH::RayCastResult theirs;
            const bool found = placed.CastRay({to_jolt(ray.origin), to_jolt(ray.travel)}, theirs);
            const auto ours = world.cast_ray(ray, {});
            hits += found ? 1 : 0;
            // Jolt finds hits on tapered shapes only to about a millimetre, so a grazing ray may go either way.
            disputes += found != ours.has_value() || (found && std::abs(ours->fraction - theirs.mFraction) > 3e-4f);
            if (ours && ours->fraction > 0.0f) {
                unseen += deepest_overlap(world, ours->point + ours->normal * 0.005f, {.radius = 0.01f}) ? 0 : 1;
            }
        }
        EXPECT_GT(hits, 5);
        EXPECT_LE(disputes, 1);
        EXPECT_EQ(unseen, 0) << "a small box around a hit must find the geometry too";
        stage->remove(body);
    }

    std::unique_ptr<app::JoltStage> stage = app::make_jolt_stage();
    jolt::JoltWorld& world = stage->jolt_world();
    Random random{1};
};

TEST_F(JoltBodies, OfEveryShapeAreWhereJoltHasThem) {
    for (const auto& [name, shape] : leaves()) {
        SCOPED_TRACE(name);
        expect_rays_to_agree(shape);
    }
    EXPECT_EQ(GeometryLog(world, add(fixed(made(JPH::EmptyShapeSettings())))).solids(), 0U);
}

TEST_F(JoltBodies, OfEveryShapeMayBeScaledTurnedAndOffset) {
    for (const auto& [name, shape] : leaves()) {
        SCOPED_TRACE(name);
        const JPH::Vec3 scale = shape->MakeScaleValid({-1.5f, 0.7f, 1.2f});
        const ShapeRef scaled = made(JPH::ScaledShapeSettings(shape, scale));
        const JPH::Quat turn = to_jolt(from_euler({0.2f, -0.5f, 0.9f}));
        const ShapeRef turned = made(JPH::RotatedTranslatedShapeSettings({0.3f, 0, -0.2f}, turn, scaled));
        expect_rays_to_agree(scaled);
        expect_rays_to_agree(made(JPH::OffsetCenterOfMassShapeSettings({1, 2, 3}, turned)));
        expect_rays_to_agree(made(JPH::ScaledShapeSettings(turned, {-1.3f, -1.3f, -1.3f})));
    }
}

TEST_F(JoltBodies, ThatAreHeightFieldsTurnedToAnyAxisHaveAnInside) {
    const std::array<float, 64> heights{};
    const ShapeRef field = made(JPH::HeightFieldShapeSettings(heights.data(), {-4, 0, -4}, JPH::Vec3::sOne(), 8));
    for (const Vec3 up : {unit_x, unit_y, unit_z}) {
        const JPH::Quat turn = to_jolt(rotation_between(unit_y, up));
        const BodyId body = add(fixed(made(JPH::RotatedTranslatedShapeSettings(JPH::Vec3::sZero(), turn, field))));
        const Position sunk = to_position(flatten(random.in_cube(), up) - up * 0.2f);
        const Overlap overlap = deepest_overlap(world, sunk, {.radius = 0.3f}).value();
        EXPECT_TRUE(within(1e-3f, overlap.normal, up));
        EXPECT_NEAR(overlap.depth, 0.5f, 1e-3f);
        stage->remove(body);
    }
}

TEST_F(JoltBodies, MayBeCompoundsOfCompounds) {
    JPH::StaticCompoundShapeSettings inner;
    for (const auto& [name, shape] : leaves()) {
        if (shape->GetType() != JPH::EShapeType::Plane) {
            const Vec3 place = random.in_cube() * 2.0f;
            inner.AddShape(to_jolt(place), to_jolt(from_rotation_vector(random.in_cube())), shape);
        }
    }
    JPH::MutableCompoundShapeSettings outer;
    outer.AddShape({1, 0, 0}, to_jolt(from_euler({1, 0, 0})), made(inner));
    outer.AddShape({-2, 0, 0}, JPH::Quat::sIdentity(),
                   made(JPH::ScaledShapeSettings(made(inner), {-0.5f, -0.5f, -0.5f})));
    expect_rays_to_agree(made(inner));
    expect_rays_to_agree(made(JPH::ScaledShapeSettings(made(outer), {0.8f, 0.8f, 0.8f})));
}

TEST_F(JoltBodies, ReportEveryPartOfALargeCompoundOnce) {
    JPH::StaticCompoundShapeSettings row;
    for (int part = 0; part < 300; ++part) {
        row.AddShape({static_cast<float>(part), 0, 0}, JPH::Quat::sIdentity(), made(JPH::SphereShapeSettings(0.25f)));
    }
    const BodyId body = add(fixed(made(row)));
    EXPECT_EQ(GeometryLog(world, body).rounds.size(), 300U);
    EXPECT_EQ(GeometryLog(world, body, {{9.5f, 0, 0}, {12.5f, 0, 0}}).rounds.size(), 3U);
}

TEST_F(JoltBodies, UnderAMirroringScaleStillFaceOutward) {
    for (const Named& leaf : leaves()) {
        const JPH::Vec3 scale = leaf.shape->MakeScaleValid({-2, 0.5f, 1});
        for (const auto& faces :
             GeometryLog(world, add(fixed(made(JPH::ScaledShapeSettings(leaf.shape, scale))))).hulls) {
            EXPECT_GT(volume_of(faces), 0.0f) << leaf.name;
        }
    }
}

TEST_F(JoltBodies, TellCachesOfANewOrEditedShape) {
    const BodyId body = add(fixed(made(JPH::SphereShapeSettings(1.0f))));
    const Collider first = world.find(body).value();
    bodies().SetShape(jolt::to_jolt_id(body), made(JPH::SphereShapeSettings(2.0f)), false, JPH::EActivation::Activate);
    EXPECT_NE(world.find(body).value().shape_key, first.shape_key);
    world.notes().shape_changed(body);
    EXPECT_NE(world.find(body).value().revision, first.revision);
}

TEST_F(JoltBodies, GiveTheVelocityOfTheirOriginAndNotOfTheirCentreOfMass) {
    const ShapeRef ball = made(JPH::SphereShapeSettings(1.0f));
    JPH::BodyCreationSettings settings(
        made(JPH::RotatedTranslatedShapeSettings({2, 0, 0}, JPH::Quat::sIdentity(), ball)), JPH::RVec3::sZero(),
        JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, app::jolt_layer::moving);
    settings.mAngularVelocity = {0, 1, 0};
    const Collider collider = world.find(add(settings)).value();
    EXPECT_TRUE(within(1e-5f, collider.pose.position, {}));
    EXPECT_TRUE(within(1e-5f, collider.center_of_mass, {2, 0, 0}));
    EXPECT_TRUE(within(1e-5f, velocity_at(collider, {2, 0, 0}), {}));
    EXPECT_EQ(collider.layer, app::jolt_layer::moving);
}

TEST_F(JoltBodies, ThatAreSensorsAreTriggersAndTheGamesCallbackMayOverrideThem) {
    JPH::BodyCreationSettings settings = fixed(made(JPH::SphereShapeSettings(1.0f)));
    settings.mIsSensor = true;
    const BodyId sensor = add(settings);
    settings.mUserData = 5;
    const BodyId hidden = add(settings);
    EXPECT_EQ(world.find(sensor).value().surface.tags, tag::trigger);
    ASSERT_TRUE(succeeded(world.notes().set_surface(sensor, {.tags = tag::water})));
    EXPECT_EQ(world.find(sensor).value().surface.tags, tag::water);

    const jolt::JoltWorld described(stage->system(), app::jolt_layer::query,
                                    [](const JPH::Body& body, Collider& collider) {
                                        collider.surface.material = 3;
                                        return body.GetUserData() != 5;
                                    });
    EXPECT_EQ(described.find(sensor).value().surface.material, 3U);
    EXPECT_FALSE(described.find(hidden));
}

TEST_F(JoltBodies, ThatAreSoftAreSurfacesThatChangeAsTheyMove) {
    const JPH::Ref<JPH::SoftBodySharedSettings> cube = JPH::SoftBodySharedSettings::sCreateCube(3, 0.5f);
    const JPH::SoftBodyCreationSettings settings(cube, {0, 0.5f, 0}, JPH::Quat::sIdentity(), app::jolt_layer::moving);
    const BodyId soft = jolt::to_body_id(bodies().CreateAndAddSoftBody(settings, JPH::EActivation::Activate));
    EXPECT_NEAR(world.cast_ray({{0.1, 3, 0.2}, {0, -5, 0}}, {}).value().point.y, 1.0, 1e-4);
    const Collider before = world.find(soft).value();
    EXPECT_EQ(before.motion, Motion::kinematic);
    add(fixed(made(JPH::SphereShapeSettings(0.5f)), {{0.3, -0.4, 0}}));
    for (int step = 0; step < 10; ++step) {
        stage->step(1.0f / 60.0f);
    }
    EXPECT_NE(world.find(soft).value().shape_key, before.shape_key);
}

}  // namespace
}  // namespace gambol::test
