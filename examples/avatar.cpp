// A tracked player walks 3 m with a ball in the right hand. An avatar gives them legs, arms and fingers.

#include <cstdio>

// [avatar]
#include <gambol/animation.hpp>
// [/avatar]

using namespace gambol;

int main() {
    StaticWorld world;
    const Result<BodyId> ball = world.add({SphereShape{0.04f}, {{0.15, 1.2, -0.3}}});
    const Result<animation::Rig> rig = animation::make_rig(animation::standard_skeleton());
    if (!world.add({BoxShape{{40, 1, 40}}, {{0, -0.5, 0}}}) || !ball || !rig) {
        return 1;
    }

    // [avatar]
    animation::Avatar avatar(*rig);
    // [/avatar]

    const float dt = 1.0f / 90;
    const Vec3 velocity{0, 0, -1.5f};
    Position feet;
    Pose ball_pose;
    int frames_on_one_foot = 0;
    for (int frame = 0; frame < 180; ++frame) {
        feet += velocity * dt;
        const Pose head{feet + Vec3{0, 1.7f, 0}};
        const Pose left{feet + Vec3{-0.25f, 1.2f, -0.3f}};
        const Pose right{feet + Vec3{0.25f, 1.2f, -0.3f}};
        ball_pose = {right.position - unit_x * 0.1f};

        // [avatar]
        // Each drawn frame, with the poses as they are drawn:
        const animation::Grasp empty{.pose = left, .curls = animation::curled(0.2f, 0.1f, 0.3f)};
        const animation::Grasp holding{
            .pose = right, .curls = animation::curled(1, 1, 1), .held = *ball, .held_pose = ball_pose};
        avatar.step({.head = head, .hands = {empty, holding}, .ground = feet, .velocity = velocity}, world, dt);
        // [/avatar]
        frames_on_one_foot += avatar.planted()[0] != avatar.planted()[1] ? 1 : 0;
    }

    const Vec3 knuckle = avatar.pose()[find_joint(rig->skeleton, "middle_03_r")].translation;
    const float from_middle = distance(to_world(avatar.frame(), knuckle), ball_pose.position);
    std::printf("%d frames on one foot, and a finger %.3f m from the ball's middle\n", frames_on_one_foot, from_middle);
    return frames_on_one_foot > 90 && from_middle > 0.045f && from_middle < 0.065f ? 0 : 1;
}
