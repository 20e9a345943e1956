#pragma once

// Locomotion carries out the plans of the legs and the hands. There are two kinds: a jointed rig in the physics engine
// (rig.cpp), and the character controller's capsule (capsule.cpp). No other file asks which it has.

#include <memory>

#include "vr/hands.hpp"
#include "vr/host_bodies.hpp"
#include "vr/legs.hpp"

namespace gambol::vr::detail {

/// What the other parts have planned.
struct Intent {
    const LegsState& legs;
    const HandsState& hands;
    Support support{};
};

/// What the physics step made of those plans.
struct StepResult {
    LegsResult legs{};
    PerHand<HandResult> hands{};
    std::span<const Touches> touches{};  ///< Of each `Part`, or empty.
};

class Locomotion {
public:
    virtual ~Locomotion() = default;

    [[nodiscard]] virtual LocomotionTraits traits(const Settings& settings) const = 0;
    /// All null if it has no bodies in the engine.
    [[nodiscard]] virtual Links links() const = 0;

    /// Before the physics step.
    virtual void drive(const Tick& tick, const Intent& intent, BodyState& body) = 0;
    /// After it. Brings `body` up to date.
    [[nodiscard]] virtual StepResult sense(const Tick& tick, const Intent& intent, BodyState& body) = 0;
    /// Whether `other` was inside the body in that step.
    [[nodiscard]] virtual bool contains(const Tick& tick, BodyId other) const = 0;

    /// Comes to rest where `body` and the hands now say that they are.
    virtual void place(const Tick& tick, const Intent& intent, const BodyState& body) = 0;
    /// Moves as it is by `offset` (m), and stops.
    virtual void shift(Vec3 offset) = 0;
    /// `change` is in m/s. `takes_off` says that it lifts the feet.
    virtual void add_velocity(Vec3 change, bool takes_off, const HandsState& hands) = 0;
    virtual void move_hand(const HandMove& move) = 0;
    /// After a rollback, brings up to date what the engine's snapshot does not hold.
    virtual void restore(const Tick& tick, const Intent& intent, const BodyState& body) = 0;
};

struct RigOptions {
    Position position{};
    std::uint64_t user_data = 0;
    Links borrowed{};  ///< The game's own bodies, where it gives any.
};

// The result keeps the references that it is given. The last parameter is where it stores its state.
[[nodiscard]] Result<std::unique_ptr<Locomotion>> make_rig(const Settings& settings, const RigOptions& options,
                                                           Dynamics& dynamics, const HostBodies& host,
                                                           RigMemory& memory);
[[nodiscard]] std::unique_ptr<Locomotion> make_capsule(HostBodies& host, character::State& capsule);

/// A normal that points down by more than this is a ceiling's.
inline constexpr float ceiling_normal = 0.5f;

}  // namespace gambol::vr::detail
