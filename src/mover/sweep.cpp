// A sweep repeats three things until its time is used up: probe for planes, steer along those that the body touches,
// and advance until the first of the others is reached. Each advance is safe by itself, so running out of rounds stops
// the body short and never inside anything.

#include "mover/sweep.hpp"

#include <algorithm>
#include <utility>

#include "core/compiler.hpp"
#include "core/sort_few.hpp"
#include "mover/soft_collision.hpp"
#include "mover/solver.hpp"

namespace gambol::mover::detail {
namespace {

constexpr float longest_round = 0.65f;  ///< m of motion to one probe. More brings in planes that never matter.
constexpr float max_angle = 0.25f;      ///< Radians in one round, over which an arc is close to its bound.
constexpr float max_detour = 4.0f;      ///< In lengths of the whole motion. It bounds the reach of a probe.
constexpr int max_rounds = 512;
constexpr int max_short_rounds = 48;  ///< Those that end before their fraction of the motion does.

/// One point of a part's axis against one plane. While the body makes the fraction t of a round's turn and `travel`,
/// the gap stays above `gap + t * (dot(normal, travel) + swing) - t * t * curve`.
struct Approach {
    const Plane* plane = nullptr;
    float gap = 0.0f;
    float swing = 0.0f;
    float curve = 0.0f;
    bool steers = false;  ///< The body slides along it in this round, and does not stop at it.
};

/// How the body is closing on the planes of one probe.
struct Round {
    FixedVector<Approach, 2 * max_planes> approaches;
    Limits limits;
    FixedVector<const Approach*, max_limits> touched;  ///< What each of `limits` stands for.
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
    Sweep(const Body& body, const Pose& from, const Move& wanted, const GroundRules& rules, Surroundings& scene,
          MoveResult& result, float likely)
        : body_(body),
          wanted_(wanted),
          rules_(rules),
          scene_(scene),
          start_rotation_(from.rotation),
          travel_(flatten(wanted.travel, wanted.plane_normal)),
          angle_(length(wanted.turn)),
          arc_(arc_of(body, from.rotation, wanted.turn)),
          longest_(std::min(likely, longest_round)),
          result_(result) {
        result_.pose = from;
    }

    void run() {
        int short_rounds = 0;
        for (int round = 0; round < max_rounds && short_rounds < max_short_rounds && left_ > 0.0f; ++round) {
            if (travel_ == Vec3{} && !is_swinging()) {
                left_ = 0.0f;
                break;
            }
            const std::optional<float> made = advance();
            if (!made) {
                break;
            }
            short_rounds += *made < 1.0f ? 1 : 0;
        }
        result_.fraction_left = left_;
        if (!blocked_) {
            result_.fraction = 1.0f - left_;
        }
        if (!result_.turn_blocker) {
            result_.turn_fraction = angle_ > 0.0f ? 1.0f - left_ : 1.0f;
            turn_to(result_.turn_fraction);
        }
    }

private:
    /// Whether the turn moves some part, and has not been stopped.
    [[nodiscard]] bool is_swinging() const { return arc_ > 0.0f; }
    [[nodiscard]] bool touches(float gap) const { return gap <= touching_gap * body_.skin; }

    /// A straight move's first blocker, a landing and the end of a turn are all found at the very touch.
    [[nodiscard]] bool steers(const Plane& plane, float gap) const {
        return touches(gap) ||
               (std::max(gap, plane.gap) <= gliding_gap * body_.skin && glides_ && (blocked_ || is_swinging()) &&
                (wanted_.footing == Footing::free || dot(plane.normal, rules_.up) <= upright_rise));
    }

    /// One round. Returns the fraction made of what it set out to do, or nothing if the sweep is over.
    std::optional<float> advance() {
        const float extent = length(travel_) + arc_;
        float fraction = extent * left_ > longest_ ? longest_ / extent : left_;
        if (is_swinging() && angle_ * fraction > max_angle) {
            fraction = max_angle / angle_;
        }
        // However the body slides, it ends within the sphere that has its travel for a diameter. That holds far less
        // than one around its start.
        Vec3 travel = travel_ * fraction;
        const Probe& probe = scene_.probe(body_, result_.pose,
                                          {.reach = 2.0f * spare_gap * body_.skin + (arc_ + detour_) * fraction,
                                           .selection = selection_of(wanted_),
                                           .lead = travel * 0.5f,
                                           .enough = 2.0f * least_horizon * body_.skin,
                                           .stretch = is_swinging()});
        const std::optional<float> time = probe.planes.empty() ? 1.0f : steer_and_time(probe, fraction, travel);
        if (!time) {
            return std::nullopt;
        }
        // A floor that lifts the body, or a turn that pushes it aside, may take it out of that sphere.
        const float outward = length(travel - probe.lead) - length(probe.lead);
        const float known = std::max(probe.horizon - face_stop * body_.skin, rounding_gap * body_.skin);
        const float made = std::min(*time, time_to_close(known, -outward - arc_ * fraction, 0.0f));
        detour_ = std::clamp(outward / fraction, 0.0f, max_detour * extent);

        result_.pose.position += travel * made;
        left_ = made == 1.0f && fraction == left_ ? 0.0f : left_ - fraction * made;
        if (is_swinging()) {
            turn_to(1.0f - left_);
        } else if (travel == Vec3{}) {
            left_ = 0.0f;  // Every later round would be the same.
        }
        longest_ = probe.shortened ? std::max(probe.farthest(), least_horizon * body_.skin)
                                   : std::min(2.0f * longest_, probe.planes.empty() ? unlimited : longest_round);
        return made;
    }

    /// Steers `travel` along what the body touches, and returns the fraction of it that can be made before another
    /// plane is reached. Nothing if the sweep is over. It is kept apart so that its lists are not on the stack in a
    /// probe.
    [[GAMBOL_NOINLINE]] std::optional<float> steer_and_time(const Probe& probe, float fraction, Vec3& travel) {
        Round round;
        list_approaches(probe, fraction, round);
        if (std::ranges::any_of(round.approaches, &Approach::steers) &&
            ((wanted_.footing == Footing::airborne && land(probe)) || !steer_past(probe, fraction, round, travel))) {
            return std::nullopt;
        }
        float time = 1.0f;
        for (const auto& [plane, gap, swing, curve, steers] : round.approaches) {
            const float room = steers ? std::max(gap - least_gap * body_.skin, 2.0f * rounding_gap * body_.skin)
                                      : gap - (plane->flat ? face_stop : edge_stop) * body_.skin;
            time = std::min(time, time_to_close(room, dot(plane->normal, travel) + swing, curve));
        }
        return time;
    }

    void turn_to(float fraction) {
        if (angle_ > 0.0f && fraction != turned_) {
            turned_ = fraction;
            result_.pose.rotation = normalized(from_rotation_vector(wanted_.turn * fraction) * start_rotation_);
        }
    }

    /// A body lands on a support that it runs into. If it is rising, it does so only on a slope that rises twice as
    /// fast: a rim or a bump that a jump grazes must not end the jump.
    bool land(const Probe& probe) {
        const Vec3 level = flatten(travel_, rules_.up);
        const Vec3 nudge = clamp_length(level, body_.skin);
        const std::optional<Support> support = find_support(probe, touching_gap * body_.skin, nudge, rules_);
        if (!support) {
            return false;
        }
        const float rise = dot(travel_, rules_.up);
        const float its_rise = -dot(support->normal, level) / dot(support->normal, rules_.up);
        result_.landed = rise <= 0.0f ? rise < its_rise : 2.0f * rise < its_rise && !is_ledge(*support->plane, rules_);
        if (result_.landed) {
            note_first_block();
            result_.blockers.resize(std::min(result_.blockers.size(), result_.blockers.capacity() - 1));
            result_.blockers.push_back(contact_of(*support, scene_));
        }
        return result_.landed;
    }

    void list_approaches(const Probe& probe, float fraction, Round& round) const {
        round.approaches.clear();
        if (!is_swinging()) {
            for (const Plane& plane : probe.planes) {
                round.approaches.push_back({&plane, plane.gap, 0.0f, 0.0f, steers(plane, plane.gap)});
            }
            return;
        }
        const Vec3 axis = wanted_.turn / angle_;
        const float angle = angle_ * fraction;
        const float farthest = probe.farthest();
        const Vec3 pivot = result_.pose.position - scene_.origin();
        for (const Plane& plane : probe.planes) {
            const Capsule& part = probe.parts[plane.part];
            const float squared = std::max(length_squared(part.b - part.a), tiny);
            const float margin = (part.radius + farthest) * std::sqrt(squared);
            for (const float stretch : {plane.stretch_min - margin, plane.stretch_max + margin}) {
                const Vec3 point = mix(part.a, part.b, saturate((stretch - dot(part.a, part.b - part.a)) / squared));
                const Vec3 arm = flatten(point - pivot, axis);
                // The turn takes the point out from the plane by `sideways * sin(a) - outward * (1 - cos(a))`.
                const float sideways = dot(cross(axis, arm), plane.normal);
                const float outward = dot(arm, plane.normal);
                const float gap = dot(point - plane.point, plane.normal) - part.radius;
                round.approaches.push_back(
                    {&plane, gap, sideways * angle,
                     square(angle) * (std::max(outward, 0.0f) / 2.0f + std::max(sideways, 0.0f) * angle / 6.0f),
                     steers(plane, gap)});
            }
        }
    }

    /// False if the sweep may slide no more.
    bool steer_past(const Probe& probe, float fraction, Round& round, Vec3& travel) {
        std::optional<Solution> solution = is_swinging() ? steer_with_turn(fraction, round) : std::nullopt;
        if (is_swinging() && !solution && std::exchange(glides_, false)) {
            list_approaches(probe, fraction, round);
            solution = steer_with_turn(fraction, round);
        }
        if (is_swinging() && !solution) {
            stop_turn(fraction, round);
            list_approaches(probe, fraction, round);
        }
        if (!solution) {
            list_limits(round);
            const auto solve = [&] { return steer(travel, round.limits, wanted_, rules_.up); };
            solution = solve().value_or(Solution{});
            relax_for_corridor(travel, round.limits, *solution, solve);
        }

        // The contact most opposed to the motion is named first.
        sort_few(solution->binding, [&](std::uint16_t index) {
            return std::pair{dot(round.limits[index].normal, travel) - round.limits[index].least, index};
        });
        bool redirected = false;
        for (const std::uint16_t index : solution->binding) {
            if (wanted_.footing != Footing::grounded || !round.limits[index].floor) {
                const Approach& approach = *round.touched[index];
                const float room = room_of(approach);
                const float closing = approach.curve - approach.swing - dot(approach.plane->normal, travel);
                note_first_block(room > 0.0f ? fraction * room / std::max(closing, room) : 0.0f);
                Contact contact = scene_.contact_of(*approach.plane);
                contact.gap = std::min(contact.gap, approach.gap - room);
                redirected |= note_blocker(contact, result_.blockers);
            }
        }
        slides_ += redirected ? 1 : 0;
        travel = flatten(solution->vector, wanted_.plane_normal);
        return slides_ <= wanted_.max_slides && !(blocked_ && wanted_.max_slides == 0);
    }

    /// m that the body may still close on a plane that it steers along.
    [[nodiscard]] float room_of(const Approach& approach) const {
        return touches(approach.gap) ? 0.0f : approach.gap - face_stop * body_.skin;
    }

    /// Lists what the body touches. Those that may push it aside ask for as much travel as the turn takes from them.
    void list_limits(Round& round) const {
        round.limits.clear();
        round.touched.clear();
        for (const Approach& approach : round.approaches) {
            if (approach.steers && round.touched.push_back(&approach)) {
                const Plane& plane = *approach.plane;
                const bool walked_on = wanted_.footing == Footing::grounded;
                const bool floor = wanted_.footing != Footing::free && supports(plane, rules_) &&
                                   !(walked_on && plane.motion == Motion::character);
                const float needed = is_swinging() ? approach.curve - approach.swing - turn_rounding : 0.0f;
                const bool pushes = wanted_.turn_assist || (floor && walked_on);
                const float room = room_of(approach);
                round.limits.push_back({plane.normal, (pushes ? needed : std::min(needed, 0.0f)) - room,
                                        floor ? 0.0f : approach.gap - room - edge_stop * body_.skin, floor});
            }
        }
    }

    /// Nothing if the turn cannot go on.
    std::optional<Solution> steer_with_turn(float fraction, Round& round) const {
        list_limits(round);
        std::optional<Solution> solution = steer(travel_ * fraction, round.limits, wanted_, rules_.up);
        if (!solution || length(solution->vector) > farthest_push(length(travel_), arc_) * fraction) {
            return std::nullopt;
        }
        const float allowed = -2.0f * turn_rounding - closing_fraction * length(solution->vector);
        const bool digs_in = std::ranges::any_of(round.touched, [&](const Approach* approach) {
            return dot(approach->plane->normal, solution->vector) + approach->swing + room_of(*approach) < allowed;
        });
        return digs_in ? std::nullopt : solution;
    }

    void stop_turn(float fraction, const Round& round) {
        const auto closing = [&](const Approach* approach) {
            return std::max(dot(approach->plane->normal, travel_ * fraction), 0.0f) + approach->swing - approach->curve;
        };
        result_.turn_blocker = scene_.contact_of(*std::ranges::min(round.touched, {}, closing)->plane);
        result_.turn_fraction = 1.0f - left_;
        arc_ = 0.0f;
        note_first_block();
        note_blocker(*result_.turn_blocker, result_.blockers);
    }

    /// `fraction_made` is that of the whole motion made in this round before it.
    void note_first_block(float fraction_made = 0.0f) {
        if (!blocked_) {
            blocked_ = true;
            result_.fraction = 1.0f - left_ + fraction_made;
        }
    }

    const Body& body_;
    const Move& wanted_;
    const GroundRules& rules_;
    Surroundings& scene_;
    Quat start_rotation_;
    Vec3 travel_;
    float angle_;
    float arc_;            ///< m; 0 once the turn has been stopped.
    float longest_;        ///< m, of the next round.
    float detour_ = 0.0f;  ///< m by which the whole motion would stray, if it all went as the last round did.
    float left_ = 1.0f;    ///< The fraction of the motion's time still to come.
    float turned_ = 0.0f;
    bool blocked_ = false;
    bool glides_ = wanted_.max_slides > 0 && wanted_.turn_assist;
    std::int32_t slides_ = 0;
    MoveResult& result_;
};

}  // namespace

void sweep(const Body& body, const Pose& from, const Move& wanted, const GroundRules& rules, Surroundings& scene,
           MoveResult& result, float likely) {
    Sweep(body, from, wanted, rules, scene, result, likely).run();
}

float turn_travel(const Body& body, Quat rotation, Vec3 turn) {
    const Vec3 local = unrotate(rotation, turn);
    float squared = 0.0f;
    for (const Capsule& part : body.parts) {
        squared = std::max({squared, length_squared(cross(local, part.a)), length_squared(cross(local, part.b))});
    }
    return std::sqrt(squared);
}

float arc_of(const Body& body, const Quat& rotation, Vec3 turn) {
    if (turn.x == 0.0f && turn.z == 0.0f &&
        (turn.y == 0.0f || (body.parts.size() == 1 && only_spins(body.parts[0], rotation)))) {
        return 0.0f;
    }
    const float arc = turn_travel(body, rotation, turn);
    return arc > least_arm * length(turn) ? arc : 0.0f;
}

bool note_blocker(const Contact& contact, FixedVector<Contact, 8>& blockers) {
    for (const Contact& known : blockers) {
        if (known.body == contact.body && known.part == contact.part &&
            dot(known.normal, contact.normal) > same_blocker) {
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
    MoveResult result;
    detail::sweep(body, from, wanted, detail::ground_rules_of(wanted, surroundings.up()), surroundings, result);
    return result;
}

Vec3 clip_velocity(Vec3 velocity, Vec3 frame_velocity, std::span<const Contact> blockers, const Move& moved,
                   const Scene& scene) {
    const detail::Surroundings& surroundings = detail::Surroundings::of(scene);
    const detail::GroundRules rules = detail::ground_rules_of(moved, surroundings.up());
    detail::Limits limits;
    for (const Contact& blocker : blockers) {
        // A floor that a jump grazes on its way up lifts the body over, and takes nothing from it.
        if (moved.footing == Footing::airborne && detail::is_floor(blocker.normal, blocker.face_normal, rules)) {
            continue;
        }
        const std::optional<Collider> other =
            blocker.motion == Motion::fixed ? std::nullopt : scene.collider(blocker.body);
        const Vec3 its_velocity = (other ? velocity_at(*other, blocker.point) : Vec3{}) - frame_velocity;
        const bool gives = blocker.motion == Motion::character && detail::is_soft(blocker.normal, rules.up);
        limits.push_back({blocker.normal,
                          std::min(dot(its_velocity, blocker.normal), 0.0f) - (gives ? detail::pressing_speed : 0.0f)});
    }
    if (moved.footing == Footing::grounded) {
        const Vec3 downhill = detail::downhill_of(surroundings.floor_normal, rules.up);
        for (detail::Limit& limit : limits) {
            limit.normal = detail::level_normal(limit.normal, downhill, rules.plane_normal, rules.up);
        }
        return detail::nearest_allowed(velocity, limits).value_or(detail::Solution{}).vector;
    }
    return detail::steer(velocity, limits, moved, rules.up).value_or(detail::Solution{}).vector;
}

}  // namespace gambol::mover
