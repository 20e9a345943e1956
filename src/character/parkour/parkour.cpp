#include <gambol/character/parkour.hpp>

#include <algorithm>

#include "character/parkour/ledge.hpp"
#include "character/parkour/path.hpp"
#include "character/parkour/wall.hpp"

namespace gambol::parkour {
namespace {

constexpr bool is_parkour(Mode mode) { return mode >= Mode::climbing && mode <= Mode::hopping; }

Offer offer_on_wall(Move move, const Context& context) {
    const bool climbing = context.body.mode == Mode::climbing;
    if (move == Move::mantle) {
        return offer_mantle_from_wall(context);
    }
    if (move == Move::hop && climbing) {
        return offer_hop(context);
    }
    return move == Move::step_off && climbing ? offer_step_off(context) : refused(move, Reason::busy);
}

Offer offer_of(Move move, const Context& context) {
    const Mode mode = context.body.mode;
    if (context.state.move != Move::none) {
        return refused(move, Reason::busy);
    }
    if (context.state.on_wall) {
        return offer_on_wall(move, context);
    }
    if (mode == Mode::falling || mode == Mode::flying) {
        return move == Move::catch_ledge && mode == Mode::falling ? offer_catch(context)
                                                                  : refused(move, Reason::in_the_air);
    }
    const bool walking = mode == Mode::walking;
    if (move == Move::climb && (walking || mode == Mode::swimming)) {
        return offer_climb(context);
    }
    if (move == Move::mantle && (walking || mode == Mode::swimming)) {
        return offer_mantle_from_ground(context);
    }
    if (move == Move::climb_down && walking) {
        return offer_climb_down(context);
    }
    return move == Move::vault && walking ? offer_vault(context) : refused(move, Reason::busy);
}

/// Whether a mantle may stand in for a vault that was refused for this reason. A player who asks to cross a fence
/// with no room behind it does not want to be stood on top of it, though a broad top will do.
bool replaces_vault(const Context& context, const Offer& mantle, Reason vault_refusal) {
    if (vault_refusal == Reason::too_deep || vault_refusal == Reason::too_high || !is_telling(vault_refusal)) {
        return true;
    }
    const float span = context.step.settings.step_height;
    const Position inside =
        hand_point(mantle.path) - mantle.path.normal * (context.scale * context.settings.vault_spacing);
    const std::optional<Hit> top = context.ray(inside + context.up * span, context.up * -2.0f * span);
    return top && top->body == mantle.path.carrier;
}

/// The refusals of the moves that were tried, and last the move that is on offer, if one is.
using Attempts = FixedVector<Offer, 4>;

Attempts try_traverse(const Context& context) {
    Attempts attempts;
    for (const Move move : {Move::climb, Move::climb_down, Move::vault, Move::mantle}) {
        const Offer offer = offer_of(move, context);
        if (offer && move == Move::mantle && !replaces_vault(context, offer, attempts.back().refusal)) {
            break;
        }
        attempts.push_back(offer);
        if (offer) {
            break;
        }
    }
    return attempts;
}

/// Says whether a move began.
bool traverse(Context& context) {
    const Attempts attempts = try_traverse(context);
    if (attempts.back()) {
        return start(attempts.back(), context);
    }
    for (const Offer& attempt : attempts) {
        report_refusal(attempt, context);
    }
    return false;
}

/// Whether the game has taken the body out of the moves' hands since the last step.
bool is_overridden(const Context& context) {
    const Input& input = context.step.input;
    const bool engaged = context.state.on_wall || context.state.move != Move::none;
    const bool pathless = context.state.move != Move::none && context.state.path.points.empty();
    return engaged != is_parkour(context.body.mode) || pathless || input.knock_back != Vec3{} ||
           input.mode == Mode::flying || input.mode == Mode::falling;
}

void give_up(Context& context) {
    const Input& input = context.step.input;
    abandon_move(Reason::overridden, context);
    if (!is_parkour(context.body.mode)) {
        set_on_wall(false, context);
        return;
    }
    let_go(context);
    context.body.velocity += input.knock_back;
    context.body.mode = input.mode == Mode::flying ? Mode::flying : Mode::falling;
}

/// Runs `read` on a copy of the state, in a step that takes no time.
Offer preview(const Settings& settings, const Input& input, const World& world, State state, Cache& cache,
              Probes* probes, FunctionRef<Offer(const Context&)> read) {
    EventBuffer<character::Event, 1> no_body_events;
    EventBuffer<Event, 1> no_events;
    character::Step step(settings.body, input, world, 0.0f, state.body, cache, no_body_events);
    return read(Context(settings.moves, step, state.moves, no_events, probes));
}

}  // namespace

void run_mode(const MoveSettings& settings, character::Step& step, MoveState& state, Events<Event>& events,
              Probes* probes) {
    const Mode mode = step.state.mode;
    state.catch_delay = std::max(0.0f, state.catch_delay - step.dt);
    const bool engaged = state.on_wall || state.move != Move::none || is_parkour(mode);
    const bool reaching = settings.catch_ledges && mode == Mode::falling &&
                          (step.input.traverse || length_squared(flatten(step.input.move, step.state.up)) > 0.1f);
    if (!engaged && !reaching && !step.input.traverse) {
        character::run_mode(step);
        return;
    }

    Context context(settings, step, state, events, probes);
    if (engaged && is_overridden(context)) {
        give_up(context);
        character::run_mode(step);
    } else if (state.move != Move::none) {
        follow_path(context);
    } else if (state.on_wall) {
        hold_on(context);
    } else if (reaching) {
        const Offer offer = offer_catch(context);
        if (!(offer || step.input.traverse) || !start(offer, context)) {
            character::run_mode(step);
        }
    } else if (!traverse(context)) {
        character::run_mode(step);
    }
}

void release(const MoveSettings& settings, character::Step& step, MoveState& state, Events<Event>& events) {
    if (step.dt > 0.0f && is_parkour(step.state.mode)) {
        Context context(settings, step, state, events, nullptr);
        abandon_move(Reason::path_blocked, context);
        let_go(context);
    }
}

Output step(const Settings& settings, const Input& input, const World& world, float dt, State& state, Cache& cache,
            Events<character::Event>& body_events, Events<Event>& events) {
    Output output;
    character::Step step(settings.body, input, world, dt, state.body, cache, body_events);
    if (character::begin(step)) {
        run_mode(settings.moves, step, state.moves, events, settings.moves.debug_probes ? &output.probes : nullptr);
    } else {
        release(settings.moves, step, state.moves, events);
    }
    output.body = character::finish(step);
    return output;
}

Offer check(Move move, const Settings& settings, const Input& input, const World& world, const State& state,
            Cache& cache, Probes* probes) {
    return preview(settings, input, world, state, cache, probes,
                   [move](const Context& context) { return offer_of(move, context); });
}

Offer check_traverse(const Settings& settings, const Input& input, const World& world, const State& state, Cache& cache,
                     Probes* probes) {
    if (is_parkour(state.body.mode)) {
        return refused(Move::none, Reason::busy);
    }
    return preview(settings, input, world, state, cache, probes, [](const Context& context) {
        const Attempts attempts = try_traverse(context);
        // Reasons are listed in the order in which checks meet them, so the greatest is of the move that got farthest.
        // What forbids a move outright says more than the sizes that rule the others out.
        const auto rank = [](const Offer& offer) {
            const bool forbidden = offer.refusal >= Reason::not_climbable && offer.refusal <= Reason::too_far;
            return forbidden ? Reason::too_flat : offer.refusal;
        };
        return attempts.back() ? attempts.back() : *std::ranges::max_element(attempts, {}, rank);
    });
}

}  // namespace gambol::parkour
