#include "shell/window/sdl_input.hpp"

#include <SDL3/SDL.h>
#include <gtest/gtest.h>

#include <gambol/core/random.hpp>

#include "shell/kit/player.hpp"
#include "shell/mixer.hpp"
#include "support/checks.hpp"

namespace gambol::test {
namespace {

using namespace app;
using enum input::Control;

/// A gamepad that SDL makes up, which is plugged in for as long as this lives.
class VirtualGamepad {
public:
    VirtualGamepad() {
        SDL_VirtualJoystickDesc description{};
        description.version = sizeof description;
        description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
        description.naxes = SDL_GAMEPAD_AXIS_COUNT;
        description.nbuttons = SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1;
        description.userdata = this;
        description.Rumble = [](void* self, Uint16 low, Uint16 /*high*/) {
            static_cast<VirtualGamepad*>(self)->low_motor = low;
            return true;
        };
        id_ = SDL_AttachVirtualJoystick(&description);
        joystick_ = SDL_OpenJoystick(id_);
    }
    VirtualGamepad(const VirtualGamepad&) = delete;
    VirtualGamepad& operator=(const VirtualGamepad&) = delete;
    ~VirtualGamepad() {
        SDL_CloseJoystick(joystick_);
        SDL_DetachVirtualJoystick(id_);
    }

    void push(SDL_GamepadAxis axis, Sint16 value) const { SDL_SetJoystickVirtualAxis(joystick_, axis, value); }
    void set(int button, bool down) const { SDL_SetJoystickVirtualButton(joystick_, button, down); }

    int low_motor = 0;

private:
    SDL_JoystickID id_ = 0;
    SDL_Joystick* joystick_ = nullptr;
};

class Gamepads : public testing::Test {
protected:
    void SetUp() override {
        poll();
        if (devices.gamepads != 0) {
            GTEST_SKIP() << "a real gamepad is plugged in";
        }
    }
    void poll() {
        devices.forget_changes();
        for (SDL_Event event; SDL_PollEvent(&event);) {
            input.handle(event, 1.0f, devices);
        }
    }

    SdlInput input;
    Devices devices;
};

TEST_F(Gamepads, EveryButtonArrivesUnderItsOwnName) {
    const VirtualGamepad pad;
    poll();
    // In the order of SDL's numbers.
    const Control controls[] = {pad_south,
                                pad_east,
                                pad_west,
                                pad_north,
                                pad_back,
                                pad_guide,
                                pad_start,
                                pad_left_stick_press,
                                pad_right_stick_press,
                                pad_left_shoulder,
                                pad_right_shoulder,
                                pad_up,
                                pad_down,
                                pad_left,
                                pad_right};
    for (int button = 0; button < std::ssize(controls); ++button) {
        pad.set(button, true);
        poll();
        EXPECT_TRUE(devices.pressed(controls[button])) << name_of(controls[button]);
    }
}

TEST_F(Gamepads, EachKeepsItsNumberAndUnpluggingOneLetsGoOfItAlone) {
    std::optional<VirtualGamepad> first(std::in_place);
    const VirtualGamepad second;
    poll();
    EXPECT_EQ(devices.gamepads, 2);
    first->push(SDL_GAMEPAD_AXIS_LEFTY, -32768);
    second.push(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 32767);
    poll();
    EXPECT_EQ(devices.value(pad_left_stick, 0), (Vec2{0.0f, 1.0f}));
    input.rumble({1.0f, 0.0f, 1.0f, 1});
    EXPECT_EQ(first->low_motor, 0);
    EXPECT_EQ(second.low_motor, 65535);

    first.reset();
    poll();
    EXPECT_EQ(devices.gamepads, 1);
    EXPECT_EQ(devices.value(pad_left_stick), Vec2{});
    EXPECT_EQ(devices.value(pad_right_trigger, 1).x, 1.0f);
}

TEST_F(Gamepads, RumbleGoesToTheOneThatIsPlayedWith) {
    const VirtualGamepad idle;
    const VirtualGamepad held;
    poll();
    held.push(SDL_GAMEPAD_AXIS_LEFTY, -32768);
    poll();
    idle.push(SDL_GAMEPAD_AXIS_LEFTX, 3000);
    poll();
    Feedback feedback;
    feedback.rumble(1.0f, 0.0f, 1.0f);
    input.rumble(feedback.rumbles.front());
    EXPECT_EQ(idle.low_motor, 0);
    EXPECT_EQ(held.low_motor, 65535);

    idle.set(SDL_GAMEPAD_BUTTON_SOUTH, true);
    poll();
    input.rumble(feedback.rumbles.front());
    EXPECT_EQ(idle.low_motor, 65535);
}

TEST_F(Gamepads, OnePluggedInMidGameRunsAndJumpsThePlayer) {
    const std::unique_ptr<Stage> stage = *make_stage(Backend::static_world);
    ASSERT_TRUE(succeeded(stage->add({{BoxShape{{100, 1, 100}}, {{0, -0.5, 0}}}})));
    Player player;
    player.spawn({});
    const auto play = [&](int steps) {
        for (Feedback feedback; steps-- > 0;) {
            constexpr float dt = 1.0f / 60.0f;
            poll();
            player.controls.update(devices, dt);
            player.step(player.controls.read(player.state, dt), dt, *stage, feedback);
        }
    };
    play(5);
    std::optional<VirtualGamepad> pad(std::in_place);
    play(1);
    pad->push(SDL_GAMEPAD_AXIS_LEFTY, -32768);
    play(30);
    EXPECT_TRUE(within(0.01f, player.state.velocity, {0, 0, -player.settings.walk_speed}));
    pad->set(SDL_GAMEPAD_BUTTON_SOUTH, true);
    play(20);
    EXPECT_GT(player.state.pose.position.y, 1.2);
    pad.reset();
    play(60);
    EXPECT_TRUE(within(0.01f, player.state.velocity, {}));
}

TEST_F(Gamepads, AnIdleSecondOneDoesNotOverwriteTheFirst) {
    input::Mapper mapper(player_bindings());
    const auto step = [&] {
        poll();
        devices.feed(mapper);
        mapper.step(1.0f / 60.0f);
    };
    VirtualGamepad first;
    std::optional<VirtualGamepad> second(std::in_place);
    step();
    first.push(SDL_GAMEPAD_AXIS_LEFTY, -32768);
    first.set(SDL_GAMEPAD_BUTTON_SOUTH, true);
    step();
    second->push(SDL_GAMEPAD_AXIS_LEFTX, 2000);
    second->set(SDL_GAMEPAD_BUTTON_SOUTH, true);
    step();
    second->set(SDL_GAMEPAD_BUTTON_SOUTH, false);
    step();
    EXPECT_EQ(mapper["move"].value, (Vec2{0.0f, 1.0f}));
    EXPECT_TRUE(mapper["jump"].down());
    second.reset();
    step();
    EXPECT_EQ(mapper["move"].value, (Vec2{0.0f, 1.0f}));
}

TEST(SharedGamepads, GiveEachControlFromTheStrongestAndLoseNoPress) {
    Random random{7};
    Devices devices;
    input::Mapper mapper(player_bindings());
    std::array<bool, max_gamepads> held{};
    int presses = 0;
    int delivered = 0;
    for (int frame = 0; frame < 500; ++frame) {
        for (int change = 0; change < 3; ++change) {
            const auto gamepad = static_cast<int>(random.bits() % 2);
            const bool was_down = std::ranges::count(held, true) > 0;
            held[gamepad] = random.unit() < 0.4f;
            presses += !was_down && held[gamepad] ? 1 : 0;
            devices.set(pad_south, held[gamepad] ? 1.0f : 0.0f, gamepad);
            devices.set(pad_left_stick, Vec2{random.between(0.2f, 1.0f), 0.0f}, gamepad);
        }
        devices.feed(mapper);
        devices.forget_changes();
        for (int step = 0; step < 4; ++step) {
            mapper.step(0.01f);
            delivered += mapper["jump"].pressed() ? 1 : 0;
        }
        ASSERT_EQ(mapper["move"].raw, devices.value(pad_left_stick));
    }
    EXPECT_EQ(delivered, presses);
}

TEST(Hints, FillInActionsAndLeaveOtherBracesAlone) {
    const input::Mapper mapper(player_bindings());
    EXPECT_EQ(with_buttons("{{jump}} {move:down} {crouch} {jum} {move:in} {", mapper),
              "{Space} S Ctrl {jum} {move:in} {");
    EXPECT_EQ(with_bound_controls("{crouch}, {look}", mapper, false), "Ctrl or C, Mouse or Arrows");
    EXPECT_EQ(with_bound_controls("{move:down}", mapper, true), "Left stick down");
}

TEST(Hints, NameWhatIsBoundOnTheDeviceThatWasUsedLast) {
    input::InputMap map = player_bindings();
    add_button("wave", none, pad_west, map);
    input::Mapper mapper(map);
    const auto hint = [&] { return hint_text(mapper, {{"move"}, {"look"}, {"crouch", "duck"}, {"zoom"}, {"wave"}}); };
    EXPECT_EQ(hint(), "WASD move    Mouse look    Ctrl duck    Wheel zoom    (unbound) wave");
    mapper.feed(pad_south, 1.0f);
    EXPECT_EQ(hint(), "Left stick move    Right stick look    East duck    D-pad up D-pad down zoom    West wave");
}

/// The loudest sample of the left and of the right channel in the next `seconds`.
Vec2 peaks(Mixer& mixer, float seconds) {
    std::vector<float> samples(2 * static_cast<std::size_t>(seconds * Mixer::rate));
    mixer.render(samples);
    Vec2 loudest;
    for (std::size_t index = 0; index < samples.size(); index += 2) {
        loudest = {std::max(loudest.x, std::abs(samples[index])), std::max(loudest.y, std::abs(samples[index + 1]))};
    }
    return loudest;
}

TEST(Sounds, ComeFromTheirSideFadeWithDistanceAndEnd) {
    Mixer mixer;
    mixer.play({sounds::chime, Position{5, 0, 0}});
    const Vec2 near = peaks(mixer, 0.7f);
    EXPECT_GT(near.y, 2.0f * near.x);
    EXPECT_EQ(peaks(mixer, 0.1f), Vec2{});
    mixer.play({sounds::chime, Position{80, 0, 0}});
    EXPECT_NEAR(peaks(mixer, 0.7f).y, 0.1f * near.y, 0.02f * near.y);
}

TEST(Sounds, AHeldOneLastsUntilItIsNoLongerAskedFor) {
    Mixer mixer;
    for (int asked = 0; asked < 20; ++asked) {
        mixer.play({sounds::engine, {}, 1});
        EXPECT_GT(peaks(mixer, 0.1f).x, 0.01f);
    }
    (void)peaks(mixer, 0.3f);
    EXPECT_EQ(peaks(mixer, 0.1f), Vec2{});
}

TEST(Sounds, LastLongerAndDropInPitchAsTimeSlows) {
    for (const float scale : {1.0f, 0.25f}) {
        Mixer mixer;
        mixer.listener.time_scale = scale;
        mixer.play({sounds::chime});
        std::vector<float> samples(std::size_t{6} * Mixer::rate);
        mixer.render(samples);
        float cycles = 0.0f;
        float seconds = 0.0f;
        for (std::size_t index = 2; index < samples.size(); index += 2) {
            cycles += samples[index - 2] < 0.0f && samples[index] > 0.0f ? 1.0f : 0.0f;
            seconds += samples[index] != 0.0f ? 1.0f / Mixer::rate : 0.0f;
        }
        EXPECT_NEAR(seconds, sounds::chime.seconds / scale, 0.02f);
        EXPECT_NEAR(cycles / seconds, sounds::chime.frequency * std::sqrt(scale), 5.0f);
    }
}

TEST(Sounds, HighOnesAreDulledUnderWater) {
    const auto loudness = [](bool underwater) {
        Mixer mixer;
        mixer.listener.underwater = underwater;
        mixer.play({sounds::pickup});
        return peaks(mixer, 0.3f).x;
    };
    EXPECT_LT(loudness(true), 0.4f * loudness(false));
}

TEST(Sounds, AnyNumberAtOnceStayInRange) {
    Mixer mixer;
    for (int count = 0; count < 200; ++count) {
        mixer.play({sounds::explosion});
    }
    const Vec2 loudest = peaks(mixer, 0.2f);
    EXPECT_GT(loudest.x, 0.9f);
    EXPECT_LE(loudest.x, 1.0f);
}

}  // namespace
}  // namespace gambol::test
