#pragma once

#include <gambol/jolt/world.hpp>
#include <gambol/rollback/physics.hpp>

namespace gambol::jolt {

/// Lets a `rollback::Predictor` save and restore a Jolt system: its moving bodies, contacts and constraints. Use it
/// only while the system does not update and nothing reads it.
class RollbackPhysics final : public rollback::Physics {
public:
    /// `system` must outlive this.
    explicit RollbackPhysics(JPH::PhysicsSystem& system) : system_(&system) {}

    void save(std::vector<std::byte>& snapshot) override;
    void restore(std::span<const std::byte> snapshot) override;
    /// Puts each dynamic body that is newer than the restored snapshot back as it was before the replay, unless
    /// `set_state` has taken charge of it. Otherwise it would have run through the replayed ticks twice. A `Predictor`
    /// calls it; after a `restore` of your own, call it yourself.
    void end_replay() override;

    /// Call it as your step ends, for each body in the state. A body that is out of the simulation is not `present`.
    [[nodiscard]] rollback::BodyState state_of(BodyId body) const;
    /// Call it as your step begins, for the same bodies. It does nothing unless the state has changed. It adds the body
    /// to the simulation or removes it, as `present` says, and never creates or destroys one.
    void set_state(BodyId body, const rollback::BodyState& state);

private:
    JPH::PhysicsSystem* system_;
    std::vector<BodyId> newer_bodies_;     ///< During a replay: the dynamic bodies that its snapshot did not have.
    std::vector<std::byte> newer_states_;  ///< Their states from before the replay.
};

}  // namespace gambol::jolt
