#pragma once

#include <optional>

#include "shell/game.hpp"

namespace gambol::app {

/// Measures how long a game has run, and when it was won.
class Timer {
public:
    void step(float dt) { seconds_ += dt; }
    /// Freezes the displayed time, plays a fanfare, and submits the time as a possible best.
    void win(Feedback& feedback) {
        won_at_ = seconds_;
        feedback.finish = Feedback::Finish{seconds_};
        feedback.fanfare();
    }

    /// The clock keeps running after a win.
    [[nodiscard]] double seconds() const { return seconds_; }
    [[nodiscard]] std::string text() const { return clock_text(won_at_.value_or(seconds_)); }
    [[nodiscard]] Outcome outcome() const { return won_at_ ? Outcome::won : Outcome::playing; }
    /// True for as long as the banner of a win should show.
    [[nodiscard]] bool just_won() const { return won_at_ && seconds_ < *won_at_ + 6.0; }

private:
    double seconds_ = 0.0;
    std::optional<double> won_at_;
};

}  // namespace gambol::app
