#include "games/explore/course.hpp"

#include <gambol/core/portable_math.hpp>
#include <gambol/core/random.hpp>

#include "shell/words.hpp"

namespace gambol::app::explore {
namespace {

using namespace island;

constexpr Color paving = rgb(0xd8cbb4);
constexpr Color cliff = rgb(0x8d97a8);
constexpr Color pool_tile = rgb(0xa5dbe3);
constexpr float island_depth = 5.0f;
constexpr float cave_height = 2.3f;          ///< m
constexpr float cave_roof = 3.2f;            ///< m, the top of the rock over the chamber.
constexpr Surface smooth{.friction = 0.4f};  ///< The surface of the bodies that can be pushed.

/// Builds the island. Everything fixed is merged into one mesh, so that its grid is continuous from piece to piece.
class Builder {
public:
    Builder(Stage& stage, Props& props) : stage_(&stage), props_(&props) {}

    Course build() {
        course_.start = {{0.0, 0.0, 15.0}};
        course_.kill_height = -14.0;
        add_ground();
        add_stairs();
        add_ramps();
        add_crates();
        add_pool();
        add_planet();
        add_platforms();
        add_toys();
        add_trees();
        add_belt();
        add_see_saw();
        add_hill();
        add_cave();
        course_.gridded = gridded_.build();
        course_.plain = plain_.build();
        return std::move(course_);
    }

private:
    BodyId add_invisible(const ColliderDescription& collider) { return *stage_->add({collider}); }

    void add(const ColliderDescription& collider, Color color) {
        add_fixed(collider, color, *stage_, gridded_.segments(40));
    }

    /// A block whose top has a colour of its own.
    void add_capped(Vec3 min, Vec3 max, Color side, Color top) {
        constexpr float cap = 0.25f;
        add_invisible(block(min, max));
        const Vec3 middle = (min + max) * 0.5f;
        gridded_.color(side).box(middle - unit_y * (0.5f * cap), max - min - unit_y * cap);
        gridded_.color(top).box({middle.x, max.y - 0.5f * cap, middle.z}, {max.x - min.x, cap, max.z - min.z});
    }

    BodyId add_crate(Vec3 size, const Position& foot, float mass) {
        MeshBuilder look;
        look.color(rgb(0xd9a566)).box({}, size - splat(0.06f)).color(rgb(0xa9743f));
        constexpr float batten = 0.12f;
        for (int edge = 0; edge < 12; ++edge) {
            const int axis = edge / 4;
            Vec3 center = (size - splat(batten)) * 0.5f;
            Vec3 bar = splat(batten);
            center[axis] = 0.0f;
            center[(axis + 1) % 3] *= edge % 2 == 0 ? 1.0f : -1.0f;
            center[(axis + 2) % 3] *= edge % 4 < 2 ? 1.0f : -1.0f;
            bar[axis] = size[axis];
            look.box(center, bar);
        }
        return props_->add({{BoxShape{size}, {foot + unit_y * (0.5f * size.y)}, smooth}, Motion::dynamic, mass}, {},
                           look.build());
    }

    void add_pad(const Pose& pose, float speed) {
        const BodyId trigger = add_invisible({CylinderShape{0.7f, 0.6f}, pose, {tag::trigger}});
        course_.pads.push_back({trigger, pose, speed});
        plain_.place(to_vec3(pose.position), pose.rotation).segments(32);
        plain_.color(palette::ink).cylinder(unit_y * -0.3f, unit_y * 0.03f, 1.15f);
        plain_.color(rgb(0xc9adff), 1.0f)
            .cylinder({}, unit_y * 0.04f, 0.55f)
            .torus(unit_y * 0.03f, unit_y, 0.9f, 0.1f)
            .place({});
    }

    void write(const Position& place, std::string text, float height, float pitch = 0.0f) {
        course_.lettering.push_back({{place, from_axis_angle(unit_x, pitch)}, std::move(text), height});
    }

    void add_ground() {
        const auto slab = [&](Vec2 min, Vec2 max, Color top) {
            add_capped({min.x, -island_depth, min.y}, {max.x, 0.0f, max.y}, cliff, top);
        };
        // Paving round the pool's hole, in a lawn.
        slab({-24, -26}, {7, 12}, paving);
        slab({7, -26}, {24, -2}, paving);
        slab({7, 8}, {24, 12}, paving);
        slab({19, -2}, {24, 8}, paving);
        slab({-3, 12}, {3, 22}, paving);
        slab({-29, 12}, {-3, 22}, palette::grass);
        slab({3, 12}, {29, 22}, palette::grass);
        slab({-29, -26}, {-24, 12}, palette::grass);
        slab({24, -26}, {29, 12}, palette::grass);
    }

    void add_stairs() {
        // A straight flight to the terrace, then a spiral round the tower that stands on it.
        add_capped({-21, 0, -6}, {-13, 2, 2}, palette::slate, palette::chalk);
        for (int step = 0; step < 8; ++step) {
            const float from = -13.0f + 0.5f * static_cast<float>(step);
            add(block({from, 0, -1}, {from + 0.5f, 2.0f - 0.25f * static_cast<float>(step), 2}),
                shaded(palette::blue, step % 2 == 0 ? 1.0f : 1.1f));
        }
        add({CylinderShape{tower_radius, 4.0f}, {tower + unit_y * 4.0f}}, palette::chalk);
        for (int step = 1; step <= 16; ++step) {
            const Quat turn = from_axis_angle(unit_y, radians(60.0f + 19.0f * static_cast<float>(step)));
            const Position middle = tower + rotate(turn, {0.0f, 1.875f + 0.25f * static_cast<float>(step), 2.3f});
            add_fixed({BoxShape{{1.2f, 0.245f, 2.0f}}, {middle, turn}},
                      shaded(palette::blue, step % 2 == 0 ? 1.0f : 1.1f), *stage_, plain_);
        }
        course_.markers.push_back({"Stairs", tower + unit_y * 7.0f, palette::blue});
    }

    void add_ramps() {
        constexpr float height = 3.0f;
        add_capped({-22, 0, -25}, {-6, height, -21}, palette::slate, palette::chalk);
        float left = -22.0f;
        for (const float angle : {15.0f, 25.0f, 40.0f, 55.0f}) {
            const float run = height / portable::tan(radians(angle));
            add(wedge({left + 0.25f, 0, -21}, {left + 3.75f, height, -21 + run}, -unit_z),
                angle < 45.0f ? palette::green : palette::red);
            write({left + 2.0f, 0.5f * height + 0.03f, -21.0f + 0.5f * run}, fixed_text(angle) + "°", 1.3f,
                  radians(angle - 90.0f));
            left += 4.0f;
        }
        course_.markers.push_back({"Ramps", {-14.0, height + 1.0, -23.0}, palette::green});
    }

    void add_crates() {
        add_capped({14, 0, -25}, {22, 2.2f, ledge_z}, palette::slate, palette::chalk);
        write({18.0, 1.2, ledge_z + 0.02}, "Too high to jump", 0.7f);
        course_.crate = add_crate(crate_size, {18.0, 0.0, -12.5}, 40.0f);
        for (int row = 0; row < 3; ++row) {
            for (int column = 0; column < 3 - row; ++column) {
                add_crate(splat(0.8f), {9.5 + 0.9 * column + 0.45 * row, 0.8 * row, -8.0}, 8.0f);
            }
        }
        course_.markers.push_back({"Crates", {18.0, 3.2, -22.5}, palette::orange});
    }

    void add_pool() {
        add(block({7, -island_depth, -2}, {19, -4, 8}), pool_tile);
        add(wedge({7, -4, 5}, {15, 0, 8}, -unit_x), pool_tile);
        const Surface surface{tag::water};
        const ColliderDescription pool{BoxShape{{12.0f, 3.8f, 10.0f}}, {{13.0, -2.1, 3.0}}, surface};
        props_->add({pool}, material_for(surface));
        course_.markers.push_back({"Water", {15.0, -3.2, 1.0}, palette::teal});
    }

    void add_planet() {
        const Pose center{planet_center, from_euler({0.4f, 0.3f, 0.2f})};
        props_->add({{SphereShape{planet_radius}, center}}, gridded(palette::violet));
        const Surface pull{.tags = tag::gravity, .gravity = {.pull = 20.0f}};
        props_->add({{SphereShape{planet_radius + 3.0f}, center, pull}},
                    {.color = rgb(0x9070ff, 0.22f), .finish = Finish::shield});
        add_pad({{planet_center.x, 0.0, planet_center.z}}, 16.0f);
        add_pad({planet_center - unit_x * planet_radius, rotation_between(unit_y, -unit_x)}, 13.0f);
        course_.markers.push_back({"Planet", planet_center + unit_y * (planet_radius + 1.0f), palette::violet});
    }

    void add_platforms() {
        const auto add_platform = [&](const Shape& shape, MovingPlatform platform) {
            platform.body = props_->add({{shape, platform.home}, Motion::kinematic}, gridded(palette::yellow));
            course_.platforms.push_back(platform);
        };
        const BoxShape deck{{4.0f, 0.5f, 4.0f}};
        add_platform(deck, {.home = {{-3.0, -0.25, -28.1}}, .travel = unit_z * -7.8f});
        add_platform(CylinderShape{4.0f, 0.5f}, {.home = {{-3.0, -0.25, -42.0}}, .spin = 0.6f});
        add_platform(deck, {.home = {{-3.0, -0.25, -48.1}}, .travel = unit_y * 6.0f, .period = 7.0f});
        add_capped({-6, 3, -56.2f}, {0, 6, -50.2f}, cliff, palette::grass);
        course_.markers.push_back({"Platforms", {-3.0, 7.0, -53.0}, palette::yellow});
    }

    void add_toys() {
        // A tunnel to crouch through, a sheet of ice, shelves to jump up through, and a ball.
        add(block({-11, 0, 6}, {-10.5f, 1.25f, 9}), palette::slate);
        add(block({-8.5f, 0, 6}, {-8, 1.25f, 9}), palette::slate);
        add(block({-11, 1.25f, 6}, {-8, 1.75f, 9}), palette::teal);
        write({-9.5, 1.5, 9.02}, "Crouch", 0.42f);
        const Surface ice{.friction = 0.03f};
        props_->add({block({-22, -0.02f, 5}, {-14, 0.02f, 11}, ice)}, material_for(ice));
        for (const float height : {1.0f, 2.0f, 3.0f}) {
            props_->add({block({21, height - 0.1f, -7}, {23, height, -5}, {tag::one_way})}, gridded(palette::teal));
        }
        const Mesh ball = MeshBuilder()
                              .segments(28)
                              .color(palette::red)
                              .sphere({}, 0.6f)
                              .color(palette::white)
                              .torus({}, unit_x, 0.54f, 0.2f)
                              .build();
        props_->add({{SphereShape{0.6f}, {{3.5, 0.6, 1.0}}, smooth}, Motion::dynamic, 6.0f}, {.gloss = 0.6f}, ball);
    }

    void add_trees() {
        static constexpr std::array<Vec2, 14> places{{{-26.5f, -23},
                                                      {-27, -12},
                                                      {-26, -3},
                                                      {-26.5f, 8},
                                                      {-24, 17},
                                                      {-15, 15},
                                                      {-9, 19},
                                                      {26.5f, -22},
                                                      {26, -13},
                                                      {27, -4},
                                                      {26.5f, 7},
                                                      {23, 18},
                                                      {16, 15},
                                                      {9, 19}}};
        Random random;
        for (const Vec2 place : places) {
            const Vec3 foot{place.x, 0.0f, place.y};
            const float size = random.between(0.85f, 1.3f);
            const Color leaves = mix(rgb(0x3f9a5f), rgb(0x6cb85a), random.unit());
            add_invisible({CylinderShape{0.2f * size, 6.0f * size}, {to_position(foot + unit_y * (3.0f * size))}});
            plain_.place(foot, {}, splat(size)).segments(9).color(rgb(0x8a6240)).cylinder({}, unit_y * 2.6f, 0.2f);
            for (const float tier : {0.0f, 1.0f, 2.0f}) {
                plain_.color(shaded(leaves, 0.9f + 0.07f * tier))
                    .cone(unit_y * (2.4f + 1.05f * tier), unit_y * (4.5f + 0.85f * tier), 1.6f - 0.35f * tier);
            }
        }
    }

    void add_belt() {
        add_invisible({BoxShape{belt_size}, {belt_center}, {.velocity = unit_x * belt_speed}});
        plain_.place(to_vec3(belt_center)).color(palette::ink).box({}, belt_size).color(palette::slate);
        for (const float side : {-0.5f, 0.5f}) {
            plain_.box(unit_z * (side * belt_size.z), {belt_size.x + 0.2f, belt_size.y + 0.04f, 0.12f});
        }
        plain_.place({});
    }

    void add_see_saw() {
        constexpr float lean = radians(9.0f);  // At this angle, either end just clears the ground.
        course_.see_saw =
            props_->add({.collider = {BoxShape{{1.4f, 0.1f, 6.0f}}, {see_saw_pivot, from_axis_angle(unit_x, lean)}},
                         .motion = Motion::dynamic,
                         .mass = 15.0f,
                         .hinge = Hinge{.axis = unit_x, .min_angle = -2.0f * lean, .max_angle = 0.0f}},
                        {palette::orange});
        const Vec3 pivot = to_vec3(see_saw_pivot);
        plain_.segments(16).color(palette::ink).cylinder(pivot - unit_x * 0.9f, pivot + unit_x * 0.9f, 0.045f);
        for (const float side : {-0.9f, 0.9f}) {
            add({BoxShape{{0.2f, 0.7f, 0.4f}}, {see_saw_pivot + Vec3{side, -0.2f, 0.0f}}}, palette::slate);
        }
        add_crate(splat(0.6f), see_saw_pivot + Vec3{0.0f, -0.25f, 2.3f}, 50.0f);
    }

    /// A dome of terrain, with holes where the tunnel breaks its surface.
    void add_hill() {
        constexpr int half = 9;  // m, which is also the number of samples.
        constexpr float radius = 7.0f;
        const Vec3 center = to_vec3(cave_center);
        add_capped(center - Vec3{half, island_depth, half}, center + Vec3{half, 0, half}, cliff, palette::grass);
        HeightFieldShape hill{2 * half + 1};
        for (int z = -half; z <= half; ++z) {
            for (int x = -half; x <= half; ++x) {
                const float height =
                    std::max(6.0f * (1.0f - static_cast<float>(x * x + z * z) / square(radius)), -0.1f);
                hill.heights.push_back(z == 0 && height < cave_roof ? HeightFieldShape::hole : height);
            }
        }
        add_fixed({hill, {cave_center - Vec3{half, 0, half}}}, rgb(0x6cb85a), *stage_, plain_);
    }

    /// A tunnel from each side of the hill to a chamber in its middle.
    void add_cave() {
        constexpr float mouth = 7.4f;     // m from the centre.
        constexpr float chamber = 2.2f;   // m, half the chamber's width.
        constexpr float passage = 0.85f;  // m, half the tunnel's width.
        constexpr float wall = 0.5f;
        constexpr float portal = 4.1f;  // m; as high as the hill is where its holes end.
        const auto add_rock = [&](Vec3 a, Vec3 b) {
            add(block(min_each(a, b), max_each(a, b), {}, {cave_center}), cliff);
        };
        add_rock({-chamber - wall, cave_height, -chamber - wall}, {chamber + wall, cave_roof, chamber + wall});
        for (const float x : {-1.0f, 1.0f}) {
            add_rock({x * (chamber + wall), cave_height, -passage - wall}, {x * mouth, portal, passage + wall});
            add_rock({-chamber, 0, x * chamber}, {chamber, cave_height, x * (chamber + wall)});
            for (const float z : {-1.0f, 1.0f}) {
                add_rock({x * (chamber + wall), 0, z * passage}, {x * mouth, cave_height, z * (passage + wall)});
                add_rock({x * chamber, 0, z * passage}, {x * (chamber + wall), cave_height, z * (chamber + wall)});
                const Vec3 foot = to_vec3(cave_center) + Vec3{x, 0, z} * (chamber - 0.3f);
                plain_.segments(5).color(palette::teal, 1.0f).cone(foot, foot + unit_y * 0.9f, 0.22f);
            }
        }
        course_.lettering.push_back(
            {{cave_center + Vec3{mouth + 0.02f, 3.2f, 0}, from_axis_angle(unit_y, pi / 2)}, "Cave", 0.8f});
    }

    Stage* stage_;
    Props* props_;
    Course course_;
    MeshBuilder gridded_;
    MeshBuilder plain_;
};

}  // namespace

Course build_island(Stage& stage, Props& props) { return Builder(stage, props).build(); }

Result<Course> load_course(const std::string& level_path, Stage& stage) {
    const Result<StagedLevel> level = stage_level(level_path, {}, stage);
    if (!level) {
        return level.error();
    }
    Course course{.start = level->start, .kill_height = level->kill_height, .level = level->look};
    for (const io::Marker& marker : level->markers) {
        course.markers.push_back({marker.name, marker.pose.position});
    }
    return course;
}

}  // namespace gambol::app::explore
