#pragma once

// Camera volumes from levels and from TOML. Every error names the file, the volume and the field.

#include <gambol/camera/volume.hpp>
#include <gambol/io/level.hpp>

namespace gambol::io {

/// The `[[camera_volume]]` tables of a document, whatever else it holds.
[[nodiscard]] Result<std::vector<camera::Volume>> read_camera_volumes(const Document& document);

/// One volume for each node that has the property `camera_volume`, with the node's box, its name made unique, and its
/// other properties as settings. A property that looks like a misspelled setting adds to `warnings`.
[[nodiscard]] Result<std::vector<camera::Volume>> camera_volumes_in(const Level& level,
                                                                    std::vector<std::string>& warnings);

/// Where the changes to a level's volumes are kept: "castle.camera.toml" beside "castle.glb".
[[nodiscard]] std::string camera_file_of(const std::string& level_path);

/// `base`, changed as the camera file at `path` says. Each of its volumes replaces the one of the same name, or is
/// added, and those named in its list `removed` go. A file that does not exist changes nothing.
[[nodiscard]] Result<std::vector<camera::Volume>> load_camera_file(const std::string& path,
                                                                   std::vector<camera::Volume> base = {});

/// Writes, atomically, the camera file that turns `base` into `volumes`. Volumes that are as in `base` are left out, so
/// that the level still decides them. A camera file that is there already keeps its comments, and all that is
/// unchanged. One that cannot be read is an error, and is left alone.
[[nodiscard]] Result<void> save_camera_file(const std::string& path, std::span<const camera::Volume> volumes,
                                            std::span<const camera::Volume> base = {});

/// Sets the `parent` of each volume that has a `parent_name`. `body_named` gives null for a name that it lacks.
[[nodiscard]] Result<void> attach_to_parents(FunctionRef<BodyId(const std::string& name)> body_named,
                                             std::span<camera::Volume> volumes);

}  // namespace gambol::io
