#include "vr/wearer.hpp"

#include "stage/vr_support.hpp"

namespace gambol::test {

Wearer::Wearer(const Outfit& outfit)
    : Scene(outfit.backend),
      dt(1.0f / static_cast<float>(outfit.rate)),
      physical(outfit.mode == vr::LocomotionMode::physical),
      dynamics(outfit.pushed_by_game ? nullptr : app::make_dynamics(stage())) {
    settings.locomotion_mode = outfit.mode;
}

void Wearer::start(const Position& position, float yaw) {
    player.reset();
    Result<vr::Player> made = vr::Player::create(settings, world(), dynamics.get(), {position, yaw});
    ASSERT_TRUE(succeeded(made));
    player.emplace(std::move(*made));
    run(0.2f);
    events.clear();
}

void Wearer::retune() { EXPECT_TRUE(succeeded(player->set_settings(settings))); }
void Wearer::describe(const vr::ObjectTraits& traits) { EXPECT_TRUE(succeeded(player->describe(traits))); }

void Wearer::step() {
    EventBuffer<vr::Event, 64> happened;
    const float game_dt = player->before_physics(input, dt, happened);
    app::apply_pushes(*player, stage());
    stage().step(game_dt);
    player->after_physics(happened);
    app::apply_pushes(*player, stage());
    events.insert(events.end(), happened.begin(), happened.end());
    input.commands = {};
    input.tracking.recentered = false;
}

void Wearer::run(float seconds, const Watch& watch) { move({}, {}, seconds, watch); }

bool Wearer::run_until(float seconds, const std::function<bool()>& done) {
    for (long left_over = std::lround(seconds / dt); left_over > 0 && !done(); --left_over) {
        step();
    }
    return done();
}

void Wearer::move(std::initializer_list<Vec3*> points, Vec3 offset, float seconds, const Watch& watch) {
    const long steps = std::max(std::lround(seconds / dt), 1L);
    for (long index = 0; index < steps; ++index) {
        for (Vec3* point : points) {
            *point += offset / static_cast<float>(steps);
        }
        step();
        if (watch) {
            watch();
        }
    }
}

void Wearer::reach(Side side, const Position& point) {
    Vec3& controller = input.tracking.hands[side].position;
    move({&controller}, to_local(state().play_space, point) - controller, 0.3f);
    run(0.1f);
}

void Wearer::take(Side side, const Position& point) {
    reach(side, point);
    controls.hands[side].grip = 1.0f;
    step();
}

BodyId Wearer::hold_crate(float mass, Vec3 size) {
    const BodyId crate = add_crate(hand().pose.position, size, mass, grabbable);
    right_controls.grip = 1.0f;
    run(0.4f);
    EXPECT_EQ(hand().hold.body, crate);
    return crate;
}

void Wearer::tap(bool& button, float seconds) {
    button = true;
    run(seconds);
    button = false;
    step();
}

float Wearer::jump_height(float press) {
    const double ground = state().feet.y;
    Extent feet;
    controls.jump = true;
    run(press / state().time_scale, [&] { feet.add(state().feet.y - ground); });
    controls.jump = false;
    run_until(3.0f / state().time_scale, [&] {
        feet.add(state().feet.y - ground);
        return !state().flags.jumping;
    });
    step();
    return feet.high;
}

BodyId Wearer::add_ramp(float angle_in_degrees, const Surface& surface) {
    const Quat tilt = from_axis_angle(unit_x, radians(angle_in_degrees));
    return add_box(to_position(up_of(tilt) * -0.5f), {20.0f, 1.0f, 80.0f}, tilt, surface);
}

void Wearer::hang(Tags tags) {
    add_block({-1.0, 1.98, -0.42}, {1.0, 2.02, -0.38}, {.tags = tags});
    take(Side::left, {-0.25, 2.0, -0.3});
    take(Side::right, {0.25, 2.0, -0.3});
    move({&left, &right}, unit_y * -0.3f, 0.5f);
    run(0.3f);
}

std::vector<vr::Event> Wearer::all(EventType type) const {
    std::vector<vr::Event> found;
    std::ranges::copy_if(events, std::back_inserter(found), [&](const vr::Event& event) { return event.type == type; });
    return found;
}

bool is_soaking() { return std::getenv("GAMBOL_SOAK") != nullptr; }

std::vector<Outfit> outfits(std::initializer_list<int> rates, bool logical_too) {
    std::vector<Outfit> list;
    for (const app::Backend backend : app::built_backends()) {
        for (const int rate : rates) {
            // The rig costs several times as much on Bullet, so only a soak runs it at every rate there.
            const bool wanted = backend == app::Backend::jolt || rate == Outfit{}.rate || is_soaking();
            if (backend != app::Backend::static_world && wanted) {
                list.push_back({.backend = backend, .rate = rate});
            }
        }
        if (logical_too) {
            list.push_back({.backend = backend,
                            .mode = vr::LocomotionMode::logical,
                            .pushed_by_game = backend != app::Backend::jolt});
        }
    }
    return list;
}

std::string outfit_name(const testing::TestParamInfo<Outfit>& info) {
    const Outfit& outfit = info.param;
    const std::string backend(name_of(outfit.backend));
    return outfit.mode == vr::LocomotionMode::physical ? "rig_" + backend + "_" + std::to_string(outfit.rate)
                                                       : "logical_" + backend;
}

}  // namespace gambol::test
