#pragma once

#include <gambol/character/parkour.hpp>
#include <gambol/core/clock.hpp>

#include "games/parkour/stances.hpp"
#include "shell/scene.hpp"

namespace gambol::app::rooftops {

/// A jointed wooden figure. It only watches the character, and never changes how the game plays.
class Mannequin {
public:
    Mannequin();

    /// After a spawn, so that nothing is drawn in between.
    void reset(const parkour::State& state);
    /// After each of the character's steps. `impact` is the speed (m/s) of a landing in it, or 0.
    void step(const parkour::Settings& settings, const parkour::State& state, const World& world, float impact,
              float dt, Feedback& feedback);

    /// Where the body is drawn.
    [[nodiscard]] Pose pose(float blend) const { return pose_.at(blend); }
    void draw(float blend, float opacity, Scene& scene) const;

private:
    void follow_gait(const parkour::Settings& settings, const parkour::State& state, float impact, float dt,
                     Feedback& feedback);
    /// Fades from the stance that the last mode or move ended in.
    [[nodiscard]] Stance faded_in(const Stance& wanted, const parkour::State& state, float dt);
    void plant_on_ground(const World& world, float dt, Stance& stance);
    void lift_out_of_ground(const World& world, Stance& stance) const;
    void plant_on_holds(const parkour::Limbs& limbs, bool vaulting, float dt, Stance& stance);

    Mesh pelvis_;
    Mesh chest_;
    Mesh head_;
    Mesh thigh_;
    Mesh shin_;
    Mesh upper_arm_;
    Mesh forearm_;
    Mesh foot_;

    float scale_ = 1.0f;
    Interpolated<Pose> pose_;
    Interpolated<Stance> stance_;
    Gait gait_;
    std::array<float, 2> ground_rise_{};  ///< m of the ground under each foot, above the body's origin.
    std::array<Vec3, 4> reach_{};         ///< m by which a hold moves each hand, and then each foot.

    character::Mode mode_ = character::Mode::walking;
    parkour::Move move_ = parkour::Move::none;
    Stance unplanted_;
    Stance fading_from_;
    float fade_ = 1.0f;       ///< 0..1
    float fade_time_ = 0.1f;  ///< s
};

}  // namespace gambol::app::rooftops
