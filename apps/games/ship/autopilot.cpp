#include "games/ship/game.hpp"

namespace gambol::app::ship {
namespace {

/// Works the sticks, triggers and shoulders toward `target`.
void fly_to(const Pose& target, const ShipGame& game, VirtualInput& virtual_input) {
    const character::State& state = game.actor().state;
    const Vec3 ahead = target.position - (state.pose.position + state.velocity * 0.25f);
    const Vec3 push = clamp_length(unrotate(state.pose.rotation, ahead), 1.0f);
    // Push the stick past its dead zone.
    const Vec2 level{push.x, -push.z};
    virtual_input.hold(Control::pad_left_stick, level * (0.85f + 0.15f / (length(level) + 0.01f)));
    virtual_input.hold(push.y > 0.0f ? Control::pad_right_trigger : Control::pad_left_trigger, std::abs(push.y));

    const Vec3 error = to_rotation_vector(inverse(state.pose.rotation) * target.rotation);
    const Vec3 turn = error - game.spin() * 0.11f;
    virtual_input.hold(Control::pad_right_stick, Vec2{-turn.y, turn.x} * 5.0f);
    if (std::abs(turn.z) > 0.025f) {
        virtual_input.hold(turn.z > 0.0f ? Control::pad_left_shoulder : Control::pad_right_shoulder);
    }
}

/// Lines up before the gate, and goes through only while it stays lined up.
void pass(const Gate& gate, const ShipGame& game, VirtualInput& virtual_input) {
    const bool is_door = game.goal() == Goal::door;
    if (game.wants_folded() != is_door) {
        virtual_input.tap(Control::pad_west);
    }
    const Pose& pose = game.actor().state.pose;
    Pose target = pose_of(gate);
    const bool lined_up = length(flatten(pose.position - gate.center, unit_z)) < 0.25f &&
                          angle_between(pose.rotation, target.rotation) < 0.08f &&
                          game.actor().bend == (is_door ? 1.0f : 0.0f);
    target.position.z += lined_up ? -6.0 : 6.0;
    fly_to(target, game, virtual_input);
}

void land(const ShipGame& game, VirtualInput& virtual_input) {
    const character::State& state = game.actor().state;
    const Position above = pad_center + unit_y * 2.0f;
    if (state.mode != character::Mode::flying) {
        return;
    }
    if (game.wants_folded()) {
        virtual_input.tap(Control::pad_west);
    }
    fly_to({above}, game, virtual_input);
    if (distance(state.pose.position, above) < 0.5f && length(state.velocity) < 0.8f) {
        virtual_input.tap(Control::pad_south);
    }
}

void walk(const ShipGame& game, VirtualInput& virtual_input) {
    const Position& at = game.actor().state.pose.position;
    // Turning early puts the head into the side passage, and the body then slides round along the walls.
    const Position target = at.z > corner_center.z + 1.2 ? corner_center : nest_center;
    const Vec3 way = normalized(flatten(target - at, unit_y));
    game.controls().steer(way, virtual_input);
    game.controls().look_along(way + unit_x * 0.5f, -0.65f, virtual_input);
}

}  // namespace

Autopilot ShipGame::autopilot() const {
    if (level_) {
        return {};
    }
    return [this](VirtualInput& virtual_input) {
        if (on_foot()) {
            walk(*this, virtual_input);
        } else if (goal_ == Goal::landing) {
            land(*this, virtual_input);
        } else {
            pass(gates[static_cast<std::size_t>(goal_)], *this, virtual_input);
        }
    };
}

}  // namespace gambol::app::ship
