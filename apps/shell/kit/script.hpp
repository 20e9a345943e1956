#pragma once

#include <deque>
#include <functional>

namespace gambol::app {

/// An autopilot's queue of tasks.
class Script {
public:
    /// Acts for one step, and returns true when it is done.
    using Task = std::function<bool()>;

    void then(Task task) { tasks_.push_back(std::move(task)); }

    /// Runs the first task, if there is one.
    void step(float dt) {
        time_ += dt;
        if (!done() && tasks_.front()()) {
            tasks_.pop_front();
            time_ = 0.0f;
        }
    }

    [[nodiscard]] bool done() const { return tasks_.empty(); }
    /// Returns the time (s) spent in the current task, including this step.
    [[nodiscard]] float time() const { return time_; }

private:
    std::deque<Task> tasks_;
    float time_ = 0.0f;
};

}  // namespace gambol::app
