// Times the lock-on's cone query among targets spread over two kilometres, against a loop over all of them.

#include <gambol/combat/lock_on.hpp>
#include <gambol/core/random.hpp>

#include "bench/combat_cases.hpp"

namespace gambol::app {
namespace {

using combat::Cone;
using combat::Target;

constexpr int cones_per_step = 20;

Position somewhere(Random& random) { return to_position(multiply_each(random.in_cube(), {1000.0f, 50.0f, 1000.0f})); }

/// Queries the same cones in every run, and sums the ids that it finds.
class Search : public Contender {
public:
    void reset() final {
        random_ = {2};
        found = 0.0;
    }
    void before_step(int /*index*/) final {
        const combat::LockSettings lock;
        for (Cone& cone : cones_) {
            cone = {somewhere(random_), normalized(flatten(random_.direction(), unit_y), unit_x),
                    radians(lock.lock_half_angle), lock.lock_range};
        }
    }
    void step(int /*index*/) final {
        for (const Cone& cone : cones_) {
            search(cone);
        }
    }

    double found = 0.0;

private:
    virtual void search(const Cone& cone) = 0;

    std::array<Cone, cones_per_step> cones_{};
    Random random_;
};

class Indexed final : public Search {
public:
    explicit Indexed(std::span<const Target> targets) {
        for (const Target& target : targets) {
            registry.set(target);
        }
    }

    combat::TargetRegistry registry;

private:
    void search(const Cone& cone) override {
        registry.in_cone(cone, combat::all_kinds, [&](const Target& target) { found += target.entity.value; });
    }
};

/// Tests the range first, and needs no square root or trigonometry.
bool in_cone(Vec3 offset, const Cone& cone, float cosine) {
    if (length_squared(offset) > square(cone.range)) {
        return false;
    }
    const float along = dot(offset, cone.direction);
    return along > 0.0f && square(along) >= square(cosine) * length_squared(offset);
}

/// The peer: a loop over the same `Target`s that the registry is given.
class Scan final : public Search {
public:
    explicit Scan(std::span<const Target> targets) : targets_(targets) {}

private:
    void search(const Cone& cone) override {
        const float cosine = std::cos(cone.half_angle);
        for (const Target& target : targets_) {
            if (in_cone(target.position - cone.apex, cone, cosine)) {
                found += target.entity.value;
            }
        }
    }

    std::span<const Target> targets_;
};

/// A faster loop, which a game can use if its world is small enough for floats.
class PackedScan final : public Search {
public:
    explicit PackedScan(std::span<const Target> targets) {
        for (const Target& target : targets) {
            points_.push_back(to_vec3(target.position));
        }
    }

private:
    void search(const Cone& cone) override {
        const Vec3 apex = to_vec3(cone.apex);
        const float cosine = std::cos(cone.half_angle);
        for (std::size_t index = 0; index < points_.size(); ++index) {
            if (in_cone(points_[index] - apex, cone, cosine)) {
                found += static_cast<double>(index + 1);
            }
        }
    }

    std::vector<Vec3> points_;
};

/// Times the upkeep of the index, while every target moves at 12 m/s.
class IndexUpdate final : public Contender {
public:
    IndexUpdate(std::span<const Target> targets, combat::TargetRegistry& registry)
        : targets_(targets), registry_(&registry) {}

    void reset() override { step(-1); }
    void step(int index) override {
        for (const Target& target : targets_) {
            registry_->set({target.entity, target.position + unit_x * (0.2f * static_cast<float>(index))});
        }
    }

private:
    std::span<const Target> targets_;
    combat::TargetRegistry* registry_;
};

}  // namespace

Result<BenchRow> bench_targets(const BenchInput& input) {
    constexpr int count = 10'000;
    std::vector<Target> targets;
    Random random{1};
    for (std::uint32_t id = 1; id <= count; ++id) {
        targets.push_back({{id}, somewhere(random)});
    }
    Indexed ours(targets);
    Scan peer(targets);
    PackedScan packed(targets);
    const Schedule schedule{input.runs, input.quick ? 10 : 300, cones_per_step};
    BenchRow row = make_row("linear scan", compare(schedule, ours, peer));
    row.figures.push_back({"packed_float_scan_us", measure(schedule, packed).mean_us});
    require_agreement("id_sum", ours.found, peer.found, 1e-3, row);
    IndexUpdate index_update(targets, ours.registry);
    row.figures.push_back(
        {"move_one_target_us", measure({input.runs, input.quick ? 2 : 30, count}, index_update).mean_us});
    return row;
}

}  // namespace gambol::app
