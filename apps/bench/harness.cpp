#include "bench/harness.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>

namespace gambol::app {
namespace {

/// The value that `fraction` of `values` lie below, interpolated.
double quantile(std::vector<double> values, double fraction) {
    std::sort(values.begin(), values.end());
    const double rank = fraction * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(rank);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], rank - std::floor(rank));
}

/// Measures the cost (µs) of reading the clock, which is a system call.
double clock_cost() {
    std::vector<double> costs(501);
    for (double& cost : costs) {
        const double start = thread_cpu_us();
        cost = thread_cpu_us() - start;
    }
    return quantile(costs, 0.5);
}

struct Lane {
    Contender* contender = nullptr;
    std::vector<double> steps{};  ///< µs for one body.
    std::vector<double> run_means{};
};

std::vector<Timing> run_interleaved(const Schedule& schedule, std::vector<Lane> lanes) {
    assert(schedule.runs > 0 && schedule.steps > 0 && schedule.bodies > 0 && schedule.steps_per_turn > 0);
    const double overhead = clock_cost();
    for (int run = 0; run < schedule.runs; ++run) {
        for (int first = 0; first < schedule.steps; first += schedule.steps_per_turn) {
            for (std::size_t place = 0; place < lanes.size(); ++place) {
                // The side that runs second finds the level already in the processor's caches, so the order changes
                // with each run.
                Lane& lane = lanes[(place + run) % lanes.size()];
                if (first == 0) {
                    lane.contender->reset();
                    lane.run_means.push_back(0.0);
                }
                for (int index = first; index < std::min(first + schedule.steps_per_turn, schedule.steps); ++index) {
                    lane.contender->before_step(index);
                    const double start = thread_cpu_us();
                    lane.contender->step(index);
                    const double spent = std::max(thread_cpu_us() - start - overhead, 0.0) / schedule.bodies;
                    lane.contender->after_step(index);
                    lane.steps.push_back(spent);
                    lane.run_means.back() += spent / schedule.steps;
                }
            }
        }
    }
    std::vector<Timing> timings(lanes.size());
    std::transform(lanes.begin(), lanes.end(), timings.begin(), [](const Lane& lane) {
        return Timing{quantile(lane.run_means, 0.5), quantile(lane.steps, 0.99), quantile(lane.steps, 1.0)};
    });
    return timings;
}

}  // namespace

double thread_cpu_us() {
#ifdef _WIN32
    // Windows counts a thread's time in ticks of 16 ms, far longer than a step, so this uses wall-clock time.
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now().time_since_epoch()).count();
#else
    std::timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) * 1e-3;
#endif
}

Comparison compare(const Schedule& schedule, Contender& ours, Contender& peer) {
    const std::vector<Timing> timings = run_interleaved(schedule, {{&ours}, {&peer}});
    return {timings[0], timings[1]};
}

Timing measure(const Schedule& schedule, Contender& ours) { return run_interleaved(schedule, {Lane{&ours}}).front(); }

BenchRow make_row(const std::string& peer, const Comparison& comparison) {
    return {.ours_us = comparison.ours.mean_us,
            .peer = peer,
            .peer_us = comparison.peer.mean_us,
            .figures = {{"ours_p99_us", comparison.ours.p99_us},
                        {"peer_p99_us", comparison.peer.p99_us},
                        {"ours_slowest_us", comparison.ours.slowest_us},
                        {"peer_slowest_us", comparison.peer.slowest_us}}};
}

void require_agreement(const std::string& name, double ours, double peer, double tolerance, BenchRow& row) {
    row.figures.push_back({"ours_" + name, ours});
    row.figures.push_back({"peer_" + name, peer});
    const bool agrees = std::abs(ours - peer) <= tolerance * std::abs(peer);
    if (!agrees) {
        const auto text = [](double value) { return number_text(static_cast<float>(value)); };
        row.unfair += (row.unfair.empty() ? "" : "; ") + name + " is " + text(ours) + " for us and " + text(peer) +
                      " for the peer, more than " + text(tolerance * 100) + "% apart";
    }
}

}  // namespace gambol::app
