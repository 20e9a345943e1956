// The authoritative server. It steps every player sixty times a second on the commands that have come, and tells each
// client its state. It runs until it is interrupted.

#include <array>
#include <csignal>
#include <iostream>

#include "netplay/host.hpp"
#include "netplay/player.hpp"

namespace netplay {
namespace {

constexpr Tick ticks_per_update = 2;
/// Seven seconds before ticks wrap, so that a mistake about that shows at once and not after two years.
constexpr Tick first_tick = Tick{0} - 420;

volatile std::sig_atomic_t interrupted = 0;

class Server {
public:
    explicit Server(bool trace) : trace_(trace) {}

    void handle(const ENetEvent& event) {
        const std::uint32_t number = event.peer->incomingPeerID;
        std::optional<Seat>& seat = seats_.at(number);
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            seat = Seat{event.peer, Player(number, tick_)};
            std::cout << "joined player=" << number << " tick=" << tick_ << '\n';
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            remove(number);
        } else if (seat) {
            // Only the first is worth a line, or a client could fill the log.
            const Result<void> received = seat->player.receive(bytes_of(*event.packet));
            if (!received && seat->player.counts().malformed == 1) {
                std::cerr << "dropped a packet of player " << number << ": " << received.error().message << '\n';
            }
        }
    }

    void step() {
        ++tick_;
        for (std::uint32_t number = 0; number < max_players; ++number) {
            if (std::optional<Seat>& seat = seats_[number]) {
                report(number, seat->player.step(game_));
            }
        }
        if (tick_ % ticks_per_update == 0) {
            send_updates();
        }
    }

    void close() {
        for (std::uint32_t number = 0; number < max_players; ++number) {
            if (seats_[number]) {
                enet_peer_disconnect_now(seats_[number]->peer, 0);
                remove(number);
            }
        }
    }

private:
    struct Seat {
        ENetPeer* peer;
        Player player;
    };

    void send_updates() const {
        for (const std::optional<Seat>& seat : seats_) {
            if (!seat) {
                continue;
            }
            UpdateMessage update = seat->player.update();
            for (const std::optional<Seat>& other : seats_) {
                if (other && &other != &seat) {
                    update.others.push_back(visual_pose(other->player.state().body));
                }
            }
            send(*seat->peer, save_snapshot(update));
        }
    }

    void remove(std::uint32_t number) {
        if (seats_[number]) {
            const PlayerCounts& counts = seats_[number]->player.counts();
            std::cout << "left player=" << number << " guessed=" << counts.guessed << " malformed=" << counts.malformed
                      << " clamped=" << counts.clamped << " too_far_ahead=" << counts.too_far_ahead << '\n';
            seats_[number].reset();
        }
    }

    void report(std::uint32_t number, const Turn& turn) const {
        const auto line = [&](const char* kind) -> std::ostream& {
            return std::cout << kind << " player=" << number << " tick=" << tick_;
        };
        if (trace_) {
            line("step") << " guessed=" << turn.command.guessed << ' '
                         << trace_of(turn.command.input, seats_[number]->player.state()) << '\n';
        }
        if (turn.shoved) {
            line("shoved") << '\n';
        }
        for (const Event& event : turn.events) {
            line("event") << " name=" << describe(event) << '\n';
        }
    }

    bool trace_;
    Game game_;
    Tick tick_ = first_tick;
    std::array<std::optional<Seat>, max_players> seats_;  ///< By ENet's number for the peer.
};

int run(const Options& options) {
    const Result<Host> host = Host::listen(options.address, max_players);
    if (!host) {
        return fail(host.error());
    }
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int) { interrupted = 1; });
    }
    std::cout << "listening port=" << host->address().port << '\n';

    Server server(options.trace);
    for (Metronome metronome; interrupted == 0; std::cout.flush()) {
        host->poll(metronome.until_next_tick(), [&](const ENetEvent& event) { server.handle(event); });
        for (int steps = metronome.frame().steps; steps > 0; --steps) {
            server.step();
        }
    }
    server.close();
    return 0;
}

}  // namespace
}  // namespace netplay

int main(int count, char** arguments) {
    const auto options = netplay::parse_options({arguments, arguments + count}, false);
    return options ? netplay::run(*options) : netplay::fail(options.error());
}
