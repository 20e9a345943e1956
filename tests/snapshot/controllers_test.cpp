// What holds for the state of every controller: it saves and loads whole, and nothing makes it unfit to.

#include <cstdlib>
#include <fstream>
#include <map>

#include <gambol/camera/camera.hpp>
#include <gambol/camera/chase.hpp>
#include <gambol/camera/director.hpp>
#include <gambol/camera/rail.hpp>
#include <gambol/character/assembly.hpp>
#include <gambol/character/parkour.hpp>
#include <gambol/combat/lock_on.hpp>
#include <gambol/combat/mission.hpp>
#include <gambol/combat/proximity.hpp>
#include <gambol/combat/turret.hpp>
#include <gambol/combat/weapon.hpp>
#include <gambol/core/clock.hpp>
#include <gambol/hover/craft.hpp>
#include <gambol/input/mapper.hpp>
#include <gambol/vr/state.hpp>

#include "snapshot/runs/run.hpp"
#include "support/checks.hpp"

namespace gambol::test {
namespace {

/// Stands for a member of any type. It is never evaluated.
struct Anything {
    template <class T> operator T() const { std::abort(); }
};

template <class T, class... Members> constexpr std::size_t member_count() {
    if constexpr (requires { T{Members{}..., Anything{}}; }) {
        return member_count<T, Members..., Anything>();
    } else {
        return sizeof...(Members);
    }
}

template <class T> std::size_t listed_count() {
    T object;
    std::set<std::string_view> names;
    for_each_field(struct_ref(object), [&](const FieldInfo& info, const ValueRef&) { names.insert(info.name); });
    return names.size();
}

template <class... T> std::vector<std::ptrdiff_t> unlisted() {
    return {static_cast<std::ptrdiff_t>(member_count<T>() - listed_count<T>())...};
}

TEST(FieldLists, NameEveryMemberOfEveryState) {
    using namespace vr;
    using namespace combat;
    for (const std::vector<std::ptrdiff_t>& counts : {
             unlisted<Pose, Capsule, Random, ClockState, Surface, GravityField, input::ActionState>(),
             unlisted<character::State, character::Ground, character::Settings, character::Input, character::Part,
                      character::Socket, character::Assembly>(),
             unlisted<parkour::State, parkour::MoveState, parkour::Path, parkour::Hold>(),
             unlisted<camera::detail::Blend, camera::detail::Pushback, camera::View, camera::Lens, camera::OrbitState,
                      camera::ShakeState, camera::Boom, camera::detail::OrbitFraming, camera::ChaseState,
                      camera::RailState, camera::detail::BlendLayer, camera::DirectorState, hover::CraftState>(),
             unlisted<HealthState, LockState, MissionState, ProximityState, TurretState, WeaponState, Projectile,
                      ProjectileSettings, Shooter, EntityId>(),
             unlisted<Flags, Fingers, WaterLook, Arc, Frame, Controls, HandControls, Commands, Tracking, Input>(),
         }) {
        EXPECT_EQ(counts, std::vector<std::ptrdiff_t>(counts.size()));
    }
    EXPECT_EQ(listed_count<camera::State>(), member_count<camera::State>() - 1 + member_count<camera::Boom>());
    using camera::ShakeState;
    EXPECT_EQ(listed_count<ShakeState::Playing>(),
              member_count<ShakeState::Playing>() - 1 + member_count<camera::ShakeImpulse>());
}

/// How many members a struct has in all, if each of `Parts` is spread out in it.
template <class Whole, class... Parts> constexpr std::size_t spread_count() {
    return member_count<Whole>() + ((member_count<Parts>() - 1) + ...);
}

/// The fields of `group`, and of the groups in it that stand for the same object.
std::size_t grouped_count(const StructRef& group) {
    std::size_t count = 0;
    for_each_field(group, [&](const FieldInfo&, const ValueRef& value) {
        const auto* inner = std::get_if<StructRef>(&value);
        const bool is_group = inner != nullptr && inner->object == group.object;
        count += is_group ? grouped_count(*inner) : 1;
    });
    return count;
}

TEST(FieldLists, NameEveryMemberOfAVrState) {
    using namespace vr;
    using namespace vr::detail;
    EXPECT_EQ(listed_count<Hold>(), (spread_count<Hold, HoldMemory>()));
    EXPECT_EQ(listed_count<Floor>(), (spread_count<Floor, FloorMemory>()));
    EXPECT_EQ(listed_count<JumpState>(), (spread_count<JumpState, JumpMemory>()));
    EXPECT_EQ(listed_count<TeleportState>(), (spread_count<TeleportState, TeleportMemory>()));
    State state;
    constexpr std::size_t flags_stored_twice = 4;
    EXPECT_EQ(grouped_count(struct_ref(state)) - flags_stored_twice,
              (spread_count<State, BodyState, LegsState, CrouchState, CrouchMemory, WalkMemory, HandsState,
                            PerHand<HandState>, HandState, HandMemory, HandState, HandMemory, WaterState, WaterMemory,
                            ComfortState, ComfortMemory, PlayerMemory, TrackingMemory, PerHand<Frame>, PerHand<Vec3>,
                            RigMemory, PerHand<Frame>>()));
}

TEST(Snapshots, OfACharacterFitOnePacket) {
    constexpr BodyId long_id{~std::uint64_t{0}};
    character::State largest{
        .ground = {.body = long_id, .surface = {.tags = ~Tags{0}, .material = ~0U, .gravity = {.priority = 1 << 30}}},
        .zone_gravity = unit_y,
        .pushed = long_id,
        .crusher = long_id,
        .proxy = {~std::uint32_t{0}}};  // The ids of Jolt and Bullet have 32 bits.
    while (!largest.triggers.full()) {
        largest.triggers.push_back(long_id);
    }
    EXPECT_LE(save_snapshot(largest).size(), 920U);
    largest.layers.moves.push_back({.priority = 1 << 30, .id = ~0U, .target = {.body = long_id}});
    EXPECT_LE(save_snapshot(largest).size(), 920U + 150U);

    parkour::State on_the_longest_path;
    on_the_longest_path.moves.path.points.resize(on_the_longest_path.moves.path.points.capacity());
    EXPECT_LE(save_snapshot(on_the_longest_path).size(), 1150U);
}

/// A file that version 1 wrote in the middle of a run. Never write these again.
Bytes stored(const std::string& kind) {
    std::ifstream file(GAMBOL_STORED "/" + kind + ".snapshot", std::ios::binary);
    Bytes bytes;
    for (char letter = 0; file.get(letter);) {
        bytes.push_back(static_cast<std::byte>(letter));
    }
    return bytes;
}

template <class T> T opened(const std::string& kind) {
    T state;
    EXPECT_TRUE(succeeded(load_snapshot(stored(kind), state))) << kind;
    return state;
}

// A load fails if any stored field finds no place, so each of these has opened whole.
TEST(StoredSnapshots, OfVersion1HoldTheValuesThatWereSaved) {
    const auto walker = opened<character::State>("character");
    EXPECT_EQ(walker.pose.position, (Position{14.638496244733687, 0.1800000057555735, 0.06179516010251973}));
    EXPECT_EQ(walker.ground.frame.rotation, (Quat{0.0f, 0.86324662f, 0.0f, 0.504782259f}));
    EXPECT_EQ(walker.ground.body, BodyId{11});
    EXPECT_EQ(opened<character::Settings>("character_settings").parts.back().b, (Vec3{0.0f, 0.6f, 0.8f}));

    const auto runner = opened<parkour::State>("parkour");
    EXPECT_EQ(runner.body.mode, character::Mode::hopping);
    EXPECT_EQ(runner.moves.path.points.back(), (Vec3{0.0f, 1.62f, 1.78745211e-07f}));

    const auto wearer = opened<vr::State>("vr");
    EXPECT_EQ(wearer.feet.y, 0.3250000821426511);
    EXPECT_EQ(wearer.activity, vr::Activity::climbing);
    EXPECT_EQ(wearer.memory.last_controls.hands.right.grip, 1.0f);

    const auto camera = opened<camera::State>("camera");
    EXPECT_EQ(camera.volume.value, 8589934593U);
    EXPECT_EQ(camera.blend.value_or(camera::detail::Blend{}).speed, 2.0f);
    EXPECT_EQ(opened<camera::OrbitState>("orbit").pivot_gap, (Vec3{-0.535714149f, -0.131382212f, 0.0331605077f}));
    EXPECT_EQ(opened<camera::ChaseState>("chase").orbit.target, (Position{3.625, 0, 0}));
    EXPECT_NEAR(opened<camera::RailState>("rail").goal, 8.625f, 1e-3f);
    EXPECT_EQ(opened<camera::DirectorState>("director").layers.size(), 2U);
    EXPECT_EQ(opened<camera::ShakeState>("shake").playing.back().seed, 18191154712823850335U);
    EXPECT_EQ(opened<hover::CraftState>("craft").last_center.value_or(Position{}).y, 1.24454569304653);

    EXPECT_TRUE(opened<combat::HealthState>("health").dead);
    EXPECT_EQ(opened<combat::LockState>("lock").locks, (combat::Locks{{2}, {1}, {3}}));
    EXPECT_EQ(opened<combat::TurretState>("turret").yaw, -0.046297159f);
    EXPECT_EQ(opened<combat::WeaponState>("weapon").random, Random{15362738631823041023U});
    EXPECT_EQ(opened<combat::ProximityState>("proximity").last_offset, (Vec3{2.98375034f, 0.5f, 0.0f}));
    const auto mission = opened<combat::MissionState>("mission");
    EXPECT_EQ(std::tuple(mission.outcome, mission.stage, mission.lives, mission.dead[0]),
              std::tuple(combat::Outcome::victory, 1U, 2, std::uint64_t{7}));
    const auto pool = opened<combat::ProjectilePool>("projectiles");
    EXPECT_EQ(pool.capacity(), 9U);
    EXPECT_EQ(pool[0].age, 0.566666782f);

    auto mapper = opened<input::Mapper>("mapper");
    EXPECT_EQ(mapper.map().actions.at(1).trigger, input::Trigger::double_tap);
    EXPECT_EQ(mapper.take_capture().value_or(input::Capture{}).control, input::Control::key_space);
    EXPECT_EQ(mapper.last_device(), input::Device::gamepad);
    EXPECT_EQ(opened<ClockState>("clock").pending, 0.11914276890456676);
    EXPECT_EQ(opened<Random>("random"), Random{8807231703433552549U});
}

TEST(StoredSnapshots, OfVersion1GiveLaterFieldsTheirDefaults) {
    character::State state{.ground = {.surface = {.velocity = unit_x}}, .proxy = {9}};
    ASSERT_TRUE(succeeded(load_snapshot(stored("character"), state)));
    EXPECT_EQ(state.proxy, BodyId{});
    EXPECT_EQ(state.ground.surface.velocity, Vec3{});

    state.proxy = {9};
    character::State again;
    ASSERT_TRUE(succeeded(load_snapshot(save_snapshot(state), again)));
    EXPECT_EQ(first_difference(again, state), std::nullopt);
}

TEST(StoredSnapshots, OpenAsTheirOwnKindAndNoOther) {
    std::vector<std::unique_ptr<test::Run>> runs;
    std::map<std::string, Piece> kinds;
    for (const RunMaker& maker : all_runs) {
        for (const Piece& piece : runs.emplace_back(maker.make(app::Backend::static_world))->pieces) {
            kinds.emplace(piece.kind, piece);
        }
    }
    kinds.erase("hull");
    for (const auto& file : kinds) {
        const Bytes bytes = stored(file.first);
        for (const auto& [kind, piece] : kinds) {
            const Result<void> loaded = piece.load(bytes);
            EXPECT_TRUE(kind == file.first ? succeeded(loaded) : failed_with(loaded, "another kind of state"))
                << file.first << " as " << kind;
        }
    }
}

TEST(Snapshots, OfAMapperAreRefusedIfItsMapIsBadOrHuge) {
    input::Mapper mapper;
    input::InputMap map{.actions = {{"jump"}}, .contexts = {{.name = "ground", .bindings = {{"leap"}}}}};
    EXPECT_TRUE(
        failed_with(load_snapshot(save_snapshot(input::Mapper(map)), mapper), "map.context[0].binding[0].action"));
    map.contexts[0].bindings.resize(4095);
    EXPECT_TRUE(failed_with(load_snapshot(save_snapshot(input::Mapper(map)), mapper), "more than 4096"));
    EXPECT_EQ(mapper.map(), input::InputMap{});
}

TEST(Snapshots, OfAPoolAreRefusedIfItIsHuge) {
    combat::ProjectilePool pool(3);
    const Bytes huge = forged(pool, [](const StructRef& copy) {
        for_each_field(copy, [](const FieldInfo&, const ValueRef& value) {
            if (const auto* size = std::get_if<std::uint64_t*>(&value)) {
                **size = 1ULL << 40U;
            }
        });
    });
    EXPECT_TRUE(failed_with(load_snapshot(huge, struct_ref(pool)), "pool_size must be at most 262144"));
    EXPECT_EQ(save_snapshot(pool), save_snapshot(combat::ProjectilePool(3)));
}

TEST(Snapshots, OfAShakeLoadWithAnyImpulseThatItTook) {
    camera::ShakeState state;
    ASSERT_TRUE(
        add_impulse({.radius = std::numeric_limits<float>::infinity(), .move = -200.0f, .frequency = 500.0f}, state));
    EXPECT_TRUE(succeeded(load_snapshot(save_snapshot(state), state)));
}

struct Case {
    RunMaker maker;
    app::Backend backend = app::Backend::static_world;

    friend std::ostream& operator<<(std::ostream& out, const Case& each) {
        return out << each.maker.name << '_' << name_of(each.backend);
    }
};

std::vector<Case> cases_on(const std::vector<app::Backend>& backends) {
    std::vector<Case> cases;
    for (const app::Backend backend : backends) {
        for (const RunMaker& maker : all_runs) {
            cases.push_back({maker, backend});
        }
    }
    return cases;
}

class Controller : public testing::TestWithParam<Case> {
protected:
    static std::unique_ptr<test::Run> start() { return GetParam().maker.make(GetParam().backend); }
    /// How many ticks pass between trials.
    static int spacing(int usual) { return std::getenv("GAMBOL_SOAK") == nullptr ? usual : 1; }
};
INSTANTIATE_TEST_SUITE_P(, Controller, testing::ValuesIn(cases_on(app::built_backends())),
                         testing::PrintToStringParamName());

/// All that a run goes on from.
struct Moment {
    explicit Moment(const Run& run) : tick(run.tick), hash(run.hash), stage(run.stage->save()) {
        for (const Piece& piece : run.pieces) {
            pieces.push_back(piece.save());
        }
    }

    void restore(Run& run) const {
        for (std::size_t index = 0; index < pieces.size(); ++index) {
            ASSERT_TRUE(succeeded(run.pieces[index].load(pieces[index]))) << "tick " << tick;
        }
        run.stage->restore(stage);
        run.tick = tick;
        run.hash = hash;
    }

    int tick;
    std::uint64_t hash;
    app::Stage::Snapshot stage;
    std::vector<Bytes> pieces;
};

void play(int ticks, Run& run) {
    for (int count = 0; count < ticks; ++count) {
        run.step();
    }
}

TEST_P(Controller, GoesOnTheSameFromASnapshotOfAnyStep) {
    const auto unbroken = start();
    const auto reloaded = start();
    while (!unbroken->finished()) {
        for (std::size_t index = 0; unbroken->tick % spacing(3) == 0 && index < unbroken->pieces.size(); ++index) {
            ASSERT_TRUE(succeeded(reloaded->pieces[index].load(unbroken->pieces[index].save()))) << unbroken->tick;
        }
        unbroken->step();
        reloaded->step();
        ASSERT_EQ(reloaded->hash, unbroken->hash) << "tick " << unbroken->tick;
    }
    EXPECT_EQ(unbroken->missed_goals(), "");
}

TEST_P(Controller, RollsBackToASnapshot) {
    const auto run = start();
    while (!run->finished()) {
        const Moment before(*run);
        play(23, *run);
        const std::uint64_t first = run->hash;
        // Only the static world's own snapshot fits another stage. There, nothing else of the first run is left.
        const auto fresh = GetParam().backend == app::Backend::static_world ? start() : nullptr;
        test::Run& again = fresh ? *fresh : *run;
        before.restore(again);
        play(23, again);
        ASSERT_EQ(again.hash, first) << "tick " << before.tick;
    }
}

/// Writes awkward values into whatever fields it is shown.
class Spoiler {
public:
    Spoiler(std::uint64_t seed, bool finite) : random_{seed}, finite_(finite) {}

    /// Changes the value itself, or for a sequence its length.
    void spoil(const ValueRef& value) {
        const auto all = [&](auto&... reals) {
            const double common = number();
            const bool alike = random_.chance(0.3f);
            ((reals = static_cast<std::remove_reference_t<decltype(reals)>>(alike                  ? common
                                                                            : random_.chance(0.6f) ? number()
                                                                                                   : reals)),
             ...);
        };
        const auto whole = [&] { return wholes[random_.below(static_cast<int>(wholes.size()))]; };
        std::visit(
            Overloaded{
                [&](bool* flag) { *flag = !*flag; },
                [&](float* real) { all(*real); },
                [&](double* real) { *real = number() * (random_.chance(0.3f) ? 1e260 : 1.0); },
                [&](Vec2* v) { all(v->x, v->y); },
                [&](Vec3* v) { all(v->x, v->y, v->z); },
                [&](Position* p) { all(p->x, p->y, p->z), p->y *= random_.chance(0.2f) ? 1e260 : 1.0; },
                [&](Quat* q) { finite_ ? void(*q = from_euler(random_.in_cube() * pi)) : all(q->x, q->y, q->z, q->w); },
                [&](BodyId* body) { body->value = whole(); },
                [&](const FlagsRef& flags) { *flags.bits = random_.bits(); },
                [&](const ChoiceRef& choice) {
                    *choice.index = static_cast<std::uint8_t>(random_.bits() % choice.names.size());
                },
                [&](const SequenceRef& list) {
                    const std::size_t most = std::min<std::size_t>(list.capacity, 64);
                    list.resize(list.sequence, random_.chance(0.4f) ? 0 : random_.chance(0.5f) ? 1 : most);
                },
                [](const StructRef&) {},
                [](std::string* text) { text->clear(); },
                [&]<class Whole>(Whole* count) { *count = static_cast<Whole>(whole()); },
            },
            value);
    }

    /// Spoils each value at any depth with this `chance`.
    void sprinkle(float chance, const ValueRef& value) {
        if (random_.chance(chance)) {
            spoil(value);
        }
        const auto descend = [&](const FieldInfo&, const ValueRef& inner) { sprinkle(chance, inner); };
        if (const auto* object = std::get_if<StructRef>(&value)) {
            for_each_field(*object, descend);
        } else if (const auto* sequence = std::get_if<SequenceRef>(&value)) {
            for_each_item(*sequence, {}, descend);
        }
    }

private:
    static constexpr std::array<std::uint64_t, 8> wholes{0, 1, 2, 5, 1000, 0x7fffffff, 0x80000000, ~0ULL};

    double number() {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        constexpr std::array numbers{
            0.0,  1e-42, 1e-20, -1.0,  1.0,      70.0,      -1e6,
            1e12, -1e19, 3e38,  -3e38, infinity, -infinity, std::numeric_limits<double>::quiet_NaN()};
        return numbers[random_.below(finite_ ? 11 : 14)];
    }

    Random random_;
    bool finite_;
};

TEST_P(Controller, StaysFitToSaveWhateverItsInputAndDt) {
    const auto run = start();
    Spoiler spoiler(1, false);
    const auto meddle = [&](const FieldInfo& info, const ValueRef& value) {
        spoiler.sprinkle(info.name == "dt" ? 0.25f : 0.15f, value);
    };
    FieldVisitor meddler(meddle);
    while (!run->finished()) {
        const Moment before(*run);
        for (int count = 0; count < 4; ++count) {
            run->meddler = count < 3 ? &meddler : nullptr;
            run->step();
            for (const Piece& piece : run->pieces) {
                ASSERT_TRUE(succeeded(piece.load(piece.save()))) << piece.kind << " at tick " << run->tick;
            }
        }
        before.restore(*run);
        play(spacing(10), *run);
    }
}

TEST_P(Controller, StaysFitToSaveAfterAStepOfAlmostNoTime) {
    const auto run = start();
    const auto shorten = [](const FieldInfo& info, const ValueRef& value) {
        if (info.name == "dt") {
            *std::get<float*>(value) = std::numeric_limits<float>::denorm_min();
        }
    };
    FieldVisitor meddler(shorten);
    while (!run->finished()) {
        run->meddler = run->tick % 5 == 4 ? &meddler : nullptr;
        run->step();
        for (std::size_t index = 0; run->meddler != nullptr && index < run->pieces.size(); ++index) {
            ASSERT_TRUE(succeeded(check_ranges(run->pieces[index].fields()))) << "tick " << run->tick;
        }
    }
}

// A failure here is a crash, a hang, a broken assertion or a report from a sanitizer.
TEST_P(Controller, StepsSafelyFromAnyStateThatLoads) {
    const auto run = start();
    Spoiler spoiler(2, true);
    int loaded = 0;
    while (!run->finished()) {
        const Moment before(*run);
        for (const Piece& piece : run->pieces) {
            if (piece.load(piece.forge([&](const StructRef& copy) { spoiler.sprinkle(0.04f, copy); }))) {
                ++loaded;
            }
        }
        play(3, *run);
        before.restore(*run);
        play(spacing(5), *run);
    }
    EXPECT_GT(loaded, 20);
}

}  // namespace
}  // namespace gambol::test
