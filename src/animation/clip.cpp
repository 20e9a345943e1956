#include <gambol/animation/clip.hpp>

#include <algorithm>

#include <gambol/core/portable_math.hpp>

#include "animation/rigging.hpp"

namespace gambol::animation {
namespace {

/// The ends of a loop may differ by this much at a joint, since some exporters leave out its last frame.
constexpr float loop_tolerance = radians(12.0f);

/// The two frames around a time.
struct FramePair {
    std::size_t before = 0;
    std::size_t after = 0;
    float fraction = 0.0f;
};

FramePair frames_at(const Clip& clip, float time) {
    const std::size_t last = clip.frames.size() / clip.joints - 1;
    const float place = saturate(clip.duration > 0.0f ? time / clip.duration : 0.0f) * static_cast<float>(last);
    const auto before = static_cast<std::size_t>(place);
    return {before, std::min(before + 1, last), place - static_cast<float>(before)};
}

/// The rotation goes the short way, and is left a little short of unit length.
inline Transform lerped(const Transform& from, const Transform& to, float fraction) {
    const float keep = 1.0f - fraction;
    const Quat& a = from.rotation;
    const Quat& b = to.rotation;
    const float turn = std::copysign(fraction, dot(a, b));
    return {from.translation * keep + to.translation * fraction,
            from.scale * keep + to.scale * fraction,
            {a.x * keep + b.x * turn, a.y * keep + b.y * turn, a.z * keep + b.z * turn, a.w * keep + b.w * turn}};
}

inline Transform with_unit_rotation(Transform transform) {
    Quat& q = transform.rotation;
    const float factor = 1.0f / std::sqrt(dot(q, q));
    q = {q.x * factor, q.y * factor, q.z * factor, q.w * factor};
    return transform;
}

RootMotion followed_by(const RootMotion& first, const RootMotion& second) {
    return {first.translation + rotate(from_axis_angle(unit_y, first.turn), second.translation),
            first.turn + second.turn};
}

RootMotion undone(const RootMotion& motion) {
    return {unrotate(from_axis_angle(unit_y, motion.turn), -motion.translation), -motion.turn};
}

RootMotion travel_until(const Clip& clip, float time) {
    const auto [before, after, fraction] = frames_at(clip, time);
    return {mix(clip.travel[before].translation, clip.travel[after].translation, fraction),
            mix(clip.travel[before].turn, clip.travel[after].turn, fraction)};
}

}  // namespace

Result<void> validate(const Clip& clip, const Skeleton& skeleton) {
    const std::string label = "the clip \"" + clip.name + "\" ";
    if (clip.joints != skeleton.parents.size() || clip.joints == 0 || clip.frames.empty() ||
        clip.frames.size() % clip.joints != 0) {
        return Error{label + "must hold whole poses of the skeleton's " + std::to_string(skeleton.parents.size()) +
                     " joints"};
    }
    const bool is_sound = std::ranges::all_of(clip.frames, [](const Transform& each) {
        return is_finite(each.translation) && each.scale > 0.0f && std::isfinite(each.scale) &&
               std::abs(dot(each.rotation, each.rotation) - 1.0f) < 0.01f;
    });
    if (!is_sound || !std::isfinite(clip.duration) || clip.duration < 0.0f) {
        return Error{label + "must be finite, with unit rotations, scales above 0 and a duration of at least 0"};
    }
    if (!clip.travel.empty() && clip.travel.size() != clip.frames.size() / clip.joints) {
        return Error{label + "must have travel for every frame or for none"};
    }
    return {};
}

bool is_loop(const Clip& clip) {
    const std::span<const Transform> frames = clip.frames;
    return std::ranges::equal(frames.first(clip.joints), frames.last(clip.joints), [](const auto& a, const auto& b) {
        return angle_between(a.rotation, b.rotation) < loop_tolerance;
    });
}

void sample(const Clip& clip, float time, std::span<Transform> pose) {
    assert(pose.size() == clip.joints);
    const auto [before, after, fraction] = frames_at(clip, time);
    const Transform* from = &clip.frames[before * clip.joints];
    const Transform* to = &clip.frames[after * clip.joints];
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        pose[joint] = with_unit_rotation(lerped(from[joint], to[joint], fraction));
    }
}

void blend(std::span<const Transform> other, float weight, std::span<Transform> pose) {
    assert(pose.size() == other.size());
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        pose[joint] = with_unit_rotation(lerped(pose[joint], other[joint], weight));
    }
}

void blend(const Clip& clip, float time, float weight, std::span<Transform> pose) {
    assert(pose.size() == clip.joints);
    const FramePair pair = frames_at(clip, time);
    const Transform* from = &clip.frames[pair.before * clip.joints];
    const Transform* to = &clip.frames[pair.after * clip.joints];
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        pose[joint] = with_unit_rotation(lerped(pose[joint], lerped(from[joint], to[joint], pair.fraction), weight));
    }
}

void extract_root_motion(const Skeleton& skeleton, int joint, RootAxes axes, Clip& clip) {
    if (!clip.travel.empty()) {
        return;
    }
    std::vector<Transform> model(clip.joints);
    Transform start;
    for (std::size_t at = 0; at < clip.frames.size(); at += clip.joints) {
        const std::span<Transform> frame = std::span(clip.frames).subspan(at, clip.joints);
        to_model_pose(skeleton.parents, skeleton.root, frame, model);
        start = at == 0 ? model[joint] : start;
        RootMotion motion;
        if (axes.turn && at > 0) {
            const Quat twist = twist_about(model[joint].rotation * inverse(start.rotation), unit_y);
            const float last = clip.travel.back().turn;
            motion.turn = last + portable::wrap_angle(to_rotation_vector(twist).y - last);
        }
        const Quat turn = from_axis_angle(unit_y, motion.turn);
        motion.translation = model[joint].translation - rotate(turn, start.translation);
        motion.translation.y = axes.rise ? motion.translation.y : 0.0f;
        clip.travel.push_back(motion);

        const Transform on_the_spot = combined(inverted({motion.translation, 1.0f, turn}), model[joint]);
        const int parent = skeleton.parents[joint];
        frame[joint] = combined(inverted(parent == no_joint ? skeleton.root : model[parent]), on_the_spot);
    }
}

RootMotion root_motion(const Clip& clip, float from, float to) {
    if (clip.travel.empty() || clip.duration <= 0.0f || !std::isfinite(to - from)) {
        return {};
    }
    if (to < from) {
        return undone(root_motion(clip, to, from));
    }
    const float first_loop = std::floor(from / clip.duration);
    const float last_loop = std::floor(to / clip.duration);
    RootMotion motion = undone(travel_until(clip, from - first_loop * clip.duration));
    // Whole loops are added by doubling, so that a long span takes no longer.
    RootMotion loops = clip.travel.back();
    for (auto count = static_cast<std::uint32_t>(std::min(last_loop - first_loop, 1e9f)); count > 0; count /= 2) {
        motion = count % 2 == 1 ? followed_by(motion, loops) : motion;
        loops = followed_by(loops, loops);
    }
    return followed_by(motion, travel_until(clip, to - last_loop * clip.duration));
}

}  // namespace gambol::animation
