#include "shell/run.hpp"

#include <algorithm>

#include "common/json_writer.hpp"
#include "shell/kit/figure.hpp"
#include "shell/kit/skinned_model.hpp"
#include "shell/presets.hpp"

namespace gambol::app {

bool Game::set_model(const std::shared_ptr<const SkinnedModel>& skin) {
    const std::vector<Figure*> shown = figures();
    for (Figure* figure : shown) {
        figure->set_model(skin);
    }
    return !shown.empty();
}

FrameInfo Run::frame_info() const {
    return {blend_, drawn_time_, since_frame_.screen.x / since_frame_.screen.y, debug, quality};
}

void Run::update(const Devices& devices, float seconds) {
    since_frame_.append(devices);
    game_->update(since_frame_, seconds);
    since_step_.append(since_frame_);
    since_frame_.forget_changes();
}

void Run::begin_frame(const Devices& devices, double seconds) {
    due_ = advance(game_->clock(), seconds, clock_);
    update(devices, static_cast<float>(std::min(seconds, 0.25)));
}

bool Run::next_step(Feedback& feedback) {
    if (due_.steps == 0) {
        return false;
    }
    --due_.steps;
    const std::size_t counted = feedback.events.size();
    game_->step(since_step_, due_.dt, feedback);
    since_step_.forget_changes();
    for (std::size_t index = counted; index < feedback.events.size(); ++index) {
        ++events_[feedback.events[index]];
    }
    blend_ = 1.0f;
    if (after_step) {
        after_step(*game_);
    }
    return true;
}

void Run::end_frame(Feedback& feedback) {
    while (next_step(feedback)) {
    }
    ++frames_;
    blend_ = due_.blend;
    drawn_time_ += due_.elapsed;
    game_->follow(frame_info(), due_.elapsed);
}

void Run::frame(const Devices& devices, double seconds, Feedback& feedback) {
    begin_frame(devices, seconds);
    end_frame(feedback);
}

void Run::step(VirtualInput& virtual_input, Feedback& feedback, Vec2 screen) {
    const ClockSettings settings = game_->clock();
    const float dt = settings.time_scale / settings.rate;
    clock_.time += dt;
    ++clock_.steps;
    virtual_devices_.screen = screen;
    virtual_input.apply(virtual_devices_);
    due_ = {dt > 0.0f ? 1 : 0, dt, 1.0f, dt};
    update(virtual_devices_, 1.0f / settings.rate);
    end_frame(feedback);
    virtual_devices_.forget_changes();
}

void Run::release_controls() { since_frame_.release_all(); }

void Run::draw(Scene& scene, Hud& hud, bool with_debug) const {
    scene.clear();
    hud.items.clear();
    hud.size = since_frame_.screen;
    FrameInfo frame = frame_info();
    frame.debug = frame.debug || with_debug;
    game_->draw(frame, scene, hud);
}

Result<std::unique_ptr<Game>> start_game(const GameEntry& entry, const GameOptions& options) {
    Result<std::unique_ptr<Game>> game = entry.make(options);
    if (game && !options.preset.empty()) {
        if (const Result<void> applied = load_preset(options.preset, **game); !applied) {
            return applied.error();
        }
    }
    if (game && !options.character.empty()) {
        const Result<std::shared_ptr<const SkinnedModel>> skin = load_skinned_model(options.character, options.rig_map);
        if (!skin) {
            return skin.error();
        }
        if (!(*game)->set_model(*skin)) {
            return Error{entry.name + " shows no character, so it cannot show " + options.character};
        }
    }
    return game;
}

void write_score(const std::map<std::string, int>& events, const std::vector<Reading>& readings, JsonWriter& json) {
    json.key("events").begin_object();
    for (const auto& [name, count] : events) {
        json.field(name, count);
    }
    json.end_object().key("readings").begin_object();
    for (const Reading& reading : readings) {
        json.field(reading.name, reading.value);
    }
    json.end_object();
}

}  // namespace gambol::app
