// A predictor and an input queue play the real character against each other, over a random and very bad network.

#include <gambol/character/character.hpp>
#include <gambol/core/portable_math.hpp>
#include <gambol/core/random.hpp>
#include <gambol/rollback/input_queue.hpp>
#include <gambol/rollback/predictor.hpp>
#include <gambol/world/static_world.hpp>

#include "support/allocations.hpp"
#include "support/checks.hpp"

namespace gambol::rollback {
namespace {

using character::Event;
using character::EventType;
using character::Input;
using character::State;

constexpr float dt = 1.0f / 60;
constexpr int lead = 24;         // Ticks that the client runs ahead of the server.
constexpr int play_ticks = 500;  // After these the network is perfect and the player idle, until all has settled.
constexpr int all_ticks = 700;
constexpr int ticks_between_jumps = 50;
constexpr Tick first_tick = Tick{0} - 200;

/// A floor with a turning, sliding platform and a trigger on it.
class Yard {
public:
    Yard() {
        EXPECT_TRUE(world_.add({BoxShape{{200, 1, 200}}, {{0, -0.5, 0}}}));
        EXPECT_TRUE(world_.add({BoxShape{{2, 4, 200}}, {{1.5, 0, 0}}, {.tags = tag::trigger}}));
    }

    void operator()(Tick tick, const Input& input, State& state, Events<Event>& events) const {
        world_.set_pose(platform_, platform_pose(tick - 1));
        world_.move_to(platform_, platform_pose(tick), dt);
        character::step(settings_, input, world_, dt, state, cache_, events);
    }

private:
    static Pose platform_pose(Tick tick) {
        const float angle = static_cast<float>(tick % 512) * (2.0f * pi / 512);
        return {{2.0f * portable::sin(angle), 0.1, 0}, from_axis_angle(unit_y, angle)};
    }

    character::Settings settings_;
    mutable StaticWorld world_;
    mutable character::Cache cache_;
    BodyId platform_ = *world_.add({BoxShape{{6, 0.2f, 6}}, platform_pose(0)});
};

struct Weather {
    float loss = 0.0f;
    int jitter = 0;  ///< Ticks.
    float shove_chance = 0.0f;
    bool sends_events = true;
};

/// Loses, delays, reorders and duplicates. It carries only a tick: the rest is looked up in the sender's log.
class Wire {
public:
    void send(int now, const Weather& weather, Random& random) {
        for (int copies = random.chance(0.1f) ? 2 : 1; copies > 0; --copies) {
            if (!random.chance(weather.loss)) {
                flying_.emplace(now + 9 + random.below(weather.jitter + 1), now);
            }
        }
    }
    /// The times at which the packets that come `now` were sent.
    [[nodiscard]] std::vector<int> arrivals(int now) const {
        std::vector<int> sent;
        for (auto [packet, end] = flying_.equal_range(now); packet != end; ++packet) {
            sent.push_back(packet->second);
        }
        return sent;
    }

private:
    std::multimap<int, int> flying_;
};

/// A jump is the same jump though a correction has it start from another body.
bool same_event(const Event& a, const Event& b) { return a.type == b.type; }
Input still_held(const Input& last) { return {.move = last.move, .crouch = last.crouch}; }

/// The logs are by tick, counted from `first_tick`.
struct Session {
    Session(std::uint64_t seed, const Weather& weather) : random{seed} {
        for (int tick = 1; tick <= lead; ++tick) {
            predict();
            queue.receive(first_tick + tick, inputs.back());
        }
        for (int now = 1; now <= all_ticks; ++now) {
            const Weather present = now < play_ticks ? weather : Weather{};
            predict();
            up.send(now, present, random);
            serve(now, present);
            down.send(now, present, random);
            for (const int tick : down.arrivals(now)) {
                correct(tick, weather.sends_events);
            }
        }
    }

    void predict() {
        const int tick = static_cast<int>(inputs.size());
        Input input = still_held(inputs.back());
        if (random.chance(0.08f)) {
            // Mostly toward the middle, where the platform and the trigger are.
            input.move = flatten(random.in_cube() - to_vec3(predictor.state().pose.position) * 0.2f, unit_y);
            input.crouch = random.chance(0.15f);
        }
        input.jump = tick % ticks_between_jumps == 0;
        inputs.push_back(tick < play_ticks ? input : Input{});
        predictor.advance(inputs.back(), client_yard, notices);
    }

    void serve(int now, const Weather& weather) {
        for (const int sent : up.arrivals(now)) {
            for (int tick = sent + lead - 2; tick <= sent + lead; ++tick) {
                queue.receive(first_tick + tick, inputs[tick]);
            }
        }
        Input input = queue.take().input;
        input.knock_back = random.chance(weather.shove_chance) ? random.in_cube() * 3.0f : Vec3{};
        disturbances.push_back(disturbances.back() + (hash_fields(input) != hash_fields(inputs[now]) ? 1 : 0));
        State state = states.back();
        EventBuffer<Event> raised;
        server_yard(queue.tick(), input, state, raised);
        states.push_back(state);
        for (const Event& event : raised) {
            events.push_back({queue.tick(), event});
        }
    }

    void correct(int tick, bool with_events) {
        const int confirmed = ticks_between(first_tick, predictor.confirmed_tick());
        const std::optional<std::span<const Timed<Event>>> sent(events);
        const Verdict verdict =
            predictor.correct(first_tick + tick, states[tick], with_events ? sent : std::nullopt, client_yard, notices);
        EXPECT_EQ(verdict == Verdict::stale, tick <= confirmed);
        if (verdict == Verdict::corrected) {
            EXPECT_GT(disturbances[tick], disturbances[confirmed]) << "at " << tick << ", for no reason";
            EXPECT_EQ(first_difference(predictor.state(), replayed_from(tick)), std::nullopt) << "at " << tick;
        }
    }

    [[nodiscard]] State replayed_from(int tick) const {
        State state = states[tick];
        while (++tick < std::ssize(inputs)) {
            EventBuffer<Event> ignored;
            server_yard(first_tick + tick, inputs[tick], state, ignored);
        }
        return state;
    }

    [[nodiscard]] int count(NoticeType type) const {
        return static_cast<int>(std::ranges::count(notices, type, &Notice<Event>::type));
    }

    Random random;
    Yard client_yard, server_yard;
    Wire up, down;
    std::vector<Input> inputs{{}};
    std::vector<State> states{{.pose = {{0, 0.5, 0}}}};
    std::vector<int> disturbances{0};  ///< So far: ticks at which the server's input was not the client's.
    std::vector<Timed<Event>> events;
    InputQueue<Input> queue{{}, first_tick, still_held};
    Predictor<State, Input, Event> predictor{{}, first_tick, states[0], same_event};
    EventBuffer<Notice<Event>, 512> notices;
};

constexpr Weather storm{.loss = 0.45f, .jitter = 18, .shove_chance = 0.01f};

std::uint64_t seed_count() { return std::getenv("GAMBOL_SOAK") != nullptr ? 300 : 8; }

/// No jump is heard twice, and only what was delivered is cancelled, once.
void expect_no_repeats(const Session& session) {
    std::map<int, int> jumps_by_press;
    std::vector<Notice<Event>> standing;
    for (const Notice<Event>& notice : session.notices) {
        if (notice.type == NoticeType::cancelled) {
            const auto delivered = std::ranges::find_if(standing, [&](const Notice<Event>& earlier) {
                return earlier.tick == notice.tick && earlier.event == notice.event;
            });
            ASSERT_NE(delivered, standing.end());
            standing.erase(delivered);
            continue;
        }
        standing.push_back(notice);
        if (notice.event.type == EventType::jumped) {
            EXPECT_EQ(++jumps_by_press[ticks_between(first_tick, notice.tick) / ticks_between_jumps], 1);
        }
    }
    EXPECT_FALSE(jumps_by_press.empty());
}

TEST(Session, NeedsNoCorrectionWhileEveryInputArrives) {
    const Session session(1, {.jitter = 12});
    EXPECT_EQ(session.disturbances.back(), 0);
    EXPECT_EQ(session.predictor.counts().corrected, 0U);
    EXPECT_GT(session.predictor.counts().matched, 200U);
    EXPECT_GT(session.predictor.counts().stale, 200U);
    EXPECT_GT(
        std::ranges::count_if(session.states, [](const State& state) { return length(state.base_velocity) > 0.1f; }),
        100);

    ASSERT_EQ(session.notices.size(), session.events.size());
    for (std::size_t index = 0; index < session.events.size(); ++index) {
        EXPECT_EQ(session.notices[index].type, NoticeType::predicted);
        EXPECT_EQ(session.notices[index].tick, session.events[index].tick);
        EXPECT_EQ(session.notices[index].event, session.events[index].event);
    }
}

TEST(Session, EndsWithTheServersStateAndTheServersEventsAfterAnyStorm) {
    int late = 0;
    int cancelled = 0;
    for (std::uint64_t seed = 0; seed < seed_count(); ++seed) {
        SCOPED_TRACE(seed);
        const Session session(seed, storm);
        EXPECT_GT(session.predictor.counts().corrected, 0U);
        EXPECT_EQ(first_difference(*session.predictor.state_at(first_tick + all_ticks), session.states.back()),
                  std::nullopt);
        expect_no_repeats(session);

        // The platform may go on carrying the body through the trigger, so the count stops where nothing is in doubt.
        std::map<EventType, int> surplus;
        const auto tally = [&](Tick tick, const Event& event, int change) {
            surplus[event.type] += ticks_between(first_tick, tick) <= all_ticks ? change : 0;
        };
        for (const Notice<Event>& notice : session.notices) {
            tally(notice.tick, notice.event, notice.type == NoticeType::cancelled ? -1 : 1);
        }
        for (const Timed<Event>& timed : session.events) {
            tally(timed.tick, timed.event, -1);
        }
        for (const auto& [kind, count] : surplus) {
            EXPECT_EQ(count, 0) << name_of(kind);
        }
        late += session.count(NoticeType::late);
        cancelled += session.count(NoticeType::cancelled);
    }
    EXPECT_GT(late, 10);
    EXPECT_GT(cancelled, 10);
}

TEST(Session, RepeatsNoEventThoughTheServerSendsNone) {
    Weather weather = storm;
    weather.sends_events = false;
    for (std::uint64_t seed = 0; seed < seed_count(); ++seed) {
        SCOPED_TRACE(seed);
        expect_no_repeats(Session(seed, weather));
    }
}

TEST(Session, PredictingCorrectingAndQueueingAllocateNothing) {
    Session session(2, storm);
    session.notices.clear();
    const PredictorCounts before = session.predictor.counts();
    const std::size_t allocations = test::count_allocations([&] {
        for (int round = 0; round < 200; ++round) {
            const Input input{.jump = round % 70 == 0};
            session.queue.receive(session.queue.tick() + 1, input);
            session.predictor.advance(session.queue.take().input, session.client_yard, session.notices);
            const Tick tick = session.predictor.confirmed_tick() + 1;
            State state = *session.predictor.state_at(tick);
            state.velocity.x += round % 20 == 0 ? 0.1f : 0.0f;
            session.predictor.correct(tick, state, session.events, session.client_yard, session.notices);
        }
    });
    EXPECT_EQ(allocations, 0U);
    EXPECT_EQ(session.predictor.counts().corrected, before.corrected + 10);
    EXPECT_GT(session.count(NoticeType::cancelled), 0);
}

}  // namespace
}  // namespace gambol::rollback
