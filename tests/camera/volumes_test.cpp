// Which volume is active, which side decides a change, and what a designer is told.

#include <gambol/camera/debug.hpp>

#include <gambol/core/random.hpp>

#include "camera/fixture.hpp"
#include "support/allocations.hpp"

namespace gambol::camera {
namespace {

using test::failed_with;
using test::succeeded;

struct Volumes : testing::Test, VolumeCamera {
    VolumeId active_at(const Position& target) {
        start_at(target);
        return output.volume;
    }

    /// The changes on a walk, each as "from>to decider.side transition".
    std::string changes(const Position& from, const Position& to, int frames = 60) {
        start_at(from);
        walk_to(to, frames);
        const auto name = [&](VolumeId id) { return id ? volumes.find(id)->name : "-"; };
        std::string text;
        for (const VolumeChanged& change : events) {
            text += (text.empty() ? "" : ", ") + name(change.from) + ">" + name(change.to) + " " +
                    name(change.decided_by) + "." + std::string(change.side ? name_of(*change.side) : "none") + " " +
                    std::string(name_of(change.transition));
        }
        return text;
    }

    void add_room(const char* name, const Position& center, Vec3 size, Transition transition, int priority = 0) {
        add({.name = name, .center = center, .size = size, .priority = priority, .transition = transition});
    }
};

TEST_F(Volumes, QualifyWhenTouchedWithTheCentreWithinTheirSides) {
    const VolumeId id = add(closed_room());
    input.body = {unit_y * 0.3f, unit_y * 1.5f, 0.3f};
    EXPECT_EQ(active_at({9.9, 0, 0}), id);
    EXPECT_FALSE(active_at({10.1, 0, 0}));
    EXPECT_EQ(active_at({0, -5.8, 0}), id);
    EXPECT_FALSE(active_at({0, 4.2, 0}));
    EXPECT_EQ(active_at({0, 0, 2.2}), id);
    EXPECT_FALSE(active_at({0, 0, 2.4}));
    settings.dimensions = Dimensions::three;
    EXPECT_FALSE(active_at({0, 0, 2.2}));
}

TEST_F(Volumes, HaveAFrontAndBackOnlyIn3d) {
    const VolumeId id = add(closed_room());
    EXPECT_EQ(changes({}, {0, 0, -3}), "room>- room.none normal");
    settings.dimensions = Dimensions::three;
    EXPECT_EQ(changes({}, {0, 0, -3}), "room>- room.back normal");
    edit(id, [](Volume& volume) { volume.dimensions = Dimensions::two; });
    EXPECT_EQ(changes({}, {0, 0, -3}), "room>- room.none normal");
}

TEST_F(Volumes, MayBeTriggeredByShapesInPlaceOfTheBox) {
    const VolumeId id = add({.size = {20, 10, 4},
                             .use_main_box = false,
                             .activation_shapes = {{.center = {5, 0, 0}, .radius = 1},
                                                   {.center = {-5, 0, 6}, .rotation = yaw(90), .size = {6, 1, 1}}}});
    input.body.radius = 0.3f;
    EXPECT_FALSE(active_at({3.6, 0, 0}));
    EXPECT_EQ(active_at({3.8, 0, 0}), id);
    EXPECT_EQ(active_at({-5, 0, 9.2}), id);
    EXPECT_FALSE(active_at({-6, 0, 6}));
    start_at({3, 0, 0});
    walk_to({7, 0, 0}, 1);
    EXPECT_EQ(events.size(), 2U);
}

TEST_F(Volumes, OfHigherPriorityWinAndEqualsKeepTheCurrentOrElseTheEarliest) {
    const VolumeId first = add(open_room("first", {}));
    const VolumeId second = add(open_room("second", {12, 0, 0}));
    EXPECT_EQ(active_at({6, 0, 0}), first);
    EXPECT_EQ(changes({15, 0, 0}, {3, 0, 0}), "");
    EXPECT_EQ(output.volume, second);
    const VolumeId inner = add({.size = {8, 2, 2}, .priority = 1});
    frame();
    EXPECT_EQ(output.volume, inner);
}

TEST_F(Volumes, SetTheirSidesOneByOneOrAllAtOnce) {
    Volume room = closed_room();
    EXPECT_EQ(std::ranges::count_if(all_sides, [&](Side side) { return is_closed(room, side); }), 6);
    room.transition = Transition::smooth;
    room.side_transitions[static_cast<std::size_t>(Side::top)] = Transition::cut;
    add(room);
    EXPECT_EQ(changes({}, {0, 6, 0}), "room>- room.top cut");
    EXPECT_EQ(changes({}, {0, -6, 0}), "room>- room.bottom smooth");
}

TEST_F(Volumes, LetTheEnteredSideDecideFromOutsideAcrossAPairOrIntoAnInnerVolume) {
    add_room("a", {}, {20, 10, 4}, Transition::smooth);
    add_room("b", {20, 0, 0}, {20, 10, 4}, Transition::cut);
    add_room("c", {0, 9, 0}, {20, 10, 4}, Transition::cut);
    add_room("inner", {-5, 0, 0}, {2, 2, 2}, Transition::cut, 1);
    EXPECT_EQ(changes({31, 0, 0}, {29, 0, 0}), "->b b.right cut");
    EXPECT_EQ(changes({9, 0, 0}, {11, 0, 0}), "a>b b.left cut");
    EXPECT_EQ(changes({11, 0, 0}, {9, 0, 0}), "b>a a.right smooth");
    EXPECT_EQ(changes({0, 0, 0}, {0, 8, 0}), "a>c c.bottom cut");
    EXPECT_EQ(changes({-5, 3, 0}, {-5, 0, 0}), "a>inner inner.top cut");
}

TEST_F(Volumes, LetTheSideLeftDecideOutOfAnInnerVolumeAcrossNoPairOrIntoNothing) {
    add_room("a", {}, {20, 10, 4}, Transition::cut);
    add_room("inner", {}, {2, 2, 2}, Transition::smooth, 1);
    add_room("b", {50, 0, 0}, {10, 10, 10}, Transition::smooth);
    add({.name = "turned", .center = {60, 0, 0}, .rotation = yaw(90), .transition = Transition::cut});
    EXPECT_EQ(changes({}, {2, 0, 0}), "inner>a inner.right smooth");
    EXPECT_EQ(changes({54, 0, 0}, {56, 0, 0}), "b>turned b.right smooth");
    EXPECT_EQ(changes({46, 0, 0}, {44, 0, 0}), "b>- b.left smooth");
}

TEST_F(Volumes, TakeABlendChosenForThePair) {
    add(open_room("a", {}));
    add(open_room("c", {40, 0, 0}));
    Volume middle = open_room("b", {20, 0, 0});
    middle.transition = Transition::cut;
    middle.blends = {{"a", Transition::smooth, 0.25f, Easing::linear}, {"", Transition::normal}};
    middle.fov = 50;
    add(middle);
    EXPECT_EQ(changes({31, 0, 0}, {29, 0, 0}), "c>b b.right cut");
    EXPECT_EQ(changes({20, 6, 0}, {20, 4, 0}), "->b b.top normal");
    EXPECT_EQ(changes({9, 0, 0}, {11, 0, 0}, 120), "a>b b.left smooth");
    EXPECT_NEAR(lens().fov, 80, 0.05);
}

TEST_F(Volumes, HoweverThinAreNotMissedAtSpeed) {
    add_room("thin", {0.4, 0, 0}, {0.05f, 5, 5}, Transition::normal);
    EXPECT_EQ(changes({}, {50.0 / 60.0, 0, 0}, 1), "->thin thin.left normal, thin>- thin.right normal");
}

TEST_F(Volumes, GiveACornerToTheFirstSideOnThePathAndATieToX) {
    add(closed_room());
    EXPECT_EQ(changes({9, 4, 0}, {11, 6, 0}, 1), "room>- room.right normal");
    EXPECT_EQ(changes({9, 4.5, 0}, {11, 5.5, 0}, 1), "room>- room.right normal");
    EXPECT_EQ(changes({9, 4.5, 0}, {11, 5.5, 0}, 60), "room>- room.right normal");
    EXPECT_EQ(changes({9, 4.1, 0}, {12, 7, 0}, 1), "room>- room.top normal");
    settings.dimensions = Dimensions::three;
    EXPECT_EQ(changes({0, 4, 1}, {0, 6, 3}, 1), "room>- room.top normal");
}

TEST_F(Volumes, DoNotFlickerUnderATargetOnTheirBoundary) {
    add(open_room("a", {}));
    add(open_room("b", {20, 0, 0}));
    start_at({10, 0, 0});
    for (int step = 0; step < 20; ++step) {
        walk_to({step % 2 == 0 ? 10.0005 : 9.9995, 0, 0}, 1);
    }
    EXPECT_TRUE(events.empty());
}

TEST_F(Volumes, AreFoundAfterATeleportAndAsTheyComeAndGo) {
    settings.position_lag_speed = 1;
    add(open_room("between", {50, 0, 0}));
    const VolumeId far = add(open_room("far", {100, 0, 0}));
    EXPECT_EQ(changes({}, {100, 0, 0}, 1), "->far far.top cut");
    EXPECT_TRUE(is_at(output.view.pose.position, {100, 0, 10}));
    const VolumeId streamed = add({.center = {100, 0, 0}, .priority = 1});
    frame();
    EXPECT_EQ(output.volume, streamed);
    volumes.remove(streamed);
    const VolumeId in_its_slot = add(open_room("elsewhere", {}));
    frame();
    EXPECT_EQ(output.volume, far);
    EXPECT_NE(in_its_slot, streamed);

    input.teleported = true;
    EXPECT_TRUE(is_at(walk_to({101, 0, 0}, 1), {101, 0, 10}));
}

TEST_F(Volumes, MoveWithTheirParentAndReportOneExitToATargetThatOutrunsThem) {
    std::array parent{ParentPose{{7}}};
    input.parent_poses = parent;
    Volume room = closed_room();
    room.parent = {7};
    add(room);
    start_at({9, 0, 0});
    parent[0].pose.position.x = 5;
    EXPECT_NEAR(walk_to({14, 0, 0}, 1).x, 7, 0.01);
    EXPECT_FALSE(output.cut);
    for (int step = 0; step < 200; ++step) {
        parent[0].pose.position.x += 0.1;
        walk_to(input.target + unit_x * 0.11f, 1);
    }
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].side, Side::right);
}

TEST_F(Volumes, KeepTheirCameraUndisturbedWhenReloaded) {
    std::vector level{open_room("a", {}), open_room("b", {20, 0, 0})};
    ASSERT_TRUE(succeeded(volumes.assign(level)));
    const VolumeId before = active_at({20, 0, 0});
    level = {level[1], {.name = "broken", .fov = 180}};
    level[0].fov = 30;
    EXPECT_TRUE(failed_with(volumes.assign(level), "broken"));
    EXPECT_FALSE(volumes.find(before)->fov);
    level.pop_back();
    ASSERT_TRUE(succeeded(volumes.assign(level)));
    frame();
    EXPECT_EQ(volumes.ids(), std::vector{before});
    EXPECT_EQ(lens().fov, 30);
    EXPECT_TRUE(events.empty());
}

TEST_F(Volumes, AreNotLookedUpWhilePaused) {
    const VolumeId id = add(open_room("room", {}));
    const Position first = start_at({});
    EXPECT_EQ(output.lookups, 1);
    settings.update_camera = false;
    EXPECT_EQ(walk_to({12, 0, 0}), first);
    EXPECT_EQ(output.lookups, 0);
    settings.update_camera = true;
    settings.process_volumes = false;
    EXPECT_TRUE(is_at(frame(), {12, 0, 10}));
    EXPECT_EQ(output.lookups, 0);
    EXPECT_EQ(output.volume, id);
    settings.process_volumes = true;
    frame();
    EXPECT_FALSE(output.volume);
}

TEST_F(Volumes, AmongThousandsAgreeWithAPlainSearchAndAllocateNothing) {
    Random random{5};
    settings.dimensions = Dimensions::three;
    for (int index = 0; index < 1500; ++index) {
        add({.center = to_position(random.in_cube() * 40.0f),
             .size = splat(8) + random.in_cube() * 7.9f,
             .rotation = from_rotation_vector(random.in_cube()),
             .priority = random.below(1000)});
    }
    const std::vector<VolumeId> ids = volumes.ids();
    const auto depth_in = [&](VolumeId id) {
        const Volume& volume = *volumes.find(id);
        const Vec3 room = volume.size * 0.5f - abs_each(to_local({volume.center, volume.rotation}, input.target));
        return std::min({room.x, room.y, room.z});
    };
    std::size_t crossings = 0;
    for (int step = 0; step < 200; ++step) {
        VolumeId expected = output.volume;
        events.clear();
        input.target = to_position(clamp_length(to_vec3(input.target) + random.in_cube() * 2.5f, 40));
        ASSERT_EQ(test::count_allocations([&] { frame(); }), 0U);
        for (const VolumeChanged& change : events) {
            ASSERT_EQ(std::exchange(expected, change.to), change.from);
            ++crossings;
        }
        ASSERT_EQ(output.volume, expected);
        ASSERT_TRUE(!expected || depth_in(expected) > -0.003f);
        const int priority = expected ? volumes.find(expected)->priority : -1;
        for (const VolumeId id : ids) {
            ASSERT_FALSE(volumes.find(id)->priority > priority && depth_in(id) > 0.0f);
        }
    }
    EXPECT_GT(crossings, 50U);
}

TEST_F(Volumes, ThatAreWrongAreRefusedByNameAndField) {
    const auto refused = [&](Volume volume, const std::string& field) {
        volume.name = "hall";
        const Result<VolumeId> added = volumes.add(volume);
        return failed_with(added, field) && failed_with(added, "\"hall\"") && volumes.size() == 0;
    };
    EXPECT_TRUE(refused({.size = {1, 0, 1}}, "size"));
    EXPECT_TRUE(refused({.fov = 0}, "fov"));
    EXPECT_TRUE(refused({.fov = 180}, "fov"));
    EXPECT_TRUE(refused({.center = {NAN, 0, 0}}, "center"));
    EXPECT_TRUE(refused({.closed = 64}, "closed"));
    EXPECT_TRUE(refused({.use_main_box = false}, "use_main_box"));
    EXPECT_TRUE(refused({.parent_name = "lift"}, "parent"));
    EXPECT_TRUE(failed_with(validate(Settings{.position_lag_speed = -1}), "position_lag_speed"));
    EXPECT_TRUE(failed_with(validate(Settings{.far_plane = 0.01f}), "far_plane"));
}

TEST_F(Volumes, ThatLookLikeMistakesGetOneWarningEach) {
    const auto warnings = [&] {
        std::vector<std::string> messages;
        for (const LayoutWarning& warning : check_layout(settings, volumes)) {
            messages.push_back(warning.message);
        }
        return messages;
    };
    const VolumeId a = add(open_room("a", {}));
    add(open_room("b", {20, 0, 0}));
    add({.name = "corner", .center = {-15, 10, 0}, .closed = six_sides});
    const VolumeId inner = add({.name = "inner", .size = {2, 2, 2}, .priority = 1});
    EXPECT_TRUE(warnings().empty());
    edit(a, [](Volume& volume) { volume.closed = sides(Side::right); });
    edit(inner, [](Volume& volume) { volume = {.name = "inner", .size = {2, 2, 2}, .blends = {{"hal"}}}; });
    EXPECT_EQ(warnings(),
              (std::vector<std::string>{
                  R"(the right side of "a" is closed and normal, but the left side of "b" is open and normal)",
                  R"("inner" has a blend from "hal", which names no volume)",
                  R"("inner" lies inside "a", so it needs a priority above 0)"}));
}

TEST_F(Volumes, TooDeepForClosedSidesToHoldTheViewGetAWarning) {
    const VolumeId id = add({.name = "deep", .size = {20, 10, 30}, .closed = four_sides});
    const std::vector<LayoutWarning> warnings = check_layout(settings, volumes);
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(warnings[0].message.starts_with(R"("deep" has its camera behind its front)"));
    edit(id, [](Volume& volume) { volume.offset = Vec3{0, 0, 20}; });
    EXPECT_TRUE(check_layout(settings, volumes).empty());
    edit(id, [](Volume& volume) { volume = {.size = volume.size}; });
    EXPECT_TRUE(check_layout(settings, volumes).empty());
}

struct Drawing final : DebugSink {
    std::array<Aabb, 8> extents{empty_aabb, empty_aabb, empty_aabb, empty_aabb,
                                empty_aabb, empty_aabb, empty_aabb, empty_aabb};
    std::string labels;

    void line(const Position& from, const Position& to, Mark mark) override {
        Aabb& extent = extents[static_cast<std::size_t>(mark)];
        extent = merged(merged(extent, to_vec3(from)), to_vec3(to));
    }
    void label(const Position& /*at*/, std::string_view text, Mark /*mark*/) override { (labels += text) += ";"; }
    [[nodiscard]] Aabb extent(Mark mark) const { return extents[static_cast<std::size_t>(mark)]; }
};

TEST_F(Volumes, AreDrawnWithTheirSidesAndTheFrustumAndLag) {
    Volume room = open_room("room", {});
    room.closed = sides(Side::right);
    room.side_transitions[static_cast<std::size_t>(Side::left)] = Transition::cut;
    const VolumeId id = add(room);
    settings.position_lag_speed = 1;
    start_at({2, 0, 0});
    const Position lagging = walk_to({-3, 0, 0}, 5);
    Drawing drawing;
    draw_volume(settings, volumes.place(id).value(), true, drawing);
    draw_camera(settings, volumes, state, drawing);
    EXPECT_EQ(drawing.labels, "room;right: closed;left: open, cut;top: open;bottom: open;");
    EXPECT_EQ(drawing.extent(Mark::active_box), (Aabb{{-10, -5, -2}, {10, 5, 2}}));
    EXPECT_EQ(drawing.extent(Mark::closed_side), (Aabb{{10, -5, -2}, {10, 5, 2}}));
    EXPECT_TRUE(is_at(to_position(drawing.extent(Mark::frustum).min), {lagging.x - 8, -4.5, 2}));
    EXPECT_NEAR(drawing.extent(Mark::lag).max.x, lagging.x, 1e-4);
    EXPECT_NEAR(drawing.extent(Mark::lag).min.x, -3.15, 1e-4);
}

}  // namespace
}  // namespace gambol::camera
