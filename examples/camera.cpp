// A camera volume keeps the view inside a hall, and a wall pulls an orbit camera in.

#include <cstdio>

// [volumes]
#include <gambol/camera.hpp>
// [/volumes]

using namespace gambol;

namespace {

constexpr float dt = 1.0f / 60;

bool stays_in_the_hall() {
    const float width = 1280;
    const float height = 720;

    // [volumes]
    camera::VolumeSet volumes;
    const Result<camera::VolumeId> hall = volumes.add({.size = {40, 10, 4}, .closed = camera::four_sides});
    const camera::Settings settings{.position_lag_speed = 8.0f};
    camera::State state;
    // [/volumes]

    double right_edge = 0;
    for (Position feet{0, -4, 0}; feet.x < 19; feet.x += 4 * dt) {
        // [volumes]
        // Once a drawn frame, with the target where it is drawn:
        const camera::Output output = update(settings, {.target = feet, .aspect = width / height}, volumes, dt, state);
        // [/volumes]

        // The hall's front face is at z = 2.
        right_edge = point_at(output.view, {1, 0}, static_cast<float>(output.view.pose.position.z - 2)).x;
    }
    std::printf("the hall ends at x = 20, and the view at %.2f\n", right_edge);
    return hall && state.volume == *hall && std::abs(right_edge - 20) < 0.01;
}

bool keeps_before_the_wall() {
    StaticWorld world;  // A wall whose face is at z = 2.
    const Result<BodyId> wall = world.add({BoxShape{{20, 20, 1}}, {{0, 0, 2.5}}});
    const Position feet{};
    const Vec3 facing{0, 0, -1};
    const Vec2 mouse_radians{0.01f, 0};
    const Vec2 stick{0, 1};

    // [orbit]
    const camera::OrbitSettings settings{.distance = 5.0f};
    camera::OrbitState orbit = camera::start_orbit(facing);

    // Once a drawn frame:
    const camera::View view = update(settings, {.target = feet, .look = mouse_radians}, world, dt, orbit);
    const Vec3 move = camera::view_relative(view.pose.rotation, unit_y, stick);
    // [/orbit]

    std::printf("the wall is at z = 2, and the camera at %.2f\n", view.pose.position.z);
    return wall && view.pose.position.z > 1 && view.pose.position.z < 2 && move.z < -0.99f;
}

}  // namespace

int main() { return stays_in_the_hall() && keeps_before_the_wall() ? 0 : 1; }
