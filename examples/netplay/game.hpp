#pragma once

// The simulation that the server and its clients both run. A course lies along -Z:
//
//                    ____ <- ==== -> _________
//     start   o     |wall|  platform   deck
//     _______/|\____|____|

#include <string>

#include <gambol/character/parkour.hpp>
#include <gambol/rollback/tick.hpp>
#include <gambol/world/static_world.hpp>

namespace netplay {

using namespace gambol;
using parkour::State;
using rollback::Tick;

inline constexpr float tick_rate = 60.0f;  ///< 1/s
inline constexpr std::uint32_t max_players = 8;

/// All that a player has a say in. A `character::Input` would let a client set its own knock-back, root motion, mode
/// and collision filter, so that never crosses the network.
struct Command {
    Vec3 move{};  ///< World axes, of length 0..1.
    bool sprint = false;
    bool crouch = false;
    bool jump = false;      ///< True on the one tick in which the button went down.
    bool traverse = false;  ///< Likewise.
};

/// The character's events and those of parkour, as one type. It keeps only what they are, so `==` is all it takes to
/// tell whether two are the same.
struct Event {
    std::optional<character::EventType> body{};
    std::optional<parkour::EventType> parkour{};
    parkour::Move move = parkour::Move::none;

    friend bool operator==(const Event&, const Event&) = default;
};

void visit_fields(Command& command, FieldVisitor& field);
void visit_fields(Event& event, FieldVisitor& field);

/// Such as "landed" or "move_started:mantle".
[[nodiscard]] std::string describe(const Event& event);

/// Where player `number`, below `max_players`, starts.
[[nodiscard]] State spawn_state(std::uint32_t number);

class Game {
public:
    Game();

    /// Steps one player through any tick, past or future. Only the server gives a `shove`, in m/s.
    void step(Tick tick, const Command& command, Vec3 shove, State& state, Events<Event>& events);

    /// Whether the player has come to the end of the course.
    [[nodiscard]] bool is_on_deck(const State& state) const;

    /// What a player who runs the course would press at `tick`.
    [[nodiscard]] Command autopilot(Tick tick, const State& state) const;

private:
    parkour::Settings settings_;
    StaticWorld world_;
    parkour::Cache cache_;  ///< It never changes a result, so it is not rolled back.
    BodyId ground_, wall_, platform_, deck_;
};

}  // namespace netplay
