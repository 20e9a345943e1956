#pragma once

#include <cstddef>
#include <span>

#include <gambol/core/fixed_vector.hpp>

namespace gambol {

/// Receives a step's events. A step only adds to it; the caller reads the events afterwards and clears them. Declare
/// an `EventBuffer` and pass that.
template <class Event> class Events {
public:
    /// Drops the event, and counts it, when there is no room.
    void push(const Event& event) {
        if (!store(event)) {
            ++dropped_;
        }
    }

    /// How many events found no room since the last `clear`.
    [[nodiscard]] std::size_t dropped() const { return dropped_; }

protected:
    Events() = default;
    Events(const Events&) = default;
    Events& operator=(const Events&) = default;
    ~Events() = default;

    void forget_dropped() { dropped_ = 0; }

private:
    virtual bool store(const Event& event) = 0;

    std::size_t dropped_ = 0;
};

/// Holds up to `Capacity` events, in the order in which they happened.
template <class Event, std::size_t Capacity = 32> class EventBuffer final : public Events<Event> {
public:
    [[nodiscard]] std::span<const Event> all() const { return {events_.data(), events_.size()}; }
    [[nodiscard]] const Event* begin() const { return events_.begin(); }
    [[nodiscard]] const Event* end() const { return events_.end(); }
    [[nodiscard]] std::size_t size() const { return events_.size(); }
    [[nodiscard]] bool empty() const { return events_.empty(); }
    [[nodiscard]] const Event& operator[](std::size_t index) const { return events_[index]; }

    void clear() {
        events_.clear();
        this->forget_dropped();
    }

private:
    bool store(const Event& event) override { return events_.push_back(event); }

    FixedVector<Event, Capacity> events_;
};

}  // namespace gambol
