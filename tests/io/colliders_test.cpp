// What collides in a level, and as what: by custom properties, by names, by materials and by physics extensions.

#include <gambol/core/random.hpp>

#include "io/gltf_sample.hpp"

namespace gambol::test {
namespace {

using Strings = std::vector<std::string>;

/// Whose mesh is a cube of 2 m.
Gltf cubes(std::string nodes) { return gltf_of(tessellate(BoxShape{splat(2.0f)}), std::move(nodes)); }

Strings drawn_names(const io::Level& level) {
    Strings names;
    for (const io::LevelMesh& mesh : level.meshes) {
        names.push_back(level.nodes[mesh.node].name);
    }
    return names;
}

template <class Kind> bool is(const io::LevelCollider& collider) {
    return std::holds_alternative<Kind>(collider.description.shape);
}

TEST(ForeignProperties, LeaveAMeshAsItIsAndWarnOfWhatLooksLikeOurs) {
    const std::pair<std::string, std::string> cases[] = {
        {R"("tags":"enemy")", ""},
        {R"("tags":["Untagged","Player"])", ""},
        {R"("collider":true)", ""},
        {R"("collider":"")", ""},
        {R"("friction":" ")", ""},
        {R"("tags":"enemy, 3")", "write \"one_way\" if that is meant"},
        {R"("tags":["1"])", "write \"trigger\" if that is meant"},
        {R"("trigger":"none")", "trigger is not true or false"},
        {R"("marker":"none")", "marker is \"none\", so it is left to the game"},
        {R"("spawn":"None")", "spawn is \"none\", so it is left to the game"},
        {R"("collider":"Trimesh")", ""},
        {R"("tags":"watr")", "did you mean \"water\"?"},
        {R"("gravity":9.8)", "gravity is not true or false, so it is left to the game"},
        {R"("friction":"high")", "friction must be a number"},
        {R"("friction":-1)", "friction must be"},
        {R"("collider":{"type":"box"})", "collider is not"},
        {R"("collision_layer":4096)", "collision_layer must be"},
    };
    const io::Level plain = *cubes(R"([{"mesh":0}])").load();
    for (const auto& [property, warning] : cases) {
        const Result<io::Level> level = cubes(R"([{"name":"Box","mesh":0,"extras":{)" + property + "}}]").load();
        ASSERT_TRUE(succeeded(level)) << property;
        EXPECT_EQ(triangles_of(*level), triangles_of(plain)) << property;
        EXPECT_EQ(level->colliders.at(0).description.surface, Surface{}) << property;
        EXPECT_EQ(level->nodes[0].properties.keys().size(), 1U) << property;
        ASSERT_EQ(level->warnings.size(), warning.empty() ? 0U : 1U) << property;
        for (const std::string& given : level->warnings) {
            EXPECT_NE(given.find("a.glb: node \"Box\": "), std::string::npos) << given;
            EXPECT_NE(given.find(warning), std::string::npos) << given;
        }
    }
}

TEST(ForeignProperties, OfAnyNameAndTypeNeverRefuseALevel) {
    const std::array names{"collider", "tags",  "friction",    "surface_material", "collision_layer",      "gravity",
                           "water",    "spawn", "water_depth", "gravity_pull",     "gravity_acceleration", "trigger"};
    const std::array values{"true",     "0",           "-3", "9.8",     "1e300",   R"("")",      R"("0.5")", R"("nan")",
                            R"("box")", R"("convex")", "[]", "[1,2,3]", R"([{}])", R"({"a":1})", "null"};
    Random random{11};
    const auto properties = [&] {
        std::string text;
        for (int count = 0; count < 3; ++count) {
            text += std::string(count == 0 ? "\"" : ",\"") + names[random.below(names.size())] +
                    "\":" + values[random.below(values.size())];
        }
        return R"("extras":{)" + text + "}";
    };
    for (int trial = 0; trial < 200; ++trial) {
        const std::string nodes = R"([{"children":[1],)" + properties() + R"(},{"mesh":0,)" + properties() + "}]";
        const Result<io::Level> level = (trial % 2 == 0 ? cubes(nodes) : Gltf{.nodes = nodes}).load_visuals();
        ASSERT_TRUE(succeeded(level)) << nodes;
        world_of(*level);
    }
}

TEST(ForeignProperties, ANumberMayBeText) {
    const io::Level level = *cubes(R"([{"mesh":0,"extras":{"friction":"0.5","collision_layer":" 3"}}])").load();
    EXPECT_EQ(level.colliders.at(0).description.surface.friction, 0.5f);
    EXPECT_EQ(level.colliders[0].description.layer, 3);
}

TEST(Properties, ReachChildrenUnlessTheyHaveTheirOwn) {
    const io::Level level =
        *cubes(R"([{"children":[1,2,3],"extras":{"collider":"box","friction":0.1,"climb":true,"team":2}},
        {"name":"A","mesh":0}, {"name":"B","mesh":0,"extras":{"friction":0.9,"climb":false}}, {"children":[4]},
        {"name":"C","mesh":0,"extras":{"collider":"sphere"}}])")
             .load();
    ASSERT_EQ(names_of(level.colliders), (Strings{"A", "B", "C"}));
    EXPECT_EQ(level.colliders[0].description.surface, (Surface{tag::climb, 0.1f}));
    EXPECT_EQ(level.colliders[1].description.surface, (Surface{0, 0.9f}));
    EXPECT_EQ(level.colliders[2].description.surface, (Surface{tag::climb, 0.1f}));
    EXPECT_TRUE(is<BoxShape>(level.colliders[1]));
    EXPECT_TRUE(is<SphereShape>(level.colliders[2]));
    EXPECT_TRUE(io::inherited_properties(level, level.colliders[2].node, "team").has("team"));
}

TEST(Properties, AFlatPlaneOfWaterReachesDownPastTheGroundUnderIt) {
    const std::pair<std::string, double> cases[] = {
        {R"({"water":true}},{"mesh":0,"translation":[0,2,0]},{"mesh":0,"translation":[0,-4,0]})", 1.5},
        {R"({"water":true}})", -5.0},
        {R"({"water":true,"water_depth":2}})", 3.0}};
    for (const auto& [rest, bottom] : cases) {
        const io::Level level = *Gltf{.nodes = R"([{"mesh":0,"translation":[0,5,0],"extras":)" + rest + "]"}.load();
        const ColliderDescription& water = level.colliders.at(0).description;
        EXPECT_EQ(water.surface.tags, tag::water);
        const auto [lowest, highest] = std::ranges::minmax(std::get<ConvexShape>(water.shape).points, {}, &Vec3::y);
        EXPECT_NEAR(water.pose.position.y + highest.y, 5.0, 1e-5);
        EXPECT_NEAR(water.pose.position.y + lowest.y, bottom, 1e-5);
    }
}

TEST(Properties, ALargeHullIsReducedAndStaysCloseToItsMesh) {
    const MeshShape ball = tessellate(SphereShape{1.0f}, splat(1.0f), 32);
    ASSERT_GE(ball.vertices.size(), 482U);
    const io::Level level = *gltf_of(ball, R"([{"mesh":0,"extras":{"collider":"convex"}}])").load();
    EXPECT_LE(std::get<ConvexShape>(level.colliders.at(0).description.shape).points.size(), 256U);
    const StaticWorld world = world_of(level);
    Random random{5};
    for (int trial = 0; trial < 300; ++trial) {
        const Vec3 out = normalized(random.in_cube(), unit_x);
        const std::optional<Hit> hit = world.cast_ray({to_position(out * 2.0f), out * -2.0f}, {});
        ASSERT_TRUE(hit);
        EXPECT_NEAR(length(to_vec3(hit->point)), 0.98f, 0.0201f);
    }
}

TEST(Properties, ACubeThatCollidesAsASphereIsDrawnAsOneAndAnyOtherMeshAsItIs) {
    const std::string nodes = R"([{"mesh":0,"extras":{"collider":"sphere"}}])";
    const io::Level level = *cubes(nodes).load_visuals();
    for (const Vec3 point : level.meshes.at(0).positions) {
        EXPECT_NEAR(length(point), 1.0f, 1e-5f);
    }
    const MeshShape barrel = tessellate(CylinderShape{});
    EXPECT_EQ(gltf_of(barrel, nodes).load_visuals()->meshes.at(0).triangles.size(), barrel.triangles.size());
}

TEST(Materials, GiveEachTriangleItsFrictionAndSurfaceMaterial) {
    Gltf file{.nodes = R"([{"mesh":0,"extras":{"friction":0.7,"surface_material":1}},
                           {"mesh":0,"translation":[0,-9,0],"extras":{"collider":"sphere"}}])",
              .primitive =
                  R"({"attributes":{"POSITION":0},"indices":1,"material":1},{"attributes":{"POSITION":2},"material":0},
                              {"attributes":{"POSITION":3}})",
              .more = R"("materials":[{"extras":{"surface_material":4}},{"extras":{"friction":"0.05"}}],)"};
    // The first triangle has no area, and is dropped.
    file.add_accessor("VEC3", gltf_floats, 6, bytes_of<float>({9, 0, 0, 9, 0, 0, 9, 0, 0, 4, 0, 0, 4, 0, 3, 6, 0, 0}));
    file.add_accessor("VEC3", gltf_floats, 3, bytes_of<float>({8, 0, 0, 8, 0, 3, 10, 0, 0}));
    const io::Level level = *file.load();
    const StaticWorld world = world_of(level);
    const auto surface_at = [&](double x) {
        return world.cast_ray({{x, 0.5, 1.0}, -unit_y}, {}).value_or(Hit{}).surface;
    };
    EXPECT_EQ(surface_at(0.2), (Surface{0, 0.05f, 1}));
    EXPECT_EQ(surface_at(1.8), (Surface{0, 0.05f, 1}));
    EXPECT_EQ(surface_at(4.5), (Surface{0, 0.7f, 4}));
    EXPECT_EQ(surface_at(8.5), (Surface{0, 0.7f, 1}));
    EXPECT_EQ(level.colliders.at(1).description.surface.friction, 0.05f);
    EXPECT_TRUE(std::get<MeshShape>(Gltf{}.load()->colliders.at(0).description.shape).triangle_materials.empty());
}

TEST(NamedColliders, OfGodotLeaveOtherMeshesSolidAndThoseThatSayOnlyAreNotDrawn) {
    const io::Level level = *cubes(R"([{"name":"Wall-col","mesh":0},{"name":"Rock-convcol.001","mesh":0},
        {"name":"Fence-colonly","mesh":0},{"name":"Bush","mesh":0},{"name":"Bar-convcolonly","mesh":0}])")
                                 .load_visuals();
    ASSERT_EQ(names_of(level.colliders),
              (Strings{"Wall-col", "Rock-convcol.001", "Fence-colonly", "Bush", "Bar-convcolonly"}));
    EXPECT_TRUE(is<MeshShape>(level.colliders[0]) && is<MeshShape>(level.colliders[2]));
    EXPECT_TRUE(is<ConvexShape>(level.colliders[1]) && is<ConvexShape>(level.colliders[4]));
    EXPECT_EQ(drawn_names(level), (Strings{"Wall-col", "Rock-convcol.001", "Bush"}));
}

TEST(NamedColliders, OfUnrealStandForTheMeshThatTheyName) {
    const io::Level level = *cubes(R"([{"name":"Tree","mesh":0},{"name":"UCX_Tree_01","mesh":0},
        {"name":"Crate","mesh":0},{"name":"UBX_Crate","mesh":0},{"name":"Floor","mesh":0}])")
                                 .load_visuals();
    ASSERT_EQ(names_of(level.colliders), (Strings{"UCX_Tree_01", "UBX_Crate", "Floor"}));
    EXPECT_TRUE(is<ConvexShape>(level.colliders[0]));
    EXPECT_TRUE(is<BoxShape>(level.colliders[1]));
    EXPECT_EQ(drawn_names(level), (Strings{"Tree", "Crate", "Floor"}));
}

TEST(NamedColliders, OnOnePropDoNotTakeTheFloorAway) {
    for (const std::string name : {"Crate-col", "Crate-colonly", "Stone_Col", "STONE_COL"}) {
        const io::Level level =
            *cubes(R"([{"name":")" + name + R"(","mesh":0},{"name":"Tile","mesh":0},{"name":"Tile","mesh":0}])").load();
        EXPECT_EQ(names_of(level.colliders), (Strings{name, "Tile", "Tile"}));
        EXPECT_EQ(level.warnings, Strings{});
    }
}

TEST(NamedColliders, AreNotColumns) {
    const io::Level level = *cubes(R"([{"name":"Stone_Col","mesh":0,"extras":{"marker":true}}])").load();
    EXPECT_TRUE(level.colliders.empty());
}

TEST(NamedColliders, StandForAShortenedNameOnlyIfNoNodeHasTheExactOne) {
    for (const auto& [mesh, collider] : {std::pair<std::string, std::string>{"Wall.001", "UCX_Wall.001"},
                                         {"Wall_01", "UCX_Wall_01"},
                                         {"Wall.001", "Wall-colonly.001"}}) {
        const std::string start = R"([{"name":"Wall","mesh":0},{"name":")" + collider + R"(","mesh":0})";
        EXPECT_EQ(names_of(cubes(start + "]").load()->colliders), Strings{collider});
        const std::string exact = R"(,{"name":")" + mesh + R"(","mesh":0}])";
        EXPECT_EQ(names_of(cubes(start + exact).load()->colliders), (Strings{"Wall", collider}));
    }
}

TEST(Materials, WithAnEmissiveColourOfAnyLengthNeverRefuseALevel) {
    const auto with = [](const std::string& factor) {
        return Gltf{.more = R"("materials":[{"emissiveFactor":)" + factor + "}],"}.load_visuals();
    };
    for (const char* factor : {"[1,0,1,1]", "[1]", "[]", "1"}) {
        ASSERT_TRUE(succeeded(with(factor))) << factor;
    }
    EXPECT_EQ(with("[1,0,1,1]")->materials.at(0).emission, with("[1,0,1]")->materials.at(0).emission);
}

/// Meshes are cubes of 2 m. `SHAPE` in `nodes` gives a node a box collider of that size, `SENSOR` a trigger, and `RING`
/// the cube's triangles. `BODY` makes it a static body and `AREA` a trigger whose shapes are its children.
io::Level with_physics(std::string nodes) {
    const std::pair<std::string, std::string> parts[] = {{"SHAPE", R"("collider":{"shape":0})"},
                                                         {"SENSOR", R"("trigger":{"shape":0})"},
                                                         {"RING", R"("collider":{"shape":1})"},
                                                         {"BODY", R"("motion":{"type":"static"})"},
                                                         {"AREA", R"("trigger":{})"}};
    for (const auto& [word, part] : parts) {
        for (std::size_t at = nodes.find(word); at != std::string::npos; at = nodes.find(word)) {
            nodes.replace(at, word.size(), R"("extensions":{"OMI_physics_body":{)" + part + "}}");
        }
    }
    Gltf file = cubes(nodes);
    file.more = R"("extensions":{"OMI_physics_shape":{"shapes":[{"type":"box","box":{"size":[2,2,2]}},
        {"type":"trimesh","trimesh":{"mesh":0}}]}},)";
    return *file.load();
}

TEST(PhysicsExtensions, LeaveOtherMeshesSolidAndCountThem) {
    const io::Level level =
        with_physics(R"([{"name":"A","mesh":0},{"name":"B","mesh":0},{"name":"Crate","mesh":0,SHAPE},
        {"name":"Grass","mesh":0,"extras":{"collider":"none"}}])");
    EXPECT_EQ(names_of(level.colliders), (Strings{"A", "B", "Crate"}));
    ASSERT_EQ(level.warnings.size(), 1U);
    EXPECT_NE(level.warnings[0].find("2 meshes, which collide as triangles"), std::string::npos) << level.warnings[0];
}

TEST(PhysicsExtensions, ReplaceTheMeshOfTheirOwnObjectHoweverItIsLaidOut) {
    for (const char* nodes : {
             R"([{"name":"S","mesh":0,SHAPE}])",
             R"([{"children":[1,2],BODY},{"mesh":0},{"name":"S",SHAPE}])",
             R"([{"mesh":0,"children":[1]},{"children":[2],BODY},{"name":"S",RING}])",
             R"([{"children":[1,2]},{"mesh":0},{"children":[3],BODY},{"name":"S","scale":[0.9,1.1,0.9],SHAPE}])",
             R"([{"children":[1,2],BODY},{"mesh":0,"scale":[9,0.01,9]},
                 {"name":"S","translation":[0,-1,0],"scale":[9,1,9],SHAPE}])",
             R"([{"children":[1,2],BODY},{"mesh":0,"scale":[2,4,2]},{"name":"S","scale":[0.2,3,0.2],SHAPE}])",
             R"([{"children":[1,2],AREA},{"mesh":0},{"name":"S",SENSOR}])",
         }) {
        const io::Level level = with_physics(nodes);
        EXPECT_EQ(names_of(level.colliders), Strings{"S"}) << nodes;
        EXPECT_EQ(level.warnings, Strings{}) << nodes;
    }
}

/// A floor, or a room with its floor, and one collider that is not its own, in a random hierarchy.
std::string floor_and_other_collider(int kind, Random& random) {
    const auto placed = [](Vec3 at, Vec3 scale) {
        return R"("translation":)" + list_of({at.x, at.y, at.z}) + R"(,"scale":)" +
               list_of({scale.x, scale.y, scale.z});
    };
    // Each is in the floor's frame, where the floor is the cube itself.
    const float half = random.between(4.0f, 20.0f);
    const Vec3 prop = Vec3{1.0f / half, 10.0f, 1.0f / half} * random.between(0.2f, 1.0f);
    const std::string others[] = {
        placed({0, 1.0f + prop.y, 0}, prop) + R"(,"mesh":0,SHAPE)",  // A crate.
        placed({0, 1.0f + prop.y, 0}, prop) + ",SHAPE",              // An invisible block.
        placed({0, 16, 0}, {1, 15, 1}) + ",RING",                    // Walls all round.
        placed({0, 30, 0}, {1, 1, 1}) + ",SHAPE",                    // A ceiling.
        placed({2, 0, 0}, {1, 1, 1}) + ",SHAPE",                     // The next tile.
        placed({}, {1, 1, 1}) + ",SENSOR",                           // A trigger.
        placed({0, 1.5f, 0}, {0.8f, 0.5f, 0.9f}) + ",SHAPE",         // A low stage on most of the floor.
        placed({0, -1, 0}, {1, 0.1f, 1}) + ",SHAPE",                 // A slab under the room, or under hills.
        placed({0, 0.9f, 0}, {1, 0.1f, 1}) + ",SHAPE",               // The room's own ceiling.
        placed({}, {1.4f, 1, 0.02f}) + R"(,"rotation":[0,0.382683,0,0.92388],SHAPE)"};  // A wall across the room.
    const bool is_room = kind >= 7;
    const std::string root = "[{" + placed({}, {half, is_room ? 1.5f : 0.1f, half});
    const std::string rest = R"("name":"Floor","mesh":0},{)" + others[kind] + "}]";
    const std::array joins{R"(,"children":[1],)", R"(,"children":[1,2]},{)", R"(,"children":[1,2],BODY},{)"};
    return root + joins[random.below(3)] + rest;
}

TEST(PhysicsExtensions, NeverTakeAFloorAwayWithPropsWallsCeilingsOrTriggers) {
    Random random{21};
    for (int trial = 0; trial < 200; ++trial) {
        const std::string nodes = floor_and_other_collider(trial % 10, random);
        EXPECT_EQ(std::ranges::count(names_of(with_physics(nodes).colliders), "Floor"), 1) << nodes;
    }
}

TEST(PhysicsExtensions, LeaveAMeshSolidThatOnlyStandsOnOrBesideACollider) {
    for (
        const char* nodes : {
            R"([{"children":[1,2]},{"name":"Plain","mesh":0,"translation":[0,2,0]},{"name":"S",SHAPE}])",
            R"([{"children":[1,2],BODY},{"name":"Plain","mesh":0,"translation":[0,4,0],"scale":[1,3,1]},
                 {"name":"S",SHAPE}])",
            R"([{"children":[1,2]},{"name":"Plain","mesh":0,"scale":[5,1,0.0005]},{"name":"S","scale":[0.1,1,0.1],SHAPE}])",
        }) {
        EXPECT_EQ(names_of(with_physics(nodes).colliders), (Strings{"Plain", "S"})) << nodes;
    }
}

/// A box, a sphere, a capsule 3 m from tip to tip, a cylinder, a hull, a mesh and a trigger, as `file` authors them.
void expect_authored_shapes(const Gltf& file) {
    const Result<io::Level> level = file.load_visuals();
    ASSERT_TRUE(succeeded(level));
    EXPECT_EQ(level->warnings, Strings{});
    EXPECT_EQ(drawn_names(*level), Strings{"Look"});
    const std::vector<io::LevelCollider>& made = level->colliders;
    ASSERT_EQ(made.size(), 7U);
    EXPECT_EQ(std::get<BoxShape>(made[0].description.shape).size, (Vec3{2, 2, 3}));
    EXPECT_EQ(made[0].description.pose.position, (Position{5, 0, 0}));
    EXPECT_EQ(made[0].description.surface.friction, 0.25f);
    EXPECT_EQ(std::get<SphereShape>(made[1].description.shape).radius, 2.0f);
    EXPECT_EQ(std::get<CapsuleShape>(made[2].description.shape).height, 3.0f);
    EXPECT_EQ(std::get<CylinderShape>(made[3].description.shape).height, 4.0f);
    EXPECT_EQ(std::get<ConvexShape>(made[4].description.shape).points.size(), 8U);
    EXPECT_EQ(std::get<MeshShape>(made[5].description.shape).triangles.size(), 12U);
    EXPECT_EQ(made[6].description.surface.tags, tag::trigger);
}

TEST(PhysicsExtensions, OfOmiAreUsedAsAuthored) {
    Gltf file = cubes(R"([{"children":[1,2],"extensions":{"OMI_physics_body":{"motion":{"type":"static"}}}},
        {"name":"Look","mesh":0,"translation":[5,0,0],"scale":[1,1,1.5]},
        {"translation":[5,0,0],"scale":[2,1,1],"extensions":{"OMI_physics_body":{"collider":{"shape":0,"physicsMaterial":0}}}},
        {"extensions":{"OMI_physics_body":{"collider":{"shape":1}}}},
        {"extensions":{"OMI_physics_body":{"collider":{"shape":2}}}},
        {"extensions":{"OMI_physics_body":{"collider":{"shape":3}}}},
        {"extensions":{"OMI_physics_body":{"collider":{"shape":4}}}},
        {"extensions":{"OMI_physics_body":{"collider":{"shape":5}}}},
        {"extensions":{"OMI_physics_body":{"trigger":{"shape":1}}}}])");
    file.more = R"("extensionsUsed":["OMI_physics_body","OMI_physics_shape"],"extensions":{
        "OMI_physics_body":{"physicsMaterials":[{"dynamicFriction":0.25}]},
        "OMI_physics_shape":{"shapes":[{"type":"box","box":{"size":[1,2,3]}},{"type":"sphere","sphere":{"radius":2}},
            {"type":"capsule","capsule":{"radius":0.5,"height":3}},{"type":"cylinder","cylinder":{"radius":1,"height":4}},
            {"type":"convex","convex":{"mesh":0}},{"type":"trimesh","trimesh":{"mesh":0}}]}},)";
    expect_authored_shapes(file);
    file.nodes = replaced(file.nodes, R"("shape":3)", R"("shape":9)");
    EXPECT_TRUE(failed_with(file.load(), "nodes[5].extensions.OMI_physics_body.collider.shape names number 9"));
}

TEST(PhysicsExtensions, OfKhronosAreUsedAsAuthored) {
    Gltf file = cubes(R"([{"name":"Look","mesh":0,"translation":[5,0,0],"scale":[2,1,1],
            "extensions":{"KHR_physics_rigid_bodies":{"collider":{"geometry":{"shape":0},"physicsMaterial":0}}}},
        {"extensions":{"KHR_physics_rigid_bodies":{"collider":{"geometry":{"shape":1}}}}},
        {"extensions":{"KHR_physics_rigid_bodies":{"collider":{"geometry":{"shape":2}}}}},
        {"extensions":{"KHR_physics_rigid_bodies":{"collider":{"geometry":{"shape":3}}}}},
        {"extensions":{"KHR_physics_rigid_bodies":{"collider":{"geometry":{"mesh":0,"convexHull":true}}}}},
        {"extensions":{"KHR_physics_rigid_bodies":{"collider":{"geometry":{"node":7}}}}},
        {"extensions":{"KHR_physics_rigid_bodies":{"trigger":{"geometry":{"shape":1}}}}},
        {"mesh":0}])");
    file.more =
        R"("scenes":[{"nodes":[0,1,2,3,4,5,6]}],"extensionsRequired":["KHR_physics_rigid_bodies","KHR_implicit_shapes"],
        "extensions":{"KHR_physics_rigid_bodies":{"physicsMaterials":[{"dynamicFriction":0.25}]},
        "KHR_implicit_shapes":{"shapes":[{"type":"box","box":{"size":[1,2,3]}},{"type":"sphere","sphere":{"radius":2}},
            {"type":"capsule","capsule":{"radiusBottom":0.5,"radiusTop":0.5,"height":2}},
            {"type":"cylinder","cylinder":{"radiusBottom":1,"radiusTop":1,"height":4}}]}},)";
    expect_authored_shapes(file);
}

TEST(PhysicsExtensions, AShapeUnderAnyScaleFillsTheBoxThatItShould) {
    const std::pair<std::string, Vec3> shapes[] = {
        {R"("box","box":{"size":[1,2,3]})", {1, 2, 3}},
        {R"("sphere","sphere":{"radius":1})", {2, 2, 2}},
        {R"("capsule","capsule":{"radiusBottom":1,"radiusTop":0.5,"height":2})", {2, 3.5f, 2}},
        {R"("cylinder","cylinder":{"radiusBottom":1,"radiusTop":0,"height":2})", {2, 2, 2}}};
    Random random{9};
    for (int trial = 0; trial < 20; ++trial) {
        const auto& [shape, size] = shapes[trial % 4];
        const Vec3 scale{random.between(-3, -0.5f), random.between(0.5f, 3), random.between(0.5f, 3)};
        const Gltf file{
            .nodes = R"([{"scale":)" + list_of({scale.x, scale.y, scale.z}) +
                     R"(,"extensions":{"KHR_physics_rigid_bodies":{"collider":{"geometry":{"shape":0}}}}}])",
            .more = R"("extensions":{"KHR_implicit_shapes":{"shapes":[{"type":)" + shape + "}]}},"};
        const Result<io::Level> level = file.load();
        ASSERT_TRUE(succeeded(level));
        EXPECT_TRUE(within(1e-3f, level->bounds.max - level->bounds.min, abs_each(multiply_each(size, scale))))
            << shape;
    }
}

}  // namespace
}  // namespace gambol::test
