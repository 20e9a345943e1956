// The shapes, hinges, paths and belts of a scenario, its orbit camera, and a craft's rider.

#include <nlohmann/json.hpp>

#include "sim/scenario_runs.hpp"

namespace gambol::test {
namespace {

using Json = nlohmann::json;

using Scenery = testing::TestWithParam<app::Backend>;
GAMBOL_ON_EVERY_BACKEND(Scenery);
using DynamicScenery = testing::TestWithParam<app::Backend>;
GAMBOL_ON_DYNAMIC_BACKENDS(DynamicScenery);

Vec3 vec3_of(const Json& list) { return {list.at(0).get<float>(), list.at(1).get<float>(), list.at(2).get<float>()}; }

Quat quat_of(const Json& list) {
    const Vec3 axis = vec3_of(list);
    return {axis.x, axis.y, axis.z, list.at(3).get<float>()};
}

TEST_P(Scenery, OfEveryShapeIsStoodOn) {
    for (const std::string shape :
         {"[[sphere]]\nradius = 2", "[[capsule]]\nradius = 2\nheight = 9\nrotation = [90, 0, 0]",
          "[[cylinder]]\nradius = 1\nheight = 2\nscale = [1, 2, 1]",
          "[[convex]]\npoints = [[0, 0, 0], [-2, 2, -2], [2, 2, -2], [0, 2, 2]]",
          "[[height_field]]\nside = 2\nspacing = 4\nheights = [2, 2, 2, 2]\ncenter = [-1, 0, -2]"}) {
        const Frame last =
            run_scenario("duration = 1\n" + shape + "\n[character]\nposition = [0, 2.5, 0]", GetParam()).back();
        EXPECT_TRUE(within(0.003f, last.pose.position, {0, 2.01, 0})) << shape;
    }
}

TEST_P(Scenery, HasHolesMaterialsAndSlidingSurfaces) {
    const Result<sim::Simulation> simulation = read_scenario(R"(duration = 1
        [[height_field]]
        side = 3
        heights = [1, 1, 1, 1, 1, 1, 1, 1, 1]
        holes = [[2, 0]]
        surface_velocity = [2, 0, 0]
        [[mesh]]
        vertices = [[10, 0, 0], [10, 0, 2], [12, 0, 2], [12, 0, 0]]
        triangles = [[0, 1, 2], [0, 2, 3]]
        materials = [{ material = 3 }, { friction = 0.05 }]
        triangle_materials = [0, 1])",
                                                             GetParam());
    ASSERT_TRUE(succeeded(simulation));
    const auto hit = [&](double x, double z) {
        return simulation->stage().world().cast_ray({{x, 5, z}, {0, -9, 0}}, {});
    };
    EXPECT_FALSE(hit(1.9, 0.1));
    EXPECT_EQ(hit(0.1, 1.9).value().surface.velocity, (Vec3{2, 0, 0}));
    EXPECT_EQ(hit(10.5, 1.5).value().surface, (Surface{.material = 3}));
    EXPECT_EQ(hit(11.5, 0.5).value().surface, (Surface{.friction = 0.05f}));
}

TEST_P(Scenery, FollowsItsPathAndCarriesThePlayer) {
    const std::vector<Frame> frames = run_scenario(R"(duration = 4
        [[box]]
        center = [0, -0.5, 0]
        size = [4, 1, 4]
        path = [{ time = 1, center = [0, -0.5, 0] }, { time = 3, center = [2, 0.5, 0], rotation = [0, 90, 0] }])",
                                                   GetParam());
    EXPECT_TRUE(within(0.02f, frames.at(59).pose.position, {0, 0.01, 0}));
    EXPECT_TRUE(within(0.02f, frames.at(119).pose.position, {1, 0.51, 0}));
    EXPECT_TRUE(within(0.02f, frames.back().pose.position, {2, 1.01, 0}));
    EXPECT_TRUE(within(0.02f, forward_of(frames.back().pose.rotation), -unit_x));
}

TEST_P(DynamicScenery, ShowsItsRotationInTheTraceOnceItHasAppeared) {
    const std::vector<Frame> frames = run_scenario("duration = 3\n" + floor_box + R"(
        [[box]]
        center = [5, 2, 0]
        size = [4, 0.1, 1]
        rotation = [0, 90, 0]
        mass = 15
        hinge = { pivot = [1, 0, 0], max_angle = 20 }
        [[sphere]]
        center = [-5, 3, 0]
        radius = 0.25
        mass = 1
        appears = 1)",
                                                   GetParam());
    EXPECT_TRUE(Json::parse(frames.at(59).line).at("bodies").at(1).is_null());
    EXPECT_TRUE(within(0.01f, vec3_of(Json::parse(frames.at(60).line).at("bodies").at(1)), {-5, 3, 0}));
    const Json last = Json::parse(frames.back().line);
    EXPECT_TRUE(within(0.02f, vec3_of(last.at("bodies").at(1)), {-5, 0.25f, 0}));
    const Quat tipped = from_axis_angle(unit_y, pi / 2) * from_axis_angle(unit_z, radians(20));
    EXPECT_LT(angle_between(quat_of(last.at("body_rotations").at(0)), tipped), radians(1));
}

TEST_P(DynamicScenery, HitsACharacterThatHasAProxy) {
    const std::string text = "duration = 0.1\n" + floor_box +
                             "[[sphere]]\ncenter = [-7.5, 1, 0]\nradius = 0.05\nmass = 0.02\nvelocity = [300, 0, 0]\n"
                             "[character]\nproxy = true";
    EXPECT_LT(vec3_of(Json::parse(run_scenario(text, GetParam()).back().line).at("bodies").at(0)).x, 0.0f);
    EXPECT_TRUE(failed_with(read_scenario("duration = 1\n[character]\nproxy = true", app::Backend::static_world),
                            "test.toml:3: character.proxy needs a back end"));
}

TEST_P(DynamicScenery, ACraftCarriesItsRiderWhoHasInputOfItsOwn) {
    const std::vector<Frame> frames = run_scenario("duration = 4\n" + floor_box + R"(
        [craft]
        position = [3, 1, 0]
        max_speed = 5
        acceleration = 4
        [rider]
        [[rider.input]]
        time = 2.5
        jump = true
        [[input]]
        move = [0, 0, -1])",
                                                   GetParam());
    const Json jumping = Json::parse(frames.at(150).line);
    EXPECT_EQ(jumping.at("rider").at("events").at(0).at("type"), "jumped");
    EXPECT_TRUE(steps_with(frames, "jumped").empty());
    const Json last = Json::parse(frames.back().line);
    EXPECT_LT(frames.back().pose.position.z, -15.0);
    EXPECT_TRUE(last.at("rider").at("grounded").get<bool>());
    EXPECT_TRUE(within(0.3f, vec3_of(last.at("rider").at("position")) - vec3_of(last.at("position")), {0, 0.31f, 0}));
}

TEST_P(Scenery, StopsTheOrbitCameraThatTheInputSwings) {
    const std::vector<Frame> frames = run_scenario("duration = 3\n" + floor_box + R"(
        [[box]]
        center = [-2.5, 2, 0]
        size = [1, 4, 20]
        [orbit]
        pitch = 0
        distance = 4
        [[input]]
        time = 1
        look = [90, 0]
        [[input]]
        time = 2
        look = [0, 0])",
                                                   GetParam());
    EXPECT_TRUE(within(0.03f, frames.at(59).view.value().pose.position, {0, 1.51, 4}));
    const Pose last = frames.back().view.value().pose;
    EXPECT_TRUE(within(0.01f, forward_of(last.rotation), unit_x));
    EXPECT_GT(last.position.x, -2.0);
    EXPECT_NEAR(Json::parse(frames.back().line).at("camera").at("boom").get<double>(), -last.position.x, 0.01);
}

TEST(SceneryFiles, WithKeysThatDoNotFitAreRefusedAtTheirLine) {
    const std::pair<std::string, std::string> cases[] = {
        {"[[sphere]]\ncenter = [0, 0, 0]", "test.toml:2: sphere[0].radius"},
        {"[[sphere]]\nradius = 1\nscale = [1, 2, 1]", "test.toml:4: sphere[0].scale"},
        {"[[sphere]]\nradius = 1\nhinge = {}", "test.toml:4: sphere[0].hinge needs a dynamic body"},
        {"[[capsule]]\nradius = 1\nheight = 1", "test.toml:4: capsule[0].height"},
        {"[[convex]]\npoints = [[0, 0, 0]]", "test.toml:3: convex[0].points"},
        {"[[height_field]]\nside = 2\nheights = [0, 0, 0]", "test.toml:4: height_field[0].heights"},
        {"[[height_field]]\nside = 2\nheights = [0, 0, 0, 0]\nholes = [[0, 2]]",
         "test.toml:5: height_field[0].holes[0]"},
        {"[[box]]\nsize = [1, 1, 1]\npath = [{time = 2}, {time = 1}]", "box[0].path[1].time must be above 2"},
        {"[[box]]\nsize = [1, 1, 1]\nvelocity = [1, 0, 0]\npath = [{time = 2}]", "test.toml:5: box[0].path cannot"},
        {"[[sphere]]\nradius = 1\nsurface_velocity = [1e30, 0, 0]", "test.toml:4: sphere[0].surface_velocity"},
        {"[orbit]\n[camera]", "test.toml:3: camera cannot be given beside [orbit]"},
        {"[rider]", "test.toml:2: rider needs a [craft] table"},
        {"[character.state.body]\nheight = -1", "test.toml:3: character.state.body.height"}};
    for (const auto& [text, cause] : cases) {
        EXPECT_TRUE(failed_with(read_scenario("duration = 1\n" + text), cause)) << text;
    }
}

}  // namespace
}  // namespace gambol::test
