#include "check/survey.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <numeric>
#include <set>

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

class Surveyor {
public:
    Surveyor(const Subject& subject, const SurveyOptions& options) : subject_(&subject), options_(&options) {
        const Vec3 size = subject.bounds.max - subject.bounds.min;
        survey_.spacing = options.spacing > 0.0f ? options.spacing
                                                 : std::max(std::round(std::sqrt(size.x * size.z / 20'000.0f)), 1.0f);
        survey_.reached.resize(subject.goals.size());
        for (int count = 0; count < std::max(options.threads, 1); ++count) {
            scouts_.emplace_back(subject);
        }
    }

    Survey run() {
        constexpr int max_rounds = 12;
        note(0, scouts_.front().arrive());
        if (survey_.places.empty()) {
            return std::move(survey_);
        }
        for (int round = 0; round <= max_rounds; ++round) {
            spread();
            survey_.traps = survey_.complete ? find_traps() : decltype(survey_.traps){};
            const std::vector<std::size_t> doubtful = doubts();
            if (doubtful.empty() || !survey_.complete || round == max_rounds) {
                break;
            }
            visit(doubtful, true);
        }
        return std::move(survey_);
    }

private:
    [[nodiscard]] Cell cell_of(const Position& point) const {
        return {std::llround(point.x / survey_.spacing), std::llround(point.y / cell_height),
                std::llround(point.z / survey_.spacing)};
    }

    /// The known place that stands for where `state` is. A thin wall may part two in one cell.
    [[nodiscard]] std::optional<std::size_t> known_as(const character::State& state) const {
        const auto [first, last] = cells_.equal_range(cell_of(state.pose.position));
        const Vec3 knee = state.up * 0.4f;
        for (auto entry = first; entry != last; ++entry) {
            const character::State& other = survey_.places[entry->second].state.body;
            const Ray between{state.pose.position + knee, other.pose.position - state.pose.position};
            if (other.mode == state.mode && !subject_->stage->world().cast_ray(between, subject_->filter)) {
                return entry->second;
            }
        }
        return std::nullopt;
    }

    void note(std::size_t from, Trip trip) {
        std::vector<Place>& places = survey_.places;
        for (const std::size_t goal : trip.goals) {
            survey_.reached[goal] = true;
        }
        if (!places.empty()) {
            places[from].touches_goal = places[from].touches_goal || !trip.goals.empty();
            places[from].leads_out = places[from].leads_out || trip.fell;
        }
        if (trip.fell) {
            if (fall_cells_.insert(cell_of({trip.fell->x, 0.0, trip.fell->z})).second) {
                survey_.falls.push_back({*trip.fell, {from, std::move(trip.route)}});
            }
            return;
        }
        const std::size_t to = known_as(trip.end.body).value_or(places.size());
        if (to == places.size()) {
            cells_.emplace(cell_of(trip.end.body.pose.position), to);
            places.push_back({trip.end, {from, std::move(trip.route)}});
        }
        if (to != from && std::ranges::find(places[from].exits, to) == places[from].exits.end()) {
            places[from].exits.push_back(static_cast<std::uint32_t>(to));
        }
    }

    /// Scouts share out the places, and what they find is noted in the order of the places.
    void visit(std::span<const std::size_t> places, bool hard) {
        std::vector<std::vector<Trip>> trips(places.size());
        std::atomic<std::size_t> next = 0;
        const auto work = [&](Scout& scout) {
            for (std::size_t index = next++; index < places.size(); index = next++) {
                const parkour::State& from = survey_.places[places[index]].state;
                trips[index] = hard ? scout.try_hard(from, Random{scramble(places[index])})
                                    : scout.look_round(from, survey_.spacing);
            }
        };
        // A future passes on that its thread ran out of memory, where a bare thread would abort the program.
        std::vector<std::future<void>> helpers;
        helpers.reserve(scouts_.size());
        for (Scout& scout : std::span(scouts_).subspan(1)) {
            helpers.push_back(std::async(work, std::ref(scout)));
        }
        work(scouts_.front());
        for (std::future<void>& helper : helpers) {
            helper.get();
        }
        for (std::size_t index = 0; index < places.size(); ++index) {
            survey_.places[places[index]].tried_hard = hard;
            for (Trip& trip : trips[index]) {
                note(places[index], std::move(trip));
            }
        }
    }

    void spread() {
        while (looked_at_ < survey_.places.size() && survey_.complete) {
            std::vector<std::size_t> batch(std::min(survey_.places.size() - looked_at_, batch_size));
            std::iota(batch.begin(), batch.end(), looked_at_);
            looked_at_ += batch.size();
            visit(batch, false);
            survey_.complete = survey_.places.size() < max_places;
            if (options_->progress) {
                options_->progress(looked_at_, survey_.places.size());
            }
        }
    }

    [[nodiscard]] std::vector<std::vector<std::size_t>> find_traps() const {
        const std::vector<Place>& places = survey_.places;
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

    /// Before a trap or a missed goal is believed, the places in or near it get a harder try.
    [[nodiscard]] std::vector<std::size_t> doubts() const {
        constexpr std::size_t for_each = 48;
        std::vector<std::size_t> doubtful;
        for (const std::vector<std::size_t>& trap : survey_.traps) {
            for (std::size_t index = 0; index < trap.size(); index += 1 + trap.size() / (4 * for_each)) {
                doubtful.push_back(trap[index]);
            }
        }
        for (std::size_t goal = 0; goal < survey_.reached.size(); ++goal) {
            if (!survey_.reached[goal]) {
                const std::vector<std::size_t> near = survey_.nearest(subject_->goals[goal].place, for_each);
                doubtful.insert(doubtful.end(), near.begin(), near.end());
            }
        }
        std::erase_if(doubtful, [this](std::size_t place) { return survey_.places[place].tried_hard; });
        std::ranges::sort(doubtful);
        doubtful.erase(std::unique(doubtful.begin(), doubtful.end()), doubtful.end());
        return doubtful;
    }

    const Subject* subject_;
    const SurveyOptions* options_;
    std::vector<Scout> scouts_;
    Survey survey_;
    std::multimap<Cell, std::size_t> cells_;
    std::set<Cell> fall_cells_;
    std::size_t looked_at_ = 0;
};

}  // namespace

Route Survey::route_to(std::size_t place) const {
    Route route;
    for (bool more = place < places.size(); more; place = places[place].way.from) {
        route.insert(route.begin(), places[place].way.route.begin(), places[place].way.route.end());
        more = place != 0;
    }
    return route;
}

Route Survey::route_along(const Way& way) const {
    Route route = route_to(way.from);
    route.insert(route.end(), way.route.begin(), way.route.end());
    return route;
}

std::vector<std::size_t> Survey::nearest(const Position& point, std::size_t count) const {
    std::vector<std::size_t> order(places.size());
    std::iota(order.begin(), order.end(), 0);
    const auto last = order.begin() + static_cast<std::ptrdiff_t>(std::min(count, order.size()));
    std::ranges::partial_sort(order, last, {}, [&](std::size_t place) {
        return std::pair(distance(center_of(places[place].state.body), point), place);
    });
    order.erase(last, order.end());
    return order;
}

Survey survey(const Subject& subject, const SurveyOptions& options) { return Surveyor(subject, options).run(); }

}  // namespace gambol::check
