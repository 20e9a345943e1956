#pragma once

// Plain UDP, through ENet's portable sockets. It keeps nothing for a sender, so no flood can fill it: the handshake,
// the timeouts and the splitting of updates are `rollback::Server`'s and `Client`'s.

#include <memory>
#include <string>

#include <gambol/rollback/link.hpp>
#include <gambol/rollback/server.hpp>

namespace gambol::app::net {

inline constexpr std::uint16_t default_port = 27315;

/// IPv4.
struct Address {
    std::uint32_t host = 0;  ///< In the network's byte order.
    std::uint16_t port = 0;
};

/// "HOST" or "HOST:PORT", where the host is a name or four numbers.
[[nodiscard]] Result<Address> parse_address(const std::string& text, std::uint16_t port = default_port);
[[nodiscard]] std::string text_of(const Address& address);
[[nodiscard]] bool is_loopback(const Address& address);

/// Holds the whole address, so a peer needs no table.
[[nodiscard]] rollback::Peer peer_of(const Address& address);

/// s, by a clock that never goes back.
[[nodiscard]] double real_seconds();

class Socket {
public:
    using Receive = FunctionRef<void(rollback::Peer peer, std::span<const std::byte> packet)>;

    /// Port 0 lets the system choose. `link` adds delay and loss in both directions.
    [[nodiscard]] static Result<std::unique_ptr<Socket>> listen(const Address& address,
                                                                const rollback::LinkSettings& link);
    /// Opens a client's socket, which ignores all senders but `server`.
    [[nodiscard]] static Result<std::unique_ptr<Socket>> connect(const Address& server,
                                                                 const rollback::LinkSettings& link);
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    /// Sends what the link still delays.
    ~Socket();

    [[nodiscard]] Address address() const;

    /// An empty packet is not sent. One that the link delays goes out in a later `send` or `poll`.
    void send(rollback::Peer peer, std::span<const std::byte> packet);
    /// Waits up to `max_wait` seconds for a packet, and hands over those that have arrived. `receive` may call `send`.
    void poll(double max_wait, Receive receive);

private:
    struct Contents;

    explicit Socket(std::unique_ptr<Contents> contents);

    std::unique_ptr<Contents> contents_;
};

}  // namespace gambol::app::net
