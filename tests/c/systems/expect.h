/* What the tests that are written in C share. A failed check names its line, and ends the program. */

#ifndef GAMBOL_TESTS_EXPECT_H
#define GAMBOL_TESTS_EXPECT_H

#include <gambol.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DT (1.0f / 60)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define EXPECT(claim) expect((claim), #claim, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == GAMBOL_OK)
#define REFUSED(call, status, words) EXPECT((call) == (status) && strstr(gambol_last_error(), (words)) != NULL)
#define EXPECT_NEAR(value, wanted, tolerance) expect_near((value), (wanted), (tolerance), #value, __FILE__, __LINE__)

static inline void expect(bool holds, const char* claim, const char* file, int line) {
    if (!holds) {
        printf("%s:%d: failed: %s\nlast error: %s\n", file, line, claim, gambol_last_error());
        exit(1);
    }
}

static inline void expect_near(double value, double wanted, double tolerance, const char* name, const char* file,
                               int line) {
    if (!(fabs(value - wanted) <= tolerance)) {
        printf("%s:%d: %s is %g, not %g\n", file, line, name, value, wanted);
        exit(1);
    }
}

static inline bool same(const char* text, const char* wanted) { return text != NULL && strcmp(text, wanted) == 0; }

static inline double number(gambol_handle object, const char* name) {
    double value = NAN;
    OK(gambol_get(object, name, &value, 1, NULL));
    return value;
}

static inline uint64_t hash_of(gambol_handle object) {
    uint64_t hash = 0;
    OK(gambol_state_hash(object, &hash));
    return hash;
}

/* Sends the state of `from` to `to` as bytes. */
static inline void send_state(gambol_handle from, gambol_handle to) {
    static char bytes[1 << 16];
    size_t size = 0;
    EXPECT(hash_of(from) != hash_of(to));
    OK(gambol_state_save(from, bytes, sizeof bytes, &size));
    OK(gambol_state_load(to, bytes, size));
    EXPECT(hash_of(from) == hash_of(to));
}

static inline gambol_body add_box(gambol_handle world, gambol_position center, gambol_vec3 size, uint64_t tags) {
    const gambol_shape shape = {.kind = GAMBOL_BOX, .size = size};
    gambol_body body = 0;
    OK(gambol_world_add(world, &shape, &(gambol_pose){.position = center}, &(gambol_surface){.tags = tags}, &body));
    return body;
}

/* Its body 1 is a floor at a height of 0. */
static inline gambol_handle floored_world(void) {
    gambol_handle world = 0;
    OK(gambol_world_create(&world));
    add_box(world, (gambol_position){0, -0.5, 0}, (gambol_vec3){200, 1, 200}, 0);
    return world;
}

static inline gambol_handle character_with(const char* modes, gambol_position start) {
    gambol_handle character = 0;
    OK(gambol_character_create_with(&(gambol_pose){.position = start}, modes, &character));
    return character;
}

static inline gambol_character_output run(gambol_handle character, gambol_handle world, gambol_character_input input,
                                          int steps) {
    gambol_character_output output = {0};
    for (int step = 0; step < steps; ++step) {
        OK(gambol_character_step(character, world, &input, DT, &output));
    }
    return output;
}

void test_characters(void);
void test_surfaces(void);
void test_cameras(void);
void test_animation(void);
void test_input(void);
void test_combat(void);
void test_prediction(void);
void test_vr(void);

#endif
