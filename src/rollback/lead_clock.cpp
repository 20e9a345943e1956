#include "rollback/lead_clock.hpp"

#include <algorithm>

#include <gambol/core/portable_math.hpp>

namespace gambol::rollback::detail {
namespace {

constexpr int averaging_samples = 16;
constexpr int outliers_to_reset = 4;
constexpr double loss_gain = 1.0 / 64;  ///< For each update.
constexpr double deviations_of_margin = 3.0;
constexpr double settling_time = 0.4;     ///< s in which most of a small error of the clock is made up.
constexpr double snap_error = 0.5;        ///< s. With more, the clock jumps ahead or waits: play is disrupted already.
constexpr double frame_memory = 2.0;      ///< s
constexpr double longest_frame = 0.25;    ///< s. A longer one is a stall, which no margin should be kept for.
constexpr float missed_commands = 1e-4f;  ///< The fraction of the commands that may fail to arrive in time.
constexpr float missed_views = 1e-2f;     ///< The same for views, where extrapolation covers the gap.
constexpr double most_retries = 8.0;
constexpr float highest_loss = 0.9f;
constexpr int input_delay_hysteresis = 3;  ///< Ticks.

/// How many more packets it takes, after the first, until the chance that all are lost is `risk`.
double retries_for(double loss, float risk) {
    const float held = std::clamp(static_cast<float>(loss), risk, highest_loss);
    return std::min(portable::log(risk) / portable::log(held) - 1.0, most_retries);
}

}  // namespace

void Estimate::add(double sample) {
    if (samples_ > 0 && std::abs(sample - mean_) > outlier_threshold_ + deviations_of_margin * deviation_) {
        if (++outliers_ < outliers_to_reset) {
            return;
        }
        mean_ = sample;
    }
    outliers_ = 0;
    if (samples_ > 0) {
        deviation_ += (std::abs(sample - mean_) - deviation_) / averaging_samples;
    }
    samples_ = std::min(samples_ + 1, averaging_samples);
    mean_ += (sample - mean_) / samples_;
}

LeadClock::LeadClock(const ClientSettings& settings, const ProtocolSettings& protocol)
    : tick_rate_(protocol.tick_rate),
      update_interval_(protocol.update_interval),
      max_lead_(settings.max_lead),
      max_drift_(settings.max_clock_drift),
      uplink_(longest_frame * tick_rate_),
      downlink_(longest_frame * tick_rate_),
      round_trip_(longest_frame * tick_rate_) {}

double LeadClock::command_margin() const {
    // A command is needed in the tick after the one that it arrives in, and waits up to a frame to be sent.
    const double packet_spacing = std::max(frame_, 1.0);
    const double retrying =
        std::min(packet_spacing * retries_for(loss_up_, missed_commands), double{repeated_commands});
    return 1.0 + deviations_of_margin * uplink_.deviation() + packet_spacing + retrying;
}

double LeadClock::view_margin() const {
    return deviations_of_margin * downlink_.deviation() +
           update_interval_ * (1.0 + retries_for(loss_down_, missed_views));
}

double LeadClock::excess_lead() const {
    // The newest update may be a view's margin late. Half of a small `max_lead` is still left for predicting.
    const double allowed = std::max(max_lead_ - view_margin(), 0.5 * max_lead_);
    return std::clamp(round_trip_.mean() + command_margin() - allowed, 0.0,
                      double{max_input_delay - input_delay_hysteresis});
}

double LeadClock::wanted_command() const { return now_ + uplink_.mean() + command_margin(); }

double LeadClock::wanted_view_delay() const {
    return std::max(prediction_ - (now_ + downlink_.mean() - view_margin()), 0.0);
}

std::int32_t LeadClock::next_input_delay(std::int32_t current) const {
    const auto needed = static_cast<std::int32_t>(std::ceil(excess_lead()));
    if (current < needed) {
        return needed + input_delay_hysteresis;
    }
    const std::int32_t most = needed > 0 ? needed + 2 * input_delay_hysteresis : 0;
    return current > most && prediction_ + current >= wanted_command() ? current - 1 : current;
}

void LeadClock::pass_time(double ticks) {
    now_ += ticks;
    if (!started_) {
        return;
    }
    frame_ *= std::max(1.0 - ticks / (frame_memory * tick_rate_), 0.0);
    has_stalled_ = ticks > longest_frame * tick_rate_;
    frame_ = has_stalled_ ? frame_ : std::max(frame_, ticks);

    const double error = wanted_prediction() - (prediction_ + ticks);
    const double drift = std::clamp(error / (settling_time * tick_rate_), -max_drift_, max_drift_);
    const double step = std::abs(error) > snap_error * tick_rate_ ? ticks + error : ticks * (1.0 + drift);
    prediction_ = std::min(prediction_ + std::max(step, 0.0), newest_update_ + max_lead_);
}

void LeadClock::note_echo(double sent, double arrived, double held) {
    uplink_.add(arrived - sent);
    if (!has_stalled_) {
        // On average a packet arrives halfway through the first of the ticks that hold it.
        round_trip_.add(std::max(now_ - sent - held + 0.5, 0.0));
    }
}

void LeadClock::note_update(double tick, double loss_up, double loss_down) {
    if (!has_stalled_) {
        downlink_.add(tick - now_);
    }
    loss_up_ += (loss_up - loss_up_) * loss_gain;
    loss_down_ += (loss_down - loss_down_) * loss_gain;
    newest_update_ = std::max(newest_update_, tick);
    if (!started_) {
        started_ = true;
        prediction_ = std::clamp(wanted_prediction(), tick, tick + max_lead_);
        view_delay_ = wanted_view_delay();
    }
}

void LeadClock::ease_view_delay() {
    const double error = wanted_view_delay() - view_delay_;
    const bool snaps = std::abs(error) > snap_error * tick_rate_;
    view_delay_ += snaps ? error : std::clamp(error / (settling_time * tick_rate_), -max_drift_, max_drift_);
}

void LeadClock::report(ClientStats& stats) const {
    const auto seconds = [&](double ticks) { return static_cast<float>(ticks / tick_rate_); };
    stats.round_trip = seconds(round_trip_.mean());
    stats.jitter = seconds(downlink_.deviation());
    stats.lead = started_ ? seconds(prediction_ - now_ - downlink_.mean()) : 0.0f;
    stats.view_delay = seconds(view_delay_);
}

}  // namespace gambol::rollback::detail
