#include <gambol/io/camera_volumes.hpp>

#include <algorithm>
#include <map>
#include <set>

#include <gambol/io/toml.hpp>

#include "io/text.hpp"

namespace gambol::io {
namespace {

using camera::Volume;

constexpr int camera_file_version = 1;
constexpr std::size_t max_camera_volumes = 10'000;  ///< In one file or level.
constexpr std::string_view volume_key = "camera_volume";

struct CameraFile {
    std::vector<std::string> removed{};
    std::vector<Volume> volumes{};
};

void visit_fields(CameraFile& file, FieldVisitor& field) {
    field({"removed"}, file.removed);
    field({volume_key}, file.volumes);
}

/// A file tells volumes apart by name, so no two may share one.
Result<void> validate(const CameraFile& file) {
    if (file.volumes.size() > max_camera_volumes) {
        return Error{"it " + past_limit(max_camera_volumes, "camera volumes")};
    }
    std::set<std::string_view> names;
    for (std::size_t index = 0; index < file.volumes.size(); ++index) {
        const Volume& volume = file.volumes[index];
        const std::string path = std::string(volume_key) + "[" + std::to_string(index) + "].";
        if (const Result<void> valid = camera::validate(volume); !valid) {
            return Error{path + valid.error().message, path + valid.error().field};
        }
        if (!volume.name.empty() && !names.insert(volume.name).second) {
            return field_error(path + "name", "repeats " + in_quotes(volume.name));
        }
    }
    return {};
}

/// Reads `document` into `file`. An error that the field list finds knows only the volume's index, and gains its name.
Result<void> read_file_fields(const Document& document, const ReadOptions& options, CameraFile& file) {
    if (document.count(volume_key) > max_camera_volumes) {
        return document.locate({past_limit(max_camera_volumes, "camera volumes")});
    }
    if (const Result<void> done = document.read_in_place(struct_ref(file), options); !done) {
        Error error = done.error();
        std::string name;
        const Document table = document.at(error.field.substr(0, error.field.find(']') + 1));
        if (error.field.starts_with(volume_key) && table.read_key({"name"}, name) && !name.empty()) {
            error.message += " (in the camera volume " + in_quotes(name) + ")";
        }
        return error;
    }
    const Result<void> valid = validate(file);
    return valid ? valid : document.locate(valid.error());
}

void warn_of_misspellings(const LevelNode& node, std::vector<std::string>& warnings) {
    std::vector<std::string_view> known;
    for_each_field(read_only_ref(Volume{}),
                   [&](const FieldInfo& info, const ValueRef&) { known.push_back(info.name); });
    for (const std::string& key : node.properties.keys()) {
        const std::string_view nearest = nearest_name(key, known);
        if (key != volume_key && !nearest.empty() && std::ranges::find(known, key) == known.end()) {
            const std::string problem =
                in_quotes(key) + " is no camera setting; did you mean " + in_quotes(nearest) + "?";
            warnings.push_back(node.properties.locate({problem}).message);
        }
    }
}

Result<Volume> volume_of(const LevelNode& node, const Level& level) {
    Volume volume{.name = node.name};
    if (const Result<void> done = node.properties.read(volume, {.ignore_unknown = true}); !done) {
        return done.error();
    }
    volume.center = node.box_pose.position;
    volume.rotation = node.box_pose.rotation;
    volume.size = node.box_size;
    if (!volume.parent_name.empty()) {
        const auto parent = std::ranges::find(level.colliders, volume.parent_name, &LevelCollider::name);
        if (parent == level.colliders.end()) {
            return node.properties.locate(
                field_error("parent", "is " + in_quotes(volume.parent_name) + ", but no collider has that name"));
        }
        const Pose& frame = parent->description.pose;
        volume.center = to_position(to_local(frame, volume.center));
        volume.rotation = normalized(inverse(frame.rotation) * volume.rotation);
    }
    const Result<void> valid = camera::validate(volume);
    return valid ? Result<Volume>(std::move(volume)) : node.properties.locate(valid.error());
}

/// What is at `path`, changed to hold `file`; or new text, if nothing is there.
Result<std::string> text_to_save(const std::string& path, const CameraFile& file) {
    constexpr WriteOptions options{.version = camera_file_version, .only_changes = true};
    const Result<std::string> text = file_exists(path) ? read_text(path, max_toml_bytes) : std::string();
    const Result<Document> document = text ? parse_toml(*text, path) : text.error();
    CameraFile stored;
    const Result<void> read =
        document ? read_file_fields(*document, {.version = camera_file_version}, stored) : document.error();
    if (!read) {
        return Error{read.error().message + "; nothing was saved over it"};
    }
    return revise_toml(*text, to_toml(stored, options), to_toml(file, options), path);
}

}  // namespace

Result<std::vector<Volume>> read_camera_volumes(const Document& document) {
    CameraFile file;
    if (const Result<void> done = read_file_fields(document, {.ignore_unknown = true}, file); !done) {
        return done.error();
    }
    return std::move(file.volumes);
}

Result<std::vector<Volume>> camera_volumes_in(const Level& level, std::vector<std::string>& warnings) {
    std::vector<Volume> volumes;
    std::map<std::string, int> last_suffix;
    for (const LevelNode& node : level.nodes) {
        if (!is_marked(node, volume_key)) {
            continue;
        }
        if (volumes.size() == max_camera_volumes) {
            return node.properties.locate({"the level " + past_limit(max_camera_volumes, "camera volumes")});
        }
        Result<Volume> volume = volume_of(node, level);
        if (!volume) {
            return volume.error();
        }
        const std::string stem = volume->name.empty() ? "volume" : volume->name;
        for (volume->name = stem; !last_suffix.emplace(volume->name, 1).second;) {
            volume->name = stem + " " + std::to_string(++last_suffix[stem]);
        }
        warn_of_misspellings(node, warnings);
        volumes.push_back(*std::move(volume));
    }
    return volumes;
}

std::string camera_file_of(const std::string& level_path) {
    return level_path.substr(0, level_path.size() - extension_of(level_path).size()) + ".camera.toml";
}

Result<std::vector<Volume>> load_camera_file(const std::string& path, std::vector<Volume> base) {
    if (!file_exists(path)) {
        return base;
    }
    const Result<Document> document = load_toml(path);
    if (!document) {
        return document.error();
    }
    CameraFile file;
    if (const Result<void> done = read_file_fields(*document, {.version = camera_file_version}, file); !done) {
        return done.error();
    }
    const std::set<std::string_view> removed(file.removed.begin(), file.removed.end());
    std::erase_if(base, [&](const Volume& volume) { return removed.contains(volume.name); });
    std::map<std::string, std::size_t> indices;
    for (std::size_t index = 0; index < base.size(); ++index) {
        indices.emplace(base[index].name, index);
    }
    for (Volume& volume : file.volumes) {
        if (const auto namesake = indices.find(volume.name); namesake != indices.end() && !volume.name.empty()) {
            base[namesake->second] = std::move(volume);
        } else {
            base.push_back(std::move(volume));
        }
    }
    return base;
}

Result<void> save_camera_file(const std::string& path, std::span<const Volume> volumes, std::span<const Volume> base) {
    if (const Result<void> valid = validate(CameraFile{.volumes = {volumes.begin(), volumes.end()}}); !valid) {
        return Error{path + ": not saved, because " + valid.error().message, valid.error().field};
    }
    std::map<std::string_view, const Volume*> unmatched;
    for (const Volume& volume : base) {
        unmatched.emplace(volume.name, &volume);
    }
    CameraFile file;
    for (const Volume& volume : volumes) {
        const auto namesake = unmatched.extract(volume.name);
        if (!namesake || hash_fields(*namesake.mapped()) != hash_fields(volume)) {
            file.volumes.push_back(volume);
        }
    }
    for (const auto& [name, volume] : unmatched) {
        file.removed.emplace_back(name);
    }
    const Result<std::string> text = text_to_save(path, file);
    return text ? write_file(path, *text) : text.error();
}

Result<void> attach_to_parents(FunctionRef<BodyId(const std::string& name)> body_named, std::span<Volume> volumes) {
    for (Volume& volume : volumes) {
        if (volume.parent_name.empty()) {
            continue;
        }
        volume.parent = body_named(volume.parent_name);
        if (!volume.parent) {
            return field_error("parent", "is " + in_quotes(volume.parent_name) + ", but no body has that name" +
                                             " (in the camera volume " + in_quotes(volume.name) + ")");
        }
    }
    return {};
}

}  // namespace gambol::io
