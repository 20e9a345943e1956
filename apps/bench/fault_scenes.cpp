// The scenes of tests/character, judged by positions and ground contact alone, which every controller reports. The body
// is 0.3 m in radius and 1.8 m tall, and may rest anywhere within `skin` of a surface.

#include <algorithm>

#include "bench/rig.hpp"

namespace gambol::app {
namespace {

/// m. A little over the widest that any of the controllers keeps.
constexpr double skin = 0.025;
constexpr const char* lost_ground = "loses the ground";

/// Level, `angle` degrees from +X toward +Z.
Vec3 heading(float angle) { return rotate(from_axis_angle(unit_y, radians(-angle)), unit_x); }

/// How widely the values that it has been shown differ.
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

void add_floor(Rig& rig) { rig.add_block({-30.0f, -1.0f, -30.0f}, {30.0f, 0.0f, 30.0f}); }

/// The plane y = x * tan(angle).
void add_slope(float angle, Rig& rig) {
    const Quat tilt = from_axis_angle(unit_z, radians(angle));
    rig.add({BoxShape{{40.0f, 1.0f, 40.0f}}, {to_position(up_of(tilt) * -0.5f), tilt}});
}

void seams(const Position& origin, bool as_one_mesh, Rig& rig) {
    MeshShape mesh;
    for (int index = 0; index < 20; ++index) {
        const float x = static_cast<float>(index) + 0.5f;
        for (const Vec3 center : {Vec3{x, -0.5f, 0.5f}, Vec3{x, 0.5f, -0.5f}}) {
            if (as_one_mesh) {
                append_box(center, splat(1.0f), mesh);
            } else {
                rig.add({BoxShape{}, {origin + center}});
            }
        }
    }
    if (as_one_mesh) {
        rig.add({mesh, {origin}});
    }
    rig.start(origin + Vec3{0.5f, 0.02f, 0.33f});
    const character::Input input{.move = heading(-20.0f)};
    rig.run(0.5f, input);
    Spread height;
    Spread gap;
    rig.run(3.5f, input, [&] {
        rig.require(rig.grounded(), lost_ground);
        rig.require_within(rig.moved().x / rig.course.dt, 3.68, 3.84, "goes at", "m/s");
        rig.require_within(height.with(rig.feet().y), 0.0, 0.002, "bobs by");
        rig.require_within(gap.with(rig.feet().z), 0.0, 0.002, "weaves by");
    });
}

void corner(const Position& apex, float angle, double jitter, Rig& rig) {
    rig.add({BoxShape{{30.0f, 1.0f, 30.0f}}, {apex - unit_y * 0.5f}});
    for (const float side : {-1.0f, 1.0f}) {
        const Vec3 middle = heading(0.5f * side * angle) * 4.0f + heading(side * (0.5f * angle + 90.0f)) * 0.25f;
        rig.add({BoxShape{{10.0f, 4.0f, 0.5f}},
                 {apex + middle + unit_y, from_axis_angle(unit_y, radians(-0.5f * side * angle))}});
    }
    const double sine = heading(0.5f * angle).z;
    for (const float aim : {180.0f, 190.0f}) {
        rig.start(apex + Vec3{3.0f, 0.02f, 0.0f});
        rig.run(3.0f, {.move = heading(aim)});
        rig.require_no_overlap();
        rig.require_within(length(flatten(rig.feet() - apex, unit_y)), 0.295 / sine, (0.3 + skin) / sine,
                           "rests from the apex by");
        double moved = 0.0;
        rig.run(3.0f, {.move = heading(aim)}, [&] { moved += length(rig.moved()); });
        rig.require_within(moved, 0.0, jitter, "shakes through");
        const double pressed = rig.feet().x;
        rig.run(0.2f, {.move = unit_x});
        rig.require_within(rig.feet().x - pressed, 0.7, 0.9, "backs out by");
    }
}

void corners(Rig& rig) {
    corner({}, 30.0f, 0.001, rig);
    corner({0.0, 0.0, 50.0}, 120.0f, 0.001, rig);
}

void far_from_origin(Rig& rig) {
    seams({5000.0, 5000.0, 5000.0}, false, rig);
    corner({5000.0, 5000.0, 5050.0}, 30.0f, 0.002, rig);
}

void stairs(Rig& rig) {
    add_floor(rig);
    for (int index = 0; index < 10; ++index) {
        const auto count = static_cast<float>(index);
        rig.add_block({0.28f * count, 0.0f, -2.0f}, {8.0f, 0.18f * (count + 1.0f), 2.0f});
    }
    rig.course.settings.walk_speed = 1.5f;
    Spread times;
    for (const int rate : {30, 60, 144, 300}) {
        rig.course.dt = 1.0f / static_cast<float>(rate);
        const std::string at_rate = " at " + std::to_string(rate) + " Hz";
        const auto stay_grounded = [&] { rig.require(rig.grounded(), lost_ground + at_rate); };
        rig.start({-0.33, 0.02, 0.0});
        double time = 0.0;
        rig.run(3.5f, {.move = unit_x}, [&] {
            stay_grounded();
            time += rig.feet().y < 1.79 ? rig.course.dt : 0.0f;
        });
        rig.require_within(rig.feet().y, 1.79, 1.9, "climbs to", "m" + at_rate);
        rig.require_within(100.0 * times.with(time) / times.min, 0.0, 10.0, "differs by", "%" + at_rate);
        rig.run(4.0f, {.move = -unit_x}, stay_grounded);
    }
}

void step_limit(Rig& rig) {
    rig.course.settings.radius = rig.course.settings.step_height = 0.45f;
    for (Vec3 place : {Vec3{}, Vec3{100.0f, 0.0f, 37.0f}}) {
        for (const float height : {0.43f, 0.5f, 0.8f}) {
            MeshShape mesh;
            append_box(place - unit_y * 0.5f, {40.0f, 1.0f, 40.0f}, mesh);
            append_box(place + Vec3{10.0f, 0.5f * height, 0.0f}, {20.0f, height, 40.0f}, mesh);
            rig.add({mesh});
            for (const float aim : {0.0f, 45.0f}) {
                rig.start(to_position(place + Vec3{-2.0f, 0.02f, 0.0f}));
                rig.run(3.0f, {.move = heading(aim)});
                const bool climbed = rig.feet().x > place.x + 1.0f;
                rig.require(climbed == (height < 0.45f),
                            (climbed ? "climbs " : "stops at ") + number_text(height) + " m");
            }
            place.y += 5.0f;
        }
    }
}

void creep(Rig& rig) {
    add_slope(30.0f, rig);
    rig.start({0.0, 0.07, 0.0});
    const Position start = rig.feet();
    rig.run(60.0f, {}, [&] { rig.require(rig.grounded(), lost_ground); });
    rig.require_within(distance(rig.feet(), start), 0.0, 0.001, "drifts");
}

void slope_heading(Rig& rig) {
    add_slope(30.0f, rig);
    rig.start({0.0, 0.07, 0.0});
    for (const float aim : {45.0f, 225.0f}) {
        rig.run(0.5f, {.move = heading(aim)});
        const Position start = rig.feet();
        rig.run(2.5f, {.move = heading(aim)});
        const Vec3 velocity = (rig.feet() - start) / 2.5f;
        const Vec3 level = flatten(velocity, unit_y);
        rig.require(rig.grounded(), lost_ground);
        rig.require_within(degrees(angle_between(level, heading(aim))), 0.0, 0.5, "veers by", "degrees");
        // Either measure of speed will do.
        rig.require_within(std::abs(length(velocity) - 4.0f) < 0.04f ? 4.0f : length(level), 3.96, 4.04, "goes at",
                           "m/s");
    }
}

void steep_slope(Rig& rig) {
    add_floor(rig);
    add_slope(60.0f, rig);
    for (const float aim : {0.0f, 45.0f}) {
        rig.start({-1.0, 0.02, 0.0});
        const double rest = rig.feet().y;
        rig.run(3.0f, {.move = heading(aim)}, [&] {
            rig.require(rig.grounded(), lost_ground);
            rig.require_within(rig.feet().y - rest, -0.01, 0.01, "rises by");
        });
        rig.require_within(rig.feet().z, 10.0 * heading(aim).z - 0.1, 12.5, "slides only");
    }
}

void rotating_platform(Rig& rig) {
    const BodyId disc = rig.add({CylinderShape{5.0f, 0.4f}, {{0.0, -0.2, 0.0}}}, Motion::kinematic);
    rig.start({3.0, 0.02, 0.0});
    rig.stage().set_velocity(disc, {}, unit_y * radians(90.0f));
    const auto place = [&] { return to_local(rig.stage().world().find(disc).value_or(Collider{}).pose, rig.feet()); };
    const Vec3 start = place();
    double farthest = 0.0;
    rig.run(60.0f, {}, [&] { farthest = std::max<double>(farthest, length(place() - start)); });
    rig.require_within(farthest, 0.0, 0.01, "drifts");
}

/// Puts a kinematic slab's middle at `height(time)`, from the next step on.
void steer_slab(BodyId slab, double (*height)(double time), Rig& rig) {
    rig.before_each = [&rig, slab, height, time = 0.0]() mutable {
        time += rig.course.dt;
        rig.stage().move_kinematic(slab, {{0.0, height(time), 0.0}}, rig.course.dt);
    };
}

void lift(Rig& rig) {
    const BodyId slab = rig.add({BoxShape{{4.0f, 0.2f, 4.0f}}, {{0.0, 4.9, 0.0}}}, Motion::kinematic);
    rig.start({0.0, 5.02, 0.0});
    steer_slab(slab, [](double time) { return 4.9 + 2.0 * std::sin(1.5 * time); }, rig);
    rig.run(0.5f, {});
    Spread gap;
    rig.run(30.0f, {}, [&] {
        rig.require(rig.grounded(), lost_ground);
        gap.with(rig.feet().y - rig.stage().world().find(slab).value_or(Collider{}).pose.position.y);
    });
    rig.require_within(gap.max - gap.min, 0.0, 0.005, "bobs by");
}

void crush(Rig& rig) {
    rig.add({MeshShape{{{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20}, {20, 0, -20}}, {{0, 1, 2}, {0, 2, 3}}}});
    const BodyId slab = rig.add({BoxShape{{4.0f, 1.0f, 4.0f}}, {{0.0, 3.0, 0.0}}}, Motion::kinematic);
    rig.start({0.0, 0.02, 0.0});
    steer_slab(slab, [](double time) { return 1.0 + std::min(std::abs(time - 2.0), 2.0); }, rig);
    Spread height;
    rig.run(4.5f, {}, [&] { height.with(rig.feet().y); });
    rig.require_within(-height.min, -1.0, 0.02, "sinks");
    rig.require_within(height.max, -1.0, 0.1, "is thrown up");
    const double before = rig.feet().x;
    rig.run(1.0f, {.move = unit_x});
    rig.require_within(rig.feet().x - before, 3.9, 4.1, "then walks");
}

void tunnelling(Rig& rig) {
    add_floor(rig);
    rig.add({MeshShape{{{10, -1, -5}, {10, -1, 5}, {10, 5, 5}, {10, 5, -5}}, {{0, 1, 2}, {0, 2, 3}}}});
    for (const auto& [speed, dt] : {std::pair{200.0f, trial_dt}, {60.0f, 0.25f}}) {
        rig.course.settings.walk_speed = speed;
        rig.course.dt = dt;
        rig.start({0.0, 0.02, 0.0});
        rig.run(0.25f, {.move = unit_x});
        rig.require_within(rig.feet().x - 9.7, -skin, overlap_tolerance, "ends past its place at the wall by");
    }
}

void starting_inside(Rig& rig) {
    add_floor(rig);
    rig.add_block({10.0f, 0.0f, -5.0f}, {12.0f, 4.0f, 5.0f});
    for (const Position& start : {Position{0.0, -0.2, 0.0}, Position{9.9, 0.0, 0.0}}) {
        rig.start(start, 10.0f * trial_dt);
        rig.require_no_overlap();
        rig.run(0.5f, {});
        rig.require_within(distance(rig.feet(), start), 0.0, 0.2 + 2.0 * skin, "is pushed");
    }
}

void ceiling(Rig& rig) {
    add_floor(rig);
    rig.add_block({-20.0f, 2.2f, -20.0f}, {20.0f, 3.0f, 20.0f});
    for (const float push : {0.0f, 1.0f}) {
        rig.start({0.0, 0.02, 0.0});
        double in_air = 0.0;
        rig.run(1.5f, {.move = unit_x * push, .jump = true}, [&] { in_air += rig.grounded() ? 0.0f : trial_dt; });
        rig.require_within(in_air + trial_dt, 0.33, 0.41, "lands after", "s");
        rig.require_within(rig.feet().x / 1.5 - 4.0 * push, -0.08, 0.08, "changes speed by", "m/s");
    }
}

void ledges(Rig& rig) {
    add_floor(rig);
    rig.add_block({-5.0f, 0.0f, 5.0f}, {0.0f, 2.0f, 10.0f});
    rig.add_block({-5.0f, 0.0f, -10.0f}, {0.0f, 0.2f, -5.0f});
    for (const auto& [start, jump] : {std::pair{Position{0.0, 0.02, 0.0}, true}, {Position{-1.0, 2.02, 7.0}, false}}) {
        rig.start(start);
        // A controller may apply gravity before or after its move, so the tolerance is one step's gravity.
        double fall_speed = 0.0;
        rig.run(1.5f, {.move = unit_x, .jump = jump}, [&] {
            const double drop = -rig.moved().y;
            fall_speed = drop > 0.0 ? fall_speed + rig.course.settings.gravity * trial_dt : 0.0;
            const double allowed = (fall_speed + rig.course.settings.gravity * trial_dt) * trial_dt;
            rig.require_within(drop - allowed, -1.0, 0.005,
                               jump ? "is pulled onto its landing by" : "is pulled down a ledge by");
        });
    }
    rig.start({-1.0, 0.22, -7.0});
    rig.run(1.0f, {.move = unit_x}, [&] { rig.require(rig.grounded(), "loses the ground at a kerb"); });
}

void turning(Rig& rig) {
    if (!rig.controller.takes_parts) {
        rig.require(false, "takes one convex shape only");
        return;
    }
    for (const float side : {-1.5f, 1.5f}) {
        rig.add({BoxShape{{1.0f, 10.0f, 20.0f}}, {{side, 0.0, 0.0}}});
    }
    rig.course.routine.flies = true;
    for (const float z : {-1.0f, 0.0f, 1.0f}) {
        rig.course.settings.parts.push_back({unit_z * (z - 0.5f), unit_z * (z + 0.5f), 0.5f});
    }
    for (const auto& [angle, seconds] : {std::pair{90.0f, 0.5f}, {170.0f, trial_dt}}) {
        rig.start({});
        rig.run(seconds, {.turn = unit_y * (radians(angle) / seconds)});
        rig.require_within(degrees(angle_between(rig.pose().rotation, Quat{})), 18.5, 19.5,
                           "turns through the walls to", "degrees");
        rig.require_no_overlap();
    }
}

constexpr FaultScene scenes[] = {
    {"Seams between bodies", [](Rig& rig) { seams({}, false, rig); }},
    {"Seams in a mesh", [](Rig& rig) { seams({}, true, rig); }},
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
