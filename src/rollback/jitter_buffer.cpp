#include "rollback/jitter_buffer.hpp"

namespace gambol::rollback::detail {
namespace {

/// m beyond what their velocities explain. Two samples that are farther apart have a teleport between them.
constexpr float teleport_distance = 1.5f;
constexpr SmoothingSettings remote_smoothing{.speed = 8.0f, .snap_distance = 5.0f};

float ticks_after(const Sample& sample, Instant time) {
    return static_cast<float>(ticks_between(sample.tick, time.tick)) - time.delay;
}

Vec3 total_velocity(const View& view) { return view.velocity + view.base_velocity; }

bool are_joined(const Sample& from, const Sample& to, float tick_rate) {
    const float seconds = static_cast<float>(ticks_between(from.tick, to.tick)) / tick_rate;
    const float speed = std::max(length(total_velocity(from.view)), length(total_velocity(to.view)));
    return from.view.frame == to.view.frame &&
           distance(from.view.pose.position, to.view.pose.position) <= speed * seconds + teleport_distance;
}

View interpolated(const View& from, const View& to, float fraction) {
    View view = from;
    view.pose = mix(from.pose, to.pose, fraction);
    view.velocity = mix(from.velocity, to.velocity, fraction);
    view.base_velocity = mix(from.base_velocity, to.base_velocity, fraction);
    view.visual_offset = mix(from.visual_offset, to.visual_offset, fraction);
    view.progress = mix(from.progress, std::max(from.progress, to.progress), fraction);
    return view;
}

}  // namespace

std::optional<View> Segment::at(Instant time, float tick_rate, float max_extrapolation, const World& world) const {
    if (to && ticks_after(*to, time) < 0.0f) {
        const float fraction =
            saturate(ticks_after(from, time) / static_cast<float>(ticks_between(from.tick, to->tick)));
        return in_world_space(interpolated(from.view, to->view, fraction), world);
    }
    const Sample& last = to ? *to : from;
    View view = last.view;
    view.pose.position +=
        total_velocity(view) * std::clamp(ticks_after(last, time) / tick_rate, 0.0f, max_extrapolation);
    return in_world_space(view, world);
}

void JitterBuffer::push(const Sample& sample) {
    if (samples_.full()) {
        samples_.erase_at(0);
    }
    samples_.push_back(sample);
    for (Sample* later = &samples_.back(); later != samples_.begin() && ticks_between(later[-1].tick, later->tick) < 0;
         --later) {
        std::swap(later[-1], *later);
    }
}

Segment JitterBuffer::segment_at(Instant time, float tick_rate) const {
    std::size_t index = samples_.size() - 1;
    while (index > 0 && ticks_after(samples_[index], time) < 0.0f) {
        --index;
    }
    Segment segment{samples_[index]};
    if (index + 1 < samples_.size() && are_joined(samples_[index], samples_[index + 1], tick_rate)) {
        segment.to = samples_[index + 1];
    }
    return segment;
}

void DrawnPlayer::follow(const JitterBuffer& buffer, Instant time, const ClientSettings& settings, float tick_rate,
                         const World& world) {
    if (buffer.empty()) {
        drawn_.reset();
        return;
    }
    const Segment segment = buffer.segment_at(time, tick_rate);
    std::optional<View> view = segment.at(time, tick_rate, settings.max_extrapolation, world);
    if (!view) {
        drawn_.reset();
        return;
    }

    const Vec3 offset = error_.offset;
    fade(remote_smoothing, 1.0f / tick_rate, error_);
    error_.offset = move_toward(offset, error_.offset, settings.catch_up_speed / tick_rate);

    // Passing from one segment into the next, through the sample that they share, is no jump.
    const bool passes_on = segment_.to && segment_.to->tick == segment.from.tick;
    bool teleported = !drawn_;
    if (drawn_ && !passes_on) {
        const std::optional<View> before = segment_.at(time, tick_rate, settings.max_extrapolation, world);
        teleported = !before || !hide_correction(remote_smoothing, before->pose, view->pose, error_);
    }
    error_ = teleported ? VisibleError{} : error_;
    segment_ = segment;
    known_ = segment.at(time, tick_rate, 0.0f, world).value_or(*view).pose;
    view->pose = drawn_pose(view->pose, error_);
    drawn_ = RemotePlayer{*view, teleported};
}

void DrawnPlayer::keep_out_of_walls(const character::Settings& settings, const World& world,
                                    const QueryFilter& filter) {
    if (!drawn_) {
        return;
    }
    const VisibleError guess{drawn_->view.pose.position - known_.position, error_.turn};
    if (guess == VisibleError{}) {
        return;
    }
    character::State body = body_of(drawn_->view);
    body.pose = known_;
    drawn_->view.pose = drawn_pose(known_, clear_of_walls(guess, settings, body, world, filter));
}

void place_or_remove(PlayerId player, const std::optional<View>& view, const character::Settings& settings,
                     character::Crowd& crowd) {
    if (!view || !crowd.place(player, settings, body_of(*view))) {
        crowd.remove(player);
    }
}

}  // namespace gambol::rollback::detail
