#pragma once

#include <gambol/camera/director.hpp>

#include "shell/camera_subject.hpp"
#include "shell/editor/volume_layout.hpp"
#include "shell/view.hpp"

namespace gambol::app {

/// A level's camera volumes and a camera that follows through them, for a game that has neither of its own.
class LevelCameras {
public:
    /// `level` is empty for a course that is built in code.
    LevelCameras(std::string level, std::string camera_file);

    /// Reads the files, if they have changed since the last call. After a fault, the last good volumes stay.
    [[nodiscard]] Result<void> reload();
    void follow(const CameraSubject& subject, float aspect, float dt);

    /// The game's own view outside the volumes, theirs inside, and a blend of the two just after a crossing.
    [[nodiscard]] View view(const View& own, const CameraSubject& subject) const;
    [[nodiscard]] bool is_in_volume() const { return static_cast<bool>(state_.volume); }
    /// 0..1: how far the latest change of camera has come.
    [[nodiscard]] float blend_progress() const {
        return is_blending(director_) ? director_.layers.back().progress : 1.0f;
    }
    [[nodiscard]] VolumeCamera camera() { return {&layout_, &settings_, &state_, {nullptr, parents_}}; }
    [[nodiscard]] const VolumeLayout& layout() const { return layout_; }
    [[nodiscard]] const std::string& level() const { return level_; }

private:
    [[nodiscard]] Result<void> read_level();
    /// Hands the view to `inside` while the player is in a volume, and back to `controls` after.
    void direct(const CameraSubject& subject, const camera::Shot& inside, float dt);

    std::string level_;
    std::optional<long long> level_stamp_;  ///< The level's file stamp at the last attempt to load it.
    Result<void> level_read_;
    VolumeLayout::Volumes in_level_;
    /// The level's colliders, which never move in such a game, under ids of this object's own.
    std::map<std::string, BodyId> bodies_;
    std::vector<camera::ParentPose> parents_;
    VolumeLayout layout_;
    camera::Settings settings_;
    camera::State state_;
    camera::DirectorSettings direction_;
    camera::DirectorState director_;
    /// The director's id for the volumes' camera. That starts afresh at each entry, and so counts as a new one.
    std::uint32_t visit_;
    std::optional<camera::Shot> shown_;  ///< Absent while the game's own view is all that shows.
};

}  // namespace gambol::app
