#pragma once

#include <optional>
#include <string>
#include <vector>

#include <gambol/io/level.hpp>

namespace gambol::app {

struct BenchInput {
    std::optional<io::Level> level{};  ///< Without one, a case builds a scene of its own.
    int runs = 7;
    bool quick = false;  ///< A case should take well under a second: tests use it.
};

/// One side of a comparison.
class Contender {
public:
    virtual ~Contender() = default;

    /// Resets everything at the start of a run. It is not timed.
    virtual void reset() = 0;
    /// Advances all the bodies by one step. It is timed, so it should do at least tens of microseconds of work.
    virtual void step(int index) = 0;
    /// These are called around each step, and are not timed. Use them to move the world, and to record travel or
    /// overlaps.
    virtual void before_step(int /*index*/) {}
    virtual void after_step(int /*index*/) {}
};

struct Schedule {
    int runs = 7;
    int steps = 600;  ///< The number of steps in each run.
    int bodies = 1;   ///< The number of bodies that each step moves.
    /// One side takes this many steps before the other has its turn. Set it to `steps` if both sides use the same
    /// moving world.
    int steps_per_turn = 60;
};

/// Times in µs of the thread's CPU time, for one body and one step.
struct Timing {
    double mean_us = 0.0;  ///< The median over the runs of each run's mean.
    double p99_us = 0.0;   ///< The 99th percentile of all steps.
    double slowest_us = 0.0;
};

struct Comparison {
    Timing ours{};
    Timing peer{};
};

/// Runs the two sides alternately, so that other load on the machine slows both equally.
[[nodiscard]] Comparison compare(const Schedule& schedule, Contender& ours, Contender& peer);
/// Times a case that has no peer.
[[nodiscard]] Timing measure(const Schedule& schedule, Contender& ours);

/// Returns the CPU time (µs) that the calling thread has used.
[[nodiscard]] double thread_cpu_us();

/// An additional measurement of a case. Its name ends in its unit, as in "ours_travel_m".
struct Figure {
    std::string name{};
    double value = 0.0;
};

struct BenchRow {
    std::string name{};  ///< Filled in from the table of cases.
    double ours_us = 0.0;
    std::string peer{};  ///< It is empty if the case has no peer.
    double peer_us = 0.0;
    std::vector<Figure> figures{};
    std::string unfair{};  ///< If the two sides did different work, this says how, and the command exits with 1.
};

/// Makes a row with both means, and with the 99th percentiles and slowest steps as figures.
[[nodiscard]] BenchRow make_row(const std::string& peer, const Comparison& comparison);

/// Adds the figures `ours_<name>` and `peer_<name>`, and marks the row unfair if they differ by more than `tolerance`,
/// a fraction of the peer's.
void require_agreement(const std::string& name, double ours, double peer, double tolerance, BenchRow& row);

struct BenchCase {
    std::string_view name{};
    std::string_view summary{};
    /// Fails if the input does not suit the case, such as a level with nowhere to stand.
    Result<BenchRow> (*run)(const BenchInput& input) = nullptr;
};

/// The cases in this build.
[[nodiscard]] std::vector<BenchCase> bench_cases();

}  // namespace gambol::app
