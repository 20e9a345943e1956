// Where each kind of camera stands, and how closed sides hold it in.

#include <gambol/core/random.hpp>

#include "camera/fixture.hpp"
#include "support/backend_test.hpp"

namespace gambol::camera {
namespace {

using test::within;

struct Framing : testing::Test, VolumeCamera {
    [[nodiscard]] float aim_error(const Position& point) const {
        return degrees(angle_between(forward_of(rotation()), point - output.view.pose.position));
    }
};
using Blocking = Framing;

/// Where the four corner rays meet the plane z = `front` of `frame`; nothing if one misses. Worked out apart from the
/// library's own view functions.
std::optional<Aabb> footprint(const View& view, const Pose& frame, float front) {
    const bool perspective = view.lens.projection == Projection::perspective;
    const bool across =
        view.lens.fov_axis == FovAxis::horizontal || (view.lens.fov_axis == FovAxis::longer && view.aspect >= 1.0f);
    const float tangent = std::tan(radians(view.lens.fov) / 2) * (across ? 1.0f : view.aspect);
    const float half_width = perspective ? tangent : view.lens.ortho_width / 2;
    const Quat turn = inverse(frame.rotation) * view.pose.rotation;
    Aabb box = empty_aabb;
    for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
        const Vec3 aside = rotate(turn, {corner.x * half_width, corner.y * half_width / view.aspect, 0});
        const Vec3 start = to_local(frame, view.pose.position) + (perspective ? Vec3{} : aside);
        const Vec3 ray = forward_of(turn) + (perspective ? aside : Vec3{});
        if (ray.z > -1e-3f || (perspective && start.z < front)) {
            return std::nullopt;
        }
        box = merged(box, start + ray * ((front - start.z) / ray.z));
    }
    return box;
}

TEST_F(Framing, FollowsWithItsDefaultsAndAVolumeOverridesOnlyWhatItSets) {
    EXPECT_TRUE(is_at(start_at({3, 1, 0}), {3, 1, 10}));
    View expected = output.view;
    expected.lens.fov = 60;
    add({.fov = 60});
    frame();
    EXPECT_TRUE(output.view == expected);
    EXPECT_TRUE(output.cut) << "no lag takes up the change";
}

TEST_F(Framing, TakesOffsetFocalPointAndRollFromAVolume) {
    add({.offset = Vec3{0, 6, 5}, .focal_point = Vec3{0, 1, 0}, .roll = 20});
    EXPECT_TRUE(is_at(start_at({2, 0, 0}), {2, 6, 5}));
    EXPECT_TRUE(within(1e-4f, to_euler(rotation()), {radians(-45), 0, radians(20)}));
}

TEST_F(Framing, CutsForAChangeOfProjection) {
    add({.center = {7, 0, 0}, .transition = Transition::smooth, .projection = Projection::orthographic});
    start_at({1.9, 0, 0});
    walk_to({2.1, 0, 0}, 1);
    EXPECT_TRUE(output.cut);
    EXPECT_FALSE(output.blending);
    EXPECT_EQ(lens().projection, Projection::orthographic);
}

TEST_F(Framing, CountsDepthFromTheVolumeOrTheTarget) {
    const VolumeId id = add({});
    EXPECT_TRUE(is_at(start_at({0, 0, 1}), {0, 0, 10}));
    edit(id, [](Volume& volume) { volume.relative_to_volume = false; });
    EXPECT_TRUE(is_at(frame(), {0, 0, 11}));
}

TEST_F(Framing, TurnsWithItsVolume) {
    const VolumeId id = add(closed_room());
    start_at({9, 0, 0});
    volumes.set_pose(id, {{}, yaw(90)});
    EXPECT_TRUE(is_at(walk_to({0, 0, -9}, 1), {10, 0, -2}));
    EXPECT_LT(angle_between(rotation(), yaw(90)), 1e-3f);
    EXPECT_TRUE(events.empty());
}

TEST_F(Framing, LooksDownIntoAVolumeWhoseFrontFacesUp) {
    Volume room = closed_room();
    room.rotation = from_axis_angle(unit_x, radians(-90));
    add(room);
    EXPECT_TRUE(is_at(start_at({9, 0, -4}), {2, 10, -0.5}));
    EXPECT_TRUE(within(1e-5f, forward_of(rotation()), -unit_y));
}

TEST_F(Framing, StaticCamerasStayPutAndFaceAPointOrTheTarget) {
    Volume room = closed_room();
    room.mobility = Mobility::fixed;
    room.offset = {8, 3, 10};
    const VolumeId id = add(room);
    EXPECT_TRUE(is_at(start_at({-9, 2, 0}), {8, 3, 10}));
    EXPECT_LT(aim_error({}), 0.1f);
    edit(id, [](Volume& volume) { volume.look_at_player = true; });
    for (const Position target : {Position{9, -4, 1}, Position{-5, 4, 0}}) {
        EXPECT_TRUE(is_at(walk_to(target), {8, 3, 10}));
        EXPECT_LT(aim_error(target), 0.1f);
    }
}

TEST_F(Framing, AxisCamerasCircleOnTheTargetsSideAndStopOnlyAtTopAndBottom) {
    const VolumeId id = add({.size = {8, 20, 8}, .closed = four_sides, .use_rotation_axis = true});
    EXPECT_TRUE(is_at(start_at({0, 0, 3}), {0, 0, 10}));
    EXPECT_TRUE(is_at(walk_to({3, 0, 0}), {10, 0, 0}));
    EXPECT_LT(angle_between(rotation(), yaw(90)), 1e-3f);
    EXPECT_TRUE(is_at(walk_to({3, 9.5, 0}), {10, 6.625, 0}));
    EXPECT_LT(aim_error({0, 6.625, 0}), 0.1f);
    edit(id, [](Volume& volume) { volume.look_at_player = true; });
    frame();
    EXPECT_LT(aim_error(input.target), 0.1f);
}

TEST_F(Framing, OrbitsByTheControlRotationOutsideVolumes) {
    settings.use_control_rotation = true;
    state.control_rotation = {0, radians(90), 0};
    EXPECT_TRUE(is_at(start_at({}), {10, 0, 0}));
    state.control_rotation = {radians(-30), radians(90), radians(10)};
    settings.inherit_pitch = settings.inherit_roll = false;
    EXPECT_TRUE(is_at(frame(), {10, 0, 0}));
    EXPECT_LT(angle_between(rotation(), yaw(90)), 1e-3f);
    settings.inherit_pitch = true;
    settings.inherit_yaw = false;
    EXPECT_TRUE(is_at(frame(), {0, 5, 8.66}));
    input.look = {0, -9};
    frame();
    EXPECT_NEAR(degrees(to_euler(rotation()).x), settings.min_pitch, 0.05);
    add({});
    EXPECT_TRUE(is_at(frame(), {0, 0, 10}));
}

TEST_F(Framing, StartsToOrbitFromWhereItIsUnlessToldNotToSync) {
    settings.offset = {6, 4, 6};
    for (const bool sync : {true, false}) {
        settings.sync_control_rotation = sync;
        settings.use_control_rotation = false;
        state.control_rotation = {0, radians(-90), 0};
        start_at({});
        const Quat before = rotation();
        settings.use_control_rotation = true;
        frame();
        EXPECT_LT(degrees(angle_between(rotation(), sync ? before : yaw(-90))), 0.1f);
    }
}

TEST_F(Framing, AddsExtrasToTheResultAndNotToTheBase) {
    settings.extra_offset = {1, 2, 0};
    settings.extra_rotation = yaw(15);
    settings.extra_fov = 10;
    settings.extra_ortho_width = 1;
    EXPECT_TRUE(is_at(start_at({}), {0, 0, 10}));
    const View plain = output.view;
    settings.use_extras = true;
    EXPECT_TRUE(is_at(wait(5), {1, 2, 10}));
    EXPECT_TRUE(output.base == plain);
    EXPECT_FLOAT_EQ(lens().fov, 100);
    EXPECT_FLOAT_EQ(lens().ortho_width, 6.12f);
    EXPECT_LT(angle_between(rotation(), yaw(15)), 1e-4f);
    EXPECT_LT(length(half_size_at(output.base, 10) - Vec2{10, 5.625f}), 1e-4f);
}

TEST_F(Framing, TakesAnyUpDirection) {
    settings.offset = {0, 2, 10};
    settings.focal_point = {0, 2, 0};
    input.up = unit_x;
    EXPECT_TRUE(is_at(start_at({}), {2, 0, 10}));
    EXPECT_TRUE(within(1e-5f, up_of(rotation()), unit_x));
    input.up = -unit_x;
    EXPECT_TRUE(is_at(frame(), {-2, 0, 10}));
}

TEST_F(Framing, HoldsAGroupInViewWithItsMargin) {
    const std::array group{GroupMember{{30, 4, 0}, 1.0f}, GroupMember{{-90, 0, 0}, 1.0f, 0.0f}};
    input.group = group;
    for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
        settings.projection = projection;
        settings.ortho_width = 20;
        EXPECT_NEAR(start_at({}).x, 15.5, 0.01);
        EXPECT_NEAR(to_screen(output.view, {}).value().x, -0.85, 0.03);
        EXPECT_NEAR(to_screen(output.view, {31, 4, 0}).value().x, 0.85, 0.03);
    }
    settings.max_group_zoom = 1.5f;
    frame();
    EXPECT_NEAR(lens().ortho_width, 30, 0.01);
}

TEST_F(Framing, SplitScreenCamerasShareOneSetOfVolumes) {
    const VolumeId first = add(closed_room());
    const VolumeId second = add({.center = {30, 0, 0}, .fov = 40});
    State other;
    const Output theirs = update(settings, {.target = {31, 0, 0}, .aspect = 0.9f}, volumes, dt, other);
    EXPECT_TRUE(is_at(start_at({9, 0, 0}), {2, 0, 10}));
    EXPECT_EQ(output.volume, first);
    EXPECT_EQ(theirs.volume, second);
    EXPECT_TRUE(is_at(theirs.view.pose.position, {31, 0, 10}));
}

TEST_F(Blocking, StopsTheScreenEdgeAtClosedSidesOnly) {
    const VolumeId id = add(closed_room());
    EXPECT_TRUE(is_at(start_at({1, 0.2, 0}), {1, 0.2, 10}));
    EXPECT_TRUE(is_at(walk_to({-9, -4, 0}), {-2, -0.5, 10}));
    EXPECT_TRUE(is_at(walk_to({9, 4, 0}), {2, 0.5, 10}));
    edit(id, [](Volume& volume) { volume.closed &= ~sides(Side::right); });
    EXPECT_TRUE(is_at(frame(), {9, 0.5, 10}));
}

TEST_F(Blocking, MovesCloserWhenTheViewIsTooLarge) {
    settings.dimensions = Dimensions::two;
    add(closed_room());
    EXPECT_TRUE(is_at(start_at({9, 4, 0}), {1.11, 0, 8.89}));
}

TEST_F(Blocking, NarrowsAnOrthographicView) {
    settings.projection = Projection::orthographic;
    add(closed_room());
    EXPECT_TRUE(is_at(start_at({9, 0, 0}), {7.44, 0, 10}));
    settings.ortho_width = 30;
    EXPECT_TRUE(is_at(frame(), {1.11, 0, 10}));
    EXPECT_NEAR(lens().ortho_width, 17.78, 0.01);
}

TEST_F(Blocking, NeedsAClosedFrontIn3dAndBothSwitches) {
    settings.dimensions = Dimensions::three;
    const VolumeId id = add(closed_room());
    EXPECT_NEAR(start_at({9, 0, 0}).x, 2, 0.01);
    settings.blocking_enabled = false;
    EXPECT_NEAR(frame().x, 9, 0.01);
    settings.blocking_enabled = true;
    edit(id, [](Volume& volume) { volume.blocking = false; });
    EXPECT_NEAR(frame().x, 9, 0.01);
    edit(id, [](Volume& volume) { volume = {.size = volume.size, .closed = four_sides}; });
    EXPECT_NEAR(frame().x, 9, 0.01);
}

TEST_F(Blocking, UsesTheRealViewportShape) {
    add(closed_room());
    input.aspect = 2.0f;
    EXPECT_TRUE(is_at(start_at({0, 4, 0}), {0, 1, 10}));
    settings.fov_axis = FovAxis::longer;
    EXPECT_TRUE(is_at(frame(), {0, 1, 10}));
    input.aspect = 0.5f;
    EXPECT_TRUE(is_at(walk_to({9, 4, 0}), {7.5, 0, 7}));
}

TEST_F(Blocking, CentresAnOversizedViewOnEachAxisSeparately) {
    settings = {.offset = {0, 0, 7.794f}, .focal_point = {}, .ortho_width = 16, .position_lag_speed = 20};
    add({.center = {5, 15, 0},
         .size = {10, 30, 2},
         .dimensions = Dimensions::two,
         .closed = four_sides,
         .oversize = {Oversize::center, Oversize::center}});
    for (const Projection projection : {Projection::orthographic, Projection::perspective}) {
        settings.projection = projection;
        start_at({5, 15, 0});
        for (const Position corner : {Position{0.1, 0.1, 0}, {9.9, 0.1, 0}, {9.9, 29.9, 0}, {0.1, 29.9, 0}}) {
            for (int step = 0; step < 120; ++step) {
                ASSERT_NEAR(walk_to(mix(input.target, corner, 0.1f), 1).x, 5.0, 1e-5);
            }
            EXPECT_TRUE(is_at(frame(), {5, corner.y < 15 ? 4.5 : 25.5, 7.794}));
        }
        EXPECT_EQ(lens().ortho_width, 16.0f);
    }
}

TEST_F(Blocking, HoldsTheTrueCornersOfARotatedView) {
    add(closed_room());
    settings.use_extras = true;
    settings.extra_rotation = from_euler({0, radians(15), radians(10)});
    start_at({-9, 4, 0});
    const Aabb seen = footprint(output.view, {}, 2).value();
    EXPECT_TRUE(contains({{-10.01f, -5.01f, 1}, {10.01f, 5.01f, 3}}, seen));
    EXPECT_NEAR(seen.max.y - seen.min.y, 10, 0.01) << "it comes no closer than it must";
    EXPECT_LT(angle_between(rotation(), settings.extra_rotation), 1e-4f);
}

TEST_F(Blocking, LeavesLagNothingToUnwind) {
    settings.position_lag_speed = 3;
    add(closed_room());
    start_at({2, 0, 0});
    const Position direct = walk_to({0, 0, 0}, 30);
    start_at({0, 0, 0});
    walk_to({9.5, 0, 0});
    wait(200);
    walk_to({2, 0, 0});
    EXPECT_TRUE(is_at(walk_to({0, 0, 0}, 30), direct));
}

Volume random_room(Random& random) {
    Volume room{.center = to_position(random.in_cube() * 8.0f),
                .size = {random.between(2, 40), random.between(2, 30), random.between(1, 8)},
                .rotation = from_rotation_vector(random.direction() * random.between(0, 3)),
                .priority = random.below(3),
                .dimensions = static_cast<Dimensions>(random.below(3)),
                .closed = static_cast<Sides>(random.below(16) | random.below(16)) | sides(Side::front),
                .transition = static_cast<Transition>(random.below(3)),
                .smooth_speed = 8};
    room.relative_to_volume = random.chance(0.7f);
    room.offset = random.in_cube() * 4.0f + unit_z * random.between(9, 20);
    room.roll = random.chance(0.5f) ? random.between(-180, 180) : 0.0f;
    room.projection = random.chance(0.3f) ? Projection::orthographic : Projection::perspective;
    room.fov = random.between(15, 100);
    room.ortho_width = random.between(1, 50);
    return room;
}

Settings random_settings(Random& random) {
    const auto lag = [&] { return random.chance(0.6f) ? std::optional(random.between(0.5f, 20)) : std::nullopt; };
    return {.fov_axis = static_cast<FovAxis>(random.below(3)),
            .dead_zone = {random.between(0, 0.5f), random.between(0, 0.5f)},
            .look_ahead = splat(random.unit()),
            .position_lag_speed = lag(),
            .rotation_lag_speed = lag(),
            .fov_lag_speed = lag(),
            .ortho_width_lag_speed = lag(),
            .use_extras = random.chance(0.5f),
            .extra_offset = random.in_cube() * 3.0f,
            .extra_rotation = from_rotation_vector(random.in_cube() * 0.2f),
            .extra_fov = random.between(-10, 10),
            .extra_ortho_width = random.between(0, 5),
            .noise_move = random.unit(),
            .noise_turn = random.between(0, 5)};
}

TEST(RandomRooms, NeverShowACornerPastAClosedSide) {
    int checked = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Random random{seed};
        VolumeCamera subject{.settings = random_settings(random), .input = {.aspect = random.between(0.4f, 3)}};
        const std::array rooms{subject.add(random_room(random)), subject.add(random_room(random))};
        const std::array group{GroupMember{to_position(random.in_cube() * 15.0f)}};
        subject.input.group = std::span(group).first(random.below(2));
        Position heading;
        for (int step = 0; step < 120; ++step) {
            if (step % 20 == 0) {
                const Volume& room = *subject.volumes.find(rooms[random.below(2)]);
                heading = to_world({room.center, room.rotation}, multiply_each(random.in_cube(), room.size) * 0.5f);
                add_impulse({.source = heading, .radius = 50, .move = 2, .turn = 8}, subject.state.shake);
            }
            subject.walk_to(mix(subject.input.target, heading, 0.2f), 1, random.between(0, 0.05f));
            const Volume* room = subject.volumes.find(subject.output.volume);
            if (room == nullptr || subject.output.blending) {
                continue;
            }
            const float front = room->dimensions == Dimensions::two ? 0.0f : room->size.z / 2;
            if (const std::optional<Aabb> seen =
                    footprint(subject.output.view, {room->center, room->rotation}, front)) {
                ++checked;
                for (const Side side : {Side::right, Side::left, Side::top, Side::bottom}) {
                    const float reach = sign_of(side) * (sign_of(side) > 0 ? seen->max : seen->min)[axis_of(side)];
                    ASSERT_LT(is_closed(*room, side) ? reach : 0.0f, room->size[axis_of(side)] / 2 + 0.01f)
                        << "seed " << seed << ", step " << step << ", " << name_of(side);
                }
            }
        }
    }
    EXPECT_GT(checked, 12'000);
}

struct Collision : test::BackendTest {
    VolumeCamera subject{.input = {.world = &world()}};
};
GAMBOL_ON_EVERY_BACKEND(Collision);

TEST_P(Collision, StopsAMovableCameraShortOfAWallWhereItIsEnabled) {
    const BodyId wall = add_block({-9, -9, 4}, {9, 9, 5});
    EXPECT_NEAR(subject.start_at({}).z, 10, 0.01);
    const VolumeId id = subject.add({.collision_test = true});
    EXPECT_NEAR(subject.frame().z, 3.88, 0.01);
    subject.edit(id, [](Volume& volume) { volume.mobility = Mobility::fixed; });
    EXPECT_NEAR(subject.start_at({}).z, 10, 0.01);

    subject.volumes.remove(id);
    subject.settings.collision_test = true;
    EXPECT_NEAR(subject.wait(30).z, 3.88, 0.01);
    subject.settings.probe_filter.ignored = {wall};
    EXPECT_NEAR(subject.frame().z, 3.9, 0.03) << "it comes back gently";
    EXPECT_NEAR(subject.wait(180).z, 10, 0.01);
}

TEST_P(Collision, IgnoresAThinPoleAndReportsIt) {
    const BodyId pole = add_box({0, 0, 7.5}, {0.05f, 9, 0.05f});
    subject.settings.collision_test = true;
    subject.start_at({-2, 0, 0});
    int hidden = 0;
    for (int step = 0; step < 120; ++step) {
        ASSERT_EQ(subject.walk_to(subject.input.target + unit_x * (2 * dt), 1).z, 10.0);
        hidden += subject.output.occluders.contains(pole) ? 1 : 0;
    }
    EXPECT_GE(hidden, 1);
    EXPECT_LE(hidden, 5);
}

TEST_P(Collision, KeepsACameraOutOfASolidEvenWhereWallsMayHideTheTarget) {
    MeshShape hollow;
    test::append_box({15, 0, 11}, {4, 20, 6}, hollow);
    add_mesh(hollow);
    add_block({3, -9, 8}, {7, 9, 14});
    Position last = subject.start_at({});
    for (int step = 0; step < 420; ++step) {
        const Position eye = subject.walk_to(subject.input.target + unit_x * (4 * dt), 1);
        ASSERT_FALSE(world().cast_ray({last, eye - last}, {})) << step;
        ASSERT_FALSE(subject.output.cut) << step;
        last = eye;
    }
    EXPECT_TRUE(is_at(last, {28, 0, 10}));
}

TEST_P(Collision, KeepsTheNearPlaneOutOfAWallThatTheProbeStartsIn) {
    add_floor();
    add_block({0.32, 0, -10}, {0.42, 10, 10});
    subject.settings = {.offset = {0, 1.6f, 3}, .focal_point = {0, 1.6f, 0}, .fov = 70, .near_plane = 0.1f};
    subject.settings.use_control_rotation = subject.settings.collision_test = true;
    subject.settings.probe_radius = 0.4f;
    for (const float pitch : {-30.0f, 0.0f, 60.0f}) {
        for (int degree = 0; degree < 360; degree += 2) {
            subject.state.control_rotation = {radians(pitch), radians(static_cast<float>(degree)), 0};
            subject.frame();
            for (const Position& corner : corners_at(subject.output.view, 0.1f)) {
                ASSERT_TRUE(corner.x < 0.32 && corner.y > 0.0) << pitch << ' ' << degree;
            }
        }
    }
}

TEST_P(Collision, FindsTheParentOfAVolumeInTheWorld) {
    Volume room = closed_room();
    room.parent = add_platform({0, -6, 0}, {1, 1, 1}, {5, 0, 0});
    room.center = {0, 6, 0};
    subject.add(room);
    EXPECT_NEAR(subject.start_at({9, 0, 0}).x, 2, 0.01);
    stage().step(1.0f);
    EXPECT_NEAR(subject.frame(1.0f).x, 7, 0.01);
    stage().remove(room.parent);
    EXPECT_NEAR(subject.frame().x, 9, 0.01);
    EXPECT_EQ(subject.events.size(), 1U);
}

}  // namespace
}  // namespace gambol::camera
