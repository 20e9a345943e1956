#include <gambol/rollback/link.hpp>

namespace gambol::rollback {

void SimulatedLink::send(double now, std::span<const std::byte> packet) {
    constexpr std::size_t max_in_flight = 4096;
    if (packet.empty() || random_.chance(settings.loss) || in_flight_.size() >= max_in_flight) {
        return;
    }
    const double arrival = now + settings.delay + random_.between(0.0f, settings.jitter);
    in_flight_.emplace(arrival, std::vector(packet.begin(), packet.end()));
}

void SimulatedLink::deliver(double now, FunctionRef<void(std::span<const std::byte>)> receive) {
    while (!in_flight_.empty() && in_flight_.begin()->first <= now) {
        receive(in_flight_.extract(in_flight_.begin()).mapped());
    }
}

}  // namespace gambol::rollback
