// What holds whatever the scene: determinism, no allocation, and no harm from bad input.

#include <algorithm>
#include <limits>

#if defined(__linux__)
#include <ucontext.h>
#endif

#include <gambol/core/random.hpp>

#include "audit/audit.hpp"
#include "support/allocations.hpp"
#include "support/walker.hpp"

namespace gambol::test {
namespace {

using character::Settings;

static_assert(sizeof(character::State) < 1024 && std::is_trivially_copyable_v<character::State>);
static_assert(sizeof(character::Cache) <= 24 * 1024);

#if defined(__linux__) && defined(NDEBUG) && !defined(__SANITIZE_ADDRESS__)
/// Bytes, found by running `work` on a stack of its own that has been painted.
std::size_t stack_used_by(const std::function<void()>& work) {
    constexpr std::uint8_t paint = 0xa5;
    std::vector<std::uint8_t> stack(std::size_t{1} << 18U, paint);
    static const std::function<void()>* running = nullptr;
    running = &work;
    ucontext_t caller;
    ucontext_t fiber;
    getcontext(&fiber);
    fiber.uc_stack = {.ss_sp = stack.data(), .ss_size = stack.size()};
    fiber.uc_link = &caller;
    makecontext(&fiber, [] { (*running)(); }, 0);
    swapcontext(&caller, &fiber);
    running = nullptr;
    return stack.end() - std::ranges::find_if(stack, [](std::uint8_t byte) { return byte != paint; });
}
#endif

/// Lists colliders and triangles in a new random order on every call, as another back end might.
class Shuffled final : public World {
public:
    Shuffled(const World& world, std::uint64_t seed) : world_(world), random_{seed} {}

    void colliders(const Bounds& bounds, const QueryFilter& filter,
                   FunctionRef<void(const Collider&)> report) const override {
        std::vector<Collider> found;
        world_.colliders(bounds, filter, [&](const Collider& collider) { found.push_back(collider); });
        std::ranges::for_each(shuffled(std::move(found)), report);
    }
    void geometry(const Collider& collider, const Aabb& box, GeometrySink& sink) const override {
        struct Holder final : GeometrySink {
            explicit Holder(GeometrySink& to) : sink(to) {}
            void triangles(std::span<const Triangle> some) override {
                held.insert(held.end(), some.begin(), some.end());
            }
            void convex(std::span<const Triangle> faces) override { sink.convex(faces); }
            void round(const RoundSolid& solid) override { sink.round(solid); }
            void cylinder(const CylinderSolid& solid) override { sink.cylinder(solid); }
            GeometrySink& sink;
            std::vector<Triangle> held;
        } holder(sink);
        world_.geometry(collider, box, holder);
        sink.triangles(shuffled(std::move(holder.held)));
    }
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const QueryFilter& filter) const override {
        return world_.cast_ray(ray, filter);
    }
    [[nodiscard]] std::optional<Collider> find(BodyId body) const override { return world_.find(body); }

private:
    /// Fisher-Yates, since `std::shuffle` gives another order in each standard library.
    template <class Item> std::vector<Item> shuffled(std::vector<Item> items) const {
        for (int left = static_cast<int>(items.size()); left > 1; --left) {
            std::swap(items[left - 1], items[random_.below(left)]);
        }
        return items;
    }

    const World& world_;
    mutable Random random_;
};

class Guarantees : public BackendTest {
protected:
    /// A walled yard of rough ground, with every kind of solid, some zones, and a heap too dense for the cache.
    void SetUp() override {
        Random random{11};
        HeightFieldShape ground{.side = 33, .spacing = 0.5f};
        for (int sample = 0; sample < 33 * 33; ++sample) {
            ground.heights.push_back(random.between(-0.15f, 0.15f));
        }
        place({ground, {{-8.0, 0.0, -8.0}}});
        MeshShape walls;
        append_box(unit_y * 2.0f, {14.0f, 8.0f, 14.0f}, walls);
        for (int chip = 0; chip < 120; ++chip) {
            append_box(Vec3{2.0f, 0.3f, 2.0f} + random.in_cube() * 0.4f, splat(0.1f), walls);
        }
        place({walls});
        const Shape shapes[] = {BoxShape{{2.0f, 0.6f, 1.0f}}, SphereShape{0.6f}, CapsuleShape{}, CylinderShape{}};
        for (int index = 0; index < 24; ++index) {
            const Vec3 center = multiply_each(random.in_cube(), {6.0f, 0.5f, 6.0f});
            const Quat rotation = from_euler(random.in_cube());
            if (length(center) > 3.0f) {
                place({shapes[index % 4], {to_position(center), rotation}});
            }
        }
        add_box({-4.0, 0.0, 0.0}, splat(3.0f), {}, {.tags = tag::water});
        add_box({0.0, 0.0, 3.0}, splat(2.0f), {}, {.tags = tag::trigger});
        add_platform({-2.0, 0.2, -2.0}, {2.0f, 0.3f, 2.0f}, {}, {}, {.tags = tag::one_way});
        add_platform({2.0, 0.1, -2.0}, {2.0f, 0.3f, 2.0f}, {0.5f, 0.0f, 0.0f}, unit_y);
    }

    void place(const ColliderDescription& description) {
        add({description});
        audit_.add(description);
    }

    static character::Input input_at(int tick) {
        Random random{static_cast<std::uint64_t>(tick / 25)};
        return {.move = random.direction(),
                .jump = random.chance(0.3f) && tick % 25 == 0,
                .crouch = random.chance(0.1f),
                .sprint = random.chance(0.5f)};
    }

    /// Steps from tick `first` to `last`, and returns the hash of every state and event.
    static std::uint64_t play(const Settings& settings, const World& world, int first, int last,
                              character::State& state, character::Cache& cache, bool cold = false) {
        std::uint64_t hash = 0;
        for (int tick = first; tick < last; ++tick) {
            if (cold) {
                cache.clear();
            }
            EventBuffer<character::Event> events;
            step(settings, input_at(tick), world, 1.0f / 60.0f, state, cache, events);
            hash = hash_fields(state, hash);
            for (const character::Event& event : events) {
                hash = hash_fields(event, hash);
            }
        }
        return hash;
    }

    static std::vector<Settings> bodies() {
        Settings cross;
        cross.parts = {{{-0.6f, 0.3f, 0.0f}, {0.6f, 0.3f, 0.0f}, 0.2f},
                       {{0.0f, 0.3f, -0.8f}, {0.0f, 0.3f, 0.8f}, 0.3f}};
        return {Settings{}, cross};
    }

    const character::State start_{.pose = {{0.0, 1.0, 0.0}}};
    app::Audit audit_;
};
GAMBOL_ON_EVERY_BACKEND(Guarantees);

TEST_P(Guarantees, ColdWarmShuffledAndRolledBackRunsHashTheSame) {
    for (const Settings& settings : bodies()) {
        const auto cache = std::make_unique<character::Cache>();
        character::State middle = start_;
        play(settings, world(), 0, 300, middle, *cache);
        const auto from_middle = [&](const World& seen, bool cold) {
            character::State state = middle;
            return play(settings, seen, 300, 900, state, *cache, cold);
        };
        const std::uint64_t warm = from_middle(world(), false);
        EXPECT_EQ(from_middle(world(), false), warm) << "rolled back";
        EXPECT_EQ(from_middle(world(), true), warm) << "cold";
        EXPECT_EQ(from_middle(Shuffled(world(), 1), true), warm) << "shuffled and cold";
        EXPECT_EQ(from_middle(Shuffled(world(), 2), false), warm) << "shuffled and warm";
    }
}

TEST_P(Guarantees, EveryInstructionSetIsBitIdentical) {
    using mover::Simd;
    for (const Settings& settings : bodies()) {
        std::vector<std::uint64_t> hashes;
        for (const Simd simd : {Simd::scalar, Simd::sse2, Simd::avx2, Simd::neon}) {
            if (is_available(simd)) {
                character::State state = start_;
                hashes.push_back(play(settings, world(), 0, 300, state, *std::make_unique<character::Cache>(simd)));
                EXPECT_EQ(hashes.back(), hashes.front()) << name_of(simd);
            }
        }
    }
}

TEST_P(Guarantees, EachShortcutIsTakenAndChangesNoBit) {
    struct Run {
        std::uint64_t hash = 0;
        mover::Stats stats;
    };
    const auto run = [&](const Settings& settings, const mover::Shortcuts& shortcuts) {
        const auto cache = std::make_unique<character::Cache>(mover::fastest_simd(), shortcuts);
        character::State state{.pose = {{0.0, 21.0, 0.0}}};
        Run result;
        for (int tick = 0; tick < 700; ++tick) {
            // It rests on a roof for a while, far from all that moves, and is then put into the yard.
            state.pose = tick == 100 ? start_.pose : state.pose;
            EventBuffer<character::Event> events;
            const character::Input input = tick < 100 ? character::Input{} : input_at(tick);
            const mover::Stats stats = step(settings, input, world(), 1.0f / 60.0f, state, *cache, events).stats;
            result.hash = hash_fields(state, result.hash);
            result.stats.refills += stats.refills;
            result.stats.skipped_checks += stats.skipped_checks;
            result.stats.skipped_steps += stats.skipped_steps;
        }
        return result;
    };
    add_floor(20.0, 4.0f);
    for (const Settings& settings : bodies()) {
        const Run all = run(settings, {});
        const Run streamed = run(settings, {.geometry = false});
        const Run checked = run(settings, {.clearance = false});
        const Run restless = run(settings, {.rest = false});
        for (const Run& other : {streamed, checked, restless}) {
            EXPECT_EQ(other.hash, all.hash);
        }
        EXPECT_LT(all.stats.refills, streamed.stats.refills * 2 / 3);
        EXPECT_GT(all.stats.skipped_checks, 300);
        EXPECT_EQ(checked.stats.skipped_checks, 0);
        EXPECT_GT(all.stats.skipped_steps, 50);
        EXPECT_EQ(restless.stats.skipped_steps, 0);
    }
}

#if defined(__linux__) && defined(NDEBUG) && !defined(__SANITIZE_ADDRESS__)
TEST_P(Guarantees, AStepFitsAStackOf64Kilobytes) {
    // The largest hull is the most that a back end puts on the stack.
    Random random{12};
    ConvexShape boulder;
    while (boulder.points.size() < 256) {
        boulder.points.push_back(random.direction() * 0.4f);
    }
    add_shape(boulder, {{0.5, 0.0, 0.5}});
    if (has_dynamics()) {
        // The stage is never stepped, so this one seems to have just flown past on every step.
        add({.collider = {boulder, {{2.0, 1.2, 0.5}}},
             .motion = Motion::dynamic,
             .mass = 0.01f,
             .linear_velocity = unit_x * 180.0f});
    }
    add_platform({-0.8, 0.0, 0.0}, splat(0.5f), unit_y * 0.01f);
    for (const Settings& settings : bodies()) {
        // Without the cache, the world is asked for geometry from the deepest calls.
        const auto cache =
            std::make_unique<character::Cache>(mover::fastest_simd(), mover::Shortcuts{.geometry = false});
        character::State state{.pose = {{0.5, 0.0, 0.5}}};
        play(settings, world(), 0, 1, state, *cache);  // Lets the back end and the loader prepare what they will.
        state = {.pose = {{0.5, 0.0, 0.5}}};
        const std::size_t used = stack_used_by([&] { play(settings, world(), 0, 400, state, *cache); });
        EXPECT_LE(used, 64U * 1024U);
        EXPECT_GT(used, sizeof(mover::Scene));
    }
}
#endif

TEST_P(Guarantees, AStepAllocatesNothing) {
    const auto cache = std::make_unique<character::Cache>();
    for (const Settings& settings : bodies()) {
        character::State state = start_;
        EXPECT_EQ(count_allocations([&] { play(settings, world(), 0, 900, state, *cache); }), 0U);
    }
}

TEST_P(Guarantees, NoStepEndsInTheWorld) {
    const auto cache = std::make_unique<character::Cache>();
    for (const Settings& settings : bodies()) {
        character::State state = start_;
        float travelled = 0.0f;
        for (int tick = 0; tick < 1500; ++tick) {
            const Position before = state.pose.position;
            play(settings, world(), tick, tick + 1, state, *cache);
            travelled += distance(before, state.pose.position);
            ASSERT_EQ(audit_.depth(colliding_parts(settings, state.height), state.pose), 0.0) << "tick " << tick;
        }
        EXPECT_GT(travelled, 40.0f);
    }
}

TEST_P(Guarantees, BadInputNeverCorruptsAState) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const float values[] = {std::numeric_limits<float>::quiet_NaN(), infinity, -infinity, 3e38f, -1e19f, 1e-42f, 0.0f};
    Random random{5};
    const auto bad = [&] { return random.chance(0.5f) ? values[random.below(7)] : random.between(-1.0f, 1.0f); };
    const auto bad_vector = [&] { return Vec3{bad(), bad(), bad()}; };
    const auto cache = std::make_unique<character::Cache>();
    for (int trial = 0; trial < 60; ++trial) {
        const Settings settings = bodies()[trial % 2];
        character::State state = start_;
        character::Input input;
        switch (trial / 2 % 8) {
            case 0: input.move = bad_vector(); break;
            case 1: input.turn = bad_vector(); break;
            case 2: input.up = bad_vector(); break;
            case 3: input.knock_back = bad_vector(); break;
            case 4: input.root_motion = bad_vector(); break;
            case 5: input.constraint_plane = bad_vector(); break;
            case 6: state.velocity = bad_vector(); break;
            default: state.pose.rotation = {bad(), bad(), bad(), bad()}; break;
        }
        EventBuffer<character::Event> events;
        step(settings, input, world(), 1.0f / 60.0f, state, *cache, events);
        step(settings, input_at(trial), world(), bad(), state, *cache, events);
        ASSERT_TRUE(succeeded(check_ranges(state))) << "trial " << trial;
        ASSERT_LT(audit_.depth(colliding_parts(settings, state.height), state.pose), app::overlap_tolerance);
    }
}

TEST_P(Guarantees, AStepOfNoTimeChangesNothing) {
    const auto cache = std::make_unique<character::Cache>();
    character::State state = start_;
    play({}, world(), 0, 50, state, *cache);
    const character::State before = state;
    EventBuffer<character::Event> events;
    for (const float dt : {0.0f, -1.0f, std::numeric_limits<float>::quiet_NaN()}) {
        step({}, {.move = unit_x, .jump = true, .crouch = true, .up = unit_z}, world(), dt, state, *cache, events);
    }
    EXPECT_EQ(first_difference(state, before), std::nullopt);
    EXPECT_TRUE(events.empty());
}

TEST(CharacterSettings, AreRefusedByTheNameOfTheField) {
    EXPECT_TRUE(succeeded(validate(Settings{})));
    EXPECT_TRUE(failed_with(validate(Settings{.radius = 0.0f}), "radius"));
    EXPECT_TRUE(failed_with(validate(Settings{.radius = 1.0f}), "height must be at least twice the radius"));
    EXPECT_TRUE(failed_with(validate(Settings{.max_slope = 120.0f}), "max_slope"));
    EXPECT_TRUE(failed_with(validate(Settings{.parts = {{.radius = 1.0f}, {}}}), "part[1].radius"));
}

}  // namespace
}  // namespace gambol::test
