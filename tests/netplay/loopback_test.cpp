// The example's server and clients as real processes, over UDP on 127.0.0.1. What is checked is what their traces say
// of each tick, so a machine that stalls one of them changes how the game goes, and not what must hold. Only a stall of
// about a second, which can swallow the whole ride, leaves too few undisturbed ticks to pass.

#include <set>

#include "netplay/bad_link.hpp"
#include "netplay/bad_packets.hpp"
#include "netplay/host.hpp"
#include "netplay/process.hpp"
#include "support/checks.hpp"

namespace netplay::test {
namespace {

using namespace gambol::test;

/// One client's time on the server, with ticks counted from its first update.
class Visit {
public:
    Visit(const Process& server, const Process& client)
        : server_(server), client_(client), joined_(client.lines("joined").at(0)) {
        last_ = tick_of(client.lines("finished").at(0));
        for (const Line& step : served("step")) {
            actual_[tick_of(step)] = step;
        }
        for (const Line& step : client.lines("step")) {
            predicted_[tick_of(step)] = step;
        }
        shove_ = tick_of(served("shoved").at(0));
    }

    /// The hashes that the client printed as it first stepped each tick, before the server could say anything of it.
    void expect_exact_predictions() const {
        int exact = 0;
        int exact_after_shove = 0;
        for (const auto& [tick, step] : predicted_) {
            const int confirmed = tick_of(step, "confirmed");
            if (tick <= last_ && !disturbed(confirmed, tick)) {
                ASSERT_EQ(step.text("state"), actual_.at(tick).text("state")) << "at " << tick;
                exact += tick - confirmed >= 18 ? 1 : 0;  // 300 ms ahead of the server's word.
                exact_after_shove += confirmed >= shove_ ? 1 : 0;
            }
        }
        EXPECT_GT(exact, 60);
        EXPECT_GT(exact_after_shove, 0);
    }

    void expect_no_needless_correction() const {
        std::set<int> corrected;
        for (const Line& line : client_.lines("corrected")) {
            EXPECT_TRUE(disturbed(tick_of(line, "since"), tick_of(line))) << "at " << tick_of(line);
            for (int tick = tick_of(line); tick > tick_of(line, "since"); --tick) {
                corrected.insert(tick);
            }
        }
        std::map<std::string, int> uncorrected;
        for (const auto& [tick, step] : actual_) {
            if (step.text("guessed") == "0") {
                EXPECT_EQ(step.text("command"), predicted_.at(tick).text("command")) << "at " << tick;
                uncorrected[activity_of(step)] += corrected.contains(tick) ? 0 : 1;
            }
        }
        for (const char* activity : {"running", "climbing", "riding"}) {
            EXPECT_GE(uncorrected[activity], 10) << activity;
        }
    }

    void expect_a_smooth_recovery_from_the_shove() const {
        EXPECT_GT(actual_.at(last_).number("x"), actual_.at(shove_).number("x") + 0.5);
        const auto unforeseen = predicted_.find(shove_);
        EXPECT_TRUE(unforeseen == predicted_.end() ||
                    unforeseen->second.text("state") != actual_.at(shove_).text("state"));
        double hidden = 0.0;
        for (const auto& [tick, step] : predicted_) {
            hidden = std::max(hidden, tick > shove_ ? step.number("drawn_error") : 0.0);
        }
        EXPECT_GT(hidden, 0.01);
        EXPECT_LT(predicted_.rbegin()->second.number("drawn_error"), 0.01);
    }

    void expect_each_event_once() const {
        std::map<std::string, int> happened;
        for (const Line& event : served("event")) {
            ++happened[event.text("name")];
        }
        std::map<std::string, int> heard;
        for (const char* kind : {"predicted", "late", "cancelled"}) {
            for (const Line& notice : client_.lines(kind)) {
                heard[notice.text("name")] += notice.kind == "cancelled" ? -1 : 1;
                // Only an event that the server's input put in doubt may be anything but predicted.
                const int tick = tick_of(notice);
                EXPECT_TRUE(notice.kind == "predicted" ||
                            disturbed(std::max(tick - 130, 0), std::min(tick + 10, last_)))
                    << notice.kind << " " << notice.text("name") << " at " << tick;
            }
        }
        std::erase_if(heard, [](const auto& entry) { return entry.second == 0; });
        EXPECT_EQ(heard, happened);
        for (const char* name : {"landed", "move_started:climb", "move_finished:mantle"}) {
            EXPECT_TRUE(happened.contains(name)) << name;
        }
    }

    [[nodiscard]] bool saw_another_player() const {
        return std::ranges::any_of(predicted_, [](const auto& step) { return step.second.text("others") == "1"; });
    }

    /// The most ticks in a row for which the server had no command, once the client had had time to get ahead.
    [[nodiscard]] int longest_silence() const {
        int longest = 0;
        int run = 0;
        for (const auto& [tick, step] : actual_) {
            run = tick > 60 && step.text("guessed") == "1" ? run + 1 : 0;
            longest = std::max(longest, run);
        }
        return longest;
    }

private:
    [[nodiscard]] int tick_of(const Line& line, const std::string& key = "tick") const {
        return rollback::ticks_between(static_cast<Tick>(joined_.number("tick")), static_cast<Tick>(line.number(key)));
    }

    [[nodiscard]] std::vector<Line> served(const std::string& kind) const {
        std::vector<Line> lines = server_.lines(kind);
        std::erase_if(lines, [&](const Line& line) {
            return line.text("player") != joined_.text("player") || tick_of(line) <= 0 || tick_of(line) > last_;
        });
        return lines;
    }

    /// Whether the server stepped anything but the client's own commands, after one tick and through another.
    [[nodiscard]] bool disturbed(int after, int through) const {
        for (int tick = after + 1; tick <= through; ++tick) {
            const auto step = predicted_.find(tick);
            if (tick == shove_ || step == predicted_.end() ||
                step->second.text("command") != actual_.at(tick).text("command")) {
                return true;
            }
        }
        return false;
    }

    static std::string activity_of(const Line& step) {
        if (step.text("mode") == "walking" && step.number("carried") > 0.5) {
            return "riding";
        }
        return step.text("mode") == "walking" && step.number("speed") > 3.0 ? "running" : step.text("mode");
    }

    const Process& server_;
    const Process& client_;
    Line joined_;
    int last_ = 0;
    int shove_ = 0;
    std::map<int, Line> actual_, predicted_;
};

class Netplay : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(eventually([&] { return server.output().find('\n') != std::string::npos; }));
        ASSERT_EQ(server.lines("listening").size(), 1U) << server.output();
        port = static_cast<std::uint16_t>(server.lines("listening")[0].number("port"));
    }

    Process server{{GAMBOL_SERVER, "--port", "0", "--trace"}};
    std::uint16_t port = 0;
};

TEST_F(Netplay, ClientsRunClimbAndRideExactlyAsPredictedOverABadLink) {
    const std::array<BadLink, 2> links{
        BadLink(port, {.seed = 1}),
        BadLink(port, {.seed = 2, .jitter_ms = 50, .outage_start = 70, .outage_end = 130}),
    };
    const auto client_of = [](const BadLink& link) {
        return Process({GAMBOL_CLIENT, "--port", std::to_string(link.port()), "--spare", "12", "--trace"});
    };
    std::array<Process, 2> clients{client_of(links[0]), client_of(links[1])};
    for (Process& client : clients) {
        ASSERT_EQ(client.exit_status(), 0) << client.output();
    }
    ASSERT_EQ(server.end_with(SIGTERM), 0) << server.output();

    for (std::size_t index = 0; index < clients.size(); ++index) {
        SCOPED_TRACE(index);
        const Visit visit(server, clients[index]);
        visit.expect_exact_predictions();
        visit.expect_no_needless_correction();
        visit.expect_a_smooth_recovery_from_the_shove();
        visit.expect_each_event_once();
        EXPECT_TRUE(visit.saw_another_player());
        EXPECT_NEAR(links[index].share_lost(), 0.1, 0.04);
    }
    EXPECT_GT(Visit(server, clients[1]).longest_silence(), 5);
}

/// A client that sends what it likes, reliably, so that the server's counts are exact.
class Meddler {
public:
    explicit Meddler(std::uint16_t port) : host_(*Host::connect({ENET_HOST_TO_NET_32(INADDR_LOOPBACK), port})) {}

    void send(const std::vector<std::byte>& bytes) const {
        ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_RELIABLE);
        ASSERT_EQ(enet_peer_send(&host_.first_peer(), 0, packet), 0);
    }

    /// The latest update, if there has been one.
    const std::optional<UpdateMessage>& listen() {
        host_.poll({}, [&](const ENetEvent& event) {
            if (event.type == ENET_EVENT_TYPE_RECEIVE) {
                EXPECT_TRUE(succeeded(load_snapshot(bytes_of(*event.packet), update_.emplace())));
            }
        });
        return update_;
    }

private:
    Host host_;
    std::optional<UpdateMessage> update_;
};

TEST_F(Netplay, TheServerDropsMalformedPacketsAndClampsCommands) {
    Meddler meddler(port);
    ASSERT_TRUE(eventually([&] { return meddler.listen().has_value(); }));
    const Tick start = meddler.listen()->tick;

    const auto malformed = malformed_packets(start + 30);
    const LoopbackSocket stranger;
    for (const auto& [fault, packet] : malformed) {
        meddler.send(packet);
        stranger.send({port, packet});  // Not even ENet's.
    }
    meddler.send(packet_of(start + 1000000, {unit_x}, 3));
    // Packets are taken in order, so once the body has moved, the server has been through all of those.
    ASSERT_TRUE(eventually([&] {
        meddler.send(packet_of(meddler.listen()->tick + 10, {.move = {0, 0, -1e30f}}, 24));
        return meddler.listen()->state.body.pose.position.z < 2.0;
    }));
    ASSERT_EQ(server.end_with(SIGTERM), 0) << server.output();

    const Line counts = server.lines("left").at(0);
    EXPECT_EQ(counts.number("malformed"), malformed.size());
    EXPECT_EQ(counts.number("too_far_ahead"), 3);
    EXPECT_GT(counts.number("clamped"), 0);
    const std::set<std::string> allowed{std::to_string(hash_fields(Command{})),
                                        std::to_string(hash_fields(Command{.move = {0, 0, -1}}))};
    for (const Line& step : server.lines("step")) {
        ASSERT_TRUE(allowed.contains(step.text("command")));
        ASSERT_LE(step.number("speed"), character::Settings{}.walk_speed + 0.001);
        ASSERT_LT(step.number("y"), 0.1);
    }
}

TEST_F(Netplay, AProgramThatCannotStartSaysWhy) {
    const auto refusal = [](const std::vector<std::string>& words) {
        Process program(words);
        return program.exit_status() == 1 ? program.output() : "it did not fail";
    };
    EXPECT_TRUE(refusal({GAMBOL_SERVER, "--port", std::to_string(port)}).starts_with("cannot open UDP port"));
    EXPECT_TRUE(refusal({GAMBOL_SERVER, "--port", "65536"}).starts_with("--port needs a number"));
    EXPECT_TRUE(refusal({GAMBOL_SERVER, "--port", "0", "--spare", "3"}).starts_with("--spare is none of"));
    EXPECT_TRUE(refusal({GAMBOL_CLIENT, "--port", std::to_string(port), "--address"}).starts_with("--address needs"));
}

}  // namespace
}  // namespace netplay::test
