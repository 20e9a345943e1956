// `gambol host` and `gambol join` themselves. Each client talks only to a server that the test has started on loopback,
// on a port that the system picked. Nothing here depends on how fast the machine is.

#include "games/support/text.hpp"
#include "games/support/window_session.hpp"
#include "net/socket.hpp"

namespace gambol::test {
namespace {

TEST(HostAndJoin, PlayTogetherThroughRealSocketsAndWindows) {
    GAMBOL_SKIP_WITHOUT_WINDOW();
    WindowSession host({"host", "explore", "--port", "0"});
    ASSERT_TRUE(host.wait_for("screen", "playing"));
    const std::string log = host.log();
    const std::size_t start = log.find("127.0.0.1:");
    ASSERT_NE(start, std::string::npos) << log;
    EXPECT_FALSE(has(log, "not encrypted"));
    const std::string address = log.substr(start, log.find('\n', start) - start);

    WindowSession guest({"join", address, "--delay", "40", "--loss", "5"});
    ASSERT_TRUE(guest.wait_for("game", "explore"));
    ASSERT_TRUE(guest.wait_until([&] { return guest.number("players") == 2; }));
    EXPECT_TRUE(guest.wait_until([&] { return guest.number("round_trip") > 0.07; }));

    // The game goes on behind the host's menu.
    host.press("Escape");
    ASSERT_TRUE(host.wait_for("screen", "paused"));
    guest.key_down("w");
    EXPECT_TRUE(host.wait_until([&] { return host.number("players") == 2 && host.number("blue_z") < 12.0; }));
    guest.key_up("w");

    EXPECT_FALSE(host.choose("Restart"));
    ASSERT_TRUE(host.choose("Quit"));
    EXPECT_EQ(host.wait_for_exit(), 0);
    EXPECT_TRUE(guest.wait_for("outcome", "lost"));
}

TEST(Host, SaysThatTrafficIsNotEncryptedOnlyBeyondLoopback) {
    // Each ends before it has read a packet.
    const ProgramRun local = run_without_display({"host", "parkour", "--port", "0", "--time-limit", "0"});
    EXPECT_EQ(local.status, 0);
    EXPECT_TRUE(has(local.errors, "hosting parkour on 127.0.0.1:"));
    EXPECT_FALSE(has(local.errors, "not encrypted"));
    EXPECT_TRUE(has(local.output, R"("dropped_clients":0)"));
    // The port is taken, so this one never listens beyond loopback.
    const auto taken = *app::net::Socket::listen(*app::net::parse_address("127.0.0.1:0"), {});
    const std::string port = std::to_string(taken->address().port);
    const ProgramRun open =
        run_without_display({"host", "parkour", "--address", "0.0.0.0", "--port", port, "--time-limit", "0"});
    EXPECT_TRUE(has(open.errors, "cannot listen"));
    EXPECT_TRUE(has(open.errors, "traffic is not encrypted"));
}

TEST(HostAndJoin, RefuseBadArgumentsBeforeTheyOpenASocket) {
    const auto refusal = [](std::vector<std::string> arguments) {
        const ProgramRun run = run_without_display(std::move(arguments));
        EXPECT_EQ(run.status, 2);
        return run.errors;
    };
    EXPECT_TRUE(has(refusal({"host", "hover", "--port", "0"}), "parkour and explore can"));
    EXPECT_TRUE(has(refusal({"host", "explore", "--port", "0", "--loss", "101"}), "--loss"));
    EXPECT_TRUE(has(refusal({"host", "explore", "--port", "0", "--preset", "absent"}), "no preset"));
    EXPECT_TRUE(has(refusal({"host", "explore", "--port", "0", "--character", "absent.glb"}), "absent.glb"));
    EXPECT_TRUE(has(refusal({"join", "127.0.0.1:70000"}), "from 0 to 65535"));
}

}  // namespace
}  // namespace gambol::test
