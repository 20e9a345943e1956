#include <cstring>

#include <gambol/core/random.hpp>
#include <gambol/world/static_world.hpp>

#include "io/gltf_sample.hpp"

namespace gambol::test {
namespace {

constexpr const char* floor_in_base64 =
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAEBAAAAAQAAAAAAAAEBAAAAAQAAAAAAAAAAAAAABAAIAAAACAAMA";

TEST(Gltf, EveryContainerGivesTheSameTriangles) {
    const Gltf file;
    const std::vector<Triangle> expected = triangles_of(*file.load());
    ASSERT_EQ(expected, (std::vector<Triangle>{{{}, {0, 0, 3}, {2, 0, 3}}, {{}, {2, 0, 3}, {2, 0, 0}}}));

    const ScratchFolder folder;
    folder.write("dätä 1.bin", file.data);
    const std::string forms[] = {
        file.json(std::string("data:application\\/octet-stream;base64,") + floor_in_base64),
        file.json("d%C3%A4t%C3%A4%201.bin"), "\xef\xbb\xbf\r\n" + file.json("dätä 1.bin") + "\r\n",
        replaced(file.json("dätä 1.bin"), "\"count\":4", "\"count\":4.0,\"sparse\":null"), file.glb(file.json())};
    for (const std::string& bytes : forms) {
        const Result<io::Level> level = io::load_level(folder.write("Level.GLTF", bytes));
        ASSERT_TRUE(succeeded(level));
        EXPECT_EQ(triangles_of(*level), expected);
    }
}

TEST(Gltf, EveryLayoutOfVerticesGivesTheSameFloor) {
    const auto positions = [](const std::string& rest) { return R"({"type":"VEC3","count":4,)" + rest + "}"; };
    const std::string fan = R"({"attributes":{"POSITION":0},"mode":6})";
    const std::string floats = positions(R"("bufferView":0,"componentType":5126)");
    const Gltf layouts[] = {
        {.primitive = fan},
        {.primitive = R"({"attributes":{"POSITION":0},"mode":5})",
         .data = bytes_of<float>({0, 0, 0, 0, 0, 3, 2, 0, 0, 2, 0, 3})},
        {.accessors = floats + R"(,{"bufferView":1,"byteOffset":1,"componentType":5121,"count":6,"type":"SCALAR"})",
         .data = Gltf{}.data.substr(0, 48) + bytes_of<std::uint8_t>({9, 0, 1, 2, 0, 2, 3, 9, 9, 9, 9, 9})},
        {.primitive = fan,
         .accessors = positions(R"("bufferView":0,"byteOffset":4,"componentType":5126)"),
         .views = R"({"buffer":0,"byteLength":64,"byteStride":16})",
         .data = bytes_of<float>({9, 0, 0, 0, 9, 0, 0, 3, 9, 2, 0, 3, 9, 2, 0, 0})},
        {.nodes = R"([{"mesh":0,"scale":[-2,1,-3]}])",
         .primitive = fan,
         .accessors = positions(R"("bufferView":0,"componentType":5120,"normalized":true)"),
         .views = R"({"buffer":0,"byteLength":16,"byteStride":4})",
         .data = bytes_of<std::int8_t>({0, 0, 0, 9, 0, 0, -127, 9, -128, 0, -127, 9, -127, 0, 0, 9}),
         .more = R"("extensionsRequired":["KHR_mesh_quantization","KHR_texture_basisu"],)"},
        {.primitive = fan,
         .accessors = positions(R"("componentType":5126,"sparse":{"count":3,"values":{"bufferView":0,"byteOffset":12},
                                   "indices":{"bufferView":1,"componentType":5125}})"),
         .data = Gltf{}.data.substr(0, 48) + bytes_of<std::uint32_t>({1, 2, 3})},
        {.primitive = fan,
         .accessors = positions(R"("bufferView":0,"componentType":5126,"sparse":{"count":1,"values":{"bufferView":1},
                                   "indices":{"bufferView":2,"componentType":5121}})"),
         .views = Gltf{}.views + R"(,{"buffer":0,"byteOffset":60,"byteLength":1})",
         .data = bytes_of<float>({0, 0, 0, 0, 0, 3, 7, 7, 7, 2, 0, 0, 2, 0, 3}) + bytes_of<std::uint32_t>({2})},
    };
    for (const Gltf& layout : layouts) {
        const Result<io::Level> level = layout.load();
        ASSERT_TRUE(succeeded(level)) << layout.json();
        EXPECT_NEAR(area_facing_up(*level), 6.0f, 1e-5f) << layout.json();
        EXPECT_TRUE(within(1e-5f, level->bounds.min, {0, 0, 0})) << layout.json();
        EXPECT_TRUE(within(1e-5f, level->bounds.max, {2, 0, 3})) << layout.json();
    }
}

TEST(Gltf, NestedTransformsWithShearAndMirrorsPlaceEachVertexAndKeepTheOutside) {
    Random random{7};
    for (int trial = 0; trial < 40; ++trial) {
        std::array<Vec3, 4> points{{{}, {0, 0, 3}, {2, 0, 3}, unit_y}};  // A triangle, and a point in front of it.
        std::string nodes = R"([{"mesh":0,)";
        for (int depth = 0; depth < 3; ++depth) {
            const Vec3 move = random.in_cube() * 10.0f;
            const Quat turn = from_rotation_vector(random.in_cube() * 2.0f);
            const Vec3 scale{random.chance(0.5f) ? -0.5f : 2.0f, random.between(0.5f, 2), random.between(0.5f, 2)};
            const Vec3 x = right_of(turn) * scale.x;
            const Vec3 y = up_of(turn) * scale.y;
            const Vec3 z = forward_of(turn) * -scale.z;
            nodes += depth == 0 ? "" : R"(},{"children":[)" + std::to_string(depth - 1) + "],";
            nodes += depth == 1 ? R"("matrix":)" + list_of({x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0,
                                                            move.x, move.y, move.z, 1})
                                : R"("translation":)" + list_of({move.x, move.y, move.z}) + R"(,"rotation":)" +
                                      list_of({turn.x, turn.y, turn.z, turn.w}) + R"(,"scale":)" +
                                      list_of({scale.x, scale.y, scale.z});
            for (Vec3& point : points) {
                point = move + rotate(turn, multiply_each(point, scale));
            }
        }
        const Triangle found = triangles_of(*Gltf{.nodes = nodes + "}]"}.load()).at(0);
        EXPECT_TRUE(within(1e-4f, found.a, points[0]));
        EXPECT_TRUE(within(2e-4f, found.b + found.c, points[1] + points[2]));
        EXPECT_GT(dot(area_normal(found), points[3] - points[0]), 0.0f);
    }
}

TEST(Gltf, OnlyTheChosenSceneIsLoadedAndFarPlacesKeepTheirPrecision) {
    const io::Level level = *Gltf{.nodes = R"([{"mesh":0},{"mesh":0,"translation":[10000000.001,0,0]}])",
                                  .more = R"("scene":1,"scenes":[{"nodes":[0]},{"nodes":[1]}],)"}
                                 .load();
    ASSERT_EQ(level.colliders.size(), 1U);
    EXPECT_EQ(level.colliders[0].description.pose.position.x, 10000000.001);
}

TEST(Gltf, InstancesAreAllPlaced) {
    const Gltf file{.nodes =
                        R"([{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}])"};
    const io::Level level = *file.load();
    EXPECT_FLOAT_EQ(area_facing_up(level), 24.0f);
    EXPECT_EQ(level.bounds.max, (Position{4, 0, 6}));
    EXPECT_TRUE(failed_with(file.load({.triangles = 7}), "more triangles than the limit of 7"));
}

TEST(Gltf, MaterialsGiveColoursAndAMissingOneIsGrey) {
    const io::Level level =
        *Gltf{.primitive =
                  R"({"attributes":{"POSITION":0},"indices":1,"material":0},{"attributes":{"POSITION":0},"mode":1},
                              {"attributes":{"POSITION":0},"material":5})",
              .more = R"("materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1]}}],)"}
             .load();
    const std::vector<io::MaterialRun>& material_runs = level.colliders.at(0).material_runs;
    ASSERT_EQ(material_runs.size(), 2U);
    EXPECT_EQ(material_runs[0].color, unit_x);
    EXPECT_EQ(material_runs[0].triangles, 2U);
    EXPECT_EQ(material_runs[1].color, io::MaterialRun{}.color);
    EXPECT_EQ(level.warnings.size(), 2U);
}

TEST(Gltf, CustomPropertiesMakeSpawnsMarkersTagsAndZones) {
    const io::Level level = *Gltf{.nodes = R"([
        {"name":"Start","translation":[1,2,3],"rotation":[0,0.70710678,0,0.70710678],"extras":{"spawn":1}},
        {"name":"Ledge","mesh":0,"extras":{"tags":"Grab, 33","one_way":true,"climb":0,"collision_layer":3,"note":null}},
        {"name":"Pool","translation":[0,-1,0],"scale":[4,1,2],"extras":{"water":"True"}},
        {"name":"Planet","scale":[5,5,5],"extras":{"collider":"sphere","gravity_pull":9}},
        {"name":"Flag","mesh":0,"extras":{"marker":"goal"}},
        {"name":"Grass","mesh":0,"extras":{"collider":"none","spawn":0}}])",
                                  .mesh_extras = R"({"friction":0.05,"tags":["no_camera"]})"}
                                 .load();
    ASSERT_EQ(level.spawns.size(), 1U);
    EXPECT_EQ(level.spawns[0].name, "Start");
    const Pose start = *io::find_start(level, StaticWorld());
    EXPECT_EQ(start.position, (Position{1, 2, 3}));
    EXPECT_TRUE(within(1e-6f, forward_of(start.rotation), -unit_x));
    ASSERT_EQ(level.markers.size(), 1U);
    EXPECT_EQ(level.markers[0].name, "goal");

    ASSERT_EQ(level.colliders.size(), 3U);
    const ColliderDescription& ledge = level.colliders[0].description;
    EXPECT_EQ(ledge.surface, (Surface{.tags = tag::grab | tag::one_way | tag::game(1), .friction = 0.05f}));
    EXPECT_EQ(ledge.layer, 3);
    const ColliderDescription& pool = level.colliders[1].description;
    EXPECT_EQ(pool.surface.tags, tag::water);
    EXPECT_EQ(std::get<BoxShape>(pool.shape).size, (Vec3{8, 2, 4}));
    EXPECT_EQ(pool.pose.position.y, -1.0);
    const ColliderDescription& planet = level.colliders[2].description;
    EXPECT_EQ(planet.surface, (Surface{.tags = tag::gravity, .gravity = {.pull = 9}}));
    EXPECT_EQ(std::get<SphereShape>(planet.shape).radius, 5.0f);
    EXPECT_EQ(level.nodes.at(level.colliders[2].node).name, "Planet");
}

TEST(Gltf, ATriggerModelledAsAMeshBecomesASolid) {
    const io::Level level = *Gltf{.nodes = R"([{"mesh":0,"extras":{"trigger":"door"}}])",
                                  .data = replaced(Gltf{}.data, bytes_of<float>({2, 0, 0}), bytes_of<float>({2, 1, 0}))}
                                 .load();
    EXPECT_EQ(level.colliders.at(0).description.surface.tags, tag::trigger);
    EXPECT_TRUE(std::holds_alternative<ConvexShape>(level.colliders[0].description.shape));
}

TEST(Gltf, AMarkedBoxGivesItsPlaceAndPropertiesAndDoesNotCollide) {
    const io::Level level =
        *Gltf{.nodes = R"([{"name":"Room","mesh":0,"scale":[2,1,1],"extras":{"camera_volume":1,"zoom":"far"}}])"}
             .load();
    EXPECT_TRUE(level.colliders.empty());
    const io::LevelNode& room = level.nodes.at(0);
    EXPECT_TRUE(io::is_marked(room, "camera_volume"));
    EXPECT_FALSE(io::is_marked(room, "spawn"));
    EXPECT_EQ(room.box_size, (Vec3{4, 0, 3}));
    EXPECT_EQ(room.box_pose.position, (Position{2, 0, 1.5}));
    float zoom = 0.0f;
    EXPECT_TRUE(failed_with(room.properties.read_key({"zoom"}, zoom), "a.glb: node \"Room\": zoom must be a number"));
}

TEST(Gltf, AnErrorNamesThePlaceAndTheCause) {
    const std::array<const char*, 3> cases[] = {
        {R"("count":4)", R"("count":5)", "a.glb: accessors[0] runs past the end of bufferViews[0]"},
        {R"("count":4)", R"("count":3)", "accessors[1] uses vertex 3, but there are only 3"},
        {R"("count":4)", R"("count":-4)", "accessors[0].count must be from 0 to"},
        {R"("count":6)", R"("count":4000000000)", "has more triangles than the limit of 10000000"},
        {R"("count":4,)", "", "accessors[0] cannot be read: 'count' property is missing"},
        {R"("byteLength":12)", R"("byteLength":13)", "bufferViews[1] runs past the end of buffers[0]"},
        {R"("byteLength":60)", R"("byteLength":61)", "buffers[0] cannot be read: Invalid `byteLength'"},
        {R"("byteLength":60)", R"("byteLength":60,"uri":"gone.bin")", "gone.bin: cannot be read"},
        {R"("byteLength":60)", R"("byteLength":60,"uri":"data:;base64,A!")",
         "buffers[0].uri holds only 0 of its 60 bytes"},
        {R"("byteLength":48)", R"("byteLength":48,"byteStride":4)", "bufferViews[0].byteStride is less than"},
        {R"("mesh":0)", R"("mesh":1)", "nodes[0].mesh names number 1, but there are only 1"},
        {R"("indices":1)", R"("indices":0)", "accessors[0].type must be SCALAR here"},
        {"5123", "5126", "accessors[1].componentType cannot be 5126 here"},
        {R"("mesh":0)", R"("mesh":0,"children":[0])", "nodes[0] hangs from a cycle"},
        {R"({"mesh":0})", R"({"children":[1]},{"children":[2]},{"children":[1]})", "nodes[1] is in a cycle"},
        {R"("mesh":0)", R"("mesh":0,"scale":[1e30,1,1])", "nodes[0] is moved or scaled by more than"},
        {R"("mesh":0)", R"("mesh":0,"scale":[1e8,1,1])", "accessors[0] must be finite, and within 10,000 km"},
        {R"("mesh":0)", R"("mesh":0,)", "a.glb: is not valid JSON: parse error at line 1, column"},
        {"2.0", "1.0", "is glTF \"1.0\", but only version 2 is read"},
        {R"("byteLength":60}])", R"("byteLength":60,"extensions":{"ACME_zip":{}}}],"extensionsRequired":["ACME_zip"])",
         "needs the extension \"ACME_zip\""},
        {R"("byteLength":48)", R"("byteLength":48,"extensions":{"EXT_meshopt_compression":
             {"buffer":0,"byteLength":48,"byteStride":12,"count":4,"mode":"ATTRIBUTES"}})",
         "bufferViews[0] is packed by a newer meshopt, or damaged"},
        {R"("indices":1)",
         R"("indices":1,"extensions":{"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{"POSITION":0}}})",
         "meshes[0].primitives[0] holds damaged Draco data"},
        {R"("bufferView":0,)", "", "accessors[0] has no data"},
    };
    const Gltf file;
    for (const auto& [old, with, message] : cases) {
        EXPECT_TRUE(failed_with(load("a.glb", file.glb(replaced(file.json(), old, with))), message)) << with;
    }
}

TEST(Gltf, ARequiredExtensionThatOnlyChangesLooksRefusesNothing) {
    for (const std::string name : {"KHR_materials_unlit", "KHR_materials_sheen", "KHR_texture_transform",
                                   "EXT_texture_avif", "KHR_lights_punctual", "KHR_node_visibility", "ACME_sparkle"}) {
        const Result<io::Level> level = Gltf{.more = R"("extensionsRequired":[")" + name + R"("],)"}.load_visuals();
        ASSERT_TRUE(succeeded(level)) << name;
        EXPECT_FLOAT_EQ(area_facing_up(*level), 6.0f);
        EXPECT_EQ(level->warnings.size(), name.starts_with("ACME") ? 1U : 0U) << name;
    }
}

TEST(Gltf, AHiddenNodeAndItsChildrenAreNotDrawnAndCollideOnlyIfToldTo) {
    const io::Level level = *Gltf{.nodes = R"([{"name":"Shown","mesh":0},
        {"mesh":0,"children":[2,3],"extensions":{"KHR_node_visibility":{"visible":false}}},
        {"mesh":0}, {"name":"Fence","mesh":0,"extras":{"collider":"mesh"}}])"}
                                 .load_visuals();
    ASSERT_EQ(level.meshes.size(), 1U);
    EXPECT_EQ(level.nodes[level.meshes[0].node].name, "Shown");
    EXPECT_EQ(names_of(level.colliders), (std::vector<std::string>{"Shown", "Fence"}));
}

TEST(Gltf, ASkinnedMeshCollidesAndIsDrawnWhereItsJointsPutIt) {
    Random random{3};
    for (int trial = 0; trial < 10; ++trial) {
        const std::array places{random.in_cube() * 50.0f, random.in_cube() * 50.0f};
        const Quat turn = from_rotation_vector(random.in_cube());
        const auto list = [](Vec3 v) { return list_of({v.x, v.y, v.z}); };
        // The mesh's own node must not count. The second joint was bound 1 m up.
        Gltf file{.nodes = R"([{"mesh":0,"skin":0,"translation":[7,7,7]},{"translation":)" + list(places[0]) +
                           R"(,"rotation":)" + list_of({turn.x, turn.y, turn.z, turn.w}) + R"(},{"translation":)" +
                           list(places[1]) + "}]",
                  .primitive = R"({"attributes":{"POSITION":0,"JOINTS_0":2,"WEIGHTS_0":3},"indices":1})",
                  .more = R"("skins":[{"joints":[1,2],"inverseBindMatrices":4}],)"};
        file.add_accessor("VEC4", gltf_bytes, 4,
                          bytes_of<std::uint8_t>({0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}));
        file.add_accessor("VEC4", gltf_floats, 4,
                          bytes_of<float>({1, 0, 0, 0, 0, 1, 0, 0, 0.25f, 0.75f, 0, 0, 1, 0, 0, 0}));
        file.add_accessor("MAT4", gltf_floats, 2, bytes_of<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                                                                   1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}));
        const auto skinned = [&](Vec3 point, float second) {
            return mix(places[0] + rotate(turn, point), places[1] + point - unit_y, second);
        };
        const io::Level level = *file.load_visuals();
        const Triangle found = triangles_of(level).at(0);
        EXPECT_TRUE(within(1e-4f, found.a, skinned({}, 0.0f)));
        EXPECT_TRUE(within(1e-4f, found.b, skinned({0, 0, 3}, 1.0f)));
        EXPECT_TRUE(within(1e-4f, found.c, skinned({2, 0, 3}, 0.75f)));
        EXPECT_TRUE(within(1e-4f, to_vec3(to_world(level.nodes[0].pose, level.meshes.at(0).positions.at(1))), found.b));
    }
}

TEST(Gltf, RefusesWhatIsPastALimit) {
    const Gltf chain{.nodes = R"([{"children":[1]},{"children":[2]},{"children":[3]},{"children":[4]},{"children":[5]},
                                  {"children":[6]},{"mesh":0}])"};
    EXPECT_TRUE(succeeded(chain.load({.nodes = 7, .nesting = 7})));
    EXPECT_TRUE(failed_with(chain.load({.nesting = 6}), "nodes[6] nests deeper than the limit of 6"));
    EXPECT_TRUE(failed_with(chain.load({.nodes = 6}), "more nodes than the limit of 6"));
    EXPECT_TRUE(failed_with(chain.load({.json_values = 20}), "more JSON values than the limit of 20"));
    EXPECT_TRUE(failed_with(load("a.gltf", std::string(1000000, '[')), "nests deeper than the limit of 256"));
}

TEST(Gltf, EveryTruncationIsRefused) {
    const Gltf file;
    const std::string bytes = file.glb(file.json());
    for (std::size_t length = 0; length < bytes.size(); length += 13) {
        EXPECT_TRUE(failed_with(load("a.glb", bytes.substr(0, length)), "a.glb: ")) << length;
    }
}

}  // namespace
}  // namespace gambol::test
