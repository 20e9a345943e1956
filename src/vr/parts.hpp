#pragma once

// A player is these parts. Each has its own piece of `State`, reads only what it is handed, and returns what it wants
// done. This class hands one's output to the next, and parts.cpp begins with the order in which it does.
//
//     tracking     poses              ->  a head and two controllers that move smoothly
//     comfort      buttons            ->  the time scale, turns, the vignette and the menu
//     hands        grips, controllers ->  what is held, and where the arms aim
//     teleport     a stick, commands  ->  where to put the body
//     water        strokes            ->  swimming
//     legs         sticks, real steps ->  the feet's velocity, the eyes' height, jumps
//     locomotion   hands and legs     ->  where the body is: as a rig, or as a capsule
//     hits         contacts           ->  what slow motion took from a hit
//     report       all of those       ->  events

#include "vr/hits.hpp"
#include "vr/locomotion.hpp"

namespace gambol::vr::detail {

class Parts {
public:
    Parts(const Settings& settings, const World& world, Dynamics* dynamics, const Spawn& spawn);
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;
    ~Parts();

    // The tick: parts.cpp.
    float before_physics(const Input& given, float real_dt, Events<Event>& events);
    void after_physics(Events<Event>& events);

    // Between ticks: player.cpp.
    /// Rebuilds the body where it is, and keeps the one that it had if that fails.
    [[nodiscard]] Result<void> rebuild(const Settings& settings, const Links& borrowed);
    [[nodiscard]] Result<void> set_settings(const Settings& settings);
    [[nodiscard]] Result<void> set_link(Part part, BodyId body);
    void restore(const State& state);
    void describe(const ObjectTraits& traits);
    void forget(BodyId body);
    void set_teleport_rules(const TeleportRules* rules) { rules_ = rules; }

    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const Links& links() const { return surroundings_.links; }
    [[nodiscard]] std::span<const Push> pushes() const { return host_.pushes(); }

private:
    // The steps of a tick.
    [[nodiscard]] Tick begin_tick(const Input& given, float real_dt, Events<Event>& events);
    void follow_tracking(const Tick& tick);
    void turn(const Tick& tick);
    void use_hands(const Tick& tick);
    void teleport(const Tick& tick);
    void push_body(const Tick& tick);
    void use_legs(const Tick& tick);
    void drive(const Tick& tick);
    void read_step(const Tick& tick, const StepResult& result);
    void show_view(const Tick& tick);
    void report(const Tick& tick, const StepResult& result);

    // What those steps do to the body.
    /// Returns the turn of the up direction, if there is one.
    std::optional<Quat> stand_up(float real_dt);
    void face(float yaw);
    void snap_turn(const Tick& tick, float angle);
    void place(const Tick& tick, const Position& feet);
    void carry(Vec3 offset);
    void add_velocity(const Tick& tick, Vec3 change);
    void apply(const HandsOutput& output);

    [[nodiscard]] Result<std::unique_ptr<Locomotion>> make_locomotion(const Settings& settings, const Links& borrowed);
    void replace_lost_links();
    [[nodiscard]] Tick make_tick(Events<Event>& events) const;
    [[nodiscard]] Support support() const;
    [[nodiscard]] Intent intent() const { return {state_, state_.hands, support()}; }

    Settings settings_;
    Proportions shape_;
    Spawn spawn_;
    Dynamics* dynamics_;
    const TeleportRules* rules_ = nullptr;
    Links borrowed_;

    State state_;
    HostBodies host_;
    Surroundings surroundings_;
    std::unique_ptr<Locomotion> locomotion_;

    // These last from `before_physics` to `after_physics`, so a rollback needs none of them.
    Input input_;           ///< Made safe.
    float real_dt_ = 0.0f;  ///< s; 0 between ticks.
    Controllers controllers_;
    Swings swings_;
};

}  // namespace gambol::vr::detail
