#include "io/gltf/meshes.hpp"

#include <algorithm>

#include "io/text.hpp"

namespace gambol::io::gltf {
namespace {

/// Each set moves a vertex by four joints.
constexpr int max_joint_sets = 4;
/// Of a mesh's morph targets, how many may have a weight at rest.
constexpr std::size_t max_morphs = 64;

std::size_t triangles_in(std::size_t corners, int mode) {
    if (mode < TINYGLTF_MODE_TRIANGLES || mode > TINYGLTF_MODE_TRIANGLE_FAN) {
        return 0;
    }
    return mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

int accessor_of(const std::map<std::string, int>& attributes, const std::string& name) {
    const auto found = attributes.find(name);
    return found == attributes.end() ? -1 : found->second;
}

std::size_t declared_triangles(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    const int positions = accessor_of(primitive.attributes, "POSITION");
    return positions < 0 ? 0
                         : triangles_in(model.accessors[primitive.indices < 0 ? positions : primitive.indices].count,
                                        primitive.mode);
}

/// Where each corner of a triangle comes in its primitive's sequence.
std::array<std::size_t, 3> corners_of(std::size_t triangle, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
    }
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
        return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
    }
    return {triangle + 1, triangle + 2, 0};
}

void add_scaled(const Column& v, double weight, Column& sum) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        sum[axis] += v[axis] * weight;
    }
}

float finite_or_zero(double number) { return std::abs(number) < max_shape_extent ? static_cast<float>(number) : 0.0f; }

Vec2 mapped(const std::array<double, 4>& uv, const Mapping& by) {
    return by.offset + by.u_axis * finite_or_zero(uv[0]) + by.v_axis * finite_or_zero(uv[1]);
}

}  // namespace

Affine transform_of(const tinygltf::Node& node) {
    const auto column = [](const std::vector<double>& list, std::size_t at, const Column& fallback) {
        return list.empty() ? fallback : Column{list[at], list[at + 1], list[at + 2]};
    };
    if (const std::vector<double>& m = node.matrix; !m.empty()) {
        return {{column(m, 0, {}), column(m, 4, {}), column(m, 8, {}), column(m, 12, {})}};
    }
    std::array<double, 4> rotation{0.0, 0.0, 0.0, 1.0};
    std::ranges::copy(node.rotation, rotation.begin());
    return compose(column(node.translation, 0, {}), rotation, column(node.scale, 0, {1.0, 1.0, 1.0}));
}

struct MeshReader::Placement {
    Pose frame{};
    Affine to_frame{};                                     ///< Of a vertex that no joint moves.
    const std::vector<Affine>* joints = nullptr;           ///< Null without a skin.
    std::vector<std::pair<std::size_t, double>> morphs{};  ///< Each target that has a weight, and that weight.
    std::vector<Influence>* influences = nullptr;          ///< Unless null, the joints are listed here and not applied.
};

/// Reads one primitive. It keeps the first fault, and does nothing after it.
class MeshReader::PrimitiveReader {
public:
    PrimitiveReader(const tinygltf::Primitive& primitive, const Placement& placement, MeshReader& owner)
        : primitive_(primitive), placement_(placement), file_(owner.file_), accessors_(owner.accessors_) {}

    /// `mappings` is null if only the positions are wanted.
    Result<LevelMesh> read(const Mappings* mappings) {
        positions_ = open(position_accessor(), {TINYGLTF_TYPE_VEC3}, true);
        const Elements* indices = open(primitive_.indices, {TINYGLTF_TYPE_SCALAR}, true);
        if (positions_ != nullptr) {
            open_deformation();
            if (mappings != nullptr) {
                open_looks(*mappings);
            }
        }
        if (!fault_) {
            read_triangles(indices);
        }
        return fault_ ? Result<LevelMesh>(*fault_) : std::move(mesh_);
    }

private:
    struct Morph {
        double weight = 0.0;
        const Elements* positions = nullptr;
        const Elements* normals = nullptr;
    };

    [[nodiscard]] int position_accessor() const { return accessor_of(primitive_.attributes, "POSITION"); }

    void fail(int accessor, const std::string& problem) {
        fault_ = fault_.value_or(file_.fault(item("accessors", accessor), problem));
    }

    /// Null if there is no such accessor, or it is at fault.
    const Elements* open(int accessor, std::initializer_list<int> types, bool needs_data) {
        const Result<const Elements*> elements = accessor < 0 || fault_ ? nullptr : accessors_.read(accessor, types);
        if (!elements) {
            fault_ = elements.error();
        } else if (*elements != nullptr && needs_data && (*elements)->count > 0 && !(*elements)->has_data()) {
            const std::vector<std::string>& needed = file_.model.extensionsRequired;
            fail(accessor, "has no data" +
                               (needed.empty() ? "" : "; the extension " + in_quotes(needed.back()) + " may hold it"));
        }
        return fault_ ? nullptr : *elements;
    }

    const Elements* attribute(const std::map<std::string, int>& attributes, const std::string& name,
                              std::initializer_list<int> types) {
        const int accessor = accessor_of(attributes, name);
        const Elements* elements = open(accessor, types, false);
        if (elements != nullptr && elements->count < positions_->count) {
            fail(accessor, "has fewer elements than the positions beside it");
        }
        return elements;
    }

    void open_deformation() {
        for (const auto& [target, weight] : placement_.morphs) {
            if (target < primitive_.targets.size()) {
                morphs_.push_back({weight, attribute(primitive_.targets[target], "POSITION", {TINYGLTF_TYPE_VEC3}),
                                   attribute(primitive_.targets[target], "NORMAL", {TINYGLTF_TYPE_VEC3})});
            }
        }
        for (int set = 0; placement_.joints != nullptr && set < max_joint_sets; ++set) {
            const Elements* joints =
                attribute(primitive_.attributes, "JOINTS_" + std::to_string(set), {TINYGLTF_TYPE_VEC4});
            const Elements* weights =
                attribute(primitive_.attributes, "WEIGHTS_" + std::to_string(set), {TINYGLTF_TYPE_VEC4});
            if (joints != nullptr && weights != nullptr) {
                influences_.emplace_back(joints, weights);
            }
        }
    }

    void open_looks(const Mappings& mappings) {
        const auto uvs = [&](const std::optional<Mapping>& by) {
            return by ? attribute(primitive_.attributes, "TEXCOORD_" + std::to_string(by->set), {TINYGLTF_TYPE_VEC2})
                      : nullptr;
        };
        mappings_ = &mappings;
        normals_ = attribute(primitive_.attributes, "NORMAL", {TINYGLTF_TYPE_VEC3});
        colors_ = attribute(primitive_.attributes, "COLOR_0", {TINYGLTF_TYPE_VEC3, TINYGLTF_TYPE_VEC4});
        color_uvs_ = uvs(mappings.color);
        emission_uvs_ = uvs(mappings.emission);
    }

    /// Calls `take(joint, weight)` for each joint that moves the vertex.
    template <class Take> void for_each_joint(std::size_t vertex, const Take& take) {
        for (const auto& [joints, weights] : influences_) {
            const std::array<double, 4> which = joints->at(vertex);
            const std::array<double, 4> vertex_weights = weights->at(vertex);
            for (std::size_t place = 0; place < 4; ++place) {
                if (!(vertex_weights[place] > 0.0)) {
                    continue;
                }
                if (which[place] >= 0.0 && which[place] < static_cast<double>(placement_.joints->size())) {
                    take(static_cast<std::size_t>(which[place]), vertex_weights[place]);
                } else {
                    fail(accessor_of(primitive_.attributes, "JOINTS_0"), "names a joint that its skin lacks");
                }
            }
        }
    }

    /// A vertex that no joint moves goes with the first.
    Influence influence_of(std::size_t vertex) {
        Influence influence;
        std::array<float, 4>& weights = influence.weights;
        for_each_joint(vertex, [&](std::size_t joint, double weight) {
            const auto weakest = std::ranges::min_element(weights) - weights.begin();
            if (finite_or_zero(weight) > weights[weakest]) {
                weights[weakest] = finite_or_zero(weight);
                influence.binds[weakest] = static_cast<std::uint16_t>(joint);
            }
        });
        const float total = weights[0] + weights[1] + weights[2] + weights[3];
        if (total == 0.0f) {
            return {{}, {1.0f}};
        }
        std::ranges::transform(weights, weights.begin(), [total](float weight) { return weight / total; });
        return influence;
    }

    Affine skinning_of(std::size_t vertex) {
        if (placement_.influences != nullptr) {
            placement_.influences->push_back(influence_of(vertex));
            return {};
        }
        Affine blend{{}};
        double total = 0.0;
        for_each_joint(vertex, [&](std::size_t joint, double weight) {
            for (std::size_t column = 0; column < 4; ++column) {
                add_scaled((*placement_.joints)[joint].columns[column], weight, blend.columns[column]);
            }
            total += weight;
        });
        if (total == 0.0) {
            return placement_.to_frame;
        }
        // Quantised weights do not add up to 1.
        for (Column& column : blend.columns) {
            column = {column[0] / total, column[1] / total, column[2] / total};
        }
        return relative_to(placement_.frame, blend);
    }

    [[nodiscard]] Column morphed(const Elements& base, const Elements* Morph::* offsets, std::size_t vertex) const {
        Column value = first_three(base.at(vertex));
        for (const Morph& morph : morphs_) {
            if (morph.*offsets != nullptr) {
                add_scaled(first_three((morph.*offsets)->at(vertex)), morph.weight, value);
            }
        }
        return value;
    }

    std::uint32_t add_vertex(std::size_t vertex) {
        const Affine transform = skinning_of(vertex);
        const Column point = transform.apply(morphed(*positions_, &Morph::positions, vertex), 1);
        if (!is_within(max_shape_extent, point)) {
            fail(position_accessor(),
                 "must be finite, and within 10,000 km once scaled; vertex " + std::to_string(vertex) + " is not");
            return 0;
        }
        flips_ = mesh_.positions.empty() ? mirrors(transform) : flips_;
        mesh_.positions.push_back(narrow(point));
        if (normals_ != nullptr) {
            mesh_.normals.push_back(turn_normal(transform, morphed(*normals_, &Morph::normals, vertex)));
        }
        if (colors_ != nullptr) {
            const std::array<double, 4> color = colors_->at(vertex);
            const auto channel = [&](std::size_t at) {
                return at < colors_->width ? saturate(finite_or_zero(color[at])) : 1.0f;
            };
            mesh_.colors.push_back({channel(0), channel(1), channel(2), channel(3)});
        }
        if (color_uvs_ != nullptr) {
            mesh_.color_uvs.push_back(mapped(color_uvs_->at(vertex), *mappings_->color));
        }
        if (emission_uvs_ != nullptr) {
            mesh_.emission_uvs.push_back(mapped(emission_uvs_->at(vertex), *mappings_->emission));
        }
        return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
    }

    void read_triangles(const Elements* indices) {
        const std::size_t corners = (indices != nullptr ? indices : positions_)->count;
        const std::size_t count =
            std::min(triangles_in(corners, primitive_.mode), declared_triangles(file_.model, primitive_));
        // Where the primitive uses little of a shared accessor, each corner gets a vertex of its own.
        constexpr std::uint32_t unseen = UINT32_MAX;
        std::vector<std::uint32_t> added(positions_->count <= corners ? positions_->count : 0, unseen);
        mesh_.triangles.reserve(count);
        for (std::size_t triangle = 0; triangle < count && !fault_; ++triangle) {
            std::array<std::uint32_t, 3> made{};
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const std::size_t at = corners_of(triangle, primitive_.mode)[corner];
                const std::size_t vertex = indices != nullptr ? static_cast<std::size_t>(indices->at(at)[0]) : at;
                if (vertex >= positions_->count) {
                    fail(primitive_.indices, "uses vertex " + std::to_string(vertex) + ", but there are only " +
                                                 std::to_string(positions_->count) + " and the first is 0");
                } else if (added.empty()) {
                    made[corner] = add_vertex(vertex);
                } else {
                    made[corner] = added[vertex] = added[vertex] == unseen ? add_vertex(vertex) : added[vertex];
                }
            }
            mesh_.triangles.push_back({made[0], made[flips_ ? 2 : 1], made[flips_ ? 1 : 2]});
        }
    }

    const tinygltf::Primitive& primitive_;
    const Placement& placement_;
    const File& file_;
    Accessors& accessors_;
    const Mappings* mappings_ = nullptr;
    const Elements* positions_ = nullptr;
    const Elements* normals_ = nullptr;
    const Elements* colors_ = nullptr;
    const Elements* color_uvs_ = nullptr;
    const Elements* emission_uvs_ = nullptr;
    std::vector<Morph> morphs_;
    std::vector<std::pair<const Elements*, const Elements*>> influences_;  ///< Joints, and their weights.
    bool flips_ = false;
    LevelMesh mesh_;
    std::optional<Error> fault_;
};

MeshReader::MeshReader(const File& file, const std::vector<Affine>& world, Load& load)
    : file_(file),
      world_(world),
      load_(load),
      accessors_(file, load.limits.file_bytes),
      mappings_(read_materials(file, accessors_, load)) {
    for (const tinygltf::Mesh& mesh : file.model.meshes) {
        double& count = triangle_counts_.emplace_back(mesh.primitives.empty() ? 1.0 : 0.0);
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            count += static_cast<double>(std::max<std::size_t>(declared_triangles(file.model, primitive), 1));
        }
    }
}

Result<MeshReader::Instances> MeshReader::instances_of(int node) const {
    static constexpr std::array names{"TRANSLATION", "ROTATION", "SCALE"};
    const Document attributes =
        node < 0 ? Document() : file_.extension(item("nodes", node), "EXT_mesh_gpu_instancing").at("attributes");
    Instances instances{.count = SIZE_MAX};
    for (std::size_t part = 0; part < names.size() && attributes.has(""); ++part) {
        const Result<int> accessor = read_index(attributes, names[part], file_.model.accessors.size());
        if (!accessor) {
            return accessor.error();
        }
        instances.accessors[part] = *accessor;
        instances.count =
            *accessor < 0 ? instances.count : std::min(instances.count, file_.model.accessors[*accessor].count);
    }
    instances.count = instances.count == SIZE_MAX ? 1 : instances.count;
    return instances;
}

Result<double> MeshReader::triangle_count(const MeshUse& use) const {
    const Result<Instances> instances = instances_of(use.node);
    return instances ? Result<double>(triangle_counts_[use.mesh] * static_cast<double>(instances->count))
                     : instances.error();
}

Result<Affine> MeshReader::instance_transform(const Instances& instances, std::size_t index) {
    std::array<std::array<double, 4>, 3> parts{{{}, {0, 0, 0, 1}, {1, 1, 1}}};
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const int accessor = instances.accessors[part];
        const Result<const Elements*> elements =
            accessor < 0 ? nullptr : accessors_.read(accessor, {part == 1 ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3});
        if (!elements) {
            return elements.error();
        }
        parts[part] = *elements != nullptr && index < (*elements)->count ? (*elements)->at(index) : parts[part];
    }
    return compose(first_three(parts[0]), parts[1], first_three(parts[2]));
}

Result<const std::vector<Affine>*> MeshReader::joints_of(int skin) {
    const auto [entry, is_new] = joints_.try_emplace(skin);
    const tinygltf::Skin& given = file_.model.skins[skin];
    const Result<const Elements*> binds =
        given.inverseBindMatrices < 0 ? nullptr : accessors_.read(given.inverseBindMatrices, {TINYGLTF_TYPE_MAT4});
    if (!binds) {
        return binds.error();
    }
    if (*binds != nullptr && (*binds)->count < given.joints.size()) {
        return file_.fault(item("skins", skin), "has fewer inverse bind matrices than joints");
    }
    for (std::size_t joint = 0; is_new && joint < given.joints.size(); ++joint) {
        Affine bind;
        for (std::size_t column = 0; *binds != nullptr && column < 4; ++column) {
            bind.columns[column] = first_three((*binds)->at(joint, 4 * column));
        }
        entry->second.push_back(world_[given.joints[joint]] * bind);
    }
    return &entry->second;
}

std::optional<std::size_t> MeshReader::material_of(const tinygltf::Primitive& primitive) {
    if (primitive.material >= std::ssize(mappings_)) {
        load_.warn(item("materials", primitive.material) + " is missing, so it is grey");
        return std::nullopt;
    }
    return primitive.material < 0 ? std::nullopt : std::optional<std::size_t>(primitive.material);
}

Result<MeshReader::Placement> MeshReader::placement_of(int mesh, int node) {
    const tinygltf::Node* user = node < 0 ? nullptr : &file_.model.nodes[node];
    const Result<const std::vector<Affine>*> joints =
        user != nullptr && user->skin >= 0 ? joints_of(user->skin) : nullptr;
    if (!joints) {
        return joints.error();
    }
    Placement placement{.joints = *joints};
    const std::vector<double>& weights =
        user != nullptr && !user->weights.empty() ? user->weights : file_.model.meshes[mesh].weights;
    for (std::size_t target = 0; target < weights.size(); ++target) {
        if (weights[target] != 0.0 && placement.morphs.size() == max_morphs) {
            return file_.fault(item("meshes", mesh), past_limit(max_morphs, "morph targets with a weight"));
        }
        if (weights[target] != 0.0) {
            placement.morphs.emplace_back(target, weights[target]);
        }
    }
    return placement;
}

Result<bool> MeshReader::open_primitive(int mesh, std::size_t index) {
    if (declared_triangles(file_.model, file_.model.meshes[mesh].primitives[index]) == 0) {
        load_.warn("primitives without triangles, such as lines, are left out");
        return false;
    }
    const Result<void> unpacked = accessors_.unpack(mesh, index);
    return unpacked ? Result<bool>(true) : unpacked.error();
}

Result<std::vector<SkinnedMesh>> MeshReader::read_unposed(int node) {
    const int mesh = file_.model.nodes[node].mesh;
    Result<Placement> placement = placement_of(mesh, node);
    if (!placement) {
        return placement.error();
    }
    std::vector<SkinnedMesh> pieces;
    for (std::size_t index = 0; index < file_.model.meshes[mesh].primitives.size(); ++index) {
        const tinygltf::Primitive& primitive = file_.model.meshes[mesh].primitives[index];
        const Result<bool> has_triangles = open_primitive(mesh, index);
        if (!has_triangles) {
            return has_triangles.error();
        }
        if (!*has_triangles) {
            continue;
        }
        const std::optional<std::size_t> material = material_of(primitive);
        const Mappings mappings = material ? mappings_[*material] : Mappings{};
        SkinnedMesh& piece = pieces.emplace_back();
        placement->influences = &piece.influences;
        Result<LevelMesh> made = PrimitiveReader(primitive, *placement, *this).read(&mappings);
        if (!made) {
            return made.error();
        }
        piece.mesh = *std::move(made);
        piece.mesh.material = material;
    }
    return pieces;
}

Result<void> MeshReader::add(const MeshUse& use, const Pose& frame, MeshBuilder& collision,
                             std::vector<LevelMesh>* visuals) {
    const tinygltf::Mesh& mesh = file_.model.meshes[use.mesh];
    const Result<Instances> instances = instances_of(use.node);
    Result<Placement> placed = instances ? placement_of(use.mesh, use.node) : instances.error();
    if (!placed) {
        return placed.error();
    }
    Placement& placement = *placed;
    placement.frame = frame;
    for (std::size_t index = 0; index < mesh.primitives.size(); ++index) {
        const tinygltf::Primitive& primitive = mesh.primitives[index];
        const Result<bool> has_triangles = open_primitive(use.mesh, index);
        if (!has_triangles) {
            return has_triangles.error();
        }
        if (!*has_triangles) {
            continue;
        }
        const std::optional<std::size_t> material = material_of(primitive);
        const MaterialRun run{0, material ? load_.level.materials[*material].color : MaterialRun{}.color, material};
        const Mappings mappings = material ? mappings_[*material] : Mappings{};
        for (std::size_t instance = 0; instance < instances->count; ++instance) {
            const Result<Affine> moved = instance_transform(*instances, instance);
            if (!moved) {
                return moved.error();
            }
            placement.to_frame = relative_to(frame, use.transform) * *moved;
            Result<LevelMesh> made =
                PrimitiveReader(primitive, placement, *this).read(visuals != nullptr ? &mappings : nullptr);
            if (!made) {
                return made.error();
            }
            for (const auto& [a, b, c] : made->triangles) {
                collision.add({made->positions[a], made->positions[b], made->positions[c]}, run);
            }
            if (visuals != nullptr) {
                made->material = material;
                visuals->push_back(*std::move(made));
            }
        }
    }
    return {};
}

}  // namespace gambol::io::gltf
