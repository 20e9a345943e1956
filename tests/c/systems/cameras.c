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

void test_cameras(void) {
    orbits_and_keeps_out_of_a_wall();
    shakes();
}
