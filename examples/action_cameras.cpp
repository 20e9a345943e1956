// A player aims over the shoulder and locks on to an enemy, and a director blends to a rail. A craft has a chase
// camera.

#include <cstdio>

// [aim]
#include <gambol/camera.hpp>
// [/aim]

using namespace gambol;

namespace {

constexpr float dt = 1.0f / 60;
constexpr int frames = 120;
constexpr Position feet{};

bool is_on_screen(const camera::View& view, const Position& point) {
    const std::optional<Vec2> seen = to_screen(view, point);
    return seen && std::abs(seen->x) < 1 && std::abs(seen->y) < 1;
}

bool aims_over_cover() {
    StaticWorld world;
    const Result<BodyId> target = world.add({BoxShape{{4, 4, 1}}, {{0, 2, -20}}});
    const Result<BodyId> cover = world.add({BoxShape{{4, 1.4f, 0.2f}}, {{0, 0.7, -2}}});
    camera::OrbitState orbit = camera::start_orbit({0, 0, -1}, unit_y, 0.0f);
    const Position muzzle = feet + Vec3{0, 1.2f, -0.4f};
    const bool on_left = true;
    bool stopped_by_cover = false;
    for (int frame = 0; frame < frames; ++frame) {
        const bool aiming = frame > 10;
        // [aim]
        const camera::OrbitSettings settings = aiming ? camera::aim_preset() : camera::OrbitSettings{};
        const camera::Shot shot = update(settings, {.target = feet, .other_shoulder = on_left}, world, dt, orbit);
        const camera::Aim aim = find_aim(shot, {.muzzle = muzzle}, world);
        const BodyId struck = aim.blocked ? aim.blocked->body : aim.body;
        // [/aim]
        stopped_by_cover = target && cover && aim.body == *target && struck == *cover;
    }
    std::printf("the crosshair is on the target, and the muzzle is %s\n", stopped_by_cover ? "behind cover" : "clear");
    return stopped_by_cover;
}

bool locks_on() {
    const StaticWorld world;
    const Position enemy{8, 3, 5};
    camera::OrbitState orbit = camera::start_orbit({0, 0, -1});
    bool framed = false;
    for (int frame = 0; frame < frames; ++frame) {
        const bool locked = frame > 10;
        // [lock-on]
        const camera::OrbitInput input{.target = feet};
        const camera::Shot shot = locked ? update(camera::LockOnSettings{}, {input, enemy}, world, dt, orbit)
                                         : update(camera::OrbitSettings{}, input, world, dt, orbit);
        // [/lock-on]
        framed = is_on_screen(shot, enemy) && is_on_screen(shot, feet + unit_y);
    }
    std::printf("the player and the enemy are %s\n", framed ? "both in view" : "not both in view");
    return framed;
}

bool chases() {
    const StaticWorld world;
    Pose craft;
    // [chase]
    const camera::ChaseSettings settings{.mode = camera::ChaseMode::attitude};
    camera::ChaseState chase = camera::start_chase(craft.rotation);
    // [/chase]
    bool behind = true;
    for (int frame = 0; frame < frames; ++frame) {
        craft = {to_world(craft, Vec3{0, 0, -20 * dt}), craft.rotation * from_rotation_vector({dt, 0, dt})};
        // [chase]
        // Once a drawn frame:
        const camera::Shot shot = update(settings, {.craft = craft}, world, dt, chase);
        // [/chase]
        behind = behind && to_local(craft, shot.pose.position).z > 5 && is_on_screen(shot, craft.position);
    }
    std::printf("the camera %s behind the craft\n", behind ? "stayed" : "did not stay");
    return behind;
}

bool blends_to_a_rail() {
    const StaticWorld world;
    camera::OrbitState orbit = camera::start_orbit({0, 0, -1});

    // [rail]
    const std::array<Position, 3> points{{{-10, 3, -4}, {0, 4, -8}, {10, 3, -4}}};
    const Result<camera::Rail> rail = camera::Rail::through(points);
    camera::RailState dolly;
    // [/rail]
    // [director]
    enum : std::uint32_t { player = 1, cutscene = 2 };
    const camera::DirectorSettings direction{.blends = {{.from = player, .to = cutscene, .time = 1.5f}}};
    camera::DirectorState director;
    // [/director]

    Position eye;
    for (int frame = 0; rail && frame < frames; ++frame) {
        const bool in_cutscene = frame > 10;
        const camera::Shot orbit_shot = update(camera::OrbitSettings{}, {.target = feet}, world, dt, orbit);
        // [rail]
        // Once a drawn frame:
        const camera::Shot rail_shot = update(camera::RailSettings{}, {.target = feet}, *rail, world, dt, dolly);
        // [/rail]
        // [director]
        // Once a drawn frame, after the cameras themselves:
        const camera::Candidate cameras[] = {{player, 0, orbit_shot}, {cutscene, in_cutscene ? 1 : -1, rail_shot}};
        const camera::Shot shot = update(direction, {cameras}, world, dt, director);
        // [/director]
        eye = shot.pose.position;
    }
    const bool on_rail = rail && distance(eye, rail->at(dolly.distance)) < 0.001f;
    std::printf("the view ends %s the rail\n", on_rail ? "on" : "off");
    return on_rail && director.live == cutscene;
}

}  // namespace

int main() { return aims_over_cover() && locks_on() && chases() && blends_to_a_rail() ? 0 : 1; }
