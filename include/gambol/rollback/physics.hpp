#pragma once

// Rolling back a physics engine along with the controllers, for dynamic bodies and hovercraft.

#include <cstddef>
#include <span>
#include <vector>

#include <gambol/core/fields.hpp>

namespace gambol::rollback {

/// The state of a rigid body, as a server sends it. Keep one in the predicted state for each body that the players
/// share.
struct BodyState {
    Pose pose{};
    Vec3 linear_velocity{};   ///< Of the centre of mass.
    Vec3 angular_velocity{};  ///< About the world axes.
    bool present = true;  ///< False while the body is out of the simulation: before it spawns, or after it is removed.

    friend bool operator==(const BodyState&, const BodyState&) = default;
};

void visit_fields(BodyState& body, FieldVisitor& field);

/// What a `Predictor` needs of an engine. `jolt::RollbackPhysics` is one. Snapshots never leave the machine.
class Physics {
public:
    virtual ~Physics() = default;

    /// Replaces what `snapshot` holds with all that the engine's next step depends on.
    virtual void save(std::vector<std::byte>& snapshot) = 0;
    virtual void restore(std::span<const std::byte> snapshot) = 0;
    /// Called when the replay that followed `restore` has reached the present tick again.
    virtual void end_replay() {}
};

}  // namespace gambol::rollback
