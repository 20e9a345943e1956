// What a game may do around the body: destroy things at any moment, and give it links of its own.

#include "stage/vr_support.hpp"
#include "vr/wearer.hpp"

namespace gambol::test {
namespace {

GAMBOL_IN_BOTH_MODES(Destroying);
GAMBOL_ON_THE_RIG(OwnLinks);

enum class When : std::uint8_t { before_the_tick, before_physics, after_physics };

constexpr std::array any_time{When::before_the_tick, When::before_physics, When::after_physics};

/// One tick, in which the game destroys `body`, and makes another that may take its memory.
void destroy(BodyId body, When when, Wearer& wearer) {
    const auto at = [&](When now) {
        if (now == when) {
            wearer.stage().remove(body);
            wearer.add_box({50.0, 50.0, 50.0}, splat(0.1f));
        }
    };
    EventBuffer<vr::Event, 64> happened;
    at(When::before_the_tick);
    const float dt = wearer.player->before_physics(wearer.input, wearer.dt, happened);
    app::apply_pushes(*wearer.player, wearer.stage());
    at(When::before_physics);
    wearer.stage().step(dt);
    at(When::after_physics);
    wearer.player->after_physics(happened);
    app::apply_pushes(*wearer.player, wearer.stage());
    wearer.events.insert(wearer.events.end(), happened.begin(), happened.end());
}

void expect_at_ease(Wearer& wearer) {
    EXPECT_FALSE(wearer.hand().hold.body || wearer.hand().pulling || wearer.hand(Side::left).hold.body);
    wearer.run(1.0f, [&] { ASSERT_LT(length(wearer.state().velocity), 3.5f); });
    EXPECT_TRUE(within(0.03f, wearer.state().head.position, {0.0, 1.7, 0.0}));
    EXPECT_TRUE(within(0.01f, wearer.hand().pose.position, wearer.hand().ghost.position));
    wearer.input = {};
}

TEST_P(Destroying, WhatIsHeldOpensTheHand) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    for (const When when : any_time) {
        start();
        controls.hands.left.grip = 1.0f;
        const BodyId grenade = hold_crate(2.0f, {1.1f, 0.1f, 0.1f});
        describe({.body = grenade, .track_contacts = true});
        input.commands.time_scale = 0.5f;
        step();
        destroy(grenade, when, *this);
        EXPECT_EQ(count(EventType::released), 2U);
        expect_at_ease(*this);
    }
}

TEST_P(Destroying, AHoldDropsTheClimber) {
    add_floor();
    for (const When when : any_time) {
        start();
        hang();
        destroy(hand().hold.body, when, *this);
        EXPECT_EQ(count(EventType::climb_stopped), 1U);
        expect_at_ease(*this);
    }
}

TEST_P(Destroying, WhatIsPulledEndsThePull) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    for (const When when : any_time) {
        start();
        const BodyId prize = add_crate({0.25, 1.1, -4.0}, splat(0.2f), 1.0f, {.tags = tag::pull});
        right_controls.grip = 1.0f;
        run(0.2f);
        ASSERT_EQ(hand().pulling, prize);
        destroy(prize, when, *this);
        expect_at_ease(*this);
    }
}

TEST_P(Destroying, WhatIsStoodOnDropsTheBody) {
    add_floor();
    for (const When when : any_time) {
        for (const float mass : {0.0f, 1.0f, 50.0f}) {
            const Position middle{0.0, 0.2, 0.0};
            const BodyId box =
                mass > 0.0f && has_dynamics() ? add_crate(middle, splat(0.4f), mass) : add_box(middle, splat(0.4f));
            start({0.0, 0.4, 0.0});
            ASSERT_EQ(state().floor.body, box);
            destroy(box, when, *this);
            expect_at_ease(*this);
        }
    }
}

TEST_P(Destroying, EitherEndOfAJointLeavesItIdle) {
    if (dynamics == nullptr) {
        GTEST_SKIP() << "there are no joints";
    }
    add_floor();
    for (const When when : any_time) {
        start();
        const BodyId post = add_box({0.25, 1.6, -1.0}, splat(0.1f));
        const BodyId drawer = hold_crate(2.0f);
        const vr::JointId joint = dynamics->add_joint(vr::slider(*dynamics, drawer, unit_z, {}, post));
        step();
        destroy(post, when, *this);
        move({&right}, unit_y * 0.3f, 0.3f);
        EXPECT_GT(pose_of(drawer).position.y, 1.35);
        dynamics->replace_joint(joint, vr::slider(*dynamics, drawer, unit_z, {}));
        step();
        destroy(drawer, when, *this);
        expect_at_ease(*this);
        dynamics->remove_joint(joint);
    }
}

TEST_P(OwnLinks, AreToldApartFromOtherBodies) {
    const BodyId floor = add_floor();
    start();
    for (std::size_t index = 0; index < vr::part_count; ++index) {
        EXPECT_EQ(player->part_of(player->body_of(static_cast<vr::Part>(index))), static_cast<vr::Part>(index));
    }
    EXPECT_EQ(player->part_of(floor), vr::Part::object);
    EXPECT_EQ(player->part_of({}), vr::Part::object);
}

TEST_P(OwnLinks, AGamesHandTakesThePlaceOfOursAndIsGivenBack) {
    const BodyId floor = add_floor();
    start();
    const BodyId ours = player->body_of(vr::Part::right_hand);
    const BodyId blade = add_crate({5.0, 0.1, 0.0}, {0.05f, 0.05f, 0.8f}, 7.0f);
    EXPECT_TRUE(failed_with(player->set_link(vr::Part::right_hand, floor), "must be a dynamic body"));
    ASSERT_TRUE(succeeded(player->set_link(vr::Part::right_hand, blade)));
    EXPECT_TRUE(failed_with(player->set_link(vr::Part::left_hand, blade), "not a link already"));
    EXPECT_FALSE(world().find(ours));
    move({&right}, {-0.25f, 0.2f, 0.1f}, 0.3f);
    run(0.3f);
    EXPECT_TRUE(within(0.005f, pose_of(blade).position, hand().ghost.position)) << "it passes through the torso";
    EXPECT_TRUE(within(0.01f, state().feet, {}));

    add_block({-2.0, 0.0, -1.0}, {2.0, 3.0, -0.7});
    move({&right}, unit_z * -0.25f, 0.4f, [&] { ASSERT_GT(hand().pose.position.z, -0.33) << "its tip stops it"; });
    move({&right}, unit_z * 0.25f, 0.3f);
    ASSERT_TRUE(succeeded(player->set_link(vr::Part::right_hand, {})));
    EXPECT_FLOAT_EQ(world().find(blade)->mass, 7.0f);
    run(1.5f);
    EXPECT_LT(pose_of(blade).position.y, 0.5);
}

TEST_P(OwnLinks, AWholeRigOfTheGamesWalksAndJumps) {
    add_floor();
    settings.rig = {.sphere_radius = 0.15f, .trunk_radius = 0.1f, .head_radius = 0.08f, .head_mass = 6.0f};
    start();
    const std::array<Shape, vr::part_count> shapes{
        SphereShape{0.15f},    BoxShape{{0.2f, 0.3f, 0.2f}}, BoxShape{{0.2f, 0.3f, 0.2f}},
        BoxShape{splat(0.2f)}, BoxShape{splat(0.16f)},       SphereShape{0.04f},
        SphereShape{0.04f}};
    for (std::size_t index = 0; index < vr::part_count; ++index) {
        const BodyId own = add({.collider = {shapes[index]}, .motion = Motion::dynamic, .mass = 1.0f});
        ASSERT_TRUE(succeeded(player->set_link(static_cast<vr::Part>(index), own)));
        EXPECT_EQ(player->body_of(static_cast<vr::Part>(index)), own);
    }
    EXPECT_FLOAT_EQ(world().find(player->body_of(vr::Part::head))->mass, 6.0f);
    run(0.3f);
    EXPECT_NEAR(jump_height(), 0.52f, 0.05f);
    // A gap that the built-in rig is too wide for.
    add_block({0.17, 0.0, -2.0}, {2.0, 0.9, -1.0});
    add_block({-2.0, 0.0, -2.0}, {-0.17, 0.9, -1.0});
    controls.move = {0.0f, 1.0f};
    run(1.3f);
    EXPECT_LT(state().feet.z, -2.5);
    EXPECT_NEAR(eyes(), 1.7f, 0.01f);
}

TEST_P(OwnLinks, OursReturnsWhenTheGamesIsDestroyed) {
    add_floor();
    for (const When when : any_time) {
        for (const vr::Part part : {vr::Part::right_hand, vr::Part::torso}) {
            start();
            const BodyId own = add_crate({5.0, 1.0, 0.0}, splat(0.1f), 1.0f);
            ASSERT_TRUE(succeeded(player->set_link(part, own)));
            run(0.1f);
            destroy(own, when, *this);
            EXPECT_TRUE(world().find(player->body_of(part)));
            expect_at_ease(*this);
        }
    }
}

}  // namespace
}  // namespace gambol::test
