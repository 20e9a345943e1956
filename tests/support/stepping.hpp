#pragma once

// What the scripted players of the tests share.

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include <gtest/gtest.h>

namespace gambol::test {

/// Steps `player` by its `dt` for `seconds`, calling any `after_each` after every tick. A fatal failure stops it.
template <class Player> void step_for(float seconds, const std::function<void()>& after_each, Player& player) {
    for (long tick = std::lround(seconds / player.dt); tick > 0 && !testing::Test::HasFatalFailure(); --tick) {
        player.step();
        if (after_each) {
            after_each();
        }
    }
}

template <class Event> [[nodiscard]] int count_of(decltype(Event::type) type, const std::vector<Event>& events) {
    return static_cast<int>(std::ranges::count(events, type, &Event::type));
}

/// The latest such event. The test fails if there has been none.
template <class Event> [[nodiscard]] Event last_of(decltype(Event::type) type, const std::vector<Event>& events) {
    const auto found =
        std::find_if(events.rbegin(), events.rend(), [&](const Event& event) { return event.type == type; });
    if (found == events.rend()) {
        ADD_FAILURE() << "there has been no event " << name_of(type);
        return {};
    }
    return *found;
}

}  // namespace gambol::test
