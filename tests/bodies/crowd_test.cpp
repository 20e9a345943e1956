#include <gambol/character/crowd.hpp>

#include <algorithm>
#include <numeric>
#include <thread>

#include <gambol/world/queries.hpp>

#include "audit/trial.hpp"
#include "support/allocations.hpp"
#include "support/walker.hpp"

namespace gambol::test {
namespace {

using character::Crowd;

/// m. However hard a crowd presses, its members stay out of each other but for a quarter of their radius.
constexpr double deepest_press = 0.075;

class Crowds : public BackendTest {
protected:
    Crowds() { add_floor(); }

    void join(const Position& position, Vec3 move = {}) {
        inputs.push_back({.move = move, .self = Crowd::id_of(static_cast<std::uint32_t>(states.size()))});
        states.push_back({.pose = {position}});
        caches.push_back(std::make_unique<character::Cache>());
    }
    void join_in_rows(int side, double spacing, double height = 0.01) {
        for (int member = 0; member < side * side; ++member) {
            const std::div_t cell = std::div(member, side);
            join({spacing * (cell.rem - 0.5 * (side - 1)), height, spacing * (cell.quot - 0.5 * (side - 1))});
        }
    }
    void head_for_the_middle() {
        for (std::size_t member = 0; member < states.size(); ++member) {
            inputs[member].move = normalized(flatten(Position{0.1, 0.0, 0.2} - states[member].pose.position, unit_y));
        }
    }

    [[nodiscard]] character::Settings settings_of(std::size_t member) const {
        character::Settings own = settings;
        own.mass = member == 0 ? first_mass : own.mass;
        return own;
    }
    void gather() {
        for (std::uint32_t member = 0; member < states.size(); ++member) {
            crowd.place(member, settings_of(member), states[member]);
        }
        crowd.index();
    }
    void step(std::size_t member) {
        EventBuffer<character::Event> events;
        character::step(settings_of(member), inputs[member], crowd, app::trial_dt, states[member], *caches[member],
                        events);
    }
    void step_all() {
        gather();
        for (std::size_t member = 0; member < states.size(); ++member) {
            step(member);
        }
    }
    /// Returns the deepest overlap between two members, in metres.
    double run(int steps, const std::function<void(int step)>& before_each = {}) {
        double deepest = 0.0;
        for (int index = 0; index < steps; ++index) {
            if (before_each) {
                before_each(index);
            }
            stage().step(app::trial_dt);
            step_all();
            std::vector<Pose> poses(states.size());
            std::ranges::transform(states, poses.begin(), &character::State::pose);
            deepest = std::max(deepest, app::deepest_between(colliding_parts(settings, settings.height), poses));
        }
        return deepest;
    }
    void meet_head_on(float speed) {
        settings = app::settings_for({.speed = speed});
        join({-2.03, 0.01, 0.0}, unit_x);
        join({2.0, 0.01, 0.0}, -unit_x);
        EXPECT_LT(run(60), 0.02);
        EXPECT_NEAR(states[1].pose.position.x - states[0].pose.position.x, 0.59, 0.002);
    }
    [[nodiscard]] std::uint64_t hash() const {
        return std::accumulate(states.begin(), states.end(), std::uint64_t{0},
                               [](std::uint64_t seed, const auto& state) { return hash_fields(state, seed); });
    }

    Crowd crowd{world()};
    character::Settings settings;
    float first_mass = settings.mass;  ///< kg
    std::vector<character::State> states;
    std::vector<character::Input> inputs;
    std::vector<std::unique_ptr<character::Cache>> caches;
};
GAMBOL_ON_EVERY_BACKEND(Crowds);

TEST_P(Crowds, TwoWhoMeetHeadOnStopAtEachOther) { meet_head_on(10.0f); }

TEST_P(Crowds, TwoWhoMeetAtGreatSpeedStopAtEachOther) { meet_head_on(30.0f); }

TEST_P(Crowds, OneWhoFollowsAnotherKeepsPace) {
    join({0.0, 0.01, 0.0}, unit_x);
    join({0.8, 0.01, 0.0}, unit_x);
    EXPECT_LT(run(120), 0.02);
    EXPECT_NEAR(states[1].pose.position.x - states[0].pose.position.x, 0.8, 0.01);
}

TEST_P(Crowds, TheHeavierOfTwoPushesTheOtherBack) {
    for (const double side : {-0.81, 0.81}) {
        add_box({0.0, 1.0, side}, {9.0f, 2.0f, 1.0f});  // In the open they would slip past each other.
    }
    join({-1.0, 0.01, 0.0}, unit_x);
    join({1.0, 0.01, 0.0}, -unit_x);
    for (const float mass : {240.0f, 20.0f}) {
        first_mass = mass;
        run(mass > settings.mass ? 120 : 300);
        EXPECT_GT((states[1].pose.position.x - 0.3) * (mass > settings.mass ? 1.0 : -1.0), 0.1) << mass;
    }
}

TEST_P(Crowds, OneWhoStandsInTheWayIsPushedAlong) {
    join({-1.0, 0.01, 0.0}, unit_x);
    join({0.0, 0.01, 0.0});
    EXPECT_LT(run(180), 0.02);
    EXPECT_GT(states[1].pose.position.x, 0.4);
}

TEST_P(Crowds, FiftyGetThroughOneDoor) {
    add_block({4.0, 0.0, 0.6}, {4.3, 3.0, 20.0});
    add_block({4.0, 0.0, -20.0}, {4.3, 3.0, -0.6});
    join_in_rows(7, 0.8);
    join({-3.5, 0.01, 0.1});
    const auto is_through = [](const character::State& state) { return state.pose.position.x > 4.6; };
    const auto head_for_the_door = [&](int) {
        for (std::size_t member = 0; member < states.size(); ++member) {
            const Position& place = states[member].pose.position;
            inputs[member].move = place.x > 4.0 ? unit_x : normalized(flatten(Position{4.5, 0.0, 0.0} - place, unit_y));
        }
    };
    int seconds = 0;
    for (; seconds < 60 && !std::ranges::all_of(states, is_through); ++seconds) {
        EXPECT_LT(run(60, head_for_the_door), deepest_press);
    }
    EXPECT_LT(seconds, 40);
}

TEST_P(Crowds, ACrushTowardOnePointKeepsEveryoneApartAndOnTheFloor) {
    join_in_rows(5, 1.0);
    EXPECT_LT(run(100, [&](int) { head_for_the_middle(); }), deepest_press);
    for (const character::State& state : states) {
        EXPECT_LT(distance(state.pose.position, {}), 2.4f);
        EXPECT_NEAR(state.pose.position.y, 0.01, 0.005);
    }
}

TEST_P(Crowds, RandomWalkersAndJumpersKeepApart) {
    const app::InputPattern pattern{.speed = 6.0f, .jump_chance = 0.3f};
    settings = app::settings_for(pattern);
    join_in_rows(5, 0.9);
    const auto steer = [&](int index) {
        for (std::uint32_t member = 0; member < inputs.size(); ++member) {
            inputs[member] = input_for(pattern, member, index + static_cast<int>(member));
            inputs[member].self = Crowd::id_of(member);
        }
    };
    EXPECT_LT(run(120, steer), deepest_press);
}

TEST_P(Crowds, LongBodiesThatTurnKeepApart) {
    settings.parts = {{{0, 0.3f, -0.7f}, {0, 0.3f, 0.7f}, 0.3f}, {{0, 0.3f, -0.7f}, {0, 1.0f, -0.7f}, 0.2f}};
    join_in_rows(3, 2.2);
    EXPECT_LT(run(120, [&](int) { head_for_the_middle(); }), deepest_press);
}

TEST_P(Crowds, TwoWhoStartInOnePlacePart) {
    join({0.0, 0.01, 0.0});
    join({0.0, 0.01, 0.0});
    run(30);
    EXPECT_LT(run(10), 0.02);
    EXPECT_LT(distance(states[0].pose.position, states[1].pose.position), 1.5f);
}

TEST_P(Crowds, NeighboursRideAFastPlatformWithoutJostling) {
    const BodyId deck = add_platform({0.0, 1.0, 0.0}, {10.0f, 0.2f, 10.0f});
    join_in_rows(2, 0.65, 1.11);
    run(2);
    stage().set_velocity(deck, unit_x * 10.0f, {});
    EXPECT_LT(run(60), 0.02);
    EXPECT_EQ(states[0].ground.body, deck);
    EXPECT_NEAR(states[1].pose.position.x - states[0].pose.position.x, 0.65, 0.005);
}

TEST_P(Crowds, AreDeterministicInAnyOrderOnAnyNumberOfThreads) {
    join_in_rows(4, 0.8);
    head_for_the_middle();
    const std::vector<character::State> start = states;
    constexpr int steps = 30;
    run(steps);
    const std::uint64_t in_order = hash();

    for (const std::size_t thread_count : {1U, 2U, 5U}) {
        states = start;
        for (int index = 0; index < steps; ++index) {
            gather();
            std::vector<std::jthread> threads(thread_count);
            for (std::size_t first = 0; first < thread_count; ++first) {
                threads[first] = std::jthread([&, first] {
                    for (std::size_t turn = first; turn < states.size(); turn += thread_count) {
                        step(turn * 7 % states.size());
                    }
                });
            }
        }
        EXPECT_EQ(hash(), in_order) << thread_count;
    }
}

TEST_P(Crowds, AWarmTickAllocatesNothing) {
    join_in_rows(3, 0.7);
    head_for_the_middle();
    step_all();
    EXPECT_EQ(count_allocations([&] {
                  for (int index = 0; index < 20; ++index) {
                      step_all();
                  }
              }),
              0U);
}

TEST_P(Crowds, RaysAndCastsHitTheNearerOfMemberAndLevel) {
    const BodyId wall = add_box({5.5, 1.0, 0.0}, {1.0f, 2.0f, 2.0f});
    join({3.0, 0.0, 0.0});
    join({8.0, 0.0, 0.0});
    gather();
    const Ray ray{{0.0, 1.0, 0.0}, unit_x * 10.0f};
    const Hit hit = crowd.cast_ray(ray, {}).value_or(Hit{});
    EXPECT_EQ(Crowd::member_of(hit.body), 0U);
    EXPECT_NEAR(hit.point.x, 2.7, 1e-4);
    EXPECT_NEAR(cast_capsule(crowd, ray.origin, {.radius = 0.2f}, ray.travel, {}).value_or(Hit{}).fraction, 0.25f,
                1e-3f);
    EXPECT_EQ(crowd.cast_ray(ray, {.ignored = {hit.body}}).value_or(Hit{}).body, wall);
    EXPECT_EQ(Crowd::member_of(wall), std::nullopt);
}

TEST_P(Crowds, AMemberThatIsRemovedOrOnAnotherLayerBlocksNobody) {
    Walker walker(*this);
    const auto is_blocked = [&](std::uint32_t layers) {
        crowd.index();
        character::State state{.pose = {{0.0, 0.01, 0.0}}};
        EventBuffer<character::Event> events;
        const character::Input input{.root_motion = unit_x * 4.0f, .filter = {.layers = layers}};
        character::step(settings, input, crowd, app::trial_dt, state, *walker.cache, events);
        return state.pose.position.x < 3.9;
    };
    ASSERT_TRUE(crowd.place(7, settings, {.pose = {{2.0, 0.01, 0.0}}}, {.layer = 3}));
    EXPECT_TRUE(is_blocked(~0U));
    EXPECT_FALSE(is_blocked(~(1U << 3U)));
    EXPECT_TRUE(crowd.remove(7));
    EXPECT_FALSE(crowd.remove(7));
    EXPECT_FALSE(is_blocked(~0U));
    EXPECT_FALSE(crowd.find(Crowd::id_of(7)));
}

TEST_P(Crowds, ABadMemberIsRefused) {
    EXPECT_FALSE(crowd.place(Crowd::max_members, settings, {}));
    EXPECT_FALSE(crowd.place(0, settings, {.pose = {{std::nan(""), 0.0, 0.0}}}));
    EXPECT_FALSE(crowd.find(Crowd::id_of(0)));
}

}  // namespace
}  // namespace gambol::test
