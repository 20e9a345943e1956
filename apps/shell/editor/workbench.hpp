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

/// What the editors have in common: a view that circles the work, a tool bar, handles that are dragged, and a place for
/// messages. It knows nothing of what is edited.
class Workbench {
public:
    struct Setup {
        EditCommand last_command = EditCommand::save;
        std::array<float, 4> grids{};  ///< m; 0 for none.
        float distance = 0.0f;         ///< m from which the view starts.
        bool has_preview = false;
        std::string help{};  ///< Goes after that of the view.
    };

    struct Drag {
        Handle handle{};  ///< The handle when it was grabbed.
        Vec3 offset{};    ///< m that it has been dragged since, in world axes.
    };

    /// What the user asks for in a frame, to be done in this order.
    struct Request {
        std::optional<Drag> drag{};
        bool grabs = false;  ///< A drag begins: remember what it starts from.
        std::optional<EditCommand> command{};
        std::optional<PickRay> click{};  ///< In the viewport, on no handle.
    };

    explicit Workbench(Setup setup) : setup_(std::move(setup)), distance_(setup_.distance) {}

    /// Once a frame. It sees to the view, the tool and the grid itself.
    [[nodiscard]] Request update(const Devices& devices, float dt);
    /// Call it for each change by a drag or the panel. True if one undo should take it back with the one before.
    [[nodiscard]] bool continues_change(bool by_drag);
    /// Keeps the view on `target`, but for what the user has panned.
    void follow(const Position& target, Vec2 screen);
    void look_at(const Position& point) { pan_ += point - center_; }
    /// Adds the handles, the tool bar and the messages. The view is the caller's to add.
    void draw(bool has_unsaved_changes, Scene& scene, Hud& hud) const;

    /// Whether pressing it is meant for the editor, and not for a game that goes on meanwhile.
    [[nodiscard]] bool takes(Control control, const Devices& devices) const;
    [[nodiscard]] Rect button_of(EditCommand command) const;
    [[nodiscard]] const View& view() const { return view_; }
    /// What the view circles.
    [[nodiscard]] const Position& center() const { return center_; }
    [[nodiscard]] Tool tool() const { return tool_; }
    /// m; 0 for none.
    [[nodiscard]] float grid() const { return setup_.grids[grid_index_]; }
    [[nodiscard]] bool is_dragging() const { return grab_.has_value(); }
    /// m: the length of arm that always looks the same for handles around `point`.
    [[nodiscard]] float arm_at(const Position& point) const;

    std::vector<Handle> handles;     ///< The handles of the selection.
    std::string message;             ///< About the last thing that was done or refused.
    std::vector<std::string> notes;  ///< Shown under it, as many as fit.

private:
    struct Grab {
        Handle handle{};
        Vec3 start{};  ///< m from the handle to where the pointer took it.
        Vec2 pointer{};
        bool moved = false;
    };

    void move_view(const Devices& devices);
    void run(EditCommand command);
    [[nodiscard]] std::optional<EditCommand> command_in(const Devices& devices) const;
    [[nodiscard]] std::optional<Vec3> offset_to_pointer(const Handle& handle) const;
    /// The nearest within reach, or null.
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
    std::optional<float> since_change_;  ///< s since the panel's last change, unless something else has been done.
};

}  // namespace gambol::app
