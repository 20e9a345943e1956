// What holds for every camera, over random rooms, ceilings and paths.

#include <gambol/camera/aim.hpp>
#include <gambol/camera/chase.hpp>
#include <gambol/camera/director.hpp>
#include <gambol/camera/lock_on.hpp>
#include <gambol/camera/rail.hpp>
#include <gambol/core/random.hpp>
#include <gambol/core/snapshot.hpp>
#include <gambol/world/queries.hpp>
#include <gambol/world/static_world.hpp>

#include "camera/fixture.hpp"
#include "support/allocations.hpp"
#include "support/backend_test.hpp"

namespace gambol::camera {
namespace {

constexpr Capsule person{unit_y * 0.35f, unit_y * 1.5f, 0.3f};
constexpr float room_width = 8.0f;  // m
constexpr int rooms_across = 3;

/// Nine rooms with doors between them. Each has a ceiling at its own height or none, a pillar and a pole.
void build_house(Random& random, test::Scene& scene) {
    scene.add_floor();
    for (int cell = 0; cell < (rooms_across + 1) * (rooms_across + 1); ++cell) {
        const int column = cell % (rooms_across + 1);
        const int row = cell / (rooms_across + 1);
        const Position corner{column * double{room_width}, 0, row * double{room_width}};
        for (const auto& [along, line, place] : {std::tuple(unit_x, row, column), std::tuple(unit_z, column, row)}) {
            const Vec3 thick = cross(along, unit_y) * 0.15f;
            const auto add_wall = [&, along = along](float from, float to, float bottom) {
                scene.add_block(corner + along * from - abs_each(thick) + unit_y * bottom,
                                corner + along * to + abs_each(thick) + unit_y * 6.0f);
            };
            const float door = random.between(1, 4);
            const float width = line % rooms_across == 0 ? 0.0f : random.between(1.5f, 3.5f);
            if (place < rooms_across) {
                add_wall(0, door, 0);
                add_wall(door + width, room_width, 0);
                add_wall(door - 0.1f, door + width + 0.1f, random.between(2.1f, 3));
            }
        }
        if (column < rooms_across && row < rooms_across) {
            const auto somewhere = [&] { return corner + Vec3{random.between(1, 7), 3, random.between(1, 7)}; };
            if (const float height = random.between(2.2f, 8); height < 6.0f) {
                scene.add_block(corner + unit_y * height, corner + Vec3{room_width, 6.5f, room_width});
            }
            const Position pillar = somewhere();
            scene.add_box(pillar, {1, 6, 0.8f}, yaw(random.between(0, 90)));
            scene.add_box(somewhere(), {0.05f, 6, 0.05f});
        }
    }
}

/// Someone who runs about at up to 5 m/s, turns away from walls, and now and then swings the view or aims.
struct Wanderer {
    Random random;
    Position feet{};
    Vec3 velocity{};
    Vec3 goal = unit_x;
    Quat facing{};
    Vec2 look{};
    bool aims = false;
    bool other_shoulder = false;
    std::uint32_t favourite = 0;

    void enter(const World& world) {
        do {
            feet = to_position({random.between(1, 23), 0, random.between(1, 23)});
        } while (deepest_overlap(world, feet, person));
    }

    void step(const World& world) {
        velocity = move_toward(velocity, goal, 30 * dt);
        const std::optional<Hit> wall = cast_capsule(world, feet, person, velocity * (1.5f * dt));
        if (wall || random.chance(0.01f)) {
            goal = normalized(flatten(random.direction(), unit_y)) * 5.0f;
        }
        velocity = wall ? Vec3{} : velocity;
        feet += velocity * dt;
        facing = normalized(mix(facing, look_rotation(goal, unit_y), 0.04f));
        if (random.chance(0.02f)) {
            look = random.chance(0.5f) ? Vec2{} : Vec2{random.between(-3, 3), random.between(-1, 1)} * dt;
        }
        aims = aims != random.chance(0.01f);
        other_shoulder = other_shoulder != random.chance(0.005f);
        favourite = random.chance(0.02f) ? random.below(6) : favourite;
    }
};

enum Kind : std::uint8_t { orbit, shoulder, lock_on, chase, volume, rail, eyes, director, kinds };
constexpr std::array kind_names{"orbit", "shoulder", "lock-on", "chase", "volume", "rail", "eyes", "director"};

/// The state of one camera of each kind.
struct CameraStates {
    std::array<OrbitState, 4> orbits{};
    ChaseState chaser{};
    State volumes{};
    RailState dolly{};
    DirectorState direction{};

    friend void visit_fields(CameraStates& states, FieldVisitor& field) {
        field({"orbits"}, states.orbits);
        field({"chaser"}, states.chaser);
        field({"volumes"}, states.volumes);
        field({"dolly"}, states.dolly);
        field({"direction"}, states.direction);
    }
};

class Cameras {
public:
    std::array<Shot, kinds> update_all(const Wanderer& player, const World& world, float seconds,
                                       CameraStates& states) const {
        const OrbitInput input{.target = player.feet, .look = player.look, .other_shoulder = player.other_shoulder};
        const Input follow{.target = player.feet, .body = person, .world = &world};
        std::array<Shot, kinds> shots{
            update(orbit_, input, world, seconds, states.orbits[0]),
            update(player.aims ? aim_preset() : orbit_, input, world, seconds, states.orbits[1]),
            update(LockOnSettings{}, {input, {12, 1.5, 12}}, world, seconds, states.orbits[2]),
            update(chase_, {{player.feet, player.facing}}, world, seconds, states.chaser),
            shot_of(update(volume_, follow, no_volumes_, seconds, states.volumes)),
            update(RailSettings{.max_speed = 10}, {player.feet}, rail_, world, seconds, states.dolly),
            update(OrbitSettings{.distance = 0}, input, world, seconds, states.orbits[3])};
        std::array<Candidate, eyes> cameras;
        for (std::uint32_t index = 0; index < cameras.size(); ++index) {
            cameras[index] = {index + 1, index == player.favourite ? 1 : 0, shots[index]};
        }
        shots[director] = update(director_, {cameras}, world, seconds, states.direction);
        return shots;
    }

private:
    OrbitSettings orbit_;
    ChaseSettings chase_{.orbit = {.distance = 5, .min_height = 0.5f}};
    Settings volume_{
        .offset = {0, 3, 5}, .focal_point = {0, 1.5f, 0}, .position_lag_speed = 12, .collision_test = true};
    VolumeSet no_volumes_;
    Rail rail_ = *Rail::through(std::array<Position, 4>{{{4, 3, 4}, {20, 2, 4}, {20, 4, 20}, {4, 2, 20}}}, true);
    DirectorSettings director_;
};

bool is_in_wall(const View& view, const World& world) {
    return std::ranges::any_of(corners_at(view, view.lens.near_plane), [&](const Position& corner) {
        return world.cast_ray({view.pose.position, corner - view.pose.position}, {}).has_value();
    });
}

/// The fraction of the screen on which a person at `feet` is drawn, by a grid of rays.
float fraction_filled(const View& view, const Position& feet, const World& figure) {
    constexpr int rays = 7;
    int hits = 0;
    for (int index = 0; index < rays * rays; ++index) {
        const auto across = [](int at) { return (2.0f * static_cast<float>(at) + 1.0f) / rays - 1.0f; };
        const Vec3 travel = point_at(view, {across(index % rays), across(index / rays)}, 3.0f) - view.pose.position;
        hits += figure.cast_ray({to_position(view.pose.position - feet), travel}, {}) ? 1 : 0;
    }
    return static_cast<float>(hits) / (rays * rays);
}

bool is_on_screen(const View& view, const Position& point) {
    const Vec2 seen = to_screen(view, point).value_or(Vec2{9, 9});
    return std::max(std::abs(seen.x), std::abs(seen.y)) < 1.0f;
}

bool shows_person(const View& view, const Position& feet) {
    const Vec3 side = right_of(view.pose.rotation) * person.radius;
    const auto shows = [&](Vec3 part) { return is_on_screen(view, feet + part); };
    return shows(person.b + side) || shows(person.b - side) || shows(unit_y);
}

void check_shot(int kind, const Shot& shot, const Wanderer& player, const World& world, const World& figure) {
    ASSERT_FALSE(is_in_wall(shot, world)) << "in a wall";
    if (kind == eyes || shot.target_opacity < 1.0f) {
        return;
    }
    ASSERT_TRUE(shows_person(shot, player.feet)) << "off the screen";
    const bool is_close = distance(shot.pose.position, player.feet) < 2.5f;
    ASSERT_LT(is_close ? fraction_filled(shot, player.feet, figure) : 0.0f, 0.5f) << "filled by the target";
    const std::optional<Hit> cover = world.cast_ray({*shot.focus, shot.pose.position - *shot.focus}, {});
    ASSERT_TRUE(!cover || shot.occluders.contains(cover->body)) << "hidden, and not reported";
}

using Houses = test::BackendTest;
GAMBOL_ON_EVERY_BACKEND(Houses);

TEST_P(Houses, NoCameraEntersAWallLosesTheTargetOrJumpsWithoutACut) {
    const StaticWorld open_air;
    StaticWorld figure;
    ASSERT_TRUE(figure.add({CapsuleShape{0.3f, 1.8f}, {{0, 0.9, 0}}}));
    const Cameras all{};
    const int seeds = std::getenv("GAMBOL_SOAK") != nullptr ? 100 : 2;
    for (int seed = 0; seed < seeds; ++seed) {
        test::Scene house(GetParam());
        Wanderer player{{static_cast<std::uint64_t>(seed) * 3 + static_cast<std::uint64_t>(GetParam())}};
        build_house(player.random, house);
        player.enter(house.world());
        // The same cameras with no walls say how far each is meant to move.
        CameraStates states;
        CameraStates free_states;
        std::array<Shot, kinds> last;
        std::array<Shot, kinds> free_last;
        for (int step = 0; step < 500; ++step, player.step(house.world())) {
            const std::array shots = all.update_all(player, house.world(), dt, states);
            const std::array free_shots = all.update_all(player, open_air, dt, free_states);
            for (int kind = 0; kind < kinds; ++kind) {
                const auto where = [&] { return testing::Message() << kind_names[kind] << ' ' << seed << ' ' << step; };
                ASSERT_NO_FATAL_FAILURE(check_shot(kind, shots[kind], player, house.world(), figure)) << where();
                const float meant = distance(free_shots[kind].pose.position, free_last[kind].pose.position);
                ASSERT_TRUE(shots[kind].cut ||
                            distance(shots[kind].pose.position, last[kind].pose.position) < meant + 0.5f)
                    << where() << " jumped by " << distance(shots[kind].pose.position, last[kind].pose.position);
                ASSERT_EQ(free_shots[kind].cut, step == 0) << where();
            }
            last = shots;
            free_last = free_shots;
        }
    }
}

// The test above would pass a camera that set `cut` all the time.
TEST(House, CutsAreRareAndEachIsARealJump) {
    constexpr int seeds = 6;
    constexpr int steps = 900;
    const Cameras all{};
    std::array<int, kinds> cuts{};
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        test::Scene house;
        Wanderer player{{seed}};
        build_house(player.random, house);
        player.enter(house.world());
        CameraStates states;
        std::array last = all.update_all(player, house.world(), dt, states);
        for (int step = 0; step < steps; ++step) {
            player.step(house.world());
            const std::array shots = all.update_all(player, house.world(), dt, states);
            for (int kind = 0; kind < kinds; ++kind) {
                cuts[kind] += shots[kind].cut ? 1 : 0;
                // A director also passes on the cut of a camera that has only a small part in its blend.
                const float moved = distance(shots[kind].pose.position, last[kind].pose.position);
                ASSERT_TRUE(!shots[kind].cut || moved > 24 * dt || kind == director)
                    << kind_names[kind] << ' ' << seed << ' ' << step;
            }
            last = shots;
        }
    }
    for (int kind = 0; kind < kinds; ++kind) {
        // The rail runs through walls, and the director changes its camera about once a second, often to that one.
        constexpr std::array<int, kinds> most{1, 3, 1, 1, 1, 15, 0, 20};
        EXPECT_LE(cuts[kind], most[kind]) << kind_names[kind];
        RecordProperty(kind_names[kind], cuts[kind]);
    }
}

struct OrbitRecord {
    int cuts = 0;
    int leaps = 0;              ///< Moves of over a metre in one frame.
    int occluded = 0;           ///< Frames in which anything hides the focus.
    int longest_occlusion = 0;  ///< Frames.
    float mean_boom = 0.0f;     ///< m
};

constexpr int orbit_steps = 1200;

OrbitRecord record_orbit(const OrbitSettings& settings, int seeds) {
    OrbitRecord record;
    for (int seed = 0; seed < seeds; ++seed) {
        test::Scene house;
        Wanderer player{{static_cast<std::uint64_t>(seed)}};
        build_house(player.random, house);
        player.enter(house.world());
        OrbitState state;
        Position last = update(settings, {player.feet}, house.world(), dt, state).pose.position;
        int occlusion = 0;
        for (int step = 0; step < orbit_steps; ++step) {
            player.step(house.world());
            const Shot shot = update(settings, {.target = player.feet, .look = player.look}, house.world(), dt, state);
            const Position eye = shot.pose.position;
            occlusion = house.world().cast_ray({eye, *shot.focus - eye}, {}) ? occlusion + 1 : 0;
            record.cuts += shot.cut ? 1 : 0;
            record.leaps += distance(eye, std::exchange(last, eye)) > 1.0f ? 1 : 0;
            record.occluded += occlusion > 0 ? 1 : 0;
            record.longest_occlusion = std::max(record.longest_occlusion, occlusion);
            record.mean_boom += state.boom / static_cast<float>(seeds * orbit_steps);
        }
    }
    return record;
}

TEST(House, TheOrbitSeldomCutsYetKeepsItsDistanceAndTheTargetInSight) {
    const int seeds = std::getenv("GAMBOL_SOAK") != nullptr ? 360 : 6;
    const OrbitRecord smooth = record_orbit({}, seeds);
    const OrbitRecord cutting = record_orbit({.max_slide = 0.0f}, seeds);
    RecordProperty("cuts", std::to_string(smooth.cuts) + " against " + std::to_string(cutting.cuts));
    RecordProperty("leaps", std::to_string(smooth.leaps) + " against " + std::to_string(cutting.leaps));
    RecordProperty("boom", std::to_string(smooth.mean_boom) + " against " + std::to_string(cutting.mean_boom));
    const int minutes = seeds * orbit_steps / 3600;
    EXPECT_GT(cutting.leaps, 5 * minutes) << "the houses are a real test";
    EXPECT_LE(smooth.cuts, minutes / 5);
    EXPECT_LE(smooth.leaps, minutes / 20);
    EXPECT_LT(smooth.occluded, seeds * orbit_steps / 200);
    EXPECT_LT(smooth.longest_occlusion, 30);
    EXPECT_GT(smooth.mean_boom, 0.85f * cutting.mean_boom) << "it does not simply stay close";
}

TEST(House, AnAimingCameraKeepsTheBodyOnScreenHoweverLittleRoomItHas) {
    int cramped = 0;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        test::Scene house;
        Wanderer player{{seed}};
        build_house(player.random, house);
        player.enter(house.world());
        OrbitState state;
        for (int step = 0; step < orbit_steps; ++step, player.step(house.world())) {
            const OrbitInput input{.target = player.feet, .look = player.look, .other_shoulder = player.other_shoulder};
            const Shot shot = update(aim_preset(), input, house.world(), dt, state);
            ASSERT_TRUE(shot.target_opacity < 1.0f || shows_person(shot, player.feet)) << seed << ' ' << step;
            cramped += shot.target_opacity == 1.0f && state.boom < 1.5f ? 1 : 0;
        }
    }
    EXPECT_GT(cramped, 300);
}

TEST(House, EveryCameraRollsBackThroughACopyOrASnapshotAndAllocatesNothing) {
    static_assert(std::is_trivially_copyable_v<CameraStates>);
    test::Scene house;
    Wanderer player{{4}};
    build_house(player.random, house);
    player.enter(house.world());
    const Cameras all{};
    CameraStates states;
    const auto play = [&](Wanderer& who, CameraStates& state) {
        std::uint64_t hash = 0;
        for (int step = 0; step < 25; ++step, who.step(house.world())) {
            for (const Shot& shot : all.update_all(who, house.world(), dt, state)) {
                hash = hash_fields(View{shot}, hash + (shot.cut ? 1 : 0));
            }
        }
        return hash;
    };
    for (int round = 0; round < 16; ++round) {
        Wanderer again = player;
        CameraStates restored;
        ASSERT_TRUE(test::succeeded(load_snapshot(save_snapshot(states), restored)));
        std::uint64_t first = 0;
        EXPECT_EQ(test::count_allocations([&] { first = play(player, states); }), 0U);
        EXPECT_EQ(play(again, restored), first);
        EXPECT_EQ(first_difference(states, restored), std::nullopt);
    }
}

TEST(House, ACameraRoundsACornerByTheSameWayAtAnyFrameRate) {
    Random random{8};
    for (int trial = 0; trial < 6; ++trial) {
        test::Scene corner;
        corner.add_block({0, 0, random.between(1.5f, 3)}, {20, 6, 20});
        const double start = -random.between(2, 3);
        const double speed = random.between(2, 5);
        const auto way_at = [&](int rate) {
            std::vector<Position> way;
            OrbitState state = start_orbit(-unit_z);
            for (int step = 0; step <= 4 * rate; ++step) {
                const OrbitInput input{.target = {std::min(start + speed * step / rate, 3.0), 0, 0}};
                const Shot shot =
                    update(OrbitSettings{}, input, corner.world(), 1.0f / static_cast<float>(rate), state);
                if (step % (rate / 30) == 0) {
                    way.push_back(shot.pose.position);
                }
            }
            return way;
        };
        const std::vector<Position> fine = way_at(240);
        for (const int rate : {30, 60, 90, 150}) {
            const std::vector<Position> way = way_at(rate);
            for (std::size_t index = 0; index < way.size(); ++index) {
                ASSERT_TRUE(test::within(0.08f, way[index], fine[index])) << trial << ' ' << rate << ' ' << index;
            }
            EXPECT_TRUE(test::within(1e-3f, way.back(), fine.back()));
        }
    }
}

TEST(House, EveryCameraGivesAFiniteViewForAnyInput) {
    test::Scene house;
    Wanderer player{{5}};
    build_house(player.random, house);
    const Cameras all{};
    CameraStates states;
    const std::array numbers{0.0f, 0.0f, 0.0f, 1.0f, -1.0f, 1e-20f, 1e6f, 1e30f, NAN, INFINITY};
    const auto any = [&] { return numbers[player.random.below(numbers.size())]; };
    for (int step = 0; step < 500; ++step) {
        player.feet = {any(), 0, any()};
        player.facing = {any(), any(), 0, any()};
        player.look = {any(), any()};
        player.favourite = player.random.below(6);
        for (const Shot& shot : all.update_all(player, house.world(), any(), states)) {
            ASSERT_TRUE(is_finite(shot.pose) && std::isfinite(shot.lens.fov + shot.target_opacity)) << step;
        }
    }
}

}  // namespace
}  // namespace gambol::camera
