#pragma once

// Buffers one player's views, which may come late, out of order or never, and interpolates a view for any time.

#include <gambol/character/crowd.hpp>
#include <gambol/rollback/client.hpp>
#include <gambol/rollback/smoothing.hpp>

#include "rollback/packets.hpp"
#include "rollback/view.hpp"

namespace gambol::rollback::detail {

/// `delay` ticks before `tick`.
struct Instant {
    Tick tick = 0;
    float delay = 0.0f;
};

struct Sample {
    Tick tick = 0;
    View view{};
};

/// The samples on either side of a time. There is no `to` past the newest, or before a teleport or a change of frame.
struct Segment {
    Sample from{};
    std::optional<Sample> to{};

    /// In world space. Beyond the last sample it goes straight on for at most `max_extrapolation` seconds.
    [[nodiscard]] std::optional<View> at(Instant time, float tick_rate, float max_extrapolation,
                                         const World& world) const;
};

class JitterBuffer {
public:
    /// A full buffer drops its oldest sample.
    void push(const Sample& sample);
    void clear() { samples_.clear(); }
    [[nodiscard]] bool empty() const { return samples_.empty(); }
    /// It must not be empty.
    [[nodiscard]] Segment segment_at(Instant time, float tick_rate) const;

private:
    FixedVector<Sample, update_history> samples_;  ///< Oldest first.
};

/// Follows a buffer, and hides the jumps that it makes when a guess proves wrong or the frame changes.
class DrawnPlayer {
public:
    void follow(const JitterBuffer& buffer, Instant time, const ClientSettings& settings, float tick_rate,
                const World& world);
    /// After `follow`: takes back as much of the extrapolation and the smoothing as would enter the level.
    void keep_out_of_walls(const character::Settings& settings, const World& world, const QueryFilter& filter);

    [[nodiscard]] const std::optional<RemotePlayer>& drawn() const { return drawn_; }

private:
    Segment segment_;  ///< The segment that was last drawn from.
    VisibleError error_;
    Pose known_;  ///< What the server's views alone give: neither extrapolated nor smoothed.
    std::optional<RemotePlayer> drawn_;
};

/// Puts a player into the crowd at a view in world space, or takes them out if there is none.
void place_or_remove(PlayerId player, const std::optional<View>& view, const character::Settings& settings,
                     character::Crowd& crowd);

}  // namespace gambol::rollback::detail
