#include <gambol/combat/bus.hpp>
#include <gambol/combat/proximity.hpp>

#include "support/checks.hpp"

namespace gambol::combat {
namespace {

constexpr EntityId victim{1};
constexpr EntityId attacker{2};
constexpr EntityId gun{3};

class Health : public testing::Test {
protected:
    HealthSettings settings;
    HealthState state = full_health(settings);
    EventBuffer<HealthEvent> events;
    EventBus bus;

    void hit(float amount) {
        apply_damage(settings, victim, {amount, DamageType::beam, {1, 2, 3}, unit_x, attacker, gun}, state, events);
    }
};

TEST_F(Health, ReportsDamageInFull) {
    hit(30.0f);
    EXPECT_EQ(state.health, 70.0f);
    ASSERT_EQ(events.size(), 1U);
    const auto& event = std::get<Damaged>(events[0]);
    EXPECT_FLOAT_EQ(event.ratio, 0.7f);
    EXPECT_EQ(event.lost, 30.0f);
    EXPECT_EQ(event.victim, victim);
    EXPECT_EQ(event.owner_kind, OwnerKind::npc);
    EXPECT_EQ(event.damage.type, DamageType::beam);
    EXPECT_EQ(event.damage.point, (Position{1, 2, 3}));
    EXPECT_EQ(event.damage.instigator, attacker);
    EXPECT_EQ(event.damage.causer, gun);
}

TEST_F(Health, DiesOnceAndNamesTheKiller) {
    hit(150.0f);
    hit(150.0f);
    ASSERT_EQ(events.size(), 2U);
    EXPECT_EQ(std::get<Damaged>(events[0]).lost, 100.0f);
    EXPECT_EQ(std::get<Died>(events[1]).killer, attacker);
}

TEST_F(Health, OfTheInvulnerableReportsHitsAndLosesNothing) {
    settings.invulnerable = true;
    hit(10000.0f);
    EXPECT_EQ(events.size(), 1U);
    EXPECT_EQ(state.health, 100.0f);
}

TEST_F(Health, IgnoresAmountsThatMakeNoSense) {
    hit(-5.0f);
    hit(std::nanf(""));
    heal(settings, victim, -5.0f, state, events);
    set_health(settings, victim, std::nanf(""), state, events);
    EXPECT_TRUE(events.empty());
    EXPECT_EQ(state.health, 100.0f);
}

TEST_F(Health, IsClampedAndOnlyRestoreRevives) {
    hit(30.0f);
    heal(settings, victim, 50.0f, state, events);
    EXPECT_EQ(state.health, 100.0f);
    set_health(settings, victim, -20.0f, state, events);
    heal(settings, victim, 50.0f, state, events);
    EXPECT_EQ(state.health, 0.0f);
    EXPECT_TRUE(state.dead);
    restore(settings, victim, state, events);
    EXPECT_EQ(state.health, 100.0f);
    EXPECT_FALSE(state.dead);
}

TEST_F(Health, GoesToTheBusUnlessSwitchedOff) {
    int heard = 0;
    bus.on<Damaged>([&](const Damaged&) { ++heard; });
    hit(10.0f);
    relay(settings, events.all(), bus);
    EXPECT_EQ(heard, 1);
    settings.broadcast_global = false;
    events.clear();
    hit(10.0f);
    relay(settings, events.all(), bus);
    EXPECT_EQ(events.size(), 1U);
    EXPECT_EQ(heard, 1);
}

TEST_F(Health, IsHeardOfAgainAfterARestore) {
    int deaths = 0;
    bus.on<Died>([&](const Died&) { ++deaths; });
    hit(100.0f);
    restore(settings, victim, state, events);
    hit(100.0f);
    relay(settings, events.all(), bus);
    EXPECT_EQ(deaths, 2);
}

TEST(Bus, KeepsItsOrderWhenListenersPublishJoinAndLeave) {
    EventBus bus;
    std::string heard;
    EventBus::Subscription first = 0;
    first = bus.on<PlayerMessage>([&](const PlayerMessage& message) {
        heard += "1" + message.text;
        bus.unsubscribe(first);
        bus.publish(PlayerMessage{"b"});
        bus.on<PlayerMessage>([&](const PlayerMessage& later) { heard += "3" + later.text; });
    });
    bus.on<PlayerMessage>([&](const PlayerMessage& message) { heard += "2" + message.text; });
    bus.publish(PlayerMessage{"a"});
    EXPECT_EQ(heard, "1a2a2b3b");
}

TEST(Proximity, ReportsOneEntryAndOneExitHoweverFastThePass) {
    for (const int stride : {1, 100}) {
        ProximityState state;
        EventBuffer<ProximityEvent> events;
        for (int tenths = -50; tenths <= 50; tenths += stride) {
            step(ProximitySettings{}, {}, {tenths * 0.1, 0.9, 0}, state, events);
        }
        ASSERT_EQ(events.size(), 2U);
        EXPECT_EQ(events[0], ProximityEvent::entered);
        EXPECT_EQ(events[1], ProximityEvent::exited);
    }
}

TEST(Proximity, KeepsToItsDistanceAndMargin) {
    ProximityState state;
    EventBuffer<ProximityEvent> events;
    for (const auto& [x, inside] : {std::pair{1.1, false}, {0.9, true}, {1.4, true}, {1.6, false}}) {
        step({.exit_margin = 0.5f}, {}, {x, 0, 0}, state, events);
        EXPECT_EQ(state.inside, inside) << x;
    }
}

}  // namespace
}  // namespace gambol::combat
