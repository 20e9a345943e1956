#pragma once

#include <algorithm>

#include "games/support/camera_watch.hpp"
#include "shell/autoplay.hpp"
#include "support/checks.hpp"

namespace gambol::test {

/// A game in progress with no window, and virtual input for its controls.
template <class Game> class Play {
public:
    explicit Play(const app::GameEntry& entry, const app::GameOptions& options = {})
        : run(*start_game(entry, options)) {}
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;

    [[nodiscard]] Game& game() { return static_cast<Game&>(run.game()); }
    [[nodiscard]] const Game& game() const { return static_cast<const Game&>(run.game()); }

    /// One step, with whatever `virtual_input` has been given since the last.
    void step() {
        app::Feedback discarded;
        run.step(virtual_input, discarded);
    }

    void hold(std::initializer_list<app::Control> controls, int steps) {
        for (; steps > 0; --steps) {
            for (const app::Control control : controls) {
                virtual_input.hold(control);
            }
            step();
        }
    }

    void wait(int steps) { hold({}, steps); }

    void press(std::initializer_list<app::Control> controls) {
        hold(controls, 1);
        wait(1);
    }

    /// Lets the autopilot play for at most `seconds`, and says whether `done` came about.
    [[nodiscard]] bool play_until(const std::function<bool()>& done, double seconds = 120.0) {
        const app::Autopilot pilot = run.game().autopilot();
        for (const double end = run.seconds() + seconds; run.seconds() < end && !done(); step()) {
            pilot(virtual_input);
        }
        return done();
    }

    /// Lets the autopilot play to the end, and fails as soon as the camera is in a wall.
    [[nodiscard]] testing::AssertionResult wins_watching(const std::function<testing::AssertionResult()>& camera,
                                                         double seconds = 600.0) {
        testing::AssertionResult clear = testing::AssertionSuccess();
        const bool ended = play_until(
            [&] {
                clear = run.steps() == 0 ? clear : camera();
                return !clear || run.game().outcome() != app::Outcome::playing;
            },
            seconds);
        if (!clear) {
            return clear << ", after " << run.seconds() << " s";
        }
        return testing::AssertionResult(ended && run.game().outcome() == app::Outcome::won) << "it did not win";
    }

    /// How often the event has happened.
    [[nodiscard]] int count(const std::string& event) const {
        return run.events().contains(event) ? run.events().at(event) : 0;
    }

    /// Whether the HUD has these words.
    [[nodiscard]] bool shows(const std::string& words) const {
        app::Scene scene;
        app::Hud hud;
        run.draw(scene, hud);
        return std::ranges::any_of(hud.items, [&](const auto& item) {
            const auto* text = std::get_if<app::Hud::Text>(&item);
            return text != nullptr && text->text.find(words) != std::string::npos;
        });
    }

    app::Run run;
    app::VirtualInput virtual_input;
};

}  // namespace gambol::test
