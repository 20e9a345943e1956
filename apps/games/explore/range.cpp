#include "games/explore/range.hpp"

#include <algorithm>

namespace gambol::app::explore {
namespace {

constexpr std::uint32_t player_camera = 1;
constexpr std::uint32_t rail_camera = 2;

constexpr float target_radius = 0.55f;            ///< m
constexpr float post_radius = 0.14f;              ///< m
constexpr float post_height = 3.6f;               ///< m
constexpr float lock_range = 25.0f;               ///< m
constexpr float lap_seconds = 3.0f;               ///< The rail camera is live for this long.
constexpr float facing_speed = 15.0f;             ///< 1/s at which the body turns to its aim.
constexpr float faded_opacity = 0.25f;            ///< The opacity of a post that occludes the player.
constexpr Vec3 muzzle_offset{0.0f, 1.1f, -0.3f};  ///< m, in the body's frame.

constexpr std::array<Position, 4> rail_points{{{-7, 1.2, 29}, {-4, 2.5, 32.5}, {2, 3.5, 33}, {7, 3, 30}}};

Position muzzle_of(const Player& player) { return to_world(player.state.pose, muzzle_offset); }

}  // namespace

Range::Range(Stage& stage, Props& props)
    : stage_(&stage),
      props_(&props),
      rail_(*camera::Rail::through(rail_points)),
      director_settings_{.blends = {{.to = rail_camera, .time = 1.0f}}} {
    MeshBuilder look;
    add_fixed(block({-10, -5, entrance_z}, {10, 0, 44}), rgb(0xc9b89a), stage, look);
    add_fixed(block({-10, 0, 43}, {10, 5, 44}), palette::slate, stage, look);
    add_fixed(block({3, 0, 28.2f}, {7, 1.3f, 28.6f}), palette::slate, stage, look);
    add_fixed(block({-7, 0, 25}, {-5.5f, 4, 26.5f}), palette::slate, stage, look);
    pier_ = look.build();
    for (const double x : {-2.6, 2.6}) {
        const Position foot{x, 0.0, 23.0};
        const Pose middle{foot + unit_y * (0.5f * post_height)};
        posts_.push_back({*stage.add({{CylinderShape{post_radius, post_height}, middle}}), foot});
    }
    for (MovingPlatform platform :
         {MovingPlatform{.home = {{-5.0, 1.5, 39.0}}}, MovingPlatform{.home = {{4.5, 2.0, 41.0}}},
          MovingPlatform{.home = {{-6.0, 3.0, 36.0}}, .travel = unit_x * 12.0f, .period = 10.0f}}) {
        platform.body = props.add({{SphereShape{target_radius}, platform.home, {tag::no_camera}}, Motion::kinematic},
                                  {.color = palette::red, .glow = 0.4f});
        targets_.push_back({platform});
    }
}

void Range::bind(input::InputMap& map) {
    add_button("aim", Control::mouse_right, Control::pad_left_trigger, map);
    add_button("fire", Control::mouse_left, Control::pad_right_shoulder, map);
    add_button("shoulder", Control::key_q, Control::pad_left_shoulder, map);
    add_button("lock", Control::key_e, Control::pad_right_stick_press, map);
}

Position Range::place_of(const Target& target, float blend) const {
    return props_->pose(target.platform.body, blend).position;
}

void Range::move_targets(double seconds, float dt) {
    for (const Target& target : targets_) {
        move_platforms({&target.platform, 1}, seconds, dt, *stage_);
    }
}

/// Locks on to the standing target that is nearest to the centre of the view, or releases the current lock.
void Range::lock_on(const Player& player, Feedback& feedback) {
    if (std::exchange(lock_, std::nullopt)) {
        return;
    }
    const Pose& eye = player.controls.shot().pose;
    float least_angle = radians(60.0f);
    for (std::size_t index = 0; index < targets_.size(); ++index) {
        const Position place = place_of(targets_[index]);
        const float angle = angle_between(place - eye.position, forward_of(eye.rotation));
        if (!targets_[index].down && angle < least_angle && distance(place, muzzle_of(player)) < lock_range) {
            least_angle = angle;
            lock_ = index;
        }
    }
    if (lock_) {
        feedback.count("locked_on");
        feedback.play(sounds::click);
    }
}

camera::Aim Range::aim_of(const Player& player) const {
    camera::Shot shot = player.controls.shot();
    if (const Target* target = locked(); target != nullptr && !player.controls.aiming) {
        shot.crosshair = to_screen(shot, place_of(*target)).value_or(Vec2{});
    }
    return find_aim(shot, {.muzzle = muzzle_of(player), .range = 100.0f}, stage_->world());
}

void Range::fire(const Player& player, Feedback& feedback) {
    const camera::Aim aim = aim_of(player);
    const Position end = aim.blocked ? aim.blocked->point : aim.point;
    const BodyId struck = aim.blocked ? aim.blocked->body : aim.body;
    tracer_ = {muzzle_of(player), end - muzzle_of(player)};
    tracer_glow_ = 1.0f;
    feedback.play(sounds::shot);
    feedback.count(aim.blocked ? "shot_blocked" : "shot");
    feedback.moment(aim.blocked ? "cover" : player.controls.aiming ? "aim" : "lock-on");
    const auto target =
        std::ranges::find_if(targets_, [&](const Target& each) { return each.platform.body == struck && !each.down; });
    if (target == targets_.end()) {
        return;
    }
    target->down = true;
    props_->material(struck).color = palette::green;
    sparks_.emit(end, sparkle(palette::red));
    const std::size_t down = std::ranges::count_if(targets_, &Target::down);
    feedback.collect("target", down);
    lap_time_ = down == targets_.size() ? std::optional(0.0f) : std::nullopt;
}

void Range::step(float dt, Player& player, character::Input& input, Feedback& feedback) {
    ThirdPerson& controls = player.controls;
    controls.aiming = controls.mapper["aim"].down();
    controls.other_shoulder = controls.other_shoulder != controls.mapper["shoulder"].pressed();
    if (controls.mapper["lock"].pressed()) {
        lock_on(player, feedback);
    }
    if (controls.aiming || lock_) {
        if (controls.mapper["fire"].pressed()) {
            fire(player, feedback);
        }
        const Vec3 way = aim_of(player).point - muzzle_of(player);
        const float angle = signed_angle(forward_of(player.state.pose.rotation), way, player.state.up);
        input.turn = player.state.up * (angle * lag_fraction(facing_speed, dt) / dt);
    }
    if (const Target* target = locked();
        target != nullptr && (target->down || distance(place_of(*target), muzzle_of(player)) > lock_range)) {
        lock_.reset();
    }

    if (lap_time_) {
        *lap_time_ += dt;
    }
    if (lap_time_ > 0.5f * lap_seconds) {
        feedback.moment("rail");
    }
    if (lap_time_ > lap_seconds) {
        lap_time_.reset();
        for (Target& target : targets_) {
            target.down = false;
            props_->material(target.platform.body).color = palette::red;
        }
    }
    sparks_.step(dt);
    tracer_glow_ = move_toward(tracer_glow_, 0.0f, 6.0f * dt);
}

void Range::follow(const Player& player, const FrameInfo& frame, float dt) {
    const World& world = stage_->world();
    FixedVector<camera::Candidate, 2> cameras{{player_camera, 0, player.controls.shot()}};
    // The rail runs on while the director blends away from it.
    if (lap_time_ || is_blending(director_)) {
        const camera::RailInput input{.target = player.figure.pose(frame.blend).position,
                                      .distance = rail_.length() * lap_time_.value_or(lap_seconds) / lap_seconds,
                                      .aspect = frame.aspect};
        cameras.push_back({rail_camera, lap_time_ ? 1 : -1, update({}, input, rail_, world, dt, rail_state_)});
    } else {
        rail_state_ = {};
    }
    shot_ = update(director_settings_, {.cameras = {cameras.data(), cameras.size()}}, world, dt, director_);
    for (Post& post : posts_) {
        post.opacity = move_toward(post.opacity, shot_.occluders.contains(post.body) ? faded_opacity : 1.0f, 8.0f * dt);
    }
}

void Range::draw_crosshair(const Player& player, const View& view, Hud& hud) const {
    const camera::Aim aim = aim_of(player);
    const Vec2 middle = project(view, hud.size, aim.point).point;
    hud.ring(middle, 10.0f, faded(palette::ink, 0.5f), 4.0f);
    hud.ring(middle, 10.0f, faded(palette::white, aim.blocked ? 0.4f : 1.0f), 2.0f);
    if (aim.blocked) {
        const Vec2 spot = project(view, hud.size, aim.blocked->point).point;
        hud.line(spot - Vec2{8, 8}, spot + Vec2{8, 8}, palette::red, 3.0f);
        hud.line(spot - Vec2{8, -8}, spot + Vec2{8, -8}, palette::red, 3.0f);
    }
}

void Range::draw(const Player& player, const FrameInfo& frame, Scene& scene, Hud& hud) const {
    View& view = scene.views.front();
    view.pose = shot_.pose;
    view.frustum = view_of(shot_).frustum;
    scene.mesh(pier_, {}, gridded(palette::white));
    scene.lettering({{0.0, 4.1, 42.98}, from_axis_angle(unit_y, pi)}, "Range", 1.3f);
    for (const Post& post : posts_) {
        scene.cylinder(post.foot, post.foot + unit_y * post_height, post_radius, {faded(palette::red, post.opacity)});
    }
    if (tracer_glow_ > 0.0f) {
        scene.beam(tracer_.origin, tracer_.origin + tracer_.travel, 0.04f, faded(palette::yellow, tracer_glow_));
    }
    sparks_.draw(scene);
    if (lap_time_) {
        return;
    }
    if (const Target* target = locked()) {
        hud.ring(project(view, hud.size, place_of(*target, frame.blend)).point, 30.0f, palette::yellow, 3.0f);
    }
    if (player.controls.aiming) {
        draw_crosshair(player, view, hud);
    }
}

std::uint64_t Range::hash(std::uint64_t seed) const {
    for (const Target& target : targets_) {
        seed = hash_combine(seed, (target.down ? 1 : 0) + (&target == locked() ? 2 : 0));
    }
    return seed;
}

}  // namespace gambol::app::explore
