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

    /// Puts everything back as a run starts. Not timed.
    virtual void reset() = 0;
    /// Advances all its bodies by one step. Timed, so it should be some tens of microseconds of work.
    virtual void step(int index) = 0;
    /// Called around each step and not timed: the places to move the world, and to tally travel or overlaps.
    virtual void before_step(int /*index*/) {}
    virtual void after_step(int /*index*/) {}
};

struct Schedule {
    int runs = 7;
    int steps = 600;  ///< In each run.
    int bodies = 1;   ///< How many each step moves.
    /// The steps that one side takes before the other has its turn. Sides that share a moving world need all of
    /// `steps`.
    int steps_a_turn = 60;
};

/// µs of the thread's CPU time, for one body and one step.
struct Timing {
    double mean_us = 0.0;  ///< The median over the runs of each run's mean.
    double p99_us = 0.0;   ///< The 99th percentile of all steps.
    double slowest_us = 0.0;
};

struct Comparison {
    Timing ours{};
    Timing peer{};
};

/// Runs the two by turns, so that whatever else the machine does slows both alike.
[[nodiscard]] Comparison compare(const Schedule& schedule, Contender& ours, Contender& peer);
/// Times a case that has no peer.
[[nodiscard]] Timing measure(const Schedule& schedule, Contender& ours);

/// µs that the calling thread has run for.
[[nodiscard]] double thread_cpu_us();

/// Something else that a case measured. Its name ends in its unit, as in "ours_travel_m".
struct Figure {
    std::string name{};
    double value = 0.0;
};

struct BenchRow {
    std::string name{};  ///< Filled in from the table of cases.
    double ours_us = 0.0;
    std::string peer{};  ///< Empty where there is none.
    double peer_us = 0.0;
    std::vector<Figure> figures{};
    std::string unfair{};  ///< Why the two sides did not do the same work, if so. It makes the command exit 1.
};

/// A row with both means, and the 99th percentiles and slowest steps as figures.
[[nodiscard]] BenchRow make_row(const std::string& peer, const Comparison& comparison);

/// Adds the figures `ours_<name>` and `peer_<name>`, and marks the row unfair if they differ by more than `tolerance`,
/// a fraction of the peer's.
void require_agreement(const std::string& name, double ours, double peer, double tolerance, BenchRow& row);

struct BenchCase {
    std::string_view name{};
    std::string_view summary{};
    /// Fails where the input is of no use to it, such as a level with nowhere to stand.
    Result<BenchRow> (*run)(const BenchInput& input) = nullptr;
};

/// The cases in this build.
[[nodiscard]] std::vector<BenchCase> bench_cases();

}  // namespace gambol::app
