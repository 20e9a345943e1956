#pragma once

// What a `Dynamics` on any engine keeps about its links and the bodies that it watches.

#include <algorithm>
#include <tuple>
#include <vector>

#include <gambol/vr/dynamics.hpp>

namespace gambol::vr::detail {

/// The coefficient of friction between a link and a body with its own `friction`. `normal` is out of that body.
[[nodiscard]] inline float friction_of(const LinkProperties& link, float friction, Vec3 normal) {
    return dot(normal, link.up) < link.min_grip_normal ? 0.0f : link.grip * friction;
}

[[nodiscard]] inline bool passes(const LinkProperties& link, BodyId other) {
    return !link.solid || link.passing.contains(other);
}

class TouchLog {
public:
    struct Entry {
        int watchers = 0;
        bool is_link = false;
        LinkProperties properties{};
        Touches touches{};

        /// Keeps the deepest, in order, so that the list is the same whichever thread comes first.
        void add(const Touch& touch) {
            if (touches.full()) {
                if (!comes_before(touch, touches.back())) {
                    return;
                }
                touches.pop_back();
            }
            touches.push_back(touch);
            Touch* last = touches.end() - 1;
            std::rotate(std::upper_bound(touches.begin(), last, touch, comes_before), last, touches.end());
        }
    };

    [[nodiscard]] static bool comes_before(const Touch& a, const Touch& b) {
        const auto key = [](const Touch& touch) {
            return std::tie(touch.gap, touch.other, touch.normal.x, touch.normal.y, touch.normal.z, touch.point.x,
                            touch.point.y, touch.point.z, touch.speed);
        };
        return key(a) < key(b);
    }

    [[nodiscard]] Entry* find(BodyId body) {
        const auto found = std::ranges::find(ids_, body);
        return found == ids_.end() ? nullptr : &entries_[found - ids_.begin()];
    }

    /// As `Dynamics::watch`.
    void watch(BodyId body, bool watched) {
        Entry* entry = find(body);
        if (entry == nullptr && watched) {
            ids_.push_back(body);
            entry = &entries_.emplace_back();
        }
        if (entry == nullptr) {
            return;
        }
        entry->watchers += watched ? 1 : -1;
        if (entry->watchers == 0) {
            ids_.erase(ids_.begin() + (entry - entries_.data()));
            entries_.erase(entries_.begin() + (entry - entries_.data()));
        }
    }

    /// A link is watched for as long as it is one.
    void set_link(BodyId body, bool is_link) {
        watch(body, is_link);
        if (Entry* entry = find(body)) {
            entry->is_link = is_link;
            entry->touches.clear();
        }
    }

    /// As `Dynamics::take_touches`.
    void take(BodyId body, Touches& touches) {
        touches.clear();
        if (Entry* entry = find(body)) {
            for (const Touch& touch : entry->touches) {
                touches.push_back(touch);
            }
            entry->touches.clear();
        }
    }

private:
    std::vector<BodyId> ids_;  ///< Of `entries_`, packed because every contact in the world searches them.
    std::vector<Entry> entries_;
};

}  // namespace gambol::vr::detail
