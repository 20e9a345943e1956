#pragma once

#include "games/support/session_fixture.hpp"
#include "shell/kit/timer.hpp"

namespace gambol::test {

/// The smallest game: hold D to slide to x = 10.
class SliderGame final : public app::Game {
public:
    struct Settings {
        float speed = 6.0f;
        float top_speed = 100.0f;
        std::optional<float> brake{};

        friend void visit_fields(Settings& all, FieldVisitor& field) {
            field({"speed", "m/s", above(0)}, all.speed);
            field({"top_speed", "m/s", above(0)}, all.top_speed);
            field({"brake", "m/s", above(0)}, all.brake);
        }
    };
    struct State {
        float x = 0.0f;
        std::int32_t presses = 0;

        friend void visit_fields(State& all, FieldVisitor& field) {
            field({"x"}, all.x);
            field({"presses"}, all.presses);
        }
    };

    void update(const app::Devices& devices, float /*dt*/) override { devices.feed(mapper_); }
    void step(const app::Devices& /*devices*/, float dt, app::Feedback& feedback) override {
        mapper_.step(dt);
        timer_.step(dt);
        state.x += mapper_["slide"].down() ? settings.speed * dt : 0.0f;
        state.presses += mapper_["slide"].pressed() ? 1 : 0;
        if (outcome() != timer_.outcome()) {
            timer_.win(feedback);
        }
    }
    void draw(const app::FrameInfo& /*frame*/, app::Scene& scene, app::Hud& /*hud*/) const override {
        scene.views.emplace_back();
    }
    [[nodiscard]] app::Outcome outcome() const override {
        return state.x >= 10.0f ? app::Outcome::won : app::Outcome::playing;
    }
    [[nodiscard]] std::uint64_t state_hash() const override { return hash_fields(state); }
    [[nodiscard]] std::vector<app::Watched> watched() const override { return {{"slider", read_only_ref(state)}}; }
    [[nodiscard]] input::Mapper* mapper() override { return &mapper_; }
    [[nodiscard]] std::vector<app::Tunable> tunables() override {
        return {{"slider", struct_ref(settings), [this] {
                     return settings.speed > settings.top_speed ? field_error("speed", "is above top_speed")
                                                                : Result<void>{};
                 }}};
    }

    Settings settings;
    State state;

private:
    app::Timer timer_;
    input::Mapper mapper_{
        {.actions = {{"slide"}}, .contexts = {{.name = "all", .bindings = {{"slide", input::Control::key_d}}}}}};
};

inline const app::GameEntry& slider_entry() {
    static const app::GameEntry entry{"slider", "Slider", "Slides.", "Slide\tD\t\n", app::make_game<SliderGame>};
    return entry;
}

class SessionTest : public SessionFixture {
protected:
    void open(const app::SessionOptions& options = {}, const app::GameOptions& game_options = {}) {
        session = std::make_unique<app::Session>(options);
        devices = {};
        if (options.games.empty()) {
            ASSERT_TRUE(succeeded(session->start(slider_entry(), game_options)));
        }
        wait(1);
    }
    [[nodiscard]] SliderGame& game() const { return *static_cast<SliderGame*>(session->game()); }
};

}  // namespace gambol::test
