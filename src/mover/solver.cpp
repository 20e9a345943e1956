#include "mover/solver.hpp"

#include <algorithm>

#include "mover/tolerances.hpp"
#include "world/precise.hpp"

namespace gambol::mover::detail {
namespace {

/// Takes the limits one at a time. If the best vector so far breaks the next one, the new best lies on that limit's
/// plane: the same problem in two dimensions, and within it in one.
class Projection {
public:
    Projection(Vec3 wanted, std::span<const Limit> limits)
        : limits_(limits),
          wanted_(precise(wanted)),
          best_(wanted_),
          tolerance_(solver_tolerance * length(wanted) + solver_rounding) {}

    [[nodiscard]] std::optional<Solution> solve() {
        for (std::size_t index = 0; index < limits_.size(); ++index) {
            if (breaks(index) && !move_onto_plane(index)) {
                return std::nullopt;
            }
        }
        solution_.vector = rounded(best_);
        return solution_;
    }

private:
    [[nodiscard]] Precise normal(std::size_t index) const { return precise(limits_[index].normal); }
    [[nodiscard]] double shortfall(std::size_t index) const { return limits_[index].least - dot(normal(index), best_); }
    [[nodiscard]] bool breaks(std::size_t index) const { return shortfall(index) > tolerance_; }

    /// Moves along `direction` until limit `index` is just met, unless it is parallel.
    bool meet(std::size_t index, const Precise& direction) {
        const double rate = dot(normal(index), direction);
        if (square_of(rate) <= parallel_sine_squared * dot(direction, direction) || dot(direction, direction) < tiny) {
            return false;
        }
        best_ = best_ + direction * (shortfall(index) / rate);
        solution_.binding.push_back(static_cast<std::uint16_t>(index));
        return true;
    }

    bool restart_on_plane(std::size_t plane) {
        best_ = wanted_;
        solution_.binding.clear();
        return meet(plane, normal(plane));
    }

    bool move_onto_plane(std::size_t plane) {
        bool feasible = restart_on_plane(plane);
        for (std::size_t index = 0; feasible && index < plane; ++index) {
            feasible = !breaks(index) || move_onto_line(plane, index);
        }
        return feasible;
    }

    bool move_onto_line(std::size_t first, std::size_t second) {
        const Precise line = cross(normal(first), normal(second));
        if (!restart_on_plane(first) || !meet(second, cross(line, normal(first)))) {
            return false;
        }
        double pushed = 0.0;
        for (std::size_t index = 0; index < second; ++index) {
            if (breaks(index)) {
                const double way = dot(normal(index), line);
                solution_.binding.resize(2);
                if (way * pushed < 0.0 || !meet(index, line)) {
                    return false;
                }
                pushed = way;
            }
        }
        // A later push may have gone past what an earlier limit allows from the other side.
        for (std::size_t index = 0; pushed != 0.0 && index < second; ++index) {
            if (breaks(index)) {
                return false;
            }
        }
        return true;
    }

    static double square_of(double value) { return value * value; }

    std::span<const Limit> limits_;
    Precise wanted_;
    Precise best_;
    double tolerance_;
    Solution solution_;
};

/// A slope too steep to stand on, as the upright wall that its foot follows.
Limit as_wall(const Limit& limit, Vec3 up) {
    const Vec3 level = flatten(limit.normal, up);
    const float size = std::max(length(level), upright_rise);
    return {level / size, limit.least / size};
}

bool is_steep_slope(const Limit& limit, Vec3 up) { return !limit.floor && dot(limit.normal, up) > upright_rise; }

/// The nearest vector is sought in a space where heights are this many times smaller. Rising then costs a walker almost
/// nothing, so a floor lifts it without slowing it or turning it aside.
constexpr float height_scale = 50.0f;

std::optional<Solution> steer_on_ground(Vec3 wanted, std::span<const Limit> limits, Vec3 plane_normal, Vec3 up) {
    const Vec3 rise = normalized(flatten(up, plane_normal));
    const auto stretch = [&](Vec3 v) { return v + rise * (dot(v, rise) * (height_scale - 1.0f)); };
    FixedVector<Limit, max_limits + 1> scaled;
    for (const Limit& limit : limits) {
        const Limit seen = is_steep_slope(limit, up) ? as_wall(limit, up) : limit;
        // The stretch would turn the rounding in an upright wall's normal into a slope.
        const Vec3 normal = std::abs(dot(seen.normal, up)) <= upright_rise ? flatten(seen.normal, up) : seen.normal;
        scaled.push_back({stretch(flatten(normal, plane_normal)), seen.least});
    }
    scaled.push_back({rise, 0.0f});  // Going down is left to the ground snap.
    std::optional<Solution> solution = nearest_allowed(wanted, scaled);
    if (solution) {
        solution->vector = stretch(solution->vector);
        const auto* added = std::ranges::find(solution->binding, limits.size());
        if (added != solution->binding.end()) {
            solution->binding.erase_at(added - solution->binding.begin());
        }
    }
    return solution;
}

/// In the air, steep slopes stop level motion as walls do, so that it never turns into height. A floor lifts a rising
/// body, as it does a walker, and takes nothing from its pace.
Solution stop_at_slopes(Vec3 wanted, std::span<const Limit> limits, Vec3 plane_normal, Vec3 up) {
    Limits walls;
    for (const Limit& limit : limits) {
        const Limit wall = is_steep_slope(limit, up) ? as_wall(limit, up) : Limit{};
        walls.push_back({flatten(wall.normal, plane_normal), std::min(wall.least, 0.0f)});
    }
    const Vec3 level = flatten(wanted, up);
    Solution solution = nearest_allowed(level, walls).value_or(Solution{});
    solution.vector = solution.binding.empty() ? wanted : solution.vector + (wanted - level);
    for (const Limit& limit : limits) {
        if (const float missing = limit.least - dot(limit.normal, solution.vector); limit.floor && missing > 0.0f) {
            solution.vector += flatten(up, plane_normal) * (missing / dot(limit.normal, up));
        }
    }
    return solution;
}

}  // namespace

std::optional<Solution> nearest_allowed(Vec3 wanted, std::span<const Limit> limits) {
    return Projection(wanted, limits).solve();
}

std::optional<Solution> steer(Vec3 wanted, std::span<const Limit> limits, const Move& rules, Vec3 up) {
    if (std::ranges::all_of(limits, [&](const Limit& limit) { return dot(limit.normal, wanted) >= limit.least; })) {
        return Solution{wanted};
    }
    if (rules.footing == Footing::grounded) {
        return steer_on_ground(wanted, limits, rules.plane_normal, up);
    }
    const Solution stopped =
        rules.footing == Footing::airborne ? stop_at_slopes(wanted, limits, rules.plane_normal, up) : Solution{wanted};
    Limits in_plane;
    for (const Limit& limit : limits) {
        in_plane.push_back({flatten(limit.normal, rules.plane_normal), limit.least});
    }
    std::optional<Solution> solution = nearest_allowed(stopped.vector, in_plane);
    for (const std::uint16_t index : stopped.binding) {
        if (solution && !solution->binding.contains(index)) {
            solution->binding.push_back(index);
        }
    }
    return solution;
}

void relax_for_corridor(Vec3 wanted, std::span<Limit> limits, Solution& solution, const Solve& solve) {
    if (solution.binding.size() < 2) {
        return;
    }
    for (Limit& limit : limits) {
        limit.least -= std::clamp(limit.spare, 0.0f, corridor_taper * length(wanted));
    }
    if (const std::optional<Solution> squeezed = solve();
        squeezed && dot(squeezed->vector - solution.vector, wanted) > squeeze_gain * length_squared(wanted)) {
        solution = *squeezed;
    }
}

}  // namespace gambol::mover::detail
