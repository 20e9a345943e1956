#pragma once

#include <span>

#include <gambol/character/character.hpp>
#include <gambol/core/clock.hpp>

#include "shell/kit/particles.hpp"
#include "shell/kit/posture.hpp"

namespace gambol::app {

/// How a character looks and sounds: a little robot that runs, jumps, crouches and swims, with its footsteps and dust.
/// It only watches the character, and never changes how a game plays.
class Figure {
public:
    explicit Figure(Color color = palette::orange);

    /// After a spawn or a teleport, so that nothing is drawn in between.
    void reset(const character::State& state);
    /// After each of the character's steps. It also counts each event in `feedback`, by its name.
    void step(const character::Settings& settings, const character::State& state,
              std::span<const character::Event> events, float dt, Feedback& feedback);

    /// Where the body is drawn: aim the camera at this.
    [[nodiscard]] Pose pose(float blend) const { return pose_.at(blend); }
    /// A body made of parts is drawn as those. With an `opacity` of 0 only its shadow shows.
    void draw(const World& world, float blend, float opacity, Scene& scene) const;

private:
    /// How much of each kind of motion shows, 0..1.
    struct Shares {
        float air = 0.0f;
        float crouch = 0.0f;
        float swim = 0.0f;
        float climb = 0.0f;
    };

    void react(const character::State& state, const character::Event& event, Feedback& feedback);
    void stride(const character::State& state, float dt, Feedback& feedback);
    [[nodiscard]] Posture on_foot() const;
    [[nodiscard]] Posture in_the_air() const;
    [[nodiscard]] Posture in_water() const;
    void draw_robot(const Pose& frame, const Posture& posture, const Material& material, Scene& scene) const;

    Mesh chest_;
    Mesh head_;
    Mesh upper_limb_;
    Mesh lower_limb_;
    Mesh hand_;
    Mesh foot_;
    Color color_;
    mover::Parts parts_;
    float scale_ = 1.0f;

    Interpolated<Pose> pose_;
    Interpolated<Posture> posture_;
    Particles particles_;
    Shares shares_;
    Vec3 velocity_;         ///< m/s in the body's axes, smoothed.
    float phase_ = 0.0f;    ///< 0..1 of two steps.
    float turning_ = 0.0f;  ///< rad/s, smoothed.
    float squash_ = 0.0f;   ///< m by which a landing bends the knees.
    float time_ = 0.0f;     ///< s
};

}  // namespace gambol::app
