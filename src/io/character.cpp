#include <gambol/io/character.hpp>

#include <algorithm>
#include <new>

#include <gambol/io/toml.hpp>

#include "animation/rigging.hpp"
#include "io/gltf/skins.hpp"
#include "io/text.hpp"

namespace gambol::io {
namespace {

constexpr int rig_file_version = 1;

Result<SkinnedModel> read_model_file(const std::string& path, const LevelLimits& limits) {
    Result<std::string> bytes = read_text(path, limits.file_bytes);
    if (!bytes) {
        return bytes.error();
    }
    if (bytes->starts_with("version https://git-lfs")) {
        return Error{path + ": is only a Git LFS pointer; fetch the character with \"git lfs pull\""};
    }
    Load load{.limits = limits,
              .wants_visuals = true,
              .bytes_left = limits.file_bytes - std::min(bytes->size(), limits.file_bytes),
              .level = {.path = path},
              .wants_clips = true};
    const Result<gltf::File> file = gltf::parse(*std::move(bytes), load);
    Result<SkinnedModel> model = file ? gltf::read_skinned_model(*file, load) : file.error();
    if (model) {
        model->skin.materials = std::move(load.level.materials);
        model->skin.images = std::move(load.level.images);
        model->warnings = std::move(load.level.warnings);
    }
    return model;
}

/// A table whose keys are not known beforehand.
struct AssignmentTable {
    std::vector<animation::Assignment> entries{};
};

void visit_fields(AssignmentTable& table, FieldVisitor& field) {
    for (animation::Assignment& entry : table.entries) {
        field({entry.key}, entry.name);
    }
}

struct RigTables {
    std::vector<std::string> props{};
    AssignmentTable joints{};
    AssignmentTable clips{};
};

void visit_fields(RigTables& tables, FieldVisitor& field) {
    field({"props"}, tables.props);
    field({"joints"}, tables.joints);
    field({"clips"}, tables.clips);
}

/// Where the skinned vertices are at rest.
std::vector<Vec3> outline_of(const SkinnedModel& model) {
    const std::vector<animation::Transform> rest = rest_pose(model.skeleton);
    std::vector<Vec3> points;
    std::vector<Matrix> matrices;
    for (const SkinnedMesh& piece : model.skin.meshes) {
        skinning_matrices(piece.binds, rest, matrices);
        for (std::size_t vertex = 0; vertex < piece.influences.size() && !piece.is_rigid; ++vertex) {
            points.push_back(
                transformed(blended_matrix(piece.influences[vertex], matrices), piece.mesh.positions[vertex]));
        }
    }
    return points;
}

Result<void> empty_hands(const RigFile& file, const animation::Rig& rig, Skin& skin) {
    const auto is_held = [&](const SkinnedMesh& piece) {
        return piece.is_rigid && std::ranges::any_of(rig.arms, [&](const animation::Arm& arm) {
                   return animation::hangs_from(rig.skeleton.parents, piece.binds.front().joint, arm.chain.end);
               });
    };
    std::vector<std::string_view> names;
    names.reserve(skin.meshes.size());
    for (const SkinnedMesh& piece : skin.meshes) {
        names.emplace_back(piece.name);
    }
    for (const std::string& prop : file.props) {
        if (std::ranges::count(names, prop) == 0) {
            const std::string_view nearest = nearest_name(prop, names);
            const std::string hint = nearest.empty() ? "" : "; did you mean " + in_quotes(nearest) + "?";
            return file.document.locate(field_error("props", "names " + in_quotes(prop) + ", which is no mesh" + hint));
        }
    }
    std::erase_if(skin.meshes, [&](const SkinnedMesh& piece) {
        return is_held(piece) && std::ranges::count(file.props, piece.name) == 0;
    });
    return {};
}

}  // namespace

void skinning_matrices(std::span<const Bind> binds, std::span<const animation::Transform> model,
                       std::vector<Matrix>& matrices) {
    matrices.clear();
    for (const auto& [index, bind] : binds) {
        const animation::Transform& joint = model[index];
        const auto axis = [&](Vec3 direction) { return rotate(joint.rotation, direction) * joint.scale; };
        matrices.push_back({axis(bind.x), axis(bind.y), axis(bind.z), transformed(joint, bind.origin)});
    }
}

Matrix blended_matrix(const Influence& influence, std::span<const Matrix> matrices) {
    Matrix sum{{}, {}, {}, {}};
    for (std::size_t at = 0; at < influence.binds.size(); ++at) {
        if (const float weight = influence.weights[at]; weight > 0.0f) {
            const Matrix& each = matrices[influence.binds[at]];
            sum = {sum.x + each.x * weight, sum.y + each.y * weight, sum.z + each.z * weight,
                   sum.origin + each.origin * weight};
        }
    }
    return sum;
}

Result<SkinnedModel> load_skinned_model(const std::string& path, const LevelLimits& limits) {
    if (const std::string extension = extension_of(path);
        extension != ".glb" && extension != ".gltf" && extension != ".vrm") {
        return Error{path + ": is not a character, whose name ends in .glb, .gltf or .vrm; export it as glTF"};
    }
    try {
        return read_model_file(path, limits);
    } catch (const std::bad_alloc&) {
        return Error{path + ": cannot be loaded: out of memory"};
    }
}

Result<RigFile> load_rig_file(const std::string& path) {
    const Result<Document> document = load_toml(path);
    if (!document) {
        return document.error();
    }
    RigTables tables;
    for (const auto& [name, table] : {std::pair{"joints", &tables.joints}, {"clips", &tables.clips}}) {
        const std::vector<std::string> keys = document->keys(name);
        if (keys.size() > animation::max_states) {
            return document->locate(field_error(name, past_limit(animation::max_states, "keys")));
        }
        for (const std::string& key : keys) {
            table->entries.push_back({key});
        }
    }
    if (const Result<void> done = document->read(tables, {.version = rig_file_version}); !done) {
        return done.error();
    }
    return RigFile{
        {std::move(tables.joints.entries), std::move(tables.clips.entries)}, std::move(tables.props), *document};
}

Result<Character> load_character(const std::string& path, const std::string& rig_path, const LevelLimits& limits) {
    const std::string beside = path.substr(0, path.size() - extension_of(path).size()) + ".rig.toml";
    const bool has_map = !rig_path.empty() || file_exists(beside);
    const Result<RigFile> file = has_map ? load_rig_file(rig_path.empty() ? beside : rig_path) : RigFile{};
    Result<SkinnedModel> model = file ? load_skinned_model(path, limits) : file.error();
    if (!model) {
        return model.error();
    }
    const std::vector<int> moved_to = join_rigify_limbs(model->skeleton, model->clips);
    for (SkinnedMesh& piece : model->skin.meshes) {
        for (Bind& bind : piece.binds) {
            bind.joint = moved_to[bind.joint];
        }
    }
    Result<animation::Rig> rig = make_rig(model->skeleton, model->clips, file->map, outline_of(*model));
    if (!rig) {
        const Error& error = rig.error();
        if (has_map && !error.field.empty()) {
            return file->document.locate(error);
        }
        const std::string where = error.field.empty() ? "" : ". The rig map is a file to write: " + beside;
        return Error{path + ": " + error.message + where, error.field};
    }
    if (const Result<void> done = empty_hands(*file, *rig, model->skin); !done) {
        return done.error();
    }
    return Character{*std::move(rig), std::move(model->skin), std::move(model->warnings)};
}

}  // namespace gambol::io
