// The cache lets a body at rest skip its steps, and a walker guesses how its floor goes on. Neither may ever show.

#include <gambol/core/random.hpp>

#include "support/walker.hpp"

namespace gambol::test {
namespace {

/// Changes value number `which` of `object`, and returns its path; nothing if there are not that many.
template <class T> std::optional<std::string> disturb(int which, T& object) {
    std::optional<std::string> changed;
    for_each_path(struct_ref(object), [&](const std::string& path, const FieldInfo&, const ValueRef& value) {
        if (which-- != 0) {
            return;
        }
        changed = path;
        const auto lengthen = [](const SequenceRef& list) {
            list.resize(list.sequence, std::min(list.size(list.sequence) + 1, list.capacity));
        };
        std::visit(
            Overloaded{[](bool* flag) { *flag = !*flag; }, [](float* number) { *number = *number * 1.25f + 0.05f; },
                       [](Vec3* vector) { *vector += Vec3{0.1f, 0.2f, 0.0f}; },
                       [](Quat* rotation) { *rotation = from_axis_angle(unit_x, 0.1f) * *rotation; },
                       [](Position* point) { *point += Vec3{0.1f, -0.05f, 0.0f}; },
                       [](BodyId* body) { body->value += 1; }, [](std::uint32_t* number) { *number = ~*number; },
                       [](const ChoiceRef& choice) {
                           *choice.index = static_cast<std::uint8_t>((*choice.index + 2U) % choice.names.size());
                       },
                       [](const FlagsRef& flags) { *flags.bits ^= tag::one_way; }, lengthen, [](const auto&) {}},
            value);
    });
    return changed;
}

class Rest : public BackendTest {
protected:
    /// Lets two walkers come to rest, calls `change` with each, and expects the same of both from then on, though one
    /// forgets its cache before every step. Returns whether the change made any difference to them.
    bool expect_no_trace(const std::function<void(Walker&)>& change, const std::function<void()>& change_world = {}) {
        Walker warm(*this, {0.3, 0.02, 0.2});
        warm.run(0.1f);
        Walker cold(*this);
        cold.state = warm.state;
        const character::State resting = warm.state;
        change(warm);
        change(cold);
        if (change_world) {
            change_world();
        }
        warm.events.clear();
        bool differed = false;
        for (int tick = 0; tick < 3; ++tick) {
            cold.cache->clear();
            for (Walker* walker : {&warm, &cold}) {
                EventBuffer<character::Event> events;
                step(walker->settings, walker->input, world(), walker->dt, walker->state, *walker->cache, events);
                walker->events.insert(walker->events.end(), events.begin(), events.end());
            }
            EXPECT_EQ(first_difference(warm.state, cold.state).value_or(""), "");
            differed = differed || first_difference(warm.state, resting);
        }
        EXPECT_EQ(warm.events, cold.events);
        return differed;
    }

    /// Returns how many of the changes made a difference.
    template <class T> int disturb_each_field(T Walker::* member) {
        int felt = 0;
        std::optional<std::string> path = "";
        for (int which = 0; path && !HasFailure(); ++which) {
            felt += expect_no_trace([&](Walker& walker) { path = disturb(which, walker.*member); }) ? 1 : 0;
            EXPECT_FALSE(HasFailure()) << "after a change of " << path.value_or("nothing");
        }
        return felt;
    }

    bool is_felt(const std::function<void()>& change_world) {
        return expect_no_trace([](Walker&) {}, change_world);
    }

    BodyId floor_ = add_floor();
};
GAMBOL_ON_EVERY_BACKEND(Rest);

TEST_P(Rest, ABodyLeftAloneKeepsEveryBitOfItsState) {
    EXPECT_FALSE(is_felt({}));
    add_box({0.0, 20.0, 0.0}, {9.0f, 1.0f, 9.0f}, from_euler({0.2f, 0.3f, 0.1f}));
    Random random{4};
    for (int place = 0; place < 8; ++place) {
        Walker walker(*this, Position{0.0, 22.0, 0.0} + random.in_cube());
        walker.run(2.0f);
        const character::State before = walker.state;
        walker.step();
        EXPECT_EQ(first_difference(walker.state, before).value_or(""), "");
    }
}

TEST_P(Rest, EndsWithAChangeOfAnyField) {
    add_block({0.65, 0.0, -1.0}, {1.0, 2.0, 1.0});  // For a greater radius to meet.
    EXPECT_GE(disturb_each_field(&Walker::settings), 3);
    EXPECT_GE(disturb_each_field(&Walker::input), 5);
    EXPECT_GE(disturb_each_field(&Walker::state), 12);
}

TEST_P(Rest, EndsWithAChangeOfTheWorld) {
    BodyId added;
    EXPECT_TRUE(is_felt([&] { added = add_box({0.9, 0.5, 0.2}, splat(1.0f)); }));
    stage().remove(added);
    EXPECT_TRUE(is_felt([&] { added = add_box({0.0, 0.5, 0.0}, splat(1.0f), {}, {.tags = tag::trigger}); }));
    stage().remove(added);
    EXPECT_TRUE(is_felt([&] { stage().teleport(floor_, {{0.0, -0.6, 0.0}}); }));
    stage().teleport(floor_, {{0.0, -0.5, 0.0}});
    EXPECT_TRUE(is_felt([&] { stage().remove(floor_); }));
}

TEST_P(Rest, AThinPadOnTheKnownFloorIsStoodOn) {
    for (const double thickness : {0.0003, 0.001, 0.0015, 0.002, 0.003, 0.005}) {
        const BodyId pad = add_box({0.0, thickness - 0.05, -3.0}, {4.0f, 0.1f, 4.0f});
        for (int start = 0; start < 6; ++start) {
            Walker walker(*this, {0.0, 0.02, 0.013 * start});
            walker.input.move = {0.0f, 0.0f, -1.0f};
            walker.run(0.75f);
            EXPECT_EQ(walker.state.ground.body, pad) << thickness << " m thick, from start " << start;
            walker.run(1.0f);
            EXPECT_EQ(walker.state.ground.body, floor_) << thickness << " m thick, from start " << start;
        }
        stage().remove(pad);
    }
}

TEST_P(Rest, AFloorThatIsWronglyExpectedIsNotStoodOn) {
    const mover::Parts parts = colliding_parts(character::Settings{}, 1.8f);
    const auto cache = std::make_unique<character::Cache>();
    const QueryFilter filter;
    const Pose above{{0.0, 0.21, 0.0}};
    mover::Scene scene(world(), filter, {{parts}, above}, *cache);
    scene.expect_floor({.body = floor_, .point = {0.0, 0.2, 0.0}, .normal = unit_y});
    std::vector<float> gaps;
    scene.contacts({parts}, above, 0.5f, [&](const mover::Contact& contact) { gaps.push_back(contact.gap); });
    ASSERT_EQ(gaps.size(), 1U);
    EXPECT_NEAR(gaps[0], 0.21f, 1e-5f);
}

}  // namespace
}  // namespace gambol::test
