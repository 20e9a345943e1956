#pragma once

#include "shell/devices.hpp"
#include "shell/editor/handles.hpp"
#include "shell/editor/screen.hpp"
#include "shell/scene.hpp"

namespace gambol::app {

/// The buttons of the tool bar, in order. The first three are the tools, and the last three are the body editor's.
enum class EditCommand : std::uint8_t {
    move,
    resize,
    rotate,
    grid,
    view,
    cut,
    add,
    remove,
    next,
    undo,
    redo,
    save,
    mirror,
    fit,
    try_out
};

/// What the editors have in common: an orbiting view, a tool bar, draggable handles and a status area. It does not
/// depend on what is being edited.
class Workbench {
public:
    struct Setup {
        EditCommand last_command = EditCommand::save;
        std::array<float, 4> grids{};  ///< The grid sizes (m) to cycle through. 0 is no grid.
        float distance = 0.0f;         ///< The view's starting distance (m).
        bool has_preview = false;
        std::string help{};  ///< This text follows the help for the view's controls.
    };

    struct Drag {
        Handle handle{};  ///< The handle when it was grabbed.
        Vec3 offset{};    ///< How far (m, world axes) it has been dragged since then.
    };

    /// What the user asked for in one frame. Handle the fields in this order.
    struct Request {
        std::optional<Drag> drag{};
        bool grabs = false;  ///< A drag has begun, so the editor should save its starting state.
        std::optional<EditCommand> command{};
        std::optional<PickRay> click{};  ///< A click in the viewport that hit no handle.
    };

    explicit Workbench(Setup setup) : setup_(std::move(setup)), distance_(setup_.distance) {}

    /// Call it once a frame. It handles the view, the tool and the grid itself, and returns the other requests.
    [[nodiscard]] Request update(const Devices& devices, float dt);
    /// Call it for each change that a drag or the panel makes. It returns true if one undo should revert this change
    /// together with the one before.
    [[nodiscard]] bool continues_change(bool by_drag);
    /// Keeps the view centred on `target`, offset by the user's panning.
    void follow(const Position& target, Vec2 screen);
    void look_at(const Position& point) { pan_ += point - center_; }
    /// Adds the handles, the tool bar and the messages. The caller adds the view to the scene.
    void draw(bool has_unsaved_changes, Scene& scene, Hud& hud) const;

    /// Returns whether a press of `control` is meant for the editor, and not for the game that runs behind it.
    [[nodiscard]] bool takes(Control control, const Devices& devices) const;
    [[nodiscard]] Rect button_of(EditCommand command) const;
    [[nodiscard]] const View& view() const { return view_; }
    /// Returns the point that the view orbits.
    [[nodiscard]] const Position& center() const { return center_; }
    [[nodiscard]] Tool tool() const { return tool_; }
    /// Returns the grid size (m), or 0 if there is no grid.
    [[nodiscard]] float grid() const { return setup_.grids[grid_index_]; }
    [[nodiscard]] bool is_dragging() const { return grab_.has_value(); }
    /// Returns the arm length (m) that gives handles around `point` a constant size on screen.
    [[nodiscard]] float arm_at(const Position& point) const;

    std::vector<Handle> handles;     ///< The handles of the selection.
    std::string message;             ///< The result of the last command.
    std::vector<std::string> notes;  ///< These lines are shown under the message, as far as they fit.

private:
    struct Grab {
        Handle handle{};
        Vec3 start{};  ///< The offset (m) from the handle to where the pointer grabbed it.
        Vec2 pointer{};
        bool moved = false;
    };

    void move_view(const Devices& devices);
    void run(EditCommand command);
    [[nodiscard]] std::optional<EditCommand> command_in(const Devices& devices) const;
    [[nodiscard]] std::optional<Vec3> offset_to_pointer(const Handle& handle) const;
    /// Returns the nearest handle within the grab radius, or null.
    [[nodiscard]] const Handle* handle_under_pointer() const;
    void draw_handles(Scene& scene, Hud& hud) const;
    void draw_tool_bar(bool has_unsaved_changes, Hud& hud) const;
    void draw_status(Hud& hud) const;
    [[nodiscard]] EditorScreen places() const { return editor_screen(screen_, setup_.has_preview); }

    Setup setup_;
    View view_;
    Position center_;
    Vec3 pan_;                  ///< m from the target to `center_`.
    Vec2 angles_{-0.4f, 0.7f};  ///< rad of pitch and yaw.
    std::size_t next_view_ = 0;
    bool cuts_away_ = false;  ///< What is nearer than `center_` is not drawn, so that a roof hides nothing.
    float distance_;          ///< m
    Vec2 screen_ = Hud{}.size;
    Vec2 pointer_;

    Tool tool_ = Tool::move;
    std::size_t grid_index_ = 0;
    std::optional<Grab> grab_;
    bool drag_had_changed_ = false;
    /// The time (s) since the panel's last change. Any other action clears it.
    std::optional<float> since_change_;
};

}  // namespace gambol::app
