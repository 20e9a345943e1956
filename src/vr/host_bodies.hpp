#pragma once

// The one way to change the game's bodies: through `Dynamics` if there is one, and otherwise by asking the game.

#include <gambol/vr/player.hpp>

namespace gambol::vr::detail {

class HostBodies {
public:
    HostBodies(const World& world, Dynamics* dynamics) : world_(world), dynamics_(dynamics) {}
    HostBodies(const HostBodies&) = delete;
    HostBodies& operator=(const HostBodies&) = delete;
    ~HostBodies() { hold({}); }

    /// The body as it will be once the game has applied `pushes`.
    [[nodiscard]] std::optional<Collider> find(BodyId body) const;
    [[nodiscard]] const World& world() const { return world_; }

    void push(const Push& change);
    void apply(const Impulse& impulse);
    /// Moves a body as it is, and gives it `velocity`.
    void shift(BodyId body, Vec3 offset, Vec3 velocity);
    /// What is left for the game to do.
    [[nodiscard]] std::span<const Push> pushes() const { return {pushes_.data(), pushes_.size()}; }
    void clear_pushes() { pushes_.clear(); }

    void watch(BodyId body, bool watched);
    /// Watches what the hands hold, and gives its own mass back to what they no longer do.
    void hold(const HandsState& hands);
    /// Call it once after each physics step, before the next two.
    void collect_touches();
    [[nodiscard]] const Touches& held_touches(Side side) const { return held_touches_[side]; }
    /// Of a watched body, once a step.
    [[nodiscard]] Touches take_touches(BodyId body);

private:
    const World& world_;
    Dynamics* dynamics_;
    PerHand<BodyId> held_;
    PerHand<Touches> held_touches_;
    FixedVector<Push, 16> pushes_;
};

}  // namespace gambol::vr::detail
