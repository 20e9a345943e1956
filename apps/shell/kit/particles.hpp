#pragma once

#include <vector>

#include <gambol/core/random.hpp>

#include "shell/scene.hpp"

namespace gambol::app {

/// A puff of particles. Each has between 60% and all of `lifetime`.
struct Burst {
    int count = 8;
    Vec3 velocity{};      ///< m/s, of all of them.
    float spread = 1.0f;  ///< m/s, at most, in any direction.
    Vec3 acceleration{};  ///< m/s²
    float drag = 2.0f;    ///< 1/s
    float lifetime = 0.6f;
    float start_radius = 0.1f;
    float end_radius = 0.3f;
    Color start_color{};
    Color end_color{1, 1, 1, 0};
    Blend blend = Blend::cover;
    float stretch = 0.0f;  ///< s of travel drawn as a streak, for sparks.
};

/// For something that has been reached or taken.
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
    /// Drops what would pass 4096 live particles.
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
