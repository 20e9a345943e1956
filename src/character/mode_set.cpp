// Which of a character's added modes has the body, and the pieces that only such modes use.

#include <gambol/character/mode_set.hpp>

#include <algorithm>
#include <utility>

#include "character/pieces.hpp"
#include "core/compiler.hpp"

namespace gambol::character {
namespace {

/// Says whether any mode holds the body or wants to.
bool prepare_all(const Glance& glance, AddedModes modes) {
    bool involved = false;
    for (AddedMode* mode : modes) {
        mode->wants_start = mode->prepare(glance);
        involved = involved || mode->wants_start || mode->holding;
    }
    return involved;
}

/// Leaves the body in a basic mode.
void stop_mode(AddedMode& mode, Step& step) {
    mode.stop(step);
    mode.holding.reset();
    if (!detail::is_basic(step.state.mode)) {
        detach(step);
    }
}

/// Whether the game has moved the body in some way of its own, which no mode may override in this step.
bool is_ordered_about(const Step& step) {
    const Input& input = step.input;
    return input.knock_back != Vec3{} || input.mode == Mode::flying || detail::has_new_replacement(step.state.layers);
}

/// Whether a move that replaces the stick ranks above the modes, which have priority 0 as root motion does.
bool outranks_modes(const Layers& layers) {
    return std::ranges::any_of(layers.moves,
                               [](const LayeredMove& move) { return move.mixing != Mixing::add && move.priority > 0; });
}

/// Stops the mode that held the body if that has been taken from it. Returns the one that still holds it, or null.
AddedMode* confirm_holder(Step& step, AddedModes modes) {
    AddedMode* holder = nullptr;
    const bool orders_wait = !detail::is_basic(step.state.mode);
    for (AddedMode* mode : modes) {
        if (!mode->holding) {
            continue;
        }
        if (holder == nullptr && mode->holding == step.state.mode && !is_ordered_about(step) &&
            step.input.mode != Mode::falling) {
            holder = mode;
        } else {
            stop_mode(*mode, step);
        }
    }
    if (holder == nullptr && orders_wait) {
        if (!detail::is_basic(step.state.mode)) {
            detach(step);
        }
        detail::take_orders(step);
    }
    return holder;
}

/// The first of the modes before `holder` that starts, or null. It ends whatever replaces the stick.
AddedMode* first_to_start(const AddedMode* holder, Step& step, AddedModes modes) {
    // A mode must not see the speed of a dash, or it would carry that on.
    const Vec3 velocity = std::exchange(step.state.velocity, detail::velocity_without_replacement(step));
    for (AddedMode* mode : modes) {
        if (mode == holder) {
            break;
        }
        if (mode->wants_start && mode->start(step)) {
            detail::drop_replacements(step.state.layers);
            step.input.root_motion.reset();
            step.lifted = false;
            return mode;
        }
    }
    step.state.velocity = velocity;
    return nullptr;
}

void run_prepared(Step& step, AddedModes modes) {
    AddedMode* holder = confirm_holder(step, modes);
    const bool may_start = !is_ordered_about(step) && !outranks_modes(step.state.layers);
    if (AddedMode* starter = may_start ? first_to_start(holder, step, modes) : nullptr) {
        if (holder != nullptr) {
            stop_mode(*holder, step);
        }
        holder = starter;
    }

    const Flow flow = holder != nullptr ? holder->run(step) : Flow::pass_on;
    if (flow == Flow::stay) {
        holder->holding = step.state.mode;
        return;
    }
    if (holder != nullptr) {
        stop_mode(*holder, step);
    }
    if (flow == Flow::pass_on) {
        if (holder != nullptr && detail::has_new_replacement(step.state.layers)) {
            detail::take_layers(step);  // The mode has just added it.
        }
        run_mode(step);
    }
}

/// Not inlined, or the stack would hold this `Step` beside that of a plain step.
[[GAMBOL_NOINLINE]] Output step_prepared(const Settings& settings, const Input& input, const World& world, float dt,
                                         State& state, Cache& cache, Events<Event>& events, AddedModes modes) {
    Step step(settings, input, world, dt, state, cache, events);
    if (begin(step)) {
        run_prepared(step, modes);
    } else {
        for (AddedMode* mode : modes) {
            if (mode->holding) {
                stop_mode(*mode, step);
            }
        }
    }
    return finish(step);
}

}  // namespace

Output step(const Settings& settings, const Input& input, const World& world, float dt, State& state, Cache& cache,
            Events<Event>& events, AddedModes modes) {
    return dt > 0.0f && prepare_all({settings, input, state, std::min(dt, 1.0f)}, modes)
               ? step_prepared(settings, input, world, dt, state, cache, events, modes)
               : step(settings, input, world, dt, state, cache, events);
}

void run_modes(Step& step, AddedModes modes) {
    prepare_all({step.settings, step.input, step.state, step.dt}, modes);
    run_prepared(step, modes);
}

mover::Parts colliding_parts(const Settings& settings, const State& state) {
    return state.tucked ? tucked_parts(settings, state.height) : colliding_parts(settings, state.height);
}

void tuck(float height, Step& step) {
    State& state = step.state;
    state.height = std::max(height, 2.0f * step.settings.radius);
    state.tucked = !step.settings.parts.empty();
    step.parts = colliding_parts(step.settings, state);
}

void leap(Vec3 velocity, Step& step) {
    State& state = step.state;
    Event jumped = detail::event_of(EventType::jumped, state, state.ground.body);
    jumped.speed = dot(velocity, state.up);
    step.events.push(jumped);
    state.velocity = state.base_velocity + flatten(velocity, step.plane_normal);
    detach(step);
    state.coyote_time_left = state.buffer_left = 0.0f;
    state.jump_rising = jumped.speed > 0.0f;
    step.input.jump_held = step.input.jump_held || step.input.jump;
    step.input.jump = false;
}

}  // namespace gambol::character
