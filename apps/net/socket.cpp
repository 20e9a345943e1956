#include "net/socket.hpp"

#include <charconv>
#include <chrono>
#include <cmath>
#include <cstring>

#include <enet/enet.h>

namespace gambol::app::net {
namespace {

using Bytes = std::span<const std::byte>;

constexpr std::size_t max_datagram_bytes = 8192;  ///< A larger one is dropped.
constexpr int max_datagrams_in_a_poll = 1024;     ///< So that a flood cannot keep a tick from coming.
constexpr int socket_buffer_bytes = 1 << 20;      ///< For what arrives during a tick. The system may grant less.
constexpr unsigned port_bits = 16;

/// A `SimulatedLink` that carries each packet's peer with it.
class PeerLink {
public:
    PeerLink(const rollback::LinkSettings& settings, std::uint64_t seed) : link_(settings, seed) {}

    void send(rollback::Peer peer, Bytes packet) {
        const Bytes prefix = std::as_bytes(std::span(&peer, 1));
        buffer_.assign(prefix.begin(), prefix.end());
        buffer_.insert(buffer_.end(), packet.begin(), packet.end());
        link_.send(real_seconds(), buffer_);
    }

    void deliver(double now, Socket::Receive receive) {
        link_.deliver(now, [&](Bytes bytes) {
            rollback::Peer peer = 0;
            std::memcpy(&peer, bytes.data(), sizeof(peer));
            receive(peer, bytes.subspan(sizeof(peer)));
        });
    }

private:
    rollback::SimulatedLink link_;
    std::vector<std::byte> buffer_;
};

/// ENet orders the members of a buffer differently on each platform.
ENetBuffer enet_buffer_of(Bytes bytes) {
    ENetBuffer buffer{};
    buffer.data = const_cast<std::byte*>(bytes.data());
    buffer.dataLength = bytes.size();
    return buffer;
}

/// Waits up to `max_wait` seconds for one.
bool has_datagram(ENetSocket socket, double max_wait) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    enet_socket_wait(socket, &condition, static_cast<enet_uint32>(std::ceil(1000.0 * max_wait)));
    return (condition & ENET_SOCKET_WAIT_RECEIVE) != 0;
}

}  // namespace

rollback::Peer peer_of(const Address& address) { return rollback::Peer{address.host} << port_bits | address.port; }

Result<Address> parse_address(const std::string& text, std::uint16_t port) {
    const std::size_t colon = text.rfind(':');
    if (colon != std::string::npos) {
        const char* end = text.data() + text.size();
        if (const auto read = std::from_chars(text.data() + colon + 1, end, port);
            read.ec != std::errc{} || read.ptr != end) {
            return Error{"the port in \"" + text + "\" must be a number from 0 to 65535"};
        }
    }
    ENetAddress address{};
    const std::string host = text.substr(0, colon);
    if (enet_address_set_host_ip(&address, host.c_str()) != 0 &&
        (host.empty() || enet_address_set_host(&address, host.c_str()) != 0)) {
        return Error{"\"" + host + "\" is neither an IPv4 address nor the name of one"};
    }
    return Address{address.host, port};
}

std::string text_of(const Address& address) {
    const ENetAddress converted{address.host, address.port};
    std::array<char, 32> host{};
    enet_address_get_host_ip(&converted, host.data(), host.size());
    return std::string(host.data()) + ":" + std::to_string(address.port);
}

bool is_loopback(const Address& address) { return ENET_NET_TO_HOST_32(address.host) >> 24U == 127; }

double real_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

struct Socket::Contents {
    ENetSocket socket;
    Address address;
    PeerLink incoming;
    PeerLink outgoing;
    std::optional<rollback::Peer> only_sender{};

    void send_due(double now) {
        outgoing.deliver(now, [this](rollback::Peer peer, Bytes packet) {
            const ENetAddress to{static_cast<enet_uint32>(peer >> port_bits), static_cast<enet_uint16>(peer)};
            const ENetBuffer buffer = enet_buffer_of(packet);
            enet_socket_send(socket, &to, &buffer, 1);  // A failure is a lost packet.
        });
    }
};

Socket::Socket(std::unique_ptr<Contents> contents) : contents_(std::move(contents)) {}

Socket::~Socket() {
    contents_->send_due(std::numeric_limits<double>::infinity());
    enet_socket_destroy(contents_->socket);
}

Result<std::unique_ptr<Socket>> Socket::listen(const Address& address, const rollback::LinkSettings& link) {
    static const bool initialized = enet_initialize() == 0;
    ENetAddress bound{address.host, address.port};
    const ENetSocket socket = initialized ? enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM) : ENET_SOCKET_NULL;
    if (socket == ENET_SOCKET_NULL || enet_socket_bind(socket, &bound) != 0 ||
        enet_socket_get_address(socket, &bound) != 0) {
        enet_socket_destroy(socket);
        return Error{"cannot listen on " + text_of(address) + ": it is in use, or the address is not this machine's"};
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, socket_buffer_bytes);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, socket_buffer_bytes);
    const std::uint64_t seed = bound.port;
    return std::unique_ptr<Socket>(new Socket(std::make_unique<Contents>(
        Contents{socket, {bound.host, bound.port}, {link, 2 * seed}, {link, 2 * seed + 1}})));
}

Result<std::unique_ptr<Socket>> Socket::connect(const Address& server, const rollback::LinkSettings& link) {
    // A game on one machine stays out of the network's reach.
    Result<std::unique_ptr<Socket>> socket = listen({is_loopback(server) ? server.host : ENET_HOST_ANY}, link);
    if (socket) {
        (*socket)->contents_->only_sender = peer_of(server);
    }
    return socket;
}

Address Socket::address() const { return contents_->address; }

void Socket::send(rollback::Peer peer, Bytes packet) {
    if (!packet.empty()) {
        contents_->outgoing.send(peer, packet);
    }
    contents_->send_due(real_seconds());
}

void Socket::poll(double max_wait, Receive receive) {
    Contents& contents = *contents_;
    contents.send_due(real_seconds());
    std::array<std::byte, max_datagram_bytes> datagram{};
    // A size of 0 cannot end the loop, since ENet gives that for an empty datagram as well as for none.
    for (int count = 0; count < max_datagrams_in_a_poll && has_datagram(contents.socket, count == 0 ? max_wait : 0.0);
         ++count) {
        ENetAddress sender{};
        ENetBuffer buffer = enet_buffer_of(datagram);
        const int size = enet_socket_receive(contents.socket, &sender, &buffer, 1);
        const rollback::Peer peer = peer_of({sender.host, sender.port});
        if (size > 0 && peer == contents.only_sender.value_or(peer)) {
            contents.incoming.send(peer, Bytes(datagram).first(size));
        }
    }
    contents.incoming.deliver(real_seconds(), receive);
}

}  // namespace gambol::app::net
