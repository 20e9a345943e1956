#include "vr/comfort.hpp"

#include "vr/tick.hpp"

namespace gambol::vr::detail {
namespace {

constexpr float slowest_time = 0.01f;
constexpr float fastest_time = 4.0f;
/// s. The timer stops here, since adding a tick to a very large float would no longer change it.
constexpr float longest_pause = 1e3f;

/// Less stick than this does not turn.
constexpr float smooth_dead_zone = 0.1f;
/// Snap turns have hysteresis: the stick snaps on passing `snap_push`, and must return within `snap_release` first.
constexpr float snap_push = 0.6f;
constexpr float snap_release = 0.3f;
/// Degrees.
constexpr float max_scripted_turn = 3600.0f;

bool asks_for_slow_motion(const Settings& settings, const TimeInput& input) {
    const Controls& controls = input.given.controls;
    const bool down = controls.slow_motion;
    const bool was_down = input.last_controls.slow_motion;
    // Where one button also aims teleports, only its release tells a tap from a hold.
    const bool shared = settings.movement_mode == MovementMode::both &&
                        (controls.hands[settings.teleport_both_hand].stick_press || input.teleport_press_time > 0.0f);
    return settings.slow_motion &&
           (shared ? was_down && !down && input.teleport_press_time <= settings.tap_time : down && !was_down);
}

/// Radians in this tick. A new command adds to what is left of the last.
float scripted_turn(const Settings& settings, std::optional<float> command, float real_dt, ComfortMemory& memory) {
    const auto done = [&] { return ease(Easing::sine_in_out, memory.scripted_progress); };
    if (command) {
        memory.scripted_angle = memory.scripted_angle * (1.0f - done()) +
                                radians(std::clamp(*command, -max_scripted_turn, max_scripted_turn));
        memory.scripted_progress = 0.0f;
    }
    if (memory.scripted_progress >= 1.0f) {
        return 0.0f;
    }
    const float before = done();
    memory.scripted_progress = saturate(memory.scripted_progress + real_dt / settings.scripted_turn_time);
    return memory.scripted_angle * (done() - before);
}

}  // namespace

float change_time(const Settings& settings, const TimeInput& input, float real_dt, ComfortState& comfort,
                  Events<Event>& events) {
    float scale = input.time_scale;
    float& since_press = comfort.memory.since_slow_press;
    since_press = std::min(since_press + real_dt, longest_pause);
    if (asks_for_slow_motion(settings, input)) {
        const bool restores = scale != 1.0f && since_press > settings.press_threshold;
        scale = restores ? 1.0f : std::max(scale * settings.step_factor, settings.min_time_scale);
        since_press = 0.0f;
    }
    scale = std::clamp(input.given.commands.time_scale.value_or(scale), slowest_time, fastest_time);
    if (scale != input.time_scale) {
        events.push({.type = EventType::time_scale_changed, .value = scale});
    }
    return scale;
}

Turn plan_turn(const Settings& settings, const Input& input, float real_dt, ComfortState& comfort,
               Events<Event>& events) {
    ComfortMemory& memory = comfort.memory;
    const float stick = input.controls.turn;
    Turn turn;
    if (settings.turn_mode == TurnMode::smooth) {
        turn.smooth = std::abs(stick) > smooth_dead_zone ? -stick * radians(settings.turn_speed) * real_dt : 0.0f;
    } else if (memory.snap_ready && std::abs(stick) > snap_push) {
        turn.snap = std::copysign(radians(settings.snap_angle), -stick);
    }
    memory.snap_ready = turn.snap == 0.0f && (memory.snap_ready || std::abs(stick) < snap_release);
    turn.smooth += scripted_turn(settings, input.commands.turn, real_dt, memory);
    memory.turning = turn.smooth != 0.0f || turn.snap != 0.0f;
    if (memory.turning) {
        events.push({.type = EventType::turn_updated, .value = degrees(turn.smooth + turn.snap)});
    }
    return turn;
}

void update_view(const Settings& settings, const ViewInput& input, float real_dt, ComfortState& comfort,
                 Events<Event>& events) {
    const bool moves = input.artificial_speed > settings.speed_threshold || comfort.memory.turning || input.gliding;
    const float change = moves ? real_dt / settings.show_time : -real_dt / settings.hide_time;
    float& progress = comfort.memory.vignette_progress;
    progress = settings.vignette ? saturate(progress + change) : 0.0f;
    comfort.vignette =
        settings.max_opacity * ease(settings.vignette_ease ? Easing::sine_in_out : Easing::linear, progress);
    comfort.ghost_hands = settings.ghost_hands;

    if (input.menu_pressed) {
        comfort.menu_open = !comfort.menu_open;
        const Quat heading = yaw_rotation(heading_of(input.head.rotation));
        comfort.menu_frame = {input.head.position + rotate(heading, settings.menu_offset), heading};
        events.push({.type = EventType::menu_toggled, .index = comfort.menu_open ? 1 : 0});
    }
    comfort.menu = to_world(input.play_space, comfort.menu_frame);
}

}  // namespace gambol::vr::detail
