#pragma once

// A server and its clients on simulated links, with a virtual clock. They play plain characters in a yard.

#include <deque>
#include <functional>

#include <gambol/rollback/client.hpp>
#include <gambol/rollback/link.hpp>
#include <gambol/rollback/predictor.hpp>
#include <gambol/rollback/server.hpp>
#include <gambol/rollback/stable_world.hpp>
#include <gambol/world/static_world.hpp>

namespace gambol::test {

using rollback::PlayerId;
using rollback::Tick;
using Bytes = std::span<const std::byte>;
using Packet = std::vector<std::byte>;

inline constexpr float tick_time = 1.0f / 60;
inline constexpr rollback::LinkSettings poor_link{.delay = 0.15f, .jitter = 0.02f, .loss = 0.1f};

struct Command {
    Vec3 move{};
    bool jump = false;
};

void visit_fields(Command& command, FieldVisitor& field);

[[nodiscard]] rollback::Protocol protocol_of(const rollback::ProtocolSettings& settings = {.game = "yard"});

/// A floor, and beside it at the same height a platform that slides along Z and turns.
class Yard {
public:
    static constexpr BodyId floor{100};
    static constexpr BodyId platform{200};
    static constexpr double floor_edge = 30.0;  ///< m along X. The platform overlaps it a little.

    /// With clutter, the engine has a body more, and numbers the others in another order.
    explicit Yard(bool has_clutter = false);
    Yard(const Yard&) = delete;
    Yard& operator=(const Yard&) = delete;

    [[nodiscard]] static Pose platform_pose(Tick tick);
    void move(Tick tick);
    void step(PlayerId player, const Command& command, character::State& state, Events<character::Event>& events);

    StaticWorld level;
    rollback::StableWorld world{level};
    character::Crowd crowd{world};
    character::Settings settings;

private:
    character::Cache cache_;
};

struct Guest {
    using Predictor = rollback::Predictor<character::State, Command, character::Event>;

    Guest(rollback::Peer its_peer, const rollback::LinkSettings& link, const rollback::Protocol& protocol,
          bool has_clutter);

    void play(double seconds);
    [[nodiscard]] PlayerId id() const { return client.player().value(); }
    [[nodiscard]] std::uint64_t corrections() const { return predictor.value().counts().corrected; }
    [[nodiscard]] const Position& feet() const { return predictor.value().state().pose.position; }
    [[nodiscard]] std::optional<rollback::Reason> refusal() const;
    void set_link(const rollback::LinkSettings& link) { up.settings = down.settings = link; }

    rollback::Peer peer;
    rollback::Client client;
    rollback::SimulatedLink up;
    rollback::SimulatedLink down;
    Yard yard;
    rollback::PredictorSettings predictor_settings;
    std::optional<Predictor> predictor;
    std::function<Command(Tick tick)> controls = [](Tick) { return Command{}; };
    std::function<void(Tick tick)> after_tick = [](Tick) {};
    double clock_speed = 1.0;
    bool is_stalled = false;
    double unspent = 0.0;  ///< s
    std::vector<rollback::Notice<character::Event>> all_notices;
    Packet last_sent;
    Packet last_received;
};

/// Ticks start shortly before they wrap.
class Network {
public:
    explicit Network(const rollback::ProtocolSettings& settings = {.game = "yard"});

    Guest& add(const rollback::LinkSettings& link, const rollback::Protocol& protocol, bool has_clutter = false);
    /// Runs until the guest has joined, and stands at `place` on both sides.
    Guest& join(const Position& place, const rollback::LinkSettings& link = poor_link, bool has_clutter = false);
    void run(int ticks);
    /// Gives the server a packet, and sends its reply.
    void receive(rollback::Peer sender, Bytes packet);
    [[nodiscard]] const Position& feet(const Guest& guest) const { return states[guest.id()].pose.position; }

    rollback::Protocol protocol;
    rollback::PredictorSettings predictor_settings;  ///< For those who join from now on.
    rollback::Server server;
    Yard yard;
    std::vector<character::State> states;
    std::deque<Guest> guests;
    std::vector<rollback::RosterChange> changes;
    bool is_stalled = false;  ///< The server then reads nothing, and gives up the time.
    /// Once the world has moved, before the player steps.
    std::function<void(PlayerId player, const Command& command)> on_command = [](PlayerId, const Command&) {};
    /// It may add events of the server's own.
    std::function<void(PlayerId player, EventBuffer<character::Event>& events)> after_step = [](PlayerId, auto&) {};
    std::size_t largest_packet = 0;  ///< The size of the largest that the server has sent.

private:
    void serve();
    void send(rollback::Peer peer, Bytes packet);

    double now_ = 0.0;
    Position next_place_;
};

}  // namespace gambol::test
