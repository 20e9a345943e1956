#include "shell/editor/camera_editing.hpp"

#include <gambol/core/easing.hpp>
#include <gambol/io/camera_volumes.hpp>

#include "shell/kit/third_person.hpp"

namespace gambol::app {

CameraEditing::CameraEditing(const GameEntry& entry, const std::string& level)
    : level_(io::is_level_file(level) ? level : ""),
      own_file_(config_path("cameras/" + slug_of(entry.title) + ".camera.toml")) {}

std::optional<Watched> CameraEditing::inspected() {
    camera::Volume* volume = editor_.selection();
    return volume != nullptr ? std::optional(Watched{"volume", struct_ref(*volume)}) : std::nullopt;
}

Result<void> CameraEditing::load_cameras(const CameraSubject& subject) {
    const std::string& level = subject.level.empty() ? level_ : subject.level;
    if (cameras_ && cameras_->level() != level && !has_unsaved_changes()) {
        cameras_.reset();
    }
    if (!cameras_) {
        const std::string file = level.empty() ? own_file_ : io::camera_file_of(level);
        if (!is_open_ && !io::file_exists(file)) {
            return {};
        }
        cameras_.emplace(level, file);
        editor_.start_anew();
    }
    return cameras_->reload();
}

void CameraEditing::follow(const CameraSubject& subject, Vec2 screen, float dt) {
    constexpr float view_height = 2.0f;  // m. The editor looks at a point this far above the feet.
    editor_.bench.follow(subject.target + unit_y * view_height, screen);
    if (!cameras_) {
        return;
    }
    cameras_->follow(subject, screen.x / screen.y, dt);
    if (subject.controls != nullptr && cameras_->is_in_volume()) {
        // Movement is relative to the game's own camera, so turn that camera to face the same way as the volume's.
        const Vec3 ahead =
            camera::view_relative(cameras_->camera().state->base.pose.rotation, subject.up, {0.0f, 1.0f});
        const Vec3 local = unrotate(subject.controls->orbit().heading, ahead);
        // While the game's camera still contributes to the blend, turn it gradually.
        constexpr float turn_lag = 6.0f;  // 1/s
        const float fraction =
            cameras_->blend_progress() < 1.0f ? cameras_->blend_progress() * lag_fraction(turn_lag, dt) : 1.0f;
        subject.controls->swing(fraction * portable::atan2(local.x, -local.z));
    }
}

Result<void> CameraEditing::play(const Devices& devices, double seconds, Run& run, Feedback& feedback) {
    const auto dt = static_cast<float>(seconds);
    std::optional<CameraSubject> subject = subject_of(run);
    const bool toggles = std::exchange(is_toggled_, false) || devices.pressed(Control::key_f2);
    is_open_ = subject && is_open_ != toggles;
    Result<void> loaded = subject && !subject->own ? load_cameras(*subject) : Result<void>{};
    if (is_open_) {
        editor_.update(devices, camera_of(*subject), dt);
        // Always pass releases to the game, or it would keep holding the controls that were down when the editor
        // opened.
        Devices for_game = devices;
        for_game.withhold([&](const Devices::Change& change) {
            return change.value != Vec2{} && editor_.bench.takes(change.control, devices);
        });
        run.frame(for_game, seconds, feedback);
    } else {
        run.frame(devices, seconds, feedback);
    }
    if (subject = subject_of(run); subject) {
        follow(*subject, devices.screen, dt);
    }
    return loaded;
}

void CameraEditing::draw(Run& run, Scene& scene, Hud& hud) {
    const std::optional<CameraSubject> subject = subject_of(run);
    if (!subject || scene.views.empty()) {
        return;
    }
    if (cameras_ && (is_open_ || subject->controls != nullptr)) {
        scene.views.front() = cameras_->view(scene.views.front(), *subject);
    }
    if (!is_open_) {
        return;
    }
    const Rect preview = fraction_of(editor_screen(hud.size, true).preview, hud.size);
    for (View& view : scene.views) {
        const auto shrunk = [&](Vec2 fraction) {
            return Vec2{fraction.x * preview.size.x, fraction.y * preview.size.y};
        };
        view.area = {preview.corner + shrunk(view.area.corner), shrunk(view.area.size)};
    }
    // The editor's view goes last, since the first view is the one that sound and a headset use.
    scene.views.push_back(editor_.bench.view());
    hud.items.clear();
    editor_.draw(camera_of(*subject), scene, hud);
}

}  // namespace gambol::app
