// [world]
#include <cstdio>

#include <gambol/camera.hpp>
#include <gambol/character.hpp>
#include <gambol/input.hpp>

using namespace gambol;

Result<StaticWorld> make_level() {
    const ColliderDescription boxes[] = {
        {.shape = BoxShape{{40, 1, 40}}, .pose = {{0, -0.5, 0}}},      // The floor, with its top at y = 0.
        {.shape = BoxShape{{6, 0.3f, 8}}, .pose = {{0, 0.15, -6}}},    // A step, low enough to walk up.
        {.shape = BoxShape{{6, 1.1f, 4}}, .pose = {{0, 0.55, -8}}},    // A platform, which takes a jump.
        {.shape = BoxShape{{6, 3.5f, 1}}, .pose = {{0, 1.75, -10.5}}}  // A wall behind it.
    };
    StaticWorld world;
    for (const ColliderDescription& box : boxes) {
        if (const Result<BodyId> added = world.add(box); !added) {
            return added.error();
        }
    }
    return world;
}
// [/world]

// [actions]
input::InputMap make_controls() {
    using enum input::Control;
    input::InputMap map{
        .actions = {{"move", input::ActionKind::axis_2d}, {"look", input::ActionKind::axis_2d}, {"jump"}},
        .contexts = {{.name = "on_foot",
                      .bindings = {{.action = "move", .control = pad_left_stick, .dead_zone = 0.15f},
                                   {.action = "look", .control = mouse_motion, .scale = {0.003f, 0.003f}},
                                   {.action = "jump", .control = key_space},
                                   {.action = "jump", .control = pad_south}}}}};
    input::bind_directions("move", {key_w, key_a, key_s, key_d}, map.contexts[0]);
    return map;
}
// [/actions]

// [player]
struct Player {
    character::Settings settings{.walk_speed = 3.0f};
    character::State state{};
    character::Cache cache{};
    input::Mapper controls{make_controls()};
    Interpolated<Pose> drawn{};
    camera::OrbitState orbit = camera::start_orbit({0, 0, -1});
};

void tick(const World& world, float dt, Player& player) {
    player.controls.step(dt);
    const Vec2 stick = player.controls["move"].value;
    const character::Input input{.move = camera::view_relative(player.orbit.heading, unit_y, stick),
                                 .jump = player.controls["jump"].pressed()};

    EventBuffer<character::Event> events;
    character::step(player.settings, input, world, dt, player.state, player.cache, events);
    for (const character::Event& event : events) {
        std::printf("%s\n", std::string(name_of(event.type)).c_str());
    }
    player.drawn.push(visual_pose(player.state));
}
// [/player]

// [frame]
struct Picture {
    Pose body{};
    camera::View view{};
};

Picture run_frame(const World& world, double seconds, ClockState& clock, Player& player) {
    const ClockFrame frame = advance({.rate = 60}, seconds, clock);
    for (int step = 0; step < frame.steps; ++step) {
        tick(world, frame.dt, player);
    }
    const Pose body = player.drawn.at(frame.blend);
    // [/frame]
    // [camera]
    const camera::OrbitSettings rig{.distance = 4.0f, .pivot_height = 1.2f};
    const camera::OrbitInput follow{
        .target = body.position, .look = player.controls.take_motion("look"), .aspect = 16.0f / 9};
    return {body, camera::update(rig, follow, world, frame.elapsed, player.orbit)};
}
// [/camera]

// [draw]
void draw(StaticWorld scene, const Picture& picture) {
    const Result<BodyId> figure = scene.add({CapsuleShape{0.3f, 1.8f}, {to_world(picture.body, Vec3{0, 0.9f, 0})}});
    const Position eye = picture.view.pose.position;
    for (int row = 0; row < 18; ++row) {
        for (int column = 0; column < 64; ++column) {
            const Vec2 screen{static_cast<float>(column - 32) / 32, static_cast<float>(9 - row) / 9};
            const std::optional<Hit> hit = scene.cast_ray({eye, point_at(picture.view, screen, 30) - eye}, {});
            const char* shades = hit && hit->point.y > 0.01 ? "-#" : "..";  // For a top, and for a side.
            const bool is_figure = hit && figure && hit->body == *figure;
            std::putchar(is_figure ? '@' : hit ? shades[hit->normal.y > 0.5f ? 0 : 1] : ' ');
        }
        std::putchar('\n');
    }
}
// [/draw]

// [main]
void poll_devices(int frame, input::Mapper& controls) {
    using enum input::Control;
    controls.feed(key_w, frame < 400 ? 1.0f : 0.0f);
    controls.feed(key_space, frame == 230 ? 1.0f : 0.0f);
    controls.feed(mouse_motion, Vec2{frame >= 450 ? -2.0f : 0.0f, 0});
}

int main() {
    const Result<StaticWorld> world = make_level();
    if (!world) {
        std::fprintf(stderr, "%s\n", world.error().message.c_str());
        return 1;
    }
    Player player;
    ClockState clock;
    Picture picture;
    for (int frame = 0; frame < 576; ++frame) {  // Four seconds at 144 Hz.
        poll_devices(frame, player.controls);
        picture = run_frame(*world, 1.0 / 144, clock, player);
    }
    draw(*world, picture);

    const bool on_platform = is_grounded(player.state) && picture.body.position.y > 1.0;
    const bool camera_swung = picture.view.pose.position.x > 2.0;
    return on_platform && camera_swung ? 0 : 1;
}
// [/main]
