#include "expect.h"

static const gambol_character_input idle = {0};

static double material_under(gambol_handle world, double x) {
    const gambol_handle player = character_with("", (gambol_position){x, 0, 0});
    run(player, world, idle, 2);
    return number(player, "state.body.ground.surface.material");
}

static void expect_a_belt_to_carry(gambol_handle world) {
    const gambol_handle player = character_with("", (gambol_position){0, 0, 0});
    OK(gambol_world_set_belt(world, 1, (gambol_vec3){2, 0, 0}));
    OK(gambol_world_set_surface(world, 1, &(gambol_surface){.material = 7}));
    EXPECT_NEAR(run(player, world, idle, 60).velocity.x, 2, 1e-3);
    gambol_surface surface;
    gambol_vec3 belt;
    OK(gambol_world_surface_at(world, 1, (gambol_position){0, 0, 0}, &surface, &belt));
    EXPECT(surface.material == 7 && belt.x == 2);
    REFUSED(gambol_world_set_belt(world, 9, belt), GAMBOL_BAD_VALUE, "body is not in this world");
}

static void gives_each_triangle_its_material(void) {
    const gambol_vec3 points[] = {{-9, 0, 0}, {0, 0, 9}, {0, 0, -9}, {9, 0, 0}};
    const uint32_t indices[] = {0, 1, 2, 1, 3, 2};
    const gambol_shape mesh = {
        .kind = GAMBOL_MESH, .points = points, .point_count = 4, .indices = indices, .triangle_count = 2};
    const gambol_material table[] = {{0},
                                     {.has_friction = true, .has_material = true, .friction = 0.05f, .material = 4}};
    uint32_t by_triangle[] = {0, 1};
    const gambol_mesh_materials materials = {table, COUNT(table), by_triangle};
    gambol_handle world = 0;
    gambol_body body = 0;
    OK(gambol_world_create(&world));
    OK(gambol_world_add_mesh(world, &mesh, &materials, &(gambol_pose){0}, &(gambol_surface){.material = 3}, &body));
    EXPECT(material_under(world, -3) == 3 && material_under(world, 3) == 4);
    gambol_surface ice;
    OK(gambol_world_surface_at(world, body, (gambol_position){3, 0, 0}, &ice, NULL));
    EXPECT(ice.friction == 0.05f);
    by_triangle[1] = 2;
    REFUSED(gambol_world_add_mesh(world, &mesh, &materials, &(gambol_pose){0}, NULL, NULL), GAMBOL_BAD_VALUE,
            "materials");
}

/* The host's world is one floor, whose right half is of material 5. */
/* NOLINTBEGIN(misc-unused-parameters): C99 needs each parameter named. */

static void host_colliders(void* user, const gambol_position* min, const gambol_position* max) {
    OK(gambol_report_collider(&(gambol_collider){.body = 1}));
}

static void host_geometry(void* user, gambol_body body, const gambol_vec3* min, const gambol_vec3* max) {
    OK(gambol_report_box((gambol_vec3){0, -0.5f, 0}, (gambol_quat){0}, (gambol_vec3){50, 1, 50}));
}

static bool host_find(void* user, gambol_body body, gambol_collider* collider) { return body == 1; }

static void host_material(void* user, gambol_body body, const gambol_position* point, gambol_material* material) {
    material->has_material = point->x > 0;
    material->material = *(const uint32_t*)user;
}

/* NOLINTEND(misc-unused-parameters) */

static void asks_the_host_for_materials_and_notes_its_belts(void) {
    uint32_t right_half = 5;
    gambol_handle world = 0;
    OK(gambol_world_create_custom(&(gambol_world_callbacks){host_colliders, host_geometry, host_find, &right_half},
                                  &world));
    expect_a_belt_to_carry(world);
    OK(gambol_world_forget(world, 1));
    OK(gambol_world_read_materials(world, host_material));
    EXPECT(material_under(world, -3) == 0 && material_under(world, 3) == 5);
}

void test_surfaces(void) {
    expect_a_belt_to_carry(floored_world());
    gives_each_triangle_its_material();
    asks_the_host_for_materials_and_notes_its_belts();
}
