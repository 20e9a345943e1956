#include "parkour/runner.hpp"

#include <algorithm>

#include <gambol/world/queries.hpp>

#include "audit/audit.hpp"
#include "support/stepping.hpp"

namespace gambol::test {

Runner::Runner(const Scene& scene, const Position& position, const parkour::Settings& preset)
    : settings(preset), stage_(scene.stage()) {
    state.body.pose.position = position;
    step();
}

Runner::~Runner() { EXPECT_LE(deepest_, app::overlap_tolerance); }

void Runner::step() {
    stage_.step(dt);
    EventBuffer<character::Event> body_events;
    EventBuffer<parkour::Event> buffer;
    output = parkour::step(settings, input, stage_.world(), dt, state, *cache, body_events, buffer);
    for (const Impulse& impulse : output.body.impulses) {
        stage_.apply(impulse);
    }
    events.insert(events.end(), buffer.begin(), buffer.end());
    input.jump = input.traverse = false;
    input.knock_back = {};
    for (const Capsule& part : colliding_parts(settings.body, state.body)) {
        const auto overlap = deepest_overlap(stage_.world(), feet(), rotated(part, state.body.pose.rotation));
        deepest_ = std::max(deepest_, overlap ? overlap->depth : 0.0f);
    }
}

void Runner::run(float seconds, const std::function<void()>& after_each) { step_for(seconds, after_each, *this); }

bool Runner::run_until(float limit, const std::function<bool()>& done) {
    for (long tick = std::lround(limit / dt); tick > 0 && !done(); --tick) {
        step();
    }
    return done();
}

Move Runner::finish_move() {
    const Move move = state.moves.move;
    EXPECT_TRUE(run_until(3.0f, [&] { return state.moves.move == Move::none; }));
    return move;
}

Move Runner::press() {
    input.traverse = true;
    step();
    return state.moves.move;
}

Move Runner::traverse() {
    press();
    return finish_move();
}

void Runner::climb(Vec2 stick, float seconds, const std::function<void()>& after_each) {
    input.move = wall_relative(state, stick);
    run(seconds, [&] {
        input.move = is_climbing(state) ? wall_relative(state, stick) : Vec3{};
        if (after_each) {
            after_each();
        }
    });
    input.move = {};
}

Move Runner::hop(Vec2 stick) {
    input.move = wall_relative(state, stick);
    input.jump = true;
    step();
    input.move = {};
    return finish_move();
}

void Runner::lift_to(double height) {
    while (std::abs(height - center().y) > 1e-4 && is_climbing(state)) {
        state.body.pose.position.y += std::clamp(height - center().y, -1.0, 1.0);
        step();
    }
}

parkour::Offer Runner::check(Move move, parkour::Probes* probes) const {
    return parkour::check(move, settings, input, stage_.world(), state, *cache, probes);
}

parkour::Limbs Runner::limbs() const { return limb_targets(settings, input, stage_.world(), state); }

int Runner::count(EventType type) const { return count_of(type, events); }

parkour::Event Runner::last(EventType type) const { return last_of(type, events); }

}  // namespace gambol::test
