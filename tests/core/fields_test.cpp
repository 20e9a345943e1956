#include <gambol/core/events.hpp>
#include <gambol/core/fields.hpp>

#include "support/allocations.hpp"
#include "support/checks.hpp"

namespace gambol::test {
namespace {

enum class Gait : std::uint8_t { walk, trot };

Names choice_names(Gait /*gait*/) {
    static constexpr std::string_view names[] = {"walk", "trot"};
    return names;
}

struct Creature {
    float fraction = 0.1f;
    Gait gait = Gait::walk;
    std::optional<float> lag{};
    FixedVector<Capsule, 4> legs{{.radius = 0.1f}, {.radius = 0.2f}};
    std::array<bool, 2> eyes{};
    Pose pose{};
};

void visit_fields(Creature& creature, FieldVisitor& field) {
    field({"fraction", "", between(0, 0.1)}, creature.fraction);
    field({"gait"}, creature.gait);
    field({"lag", "s", above(0)}, creature.lag);
    field({"leg"}, creature.legs);
    field({"eyes"}, creature.eyes);
    field({"pose"}, creature.pose);
}

TEST(Fields, ValuesAtTheirLimitsPass) { EXPECT_TRUE(succeeded(check_ranges(Creature{}))); }

TEST(Fields, ARangeErrorNamesThePathTheLimitAndTheValue) {
    Creature creature;
    creature.legs[1].radius = -0.5f;
    const Result<void> result = check_ranges(creature);
    ASSERT_TRUE(failed_with(result, "leg[1].radius must be above 0, but is -0.5"));
    EXPECT_EQ(result.error().field, "leg[1].radius");
}

TEST(Fields, EachKindOfBadValueIsRefused) {
    EXPECT_TRUE(failed_with(check_ranges(Creature{.fraction = std::nanf("")}), "fraction must be finite"));
    EXPECT_TRUE(failed_with(check_ranges(Creature{.fraction = 0.2f}), "fraction must be at most 0.1"));
    EXPECT_TRUE(failed_with(check_ranges(Creature{.lag = 0.0f}), "lag must be above 0"));
    EXPECT_TRUE(failed_with(check_ranges(Creature{.gait = static_cast<Gait>(2)}), "gait is none of its choices"));
    EXPECT_TRUE(failed_with(check_ranges(Creature{.pose = {.rotation = {0, 0, 0, 2}}}), "pose.rotation must be"));
}

TEST(Fields, AnyChangeAltersTheHashAndIsNamed) {
    const std::pair<Creature, const char*> changes[] = {
        {{.gait = Gait::trot}, "gait"},        {{.lag = 1.0f}, "lag"},
        {{.legs = {{.radius = 0.1f}}}, "leg"}, {{.legs = {{.radius = 0.1f}, {.radius = 0.3f}}}, "leg[1].radius"},
        {{.eyes = {false, true}}, "eyes[1]"},  {{.pose = {.position = {0.0, 1e-300, 0.0}}}, "pose.position"},
    };
    EXPECT_EQ(first_difference(Creature{}, Creature{}), std::nullopt);
    for (const auto& [changed, path] : changes) {
        EXPECT_NE(hash_fields(changed), hash_fields(Creature{})) << path;
        EXPECT_EQ(first_difference(Creature{}, changed), path);
    }
}

TEST(Fields, HashingAllocatesNothing) {
    const Creature creature;
    EXPECT_EQ(count_allocations([&] { EXPECT_NE(hash_fields(creature), 0U); }), 0U);
    EXPECT_GT(count_allocations([&] { EXPECT_FALSE(first_difference(creature, creature)); }), 0U);
}

TEST(Events, AFullBufferKeepsTheFirstAndCountsTheRest) {
    EventBuffer<int, 2> buffer;
    for (const int event : {7, 8, 9}) {
        buffer.push(event);
    }
    EXPECT_EQ(std::vector<int>(buffer.begin(), buffer.end()), (std::vector<int>{7, 8}));
    EXPECT_EQ(buffer.dropped(), 1U);
    buffer.clear();
    EXPECT_TRUE(buffer.empty());
    EXPECT_EQ(buffer.dropped(), 0U);
}

}  // namespace
}  // namespace gambol::test
