#include "games/ship/game.hpp"

#include <algorithm>
#include <bit>

#include <gambol/core/easing.hpp>
#include <gambol/core/portable_math.hpp>

namespace gambol::app {
namespace ship {
namespace {

using character::Mode;

constexpr float steer_rate = radians(90.0f);
constexpr float roll_rate = radians(110.0f);
constexpr float fold_seconds = 0.8f;
/// m. The whole ship is through a bulkhead once its centre is this far past.
constexpr double through = 3.0;
/// m. The ship starts this far above a level's start.
constexpr float launch_height = 1.2f;
constexpr std::array moment_names{"level-slot", "upright-slot", "tilted-slot", "door", "landing",
                                  "stairs",     "corner",       "nest",        "nest"};

input::InputMap bindings() {
    using enum Control;
    using input::ActionKind;
    constexpr Vec2 back{-1.0f, -1.0f};
    input::InputMap map = player_bindings();
    map.actions.insert(map.actions.end(), {{"fly", ActionKind::axis_2d},
                                           {"steer", ActionKind::axis_2d},
                                           {"rise", ActionKind::axis_1d},
                                           {"roll", ActionKind::axis_1d},
                                           {"boost"},
                                           {"fold"},
                                           {"land"},
                                           {"outline"},
                                           {"respawn"}});
    input::Context flight{.name = "flight",
                          .bindings = {stick_binding("fly", pad_left_stick),
                                       stick_binding("steer", pad_right_stick),
                                       {"steer", mouse_motion},
                                       {"rise", key_space},
                                       {.action = "rise", .control = key_c, .scale = back},
                                       {"rise", pad_right_trigger},
                                       {.action = "rise", .control = pad_left_trigger, .scale = back},
                                       {"roll", key_q},
                                       {.action = "roll", .control = key_e, .scale = back},
                                       {"roll", pad_left_shoulder},
                                       {.action = "roll", .control = pad_right_shoulder, .scale = back},
                                       {"boost", key_left_shift},
                                       {"boost", pad_east},
                                       {"fold", key_f},
                                       {"fold", pad_west},
                                       {"land", key_l},
                                       {"land", pad_south}}};
    bind_directions("fly", wasd_keys, flight);
    bind_directions("steer", arrow_keys, flight);
    map.contexts.push_back(std::move(flight));
    map.contexts.push_back(
        {.name = "always",
         .bindings = {{"outline", key_b}, {"outline", pad_north}, {"respawn", key_r}, {"respawn", pad_back}}});
    return map;
}

void place(const Pose& pose, Mode mode, Actor& actor) {
    actor.state = {.pose = pose, .mode = mode};
    actor.before = pose;
}

}  // namespace

ShipGame::ShipGame() : controls_(bindings()) {
    controls_.mapper.set_active("on_foot", false);
    controls_.camera.distance = 6.5f;
    controls_.camera.pivot_height = 1.0f;
    place({creature_start}, Mode::walking, creature_);
}

Result<std::unique_ptr<Game>> ShipGame::make(const GameOptions& options) {
    auto game = std::make_unique<ShipGame>();
    if (options.level.empty()) {
        game->station_ = build_station(*game->stage_);
    } else if (Result<StagedLevel> level = stage_level(options.level, {}, *game->stage_)) {
        game->level_ = *std::move(level);
    } else {
        return level.error();
    }
    game->respawn();
    return std::unique_ptr<Game>(std::move(game));
}

void ShipGame::carry_on_from(const Game& before) {
    const auto& last = static_cast<const ShipGame&>(before);
    set_goal(last.goal_);
    Actor& body = steered();
    body.settings.parts = last.actor().settings.parts;
    body.bend = last.actor().bend;
    body.uses_one_capsule = last.actor().uses_one_capsule;
    place(last.actor().state.pose, last.actor().state.mode == Mode::flying ? Mode::flying : Mode::falling, body);
    wants_folded_ = last.wants_folded_;
    chase_ = last.chase_;
    controls_.take_view_of(last.controls_);
}

void ShipGame::step(const Devices& /*devices*/, float dt, Feedback& feedback) {
    timer_.step(dt);
    stage_->step(dt);
    if (!level_) {
        crowd_.place(0, ship_.settings, ship_.state);
        crowd_.place(1, creature_.settings, creature_.state);
    }
    crowd_.index();
    ship_.before = visual_pose(ship_.state);
    creature_.before = visual_pose(creature_.state);

    character::Input input = controls_.read(actor().state, dt);
    if (on_foot()) {
        input.crouch = false;
        follow_slope(dt);
    } else {
        input = read_flight(dt);
        fold_wings(dt, feedback);
        feedback.hold(1, varied(sounds::engine, 0.8f + thrust_, 0.4f + thrust_));
    }
    if (controls_.mapper["outline"].pressed()) {
        swap_outline(feedback);
    }
    input.self = self();
    move(input, dt, feedback);
    if (!level_ && distance(actor().state.pose.position, goal_place()) < 2.6f) {
        feedback.moment(moment_names[static_cast<std::size_t>(goal_)]);
    }
    if (level_) {
        follow_level_rules(feedback);
    } else if (has_reached_goal()) {
        take_next_goal(feedback);
    }
    if (controls_.mapper["respawn"].pressed()) {
        respawn();
        feedback.respawn();
    }
    sparks_.step(dt);
}

character::Input ShipGame::read_flight(float dt) {
    const input::Mapper& mapper = controls_.mapper;
    const bool flies = ship_.state.mode == Mode::flying;
    character::Input input;
    if (mapper["land"].pressed()) {
        input.mode = flies ? Mode::falling : Mode::flying;
    }
    const Vec2 stick = flies ? mapper["fly"].value : Vec2{};
    thrust_ = move_toward(thrust_, saturate(stick.y) * (mapper["boost"].down() ? 1.0f : 0.6f), 3.0f * dt);
    if (!flies) {
        spin_ = {};
        return input;
    }

    // The mouse gives an angle, which is applied over a few steps. Sticks and keys give a rate.
    mouse_turn_ += mapper["steer"].motion * radians(controls_.look.mouse_speed);
    const Vec2 by_mouse = mouse_turn_ * lag_fraction(14.0f, dt);
    mouse_turn_ -= by_mouse;
    const float pitch_sign = controls_.look.invert_y ? -1.0f : 1.0f;
    const auto about_axes = [&](Vec2 steer) { return Vec3{pitch_sign * steer.y, -steer.x, 0.0f}; };
    const Vec3 wanted = about_axes(mapper["steer"].value * steer_rate) + unit_z * (mapper["roll"].value.x * roll_rate);
    spin_ = move_toward(spin_, wanted, radians(600.0f) * dt);

    const Quat attitude = ship_.state.pose.rotation;
    input.move = rotate(attitude, clamp_length({stick.x, mapper["rise"].value.x, -stick.y}, 1.0f));
    input.turn = rotate(attitude, spin_ + about_axes(by_mouse / dt));
    input.sprint = mapper["boost"].down();
    return input;
}

bool ShipGame::reshape(float bend, bool uses_one_capsule, float max_push) {
    Actor& body = steered();
    const mover::Parts parts = on_foot() ? creature_parts(bend) : ship_parts(bend);
    if (!set_parts(uses_one_capsule ? mover::Parts{bounding_capsule(parts)} : parts,
                   {.max_push = max_push, .self = self()}, crowd_, body.settings, body.state, *body.cache)) {
        return false;
    }
    body.bend = bend;
    body.uses_one_capsule = uses_one_capsule;
    return true;
}

void ShipGame::fold_wings(float dt, Feedback& feedback) {
    if (controls_.mapper["fold"].pressed()) {
        wants_folded_ = !wants_folded_;
        feedback.play(varied(sounds::whoosh, wants_folded_ ? 0.8f : 1.2f));
    }
    const float fold = move_toward(ship_.bend, wants_folded_ ? 1.0f : 0.0f, dt / fold_seconds);
    if (fold == ship_.bend) {
        return;
    }
    if (!reshape(fold, ship_.uses_one_capsule, 0.1f)) {
        notify("No room for the wings here");
    } else if (fold == 0.0f || fold == 1.0f) {
        feedback.count(wants_folded_ ? "folded" : "spread");
        feedback.play(sounds::click);
    }
}

/// A walking character stays upright, so the creature follows a slope by tilting its parts.
void ShipGame::follow_slope(float dt) {
    const auto ground_below = [&](float z) {
        const Position hip = to_world(creature_.state.pose, Vec3{0.0f, 0.8f, z});
        const std::optional<Hit> hit = world().cast_ray({hip, unit_y * -1.6f}, {});
        return hit ? hit->point.y : creature_.state.pose.position.y;
    };
    // The rays are three treads apart, so that stairs read as a steady slope.
    constexpr float reach = 0.9f;
    const auto rise = static_cast<float>(ground_below(-reach) - ground_below(reach));
    const float slope = is_grounded(creature_.state) ? portable::atan2(rise, 2.0f * reach) : 0.0f;
    const float pitch = move_toward(creature_.bend, slope, radians(60.0f) * dt);
    if (std::abs(pitch - creature_.bend) > 1e-4f) {
        reshape(pitch, creature_.uses_one_capsule, 0.1f);
    }
}

void ShipGame::swap_outline(Feedback& feedback) {
    if (reshape(actor().bend, !actor().uses_one_capsule, 0.5f)) {
        notify(actor().uses_one_capsule ? "One capsule around it all" : "A capsule for each part");
        feedback.count("outline_swapped");
        feedback.play(sounds::click);
    } else {
        notify("No room for one big capsule here");
        feedback.count("outline_refused");
        feedback.play(sounds::bump);
    }
}

void ShipGame::move(const character::Input& input, float dt, Feedback& feedback) {
    Actor& body = steered();
    const Vec3 velocity = body.state.velocity;
    EventBuffer<character::Event> events;
    const character::Output output = character::step(body.settings, input, crowd_, dt, body.state, *body.cache, events);
    for (const character::Event& event : events) {
        if (event.type == character::EventType::landed || event.type == character::EventType::jumped) {
            feedback.count(name_of(event.type));
            feedback.play(event.type == character::EventType::landed ? sounds::land : sounds::jump);
        }
    }
    if (on_foot()) {
        const float before = std::exchange(walked_, walked_ + length(flatten(body.state.velocity, unit_y)) * dt);
        if (is_grounded(body.state) && std::floor(before * 1.6f) != std::floor(walked_ * 1.6f)) {
            feedback.play(sounds::footstep);
        }
        return;
    }
    for (const mover::Contact& blocker : output.blockers) {
        if (body.state.mode != Mode::flying || (length(velocity) < 0.5f && spin_ == Vec3{})) {
            break;
        }
        sparks_.emit(blocker.point, {.count = 2,
                                     .velocity = blocker.normal * 2.0f,
                                     .spread = 4.0f,
                                     .lifetime = 0.4f,
                                     .start_radius = 0.04f,
                                     .end_radius = 0.01f,
                                     .start_color = palette::yellow,
                                     .blend = Blend::add,
                                     .stretch = 0.04f});
        if (timer_.seconds() > std::exchange(scraped_at_, timer_.seconds()) + 0.3) {
            const float force = saturate(0.3f - dot(velocity, blocker.normal) / 8.0f);
            feedback.count("scraped");
            feedback.play(varied(sounds::bump, 1.0f, force));
            feedback.rumble(force, 0.3f, 0.12f);
        }
    }
}

Position ShipGame::goal_place() const {
    switch (goal_) {
        case Goal::landing: return pad_center;
        case Goal::stairs: return stairs_top;
        case Goal::corner: return corner_center + unit_x * 2.0f;
        case Goal::nest:
        case Goal::done: return nest_center;
        default: return gates[static_cast<std::size_t>(goal_)].center;
    }
}

bool ShipGame::has_reached_goal() const {
    const character::State& state = actor().state;
    const Position& at = state.pose.position;
    switch (goal_) {
        case Goal::landing:
            return state.ground.body == station_.pad && up_of(state.pose.rotation).y > 0.9999f &&
                   length(state.velocity) < 0.1f;
        case Goal::stairs: return at.z < stairs_top.z && is_grounded(state);
        case Goal::corner: return at.z < corner_center.z + 1.0 && at.x > goal_place().x;
        case Goal::nest: return distance(at, nest_center) < 1.5f;
        case Goal::done: return false;
        default: return is_inside(at) && at.z < goal_place().z - through;
    }
}

void ShipGame::take_next_goal(Feedback& feedback) {
    feedback.collect("goal", static_cast<std::size_t>(goal_));
    set_goal(static_cast<Goal>(static_cast<int>(goal_) + 1));
    if (goal_ == Goal::stairs) {
        thrust_ = 0.0f;
        controls_.reset(creature_.state.pose, -0.45f);
    } else if (goal_ == Goal::done) {
        timer_.win(feedback);
    }
}

void ShipGame::set_goal(Goal goal) {
    goal_ = goal;
    controls_.mapper.set_active("flight", !on_foot());
    controls_.mapper.set_active("on_foot", on_foot());
}

void ShipGame::follow_level_rules(Feedback& feedback) {
    const character::State& state = actor().state;
    if (state.mode != Mode::flying && state.pose.position.y < level_->kill_height) {
        respawn();
        feedback.respawn();
    } else if (!on_foot() && is_grounded(state) && length(state.velocity) < 0.1f) {
        // The ship's origin is its middle, and the creature's is at its feet.
        const std::optional<Hit> below = world().cast_ray({state.pose.position, unit_y * -launch_height}, {});
        const Pose feet{below ? below->point : state.pose.position, twist_about(state.pose.rotation, unit_y)};
        set_goal(Goal::stairs);
        thrust_ = 0.0f;
        place(feet, Mode::falling, creature_);
        controls_.reset(feet, -0.45f);
        feedback.play(sounds::chime);
    }
}

/// Returns the player to the start of the current section, in a shape that fits there.
void ShipGame::respawn() {
    if (level_) {
        set_goal(Goal::landing);
    }
    Actor& body = steered();
    body.bend = 0.0f;
    body.uses_one_capsule = false;
    if (on_foot()) {
        body.settings.parts = creature_parts(0.0f);
        place({goal_ == Goal::stairs ? creature_start : stairs_top + Vec3{0.0f, 0.01f, -1.0f}}, Mode::walking, body);
        controls_.reset(body.state.pose, -0.45f);
        return;
    }
    // A level's start is meant for a person, so the wings may have no room there.
    wants_folded_ = level_.has_value();
    body.bend = wants_folded_ ? 1.0f : 0.0f;
    body.settings.parts = ship_parts(body.bend);
    const auto leg = static_cast<std::size_t>(goal_);
    const Pose start = level_ ? Pose{level_->start.position + unit_y * launch_height, level_->start.rotation}
                              : Pose{leg == 0 ? ship_start : gates[leg - 1].center - unit_z * 7.0f};
    place(start, Mode::flying, body);
    spin_ = {};
    mouse_turn_ = {};
    chase_ = camera::start_chase(start.rotation, -0.2f);
}

void ShipGame::notify(std::string text) {
    notice_ = std::move(text);
    noticed_at_ = timer_.seconds();
}

std::uint64_t ShipGame::state_hash() const {
    std::uint64_t hash = hash_combine(static_cast<std::uint64_t>(goal_), wants_folded_ ? 1 : 0);
    for (const Actor* body : {&ship_, &creature_}) {
        hash = hash_fields(body->settings, hash_fields(body->state, hash));
    }
    for (const float value : {spin_.x, spin_.y, spin_.z, mouse_turn_.x, mouse_turn_.y}) {
        hash = hash_combine(hash, std::bit_cast<std::uint32_t>(value));
    }
    return hash_fields(controls_.orbit(), hash);
}

std::vector<Reading> ShipGame::readings() const {
    const Pose& pose = actor().state.pose;
    const Vec3 angles = to_euler(pose.rotation);
    return readings_at(pose.position, {{"pitch", degrees(angles.x)},
                                       {"yaw", degrees(angles.y)},
                                       {"roll", degrees(angles.z)},
                                       {"fold", ship_.bend},
                                       {"parts", actor().settings.parts.size()},
                                       {"goals", goal_}});
}

std::vector<Watched> ShipGame::watched() const {
    return {{"ship", read_only_ref(ship_.state)}, {"creature", read_only_ref(creature_.state)}};
}

std::vector<Tunable> ShipGame::tunables() {
    return controls_.tunables({tunable("ship", ship_.settings), tunable("creature", creature_.settings)});
}

}  // namespace ship

GameEntry ship_entry() {
    return {.name = "ship",
            .title = "Ship",
            .summary =
                "Roll a winged ship through a station's slots, land it, and walk a long creature round a tight corner.",
            .controls =
                "Fly\t{fly}\nSteer\t{steer}\nRoll\t{roll}\nRise, sink\t{rise}\nBoost\t{boost}\nFold the wings\t{fold}\n"
                "Land, take off\t{land}\nWalk\t{move}\nLook, on foot\t{look}\nJump, on foot\t{jump}\n"
                "Parts or one capsule\t{outline}\nRespawn\t{respawn}\n",
            .make = ship::ShipGame::make,
            .time_limit = 120.0f,
            .takes_level = true};
}

}  // namespace gambol::app
