#pragma once

// A client's two times: that of its prediction, far enough ahead for its commands to reach the server before they are
// needed, and that of the other players, far enough behind for their views to have come.
//
// Both follow offsets between the server's ticks and the client's own real time. Those do not depend on how far ahead
// the client runs, so there is no feedback loop to oscillate. All times here are in ticks, and the server's are counted
// from the first update.

#include <gambol/rollback/client.hpp>

namespace gambol::rollback::detail {

/// Older commands that each packet repeats. A lead of more ticks than these would save none from being lost.
inline constexpr std::uint32_t repeated_commands = 10;

/// Ticks. With the commands of one packet it makes a power of two, so a ring of both stays in order where ticks wrap.
inline constexpr std::int32_t max_input_delay = 480;

/// A running mean and mean deviation, as TCP keeps for its round trip.
class Estimate {
public:
    /// A sample that is `outlier_threshold` beyond the usual spread is an outlier, and is left out. Several in a row
    /// are the new mean, as when a server has stalled and given up the time.
    explicit Estimate(double outlier_threshold) : outlier_threshold_(outlier_threshold) {}

    void add(double sample);
    [[nodiscard]] double mean() const { return mean_; }
    [[nodiscard]] double deviation() const { return deviation_; }

private:
    double outlier_threshold_;
    double mean_ = 0.0;
    double deviation_ = 1.5;  ///< Until there are samples, a poor network is assumed.
    int samples_ = 0;
    int outliers_ = 0;  ///< In a row.
};

class LeadClock {
public:
    LeadClock(const ClientSettings& settings, const ProtocolSettings& protocol);

    void pass_time(double ticks);
    /// A packet that was sent at `sent` reached the server in its tick `arrived`, which `held` the answer that long.
    void note_echo(double sent, double arrived, double held);
    /// An update for `tick` has come now. The first starts the clock. Losses are fractions, 0..1.
    void note_update(double tick, double loss_up, double loss_down);
    /// Once for each predicted tick.
    void ease_view_delay();

    [[nodiscard]] double now() const { return now_; }
    [[nodiscard]] double prediction() const { return prediction_; }
    /// Behind the prediction.
    [[nodiscard]] double view_delay() const { return view_delay_; }
    /// The input delay, in ticks, that should follow `current`. It makes up for the lead that `max_lead` forbids.
    [[nodiscard]] std::int32_t next_input_delay(std::int32_t current) const;
    void report(ClientStats& stats) const;

private:
    [[nodiscard]] double command_margin() const;
    [[nodiscard]] double view_margin() const;
    /// The ticks by which the lead that the network needs exceeds what `max_lead` allows, or 0.
    [[nodiscard]] double excess_lead() const;
    /// The tick that a command must be for, if it is sent now and is to arrive in time.
    [[nodiscard]] double wanted_command() const;
    [[nodiscard]] double wanted_prediction() const { return wanted_command() - excess_lead(); }
    [[nodiscard]] double wanted_view_delay() const;

    double tick_rate_;
    double update_interval_;
    double max_lead_;
    double max_drift_;

    double now_ = 0.0;
    double frame_ = 0.0;        ///< About the longest of the recent frames.
    bool has_stalled_ = false;  ///< In this frame, so what comes now has waited, and says nothing of the network.
    Estimate uplink_;           ///< The server's tick as a packet arrives, less the time at which it was sent.
    Estimate downlink_;         ///< An update's tick, less the time at which it comes.
    Estimate round_trip_;
    double loss_up_ = 0.1;  ///< Until there are samples, a poor network is assumed.
    double loss_down_ = 0.1;

    bool started_ = false;
    double newest_update_ = 0.0;
    double prediction_ = 0.0;
    double view_delay_ = 0.0;
};

}  // namespace gambol::rollback::detail
