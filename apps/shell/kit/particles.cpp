#include "shell/kit/particles.hpp"

namespace gambol::app {

void Particles::emit(const Position& origin, const Burst& burst) {
    constexpr std::size_t limit = 4096;
    for (int made = 0; made < burst.count && particles_.size() < limit; ++made) {
        Particle particle{origin, burst};
        const Vec3 direction = random_.direction();
        particle.look.velocity += direction * (burst.spread * random_.between(0.3f, 1.0f));
        particle.look.lifetime *= random_.between(0.6f, 1.0f);
        // Streaks start clear of the origin, where they would add up to a white blob.
        particle.position += particle.look.velocity * (2.0f * burst.stretch);
        particles_.push_back(particle);
    }
}

void Particles::step(float dt) {
    for (Particle& particle : particles_) {
        Burst& look = particle.look;
        look.velocity = (look.velocity + look.acceleration * dt) / (1.0f + look.drag * dt);
        particle.position += look.velocity * dt;
        particle.age += dt;
    }
    std::erase_if(particles_, [](const Particle& particle) { return particle.age >= particle.look.lifetime; });
}

void Particles::draw(Scene& scene) const {
    for (const Particle& particle : particles_) {
        const Burst& look = particle.look;
        const float fraction = saturate(particle.age / look.lifetime);
        scene.beam(particle.position - look.velocity * look.stretch, particle.position,
                   mix(look.start_radius, look.end_radius, fraction), mix(look.start_color, look.end_color, fraction),
                   look.blend);
    }
}

}  // namespace gambol::app
