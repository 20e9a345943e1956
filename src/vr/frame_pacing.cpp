#include "vr/frame_pacing.hpp"

#include <algorithm>
#include <utility>

namespace gambol::vr::detail {
namespace {

/// m ahead of each device. Its motion is measured there, so that turning counts too.
constexpr float pacing_lever = 0.15f;
/// m/s. Slower motion is too near to the tracking's noise for its frames to be counted.
constexpr float least_countable_speed = 0.25f;
/// m/s. A faster move is a jump, as when a device's tracking is lost or found.
constexpr float greatest_countable_speed = 30.0f;
/// The lengths of two moves are compared only if the cosine between them is above this.
constexpr float least_countable_cosine = 0.9f;
/// s. Poses that stay the same for longer are at rest, and are not waiting for a frame.
constexpr float longest_frame = 0.055f;
/// Moves have arrived unevenly if a `relative_change` of this size is followed by one the other way.
constexpr float least_zigzag = 0.1f;
/// They also have if the `relative_change` rises by this much at once. A doubling is 1/3.
constexpr float least_surge = 0.27f;
/// m. The tracking's noise can make shorter moves zigzag, so they do not show how poses arrive.
constexpr float least_conclusive_travel = 0.008f;
/// After this many conclusive moves that are all smooth, the poses are again taken to be sampled for each tick.
constexpr float smooth_moves_to_trust = 20.0f;

/// The frame rate is a running mean over this many ticks.
constexpr float averaged_ticks = 90.0f;
constexpr float fewest_frames_per_tick = 0.05f;
/// A hypothesis moves its trend this fraction of the way to each change that it sees.
constexpr float trend_gain = 0.6f;

// A move costs a hypothesis the square of the change in speed that its trend did not predict, and these.
constexpr float max_surprise = 0.06f;  ///< A real jolt costs no more than this.
constexpr float frame_cost = 0.006f;   ///< For each frame, so that of two equal explanations the simpler wins.
constexpr float phase_cost = 0.1f;     ///< For the square of the frames that the known frame rate cannot explain.

/// Ticks that playback advances in each tick. It is a little fast, so that it does not drift behind.
constexpr float playback_rate = 1.01f;
/// Playback also makes up this fraction of any backlog, beyond the one frame that uneven poses need in reserve.
constexpr float backlog_gain = 0.1f;

/// -1..1, and the same size for a doubling as for a halving.
float relative_change(float from, float to) { return (to - from) / (to + from); }

/// Whether one change in speed follows another more abruptly than a person could make it.
bool is_jerky(float last_change, float change) {
    const bool zigzags =
        change * last_change < 0.0f && std::min(std::abs(change), std::abs(last_change)) > least_zigzag;
    return zigzags || change - last_change > least_surge;
}

DevicePoints points_of(const Tracking& poses) {
    const auto point = [](const TrackedPose& pose) { return pose.position + forward_of(pose.rotation) * pacing_lever; };
    return {point(poses.head), point(poses.hands.left), point(poses.hands.right)};
}

/// The dot product of two moves of all the devices together.
float dot_all(const DevicePoints& a, const DevicePoints& b) {
    return dot(a[0], b[0]) + dot(a[1], b[1]) + dot(a[2], b[2]);
}

/// The index of the likeliest hypothesis. The one at index n says that the last move took n + 1 frames.
std::size_t likeliest(const FrameHypotheses& hypotheses) {
    return std::ranges::min_element(hypotheses, {}, &FrameHypothesis::cost) - hypotheses.begin();
}

/// `before`, followed by a move of `frames` in which the distance per frame has changed by `change`.
FrameHypothesis extended(const FrameHypothesis& before, float frames, float change, const FramePacing& pacing) {
    const float excess = frames - before.frames_per_tick * pacing.waited_ticks;
    const float phase = saturate(before.phase + excess);
    const float confidence = pacing.counted_ticks / averaged_ticks;
    return {.cost = before.cost + std::min(square(change - before.trend), max_surprise) + frame_cost * frames +
                    phase_cost * confidence * square(before.phase + excess - phase),
            .frames_per_tick = std::max(before.frames_per_tick + excess / pacing.counted_ticks, fewest_frames_per_tick),
            .trend = mix(before.trend, change, trend_gain),
            .phase = phase};
}

bool is_uneven(const FramePacing& pacing) { return pacing.moves_until_even > 0.0f; }

/// One step of the Viterbi algorithm, for a move of `travel` (m) after one of `last_travel`. Returns the ticks that
/// the move really took.
float count_frames(float last_travel, float travel, FramePacing& pacing) {
    const float change = relative_change(last_travel, travel);
    const std::optional<float> last_change = std::exchange(pacing.last_change, change);
    const bool conclusive = last_change && std::max(last_travel, travel) > least_conclusive_travel;
    if (pacing.waited_ticks > 1.0f || (conclusive && is_jerky(*last_change, change))) {
        pacing.moves_until_even = smooth_moves_to_trust;
    } else if (conclusive) {
        pacing.moves_until_even = std::max(pacing.moves_until_even - 1.0f, 0.0f);
    }
    pacing.counted_ticks = std::min(pacing.counted_ticks + pacing.waited_ticks, averaged_ticks);

    const FrameHypotheses before = pacing.hypotheses;
    const float least_cost = before[likeliest(before)].cost;
    for (std::size_t index = 0; index < before.size(); ++index) {
        const auto frames = static_cast<float>(index + 1);
        FrameHypotheses candidates;
        for (std::size_t last = 0; last < before.size(); ++last) {
            const float per_frame = relative_change(last_travel / static_cast<float>(last + 1), travel / frames);
            candidates[last] = extended(before[last], frames, per_frame, pacing);
        }
        pacing.hypotheses[index] = candidates[likeliest(candidates)];
        pacing.hypotheses[index].cost -= least_cost;
    }
    const std::size_t best = likeliest(pacing.hypotheses);
    return static_cast<float>(best + 1) / pacing.hypotheses[best].frames_per_tick;
}

/// Starts the count again after a move that says nothing of its frames, and keeps a frame rate that has been learned.
/// Returns the ticks that the move is taken to have lasted.
float restart_count(FramePacing& pacing) {
    const float rate = pacing.hypotheses[likeliest(pacing.hypotheses)].frames_per_tick;
    for (std::size_t index = 0; index < pacing.hypotheses.size(); ++index) {
        pacing.hypotheses[index] = {.frames_per_tick = is_uneven(pacing) ? rate : static_cast<float>(index + 1)};
    }
    pacing.counted_ticks = is_uneven(pacing) ? pacing.counted_ticks : 0.0f;
    pacing.last_change.reset();
    return std::clamp(1.0f / rate, 1.0f, pacing.waited_ticks);
}

/// Returns the ticks' worth of motion that has arrived with `points`.
float measure_move(const DevicePoints& points, float real_dt, FramePacing& pacing) {
    pacing.waited_ticks = std::min(pacing.waited_ticks + 1.0f, averaged_ticks);
    if (points == pacing.points) {
        return 0.0f;
    }
    const DevicePoints from = std::exchange(pacing.points, points);
    const DevicePoints move{points[0] - from[0], points[1] - from[1], points[2] - from[2]};
    const DevicePoints last_move = std::exchange(pacing.last_move, move);
    const float travel = std::sqrt(dot_all(move, move));
    const float last_travel = std::sqrt(dot_all(last_move, last_move));
    const bool countable = pacing.waited_ticks * real_dt < longest_frame &&
                           std::min(travel, last_travel) > least_countable_speed * real_dt &&
                           std::max(travel, last_travel) < greatest_countable_speed * real_dt &&
                           dot_all(move, last_move) > least_countable_cosine * travel * last_travel;
    const float ticks = countable ? count_frames(last_travel, travel, pacing) : restart_count(pacing);
    pacing.waited_ticks = 0.0f;
    return ticks;
}

}  // namespace

float pace_untimed_poses(const Tracking& given, float real_dt, FramePacing& pacing) {
    const float arrived = measure_move(points_of(given), real_dt, pacing);
    const float backlog = pacing.backlog + (is_uneven(pacing) ? arrived : 1.0f);
    const float frame = 1.0f / pacing.hypotheses[likeliest(pacing.hypotheses)].frames_per_tick;
    const float reserve = is_uneven(pacing) ? frame : 0.0f;
    const float step = playback_rate + backlog_gain * std::max(backlog - 1.0f - reserve, 0.0f);
    pacing.backlog = std::max(backlog - step, 0.0f);
    return backlog > step ? step / backlog : 1.0f;
}

void visit_fields(FrameHypothesis& hypothesis, FieldVisitor& field) {
    field({"cost"}, hypothesis.cost);
    field({"frames_per_tick", "", at_least(fewest_frames_per_tick)}, hypothesis.frames_per_tick);
    field({"trend"}, hypothesis.trend);
    field({"phase"}, hypothesis.phase);
}

void visit_fields(FramePacing& pacing, FieldVisitor& field) {
    field({"moves_until_even", "", at_least(0)}, pacing.moves_until_even);
    field({"points"}, pacing.points);
    field({"last_move"}, pacing.last_move);
    field({"last_change"}, pacing.last_change);
    field({"waited_ticks", "", at_least(0)}, pacing.waited_ticks);
    field({"counted_ticks", "", at_least(0)}, pacing.counted_ticks);
    field({"backlog", "", at_least(0)}, pacing.backlog);
    field({"hypotheses"}, pacing.hypotheses);
}

}  // namespace gambol::vr::detail
