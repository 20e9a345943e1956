#pragma once

// Where a character can go, as a graph. Each place is a state at rest that the real controller reached, so the route to
// any of them can be played again exactly. A trip that ends close to a known place counts as ending at it.

#include <functional>

#include "check/explorer.hpp"

namespace gambol::check {

inline constexpr std::size_t max_places = 200'000;

struct ReachabilityOptions {
    float spacing = 0.0f;  ///< m between places; 0 is 1 m, or more in a very large level.
    int threads = 1;       ///< The result does not depend on it.
    /// Called now and then with how many places have been looked at, and how many are known.
    std::function<void(std::size_t done, std::size_t known)> progress{};
};

/// The last trip of a route.
struct Way {
    std::size_t from = 0;  ///< The index of a place.
    /// Where the character was put down before the trip, if it did not simply go on from that place: at the start of
    /// the level, or after a wait or a ride.
    std::optional<Start> start{};
    Inputs inputs{};
};

struct Place {
    parkour::State state{};
    Moment moment{};  ///< The moment at which `state` was reached.
    Way way{};        ///< The first trip that led here. For place 0 it leads from the start.
    std::vector<std::uint32_t> exits{};
    bool leads_out = false;     ///< Some trip from here leaves the world.
    bool touches_goal = false;  ///< Some trip from here touches a goal.
    bool tried_at_random = false;

    [[nodiscard]] const Position& position() const { return state.body.pose.position; }
};

struct Fall {
    Position at{};  ///< Where the body passed the last ground.
    Way way{};
};

struct ReachabilityGraph {
    float spacing = 1.0f;
    bool complete = true;         ///< False if it stopped at `max_places`.
    std::vector<Place> places{};  ///< Empty if the character falls from the start.
    std::vector<Fall> falls{};    ///< At most one in each square of `spacing`.
    std::vector<bool> reached{};  ///< For each goal.
    /// Sets of places from which the character can reach neither the start, nor the largest connected area, nor a goal.
    std::vector<std::vector<std::size_t>> traps{};

    /// The route to the end of `way`, from the last point at which the character was put down.
    [[nodiscard]] Route route_along(const Way& way) const;
    [[nodiscard]] Route route_to(std::size_t place) const;
    /// The places, nearest to `point` first.
    [[nodiscard]] std::vector<std::size_t> nearest(const Position& point, std::size_t count) const;
};

[[nodiscard]] ReachabilityGraph build_reachability_graph(const Subject& subject,
                                                         const ReachabilityOptions& options = {});

}  // namespace gambol::check
