#pragma once

#include <vector>

#include <gambol/core/random.hpp>

#include "shell/scene.hpp"

namespace gambol::app {

/// A puff of particles. Each has between 60% and all of `lifetime`.
struct Burst {
    int count = 8;
    Vec3 velocity{};      ///< m/s. Every particle starts with this velocity.
    float spread = 1.0f;  ///< m/s. A random velocity of up to this speed is added.
    Vec3 acceleration{};  ///< m/s²
    float drag = 2.0f;    ///< 1/s
    float lifetime = 0.6f;
    float start_radius = 0.1f;
    float end_radius = 0.3f;
    Color start_color{};
    Color end_color{1, 1, 1, 0};
    Blend blend = Blend::cover;
    float stretch = 0.0f;  ///< A spark is drawn as a streak of this many seconds of travel.
};

/// Returns the burst for a goal that has been reached, or an item that has been collected.
[[nodiscard]] constexpr Burst sparkle(Color color) {
    return {.count = 30,
            .spread = 7.0f,
            .drag = 3.0f,
            .end_radius = 0.02f,
            .start_color = color,
            .blend = Blend::add,
            .stretch = 0.04f};
}

/// Dust, sparks and smoke. They have random numbers of their own, and so never change how a game plays.
class Particles {
public:
    /// Adds a burst. Particles beyond a total of 4096 are dropped.
    void emit(const Position& origin, const Burst& burst);
    void step(float dt);
    void draw(Scene& scene) const;

private:
    struct Particle {
        Position position{};
        Burst look{};  ///< With this particle's own velocity and lifetime.
        float age = 0.0f;
    };

    std::vector<Particle> particles_;
    Random random_;
};

}  // namespace gambol::app
