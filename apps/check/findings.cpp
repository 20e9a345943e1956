#include "check/findings.hpp"

#include <algorithm>

#include "check/camera_walk.hpp"

namespace gambol::check {
namespace {

std::string tenths(double value) { return number_text(std::round(value * 10.0) / 10.0 + 0.0); }

/// Falls that are within a few metres of one another, link by link, are one fault: a hole, or an open edge.
void add_falls(const Subject& subject, const ReachabilityGraph& graph, std::vector<Finding>& findings) {
    const float link = 2.0f + 1.5f * graph.spacing;
    const auto apart = [&](std::size_t a, std::size_t b) {
        return length(flatten(graph.falls[a].at - graph.falls[b].at, normalized(subject.up)));
    };
    std::vector<bool> grouped(graph.falls.size());
    for (std::size_t first = 0; first < graph.falls.size(); ++first) {
        if (grouped[first]) {
            continue;
        }
        std::vector<std::size_t> group{first};
        grouped[first] = true;
        float extent = 0.0f;
        for (std::size_t member = 0; member < group.size(); ++member) {
            extent = std::max(extent, apart(first, group[member]));
            for (std::size_t other = first; other < graph.falls.size(); ++other) {
                if (!grouped[other] && apart(group[member], other) < link) {
                    grouped[other] = true;
                    group.push_back(other);
                }
            }
        }
        const Fall& fall = graph.falls[first];
        std::string message =
            graph.places.empty() ? "The start has no ground under it: the player falls" : "The player can fall";
        message += " out of the world at " + place_text(fall.at);
        if (extent >= 2.0f) {
            message += ", and at " + std::to_string(group.size() - 1) + " more spots up to " +
                       tenths(std::round(extent)) + " m away";
        }
        findings.push_back({Fault::fall, fall.at, message + ".", graph.route_along(fall.way)});
    }
}

/// The length of a full push of the stick. It is just under 1, so that rounding cannot take it out of range.
constexpr float full_push = 0.999f;

/// Jumps toward each side in turn.
void add_escape_attempts(Vec3 up, double rate, Route& route) {
    const Vec3 across = any_perpendicular(up);
    for (const Vec3 heading : {across, cross(across, up), -across, cross(up, across)}) {
        route.inputs.push_back({.steps = static_cast<int>(std::ceil(rate)), .move = heading * full_push, .jump = true});
        route.inputs.push_back({.steps = static_cast<int>(std::ceil(rate / 2.0))});
    }
}

void add_traps(const Subject& subject, const ReachabilityGraph& graph, std::vector<Finding>& findings) {
    const auto add = [&](std::size_t place, const std::string& message) {
        findings.push_back({Fault::trap, graph.places[place].position(), message, graph.route_to(place)});
        add_escape_attempts(graph.places[place].state.body.up, subject.rate, findings.back().route);
    };
    if (!graph.places.empty() && graph.places.front().state.body.freedom == mover::OverlapStatus::stuck) {
        add(0, "The start at " + place_text(subject.start.position) + " is stuck in the level.");
    }
    for (const std::vector<std::size_t>& trap : graph.traps) {
        add(trap.front(), "The player can get in at " + place_text(graph.places[trap.front()].position()) +
                              " and not out again (" + std::to_string(trap.size()) +
                              (trap.size() == 1 ? " place)." : " places)."));
    }
}

void add_unreachable(const Subject& subject, const ReachabilityGraph& graph, std::vector<Finding>& findings) {
    for (std::size_t index = 0; index < subject.goals.size() && graph.complete && !graph.places.empty(); ++index) {
        const Goal& goal = subject.goals[index];
        if (graph.reached[index]) {
            continue;
        }
        const std::size_t nearest = graph.nearest(goal.place, 1).front();
        const Position& from = graph.places[nearest].position();
        Route route = graph.route_to(nearest);
        route.inputs.push_back(
            {.steps = static_cast<int>(std::ceil(1.5 * subject.rate)),
             .move = normalized(flatten(goal.place - from, graph.places[nearest].state.body.up)) * full_push,
             .jump = true});
        findings.push_back({Fault::unreachable, goal.place,
                            "\"" + goal.name + "\" at " + place_text(goal.place) +
                                " was not reached; the nearest place to stand is " +
                                tenths(distance(goal.place, from)) + " m from it.",
                            std::move(route)});
    }
}

void add_camera_mistakes(const Subject& subject, const ReachabilityGraph& graph, std::vector<Finding>& findings) {
    const camera::Parents parents{&subject.world};
    for (const camera::LayoutWarning& warning : check_layout(subject.camera, subject.volumes, parents)) {
        const auto middle = [&](camera::VolumeId id) {
            return subject.volumes.place(id ? id : warning.first, parents)
                .value_or(camera::PlacedVolume{})
                .pose.position;
        };
        // The route enters the one volume, and then heads for the other.
        Route route{{subject.start}};
        for (const std::size_t place : graph.nearest(middle(warning.first), 1)) {
            route = graph.route_to(place);
            const Vec3 way =
                flatten(middle(warning.second) - graph.places[place].position(), graph.places[place].state.body.up);
            const float seconds =
                std::min(1.0f + length(way) / std::max(subject.settings.body.walk_speed, 0.1f), 60.0f);
            route.inputs.push_back(
                {.steps = static_cast<int>(seconds * subject.rate), .move = normalized(way) * full_push});
        }
        findings.push_back({Fault::camera, mix(middle(warning.first), middle(warning.second), 0.5f),
                            "Camera volumes: " + warning.message + ".", std::move(route)});
    }
}

}  // namespace

std::string place_text(const Position& at) {
    return "(" + tenths(at.x) + ", " + tenths(at.y) + ", " + tenths(at.z) + ")";
}

Names choice_names(Fault /*fault*/) {
    static constexpr std::array<std::string_view, 4> names{"fall", "trap", "unreachable", "camera"};
    return names;
}

std::vector<Finding> find_faults(const Subject& subject, const ReachabilityGraph& graph) {
    std::vector<Finding> findings;
    add_falls(subject, graph, findings);
    add_traps(subject, graph, findings);
    add_unreachable(subject, graph, findings);
    add_camera_mistakes(subject, graph, findings);
    std::ranges::move(walk_cameras(subject, graph), std::back_inserter(findings));
    return findings;
}

}  // namespace gambol::check
