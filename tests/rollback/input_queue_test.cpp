#include <gambol/rollback/input_queue.hpp>

#include <gambol/core/random.hpp>

#include "support/checks.hpp"

namespace gambol::rollback {
namespace {

struct Pad {
    int stick = 0;
    bool jump = false;

    friend bool operator==(const Pad&, const Pad&) = default;
};

Pad still_held(const Pad& last) { return {last.stick}; }

TEST(InputQueue, SaysWhatBecameOfEachInput) {
    InputQueue<Pad> queue({.max_ahead = 8}, 100, still_held);
    EXPECT_EQ(queue.receive(102, {2}), Arrival::stored);
    EXPECT_EQ(queue.receive(102, {9}), Arrival::duplicate);
    EXPECT_EQ(queue.receive(100, {9}), Arrival::late);
    EXPECT_EQ(queue.receive(100 + 0x80000000U, {9}), Arrival::late);
    EXPECT_EQ(queue.receive(109, {9}), Arrival::too_far_ahead);
    EXPECT_EQ(queue.receive(101, {1}), Arrival::stored);
    EXPECT_EQ(queue.buffered_ticks(), 2);
    EXPECT_EQ(queue.receive(108, {8}), Arrival::stored);

    EXPECT_EQ(queue.take().input, Pad{1});
    EXPECT_EQ(queue.take().input, Pad{2});
    EXPECT_EQ(queue.tick(), 102U);
    EXPECT_EQ(queue.buffered_ticks(), 6);
}

TEST(InputQueue, RepeatsWhatIsHeldButNoPressAndThenLetsGo) {
    InputQueue<Pad> queue({.max_repeats = 2}, 0, still_held);
    queue.receive(2, {5, true});
    queue.receive(7, {6});
    const std::vector<TakenInput<Pad>> expected{{{}, true}, {{5, true}, false}, {{5}, true},  {{5}, true},
                                                {{}, true}, {{}, true},         {{6}, false}, {{6}, true}};
    for (const TakenInput<Pad>& wanted : expected) {
        const TakenInput<Pad> taken = queue.take();
        EXPECT_EQ(taken.input, wanted.input) << queue.tick();
        EXPECT_EQ(taken.guessed, wanted.guessed) << queue.tick();
    }
    EXPECT_EQ(queue.buffered_ticks(), 0);
}

TEST(InputQueue, GivesEachTickTheFirstInputThatCameForItInTime) {
    for (const int max_ahead : {1, 7, 8, 20}) {
        Random random{static_cast<std::uint64_t>(max_ahead)};
        InputQueue<Pad> queue({.max_ahead = max_ahead}, Tick{0} - 500, still_held);
        std::map<Tick, Pad> first;
        for (int round = 0; round < 1000; ++round) {
            for (int count = random.below(6); count > 0; --count) {
                const int ahead = random.below(max_ahead + 8) - 3;
                const Pad pad{random.below(1000), true};
                const bool kept = ahead > 0 && ahead <= max_ahead && first.emplace(queue.tick() + ahead, pad).second;
                ASSERT_EQ(queue.receive(queue.tick() + ahead, pad) == Arrival::stored, kept);
            }
            const TakenInput<Pad> taken = queue.take();
            ASSERT_EQ(taken.guessed, !first.contains(queue.tick()));
            ASSERT_TRUE(taken.guessed ? !taken.input.jump : taken.input == first[queue.tick()]);
        }
    }
}

TEST(InputQueue, SettingsAreRefusedByName) {
    EXPECT_TRUE(test::succeeded(validate(InputQueueSettings{})));
    EXPECT_TRUE(test::failed_with(validate(InputQueueSettings{.max_ahead = 0}), "max_ahead"));
    EXPECT_TRUE(test::failed_with(validate(InputQueueSettings{.max_repeats = -1}), "max_repeats"));
}

}  // namespace
}  // namespace gambol::rollback
