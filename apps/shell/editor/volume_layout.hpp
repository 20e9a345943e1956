#pragma once

#include <map>

#include <gambol/camera/volume_set.hpp>

#include "shell/editor/edited_file.hpp"
#include "shell/editor/history.hpp"

namespace gambol::app {

/// A level's camera volumes as an editable document. Changes can be undone and saved, and survive a reload. Volumes are
/// identified by their names, which are unique. An operation that fails changes nothing.
class VolumeLayout {
public:
    using Volumes = std::vector<camera::Volume>;

    explicit VolumeLayout(std::string camera_file) : file_(std::move(camera_file)) {}

    /// Loads the volumes of the level file (`in_level`) and the result of applying the camera file to them (`on_disk`),
    /// and then reapplies any unsaved changes. `bodies` lists the possible parents.
    [[nodiscard]] Result<void> load(Volumes in_level, Volumes on_disk, const std::map<std::string, BodyId>& bodies);
    /// Writes the camera file.
    [[nodiscard]] Result<void> save();
    [[nodiscard]] EditedFile& file() { return file_; }
    [[nodiscard]] const EditedFile& file() const { return file_; }
    [[nodiscard]] bool has_unsaved_changes() const;

    /// Replaces the volume called `name`, adds `volume` if there is none, or removes it if `volume` is empty. With
    /// `continues`, one undo takes back this change and the one before.
    [[nodiscard]] Result<void> change(const std::string& name, std::optional<camera::Volume> volume, bool continues);
    /// Each returns false if there is nothing to undo or redo.
    bool undo();
    bool redo();

    [[nodiscard]] const camera::VolumeSet& set() const { return set_; }
    /// Each returns a null id if nothing has that name.
    [[nodiscard]] camera::VolumeId id_of(const std::string& name) const;
    [[nodiscard]] BodyId body_named(const std::string& name) const;
    /// Changes whenever the volumes change or are saved.
    [[nodiscard]] int revision() const { return revision_; }

private:
    [[nodiscard]] Result<void> adopt(Volumes volumes, const std::map<std::string, BodyId>& bodies);

    EditedFile file_;
    Volumes in_level_;
    Volumes on_disk_;
    Volumes current_;
    History<Volumes> history_;
    std::map<std::string, BodyId> bodies_;
    std::map<std::string, camera::VolumeId> ids_;
    camera::VolumeSet set_;
    int revision_ = 0;
};

/// Returns the first name of the form "volume 1" that `layout` does not use.
[[nodiscard]] std::string unused_name(const VolumeLayout& layout);

}  // namespace gambol::app
