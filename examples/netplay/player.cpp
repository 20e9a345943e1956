#include "netplay/player.hpp"

namespace netplay {
namespace {

/// m/s. It greets each player on the deck. Clients know nothing of it, so it always takes a correction.
constexpr Vec3 welcome_shove{3.0f, 2.0f, 1.0f};

/// Shortens a move that no stick could give, and says whether it did. An honest one may be a rounding over 1, and must
/// keep its bits, or the client's prediction would be wrong.
bool clamp_move(Command& command) {
    if (length_squared(command.move) <= 1.001f) {
        return false;
    }
    const Vec3 size = abs_each(command.move);
    command.move = normalized(command.move / std::max({size.x, size.y, size.z}));  // Its square may not be finite.
    return true;
}

/// The guess for a command that is missing. A press is never repeated.
Command still_held(const Command& last) { return {.move = last.move, .sprint = last.sprint, .crouch = last.crouch}; }

}  // namespace

Player::Player(std::uint32_t number, Tick tick)
    : number_(number), state_(spawn_state(number)), commands_({.max_ahead = 128}, tick, still_held) {}

Result<void> Player::receive(std::span<const std::byte> packet) {
    // This refuses whatever is cut short, damaged, too long, not finite or has a field that a `Command` does not.
    CommandsMessage message;
    if (Result<void> loaded = load_snapshot(packet, message); !loaded) {
        ++counts_.malformed;
        return loaded;
    }
    Tick tick = message.first;
    for (Command command : message.commands) {
        const bool clamped = clamp_move(command);
        const rollback::Arrival arrival = commands_.receive(tick++, command);
        counts_.clamped += clamped && arrival == rollback::Arrival::stored ? 1 : 0;
        counts_.too_far_ahead += arrival == rollback::Arrival::too_far_ahead ? 1 : 0;
    }
    while (!unconfirmed_events_.empty() &&
           rollback::ticks_between(unconfirmed_events_[0].tick, message.confirmed) >= 0) {
        unconfirmed_events_.erase_at(0);
    }
    return {};
}

Turn Player::step(Game& game) {
    Turn turn{.command = commands_.take(), .shoved = !was_shoved_ && game.is_on_deck(state_)};
    game.step(commands_.tick(), turn.command.input, turn.shoved ? welcome_shove : Vec3{}, state_, turn.events);

    was_shoved_ = was_shoved_ || turn.shoved;
    counts_.guessed += turn.command.guessed ? 1 : 0;
    for (const Event& event : turn.events) {
        if (unconfirmed_events_.full()) {  // The client has long been silent, and loses the oldest.
            unconfirmed_events_.erase_at(0);
        }
        unconfirmed_events_.push_back({commands_.tick(), event});
    }
    return turn;
}

UpdateMessage Player::update() const { return {commands_.tick(), number_, state_, unconfirmed_events_}; }

}  // namespace netplay
