// Each test talks only to a server that it has opened on loopback, on a port that the system picked.

#include "net/socket.hpp"

#include "support/checks.hpp"

namespace gambol::app::net {
namespace {

using Packet = std::vector<std::byte>;

Packet datagram_of(std::initializer_list<int> bytes) {
    Packet datagram{std::byte{0}, std::byte{0}};  // For the first peer, with no time.
    for (const int byte : bytes) {
        datagram.push_back(static_cast<std::byte>(byte));
    }
    return datagram;
}

TEST(Datagrams, ThatWouldTakeMemoryBeyondTheirPayloadNeverReachENet) {
    const auto fragment = [](int count_byte, int total_byte) {
        // The count is in units of 65,536, plus 2, and the total length in units of 256, plus 1.
        return datagram_of(
            {12, 0, 0, 0, 0, 1, 0, 1, 0, count_byte, 0, 2, 0, 0, 0, 0, 0, 0, total_byte, 1, 0, 0, 0, 0, 7});
    };
    EXPECT_TRUE(is_expected_datagram(fragment(0, 8)));
    EXPECT_FALSE(is_expected_datagram(fragment(15, 8))) << "a million fragments";
    EXPECT_FALSE(is_expected_datagram(fragment(0, 0))) << "of one byte";
    EXPECT_TRUE(is_expected_datagram(datagram_of({9, 0, 0, 0, 0, 1, 0, 1, 7})));
    EXPECT_FALSE(is_expected_datagram(datagram_of({9, 0, 0, 0, 0, 1, 0, 1, 7, 6, 0, 0, 9, 0, 0}))) << "a reliable one";
    for (Packet cut = fragment(0, 8); cut.size() > 3;) {
        cut.pop_back();
        EXPECT_FALSE(is_expected_datagram(cut));
    }
}

class Sockets : public testing::Test {
protected:
    /// The count of rounds is for a failure alone, and is far more than a busy machine needs.
    bool delivers(Socket& client, const Packet& packet) {
        bool has_come = false;
        for (int round = 0; round < 2000 && !has_come; ++round) {
            client.send(0, packet);
            client.poll(0.001, [](rollback::Peer, std::span<const std::byte>) {}, [](rollback::Peer) {});
            server->poll(
                0.001,
                [&](rollback::Peer peer, std::span<const std::byte> bytes) {
                    server->set_playing(peer, true);
                    has_come = has_come || std::ranges::equal(bytes, packet);
                },
                [&](rollback::Peer) { ++gone; });
        }
        return has_come;
    }

    std::unique_ptr<Socket> server = *Socket::listen(*parse_address("127.0.0.1:0"), {});
    int gone = 0;
};

TEST_F(Sockets, CarryAPacketThatIsLargerThanADatagram) {
    const std::unique_ptr<Socket> client = *Socket::connect(server->address(), {});
    for (const std::size_t size : {1, 1500, 8000}) {
        EXPECT_TRUE(delivers(*client, Packet(size, std::byte{7}))) << size;
    }
}

TEST_F(Sockets, KeepTheirPlayersAndAdmitMoreThoughManyNeverFinishConnecting) {
    const std::unique_ptr<Socket> player = *Socket::connect(server->address(), {});
    ASSERT_TRUE(delivers(*player, Packet(1)));
    for (int count = 0; count < 200; ++count) {
        // It asks once, and is gone.
        (*Socket::connect(server->address(), {}))->flush();
        server->poll(0.0, [](rollback::Peer, std::span<const std::byte>) {}, [&](rollback::Peer) { ++gone; });
    }
    const std::unique_ptr<Socket> late = *Socket::connect(server->address(), {});
    EXPECT_TRUE(delivers(*late, Packet(2)));
    EXPECT_TRUE(delivers(*player, Packet(3)));
    EXPECT_EQ(gone, 0);
}

}  // namespace
}  // namespace gambol::app::net
