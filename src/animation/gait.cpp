#include <gambol/animation/gait.hpp>

#include <algorithm>

#include "animation/rigging.hpp"

namespace gambol::animation {
namespace {

using detail::FootContact;

constexpr int gait_samples = 120;
constexpr int most_cycles = 4;
constexpr float phase_period = 12.0f;  ///< Cycles: a multiple of every count up to `most_cycles`.
/// Of the leg's length. A foot that is within this of its lowest, and going back, is on the floor.
constexpr float contact_height = 0.035f;
/// Of the leg's length. A foot that swings less far is only shuffling.
constexpr float least_swing = 0.1f;
/// Of the gait's speed. A foot that goes back more slowly is still landing, or already leaving.
constexpr float least_contact_pace = 0.5f;
constexpr float standing_speed = 0.05f;  ///< m/s

/// A foot at one moment of a clip.
struct FootSample {
    float back = 0.0f;    ///< m along +Z.
    float height = 0.0f;  ///< m above where it rests.
    float pace = 0.0f;    ///< m/s along +Z.
    bool is_low = false;
};

using FootTrack = std::array<FootSample, gait_samples>;

float fraction_of(float number) { return number - std::floor(number); }

FootTrack track_foot(const Skeleton& skeleton, const Leg& leg, const Clip& clip, std::span<const Transform> rest) {
    std::vector<Transform> local(clip.joints);
    std::vector<Transform> model(clip.joints);
    const int ball = leg.toe == no_joint ? leg.chain.end : leg.toe;
    const auto rise = [&](int joint) { return model[joint].translation.y - rest[joint].translation.y; };
    const float interval = clip.duration / gait_samples;
    FootTrack track;
    for (int at = 0; at < gait_samples; ++at) {
        sample(clip, interval * static_cast<float>(at), local);
        to_model_pose(skeleton.parents, skeleton.root, local, model);
        track[at] = {model[ball].translation.z, std::min(rise(ball), rise(leg.chain.end))};
    }
    float lowest = std::numeric_limits<float>::max();
    for (int at = 0; at < gait_samples; ++at) {
        track[at].pace = (track[(at + 1) % gait_samples].back - track[at].back) / interval;
        lowest = track[at].pace > 0.0f ? std::min(lowest, track[at].height) : lowest;
    }
    // A clip whose feet sink through the floor has them down from when they meet it.
    const float ceiling = std::max(lowest, 0.0f) + contact_height * length_of(leg.chain, rest);
    for (FootSample& each : track) {
        each.is_low = each.pace > 0.0f && each.height < ceiling;
    }
    return track;
}

/// How often the foot goes from well ahead to well behind.
int count_swings(const FootTrack& track, float leg_length) {
    const auto [front, rear] = std::ranges::minmax_element(track, {}, &FootSample::back);
    const float swing = rear->back - front->back;
    int count = 0;
    bool is_ahead = true;
    for (int at = 0; at < gait_samples && swing > least_swing * leg_length; ++at) {
        const float fraction = (track[(front - track.begin() + at) % gait_samples].back - front->back) / swing;
        count += is_ahead && fraction > 0.75f ? 1 : 0;
        is_ahead = fraction < (is_ahead ? 0.75f : 0.25f);
    }
    return count;
}

/// In fractions of the clip.
FootContact longest_contact(const FootTrack& track, float speed) {
    int best_end = 0;
    int best = 0;
    for (int at = 0, run = 0; at < 2 * gait_samples; ++at) {
        const FootSample& each = track[at % gait_samples];
        run = each.is_low && each.pace > least_contact_pace * speed ? run + 1 : 0;
        best_end = run > best ? at + 1 : best_end;
        best = std::max(best, run);
    }
    const float span = static_cast<float>(best) / gait_samples;
    return {static_cast<float>(best_end) / gait_samples - 0.5f * span, span};
}

float time_in(const Clip& clip, const Gait& gait, float phase, float time) {
    if (clip.duration <= 0.0f) {
        return 0.0f;
    }
    return clip.duration * fraction_of(gait.stride > 0.0f ? gait.start + phase / static_cast<float>(gait.cycles)
                                                          : time / clip.duration);
}

}  // namespace

std::optional<Gait> measure_gait(const Skeleton& skeleton, const Legs& legs, std::span<const Clip> clips,
                                 std::size_t clip) {
    if (clips[clip].duration <= 0.0f) {
        return std::nullopt;
    }
    const std::vector<Transform> rest = rest_pose(skeleton);
    const std::array tracks{track_foot(skeleton, legs[0], clips[clip], rest),
                            track_foot(skeleton, legs[1], clips[clip], rest)};
    std::vector<float> paces;
    for (const FootTrack& track : tracks) {
        for (const FootSample& each : track) {
            if (each.is_low) {
                paces.push_back(each.pace);
            }
        }
    }
    const int cycles = count_swings(tracks[0], length_of(legs[0].chain, rest));
    if (paces.empty() || cycles == 0 || cycles > most_cycles) {
        return std::nullopt;
    }
    std::ranges::sort(paces);
    const float speed = paces[paces.size() / 2];
    const FootContact left = longest_contact(tracks[0], speed);
    const FootContact right = longest_contact(tracks[1], speed);
    const auto count = static_cast<float>(cycles);
    return Gait{clip,
                speed,
                speed * clips[clip].duration / count,
                fraction_of(left.middle),
                cycles,
                {{{0.0f, left.span * count}, {fraction_of((right.middle - left.middle) * count), right.span * count}}}};
}

GaitBlend blend_by_speed(std::span<const Gait> gaits, float speed) {
    assert(!gaits.empty());
    const auto next = std::ranges::find_if(gaits, [&](const Gait& gait) { return gait.speed > speed; });
    GaitBlend result{next == gaits.begin() ? *next : *(next - 1), next == gaits.end() ? gaits.back() : *next};
    const float gap = result.faster.speed - result.slower.speed;
    result.weight = gap > 0.0f ? (speed - result.slower.speed) / gap : 0.0f;
    const float stride = mix(result.slower.stride, result.faster.stride, result.weight);
    result.cadence = speed > standing_speed && stride > 0.0f ? speed / stride : 0.0f;
    return result;
}

float advance_phase(float phase, float cycles) { return phase_period * fraction_of((phase + cycles) / phase_period); }

void sample(std::span<const Clip> clips, const GaitBlend& gaits, float phase, float time, std::span<Transform> pose) {
    const Clip& slower = clips[gaits.slower.clip];
    const Clip& faster = clips[gaits.faster.clip];
    sample(slower, time_in(slower, gaits.slower, phase, time), pose);
    if (gaits.weight > 0.0f) {
        blend(faster, time_in(faster, gaits.faster, phase, time), gaits.weight, pose);
    }
}

std::array<bool, 2> feet_down(const GaitBlend& gaits, float phase) {
    std::array down{true, true};
    for (std::size_t side = 0; side < 2 && gaits.cadence > 0.0f; ++side) {
        // A blend with an idle has the footfalls of the walk.
        const FootContact& fast = gaits.faster.contacts[side];
        const FootContact& slow = gaits.slower.stride > 0.0f ? gaits.slower.contacts[side] : fast;
        const float from_middle = fraction_of(phase - mix(slow.middle, fast.middle, gaits.weight) + 0.5f) - 0.5f;
        // What blends is the distance that a foot covers while it is down.
        const float reach = mix(slow.span * gaits.slower.stride, fast.span * gaits.faster.stride, gaits.weight);
        down[side] = 2.0f * std::abs(from_middle) * mix(gaits.slower.stride, gaits.faster.stride, gaits.weight) < reach;
    }
    return down;
}

}  // namespace gambol::animation
