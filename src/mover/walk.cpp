// A walk is cut into short strides. Each finds its foothold, which takes it over slopes, creases and the rims of steps
// and along walls. If something low has held it back, it is made once more, over that. If it ends in the air, the body
// is lowered.

#include <gambol/mover/walk.hpp>

#include <algorithm>

#include "core/compiler.hpp"
#include "mover/foothold.hpp"
#include "mover/solver.hpp"

namespace gambol::mover {
namespace {

using detail::GroundRules;
using detail::Surroundings;

/// Beyond this many, strides grow longer and are swept.
constexpr float max_strides = 255.0f;

constexpr float likely_drop = 0.12f;  ///< m. The ground is seldom farther below a body that looks for it.

/// `like`, with another travel and no turn.
Move redirected(const Move& like, Vec3 travel, Footing footing) {
    Move move = like;
    move.travel = travel;
    move.turn = {};
    move.footing = footing;
    move.max_slides = Move{}.max_slides;
    return move;
}

/// Lowers the body by at most `distance` (m) until it has a support. It slips past what is too steep or too high, and
/// `lowered`, which must be new, says what that was.
std::optional<GroundHit> lower(const Body& body, const Pose& from, float distance, const Move& like,
                               const GroundRules& rules, Surroundings& scene, MoveResult& lowered) {
    const Move down = redirected(like, rules.up * -(distance + body.skin), Footing::airborne);
    detail::sweep(body, from, down, rules, scene, lowered, likely_drop);
    scene.stats.sweeps += lowered.pose.position != from.position ? 1 : 0;
    if (!lowered.landed) {
        return std::nullopt;
    }
    // A sweep may end as near as half a skin to an edge. A body that rests at a whole one feels no seams.
    if (WalkResult rested;
        lowered.blockers.back().gap < (detail::face_stop - detail::slight_gap) * body.skin &&
        detail::find_foothold(body, {lowered.pose, {}, lowered.pose.rotation}, down, rules, scene, rested) &&
        rested.ground) {
        return GroundHit{rested.moved.pose, *rested.ground};
    }
    return GroundHit{lowered.pose, lowered.blockers.back()};
}

/// Takes one stride of a walk.
class Walker {
public:
    Walker(const Body& body, const Pose& from, const Position& standing_on, const Move& wanted, float arc,
           bool is_short, const StepLimits& step_limits, Surroundings& scene)
        : body_(body),
          from_(from),
          wanted_(wanted),
          step_limits_(step_limits),
          scene_(scene),
          arc_(arc),
          is_short_(is_short),
          support_(scene.height_of(standing_on)),
          slope_rise_(-dot(detail::downhill_of(scene.floor_normal, scene.up()), wanted.travel)),
          rules_{scene.up(), wanted.floor_cosine, wanted.plane_normal, detail::standing_rim_rise,
                 support_ + step_limits.step_height + std::max(slope_rise_, 0.0f) + detail::same_place} {}

    /// `result` must be new.
    void run(WalkResult& result) {
        go_forward(from_, slope_rise_, rules_, result);
        if (!result.moved.blockers.empty() && is_held_by_step(result.moved)) {
            step_up(result);
        }
        if (!result.ground) {
            come_down(result);
        }
        if (result.ground) {
            const Contact& ground = *result.ground;
            const bool on_floor = dot(ground.face_normal, rules_.up) >= rules_.floor_cosine;
            scene_.floor_normal = on_floor ? ground.face_normal : rules_.up;
            const float beyond_slope = dot(result.moved.pose.position - from_.position, scene_.floor_normal) /
                                       dot(scene_.floor_normal, rules_.up);
            result.stepped = std::abs(beyond_slope) > detail::flush_gap * body_.skin ? beyond_slope : 0.0f;
        }
    }

private:
    /// `rise` (m) is a guess at how much higher the body will end.
    void go_forward(const Pose& start, float rise, const GroundRules& rules, WalkResult& result) const {
        const bool turns = wanted_.turn != Vec3{};
        scene_.stats.sweeps += turns || wanted_.travel != Vec3{} ? 1 : 0;
        const detail::Stride stride{
            start, wanted_.travel,
            turns ? normalized(from_rotation_vector(wanted_.turn) * start.rotation) : start.rotation, arc_, rise};
        if (!is_short_ || !detail::find_foothold(body_, stride, wanted_, rules, scene_, result)) {
            GroundRules faces_alone = rules_;
            faces_alone.rim_rise = rules_.floor_cosine;
            detail::sweep(body_, start, wanted_, faces_alone, scene_, result.moved);
        }
    }

    /// m that the body may slip aside as it is lowered. More would undo a slow stride, or show as a jump.
    [[nodiscard]] float allowed_slip() const {
        constexpr float of_travel = 0.25f;
        return std::clamp(of_travel * length(wanted_.travel), detail::rounding_gap * body_.skin, body_.skin);
    }

    /// Lowers the body from where `result` has left it, if there is ground to follow.
    [[GAMBOL_NOINLINE]] void come_down(WalkResult& result, bool from_step = false) const {
        const Pose level = result.moved.pose;
        const float risen = std::max(dot(level.position - from_.position, rules_.up), 0.0f);
        GroundRules rules = rules_;
        rules.highest_ledge += from_step ? 0.0f : risen + body_.skin;
        rules.highest_floor = from_step ? rules.highest_ledge : detail::unlimited;
        const float depth = detail::deepest_drop(step_limits_) + (from_step ? risen : 0.0f);
        MoveResult lowered;
        std::optional<GroundHit> foot = lower(body_, level, depth, wanted_, rules, scene_, lowered);
        if (foot && length(flatten(lowered.pose.position - level.position, rules_.up)) > allowed_slip()) {
            // The floor is at the foot of something low and steep, such as a log or a bevelled kerb. The body rests on
            // its side meanwhile.
            foot->pose.position = level.position - rules_.up * (lowered.fraction * (depth + body_.skin));
            foot->ground.normal = foot->ground.face_normal = rules_.up;
            if (from_step && scene_.height_of(lowered.blockers[0].point) > rules.highest_ledge) {
                foot.reset();
            }
        } else if (foot && !from_step) {
            stay_level_on_ledge(level, *foot);
        }
        if (foot) {
            result.moved.pose = foot->pose;
            result.ground = foot->ground;
        }
    }

    /// A round foot would roll down over the edge of a drop. Instead it stays level with the floor until it is clear.
    void stay_level_on_ledge(const Pose& level, GroundHit& foot) const {
        const Contact& edge = foot.ground;
        const float drop = dot(level.position - foot.pose.position, rules_.up);
        const float face_rise = dot(edge.face_normal, rules_.up);
        if (edge.normal == edge.face_normal || drop <= 0.0f || face_rise < rules_.floor_cosine) {
            return;
        }
        scene_.pass_on_clearance(body_, foot.pose);
        const float radius = body_.parts[edge.part].radius;
        const Vec3 outward = normalized(flatten(flatten(edge.normal, edge.face_normal), rules_.up));
        constexpr float sensor_radius = 0.125f;  // As a fraction of the foot's.
        const float thickness = sensor_radius * radius;
        const Capsule down_the_drop{rules_.up * (thickness - detail::deepest_drop(step_limits_) - detail::same_place),
                                    rules_.up * (0.5f * radius), thickness};
        if (!touches_face(down_the_drop, edge.point + outward * (0.5f * radius), true)) {
            const float sunk =
                (radius + body_.skin - (radius + edge.gap) * dot(edge.normal, edge.face_normal)) / face_rise;
            foot.pose.position =
                level.position - rules_.up * (drop - sunk > detail::slight_gap * body_.skin ? drop - sunk : 0.0f);
        }
    }

    /// Whether `sensor`, put at `place`, touches a floor, or with `floor` false, a face that is no floor.
    [[nodiscard]] bool touches_face(const Capsule& sensor, const Position& place, bool floor) const {
        detail::Selection selection = detail::selection_of(wanted_);
        selection.motions &= ~detail::bit_of(Motion::character);
        const detail::Probe& probe = scene_.probe({{&sensor, 1}, body_.skin}, {place}, {.selection = selection});
        return std::ranges::any_of(probe.planes, [&](const detail::Plane& plane) {
            return (std::abs(dot(plane.face_normal, rules_.up)) >= rules_.floor_cosine) == floor;
        });
    }

    /// Whether `blocker` is touched below the highest step, and ends there too. A steep slope is touched low down, but
    /// it is still there at that height, sooner than any floor could have risen to it.
    [[nodiscard]] bool is_step(const Contact& blocker) const {
        constexpr float overhang_rise = -0.1f;  // Of a normal. What looks down more than this is no riser.
        const float below = rules_.highest_ledge - scene_.height_of(blocker.point);
        if (blocker.motion == Motion::character || below < 0.0f || dot(blocker.normal, rules_.up) < overhang_rise) {
            return false;
        }
        const Vec3 inward = -normalized(flatten(blocker.normal, rules_.up));
        const float floor_sine =
            std::sqrt(std::max(1.0f - square(rules_.floor_cosine), square(detail::landing_rim_rise)));
        const float rise = below + 2.0f * body_.skin;
        const Capsule across{inward * -body_.skin, inward * (rise * rules_.floor_cosine / floor_sine + body_.skin),
                             detail::edge_stop * body_.skin};
        return !touches_face(across, blocker.point + rules_.up * rise, false);
    }

    /// m by which `moved` missed the wanted travel and turn. Being pushed aside by a turn is a miss too.
    [[nodiscard]] float shortfall(const MoveResult& moved) const {
        return length(flatten(moved.pose.position - from_.position - wanted_.travel, rules_.up)) +
               (1.0f - moved.turn_fraction) * arc_;
    }

    [[GAMBOL_NOINLINE]] bool is_held_by_step(const MoveResult& moved) const {
        if (step_limits_.step_height <= 0.0f ||
            shortfall(moved) <= detail::closing_fraction * length(wanted_.travel) + detail::turn_rounding) {
            return false;
        }
        scene_.pass_on_clearance(body_, moved.pose);  // The sensors will replace the probe that proves it.
        return std::ranges::any_of(moved.blockers, [this](const Contact& blocker) { return is_step(blocker); });
    }

    /// Replaces `result` with a stride over the step that held it back, if one goes farther.
    [[GAMBOL_NOINLINE]] void step_up(WalkResult& result) const {
        const float to_beat = detail::step_gain * shortfall(result.moved);
        const Contact& step = result.moved.blockers[0];
        const bool slopes = result.moved.blockers.size() == 1 && dot(step.normal, rules_.up) > detail::landing_rim_rise;
        WalkResult over = slopes ? up_the_side() : WalkResult{};
        if (!over.ground || shortfall(over.moved) >= to_beat) {
            over = from_above(to_beat);
        }
        if (over.ground && shortfall(over.moved) < to_beat) {
            result = over;
        }
    }

    /// The stride, with the steep side of a step taken for a floor.
    [[nodiscard]] WalkResult up_the_side() const {
        GroundRules any_slope = rules_;
        any_slope.floor_cosine = detail::landing_rim_rise;
        any_slope.highest_floor = rules_.highest_ledge;
        WalkResult over;
        go_forward(from_, 0.0f, any_slope, over);
        if (over.ground && !detail::is_floor(over.ground->normal, over.ground->face_normal, rules_)) {
            // The next step is still measured from the last real floor, or a slope could be climbed bit by bit.
            over.ground->point += rules_.up * (support_ - scene_.height_of(over.ground->point));
            over.ground->normal = over.ground->face_normal = rules_.up;
        }
        return over;
    }

    /// The stride from a step's height up. It has no ground unless it misses by less than `to_beat` (m).
    [[nodiscard]] WalkResult from_above(float to_beat) const {
        WalkResult over;
        go_forward(lifted(), 0.0f, rules_, over);
        over.ground.reset();
        if (shortfall(over.moved) < to_beat) {
            come_down(over, true);
        }
        return over;
    }

    [[GAMBOL_NOINLINE]] [[nodiscard]] Pose lifted() const {
        Move lift =
            redirected(wanted_, rules_.up * (step_limits_.step_height + detail::flush_gap * body_.skin), Footing::free);
        lift.max_slides = 0;
        MoveResult result;
        ++scene_.stats.sweeps;
        detail::sweep(body_, from_, lift, rules_, scene_, result);
        return result.pose;
    }

    const Body& body_;
    const Pose& from_;
    const Move& wanted_;
    const StepLimits& step_limits_;
    Surroundings& scene_;
    float arc_;
    bool is_short_;     ///< For `find_foothold`.
    float support_;     ///< m, the height of the point stood on.
    float slope_rise_;  ///< m, if the ground goes on as it was.
    GroundRules rules_;
};

/// Adds stride number `index` of `count` to the walk so far.
void append(const WalkResult& stride, int index, int count, WalkResult& whole) {
    const auto fraction = [&](float of_stride) {
        return (static_cast<float>(index) + of_stride) / static_cast<float>(count);
    };
    MoveResult& moved = whole.moved;
    moved.pose = stride.moved.pose;
    if (moved.blockers.empty()) {
        moved.fraction = fraction(stride.moved.fraction);
    }
    if (stride.moved.turn_blocker) {
        moved.turn_blocker = stride.moved.turn_blocker;
        moved.turn_fraction = fraction(stride.moved.turn_fraction);
    }
    moved.fraction_left = stride.moved.fraction_left > 0.0f ? 1.0f - fraction(1.0f - stride.moved.fraction_left) : 0.0f;
    for (const Contact& blocker : stride.moved.blockers) {
        detail::note_blocker(blocker, moved.blockers);
    }
    whole.ground = stride.ground;
    whole.stepped += stride.stepped;
}

}  // namespace

std::optional<GroundHit> find_ground(const Body& body, const Pose& from, float distance, float floor_cosine,
                                     Scene& scene, Vec3 plane_normal) {
    Surroundings& surroundings = Surroundings::of(scene);
    MoveResult lowered;
    return lower(body, from, distance, {.floor_cosine = floor_cosine, .plane_normal = plane_normal},
                 {surroundings.up(), floor_cosine, plane_normal, detail::standing_rim_rise}, surroundings, lowered);
}

WalkResult walk(const Body& body, const Pose& from, const Position& standing_on, const Move& wanted,
                const StepLimits& step_limits, Scene& scene) {
    Surroundings& surroundings = Surroundings::of(scene);
    Move stride = wanted;
    stride.footing = Footing::grounded;
    stride.travel = flatten(wanted.travel, wanted.plane_normal);
    float arc = detail::arc_of(body, from.rotation, wanted.turn);
    const float strides = (length(stride.travel) + arc) / detail::longest_stride(body);
    const bool is_short = strides <= max_strides && dot(surroundings.up(), wanted.plane_normal) == 0.0f;
    WalkResult result;
    if (strides < 1.0f) {
        Walker(body, from, standing_on, stride, arc, is_short, step_limits, surroundings).run(result);
        return result;
    }

    const int count = static_cast<int>(std::min(strides, max_strides)) + 1;
    stride.travel = stride.travel / static_cast<float>(count);
    stride.turn = stride.turn / static_cast<float>(count);
    arc /= static_cast<float>(count);
    result.moved.pose = from;
    result.ground = Contact{.point = standing_on};
    for (int index = 0; index < count && result.moved.fraction_left == 0.0f; ++index) {
        if (result.moved.turn_blocker) {
            stride.turn = {};
            arc = 0.0f;
        }
        const Pose start = result.moved.pose;
        WalkResult piece;
        if (result.ground) {
            Walker(body, start, result.ground->point, stride, arc, is_short, step_limits, surroundings).run(piece);
        } else {
            detail::sweep(body, start, stride, detail::ground_rules_of(stride, surroundings.up()), surroundings,
                          piece.moved);
        }
        append(piece, index, count, result);
    }
    return result;
}

}  // namespace gambol::mover
