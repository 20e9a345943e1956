// Walkers that run into one another: on an open square, one to every four square metres, or spread over a level.

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#if defined(__linux__)
#include <sched.h>
#endif

#include <gambol/character/crowd.hpp>

#include "bench/characters.hpp"
#include "bench/jolt/virtual_runners.hpp"

namespace gambol::app {
namespace {

constexpr double spacing = 2.0;

Course make_square(int members, const BenchInput& input, Stage& stage) {
    Course course{.site = {.colliders = {{BoxShape{{400.0f, 1.0f, 400.0f}}, {{0.0, -0.5, 0.0}}}},
                           .bounds = {{-200.0, -1.0, -200.0}, {200.0, 10.0, 200.0}}},
                  .settings = settings_for({}),
                  .schedule = {.runs = input.runs, .steps = input.quick ? 20 : 90, .bodies = members}};
    course.schedule.steps_per_turn = 30;
    course.crowded = true;
    course.audit = audit_of(course.site);
    [[maybe_unused]] const bool added = static_cast<bool>(add_colliders(course.site, stage));
    assert(added);
    const int side = static_cast<int>(std::ceil(std::sqrt(members)));
    for (int member = 0; member < members; ++member) {
        const std::div_t cell = std::div(member, side);
        course.starts.push_back({{spacing * (cell.rem - 0.5 * side), 0.03, spacing * (cell.quot - 0.5 * side)}});
    }
    return course;
}

/// Gives `course` up to `members` starts, all over its site's floors and none within a metre of another.
void spread_out(int members, const World& world, Course& course) {
    const Bounds& bounds = course.site.bounds;
    const mover::Parts parts = colliding_parts(course.settings, course.settings.height);
    const Vec3 half = (bounds.max - bounds.min) * 0.5f;
    Random random;
    course.starts.clear();
    for (int attempt = 0; attempt < 200 * members && std::ssize(course.starts) < members; ++attempt) {
        const Position above = bounds.min + half + multiply_each(half, random.in_cube());
        const std::optional<Hit> floor = world.cast_ray({above, unit_y * -course.settings.height}, {});
        const Pose start{floor.value_or(Hit{}).point + unit_y * 0.06f};
        const auto is_near = [&](const Pose& other) { return distance(other.position, start.position) < 1.0f; };
        const auto is_on_its_storey = [&](const Position& place) { return std::abs(place.y - start.position.y) < 1.5; };
        if (floor && floor->fraction > 0.0f && std::ranges::any_of(course.site.places, is_on_its_storey) &&
            std::ranges::none_of(course.starts, is_near) && course.audit.gap(parts, start, 0.04) >= 0.02) {
            course.starts.push_back(start);
        }
    }
    course.schedule.bodies = static_cast<int>(course.starts.size());
}

/// A timed step includes placing the crowd's members and rebuilding its index.
class OurCrowd final : public OurRunners {
public:
    /// `crowd` must outlive this.
    OurCrowd(const Course& course, character::Crowd& crowd) : OurRunners(course, crowd), crowd_(&crowd) {}

    void prepare() override {
        for (std::uint32_t member = 0; member < states().size(); ++member) {
            crowd_->place(member, course().settings, states()[member]);
        }
        crowd_->index();
    }

    void give_inputs(int index, std::size_t slice, std::size_t slices) {
        for (std::size_t member = first_of(slice, slices); member < first_of(slice + 1, slices); ++member) {
            give_input(member, index);
        }
    }

    void step_slice(std::size_t slice, std::size_t slices) {
        for (std::size_t member = first_of(slice, slices); member < first_of(slice + 1, slices); ++member) {
            step_body(member);
        }
    }

private:
    [[nodiscard]] std::size_t first_of(std::size_t slice, std::size_t slices) const {
        return states().size() * slice / slices;
    }

    character::Crowd* crowd_;
};

/// A barrier whose threads spin, as a job system's do within a frame. Waking a sleeping thread would take much of a
/// tick.
class SpinningBarrier {
public:
    explicit SpinningBarrier(int threads) : threads_(threads) {}

    void arrive_and_wait() {
        const int all_here = (arrivals_++ / threads_ + 1) * threads_;
        while (arrivals_ < all_here) {
            std::this_thread::yield();
        }
    }

private:
    int threads_;
    std::atomic<int> arrivals_ = 0;
};

/// Pins this thread to core number `index` of those that it may use, if there are that many. Otherwise Linux can leave
/// two new threads on one core for longer than a run takes.
void pin_to_core([[maybe_unused]] int index) {
#if defined(__linux__)
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof(cores), &cores) != 0 || CPU_COUNT(&cores) <= index) {
        return;
    }
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &cores) && index-- != 0) {
            CPU_CLR(core, &cores);
        }
    }
    sched_setaffinity(0, sizeof(cores), &cores);
#endif
}

/// Returns the wall-clock time (s) that a run's steps take on `threads` threads.
double wall_seconds(const Course& course, int threads, OurCrowd& crowd) {
    using Clock = std::chrono::steady_clock;
    SpinningBarrier turn(threads);
    std::chrono::duration<double> spent{};
    const auto work = [&](int thread) {
        pin_to_core(thread);
        for (int index = 0; index < course.schedule.steps; ++index) {
            crowd.give_inputs(index, thread, threads);
            turn.arrive_and_wait();
            const Clock::time_point start = Clock::now();
            if (thread == 0) {
                crowd.prepare();
            }
            turn.arrive_and_wait();
            crowd.step_slice(thread, threads);
            turn.arrive_and_wait();
            if (thread == 0) {
                spent += Clock::now() - start;
            }
        }
    };
    crowd.reset();
    std::vector<std::jthread> workers;
    workers.reserve(threads);
    for (int thread = 0; thread < threads; ++thread) {
        workers.emplace_back(work, thread);
    }
    workers.clear();
    return spent.count();
}

double two_thread_speed_up(const Course& course, OurCrowd& crowd) {
    std::vector<double> ratios;
    for (int run = 0; run < course.schedule.runs; ++run) {
        const double alone = wall_seconds(course, 1, crowd);
        ratios.push_back(alone / wall_seconds(course, 2, crowd));
    }
    std::sort(ratios.begin(), ratios.end());
    return ratios[ratios.size() / 2];
}

}  // namespace

Result<BenchRow> bench_crowd_1000(const BenchInput& input) {
    const std::unique_ptr<JoltStage> stage = make_jolt_stage();
    const Course course = make_square(input.quick ? 36 : 1000, input, *stage);
    character::Crowd crowd(stage->world());
    OurCrowd ours(course, crowd);
    const std::unique_ptr<Runners> peer = make_virtual_runners(course, *stage, JoltCrowding::list);
    BenchRow row = race(course, ours, jolt_peer_name, *peer, 0.1);
    row.figures.push_back({"ours_mutual_overlap_mm", 1000.0 * ours.deepest_between_bodies()});
    row.figures.push_back({"peer_mutual_overlap_mm", 1000.0 * peer->deepest_between_bodies()});
    row.figures.push_back({"two_thread_speed_up", two_thread_speed_up(course, ours)});

    // Jolt's inner bodies are timed last, since Gambol's walkers would collide with them too.
    const std::unique_ptr<Runners> inner = make_virtual_runners(course, *stage, JoltCrowding::inner_bodies);
    row.figures.push_back({"peer_inner_bodies_us", measure(course.schedule, *inner).mean_us});
    return row;
}

Result<BenchRow> bench_crowd_level(const BenchInput& input) {
    // Each side has a stage of its own, or we would collide with Jolt's inner bodies.
    const std::unique_ptr<JoltStage> stage = make_jolt_stage();
    const std::unique_ptr<JoltStage> peer_stage = make_jolt_stage();
    Result<Course> course = make_course(input.level ? site_for(input.level) : make_halls(input.quick ? 2 : 8),
                                        walking_pattern, {}, input, *stage);
    if (const Result<void> added = course ? add_colliders(course->site, *peer_stage) : course.error(); !added) {
        return added.error();
    }
    course->crowded = true;
    course->schedule = {.runs = input.runs, .steps = input.quick ? 20 : 120, .steps_per_turn = 30};
    spread_out(input.quick ? 36 : 1000, stage->world(), *course);
    if (course->starts.empty()) {
        return Error{"the level has no room for a crowd"};
    }
    character::Crowd crowd(stage->world());
    OurCrowd ours(*course, crowd);
    const std::unique_ptr<Runners> peer = make_virtual_runners(*course, *peer_stage, JoltCrowding::inner_bodies);
    BenchRow row = race(*course, ours, "Jolt CharacterVirtual with inner bodies", *peer, 0.1);
    row.figures.push_back({"walkers", static_cast<double>(course->starts.size())});
    return row;
}

Result<BenchRow> bench_crowd_10000(const BenchInput& input) {
    const auto time = [&](int members) {
        const std::unique_ptr<JoltStage> stage = make_jolt_stage();
        const Course course = make_square(input.quick ? members / 100 : members, input, *stage);
        character::Crowd crowd(stage->world());
        OurCrowd walkers(course, crowd);
        return measure(course.schedule, walkers);
    };
    return make_row("Gambol with 1,000", {time(10000), time(1000)});
}

}  // namespace gambol::app
