#include <gambol/combat/mission.hpp>
#include <gambol/combat/proximity.hpp>

#include "support/checks.hpp"

namespace gambol::combat {
namespace {

using test::failed_with;
using Type = MissionEvent::Type;

class Missions : public testing::Test {
protected:
    std::vector<MissionEntity> entities{{"left", {1}},
                                        {"right", {2}},
                                        {"wall", {3}, false},
                                        {.name = "core", .entity = {4}, .guarded_by = {"wall"}},
                                        {.name = "boss", .entity = {5}, .dormant = true}};
    MissionPlan plan{2,
                     {{.destroy = {"left", "right"}},
                      {.destroy = {"core"}, .remove = {"wall"}},
                      {.destroy = {"boss"}, .activate = {"boss"}}}};
    EventBuffer<MissionEvent> events;

    [[nodiscard]] Result<Mission> make() const { return Mission::create(plan, entities); }
    /// The entities of all the events of one type.
    [[nodiscard]] std::vector<std::uint32_t> told(Type type) const {
        std::vector<std::uint32_t> ids;
        for (const MissionEvent& event : events) {
            if (event.type == type) {
                ids.push_back(event.entity.value);
            }
        }
        return ids;
    }
};

TEST_F(Missions, AdvanceOnDeathsToOneVictory) {
    const Mission mission = *make();
    MissionState state = mission.start(events);
    mission.report_death({2}, state, events);
    mission.report_death({2}, state, events);
    mission.report_death({99}, state, events);
    std::vector<EntityId> left;
    mission.objectives(state, [&](EntityId entity) { left.push_back(entity); });
    EXPECT_EQ(left, std::vector{EntityId{1}});
    EXPECT_TRUE(told(Type::remove).empty());
    for (const std::uint32_t id : {1, 4, 5, 5}) {
        mission.report_death({id}, state, events);
    }
    EXPECT_EQ(told(Type::objective_added), (std::vector<std::uint32_t>{1, 2, 4, 5}));
    EXPECT_EQ(told(Type::objective_done), (std::vector<std::uint32_t>{2, 1, 4, 5}));
    EXPECT_EQ(told(Type::remove), std::vector<std::uint32_t>{3});
    EXPECT_EQ(told(Type::activate), std::vector<std::uint32_t>{5});
    EXPECT_EQ(told(Type::victory).size(), 1U);
    EXPECT_EQ(state.outcome, Outcome::victory);
}

TEST_F(Missions, CountAnObjectiveThatDiedEarly) {
    const Mission mission = *make();
    MissionState state = mission.start(events);
    for (const std::uint32_t id : {4, 1, 2}) {
        mission.report_death({id}, state, events);
    }
    EXPECT_EQ(state.stage, 2U);
}

TEST_F(Missions, EndWithTheLastLife) {
    const Mission mission = *make();
    MissionState state = mission.start(events);
    mission.report_player_death(state, events);
    EXPECT_EQ(state.outcome, Outcome::playing);
    mission.report_player_death(state, events);
    mission.report_player_death(state, events);
    EXPECT_EQ(state.outcome, Outcome::defeat);
    EXPECT_EQ(told(Type::defeat).size(), 1U);
}

TEST_F(Missions, ThatNameAnUnknownEntityAreRefused) {
    plan.stages[1].remove = {"wal"};
    EXPECT_TRUE(failed_with(make(), "stage[1].remove[0] names \"wal\""));
    entities[1].name = "left";
    EXPECT_TRUE(failed_with(make(), "entity[1].name repeats"));
}

TEST_F(Missions, ThatCanNeverFinishAreRefused) {
    plan.stages[2].activate.clear();
    EXPECT_TRUE(failed_with(make(), "stage[2].destroy[0] can never be done: \"boss\" is still dormant"));
    plan.stages[1].remove.clear();
    EXPECT_TRUE(failed_with(make(), "still guarded by \"wall\""));
    plan.stages[0].remove = {"right"};
    EXPECT_TRUE(failed_with(make(), "has been removed"));
    entities[0].guarded_by = {"left"};
    EXPECT_TRUE(failed_with(make(), "still guarded by \"left\""));
    plan.stages[0].destroy = {"wall"};
    EXPECT_TRUE(failed_with(make(), "cannot be hurt"));
    plan.stages.clear();
    EXPECT_TRUE(failed_with(make(), "stages"));
}

}  // namespace
}  // namespace gambol::combat
