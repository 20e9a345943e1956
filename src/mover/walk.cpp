#include <gambol/mover/walk.hpp>

#include <algorithm>

#include "mover/sweep.hpp"

namespace gambol::mover {
namespace {

using detail::Surroundings;
using detail::SweepRules;

/// A walker that is lowered keeps its footing on the very rim of a step.
constexpr float standing_edge_cosine = 0.02f;

/// Whether `plane` is a floor, and as good as a skin away.
bool rests_on(const detail::Plane& plane, const Body& body, const Move& wanted, Vec3 up) {
    return dot(plane.normal, up) >= wanted.floor_cosine && std::abs(plane.gap - body.skin) <= 0.04f * body.skin;
}

/// Sweeps leave anything from half a skin to a whole one. A body that rests at a whole one feels no seams.
void rest_on_skin(const Body& body, Vec3 plane_normal, Footfall& foot, Surroundings& scene) {
    const float level = dot(foot.ground.normal, scene.up());
    const float missing = body.skin - foot.ground.gap;
    if (missing > 0.05f * body.skin && missing < body.skin && level > 0.5f) {
        const Move rise{.travel = scene.up() * (missing / level), .max_slides = 0, .plane_normal = plane_normal};
        const MoveResult risen = detail::sweep(body, foot.pose, rise, {}, scene);
        foot.pose = risen.pose;
        foot.ground.gap += missing * risen.fraction;
    }
}

/// Lowers the body by at most `distance` until it lands. It slips past what is too steep, or too high for `rules`.
std::optional<Footfall> lower(const Body& body, const Pose& from, float distance, const Move& like, SweepRules rules,
                              Surroundings& scene) {
    rules.edge_cosine = standing_edge_cosine;
    const Move down{.travel = scene.up() * -(distance + body.skin),
                    .footing = Footing::airborne,
                    .floor_cosine = like.floor_cosine,
                    .plane_normal = like.plane_normal,
                    .except = like.except,
                    .only = like.only,
                    .fixed_only = like.fixed_only};
    const MoveResult lowered = detail::sweep(body, from, down, rules, scene);
    scene.stats.sweeps += lowered.pose.position != from.position ? 1 : 0;
    if (!lowered.landed) {
        return std::nullopt;
    }
    Footfall foot{lowered.pose, lowered.blockers.back()};
    rest_on_skin(body, like.plane_normal, foot, scene);
    return foot;
}

/// A piece of a walk that is short enough to meet one step at most.
class Stride {
public:
    Stride(const Body& body, const Pose& from, const Position& standing_on, const Move& wanted, const Gait& gait,
           Surroundings& scene)
        : body_(body),
          from_(from),
          wanted_(wanted),
          gait_(gait),
          scene_(scene),
          up_(scene.up()),
          support_(height_of(standing_on)),
          highest_step_(support_ + gait.step_height + 1e-3f),
          distance_(length(wanted.travel)) {}

    /// `result` must be new.
    void run(WalkResult& result) {
        forward(from_, wanted_, result.moved);
        if (!meets_step(result.moved) || !step_up(result)) {
            settle(result);
        }
        if (result.ground) {
            result.stepped = height_beyond_slope(result.moved.pose, *result.ground);
        }
    }

private:
    [[nodiscard]] float height_of(const Position& point) const { return dot(point - scene_.origin(), up_); }

    void forward(const Pose& from, const Move& move, MoveResult& result) {
        scene_.stats.sweeps += move.travel != Vec3{} || move.turn != Vec3{} ? 1 : 0;
        detail::sweep(body_, from, move, {.max_edge_height = highest_step_}, scene_, result);
    }
    MoveResult forward(const Pose& from, const Move& move) {
        MoveResult result;
        forward(from, move, result);
        return result;
    }

    [[nodiscard]] bool meets_step(const MoveResult& moved) const {
        return gait_.step_height > 0.0f && std::ranges::any_of(moved.blockers, [&](const Contact& blocker) {
                   return blocker.motion != Motion::character && height_of(blocker.point) <= highest_step_ &&
                          dot(blocker.normal, up_) > -0.1f && !rises_on(blocker);
               });
    }

    /// Whether a steep face that is touched low down goes on to above the highest step. Feeling for it up there is far
    /// cheaper than trying the step.
    [[nodiscard]] bool rises_on(const Contact& blocker) const {
        if (dot(blocker.face_normal, up_) >= wanted_.floor_cosine) {
            return false;
        }
        const float thickness = 0.5f * body_.skin;
        const float rise = highest_step_ + 2.0f * body_.skin - height_of(blocker.point);
        const Vec3 outward = flatten(blocker.face_normal, up_);
        const Vec3 above = blocker.point - scene_.origin() + up_ * rise;
        const Vec3 up_the_face = above - outward * (rise * dot(blocker.face_normal, up_) / length_squared(outward));
        bool met = false;
        if (length_squared(outward) > 0.25f) {
            const Vec3 near_the_body = above + outward * body_.parts[blocker.part].radius;
            scene_.feel({near_the_body, up_the_face - outward * (2.0f * body_.skin), thickness},
                        detail::selection_of(wanted_), [&](const detail::Plane& /*plane*/) { met = true; });
        }
        return met;
    }

    /// m by which the stride missed the wanted travel and turn. Being pushed aside by a turn is a miss too.
    [[nodiscard]] float shortfall(const Position& end, float turn_share) const {
        return length(flatten(end - from_.position - wanted_.travel, up_)) +
               (1.0f - turn_share) * turn_travel(body_, from_.rotation, wanted_.turn);
    }

    /// m that the body must rise to clear the low things that blocked `moved`.
    [[nodiscard]] float rise_to_clear(const MoveResult& moved) const {
        float rise = 0.0f;
        for (const Contact& blocker : moved.blockers) {
            const Capsule part = rotated(body_.parts[blocker.part], from_.rotation);
            const float sole = height_of(from_.position) + std::min(dot(part.a, up_), dot(part.b, up_)) - part.radius;
            const float height = height_of(blocker.point);
            rise = height <= highest_step_ ? std::max(rise, height - sole) : rise;
        }
        return rise + 1.1f * body_.skin;
    }

    /// Tries the stride again from a step's height up. Where the head then meets something, as in a doorway with a
    /// sill, it also tries from just above the step.
    bool step_up(WalkResult& result) {
        const float most = gait_.step_height + 0.1f * body_.skin;
        const float least = rise_to_clear(result.moved);
        bool met_overhead = false;
        const bool stepped = step_up_by(most, result, met_overhead);
        return (met_overhead && least < most && step_up_by(least, result, met_overhead)) || stepped;
    }

    /// Takes the stride from `rise` (m) up in place of `result`, if it gets farther.
    bool step_up_by(float rise, WalkResult& result, bool& met_overhead) {
        const float to_beat = 0.9f * shortfall(result.moved.pose.position, result.moved.turn_share) - 1e-6f;
        if (to_beat <= 1e-4f * distance_) {
            return false;
        }
        Move lift = wanted_;
        lift.travel = up_ * rise;
        lift.turn = {};
        lift.footing = Footing::free;
        const MoveResult lifted = forward(from_, lift);
        const Pose& raised = lifted.pose;
        const MoveResult moved = forward(raised, wanted_);
        met_overhead = !lifted.blockers.empty() || !moved.blockers.empty();
        if (shortfall(moved.pose.position, moved.turn_share) >= to_beat) {
            return false;
        }

        std::optional<Footfall> foot = lower_onto_step(moved.pose);
        if (!foot || shortfall(foot->pose.position, moved.turn_share) >= to_beat) {
            foot = has_floor_ahead(raised) ? perch(moved.pose) : std::nullopt;
        }
        // Slipping off an overhang or a steep side must not throw the body about.
        if (foot && shortfall(foot->pose.position, moved.turn_share) >= to_beat) {
            foot.reset();
        }
        if (foot) {
            result.moved = moved;
            result.moved.pose = foot->pose;
            result.ground = foot->ground;
        }
        return foot.has_value();
    }

    std::optional<Footfall> lower_onto_step(const Pose& raised) {
        const float lifted = dot(raised.position - from_.position, up_);
        return lower(body_, raised, lifted + gait_.snap_distance, wanted_,
                     {.max_edge_height = highest_step_, .max_face_height = highest_step_}, scene_);
    }

    /// Whether a longer stride would get over what is in the way: a bevelled kerb, a log, a thin sill.
    bool has_floor_ahead(const Pose& raised) {
        const float ahead = std::ranges::max(body_.parts, {}, &Capsule::radius).radius + distance_;
        const Vec3 direction = normalized(wanted_.travel);
        Move longer = wanted_;
        longer.travel = direction * ahead;
        longer.turn = {};
        longer.max_slides = 0;
        const MoveResult moved = forward(raised, longer);
        if (distance_ == 0.0f || moved.fraction * ahead <= distance_) {
            return false;
        }
        const std::optional<Footfall> foot = lower_onto_step(moved.pose);
        return foot && length(flatten(foot->pose.position - moved.pose.position, up_)) < 0.5f * body_.skin;
    }

    /// Lowers the body onto a low obstacle's steep side, on its way to the floor beyond.
    std::optional<Footfall> perch(const Pose& raised) {
        Move any_slope = wanted_;
        any_slope.floor_cosine = standing_edge_cosine;
        std::optional<Footfall> foot =
            lower(body_, raised, dot(raised.position - from_.position, up_), any_slope,
                  {.max_edge_height = highest_step_, .max_face_height = highest_step_}, scene_);
        if (foot) {
            // The next step is still measured from the last real floor, or a steep slope could be climbed bit by bit.
            foot->ground.point += up_ * (support_ - height_of(foot->ground.point));
            foot->ground.normal = foot->ground.face_normal = up_;
        }
        return foot;
    }

    /// Whether the body at `pose` still stands on the floor of the last step, which is then the result's ground.
    bool rests_on_known_floor(const Pose& pose, WalkResult& result) const {
        if (!scene_.floor.serves(body_.parts, detail::selection_of(wanted_))) {
            return false;
        }
        const detail::Plane floor = scene_.floor.plane_under(
            moved(detail::turned(body_.parts[0], pose.rotation), pose.position - scene_.origin()));
        if (!rests_on(floor, body_, wanted_, up_) || !scene_.is_face_at(floor, floor.point)) {
            return false;
        }
        result.ground = scene_.contact_of(floor);
        return true;
    }

    /// Follows the ground down after the level move.
    void settle(WalkResult& result) {
        const Pose& level = result.moved.pose;
        if (rests_on_known_floor(level, result)) {
            return;
        }
        const float risen = std::max(dot(level.position - from_.position, up_), 0.0f);
        std::optional<Footfall> foot = lower(body_, level, gait_.snap_distance, wanted_,
                                             {.max_edge_height = highest_step_ + risen + body_.skin,
                                              .first_reach = std::min(distance_, 0.1f) + 0.5f * body_.skin},
                                             scene_);
        if (foot) {
            stay_level_on_ledge(level, *foot);
            result.moved.pose = foot->pose;
            result.ground = foot->ground;
        }
    }

    /// A round foot would roll down over the edge of a drop. Instead it stays level with the floor until it is clear.
    void stay_level_on_ledge(const Pose& level, Footfall& foot) {
        const Contact& edge = foot.ground;
        const Vec3 lowered = foot.pose.position - level.position;
        const float drop = -dot(lowered, up_);
        const float face_level = dot(edge.face_normal, up_);
        if (edge.normal == edge.face_normal || drop <= 0.0f || face_level < wanted_.floor_cosine ||
            length_squared(flatten(lowered, up_)) > square(body_.skin) || has_floor_below(edge)) {
            return;
        }
        const float radius = body_.parts[edge.part].radius;
        const float sunk =
            (radius + body_.skin - (radius + edge.gap) * dot(edge.normal, edge.face_normal)) / face_level;
        foot.pose.position = level.position - up_ * (drop - sunk > 0.05f * body_.skin ? drop - sunk : 0.0f);
    }

    /// Whether the ground goes on beyond `edge`, within the snap distance.
    bool has_floor_below(const Contact& edge) {
        const float radius = body_.parts[edge.part].radius;
        const Vec3 outward =
            normalized(flatten(edge.normal - edge.face_normal * dot(edge.normal, edge.face_normal), up_));
        const Capsule feeler{up_ * (0.125f * radius - gait_.snap_distance - 1e-3f), up_ * (0.5f * radius),
                             0.125f * radius};
        bool found = false;
        scene_.feel(moved(feeler, edge.point - scene_.origin() + outward * (0.5f * radius)),
                    detail::selection_of(wanted_), [&](const detail::Plane& plane) {
                        found = found || std::abs(dot(plane.face_normal, up_)) >= wanted_.floor_cosine;
                    });
        return found;
    }

    /// m risen that the slope of the ground does not explain.
    [[nodiscard]] float height_beyond_slope(const Pose& end, const Contact& ground) const {
        const Vec3 normal = dot(ground.face_normal, up_) >= wanted_.floor_cosine ? ground.face_normal : ground.normal;
        const float height = dot(end.position - from_.position, normal) / std::max(dot(normal, up_), 0.1f);
        return std::abs(height) > 0.1f * body_.skin ? height : 0.0f;
    }

    const Body& body_;
    Pose from_;
    const Move& wanted_;
    const Gait& gait_;
    Surroundings& scene_;
    Vec3 up_;
    float support_;       ///< m, the height of the point stood on.
    float highest_step_;  ///< m
    float distance_;
};

/// Most strides stay on one triangle of floor with nothing else in the way. For those, the planes that are known
/// already give the answer that sweeping would. False for any other stride.
bool glide(const Body& body, const Pose& from, const Move& wanted, Surroundings& scene, WalkResult& result) {
    const float angle = length(wanted.turn);
    if (angle > 0.0f && detail::swings(turn_travel(body, from.rotation, wanted.turn), angle)) {
        return false;
    }
    const float spare = detail::spare_gap * body.skin;
    const float least_reach = length(wanted.travel) + spare;
    const detail::Probe& probe = scene.probe(
        body, from,
        {.reach = 1.2f * least_reach, .selection = detail::selection_of(wanted), .least_reach = least_reach});
    if (probe.planes.empty()) {
        return false;
    }
    const detail::Plane& floor = *std::ranges::min_element(probe.planes, {}, &detail::Plane::gap);
    const float level = dot(floor.normal, scene.up());
    if (!rests_on(floor, body, wanted, scene.up()) || dot(scene.up(), wanted.plane_normal) != 0.0f) {
        return false;
    }
    const Vec3 level_travel = flatten(wanted.travel, wanted.plane_normal);
    const Vec3 travel = level_travel - scene.up() * (dot(floor.normal, level_travel) / level);
    const auto stays_clear = [&](const detail::Plane& plane) {
        return &plane == &floor || plane.gap + std::min(dot(plane.normal, travel), 0.0f) > spare;
    };
    if (length(travel) + spare > probe.horizon || !std::ranges::all_of(probe.planes, stays_clear) ||
        !scene.is_face_at(floor, floor.point + travel)) {
        return false;
    }
    scene.stats.sweeps += travel != Vec3{} || angle > 0.0f ? 1 : 0;
    result.moved.pose = {from.position + travel,
                         angle > 0.0f ? normalized(from_rotation_vector(wanted.turn) * from.rotation) : from.rotation};
    result.ground = scene.contact_of(floor);
    result.ground->point += travel;
    return true;
}

/// Adds stride number `index` of `count` to the walk so far.
void append(const WalkResult& stride, int index, int count, WalkResult& whole) {
    const auto share = [&](float of_stride) {
        return (static_cast<float>(index) + of_stride) / static_cast<float>(count);
    };
    MoveResult& moved = whole.moved;
    moved.pose = stride.moved.pose;
    if (moved.blockers.empty()) {
        moved.fraction = share(stride.moved.fraction);
    }
    if (stride.moved.turn_blocker) {
        moved.turn_blocker = stride.moved.turn_blocker;
        moved.turn_share = share(stride.moved.turn_share);
    }
    moved.share_left = stride.moved.share_left > 0.0f ? 1.0f - share(1.0f - stride.moved.share_left) : 0.0f;
    for (const Contact& blocker : stride.moved.blockers) {
        detail::note_blocker(blocker, moved.blockers);
    }
    whole.ground = stride.ground;
    whole.stepped += stride.stepped;
}

}  // namespace

std::optional<Footfall> find_ground(const Body& body, const Pose& from, float distance, float floor_cosine,
                                    Scene& scene, Vec3 plane_normal) {
    return lower(body, from, distance, {.floor_cosine = floor_cosine, .plane_normal = plane_normal}, {},
                 Surroundings::of(scene));
}

WalkResult walk(const Body& body, const Pose& from, const Position& standing_on, const Move& wanted, const Gait& gait,
                Scene& scene) {
    constexpr float longest_stride = 0.25f;  // m; about a stair's tread.
    Surroundings& surroundings = Surroundings::of(scene);
    Move stride = wanted;
    stride.footing = Footing::grounded;
    const float strides = std::min(length(wanted.travel) / longest_stride, 255.0f);
    WalkResult result;
    if (strides < 1.0f) {
        if (!glide(body, from, stride, surroundings, result)) {
            Stride(body, from, standing_on, stride, gait, surroundings).run(result);
        }
        return result;
    }

    const int count = static_cast<int>(strides) + 1;
    stride.travel = wanted.travel / static_cast<float>(count);
    stride.turn = wanted.turn / static_cast<float>(count);
    result.moved.pose = from;
    result.ground = Contact{.point = standing_on};
    for (int index = 0; index < count && result.moved.share_left == 0.0f; ++index) {
        if (result.moved.turn_blocker) {
            stride.turn = {};
        }
        const Pose start = result.moved.pose;
        WalkResult piece;
        if (result.ground) {
            Stride(body, start, result.ground->point, stride, gait, surroundings).run(piece);
        } else {
            detail::sweep(body, start, stride, {}, surroundings, piece.moved);
        }
        append(piece, index, count, result);
    }
    return result;
}

}  // namespace gambol::mover
