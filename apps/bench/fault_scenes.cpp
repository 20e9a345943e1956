// The scenes of tests/character, judged by positions and ground contact alone, which every controller reports. The body
// is 0.3 m in radius and 1.8 m tall, and may rest anywhere within `skin` of a surface.

#include <algorithm>

#include "bench/scene_fixture.hpp"

namespace gambol::app {
namespace {

/// m. This is a little more than the largest skin width of any of the controllers.
constexpr double skin = 0.025;
constexpr const char* lost_ground = "loses the ground";

/// Returns the horizontal direction that is `angle` degrees from +X toward +Z.
Vec3 heading(float angle) { return rotate(from_axis_angle(unit_y, radians(-angle)), unit_x); }

/// Tracks the range of a series of values.
struct Spread {
    double min = 1e300;
    double max = -1e300;

    double with(double value) {
        min = std::min(min, value);
        max = std::max(max, value);
        return max - min;
    }
};

void append_box(Vec3 center, Vec3 size, MeshShape& mesh) { append(BoxShape{size}, center, {}, mesh); }

void add_floor(SceneFixture& fixture) { fixture.add_block({-30.0f, -1.0f, -30.0f}, {30.0f, 0.0f, 30.0f}); }

/// Adds the plane y = x * tan(angle).
void add_slope(float angle, SceneFixture& fixture) {
    const Quat tilt = from_axis_angle(unit_z, radians(angle));
    fixture.add({BoxShape{{40.0f, 1.0f, 40.0f}}, {to_position(up_of(tilt) * -0.5f), tilt}});
}

void seams(const Position& origin, bool as_one_mesh, SceneFixture& fixture) {
    MeshShape mesh;
    for (int index = 0; index < 20; ++index) {
        const float x = static_cast<float>(index) + 0.5f;
        for (const Vec3 center : {Vec3{x, -0.5f, 0.5f}, Vec3{x, 0.5f, -0.5f}}) {
            if (as_one_mesh) {
                append_box(center, splat(1.0f), mesh);
            } else {
                fixture.add({BoxShape{}, {origin + center}});
            }
        }
    }
    if (as_one_mesh) {
        fixture.add({mesh, {origin}});
    }
    fixture.start(origin + Vec3{0.5f, 0.02f, 0.33f});
    const character::Input input{.move = heading(-20.0f)};
    fixture.run(0.5f, input);
    Spread height;
    Spread gap;
    fixture.run(3.5f, input, [&] {
        fixture.require(fixture.grounded(), lost_ground);
        fixture.require_within(fixture.moved().x / fixture.course.dt, 3.68, 3.84, "goes at", "m/s");
        fixture.require_within(height.with(fixture.feet().y), 0.0, 0.002, "bobs by");
        fixture.require_within(gap.with(fixture.feet().z), 0.0, 0.002, "weaves by");
    });
}

void corner(const Position& apex, float angle, double jitter, SceneFixture& fixture) {
    fixture.add({BoxShape{{30.0f, 1.0f, 30.0f}}, {apex - unit_y * 0.5f}});
    for (const float side : {-1.0f, 1.0f}) {
        const Vec3 middle = heading(0.5f * side * angle) * 4.0f + heading(side * (0.5f * angle + 90.0f)) * 0.25f;
        fixture.add({BoxShape{{10.0f, 4.0f, 0.5f}},
                     {apex + middle + unit_y, from_axis_angle(unit_y, radians(-0.5f * side * angle))}});
    }
    const double sine = heading(0.5f * angle).z;
    for (const float aim : {180.0f, 190.0f}) {
        fixture.start(apex + Vec3{3.0f, 0.02f, 0.0f});
        fixture.run(3.0f, {.move = heading(aim)});
        fixture.require_no_overlap();
        fixture.require_within(length(flatten(fixture.feet() - apex, unit_y)), 0.295 / sine, (0.3 + skin) / sine,
                               "rests from the apex by");
        double moved = 0.0;
        fixture.run(3.0f, {.move = heading(aim)}, [&] { moved += length(fixture.moved()); });
        fixture.require_within(moved, 0.0, jitter, "shakes through");
        const double pressed = fixture.feet().x;
        fixture.run(0.2f, {.move = unit_x});
        fixture.require_within(fixture.feet().x - pressed, 0.7, 0.9, "backs out by");
    }
}

void corners(SceneFixture& fixture) {
    corner({}, 30.0f, 0.001, fixture);
    corner({0.0, 0.0, 50.0}, 120.0f, 0.001, fixture);
}

void far_from_origin(SceneFixture& fixture) {
    seams({5000.0, 5000.0, 5000.0}, false, fixture);
    corner({5000.0, 5000.0, 5050.0}, 30.0f, 0.002, fixture);
}

void stairs(SceneFixture& fixture) {
    add_floor(fixture);
    for (int index = 0; index < 10; ++index) {
        const auto count = static_cast<float>(index);
        fixture.add_block({0.28f * count, 0.0f, -2.0f}, {8.0f, 0.18f * (count + 1.0f), 2.0f});
    }
    fixture.course.settings.walk_speed = 1.5f;
    Spread times;
    for (const int rate : {30, 60, 144, 300}) {
        fixture.course.dt = 1.0f / static_cast<float>(rate);
        const std::string at_rate = " at " + std::to_string(rate) + " Hz";
        const auto stay_grounded = [&] { fixture.require(fixture.grounded(), lost_ground + at_rate); };
        fixture.start({-0.33, 0.02, 0.0});
        double time = 0.0;
        fixture.run(3.5f, {.move = unit_x}, [&] {
            stay_grounded();
            time += fixture.feet().y < 1.79 ? fixture.course.dt : 0.0f;
        });
        fixture.require_within(fixture.feet().y, 1.79, 1.9, "climbs to", "m" + at_rate);
        fixture.require_within(100.0 * times.with(time) / times.min, 0.0, 10.0, "differs by", "%" + at_rate);
        fixture.run(4.0f, {.move = -unit_x}, stay_grounded);
    }
}

void step_limit(SceneFixture& fixture) {
    fixture.course.settings.radius = fixture.course.settings.step_height = 0.45f;
    for (Vec3 place : {Vec3{}, Vec3{100.0f, 0.0f, 37.0f}}) {
        for (const float height : {0.43f, 0.5f, 0.8f}) {
            MeshShape mesh;
            append_box(place - unit_y * 0.5f, {40.0f, 1.0f, 40.0f}, mesh);
            append_box(place + Vec3{10.0f, 0.5f * height, 0.0f}, {20.0f, height, 40.0f}, mesh);
            fixture.add({mesh});
            for (const float aim : {0.0f, 45.0f}) {
                fixture.start(to_position(place + Vec3{-2.0f, 0.02f, 0.0f}));
                fixture.run(3.0f, {.move = heading(aim)});
                const bool climbed = fixture.feet().x > place.x + 1.0f;
                fixture.require(climbed == (height < 0.45f),
                                (climbed ? "climbs " : "stops at ") + number_text(height) + " m");
            }
            place.y += 5.0f;
        }
    }
}

void creep(SceneFixture& fixture) {
    add_slope(30.0f, fixture);
    fixture.start({0.0, 0.07, 0.0});
    const Position start = fixture.feet();
    fixture.run(60.0f, {}, [&] { fixture.require(fixture.grounded(), lost_ground); });
    fixture.require_within(distance(fixture.feet(), start), 0.0, 0.001, "drifts");
}

void slope_heading(SceneFixture& fixture) {
    add_slope(30.0f, fixture);
    fixture.start({0.0, 0.07, 0.0});
    for (const float aim : {45.0f, 225.0f}) {
        fixture.run(0.5f, {.move = heading(aim)});
        const Position start = fixture.feet();
        fixture.run(2.5f, {.move = heading(aim)});
        const Vec3 velocity = (fixture.feet() - start) / 2.5f;
        const Vec3 level = flatten(velocity, unit_y);
        fixture.require(fixture.grounded(), lost_ground);
        fixture.require_within(degrees(angle_between(level, heading(aim))), 0.0, 0.5, "veers by", "degrees");
        // A controller may keep its speed either along the slope or horizontally.
        fixture.require_within(std::abs(length(velocity) - 4.0f) < 0.04f ? 4.0f : length(level), 3.96, 4.04, "goes at",
                               "m/s");
    }
}

void steep_slope(SceneFixture& fixture) {
    add_floor(fixture);
    add_slope(60.0f, fixture);
    for (const float aim : {0.0f, 45.0f}) {
        fixture.start({-1.0, 0.02, 0.0});
        const double rest = fixture.feet().y;
        fixture.run(3.0f, {.move = heading(aim)}, [&] {
            fixture.require(fixture.grounded(), lost_ground);
            fixture.require_within(fixture.feet().y - rest, -0.01, 0.01, "rises by");
        });
        fixture.require_within(fixture.feet().z, 10.0 * heading(aim).z - 0.1, 12.5, "slides only");
    }
}

void rotating_platform(SceneFixture& fixture) {
    const BodyId disc = fixture.add({CylinderShape{5.0f, 0.4f}, {{0.0, -0.2, 0.0}}}, Motion::kinematic);
    fixture.start({3.0, 0.02, 0.0});
    fixture.stage().set_velocity(disc, {}, unit_y * radians(90.0f));
    const auto place = [&] {
        return to_local(fixture.stage().world().find(disc).value_or(Collider{}).pose, fixture.feet());
    };
    const Vec3 start = place();
    double farthest = 0.0;
    fixture.run(60.0f, {}, [&] { farthest = std::max<double>(farthest, length(place() - start)); });
    fixture.require_within(farthest, 0.0, 0.01, "drifts");
}

/// Drives a kinematic slab so that its centre is at `height(time)`, from the next step on.
void steer_slab(BodyId slab, double (*height)(double time), SceneFixture& fixture) {
    fixture.before_each = [&fixture, slab, height, time = 0.0]() mutable {
        time += fixture.course.dt;
        fixture.stage().move_kinematic(slab, {{0.0, height(time), 0.0}}, fixture.course.dt);
    };
}

void lift(SceneFixture& fixture) {
    const BodyId slab = fixture.add({BoxShape{{4.0f, 0.2f, 4.0f}}, {{0.0, 4.9, 0.0}}}, Motion::kinematic);
    fixture.start({0.0, 5.02, 0.0});
    steer_slab(slab, [](double time) { return 4.9 + 2.0 * std::sin(1.5 * time); }, fixture);
    fixture.run(0.5f, {});
    Spread gap;
    fixture.run(30.0f, {}, [&] {
        fixture.require(fixture.grounded(), lost_ground);
        gap.with(fixture.feet().y - fixture.stage().world().find(slab).value_or(Collider{}).pose.position.y);
    });
    fixture.require_within(gap.max - gap.min, 0.0, 0.005, "bobs by");
}

void crush(SceneFixture& fixture) {
    fixture.add({MeshShape{{{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20}, {20, 0, -20}}, {{0, 1, 2}, {0, 2, 3}}}});
    const BodyId slab = fixture.add({BoxShape{{4.0f, 1.0f, 4.0f}}, {{0.0, 3.0, 0.0}}}, Motion::kinematic);
    fixture.start({0.0, 0.02, 0.0});
    steer_slab(slab, [](double time) { return 1.0 + std::min(std::abs(time - 2.0), 2.0); }, fixture);
    Spread height;
    fixture.run(4.5f, {}, [&] { height.with(fixture.feet().y); });
    fixture.require_within(-height.min, -1.0, 0.02, "sinks");
    fixture.require_within(height.max, -1.0, 0.1, "is thrown up");
    const double before = fixture.feet().x;
    fixture.run(1.0f, {.move = unit_x});
    fixture.require_within(fixture.feet().x - before, 3.9, 4.1, "then walks");
}

void tunnelling(SceneFixture& fixture) {
    add_floor(fixture);
    fixture.add({MeshShape{{{10, -1, -5}, {10, -1, 5}, {10, 5, 5}, {10, 5, -5}}, {{0, 1, 2}, {0, 2, 3}}}});
    for (const auto& [speed, dt] : {std::pair{200.0f, trial_dt}, {60.0f, 0.25f}}) {
        fixture.course.settings.walk_speed = speed;
        fixture.course.dt = dt;
        fixture.start({0.0, 0.02, 0.0});
        fixture.run(0.25f, {.move = unit_x});
        fixture.require_within(fixture.feet().x - 9.7, -skin, overlap_tolerance, "ends past its place at the wall by");
    }
}

void starting_inside(SceneFixture& fixture) {
    add_floor(fixture);
    fixture.add_block({10.0f, 0.0f, -5.0f}, {12.0f, 4.0f, 5.0f});
    for (const Position& start : {Position{0.0, -0.2, 0.0}, Position{9.9, 0.0, 0.0}}) {
        fixture.start(start, 10.0f * trial_dt);
        fixture.require_no_overlap();
        fixture.run(0.5f, {});
        fixture.require_within(distance(fixture.feet(), start), 0.0, 0.2 + 2.0 * skin, "is pushed");
    }
}

void ceiling(SceneFixture& fixture) {
    add_floor(fixture);
    fixture.add_block({-20.0f, 2.2f, -20.0f}, {20.0f, 3.0f, 20.0f});
    for (const float push : {0.0f, 1.0f}) {
        fixture.start({0.0, 0.02, 0.0});
        double in_air = 0.0;
        fixture.run(1.5f, {.move = unit_x * push, .jump = true},
                    [&] { in_air += fixture.grounded() ? 0.0f : trial_dt; });
        fixture.require_within(in_air + trial_dt, 0.33, 0.41, "lands after", "s");
        fixture.require_within(fixture.feet().x / 1.5 - 4.0 * push, -0.08, 0.08, "changes speed by", "m/s");
    }
}

void ledges(SceneFixture& fixture) {
    add_floor(fixture);
    fixture.add_block({-5.0f, 0.0f, 5.0f}, {0.0f, 2.0f, 10.0f});
    fixture.add_block({-5.0f, 0.0f, -10.0f}, {0.0f, 0.2f, -5.0f});
    for (const auto& [start, jump] : {std::pair{Position{0.0, 0.02, 0.0}, true}, {Position{-1.0, 2.02, 7.0}, false}}) {
        fixture.start(start);
        // A controller may apply gravity before or after its move, so the tolerance is one step's gravity.
        double fall_speed = 0.0;
        fixture.run(1.5f, {.move = unit_x, .jump = jump}, [&] {
            const double drop = -fixture.moved().y;
            fall_speed = drop > 0.0 ? fall_speed + fixture.course.settings.gravity * trial_dt : 0.0;
            const double allowed = (fall_speed + fixture.course.settings.gravity * trial_dt) * trial_dt;
            fixture.require_within(drop - allowed, -1.0, 0.005,
                                   jump ? "is pulled onto its landing by" : "is pulled down a ledge by");
        });
    }
    fixture.start({-1.0, 0.22, -7.0});
    fixture.run(1.0f, {.move = unit_x}, [&] { fixture.require(fixture.grounded(), "loses the ground at a kerb"); });
}

void turning(SceneFixture& fixture) {
    if (!fixture.controller.takes_parts) {
        fixture.require(false, "takes one convex shape only");
        return;
    }
    for (const float side : {-1.5f, 1.5f}) {
        fixture.add({BoxShape{{1.0f, 10.0f, 20.0f}}, {{side, 0.0, 0.0}}});
    }
    fixture.course.pattern.flies = true;
    for (const float z : {-1.0f, 0.0f, 1.0f}) {
        fixture.course.settings.parts.push_back({unit_z * (z - 0.5f), unit_z * (z + 0.5f), 0.5f});
    }
    for (const auto& [angle, seconds] : {std::pair{90.0f, 0.5f}, {170.0f, trial_dt}}) {
        fixture.start({});
        fixture.run(seconds, {.turn = unit_y * (radians(angle) / seconds)});
        fixture.require_within(degrees(angle_between(fixture.pose().rotation, Quat{})), 18.5, 19.5,
                               "turns through the walls to", "degrees");
        fixture.require_no_overlap();
    }
}

constexpr FaultScene scenes[] = {
    {"Seams between bodies", [](SceneFixture& fixture) { seams({}, false, fixture); }},
    {"Seams in a mesh", [](SceneFixture& fixture) { seams({}, true, fixture); }},
    {"Pressing into a corner", corners},
    {"Stairs at 30 to 300 Hz", stairs},
    {"Steps around a 0.45 m limit", step_limit},
    {"Standing on a slope", creep},
    {"Speed and heading on a slope", slope_heading},
    {"Walking into a steep slope", steep_slope},
    {"A minute on a rotating platform", rotating_platform},
    {"Riding a lift", lift},
    {"Being crushed on a thin floor", crush},
    {"A thin wall at great speed", tunnelling},
    {"Starting inside a floor or wall", starting_inside},
    {"Jumping at a ceiling", ceiling},
    {"Landings, ledges and kerbs", ledges},
    {"5 km from the origin", far_from_origin},
    {"Turning a long body in a corridor", turning},
};

}  // namespace

std::span<const FaultScene> fault_scenes() { return scenes; }

}  // namespace gambol::app
