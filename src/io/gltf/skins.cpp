// Reads a glTF's joints, and the meshes that they move.

#include "io/gltf/skins.hpp"

#include <algorithm>

#include "io/text.hpp"

namespace gambol::io::gltf {
namespace {

using animation::no_joint;

/// Counting every node that a joint hangs from.
constexpr std::size_t max_joints = 1024;
/// A joint whose scales along two axes differ by more than this fraction is said to stretch.
constexpr float stretch_tolerance = 0.02f;
constexpr float min_joint_scale = 1e-6f;
/// Each mesh has its own list of binds, so many meshes on a large skin count together.
constexpr std::size_t max_binds = 1'000'000;

Vec3 scales_of(const Affine& affine) {
    return {length(narrow(affine.columns[0])), length(narrow(affine.columns[1])), length(narrow(affine.columns[2]))};
}

class SkinReader {
public:
    SkinReader(const File& file, Load& load)
        : file_(file),
          nodes_(file.model.nodes),
          load_(load),
          parents_(nodes_.size(), -1),
          joint_of_(nodes_.size(), no_joint),
          is_joint_(nodes_.size()),
          world_(nodes_.size()) {}

    Result<SkinnedModel> read() {
        Result<void> done = order_nodes();
        done = done ? find_meshes() : done;
        done = done ? make_skeleton() : done;
        done = done ? read_meshes() : done;
        Result<std::vector<animation::Clip>> clips =
            done ? read_clips(file_, model_.skeleton, joint_of_, load_) : done.error();
        if (!clips) {
            return clips.error();
        }
        model_.clips = *std::move(clips);
        return std::move(model_);
    }

private:
    [[nodiscard]] Error fault(const std::string& problem) const { return {load_.level.path + ": " + problem}; }

    /// Depth first.
    Result<void> order_nodes() {
        for (int index = 0; index < std::ssize(nodes_); ++index) {
            for (const int child : nodes_[index].children) {
                if (std::exchange(parents_[child], index) >= 0) {
                    return file_.fault(item("nodes", child), "is in a cycle, or has two parents");
                }
            }
        }
        std::vector<std::pair<int, int>> waiting;  // Nodes, and their depths.
        for (int index = static_cast<int>(nodes_.size()); index-- > 0;) {
            if (parents_[index] < 0) {
                waiting.emplace_back(index, 1);
            }
        }
        while (!waiting.empty()) {
            const auto [index, depth] = waiting.back();
            waiting.pop_back();
            if (depth > load_.limits.nesting) {
                return file_.fault(item("nodes", index),
                                   "nests deeper than the limit of " + std::to_string(load_.limits.nesting));
            }
            order_.push_back(index);
            world_[index] = (parents_[index] < 0 ? Affine{} : world_[parents_[index]]) * transform_of(nodes_[index]);
            if (!std::ranges::all_of(world_[index].columns,
                                     [](const Column& each) { return is_within(max_shape_extent, each); })) {
                return file_.fault(item("nodes", index), "is moved or scaled beyond 10,000 km");
            }
            const std::vector<int>& children = nodes_[index].children;
            for (std::size_t child = children.size(); child-- > 0;) {
                waiting.emplace_back(children[child], depth + 1);
            }
        }
        return order_.size() == nodes_.size() ? Result<void>{} : fault("has a cycle of nodes");
    }

    /// The skinned meshes of the scene, and the rigid ones that hang from their joints.
    Result<void> find_meshes() {
        const std::vector<tinygltf::Scene>& scenes = file_.model.scenes;
        std::vector<bool> in_scene(nodes_.size(), scenes.empty());
        for (const int root :
             scenes.empty() ? std::span<const int>() : scenes[std::max(file_.model.defaultScene, 0)].nodes) {
            in_scene[root] = true;
        }
        std::set<int> skins;
        for (const int index : order_) {
            const tinygltf::Node& node = nodes_[index];
            in_scene[index] = in_scene[index] || (parents_[index] >= 0 && in_scene[parents_[index]]);
            if (in_scene[index] && node.mesh >= 0 && node.skin >= 0) {
                skins.insert(node.skin);
                mesh_nodes_.push_back(index);
            }
        }
        for (const int skin : skins) {
            const std::vector<int>& joints = file_.model.skins[skin].joints;
            if (joints.empty() || joints.size() > max_joints) {
                return file_.fault(item("skins", skin),
                                   joints.empty() ? "has no joints" : past_limit(max_joints, "joints"));
            }
            for (const int joint : joints) {
                is_joint_[joint] = true;
            }
        }
        if (skins.empty()) {
            return fault(
                "has no skin; supply a mesh that is bound to an armature, and export it with skinning turned on");
        }
        std::vector<bool> is_carried = is_joint_;
        for (const int index : order_) {
            is_carried[index] = is_carried[index] || (parents_[index] >= 0 && is_carried[parents_[index]]);
            if (in_scene[index] && is_carried[index] && nodes_[index].mesh >= 0 && nodes_[index].skin < 0) {
                mesh_nodes_.push_back(index);
            }
        }
        return {};
    }

    Result<void> make_skeleton() {
        std::vector<bool> is_kept = is_joint_;
        for (const int index : mesh_nodes_) {
            is_kept[index] = is_kept[index] || nodes_[index].skin < 0;
        }
        for (std::size_t at = order_.size(); at-- > 0;) {
            if (is_kept[order_[at]] && parents_[order_[at]] >= 0) {
                is_kept[parents_[order_[at]]] = true;
            }
        }
        if (std::cmp_greater(std::count(is_kept.begin(), is_kept.end(), true), max_joints)) {
            return fault(past_limit(max_joints, "joints"));
        }
        animation::Skeleton& skeleton = model_.skeleton;
        for (const int index : order_) {
            if (!is_kept[index]) {
                continue;
            }
            const Affine local = transform_of(nodes_[index]);
            joint_of_[index] = static_cast<int>(skeleton.parents.size());
            skeleton.names.push_back(name_of(index));
            skeleton.parents.push_back(parents_[index] < 0 ? no_joint : joint_of_[parents_[index]]);
            skeleton.rest.push_back(joint_transform(local));
            const Vec3 uneven = scales_of(local) / skeleton.rest.back().scale - splat(1.0f);
            if (!nodes_[index].children.empty() && (length(uneven) > stretch_tolerance || mirrors(local))) {
                load_.warn("the node " + in_quotes(name_of(index)) +
                           " is stretched or mirrored, which a joint cannot be; apply its scale before exporting");
            }
        }
        const Result<void> valid = validate(skeleton);
        return valid ? valid : fault("has a skeleton whose " + valid.error().message);
    }

    [[nodiscard]] std::string name_of(int node) const {
        return nodes_[node].name.empty() ? item("nodes", node) : nodes_[node].name;
    }

    /// Whatever a joint's own transform could not hold goes into this, so that the mesh at rest is as in the file.
    [[nodiscard]] Bind bind_of(int node, const Affine& mesh_to_world) const {
        const animation::Transform back = inverted(rest_[joint_of_[node]]);
        const auto axis = [&](std::size_t at) {
            return rotate(back.rotation, narrow(mesh_to_world.columns[at])) * back.scale;
        };
        return {joint_of_[node], {axis(0), axis(1), axis(2), transformed(back, narrow(mesh_to_world.columns[3]))}};
    }

    Result<void> read_meshes() {
        MeshReader reader(file_, world_, load_);
        rest_ = rest_pose(model_.skeleton);
        double triangles = 0.0;
        std::size_t binds = 0;
        for (const int index : mesh_nodes_) {
            const tinygltf::Node& node = nodes_[index];
            const Result<double> count = reader.triangle_count({node.mesh, index});
            if (!count) {
                return count.error();
            }
            triangles += *count;
            binds += file_.model.meshes[node.mesh].primitives.size() *
                     (node.skin < 0 ? 1 : file_.model.skins[node.skin].joints.size());
        }
        if (triangles > static_cast<double>(load_.limits.triangles) || binds > max_binds) {
            return fault(binds > max_binds ? past_limit(max_binds, "pairs of a primitive and a joint")
                                           : past_limit(load_.limits.triangles, "triangles"));
        }
        Result<void> done;
        for (const int index : mesh_nodes_) {
            done = done ? read_mesh(index, reader) : done;
        }
        return done;
    }

    Result<void> read_mesh(int index, MeshReader& reader) {
        const tinygltf::Node& node = nodes_[index];
        const Result<const std::vector<Affine>*> joints = node.skin < 0 ? nullptr : reader.joints_of(node.skin);
        Result<std::vector<SkinnedMesh>> meshes = joints ? reader.read_unposed(index) : joints.error();
        if (!meshes) {
            return meshes.error();
        }
        std::vector<Bind> binds;
        for (std::size_t at = 0; at < (node.skin < 0 ? 1 : (*joints)->size()); ++at) {
            binds.push_back(node.skin < 0 ? bind_of(index, world_[index])
                                          : bind_of(file_.model.skins[node.skin].joints[at], (**joints)[at]));
            const Matrix& matrix = binds.back().to_joint;
            if (!is_finite(matrix.x + matrix.y + matrix.z + matrix.origin)) {
                return file_.fault(item("nodes", index), "has an inverse bind matrix that is not finite");
            }
        }
        // gltfpack moves a mesh to a child that has no name.
        const int named = node.name.empty() && parents_[index] >= 0 ? parents_[index] : index;
        for (SkinnedMesh& mesh : *meshes) {
            mesh.name = name_of(named);
            mesh.binds = binds;
            mesh.is_rigid = node.skin < 0;
            for (auto& corners : mesh.mesh.triangles) {
                std::swap(corners[1], corners[mesh.is_rigid && mirrors(world_[index]) ? 2 : 1]);
            }
            model_.skin.meshes.push_back(std::move(mesh));
        }
        return {};
    }

    const File& file_;
    const std::vector<tinygltf::Node>& nodes_;
    Load& load_;
    // By node.
    std::vector<int> parents_;
    std::vector<int> joint_of_;
    std::vector<bool> is_joint_;  ///< A skin lists it.
    std::vector<Affine> world_;

    std::vector<int> order_;
    std::vector<int> mesh_nodes_;
    std::vector<animation::Transform> rest_;  ///< A model pose.
    SkinnedModel model_;
};

}  // namespace

animation::Transform joint_transform(const Affine& affine) {
    const Vec3 scales = scales_of(affine);
    const Pose pose = pose_of(affine);
    return {to_vec3(pose.position), std::max((scales.x + scales.y + scales.z) / 3.0f, min_joint_scale), pose.rotation};
}

Result<SkinnedModel> read_skinned_model(const File& file, Load& load) { return SkinReader(file, load).read(); }

}  // namespace gambol::io::gltf
