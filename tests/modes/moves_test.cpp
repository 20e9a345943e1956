// The moves that come with the library, and how modes combine.

#include <gambol/core/random.hpp>
#include <gambol/core/snapshot.hpp>

#include "modes/hero.hpp"
#include "support/allocations.hpp"

#ifdef GAMBOL_TEST_TOML
#include <gambol/io/toml.hpp>
#endif

namespace gambol::test {
namespace {

using Moves = HeroTest;
GAMBOL_ON_EVERY_BACKEND(Moves);

TEST_P(Moves, AnAirJumpWorksOnceInEachFall) {
    in_each_setting([](Hero& hero) {
        for (int flight = 0; flight < 2; ++flight) {
            hero.highest = 0;
            for (int press = 0; press < 3; ++press) {
                hero.jump();
                hero.run_until(1, [&] { return hero.velocity().y <= 0; });
            }
            ASSERT_TRUE(hero.land());
            EXPECT_NEAR(hero.highest, (25 + 4.5 * 4.5) / (2 * 9.81) + 0.01, 0.01);
        }
    });
}

TEST_P(Moves, APressJustBeforeALandingCostsNoAirJump) {
    Hero hero(GetParam(), {});
    hero.jump();
    hero.run_until(2, [&] { return hero.velocity().y < 0 && hero.feet().y < 0.25f; });
    hero.jump();
    hero.run(0.2f);
    EXPECT_GT(hero.velocity().y, 3);
    EXPECT_EQ(hero.state.of<AirJump>().used, 0);
}

TEST_P(Moves, ADashCoversItsDistanceKeepsItsHeightAndCoolsDown) {
    in_each_setting([](Hero& hero) {
        for (int press = 0; press < 2; ++press) {
            hero.input.of<Dash>().pressed = true;
            hero.run(0.3f - hero.dt);
        }
        EXPECT_TRUE(within(0.005f, hero.feet(), {0, 0.01f, -3.5f}));
        hero.jump();
        hero.run(0.2f);
        const Vec3 from = hero.feet();
        hero.steer(unit_x);
        hero.input.of<Dash>().pressed = true;
        hero.run(0.2f);
        EXPECT_TRUE(within(0.005f, hero.feet() - from, {3.5f, 0, 0}));
        EXPECT_TRUE(within(0.005f, hero.velocity(), {4, 0, 0}));
    });
}

TEST_P(Moves, AModeThatCutsADashShortDoesNotKeepItsSpeed) {
    in_each_setting([](Hero& hero) {
        hero.steer(-unit_z);
        hero.jump();
        hero.input.of<Dash>().pressed = true;
        hero.run(0.1f);
        hero.jump();
        EXPECT_TRUE(within(0.005f, hero.velocity(), {0, 4.5f - 9.81f * hero.dt, -4}));
    });
}

TEST_P(Moves, AHeldCrouchMakesNoSlideOfADashAMoveOrAClip) {
    const std::array<std::function<void(Hero&)>, 3> drives{
        [](Hero& hero) { hero.input.of<Dash>().pressed = true; },
        [](Hero& hero) { add_move(character::move_to(hero.anchor({0, 0.01f, -3.5f}), 0.5f), hero.state.body.layers); },
        [](Hero& hero) {
            hero.input.body.root_motion = hero.in_world({0, 0, -7 * hero.dt});
            hero.run(0.5f);
            hero.input.body.root_motion.reset();
        }};
    for (const auto& drive : drives) {
        in_each_setting([&](Hero& hero) {
            hero.input.body.crouch = true;
            hero.run(0.3f);
            drive(hero);
            hero.run(1, [&] { ASSERT_FALSE(hero.state.is_in<CrouchSlide>()); });
            EXPECT_TRUE(within(0.005f, hero.feet(), {0, 0.01f, -3.5f}));
        });
    }
}

TEST_P(Moves, NoModeCutsAMoveOfHigherPriorityShort) {
    in_each_setting([](Hero& hero) {
        character::LayeredMove move = character::move_to(hero.anchor({0, 0.01f, -4}), 1);
        move.priority = 100;
        add_move(move, hero.state.body.layers);
        hero.run(0.2f);
        hero.input.of<Dash>().pressed = true;
        hero.step();
        EXPECT_TRUE(hero.events.of<Dash>().empty());
        hero.run(1);
        EXPECT_TRUE(within(0.005f, hero.feet(), {0, 0.01f, -4}));
    });
}

TEST_P(Moves, ASlideGoesUnderABeamAndEndsInACrouch) {
    in_each_setting([](Hero& hero) {
        hero.block({-2, 1.1f, -9}, {2, 3, -6});
        hero.steer(-unit_z);
        hero.input.body.sprint = true;
        hero.run_until(2, [&] { return hero.feet().z < -4; });
        const float from = hero.feet().z;
        hero.input.body.crouch = true;
        hero.step();
        ASSERT_TRUE(hero.state.is_in<CrouchSlide>());
        ASSERT_TRUE(hero.run_until(2, [&] { return !hero.state.is_in<CrouchSlide>(); }));
        EXPECT_NEAR(from - hero.feet().z, (64 - 4) / (2 * 4.0), 0.15);
        hero.run(0.3f, [&] { ASSERT_FALSE(hero.state.is_in<CrouchSlide>()); });
        EXPECT_TRUE(hero.state.body.crouched);
    });
}

TEST_P(Moves, ASlideGathersSpeedDownhillAndAJumpKeepsIt) {
    Hero hero(GetParam(), {});
    hero.scene.add_box({100, 0, 0}, {10, 1, 200}, from_axis_angle(unit_x, radians(-35)));
    hero.state.body.pose.position = {100, 1, 0};
    hero.steer(-unit_z);
    hero.run(1.5f);
    hero.input.body.crouch = true;
    hero.run(2);
    const float speed = -hero.velocity().z;
    EXPECT_NEAR(speed, 5.5 + 2 * (9.81 * 0.5 * std::sin(radians(70)) - 4), 0.05);
    hero.jump();
    EXPECT_FALSE(hero.state.is_in<CrouchSlide>());
    EXPECT_NEAR(-hero.velocity().z, speed, 0.05);
}

void jump_at_wall(Hero& hero) {
    hero.steer(normalized(Vec3{0.15f, 0, -1}));
    hero.run(1);
    hero.jump();
    hero.run(0.3f);
}

TEST_P(Moves, AWallRunLastsItsTimeAndIsNotTakenTwice) {
    in_each_setting([](Hero& hero) {
        hero.block({0.8f, 0, -40}, {2, 9, 0});
        hero.settings.of<WallRun>().duration = 1;
        hero.settings.of<WallRun>().gravity_share = 0.1f;
        hero.settings.body.jump_speed = 8;
        hero.steer(-unit_z);
        hero.run(0.5f);
        hero.jump();
        hero.steer(normalized(Vec3{0.3f, 0, -1}));
        ASSERT_TRUE(hero.run_until(1, [&] { return hero.state.is_in<WallRun>(); }));
        const Vec3 from = hero.feet();
        hero.run(0.9f, [&] { ASSERT_TRUE(hero.state.is_in<WallRun>()); });
        EXPECT_NEAR(hero.feet().y, from.y, 0.1);
        EXPECT_LT(hero.feet().z, from.z - 3);
        hero.run(0.15f);
        hero.run(1, [&] { ASSERT_FALSE(hero.state.is_in<WallRun>()); });
    });
}

TEST_P(Moves, AWallOfManyBoxesIsOneWallAndOneThatIsSetBackIsAnother) {
    for (const float set_back : {0.0f, 0.25f}) {
        in_each_setting([&](Hero& hero) {
            for (int piece = 0; piece < 12; ++piece) {
                const float z = -2.0f * static_cast<float>(piece);
                hero.block({piece < 1 ? 0.4f : 0.4f + set_back, 0, z - 2}, {2, 9, z});
            }
            hero.settings.of<WallRun>().duration = 0.1f;
            hero.steer(-unit_z);
            hero.run(0.3f);
            hero.jump();
            hero.state.body.pose.position += hero.in_world({0, 6, 0});
            hero.steer(normalized(Vec3{0.3f, 0, -1}));
            std::ptrdiff_t starts = 0;
            ASSERT_TRUE(hero.run_until(9, [&] {
                // The corner before the piece that is set back has a plane of its own.
                const bool at_corner =
                    set_back > 0 && dot(hero.state.of<WallRun>().normal, hero.in_world(-unit_x)) < 0.99f;
                starts += at_corner ? 0 : std::ranges::count(hero.events.of<WallRun>(), WallRun::Event::started);
                return is_grounded(hero.state.body);
            }));
            EXPECT_EQ(starts, set_back > 0 ? 2 : 1);
        });
    }
}

TEST_P(Moves, AWallJumpLeadsToTheWallOppositeAndSparesTheAirJump) {
    in_each_setting([](Hero& hero) {
        hero.block({0.8f, 0, -40}, {2, 9, 0});
        hero.block({-3, 0, -40}, {-1.5f, 9, 0});
        jump_at_wall(hero);
        ASSERT_TRUE(hero.state.is_in<WallRun>());
        hero.steer(normalized(Vec3{-0.6f, 0, -1}));
        hero.jump();
        EXPECT_LT(hero.velocity().x, -3.8);
        EXPECT_EQ(hero.state.of<AirJump>().used, 0);
        ASSERT_TRUE(hero.run_until(1, [&] { return hero.state.is_in<WallRun>(); }));
        EXPECT_GT(hero.feet().y, 1.2);
        EXPECT_TRUE(within(0.01f, hero.state.of<WallRun>().normal, hero.in_world(unit_x)));
    });
}

TEST_P(Moves, AWallRunFliesStraightOffTheWallsEndAndSkipsWhatIsNotClimbed) {
    in_each_setting([](Hero& hero) {
        hero.block({0.8f, 0, -7}, {4, 9, 0});
        jump_at_wall(hero);
        ASSERT_TRUE(hero.state.is_in<WallRun>());
        ASSERT_TRUE(hero.run_until(1, [&] { return !hero.state.is_in<WallRun>(); }));
        EXPECT_LT(hero.velocity().x, 0.7);
    });
    Hero hero(GetParam(), {});
    hero.block({0.8f, 0, -40}, {2, 9, 0}, tag::no_climb);
    jump_at_wall(hero);
    EXPECT_EQ(hero.state.body.mode, Mode::falling);
}

void add_ladder(Hero& hero) {
    hero.block({-3, 0, -6}, {3, 4, -2.1f});
    hero.block({-0.3f, 0, -2.1f}, {0.3f, 4, -2}, tag::climb);
    hero.steer(-unit_z);
    hero.run(1.2f);
}

TEST_P(Moves, ALadderLeadsToItsTopAndBackToItsFoot) {
    in_each_setting([](Hero& hero) {
        add_ladder(hero);
        ASSERT_TRUE(hero.state.is_in<Ladder>());
        EXPECT_TRUE(within(0.01f, hero.velocity(), {0, 2.5f, 0}));
        hero.steer({});
        const Vec3 held = hero.feet();
        hero.run(0.3f);
        EXPECT_TRUE(within(0.005f, hero.feet(), held));
        hero.steer(unit_z);
        ASSERT_TRUE(hero.land());
        EXPECT_TRUE(within(0.01f, hero.feet(), {0, 0.01f, -1.69f}));
        hero.steer(-unit_z);
        hero.run(2.2f);
        EXPECT_TRUE(is_grounded(hero.state.body));
        EXPECT_NEAR(hero.feet().y, 4.01, 0.005);
        EXPECT_LT(hero.feet().z, -2.5);
    });
}

TEST_P(Moves, AJumpLeapsOffALadder) {
    in_each_setting([](Hero& hero) {
        add_ladder(hero);
        hero.steer({});
        hero.jump();
        ASSERT_TRUE(hero.land());
        EXPECT_GT(hero.feet().z, 0);
    });
}

TEST_P(Moves, AZipLineCarriesTheHandsAlongItsCableAndLetsGoWithItsSpeed) {
    in_each_setting([](Hero& hero) {
        hero.block({-1, 0, -1}, {1, 6, 1});
        hero.state.body.pose.position += hero.in_world({0, 6.01f, 0});
        hero.input.of<ZipLine>().grab = {hero.anchor({0.2f, 8.9f, 0.5f}), hero.anchor({0, 4, -25})};
        hero.run(0.5f);
        ASSERT_TRUE(hero.state.is_in<ZipLine>());
        EXPECT_TRUE(within(0.01f, hero.in_level(hero.state.of<ZipLine>().hands), hero.feet() + unit_y * 2.1f));
        ASSERT_TRUE(hero.run_until(6, [&] { return !hero.state.is_in<ZipLine>(); }));
        EXPECT_TRUE(within(0.02f, hero.feet(), {0, 1.9f, -25}));
        EXPECT_NEAR(length(hero.velocity()), std::sqrt(9 + 2 * 9.81 * 4.65), 0.2);
    });
}

TEST_P(Moves, AZipLineLetsGoAtAWallAndIsNotTakenFromAfar) {
    in_each_setting([](Hero& hero) {
        hero.block({-3, 0, -6}, {3, 9, -5});
        hero.input.of<ZipLine>().grab = {hero.anchor({0, 4, 0}), hero.anchor({0, 3, -20})};
        hero.run(0.1f, [&] { ASSERT_FALSE(hero.state.is_in<ZipLine>()); });
        hero.jump();
        ASSERT_TRUE(hero.run_until(1, [&] { return hero.state.is_in<ZipLine>(); }));
        hero.input.of<ZipLine>().grab.reset();
        ASSERT_TRUE(hero.land());
        EXPECT_NEAR(hero.feet().z, -4.69, 0.01);
    });
}

TEST_P(Moves, ARopeSwingsAsHighOnTheFarSideAndNeverStretches) {
    in_each_setting([](Hero& hero) {
        const Vec3 pivot{0, 10, -4};
        hero.settings.of<RopeSwing>().damping = 0;
        hero.state.body.pose.position += hero.in_world({0, 3, 0});
        hero.input.of<RopeSwing>().grab = hero.anchor(pivot);
        hero.run(0.2f);
        ASSERT_TRUE(hero.state.is_in<RopeSwing>());
        const RopeSwing::State& rope = hero.state.of<RopeSwing>();
        ASSERT_TRUE(hero.run_until(4, [&] {
            EXPECT_LE(length(hero.in_level(rope.hands) - pivot), rope.length + 0.003f);
            return hero.velocity().z > 0;
        }));
        EXPECT_TRUE(within(0.04f, hero.feet(), {0, 3.01f, -8}));
        hero.input.of<RopeSwing>().grab.reset();
        hero.jump();
        EXPECT_GT(hero.velocity().y, 2.5);
        EXPECT_TRUE(hero.land());
    });
}

TEST_P(Moves, ARopeIsNotTakenThroughARoofAndGoesWithItsPivot) {
    Hero hero(GetParam(), {});
    const BodyId roof = hero.block({-3, 5, -3}, {3, 5.2f, 3});
    hero.input.of<RopeSwing>().grab = hero.anchor({0, 8, 0});
    hero.jump();
    hero.run(0.3f, [&] { ASSERT_FALSE(hero.state.is_in<RopeSwing>()); });
    hero.input.of<RopeSwing>().grab = {{}, roof};
    hero.run(1);
    ASSERT_TRUE(hero.state.is_in<RopeSwing>());
    hero.scene.stage().remove(roof);
    EXPECT_TRUE(hero.land());
}

using ModeSets = HeroTest;
GAMBOL_ON_EVERY_BACKEND(ModeSets);

TEST_P(ModeSets, LetAnEarlierModeTakeTheBodyFromALaterOne) {
    in_each_setting([](Hero& hero) {
        hero.block({0.8f, 0, -40}, {2, 9, 0});
        jump_at_wall(hero);
        ASSERT_TRUE(hero.state.is_in<WallRun>());
        hero.steer(normalized(Vec3{1, 0, -1}));
        hero.input.body.traverse = true;
        hero.step();
        EXPECT_TRUE(hero.state.is_in<Parkour>() && !hero.state.is_in<WallRun>());
        ASSERT_EQ(hero.events.of<WallRun>().size(), 1U);
        EXPECT_EQ(hero.events.of<WallRun>()[0], WallRun::Event::ended);
        hero.run(0.5f);
        hero.steer(-unit_x);
        hero.input.of<Dash>().pressed = true;
        hero.run(0.2f);
        EXPECT_FALSE(is_climbing(parkour::state_in(hero.state)));
        EXPECT_NEAR(hero.feet().x, 0.49 - 3.5, 0.02);
    });
}

TEST_P(ModeSets, GiveTheBodyUpToWhatTheGameDoesToIt) {
    const std::array<std::function<void(Hero&)>, 4> orders{
        [](Hero& hero) { hero.input.body.knock_back = unit_z * 5; },
        [](Hero& hero) { add_move(character::launch(unit_z * 5), hero.state.body.layers); },
        [](Hero& hero) { hero.input.body.mode = Mode::flying; },
        [](Hero& hero) { hero.state.body.mode = Mode::flying; }};
    for (std::size_t order = 0; order < orders.size(); ++order) {
        Hero hero(GetParam(), {});
        add_ladder(hero);
        hero.steer({});
        orders[order](hero);
        hero.step();
        EXPECT_FALSE(hero.state.is_in<Ladder>()) << order;
        EXPECT_EQ(hero.events.of<Ladder>().size(), 1U);
        EXPECT_EQ(hero.state.body.mode, order < 2 ? Mode::falling : Mode::flying);
        EXPECT_NEAR(hero.velocity().z, order < 2 ? 5 : 0, 0.001);
    }
}

TEST_P(ModeSets, SkipTheStepsOfABodyAtRestWhileTheirTimersRun) {
    Hero hero(GetParam(), {});
    hero.input.of<Dash>().pressed = true;
    hero.run(0.4f);
    const float cooldown = hero.state.of<Dash>().cooldown_left;
    hero.step();
    EXPECT_EQ(hero.output.stats.skipped_steps, 1);
    EXPECT_LT(hero.state.of<Dash>().cooldown_left, cooldown);
    add_move({unit_x, 1}, hero.state.body.layers);
    hero.step();
    EXPECT_GT(hero.feet().x, 0.01);
}

void press_at_random(Random& random, Hero& hero) {
    if (random.chance(0.03f)) {
        const Vec3 back_in = normalized(flatten(Vec3{0, 0, -6} - hero.feet(), unit_y));
        hero.steer(normalized(flatten(random.direction(), unit_y) + back_in * 0.7f));
        hero.input.body.crouch = random.chance(0.25f);
        hero.input.of<ZipLine>().grab.reset();
        hero.input.of<RopeSwing>().grab.reset();
        if (random.chance(0.3f)) {
            hero.input.of<ZipLine>().grab = {hero.anchor(hero.feet() + unit_y * 2.8f), hero.anchor({0, 3, -9})};
        } else if (random.chance(0.3f)) {
            hero.input.of<RopeSwing>().grab = hero.anchor({0, 7, -6});
        }
    }
    hero.input.body.jump = random.chance(0.03f);
    hero.input.body.traverse = random.chance(0.02f);
    hero.input.of<Dash>().pressed = random.chance(0.005f);
    hero.input.body.knock_back = random.chance(0.002f) ? random.direction() * 6 : Vec3{};
    if (random.chance(0.004f)) {
        add_move({random.direction() * 8, random.between(0, 0.4f), static_cast<character::Mixing>(random.below(3))},
                 hero.state.body.layers);
    }
}

// `Hero` fails the test if any step ends inside something.
TEST_P(ModeSets, UnderRandomInputNeverClipAllocateOrDependOnMoreThanTheirSnapshot) {
    Random random{11};
    std::array<int, 6> steps_in{};
    in_each_setting([&](Hero& hero) {
        hero.block({-7, 0, -14}, {-5, 8, 2});
        hero.block({5, 0, -14}, {7, 8, 2});
        for (int block = 0; block < 10; ++block) {
            const Vec3 corner{random.between(-5, 4), 0, random.between(-13, -3)};
            hero.block(corner, corner + Vec3{1, random.between(0.2f, 4), 1.5f}, block % 2 == 0 ? tag::climb : 0);
        }
        hero.input.body.sprint = hero.settings.of<Parkour>().catch_ledges = true;
        AllModes::State twin;
        const auto twin_cache = std::make_unique<character::Cache>();
        hero.before_step = [&] {
            AllModes::Events events;
            twin = hero.state;
            if (random.chance(0.05f)) {
                ASSERT_TRUE(succeeded(load_snapshot(save_snapshot(hero.state), twin)));
            }
            ASSERT_EQ(count_allocations([&] {
                          AllModes::step(hero.settings, hero.input, hero.scene.world(), hero.dt, twin, *twin_cache,
                                         events);
                      }),
                      0U);
        };
        for (int tick = 0; tick < 2500 && !HasFailure(); ++tick) {
            press_at_random(random, hero);
            hero.step();
            ASSERT_EQ(hash_fields(twin), hash_fields(hero.state)) << *first_difference(twin, hero.state);
            const AllModes::State& state = hero.state;
            const std::array in{state.is_in<ZipLine>(), state.is_in<RopeSwing>(), state.is_in<Ladder>(),
                                state.is_in<Parkour>(), state.is_in<WallRun>(),   state.is_in<CrouchSlide>()};
            ASSERT_LE(std::ranges::count(in, true), 1);
            std::ranges::transform(steps_in, in, steps_in.begin(), std::plus{});
        }
    });
    EXPECT_GT(std::ranges::min(steps_in), 0) << testing::PrintToString(steps_in);
}

TEST_P(ModeSets, StayFiniteAndClearWhateverTheirInputs) {
    for (const float bad : {std::nanf(""), 1e30f, -std::numeric_limits<float>::infinity()}) {
        Hero hero(GetParam(), {});
        const Position nowhere{bad, bad, 0};
        hero.input.of<ZipLine>().grab = {{{0, 2.2, 0}}, {nowhere}};
        hero.input.of<RopeSwing>().grab = {nowhere};
        hero.input.body.move = splat(bad);
        hero.jump();
        add_move(character::move_to({nowhere}, 0.1f), hero.state.body.layers);
        hero.run(0.2f);
        hero.input.of<Dash>().pressed = true;
        hero.run(0.3f, [&] { ASSERT_TRUE(succeeded(check_ranges(hero.state))) << bad; });
    }
}

// A game may make the step itself, and call parkour from it.
TEST_P(ModeSets, RunAlikeInAStepThatIsMadeOfThePieces) {
    Hero hero(GetParam(), {});
    hero.block({-3, 0, -2.5f}, {3, 1, -2});
    parkour::State twin = parkour::state_in(hero.state);
    hero.before_step = [&] {
        EventBuffer<character::Event> body_events;
        EventBuffer<parkour::Event> events;
        character::Step step(hero.settings.body, hero.input.body, hero.scene.world(), hero.dt, twin.body, *hero.cache,
                             body_events);
        ASSERT_TRUE(begin(step));
        parkour::run_mode(hero.settings.of<Parkour>(), step, twin.moves, events);
        static_cast<void>(finish(step));
    };
    hero.steer(-unit_z);
    hero.run(1.5f, [&] {
        ASSERT_EQ(first_difference(twin, parkour::state_in(hero.state)), std::nullopt);
        hero.input.body.traverse = true;
    });
    EXPECT_LT(hero.feet().z, -3);
}

TEST(ModeSet, StateCopiesAsBytesAndOpensInALargerSet) {
    static_assert(std::is_trivially_copyable_v<AllModes::State>);
    character::ModeSet<AirJump, Ladder>::State few;
    few.of<AirJump>().used = 1;
    few.holding.of<Ladder>() = Mode::custom;
    AllModes::State all;
    ASSERT_TRUE(succeeded(load_snapshot(save_snapshot(few), all)));
    EXPECT_EQ(all.of<AirJump>().used, 1);
    EXPECT_TRUE(all.is_in<Ladder>());
}

TEST(ModeSet, SettingsNameTheModeAtFault) {
    AllModes::Settings settings;
    EXPECT_TRUE(succeeded(validate(settings)));
    settings.of<ZipLine>().max_speed = 1;
    EXPECT_TRUE(failed_with(validate(settings), "zip_line.max_speed must be at least min_speed"));
    settings.of<Dash>().duration = 0;
    EXPECT_EQ(validate(settings).error().field, "dash.duration");
}

#ifdef GAMBOL_TEST_TOML
TEST(ModeSet, SettingsAreReadFromATableForEachMode) {
    AllModes::Settings settings;
    const auto read = [&](const std::string& text) { return io::parse_toml(text, "hero.toml")->read(settings); };
    ASSERT_TRUE(succeeded(read("walk_speed = 5\n[dash]\ndistance = 6\n[ladder]\ntags = ['grab']\n")));
    EXPECT_EQ(settings.body.walk_speed, 5);
    EXPECT_EQ(settings.of<Dash>().distance, 6);
    EXPECT_EQ(settings.of<Ladder>().tags, tag::grab);
    EXPECT_TRUE(failed_with(read("[dash]\ndistance = -1\n"), "hero.toml:2"));
}
#endif

}  // namespace
}  // namespace gambol::test
