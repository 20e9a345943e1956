#pragma once

#include "check/reachability.hpp"

namespace gambol::check {

enum class Fault : std::uint8_t { fall, trap, unreachable, camera };

[[nodiscard]] Names choice_names(Fault fault);

struct Finding {
    Fault fault = Fault::fall;
    Position place{};
    std::string message{};
    Route route{};  ///< Replaying it shows the fault.
};

/// Formats a position as "(1.5, 0, -2)".
[[nodiscard]] std::string place_text(const Position& at);

[[nodiscard]] std::vector<Finding> find_faults(const Subject& subject, const ReachabilityGraph& graph);

/// A PNG of the level from above, with -Z up: where the character can go, and each finding under its number from 1.
[[nodiscard]] std::string draw_map(const Subject& subject, const ReachabilityGraph& graph,
                                   std::span<const Finding> findings);

}  // namespace gambol::check
