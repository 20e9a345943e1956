#pragma once

// The pieces of `character::step`, of which a mode is written: see mode_set.hpp. Apart from skipping the steps of a
// body at rest, that function is no more than:
//
//     Step step(settings, input, world, dt, state, cache, events);
//     if (begin(step)) {
//         run_mode(step);
//     }
//     return finish(step);

#include <gambol/character/character.hpp>
#include <gambol/mover/move.hpp>

namespace gambol::character {

/// All that the modes share during one step of one character. Make it on the stack.
class Step {
public:
    Step(const Settings& step_settings, const Input& step_input, const World& step_world, float step_dt,
         State& step_state, Cache& cache, Events<Event>& step_events);

    /// The capsules that collide now.
    [[nodiscard]] mover::Body body() const { return {parts, settings.skin}; }

    const Settings& settings;
    Input input;  ///< Sanitised: finite, and of the stated lengths. A mode may change it before it calls another.
    const World& world;
    const float dt;  ///< s; 0 in a step that is to change nothing.
    State& state;
    Events<Event>& events;

    mover::Parts parts;        ///< Change them through `resize`.
    const float floor_cosine;  ///< Of `Settings::max_slope`.
    const Vec3 plane_normal;   ///< Unit length, of the plane that the body is held to, or zero.
    const Vec3 gravity;        ///< m/s², here and now.
    const Pose start;          ///< Where the step began.
    Vec3 carried_at{};         ///< m/s at which the ground has already moved the body in this step.
    bool lifted = false;       ///< `input.root_motion` replaces gravity too.
    bool anchored = false;     ///< The active mode holds the body in place, so additive moves do not move it.
    mover::Scene scene;
    Output output;
};

/// Follows the ground, lets moving bodies push, runs depenetration, and in the four basic modes applies the wanted
/// stance, mode, knock-back and layered moves. If the ground's body is gone, `state.ground` is cleared.
/// False where no mode should run: the body is stuck or crushed, or no time passes.
[[nodiscard]] bool begin(Step& step);

/// Runs whichever of the four basic modes the body is in. Any other mode is left for `Mode::falling`.
void run_mode(Step& step);

void walk(Step& step);
void fall(Step& step);
void fly(Step& step);
void swim(Step& step);

/// Applies the additive layered moves, tests for water, triggers and gravity where the body has ended, and returns what
/// the host has to apply.
[[nodiscard]] Output finish(Step& step);

/// Collide and slide: sweeps the body by `travel` (m) and `turn` (axis times radians), as the settings say.
/// Updates the pose, clips the velocity against what was hit, pushes dynamic bodies, and notes the blockers in
/// the output.
mover::MoveResult slide(Vec3 travel, Vec3 turn, Step& step, mover::Footing footing = mover::Footing::free);

/// This step's turn by `Input::turn` or `Settings::facing`, with the righting of a tilted body. Axis times radians.
[[nodiscard]] Vec3 wanted_turn(const Step& step);

/// Makes the root capsule `height` (m) tall if there is room, and says whether it did. The point that is the fraction
/// `anchor` of the way up the capsule stays in place: 0 is the feet and 0.5 the centre.
bool resize(float height, float anchor, Step& step);

/// Makes the root capsule `height` (m) tall from the feet, and draws the parts in by the same ratio. The caller has
/// seen that `tucked_parts` fit. `resize` lets them out again, as the basic modes do once there is room.
void tuck(float height, Step& step);

/// Lets the body of `contact` carry the character from the next step on, in any mode. Its own velocity is kept.
void attach(const mover::Contact& contact, Step& step);

/// Lets go of what carries the character, keeping the velocity that it gave, and starts to fall.
void detach(Step& step);

/// Lets go as `detach` does, and leaves at `velocity` (m/s, relative to what carried the body). It uses up a press of
/// `jump`, and raises the event for it.
void leap(Vec3 velocity, Step& step);

/// Starts to walk if there is ground within `distance` (m) below, and says whether there was.
bool stand(float distance, Step& step);

}  // namespace gambol::character
