#include "shell/kit/player.hpp"

#include "shell/kit/debug_drawing.hpp"

namespace gambol::app {

void Player::spawn(const Pose& pose) {
    state = {.pose = pose, .up = up_of(pose.rotation)};
    controls.reset(pose);
    figure.reset(state);
}

void Player::carry_on_from(const Player& before) {
    spawn(before.state.pose);
    state.mode = before.state.mode == character::Mode::flying ? character::Mode::flying : state.mode;
    controls.take_view_of(before.controls);
}

void Player::step(const character::Input& input, float dt, Stage& stage, Feedback& feedback) {
    events.clear();
    const character::Output output = character::step(settings, input, stage.world(), dt, state, *cache_, events);
    for (const Impulse& impulse : output.impulses) {
        stage.apply(impulse);
    }
    figure.step(settings, state, events.all(), stage.world(), dt, feedback);
}

void Player::follow(const World& world, const FrameInfo& frame, float dt) {
    controls.follow(state, figure.pose(frame.blend).position, world, frame, dt);
}

void Player::draw(const World& world, const FrameInfo& frame, Scene& scene, Hud& hud) const {
    scene.views.push_back(controls.view());
    figure.draw(world, frame.blend, controls.body_opacity() * (frame.debug ? 0.55f : 1.0f), scene);
    if (frame.debug) {
        draw_character_debug(settings, state, figure.pose(frame.blend), world, scene, hud);
    }
}

std::uint64_t Player::hash(std::uint64_t seed) const { return hash_fields(controls.orbit(), hash_fields(state, seed)); }

std::vector<Reading> Player::readings() const {
    return readings_at(state.pose.position, {{"speed", length(state.velocity)},
                                             {"grounded", is_grounded(state)},
                                             {"yaw", controls.yaw()},
                                             {"pitch", degrees(controls.orbit().pitch)}});
}

std::vector<Watched> Player::watched() const {
    return {{"character", read_only_ref(state)}, {"camera", read_only_ref(controls.orbit())}};
}

std::vector<Tunable> Player::tunables() { return controls.tunables({tunable("character", settings)}); }

}  // namespace gambol::app
