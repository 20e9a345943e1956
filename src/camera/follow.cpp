#include "camera/follow.hpp"

#include <algorithm>
#include <utility>

#include "camera/limits.hpp"

namespace gambol::camera {
namespace {

/// The most pieces that `Settings::max_step` splits an update into.
constexpr float max_parts = 64.0f;

class Follower {
public:
    Follower(const Settings& settings, const Input& input, const Rig& rig, State& state)
        : settings_(settings), input_(input), rig_(rig), state_(state) {}

    void snap(const Position& target) {
        state_.target = target;
        state_.anchor = subject_for(target);
        state_.lead = {};
        state_.lagged = state_.goal = goal();
    }

    void change_goal() { state_.goal = goal(); }

    void advance(const Position& target, float dt) {
        const Position start = state_.target;
        const float parts = settings_.max_step ? std::clamp(std::ceil(dt / *settings_.max_step), 1.0f, max_parts) : 1;
        for (int part = 1; part <= static_cast<int>(parts); ++part) {
            const float fraction = static_cast<float>(part) / parts;
            const Position here = fraction < 1.0f ? mix(start, target, fraction) : target;
            lead(here - state_.target, dt / parts);
            state_.target = here;
            const Position subject = subject_for(here) + state_.lead;
            drag_anchor(subject);
            lag(goal(), subject, dt / parts);
        }
    }

private:
    [[nodiscard]] Position focus_of(const Position& point) const {
        return point + rotate(rig_.frame.rotation, rig_.focal_point);
    }

    [[nodiscard]] Position subject_for(const Position& target) const {
        if (input_.group.empty()) {
            return target;
        }
        return target + group_shift(unconfined_view(rig_, target), input_.target, input_.group);
    }

    [[nodiscard]] View goal() const {
        View view = unconfined_view(rig_, state_.anchor);
        if (!input_.group.empty() && rig_.kind != Rig::Kind::fixed) {
            frame_group(settings_, focus_of(state_.anchor), input_.target, input_.group, view);
        }
        confine(rig_, view);
        aim(rig_, state_.anchor, view);
        return view;
    }

    /// m: half the size of a zone that takes these fractions of the last goal's view.
    [[nodiscard]] Vec2 zone_size(Vec2 fractions) const {
        const float depth = -to_local(state_.goal.pose, focus_of(state_.anchor)).z;
        const Vec2 half = half_size_at(state_.goal, std::max(depth, 0.0f));
        return {half.x * fractions.x, half.y * fractions.y};
    }

    void lead(Vec3 move, float dt) {
        const Vec3 times = overridden(rig_.volume, &Volume::look_ahead, settings_.look_ahead);
        if (dt > shortest_update && (times != Vec3{} || state_.lead != Vec3{})) {
            const Quat axes = rig_.frame.rotation;
            const Vec3 wanted = rotate(axes, multiply_each(unrotate(axes, move / dt), times));
            state_.lead = mix(state_.lead, clamp_length(wanted, settings_.max_look_ahead),
                              lag_fraction(settings_.look_ahead_speed, dt));
        }
    }

    void drag_anchor(const Position& subject) {
        const Vec2 fractions = overridden(rig_.volume, &Volume::dead_zone, settings_.dead_zone);
        if (fractions == Vec2{}) {
            state_.anchor = subject;
            return;
        }
        const Vec2 half = zone_size(fractions);
        const Quat axes = state_.goal.pose.rotation;
        const Vec3 slack = unrotate(axes, subject - state_.anchor);
        state_.anchor =
            subject - rotate(axes, {std::clamp(slack.x, -half.x, half.x), std::clamp(slack.y, -half.y, half.y), 0.0f});
    }

    /// `gap`, shortened until the subject is within the soft zone. The gap left by a transition is allowed.
    [[nodiscard]] Vec3 within_soft_zone(Vec3 gap, Vec3 old_gap, const Position& subject) const {
        const std::optional<Vec2> fractions = soft_zone_in(rig_.volume, settings_);
        if (!fractions) {
            return gap;
        }
        const Quat axes = state_.goal.pose.rotation;
        const Vec2 half = zone_size(*fractions);
        const Vec3 slack = unrotate(axes, subject - state_.anchor);
        const Vec3 allowed = unrotate(axes, old_gap);
        const Vec3 room{half.x, half.y, 1e30f};
        const Vec3 least = min_each(min_each(slack - room, allowed), {});
        const Vec3 most = max_each(max_each(slack + room, allowed), {});
        return rotate(axes, min_each(max_each(unrotate(axes, gap), least), most));
    }

    void lag(const View& goal, const Position& subject, float dt) {
        const View old_goal = std::exchange(state_.goal, goal);
        const View old = std::exchange(state_.lagged, goal);
        View& view = state_.lagged;
        const Volume* volume = rig_.volume;
        if (const auto speed = settings_.rotation_lag_speed; speed && (volume == nullptr || volume->rotation_lag)) {
            const Quat undo = inverse(old_goal.pose.rotation);
            const Vec3 gap = lagged_gap(to_rotation_vector(old.pose.rotation * undo),
                                        to_rotation_vector(goal.pose.rotation * undo), *speed, dt);
            view.pose.rotation = normalized(from_rotation_vector(gap) * goal.pose.rotation);
        }

        // An orbit lags the point that it circles, so that it swings round that and does not cut the corner.
        const float arm = rig_.kind == Rig::Kind::orbit ? length(rig_.offset - rig_.focal_point) : 0.0f;
        const auto pivot_of = [&](const View& each) { return to_world(each.pose, unit_z * -arm); };
        Vec3 gap;
        if (const auto speed = settings_.position_lag_speed; speed && (volume == nullptr || volume->position_lag)) {
            const Vec3 old_gap = pivot_of(old) - pivot_of(old_goal);
            gap = lagged_gap(old_gap, pivot_of(goal) - pivot_of(old_goal), *speed, dt);
            gap = within_soft_zone(gap, old_gap * (1.0f - lag_fraction(*speed, dt)), subject);
            gap = settings_.max_lag_distance > 0.0f ? clamp_length(gap, settings_.max_lag_distance) : gap;
        }
        view.pose.position += gap + (forward_of(goal.pose.rotation) - forward_of(view.pose.rotation)) * arm;

        const auto trailing = [&](float Lens::* value, float speed) {
            const float was = old_goal.lens.*value;
            return goal.lens.*value + lagged_gap(old.lens.*value - was, goal.lens.*value - was, speed, dt);
        };
        if (settings_.fov_lag_speed) {
            view.lens.fov = usable_fov(trailing(&Lens::fov, *settings_.fov_lag_speed));
        }
        if (settings_.ortho_width_lag_speed) {
            view.lens.ortho_width = usable_width(trailing(&Lens::ortho_width, *settings_.ortho_width_lag_speed));
        }
        if (!rig_.aims && view != goal) {
            confine(rig_, view);
        }
    }

    const Settings& settings_;
    const Input& input_;
    const Rig& rig_;
    State& state_;
};

}  // namespace

void snap_to_target(const Settings& settings, const Input& input, const Rig& rig, State& state) {
    Follower(settings, input, rig, state).snap(input.target);
}

void change_goal(const Settings& settings, const Input& input, const Rig& rig, State& state) {
    Follower(settings, input, rig, state).change_goal();
}

void follow(const Settings& settings, const Input& input, const Rig& rig, float dt, State& state) {
    Follower(settings, input, rig, state).advance(input.target, dt);
}

}  // namespace gambol::camera
