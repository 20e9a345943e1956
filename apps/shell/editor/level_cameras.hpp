#pragma once

#include <gambol/camera/director.hpp>

#include "shell/camera_subject.hpp"
#include "shell/editor/volume_layout.hpp"
#include "shell/view.hpp"

namespace gambol::app {

/// Adds a level's camera volumes, and a camera that uses them, to a game that has no volumes of its own.
class LevelCameras {
public:
    /// `level` is empty for a course that is built in code.
    LevelCameras(std::string level, std::string camera_file);

    /// Reads the files if they have changed since the last call. After an error, the last valid volumes are kept.
    [[nodiscard]] Result<void> reload();
    void follow(const CameraSubject& subject, float aspect, float dt);

    /// Returns the game's own view outside volumes, the volume camera's view inside one, and a blend just after a
    /// crossing.
    [[nodiscard]] View view(const View& own, const CameraSubject& subject) const;
    [[nodiscard]] bool is_in_volume() const { return static_cast<bool>(state_.volume); }
    /// Returns the progress of the latest blend between cameras, from 0 to 1.
    [[nodiscard]] float blend_progress() const {
        return is_blending(director_) ? director_.layers.back().progress : 1.0f;
    }
    [[nodiscard]] VolumeCamera camera() { return {&layout_, &settings_, &state_, {nullptr, parents_}}; }
    [[nodiscard]] const VolumeLayout& layout() const { return layout_; }
    [[nodiscard]] const std::string& level() const { return level_; }

private:
    [[nodiscard]] Result<void> read_level();
    /// Makes the director use `inside` while the player is in a volume, and the game's own camera otherwise.
    void direct(const CameraSubject& subject, const camera::Shot& inside, float dt);

    std::string level_;
    std::optional<long long> level_stamp_;  ///< The level's file stamp at the last attempt to load it.
    Result<void> level_read_;
    VolumeLayout::Volumes in_level_;
    /// The level's colliders, by name, with ids that this class assigns. They never move in such a game.
    std::map<std::string, BodyId> bodies_;
    std::vector<camera::ParentPose> parents_;
    VolumeLayout layout_;
    camera::Settings settings_;
    camera::State state_;
    camera::DirectorSettings director_settings_;
    camera::DirectorState director_;
    /// The director's id for the volume camera. It changes on each entry, because the camera restarts then.
    std::uint32_t volume_camera_id_;
    std::optional<camera::Shot> shown_;  ///< It is absent while only the game's own view shows.
};

}  // namespace gambol::app
