// What all the moves share: the key that picks one, moving bodies, frame rates, rollback and hands.

#include <algorithm>

#include <gambol/world/queries.hpp>

#include "parkour/runner.hpp"
#include "support/allocations.hpp"

namespace gambol::test {
namespace {

class Traverse : public ParkourTest {
public:
    Traverse() { add_floor(); }
};
GAMBOL_ON_EVERY_BACKEND(Traverse);

TEST_P(Traverse, ThePresetRunsStopsAndJumpsAsStated) {
    Runner runner(*this);
    EXPECT_FALSE(should_move(runner.state, unit_x));
    runner.input.move = unit_x;
    runner.run(1.0f);
    EXPECT_NEAR(ground_speed(runner.state), 5, 0.01);
    EXPECT_LT(degrees_between(runner.forward(), unit_x), 0.1);
    EXPECT_TRUE(should_move(runner.state, unit_x));
    EXPECT_FALSE(should_move(runner.state, {}));
    const Position released = runner.feet();
    runner.input.move = {};
    runner.run(1.0f);
    EXPECT_LT(distance(runner.feet(), released), 0.7f);

    runner.input = {.move = unit_x, .jump = true};
    double peak = 0;
    runner.run(1.0f, [&] { peak = std::max(peak, runner.feet().y); });
    EXPECT_NEAR(peak, 2.5, 0.1);
    EXPECT_FALSE(should_move(runner.state, unit_x));
}

TEST_P(Traverse, PicksTheMoveThatSuitsAtAnySize) {
    for (const parkour::Settings& size :
         {parkour::runner_preset(), parkour::Settings{},
          parkour::Settings{.body = {.radius = 0.16f, .height = 0.9f, .crouch_height = 0.5f, .step_height = 0.15f}}}) {
        SCOPED_TRACE(size.body.height);
        const double unit = size.body.height / 1.92;
        const auto move_at = [&](double height, double depth, bool on_top) {
            const BodyId wall = add_wall(0.7 * unit, height * unit, depth * unit);
            Runner runner(*this, on_top ? Position{0, height * unit, (-0.4 - depth) * unit} : Position{}, size);
            const Move move = runner.traverse();
            EXPECT_EQ(runner.count(EventType::move_finished), 1);
            stage().remove(wall);
            return move;
        };
        EXPECT_EQ(move_at(3, 4, false), Move::climb);
        EXPECT_EQ(move_at(5, 4, true), Move::climb_down);
        EXPECT_EQ(move_at(1.2, 0.5, false), Move::vault);
        EXPECT_EQ(move_at(1.2, 4, false), Move::mantle);
    }
}

TEST_P(Traverse, DoesNothingOnOpenGroundInOpenAirOrDuringAMove) {
    add_wall(0.7, 1.2, 0.5);
    Runner open(*this, {0, 0, 5});
    Runner airborne(*this, {0, 2, 0});
    open.press();
    airborne.press();
    EXPECT_TRUE(open.events.empty());
    EXPECT_TRUE(airborne.events.empty());
    Runner busy(*this);
    busy.press();
    busy.press();
    EXPECT_EQ(busy.events.size(), 1U);
    EXPECT_EQ(busy.check(Move::vault).refusal, Reason::busy);
}

TEST_P(Traverse, EachMoveCanBeSwitchedOff) {
    add_wall(0.7, 1.2, 0.5);
    add_wall(10.7, 9);
    Runner low(*this);
    low.settings.moves.allow_vault = false;
    EXPECT_TRUE(low.check(Move::mantle));
    low.settings.moves.allow_mantle = false;
    EXPECT_EQ(low.press(), Move::none);

    Runner high(*this, {0, 0, -10});
    high.settings.moves = {.allow_climb = false, .allow_hop = false, .allow_wall_jump = false};
    EXPECT_EQ(high.press(), Move::none);
    high.settings.moves.allow_climb = true;
    EXPECT_EQ(high.traverse(), Move::climb);
    EXPECT_EQ(high.hop({0, 1}), Move::none);
    high.input = {.move = unit_z, .jump = true};
    high.step();
    EXPECT_EQ(high.mode(), "climbing");

    Runner top(*this, {0, 9, -14.4});
    top.settings.moves.allow_climb_down = false;
    EXPECT_EQ(top.press(), Move::none);
}

TEST_P(Traverse, CheckingChangesNothingAndForetellsThePress) {
    add_wall(0.7, 1.2, 0.5);
    Runner runner(*this);
    const parkour::Offer offer = check_traverse(runner.settings, {}, world(), runner.state, *runner.cache);
    EXPECT_EQ(runner.traverse(), offer.move);
    EXPECT_TRUE(within(0.001f, runner.feet(), target_point(offer.path)));
}

TEST_P(Traverse, AnUnpressedKeyAddsNoWork) {
    add_wall(0.7, 3);
    Runner runner(*this);
    runner.settings.moves.debug_probes = true;
    runner.input.move = normalized(unit_x - unit_z);
    character::State plain = runner.state.body;
    const auto cache = std::make_unique<character::Cache>();
    runner.run(1.0f, [&] {
        EventBuffer<character::Event> events;
        const mover::Stats stats =
            character::step(runner.settings.body, runner.input, world(), runner.dt, plain, *cache, events).stats;
        ASSERT_EQ(hash_fields(plain), hash_fields(runner.state.body));
        ASSERT_EQ(stats.part_sweeps, runner.output.body.stats.part_sweeps);
        ASSERT_TRUE(runner.output.probes.empty());
    });
}

TEST_P(Traverse, WorksUnderAnyUpAndFarFromTheOrigin) {
    const Pose frame{{3000, 500, -2000}, from_euler({1.0f, 0.4f, 2.0f})};
    add_box(to_world(frame, Vec3{0, -0.5f, 0}), {20, 1, 20}, frame.rotation);
    add_box(to_world(frame, Vec3{0, 2, -2.7f}), {20, 4, 4}, frame.rotation);
    Runner runner(*this);
    runner.state = {.body = {.pose = frame}};
    runner.input.up = up_of(frame.rotation);
    runner.step();
    ASSERT_EQ(runner.traverse(), Move::climb);
    runner.climb({0, 1}, 3.5f);
    EXPECT_EQ(runner.mode(), "walking");
    EXPECT_NEAR(to_local(frame, runner.feet()).y, 4, 0.03);
}

TEST_P(Traverse, RidesABodyThatMovesAndTurns) {
    const auto ride = [&](Vec3 size, const std::function<void(Runner&)>& act) {
        const BodyId block = add_platform({0, 0.5 * size.y, -0.7 - 0.5 * size.z}, size, {0.8f, 0, 0.1f}, {0, 0.3f, 0});
        Runner runner(*this);
        act(runner);
        EXPECT_EQ(runner.count(EventType::move_interrupted), 0);
        const Vec3 local = to_local(pose_of(block), runner.feet()) + unit_y * (0.5f * size.y);
        stage().remove(block);
        return local;
    };
    const Vec3 held = ride({6, 4, 4}, [](Runner& runner) {
        runner.traverse();
        runner.run(5.0f);
    });
    EXPECT_TRUE(within(0.06f, held, {0, 0.49f, 2.43f}));
    const Vec3 topped = ride({6, 4, 4}, [](Runner& runner) {
        runner.traverse();
        runner.climb({0, 1}, 4.0f);
    });
    EXPECT_TRUE(within(0.06f, topped, {0, 4.01f, 1.43f}));
    EXPECT_NEAR(ride({6, 1.2f, 4}, [](Runner& runner) { EXPECT_EQ(runner.traverse(), Move::mantle); }).y, 1.2, 0.03);
    EXPECT_LT(ride({6, 1.2f, 0.5f}, [](Runner& runner) { EXPECT_EQ(runner.traverse(), Move::vault); }).z, -0.67);
}

TEST_P(Traverse, AWallThatSinksSetsTheClimberDown) {
    const BodyId wall = add_platform({0, 5, -2.7}, {6, 10, 4});
    Runner runner(*this);
    runner.traverse();
    stage().set_velocity(wall, {0, -1, 0}, {});
    runner.run(2.0f);
    EXPECT_NEAR(runner.feet().y, 0, 0.03);
    runner.press();
    runner.run(0.2f);
    EXPECT_EQ(runner.mode(), "walking");
}

TEST_P(Traverse, LetsGoWhenTheBodyIsRemoved) {
    for (const auto& [height, wait] : {std::pair{5.0, 0.2f}, {5.0, 1.0f}, {1.2, 0.2f}}) {
        const BodyId wall = add_wall(0.7, height);
        Runner runner(*this);
        runner.press();
        runner.run(wait);
        stage().remove(wall);
        runner.step();
        EXPECT_EQ(runner.mode(), "falling");
        EXPECT_EQ(runner.state.body.velocity, Vec3{});
        EXPECT_EQ(runner.count(EventType::entered_climb), runner.count(EventType::left_climb));
        EXPECT_EQ(runner.count(EventType::move_started),
                  runner.count(EventType::move_finished) + runner.count(EventType::move_interrupted));
    }
}

TEST_P(Traverse, LetsGoWhenCrushed) {
    add_wall(0.7, 9);
    const parkour::Settings settings = parkour::runner_preset();
    Runner runner(*this);
    runner.traverse();
    add_platform({0, 2, 1}, {9, 4, 1}, {0, 0, -1});
    EventBuffer<character::Event> body_events;
    EventBuffer<parkour::Event> events;
    for (int tick = 0; tick < 40; ++tick) {
        stage().step(runner.dt);
        parkour::step(settings, {}, world(), runner.dt, runner.state, *runner.cache, body_events, events);
    }
    EXPECT_EQ(runner.state.body.freedom, mover::OverlapStatus::crushed);
    EXPECT_EQ(runner.mode(), "falling");
    EXPECT_FALSE(is_climbing(runner.state));
}

TEST_P(Traverse, GivesWayToATeleportAndAKnock) {
    add_wall(0.7, 9);
    Runner teleported(*this);
    teleported.press();
    teleported.state.body.pose.position = {30, 0, 30};
    teleported.run(0.3f);
    EXPECT_EQ(teleported.mode(), "walking");
    EXPECT_TRUE(within(0.03f, teleported.feet(), {30, 0, 30}));
    Runner knocked(*this);
    knocked.traverse();
    knocked.input.knock_back = {0, 0, 3};
    knocked.step();
    EXPECT_EQ(knocked.mode(), "falling");
    EXPECT_NEAR(knocked.state.body.velocity.z, 3, 0.01);
}

TEST_P(Traverse, VaultsADynamicCrateWithoutMovingItAndWillNotClimbOne) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    const BodyId crate = add_crate({0, 0.5, -1.3}, {1, 1, 1}, 5);
    add_crate({10, 1.5, -1.7}, {2, 3, 2}, 30);
    Runner runner(*this);
    EXPECT_EQ(runner.traverse(), Move::vault);
    EXPECT_TRUE(within(0.03f, pose_of(crate).position, {0, 0.5, -1.3}));
    EXPECT_EQ(Runner(*this, {10, 0, 0}).check(Move::climb).refusal, Reason::too_loose);
}

TEST_P(Traverse, HandsAndFeetLieOnTheRealSurfaceAndKeepStill) {
    add_shape(CylinderShape{2, 4}, {{0, 2, -2.7}});
    Runner runner(*this);
    EXPECT_EQ(runner.limbs().hands[0].weight, 0);
    runner.traverse();
    int planted = 0;
    int steps = 0;
    parkour::Limb before = runner.limbs().hands[0];
    runner.climb({0, 1}, 3.0f, [&] {
        const parkour::Limbs limbs = runner.limbs();
        for (const parkour::Limb& limb : {limbs.hands[0], limbs.hands[1], limbs.feet[0], limbs.feet[1]}) {
            const Vec3 from_axis = flatten(limb.point - Position{0, 0, -2.7}, unit_y);
            const double outside = std::max(length(from_axis) - 2.0, limb.point.y - 4.0);
            ASSERT_TRUE(limb.weight == 0 || std::abs(outside) < 0.005) << limb.point;
        }
        if (runner.mode() == "climbing") {
            ASSERT_LT(limbs.hands[0].point.x, limbs.hands[1].point.x);
            ASSERT_EQ(limbs.hands[0].weight * limbs.feet[1].weight, 1);
            planted += distance(limbs.hands[0].point, before.point) < 1e-3f ? 1 : 0;
            ++steps;
        }
        before = limbs.hands[0];
    });
    EXPECT_GT(planted, steps / 2);
}

/// A fence, a deep block and a tall wall in a row, with a drop behind.
void add_course(Scene& scene) {
    scene.add_floor();
    scene.add_block({-9, 0, -1.3}, {9, 1.2, -0.8});
    scene.add_block({-9, 0, -4.9}, {9, 1.3, -2.7});
    scene.add_block({-9, 0, -4.8}, {9, 7, -3.9});
}

/// Makes every move of that course, and returns where each ended.
std::vector<Position> run_course(Runner& runner) {
    std::vector<Position> ends;
    const auto note = [&](Move made, Move wanted) {
        EXPECT_EQ(made, wanted);
        runner.run(0.5f);
        ends.push_back(runner.feet());
    };
    note(runner.traverse(), Move::vault);
    note(runner.traverse(), Move::mantle);
    note(runner.traverse(), Move::climb);
    note(runner.hop({0, 1}), Move::hop);
    runner.climb({1, 0}, 1.0f);
    note(Move::none, Move::none);
    runner.climb({0, 1}, 4.0f);
    note(runner.last(EventType::move_finished).move, Move::mantle);
    note(runner.traverse(), Move::climb_down);
    runner.climb({0, -1}, 7.0f);
    note(runner.last(EventType::move_finished).move, Move::step_off);
    return ends;
}

TEST_P(Traverse, EndsEachMoveInTheSamePlaceAtAnyRateAndOnAnyBackEnd) {
    Scene reference;
    add_course(reference);
    Runner usual(reference);
    const std::vector<Position> expected = run_course(usual);
    add_course(*this);
    for (const float rate : {30.0f, 60.0f, 120.0f, 144.0f}) {
        Runner runner(*this);
        runner.dt = 1 / rate;
        const std::vector<Position> ends = run_course(runner);
        for (std::size_t move = 0; move < ends.size(); ++move) {
            EXPECT_TRUE(within(0.03f, ends[move], expected[move])) << "move " << move << " at " << rate << " Hz";
        }
    }
}

TEST_P(Traverse, RollsBackFromAnyStepAndAllocatesNothing) {
    static_assert(std::is_trivially_copyable_v<parkour::State>);
    add_course(*this);
    Runner runner(*this);
    std::array<bool, 8> seen{};
    for (int tick = 0; tick < 700; ++tick) {
        const bool on_wall = is_climbing(runner.state);
        runner.input = {.move = on_wall ? unit_y : Vec3{}, .jump = on_wall && tick % 60 == 0, .traverse = !on_wall};
        parkour::State copy = runner.state;
        const auto cold = std::make_unique<parkour::Cache>();
        ASSERT_EQ(count_allocations([&] {
                      EventBuffer<character::Event> body_events;
                      EventBuffer<parkour::Event> events;
                      parkour::step(runner.settings, runner.input, world(), runner.dt, copy, *cold, body_events,
                                    events);
                  }),
                  0U);
        runner.step();
        ASSERT_EQ(hash_fields(copy), hash_fields(runner.state)) << tick;
        seen[static_cast<std::size_t>(copy.moves.move)] = true;
    }
    EXPECT_EQ(std::ranges::count(seen, true), 6);
}

TEST(ParkourSettings, NameTheFieldAtFault) {
    EXPECT_TRUE(succeeded(validate(parkour::runner_preset())));
    EXPECT_TRUE(failed_with(validate(parkour::MoveSettings{.mantle_reach = -1}), "mantle_reach"));
    EXPECT_TRUE(failed_with(validate(parkour::MoveSettings{.max_vault_height = 0.2f}), "max_vault_height"));
    EXPECT_TRUE(failed_with(validate(parkour::MoveSettings{.root_motion = {{Move::vault}}}), "root_motion[0].keys"));
}

TEST(ParkourReasons, AllHaveWords) {
    for (std::size_t reason = 1; reason < choice_names(Reason{}).size(); ++reason) {
        EXPECT_FALSE(describe(static_cast<Reason>(reason)).empty()) << reason;
    }
}

}  // namespace
}  // namespace gambol::test
