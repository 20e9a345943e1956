#include <gambol.h>

#include <thread>

#include <gambol/character/moves/dash.hpp>
#include <gambol/character/moves/wall_run.hpp>
#include <gambol/character/parkour.hpp>
#include <gambol/core/snapshot.hpp>
#include <gambol/hover/craft.hpp>
#include <gambol/world/static_world.hpp>

#include "support/allocations.hpp"
#include "support/checks.hpp"

namespace gambol::test {
namespace {

constexpr float dt = 1.0f / 60.0f;
constexpr gambol_pose origin{};

testing::AssertionResult ok(gambol_status status) {
    return status == GAMBOL_OK ? testing::AssertionSuccess() : testing::AssertionFailure() << gambol_last_error();
}

testing::AssertionResult refused(gambol_status status, gambol_status expected, const std::string& words) {
    if (status != expected || std::string(gambol_last_error()).find(words) == std::string::npos) {
        return testing::AssertionFailure() << "status " << status << ", last error: " << gambol_last_error();
    }
    return testing::AssertionSuccess();
}

std::vector<double> get(gambol_handle object, const char* name) {
    std::size_t count = 0;
    EXPECT_TRUE(ok(gambol_get(object, name, nullptr, 0, &count)));
    std::vector<double> numbers(count);
    EXPECT_TRUE(ok(gambol_get(object, name, numbers.data(), count, nullptr)));
    return numbers;
}

gambol_status set(gambol_handle object, const char* name, const std::vector<double>& numbers) {
    const gambol_setting setting{name, numbers.data(), numbers.size()};
    return gambol_configure(object, &setting, 1);
}

std::uint64_t hash_of(gambol_handle object) {
    std::uint64_t hash = 0;
    EXPECT_TRUE(ok(gambol_state_hash(object, &hash)));
    return hash;
}

class CApi : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(ok(gambol_world_create(&world)));
        ASSERT_TRUE(ok(gambol_character_create(&origin, &player)));
        floor = add_box({0, -0.5, 0}, {100, 1, 100});
    }

    gambol_body add_box(gambol_position center, gambol_vec3 size, const gambol_surface& surface = {}) const {
        const gambol_shape shape{.kind = GAMBOL_BOX, .size = size};
        const gambol_pose pose{center};
        gambol_body body = 0;
        EXPECT_TRUE(ok(gambol_world_add(world, &shape, &pose, &surface, &body)));
        return body;
    }

    gambol_character_output run(int steps, const gambol_character_input& input = {}) const {
        gambol_character_output output{};
        for (int step = 0; step < steps; ++step) {
            EXPECT_TRUE(ok(gambol_character_step(player, world, &input, dt, &output)));
        }
        return output;
    }

    gambol_handle world = 0;
    gambol_handle player = 0;
    gambol_body floor = 0;
};

TEST_F(CApi, StepsACharacterToTheSameBitsAsTheLibrary) {
    add_box({0, 0.5, -3}, {6, 1, 0.3f});
    StaticWorld same;
    ASSERT_TRUE(same.add({BoxShape{{100, 1, 100}}, {{0, -0.5, 0}}}));
    ASSERT_TRUE(same.add({BoxShape{{6, 1, 0.3f}}, {{0, 0.5, -3}}}));
    parkour::State state;
    parkour::Cache cache;
    std::string happened;
    for (int tick = 0; tick < 180; ++tick) {
        EventBuffer<character::Event> body_events;
        EventBuffer<parkour::Event> events;
        const bool late = tick > 150;
        parkour::step({}, {.move = {0.1f, 0, -0.9f}, .jump = tick == 100, .crouch = late, .traverse = tick == 40}, same,
                      dt, state, cache, body_events, events);
        const auto output =
            run(1, {.move = {0.1f, 0, -0.9f}, .jump = tick == 100, .traverse = tick == 40, .crouch = late});
        ASSERT_EQ(hash_of(player), hash_fields(state)) << tick;
        ASSERT_EQ(output.pose.position.z, state.body.pose.position.z);
        ASSERT_EQ(output.mode, name_of(state.body.mode));
        for (const gambol_event& event : std::span(output.events, output.event_count)) {
            happened.append(event.type).append(":").append(event.move).append(" ");
        }
    }
    EXPECT_NE(happened.find("move_started:vault"), std::string::npos) << happened;
    EXPECT_NE(happened.find("jumped:none"), std::string::npos) << happened;
    EXPECT_EQ(count_allocations([&] { run(10, {.move = {1, 0, 0}}); }), 0U);
}

TEST_F(CApi, StepsChosenModesToTheSameBitsAndSnapshotsAsAModeSet) {
    using Hero = character::ModeSet<moves::WallRun, parkour::Parkour, moves::Dash>;
    ASSERT_TRUE(ok(gambol_character_create_with(&origin, "wall_run, parkour, dash", &player)));
    add_box({1, 3, -20}, {1, 6, 40});
    StaticWorld same;
    ASSERT_TRUE(same.add({BoxShape{{100, 1, 100}}, {{0, -0.5, 0}}}));
    ASSERT_TRUE(same.add({BoxShape{{1, 6, 40}}, {{1, 3, -20}}}));
    Hero::State state;
    character::Cache cache;
    int steps_on_wall = 0;
    for (int tick = 0; tick < 150; ++tick) {
        Hero::Input input;
        input.body = {.move = {0.2f, 0, -0.95f}, .jump = tick == 60, .sprint = true};
        input.of<moves::Dash>().pressed = tick == 10;
        Hero::Events events;
        Hero::step({}, input, same, dt, state, cache, events);
        const gambol_character_input wish{.move = {0.2f, 0, -0.95f}, .jump = tick == 60, .sprint = true};
        const gambol_modes_input modes{.dash = tick == 10};
        gambol_character_output output;
        ASSERT_TRUE(ok(gambol_character_step_with(player, world, &wish, &modes, dt, &output)));
        ASSERT_EQ(hash_of(player), hash_fields(state)) << tick;
        steps_on_wall += state.is_in<moves::WallRun>() ? 1 : 0;
    }
    EXPECT_GT(steps_on_wall, 10);
    EXPECT_EQ(count_allocations([&] { run(10, {.move = {1, 0, 0}}); }), 0U);
    const std::vector<std::byte> bytes = save_snapshot(state);
    ASSERT_TRUE(ok(gambol_state_load(player, bytes.data(), bytes.size())));
    EXPECT_EQ(hash_of(player), hash_fields(state));
}

TEST_F(CApi, AWarmFrameOfEverySystemAllocatesNothing) {
    gambol_handle crowd = 0, rig = 0, animator = 0, orbit = 0, mapper = 0, weapon = 0, pool = 0;
    const gambol_rig_description standard{};
    const gambol_setting jump{.name = "name", .text = "an action with a long name"};
    ASSERT_TRUE(ok(gambol_crowd_create(world, &crowd)) && ok(gambol_rig_create(&standard, &rig)) &&
                ok(gambol_animator_create(rig, &animator)) && ok(gambol_orbit_create(&orbit)) &&
                ok(gambol_mapper_create(&mapper)) && ok(gambol_append(mapper, "action", &jump, 1)) &&
                ok(gambol_weapon_create(1, &weapon)) && ok(gambol_projectiles_create(8, &pool)));
    int failures = 0;
    const auto frame = [&] {
        const gambol_member member{player};
        const gambol_character_input input{.move = {1, 0, 0}};
        const gambol_orbit_input look{};
        const gambol_position muzzle{0, 3, 0};
        const gambol_weapon_input fire{true, &muzzle, 1};
        gambol_action action;
        gambol_character_output output;
        gambol_animator_input act;
        gambol_orbit_output view;
        std::array<gambol_transform, 52> pose{};
        for (const gambol_status status :
             {gambol_mapper_step(mapper, dt), gambol_mapper_action(mapper, jump.text, &action),
              gambol_crowd_update(crowd, &member, 1), gambol_character_step(player, crowd, &input, dt, &output),
              gambol_character_animation(player, crowd, &act),
              gambol_animator_step(animator, crowd, &act, dt, pose.data(), pose.size(), nullptr),
              gambol_rig_to_local(rig, pose.data(), pose.data(), pose.size()),
              gambol_orbit_update(orbit, crowd, &look, dt, &view), gambol_weapon_step(weapon, pool, &fire, dt, nullptr),
              gambol_projectiles_step(pool, crowd, 0, dt, nullptr)}) {
            failures += status == GAMBOL_OK ? 0 : 1;
        }
    };
    frame();
    frame();
    EXPECT_EQ(count_allocations(frame), 0U);
    EXPECT_EQ(failures, 0) << gambol_last_error();
}

TEST_F(CApi, SetsAndGetsEveryKindOfFieldByName) {
    ASSERT_TRUE(ok(gambol_set_number(player, "walk_speed", 2.5)));
    EXPECT_NEAR(run(60, {.move = {1, 0, 0}}).velocity.x, 2.5f, 1e-4f);
    EXPECT_NEAR(get(player, "state.body.velocity").at(0), 2.5, 1e-4);
    ASSERT_TRUE(ok(gambol_set_text(player, "facing", "none")));
    EXPECT_EQ(get(player, "facing"), std::vector<double>{2});
    ASSERT_TRUE(ok(gambol_set_text(player, "filter.none_of", "water, grab")));
    EXPECT_EQ(get(player, "filter.none_of"), std::vector<double>{17});
    for (const std::vector<double>& plane : {std::vector<double>{0, 0, 1}, {}}) {
        ASSERT_TRUE(ok(set(player, "constraint_plane", plane)));
        EXPECT_EQ(get(player, "constraint_plane"), plane);
    }
    ASSERT_TRUE(ok(set(player, "filter.ignored", {7, 8})));
    ASSERT_TRUE(ok(set(player, "filter.ignored[2]", {static_cast<double>(floor)})));
    EXPECT_EQ(get(player, "filter.ignored").size(), 3U);
    EXPECT_STREQ(run(30).mode, "falling");
}

TEST_F(CApi, ListsSettingsThatAllReadBackAndCanBeSetAgain) {
    gambol_handle camera = 0;
    gambol_handle craft = 0;
    ASSERT_TRUE(ok(gambol_camera_create(&camera)) && ok(gambol_craft_create(&craft)));
    for (const gambol_handle object : {player, camera, craft}) {
        const char* name = nullptr;
        std::size_t index = 0;
        for (; gambol_describe(object, index, &name, nullptr, nullptr) == GAMBOL_OK; ++index) {
            const std::vector<double> numbers = get(object, name);
            ASSERT_TRUE(ok(set(object, name, numbers))) << name;
            ASSERT_EQ(get(object, name), numbers) << name;
        }
        EXPECT_GT(index, 15U);
    }
}

TEST_F(CApi, ChecksSettingsTogetherAndKeepsTheOldOnesOnFailure) {
    EXPECT_TRUE(refused(gambol_set_number(player, "radius", 1.5), GAMBOL_BAD_VALUE, "height"));
    EXPECT_TRUE(refused(gambol_set_number(player, "walk_sped", 1), GAMBOL_BAD_NAME, "walk_sped"));
    EXPECT_TRUE(refused(gambol_set_number(player, "walk_speed", NAN), GAMBOL_BAD_VALUE, "finite"));
    EXPECT_TRUE(refused(gambol_set_number(player, "walk_speed", 1e300), GAMBOL_BAD_VALUE, "finite"));
    EXPECT_TRUE(refused(gambol_set_number(player, "max_slides", 2.5), GAMBOL_BAD_VALUE, "whole"));
    EXPECT_TRUE(refused(gambol_set_number(player, "facing", 9), GAMBOL_BAD_VALUE, "facing"));
    EXPECT_TRUE(refused(gambol_set_text(player, "facing", "left"), GAMBOL_BAD_VALUE, "movement"));
    EXPECT_TRUE(refused(gambol_set_text(player, "radius", "1"), GAMBOL_BAD_VALUE, "takes numbers"));
    EXPECT_TRUE(refused(set(player, "constraint_plane", {0, 1}), GAMBOL_BAD_VALUE, "more numbers"));
    EXPECT_TRUE(refused(set(player, "radius", {1, 1}), GAMBOL_BAD_VALUE, "fewer numbers"));
    for (const char* name :
         {"", ".", "[", "[0]", "radius[0]", "radius.x", "part[1]", "part[-1]", "state.body.height"}) {
        EXPECT_EQ(gambol_set_number(player, name, 1), GAMBOL_BAD_NAME) << name;
    }
    EXPECT_FLOAT_EQ(static_cast<float>(get(player, "radius").at(0)), 0.3f);

    const double sizes[] = {1.5, 4.0};
    const gambol_setting both[] = {{"radius", &sizes[0], 1}, {"height", &sizes[1], 1}};
    ASSERT_TRUE(ok(gambol_configure(player, both, 2)));
    EXPECT_EQ(run(1).height, 4.0f);
}

TEST_F(CApi, RefusesBadHandlesAndValuesAndChangesNothing) {
    run(5);
    const std::uint64_t before = hash_of(player);
    gambol_character_output output{};
    const gambol_character_input idle{};
    const gambol_character_input broken{.move = {NAN, 0, 0}};
    const gambol_pose crooked{.rotation = {1, 1, 1, 1}};
    EXPECT_TRUE(refused(gambol_character_step(world, world, &idle, dt, &output), GAMBOL_BAD_HANDLE, "not a character"));
    EXPECT_TRUE(refused(gambol_character_step(player, 0, &idle, dt, &output), GAMBOL_BAD_HANDLE, "names nothing"));
    EXPECT_TRUE(refused(gambol_character_step(player, world, nullptr, dt, &output), GAMBOL_BAD_VALUE, "input"));
    EXPECT_TRUE(refused(gambol_character_step(player, world, &idle, dt, nullptr), GAMBOL_BAD_VALUE, "output"));
    EXPECT_TRUE(refused(gambol_character_step(player, world, &broken, dt, &output), GAMBOL_BAD_VALUE, "move"));
    EXPECT_TRUE(refused(gambol_character_step(player, world, &idle, 0, &output), GAMBOL_BAD_VALUE, "dt"));
    EXPECT_TRUE(refused(gambol_character_teleport(player, &crooked), GAMBOL_BAD_VALUE, "quaternion"));
    EXPECT_TRUE(refused(gambol_copy(world, player), GAMBOL_BAD_HANDLE, "different kinds"));
    EXPECT_TRUE(refused(gambol_set_number(world, "radius", 1), GAMBOL_BAD_HANDLE, "no settings"));
    EXPECT_TRUE(refused(gambol_set_number(player, nullptr, 1), GAMBOL_BAD_VALUE, "null"));
    EXPECT_TRUE(refused(gambol_world_remove(world, 99), GAMBOL_BAD_VALUE, "not in this world"));
    EXPECT_TRUE(refused(gambol_report_capsule({}, {}, 1), GAMBOL_BAD_VALUE, "only for the callback"));
    EXPECT_EQ(gambol_world_create(nullptr), GAMBOL_BAD_VALUE);
    for (const gambol_shape& shape : {gambol_shape{.kind = 99}, gambol_shape{.kind = GAMBOL_SPHERE, .radius = -1},
                                      gambol_shape{.kind = GAMBOL_MESH, .triangle_count = 1},
                                      gambol_shape{.kind = GAMBOL_CONVEX, .point_count = SIZE_MAX}}) {
        EXPECT_TRUE(refused(gambol_world_add(world, &shape, &origin, nullptr, nullptr), GAMBOL_BAD_VALUE, "shape."));
    }
    EXPECT_EQ(hash_of(player), before);

    ASSERT_TRUE(ok(gambol_destroy(player)));
    EXPECT_EQ(gambol_destroy(player), GAMBOL_BAD_HANDLE);
    EXPECT_EQ(gambol_character_step(player, world, &idle, dt, &output), GAMBOL_BAD_HANDLE);
}

TEST_F(CApi, AddsEveryKindOfShape) {
    const gambol_vec3 points[] = {{-1, 1, -1}, {0, 1, 2}, {1, 1, -1}, {0, 0, 0}};
    const std::uint32_t indices[] = {0, 1, 2};
    const float heights[] = {1, 1, 1, 1};
    for (int kind = GAMBOL_BOX; kind <= GAMBOL_HEIGHT_FIELD; ++kind) {
        const gambol_shape shape{kind, {2, 2, 2}, 1, 2, points, 4, indices, 1, heights, 2, 1};
        gambol_body body = 0;
        gambol_hit hit{};
        ASSERT_TRUE(ok(gambol_world_add(world, &shape, &origin, nullptr, &body)));
        ASSERT_TRUE(ok(gambol_world_cast_ray(world, {0.01, 5, 0.02}, {0, -10, 0}, &hit)));
        EXPECT_EQ(hit.body, body);
        EXPECT_NEAR(hit.point.y, 1.0, 1e-3) << kind;
        ASSERT_TRUE(ok(gambol_world_remove(world, body)));
    }
}

TEST_F(CApi, CarriesACharacterOnAPlatformAndRollsItBack) {
    gambol_handle snapshot = 0;
    ASSERT_TRUE(ok(gambol_character_create(&origin, &snapshot)));
    run(2);
    for (int tick = 1; tick <= 60; ++tick) {
        const gambol_pose pose{{tick / 30.0, -0.5, 0}};
        ASSERT_TRUE(ok(gambol_world_move(world, floor, &pose, dt)));
        ASSERT_NEAR(run(1).pose.position.x, tick / 30.0, 1e-3);
    }
    const gambol_pose still{{2, -0.5, 0}};
    ASSERT_TRUE(ok(gambol_world_move(world, floor, &still, 0)) && ok(gambol_copy(player, snapshot)));
    run(30, {.move = {1, 0, 0}, .jump = true});
    const std::uint64_t later = hash_of(player);
    ASSERT_TRUE(ok(gambol_copy(snapshot, player)));
    EXPECT_NE(hash_of(player), later);
    run(30, {.move = {1, 0, 0}, .jump = true});
    EXPECT_EQ(hash_of(player), later);
}

TEST_F(CApi, SavesAStateAsBytesAndLoadsItIntoAnotherObject) {
    run(2);
    run(10, {.move = {1, 0, 0}, .jump = true});
    std::size_t size = 0;
    ASSERT_TRUE(ok(gambol_state_save(player, nullptr, 0, &size)));
    std::vector<unsigned char> bytes(size);
    EXPECT_TRUE(refused(gambol_state_save(player, bytes.data(), size - 1, &size), GAMBOL_BAD_VALUE, "too small"));
    EXPECT_EQ(bytes, std::vector<unsigned char>(size));
    ASSERT_TRUE(ok(gambol_state_save(player, bytes.data(), bytes.size(), &size)));
    run(60, {.move = {0, 0, 1}});
    const std::uint64_t later = hash_of(player);

    ASSERT_TRUE(ok(gambol_character_create(&origin, &player)));
    ASSERT_TRUE(ok(gambol_state_load(player, bytes.data(), size)));
    run(60, {.move = {0, 0, 1}});
    EXPECT_EQ(hash_of(player), later);

    EXPECT_TRUE(refused(gambol_state_load(player, bytes.data(), size - 1), GAMBOL_BAD_VALUE, "cut short"));
    EXPECT_TRUE(refused(gambol_state_load(player, nullptr, size), GAMBOL_BAD_VALUE, "must not be null"));
    EXPECT_TRUE(refused(gambol_state_save(player, bytes.data(), size, nullptr), GAMBOL_BAD_VALUE, "must not be null"));
    EXPECT_TRUE(refused(gambol_state_load(world, bytes.data(), size), GAMBOL_BAD_HANDLE, "has no state"));
    EXPECT_TRUE(refused(gambol_state_save(world, nullptr, 0, &size), GAMBOL_BAD_HANDLE, "has no state"));
    EXPECT_EQ(hash_of(player), later);

    for (const auto create : {gambol_camera_create, gambol_craft_create}) {
        gambol_handle other = 0;
        ASSERT_TRUE(ok(create(&other)));
        EXPECT_TRUE(refused(gambol_state_load(other, bytes.data(), bytes.size()), GAMBOL_BAD_VALUE, "another kind"));
        std::vector<unsigned char> own(4096);
        ASSERT_TRUE(ok(gambol_state_save(other, own.data(), own.size(), &size)));
        EXPECT_TRUE(ok(gambol_state_load(other, own.data(), size)));
    }
}

TEST_F(CApi, GivesABodyPartsWhereThereIsRoom) {
    add_box({-1.5, 5, 0}, {1, 10, 4});
    add_box({1.5, 5, 0}, {1, 10, 4});
    run(2);
    const gambol_capsule wing{{-2, 1, 0}, {2, 1, 0}, 0.25f};
    const gambol_capsule flat{};
    EXPECT_TRUE(refused(gambol_character_set_parts(player, world, &wing, 1), GAMBOL_BLOCKED, "part[0]"));
    EXPECT_TRUE(refused(gambol_character_set_parts(player, world, &flat, 1), GAMBOL_BAD_VALUE, "part[0].radius"));
    const gambol_pose outside{{0, 0, 6}};
    ASSERT_TRUE(ok(gambol_character_teleport(player, &outside)));
    ASSERT_TRUE(ok(gambol_character_set_parts(player, world, &wing, 1)));
    EXPECT_NEAR(run(120, {.move = {0, 0, -1}, .fly = true}).pose.position.z, 2.26, 0.011);
}

TEST_F(CApi, FollowsATargetThroughCameraVolumes) {
    gambol_handle volumes = 0;
    gambol_handle room = 0;
    gambol_handle camera = 0;
    const double center[] = {20, 0, 0};
    const double fov = 40;
    const gambol_setting settings[] = {{"center", center, 3}, {"fov", &fov, 1}, {.name = "transition", .text = "cut"}};
    ASSERT_TRUE(ok(gambol_volume_set_create(&volumes)) && ok(gambol_camera_create(&camera)));
    ASSERT_TRUE(ok(gambol_volume_create(volumes, settings, 3, &room)));
    const auto view_at = [&](double x) {
        const gambol_camera_input input{.target = {x, 0, 0}};
        gambol_view view{};
        EXPECT_TRUE(ok(gambol_camera_update(camera, volumes, world, &input, dt, &view)));
        return view;
    };
    EXPECT_EQ(view_at(14.5).fov, 60.0f);
    EXPECT_NEAR(view_at(14.5).pose.position.z, 10.0, 1e-5);
    const gambol_view inside = view_at(15.5);
    EXPECT_TRUE(inside.volume == room && inside.cut && inside.fov == 40.0f);
    EXPECT_TRUE(refused(gambol_set_number(room, "fov", 200), GAMBOL_BAD_VALUE, "fov"));
    ASSERT_TRUE(ok(gambol_set_number(room, "fov", 30)));
    EXPECT_EQ(view_at(15.5).fov, 30.0f);
    ASSERT_TRUE(ok(gambol_volume_attach(room, add_box({-20, 0, 0}, {1, 1, 1}))));
    EXPECT_EQ(view_at(0).volume, room);
    ASSERT_TRUE(ok(gambol_destroy(room)));
    EXPECT_EQ(view_at(0).volume, 0U);
}

/// A host with a floor made of every kind of piece, and one dynamic body.
struct Host {
    gambol_collider ground{.body = 1};
    gambol_collider crate{.body = 2, .pose = {{0, 1.5, 0}}, .motion = GAMBOL_DYNAMIC, .mass = 400};

    gambol_handle open() {
        const gambol_world_callbacks callbacks{
            [](void* user, const gambol_position*, const gambol_position*) {
                const gambol_collider broken{.body = 3, .pose = {{NAN, 0, 0}}};
                EXPECT_EQ(gambol_report_collider(&broken), GAMBOL_BAD_VALUE);
                EXPECT_EQ(gambol_report_capsule({}, {}, 1), GAMBOL_BAD_VALUE);
                EXPECT_TRUE(ok(gambol_report_collider(&static_cast<Host*>(user)->ground)));
                EXPECT_TRUE(ok(gambol_report_collider(&static_cast<Host*>(user)->crate)));
            },
            [](void*, gambol_body body, const gambol_vec3*, const gambol_vec3*) { report(body); },
            [](void* user, gambol_body body, gambol_collider* collider) {
                *collider = body == 1 ? static_cast<Host*>(user)->ground : static_cast<Host*>(user)->crate;
                return body <= 2;
            },
            this};
        gambol_handle world = 0;
        EXPECT_TRUE(ok(gambol_world_create_custom(&callbacks, &world)));
        return world;
    }

    static void report(gambol_body body) {
        if (body == 2) {
            EXPECT_TRUE(ok(gambol_report_box({}, {}, {1, 1, 1})));
            return;
        }
        const gambol_vec3 floor[] = {{-50, 0, -50}, {0, 0, 50}, {50, 0, -50}};
        const gambol_vec3 a{9, 0, -1};
        const gambol_vec3 b{11, 0, -1};
        const gambol_vec3 c{10, 0, 1};
        const gambol_vec3 top{10, 3, 0};
        const gambol_vec3 faces[] = {a, b, c, a, top, b, b, top, c, c, top, a};
        EXPECT_TRUE(ok(gambol_report_triangles(floor, 1)) && ok(gambol_report_convex(faces, 4)));
        EXPECT_TRUE(ok(gambol_report_capsule({13, 0, 0}, {13, 1, 0}, 1)));
        EXPECT_TRUE(ok(gambol_report_cylinder({16, 0, 0}, {16, 1, 0}, 1)));
    }
};

TEST_F(CApi, SeesTheHostsWorldAndPushesItsLooseBodies) {
    Host host;
    host.crate.pose.position = {0, 0.5, -2};
    world = host.open();
    for (const auto& [x, height] : {std::pair{5.0, 0.0}, {10.0, 3.0}, {13.0, 2.0}, {16.0, 1.0}}) {
        gambol_hit hit{};
        ASSERT_TRUE(ok(gambol_world_cast_ray(world, {x, 5, 0.0001}, {0, -10, 0}, &hit)));
        EXPECT_NEAR(hit.point.y, height, 1e-3) << x;
    }
    const gambol_character_output output = run(60, {.move = {0, 0, -1}});
    EXPECT_EQ(output.ground, 1U);
    ASSERT_EQ(output.impulse_count, 1U);
    EXPECT_EQ(output.impulses[0].body, 2U);
    EXPECT_LT(output.impulses[0].impulse.z, 0.0f);
    EXPECT_TRUE(refused(gambol_world_remove(world, 1), GAMBOL_BAD_HANDLE, "gambol_world_create"));
}

TEST_F(CApi, HoldsAHostsCraftAtItsRideHeight) {
    Host host;
    gambol_handle craft = 0;
    const gambol_handle hosts = host.open();
    ASSERT_TRUE(ok(gambol_craft_create(&craft)));
    gambol_craft_output output{};
    const gambol_craft_input input{.body = 2};
    for (int tick = 0; tick < 400; ++tick) {
        host.crate.linear_velocity.y -= 9.8f * dt;
        host.crate.pose.position.y += host.crate.linear_velocity.y * dt;
        ASSERT_TRUE(ok(gambol_craft_step(craft, hosts, &input, dt, &output)));
        host.crate.linear_velocity.y += output.linear_impulse.y / host.crate.mass;
    }
    EXPECT_TRUE(output.supported);
    EXPECT_NEAR(host.crate.pose.position.y, hover::ride_height({}), 0.02);
    EXPECT_TRUE(refused(gambol_craft_step(craft, world, &input, dt, &output), GAMBOL_BAD_VALUE, "dynamic"));
}

TEST_F(CApi, StepsCharactersOnSeveralThreadsEachWithItsOwnError) {
    const auto walk = [&](std::uint64_t& hash) {
        gambol_handle own = 0;
        gambol_character_output output{};
        const gambol_character_input input{.move = {1, 0, 0}};
        EXPECT_STREQ(gambol_last_error(), "");
        EXPECT_TRUE(ok(gambol_character_create(&origin, &own)));
        for (int tick = 0; tick < 200; ++tick) {
            EXPECT_TRUE(ok(gambol_character_step(own, world, &input, dt, &output)));
        }
        hash = hash_of(own);
        EXPECT_TRUE(ok(gambol_destroy(own)));
    };
    EXPECT_EQ(gambol_destroy(0), GAMBOL_BAD_HANDLE);
    std::uint64_t first = 0;
    std::uint64_t second = 1;
    {
        const std::jthread one(walk, std::ref(first));
        const std::jthread other(walk, std::ref(second));
    }
    EXPECT_EQ(first, second);
}

TEST(CSpaces, ConvertAsTheLibraryDoes) {
    const gambol_space unreal{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, 100};
    const gambol_pose ours = gambol_pose_from(unreal, {{100, 200, 300}, {0, 0, 0.6f, 0.8f}});
    EXPECT_TRUE(ours.position.x == 2 && ours.position.y == 3 && ours.position.z == -1 && ours.rotation.y == -0.6f);
    EXPECT_EQ(gambol_pose_to(unreal, ours).position.x, 100.0);
    EXPECT_EQ(gambol_vector_from(unreal, {100, 0, 0}).z, -1.0f);
    EXPECT_EQ(gambol_vector_to(unreal, {0, 1, 0}).z, 100.0f);
    EXPECT_EQ(gambol_direction_from(unreal, {0, 0, 1}).y, 1.0f);
    EXPECT_EQ(gambol_direction_to(unreal, {1, 0, 0}).y, 1.0f);
    EXPECT_EQ(gambol_spin_from(unreal, {0, 0, 1}).y, -1.0f);
    EXPECT_EQ(gambol_spin_to(unreal, {0, 1, 0}).z, -1.0f);
}

}  // namespace
}  // namespace gambol::test
