// A sweep repeats three things until its time is used up: probe for planes, steer along those that the body touches,
// and advance until the first of the others is reached. Each advance is safe by itself, so running out of rounds stops
// the body short and never inside anything.

#include "mover/sweep.hpp"

#include <algorithm>

#include "mover/solver.hpp"

namespace gambol::mover::detail {
namespace {

constexpr float max_angle = 0.25f;  ///< Radians in one round, over which an arc is close to its bound.
constexpr int max_rounds = 512;
constexpr int max_short_rounds = 48;  ///< Those that end before their share of the motion does.

/// One point of a part's axis against one plane. While the body makes the share t of a round's turn and `travel`, the
/// gap stays above `gap + t * (dot(normal, travel) + swing) - t * t * curve`.
struct Approach {
    const Plane* plane = nullptr;
    float gap = 0.0f;
    float swing = 0.0f;
    float curve = 0.0f;
    float along = 0.0f;  ///< 0..1: where the point lies on the axis, in a turn.
};

/// What ends a round.
struct Stop {
    float time = 1.0f;             ///< The share of the round that can be made.
    const Approach* by = nullptr;  ///< Null at the end of the round, or of what was probed.
};

/// The greatest t up to 1 at which `room + t * rate - t * t * curve` is still positive.
float time_to_close(float room, float rate, float curve) {
    if (room + rate - curve >= 0.0f) {
        return 1.0f;
    }
    return 2.0f * room / (std::sqrt(rate * rate + 4.0f * curve * room) - rate);
}

class Sweep {
public:
    Sweep(const Body& body, const Pose& from, const Move& wanted, const SweepRules& rules, Surroundings& scene,
          MoveResult& result)
        : body_(body),
          wanted_(wanted),
          rules_(rules),
          scene_(scene),
          up_(scene.up()),
          start_rotation_(from.rotation),
          travel_(flatten(wanted.travel, wanted.plane_normal)),
          angle_(length(wanted.turn)),
          arc_(angle_ > 0.0f ? turn_travel(body, from.rotation, wanted.turn) : 0.0f),
          swinging_(swings(arc_, angle_)),
          reach_(rules.first_reach),
          result_(result) {
        result_.pose = from;
    }

    void run() {
        int short_rounds = 0;
        for (int round = 0; round < max_rounds && short_rounds < max_short_rounds && left_ > 0.0f; ++round) {
            if (travel_ == Vec3{} && !swinging_) {
                left_ = 0.0f;
                break;
            }
            const std::optional<float> made = advance();
            if (!made) {
                break;
            }
            short_rounds += *made < 1.0f ? 1 : 0;
        }
        result_.share_left = left_;
        if (!blocked_) {
            result_.fraction = 1.0f - left_;
        }
        if (!result_.turn_blocker) {
            result_.turn_share = angle_ > 0.0f ? 1.0f - left_ : 1.0f;
            turn_to(result_.turn_share);
        }
    }

private:
    /// One round. Returns the share made of what it set out to do, or nothing if the sweep is over.
    std::optional<float> advance() {
        const float extent = length(travel_) + (swinging_ ? arc_ : 0.0f);
        float share = extent * left_ > reach_ ? reach_ / extent : left_;
        if (swinging_ && angle_ * share > max_angle) {
            share = max_angle / angle_;
        }
        const Probe& probe = scene_.probe(body_, result_.pose, request_for(share, extent * share));
        Vec3 travel = travel_ * share;
        approaches_.clear();
        if (!probe.planes.empty() &&
            ((wanted_.footing == Footing::airborne && land(probe)) || !steer_past(probe, share, travel))) {
            return std::nullopt;
        }

        const Stop stop = first_stop(probe, travel, share);
        const float made = stop.by != nullptr && glance_off(stop, probe, share, travel) ? 1.0f : stop.time;
        cut_short_ = made < 1.0f && probe.horizon - length(travel) * made < spare_gap * body_.skin;
        result_.pose.position += travel * made;
        left_ = made == 1.0f && share == left_ ? 0.0f : left_ - share * made;
        if (swinging_) {
            turn_to(1.0f - left_);
        } else if (travel == Vec3{} && left_ > 0.0f) {
            left_ = 0.0f;  // Every later round would be the same.
        }
        reach_ = probe.planes.empty() ? std::max(2.0f * reach_, longest_round) : longest_round;
        return made;
    }

    /// What must be known for a round that makes `share` of the motion, in which no point goes over `extent` (m).
    [[nodiscard]] ProbeRequest request_for(float share, float extent) const {
        if (wanted_.footing == Footing::free) {
            return request_ahead(travel_ * share, swinging_ ? arc_ * share : 0.0f, body_.skin, selection_of(wanted_));
        }
        // Going up a slope, and being pushed aside by a turn, both lengthen the way.
        const float detour = wanted_.footing == Footing::grounded || swinging_ ? 1.2f : 1.0f;
        const float spare = spare_gap * body_.skin;
        // The body often lands before it has gone far, so it looks again only when what is known has run out.
        const bool may_land = wanted_.footing == Footing::airborne && !swinging_ && dot(travel_, up_) < 0.0f;
        return {.reach = extent * detour + spare,
                .selection = selection_of(wanted_),
                .least_reach = may_land && !cut_short_ ? spare : extent + spare};
    }

    void turn_to(float share) {
        if (angle_ > 0.0f && share != turned_) {
            turned_ = share;
            result_.pose.rotation = normalized(from_rotation_vector(wanted_.turn * share) * start_rotation_);
        }
    }

    [[nodiscard]] bool touches(float gap) const { return gap <= touching_gap * body_.skin; }

    [[nodiscard]] bool is_floor(const Plane& plane) const {
        const float level = dot(plane.normal, up_);
        const float height = dot(plane.point, up_);
        const bool is_edge = plane.normal != plane.face_normal;
        if (level <= 0.0f || height > (is_edge ? rules_.max_edge_height : rules_.max_face_height)) {
            return false;
        }
        if (wanted_.footing == Footing::grounded) {
            return level >= wanted_.floor_cosine && plane.motion != Motion::character;
        }
        return level >= wanted_.floor_cosine ||
               (level >= rules_.edge_cosine && dot(plane.face_normal, up_) >= wanted_.floor_cosine);
    }

    bool land(const Probe& probe) {
        if (dot(travel_, up_) > 0.0f) {
            return false;
        }
        const Plane* floor = nullptr;
        int touched = 0;
        for (const Plane& plane : probe.planes) {
            if (touches(plane.gap)) {
                ++touched;
                if (dot(plane.normal, travel_) < 0.0f && is_floor(plane) &&
                    (floor == nullptr || dot(plane.normal - floor->normal, up_) > 1e-4f)) {
                    floor = &plane;
                }
            }
        }
        std::optional<Contact> ground;
        if (floor != nullptr) {
            ground = scene_.contact_of(*floor);
        } else if (touched > 1 && dot(travel_, up_) < 0.0f) {
            ground = crease(probe);
        }
        if (ground) {
            note_first_block();
            result_.blockers.resize(std::min(result_.blockers.size(), result_.blockers.capacity() - 1));
            result_.blockers.push_back(*ground);
            result_.landed = true;
        }
        return result_.landed;
    }

    /// Steep surfaces together are ground where the way down between them is no steeper than a floor.
    [[nodiscard]] std::optional<Contact> crease(const Probe& probe) const {
        Limits limits;
        FixedVector<const Plane*, max_limits> planes;
        for (const Plane& plane : probe.planes) {
            if (touches(plane.gap) && planes.push_back(&plane)) {
                limits.push_back({flatten(plane.normal, wanted_.plane_normal)});
            }
        }
        const std::optional<Solution> way_down = nearest_allowed(-up_, limits);
        if (!way_down || way_down->binding.size() < 2 ||
            length_squared(way_down->vector) > 1.0f - square(wanted_.floor_cosine)) {
            return std::nullopt;
        }
        const Plane& support = *planes[*std::ranges::max_element(
            way_down->binding, {}, [&](std::uint16_t index) { return dot(planes[index]->normal, up_); })];
        if (dot(support.point, up_) > rules_.max_edge_height) {
            return std::nullopt;
        }
        Contact ground = scene_.contact_of(support);
        ground.normal = ground.face_normal = normalized(way_down->vector + up_, up_);
        return ground;
    }

    void list_approaches(const Probe& probe, float share) {
        approaches_.clear();
        if (!swinging_) {
            for (const Plane& plane : probe.planes) {
                approaches_.push_back({&plane, plane.gap});
            }
            return;
        }
        const Vec3 axis = wanted_.turn / angle_;
        const float angle = angle_ * share;
        const float farthest = probe.farthest();
        const Vec3 pivot = result_.pose.position - scene_.origin();
        for (const Plane& plane : probe.planes) {
            const Capsule& part = probe.parts[plane.part];
            const float squared = std::max(length_squared(part.b - part.a), 1e-12f);
            const float margin = (part.radius + farthest) * std::sqrt(squared);
            for (const float stretch : {plane.stretch_min - margin, plane.stretch_max + margin}) {
                const float along = saturate((stretch - dot(part.a, part.b - part.a)) / squared);
                const Vec3 point = mix(part.a, part.b, along);
                const Vec3 arm = flatten(point - pivot, axis);
                // The turn takes the point out from the plane by `sideways * sin(a) - outward * (1 - cos(a))`.
                const float sideways = dot(cross(axis, arm), plane.normal);
                const float outward = dot(arm, plane.normal);
                approaches_.push_back(
                    {&plane, dot(point - plane.point, plane.normal) - part.radius, sideways * angle,
                     square(angle) * (std::max(outward, 0.0f) / 2.0f + std::max(sideways, 0.0f) * angle / 6.0f),
                     along});
            }
        }
    }

    /// Steers the round's `travel` along what the body touches. False if the sweep may slide no more.
    bool steer_past(const Probe& probe, float share, Vec3& travel) {
        list_approaches(probe, share);
        if (std::ranges::none_of(approaches_, [&](const Approach& approach) { return touches(approach.gap); })) {
            return true;
        }
        std::optional<Solution> solution = swinging_ ? steer_with_turn(share) : std::nullopt;
        if (swinging_ && !solution) {
            stop_turn(share);
            list_approaches(probe, share);
        }
        if (!solution) {
            list_limits();
            solution = steer(travel_ * share, limits_, wanted_, up_).value_or(Solution{});
            if (solution->binding.size() > 1) {
                squeeze_on(travel_ * share, *solution);
            }
        }

        // The contact most opposed to the motion is named first.
        std::ranges::sort(solution->binding, {}, [&](std::uint16_t index) {
            return std::pair{dot(limits_[index].normal, travel_ * share) - limits_[index].least, index};
        });
        bool redirected = false;
        for (const std::uint16_t index : solution->binding) {
            if (wanted_.footing != Footing::grounded || !limits_[index].floor) {
                note_first_block();
                redirected |= note_blocker(scene_.contact_of(*touched_[index]->plane), result_.blockers);
            }
        }
        slides_ += redirected ? 1 : 0;
        travel = flatten(solution->vector, wanted_.plane_normal);
        return slides_ <= wanted_.max_slides && !(blocked_ && wanted_.max_slides == 0);
    }

    /// A body that runs into a wall and slides on ends where one that heads straight for that place would, and this
    /// needs no second probe. Changes `travel` so, or returns false if the way is not as simple as that.
    bool glance_off(const Stop& stop, const Probe& probe, float share, Vec3& travel) {
        const Plane& wall = *stop.by->plane;
        if (wanted_.footing != Footing::free || !wall.flat || wall.motion != Motion::fixed || touches(stop.by->gap) ||
            slides_ + 2 > wanted_.max_slides || (swinging_ && !wanted_.turn_assist)) {
            return false;
        }
        // Over a long arc an approach is a loose bound, and would push the body farther than the wall does.
        if (swinging_ && arc_ * angle_ * square(share) > body_.skin) {
            return false;
        }
        const Capsule& part = probe.parts[wall.part];
        const Vec3 start = swinging_ ? mix(part.a, part.b, stop.by->along) : wall.point;
        const Vec3 swing =
            swinging_ ? cross(wanted_.turn * share, start - (result_.pose.position - scene_.origin())) : Vec3{};
        const Vec3 impact = wall.point + flatten(start + (travel + swing) * stop.time - wall.point, wall.normal);
        if (!wall.is_face_at(impact)) {
            return false;
        }

        const float last_gap = mix(face_stop, touching_gap, 0.1f) * body_.skin;
        list_limits();
        for (const Approach& approach : approaches_) {
            if (approach.plane == &wall && !touches(approach.gap)) {
                limits_.push_back({wall.normal, taken_by_turn(approach) - (approach.gap - last_gap)});
            }
        }
        const std::optional<Solution> solution = steer(travel_ * share, limits_, wanted_, up_);
        const Vec3 glancing = solution ? flatten(solution->vector, wanted_.plane_normal) : Vec3{};
        if (!solution || dot(glancing - travel * stop.time, travel_) < 0.0f || shoots_out(glancing, share) ||
            first_stop(probe, glancing, share).time < 1.0f) {
            return false;
        }

        travel = glancing;
        note_first_block(share * stop.time);
        Contact contact = scene_.contact_of(wall);
        contact.point = scene_.origin() + impact;
        contact.gap = last_gap;
        slides_ += note_blocker(contact, result_.blockers) ? 1 : 0;
        for (const std::uint16_t index : solution->binding) {
            if (index < touched_.size()) {
                note_blocker(scene_.contact_of(*touched_[index]->plane), result_.blockers);
            }
        }
        return true;
    }

    /// A slot whose sides converge ever so slightly would stop the body dead. It may use up half its skin to go on.
    void squeeze_on(Vec3 wanted, Solution& solution) const {
        const float enough = dot(solution.vector, wanted) + 0.25f * length_squared(wanted);
        Limits eased = limits_;
        for (std::size_t index = 0; index < eased.size(); ++index) {
            const float room = touched_[index]->gap - edge_stop * body_.skin;
            eased[index].least -= eased[index].floor ? 0.0f : std::clamp(room, 0.0f, 0.005f * length(wanted));
        }
        if (const std::optional<Solution> squeezed = steer(wanted, eased, wanted_, up_);
            squeezed && dot(squeezed->vector, wanted) > enough) {
            solution = *squeezed;
        }
    }

    /// m by which the round's turn may close the gap.
    [[nodiscard]] float taken_by_turn(const Approach& approach) const {
        return swinging_ ? approach.curve - approach.swing - turn_slack : 0.0f;
    }

    /// Lists what the body touches. Those that may push it aside ask for as much travel as the turn takes from them.
    void list_limits() {
        limits_.clear();
        touched_.clear();
        for (const Approach& approach : approaches_) {
            if (touches(approach.gap) && touched_.push_back(&approach)) {
                const bool floor = wanted_.footing != Footing::free && is_floor(*approach.plane);
                const bool pushes = wanted_.turn_assist || (floor && wanted_.footing == Footing::grounded);
                const float needed = taken_by_turn(approach);
                limits_.push_back({approach.plane->normal, pushes ? needed : std::min(needed, 0.0f), floor});
            }
        }
    }

    /// Between nearly facing walls a turn would shoot the body out like a pip.
    [[nodiscard]] bool shoots_out(Vec3 travel, float share) const {
        return length(travel) > (2.0f * length(travel_) + 4.0f * arc_) * share;
    }

    /// Nothing if the turn cannot go on.
    std::optional<Solution> steer_with_turn(float share) {
        list_limits();
        std::optional<Solution> solution = steer(travel_ * share, limits_, wanted_, up_);
        if (!solution || shoots_out(solution->vector, share)) {
            return std::nullopt;
        }
        const float allowed = -2.0f * turn_slack - 2e-4f * length(solution->vector);
        const bool digs_in = std::ranges::any_of(touched_, [&](const Approach* approach) {
            return dot(approach->plane->normal, solution->vector) + approach->swing < allowed;
        });
        return digs_in ? std::nullopt : solution;
    }

    void stop_turn(float share) {
        const auto closing = [&](const Approach* approach) {
            return std::max(dot(approach->plane->normal, travel_ * share), 0.0f) + approach->swing - approach->curve;
        };
        result_.turn_blocker = scene_.contact_of(*(*std::ranges::min_element(touched_, {}, closing))->plane);
        result_.turn_share = 1.0f - left_;
        swinging_ = false;
        note_first_block();
        note_blocker(*result_.turn_blocker, result_.blockers);
    }

    /// `share_made` is that of the whole motion made in this round so far.
    void note_first_block(float share_made = 0.0f) {
        if (!blocked_) {
            blocked_ = true;
            result_.fraction = 1.0f - left_ + share_made;
        }
    }

    /// How far the round can go before a plane, or the end of what was probed, is reached.
    [[nodiscard]] Stop first_stop(const Probe& probe, Vec3 travel, float share) const {
        const float skin = body_.skin;
        const float outward = length(travel - probe.lead) - length(probe.lead) + (swinging_ ? arc_ * share : 0.0f);
        Stop first{time_to_close(std::max(probe.horizon - skin, 0.01f * skin), -outward, 0.0f)};
        for (const Approach& approach : approaches_) {
            const float stop = approach.plane->flat ? face_stop : edge_stop;
            const float room = touches(approach.gap) ? std::max(approach.gap - least_gap * skin, 0.02f * skin)
                                                     : approach.gap - stop * skin;
            const float time =
                time_to_close(room, dot(approach.plane->normal, travel) + approach.swing, approach.curve);
            first = time < first.time ? Stop{time, &approach} : first;
        }
        return first;
    }

    /// m. Rounding makes a turn that runs along a plane seem to dip into it by up to this.
    static constexpr float turn_slack = 1e-6f;

    const Body& body_;
    const Move& wanted_;
    const SweepRules& rules_;
    Surroundings& scene_;
    Vec3 up_;
    Quat start_rotation_;
    Vec3 travel_;
    float angle_;
    float arc_;
    bool swinging_;  ///< The turn moves some part, and has not been stopped.
    float reach_;
    float left_ = 1.0f;  ///< The share of the motion's time still to come.
    float turned_ = 0.0f;
    bool blocked_ = false;
    bool cut_short_ = false;  ///< The last round ended at the edge of what had been probed.
    std::int32_t slides_ = 0;
    MoveResult& result_;
    Limits limits_;
    FixedVector<const Approach*, max_limits> touched_;  ///< What each of `limits_` stands for.
    FixedVector<Approach, 2 * max_planes> approaches_;
};

}  // namespace

void sweep(const Body& body, const Pose& from, const Move& wanted, const SweepRules& rules, Surroundings& scene,
           MoveResult& result) {
    Sweep(body, from, wanted, rules, scene, result).run();
}

bool note_blocker(const Contact& contact, FixedVector<Contact, 8>& blockers) {
    for (const Contact& known : blockers) {
        if (known.body == contact.body && known.part == contact.part && dot(known.normal, contact.normal) > 0.9999f) {
            return false;
        }
    }
    if (!blockers.push_back(contact)) {
        blockers.back() = contact;
    }
    return true;
}

}  // namespace gambol::mover::detail

namespace gambol::mover {

MoveResult move(const Body& body, const Pose& from, const Move& wanted, Scene& scene) {
    detail::Surroundings& surroundings = detail::Surroundings::of(scene);
    surroundings.stats.sweeps += wanted.travel != Vec3{} || wanted.turn != Vec3{} ? 1 : 0;
    return detail::sweep(body, from, wanted, {}, surroundings);
}

float turn_travel(const Body& body, Quat rotation, Vec3 turn) {
    const Vec3 local = unrotate(rotation, turn);
    float squared = 0.0f;
    for (const Capsule& part : body.parts) {
        squared = std::max({squared, length_squared(cross(local, part.a)), length_squared(cross(local, part.b))});
    }
    return std::sqrt(squared);
}

Vec3 clip_velocity(Vec3 velocity, Vec3 frame_velocity, std::span<const Contact> blockers, const Move& moved,
                   const Scene& scene) {
    const Vec3 up = detail::Surroundings::of(scene).up();
    detail::Limits limits;
    for (const Contact& blocker : blockers) {
        // A floor that a jump grazes on its way up lifts the body over, and takes nothing from it.
        const float level = dot(blocker.normal, up);
        const bool is_floor = level >= moved.floor_cosine || (level >= detail::landing_edge_cosine &&
                                                              dot(blocker.face_normal, up) >= moved.floor_cosine);
        if (moved.footing == Footing::airborne && is_floor) {
            continue;
        }
        const std::optional<Collider> other =
            blocker.motion == Motion::fixed ? std::nullopt : scene.collider(blocker.body);
        const Vec3 its_velocity = (other ? velocity_at(*other, blocker.point) : Vec3{}) - frame_velocity;
        limits.push_back({blocker.normal, std::min(dot(its_velocity, blocker.normal), 0.0f)});
    }
    return detail::steer(velocity, limits, moved, up).value_or(detail::Solution{}).vector;
}

}  // namespace gambol::mover
