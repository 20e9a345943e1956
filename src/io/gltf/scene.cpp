// Walks a glTF's scene.

#include <algorithm>
#include <set>

#include "io/gltf/physics.hpp"
#include "io/text.hpp"

namespace gambol::io {
namespace gltf {
namespace {

/// m. Far beyond any level, and small enough that the products of a transform's numbers stay finite.
constexpr double largest_number = 1e12;

std::size_t count_values(const detail::Node& node) {
    std::size_t count = 1 + (node.key.size() + node.text.size()) / sizeof(detail::Node);
    for (const detail::Node& child : node.children) {
        count += count_values(child);
    }
    return count;
}

class SceneReader {
public:
    SceneReader(const File& file, Load& load)
        : file_(file),
          nodes_(file.model.nodes),
          load_(load),
          world_(nodes_.size()),
          seen_(nodes_.size()),
          meshes_(file, world_, load),
          physics_(file, meshes_, load),
          is_quantized_(std::ranges::count(file.model.extensionsUsed, "KHR_mesh_quantization") != 0) {}

    Result<std::vector<SourceNode>> read() {
        Result<void> done = place_all();
        done = done ? check_triangle_count() : done;
        sources_.reserve(done ? placed_.size() : 0);
        for (std::size_t at = 0; done && at < placed_.size(); ++at) {
            done = add(placed_[at]);
        }
        return done ? Result<std::vector<SourceNode>>(std::move(sources_)) : done.error();
    }

private:
    struct Placed {
        int node = 0;
        std::optional<std::size_t> parent{};  ///< Its index in `placed_`.
        std::vector<int> mesh_nodes{};
    };

    Result<void> place_all() {
        std::vector<bool> is_child(nodes_.size());
        for (const tinygltf::Node& node : nodes_) {
            for (const int child : node.children) {
                is_child[child] = true;
            }
        }
        const std::vector<tinygltf::Scene>& scenes = file_.model.scenes;
        Result<void> done;
        for (const int root :
             scenes.empty() ? std::span<const int>() : scenes[std::max(file_.model.defaultScene, 0)].nodes) {
            done = done ? place(root, {}, std::nullopt, 1) : done;
        }
        const std::size_t in_scene = placed_.size();
        for (int index = 0; done && index < std::ssize(nodes_); ++index) {
            if (!is_child[index] && !seen_[index]) {
                const Result<void> placed = place(index, {}, std::nullopt, 1);
                done = scenes.empty() ? placed : done;
            }
        }
        // Those outside the scene were placed only because a skin may have them as joints.
        placed_.resize(scenes.empty() ? placed_.size() : in_scene);
        if (const auto lost = std::find(seen_.begin(), seen_.end(), false);
            done && scenes.empty() && lost != seen_.end()) {
            return file_.fault(item("nodes", lost - seen_.begin()), "hangs from a cycle of nodes");
        }
        return done;
    }

    /// gltfpack moves a node's mesh to bare children, whose transforms undo its quantisation.
    [[nodiscard]] bool only_holds_mesh_for(int parent, int child) const {
        const auto is_bare = [&](int index) {
            return nodes_[index].name.empty() && file_.extras("nodes", index) == nullptr;
        };
        return is_quantized_ && nodes_[parent].mesh < 0 && !is_bare(parent) && is_bare(child) &&
               nodes_[child].mesh >= 0 && nodes_[child].children.empty() &&
               !Document(file_.annotations).has(item("nodes", child) + ".extensions");
    }

    Result<void> place(int index, const Affine& outer, std::optional<std::size_t> parent, int depth) {
        if (seen_[index]) {
            return file_.fault(item("nodes", index), "is in a cycle, or has two parents");
        }
        if (depth > load_.limits.nesting) {
            return file_.fault(item("nodes", index),
                               "nests deeper than the limit of " + std::to_string(load_.limits.nesting));
        }
        seen_[index] = true;
        const tinygltf::Node& node = nodes_[index];
        const Affine& transform = world_[index] = outer * transform_of(node);
        if (!std::ranges::all_of(transform.columns,
                                 [](const Column& each) { return is_within(largest_number, each); })) {
            return file_.fault(item("nodes", index), "is moved or scaled by more than 1e12");
        }
        if (parent && only_holds_mesh_for(placed_[*parent].node, index)) {
            placed_[*parent].mesh_nodes.push_back(index);
            return {};
        }
        const std::size_t own = placed_.size();
        placed_.push_back({index, parent, std::vector<int>(node.mesh < 0 ? 0 : 1, index)});
        for (const int child : node.children) {
            if (Result<void> done = place(child, transform, own, depth + 1); !done) {
                return done;
            }
        }
        return {};
    }

    [[nodiscard]] MeshUse use_by(int node) const { return {nodes_[node].mesh, node, world_[node]}; }

    [[nodiscard]] Result<void> check_triangle_count() const {
        double total = 0.0;
        for (const Placed& placed : placed_) {
            for (const int node : placed.mesh_nodes) {
                const Result<double> count = meshes_.triangle_count(use_by(node));
                if (!count) {
                    return count.error();
                }
                total += *count;
            }
        }
        if (total > static_cast<double>(load_.limits.triangles)) {
            return Error{file_.annotations->place(0) + past_limit(load_.limits.triangles, "triangles")};
        }
        return {};
    }

    /// The node's extras, over those of its mesh.
    Result<Document> properties_of(const Placed& placed) {
        const std::string& name = nodes_[placed.node].name;
        const std::string label = name.empty() ? item("nodes", placed.node) : "node " + in_quotes(name);
        auto tree =
            std::make_shared<detail::Tree>(detail::Tree{.name = file_.annotations->place(0) + label, .lenient = true});
        const int mesh = placed.mesh_nodes.empty() ? -1 : nodes_[placed.mesh_nodes.front()].mesh;
        std::set<std::string_view> keys;
        for (const detail::Node* extras : {file_.extras("nodes", placed.node), file_.extras("meshes", mesh)}) {
            if (extras == nullptr) {
                continue;
            }
            values_copied_ += count_values(*extras);
            if (values_copied_ > load_.limits.json_values) {
                return Error{file_.annotations->place(0) + past_limit(load_.limits.json_values, "custom properties")};
            }
            std::ranges::copy_if(extras->children, std::back_inserter(tree->root.children),
                                 [&](const detail::Node& property) { return keys.insert(property.key).second; });
        }
        return Document(std::move(tree));
    }

    Result<void> add(const Placed& placed) {
        const Result<Document> properties = properties_of(placed);
        if (!properties) {
            return properties.error();
        }
        const Affine& transform = world_[placed.node];
        const auto edge = [&](std::size_t axis) { return 2.0f * length(narrow(transform.columns[axis])); };
        SourceNode source{.node = {.name = nodes_[placed.node].name,
                                   .pose = pose_of(transform),
                                   .box_size = {edge(0), edge(1), edge(2)},
                                   .properties = *properties,
                                   .parent = placed.parent}};
        bool is_visible = true;
        Result<void> done;
        if (const Document visibility = file_.extension(item("nodes", placed.node), "KHR_node_visibility");
            visibility.has("")) {
            done = visibility.read_key({"visible"}, is_visible);
        }
        source.is_hidden = !is_visible || (placed.parent && sources_[*placed.parent].is_hidden);
        source.is_in_body = placed.parent && sources_[*placed.parent].is_in_body;
        MeshBuilder geometry;
        std::vector<LevelMesh>* visuals = load_.wants_visuals && !source.is_hidden ? &source.visuals : nullptr;
        for (const int node : placed.mesh_nodes) {
            done = done ? meshes_.add(use_by(node), source.node.pose, geometry, visuals) : done;
        }
        done = done ? physics_.read(placed.node, transform, source) : done;
        source.mesh = std::move(geometry.mesh);
        source.material_runs = std::move(geometry.material_runs);
        sources_.push_back(std::move(source));
        return done;
    }

    const File& file_;
    const std::vector<tinygltf::Node>& nodes_;
    Load& load_;
    std::vector<Affine> world_;
    std::vector<bool> seen_;
    MeshReader meshes_;
    PhysicsReader physics_;
    bool is_quantized_;
    std::vector<Placed> placed_;
    std::vector<SourceNode> sources_;  ///< One for each of `placed_`.
    std::size_t values_copied_ = 0;
};

}  // namespace
}  // namespace gltf

Result<std::vector<SourceNode>> read_gltf(std::string bytes, Load& load) {
    const Result<gltf::File> file = gltf::parse(std::move(bytes), load);
    return file ? gltf::SceneReader(*file, load).read() : file.error();
}

}  // namespace gambol::io
