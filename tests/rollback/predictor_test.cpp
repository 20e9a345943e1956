// The predictor's rules, on a controller simple enough to follow by eye: a piece on a board.

#include <gambol/rollback/predictor.hpp>

#include "support/checks.hpp"

namespace gambol::rollback {
namespace {

struct Piece {
    std::int32_t square = 0;
    std::int32_t score = 0;
};

void visit_fields(Piece& piece, FieldVisitor& field) {
    field({"square"}, piece.square);
    field({"score"}, piece.score);
}

/// Every tenth square has a bell, whose event is its number.
using Bell = int;
using Lines = std::vector<std::string>;

/// Ticks are counted from the parameter, so each test also runs across both places where a tick's number turns over.
class Prediction : public testing::TestWithParam<Tick> {
protected:
    void restart(const PredictorSettings& settings, SameEvent<Bell> same = same_bell) {
        predictor = {settings, at(0), {}, same};
    }

    [[nodiscard]] static Tick at(int tick) { return GetParam() + static_cast<Tick>(tick); }
    static bool same_bell(const Bell& a, const Bell& b) { return a == b; }

    void advance(int ticks, int squares = 1) {
        for (int tick = 0; tick < ticks; ++tick) {
            predictor.advance(squares, step, notices);
        }
    }

    Verdict correct(int tick, Piece piece, std::vector<Timed<Bell>> events = {}) {
        for (Timed<Bell>& timed : events) {
            timed.tick += at(0);
        }
        return predictor.correct(at(tick), piece, events, step, notices);
    }

    Verdict correct_without_events(int tick, Piece piece) {
        return predictor.correct(at(tick), piece, std::nullopt, step, notices);
    }

    /// The notices since the last call.
    Lines heard() {
        Lines lines;
        for (const Notice<Bell>& notice : notices) {
            std::ostringstream line;
            line << name_of(notice.type) << ' ' << notice.event << " at " << ticks_between(at(0), notice.tick);
            lines.push_back(line.str());
        }
        notices.clear();
        return lines;
    }

    Predictor<Piece, int, Bell> predictor{{.history = 40, .max_event_shift = 4}, at(0), {}, same_bell};
    EventBuffer<Notice<Bell>> notices;
    std::vector<int> stepped;
    const std::function<void(Tick, const int&, Piece&, Events<Bell>&)> step =
        [this](Tick tick, const int& squares, Piece& piece, Events<Bell>& events) {
            stepped.push_back(ticks_between(at(0), tick));
            piece.square += squares;
            if (squares != 0 && piece.square > 0 && piece.square % 10 == 0) {
                events.push(piece.square);
            }
        };
};

INSTANTIATE_TEST_SUITE_P(From, Prediction, testing::Values(Tick{0}, Tick{0} - 9, Tick{0x7fffffff} - 9));

TEST_P(Prediction, ARightPredictionIsNotReplayed) {
    advance(5);
    stepped.clear();
    EXPECT_EQ(correct(3, {3}), Verdict::matched);
    EXPECT_TRUE(stepped.empty());
    EXPECT_EQ(predictor.state().square, 5);
    EXPECT_EQ(predictor.confirmed_tick(), at(3));
    EXPECT_EQ(predictor.lead(), 2);
    EXPECT_EQ(predictor.differing_field(), std::nullopt);
}

TEST_P(Prediction, AWrongOneIsReplayedTickByTickWithEachTicksOwnInput) {
    for (int squares = 1; squares <= 12; ++squares) {
        advance(1, squares);
    }
    stepped.clear();
    EXPECT_EQ(correct(8, {36, 7}), Verdict::corrected);
    EXPECT_EQ(stepped, (std::vector{9, 10, 11, 12}));
    EXPECT_EQ(predictor.tick(), at(12));
    EXPECT_EQ(predictor.state().square, 78);
    EXPECT_EQ(predictor.state().score, 7);
    EXPECT_EQ(predictor.differing_field(), "score");

    EXPECT_EQ(correct(10, {55, 7}), Verdict::matched) << "the replay rewrites the history";
    EXPECT_EQ(correct(12, {0, 7}), Verdict::corrected) << "the present tick can be corrected";
    EXPECT_EQ(predictor.state().square, 0);
    EXPECT_EQ(predictor.differing_field(), "square");
    EXPECT_EQ(predictor.counts().matched, 1U);
    EXPECT_EQ(predictor.counts().corrected, 2U);
    EXPECT_EQ(predictor.counts().replayed_ticks, 4U);
}

TEST_P(Prediction, DuplicateAndOvertakenStatesChangeNothing) {
    advance(12, 0);
    EXPECT_EQ(correct(0, {50}), Verdict::stale);
    EXPECT_EQ(correct(10, {1}), Verdict::corrected);
    EXPECT_EQ(correct(10, {2}), Verdict::stale);
    EXPECT_EQ(correct(8, {3}, {{7, 10}}), Verdict::stale);
    EXPECT_EQ(predictor.state().square, 1);
    EXPECT_EQ(predictor.confirmed_tick(), at(10));
    EXPECT_EQ(predictor.counts().stale, 3U);
    EXPECT_EQ(heard(), Lines{});
}

TEST_P(Prediction, TheHistoryReachesBackExactlyAsFarAsItsSettingSays) {
    for (const int history : {1, 31, 32, 40}) {
        restart({.history = history});
        advance(100, 3);
        const int oldest = 100 - history;
        EXPECT_EQ(predictor.input_at(at(oldest)), nullptr);
        ASSERT_NE(predictor.input_at(at(oldest + 1)), nullptr);
        EXPECT_EQ(predictor.input_at(at(101)), nullptr);
        ASSERT_NE(predictor.state_at(at(oldest)), nullptr);
        EXPECT_EQ(predictor.state_at(at(oldest))->square, 3 * oldest);

        EXPECT_EQ(correct(oldest - 1, {1}), Verdict::too_old);
        EXPECT_EQ(predictor.state().square, 300);
        EXPECT_EQ(predictor.counts().too_old, 1U);
        EXPECT_EQ(correct(oldest, {1}), Verdict::corrected);
        EXPECT_EQ(predictor.state().square, 1 + 3 * history);
    }
}

TEST_P(Prediction, AStateFromAheadIsJumpedTo) {
    advance(12);
    EXPECT_EQ(heard(), Lines{"predicted 10 at 10"});
    EXPECT_EQ(correct(500, {25}, {{11, 10}, {300, 20}}), Verdict::ahead);
    EXPECT_EQ(heard(), Lines{"late 20 at 300"});
    EXPECT_EQ(predictor.tick(), at(500));
    EXPECT_EQ(predictor.input_at(at(500)), nullptr);
    EXPECT_EQ(predictor.state_at(at(499)), nullptr);
    EXPECT_EQ(predictor.counts().ahead, 1U);
    advance(2);
    EXPECT_EQ(correct(501, {26}), Verdict::matched);
}

TEST_P(Prediction, AnEventIsNotDeliveredAgainByReplaysOrByTheServer) {
    advance(15);
    EXPECT_EQ(heard(), Lines{"predicted 10 at 10"});
    for (int tick = 1; tick <= 15; ++tick) {
        EXPECT_EQ(correct(tick, {tick, tick}, {{10, 10}}), Verdict::corrected);
    }
    EXPECT_EQ(heard(), Lines{});
}

TEST_P(Prediction, AnEventThatShiftsIsStillTheSameOne) {
    for (int shift = -4; shift <= 4; ++shift) {
        restart({.max_event_shift = 4});
        advance(11);
        EXPECT_EQ(heard(), Lines{"predicted 10 at 10"});
        correct(2, {2 - shift});  // A shift of 2 or more puts it beyond the present.
        advance(8);
        correct(19, {19 - shift}, {{static_cast<Tick>(10 + shift), 10}});
        EXPECT_EQ(heard(), shift < 0 ? Lines{"predicted 20 at " + std::to_string(20 + shift)} : Lines{}) << shift;
    }
}

TEST_P(Prediction, OneThatShiftsTooFarIsAnother) {
    advance(18);
    correct(6, {1});
    correct(18, {13}, {{15, 10}});
    EXPECT_EQ(heard(), (Lines{"predicted 10 at 10", "late 10 at 15", "cancelled 10 at 10"}));
}

TEST_P(Prediction, AnEventThatNeverHappenedIsCancelledOnceItCannotComeBack) {
    advance(10);
    advance(10, 0);
    EXPECT_EQ(heard(), Lines{"predicted 10 at 10"});
    correct(9, {8});
    correct(13, {9});
    EXPECT_EQ(heard(), Lines{});
    correct(14, {9});
    EXPECT_EQ(heard(), Lines{"cancelled 10 at 10"});
    correct(20, {9});
    EXPECT_EQ(heard(), Lines{});
}

TEST_P(Prediction, AnEventThatOneCorrectionUndoesAndTheNextRestoresIsHeardOnce) {
    advance(10);
    advance(20, 0);
    correct(4, {3});
    correct(6, {6});
    correct(30, {10}, {{10, 10}});
    EXPECT_EQ(heard(), Lines{"predicted 10 at 10"});
}

TEST_P(Prediction, AnEventThatOnlyAReplayRaisesComesLateAndOnce) {
    advance(8);
    correct(2, {6});
    EXPECT_EQ(heard(), Lines{"late 10 at 6"});
    correct(3, {7, 1});
    correct(8, {12, 1}, {{6, 10}});
    EXPECT_EQ(heard(), Lines{});
}

TEST_P(Prediction, TheServersEventsCountThoughItsStateMatches) {
    advance(22);
    heard();
    EXPECT_EQ(correct(15, {15}, {{3, 77}}), Verdict::matched);
    EXPECT_EQ(heard(), (Lines{"late 77 at 3", "cancelled 10 at 10"}));
    EXPECT_EQ(correct(16, {16}, {{3, 77}, {17, 88}}), Verdict::matched);
    EXPECT_EQ(heard(), Lines{}) << "one is a repeat, and the other beyond the state";
}

TEST_P(Prediction, LikeEventsCloseTogetherAreEachDeliveredAndShiftAsAWhole) {
    restart({.max_event_shift = 4}, [](const Bell&, const Bell&) { return true; });
    advance(6, 5);
    EXPECT_EQ(heard(), (Lines{"predicted 10 at 2", "predicted 20 at 4", "predicted 30 at 6"}));
    advance(10, 0);
    correct(16, {30}, {{5, 10}, {7, 20}, {9, 30}});
    EXPECT_EQ(heard(), Lines{});
}

TEST_P(Prediction, OfTwoLikeEventsTheOneThatTheServerLacksIsCancelled) {
    restart({.max_event_shift = 4}, [](const Bell&, const Bell&) { return true; });
    advance(4, 5);
    advance(10, 0);
    correct(14, {20}, {{4, 20}});
    EXPECT_EQ(heard(), (Lines{"predicted 10 at 2", "predicted 20 at 4", "cancelled 10 at 2"}));
}

TEST_P(Prediction, WithoutTheServersEventsOnlyWhatIsSurelyGoneIsCancelled) {
    advance(20);
    advance(10, 0);
    EXPECT_EQ(heard(), (Lines{"predicted 10 at 10", "predicted 20 at 20"}));
    correct_without_events(11, {9});  // The first bell moves from before this tick to after it.
    correct_without_events(30, {18});
    EXPECT_EQ(heard(), Lines{"cancelled 20 at 20"});

    restart({.max_event_shift = 4});
    advance(19);
    correct_without_events(9, {11});  // And here from after it to before, where no replay reaches.
    correct_without_events(19, {21});
    EXPECT_EQ(heard(), (Lines{"predicted 10 at 10", "late 20 at 18"}));
}

TEST_P(Prediction, AnEventInDoubtIsNotCancelledByALaterStateThatHasEvents) {
    advance(12);
    correct_without_events(9, {11});  // The bell may have rung by now.
    advance(4);
    correct(16, {18});
    EXPECT_EQ(heard(), Lines{"predicted 10 at 10"});
}

TEST_P(Prediction, EventsBeyondTheLimitWaitForTheServer) {
    restart({.max_events = 2});
    advance(3, 10);
    EXPECT_EQ(heard(), (Lines{"predicted 10 at 1", "predicted 20 at 2"}));
    EXPECT_EQ(predictor.counts().withheld_events, 1U);
    correct(3, {30}, {{1, 10}, {2, 20}, {3, 30}});
    advance(1, 10);
    EXPECT_EQ(heard(), (Lines{"late 30 at 3", "predicted 40 at 4"}));
}

TEST(PredictorSettings, AreRefusedByName) {
    EXPECT_TRUE(test::succeeded(validate(PredictorSettings{})));
    EXPECT_TRUE(test::failed_with(validate(PredictorSettings{.history = 0}), "history"));
    EXPECT_TRUE(test::failed_with(validate(PredictorSettings{.max_event_shift = -1}), "max_event_shift"));
    EXPECT_TRUE(test::failed_with(validate(PredictorSettings{.max_events = 0}), "max_events"));
}

}  // namespace
}  // namespace gambol::rollback
