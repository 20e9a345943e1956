// A predicting client. It has no window: an autopilot runs the course, and it prints what a game would show. It leaves
// when it has stood on the deck for a while, and the server agrees.

#include <iostream>

#include <gambol/rollback/predictor.hpp>
#include <gambol/rollback/smoothing.hpp>

#include "netplay/host.hpp"
#include "netplay/messages.hpp"

namespace netplay {
namespace {

using rollback::Verdict;

constexpr rollback::PredictorSettings predictor_settings;
constexpr rollback::SmoothingSettings smoothing;
constexpr int lead_tolerance = 8;  // Ticks. Updates come unevenly, and that alone should not change the pace.
constexpr int most_steps = 8;      // In a frame.
constexpr int matches_to_finish = 45;

/// With room for all that one correction can bring.
using Notices = EventBuffer<rollback::Notice<Event>, predictor_settings.max_events + TimedEvents::capacity()>;

bool same_event(const Event& a, const Event& b) { return a == b; }

class Client {
public:
    Client(const Options& options, const UpdateMessage& first)
        : options_(options), predictor_(predictor_settings, first.tick, first.state, same_event) {
        std::cout << "joined player=" << first.player << " tick=" << first.tick << '\n';
    }

    void receive(const UpdateMessage& update) {
        const Tick since = predictor_.confirmed_tick();
        const Pose before = simulated_pose();
        Notices notices;
        const Verdict verdict = predictor_.correct(update.tick, update.state, update.events, Step{game_}, notices);
        hide_correction(smoothing, before, simulated_pose(), error_);
        present(notices);

        if (verdict == Verdict::corrected) {
            std::cout << "corrected tick=" << update.tick << " since=" << since
                      << " field=" << predictor_.differing_field().value_or("")
                      << " error=" << distance(before.position, simulated_pose().position) << '\n';
        }
        if (verdict != Verdict::stale) {
            others_ = update.others;
            matches_on_deck_ = verdict == Verdict::matched && game_.is_on_deck(update.state) ? matches_on_deck_ + 1 : 0;
        }
    }

    void run_frame(const ClockFrame& frame, ENetPeer& server) {
        fade(smoothing, frame.elapsed, error_);
        const int steps = steps_due(frame.steps, server.roundTripTime);
        for (int step = 0; step < steps; ++step) {
            predict();
        }
        if (frame.steps > 0 || steps > 0) {
            send(server, save_snapshot(latest_commands()));
        }
    }

    [[nodiscard]] bool has_finished() const { return matches_on_deck_ >= matches_to_finish; }

    void print_counts() const {
        const rollback::PredictorCounts& counts = predictor_.counts();
        std::cout << "finished tick=" << predictor_.confirmed_tick() << " matched=" << counts.matched
                  << " corrected=" << counts.corrected << " ahead=" << counts.ahead << " stale=" << counts.stale
                  << " replayed_ticks=" << counts.replayed_ticks << '\n';
    }

private:
    /// For both predicting and replaying.
    struct Step {
        Game& game;

        void operator()(Tick tick, const Command& command, State& state, Events<Event>& events) const {
            game.step(tick, command, {}, state, events);
        }
    };

    /// An update is half a round trip old, and a command takes the other half. So for its commands to come in time,
    /// a client stays a whole round trip and some spare ticks ahead of the last update: it hurries or waits to do so.
    [[nodiscard]] int steps_due(int by_the_clock, std::uint32_t round_trip_ms) const {
        const int round_trip = static_cast<int>(std::ceil(static_cast<float>(round_trip_ms) * tick_rate / 1000.0f));
        const int wanted = std::min(round_trip + options_.spare, predictor_settings.history - lead_tolerance);
        const int behind = wanted - predictor_.lead();
        return std::clamp(std::clamp(by_the_clock, behind, behind + lead_tolerance), 0, most_steps);
    }

    void predict() {
        const Command command = game_.autopilot(predictor_.tick() + 1, predictor_.state());
        Notices notices;
        predictor_.advance(command, Step{game_}, notices);
        present(notices);

        if (options_.trace) {
            const Pose drawn = drawn_pose(simulated_pose(), error_);
            std::cout << "step tick=" << predictor_.tick() << " confirmed=" << predictor_.confirmed_tick() << ' '
                      << trace_of(command, predictor_.state()) << " others=" << others_.size()
                      << " drawn_error=" << distance(drawn.position, simulated_pose().position) << '\n';
        }
    }

    [[nodiscard]] CommandsMessage latest_commands() const {
        CommandsMessage message{.confirmed = predictor_.confirmed_tick()};
        const int count = std::min(predictor_.lead(), static_cast<int>(message.commands.capacity()));
        message.first = predictor_.tick() + 1 - count;
        for (int index = 0; index < count; ++index) {
            message.commands.push_back(*predictor_.input_at(message.first + index));
        }
        return message;
    }

    /// A game would start a sound or an effect here, and stop one that is cancelled.
    static void present(const Notices& notices) {
        for (const rollback::Notice<Event>& notice : notices) {
            std::cout << name_of(notice.type) << " tick=" << notice.tick << " name=" << describe(notice.event) << '\n';
        }
    }

    [[nodiscard]] Pose simulated_pose() const { return visual_pose(predictor_.state().body); }

    Options options_;
    Game game_;
    rollback::Predictor<State, Command, Event> predictor_;
    rollback::VisibleError error_;
    FixedVector<Pose, max_players> others_;
    int matches_on_deck_ = 0;  ///< In a row.
};

/// The server frees the seat at once if it hears this, and otherwise when the connection times out.
void say_goodbye(const Host& host) {
    ENetPeer& server = host.first_peer();
    enet_peer_disconnect(&server, 0);
    for (int wait = 0; wait < 20 && server.state != ENET_PEER_STATE_DISCONNECTED; ++wait) {
        host.poll(std::chrono::milliseconds(50), [](const ENetEvent&) {});
    }
}

int run(const Options& options) {
    const Result<Host> host = Host::connect(options.address);
    if (!host) {
        return fail(host.error());
    }
    std::optional<Client> client;
    const auto handle = [&](const ENetEvent& event) {
        UpdateMessage update;
        if (event.type != ENET_EVENT_TYPE_RECEIVE || !load_snapshot(bytes_of(*event.packet), update)) {
            return;
        }
        if (client) {
            client->receive(update);
        } else {
            client.emplace(options, update);
        }
    };

    ENetPeer& server = host->first_peer();
    for (Metronome metronome; !client || !client->has_finished(); std::cout.flush()) {
        host->poll(metronome.until_next_tick(), handle);
        if (server.state == ENET_PEER_STATE_DISCONNECTED) {
            return fail({client ? "the server has gone" : "no server answered, or it is full"});
        }
        if (const ClockFrame frame = metronome.frame(); client) {
            client->run_frame(frame, server);
        }
    }
    client->print_counts();
    say_goodbye(*host);
    return 0;
}

}  // namespace
}  // namespace netplay

int main(int count, char** arguments) {
    const auto options = netplay::parse_options({arguments, arguments + count}, true);
    return options ? netplay::run(*options) : netplay::fail(options.error());
}
