// Times climbers that move in circles on the walls of a level against walkers in the same level.

#include <gambol/character/parkour.hpp>

#include "bench/characters.hpp"
#include "bench/runners.hpp"

namespace gambol::app {
namespace {

void step_climber(const parkour::Input& input, const World& world, parkour::State& state, parkour::Cache& cache) {
    static const parkour::Settings settings;
    EventBuffer<character::Event> body_events;
    EventBuffer<parkour::Event> events;
    parkour::step(settings, input, world, trial_dt, state, cache, body_events, events);
}

/// Walks from `start` at random until it finds a wall, and climbs it for two seconds.
std::optional<parkour::State> find_wall(const Pose& start, const World& world, Random& random, parkour::Cache& cache) {
    for (int attempt = 0; attempt < 16; ++attempt) {
        const Vec3 heading = normalized(flatten(random.direction(), unit_y));
        parkour::State state{.body = {.pose = start}};
        int climbed = 0;
        for (int tick = 0; tick < 600; ++tick) {
            const bool on_wall = is_climbing(state);
            step_climber({.move = on_wall ? unit_y : heading, .traverse = !on_wall && tick % 8 == 0}, world, state,
                         cache);
            climbed = on_wall && state.moves.move == parkour::Move::none ? climbed + 1 : 0;
            if (climbed == 120) {
                return state;
            }
        }
    }
    return std::nullopt;
}

class Climbers final : public Contender {
public:
    Climbers(const Course& course, std::vector<parkour::State> starts, const World& world)
        : course_(&course),
          world_(&world),
          starts_(std::move(starts)),
          inputs_(starts_.size()),
          caches_(starts_.size()) {}

    void reset() override {
        states_ = starts_;
        ++runs_begun_;
    }

    void before_step(int index) override {
        for (std::size_t body = 0; body < states_.size(); ++body) {
            const float angle = 2.0f * trial_dt * static_cast<float>(index) + static_cast<float>(body);
            inputs_[body].move = wall_relative(states_[body], {std::cos(angle), std::sin(angle)});
        }
    }

    void step(int /*index*/) override {
        for (std::size_t body = 0; body < states_.size(); ++body) {
            step_climber(inputs_[body], *world_, states_[body], caches_[body]);
        }
    }

    /// A body that has left its wall starts again, so that every timed step is a climbing one.
    void after_step(int /*index*/) override {
        for (std::size_t body = 0; body < states_.size(); ++body) {
            const character::State& state = states_[body].body;
            if (runs_begun_ == 1) {
                findings.note(course_->audit.depth(character::colliding_parts({}, state.height), state.pose));
                travel += length(own_velocity(state)) * trial_dt / static_cast<float>(states_.size());
            }
            if (!is_climbing(states_[body])) {
                states_[body] = starts_[body];
            }
        }
    }

    Findings findings;    ///< Gathered in the first run.
    double travel = 0.0;  ///< The mean distance (m) that a body travelled in the first run.

private:
    const Course* course_;
    const World* world_;
    std::vector<parkour::State> starts_;
    std::vector<parkour::State> states_;
    std::vector<parkour::Input> inputs_;
    std::vector<parkour::Cache> caches_;
    int runs_begun_ = 0;
};

}  // namespace

Result<BenchRow> bench_climb(const BenchInput& input) {
    const Result<std::unique_ptr<Stage>> stage = make_stage(default_backend());
    const Result<Course> course =
        stage ? make_course(site_for(input.level), walking_pattern, {}, input, **stage) : stage.error();
    if (!course) {
        return course.error();
    }
    const World& world = (*stage)->world();
    const auto cache = std::make_unique<parkour::Cache>();
    Random random;
    std::vector<parkour::State> starts;
    for (const Pose& start : course->starts) {
        if (const std::optional<parkour::State> found = find_wall(start, world, random, *cache)) {
            starts.push_back(*found);
        }
    }
    if (starts.empty()) {
        return Error{"the level has no wall to climb"};
    }
    for (std::size_t again = 0; starts.size() < course->starts.size(); ++again) {
        starts.push_back(starts[again]);
    }

    Climbers climbers(*course, std::move(starts), world);
    OurRunners walkers(*course, world);
    BenchRow row = make_row("Gambol walking", compare(course->schedule, climbers, walkers));
    row.figures.push_back({"ours_travel_m", climbers.travel});
    row.figures.push_back({"ours_overlaps", static_cast<double>(climbers.findings.overlaps)});
    return row;
}

}  // namespace gambol::app
