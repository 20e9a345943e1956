// Each test talks only to a server that it has opened on loopback, on a port that the system picked.

#include "net/socket.hpp"

#include <enet/enet.h>

#include <gambol/rollback/client.hpp>

#include "support/checks.hpp"

namespace gambol::app::net {
namespace {

using Packet = std::vector<std::byte>;

using Bytes = std::span<const std::byte>;

/// It is reached only by a failure, and is far more than a busy machine needs.
constexpr int most_rounds = 2000;
constexpr double round_time = 0.001;  ///< s

class Sockets : public testing::Test {
protected:
    [[nodiscard]] std::unique_ptr<Socket> connect() const { return *Socket::connect(listener->address(), {}); }

    std::unique_ptr<Socket> listener = *Socket::listen(*parse_address("127.0.0.1:0"), {});
    rollback::Peer server_peer = peer_of(listener->address());
};

TEST_F(Sockets, CarryPacketsBothWaysAndAClientHearsOnlyItsServer) {
    const std::unique_ptr<Socket> client = connect();
    const std::unique_ptr<Socket> third_party = connect();
    for (const std::size_t size : {1, 1500, 8000}) {
        const Packet sent(size, std::byte{7});
        Packet echo;
        for (int round = 0; round < most_rounds && echo != sent; ++round) {
            third_party->send(peer_of(client->address()), sent);
            client->send(server_peer, sent);
            listener->poll(round_time, [&](rollback::Peer peer, Bytes packet) { listener->send(peer, packet); });
            client->poll(round_time, [&](rollback::Peer peer, Bytes packet) {
                EXPECT_EQ(peer, server_peer);
                echo.assign(packet.begin(), packet.end());
            });
        }
        EXPECT_EQ(echo, sent);
    }
}

TEST_F(Sockets, ReadPastEmptyDatagramsInOnePoll) {
    constexpr int empty_datagrams = 100;
    const ENetSocket sender = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    const ENetAddress to{listener->address().host, listener->address().port};
    const ENetBuffer nothing{};
    for (int count = 0; count < empty_datagrams; ++count) {
        EXPECT_EQ(enet_socket_send(sender, &to, &nothing, 1), 0);
    }
    enet_socket_destroy(sender);
    connect()->send(server_peer, Packet(1));
    int received = 0;
    for (int round = 0; round < empty_datagrams / 2 && received == 0; ++round) {
        listener->poll(0.1, [&](rollback::Peer, Bytes) { ++received; });
    }
    EXPECT_EQ(received, 1);
}

TEST_F(Sockets, AdmitAPlayerWhileOthersAskToJoinWithoutPause) {
    const rollback::Protocol protocol = *rollback::Protocol::create<Pose, Pose>({});
    rollback::Server server = *rollback::Server::create({.timeout = 3600}, protocol, 1);
    const auto send = [&](rollback::Peer peer, Bytes packet) { listener->send(peer, packet); };
    const auto read_requests = [&] {
        listener->poll(0.0, [&](rollback::Peer peer, Bytes packet) { server.receive(peer, packet, send); });
    };
    rollback::Client asker = *rollback::Client::create({}, protocol);
    const Bytes hello = asker.packet();

    const std::unique_ptr<Socket> socket = connect();
    rollback::Client client = *rollback::Client::create({.timeout = 3600}, protocol);
    for (int round = 0; round < most_rounds / 10 && server.players().empty(); ++round) {
        // Each asks once, from a port of its own, and is gone.
        for (int count = 0; count < 200; ++count) {
            const std::unique_ptr<Socket> asking = connect();
            asking->send(server_peer, hello);
            read_requests();
        }
        client.pass_time(0.1);
        socket->poll(round_time, [&](rollback::Peer, Bytes packet) { client.receive(packet); });
        socket->send(server_peer, client.packet());
        read_requests();
        for (const rollback::RosterChange& change : server.begin_tick()) {
            EXPECT_EQ(change.peer, peer_of(socket->address()));
        }
    }
    EXPECT_EQ(server.players().size(), 1U);
}

}  // namespace
}  // namespace gambol::app::net
