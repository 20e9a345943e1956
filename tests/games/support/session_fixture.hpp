#pragma once

#include <cstdlib>

#include "shell/session.hpp"
#include "support/checks.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::test {

/// The shell as a person has it, with an empty config folder and devices to work it, but no window.
class SessionFixture : public testing::Test {
protected:
    SessionFixture() { setenv("XDG_CONFIG_HOME", folder.path().c_str(), 1); }
    ~SessionFixture() override { unsetenv("XDG_CONFIG_HOME"); }

    /// The one that has the keys.
    [[nodiscard]] virtual const app::Menu& menu() { return session->menu(); }

    void wait(int frames, double seconds = 1.0 / 60.0) {
        for (; frames > 0; --frames) {
            session->frame(devices, seconds, feedback);
            devices.forget_changes();
            feedback.quit = feedback.restart = false;
        }
    }

    void hold(input::Control control, int frames, double seconds = 1.0 / 60.0) {
        devices.set(control, 1.0f);
        wait(frames, seconds);
        devices.set(control, 0.0f);
        wait(2);
    }

    void press(input::Control control) { hold(control, 1); }

    void choose(const std::string& label, input::Control down = input::Control::key_down,
                input::Control accept = input::Control::key_enter) {
        for (int tried = 0; tried < 30 && menu().focused() != label; ++tried) {
            press(down);
        }
        ASSERT_EQ(menu().focused(), label);
        press(accept);
    }

    void click(const std::string& label) {
        ASSERT_TRUE(menu().place_of(label)) << label;
        devices.pointer = center_of(*menu().place_of(label));
        press(input::Control::mouse_left);
    }

    ScratchFolder folder;
    std::unique_ptr<app::Session> session;
    app::Devices devices;
    app::Feedback feedback;  ///< Of all frames so far.
};

}  // namespace gambol::test
