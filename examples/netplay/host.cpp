#include "netplay/host.hpp"

#include <charconv>
#include <cstdio>
#include <sstream>

namespace netplay {
namespace {

constexpr std::uint16_t default_port = 27315;
constexpr std::size_t max_packet_bytes = 8192;  // ENet drops a larger one, rather than gather its fragments.
constexpr int max_events_in_a_poll = 256;       // So that a flood cannot keep a tick from coming.

template <class Number> bool read_number(std::string_view text, Number& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size();
}

}  // namespace

Result<Options> parse_options(std::span<char* const> arguments, bool is_client) {
    Options options{.address = {.port = default_port}};
    enet_address_set_host_ip(&options.address, "127.0.0.1");
    for (std::size_t index = 1; index < arguments.size(); ++index) {
        const std::string flag = arguments[index];
        const auto value = [&] { return ++index < arguments.size() ? arguments[index] : ""; };
        if (flag == "--trace") {
            options.trace = true;
        } else if (flag == "--address") {
            if (enet_address_set_host_ip(&options.address, value()) != 0) {
                return field_error(flag, "needs an IPv4 address, such as 127.0.0.1");
            }
        } else if (flag == "--port") {
            if (!read_number(value(), options.address.port)) {
                return field_error(flag, "needs a number from 0 to 65535");
            }
        } else if (flag == "--spare" && is_client) {
            if (!read_number(value(), options.spare) || options.spare < 0 || options.spare > 60) {
                return field_error(flag, "needs a number of ticks from 0 to 60");
            }
        } else {
            return field_error(flag, is_client ? "is none of --address IP, --port N, --spare TICKS and --trace"
                                               : "is none of --address IP, --port N and --trace");
        }
    }
    return options;
}

int fail(const Error& error) {
    std::fprintf(stderr, "%s\n", error.message.c_str());
    return 1;
}

Host::Host(ENetHost* host) : host_(host, enet_host_destroy) { host->maximumPacketSize = max_packet_bytes; }

Result<Host> Host::listen(const ENetAddress& address, std::size_t peers) {
    static const bool initialized = enet_initialize() == 0;
    ENetHost* host = initialized ? enet_host_create(&address, peers, 1, 0, 0) : nullptr;
    if (host == nullptr) {
        return Error{"cannot open UDP port " + std::to_string(address.port) +
                     ": it is in use, or the address is not this machine's"};
    }
    return Host(host);
}

Result<Host> Host::connect(const ENetAddress& server) {
    // A game on one machine stays out of the network's reach.
    const bool is_loopback = ENET_NET_TO_HOST_32(server.host) >> 24U == 127;
    Result<Host> host = listen({is_loopback ? server.host : ENET_HOST_ANY, ENET_PORT_ANY}, 1);
    if (host && enet_host_connect(host->host_.get(), &server, 1, 0) == nullptr) {
        return Error{"cannot begin to connect"};
    }
    return host;
}

void Host::poll(std::chrono::milliseconds patience, FunctionRef<void(const ENetEvent&)> handle) const {
    ENetEvent event{};
    for (int count = 0; count < max_events_in_a_poll; ++count) {
        if (enet_host_service(host_.get(), &event, count == 0 ? static_cast<enet_uint32>(patience.count()) : 0) <= 0) {
            return;
        }
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            // ENet would otherwise drop unreliable packets on purpose whenever the round trip grows.
            enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                         ENET_PEER_PACKET_THROTTLE_SCALE, 0);
        }
        handle(event);
        enet_packet_destroy(event.packet);
    }
}

void send(ENetPeer& peer, std::span<const std::byte> bytes) {
    ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(),
                                            ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    if (packet != nullptr && enet_peer_send(&peer, 0, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

ClockFrame Metronome::frame() {
    // After a stall it gives up the lost time. A server that raced to make it up would outrun every client's commands.
    constexpr ClockSettings settings{.rate = tick_rate, .max_steps = 3};
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double> elapsed = now - last_;
    last_ = now;
    return advance(settings, elapsed.count(), clock_);
}

std::chrono::milliseconds Metronome::until_next_tick() const {
    const std::chrono::duration<double> wait((1.0 - clock_.pending) / tick_rate);
    return std::chrono::ceil<std::chrono::milliseconds>(wait);
}

std::string trace_of(const Command& command, const State& state) {
    const Position& position = state.body.pose.position;
    std::ostringstream text;
    text << "command=" << hash_fields(command) << " state=" << hash_fields(state)
         << " mode=" << name_of(state.body.mode) << " speed=" << length(own_velocity(state.body))
         << " carried=" << length(state.body.base_velocity) << " x=" << position.x << " y=" << position.y
         << " z=" << position.z;
    return text.str();
}

}  // namespace netplay
