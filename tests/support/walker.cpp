#include "support/walker.hpp"

#include <cmath>
#include <limits>

#include "support/stepping.hpp"

namespace gambol::test {

Walker::Walker(const Scene& scene, const Position& position) : stage_(scene.stage()) { state.pose.position = position; }

void Walker::step() {
    stage_.step(dt);
    EventBuffer<character::Event> buffer;
    output = character::step(settings, input, stage_.world(), dt, state, *cache, buffer);
    for (const Impulse& impulse : output.impulses) {
        stage_.apply(impulse);
    }
    events.insert(events.end(), buffer.begin(), buffer.end());
    input.jump = input.traverse = false;
    input.knock_back = {};
}

void Walker::run(float seconds, const std::function<void()>& after_each) { step_for(seconds, after_each, *this); }

float Walker::run_until(float limit, const std::function<bool()>& done) {
    for (int tick = 1; static_cast<float>(tick) * dt <= limit; ++tick) {
        step();
        if (done()) {
            return static_cast<float>(tick) * dt;
        }
    }
    return std::numeric_limits<float>::infinity();
}

int Walker::count(character::EventType type) const { return count_of(type, events); }

character::Event Walker::last(character::EventType type) const { return last_of(type, events); }

Vec3 heading(float angle) { return {std::cos(radians(angle)), 0.0f, std::sin(radians(angle))}; }

}  // namespace gambol::test
