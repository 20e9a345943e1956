#include "shell/menu.hpp"

#include <algorithm>
#include <utility>

namespace gambol::app {
namespace {

constexpr float width = 560.0f;
constexpr float padding = 26.0f;
constexpr float title_height = 76.0f;
constexpr float row_height = 44.0f;
constexpr float text_size = 18.0f;
constexpr float max_list_height = 510.0f;

/// Menus are laid out without measuring the font, so this overestimates the number of lines.
float height_of_words(const std::string& words) {
    constexpr std::size_t letters_per_line = 56;
    std::size_t lines = 0;
    for (std::size_t start = 0; start <= words.size();) {
        const std::size_t end = std::min(words.find('\n', start), words.size());
        lines += 1 + (end - start) / letters_per_line;
        start = end + 1;
    }
    return static_cast<float>(lines) * text_size + 16.0f;
}

/// The part of a row that holds a slider's track or a choice's value.
Rect control_of(const Rect& row) { return {row.corner + Vec2{row.size.x - 240.0f, 16.0f}, {170.0f, 8.0f}}; }

}  // namespace

Vec2 Menu::read_direction(const Devices& devices, float dt) {
    const auto active = [&](Control a, Control b, Control c, bool fresh) {
        const auto test = [&](Control control) { return fresh ? devices.pressed(control) : devices.down(control); };
        return test(a) || test(b) || test(c) ? 1.0f : 0.0f;
    };
    const auto buttons = [&](bool fresh) {
        return Vec2{active(Control::key_right, Control::key_d, Control::pad_right, fresh) -
                        active(Control::key_left, Control::key_a, Control::pad_left, fresh),
                    active(Control::key_down, Control::key_s, Control::pad_down, fresh) -
                        active(Control::key_up, Control::key_w, Control::pad_up, fresh)};
    };
    Vec2 held = buttons(false);
    const Vec2 stick = devices.value(Control::pad_left_stick) + devices.value(Control::left_hand_stick) +
                       devices.value(Control::right_hand_stick);
    if (length(stick) > 0.6f) {
        held = std::abs(stick.x) > std::abs(stick.y) ? Vec2{std::copysign(1.0f, stick.x), 0.0f}
                                                     : Vec2{0.0f, std::copysign(1.0f, -stick.y)};
    }
    const bool changed = held != std::exchange(held_direction_, held);
    if (changed || buttons(true) != Vec2{}) {
        until_repeat_ = 0.45f;
        return buttons(true) != Vec2{} ? buttons(true) : held;
    }
    // Clamp the frame time, or a single press would repeat on a slow machine.
    until_repeat_ -= std::min(dt, 0.05f);
    if (until_repeat_ > 0.0f) {
        return {};
    }
    until_repeat_ = 0.11f;
    return held;
}

void Menu::move_focus(int by) {
    const int count = static_cast<int>(items_.size());
    for (int tried = 0; tried < count; ++tried) {
        focus_ = (focus_ + by + count) % count;
        if (items_[focus_].kind != Kind::text) {
            return;
        }
    }
}

void Menu::begin(std::string_view title, const Devices& devices, float dt) {
    const Vec2 direction = read_direction(devices, dt);
    const bool pointer_moved = devices.pointer != std::exchange(pointer_, devices.pointer);
    screen_ = devices.screen;
    listed_.clear();
    intent_ = {};
    if (title != title_ || items_.empty()) {
        // Ignore this step's input, so that the press that opened the page does not also choose an item on it.
        title_ = title;
        focus_ = first_shown_ = 0;
        dragging_ = false;
        items_.clear();
        return;
    }
    const int focus_before = focus_;
    if (const float down = direction.y - devices.value(Control::mouse_wheel).y; down != 0.0f) {
        move_focus(down > 0.0f ? 1 : -1);
    }
    const bool click = devices.pressed(Control::mouse_left);
    dragging_ = dragging_ && devices.down(Control::mouse_left);
    for (std::size_t index = 0; index < items_.size() && !dragging_ && (pointer_moved || click); ++index) {
        const Item& item = items_[index];
        if (item.kind != Kind::text && item.place && contains(*item.place, pointer_)) {
            focus_ = static_cast<int>(index);
            intent_.click = click;
            dragging_ = click && item.kind == Kind::slider && pointer_.x > control_of(*item.place).corner.x - 12.0f;
        }
    }
    clicked_ = focus_ != focus_before;
    intent_.sideways = static_cast<int>(direction.x);
    intent_.accept = devices.pressed(Control::key_enter) || devices.pressed(Control::key_numpad_enter) ||
                     devices.pressed(Control::key_space) || devices.pressed(Control::pad_south);
    intent_.cancel = devices.pressed(Control::key_escape) || devices.pressed(Control::pad_east);
    // A headset's controllers.
    for (const Control control :
         {Control::left_hand_a, Control::right_hand_a, Control::left_hand_trigger, Control::right_hand_trigger}) {
        intent_.accept = intent_.accept || devices.pressed(control);
    }
    for (const Control control :
         {Control::left_hand_b, Control::right_hand_b, Control::left_hand_menu, Control::right_hand_menu}) {
        intent_.cancel = intent_.cancel || devices.pressed(control);
    }
}

bool Menu::add(Item item) {
    listed_.push_back(std::move(item));
    return static_cast<int>(listed_.size()) - 1 == focus_ && !items_.empty();
}

void Menu::text(std::string_view words) { add({Kind::text, std::string(words)}); }

void Menu::explain(std::string_view words) { listed_.back().explanation = words; }

bool Menu::button(std::string_view label, std::string_view value) {
    const bool chosen =
        add({Kind::button, std::string(label), std::string(value)}) && (intent_.accept || intent_.click);
    clicked_ = clicked_ || chosen;
    return chosen;
}

bool Menu::toggle(std::string_view label, bool& on) {
    static constexpr std::array<std::string_view, 2> names{"Off", "On"};
    int index = on ? 1 : 0;
    const bool changed = choice(label, names, index);
    on = index == 1;
    return changed;
}

bool Menu::slider(std::string_view label, float min, float max, float notch, float& value) {
    const float before = value;
    if (add({Kind::slider, std::string(label)}) && (dragging_ || intent_.sideways != 0)) {
        float wanted = value + notch * static_cast<float>(intent_.sideways);
        if (dragging_ && items_[focus_].place) {
            const Rect track = control_of(*items_[focus_].place);
            wanted = mix(min, max, (pointer_.x - track.corner.x) / track.size.x);
        }
        value = std::clamp(min + std::round((wanted - min) / notch) * notch, min, max);
    }
    listed_.back().fraction = (value - min) / (max - min);
    listed_.back().value = fixed_text(value, notch >= 1.0f ? 0 : 2);
    clicked_ = clicked_ || value != before;
    return value != before;
}

bool Menu::choice(std::string_view label, Names names, int& index) {
    const int before = index;
    const int count = static_cast<int>(names.size());
    if (add({Kind::choice, std::string(label)})) {
        int by = intent_.accept ? 1 : intent_.sideways;
        if (intent_.click) {
            const float from_left_arrow = pointer_.x - control_of(*items_[focus_].place).corner.x;
            by = std::abs(from_left_arrow) < 30.0f ? -1 : 1;
        }
        index = (index + by + count) % count;
    }
    listed_.back().value = names[std::clamp(index, 0, count - 1)];
    clicked_ = clicked_ || index != before;
    return index != before;
}

void Menu::lay_out() {
    const int count = static_cast<int>(items_.size());
    const auto height = [&](int index) {
        return items_[index].kind == Kind::text ? height_of_words(items_[index].label) : row_height;
    };
    const auto span = [&](int first, int last) {
        float sum = 0.0f;
        for (int index = first; index <= last; ++index) {
            sum += height(index);
        }
        return sum;
    };
    first_shown_ = std::min(first_shown_, std::max(focus_ - 1, 0));
    while (first_shown_ < focus_ && span(first_shown_, focus_) > max_list_height) {
        ++first_shown_;
    }
    const Vec2 size{width, title_height + std::min(span(0, count - 1), max_list_height) + padding};
    frame_ = {{mix(36.0f, screen_.x - size.x - 36.0f, across), (screen_.y - size.y) * 0.5f - 14.0f}, size};
    for (int index = first_shown_; index < count && span(first_shown_, index) <= max_list_height; ++index) {
        items_[index].place = {frame_.corner + Vec2{padding, title_height + span(first_shown_, index - 1)},
                               {width - 2.0f * padding, height(index) - 4.0f}};
    }
}

void Menu::end(Feedback& feedback) {
    items_.swap(listed_);
    if (!items_.empty()) {
        focus_ = std::min(focus_, static_cast<int>(items_.size()) - 1);
        if (items_[focus_].kind == Kind::text) {
            move_focus(1);
        }
        lay_out();
    }
    if (std::exchange(clicked_, false)) {
        feedback.play(sounds::click);
    }
}

void Menu::draw(Hud& hud) const {
    if (items_.empty()) {
        return;
    }
    const Vec2 shift = (hud.size - screen_) * 0.5f;
    const Rect frame{frame_.corner + shift, frame_.size};
    const float middle = center_of(frame).x;
    const float bottom = frame.corner.y + frame.size.y;
    hud.panel(frame, faded(palette::ink, 0.93f), 14.0f);
    hud.text({middle, frame.corner.y + 20.0f}, title_, {38.0f, palette::yellow, Align::center});
    for (const Item& item : items_) {
        if (!item.place) {
            continue;
        }
        const Rect row{item.place->corner + shift, item.place->size};
        if (item.kind == Kind::text) {
            hud.text(row.corner, item.label, {.size = text_size, .color = rgb(0xc9d2e0), .wrap = row.size.x});
            continue;
        }
        const bool has_focus = &item == &items_[focus_];
        hud.panel(row, has_focus ? rgb(0x2f6fc4) : rgb(0xffffff, 0.07f), 7.0f);
        hud.text(row.corner + Vec2{16.0f, 9.0f}, item.label, {22.0f});
        const Rect control = control_of(row);
        const Vec2 right = row.corner + Vec2{row.size.x - 14.0f, 11.0f};
        if (item.kind == Kind::choice) {
            const Vec2 left{control.corner.x, center_of(row).y};
            const Vec2 other{right.x, left.y};
            hud.triangle(left, left + Vec2{10, -7}, left + Vec2{10, 7}, palette::chalk);
            hud.triangle(other, other + Vec2{-10, 7}, other + Vec2{-10, -7}, palette::chalk);
            hud.text({(left.x + right.x) * 0.5f, right.y}, item.value, {19.0f, palette::yellow, Align::center});
        } else {
            hud.text(right, item.value, {18.0f, palette::chalk, Align::right});
        }
        if (item.kind == Kind::slider) {
            hud.bar(control, item.fraction, palette::yellow);
            hud.disc(control.corner + Vec2{control.size.x * saturate(item.fraction), 4.0f}, 9.0f, palette::white);
        }
    }
    if (!items_.back().place) {
        hud.triangle({middle - 9, bottom - 18}, {middle + 9, bottom - 18}, {middle, bottom - 8}, palette::chalk);
    }
    if (const std::string& words = items_[focus_].explanation; !words.empty()) {
        hud.text({middle, bottom + 14.0f}, words,
                 {text_size, palette::white, Align::center, width - 26.0f, faded(palette::ink, 0.8f)});
    }
}

std::string Menu::focused() const { return items_.empty() ? std::string() : items_[focus_].label; }

std::optional<Rect> Menu::place_of(std::string_view label) const {
    const auto found =
        std::find_if(items_.begin(), items_.end(), [&](const Item& item) { return item.label == label; });
    return found == items_.end() ? std::nullopt : found->place;
}

bool Menu::choose(std::string_view label, VirtualInput& virtual_input) const {
    const auto found =
        std::find_if(items_.begin(), items_.end(), [&](const Item& item) { return item.label == label; });
    if (found == items_.end()) {
        return false;
    }
    const auto index = found - items_.begin();
    const Control toward = index > focus_ ? Control::key_down : Control::key_up;
    virtual_input.tap(index == focus_ ? Control::key_enter : toward);
    return true;
}

}  // namespace gambol::app
