#include "mover/support.hpp"

#include <algorithm>

#include "core/compiler.hpp"
#include "mover/solver.hpp"

namespace gambol::mover::detail {
namespace {

/// Keeps the support that lifts the body most.
class SupportSearch {
public:
    SupportSearch(float skin, Vec3 shift, const GroundRules& rules) : skin_(skin), shift_(shift), rules_(rules) {}

    /// Another character can be stood on, but is never walked up. Nor is a slot.
    void offer(const Support& support, bool may_lift) {
        const float lift = support.lift(shift_, rules_.up);
        if ((may_lift || lift <= skin_) && (!best || lift > best_lift_)) {
            best = support;
            best_lift_ = lift;
        }
    }

    /// A body that is clear of two planes is clear of every blend of them. If some blend is a floor, it is the one that
    /// holds their common line and is level across it.
    void offer_crease(const Plane& first, const Plane& second) {
        const Vec3 a = flatten(first.normal, rules_.plane_normal);
        const Vec3 b = flatten(second.normal, rules_.plane_normal);
        const float skew = length_squared(cross(a, b));
        // These fractions of the two normals add up to `up`, less its part along the line, times `skew`.
        const float of_a = dot(a, rules_.up) * dot(b, b) - dot(b, rules_.up) * dot(a, b);
        const float of_b = dot(b, rules_.up) * dot(a, a) - dot(a, rules_.up) * dot(a, b);
        if (!(of_a > 0.0f && of_b > 0.0f && skew > square(upright_rise))) {
            return;
        }
        const Vec3 blend = a * of_a + b * of_b;
        const float size = length(blend);
        const Plane& bank = dot(a, rules_.up) >= dot(b, rules_.up) ? first : second;
        if (size < rules_.floor_cosine * skew || !is_low_enough(bank)) {
            return;
        }
        const bool is_slot = of_a + of_b > slot_load * size;
        const float slack = (of_a * (first.gap - skin_) + of_b * (second.gap - skin_)) / size;
        // A little room between the banks keeps rounding from pinching the body.
        const Support crease{blend / size, is_slot ? std::max(slack, 0.0f) : slack - slight_gap * skin_, &bank, true};
        if (!is_slot || !best) {
            offer(crease, !is_slot && first.motion != Motion::character && second.motion != Motion::character);
        }
    }

    /// Three planes or more may leave no way down at all, though each crease between them is steep.
    [[GAMBOL_NOINLINE]] void offer_pit(std::span<const Plane* const> steep) {
        Limits limits;
        for (const Plane* plane : steep) {
            limits.push_back({flatten(plane->normal, rules_.plane_normal), std::min(skin_ - plane->gap, 0.0f)});
        }
        const float depth = 2.0f * trusted_correction * skin_;
        const std::optional<Solution> bottom = nearest_allowed(rules_.up * -depth, limits);
        if (bottom && bottom->binding.size() == 3) {
            const auto rise_of = [&](std::uint16_t index) { return dot(steep[index]->normal, rules_.up); };
            if (const Plane* bank = steep[std::ranges::max(bottom->binding, {}, rise_of)]; is_low_enough(*bank)) {
                offer({rules_.up, -dot(bottom->vector, rules_.up), bank, true}, false);
            }
        }
    }

    std::optional<Support> best;

private:
    [[nodiscard]] bool is_low_enough(const Plane& bank) const {
        return bank.flat || dot(bank.point, rules_.up) <= rules_.highest_ledge;
    }

    float skin_;
    Vec3 shift_;
    const GroundRules& rules_;
    float best_lift_ = 0.0f;
};

}  // namespace

std::optional<Support> find_support(const Probe& probe, float farthest, Vec3 shift, const GroundRules& rules) {
    SupportSearch search(probe.skin, shift, rules);
    FixedVector<const Plane*, max_planes_of_part> steep;
    for (const Plane& plane : probe.planes) {
        if (plane.gap > farthest) {
            continue;
        }
        if (supports(plane, rules)) {
            search.offer({plane.normal, plane.gap - probe.skin, &plane}, plane.motion != Motion::character);
        } else {
            steep.push_back(&plane);
        }
    }
    for (std::size_t second = 1; second < steep.size(); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            search.offer_crease(*steep[first], *steep[second]);
        }
    }
    if (!search.best && steep.size() > 2) {
        search.offer_pit(steep);
    }
    return search.best;
}

}  // namespace gambol::mover::detail
