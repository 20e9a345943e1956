#include "shell/editor/volume_layout.hpp"

#include <algorithm>
#include <set>

#include <gambol/io/camera_volumes.hpp>

namespace gambol::app {
namespace {

using camera::Volume;

void put(const std::string& name, std::optional<Volume> volume, std::vector<Volume>& volumes) {
    const auto old = std::ranges::find(volumes, name, &Volume::name);
    if (old != volumes.end() && volume) {
        *old = std::move(*volume);
    } else if (old != volumes.end()) {
        volumes.erase(old);
    } else if (volume) {
        volumes.push_back(std::move(*volume));
    }
}

/// Returns the volumes that differ, by name. A volume that was removed maps to nothing.
std::map<std::string, std::optional<Volume>> changes(const std::vector<Volume>& from, const std::vector<Volume>& to) {
    std::map<std::string, std::optional<Volume>> changed;
    std::map<std::string, std::uint64_t> old_hashes;
    for (const Volume& volume : from) {
        changed[volume.name] = std::nullopt;
        old_hashes[volume.name] = hash_fields(volume);
    }
    for (const Volume& volume : to) {
        if (old_hashes[volume.name] == hash_fields(volume)) {
            changed.erase(volume.name);
        } else {
            changed[volume.name] = volume;
        }
    }
    return changed;
}

BodyId find_body(const std::map<std::string, BodyId>& bodies, const std::string& name) {
    const auto body = bodies.find(name);
    return name.empty() || body == bodies.end() ? BodyId{} : body->second;
}

}  // namespace

Result<void> VolumeLayout::adopt(Volumes volumes, const std::map<std::string, BodyId>& bodies) {
    std::set<std::string> names;
    for (Volume& volume : volumes) {
        if (volume.name.empty() || !names.insert(volume.name).second) {
            return field_error("name", volume.name.empty()
                                           ? "is missing from a camera volume"
                                           : "\"" + volume.name + "\" belongs to another camera volume");
        }
        volume.parent = {};
    }
    Result<void> adopted =
        io::attach_to_parents([&](const std::string& name) { return find_body(bodies, name); }, volumes);
    adopted = adopted ? set_.assign(volumes) : adopted;
    if (!adopted) {
        return adopted;
    }
    current_ = std::move(volumes);
    ids_.clear();
    for (const camera::VolumeId id : set_.ids()) {
        ids_[set_.find(id)->name] = id;
    }
    ++revision_;
    return {};
}

Result<void> VolumeLayout::load(Volumes in_level, Volumes on_disk, const std::map<std::string, BodyId>& bodies) {
    for (std::size_t index = 0; index < on_disk.size(); ++index) {
        std::string& name = on_disk[index].name;
        name = name.empty() ? "unnamed " + std::to_string(index + 1) : name;
    }
    Volumes merged = on_disk;
    for (const auto& [name, volume] : changes(on_disk_, current_)) {
        put(name, volume, merged);
    }
    const Volumes before = current_;
    if (Result<void> adopted = adopt(std::move(merged), bodies); !adopted) {
        return Error{file_.path() + ": " + adopted.error().message};
    }
    // Clear the history, because an undo would bring back the old level's volumes as if they were edits.
    if (!changes(before, current_).empty()) {
        history_.clear();
    }
    in_level_ = std::move(in_level);
    on_disk_ = std::move(on_disk);
    bodies_ = bodies;
    file_.mark_read();
    return {};
}

Result<void> VolumeLayout::save() {
    Result<void> saved = file_.save([&] { return io::save_camera_file(file_.path(), current_, in_level_); });
    if (saved) {
        on_disk_ = current_;
        ++revision_;
    }
    return saved;
}

bool VolumeLayout::has_unsaved_changes() const { return !changes(on_disk_, current_).empty(); }

Result<void> VolumeLayout::change(const std::string& name, std::optional<Volume> volume, bool continues) {
    Volumes before = current_;
    Volumes after = current_;
    put(name, std::move(volume), after);
    Result<void> adopted = adopt(std::move(after), bodies_);
    if (adopted) {
        history_.record(std::move(before), continues);
    }
    return adopted;
}

bool VolumeLayout::undo() {
    Volumes volumes = current_;
    return history_.undo(volumes) && adopt(std::move(volumes), bodies_);
}

bool VolumeLayout::redo() {
    Volumes volumes = current_;
    return history_.redo(volumes) && adopt(std::move(volumes), bodies_);
}

camera::VolumeId VolumeLayout::id_of(const std::string& name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? camera::VolumeId{} : found->second;
}

BodyId VolumeLayout::body_named(const std::string& name) const { return find_body(bodies_, name); }

std::string unused_name(const VolumeLayout& layout) {
    for (int number = 1;; ++number) {
        if (std::string name = "volume " + std::to_string(number); !layout.id_of(name)) {
            return name;
        }
    }
}

}  // namespace gambol::app
