#include "expect.h"

#define JOINTS 52

static gambol_handle standard_rig(gambol_joint* joints) {
    gambol_handle rig = 0;
    size_t count = 0;
    OK(gambol_rig_create(&(gambol_rig_description){0}, &rig));
    OK(gambol_rig_joints(rig, joints, JOINTS, &count));
    EXPECT(count == JOINTS);
    return rig;
}

static gambol_vec3 place_of(gambol_handle rig, const char* role, const gambol_transform* model) {
    int32_t joint = -1;
    OK(gambol_rig_role(rig, role, &joint));
    return model[joint].translation;
}

static void walks_in_a_crowd_and_climbs(void) {
    gambol_joint joints[JOINTS];
    const gambol_handle rig = standard_rig(joints);
    const gambol_handle world = floored_world();
    add_box(world, (gambol_position){0, 10, -12}, (gambol_vec3){9, 20, 1}, 0);
    const gambol_member player = {character_with("parkour", (gambol_position){0, 0, 0})};
    gambol_handle animator = 0;
    gambol_handle crowd = 0;
    OK(gambol_animator_create(rig, &animator));
    OK(gambol_crowd_create(world, &crowd));

    gambol_transform model[JOINTS];
    gambol_animator_input input;
    gambol_animator_output output;
    int footsteps = 0;
    for (int tick = 0; tick < 360; ++tick) {
        OK(gambol_crowd_update(crowd, &player, 1));
        const gambol_vec3 move = {0, tick > 280 ? 1 : 0, tick < 220 ? -1 : 0};
        run(player.character, crowd, (gambol_character_input){.move = move, .traverse = tick == 280}, 1);
        OK(gambol_character_animation(player.character, crowd, &input));
        OK(gambol_animator_step(animator, crowd, &input, DT, model, JOINTS, &output));
        footsteps += output.footfalls[0] || output.footfalls[1];
        if (tick == 279) {
            EXPECT(footsteps >= 6 && same(output.state, "idle") && input.self == gambol_crowd_body(0));
            EXPECT_NEAR(place_of(rig, "left_toe", model).y, 0.02, 0.03);
        }
    }
    EXPECT(same(output.state, "climb") && input.hands[0].weight > 0.9f);
    EXPECT_NEAR(input.pose.position.z + place_of(rig, "left_hand", model).z, -11.5, 0.2);
    REFUSED(gambol_animator_step(animator, world, &input, DT, model, 3, NULL), GAMBOL_BAD_VALUE, "count");
}

static void plays_the_games_own_skeleton_and_clip(void) {
    gambol_joint joints[JOINTS];
    int32_t head = -1;
    const gambol_handle standard = standard_rig(joints);
    OK(gambol_rig_role(standard, "head", &head));
    joints[head].name = "noggin";
    gambol_transform bowed[JOINTS];
    for (int joint = 0; joint < JOINTS; ++joint) {
        bowed[joint] = joints[joint].rest;
    }
    bowed[head].rotation = (gambol_quat){0.6f, 0, 0, 0.8f};
    const gambol_clip clip = {"Take 1", 1, bowed, 1};
    gambol_rig_description description = {joints, JOINTS, &clip, 1, NULL, 0, &(gambol_assignment){"bow", "Take 1"}, 1};
    gambol_handle rig = 0;
    REFUSED(gambol_rig_create(&description, &rig), GAMBOL_BAD_VALUE, "head");
    description.roles = &(gambol_assignment){"head", "noggin"};
    description.role_count = 1;
    OK(gambol_rig_create(&description, &rig));

    gambol_handle animator = 0;
    OK(gambol_animator_create(rig, &animator));
    OK(gambol_destroy(rig));
    const gambol_handle world = floored_world();
    gambol_transform pose[JOINTS];
    gambol_animator_output output;
    for (int tick = 0; tick < 30; ++tick) {
        OK(gambol_animator_step(animator, world, &(gambol_animator_input){.state = "bow"}, DT, pose, JOINTS, &output));
    }
    OK(gambol_rig_to_local(standard, pose, pose, JOINTS));
    EXPECT(same(output.state, "bow"));
    EXPECT_NEAR(pose[head].rotation.x, 0.6, 1e-3);
}

static void fits_the_games_own_pose(void) {
    gambol_joint joints[JOINTS];
    const gambol_handle rig = standard_rig(joints);
    const gambol_handle world = floored_world();
    add_box(world, (gambol_position){-1.02, 0.1, 0}, (gambol_vec3){2, 0.2f, 2}, 0);
    gambol_transform rest[JOINTS];
    gambol_transform model[JOINTS];
    for (int joint = 0; joint < JOINTS; ++joint) {
        rest[joint] = joints[joint].rest;
    }
    gambol_handle animator = 0;
    OK(gambol_animator_create(rig, &animator));
    for (int tick = 0; tick < 60; ++tick) {
        OK(gambol_rig_to_model(rig, rest, model, JOINTS));
        OK(gambol_animator_fit(animator, world, &(gambol_animator_input){0}, true, true, DT, model, JOINTS));
    }
    EXPECT_NEAR(place_of(rig, "left_foot", model).y - place_of(rig, "right_foot", model).y, 0.2, 0.01);

    OK(gambol_rig_reach(rig, "right_hand", (gambol_vec3){0.2f, 1.3f, -0.4f}, 1, model, JOINTS));
    EXPECT_NEAR(place_of(rig, "right_hand", model).z, -0.4, 1e-3);
    REFUSED(gambol_rig_reach(rig, "tail", (gambol_vec3){0}, 1, model, JOINTS), GAMBOL_BAD_VALUE, "left_foot");
}

void test_animation(void) {
    walks_in_a_crowd_and_climbs();
    plays_the_games_own_skeleton_and_clip();
    fits_the_games_own_pose();
}
