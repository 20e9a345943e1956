#pragma once

// What both programs need around the game: a command line, an ENet host and a clock.

#include <chrono>
#include <memory>
#include <span>

#include <enet/enet.h>

#include <gambol/core/clock.hpp>

#include "netplay/game.hpp"

namespace netplay {

struct Options {
    ENetAddress address{};   ///< The server's.
    std::int32_t spare = 6;  ///< Ticks by which a client's commands should come early, to outlast loss and jitter.
    bool trace = false;      ///< Prints a line for each tick.
};

/// Reads `--address`, `--port`, `--trace` and, for a client, `--spare`.
[[nodiscard]] Result<Options> parse_options(std::span<char* const> arguments, bool is_client);

/// Prints the error, and gives the program's exit status.
[[nodiscard]] int fail(const Error& error);

class Host {
public:
    /// Port 0 lets the system choose.
    [[nodiscard]] static Result<Host> listen(const ENetAddress& address, std::size_t peers);
    /// Begins to connect. An event tells how that ends.
    [[nodiscard]] static Result<Host> connect(const ENetAddress& server);

    [[nodiscard]] const ENetAddress& address() const { return host_->address; }
    /// The server, for a host that connects.
    [[nodiscard]] ENetPeer& first_peer() const { return host_->peers[0]; }

    /// Sends what is queued, waits up to `patience` for an event, and hands over that and any that are ready after it.
    void poll(std::chrono::milliseconds patience, FunctionRef<void(const ENetEvent&)> handle) const;

private:
    explicit Host(ENetHost* host);

    std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_;
};

/// Queues a packet that may be lost or overtaken.
void send(ENetPeer& peer, std::span<const std::byte> bytes);

[[nodiscard]] inline std::span<const std::byte> bytes_of(const ENetPacket& packet) {
    return std::as_bytes(std::span(packet.data, packet.dataLength));
}

/// Turns real time into ticks.
class Metronome {
public:
    /// For the time since the last call.
    [[nodiscard]] ClockFrame frame();
    [[nodiscard]] std::chrono::milliseconds until_next_tick() const;

private:
    ClockState clock_;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

/// Hashes of the command and the state, and what the body is doing, for a line of a trace.
[[nodiscard]] std::string trace_of(const Command& command, const State& state);

}  // namespace netplay
