#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shell/feedback.hpp"
#include "shell/hands.hpp"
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
    /// Words that cannot be chosen. They wrap.
    void text(std::string_view words);
    /// True when chosen. `value` shows at its right.
    bool button(std::string_view label, std::string_view value = {});
    // These three are true when they change their last argument.
    bool toggle(std::string_view label, bool& on);
    bool slider(std::string_view label, float min, float max, float notch, float& value);
    bool choice(std::string_view label, Names names, int& index);
    /// A line under the menu while the item just listed has the focus.
    void explain(std::string_view words);
    /// Escape or the gamepad's east button was pressed.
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
    /// For an autopilot: one step's keys toward choosing this item. False if the page has none such.
    bool choose(std::string_view label, Hands& hands) const;

    float across = 0.5f;  ///< The menu's place: 0 is by the left edge, and 1 by the right.

private:
    enum class Kind : std::uint8_t { text, button, slider, choice };

    struct Item {
        Kind kind = Kind::button;
        std::string label{};
        std::string value{};
        float fraction = 0.0f;  ///< How far along its track a slider is.
        std::string explanation{};
        std::optional<Rect> place{};  ///< Empty when scrolled away.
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
    /// True if the new item has the focus.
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
    bool clicked_ = false;  ///< Something happened that deserves a sound.
};

}  // namespace gambol::app
