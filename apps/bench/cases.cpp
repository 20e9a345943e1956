#include "audit/grounds.hpp"
#include "bench/characters.hpp"
#include "bench/combat_cases.hpp"

namespace gambol::app {

Result<BenchRow> bench_animation(const BenchInput& input);
Result<BenchRow> bench_camera(const BenchInput& input);
Result<BenchRow> bench_server(const BenchInput& input);
Result<BenchRow> bench_vr(const BenchInput& input);

std::vector<BenchCase> bench_cases() {
    return {
#ifdef GAMBOL_BENCH_JOLT
        {"walk", "A capsule that walks and jumps at random.", bench_walk},
        {"hills-1m", "The walker on a height field of 1 m cells.",
         [](const BenchInput& input) { return bench_walk_on(make_hills(1.0f), input); }},
        {"hills-25cm", "The same hills in cells of 0.25 m.",
         [](const BenchInput& input) { return bench_walk_on(make_hills(0.25f), input); }},
        {"office", "The walker among finely modelled furniture.",
         [](const BenchInput& input) { return bench_walk_on(make_office(), input); }},
        {"tiles", "The walker on a floor of 2 m box bodies.",
         [](const BenchInput& input) { return bench_walk_on(make_tiled_floor(), input); }},
        {"rocks-32", "The walker among convex rocks of 32 points, 2 m apart.",
         [](const BenchInput& input) { return bench_walk_on(make_rock_field(32), input); }},
        {"rocks-128", "The same among rocks of 128 points.",
         [](const BenchInput& input) { return bench_walk_on(make_rock_field(128), input); }},
        {"scan-5cm", "The walker on 5 cm triangles with 3 mm bumps.",
         [](const BenchInput& input) { return bench_walk_on_scan(0.05f, 0.003f, input); }},
        {"scan-2cm", "The walker on 2 cm triangles with 2 mm bumps.",
         [](const BenchInput& input) { return bench_walk_on_scan(0.02f, 0.002f, input); }},
        {"idle", "A capsule that stands on fixed ground.", bench_idle},
        {"compound-2", "A ship of two capsules that flies and tumbles.", bench_compound_2},
        {"compound-8", "A hundred such ships of eight capsules.", bench_compound_8},
        {"compound-fast", "The ship of two capsules at 30 m/s.", bench_compound_fast},
        {"crowd-1000", "A thousand walkers that run into each other on an open square.", bench_crowd_1000},
        {"crowd-10000", "Ten thousand, beside a thousand at the same density.", bench_crowd_10000},
        {"crowd-level", "A thousand walkers spread over a level, beside Jolt's with inner bodies.", bench_crowd_level},
        {"walk-large", "The walker on a million triangles, beside a tenth of them.", bench_walk_large},
        {"projectiles", "10,000 projectiles in flight, beside a Jolt body for each.", bench_projectiles},
        {"vr", "A physical VR body and its physics, beside that physics alone.", bench_vr},
        {"animation", "Sampling, blending and IK for 52 joints, beside a step of Jolt's walker.", bench_animation},
#endif
        {"climb", "A climber that circles on a wall, beside our own walker.", bench_climb},
#ifdef GAMBOL_BENCH_BULLET
        {"walk-bullet", "The walker over the Bullet back end.", bench_walk_bullet},
#endif
        {"camera", "One camera update among 10,000 volumes, beside one among 10.", bench_camera},
        {"targets", "A cone query among 10,000 targets, beside a linear scan.", bench_targets},
        {"server", "A server's tick with 64 parkour runners, over links of 150 ms and 10% loss.", bench_server},
    };
}

}  // namespace gambol::app
