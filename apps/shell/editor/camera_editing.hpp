#pragma once

#include "shell/editor/level_cameras.hpp"
#include "shell/editor/volume_editor.hpp"
#include "shell/run.hpp"

namespace gambol::app {

/// Adds the camera editor, and the volumes that it edits, to any game. The game keeps running in a preview.
class CameraEditing {
public:
    /// `level` is the game's `GameOptions::level`.
    CameraEditing(const GameEntry& entry, const std::string& level);

    /// Call this in place of `Run::frame`. F2 opens and closes the editor. It returns an error if the level's camera
    /// files cannot be loaded.
    [[nodiscard]] Result<void> play(const Devices& devices, double seconds, Run& run, Feedback& feedback);
    /// Call it after the game has drawn.
    void draw(Run& run, Scene& scene, Hud& hud);

    [[nodiscard]] static bool can_open(Run& run) { return subject_of(run).has_value(); }
    [[nodiscard]] bool is_open() const { return is_open_; }
    /// Opens or closes the editor in the next frame.
    void toggle() { is_toggled_ = true; }
    [[nodiscard]] std::optional<Watched> inspected();
    /// A game that holds its own volumes reports their changes itself.
    [[nodiscard]] bool has_unsaved_changes() const { return cameras_ && cameras_->layout().has_unsaved_changes(); }

    [[nodiscard]] const VolumeEditor& editor() const { return editor_; }
    /// Returns null until the cameras are needed, and for a game that has its own.
    [[nodiscard]] const LevelCameras* cameras() const { return cameras_ ? &*cameras_ : nullptr; }

private:
    [[nodiscard]] static std::optional<CameraSubject> subject_of(Run& run) {
        return run.game().camera_subject(run.frame_info().blend);
    }
    [[nodiscard]] Result<void> load_cameras(const CameraSubject& subject);
    [[nodiscard]] VolumeCamera camera_of(const CameraSubject& subject) {
        return subject.own ? *subject.own : cameras_->camera();
    }
    void follow(const CameraSubject& subject, Vec2 screen, float dt);

    std::string level_;
    std::string own_file_;  ///< The camera file of a course that has no level file.
    std::optional<LevelCameras> cameras_;
    VolumeEditor editor_;
    bool is_open_ = false;
    bool is_toggled_ = false;
};

}  // namespace gambol::app
