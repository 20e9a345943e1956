#pragma once

#include <map>

#include <gambol/camera/volume_set.hpp>

#include "shell/editor/edited_file.hpp"
#include "shell/editor/history.hpp"

namespace gambol::app {

/// A level's camera volumes as a document: changes to them can be undone and saved, and outlive a reload. Volumes are
/// known by their names, which are unique. Whatever fails changes nothing.
class VolumeLayout {
public:
    using Volumes = std::vector<camera::Volume>;

    explicit VolumeLayout(std::string camera_file) : file_(std::move(camera_file)) {}

    /// Takes the level's own volumes, and those that the camera file now makes of them, and lays any unsaved changes
    /// over those. `bodies` are the parents that they may have.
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
    /// Null if there is none.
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

/// "volume 1", or the next such name that none of `layout` has.
[[nodiscard]] std::string unused_name(const VolumeLayout& layout);

}  // namespace gambol::app
