#include "games/explore/game.hpp"

#include <algorithm>

namespace gambol::app {
namespace explore {
namespace {

input::InputMap bindings() {
    input::InputMap map = player_bindings();
    add_button("respawn", Control::key_r, Control::pad_back, map);
    add_button("fly", Control::key_f, Control::pad_north, map);
    Range::bind(map);
    return map;
}

}  // namespace

ExploreGame::ExploreGame() : player_(bindings()) {}

Result<std::unique_ptr<Game>> ExploreGame::make(const GameOptions& options) {
    auto game = std::make_unique<ExploreGame>();
    Result<Course> course =
        options.level.empty() ? build_island(*game->stage_, game->props_) : load_course(options.level, *game->stage_);
    if (!course) {
        return course.error();
    }
    game->course_ = std::move(*course);
    game->stage_->set_gravity(unit_y * -game->player_.settings.gravity);
    game->player_.spawn(game->course_.start);
    if (options.level.empty()) {
        game->player_.controls.reset(game->course_.start, -0.1f);
        game->range_.emplace(*game->stage_, game->props_);
    }
    return std::unique_ptr<Game>(std::move(game));
}

void ExploreGame::move_bodies(float dt) {
    move_platforms(course_.platforms, timer_.seconds(), dt, *stage_);
    if (range_) {
        range_->move_targets(timer_.seconds(), dt);
    }
    props_.put_back(-3.0, 4.0f);
    stage_->step(dt);
    props_.follow();
}

character::Input ExploreGame::read_input(float dt, Feedback& feedback) {
    const character::State& state = player_.state;
    character::Input input = player_.controls.read(state, dt);
    // Flying is allowed only in a level file, where a designer needs it to look around. It would spoil the island.
    if (course_.level && player_.controls.mapper["fly"].pressed()) {
        input.mode = state.mode == character::Mode::flying ? character::Mode::falling : character::Mode::flying;
    }
    if (range_) {
        range_->step(dt, player_, input, feedback);
    }
    for (const character::Event& event : player_.events) {
        const auto pad = std::ranges::find(course_.pads, event.body, &Pad::trigger);
        if (event.type == character::EventType::entered_trigger && pad != course_.pads.end()) {
            input.knock_back = up_of(pad->pose.rotation) * pad->speed - state.velocity;
            feedback.play(sounds::whoosh);
            feedback.count("launched");
            sparks_.emit(pad->pose.position, {.count = 24,
                                              .velocity = up_of(pad->pose.rotation) * 7.0f,
                                              .spread = 3.0f,
                                              .end_radius = 0.04f,
                                              .start_color = palette::violet});
        }
    }
    return input;
}

void ExploreGame::reach_markers(Feedback& feedback) {
    for (Marker& marker : course_.markers) {
        const float range = distance(marker.place, center_of(player_.state));
        if (!marker.reached && range < 2.0f * marker_reach) {
            feedback.moment(slug_of(marker.name));
        }
        if (!marker.reached && range <= marker_reach) {
            collect(marker, feedback);
        }
    }
}

void ExploreGame::collect(Marker& marker, Feedback& feedback) {
    marker.reached = true;
    feedback.collect("marker", markers_reached());
    feedback.rumble(0.2f, 0.6f, 0.15f);
    sparks_.emit(marker.place, sparkle(marker.color));
    if (markers_reached() == course_.markers.size()) {
        timer_.win(feedback);
    }
}

void ExploreGame::step(const Devices& /*devices*/, float dt, Feedback& feedback) {
    timer_.step(dt);
    move_bodies(dt);
    player_.step(read_input(dt, feedback), dt, *stage_, feedback);
    reach_markers(feedback);
    sparks_.step(dt);

    const bool asked = player_.controls.mapper["respawn"].pressed();
    const bool fell =
        player_.state.pose.position.y < course_.kill_height && player_.state.mode != character::Mode::flying;
    if (asked || fell || player_.state.freedom == mover::OverlapStatus::crushed) {
        player_.spawn(course_.start);
        player_.controls.flash();
        feedback.respawn();
    }
    if (asked) {
        props_.put_back();
    }
}

void ExploreGame::follow(const FrameInfo& frame, float dt) {
    const Range::Target* locked = range_ ? range_->locked() : nullptr;
    player_.controls.lock = locked != nullptr ? std::optional(range_->place_of(*locked, frame.blend)) : std::nullopt;
    player_.follow(world(), frame, dt);
    if (range_) {
        range_->follow(player_, frame, dt);
        player_.controls.set_body_opacity(range_->shot().target_opacity);
    }
}

std::vector<Tunable> ExploreGame::tunables() {
    std::vector<Tunable> all = player_.tunables();
    all.push_back(tunable("aim_camera", player_.controls.aim_camera));
    return all;
}

std::size_t ExploreGame::markers_reached() const { return std::ranges::count_if(course_.markers, &Marker::reached); }

std::uint64_t ExploreGame::state_hash() const {
    std::uint64_t hash = player_.hash(props_.hash());
    for (const Marker& marker : course_.markers) {
        hash = hash_combine(hash, marker.reached ? 1 : 0);
    }
    return range_ ? range_->hash(hash) : hash;
}

std::vector<Reading> ExploreGame::readings() const {
    std::vector<Reading> all = player_.readings();
    all.push_back({"markers", markers_reached()});
    return all;
}

}  // namespace explore

GameEntry explore_entry() {
    return {.name = "explore",
            .title = "Explore",
            .summary =
                "Run, jump and swim to six markers: up stairs and ramps, over crates and moving platforms, and round a "
                "small planet.",
            .controls = std::string(player_controls)
                            .append("Respawn\t{respawn}\nFly, in a level file\t{fly}\nAim\t{aim}\nFire\t{fire}\n"
                                    "Swap shoulders\t{shoulder}\nLock on\t{lock}\n"),
            .make = explore::ExploreGame::make,
            .time_limit = 180.0f,
            .takes_level = true};
}

}  // namespace gambol::app
