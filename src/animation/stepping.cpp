#include "animation/stepping.hpp"

#include <algorithm>

#include <gambol/core/easing.hpp>

#include "animation/postures.hpp"

namespace gambol::animation {
namespace {

using detail::SteppingFoot;

constexpr float swing_time = 0.32f;               ///< s that a step takes.
constexpr float longest_stance = 0.4f;            ///< s that a foot stays down in a slow walk.
constexpr float slowest_walk = 0.15f;             ///< m/s. A slower body steps only when its feet are left behind.
constexpr float landing_swing = 0.7f;             ///< The fraction of a step that counts as done when the body lands.
constexpr float hanging_lag = 10.0f;              ///< 1/s at which feet in the air come under the body.
constexpr float trailing_time = 0.08f;            ///< s of travel by which they trail.
constexpr float steepest_ground = 0.5f;           ///< The cosine of the steepest slope that a sole lies on.
constexpr float step_twist = radians(25.0f);      ///< From the hips, beyond which a foot steps in its turn.
constexpr float widest_twist = radians(70.0f);    ///< Beyond which it steps at once.
constexpr float hanging_pitch = radians(-25.0f);  ///< Toes point down in the air.

// Fractions of the leg's length. Strides shrink in a crouch.
constexpr float stance_travel = 0.7f;  ///< The most that the body goes over a planted foot.
constexpr float step_drift = 0.1f;     ///< From its home, beyond which a foot steps in its turn.
constexpr float widest_drift = 0.55f;  ///< Beyond which it steps at once.
constexpr float highest_tread = 0.5f;  ///< Above the model's origin, of ground that is stood on.
constexpr float lowest_tread = 0.35f;  ///< Below it. Over a deeper drop the foot stays level with the origin.
constexpr float lowest_arc = 0.06f;
constexpr float highest_arc = 0.2f;
constexpr float arc_per_travel = 0.15f;
constexpr float hanging_stagger = 0.08f;

/// Ground under a sole.
struct Tread {
    BodyId body{};
    Vec3 place{};
    Vec3 normal = unit_y;
};

class FootStepper {
public:
    FootStepper(const Stance& stance, const AvatarInput& input, const World& world)
        : stance_(stance),
          input_(input),
          world_(world),
          heading_(from_axis_angle(unit_y, stance.yaw)),
          reach_(std::clamp(stance.hip_height, lowest_tread * stance.leg_length, stance.leg_length)),
          speed_(length(stance.velocity)),
          stance_time_(std::min(longest_stance, stance_travel * reach_ / std::max(speed_, slowest_walk))) {}

    void set_down(std::size_t side, SteppingFoot& foot) const { plant(tread_at(stance_.homes[side]), foot); }

    void hang(std::size_t side, float dt, SteppingFoot& foot) const {
        const Vec3 trail = clamp_length(stance_.velocity * -trailing_time, step_drift * stance_.leg_length);
        const Vec3 stagger = forward_of(heading_) * (side_signs[side] * hanging_stagger * stance_.leg_length);
        const float fraction = lag_fraction(hanging_lag, dt);
        const Vec3 now = foot.place + unit_y * (foot.arc * swing_height(foot));
        foot = {.place = mix(now, stance_.homes[side] + trail + stagger + unit_y * stance_.hanging_height, fraction),
                .rotation = mix(foot.rotation, heading_ * from_axis_angle(unit_x, hanging_pitch), fraction),
                .swing = landing_swing};
    }

    /// Keeps a planted foot on its ground. False if that has gone, or the leg can no longer follow it.
    [[nodiscard]] bool follow_ground(std::size_t side, SteppingFoot& foot) const {
        const std::optional<Pose> ground = drawn_pose(foot.ground);
        if (!ground) {
            return false;
        }
        const Position point = foot.ground ? to_world(*ground, to_vec3(foot.anchor.position)) : foot.anchor.position;
        const Vec3 place = to_local(stance_.frame, point);
        const Quat rotation = inverse(stance_.frame.rotation) * ground->rotation * foot.anchor.rotation;
        const Vec3 drift = place - stance_.homes[side];
        const Vec3 allowed = within_reach(drift);
        const bool twisted = std::abs(twist_of(rotation)) > widest_twist || up_of(rotation).y < steepest_ground;
        foot.place = stance_.homes[side] + allowed;
        foot.rotation = twisted ? foot.rotation : rotation;
        return allowed == drift && !twisted;
    }

    /// Above 1 if the foot should step when its turn comes.
    [[nodiscard]] float urge(std::size_t side, const SteppingFoot& foot) const {
        const float drift = length(flatten(foot.place - landing_of(side, 0.0f), unit_y));
        return drift / (step_drift * stance_.leg_length) + (speed_ > slowest_walk ? 1.0f : 0.0f) +
               square(twist_of(foot.rotation) / step_twist);
    }

    /// s between one foot's lifting and the other's. Where it is shorter than a step, the body runs.
    [[nodiscard]] float beat() const { return 0.5f * (stance_time_ + swing_time); }

    void lift(std::size_t side, SteppingFoot& foot) const {
        const float travel = length(landing_of(side, 0.0f) - foot.place);
        foot.planted = false;
        foot.swing = 0.0f;
        foot.arc =
            std::clamp(arc_per_travel * travel, lowest_arc * stance_.leg_length, highest_arc * stance_.leg_length);
    }

    /// Each frame closes its fraction of what is left of the way, so the landing place may move meanwhile.
    void swing(std::size_t side, float dt, SteppingFoot& foot) const {
        const float before = smooth_step(foot.swing);
        foot.swing = std::min(foot.swing + dt / swing_time, 1.0f);
        const Tread tread = tread_at(landing_of(side, foot.swing));
        const float after = smooth_step(foot.swing);
        if (after >= 1.0f) {
            plant(tread, foot);
            return;
        }
        const float fraction = (after - before) / (1.0f - before);
        const Vec3 drift = mix(foot.place - stance_.velocity * dt, tread.place, fraction) - stance_.homes[side];
        foot.place = stance_.homes[side] + within_reach(drift);
        foot.rotation = mix(foot.rotation, sole_on(tread), fraction);
        // It rises over a stair that lies between, and never wades through it.
        if (const Tread under = tread_at(foot.place); under.body) {
            foot.place.y = std::max(foot.place.y, under.place.y - foot.arc * swing_height(foot));
        }
    }

private:
    /// The nearest to `drift`, from a foot's home, that the leg can follow.
    [[nodiscard]] Vec3 within_reach(Vec3 drift) const {
        const float height = widest_drift * stance_.leg_length;
        return clamp_length(flatten(drift, unit_y), widest_drift * reach_) +
               unit_y * std::clamp(drift.y, -height, height);
    }
    [[nodiscard]] float twist_of(Quat sole) const {
        return signed_angle(forward_of(heading_), forward_of(sole), unit_y);
    }
    [[nodiscard]] Quat sole_on(const Tread& tread) const { return rotation_between(unit_y, tread.normal) * heading_; }

    /// As far ahead of its home as it will be behind it when it lifts again.
    [[nodiscard]] Vec3 landing_of(std::size_t side, float swing) const {
        return stance_.homes[side] + stance_.velocity * ((1.0f - swing) * swing_time + 0.5f * stance_time_);
    }

    /// No body stands for the world's own frame.
    [[nodiscard]] std::optional<Pose> drawn_pose(BodyId body) const {
        const std::optional<Collider> found = body ? world_.find(body) : Collider{};
        if (!found) {
            return std::nullopt;
        }
        return Pose{found->pose.position - found->linear_velocity * input_.world_lead,
                    from_rotation_vector(found->angular_velocity * -input_.world_lead) * found->pose.rotation};
    }

    /// The higher of the ground at the heel and at the toes, so that neither sinks into a stair.
    [[nodiscard]] Tread tread_at(Vec3 place) const {
        const Vec3 middle = flatten(place, unit_y);
        const float top = highest_tread * stance_.leg_length;
        const float depth = top + lowest_tread * stance_.leg_length;
        Tread best{.place = middle};
        for (const float along : {-0.5f, 0.5f}) {
            const Vec3 offset = forward_of(heading_) * (along * stance_.foot_length);
            const Ray down{to_world(stance_.frame, middle + offset + unit_y * top), input_.up * -depth};
            const std::optional<Hit> hit = world_.cast_ray(down, input_.filter);
            const Vec3 normal = hit ? unrotate(stance_.frame.rotation, hit->normal) : Vec3{};
            if (hit && hit->fraction > 0.0f && normal.y >= steepest_ground) {
                const float height = top - depth * hit->fraction + dot(offset, normal) / normal.y;
                best = !best.body || height > best.place.y ? Tread{hit->body, middle + unit_y * height, normal} : best;
            }
        }
        return best;
    }

    void plant(const Tread& tread, SteppingFoot& foot) const {
        foot = {.place = tread.place, .rotation = sole_on(tread), .planted = true, .ground = tread.body};
        const Pose ground = drawn_pose(tread.body).value_or(Pose{});
        const Position point = to_world(stance_.frame, foot.place);
        foot.anchor = {tread.body ? to_position(to_local(ground, point)) : point,
                       inverse(ground.rotation) * stance_.frame.rotation * foot.rotation};
    }

    const Stance& stance_;
    const AvatarInput& input_;
    const World& world_;
    Quat heading_;
    float reach_;        ///< m: the leg's length, or less in a crouch.
    float speed_;        ///< m/s
    float stance_time_;  ///< s that a foot stays down at this speed.
};

}  // namespace

void plant_feet(const Stance& stance, const AvatarInput& input, const World& world, detail::Stepping& state) {
    const FootStepper stepper(stance, input, world);
    stepper.set_down(0, state.feet[0]);
    stepper.set_down(1, state.feet[1]);
    state.since_lift = stepper.beat();
}

void step_feet(const Stance& stance, const AvatarInput& input, const World& world, float dt, detail::Stepping& state) {
    const FootStepper stepper(stance, input, world);
    const auto lift = [&](std::size_t side) {
        stepper.lift(side, state.feet[side]);
        state.since_lift = 0.0f;
    };
    state.since_lift = std::min(state.since_lift + dt, longest_stance);
    std::array<float, 2> urges{};
    for (std::size_t side = 0; side < 2; ++side) {
        SteppingFoot& foot = state.feet[side];
        if (!input.grounded) {
            stepper.hang(side, dt, foot);
        } else if (!foot.planted) {
            stepper.swing(side, dt, foot);
        } else if (stepper.follow_ground(side, foot)) {
            urges[side] = stepper.urge(side, foot);
        } else {
            lift(side);
        }
    }
    // Of two that are alike, as at the start of a walk, rounding must not choose.
    constexpr float left_first = 1.01f;
    const std::size_t next = urges[0] * left_first >= urges[1] ? 0 : 1;
    if (urges[next] > 1.0f && state.since_lift >= stepper.beat()) {
        lift(next);
    }
}

}  // namespace gambol::animation
