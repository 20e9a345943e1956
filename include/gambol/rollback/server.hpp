#pragma once

// An authoritative server, without sockets or a clock. It takes packets, which it does not trust, and gives one command
// for each player and tick. It takes each player's state, and gives packets that may be lost or overtaken.
//
//     receive(...) for each packet
//     begin_tick(); place_players(...); step the world
//     for each player: take_command(...), step them, publish(...)
//     send(...)

#include <gambol/character/crowd.hpp>
#include <gambol/rollback/input_queue.hpp>
#include <gambol/rollback/protocol.hpp>
#include <gambol/rollback/view.hpp>

namespace gambol::rollback {

/// The transport's name for where a packet came from, such as a connection's number.
using Peer = std::uint64_t;

struct ServerSettings {
    float timeout = 10.0f;
    float max_rewind = 1.0f;
    std::int32_t max_strikes = 32;
    InputQueueSettings queue{.max_ahead = 128};
};

void visit_fields(ServerSettings& settings, FieldVisitor& field);

/// A player has joined or left.
struct RosterChange {
    PlayerId player = 0;
    Peer peer = 0;
    std::optional<Reason> left{};  ///< Absent for one who has joined.
};

/// Totals since the start.
struct ServerCounts {
    // Packets that were ignored, by their fault.
    std::uint64_t malformed = 0;
    std::uint64_t forged = 0;
    std::uint64_t replayed = 0;
    std::uint64_t flooding = 0;

    std::uint64_t dropped_clients = 0;   ///< Clients that were dropped for one of those four faults.
    std::uint64_t refused_hellos = 0;    ///< For a full server, or another game, version or settings.
    std::uint64_t guessed_commands = 0;  ///< From each player's first command on.
    std::uint64_t bytes_sent = 0;
    // What the bytes sent hold, apart from headers and events.
    std::uint64_t states_sent = 0;
    std::uint64_t state_bits = 0;
    std::uint64_t views_sent = 0;
    std::uint64_t view_bits = 0;
};

/// A server allocates all its memory when it is created. Each `PlayerId` that it is given must be one of `players()`.
class Server {
public:
    using Send = FunctionRef<void(Peer peer, std::span<const std::byte> packet)>;

    /// `secret` should be random: tokens are made from it. The first tick will be the one after `tick`.
    [[nodiscard]] static Result<Server> create(const ServerSettings& settings, const Protocol& protocol,
                                               std::uint64_t secret, Tick tick = 0);
    Server(Server&& other) noexcept;  ///< Leaves `other` fit only to be assigned to or destroyed.
    Server& operator=(Server&& other) noexcept;
    ~Server();

    /// A request to join is answered at once through `reply`, and nothing is kept of it, so that a flood of requests
    /// cannot crowd out an honest one.
    void receive(Peer peer, std::span<const std::byte> packet, Send reply);
    /// The peer's player, if it has one, leaves at the next tick and is told why.
    void disconnect(Peer peer, Reason reason = Reason::left);

    /// Moves on to the next tick, and says who has joined or left. Give a state to each who has joined.
    std::span<const RosterChange> begin_tick();
    [[nodiscard]] Tick tick() const;
    /// In ascending order. It changes only in `begin_tick`.
    [[nodiscard]] std::span<const PlayerId> players() const;

    /// Writes the player's command for this tick. False if that has not come: it is then the last one, whose presses
    /// you should clear, or after `max_repeats` of those, the defaults.
    bool take_command(PlayerId player, const StructRef& command) const;
    /// Call it for each player on each tick, once they have stepped.
    void publish(PlayerId player, const StructRef& state, const View& view);
    /// Also sends the events of the player's step. Use this form if the protocol has an event type.
    template <class EventRange>
    void publish(PlayerId player, const StructRef& state, const View& view, const EventRange& events) {
        for (const auto& event : events) {
            publish_event(player, read_only_ref(event));
        }
        publish(player, state, view);
    }
    /// The last view that was published, as it was quantised. Absent before the first.
    [[nodiscard]] const std::optional<View>& view(PlayerId player) const;
    /// Ends the tick. A peer may get several packets. The bytes last only for the call.
    void send(Send send);

    /// Puts each player into `crowd` where their view is, as clients do, and indexes it. Call it before the world
    /// moves.
    void place_players(const character::Settings& settings, character::Crowd& crowd) const;
    /// Lag compensation: where `target` was on the screen of `shooter` when they gave this tick's command, in world
    /// space. It goes back no further than `max_rewind`. Call it after the world has moved.
    [[nodiscard]] std::optional<View> seen_by(PlayerId shooter, PlayerId target, const World& world) const;
    /// Puts all but the shooter into `crowd` like that, and indexes it, for rays and casts.
    void rewind(PlayerId shooter, const character::Settings& settings, character::Crowd& crowd) const;

    [[nodiscard]] const ServerCounts& counts() const;

private:
    class Contents;

    explicit Server(std::unique_ptr<Contents> contents);

    void publish_event(PlayerId player, const StructRef& event);

    std::unique_ptr<Contents> contents_;
};

}  // namespace gambol::rollback
