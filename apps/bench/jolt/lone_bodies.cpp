// Times bodies that collide with the level but not with each other, against Jolt's controller in the same physics
// system.

#include "audit/grounds.hpp"
#include "bench/characters.hpp"
#include "bench/jolt/virtual_runners.hpp"

namespace gambol::app {
namespace {

constexpr InputPattern flying{.flies = true, .turn_rate = 200.0f};

/// The first `count` parts of a small ship: a wing 3 m across, a hull 2 m long, and what hangs from them.
mover::Parts ship_parts(std::size_t count) {
    mover::Parts parts{{{-1.25f, 0, 0}, {1.25f, 0, 0}, 0.25f},
                       {{0, 0, -0.75f}, {0, 0, 0.75f}, 0.25f},
                       {{-1.2f, 0, -0.5f}, {-1.2f, 0, 0.3f}, 0.15f},
                       {{1.2f, 0, -0.5f}, {1.2f, 0, 0.3f}, 0.15f},
                       {{0, 0, 0.7f}, {0, 0.6f, 0.9f}, 0.1f},
                       {{-0.6f, 0.1f, 0.85f}, {0.6f, 0.1f, 0.85f}, 0.1f},
                       {{-0.4f, -0.4f, -0.5f}, {-0.4f, -0.4f, 0.5f}, 0.08f},
                       {{0.4f, -0.4f, -0.5f}, {0.4f, -0.4f, 0.5f}, 0.08f}};
    parts.resize(count);
    return parts;
}

Result<BenchRow> compare_with_jolt(Result<Site> site, const InputPattern& pattern, const mover::Parts& parts,
                                   const BenchInput& input, int bodies = 32) {
    const std::unique_ptr<JoltStage> stage = make_jolt_stage();
    const Result<Course> course = make_course(std::move(site), pattern, parts, input, *stage, bodies);
    if (!course) {
        return course.error();
    }
    OurRunners ours(*course, stage->world());
    const std::unique_ptr<Runners> peer = make_virtual_runners(*course, *stage);
    // Only Gambol sweeps a flyer's rotation, so the two paths diverge sooner than they do for a walker.
    const double tolerance = pattern.flies ? 0.1 : 0.05;
    return race(*course, ours, jolt_peer_name, *peer, tolerance);
}

/// Times Gambol on two courses. The second course is the row's peer.
Result<BenchRow> compare_courses(const Result<Course>& first, const Stage& first_stage, const std::string& peer_name,
                                 const Result<Course>& second, const Stage& second_stage) {
    if (!first || !second) {
        return first ? second.error() : first.error();
    }
    OurRunners ours(*first, first_stage.world());
    OurRunners peer(*second, second_stage.world());
    return time_both(*first, ours, peer_name, peer);
}

double triangles_in(const Site& halls) {
    return static_cast<double>(std::get<MeshShape>(halls.colliders.front().shape).triangles.size());
}

}  // namespace

Result<BenchRow> bench_walk(const BenchInput& input) {
    return compare_with_jolt(site_for(input.level), walking_pattern, {}, input);
}

Result<BenchRow> bench_walk_on(Site site, const BenchInput& input) {
    return compare_with_jolt(std::move(site), walking_pattern, {}, input);
}

Result<BenchRow> bench_walk_on_scan(float spacing, float roughness, const BenchInput& input) {
    // There are few bodies and steps, since one of the peer's steps takes milliseconds.
    constexpr int bodies = 8;
    constexpr int steps = 150;
    constexpr double tolerance = 0.2;  // The bumps slow the peer by a tenth, so it travels less far.
    const std::unique_ptr<JoltStage> stage = make_jolt_stage();
    Result<Course> course =
        make_course(make_scanned_ground(spacing, roughness), walking_pattern, {}, input, *stage, bodies);
    if (!course) {
        return course.error();
    }
    course->schedule.steps = std::min(course->schedule.steps, steps);
    OurRunners ours(*course, stage->world());
    return race(*course, ours, jolt_peer_name, *make_virtual_runners(*course, *stage), tolerance);
}

Result<BenchRow> bench_idle(const BenchInput& input) {
    return compare_with_jolt(site_for(input.level), {.speed = 0.0f}, {}, input);
}

Result<BenchRow> bench_walk_large(const BenchInput& input) {
    const std::unique_ptr<JoltStage> large = make_jolt_stage();
    const std::unique_ptr<JoltStage> small = make_jolt_stage();
    const Result<Course> whole = make_course(make_halls(input.quick ? 3 : 41), walking_pattern, {}, input, *large);
    const Result<Course> tenth = make_course(make_halls(input.quick ? 1 : 13), walking_pattern, {}, input, *small);
    Result<BenchRow> row = compare_courses(whole, *large, "Gambol on a tenth of the level", tenth, *small);
    if (row) {
        row->figures.push_back({"ours_triangles", triangles_in(whole->site)});
        row->figures.push_back({"peer_triangles", triangles_in(tenth->site)});
    }
    return row;
}

Result<BenchRow> bench_compound_2(const BenchInput& input) {
    return compare_with_jolt(site_for(input.level), flying, ship_parts(2), input);
}

Result<BenchRow> bench_compound_8(const BenchInput& input) {
    Result<BenchRow> row = compare_with_jolt(site_for(input.level), flying, ship_parts(8), input, 100);
    if (!row) {
        return row;
    }
    const std::unique_ptr<JoltStage> stage = make_jolt_stage();
    const Result<Course> eight = make_course(site_for(input.level), flying, ship_parts(8), input, *stage);
    Course one = *eight;
    one.settings.parts = ship_parts(1);
    const BenchRow growth = *compare_courses(eight, *stage, {}, one, *stage);
    row->figures.push_back({"cost_over_one_part", growth.ours_us / growth.peer_us});
    return row;
}

Result<BenchRow> bench_compound_fast(const BenchInput& input) {
    InputPattern fast = flying;
    fast.speed = 30.0f;
    return compare_with_jolt(site_for(input.level), fast, ship_parts(2), input);
}

}  // namespace gambol::app
