#pragma once

// A poor network in one direction, for tests and for trying a game out. It reads no clock.

#include <cstddef>
#include <map>
#include <vector>

#include <gambol/core/fields.hpp>
#include <gambol/core/random.hpp>

namespace gambol::rollback {

struct LinkSettings {
    float delay = 0.0f;
    float jitter = 0.0f;
    float loss = 0.0f;
};

void visit_fields(LinkSettings& settings, FieldVisitor& field);

class SimulatedLink {
public:
    explicit SimulatedLink(const LinkSettings& link_settings = {}, std::uint64_t seed = 0)
        : settings(link_settings), random_{seed} {}

    /// `now` is in seconds. An empty packet is not sent, and one that finds 4,096 on their way is lost.
    void send(double now, std::span<const std::byte> packet);
    /// Hands over each packet that has arrived by `now`.
    void deliver(double now, FunctionRef<void(std::span<const std::byte> packet)> receive);

    LinkSettings settings;  ///< They may be changed at any time.

private:
    Random random_;
    std::multimap<double, std::vector<std::byte>> in_flight_;  ///< By their time of arrival.
};

}  // namespace gambol::rollback
