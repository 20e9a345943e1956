#pragma once

// UDP through ENet, which numbers the connections and splits large packets. Nothing is sent reliably.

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

/// Whether a datagram holds only what a `Socket` sends. ENet gets no other, since its limit on waiting data counts
/// payloads alone: it would keep any number of empty packets that await their turn, and take 128 KiB to track the
/// fragments of a packet of one byte.
[[nodiscard]] bool is_expected_datagram(std::span<const std::byte> datagram);

/// s, by a clock that never goes back.
[[nodiscard]] double real_seconds();

class Socket {
public:
    using Receive = FunctionRef<void(rollback::Peer peer, std::span<const std::byte> packet)>;

    /// Port 0 lets the system choose. `link` spoils each connection, in both directions.
    [[nodiscard]] static Result<std::unique_ptr<Socket>> listen(const Address& address,
                                                                const rollback::LinkSettings& link);
    /// The server is peer 0.
    [[nodiscard]] static Result<std::unique_ptr<Socket>> connect(const Address& server,
                                                                 const rollback::LinkSettings& link);
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket();

    [[nodiscard]] Address address() const;

    /// It goes out at the next `flush`, unless the peer is not connected.
    void send(rollback::Peer peer, std::span<const std::byte> packet);
    void flush();
    /// Waits up to `patience` seconds for something to happen, and hands over what has.
    void poll(double patience, Receive receive, FunctionRef<void(rollback::Peer peer)> gone);
    /// A peer that is not a player is cut off after a few seconds, or when many wait, so that idle connections cannot
    /// fill the server.
    void set_playing(rollback::Peer peer, bool is_playing);

private:
    struct Contents;

    explicit Socket(std::unique_ptr<Contents> contents);

    std::unique_ptr<Contents> contents_;
};

}  // namespace gambol::app::net
