#include "mover/foothold.hpp"

#include <algorithm>

#include "core/compiler.hpp"
#include "core/sort_few.hpp"
#include "mover/solver.hpp"

namespace gambol::mover::detail {
namespace {

constexpr int max_guesses = 6;
constexpr int max_support_changes = 3;

float thinnest_radius(const Body& body) { return std::ranges::min(body.parts, {}, &Capsule::radius).radius; }

/// What one probe says of a guess.
struct Correction {
    Vec3 shift{};                        ///< m
    std::optional<Support> support;      ///< What the body then rests on.
    FixedVector<const Plane*, 6> walls;  ///< What has pushed it sideways.
    bool is_guess = false;               ///< Another probe must check it, however small it is.
};

class FootholdSearch {
public:
    FootholdSearch(const Body& body, const Stride& stride, const Move& wanted, const GroundRules& rules,
                   Surroundings& scene)
        : body_(body),
          stride_(stride),
          wanted_(wanted),
          rules_(rules),
          scene_(scene),
          skin_(body.skin),
          made_(stride.travel + rules.up * stride.rise) {}

    bool run(WalkResult& result) {
        const ProbeRequest request{.reach = (trusted_correction + spare_gap) * skin_,
                                   .selection = selection_of(wanted_),
                                   .enough = least_horizon * skin_};
        for (int guess = 0; guess < max_guesses; ++guess) {
            const Probe& probe = scene_.probe(body_, {stride_.from.position + made_, stride_.rotation}, request);
            Correction correction;
            if (!correct(probe, guess == 0 ? Vec3{} : flatten(stride_.travel - made_, rules_.up), correction)) {
                return false;
            }
            made_ += correction.shift;
            const bool is_known = !correction.is_guess && length(correction.shift) <= probe.horizon - edge_stop * skin_;
            if ((!is_known || !correction.walls.empty()) && has_strayed()) {
                return false;
            }
            if (is_known) {
                return ends_clear(probe, correction.shift) && finish(correction, result);
            }
        }
        return false;
    }

private:
    /// `back` (m) is the level way from the guess to where the body wants to be.
    bool correct(const Probe& probe, Vec3 back, Correction& correction) {
        std::optional<Support>& support = correction.support;
        if (!leaves_crease_) {
            support = find_support(probe, unlimited, {}, rules_);
        }
        if (support && !support->plane->flat && !support->crease && lift_onto(support) > trusted_correction * skin_) {
            correction.shift = rules_.up * lift_onto_edge(*support->plane);
            correction.is_guess = true;
            return true;
        }
        if (back == Vec3{} && probe.planes.size() == (support && !support->crease ? 1U : 0U)) {
            correction.shift = rules_.up * lift_onto(support);
        } else if (!keep_off_walls(probe, back, correction)) {
            return false;
        }
        if (support && support->crease && heads_out(correction)) {
            leaves_crease_ = true;
            correction = {.shift = stride_.travel - made_, .is_guess = true};
            return true;
        }
        if (support && !correction.walls.empty() && slips_back(correction.shift)) {
            correction = {};
            return keep_off_walls(probe, back, correction);
        }
        return !support || !is_ledge(*support->plane, rules_) || keep_level(probe, back, correction);
    }

    /// Whether the body is turned far aside only because a crease draws it down between its banks.
    [[nodiscard]] bool heads_out(const Correction& correction) const {
        const Vec3 travel = stride_.travel;
        const auto is_left = [&](const Plane* bank) { return dot(bank->normal, travel) >= 0.0f; };
        return !correction.walls.empty() && std::ranges::all_of(correction.walls, is_left) &&
               dot(made_ + correction.shift, travel) < crease_fraction * length_squared(travel);
    }

    /// Whether `shift` takes the body down the side of something that it is perched on, and back from where it started.
    [[nodiscard]] bool slips_back(Vec3 shift) const {
        const Vec3 made = made_ + shift;
        return dot(made, rules_.up) < -flush_gap * skin_ && dot(made, stride_.travel) <= 0.0f && stride_.arc == 0.0f;
    }

    /// A body is not drawn down round a ledge, since there may be no floor below. It stays level, and once it no longer
    /// touches the ledge it has no support.
    [[GAMBOL_NOINLINE]] bool keep_level(const Probe& probe, Vec3 back, Correction& correction) const {
        const float sunk = std::min(stride_.rise, 0.0f) - dot(made_ + correction.shift, rules_.up);
        if (sunk <= 0.0f) {
            return true;
        }
        const bool touches = sunk * dot(correction.support->normal, rules_.up) <= (touching_gap - face_stop) * skin_;
        if (touches && sunk <= flush_gap * skin_) {
            correction.shift += rules_.up * (correction.walls.empty() ? sunk : 0.0f);
            return true;
        }
        correction = {};
        return keep_off_walls(probe, back, correction);
    }

    [[nodiscard]] float lift_onto(const std::optional<Support>& support) const {
        const bool rests = !support || std::abs(support->slack) <= rounding_gap * skin_;
        return rests ? 0.0f : -support->slack / dot(support->normal, rules_.up);
    }

    /// m by which the foot rises to clear the point of `edge`. The plane, being a tangent, would ask for far more.
    [[nodiscard]] float lift_onto_edge(const Plane& edge) const {
        const float radius = body_.parts[edge.part].radius;
        const Vec3 to_axis = edge.normal * (radius + edge.gap);
        const float aside_squared = length_squared(flatten(to_axis, rules_.up));
        return std::sqrt(std::max(square(radius + skin_) - aside_squared, 0.0f)) - dot(to_axis, rules_.up);
    }

    /// The body's height follows from its support, so all else limits its level motion alone. A steep slope thus acts
    /// as a wall along its foot, and so does a ceiling that comes down.
    [[GAMBOL_NOINLINE]] bool keep_off_walls(const Probe& probe, Vec3 back, Correction& correction) const {
        const Vec3 up = rules_.up;
        Limits limits;
        FixedVector<const Plane*, max_limits> planes;
        for (int change = 0; change <= max_support_changes; ++change) {
            std::optional<Support>& support = correction.support;
            list_walls(probe, support, limits, planes);
            Solution solution{back};
            if (std::ranges::any_of(limits,
                                    [&](const Limit& limit) { return dot(limit.normal, back) < limit.least; })) {
                const auto solve = [&] { return nearest_allowed(back, limits); };
                const std::optional<Solution> solved = solve();
                if (!solved) {
                    return false;
                }
                relax_for_corridor(stride_.travel, limits, solution = *solved, solve);
            }
            const Vec3 level = solution.vector;
            const float lift = lift_onto(support) - (support ? dot(downhill_of(support->normal, up), level) : 0.0f);
            const std::optional<Support> highest =
                support && level != Vec3{} ? find_support(probe, unlimited, level, rules_) : std::nullopt;
            if (!highest || highest->lift(level, up) <= lift + slight_gap * skin_) {
                correction.shift = level + up * lift;
                for (const std::uint16_t index : solution.binding) {
                    correction.walls.push_back(planes[index]);
                }
                return true;
            }
            support = highest;
        }
        return false;
    }

    void list_walls(const Probe& probe, const std::optional<Support>& support, Limits& limits,
                    FixedVector<const Plane*, max_limits>& planes) const {
        const Vec3 up = rules_.up;
        const float lift = lift_onto(support);
        const Vec3 downhill = support ? downhill_of(support->normal, up) : Vec3{};
        limits.clear();
        planes.clear();
        for (const Plane& plane : probe.planes) {
            const bool carries = support && !support->crease && support->plane == &plane;
            if (carries || (support && plane.motion != Motion::character && supports(plane, rules_)) ||
                !planes.push_back(&plane)) {
                continue;
            }
            // The body keeps the gap that it came with, so that one which a sweep has left near a wall does not jump.
            const float before = plane.gap - dot(plane.normal, made_);
            const bool whole = before >= (face_stop - slight_gap) * skin_;
            const float kept = whole ? face_stop * skin_ : std::max(before, edge_stop * skin_);
            const float rise = dot(plane.normal, up);
            const float missing = kept - plane.gap - rise * lift;
            limits.push_back({level_normal(plane.normal, downhill, rules_.plane_normal, up),
                              missing > 0.0f && missing < distance_rounding ? 0.0f : missing,
                              kept - edge_stop * skin_});
        }
    }

    /// Whether the body has been pushed farther than walls explain, or so far that something may lie between.
    [[nodiscard]] bool has_strayed() const {
        constexpr float farthest_in_radii = 1.5f;
        const float travel = length(stride_.travel);
        const float allowed = stride_.arc > 0.0f ? farthest_push(travel, stride_.arc) : travel;
        return length(flatten(made_, rules_.up)) > allowed + skin_ ||
               length(made_) > farthest_in_radii * thinnest_radius(body_);
    }

    /// Whatever led to `shift`, this alone is what keeps the body out of the world.
    [[nodiscard]] bool ends_clear(const Probe& probe, Vec3 shift) const {
        return std::ranges::all_of(probe.planes, [&](const Plane& plane) {
            return plane.gap + dot(plane.normal, shift) >= least_gap * skin_;
        });
    }

    bool finish(Correction& correction, WalkResult& result) {
        if (!correction.walls.empty() && !report_walls(correction, result.moved)) {
            return false;
        }
        result.moved.pose = {stride_.from.position + made_, stride_.rotation};
        if (correction.support) {
            Contact& ground = result.ground.emplace(contact_of(*correction.support, scene_));
            const Plane& plane = *correction.support->plane;
            ground.gap += dot(plane.normal, correction.shift);
            ground.point += plane.flat ? flatten(correction.shift, plane.normal) : Vec3{};
        }
        return true;
    }

    /// False where the move's rules do not let it slide along them.
    [[GAMBOL_NOINLINE]] bool report_walls(Correction& correction, MoveResult& moved) {
        if (std::ssize(correction.walls) > wanted_.max_slides || (stride_.arc > 0.0f && !wanted_.turn_assist)) {
            return false;
        }
        // The contact most opposed to the motion is named first.
        sort_few(correction.walls,
                 [&](const Plane* wall) { return std::pair{dot(wall->normal, stride_.travel), wall}; });
        for (const Plane* wall : correction.walls) {
            Contact contact = scene_.contact_of(*wall);
            contact.gap += dot(wall->normal, correction.shift);
            note_blocker(contact, moved.blockers);
            const float closing = -dot(wall->normal, stride_.travel);
            moved.fraction =
                std::min(moved.fraction, closing > 0.0f ? saturate(-dot(wall->normal, made_) / closing) : 1.0f);
        }
        // A body that is held in a corner ends where it began, but for rounding.
        if (stride_.arc == 0.0f && length(made_) < std::min(slight_gap * skin_, 0.5f * length(stride_.travel))) {
            made_ = {};
        }
        return true;
    }

    const Body& body_;
    const Stride& stride_;
    const Move& wanted_;
    const GroundRules& rules_;
    Surroundings& scene_;
    float skin_;
    bool leaves_crease_ = false;
    Vec3 made_;  ///< m, from the start to the present guess.
};

}  // namespace

float longest_stride(const Body& body) {
    // A chord of length L dips L² / 8r into a circle of radius r.
    const float radius = thinnest_radius(body);
    return std::min(std::sqrt(8.0f * radius * edge_stop * body.skin), 0.5f * radius);
}

bool find_foothold(const Body& body, const Stride& stride, const Move& wanted, const GroundRules& rules,
                   Surroundings& scene, WalkResult& result) {
    return FootholdSearch(body, stride, wanted, rules, scene).run(result);
}

}  // namespace gambol::mover::detail
