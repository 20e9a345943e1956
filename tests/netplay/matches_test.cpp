// The two games, played by their autopilots over simulated links with a virtual clock.

#include <deque>

#include <gambol/core/random.hpp>
#include <gambol/rollback/link.hpp>

#include "net/host.hpp"
#include "net/joined_game.hpp"
#include "shell/presets.hpp"
#include "shell/run.hpp"
#include "support/checks.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::app::net {
namespace {

constexpr rollback::LinkSettings poor_link{.delay = 0.15f, .jitter = 0.02f, .loss = 0.1f};

struct Links {
    rollback::SimulatedLink up;
    rollback::SimulatedLink down;
};

class VirtualConnection final : public Connection {
public:
    VirtualConnection(const double& now, Links& links) : now_(now), links_(links) {}

    [[nodiscard]] double now() const override { return now_; }
    void send(Bytes packet) override { links_.up.send(now_, packet); }
    void receive(FunctionRef<void(Bytes)> each) override { links_.down.deliver(now_, each); }

private:
    const double& now_;
    Links& links_;
};

struct Guest {
    Links links;
    std::optional<Run> run{};
    JoinedGame* game = nullptr;
    Autopilot autopilot{};
    VirtualInput virtual_input{};

    [[nodiscard]] PlayerId id() const { return game->client().player().value(); }
    [[nodiscard]] const PlayerState& state() const { return game->predictor().value().state(); }
    [[nodiscard]] std::uint64_t corrections() const { return game->predictor().value().counts().corrected; }
    [[nodiscard]] double reading(const std::string& name) const {
        const std::vector<Reading> all = game->readings();
        return std::ranges::find(all, name, &Reading::name)->value;
    }
};

class Party {
public:
    explicit Party(std::string name, const GameOptions& options = {})
        : host(*make_match(name, options), 1), name_(std::move(name)) {}

    /// It stands still unless it `plays`.
    Guest& join(const GameOptions& options, bool plays, const rollback::LinkSettings& link = poor_link) {
        const std::uint64_t seed = 2 * guests.size();
        Guest& guest =
            guests.emplace_back(Links{rollback::SimulatedLink(link, seed), rollback::SimulatedLink(link, seed + 1)});
        auto game = std::make_unique<JoinedGame>(*make_match(name_, options),
                                                 std::make_unique<VirtualConnection>(now_, guest.links));
        guest.game = game.get();
        guest.run.emplace(std::move(game));
        EXPECT_TRUE(play_until(3, [&] { return guest.game->predictor() || guest.game->error_message(); }));
        guest.autopilot = plays ? guest.game->autopilot() : Autopilot{};
        return guest;
    }

    bool play_until(int seconds, FunctionRef<bool()> done) {
        for (int tick = 0; tick < 60 * seconds; ++tick) {
            now_ += tick_time;
            const auto send = [&](rollback::Peer peer, Bytes packet) { guests[peer].links.down.send(now_, packet); };
            for (rollback::Peer peer = 0; peer < guests.size(); ++peer) {
                guests[peer].links.up.deliver(now_, [&](Bytes packet) { host.server.receive(peer, packet, send); });
            }
            serve(host, send);
            for (Guest& guest : guests) {
                if (Feedback discarded; guest.run) {
                    guest.autopilot ? guest.autopilot(guest.virtual_input) : void();
                    guest.run->step(guest.virtual_input, discarded);
                }
            }
            if (done()) {
                return true;
            }
        }
        return false;
    }
    void play(int seconds) {
        play_until(seconds, [] { return false; });
    }

    Host host;
    std::function<void(Host&, rollback::Server::Send)> serve = &Host::tick;

private:
    std::string name_;
    double now_ = 0.0;

public:
    std::deque<Guest> guests;  ///< Last, since each says goodbye by the clock.
};

/// The longest step of a drawn pose from one frame to the next, but for teleports.
class Steps {
public:
    void note(const std::optional<Pose>& pose, bool may_jump) {
        if (pose && last_ && !may_jump) {
            longest = std::max(longest, distance(pose->position, last_->position));
        }
        last_ = pose;
    }

    float longest = 0.0f;  ///< m

private:
    std::optional<Pose> last_;
};

using Route = testing::TestWithParam<std::uint64_t>;
INSTANTIATE_TEST_SUITE_P(, Route, testing::Values(1, 2, 3));

TEST_P(Route, IsRunOverAPoorLinkAndDrawnWithoutAJump) {
    Party party("parkour");
    Guest& runner = party.join({.seed = GetParam()}, true);
    party.play(4);
    Guest& watcher = party.join({}, false);

    Steps own;
    Steps seen;
    Steps truth;
    std::uint32_t spawns = runner.state().spawns;
    std::uint32_t true_spawns = spawns;
    int since_spawn = 60;
    ASSERT_TRUE(party.play_until(120, [&] {
        since_spawn = std::exchange(spawns, runner.state().spawns) != runner.state().spawns ? 0 : since_spawn + 1;
        own.note(runner.game->drawn_pose(0), since_spawn < 2);
        seen.note(watcher.game->drawn_pose(0), since_spawn < 60);
        truth.note(visual_pose(party.host.states[0].character.body),
                   std::exchange(true_spawns, party.host.states[0].spawns) != party.host.states[0].spawns);
        return party.host.states[0].race_ticks.has_value();
    }));
    EXPECT_EQ(runner.game->outcome(), Outcome::won);
    EXPECT_EQ(runner.corrections(), 0U);
    EXPECT_LT(own.longest, 1.1f * truth.longest);
    EXPECT_LT(seen.longest, 1.1f * truth.longest + 3.0f * tick_time);
}

TEST_P(Route, TakesFewBytesOverAPoorLink) {
    Party party("parkour");
    const Guest& runner = party.join({.seed = GetParam()}, true);
    const rollback::Server& server = party.host.server;
    party.play_until(4, [&] { return server.tick() == runner.state().race_start; });
    // A view is the same for whoever gets it, so this one goes to nobody.
    const rollback::Codec views = *rollback::Codec::create<rollback::View>(rollback::Precision{});
    constexpr std::size_t ticks_to_acknowledge = 22;
    std::vector<rollback::View> history(ticks_to_acknowledge, server.view(0).value());
    double view_bytes = 0.0;
    const rollback::ServerCounts before = server.counts();
    ASSERT_TRUE(party.play_until(120, [&] {
        history.push_back(server.view(0).value());
        const rollback::View& baseline = history[history.size() - 1 - ticks_to_acknowledge];
        view_bytes += static_cast<double>(views.encode(read_only_ref(baseline), read_only_ref(history.back())).size());
        return party.host.states[0].race_ticks.has_value();
    }));
    view_bytes /= static_cast<double>(history.size() - ticks_to_acknowledge);
    const double state_bytes = static_cast<double>(server.counts().state_bits - before.state_bits) / 8.0 /
                               static_cast<double>(server.counts().states_sent - before.states_sent);
    std::printf("a state takes %.1f bytes, and a view %.1f\n", state_bytes, view_bytes);
    EXPECT_LE(state_bytes, 40.0);
    EXPECT_LE(view_bytes, 16.0);
}

TEST(Race, HidesACorrectionAndShowsATeleportAtOnce) {
    Party party("parkour");
    Guest& guest = party.join({}, false);
    party.play(4);
    Position& feet = party.host.states[0].character.body.pose.position;
    Steps steps;
    const auto watch = [&] {
        steps.note(guest.game->drawn_pose(0), false);
        return false;
    };
    feet.x += 0.5;
    party.play_until(2, watch);
    EXPECT_EQ(guest.corrections(), 1U);
    EXPECT_LT(steps.longest, 0.09f);
    EXPECT_TRUE(test::within(0.001f, guest.game->drawn_pose(0)->position, feet));
    feet.x += 8.0;
    party.play_until(1, watch);
    EXPECT_GT(steps.longest, 7.9f);
}

TEST(Race, DrawsNobodyWithAJumpWhileFourJostleOnOneRoute) {
    Party party("parkour");
    for (int count = 0; count < 4; ++count) {
        party.join({.seed = 1}, true);
    }
    const Guest& guest = party.guests[1];
    std::array<Steps, 4> steps{};
    std::array<std::uint32_t, 4> spawns{};
    std::array<int, 4> since_spawn{};
    party.play_until(16, [&] {
        for (PlayerId player = 0; player < steps.size(); ++player) {
            const std::uint32_t latest = party.guests[player].state().spawns;
            since_spawn[player] = std::exchange(spawns[player], latest) == latest ? since_spawn[player] + 1 : 0;
            steps[player].note(guest.game->drawn_pose(player), since_spawn[player] < 60);
        }
        return false;
    });
    EXPECT_GT(guest.corrections(), 10U);
    for (const Steps& each : steps) {
        EXPECT_LT(each.longest, 0.3f) << "a fall covers as much in a frame";
    }
}

TEST(Race, StartsAllTogetherAndAgainWhenAllAskForIt) {
    Party party("parkour");
    Guest& first = party.join({.seed = 2}, true);
    Guest& second = party.join({.seed = 3}, true);
    EXPECT_EQ(first.state().race_start, second.state().race_start);
    EXPECT_NEAR(first.state().character.body.pose.position.z, 0.0, 1e-3) << "nobody starts before the signal";
    ASSERT_TRUE(party.play_until(60, [&] { return first.state().race_ticks && second.state().race_ticks; }));
    first.autopilot = [](VirtualInput& virtual_input) { virtual_input.tap(Control::key_r); };
    party.play(2);
    EXPECT_TRUE(first.state().race_ticks);
    second.autopilot = first.autopilot;
    ASSERT_TRUE(party.play_until(2, [&] { return !first.state().race_ticks && !second.state().race_ticks; }));
    EXPECT_EQ(second.state().checkpoints, 0U);
}

TEST(ExploreMatch, IsWonForAllByOneAndItsCratesAreShared) {
    Party party("explore");
    Guest& explorer = party.join({}, true);
    ASSERT_TRUE(party.play_until(100, [&] { return explorer.reading("markers") == 3; }));
    EXPECT_EQ(explorer.run->events().at("target"), 3) << "it has cleared the range on its way";
    Guest& late = party.join({}, false);
    party.play(1);
    EXPECT_EQ(late.reading("markers"), 3);
    const Position crate = party.host.states[0].dynamic_bodies[0].pose.position;
    EXPECT_LT(crate.z, -18.0) << "it has been pushed to the ledge";
    EXPECT_TRUE(test::within(0.01f, late.state().dynamic_bodies[0].pose.position, crate));
    EXPECT_TRUE(party.play_until(100, [&] { return late.game->outcome() == Outcome::won; }));
    std::printf("%d and %d corrections\n", static_cast<int>(explorer.corrections()),
                static_cast<int>(late.corrections()));
    EXPECT_LT(explorer.corrections(), 30U);
}

TEST(ExploreMatch, TurnsAPlayerWhoAims) {
    Party party("explore");
    Guest& guest = party.join({}, false);
    const auto facing = [&] { return forward_of(party.host.states[0].character.body.pose.rotation); };
    party.play(2);
    const std::uint64_t from_joining = guest.corrections();
    const Vec3 before = facing();
    guest.autopilot = [](VirtualInput& virtual_input) {
        virtual_input.hold(Control::pad_left_trigger);
        virtual_input.hold(Control::pad_right_stick, {0.6f, 0.0f});
    };
    EXPECT_TRUE(party.play_until(10, [&] { return dot(facing(), before) < 0.0f; }));
    party.play(1);
    EXPECT_EQ(guest.corrections(), from_joining);
}

TEST(Matches, LetAPlayerChangeTheirCameraAndNoRule) {
    for (const std::string_view name : match_names()) {
        Party party{std::string(name)};
        const Guest& guest = party.join({}, false, {});
        const std::string tunable = preset_text(*guest.game);
        EXPECT_NE(tunable.find("[camera]"), std::string::npos);
        EXPECT_EQ(tunable.find("[character]"), std::string::npos);
        EXPECT_NE(guest.game->camera_subject(1.0f).value().controls, nullptr) << "volumes take over the view";
    }
}

TEST(Matches, FollowAPresetThatAllHave) {
    const test::ScratchFolder folder;
    const GameOptions options{
        .preset = folder.write("strafe.toml", "version = 1\n[character]\nwalk_speed = 1\nfacing = \"control\"\n")};
    Party party("explore", options);
    Guest& guest = party.join(options, false);
    const character::State& body = party.host.states[0].character.body;
    party.play(2);
    const std::uint64_t from_joining = guest.corrections();
    const Vec3 before = forward_of(body.pose.rotation);
    guest.autopilot = [](VirtualInput& virtual_input) {
        virtual_input.hold(Control::key_s);
        virtual_input.hold(Control::pad_right_stick, {0.6f, 0.0f});
    };
    party.play(2);
    EXPECT_NEAR(length(body.velocity), 1.0f, 0.05f);
    EXPECT_LT(dot(forward_of(body.pose.rotation), body.velocity), -0.9f) << "it walks backward";
    EXPECT_LT(dot(forward_of(body.pose.rotation), before), 0.9f);
    EXPECT_EQ(guest.corrections(), from_joining);
    EXPECT_EQ(party.join({}, false).game->error_message(), "the server has other settings, or another level");
}

/// Makes some numbers of `object` as large as they can be.
void exaggerate(const StructRef& object, Random& random) {
    for_each_path(object, [&](const std::string&, const FieldInfo& info, const ValueRef& value) {
        if (!random.chance(0.04f)) {
            return;
        }
        const double size = std::array{1e5, 1e10, 1e20, 3e38, 1e300}.at(random.below(5));
        const double far = std::clamp(random.chance(0.5f) ? size : -size, info.range.min, info.range.max);
        const auto most = static_cast<float>(std::clamp(far, -3e38, 3e38));
        std::visit(Overloaded{[&](float* number) { *number = most; }, [&](Vec3* vector) { *vector = splat(most); },
                              [&](Position* place) { place->x = place->y = far; },
                              [&](std::uint32_t* number) { *number = static_cast<std::uint32_t>(random.bits()); },
                              [&](const ChoiceRef& choice) {
                                  *choice.index = static_cast<std::uint8_t>(random.bits() % choice.names.size());
                              },
                              [](const auto&) {}},
                   value);
    });
}

TEST(Matches, OutliveAServerThatSendsAbsurdStates) {
    if (std::getenv("GAMBOL_SOAK") == nullptr) {
        GTEST_SKIP() << "GAMBOL_SOAK is not set";
    }
    for (const std::string_view name : match_names()) {
        Party party{std::string(name)};
        Guest& guest = party.join({}, false, {});
        party.play(4);
        rollback::Server& server = party.host.server;
        Random random;
        party.serve = [&](Host&, rollback::Server::Send send) {
            server.begin_tick();
            PlayerState state = party.host.states[0];
            exaggerate(struct_ref(state), random);
            server.publish(0, struct_ref(state), {});
            server.send(send);
        };
        party.play(120);
        EXPECT_GT(guest.corrections(), 30U);

        party.serve = &Host::tick;
        party.play(2);
        EXPECT_EQ(guest.game->error_message(), std::nullopt);
        EXPECT_TRUE(test::within(0.01f, guest.game->drawn_pose(0)->position,
                                 party.host.states[0].character.body.pose.position));
    }
}

TEST(Matches, TakeEightPlayersWhoComeAndGo) {
    Party party("parkour");
    for (PlayerId player = 0; player < max_players; ++player) {
        EXPECT_EQ(party.join({}, false, {}).id(), player);
    }
    EXPECT_EQ(party.join({}, false, {}).game->error_message(), "the server is full");
    EXPECT_EQ(party.guests[0].reading("players"), 8);
    party.guests[3].run.reset();
    party.play(1);
    EXPECT_EQ(party.guests[0].reading("players"), 7);
    EXPECT_EQ(party.join({}, false, {}).id(), 3U);
}

TEST(Matches, RefuseAPlayerInAnotherLevel) {
    const test::ScratchFolder folder;
    const auto rules_of = [&](const std::string& name, const std::string& corner) {
        const std::string level = folder.write(name, "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv " + corner + "\nf 1 2 3 4\n");
        return (*make_match("explore", {.level = level}))->protocol().settings.rules_hash;
    };
    EXPECT_EQ(rules_of("a.obj", "9 0 -9"), rules_of("b.obj", "9 0 -9"));
    EXPECT_NE(rules_of("a.obj", "9 0 -9"), rules_of("b.obj", "9 0 -8"));
    Party party("explore");
    EXPECT_EQ(party.join({.level = folder.path("a.obj")}, false).game->error_message(),
              "the server has other settings, or another level");
}

}  // namespace
}  // namespace gambol::app::net
