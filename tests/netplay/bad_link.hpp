#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <optional>
#include <thread>
#include <vector>

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <gtest/gtest.h>

#include <gambol/core/random.hpp>

namespace gambol::test {

/// A UDP socket on 127.0.0.1, at a port that the system picks. It sends to nowhere else.
class LoopbackSocket {
public:
    struct Datagram {
        std::uint16_t port = 0;
        std::vector<std::byte> bytes;
    };

    LoopbackSocket() {
        sockaddr_in address = address_of(0);
        socklen_t size = sizeof(address);
        EXPECT_EQ(bind(socket_, reinterpret_cast<sockaddr*>(&address), size), 0);
        EXPECT_EQ(getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size), 0);
        port_ = ntohs(address.sin_port);
    }
    LoopbackSocket(const LoopbackSocket&) = delete;
    LoopbackSocket& operator=(const LoopbackSocket&) = delete;
    ~LoopbackSocket() { close(socket_); }

    [[nodiscard]] std::uint16_t port() const { return port_; }

    void send(const Datagram& datagram) const {
        const sockaddr_in address = address_of(datagram.port);
        sendto(socket_, datagram.bytes.data(), datagram.bytes.size(), 0, reinterpret_cast<const sockaddr*>(&address),
               sizeof(address));
    }

    [[nodiscard]] std::optional<Datagram> receive(std::chrono::milliseconds patience) const {
        pollfd readable{socket_, POLLIN, 0};
        if (poll(&readable, 1, static_cast<int>(patience.count())) <= 0) {
            return std::nullopt;
        }
        std::vector<std::byte> bytes(4096);
        sockaddr_in sender{};
        socklen_t size = sizeof(sender);
        const ssize_t count =
            recvfrom(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT, reinterpret_cast<sockaddr*>(&sender), &size);
        if (count < 0) {
            return std::nullopt;
        }
        bytes.resize(static_cast<std::size_t>(count));
        return Datagram{ntohs(sender.sin_port), std::move(bytes)};
    }

private:
    static sockaddr_in address_of(std::uint16_t port) { return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}}; }

    int socket_ = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    std::uint16_t port_ = 0;
};

/// Each applies in both directions.
struct LinkFaults {
    std::uint64_t seed = 0;
    int delay_ms = 150;
    float loss = 0.1f;
    int jitter_ms = 0;     ///< At most this much more delay, so that datagrams overtake each other.
    int outage_start = 0;  ///< From the client alone: the datagrams from this one up to `outage_end` are all lost.
    int outage_end = 0;
};

/// Stands between one client and a server, and delays and loses their datagrams.
class BadLink {
public:
    BadLink(std::uint16_t server_port, const LinkFaults& faults)
        : server_port_(server_port), faults_(faults), thread_([this](const std::stop_token& stop) { run(stop); }) {}

    /// For the client to connect to.
    [[nodiscard]] std::uint16_t port() const { return socket_.port(); }
    /// By chance, so not counting the outage.
    [[nodiscard]] double share_lost() const { return static_cast<double>(lost_) / seen_; }

private:
    using Clock = std::chrono::steady_clock;
    using Milliseconds = std::chrono::milliseconds;

    void run(const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            const Clock::time_point now = Clock::now();
            for (; !flying_.empty() && flying_.begin()->first <= now; flying_.erase(flying_.begin())) {
                socket_.send(flying_.begin()->second);
            }
            const Milliseconds patience =
                flying_.empty() ? Milliseconds(20) : std::chrono::ceil<Milliseconds>(flying_.begin()->first - now);
            if (std::optional<LoopbackSocket::Datagram> datagram = socket_.receive(patience)) {
                forward(std::move(*datagram));
            }
        }
    }

    void forward(LoopbackSocket::Datagram datagram) {
        const bool from_client = datagram.port != server_port_;
        client_port_ = from_client ? datagram.port : client_port_;
        sent_by_client_ += from_client ? 1 : 0;
        Random& random = from_client ? upward_ : downward_;
        const Milliseconds delay(faults_.delay_ms + random.below(faults_.jitter_ms + 1));
        const bool in_outage = faults_.outage_start <= sent_by_client_ && sent_by_client_ < faults_.outage_end;
        ++seen_;
        if (random.chance(faults_.loss)) {
            ++lost_;
        } else if (!(from_client && in_outage)) {
            datagram.port = from_client ? server_port_ : client_port_;
            flying_.emplace(Clock::now() + delay, std::move(datagram));
        }
    }

    LoopbackSocket socket_;
    std::uint16_t server_port_;
    std::uint16_t client_port_ = 0;
    LinkFaults faults_;
    Random upward_{faults_.seed};
    Random downward_{~faults_.seed};
    std::multimap<Clock::time_point, LoopbackSocket::Datagram> flying_;  ///< By when each is due.
    int sent_by_client_ = 0;
    std::atomic<int> seen_ = 0;
    std::atomic<int> lost_ = 0;
    std::jthread thread_;  ///< Last, so that it starts after the rest is made, and stops first.
};

}  // namespace gambol::test
