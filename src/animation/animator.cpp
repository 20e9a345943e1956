#include <gambol/animation/animator.hpp>

#include <algorithm>

#include <gambol/core/easing.hpp>
#include <gambol/core/portable_math.hpp>

#include "animation/branches.hpp"
#include "animation/clearance.hpp"
#include "animation/rigging.hpp"

namespace gambol::animation {
namespace {

// The first of a rig's playables, which `make_rig` lists in this order.
constexpr std::size_t standing_playable = 0;
constexpr std::size_t crouching_playable = 1;
constexpr std::size_t swimming_playable = 2;

constexpr float speed_lag = 16.0f;                 ///< 1/s at which the blend follows the body's speed.
constexpr float turn_lag = 9.0f;                   ///< 1/s, for the legs' heading, the lean, the hoist and the gaze.
constexpr float least_heading_speed = 0.3f;        ///< m/s below which travel has no direction to speak of.
constexpr float backward_angle = radians(110.0f);  ///< From the facing, beyond which the gait plays backward.
constexpr float widest_heading = radians(75.0f);   ///< Of the legs from the chest.
constexpr float bank_per_acceleration = 0.012f;    ///< rad for each m/s² toward the middle of a turn.
constexpr float steepest_bank = 0.22f;             ///< rad
/// The hips go on down at this multiple of a landing's speed, times the legs' fraction of the body's height.
constexpr float dip_per_speed = 1.1f;
constexpr float hardest_landing = 14.0f;         ///< m/s
constexpr float dip_time = 0.11f;                ///< s
constexpr float ground_reach = 0.7f;             ///< m at a scale of 1: a stride down a flight of stairs.
constexpr float standing_reach = 0.45f;          ///< m at a scale of 1: a tall step.
constexpr float spine_gaze_fraction = 0.3f;      ///< Of a look, that the upper body turns.
constexpr float ankle_above_ledge = 0.08f;       ///< m at a scale of 1.
constexpr float smallest_turn = 1e-3f;           ///< rad that are worth turning a body by.
constexpr float smallest_hoist = 1e-4f;          ///< m
constexpr float longest_time = 3600.0f;          ///< s after which a loop restarts, before its time loses precision.
constexpr float widest_recoil = radians(25.0f);  ///< Of each tilt of the back or the head from a wall.
constexpr float recoil_return_speed = 2.0f;      ///< m/s at a scale of 1.
constexpr int head_tilts = 3;

std::optional<std::size_t> playable_for(const Rig& rig, std::string_view state) {
    if (state == "walk" || state == "run" || state == "sprint") {
        return standing_playable;
    }
    if (state == "crouch_walk" || state == "swim") {
        return state == "swim" ? swimming_playable : crouching_playable;
    }
    const auto found = std::ranges::find(rig.playables, state, &Playable::state);
    return found == rig.playables.end() ? std::nullopt : std::optional<std::size_t>(found - rig.playables.begin());
}

bool any_held(const std::array<Hold, 2>& holds) { return holds[0].weight > 0.0f || holds[1].weight > 0.0f; }

/// The sphere of a posed head, and the way out of the walls for it.
struct HeadClearance {
    const Rig& rig;
    const Obstacles& obstacles;
    float scale;
    std::span<Transform> model;

    [[nodiscard]] Vec3 center() const { return transformed(model[rig.humanoid.of(Role::head)], rig.head_center); }
    [[nodiscard]] Vec3 push() const { return obstacles.push_from_walls(center(), rig.head_radius * scale); }

    /// Rotates the joint of `role` so that the head moves toward `offset`.
    void tilt(Role role, Vec3 offset) const {
        const int joint = rig.humanoid.of(role);
        const Vec3 to_head = unrotate(model[joint].rotation, normalized(center() - model[joint].translation, unit_y));
        look_at(rig.skeleton.parents, joint, {center() + offset, to_head, widest_recoil}, model);
    }

    /// A body that hangs from its hands moves out as a whole, and one that stands leans back. `held` (0..1) blends
    /// them.
    void move_body(Vec3 offset, float held) const {
        move_branch(rig.skeleton.parents, rig.humanoid.of(Role::hips), offset * held, model);
        tilt(Role::spine, offset * (1.0f - held));
    }

    /// The head alone tilts back, so the hands stay on their holds.
    void move_head() const {
        for (int round = 0; round < head_tilts; ++round) {
            const Vec3 offset = push();
            if (offset == Vec3{}) {
                return;
            }
            tilt(Role::head, offset);
        }
    }
};

}  // namespace

Animator::Animator(const Rig& rig)
    : rig_(&rig), local_(rig.skeleton.rest), scratch_(rig.skeleton.rest), model_(rig.skeleton.rest) {
    reset();
}

void Animator::reset() {
    layers_.clear();
    feet_ = {};
    holds_ = {};
    head_push_ = {};
    down_ = {true, true};
    footfalls_ = {};
    last_rotation_.reset();
    backward_ = false;
    gaze_weight_ = phase_ = speed_ = heading_ = bank_ = fall_speed_ = dip_ = dip_speed_ = hoist_ = 0.0f;
    sample(rig_->clips.front(), 0.0f, local_);
    to_model_pose(rig_->skeleton.parents, rig_->skeleton.root, local_, model_);
}

std::string_view Animator::state() const {
    return rig_->playables[layers_.empty() ? standing_playable : layers_.back().playable].state;
}

std::size_t Animator::choose(const Input& input, Vec3 velocity) const {
    if (const std::optional<std::size_t> named = playable_for(*rig_, input.state)) {
        return *named;
    }
    if (!input.grounded && any_held(input.holds.hands)) {
        return *playable_for(*rig_, any_held(input.holds.feet) ? "climb" : "hang");
    }
    if (input.grounded || input.crouched) {
        return input.crouched ? crouching_playable : standing_playable;
    }
    return *playable_for(*rig_, velocity.y > 0.0f ? "jump" : "fall");
}

void Animator::fade_to(std::size_t playable, const Input& input, float dt) {
    if (layers_.empty() || layers_.back().playable != playable) {
        if (layers_.full()) {
            layers_.erase_at(0);
        }
        layers_.push_back({playable, 0.0f, layers_.empty() ? 1.0f : 0.0f});
    }
    for (Layer& layer : layers_) {
        layer.fade = input.fade_time > 0.0f ? saturate(layer.fade + dt / input.fade_time) : 1.0f;
        const bool restarts = layer.time > longest_time && rig_->playables[layer.playable].loops;
        layer.time = restarts ? 0.0f : layer.time + dt;
    }
    const std::vector<Gait>& gaits = rig_->playables[playable].gaits;
    if (input.progress && gaits.size() == 1) {
        layers_.back().time = saturate(*input.progress) * rig_->clips[gaits.front().clip].duration;
    }
    layers_.back().timed = input.progress.has_value();
    while (layers_.size() > 1 && layers_[1].fade == 1.0f) {
        layers_.erase_at(0);
    }
}

void Animator::follow_body(const Input& input, Vec3 velocity, float dt) {
    const std::size_t playable = layers_.back().playable;
    const bool on_foot = playable <= crouching_playable;
    const float speed = length(playable == swimming_playable ? velocity : flatten(velocity, unit_y));
    speed_ = mix(speed_, speed / input.scale, lag_fraction(speed_lag, dt));

    float heading = 0.0f;
    if (on_foot && speed > least_heading_speed) {
        heading = portable::atan2(-velocity.x, -velocity.z);
        // Each way is kept until it is well past sideways, so that a strafe does not flicker between the two.
        backward_ = std::abs(heading) > (backward_ ? pi - backward_angle : backward_angle);
        heading = std::clamp(backward_ ? portable::wrap_angle(heading + pi) : heading, -widest_heading, widest_heading);
    }
    const Vec3 last_forward = unrotate(input.pose.rotation, forward_of(last_rotation_.value_or(input.pose.rotation)));
    const float turn_rate = on_foot && dt > 0.0f ? last_forward.x / dt : 0.0f;
    const float fraction = lag_fraction(turn_lag, dt);
    heading_ = mix(heading_, heading, fraction);
    bank_ = mix(bank_, std::clamp(bank_per_acceleration * turn_rate * speed, -steepest_bank, steepest_bank), fraction);
    last_rotation_ = input.pose.rotation;

    if (input.grounded && playable == standing_playable) {
        const float leg_fraction = length_of(rig_->legs[0].chain, model_) / standard_height;
        dip_speed_ += dip_per_speed * std::min(fall_speed_, hardest_landing) * leg_fraction;
    }
    fall_speed_ = input.grounded ? 0.0f : std::max(-velocity.y, 0.0f);
    damp(0.0f, dip_time, dt, dip_, dip_speed_);
}

std::array<bool, 2> Animator::play_layers(float dt) {
    std::array down{false, false};
    for (const Layer& layer : layers_) {
        const Playable& playable = rig_->playables[layer.playable];
        const GaitBlend gaits = blend_by_speed(playable.gaits, speed_);
        if (&layer == &layers_.back()) {
            const bool on_foot = layer.playable <= crouching_playable;
            phase_ = advance_phase(phase_, gaits.cadence / feet_.stride * (backward_ && on_foot ? -dt : dt));
            down = on_foot ? feet_down(gaits, phase_) : down;
            standing_ = gaits.cadence == 0.0f;
        }
        const bool is_first = &layer == layers_.begin();
        const std::span<Transform> pose = is_first ? local_ : scratch_;
        if (playable.gaits.size() > 1 || (playable.loops && !layer.timed)) {
            sample(rig_->clips, gaits, phase_, layer.time, pose);
        } else {
            sample(rig_->clips[gaits.slower.clip], layer.time, pose);
        }
        if (!is_first) {
            blend(scratch_, smooth_step(layer.fade), local_);
        }
    }
    return down;
}

void Animator::turn_body(const Input& input, float dt) {
    const Parents parents = rig_->skeleton.parents;
    const int spine = rig_->humanoid.of(Role::spine);
    const int head = rig_->humanoid.of(Role::head);
    if (std::abs(heading_) > smallest_turn || std::abs(bank_) > smallest_turn) {
        turn_branch(parents, rig_->humanoid.of(Role::hips), from_axis_angle(unit_y, heading_), model_);
        turn_branch(parents, spine, from_axis_angle(unit_z, bank_) * from_axis_angle(unit_y, -heading_), model_);
    }
    const bool looks = input.look_at && is_finite(*input.look_at);
    gaze_target_ = looks ? to_local(input.pose, *input.look_at) : gaze_target_;
    gaze_weight_ = mix(gaze_weight_, looks ? 1.0f : 0.0f, lag_fraction(turn_lag, dt));
    if (gaze_weight_ > smallest_turn) {
        const Vec3 chest_forward = unrotate(model_[spine].rotation, rotate(model_[head].rotation, rig_->gaze));
        look_at(parents, spine,
                {.target = gaze_target_, .forward = chest_forward, .weight = spine_gaze_fraction * gaze_weight_},
                model_);
        look_at(parents, head, {.target = gaze_target_, .forward = rig_->gaze, .weight = gaze_weight_}, model_);
    }
}

/// A clip does not know how tall the capsule is in a mode, so a body that hangs from its hands goes by their height.
void Animator::raise_to_hands(const Input& input, float dt) {
    float wanted = 0.0f;
    for (std::size_t side = 0; side < 2 && !input.grounded && !input.progress; ++side) {
        if (const Hold& hold = input.holds.hands[side]; hold.weight > 0.0f && is_finite(hold.point)) {
            const float rise = to_local(input.pose, hold.point).y - model_[rig_->arms[side].chain.end].translation.y;
            wanted += 0.5f * saturate(hold.weight) * rise;
        }
    }
    hoist_ = mix(hoist_, wanted, lag_fraction(turn_lag, dt));
    if (std::abs(hoist_) > smallest_hoist) {
        move_branch(rig_->skeleton.parents, rig_->humanoid.of(Role::hips), unit_y * hoist_, model_);
    }
}

void Animator::keep_feet_out_of_ledge(const Input& input, const World& world) {
    for (const Leg& leg : rig_->legs) {
        const Transform ankle = model_[leg.chain.end];
        const float hip_height = model_[leg.chain.upper].translation.y;
        const float depth = hip_height - ankle.translation.y + ankle_above_ledge * input.scale;
        const Ray down{to_world(input.pose, Vec3{ankle.translation.x, hip_height, ankle.translation.z}),
                       up_of(input.pose.rotation) * -depth};
        const std::optional<Hit> hit = depth > 0.0f ? world.cast_ray(down, input.filter) : std::nullopt;
        if (hit && hit->fraction > 0.0f) {
            const Vec3 target = ankle.translation + unit_y * (depth * (1.0f - hit->fraction));
            solve_two_bone(rig_->skeleton.parents, leg.chain, {.target = target, .rotation = ankle.rotation}, model_);
        }
    }
}

void Animator::step(const Input& input, const World& world, float dt) {
    assert(dt >= 0.0f && input.scale > 0.0f);
    if (!is_finite(input.pose)) {
        return;
    }
    const Vec3 velocity = is_finite(input.velocity) ? unrotate(input.pose.rotation, input.velocity) : Vec3{};
    fade_to(choose(input, velocity), input, dt);
    follow_body(input, velocity, dt);
    const std::array<bool, 2> down = play_layers(dt);
    for (std::size_t side = 0; side < 2; ++side) {
        footfalls_[side] = input.grounded && !standing_ && down[side] && !down_[side];
    }
    down_ = down;

    const Parents parents = rig_->skeleton.parents;
    const int hips = rig_->humanoid.of(Role::hips);
    to_model_pose(parents, combined({.scale = input.scale}, rig_->skeleton.root), local_, model_);
    turn_body(input, dt);
    const FeetInput footing{.pose = input.pose,
                            .grounded = input.grounded,
                            .down = down,
                            .reach = (standing_ ? standing_reach : ground_reach) * input.scale,
                            .dip = dip_,
                            .standing = standing_,
                            .travel = forward_of(from_axis_angle(unit_y, heading_)) * (backward_ ? -1.0f : 1.0f)};
    place_feet(parents, hips, rig_->legs, footing, world, input.filter, dt, feet_, model_);
    raise_to_hands(input, dt);

    // The body makes room for the head first. Where the arms are too short for that, the holds draw it back in.
    const Obstacles obstacles(world, input.filter, input.pose);
    const HeadClearance head{*rig_, obstacles, input.scale, model_};
    const Vec3 push = head.push();
    // The body gives way at once, and comes back gradually as its head clears a ledge.
    head_push_ = length(push) >= length(head_push_)
                     ? push
                     : move_toward(head_push_, push, recoil_return_speed * input.scale * dt);
    if (head_push_ != Vec3{}) {
        head.move_body(head_push_, std::max(holds_.hands[0].weight, holds_.hands[1].weight));
    }
    place_on_holds(parents, hips, rig_->arms, rig_->legs, input.pose, input.holds, dt, holds_, model_);
    if (push != Vec3{} || holds_.hands[0].weight + holds_.hands[1].weight > 0.0f) {
        head.move_head();
    }
    if (!input.grounded && input.progress) {
        keep_feet_out_of_ledge(input, world);
    }
}

}  // namespace gambol::animation
