#include "games/vr/game.hpp"

#include <algorithm>

#include <gambol/core/random.hpp>

#include "stage/vr_support.hpp"

namespace gambol::app {
namespace playground {
namespace {

using vr::EventType;
using vr::Side;

vr::TrackedPose tracked(const std::optional<Pose>& pose) {
    return pose ? vr::TrackedPose{to_vec3(pose->position), pose->rotation} : vr::TrackedPose{.valid = false};
}

/// Degrees to the left of -Z.
float yaw_of(Quat rotation) { return degrees(to_euler(rotation).y); }

/// m. A player lower than this has fallen off the playground.
constexpr double playground_bottom = -15.0;
/// m in front of a bay at which the key for the next station puts the player.
constexpr float bay_approach = 1.0f;

}  // namespace

VrGame::VrGame() : dynamics_(make_dynamics(*stage_)) {
    settings_.movement_mode = vr::MovementMode::both;
    settings_.grab_reach = 0.14f;
    settings_.apply_rotation = true;
    settings_.menu_offset = {0.0f, -0.15f, -0.6f};
    // The hands' boxes are upright, because the hands are drawn with the thumb up.
    settings_.left_hand.size = settings_.right_hand.size = {0.04f, 0.08f, 0.1f};
}

Result<std::unique_ptr<Game>> VrGame::make(const GameOptions& options) {
    auto game = std::make_unique<VrGame>();
    vr::Spawn spawn = start;
    if (options.level.empty()) {
        game->playground_ = build_playground(*game->dynamics_, game->props_);
    } else if (Result<StagedLevel> level = stage_level(options.level, {}, *game->stage_)) {
        spawn = {level->start.position, yaw_of(level->start.rotation)};
        game->level_ = *std::move(level);
    } else {
        return level.error();
    }
    Result<vr::Player> player =
        vr::Player::create(game->settings_, game->stage_->world(), game->dynamics_.get(), spawn);
    if (!player) {
        return player.error();
    }
    for (const vr::ObjectTraits& traits : game->playground_.traits) {
        if (const Result<void> described = player->describe(traits); !described) {
            return described.error();
        }
    }
    game->player_.emplace(std::move(*player));
    game->before_ = game->poses_now();
    game->link_->play_space = game->state().play_space;
    return std::unique_ptr<Game>(std::move(game));
}

void VrGame::carry_on_from(const Game& before) {
    const vr::State& last = static_cast<const VrGame&>(before).state();
    arrival_ = vr::TeleportCommand{last.feet, yaw_of(last.head.rotation)};
    desk_.look_as(static_cast<const VrGame&>(before).desk_);
}

VrGame::Poses VrGame::poses_now() const {
    const vr::PerHand<vr::HandState>& hands = state().hands;
    return {state().play_space, {hands.left.pose, hands.right.pose}, {hands.left.ghost, hands.right.ghost}};
}

void VrGame::update(const Devices& devices, float dt) {
    devices.feed(mapper_);
    if (devices.tracked.head) {
        latest_head_ = *devices.tracked.head;
    } else if (!in_headset_) {
        desk_.look(mapper_, dt);
        latest_head_ = to_world(Pose{}, desk_.head());
    }
}

vr::Input VrGame::read_input(const Devices& devices, float dt) {
    mapper_.step(dt);
    vr::Input input{.controls = vr::Handlers{}.run(mapper_)};
    if (const bool worn = devices.tracked.head || devices.down(headset_worn); worn != in_headset_) {
        in_headset_ = worn;
        input.tracking.recentered = input.commands.calibrate = true;
    }
    if (!in_headset_) {
        desk_.step(mapper_, *player_, stage_->world(), dt, input);
        return input;
    }
    input.tracking.time = devices.tracked.time;
    input.tracking.head = tracked(devices.tracked.head);
    input.tracking.hands = {tracked(devices.tracked.left_hand), tracked(devices.tracked.right_hand)};
    input.tracking.recentered = input.tracking.recentered || devices.pressed(headset_recentered);
    return input;
}

void VrGame::press_menu(vr::Commands& commands, Feedback& feedback) {
    for (const Side side : vr::both_sides) {
        const Vec3 tip = to_local(state().comfort.menu, to_world(state().hands[side].pose, fingertip));
        const float row = (menu_row(vr::MenuItem::calibrate).y - tip.y) / menu_row_height + 0.5f;
        const bool over = state().comfort.menu_open && std::abs(tip.x) < 0.5f * menu_size.x && std::abs(tip.z) < 0.2f &&
                          row >= 0.0f && row < static_cast<float>(vr::menu_item_count);
        hovered_[side] = over ? std::optional{static_cast<vr::MenuItem>(static_cast<int>(row))} : std::nullopt;
        // A finger presses only when it enters from the front, so that the menu cannot open onto a finger and be
        // pressed.
        const bool inside = !state().comfort.menu_open || tip.z < (pressing_[side] ? 0.03f : 0.0f);
        if (!std::exchange(pressing_[side], inside) && inside && over) {
            vr::choose(*hovered_[side], settings_, commands);
            retune();
            link_->pulse(side, 0.5f, 0.03f);
            feedback.play(sounds::click);
            feedback.count("menu_choice");
            finish(Station::menu, feedback);
        }
    }
}

void VrGame::fire(Side hand, Feedback& feedback) {
    const Pose gun = pose_of(playground_.blaster);
    const Position muzzle = to_world(gun, Vec3{0.0f, 0.045f, -0.13f});
    const Vec3 way = forward_of(gun.rotation);
    const std::optional<Hit> hit = stage_->world().cast_ray({muzzle, way * 40.0f}, {});
    sparks_.emit(muzzle + way * 0.5f, {.count = 6,
                                       .velocity = way * 25.0f,
                                       .spread = 0.4f,
                                       .lifetime = 0.2f,
                                       .start_radius = 0.012f,
                                       .end_radius = 0.01f,
                                       .start_color = palette::yellow,
                                       .stretch = 0.02f});
    stage_->apply({playground_.blaster, muzzle, way * -2.0f});
    link_->pulse(hand, 1.0f, 0.05f);
    feedback.play(sounds::shot, muzzle);
    feedback.count("shot");
    if (!hit) {
        return;
    }
    stage_->apply({hit->body, hit->point, way * 2.0f});
    sparks_.emit(hit->point, {.count = 14,
                              .spread = 2.5f,
                              .lifetime = 0.35f,
                              .start_radius = 0.025f,
                              .end_radius = 0.005f,
                              .start_color = palette::orange});
    if (std::ranges::find(playground_.cans, hit->body) != playground_.cans.end()) {
        finish(Station::blaster, feedback);
    }
}

void VrGame::respond(const vr::Event& event, Feedback& feedback) {
    switch (event.type) {
        case EventType::feedback:
            link_->pulse(event.hand, event.feedback.amplitude, event.feedback.duration);
            feedback.rumble(0.0f, event.feedback.amplitude, event.feedback.duration);
            feedback.play(
                event.index == static_cast<int>(EventType::hard_contact) ? sounds::bump : varied(sounds::click, 0.5f),
                event.point);
            return;
        case EventType::button_pressed:
            if (!level_ && event.body == playground_.blaster && event.button == vr::Button::trigger) {
                fire(event.hand, feedback);
            }
            return;
        case EventType::teleported:
            before_ = poses_now();
            feedback.play(sounds::whoosh);
            break;
        case EventType::turn_updated:
            // Do not interpolate a snap turn.
            before_ = std::abs(event.value) > 10.0f ? poses_now() : before_;
            return;
        case EventType::restart_requested:
            props_.put_back();
            done_.reset();
            timer_ = {};
            turntable_time_ = dive_length_ = 0.0f;
            break;
        case EventType::jumped: feedback.play(sounds::jump); break;
        case EventType::landed: feedback.play(sounds::land); break;
        case EventType::swim_started: feedback.play(sounds::splash); break;
        case EventType::time_scale_changed: feedback.play(sounds::chime); break;
        case EventType::grabbed:
        case EventType::released:
        case EventType::calibrated:
        case EventType::menu_toggled: break;
        default: return;
    }
    feedback.count(name_of(event.type));
}

bool VrGame::is_being_done(Station station) const {
    const vr::State& body = state();
    const Playground& made = playground_;
    const Vec3 feet = to_local(frame_of(station), body.feet);
    const BodyId floor = body.floor.grounded ? body.floor.body : BodyId{};
    const auto shift_of = [&](BodyId thing) { return pose_of(thing).position - props_.home(thing).position; };
    const auto turn_of = [&](BodyId thing) {
        return angle_between(pose_of(thing).rotation, props_.home(thing).rotation);
    };
    const auto is_in_basket = [&](BodyId thing) {
        const Vec3 place = abs_each(to_local(frame_of(station), pose_of(thing).position) - basket_place);
        return std::max(place.x, place.z) < 0.5f * basket_width && place.y < 0.4f;
    };
    const auto slides_pole = [&](const vr::HandState& hand) {
        return hand.hold.loose &&
               distance(to_world(pose_of(made.pole), hand.hold.frame.position), hand.pose.position) > 0.15f;
    };
    const bool in_bay = std::abs(feet.x) < 2.0f && feet.z < 1.0f;
    switch (station) {
        case Station::weights: return shift_of(made.weights.back()).y > 0.15f;
        case Station::basket: return std::ranges::any_of(made.weights, is_in_basket);
        case Station::pole: return slides_pole(body.hands.left) || slides_pole(body.hands.right);
        case Station::door: return turn_of(made.door) > 0.7f;
        case Station::cabinet: return length(shift_of(made.drawer)) > 0.2f && turn_of(made.lever) > 0.5f;
        case Station::ladder: return in_bay && body.flags.climbing && feet.y > 1.0f;
        case Station::wall: return in_bay && floor && feet.y > wall_height - 0.1f && !body.flags.climbing;
        case Station::beams: return std::abs(feet.x) < 1.0f && body.crouch.head_blocked && feet.z < beams_end + 0.7f;
        case Station::stairs: return floor == made.stairs_deck;
        case Station::slopes: return floor == made.slopes_deck;
        case Station::ice: return floor == made.ice && !body.flags.moving && length(body.velocity) > 1.0f;
        case Station::turntable: return turntable_time_ > 2.0f;
        case Station::teleport: return std::ranges::find(made.pads, floor) != made.pads.end();
        case Station::pool: return dive_length_ > 1.5f && floor && feet.y > -0.1f;
        case Station::blaster:
        case Station::menu: break;
    }
    return false;
}

void VrGame::finish(Station station, Feedback& feedback) {
    if (level_ || is_done(station)) {
        return;
    }
    done_.set(static_cast<std::size_t>(station));
    feedback.collect("station", done_.count());
    feedback.moment(info_of(station).name);
    if (done_.all()) {
        timer_.win(feedback);
    }
}

vr::TeleportCommand VrGame::next_station() const {
    const auto distance_to = [&](int bay) { return distance(bay_frame(bay).position, state().feet); };
    int nearest = 0;
    for (int bay = 1; bay < bay_count; ++bay) {
        nearest = distance_to(bay) < distance_to(nearest) ? bay : nearest;
    }
    const Pose next = bay_frame((nearest + 1) % bay_count);
    return {to_world(next, unit_z * bay_approach), yaw_of(next.rotation)};
}

void VrGame::step(const Devices& devices, float dt, Feedback& feedback) {
    timer_.step(dt);
    vr::Input input = read_input(devices, dt);
    press_menu(input.commands, feedback);
    input.commands.respawn =
        input.commands.respawn || state().feet.y < (level_ ? level_->kill_height : playground_bottom);
    if (mapper_["next_station"].pressed() && !level_) {
        input.commands.teleport = next_station();
    }
    // A reload must keep the player's heading, so `apply_rotation` is forced on for the step that teleports them back.
    const bool arrives = arrival_.has_value();
    if (arrives) {
        vr::Settings turning = settings_;
        turning.apply_rotation = true;
        static_cast<void>(player_->set_settings(turning));
        input.commands.teleport = std::exchange(arrival_, {});
    }
    before_ = poses_now();

    EventBuffer<vr::Event, 64> events;
    const float game_dt = player_->before_physics(input, dt, events);
    stage_->step(game_dt);
    player_->after_physics(events);
    if (arrives) {
        retune();
    }

    props_.follow();
    sparks_.step(game_dt);
    for (const vr::Event& event : events) {
        respond(event, feedback);
    }
    if (!level_) {
        watch_stations(game_dt, feedback);
    }
}

void VrGame::watch_stations(float dt, Feedback& feedback) {
    props_.put_back(-20.0);
    props_.material(playground_.lamp).glow = up_of(pose_of(playground_.lever).rotation).y < 0.88f ? 1.0f : 0.0f;
    turntable_time_ += state().floor.grounded && state().floor.body == playground_.turntable ? dt : 0.0f;
    dive_length_ += state().water.underwater_effect ? length(flatten(state().velocity, unit_y)) * dt : 0.0f;
    if (dive_length_ > 1.0f) {
        feedback.moment("Underwater");
    }
    if (state().teleport.arc.valid &&
        distance(state().teleport.arc.target, pose_of(playground_.pads.front()).position) < 0.5f) {
        feedback.moment("Arc");
    }
    for (std::size_t index = 0; index < station_count; ++index) {
        if (is_being_done(static_cast<Station>(index))) {
            finish(static_cast<Station>(index), feedback);
        }
    }
}

void VrGame::follow(const FrameInfo& frame, float dt) {
    link_->play_space = mix(before_.play_space, state().play_space, frame.blend);
    for (const Side side : vr::both_sides) {
        const vr::HandState& hand = state().hands[side];
        if (const auto load = vr::drawn_load(hand.hold, mix(before_.hands[side], hand.pose, frame.blend))) {
            props_.draw_at(hand.hold.body, *load);
        }
    }
    body_.follow(avatar_input(frame.blend), stage_->world(), dt);
}

std::uint64_t VrGame::state_hash() const {
    return desk_.hash(hash_combine(hash_fields(state(), hash_fields(settings_, props_.hash())), done_.to_ullong()));
}

std::vector<Reading> VrGame::readings() const {
    const vr::State& body = state();
    return readings_at(body.feet, {{"eye_height", eye_height(body)},
                                   {"yaw", yaw_of(body.head.rotation)},
                                   {"held_kg", std::max(body.hands.left.hold.mass, body.hands.right.hold.mass)},
                                   {"headset", in_headset_},
                                   {"stations", done_.count()}});
}

void VrGame::retune() {
    if (!player_->set_settings(settings_)) {
        settings_ = player_->settings();
    }
}

}  // namespace playground

GameEntry vr_entry() {
    return {.name = "vr",
            .title = "VR playground",
            .summary = "Lift, throw, climb and swim with a body that has weight, in a headset or at a desk.",
            .controls = playground::desk_controls,
            .make = playground::VrGame::make,
            .time_limit = 300.0f,
            .takes_level = true};
}

}  // namespace gambol::app
