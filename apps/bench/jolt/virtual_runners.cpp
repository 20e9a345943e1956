#include "bench/jolt/virtual_runners.hpp"

// clang-format off
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "jolt/convert.hpp"

namespace gambol::app {
namespace {

using jolt::to_jolt;

/// Jolt turns a compound of one part into a `RotatedTranslatedShape`, which is what its own samples use.
JPH::RefConst<JPH::Shape> shape_of(const mover::Parts& parts) {
    JPH::StaticCompoundShapeSettings compound;
    for (const Capsule& part : parts) {
        const Vec3 axis = part.b - part.a;
        compound.AddShape(to_jolt(mix(part.a, part.b, 0.5f)),
                          to_jolt(rotation_between(unit_y, normalized(axis, unit_y))),
                          new JPH::CapsuleShapeSettings(0.5f * length(axis), part.radius));
    }
    return compound.Create().Get();
}

/// Keeps a character without input from sliding down a slope that it can stand on, in the way of Jolt's own sample.
class NoCreepListener final : public JPH::CharacterContactListener {
public:
    void OnContactSolve(const JPH::CharacterVirtual* character, const JPH::BodyID& /*body*/,
                        const JPH::SubShapeID& /*shape*/, JPH::RVec3Arg /*point*/, JPH::Vec3Arg normal,
                        JPH::Vec3Arg contact_velocity, const JPH::PhysicsMaterial* /*material*/,
                        JPH::Vec3Arg /*velocity*/, JPH::Vec3& new_velocity) override {
        if (idle && contact_velocity.IsNearZero() && !character->IsSlopeTooSteep(normal)) {
            new_velocity = JPH::Vec3::sZero();
        }
    }

    bool idle = false;
};

class VirtualRunners final : public Runners {
public:
    VirtualRunners(const Course& course, JoltStage& stage, JoltCrowding crowding)
        : Runners(course),
          stage_(&stage),
          broad_filter_(stage.system().GetDefaultBroadPhaseLayerFilter(jolt_layer::moving)),
          layer_filter_(stage.system().GetDefaultLayerFilter(jolt_layer::moving)) {
        const character::Settings& ours = course.settings;
        JPH::CharacterVirtualSettings settings;
        settings.mShape = shape_of(colliding_parts(ours, ours.height));
        settings.mMaxSlopeAngle = course.pattern.flies ? 0.0f : radians(ours.max_slope);  // 0 turns the limit off.
        if (!course.pattern.flies) {
            settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -ours.radius);
        }
        settings.mEnhancedInternalEdgeRemoval = course.favours_quality;
        if (crowding == JoltCrowding::inner_bodies) {
            settings.mInnerBodyShape = settings.mShape;
            settings.mInnerBodyLayer = jolt_layer::moving;
        }
        update_.mWalkStairsStepUp = {0.0f, ours.step_height, 0.0f};
        update_.mStickToFloorStepDown = {0.0f, -ours.snap_distance, 0.0f};
        for (const Pose& start : course.starts) {
            settings.mID = JPH::CharacterID::sNextCharacterID();
            characters_.emplace_back(new JPH::CharacterVirtual(&settings, to_jolt(start.position),
                                                               to_jolt(start.rotation), &stage.system()));
            characters_.back()->SetListener(course.favours_quality ? &no_creep_ : nullptr);
            if (crowding == JoltCrowding::list) {
                list_.Add(characters_.back());
                characters_.back()->SetCharacterVsCharacterCollision(&list_);
            }
        }
        stage.system().OptimizeBroadPhase();
    }

    /// Jolt holds the shape above the character's position by its padding.
    [[nodiscard]] Pose pose_of(std::size_t body) const override {
        const JPH::CharacterVirtual& character = *characters_[body];
        return {jolt::position_from_jolt(character.GetPosition()) + unit_y * character.GetCharacterPadding(),
                jolt::from_jolt(character.GetRotation())};
    }

    [[nodiscard]] bool is_on_ground(std::size_t body) const override {
        return characters_[body]->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    }

private:
    void step_body(std::size_t body) override {
        if (course().pattern.flies) {
            fly(inputs()[body], *characters_[body]);
        } else {
            walk(inputs()[body], *characters_[body]);
        }
    }

    void fly(const character::Input& input, JPH::CharacterVirtual& flyer) {
        const Quat turn = from_rotation_vector(input.turn.value_or(Vec3{}) * course().dt);
        flyer.SetRotation((to_jolt(turn) * flyer.GetRotation()).Normalized());
        flyer.SetLinearVelocity(to_jolt(input.move * course().pattern.speed));
        flyer.Update(course().dt, JPH::Vec3::sZero(), broad_filter_, layer_filter_, {}, {}, stage_->temp_allocator());
    }

    void walk(const character::Input& input, JPH::CharacterVirtual& walker) {
        const character::Settings& ours = course().settings;
        const JPH::Vec3 gravity{0.0f, -ours.gravity, 0.0f};
        if (course().favours_quality) {
            walker.UpdateGroundVelocity();
            no_creep_.idle = input.move == Vec3{} && walker.IsSupported();
        }
        const float rising = walker.GetLinearVelocity().GetY();
        JPH::Vec3 velocity{0.0f, rising, 0.0f};
        if (walker.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround &&
            rising - walker.GetGroundVelocity().GetY() < 0.1f) {
            velocity = walker.GetGroundVelocity() + JPH::Vec3{0.0f, input.jump ? ours.jump_speed : 0.0f, 0.0f};
        }
        walker.SetLinearVelocity(velocity + to_jolt(input.move * ours.walk_speed) + gravity * course().dt);
        walker.ExtendedUpdate(course().dt, gravity, update_, broad_filter_, layer_filter_, {}, {},
                              stage_->temp_allocator());
    }

    void place(std::size_t body, const Pose& start) override {
        JPH::CharacterVirtual& character = *characters_[body];
        character.SetPosition(to_jolt(start.position - unit_y * character.GetCharacterPadding()));
        character.SetRotation(to_jolt(start.rotation));
        character.SetLinearVelocity(JPH::Vec3::sZero());
        character.RefreshContacts(broad_filter_, layer_filter_, {}, {}, stage_->temp_allocator());
    }

    JoltStage* stage_;
    JPH::DefaultBroadPhaseLayerFilter broad_filter_;
    JPH::DefaultObjectLayerFilter layer_filter_;
    JPH::CharacterVirtual::ExtendedUpdateSettings update_;
    NoCreepListener no_creep_;
    JPH::CharacterVsCharacterCollisionSimple list_;
    std::vector<JPH::Ref<JPH::CharacterVirtual>> characters_;
};

}  // namespace

std::unique_ptr<Runners> make_virtual_runners(const Course& course, JoltStage& stage, JoltCrowding crowding) {
    return std::make_unique<VirtualRunners>(course, stage, crowding);
}

}  // namespace gambol::app
