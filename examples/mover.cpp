// The mover alone, with no character over it: a drone flies at a wall at an angle, and slides along it.

#include <array>
#include <cstdio>

#include <gambol/mover.hpp>

using namespace gambol;

int main() {
    StaticWorld world;  // A wall whose face is at z = -2.
    const Result<BodyId> wall = world.add({BoxShape{{40, 10, 1}}, {{0, 0, -2.5}}});

    // [move]
    const std::array<Capsule, 1> parts{{{{-0.5f, 0, 0}, {0.5f, 0, 0}, 0.2f}}};
    const mover::Body body{parts};
    const QueryFilter filter;
    mover::Cache cache;
    Pose pose;

    // Each tick:
    mover::Scene scene(world, filter, {.body = body, .pose = pose}, cache);
    const mover::MoveResult moved = mover::move(body, pose, {.travel = {3, 0, -3}}, scene);
    pose = moved.pose;
    // [/move]

    std::printf("slid to %.2f %.2f\n", pose.position.x, pose.position.z);
    const bool slid = std::abs(pose.position.x - 3) < 0.01 && std::abs(pose.position.z + 1.79) < 0.01;
    return wall && slid && moved.blockers[0].body == *wall ? 0 : 1;
}
