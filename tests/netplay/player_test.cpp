// What the example's server makes of a client's packets, with no socket between them.

#include "netplay/player.hpp"

#include "netplay/bad_packets.hpp"
#include "support/checks.hpp"

namespace netplay::test {
namespace {

using gambol::test::succeeded;
using gambol::test::within;

TEST(ServedPlayer, DropsAMalformedPacketWhole) {
    for (const auto& [fault, packet] : malformed_packets(1)) {
        Game game;
        Player player(0, 0);
        EXPECT_FALSE(player.receive(packet)) << fault;
        EXPECT_EQ(player.counts().malformed, 1U) << fault;
        EXPECT_TRUE(player.step(game).command.guessed) << fault;
    }
    EXPECT_TRUE(succeeded(Player(0, 0).receive(save_snapshot(ForgedMessage<Overreach>{1, {{"nothing"}}}))))
        << "the forgeries are refused for their extra field alone";
}

TEST(ServedPlayer, ClampsALongMoveAndKeepsTheBitsOfAnHonestOne) {
    Game game;
    Player player(0, 0);
    const Vec3 honest = normalized(Vec3{1, 2, 3}) * 1.0000002f;
    ASSERT_TRUE(succeeded(player.receive(packet_of(1, {honest}))));
    EXPECT_EQ(player.step(game).command.input.move, honest);
    EXPECT_EQ(player.counts().clamped, 0U);

    Tick tick = 1;
    for (const float size : {0.21f, 100.0f, 7e37f}) {
        const std::vector<std::byte> packet = packet_of(++tick, {Vec3{3, 0, -4} * size});
        ASSERT_TRUE(player.receive(packet) && player.receive(packet));
        EXPECT_TRUE(within(1e-6f, player.step(game).command.input.move, {0.6f, 0, -0.8f}));
    }
    EXPECT_EQ(player.counts().clamped, 3U);
}

TEST(ServedPlayer, KeepsNoCommandForATickFarAheadAndRepeatsNoPress) {
    Game game;
    Player player(0, 0);
    ASSERT_TRUE(succeeded(player.receive(packet_of(128, {.move = unit_x, .jump = true, .traverse = true}, 3))));
    EXPECT_EQ(player.counts().too_far_ahead, 2U);
    for (Tick tick = 1; tick <= 300; ++tick) {
        const Command command = player.step(game).command.input;
        EXPECT_EQ(command.jump || command.traverse, tick == 128) << tick;
        EXPECT_EQ(command.move == unit_x, 128 <= tick && tick <= 128 + 15) << tick;
    }
    EXPECT_EQ(player.counts().guessed, 299U);
}

TEST(ServedPlayer, RepeatsEachEventUntilItIsConfirmed) {
    Game game;
    Player player(0, Tick{0} - 10);
    ASSERT_TRUE(succeeded(player.receive(packet_of(Tick{0} - 2, {.jump = true}))));
    for (int tick = 0; tick < 100; ++tick) {
        player.step(game);
    }
    ASSERT_TRUE(succeeded(player.receive(save_snapshot(CommandsMessage{.confirmed = Tick{0} - 3}))));
    ASSERT_EQ(player.update().events.size(), 2U);
    ASSERT_TRUE(succeeded(player.receive(save_snapshot(CommandsMessage{.confirmed = 5}))));
    ASSERT_EQ(player.update().events.size(), 1U);
    EXPECT_EQ(describe(player.update().events[0].event), "landed");
}

TEST(ServedPlayer, OnAutopilotReachesTheDeckWhereverThePlatformStarts) {
    Game game;
    for (Tick start = 0; start < 256; start += 8) {
        Player player(start / 32, start);
        int shoves = 0;
        for (Tick tick = start + 1; tick < start + 800; ++tick) {
            ASSERT_TRUE(succeeded(player.receive(packet_of(tick, game.autopilot(tick, player.state())))));
            shoves += player.step(game).shoved ? 1 : 0;
            ASSERT_GT(player.state().body.pose.position.y, -0.1) << start;
        }
        EXPECT_TRUE(game.is_on_deck(player.state())) << start;
        EXPECT_EQ(shoves, 1) << start;
        EXPECT_EQ(player.counts().clamped, 0U) << start;
    }
}

// After a stall, a client may still be steering when the shove comes. The loopback test counts on this much all the
// same.
TEST(ServedPlayer, IsShovedHalfAMetreAsideThoughItSteersAlongTheCourse) {
    Game game;
    for (const Vec3 move : {Vec3{}, -unit_z, unit_z}) {
        Player player(0, 0);
        Tick tick = 1;
        for (bool shoved = false; !shoved; ++tick) {
            ASSERT_LT(tick, 800U);
            ASSERT_TRUE(succeeded(player.receive(packet_of(tick, game.autopilot(tick, player.state())))));
            shoved = player.step(game).shoved;
        }
        const double start = player.state().body.pose.position.x;
        for (const Tick end = tick + 40; tick < end; ++tick) {
            ASSERT_TRUE(succeeded(player.receive(packet_of(tick, {move}))));
            player.step(game);
        }
        EXPECT_GT(player.state().body.pose.position.x, start + 0.5) << move.z;
    }
}

}  // namespace
}  // namespace netplay::test
