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
    if (move == Move::hop) {
        return climbing ? offer_hop(context) : offer_ledge_hop(context);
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
    if (context.is_airborne() && (move == Move::catch_ledge || move == Move::climb)) {
        return move == Move::climb ? offer_climb(context) : offer_catch(context);
    }
    if (context.is_airborne() || mode == Mode::flying) {
        return refused(move, Reason::in_the_air);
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
    if (vault_refusal == Reason::too_deep || vault_refusal == Reason::too_high || !is_reportable(vault_refusal)) {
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
    if (context.is_airborne()) {
        if (context.settings.catch_ledges) {
            attempts.push_back(offer_catch(context));
        }
        if (attempts.empty() || !attempts.back()) {
            attempts.push_back(offer_climb(context));
        }
        return attempts;
    }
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

/// The move that the button starts; failing that, it reports each refusal.
Offer offer_for_press(Context& context) {
    const Attempts attempts = try_traverse(context);
    if (!attempts.back()) {
        for (const Offer& attempt : attempts) {
            report_refusal(attempt, context);
        }
    }
    return attempts.back();
}

bool is_engaged(const MoveState& state) { return state.on_wall || state.move != Move::none; }

Context context_of(character::ModeStep<Parkour>& parkour) {
    return {parkour.settings, parkour.step, parkour.state, parkour.events, parkour.input.probes};
}

/// Parkour as the only added mode of a character whose state is a `State`, which shows by itself who holds the body.
class OnlyMode {
public:
    OnlyMode(const MoveSettings& settings, Mode mode, MoveState& state, Events<Event>& events, Probes* probes)
        : input_{probes}, added_(settings, input_, state, holding_, events) {
        if (is_engaged(state)) {
            holding_ = is_parkour(mode) ? mode : Mode::climbing;
        }
    }

    [[nodiscard]] character::AddedModes modes() { return {&only_, 1}; }

private:
    Parkour::Input input_;
    character::Holding holding_;
    character::Added<Parkour> added_;
    character::AddedMode* only_ = &added_;
};

/// Runs `read` on a copy of the state, in a step that takes no time.
Offer preview(const Settings& settings, const Input& input, const World& world, State state, Cache& cache,
              Probes* probes, FunctionRef<Offer(const Context&)> read) {
    EventBuffer<character::Event, 1> no_body_events;
    EventBuffer<Event, 1> no_events;
    character::Step step(settings.body, input, world, 0.0f, state.body, cache, no_body_events);
    return read(Context(settings.moves, step, state.moves, no_events, probes));
}

}  // namespace

bool Parkour::prepare(const Settings& settings, const Input& /*input*/, const character::CharacterView& body,
                      State& state) {
    state.catch_delay = std::max(0.0f, state.catch_delay - body.dt);
    return body.input.traverse || (settings.catch_ledges && body.state.mode == Mode::falling &&
                                   length_squared(flatten(body.input.move, body.state.up)) > catching_push_squared);
}

bool Parkour::start(character::ModeStep<Parkour>& parkour) {
    Context context = context_of(parkour);
    const Offer offer = context.step.input.traverse ? offer_for_press(context) : offer_of(Move::catch_ledge, context);
    if (offer) {
        choose_move(offer, context);
    }
    return static_cast<bool>(offer);
}

character::Flow Parkour::run(character::ModeStep<Parkour>& parkour) {
    Context context = context_of(parkour);
    const MoveState& state = parkour.state;
    if (!is_engaged(state) || (state.move != Move::none && state.path.points.empty())) {
        return character::Flow::pass_on;  // Only the game can have written such a state.
    }
    if (state.move == Move::none) {
        hold_on(context);
    } else {
        if (!is_parkour(context.body.mode)) {
            enter_move(context);
        }
        follow_path(context);
    }
    return is_engaged(state) ? character::Flow::stay : character::Flow::leave;
}

void Parkour::stop(character::ModeStep<Parkour>& parkour) {
    if (!is_engaged(parkour.state)) {
        return;
    }
    Context context = context_of(parkour);
    abandon_move(context.body.freedom >= mover::OverlapStatus::crushed ? Reason::path_blocked : Reason::overridden,
                 context);
    if (is_parkour(context.body.mode)) {
        let_go(context);
    } else {
        set_on_wall(false, context);
    }
}

void run_mode(const MoveSettings& settings, character::Step& step, MoveState& state, Events<Event>& events,
              Probes* probes) {
    OnlyMode parkour(settings, step.state.mode, state, events, probes);
    character::run_modes(step, parkour.modes());
}

void release(const MoveSettings& settings, character::Step& step, MoveState& state, Events<Event>& events) {
    if (step.dt > 0.0f) {
        const Parkour::Input input;
        character::ModeStep<Parkour> parkour{settings, input, step, state, events};
        Parkour::stop(parkour);
    }
}

Output step(const Settings& settings, const Input& input, const World& world, float dt, State& state, Cache& cache,
            Events<character::Event>& body_events, Events<Event>& events) {
    Output output;
    OnlyMode parkour(settings.moves, state.body.mode, state.moves, events,
                     settings.moves.debug_probes ? &output.probes : nullptr);
    output.body = character::step(settings.body, input, world, dt, state.body, cache, body_events, parkour.modes());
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
