#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <gambol/input/input_map.hpp>

namespace gambol::input {

enum class Phase : std::uint8_t {
    idle,
    started,  ///< The first step of a press.
    ongoing,
    completed,  ///< The first step after the release.
    canceled,   ///< Instead of `completed`, when a context, a new map or `release_all` took the control away.
};

/// One action, as one step sees it.
struct ActionState {
    Phase phase = Phase::idle;
    bool triggered = false;  ///< The action's gesture happened on this step.
    Vec2 value{};            ///< After modifiers. A button is 0 or 1 in X, and a 1D axis uses X.
    Vec2 raw{};              ///< The strongest bound control, as the device gave it.
    Vec2 motion{};           ///< What relative controls, such as a mouse, added since the last step.
    float held_time = 0.0f;  ///< s since it started. Still set on the step that it ends.

    [[nodiscard]] bool down() const { return phase == Phase::started || phase == Phase::ongoing; }
    [[nodiscard]] bool pressed() const { return phase == Phase::started; }
    [[nodiscard]] bool released() const { return phase == Phase::completed || phase == Phase::canceled; }
};

[[nodiscard]] Names choice_names(Phase phase);
void visit_fields(ActionState& state, FieldVisitor& field);

/// Turns one player's device events into actions. `feed` it events as they come, call `step` once before each fixed
/// step, and read the actions. A press is latched: however short, it is down for one step and released on a later one.
/// Only `set_map` and copying allocate.
class Mapper {
public:
    Mapper() = default;
    /// `map` has passed `validate`.
    explicit Mapper(InputMap map) { set_map(std::move(map)); }

    [[nodiscard]] const InputMap& map() const { return map_; }
    /// Replaces the map, which has passed `validate`. Actions and contexts that keep their names keep their state.
    void set_map(InputMap map);

    /// Switches a context on or off; false if there is none of that name. An axis takes up a control that is already
    /// held, but a button waits for a fresh press, so the jump that reaches a wall does not also hop off it.
    bool set_active(std::string_view context, bool active);
    [[nodiscard]] bool is_active(std::string_view context) const;

    /// Reports a control's new value, or a relative control's movement. Non-finite values are ignored.
    void feed(Control control, Vec2 value);
    void feed(Control control, float value) { feed(control, Vec2{value, 0.0f}); }
    /// Lets go of everything, as when the window loses focus; or of one device, as when it is unplugged.
    void release_all(std::optional<Device> device = std::nullopt);

    /// Delivers what was fed, for a step of `dt` seconds. Pass real time for gestures to keep pace in slow motion.
    void step(float dt);

    /// As of the last `step`. An unknown action is always idle.
    [[nodiscard]] const ActionState& operator[](std::string_view action) const;
    /// Every action, in the map's order.
    [[nodiscard]] std::span<const ActionState> states() const { return states_; }

    /// For looking around at display rate: an action's value at this moment, without waiting for a step.
    [[nodiscard]] Vec2 live_value(std::string_view action) const;
    /// For looking around at display rate: what relative controls added since the last call for this action. Steps do
    /// not affect it.
    Vec2 take_motion(std::string_view action);

    /// For a rebinding menu: keeps the next press from the actions, and holds it for `take_capture`.
    void set_capturing(bool capturing);
    [[nodiscard]] bool capturing() const { return capturing_; }
    std::optional<Capture> take_capture();

    /// The device that the player used last, to choose button prompts by.
    [[nodiscard]] Device last_device() const { return last_device_; }

    friend std::vector<std::byte> save_snapshot(const Mapper& mapper);
    friend Result<void> load_snapshot(std::span<const std::byte> bytes, Mapper& mapper);

private:
    struct Saved;

    /// A binding, with its names resolved.
    struct Route {
        std::size_t context = 0;
        std::size_t binding = 0;
        std::size_t action = 0;
        bool open = false;            ///< Its context is active, its chord is held and nothing hides its control.
        bool awaits_release = false;  ///< Its control was already held when it opened.
    };

    /// What has happened to an action since the last step.
    struct Latch {
        bool down = false;
        bool canceled = false;
        int edges = 0;  ///< Changes of `down` that no step has delivered.
        Vec2 raw{};
        Vec2 last_value_down{};
        Vec2 step_motion{};
        Vec2 frame_motion{};
        std::optional<float> since_first_tap{};  ///< s
    };

    [[nodiscard]] std::optional<std::size_t> find_action(std::string_view name) const;
    [[nodiscard]] const Binding& binding_of(const Route& route) const;
    [[nodiscard]] Vec2 value_of(Control control) const { return controls_[static_cast<std::size_t>(control)]; }
    [[nodiscard]] bool is_enabled(const Route& route) const;
    [[nodiscard]] bool is_hidden(const Route& route) const;
    void open_routes();
    void evaluate(std::size_t index, bool by_player);
    void evaluate_all(bool by_player);
    void add_motion(Control control, Vec2 motion);
    bool try_capture(Control control, Vec2 value);

    InputMap map_;
    std::vector<Route> routes_;
    std::vector<bool> active_;
    std::vector<Latch> latches_;
    std::vector<ActionState> states_;
    std::array<Vec2, control_count> controls_{};
    std::optional<Capture> capture_;
    bool capturing_ = false;
    Device last_device_ = Device::none;
};

/// As in core/snapshot.hpp. The snapshot holds the map too; to keep newer bindings, call `set_map` after loading.
[[nodiscard]] std::vector<std::byte> save_snapshot(const Mapper& mapper);
[[nodiscard]] Result<void> load_snapshot(std::span<const std::byte> bytes, Mapper& mapper);

}  // namespace gambol::input
