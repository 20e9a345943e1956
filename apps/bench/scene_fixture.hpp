#pragma once

#include <functional>

#include "bench/behaviour.hpp"

namespace gambol::app {

/// Runs one controller in one scene. It holds a stage to build on, one body to drive, and the first fault that was
/// seen.
class SceneFixture {
public:
    /// `tested` must outlive this.
    explicit SceneFixture(const Controller& tested);

    BodyId add(const ColliderDescription& collider, Motion motion = Motion::fixed);
    void add_block(Vec3 min, Vec3 max) { add({BoxShape{max - min}, {to_position(mix(min, max, 0.5f))}}); }
    [[nodiscard]] Stage& stage() { return *stage_; }

    /// Puts a new body at `feet`, with the current settings of `course`, and runs it for `settling` seconds without
    /// input.
    void start(const Position& feet, float settling = 0.25f);
    /// Steps for `seconds`, or until a fault, and calls `after_each` after every step. Only the first step gets
    /// `input.jump`.
    void run(float seconds, character::Input input, const std::function<void()>& after_each = {});

    [[nodiscard]] Pose pose() const { return body_->pose_of(0); }
    [[nodiscard]] Position feet() const { return pose().position; }
    /// How far the body moved in the last step, in metres.
    [[nodiscard]] Vec3 moved() const { return feet() - last_feet_; }
    [[nodiscard]] bool grounded() const { return body_->is_on_ground(0); }

    void require(bool holds, const std::string& otherwise);
    /// Records "`what` `value` `unit`" as the fault unless `value` lies between `low` and `high`.
    void require_within(double value, double low, double high, const std::string& what, const std::string& unit = "m");
    /// Checks the body against the fixed colliders only.
    void require_no_overlap();
    [[nodiscard]] const std::string& fault() const { return fault_; }

    const Controller& controller;
    Course course;
    bool moves_before_world = false;
    std::function<void()> before_each{};  ///< Sets the platforms' velocities for the next step.

private:
    std::unique_ptr<Stage> stage_;
    std::unique_ptr<Runners> body_;
    Position last_feet_;
    std::string fault_;
};

struct FaultScene {
    std::string_view name{};
    void (*play)(SceneFixture& fixture) = nullptr;
};

[[nodiscard]] std::span<const FaultScene> fault_scenes();

}  // namespace gambol::app
