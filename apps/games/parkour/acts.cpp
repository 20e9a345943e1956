#include "games/parkour/acts.hpp"

namespace gambol::app::rooftops {

Act act_of(const parkour::Settings& settings, const parkour::State& state, const World& world) {
    using parkour::Move;
    const Move move = state.moves.move;
    Act act{.holds = animation::holds_of(limb_targets(settings, {}, world, state))};
    if (move == Move::mantle || move == Move::vault || move == Move::hop || move == Move::climb_down) {
        act.state = name_of(move);
        act.progress = progress(state.moves);
    } else if (move == Move::step_off) {
        act.state = "idle";
    } else if (is_climbing(state)) {
        act.state = state.body.mode == character::Mode::hanging || move == Move::catch_ledge ? "hang" : "climb";
    }
    // A vault is made on one hand.
    act.holds.hands[1].weight *= move == Move::vault ? 0.0f : 1.0f;
    return act;
}

}  // namespace gambol::app::rooftops
