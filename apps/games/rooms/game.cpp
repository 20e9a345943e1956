#include "games/rooms/game.hpp"

#include <algorithm>

#include <gambol/io/camera_volumes.hpp>

#include "common/assets.hpp"
#include "common/warn.hpp"
#include "shell/paths.hpp"

namespace gambol::app {
namespace rooms {
namespace {

constexpr float gem_reach = 1.0f;   ///< m from the middle of the body.
constexpr float flag_reach = 2.4f;  ///< m; enough that a jump does not clear a checkpoint.

}  // namespace

RoomsGame::RoomsGame(const GameOptions& options)
    : path_(options.level.empty() ? asset_path("levels/rooms.gltf") : options.level),
      is_own_level_(options.level.empty()),
      interactive_(options.interactive),
      layout_(io::camera_file_of(path_)) {}

Result<std::unique_ptr<Game>> RoomsGame::make(const GameOptions& options) {
    auto game = std::make_unique<RoomsGame>(options);
    if (const Result<void> loaded = game->load(); !loaded) {
        return loaded.error();
    }
    // Never reallocate, because the shell may keep a pointer to the first runner's mapper.
    game->runners_.reserve(2);
    game->runners_.emplace_back(0, game->course_->start);
    return std::unique_ptr<Game>(std::move(game));
}

Result<void> RoomsGame::load() {
    level_stamp_ = file_stamp(path_);
    Result<std::unique_ptr<Course>> course = load_course(path_, timer_.seconds());
    if (!course) {
        return course.error();
    }
    if (Result<void> taken = layout_.load((*course)->level_volumes, (*course)->volumes, (*course)->bodies); !taken) {
        return taken;
    }
    for (Runner& runner : runners_) {
        runner.checkpoint = runner.checkpoint == course_->start ? (*course)->start : runner.checkpoint;
        runner.change_stage();
    }
    course_ = *std::move(course);
    parent_poses_.clear();
    loaded_at_ = timer_.seconds();
    ++loads_;
    for (const std::string& warning : course_->warnings) {
        warn(warning);
    }
    return {};
}

void RoomsGame::reload_if_saved() {
    // Some programs remove a file before they write it again.
    if (const long long stamp = file_stamp(path_);
        stamp == 0 || (!layout_.file().take_change() && stamp == level_stamp_)) {
        return;
    }
    const Result<void> loaded = load();
    load_error_ = loaded ? "" : loaded.error().message;
    if (!loaded) {
        warn(load_error_);
    }
}

void RoomsGame::set_players(std::size_t count) {
    if (count > runners_.size()) {
        const Position start = runners_.front().checkpoint;
        runners_.emplace_back(1, start);
    } else if (count < runners_.size()) {
        runners_.pop_back();
    }
    runners_.front().mapper.set_active("alone", count == 1);
}

void RoomsGame::update(const Devices& devices, float dt) {
    if (interactive_) {
        reload_if_saved();
    }
    for (Runner& runner : runners_) {
        runner.update(tuning_.look, devices, dt);
    }
    const auto second_pad = [&](Control control) {
        return std::ranges::any_of(devices.changes(), [&](const Devices::Change& change) {
            return change.control == control && change.gamepad == 1 && change.value.x > 0.5f;
        });
    };
    if (devices.pressed(Control::key_enter) || second_pad(Control::pad_south)) {
        set_players(2);
    } else if (devices.pressed(Control::key_backspace) || second_pad(Control::pad_back)) {
        set_players(1);
    }
}

void RoomsGame::touch_things(Runner& runner, Feedback& feedback) {
    const Position middle = center_of(runner.body());
    if (runner.was_hurt()) {
        feedback.count("hurt");
        feedback.play(sounds::hurt);
        sparks_.emit(middle, sparkle(palette::red));
        for (Runner& each : runners_) {
            each.shake({.source = middle, .radius = 25.0f, .move = 0.35f});
        }
    }
    if (runner.is_down()) {
        return;
    }
    for (const Place& gem : course_->gems) {
        if (distance(gem.position, middle) < gem_reach && taken_.insert(key_of(gem)).second) {
            feedback.collect("gem", taken_.size());
            sparks_.emit(gem.position, sparkle(palette::yellow));
        }
    }
    for (const Place& flag : course_->checkpoints) {
        if (distance(flag.position + unit_y, middle) < flag_reach && runner.checkpoint != flag.position) {
            runner.checkpoint = flag.position;
            feedback.count("checkpoint");
            feedback.play(sounds::chime);
        }
    }
    for (const Place& goal : course_->goals) {
        if (outcome() == Outcome::playing && distance(goal.position + unit_y, middle) < gem_reach) {
            timer_.win(feedback);
            if (loads_ > 1) {
                feedback.finish.reset();  // A run that went on through a reload sets no best time.
            }
            sparks_.emit(middle, sparkle(palette::green));
        }
    }
}

void RoomsGame::step(const Devices& /*devices*/, float dt, Feedback& feedback) {
    timer_.step(dt);
    advance(timer_.seconds(), dt, *course_);
    for (Runner& runner : runners_) {
        runner.step(tuning_, *course_, dt, feedback);
        touch_things(runner, feedback);
    }
    sparks_.step(dt);
    // The screenshot waits until a smooth transition has ended.
    if (const float time = runners_.front().time_in_room(); time > 0.8f && time < 1.0f) {
        const std::string room = room_of(runners_.front());
        feedback.moment(room.empty() ? "outside" : slug_of(room));
    }
}

void RoomsGame::follow(const FrameInfo& frame, float dt) {
    parent_poses_.clear();
    for (const MovingPlatform& platform : course_->platforms) {
        parent_poses_.push_back({platform.body, course_->props.pose(platform.body, frame.blend)});
    }
    const camera::Input input{.aspect = frame.aspect / static_cast<float>(runners_.size()),
                              .world = &course_->stage->world(),
                              .parent_poses = parent_poses_};
    for (Runner& runner : runners_) {
        runner.follow(tuning_, input, layout_.set(), frame.blend, dt);
    }
}

std::string RoomsGame::room_of(const Runner& runner) const {
    const camera::Volume* volume = layout_.set().find(runner.camera().volume);
    return volume != nullptr ? volume->name : "";
}

std::size_t RoomsGame::gems_taken() const {
    return std::ranges::count_if(course_->gems, [&](const Place& gem) { return taken_.contains(key_of(gem)); });
}

std::uint64_t RoomsGame::state_hash() const {
    std::uint64_t hash = course_->props.hash(taken_.size());
    for (const Runner& runner : runners_) {
        hash = runner.hash(hash);
    }
    return hash;
}

std::vector<Reading> RoomsGame::readings() const {
    const camera::View& view = runners_.front().camera().view;
    return readings_at(runners_.front().body().pose.position, {{"camera_x", view.pose.position.x},
                                                               {"fov", view.lens.fov},
                                                               {"gems", gems_taken()},
                                                               {"players", runners_.size()},
                                                               {"volumes", layout_.set().size()},
                                                               {"loads", loads_}});
}

std::vector<Watched> RoomsGame::watched() const {
    return {{"character", read_only_ref(runners_.front().body())},
            {"camera", read_only_ref(runners_.front().camera())}};
}

std::vector<Tunable> RoomsGame::tunables() {
    return {
        tunable("camera", tuning_.camera), tunable("character", tuning_.character), {"look", struct_ref(tuning_.look)}};
}

std::optional<CameraSubject> RoomsGame::camera_subject(float /*blend*/) {
    const camera::State& camera = runners_.front().camera();
    return CameraSubject{
        .target = camera.target,
        .world = &course_->stage->world(),
        .level = path_,
        .own = VolumeCamera{&layout_, &tuning_.camera, &camera, {&course_->stage->world(), parent_poses_}}};
}

bool RoomsGame::pause_items(Menu& menu) {
    if (bool two = runners_.size() == 2; menu.toggle("Two players", two)) {
        set_players(two ? 2 : 1);
        follow({.aspect = runners_.front().camera().view.aspect * (two ? 1.0f : 2.0f)}, 0.0f);
    }
    menu.slider("Camera shake", 0.0f, 1.0f, 0.1f, tuning_.camera.shake_scale);
    return false;
}

}  // namespace rooms

GameEntry rooms_entry() {
    return {.name = "rooms",
            .title = "Rooms",
            .summary = "A platformer for one or two, in which every room frames you in its own way. F2 shows how.",
            .controls =
                "Move\t{move}\nJump\t{jump}\nDrop through a ledge\t{move:down}\n"
                "Look, in the yard\t{look}\nSecond player: join, jump\tEnter\tSouth\n"
                "Second player: move, look\tArrows, comma, period\tSticks\n"
                "Second player: leave\tBackspace\tBack\nEdit camera volumes\tF2\t\n",
            .make = rooms::RoomsGame::make,
            .time_limit = 180.0f,
            .takes_level = true,
            .reloads_itself = true};
}

}  // namespace gambol::app
