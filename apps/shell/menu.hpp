#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shell/feedback.hpp"
#include "shell/virtual_input.hpp"
#include "shell/words.hpp"

namespace gambol::app {

/// A column of items in the middle of the screen that mouse, keys and gamepad all work. List them anew every step:
///
///     menu.begin("Options", devices, dt);
///     menu.slider("Volume", 0.0f, 1.0f, 0.1f, volume);
///     if (menu.button("Back") || menu.cancelled()) { ... }
///     menu.end(feedback);
///
/// and call `draw` every frame. A new title is a new page, which starts at its first item. Long pages scroll.
class Menu {
public:
    void begin(std::string_view title, const Devices& devices, float dt);
    /// Adds text that wraps, and cannot be selected.
    void text(std::string_view words);
    /// Adds a button, and returns true when it is chosen. `value` is shown at its right.
    bool button(std::string_view label, std::string_view value = {});
    // Each of these three returns true when it changes its last argument.
    bool toggle(std::string_view label, bool& on);
    bool slider(std::string_view label, float min, float max, float notch, float& value);
    bool choice(std::string_view label, Names names, int& index);
    /// Sets the help text that shows under the menu while the last item added has the focus.
    void explain(std::string_view words);
    /// Returns whether Escape or the gamepad's east button was pressed.
    [[nodiscard]] bool cancelled() const { return intent_.cancel; }
    void end(Feedback& feedback);

    /// Forgets the page, so that it draws nothing and opens afresh.
    void close() { *this = Menu(); }
    void draw(Hud& hud) const;

    [[nodiscard]] const std::string& title() const { return title_; }
    /// The label of the item that has the focus.
    [[nodiscard]] std::string focused() const;
    /// Where an item is on screen, in HUD units.
    [[nodiscard]] std::optional<Rect> place_of(std::string_view label) const;
    /// For an autopilot: presses the next key needed to choose this item. It returns false if the page has no such
    /// item.
    bool choose(std::string_view label, VirtualInput& virtual_input) const;

    float across = 0.5f;  ///< The menu's place: 0 is by the left edge, and 1 by the right.

private:
    enum class Kind : std::uint8_t { text, button, slider, choice };

    struct Item {
        Kind kind = Kind::button;
        std::string label{};
        std::string value{};
        float fraction = 0.0f;  ///< How far along its track a slider is.
        std::string explanation{};
        std::optional<Rect> place{};  ///< It is empty while the item is scrolled out of view.
    };

    /// What the player asks of the menu in this step.
    struct Intent {
        int sideways = 0;
        bool accept = false;
        bool cancel = false;
        bool click = false;
    };

    [[nodiscard]] Vec2 read_direction(const Devices& devices, float dt);
    void move_focus(int by);
    /// Returns true if the new item has the focus.
    bool add(Item item);
    void lay_out();

    std::string title_;
    std::vector<Item> items_;   ///< The items at the last `end`.
    std::vector<Item> listed_;  ///< The items listed since `begin`.
    Intent intent_;
    int focus_ = 0;
    int first_shown_ = 0;
    Rect frame_;
    Vec2 screen_;
    Vec2 pointer_;
    Vec2 held_direction_;
    float until_repeat_ = 0.0f;  ///< s
    bool dragging_ = false;
    bool clicked_ = false;  ///< A click should be played.
};

}  // namespace gambol::app
