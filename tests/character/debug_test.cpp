#include <gambol/character/debug.hpp>

#include <map>

#include "support/walker.hpp"

namespace gambol::test {
namespace {

using character::DebugLine;
using character::StopReason;

class Debugging : public BackendTest {
protected:
    Debugging() { add_floor(); }

    /// Walks from the origin into `body`, and then removes that.
    character::Stop stop_at(BodyId body) {
        Walker walker(*this);
        walker.input.move = unit_x;
        walker.run(1.5f);
        const character::Stop stop = why_stopped(walker.settings, walker.input, world(), walker.state, walker.output);
        EXPECT_EQ(stop.blocker.body, stop.reason == StopReason::none ? BodyId{} : body);
        stage().remove(body);
        return stop;
    }
};
GAMBOL_ON_EVERY_BACKEND(Debugging);

TEST_P(Debugging, AStopHasItsReason) {
    EXPECT_EQ(stop_at(add_block({2.0, 0.0, -2.0}, {9.0, 0.3, 2.0})).reason, StopReason::none);
    EXPECT_EQ(stop_at(add_block({2.0, 0.0, -2.0}, {9.0, 3.0, 2.0})).reason, StopReason::wall);
    EXPECT_EQ(stop_at(add_block({2.0, 1.7, -2.0}, {9.0, 3.0, 2.0})).reason, StopReason::ceiling);

    for (const double height : {0.4, 1.0, 1.4}) {
        const character::Stop step = stop_at(add_block({2.0, 0.0, -2.0}, {9.0, height, 2.0}));
        EXPECT_EQ(step.reason, StopReason::high_step);
        EXPECT_NEAR(step.height, height, 0.01);
    }
    EXPECT_EQ(stop_at(add_shape(CylinderShape{.radius = 2.0f, .height = 6.0f}, {{4.0, 0.0, 0.0}})).reason,
              StopReason::wall);

    const character::Stop slope =
        stop_at(add_box({3.0, 0.0, 0.0}, {8.0f, 1.0f, 8.0f}, from_axis_angle(unit_z, radians(60.0f))));
    EXPECT_EQ(slope.reason, StopReason::steep_slope);
    EXPECT_NEAR(slope.slope, 60.0f, 0.1f);
    if (has_dynamics()) {
        EXPECT_EQ(stop_at(add_crate({3.0, 1.0, 0.0}, splat(2.0f), 5000.0f)).reason, StopReason::dynamic_body);
    }
}

TEST_P(Debugging, ALandingIsNoStop) {
    Walker walker(*this, {0.0, 1.0, 0.0});
    walker.run_until(1.0f, [&] { return walker.grounded(); });
    EXPECT_FALSE(walker.output.blockers.empty());
    EXPECT_EQ(why_stopped(walker.settings, walker.input, world(), walker.state, walker.output).reason,
              StopReason::none);
}

TEST_P(Debugging, TheLinesLieWhereTheBodyFeelsTheWorld) {
    add_block({1.0, 0.0, -2.0}, {2.0, 3.0, 2.0});
    Walker walker(*this);
    walker.input.move = unit_x;
    walker.run(1.0f);
    std::map<DebugLine::Kind, Aabb> boxes;
    draw_debug(walker.settings, walker.input, world(), walker.state, walker.output, [&](const DebugLine& line) {
        Aabb& box = boxes.try_emplace(line.kind, empty_aabb).first->second;
        box = merged(merged(box, to_vec3(line.from)), to_vec3(line.to));
    });
    EXPECT_TRUE(within(0.01f, boxes[DebugLine::Kind::shape].min, {0.39f, 0.01f, -0.3f}));
    EXPECT_TRUE(within(0.01f, boxes[DebugLine::Kind::shape].max, {0.99f, 1.81f, 0.3f}));
    EXPECT_NEAR(boxes[DebugLine::Kind::contact].max.x, 1.0f, 1e-3f);
    EXPECT_NEAR(boxes[DebugLine::Kind::contact].min.y, 0.0f, 1e-3f);
    EXPECT_NEAR(boxes[DebugLine::Kind::blocker].max.x, 1.0f, 1e-3f);
    EXPECT_NEAR(center_of(boxes[DebugLine::Kind::support]).x, 0.69f, 0.01f);
    EXPECT_NEAR(boxes[DebugLine::Kind::probe].max.y, walker.settings.step_height, 1e-3f);
}

}  // namespace
}  // namespace gambol::test
