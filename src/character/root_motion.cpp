#include <gambol/character/root_motion.hpp>

#include <algorithm>

#include <gambol/core/portable_math.hpp>

namespace gambol::character {
namespace {

/// m. A clip that travels less than this in a window stands still there.
constexpr float least_clip_travel = 1e-3f;
/// A clip with less than this fraction of a step left is over: its time is a sum of rounded steps.
constexpr float clip_time_tolerance = 1e-3f;

float key_place(const RootClip& clip, float time) {
    return saturate(time / clip.duration) * static_cast<float>(clip.keys.size() - 1);
}

RootKey root_at(const RootClip& clip, float time) {
    const float place = key_place(clip, time);
    const std::size_t key = std::min(static_cast<std::size_t>(place), clip.keys.size() - 2);
    const float fraction = place - static_cast<float>(key);
    return {mix(clip.keys[key].position, clip.keys[key + 1].position, fraction),
            mix(clip.keys[key].yaw, clip.keys[key + 1].yaw, fraction)};
}

/// m that the root covers between two times: along its way, and up and down.
struct Covered {
    float way = 0.0f;
    float height = 0.0f;
};

Covered covered_between(const RootClip& clip, float from, float to) {
    Covered covered;
    Vec3 last = root_at(clip, from).position;
    const auto reach = [&](Vec3 next) {
        covered.way += length(next - last);
        covered.height += std::abs(next.y - last.y);
        last = next;
    };
    const auto final_key = static_cast<std::size_t>(key_place(clip, to));
    for (auto key = static_cast<std::size_t>(key_place(clip, from)) + 1; key <= final_key; ++key) {
        reach(clip.keys[key].position);
    }
    reach(root_at(clip, to).position);
    return covered;
}

struct RootDelta {
    Vec3 travel{};     ///< m, world axes.
    float yaw = 0.0f;  ///< Radians.
};

/// What `warp` adds to the clip between two times. Each step makes up its fraction of what the rest of the window would
/// miss by, so the last makes up all, however the target has moved. `frame` takes the clip's axes to the world's.
RootDelta warp_offset(const Warp& warp, const RootClip& clip, Quat frame, Vec2 times, const World& world,
                      const State& state) {
    const float closes = std::min(warp.closes, clip.duration);
    const float from = std::max(times.x, warp.opens);
    const float to = std::min(times.y, closes);
    const std::optional<AnchorPose> target = from < to ? locate(warp.target, world) : std::nullopt;
    if (!target) {
        return {};
    }
    const RootKey now = root_at(clip, times.x);
    const RootKey end = root_at(clip, closes);
    const float time_fraction = (to - from) / (closes - from);
    // The step has yet to carry the body with its ground, whereas the target has moved already.
    const Position origin = state.pose.position + state.base_velocity * (times.y - times.x);
    const Vec3 drift = (target->velocity - state.base_velocity) * (closes - to);
    const Vec3 miss = target->pose.position - origin + drift - rotate(frame, end.position - now.position);

    // Warping follows the clip's own travel, so that feet which stand still do not slide.
    const Covered part = covered_between(clip, from, to);
    const Covered rest = covered_between(clip, from, closes);
    const bool travels = covered_between(clip, warp.opens, closes).way > least_clip_travel;
    const float fraction = travels && rest.way > 0.0f ? part.way / rest.way : time_fraction;
    RootDelta delta{flatten(miss, state.up) * fraction};
    if (rest.height > least_clip_travel) {
        delta.travel += state.up * (dot(miss, state.up) * part.height / rest.height);
    }
    const Vec3 facing = flatten(rotate(target->pose.rotation, warp.facing.value_or(Vec3{})), state.up);
    if (is_finite(facing) && facing != Vec3{}) {
        const float needed = signed_angle(forward_of(state.pose.rotation), facing, state.up);
        delta.yaw = portable::wrap_angle(needed - (end.yaw - now.yaw)) * time_fraction;
    }
    return delta;
}

}  // namespace

bool play_root_motion(const RootClip& clip, std::span<const Warp> warps, const World& world, const State& state,
                      float dt, Playback& playback, Input& input) {
    if (clip.keys.size() < 2 || !(playback.time < clip.duration)) {
        return false;
    }
    if (!(dt > 0.0f)) {
        return true;
    }
    const Vec2 times{playback.time, playback.time + dt};
    const RootKey now = root_at(clip, times.x);
    const RootKey next = root_at(clip, times.y);
    const Quat frame = state.pose.rotation * from_axis_angle(unit_y, -now.yaw);
    RootDelta whole{rotate(frame, next.position - now.position), next.yaw - now.yaw};
    for (const Warp& warp : warps) {
        const RootDelta delta = warp_offset(warp, clip, frame, times, world, state);
        whole = {whole.travel + delta.travel, whole.yaw + delta.yaw};
    }
    input.root_motion = whole.travel;
    input.turn = state.up * (whole.yaw / dt);
    playback.time = times.y + clip_time_tolerance * dt < clip.duration ? times.y : clip.duration;
    return true;
}

void visit_fields(Playback& playback, FieldVisitor& field) { field({"time", "s", at_least(0)}, playback.time); }

}  // namespace gambol::character
