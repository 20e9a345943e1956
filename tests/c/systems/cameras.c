#include "expect.h"

static void orbits_and_keeps_out_of_a_wall(void) {
    const gambol_handle world = floored_world();
    add_box(world, (gambol_position){-2.5, 5, 0}, (gambol_vec3){1, 10, 20}, 0);
    gambol_handle orbit = 0;
    gambol_handle other = 0;
    OK(gambol_orbit_create(&orbit));
    OK(gambol_orbit_create(&other));
    OK(gambol_set_number(orbit, "distance", 6));
    OK(gambol_orbit_restart(orbit, (gambol_vec3){0}, (gambol_vec3){0}, 0));

    gambol_orbit_output output;
    OK(gambol_orbit_update(orbit, world, &(gambol_orbit_input){0}, DT, &output));
    EXPECT_NEAR(output.view.pose.position.z, 6, 1e-3);
    EXPECT(output.view.fov > 0 && output.right.x > 0.999f);

    OK(gambol_orbit_update(orbit, world, &(gambol_orbit_input){.look_right = 1.5707963f}, DT, &output));
    EXPECT_NEAR(output.forward.x, 1, 1e-4);
    EXPECT(output.boom < 2 && output.view.pose.position.x > -2 && output.view.pose.position.x < -1);
    send_state(orbit, other);
    REFUSED(gambol_orbit_update(orbit, world, &(gambol_orbit_input){.look_up = NAN}, DT, &output), GAMBOL_BAD_VALUE,
            "look");
    REFUSED(gambol_orbit_update(world, world, &(gambol_orbit_input){0}, DT, &output), GAMBOL_BAD_HANDLE, "an orbit");
}

static void shakes(void) {
    gambol_handle cameras[2];
    gambol_view views[2];
    OK(gambol_camera_create(&cameras[0]));
    OK(gambol_camera_create(&cameras[1]));
    OK(gambol_camera_shake(cameras[1], &(gambol_shake){.radius = 100, .move = 0.5f, .frequency = 14, .duration = 1}));
    REFUSED(gambol_camera_shake(cameras[0], &(gambol_shake){0}), GAMBOL_BAD_VALUE, "radius");
    double most = 0;
    for (int frame = 0; frame < 10; ++frame) {
        OK(gambol_camera_update(cameras[0], 0, 0, &(gambol_camera_input){0}, DT, &views[0]));
        OK(gambol_camera_update(cameras[1], 0, 0, &(gambol_camera_input){0}, DT, &views[1]));
        most = fmax(most, fabs(views[1].pose.position.x - views[0].pose.position.x));
    }
    EXPECT(most > 0.02 && most <= 0.5);
}

static void blends_from_the_orbit_to_the_games_own_view(void) {
    const gambol_handle world = floored_world();
    gambol_handle orbit = 0;
    gambol_handle director = 0;
    OK(gambol_orbit_create(&orbit));
    OK(gambol_director_create(&director));
    OK(gambol_set_number(director, "blend_time", 0.5));
    const gambol_view own = {.pose = {{8, 3, 0}}, .fov = 40, .near_plane = 0.1f, .far_plane = 100};
    const gambol_candidate cameras[] = {{1, 0, orbit}, {2, 5, 0, own}};
    gambol_view view;
    REFUSED(gambol_director_update(director, world, &(gambol_director_input){cameras, 1}, DT, &view), GAMBOL_BAD_VALUE,
            "not been updated");

    gambol_orbit_output output;
    gambol_shot shot;
    OK(gambol_orbit_update(orbit, world, &(gambol_orbit_input){0}, DT, &output));
    OK(gambol_director_update(director, world, &(gambol_director_input){cameras, 1}, DT, &view));
    OK(gambol_camera_shot(director, &shot));
    EXPECT(view.pose.position.z == output.view.pose.position.z && shot.target_opacity == 1);
    for (int frame = 0; frame < 40; ++frame) {
        OK(gambol_director_update(director, world, &(gambol_director_input){cameras, 2}, DT, &view));
        EXPECT(frame != 15 || (view.blending && view.pose.position.x > 1 && view.pose.position.x < 7.9));
    }
    EXPECT(!view.blending && view.pose.position.x == 8 && view.fov == 40 && number(director, "state.live") == 2);
}

void test_cameras(void) {
    blends_from_the_orbit_to_the_games_own_view();
    orbits_and_keeps_out_of_a_wall();
    shakes();
}
