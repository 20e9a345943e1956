#include "games/parkour/game.hpp"

namespace gambol::app::rooftops {
namespace {

using parkour::Move;

/// Chooses each step's controls from the next checkpoint and the runner's state. It keeps no state of its own, so it
/// can resume wherever a fall has put the runner.
class Pilot {
public:
    Pilot(const ParkourGame& game, VirtualInput& virtual_input)
        : game_(&game), runner_(&game.runner()), virtual_input_(&virtual_input) {}

    void step(Route route) {
        if (game_->reached() == game_->course().checkpoints.size()) {
            return;
        }
        const Position goal = game_->course().checkpoints[game_->reached()].pose.position;
        if (route != Route::climber && game_->reached() > tower) {
            by_rigging();
        } else if (route == Route::runner) {
            by_billboard();
        } else if (route == Route::flyer) {
            by_chimneys();
        } else if (is_climbing(runner_->state)) {
            on_wall(goal);
        } else {
            on_foot(goal);
        }
    }

private:
    /// The checkpoints, each named after the section that leads to it.
    enum Leg : std::uint8_t { vaults, tower, descent, leap, ledge, drop, crane };

    void run_toward(const Position& place, float push = 1.0f) {
        const Vec3 way = normalized(flatten(place - runner_->feet(), unit_y));
        runner_->controls.steer(way * push, *virtual_input_);
        // Look from a little to one side, which shows the moves best.
        runner_->controls.look_along(rotate(from_axis_angle(unit_y, 0.35f), way), -0.25f, *virtual_input_);
    }

    /// Jumps as the runner comes to the edge of a roof, at `z`.
    void jump_at(double z) {
        if (is_grounded(runner_->state.body) && std::abs(runner_->feet().z - z - 0.3) < 0.3) {
            virtual_input_->tap(Control::pad_south);
        }
    }

    [[nodiscard]] const Position& place_of(Leg leg) const { return game_->course().checkpoints[leg].pose.position; }

    /// Jumps again at the top of a jump, and says whether the jumps are used up.
    bool jump_again() {
        const bool used = runner_->all.of<moves::AirJump>().used > 0;
        if (!used && is_falling(runner_->state) && vertical_speed(runner_->state) < 0.0f) {
            virtual_input_->tap(Control::pad_south);
        }
        return used;
    }

    void by_billboard() {
        const Position& feet = runner_->feet();
        virtual_input_->hold(Control::pad_right_trigger);
        if (feet.y > 7.4) {
            run_toward(place_of(tower));
        } else if (feet.z < -30.0) {
            run_toward(feet.z > -46.0 ? Position{6.2, 0.0, -47.0} : Position{0.0, 0.0, -47.0});
        } else if (feet.z > -10.0) {
            run_toward(feet.x < 7.0 ? Position{8.0, 0.0, -2.5} : Position{11.0, 0.0, -14.0});
            if (feet.z < -6.0) {
                virtual_input_->hold(Control::pad_east);
            }
        } else {
            run_toward({13.4, 0.0, feet.z - 4.0});
            jump_at(-15.8);
            if (runner_->all.is_in<moves::WallRun>() && feet.z < -24.0) {
                virtual_input_->tap(Control::pad_south);
            }
        }
    }

    void by_chimneys() {
        const Position& feet = runner_->feet();
        const bool grounded = is_grounded(runner_->state.body);
        const double stood_at = runner_->state.body.ground.point.y;
        if (is_climbing(runner_->state)) {
            virtual_input_->hold(Control::pad_left_stick, Vec2{0.0f, 1.0f});
        } else if (feet.z < -16.5) {
            run_toward(place_of(tower));
            jump_at(-17.5);
            if (feet.z > -38.0 && vertical_speed(runner_->state) < -4.0f && jump_again()) {
                virtual_input_->tap(Control::pad_right_shoulder);
            }
        } else {
            run_toward(feet.z > -4.5 ? Position{-9.0, 0.0, -5.0} : Position{-8.0, 0.0, -21.0});
            if (grounded && stood_at < 1.0 && feet.x < -2.0) {
                virtual_input_->tap(Control::pad_south);
            }
            jump_at(-8.0);
            jump_again();
        }
        if (feet.z < -14.0) {
            virtual_input_->hold(Control::pad_right_trigger);
        }
    }

    void by_rigging() {
        const Position& feet = runner_->feet();
        const bool swings = runner_->all.is_in<moves::RopeSwing>();
        if (is_climbing(runner_->state)) {
            virtual_input_->hold(Control::pad_left_stick, Vec2{0.0f, 1.0f});
        } else if (feet.z < -102.0) {
            run_toward(place_of(crane));
            if (is_grounded(runner_->state.body) && feet.y < 2.0 && feet.x > 0.5) {
                virtual_input_->tap(Control::pad_south);
            }
        } else {
            run_toward(feet.z > -49.0 ? Position{-4.2, 0.0, -49.5} : Position{-10.0, 0.0, -110.0});
            jump_at(-84.0);
            if (runner_->has_rigging_in_reach() && feet.z > -90.0) {
                virtual_input_->tap(Control::pad_west);
            } else if (swings && feet.z < -96.0) {
                virtual_input_->tap(Control::pad_south);
            }
        }
    }

    void on_foot(const Position& goal) {
        const std::size_t leg = game_->reached();
        const Position& feet = runner_->feet();
        const parkour::Offer& offer = runner_->offer();
        if (offer && is_grounded(runner_->state.body) && (offer.move == Move::climb_down) == (leg == descent)) {
            virtual_input_->tap(Control::pad_west);
        }
        if (leg == descent) {
            run_toward({-2.5, 0.0, -60.0}, feet.z < -48.5 ? 0.3f : 1.0f);
        } else if (leg == ledge) {
            run_toward({2.5, 0.0, -80.0});
            jump_at(-66.0);
        } else if (leg == tower && feet.y < 7.0) {
            run_toward({0.0, 0.0, -60.0}, feet.z < -24.0 && is_falling(runner_->state) ? 0.0f : 1.0f);
            jump_at(-23.0);
        } else if (leg == crane && feet.z > -98.0 && feet.y > 5.0) {
            run_toward(goal, 0.0f);
        } else {
            run_toward(goal);
        }
    }

    void on_wall(const Position& goal) {
        const parkour::State& state = runner_->state;
        const std::size_t leg = game_->reached();
        if (leg == leap || leg == drop) {
            virtual_input_->tap(leg == leap ? Control::pad_east : Control::pad_west);
            return;
        }
        Vec2 stick{leg == ledge ? 1.0f : 0.0f, leg == ledge ? 0.0f : 1.0f};
        if (leg == descent) {
            stick = runner_->feet().y > goal.y + 0.7 ? Vec2{0.0f, -1.0f} : Vec2{-1.0f, 0.0f};
        }
        virtual_input_->hold(Control::pad_left_stick, stick);
        const bool blocked = length(state.moves.wall_velocity) > 0.9f && length(own_velocity(state.body)) < 0.3f;
        if (blocked) {
            virtual_input_->tap(Control::pad_south);
        }
    }

    const ParkourGame* game_;
    const Runner* runner_;
    VirtualInput* virtual_input_;
};

}  // namespace

Autopilot ParkourGame::autopilot() const {
    if (course_.level) {
        return {};
    }
    return [this](VirtualInput& virtual_input) { Pilot(*this, virtual_input).step(route_); };
}

}  // namespace gambol::app::rooftops
