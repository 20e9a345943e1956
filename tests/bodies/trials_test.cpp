// Random bodies on random input, judged step by step by the audit. GAMBOL_SOAK=1 takes a million steps in the yard.

#include "bodies/trials.hpp"

namespace gambol::test {
namespace {

using Trials = BackendTest;
GAMBOL_ON_EVERY_BACKEND(Trials);

TEST_P(Trials, AWalkerStaysClearOfTheHalls) {
    expect_no_faults(app::make_halls(2), app::walker_run, is_soaking() ? 100'000 : 900, *this);
}

TEST_P(Trials, AWalkerStaysClearOfTheBoxes) {
    expect_no_faults(app::make_box_yard(1), app::walker_run, is_soaking() ? 100'000 : 900, *this);
}

TEST_P(Trials, CompoundBodiesStayClearOfTheHalls) {
    const app::RunReport report =
        expect_no_faults(app::make_halls(2), app::compound_run, is_soaking() ? 100'000 : 360, *this);
    EXPECT_GT(report.clear_motions, 0);
}

TEST_P(Trials, CompoundBodiesStayClearOfTheBoxes) {
    const app::RunReport report =
        expect_no_faults(app::make_box_yard(2), app::compound_run, is_soaking() ? 340'000 : 1'080, *this);
    EXPECT_GT(report.clear_motions, 0);
    EXPECT_TRUE(report.escape_attempts > 0 || !is_soaking());
}

TEST_P(Trials, AWalkerGetsOutAlongASlotThatHardlyNarrows) {
    expect_no_faults(app::make_box_yard(2), [](std::uint64_t) { return app::compound_run(200'553); }, 90, *this);
}

TEST(Trial, FindsFaultWithAWorldThatLacksTheWalls) {
    const app::Site site = app::make_halls(1);
    const Scene empty;
    app::RunReport report;
    audit_run({.pattern = {.flies = true, .speed = 10.0f}}, site, audit_of(site), empty.world(), report);
    ASSERT_EQ(report.faults.size(), 1U);
    EXPECT_NE(report.faults[0].find("overlaps"), std::string::npos) << report.faults[0];
}

TEST(Trial, FindsFaultWithAWorldThatHasWallsOfItsOwn) {
    const app::Site site = app::make_halls(1);
    Scene walled;
    walled.add({site.colliders.front()});
    app::RunReport report;
    audit_run({.pattern = {.flies = true, .speed = 10.0f}}, site, app::Audit{}, walled.world(), report);
    ASSERT_EQ(report.faults.size(), 1U);
    EXPECT_NE(report.faults[0].find("cuts short"), std::string::npos) << report.faults[0];
}

}  // namespace
}  // namespace gambol::test
