#pragma once

#include "shell/camera_subject.hpp"
#include "shell/editor/volume_layout.hpp"
#include "shell/editor/workbench.hpp"

namespace gambol::app {

/// The editor for camera volumes, which shows them and their camera from outside.
class VolumeEditor {
public:
    /// Call it once a frame while the editor is open.
    void update(const Devices& devices, const VolumeCamera& camera, float dt);
    /// Adds lines to `scene`, and labels, handles and the tool bar to `hud`.
    void draw(const VolumeCamera& camera, Scene& scene, Hud& hud) const;

    /// Returns a copy of the selected volume, or null. The next `update` applies any change to the copy.
    [[nodiscard]] camera::Volume* selection() { return selected_.empty() ? nullptr : &draft_; }
    /// Call it when the editor is given another layout.
    void start_anew();

    /// Its resizing handles have a `camera::Side` as their id.
    Workbench bench{{.grids = {0.5f, 1.0f, 0.0f, 0.25f}, .distance = 36.0f, .has_preview = true, .help = "F2 close"}};

private:
    void run(EditCommand command, const VolumeCamera& camera);
    void select_at(const PickRay& sight, const VolumeCamera& camera);
    void commit(const VolumeCamera& camera, bool by_drag);
    void refresh(const VolumeCamera& camera);

    std::string selected_;  ///< A volume's name, or empty.
    camera::Volume draft_;
    std::uint64_t draft_hash_ = 0;  ///< The hash of `draft_` when it was copied.
    camera::Volume grabbed_;        ///< The volume when the drag began.
    int checked_revision_ = -1;
    bool unsaved_ = false;
};

}  // namespace gambol::app
