#include "check/reachability.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <numeric>
#include <set>

#include "check/moving_bodies.hpp"

namespace gambol::check {
namespace {

using Links = std::vector<std::vector<std::uint32_t>>;
using Cell = std::array<long long, 3>;

constexpr std::size_t batch_size = 64;
constexpr double cell_height = 0.5;  ///< m

/// Marks all that `links` lead to from `first` and that is not marked yet, and lists them in the order of finishing.
void flood(const Links& links, std::size_t first, std::vector<bool>& marked, std::vector<std::size_t>& finished) {
    if (marked[first]) {
        return;
    }
    marked[first] = true;
    for (std::vector<std::pair<std::size_t, std::size_t>> path{{first, 0}}; !path.empty();) {
        auto& [place, next] = path.back();
        if (next == links[place].size()) {
            finished.push_back(place);
            path.pop_back();
        } else if (const std::size_t other = links[place][next++]; !marked[other]) {
            marked[other] = true;
            path.emplace_back(other, 0);
        }
    }
}

/// A member of the largest set of places that all lead to one another (Kosaraju's algorithm).
std::size_t in_largest_area(const Links& exits, const Links& entries) {
    std::vector<bool> marked(exits.size());
    std::vector<std::size_t> order;
    flood(exits, 0, marked, order);
    marked.assign(exits.size(), false);
    std::pair<std::size_t, std::size_t> largest;
    std::ranges::reverse(order);
    for (const std::size_t place : order) {
        std::vector<std::size_t> area;
        flood(entries, place, marked, area);
        largest = area.size() > largest.first ? std::pair(area.size(), place) : largest;
    }
    return largest.second;
}

class GraphBuilder {
public:
    GraphBuilder(const Subject& subject, const ReachabilityOptions& options) : subject_(&subject), options_(&options) {
        const Vec3 size = subject.bounds.max - subject.bounds.min;
        graph_.spacing = options.spacing > 0.0f ? options.spacing
                                                : std::max(std::round(std::sqrt(size.x * size.z / 20'000.0f)), 1.0f);
        graph_.reached.resize(subject.goals.size());
        for (int count = 0; count < std::max(options.threads, 1); ++count) {
            explorers_.emplace_back(subject);
        }
    }

    ReachabilityGraph run() {
        constexpr int max_rounds = 12;
        explorers_.front().set_moment({});
        note({0, Start{subject_->start}}, explorers_.front().arrive(subject_->start));
        if (graph_.places.empty()) {
            return std::move(graph_);
        }
        for (int round = 0; round <= max_rounds; ++round) {
            spread();
            graph_.traps = graph_.complete ? find_traps() : decltype(graph_.traps){};
            const std::vector<std::size_t> retried = places_to_retry();
            if (retried.empty() || !graph_.complete || round == max_rounds) {
                break;
            }
            visit(retried, true);
        }
        return std::move(graph_);
    }

private:
    /// The trips to make from one place: at the moment at which it was found, or from `start` at another moment.
    struct Visit {
        std::size_t place = 0;
        std::optional<Start> start{};
    };

    /// What tells places apart. A place on a moving body stays the same place wherever that body is.
    struct Footing {
        const MovingBody* carrier = nullptr;
        Position position{};  ///< On a moving body, it is taken with the body where it starts.
    };

    [[nodiscard]] Footing footing_of(const character::State& state, Moment moment) const {
        const MovingBody* carrier = carrier_of(*subject_, state);
        if (carrier == nullptr) {
            return {nullptr, state.pose.position};
        }
        const Pose& home = subject_->bodies[carrier->index].description.collider.pose;
        return {carrier, to_world(home, to_local(*pose_at(*carrier, moment), state.pose.position))};
    }

    [[nodiscard]] Cell cell_of(const Position& point) const {
        return {std::llround(point.x / graph_.spacing), std::llround(point.y / cell_height),
                std::llround(point.z / graph_.spacing)};
    }

    /// Finds the known place at which `state` is. One cell may hold two places if a thin wall separates them, or if a
    /// floor separates two parts of a platform's ride.
    [[nodiscard]] std::optional<std::size_t> known_as(const character::State& state, const Footing& footing) const {
        const auto [first, last] = cells_.equal_range(cell_of(subject_->upright(footing.position)));
        const Vec3 knee = state.up * 0.4f;
        for (auto entry = first; entry != last; ++entry) {
            const character::State& other = graph_.places[entry->second].state.body;
            const Ray between{state.pose.position + knee, other.pose.position - state.pose.position};
            if (other.mode == state.mode && carrier_of(*subject_, other) == footing.carrier &&
                !subject_->fixed_world.cast_ray(between, subject_->filter)) {
                return entry->second;
            }
        }
        return std::nullopt;
    }

    void note(const Visit& visit, Trip trip) {
        std::vector<Place>& places = graph_.places;
        const std::size_t from = visit.place;
        const Moment moment = visit.start ? visit.start->moment : places[from].moment;
        for (const std::size_t goal : trip.goals) {
            graph_.reached[goal] = true;
        }
        if (!places.empty()) {
            places[from].touches_goal = places[from].touches_goal || !trip.goals.empty();
            places[from].leads_out = places[from].leads_out || trip.fell;
        }
        if (trip.fell) {
            if (const Position at = subject_->upright(*trip.fell);
                fall_cells_.insert(cell_of({at.x, 0.0, at.z})).second) {
                graph_.falls.push_back({*trip.fell, {from, visit.start, std::move(trip.inputs)}});
            }
            return;
        }
        const Footing footing = footing_of(trip.end.body, moment);
        const std::size_t to = known_as(trip.end.body, footing).value_or(places.size());
        if (to == places.size()) {
            cells_.emplace(cell_of(subject_->upright(footing.position)), to);
            places.push_back({trip.end, moment, {from, visit.start, std::move(trip.inputs)}});
        }
        if (to != from && std::ranges::find(places[from].exits, to) == places[from].exits.end()) {
            places[from].exits.push_back(static_cast<std::uint32_t>(to));
        }
    }

    [[nodiscard]] std::vector<Trip> trips_of(const Visit& visit, bool at_random, Explorer& explorer) const {
        const auto trips_from = [&](const parkour::State& from) {
            return at_random ? explorer.try_at_random(from, Random{scramble(visit.place)})
                             : explorer.try_each_direction(from, graph_.spacing);
        };
        const Place& place = graph_.places[visit.place];
        explorer.set_moment(visit.start ? visit.start->moment : place.moment);
        if (!visit.start) {
            return trips_from(place.state);
        }
        if (!explorer.has_room(visit.start->pose)) {
            return {};
        }
        Trip arrival = explorer.arrive(visit.start->pose);
        std::vector<Trip> trips = arrival.fell ? std::vector<Trip>{} : trips_from(arrival.end);
        for (Trip& trip : trips) {
            trip.inputs.insert(trip.inputs.begin(), arrival.inputs.begin(), arrival.inputs.end());
        }
        trips.push_back(std::move(arrival));
        return trips;
    }

    /// The threads divide the visits between them, and the results are noted in order, whichever thread made them.
    void run_batch(std::span<const Visit> visits, bool at_random) {
        std::vector<std::vector<Trip>> trips(visits.size());
        std::atomic<std::size_t> next = 0;
        const auto work = [&](Explorer& explorer) {
            for (std::size_t index = next++; index < visits.size(); index = next++) {
                trips[index] = trips_of(visits[index], at_random, explorer);
            }
        };
        // A future passes on that its thread ran out of memory, where a bare thread would abort the program.
        std::vector<std::future<void>> workers;
        workers.reserve(explorers_.size());
        for (Explorer& explorer : std::span(explorers_).subspan(1)) {
            workers.push_back(std::async(work, std::ref(explorer)));
        }
        work(explorers_.front());
        for (std::future<void>& worker : workers) {
            worker.get();
        }
        for (std::size_t index = 0; index < visits.size(); ++index) {
            for (Trip& trip : trips[index]) {
                note(visits[index], std::move(trip));
            }
        }
    }

    void visit(std::span<const std::size_t> places, bool at_random) {
        std::vector<Visit> visits;
        for (const std::size_t index : places) {
            Place& place = graph_.places[index];
            place.tried_at_random = at_random;
            visits.push_back({index});
            for (const Start& start : other_moments(*subject_, place.state.body, place.moment)) {
                visits.push_back({index, start});
            }
        }
        for (std::size_t first = 0; first < visits.size(); first += batch_size) {
            run_batch(std::span(visits).subspan(first, std::min(batch_size, visits.size() - first)), at_random);
        }
    }

    void spread() {
        while (looked_at_ < graph_.places.size() && graph_.complete) {
            std::vector<std::size_t> batch(std::min(graph_.places.size() - looked_at_, batch_size));
            std::iota(batch.begin(), batch.end(), looked_at_);
            looked_at_ += batch.size();
            visit(batch, false);
            graph_.complete = graph_.places.size() < max_places;
            if (options_->progress) {
                options_->progress(looked_at_, graph_.places.size());
            }
        }
    }

    [[nodiscard]] std::vector<std::vector<std::size_t>> find_traps() const {
        const std::vector<Place>& places = graph_.places;
        Links exits(places.size());
        Links entries(places.size());
        for (std::uint32_t from = 0; from < places.size(); ++from) {
            exits[from] = places[from].exits;
            for (const std::uint32_t to : exits[from]) {
                entries[to].push_back(from);
            }
        }
        // A place whose only way out is to fall is reported as a fall.
        std::vector<bool> marked(places.size());
        std::vector<std::size_t> safe;
        flood(entries, in_largest_area(exits, entries), marked, safe);
        for (std::size_t place = 0; place < places.size(); ++place) {
            if (place == 0 || places[place].touches_goal || places[place].leads_out) {
                flood(entries, place, marked, safe);
            }
        }
        for (std::size_t place = 0; place < places.size(); ++place) {
            exits[place].insert(exits[place].end(), entries[place].begin(), entries[place].end());
        }
        std::vector<std::vector<std::size_t>> traps;
        for (std::size_t place = 0; place < places.size(); ++place) {
            if (!marked[place]) {
                flood(exits, place, marked, traps.emplace_back());
                std::ranges::sort(traps.back());
            }
        }
        return traps;
    }

    /// Before a trap or a missed goal is reported, the places in or near it get many more tries.
    [[nodiscard]] std::vector<std::size_t> places_to_retry() const {
        constexpr std::size_t tries_for_each = 48;
        std::vector<std::size_t> retried;
        for (const std::vector<std::size_t>& trap : graph_.traps) {
            for (std::size_t index = 0; index < trap.size(); index += 1 + trap.size() / (4 * tries_for_each)) {
                retried.push_back(trap[index]);
            }
        }
        for (std::size_t goal = 0; goal < graph_.reached.size(); ++goal) {
            if (!graph_.reached[goal]) {
                const std::vector<std::size_t> near = graph_.nearest(subject_->goals[goal].place, tries_for_each);
                retried.insert(retried.end(), near.begin(), near.end());
            }
        }
        std::erase_if(retried, [this](std::size_t place) { return graph_.places[place].tried_at_random; });
        std::ranges::sort(retried);
        retried.erase(std::unique(retried.begin(), retried.end()), retried.end());
        return retried;
    }

    const Subject* subject_;
    const ReachabilityOptions* options_;
    std::vector<Explorer> explorers_;
    ReachabilityGraph graph_;
    std::multimap<Cell, std::size_t> cells_;
    std::set<Cell> fall_cells_;
    std::size_t looked_at_ = 0;
};

}  // namespace

Route ReachabilityGraph::route_to(std::size_t place) const { return route_along(places[place].way); }

Route ReachabilityGraph::route_along(const Way& way) const {
    Inputs inputs;
    for (const Way* trip = &way;; trip = &places[trip->from].way) {
        inputs.insert(inputs.begin(), trip->inputs.begin(), trip->inputs.end());
        if (trip->start) {
            return {*trip->start, std::move(inputs)};
        }
    }
}

std::vector<std::size_t> ReachabilityGraph::nearest(const Position& point, std::size_t count) const {
    std::vector<std::size_t> order(places.size());
    std::iota(order.begin(), order.end(), 0);
    const auto last = order.begin() + static_cast<std::ptrdiff_t>(std::min(count, order.size()));
    std::ranges::partial_sort(order, last, {}, [&](std::size_t place) {
        return std::pair(distance(center_of(places[place].state.body), point), place);
    });
    order.erase(last, order.end());
    return order;
}

ReachabilityGraph build_reachability_graph(const Subject& subject, const ReachabilityOptions& options) {
    return GraphBuilder(subject, options).run();
}

}  // namespace gambol::check
