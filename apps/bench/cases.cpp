#include "bench/characters.hpp"
#include "bench/combat_cases.hpp"

namespace gambol::app {

Result<BenchRow> bench_camera(const BenchInput& input);
Result<BenchRow> bench_vr(const BenchInput& input);

std::vector<BenchCase> bench_cases() {
    return {
#ifdef GAMBOL_BENCH_JOLT
        {"walk", "A capsule that walks and jumps at random.", bench_walk},
        {"idle", "A capsule that stands on fixed ground.", bench_idle},
        {"compound-2", "A ship of two capsules that flies and tumbles.", bench_compound_2},
        {"compound-8", "A hundred such ships of eight capsules.", bench_compound_8},
        {"compound-fast", "The ship of two capsules at 30 m/s.", bench_compound_fast},
        {"crowd-1000", "A thousand walkers that run into each other on an open square.", bench_crowd_1000},
        {"crowd-10000", "Ten thousand, beside a thousand at the same density.", bench_crowd_10000},
        {"walk-large", "The walker on a million triangles, beside a tenth of them.", bench_walk_large},
        {"projectiles", "10,000 projectiles in flight, beside a Jolt body for each.", bench_projectiles},
        {"vr", "A physical VR body and its physics, beside that physics alone.", bench_vr},
#endif
        {"climb", "A climber that circles on a wall, beside our own walker.", bench_climb},
#ifdef GAMBOL_BENCH_BULLET
        {"walk-bullet", "The walker over the Bullet back end.", bench_walk_bullet},
#endif
        {"camera", "One camera update among 10,000 volumes, beside one among 10.", bench_camera},
        {"targets", "A cone query among 10,000 targets, beside a linear scan.", bench_targets},
    };
}

}  // namespace gambol::app
