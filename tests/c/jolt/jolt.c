#include <gambol/c/jolt.h>

#include "../systems/expect.h"

#define PLAYER_LAYER 3
#define X 0
#define Y 1

void* host_system(void);
/* A cube, which is static if it has no mass. Returns its Jolt id. */
uint32_t host_add_box(float size, float x, float y, float mass);
void host_step(float dt);
double host_coordinate(uint32_t id, unsigned axis);
uint32_t host_body_count(void);

static void read_material(void* user, gambol_body body, const void* jolt_material, uint32_t triangle_user_data,
                          gambol_material* material) {
    material->has_material = jolt_material != NULL && triangle_user_data == 0 && body == *(const gambol_body*)user;
    material->material = 6;
}

static void pushes_a_crate_and_has_a_proxy(gambol_handle world, gambol_body floor) {
    const uint32_t crate = host_add_box(1, 2, 0.5f, 10);
    const gambol_handle player = character_with("", (gambol_position){0, 0, 0});
    gambol_handle proxy = 0;
    gambol_body proxy_body = 0;
    OK(gambol_jolt_proxy_create(world, player, PLAYER_LAYER, 0, &proxy, &proxy_body));
    OK(gambol_jolt_read_materials(world, read_material, &floor));
    gambol_character_output output = {0};
    for (int tick = 0; tick < 90; ++tick) {
        host_step(DT);
        output = run(player, world, (gambol_character_input){.move = {1, 0, 0}}, 1);
        OK(gambol_jolt_apply(world, output.impulses, output.impulse_count));
        OK(gambol_jolt_proxy_follow(proxy));
    }
    EXPECT(output.ground == floor && number(player, "state.body.ground.surface.material") == 6);
    EXPECT(output.pose.position.x > 2 && host_coordinate(crate, X) > output.pose.position.x);
    EXPECT_NEAR(host_coordinate(gambol_jolt_id(proxy_body), X), output.pose.position.x, 0.1);
    OK(gambol_jolt_read_materials(world, NULL, NULL));

    const uint32_t bodies = host_body_count();
    OK(gambol_destroy(proxy));
    EXPECT(host_body_count() == bodies - 1);
    OK(gambol_world_set_belt(world, floor, (gambol_vec3){0, 0, 2}));
    EXPECT_NEAR(run(player, world, (gambol_character_input){0}, 60).velocity.z, 2, 1e-3);
    OK(gambol_world_forget(world, floor));
}

static void pushes_only_through_apply(gambol_handle world) {
    const uint32_t crate = host_add_box(1, -9, 0.5f, 10);
    const gambol_impulse throws[] = {{gambol_jolt_body(crate), {-9, 0.5, 0}, {0, 50, 0}}, {1, {NAN, 0, 0}}};
    REFUSED(gambol_jolt_apply(world, throws, 2), GAMBOL_BAD_VALUE, "point");
    OK(gambol_jolt_apply(world, throws, 1));
    host_step(0.1f);
    EXPECT_NEAR(host_coordinate(crate, Y), 0.9, 0.05);
}

static void holds_a_craft_up(gambol_handle world) {
    const uint32_t hull = host_add_box(1, -20, 0.6f, 300);
    const gambol_craft_input input = {.body = gambol_jolt_body(hull)};
    gambol_handle craft = 0;
    gambol_craft_output output = {0};
    OK(gambol_craft_create(&craft));
    for (int tick = 0; tick < 240; ++tick) {
        OK(gambol_craft_step(craft, world, &input, DT, &output));
        OK(gambol_jolt_apply_craft(world, input.body, &output));
        host_step(DT);
    }
    EXPECT(output.supported && host_coordinate(hull, Y) > 0.8);
}

int main(void) {
    const gambol_body floor = gambol_jolt_body(host_add_box(100, 0, -50, 0));
    gambol_handle world = 0;
    REFUSED(gambol_jolt_world_create(NULL, PLAYER_LAYER, &world), GAMBOL_BAD_VALUE, "system");
    OK(gambol_jolt_world_create(host_system(), PLAYER_LAYER, &world));
    EXPECT(gambol_jolt_body(gambol_jolt_id(0)) == 0);
    pushes_a_crate_and_has_a_proxy(world, floor);
    pushes_only_through_apply(world);
    holds_a_craft_up(world);
    /* The world is left undestroyed, as a game may leave it at exit. */
    return 0;
}
