#include "camera/boom.hpp"

#include <algorithm>

#include <gambol/core/easing.hpp>

#include "camera/feelers.hpp"
#include "camera/limits.hpp"
#include "camera/slide_search.hpp"

namespace gambol::camera {
namespace {

/// m/s. Walls that move a camera faster than this, and by more than `min_jump` metres, have made it jump.
constexpr float jump_speed = 24.0f;
constexpr float min_jump = 0.1f;

/// The boom is simulated in substeps of at most this many seconds, so that its path hardly depends on the frame rate.
constexpr float longest_substep = 1.0f / 120.0f;
constexpr float max_substeps = 8.0f;

/// s in which the boom makes most of a move inward.
constexpr float pull_in_time = 0.12f;
/// 1/s at which a move inward stops once the way is clear, so that the camera does not coast on past its place.
constexpr float pull_in_braking = 60.0f;
/// m past an occluder that a sliding boom aims for, so that it does not linger at the corner.
constexpr float pull_in_overshoot = 0.5f;
/// A wall simply pushes the camera in if it does so no faster than this many times the camera's own speed, plus this
/// many m/s.
constexpr float push_ratio = 1.5f;
constexpr float push_speed = 4.0f;

/// 1/s at which a slide straightens, and the slide past zero that it aims for so as to arrive.
constexpr float straighten_speed = 6.0f;
constexpr float straighten_overshoot = 0.02f;
/// Between these fractions of the largest slide, the boom shortens with it, so as to be in before the slide runs out.
constexpr float shorten_from = 0.15f;
constexpr float shorten_until = 0.9f;

/// m/s that walls may add to the camera's speed. A camera that would have to move faster makes a detour.
constexpr float detour_speed = 15.0f;
/// s. A detour, in which the target may be occluded, ends in a cut after this long.
constexpr float max_detour_time = 0.4f;
/// m. A detour also ends in a cut once walls hold the camera this far from where it would have the target on screen.
constexpr float max_framing_error = 0.2f;

/// m from the target's surface at which it has faded out, and the further m over which it fades.
constexpr float faded_within = 0.25f;
constexpr float fade_depth = 0.45f;

Vec3 straightened(Vec3 slide, float dt) {
    return move_toward(slide, {}, (length(slide) + straighten_overshoot) * lag_fraction(straighten_speed, dt));
}

/// The sideways move that a camera at `eye` needs to have `body` on screen. A body that is near the edge or past it
/// even in the unobstructed `view` is only kept from going farther out.
Vec3 shift_to_frame(const View& view, const Position& body, const Position& eye) {
    const Vec2 usual = to_screen(view, body).value_or(Vec2{});
    const Vec3 local = unrotate(view.pose.rotation, body - eye);
    const Vec2 half = half_size_at(view, std::max(-local.z, 0.0f));
    const auto excess = [](float offset, float half_view, float usual_place) {
        const float limit = half_view * std::max(std::abs(usual_place), max_body_on_screen);
        return offset - std::clamp(offset, -limit, limit);
    };
    return rotate(view.pose.rotation, {excess(local.x, half.x, usual.x), excess(local.y, half.y, usual.y), 0.0f});
}

/// `eye`, moved sideways as far as walls allow to keep `body` on screen. The boom itself stays where it is, so this
/// move cannot feed back into its length and oscillate.
Position framed(Probe probe, const View& view, const Position& body, const Position& eye) {
    const Vec3 shift = shift_to_frame(view, body, eye);
    probe.shrink();
    return shift == Vec3{} ? eye : probe.slide(eye, eye + shift);
}

/// One substep of a boom, from its state `last` toward the unobstructed `view`.
class BoomStep {
public:
    BoomStep(const BoomSettings& settings, const BoomTarget& target, const View& view, const Boom& last, float dt)
        : settings_(settings),
          target_(target),
          view_(view),
          last_(last),
          dt_(dt),
          full_(distance(view.pose.position, target.pivot)),
          axis_(normalized(view.pose.position - target.pivot, rotate(view.pose.rotation, unit_z))),
          travel_(distance(view.pose.position, last.wanted.value_or(view.pose.position))),
          last_length_(last.wanted ? last.full_length - last.pulled_in : 0.0f),
          length_(std::clamp(full_ - last.pulled_in + std::max(last.full_length - full_, 0.0f), 0.0f, full_)),
          speed_(last.pull_speed),
          slide_(straightened(flatten(last.slide, axis_), dt)) {}

    [[nodiscard]] Boom run(const std::optional<Probe>& probe, Avoid avoid) {
        const bool is_smooth = probe && last_.wanted && settings_.max_slide > 0.0f;
        float goal = is_smooth && avoid == Avoid::occlusion
                         ? anticipated_length(*probe, target_, axis_, full_, last_, dt_)
                         : full_;
        if (is_smooth && slide_ != Vec3{}) {
            const float room = clearance(*probe).length;
            goal = room < length_ ? std::min(goal, room - pull_in_overshoot) : goal;
        }
        spring_toward(goal);
        if (probe) {
            clear_occluder(*probe, is_smooth);
        }
        const bool makes_detour = is_smooth && limit_speed(*probe);
        return {.pulled_in = full_ - length_,
                .pull_speed = length_ < full_ ? speed_ : 0.0f,
                .slide = slide_,
                .full_length = full_,
                .wanted = view_.pose.position,
                .eye = eye(),
                .caught = last_.caught,
                .pivot = target_.pivot,
                .detour_time = makes_detour ? last_.detour_time + dt_ : 0.0f};
    }

private:
    [[nodiscard]] Position eye() const {
        return length_ < full_ || slide_ != Vec3{} ? target_.pivot + slid(axis_, slide_) * length_
                                                   : view_.pose.position;
    }

    [[nodiscard]] Clearance clearance(const Probe& probe) const {
        return probe.clearance(target_.pivot, slid(axis_, slide_), length_);
    }

    void spring_toward(float goal) {
        float pulled_in = full_ - length_;
        if (goal >= length_ && speed_ > 0.0f) {
            speed_ *= 1.0f - lag_fraction(pull_in_braking, dt_);
        }
        damp(full_ - goal, goal < length_ ? pull_in_time : settings_.return_time, dt_, pulled_in, speed_);
        length_ = pulled_in < length_tolerance ? full_ : std::max(full_ - pulled_in, 0.0f);
    }

    /// Slides a blocked boom round its occluder, or else shortens it to end in front of the occluder.
    void clear_occluder(const Probe& probe, bool may_slide) {
        const Clearance room = clearance(probe);
        if (room.length >= length_) {
            return;
        }
        if (may_slide && last_length_ - room.length > push_ratio * travel_ + push_speed * dt_) {
            View straight = view_;
            straight.pose.position = target_.pivot + axis_ * length_;
            const SlideSearch search(probe, straight, target_, axis_, settings_.max_slide);
            const float urgency = smooth_step(search.fraction_of(last_.slide), shorten_from, shorten_until);
            length_ = std::min(length_, mix(full_, room.length, urgency));
            if (const auto aside = length_ > room.length ? search.find(slide_, room.body, length_) : std::nullopt) {
                slide_ = *aside;
                return;
            }
        }
        length_ = room.length;
        speed_ = std::min(inward_speed(), 0.0f);
    }

    /// Where the boom would move the camera too fast, the camera makes a detour instead: it heads for the boom's end by
    /// collide and slide, even though the target may be occluded on the way. Returns true if it does.
    bool limit_speed(const Probe& probe) {
        const Position& pivot = target_.pivot;
        const Vec3 way = eye() - last_.eye;
        const float longest = travel_ + detour_speed * dt_;
        // A wall that has come across the old line of sight, as a door does, may have left no way round.
        if (length(way) <= longest + length_tolerance || last_.detour_time >= max_detour_time ||
            (last_.detour_time == 0.0f && !probe.sees(last_.eye, last_.pivot))) {
            return false;
        }
        const Position next = probe.slide(last_.eye, last_.eye + clamp_length(way, longest));
        const Position body = pivot + target_.to_body;
        const float depth = dot(next - pivot, axis_);
        if (depth < length_tolerance || probe.runs_into_wall(next, next) ||
            length(shift_to_frame(view_, body, framed(probe, view_, body, next))) > max_framing_error) {
            return false;
        }
        length_ = distance(next, pivot);
        slide_ = (next - pivot) / depth - axis_;
        speed_ = std::clamp(inward_speed(), 0.0f, detour_speed);
        return true;
    }

    [[nodiscard]] float inward_speed() const {
        return last_.wanted && dt_ > shortest_update ? (last_length_ - length_) / dt_ : 0.0f;
    }

    const BoomSettings& settings_;
    const BoomTarget& target_;
    const View& view_;
    const Boom& last_;
    float dt_;
    float full_;         ///< m, the boom's length with no walls.
    Vec3 axis_;          ///< The boom's direction with no walls.
    float travel_;       ///< m that the camera would move in this substep with no walls.
    float last_length_;  ///< m
    float length_;       ///< m
    float speed_;        ///< m/s, inward.
    Vec3 slide_;
};

/// Drops `probe` if the camera ignores walls in this update, and resets `boom` if the camera must cut back to its
/// place.
void engage(Avoid avoid, const Position& pivot, const Position& wanted, std::optional<Probe>& probe, Boom& boom) {
    const bool is_displaced = boom.pulled_in > 0.0f || boom.slide != Vec3{};
    boom.caught = probe && avoid == Avoid::contact &&
                  ((boom.caught && is_displaced) || probe->runs_into_wall(boom.wanted.value_or(wanted), wanted));
    if (!probe) {
        return;
    }
    if (avoid == Avoid::occlusion || boom.caught) {
        probe->fit_at(pivot);
    } else if (is_displaced && probe->sees(wanted, pivot)) {
        probe->shrink();
    } else {
        probe.reset();
        boom = {.wanted = boom.wanted, .eye = boom.eye, .pivot = boom.pivot};
    }
}

}  // namespace

void visit_fields(BoomSettings& settings, FieldVisitor& field) { visit_boom_settings(settings, field); }

void visit_fields(Boom& boom, FieldVisitor& field) {
    field({"pulled_in", "m"}, boom.pulled_in);
    field({"pull_speed", "m/s"}, boom.pull_speed);
    field({"slide"}, boom.slide);
    field({"full_length", "m"}, boom.full_length);
    field({"wanted", "m"}, boom.wanted);
    field({"eye", "m"}, boom.eye);
    field({"caught"}, boom.caught);
    field({"pivot", "m"}, boom.pivot);
    field({"detour_time", "s"}, boom.detour_time);
    field({"shift", "m"}, boom.shift);
}

bool is_jump(float moved, float expected, float dt) { return moved > expected + std::max(min_jump, jump_speed * dt); }

float opacity_from(Vec3 eye, const Capsule& body) {
    const Vec3 axis = body.b - body.a;
    const Vec3 nearest = body.a + axis * saturate(dot(eye - body.a, axis) / length_squared(axis));
    return saturate((length(eye - nearest) - body.radius - faded_within) / fade_depth);
}

bool fit_boom(const BoomSettings& settings, std::optional<Probe> probe, Avoid avoid, const BoomTarget& target, float dt,
              Boom& boom, View& view) {
    const Position& pivot = target.pivot;
    const Position wanted = view.pose.position;
    const float full = distance(wanted, pivot);
    const float travel = distance(wanted, boom.wanted.value_or(wanted));
    engage(avoid, pivot, wanted, probe, boom);
    const Boom before = boom;
    if (!probe && boom.pulled_in == 0.0f && boom.slide == Vec3{}) {
        boom = {.full_length = full, .wanted = wanted, .eye = wanted, .pivot = pivot};
    } else {
        // The world is known only as it is now, so the earlier substeps would meet a moving body in the wrong place.
        const bool is_split = probe && before.wanted && !probe->is_near_moving_body(pivot, wanted, travel);
        constexpr float rounding = 0.01f;
        const float substeps =
            is_split ? std::clamp(std::ceil(dt / longest_substep - rounding), 1.0f, max_substeps) : 1;
        for (int index = 1; index <= static_cast<int>(substeps); ++index) {
            BoomTarget target_then = target;
            View view_then = view;
            if (const float fraction = static_cast<float>(index) / substeps; fraction < 1.0f) {
                const Vec3 axis = normalized(mix(*before.wanted - before.pivot, wanted - pivot, fraction));
                target_then.pivot = probe->reach(before.pivot, mix(before.pivot, pivot, fraction));
                view_then.pose.position = target_then.pivot + axis * mix(before.full_length, full, fraction);
            }
            boom = BoomStep(settings, target_then, view_then, boom, dt / substeps).run(probe, avoid);
        }
    }
    view.pose.position =
        probe && boom.eye != wanted ? framed(*probe, view, pivot + target.to_body, boom.eye) : boom.eye;
    boom.shift = view.pose.position - boom.eye;
    return before.wanted && is_jump(distance(view.pose.position, shown_eye(before)), travel, dt);
}

}  // namespace gambol::camera
