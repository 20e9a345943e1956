#include "net/online.hpp"

#include <thread>

#include "common/warn.hpp"

namespace gambol::app::net {
namespace {

constexpr std::chrono::milliseconds handshake_poll{4};

class UdpConnection final : public Connection {
public:
    UdpConnection(std::unique_ptr<Socket> socket, const Address& server)
        : socket_(std::move(socket)), server_(peer_of(server)) {}

    [[nodiscard]] double now() const override { return real_seconds(); }
    void send(Bytes packet) override { socket_->send(server_, packet); }
    void receive(FunctionRef<void(Bytes)> each) override {
        socket_->poll(0.0, [&](rollback::Peer, Bytes packet) { each(packet); });
    }

private:
    std::unique_ptr<Socket> socket_;
    rollback::Peer server_;
};

void log_change(const rollback::RosterChange& change) {
    const std::string name = name_of_player(change.player);
    if (!change.left || change.left == rollback::Reason::left) {
        warn(name + (change.left ? " has left" : " has joined"));
    } else if (change.left != rollback::Reason::server_closed) {
        warn(name + " was dropped: " + title_of(name_of(*change.left)));
    }
}

Error cannot_join(const Address& server, const std::string& cause) {
    return {"cannot join " + text_of(server) + ": " + cause};
}

}  // namespace

void serve(Host& host, Socket& socket, FunctionRef<bool()> should_stop) {
    std::array<rollback::Peer, max_players> peers{};
    const auto send = [&](rollback::Peer peer, Bytes packet) { socket.send(peer, packet); };
    const auto tick = [&](rollback::Server::Send send_packet) {
        for (const rollback::RosterChange& change : host.tick(send_packet)) {
            peers[change.player] = change.peer;
            log_change(change);
        }
    };
    // After a stall it gives up the lost time. A server that raced to make it up would outrun every client's commands.
    constexpr ClockSettings settings{.rate = tick_rate, .max_steps = 4};
    ClockState clock;
    for (double last = real_seconds(); !should_stop();) {
        socket.poll((1.0 - clock.pending) / tick_rate,
                    [&](rollback::Peer peer, Bytes packet) { host.server.receive(peer, packet, send); });
        const double now = real_seconds();
        for (int due = advance(settings, now - std::exchange(last, now), clock).steps; due > 0; --due) {
            tick(send);
        }
    }
    for (const PlayerId player : host.server.players()) {
        host.server.disconnect(peers[player], rollback::Reason::server_closed);
    }
    tick([&](rollback::Peer peer, Bytes packet) {
        for (int copy = 0; copy < farewell_copies; ++copy) {
            send(peer, packet);
        }
    });
}

Result<std::string> ask_game(const Address& server) {
    Result<std::unique_ptr<Socket>> socket = Socket::connect(server, {});
    if (!socket) {
        return socket.error();
    }
    // No server plays a game without a name, and its refusal says which it does play.
    UdpConnection connection(std::move(*socket), server);
    rollback::Client client = *rollback::Client::create({}, {});
    for (double last = connection.now(); !client.disconnection(); std::this_thread::sleep_for(handshake_poll)) {
        const double now = connection.now();
        client.pass_time(now - std::exchange(last, now));
        connection.receive([&](Bytes packet) { client.receive(packet); });
        connection.send(client.packet());
    }
    const rollback::Disconnection& answer = *client.disconnection();
    if (answer.reason != rollback::Reason::other_game) {
        return cannot_join(server, answer.message);
    }
    return answer.server_game;
}

Result<std::unique_ptr<JoinedGame>> join(const Address& server, const rollback::LinkSettings& link,
                                         std::string_view game, const GameOptions& options) {
    Result<std::unique_ptr<Match>> match = make_match(game, options);
    Result<std::unique_ptr<Socket>> socket = match ? Socket::connect(server, link) : match.error();
    if (!socket) {
        return socket.error();
    }
    auto joined =
        std::make_unique<JoinedGame>(std::move(*match), std::make_unique<UdpConnection>(std::move(*socket), server));
    while (!joined->predictor() && !joined->error_message()) {
        std::this_thread::sleep_for(handshake_poll);
        joined->update({}, 0.0f);
    }
    if (joined->error_message()) {
        return cannot_join(server, *joined->error_message());
    }
    return joined;
}

}  // namespace gambol::app::net
