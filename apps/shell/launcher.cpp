#include "shell/launcher.hpp"

#include <algorithm>

namespace gambol::app {

const GameEntry* Launcher::list(Menu& menu) const {
    const GameEntry* chosen = nullptr;
    for (const GameEntry& entry : games_) {
        chosen = menu.button(entry.title) ? &entry : chosen;
        menu.explain(entry.summary);
    }
    return chosen;
}

void Launcher::stop() {
    autopilot_ = {};
    run_.reset();
    shown_ = nullptr;
}

void Launcher::show(const GameEntry& entry) {
    stop();
    shown_ = &entry;
    virtual_input_ = {};
    if (Result<std::unique_ptr<Game>> game = start_game(entry, {})) {
        run_ = std::make_unique<Run>(std::move(*game));
        autopilot_ = run_->game().autopilot();
        time_behind_ = 1e-6;
    }
}

void Launcher::animate(const std::string& focused, Vec2 screen, double seconds) {
    focus_time_ = std::exchange(focused_, focused) == focused ? focus_time_ + seconds : 0.0;
    const auto wanted =
        std::find_if(games_.begin(), games_.end(), [&](const GameEntry& entry) { return entry.title == focused; });
    if (wanted != games_.end() && &*wanted != shown_ && (shown_ == nullptr || focus_time_ > 0.5)) {
        show(*wanted);
    } else if (run_ && (run_->game().outcome() != Outcome::playing || run_->seconds() > shown_->time_limit)) {
        show(*shown_);
    }
    for (time_behind_ += std::min(seconds, 0.1); run_ && time_behind_ > 0.0;
         time_behind_ -= 1.0 / run_->game().clock().rate) {
        if (autopilot_) {
            autopilot_(virtual_input_);
        }
        Feedback discarded;
        run_->step(virtual_input_, discarded, screen);
    }
}

void Launcher::draw(Scene& scene, Hud& hud) const {
    if (run_) {
        run_->draw(scene, hud);
        hud.items.clear();
    } else {
        scene.views.emplace_back();
    }
}

}  // namespace gambol::app
