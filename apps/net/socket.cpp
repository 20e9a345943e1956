#include "net/socket.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstring>
#include <map>

#include <enet/enet.h>

namespace gambol::app::net {
namespace {

using Bytes = std::span<const std::byte>;

constexpr std::size_t max_connections = 128;
/// Connections that are not players. Past this the oldest goes, so that there is always room for one more.
constexpr std::size_t max_waiting_connections = 64;
constexpr std::size_t max_packet_bytes = 8192;     ///< ENet drops a larger one, rather than gather its fragments.
constexpr std::size_t max_waiting_bytes = 262144;  ///< For each connection.
constexpr int max_events_in_a_poll = 1024;         ///< So that a flood cannot keep a tick from coming.
constexpr double time_to_join = 10.0;              ///< s
constexpr enet_uint32 timeout_milliseconds = 20'000;

struct Remote {
    ENetPeer* peer = nullptr;
    rollback::SimulatedLink incoming;
    rollback::SimulatedLink outgoing;
};

/// One of ENet's peers, from the first datagram that asks for it.
struct Slot {
    std::optional<enet_uint32> connection{};
    std::optional<double> deadline{};  ///< Absent for a player.
};

/// Takes a struct of ENet's off the front. False if it is cut short.
template <class Wire> bool take(std::size_t size, Bytes& bytes, Wire& wire) {
    if (size == 0 || size > bytes.size()) {
        return false;
    }
    std::memcpy(&wire, bytes.data(), size);
    bytes = bytes.subspan(size);
    return true;
}

/// Whether it could be a piece of a packet that was too large for a datagram.
bool is_true_fragment(const ENetProtocolSendFragment& fragment) {
    constexpr std::size_t least_fragment_bytes = ENET_PROTOCOL_MINIMUM_MTU - 64;  // But for a packet's last.
    const std::size_t total = ENET_NET_TO_HOST_32(fragment.totalLength);
    return total > least_fragment_bytes &&
           ENET_NET_TO_HOST_32(fragment.fragmentCount) <= total / least_fragment_bytes + 1;
}

}  // namespace

bool is_expected_datagram(Bytes datagram) {
    enet_uint16 peer_and_flags = 0;
    enet_uint16 sent_time = 0;
    if (!take(sizeof(peer_and_flags), datagram, peer_and_flags) ||
        ((ENET_NET_TO_HOST_16(peer_and_flags) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0 &&
         !take(sizeof(sent_time), datagram, sent_time))) {
        return false;
    }
    while (!datagram.empty()) {
        const auto type = static_cast<enet_uint8>(std::to_integer<int>(datagram[0]) & ENET_PROTOCOL_COMMAND_MASK);
        ENetProtocol command{};
        if (type >= ENET_PROTOCOL_COMMAND_COUNT || type == ENET_PROTOCOL_COMMAND_SEND_RELIABLE ||
            type == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE ||
            !take(enet_protocol_command_size(type), datagram, command)) {
            return false;
        }
        const bool is_fragment =
            type == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT || type == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT;
        const std::size_t payload = is_fragment ? ENET_NET_TO_HOST_16(command.sendFragment.dataLength)
                                    : type == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED
                                        ? ENET_NET_TO_HOST_16(command.sendUnsequenced.dataLength)
                                        : 0;
        if (payload > datagram.size() || (is_fragment && !is_true_fragment(command.sendFragment))) {
            return false;
        }
        datagram = datagram.subspan(payload);
    }
    return true;
}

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
    std::unique_ptr<ENetHost, void (*)(ENetHost*)> host;
    rollback::LinkSettings link;
    bool is_server = false;
    std::map<rollback::Peer, Remote> remotes{};
    rollback::Peer next_peer = 0;
    std::array<Slot, max_connections> slots{};

    [[nodiscard]] auto remote_of(const ENetPeer* peer) {
        return std::ranges::find(remotes, peer, [](const auto& entry) { return entry.second.peer; });
    }

    void add(ENetPeer* peer) {
        // ENet would otherwise drop unreliable packets on purpose whenever the round trip grows.
        enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
        enet_peer_timeout(peer, 0, timeout_milliseconds, timeout_milliseconds);
        remotes.emplace(next_peer, Remote{peer, rollback::SimulatedLink(link, scramble(peer->connectID)),
                                          rollback::SimulatedLink(link, peer->connectID)});
        ++next_peer;
    }

    /// Starts its time to join, if the connection is new.
    Slot& slot_of(const ENetPeer& peer) {
        Slot& slot = slots.at(peer.incomingPeerID);
        if (peer.state == ENET_PEER_STATE_DISCONNECTED) {
            slot = {};
        } else if (slot.connection != peer.connectID) {
            slot = {peer.connectID, real_seconds() + time_to_join};
        }
        return slot;
    }

    /// ENet gives a peer to whoever sends one datagram, and says nothing of it unless they answer.
    void cut_off_idlers(FunctionRef<void(rollback::Peer)> gone) {
        std::vector<std::pair<double, ENetPeer*>> waiting;
        for (ENetPeer& peer : std::span(host->peers, host->peerCount)) {
            if (const std::optional<double> deadline = slot_of(peer).deadline) {
                waiting.emplace_back(*deadline, &peer);
            }
        }
        std::ranges::sort(waiting, std::greater{});
        for (; waiting.size() > max_waiting_connections || (!waiting.empty() && waiting.back().first < real_seconds());
             waiting.pop_back()) {
            ENetPeer* peer = waiting.back().second;
            if (const auto remote = remote_of(peer); remote != remotes.end()) {
                gone(remote->first);
                remotes.erase(remote);
            }
            slot_of(*peer) = {};
            enet_peer_disconnect_now(peer, 0);
        }
    }
};

Socket::Socket(std::unique_ptr<Contents> contents) : contents_(std::move(contents)) {}

Socket::~Socket() {
    flush();
    for (const auto& [number, remote] : contents_->remotes) {
        enet_peer_disconnect_now(remote.peer, 0);
    }
}

Result<std::unique_ptr<Socket>> Socket::listen(const Address& address, const rollback::LinkSettings& link) {
    static const bool initialized = enet_initialize() == 0;
    const ENetAddress converted{address.host, address.port};
    ENetHost* host = initialized ? enet_host_create(&converted, max_connections, 1, 0, 0) : nullptr;
    if (host == nullptr) {
        return Error{"cannot listen on " + text_of(address) + ": it is in use, or the address is not this machine's"};
    }
    host->maximumPacketSize = max_packet_bytes;
    host->maximumWaitingData = max_waiting_bytes;
    host->intercept = [](ENetHost* receiver, ENetEvent* /*event*/) {
        return is_expected_datagram(std::as_bytes(std::span(receiver->receivedData, receiver->receivedDataLength))) ? 0
                                                                                                                    : 1;
    };
    return std::unique_ptr<Socket>(
        new Socket(std::make_unique<Contents>(Contents{{host, enet_host_destroy}, link, true})));
}

Result<std::unique_ptr<Socket>> Socket::connect(const Address& server, const rollback::LinkSettings& link) {
    // A game on one machine stays out of the network's reach.
    Result<std::unique_ptr<Socket>> socket = listen({is_loopback(server) ? server.host : ENET_HOST_ANY}, link);
    if (!socket) {
        return socket;
    }
    Contents& contents = *(*socket)->contents_;
    contents.is_server = false;
    contents.host->peerCount = 1;  // The server takes that one, so nobody else can connect.
    const ENetAddress converted{server.host, server.port};
    if (enet_host_connect(contents.host.get(), &converted, 1, 0) == nullptr) {
        return Error{"cannot begin to connect to " + text_of(server)};
    }
    return socket;
}

Address Socket::address() const { return {contents_->host->address.host, contents_->host->address.port}; }

void Socket::send(rollback::Peer peer, Bytes packet) {
    if (const auto found = contents_->remotes.find(peer); found != contents_->remotes.end()) {
        found->second.outgoing.send(real_seconds(), packet);
    }
}

void Socket::flush() {
    for (auto& [number, remote] : contents_->remotes) {
        remote.outgoing.deliver(real_seconds(), [peer = remote.peer](Bytes bytes) {
            ENetPacket* packet = enet_packet_create(
                bytes.data(), bytes.size(), ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
            if (packet != nullptr && enet_peer_send(peer, 0, packet) != 0) {
                enet_packet_destroy(packet);
            }
        });
    }
    enet_host_flush(contents_->host.get());
}

void Socket::poll(double patience, Receive receive, FunctionRef<void(rollback::Peer)> gone) {
    Contents& contents = *contents_;
    const auto deliver = [&](auto& entry) {
        entry.second.incoming.deliver(real_seconds(), [&](Bytes packet) { receive(entry.first, packet); });
    };
    flush();
    auto wait = static_cast<enet_uint32>(std::ceil(1000.0 * patience));
    ENetEvent event{};
    for (int count = 0;
         count < max_events_in_a_poll && enet_host_service(contents.host.get(), &event, std::exchange(wait, 0)) > 0;
         ++count) {
        const auto remote = contents.remote_of(event.peer);
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            contents.add(event.peer);
        } else if (remote != contents.remotes.end() && event.type == ENET_EVENT_TYPE_RECEIVE) {
            remote->second.incoming.send(real_seconds(),
                                         std::as_bytes(std::span(event.packet->data, event.packet->dataLength)));
        } else if (remote != contents.remotes.end()) {
            deliver(*remote);
            gone(remote->first);
            contents.remotes.erase(remote);
            contents.slots.at(event.peer->incomingPeerID) = {};
        }
        enet_packet_destroy(event.packet);
    }
    std::ranges::for_each(contents.remotes, deliver);
    if (contents.is_server) {
        contents.cut_off_idlers(gone);
    }
}

void Socket::set_playing(rollback::Peer peer, bool is_playing) {
    constexpr double time_to_hear_why = 1.0;  // s
    if (const auto found = contents_->remotes.find(peer); found != contents_->remotes.end()) {
        contents_->slot_of(*found->second.peer).deadline =
            is_playing ? std::nullopt : std::optional{real_seconds() + time_to_hear_why};
    }
}

}  // namespace gambol::app::net
