// OBJ levels, and finding a place to stand in them.

#include <cstdlib>

#include <gambol/world/queries.hpp>
#include <gambol/world/static_world.hpp>

#include "io/level_checks.hpp"

namespace gambol::test {
namespace {

constexpr std::string_view square_corners = "v 0 0 0\nv 0 0 2.5\nv 2 0 2.5\nv 2 0 0\n";

std::string with_square(const std::string& rest) { return std::string(square_corners) + rest; }

TEST(Obj, EveryExportersSpellingGivesTheSameTriangles) {
    const std::vector<Triangle> expected = triangles_of(*load("a.obj", with_square("f 1 2 3 4\n")));
    ASSERT_EQ(expected.size(), 2U);
    const std::string spellings[] = {
        with_square("vt 0 0\nvn 0 1 0\ns off\ng floor\nf 1/1/1 2/1/1 3//1 4/1"),
        with_square("f -4 -3 -2 -1 # a quad\nv 9 9 9\n"),
        with_square("f 1 2 \\\r\n 3 4\n"),
        with_square("f 1 1 2\nf 1 2 3 4\nf 3 3 3\nl 1 2\n"),
        "f 1 2 3 4\n" + with_square(""),
        "\xef\xbb\xbfv 0 0 0\r\nv 0 0 2.5\r\n\r\nv 2 0 2.5\r\nv 2 0 0\r\nf 1 2 3 4\r\n",
        "v 0 0 0\rv 0 0 2.5\rv 2 0 2.5\rv 2 0 0\rf 1 2 3 4\r",
        "\tv  0. -0 .0 1\nv\t0 0 25E-1 1 0 0 \nv +2 0 2,5\nv 2 1e-60 0\nf 1 2 3 4\n",
    };
    for (const std::string& text : spellings) {
        const Result<io::Level> level = load("Größe 関.OBJ", text);
        ASSERT_TRUE(succeeded(level)) << text;
        EXPECT_EQ(triangles_of(*level), expected) << text;
        EXPECT_TRUE(level->warnings.empty()) << text;
    }
}

TEST(Obj, AConcaveFaceKeepsItsOutlineFromAnyFirstCorner) {
    const std::string corners = "v 0 0 0\nv 0 0 3\nv 1 0 3\nv 1 0 1\nv 2 0 1\nv 2 0 3\nv 3 0 3\nv 3 0 0\nv 1.5 0 0\nf";
    for (int first = 0; first < 9; ++first) {
        std::string text = corners;
        for (int corner = 0; corner < 9; ++corner) {
            text += " " + std::to_string((first + corner) % 9 + 1);
        }
        const io::Level level = *load("u.obj", text);
        EXPECT_FLOAT_EQ(area_facing_up(level), 7.0f);
        for (const Triangle& triangle : triangles_of(level)) {
            EXPECT_GT(area_normal(triangle).y, 0.0f) << "from corner " << first;
        }
    }
}

TEST(Obj, ObjectsBecomeCollidersWithTheirMaterialsColours) {
    const ScratchFolder folder;
    folder.write("my paints.mtl", "newmtl Material #1\r\nKd 1 0 0\r\nnewmtl Material #2\nKd 0 0 1\n");
    const io::Level level = *io::load_level(
        folder.write("a.obj", with_square("mtllib my paints.mtl\no Front yard\nusemtl Material #1\nf 1 2 3 4\n"
                                          "usemtl Material #2\nf 3 2 1\no shed\nusemtl lost\nf 1 2 3\n")));
    ASSERT_EQ(level.colliders.size(), 2U);
    EXPECT_EQ(level.colliders[0].name, "Front yard");
    ASSERT_EQ(level.colliders[0].material_runs.size(), 2U);
    EXPECT_EQ(level.colliders[0].material_runs[0].triangles, 2U);
    EXPECT_EQ(level.colliders[0].material_runs[0].color, unit_x);
    EXPECT_EQ(level.colliders[0].material_runs[1].color, unit_z);
    EXPECT_EQ(level.colliders[1].color, io::MaterialRun{}.color);
    EXPECT_EQ(std::get<MeshShape>(level.colliders[1].description.shape).vertices.size(), 3U);
    EXPECT_EQ(level.bounds, (Bounds{{0, 0, 0}, {2, 0, 2.5}}));
}

TEST(Obj, WhatIsLeftOutIsAWarning) {
    const io::Level level = *load("a.obj", with_square("mtllib gone.mtl\nsurf 0 1\nsurf 1 2\nf 1 2 3\n"));
    ASSERT_EQ(level.warnings.size(), 2U);
    EXPECT_NE(level.warnings[0].find("gone.mtl"), std::string::npos);
    EXPECT_NE(level.warnings[1].find("\"surf\""), std::string::npos);
}

TEST(Obj, AnErrorNamesTheLineAndTheCause) {
    const std::pair<std::string, const char*> cases[] = {
        {with_square("f 1 2 5"), "a.obj:5: a face uses vertex 5, but there are 4 and the first is 1"},
        {with_square("f 0 1 2"), "a.obj:5: a face uses vertex 0"},
        {with_square("f -1 -2 -5"), "a.obj:5: a face uses vertex -5, but 4 come before it"},
        {with_square("f 1 2 x"), "a.obj:5: a face needs vertex numbers, but has \"x\""},
        {"\r\nv 1 2", "a.obj:2: a vertex needs 3 numbers, but has 2"},
        {"v 1 2 3m", "a.obj:1: a vertex needs numbers, but has \"3m\""},
        {"v 1 nan 3", "a.obj:1: a vertex must be finite"},
        {with_square(""), "a.obj: holds no triangles"},
        {std::string("\x64\x86\0\0", 4), "a.obj: is not text"},
        {"version https://git-lfs.github.com/spec/v1\n", "a.obj: is only a Git LFS pointer"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_TRUE(failed_with(load("a.obj", text), message));
    }
    EXPECT_TRUE(failed_with(load("a.fbx", ""), "a.fbx: is not a level"));
    EXPECT_TRUE(failed_with(io::load_level("nowhere.obj"), "nowhere.obj: cannot be read: No such file"));
}

TEST(Obj, EachLimitIsExact) {
    const std::string text = with_square("o a\nf 1 2 3 4\no b\n");
    EXPECT_TRUE(succeeded(load(
        "a.obj", text, {.file_bytes = text.size(), .triangles = 2, .vertices = 4, .nodes = 2, .face_corners = 4})));
    EXPECT_TRUE(failed_with(load("a.obj", text, {.file_bytes = text.size() - 1}), "is longer than the limit"));
    EXPECT_TRUE(failed_with(load("a.obj", text, {.triangles = 1}), "more triangles than the limit of 1"));
    EXPECT_TRUE(failed_with(load("a.obj", text, {.vertices = 3}), "more vertices than the limit of 3"));
    EXPECT_TRUE(failed_with(load("a.obj", text, {.nodes = 1}), "more objects than the limit of 1"));
    EXPECT_TRUE(failed_with(load("a.obj", text, {.face_corners = 3}), "more corners than the limit of 3"));
}

/// The OBJ text of a box between two corners.
std::string block(Vec3 min, Vec3 max) {
    const MeshShape box = tessellate(BoxShape{max - min});
    std::string text;
    for (const auto& triangle : box.triangles) {
        for (const std::uint32_t corner : triangle) {
            const Vec3 point = box.vertices[corner] + (min + max) * 0.5f;
            text += "v " + number_text(point.x) + " " + number_text(point.y) + " " + number_text(point.z) + "\n";
        }
        text += "f -3 -2 -1\n";
    }
    return text;
}

TEST(PlaceToStand, IsInsideABuildingAndNotOnItsRoofOrInItsPillar) {
    const io::Level level = *load("hall.obj", block({-10, -1, -10}, {10, 0, 10}) + block({-11, 3, -11}, {11, 4, 11}) +
                                                  block({-6, 0, -6}, {6, 3, 6}));
    const std::vector<Position> places = io::find_places_to_stand(level, world_of(level), 8);
    ASSERT_EQ(places.size(), 8U);
    for (const Position& place : places) {
        EXPECT_NEAR(place.y, 0.02, 0.001);
        EXPECT_GT(std::max(std::abs(place.x), std::abs(place.z)), 6.3);
        for (const Position& other : places) {
            EXPECT_TRUE(&other == &place || distance(place, other) > 5.0f);
        }
    }
}

TEST(PlaceToStand, IsInTheLargerOfTwoRoomsFacingItsLength) {
    const io::Level level = *load(
        "rooms.obj", block({0, -1, 0}, {30, 0, 4}) + block({8, 0, 0}, {8.02f, 3, 4}) + block({30, 0, 0}, {31, 3, 4}));
    const Pose start = *io::find_start(level, world_of(level));
    EXPECT_GT(start.position.x, 9.0);
    EXPECT_NEAR(start.position.z, 2.0, 0.3);
    EXPECT_GT(std::abs(forward_of(start.rotation).x), 0.9f);
}

TEST(PlaceToStand, IsFoundOnAFloorThatIsWoundBackwards) {
    const io::Level level = *load("a.obj", with_square("f 4 3 2 1"));
    ASSERT_LT(area_facing_up(level), 0.0f);
    EXPECT_TRUE(succeeded(io::find_start(level, world_of(level))));
}

TEST(PlaceToStand, ALevelOfWallsHasNone) {
    const io::Level level = *load("wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3");
    EXPECT_TRUE(failed_with(io::find_start(level, world_of(level)), "no floor with room for a body 1.8 m tall"));
}

TEST(OtherPeoplesLevels, LoadWholeAndHavePlacesToStand) {
    const char* folder = std::getenv("GAMBOL_LEVELS");
    if (folder == nullptr) {
        GTEST_SKIP() << "GAMBOL_LEVELS is not set";
    }
    // The triangles of more than 0.5 mm², and those of any area, counted in doubles by another program.
    const std::tuple<const char*, std::size_t, std::size_t, Position> levels[] = {
        {"dungeon.obj", 10133, 10133, {37.77, 10.05, 5.9}},
        {"nav_test.obj", 1612, 1612, {13.77, -2.3, -4.13}},
        {"zdm2.glb", 57596, 57638, {13.99, 5.25, 2.04}}};
    for (const auto& [name, fewest, most, known_place] : levels) {
        const Result<io::Level> level = io::load_level(std::string(folder) + "/" + name);
        ASSERT_TRUE(succeeded(level));
        EXPECT_GE(triangles_of(*level).size(), fewest) << name;
        EXPECT_LE(triangles_of(*level).size(), most) << name;
        const StaticWorld world = world_of(*level);
        EXPECT_TRUE(world.cast_ray({known_place, {0, -0.3f, 0}}, {})) << name;
        const std::vector<Position> places = io::find_places_to_stand(*level, world, 24);
        EXPECT_EQ(places.size(), 24U) << name;
        for (const Position& place : places) {
            EXPECT_TRUE(world.cast_ray({place, {0, -0.05f, 0}}, {})) << name << place;
            EXPECT_FALSE(deepest_overlap(world, place, {{0, 0.3f, 0}, {0, 1.5f, 0}, 0.3f})) << name << place;
        }
    }
}

}  // namespace
}  // namespace gambol::test
