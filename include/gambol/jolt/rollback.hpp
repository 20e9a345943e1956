#pragma once

#include <gambol/jolt/world.hpp>
#include <gambol/rollback/physics.hpp>

namespace gambol::jolt {

/// Lets a `rollback::Predictor` keep and restore a Jolt system: its moving bodies, contacts and constraints. A body
/// that was added after a snapshot stays as it is, and one that was removed stays away. Use it only while the system
/// does not update and nothing reads it.
class RollbackPhysics final : public rollback::Physics {
public:
    /// `system` must outlive this.
    explicit RollbackPhysics(JPH::PhysicsSystem& system) : system_(&system) {}

    void save(std::vector<std::byte>& snapshot) override;
    void restore(std::span<const std::byte> snapshot) override;

    /// Call it as your step ends, for each body in the state. A body that is gone gives the defaults.
    [[nodiscard]] rollback::BodyState state_of(BodyId body) const;
    /// Call it as your step begins, for the same bodies. It does nothing unless a correction has changed the state.
    void set_state(BodyId body, const rollback::BodyState& state);

private:
    JPH::PhysicsSystem* system_;
};

}  // namespace gambol::jolt
