#pragma once

#include <algorithm>

#include <gambol/camera/camera.hpp>

#include "support/checks.hpp"

namespace gambol::camera {

inline constexpr float dt = 1.0f / 60.0f;

/// 20 by 10 by 4 m about the origin, closed all round.
inline Volume closed_room() { return {.name = "room", .size = {20, 10, 4}, .closed = six_sides}; }

inline Volume open_room(std::string name, const Position& center, Vec3 size = {20, 10, 4}) {
    return {.name = std::move(name), .center = center, .size = size};
}

/// A camera 10 m in front of its target, with a view 90 degrees across, which keeps the figures round.
struct VolumeCamera {
    Settings settings{.offset = {0, 0, 10}, .focal_point = {}, .fov = 90, .fov_axis = FovAxis::horizontal};
    Input input{};
    VolumeSet volumes{};
    State state{};
    Output output{};
    EventBuffer<VolumeChanged, 256> events{};

    VolumeId add(const Volume& volume) {
        const Result<VolumeId> id = volumes.add(volume);
        EXPECT_TRUE(test::succeeded(id));
        return id ? *id : VolumeId{};
    }

    void edit(VolumeId id, FunctionRef<void(Volume&)> change) {
        Volume volume = *volumes.find(id);
        change(volume);
        EXPECT_TRUE(test::succeeded(volumes.replace(id, volume)));
    }

    /// Each of these returns where the camera ends.
    Position frame(float seconds = dt) {
        output = update(settings, input, volumes, seconds, state, events);
        return output.view.pose.position;
    }

    /// Starts afresh, and forgets the events.
    Position start_at(const Position& target) {
        state.started = false;
        input.target = target;
        frame();
        events.clear();
        return output.view.pose.position;
    }

    /// Moves the target steadily to `target`.
    Position walk_to(const Position& target, int frames = 60, float seconds = dt) {
        const Position start = input.target;
        for (int index = 1; index <= frames; ++index) {
            input.target = mix(start, target, static_cast<float>(index) / static_cast<float>(frames));
            frame(seconds);
        }
        return output.view.pose.position;
    }

    Position wait(int frames) { return walk_to(input.target, frames); }

    [[nodiscard]] const Lens& lens() const { return output.view.lens; }
    [[nodiscard]] Quat rotation() const { return output.view.pose.rotation; }
};

inline testing::AssertionResult is_at(const Position& actual, const Position& expected) {
    return test::within(0.01f, actual, expected);
}

inline Quat yaw(float angle) { return from_axis_angle(unit_y, radians(angle)); }

}  // namespace gambol::camera
