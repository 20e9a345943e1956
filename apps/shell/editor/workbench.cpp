#include "shell/editor/workbench.hpp"

#include <algorithm>
#include <utility>

#include <gambol/core/error.hpp>
#include <gambol/core/portable_math.hpp>

namespace gambol::app {
namespace {

using enum Control;

struct Button {
    Control key;
    bool with_ctrl;
    const char* label;
    const char* hint;
};

/// Indexed by `EditCommand`.
constexpr std::array buttons{Button{key_1, false, "Move", "1"},     Button{key_2, false, "Resize", "2"},
                             Button{key_3, false, "Rotate", "3"},   Button{key_g, false, "Grid", "G"},
                             Button{key_v, false, "View", "V"},     Button{key_x, false, "Cut away", "X"},
                             Button{key_n, false, "New", "N"},      Button{key_delete, false, "Delete", "Del"},
                             Button{key_c, false, "Next", "C"},     Button{key_z, true, "Undo", "Ctrl+Z"},
                             Button{key_y, true, "Redo", "Ctrl+Y"}, Button{key_s, true, "Save", "Ctrl+S"},
                             Button{key_m, false, "Mirror", "M"},   Button{key_f, false, "Fit", "F"},
                             Button{key_t, false, "Try", "T"}};
static_assert(buttons.size() == static_cast<std::size_t>(EditCommand::try_out) + 1);

/// The pitch and yaw (rad) of the views from +Z, from +X, from above, and from a corner.
constexpr std::array standard_views{Vec2{0.0f, 0.0f}, Vec2{0.0f, 0.5f * pi}, Vec2{-0.5f * pi, 0.0f}, Vec2{-0.4f, 0.7f}};
constexpr float turn_per_unit = 0.005f;  ///< rad for each HUD unit that the pointer moves.
constexpr float zoom_per_notch = 0.12f;
constexpr float zoom_range = 16.0f;   ///< The view can zoom in or out by this factor from its starting distance.
constexpr float grab_radius = 16.0f;  ///< HUD units.
/// The pointer must move this many HUD units before a click becomes a drag, since a drag snaps the selection to the
/// grid.
constexpr float drag_threshold = 2.0f;
/// s. Changes in the panel that follow each other sooner than this are undone together.
constexpr float undo_pause = 0.7f;

/// Returns whether either key was down at any time in the frame. A modifier may be released in the same frame as the
/// key that it modifies is pressed.
bool holds(const Devices& devices, Control left, Control right) {
    return devices.down(left) || devices.released(left) || devices.down(right) || devices.released(right);
}

}  // namespace

Rect Workbench::button_of(EditCommand command) const {
    constexpr float gap = 6.0f;
    constexpr float widest = 96.0f;
    const float pitch = std::min(widest, (screen_.x - gap) / (static_cast<float>(setup_.last_command) + 1.0f));
    return {{gap + pitch * static_cast<float>(command), gap}, {pitch - gap, places().tool_bar.size.y - 2.0f * gap}};
}

float Workbench::arm_at(const Position& point) const {
    constexpr float fraction_of_distance = 0.12f;
    return fraction_of_distance * distance(point, view_.pose.position);
}

void Workbench::follow(const Position& target, Vec2 screen) {
    screen_ = screen;
    center_ = target + pan_;
    const Rect viewport = places().viewport;
    const Quat rotation = from_euler({angles_.x, angles_.y, 0.0f});
    view_ = {.pose = {center_ - forward_of(rotation) * distance_, rotation},
             .frustum = perspective(radians(45.0f), viewport.size.x / viewport.size.y),
             .area = fraction_of(viewport, screen),
             .shadow_radius = distance_,
             .shadow_focus = distance_};
    view_.frustum.near_plane = (cuts_away_ ? 0.97f : 0.02f) * distance_;
}

void Workbench::move_view(const Devices& devices) {
    const Vec2 moved = devices.pointer - std::exchange(pointer_, devices.pointer);
    const auto is_dragged = [&](Control button) { return devices.down(button) && !devices.pressed(button); };
    if (is_dragged(mouse_middle) || (is_dragged(mouse_right) && devices.down(key_left_shift))) {
        pan_ += rotate(view_.pose.rotation, {-moved.x, moved.y, 0.0f}) *
                (2.0f * view_.frustum.top * distance_ / places().viewport.size.y);
    } else if (is_dragged(mouse_right)) {
        angles_ = {std::clamp(angles_.x - turn_per_unit * moved.y, -0.5f * pi, 0.5f * pi),
                   angles_.y - turn_per_unit * moved.x};
    }
    distance_ = std::clamp(distance_ * portable::exp(-zoom_per_notch * devices.value(mouse_wheel).y),
                           setup_.distance / zoom_range, setup_.distance * zoom_range);
    pan_ = devices.pressed(key_home) ? Vec3{} : pan_;
}

std::optional<EditCommand> Workbench::command_in(const Devices& devices) const {
    const bool ctrl = holds(devices, key_left_ctrl, key_right_ctrl);
    if (ctrl && devices.pressed(key_z) && holds(devices, key_left_shift, key_right_shift)) {
        return EditCommand::redo;
    }
    for (std::size_t index = 0; index <= static_cast<std::size_t>(setup_.last_command); ++index) {
        const auto command = static_cast<EditCommand>(index);
        if ((devices.pressed(buttons[index].key) && ctrl == buttons[index].with_ctrl) ||
            (devices.pressed(mouse_left) && contains(button_of(command), devices.pointer))) {
            return command;
        }
    }
    return std::nullopt;
}

bool Workbench::takes(Control control, const Devices& devices) const {
    const input::Device device = input::device_of(control);
    const auto own = std::span(buttons).first(static_cast<std::size_t>(setup_.last_command) + 1);
    return device == input::Device::mouse ||
           (device == input::Device::keyboard && holds(devices, key_left_ctrl, key_right_ctrl)) ||
           std::ranges::any_of(own, [&](const Button& button) { return button.key == control && !button.with_ctrl; });
}

void Workbench::run(EditCommand command) {
    if (command <= EditCommand::rotate) {
        tool_ = static_cast<Tool>(command);
    } else if (command == EditCommand::grid) {
        grid_index_ = (grid_index_ + 1) % setup_.grids.size();
    } else if (command == EditCommand::view) {
        angles_ = standard_views[next_view_++ % standard_views.size()];
    } else if (command == EditCommand::cut) {
        cuts_away_ = !cuts_away_;
    }
}

std::optional<Vec3> Workbench::offset_to_pointer(const Handle& handle) const {
    return offset_to(pick_ray_through(view_, screen_, pointer_), handle, forward_of(view_.pose.rotation));
}

const Handle* Workbench::handle_under_pointer() const {
    const Handle* nearest = nullptr;
    float least_gap = grab_radius;
    for (const Handle& handle : handles) {
        const ScreenPoint spot = project(view_, screen_, handle.point);
        if (const float gap = length(spot.point - pointer_);
            spot.visible && gap < least_gap && offset_to_pointer(handle)) {
            least_gap = gap;
            nearest = &handle;
        }
    }
    return nearest;
}

Workbench::Request Workbench::update(const Devices& devices, float dt) {
    move_view(devices);
    since_change_ = since_change_ && *since_change_ < undo_pause ? std::optional(*since_change_ + dt) : std::nullopt;
    Request request{.command = command_in(devices)};
    if (request.command || devices.pressed(mouse_left) || handles.empty()) {
        grab_.reset();
        since_change_.reset();
    }
    if (grab_) {
        grab_->moved = grab_->moved || length(pointer_ - grab_->pointer) > drag_threshold;
        if (const std::optional<Vec3> offset = offset_to_pointer(grab_->handle); offset && grab_->moved) {
            request.drag = Drag{grab_->handle, *offset - grab_->start};
        }
    } else if (request.command) {
        run(*request.command);
    } else if (devices.pressed(mouse_left) && contains(places().viewport, pointer_)) {
        if (const Handle* handle = handle_under_pointer()) {
            grab_ = Grab{*handle, *offset_to_pointer(*handle), pointer_};
            request.grabs = true;
            drag_had_changed_ = false;
        } else {
            request.click = pick_ray_through(view_, screen_, pointer_);
        }
    }
    if (!devices.down(mouse_left)) {
        grab_.reset();
    }
    return request;
}

bool Workbench::continues_change(bool by_drag) {
    return by_drag ? std::exchange(drag_had_changed_, true) : std::exchange(since_change_, 0.0f).has_value();
}

void Workbench::draw_handles(Scene& scene, Hud& hud) const {
    const Handle* lit = grab_ ? &grab_->handle : handle_under_pointer();
    for (const Handle& handle : handles) {
        const ScreenPoint spot = project(view_, hud.size, handle.point);
        const ScreenPoint hub = project(view_, hud.size, handle.point - handle.arm);
        if (handle.tool == Tool::rotate) {
            scene.wire_circle(handle.point - handle.arm, cross(normalized(handle.arm), handle.direction),
                              length(handle.arm), handle.color);
        } else if (handle.tool == Tool::move && handle.direction != Vec3{} && spot.visible && hub.visible) {
            hud.line(hub.point, spot.point, handle.color, 3.0f);
        }
        if (spot.visible) {
            const float radius = lit != nullptr && lit->id == handle.id ? 10.0f : 7.0f;
            hud.disc(spot.point, radius + 2.0f, handle.color == palette::white ? palette::ink : palette::white);
            hud.disc(spot.point, radius, handle.color);
        }
    }
}

void Workbench::draw_tool_bar(bool has_unsaved_changes, Hud& hud) const {
    hud.panel(places().tool_bar, palette::ink, 0.0f);
    for (std::size_t index = 0; index <= static_cast<std::size_t>(setup_.last_command); ++index) {
        const auto command = static_cast<EditCommand>(index);
        const Rect rect = button_of(command);
        const bool is_lit = command == static_cast<EditCommand>(tool_) || (command == EditCommand::cut && cuts_away_) ||
                            (command == EditCommand::save && has_unsaved_changes);
        hud.panel(rect, is_lit ? rgb(0x2f6fc4) : faded(palette::white, contains(rect, pointer_) ? 0.2f : 0.08f));
        std::string hint = buttons[index].hint;
        if (command == EditCommand::grid) {
            hint += grid() > 0.0f ? ": " + number_text(grid()) + " m" : ": off";
        }
        const float middle = center_of(rect).x;
        const float size = std::min(18.0f, 0.225f * rect.size.x);
        hud.text({middle, rect.corner.y + 5.0f}, buttons[index].label, {size, palette::white, Align::center});
        hud.text({middle, rect.corner.y + 26.0f}, hint, {0.75f * size, palette::stone, Align::center});
    }
}

void Workbench::draw_status(Hud& hud) const {
    constexpr std::size_t most_lines = 3;
    constexpr float size = 15.0f;
    const Rect place = places().status;
    std::vector<std::string> lines(
        notes.begin(),
        notes.begin() + static_cast<std::ptrdiff_t>(std::min(notes.size(), most_lines - (message.empty() ? 0 : 1))));
    if (lines.size() < notes.size()) {
        lines.back() += " (and " + std::to_string(notes.size() - lines.size()) + " more)";
    }
    std::string text = message;
    for (const std::string& line : lines) {
        text += (text.empty() ? "" : "\n") + line;
    }
    const Vec2 margin{10.0f, 5.0f};
    hud.panel(place, palette::ink, 0.0f);
    hud.text(place.corner + margin,
             "Click select    Right drag turn    Middle drag pan    Wheel zoom    Home centre    " + setup_.help,
             {std::min(size, place.size.x / 50.0f), palette::stone});
    hud.text(place.corner + margin + Vec2{0.0f, size + 2.0f}, text,
             {size, palette::yellow, Align::left, place.size.x - 2.0f * margin.x});
}

void Workbench::draw(bool has_unsaved_changes, Scene& scene, Hud& hud) const {
    hud.panel(places().panel, palette::ink, 0.0f);
    draw_tool_bar(has_unsaved_changes, hud);
    draw_status(hud);
    draw_handles(scene, hud);
}

}  // namespace gambol::app
