#pragma once

// A client of a `Server`, without sockets or a clock of its own. It feeds a `Predictor`, says when each tick is due,
// and keeps the other players. On each frame:
//
//     pass_time(seconds); receive(...) for each packet
//     if (take_state(...)) correct the predictor, with events(...)
//     while (is_due(next tick)): submit(...), advance the predictor, follow_others(...)
//     send packet()

#include <gambol/character/crowd.hpp>
#include <gambol/core/fixed_vector.hpp>
#include <gambol/rollback/protocol.hpp>
#include <gambol/rollback/view.hpp>

namespace gambol::rollback {

struct ClientSettings {
    float timeout = 10.0f;
    std::int32_t max_lead = 100;
    float max_clock_drift = 0.1f;
    float max_extrapolation = 0.25f;
    float catch_up_speed = 3.0f;
};

void visit_fields(ClientSettings& settings, FieldVisitor& field);

/// Another player, to draw.
struct RemotePlayer {
    View view{};              ///< In world space.
    bool teleported = false;  ///< They have just appeared or been moved, so draw nothing in between.
};

/// Why a client is out of the game.
struct Disconnection {
    Reason reason = Reason::left;
    std::string message{};      ///< A sentence to show to the player.
    std::string server_game{};  ///< The game that the server plays, if it said so.
};

/// Averages over the last second or two.
struct ClientStats {
    float round_trip = 0.0f;  ///< s
    float jitter = 0.0f;      ///< s: the mean deviation of an update's delay.
    float loss_up = 0.0f;     ///< 0..1
    float loss_down = 0.0f;
    float bytes_up = 0.0f;  ///< In a second, without the transport's headers.
    float bytes_down = 0.0f;
    float lead = 0.0f;         ///< s by which the prediction is ahead of the newest state that could have come.
    float view_delay = 0.0f;   ///< s by which the others are drawn behind the prediction.
    float input_delay = 0.0f;  ///< s by which commands are held back. It is 0 unless the round trip exceeds `max_lead`.
    std::uint64_t ignored_packets = 0;  ///< Since the start: malformed, forged, duplicated or long overtaken.
};

/// Storage for `Client::events`.
template <class Event> using ServerEvents = FixedVector<Timed<Event>, max_pending_events>;

/// Once it has joined, a client allocates nothing.
class Client {
public:
    [[nodiscard]] static Result<Client> create(const ClientSettings& settings, const Protocol& protocol);
    Client(Client&& other) noexcept;  ///< Leaves `other` fit only to be assigned to or destroyed.
    Client& operator=(Client&& other) noexcept;
    ~Client();

    /// The real time since the last call. A time that is negative or not finite counts as none.
    void pass_time(double seconds);
    void receive(std::span<const std::byte> packet);
    /// What to send now, which may be nothing. The bytes last until the next call.
    [[nodiscard]] std::span<const std::byte> packet();
    /// The next `packet` says goodbye.
    void leave();

    /// Absent until the first state has come.
    [[nodiscard]] std::optional<PlayerId> player() const;
    /// Absent while it is joining or playing.
    [[nodiscard]] const std::optional<Disconnection>& disconnection() const;

    /// If a newer state has come since the last call, writes it and gives its tick. The first starts the predictor.
    [[nodiscard]] std::optional<Tick> take_state(const StructRef& state);
    /// The server's events that go with the state just taken, for `Predictor::correct`. They are written to `storage`.
    /// Absent if the protocol has no event type, or if more were pending than the update could hold.
    template <class Event>
    [[nodiscard]] std::optional<std::span<const Timed<Event>>> events(ServerEvents<Event>& storage) const {
        const std::optional<std::size_t> count = event_count();
        storage.resize(count.value_or(0));
        for (std::size_t index = 0; index < storage.size(); ++index) {
            storage[index].tick = read_event(index, struct_ref(storage[index].event));
        }
        return count ? std::optional{std::span<const Timed<Event>>(storage)} : std::nullopt;
    }
    /// Whether it is time to predict `tick`.
    [[nodiscard]] bool is_due(Tick tick) const;
    /// 0..1: where to draw, from the tick before `tick`, the latest predicted, to that one.
    [[nodiscard]] float blend(Tick tick) const;
    /// Queues the command for `tick`, and changes it to what the server will get, which is what to predict with: it is
    /// quantised, and has its defaults in the ticks that joining took. Over a round trip that is longer than
    /// `max_lead`, it is an earlier command, by `ClientStats::input_delay`.
    void submit(Tick tick, const StructRef& command);

    /// For the predictor's step, before the world moves: puts each other player into `crowd` where they probably are as
    /// `tick` begins, and indexes it.
    void place_players(Tick tick, const character::Settings& settings, character::Crowd& crowd) const;
    /// Advances the other players. Call it after predicting each new tick, and draw between ticks as for your own
    /// player. Where one has to be guessed, a body of `settings` is kept out of the level that `filter` admits.
    void follow_others(Tick tick, const character::Settings& settings, const World& world,
                       const QueryFilter& filter = {});
    /// Null for your own player, and for one who is not in the game.
    [[nodiscard]] const RemotePlayer* other(PlayerId player) const;

    [[nodiscard]] ClientStats stats() const;

private:
    class Contents;

    explicit Client(std::unique_ptr<Contents> contents);

    [[nodiscard]] std::optional<std::size_t> event_count() const;
    [[nodiscard]] Tick read_event(std::size_t index, const StructRef& event) const;

    std::unique_ptr<Contents> contents_;
};

}  // namespace gambol::rollback
