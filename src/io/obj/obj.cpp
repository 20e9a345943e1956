// Wavefront OBJ, through tinyobjloader's callbacks. Its other interface cuts a material's name at a blank, and breaks a
// face of over 255 corners.

#include <algorithm>
#include <charconv>
#include <istream>

#include <tiny_obj_loader.h>

#include "io/obj/materials.hpp"
#include "io/obj/statements.hpp"
#include "io/text.hpp"
#include "io/tree.hpp"

namespace gambol::io {
namespace obj {
namespace {

/// In a corner, where the face gives no normal or no place in a texture.
constexpr std::uint32_t absent = UINT32_MAX;

/// Faces in a row that have one object and one material.
struct Run {
    std::optional<std::string> object{};  ///< Its name, if the run starts one.
    std::string material{};
    std::size_t faces = 0;
};

/// tinyobjloader reads a malformed number as 0, so the words are checked first. `numbers` gets the first few.
Result<std::size_t> check_vertex(std::string_view words, std::array<double, 6>& numbers) {
    std::size_t count = 0;
    for (std::string_view word = take_word(words); !word.empty() && count < numbers.size(); word = take_word(words)) {
        const char* end = word.data() + word.size();
        const auto parsed = std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), end, numbers[count]);
        if (parsed.ec != std::errc{} || parsed.ptr != end) {
            return count >= 3 ? Result<std::size_t>(count)
                              : Error{"a vertex needs numbers, but has " + in_quotes(word)};
        }
        if (!(std::abs(numbers[count]) <= max_shape_extent) && count < 3) {
            return Error{"a vertex must be finite and within 10,000 km, but has " + in_quotes(word)};
        }
        ++count;
    }
    return count >= 3 ? Result<std::size_t>(count)
                      : Error{"a vertex needs 3 numbers, but has " + std::to_string(count)};
}

/// tinyobjloader reads a malformed index as 0, and wraps one that is too large for an `int`.
Result<void> check_face(std::string_view words, std::size_t max_corners) {
    std::size_t corners = 0;
    for (std::string_view word = take_word(words); !word.empty(); word = take_word(words)) {
        int number = 0;
        const char* end = word.data() + word.size();
        const auto parsed = std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), end, number);
        if (parsed.ec != std::errc{} || (parsed.ptr != end && *parsed.ptr != '/')) {
            return Error{"a face needs vertex numbers, but has " + in_quotes(word)};
        }
        if (++corners > max_corners) {
            return Error{"the face " + past_limit(max_corners, "corners")};
        }
    }
    return {};
}

class ObjReader {
public:
    explicit ObjReader(Load& load) : load_(load), limits_(load.limits), materials_(load) {
        runs_.push_back({stem_of(load.level.path)});
    }

    Result<void> parse(std::string_view text) {
        const auto look = [&](std::string_view keyword, std::string& statement) {
            if (fault_) {
                return false;
            }
            line_ = statements_->line();
            const char* end = statement.data() + statement.size();
            fail_unless(check(keyword, {keyword.data() + keyword.size(), end}));
            return !fault_;
        };
        Statements statements(text, look);
        statements_ = &statements;
        std::istream stream(&statements);
        stream.exceptions(std::ios::badbit);
        tinyobj::LoadObjWithCallback(stream, callbacks(), this);
        // A face may come before its vertices.
        if (!fault_ && highest_.first > vertices_.size()) {
            line_ = highest_.second;
            fail_unless(bad_vertex(static_cast<int>(highest_.first)));
        }
        return fault_ ? Result<void>(*fault_) : Result<void>{};
    }

    std::vector<SourceNode> nodes() {
        std::vector<SourceNode> nodes;
        MeshBuilder geometry;
        const auto finish_object = [&] {
            if (geometry.mesh.triangles.empty()) {
                nodes.pop_back();
                return;
            }
            nodes.back().mesh = std::move(geometry.mesh);
            nodes.back().material_runs = std::move(geometry.material_runs);
            geometry = {};
        };
        for (const Run& run : runs_) {
            if (run.object) {
                if (&run != runs_.data()) {
                    finish_object();
                }
                auto place = std::make_shared<detail::Tree>(
                    detail::Tree{load_.level.path + ": object " + in_quotes(*run.object)});
                nodes.push_back({.node = {.name = *run.object, .properties = Document(std::move(place))}});
            }
            add_run(run, geometry, nodes.back());
        }
        finish_object();
        return nodes;
    }

private:
    static tinyobj::callback_t callbacks() {
        static constexpr auto self = [](void* reader) { return static_cast<ObjReader*>(reader); };
        tinyobj::callback_t on;
        on.vertex_cb = [](void* reader, float x, float y, float z, float /*w*/) {
            self(reader)->vertices_.push_back({x, y, z});
            if (!is_finite(Vec3{x, y, z})) {
                self(reader)->fail_unless(Error{"a vertex has an exponent that is too large"});
            }
        };
        on.normal_cb = [](void* reader, float x, float y, float z) { self(reader)->normals_.push_back({x, y, z}); };
        on.texcoord_cb = [](void* reader, float u, float v, float /*w*/) { self(reader)->uvs_.push_back({u, v}); };
        on.index_cb = [](void* reader, tinyobj::index_t* corners, int count) {
            self(reader)->fail_unless(self(reader)->add_face({corners, corners + count}));
        };
        on.usemtl_cb = [](void* reader, const char* name, int /*index*/) {
            self(reader)->start_run().material = trimmed(name);
        };
        on.object_cb = [](void* reader, const char* name) { self(reader)->start_run().object = trimmed(name); };
        return on;
    }

    void fail_unless(const Result<void>& result) {
        if (!result && !fault_) {
            fault_ = Error{load_.level.path + ":" + std::to_string(line_) + ": " + result.error().message};
        }
    }

    Run& start_run() {
        if (runs_.back().faces > 0) {
            runs_.push_back({.material = runs_.back().material});
        }
        return runs_.back();
    }

    Result<void> check(std::string_view keyword, std::string_view rest) {
        static constexpr std::string_view harmless[] = {"", "vn", "vt", "vp", "o", "g", "s", "l", "p", "mg", "usemtl"};
        if (keyword == "v") {
            return check_vertex_and_color(rest);
        }
        if (keyword == "f") {
            return check_face(rest, limits_.face_corners);
        }
        if (keyword == "mtllib") {
            materials_.add_libraries(rest);
        } else if (std::ranges::find(harmless, keyword) == std::end(harmless)) {
            load_.warn("statements that start with " + in_quotes(keyword) + " are left out");
        }
        if (keyword == "o" && ++object_count_ > limits_.nodes) {
            return Error{"the file " + past_limit(limits_.nodes, "objects")};
        }
        return {};
    }

    /// The callbacks do not pass on a vertex's colour.
    Result<void> check_vertex_and_color(std::string_view words) {
        if (vertices_.size() >= limits_.vertices) {
            return Error{"the file " + past_limit(limits_.vertices, "vertices")};
        }
        std::array<double, 6> numbers{};
        const Result<std::size_t> count = check_vertex(words, numbers);
        if (count && *count == numbers.size() && load_.wants_visuals) {
            // Scanners write 0 to 255.
            const double full = std::max({numbers[3], numbers[4], numbers[5]}) > 1.5 ? 255.0 : 1.0;
            const auto channel = [&](std::size_t at) {
                return srgb_to_linear(static_cast<float>(numbers[at] > 0.0 ? std::min(numbers[at] / full, 1.0) : 0.0));
            };
            colors_.resize(vertices_.size(), white);
            colors_.push_back({channel(3), channel(4), channel(5), 1.0f});
        }
        return count ? Result<void>{} : count.error();
    }

    [[nodiscard]] Error bad_vertex(int number) const {
        const std::string count = std::to_string(vertices_.size());
        return {"a face uses vertex " + std::to_string(number) + ", but " +
                (number < 0 ? count + " come before it" : "there are " + count + " and the first is 1")};
    }

    Result<void> add_face(std::span<const tinyobj::index_t> corners) {
        const auto index_of = [](int number, std::size_t count) {
            const std::int64_t index = number < 0 ? static_cast<std::int64_t>(count) + number : number - 1;
            return index < 0 ? absent : static_cast<std::uint32_t>(index);
        };
        for (const tinyobj::index_t& corner : corners) {
            const std::uint32_t vertex = index_of(corner.vertex_index, vertices_.size());
            if (vertex == absent) {
                return bad_vertex(corner.vertex_index);
            }
            if (vertex >= highest_.first) {
                highest_ = {vertex + 1, line_};
            }
            corner_vertices_.push_back(vertex);
            if (load_.wants_visuals) {
                corner_looks_.push_back(
                    {index_of(corner.normal_index, normals_.size()), index_of(corner.texcoord_index, uvs_.size())});
            }
        }
        if (corners.size() < 3) {
            load_.warn("faces with fewer than 3 corners are left out");
        }
        face_sizes_.push_back(static_cast<std::uint32_t>(corners.size()));
        ++runs_.back().faces;
        triangle_count_ += std::max<std::size_t>(corners.size(), 2) - 2;
        return triangle_count_ > limits_.triangles ? Error{"the file " + past_limit(limits_.triangles, "triangles")}
                                                   : Result<void>{};
    }

    void add_corner(std::size_t corner, LevelMesh& visual) const {
        const std::uint32_t vertex = corner_vertices_[corner];
        const auto [normal, uv] = corner_looks_[corner];
        visual.positions.push_back(vertices_[vertex]);
        if (!normals_.empty()) {
            visual.normals.push_back(normal < normals_.size() ? normalized(normals_[normal]) : Vec3{});
        }
        if (!colors_.empty()) {
            visual.colors.push_back(vertex < colors_.size() ? colors_[vertex] : white);
        }
        if (!visual.material) {
            return;
        }
        const LevelMaterial& material = load_.level.materials[*visual.material];
        const auto mapped = [&, given = uv < uvs_.size() ? uvs_[uv] : Vec2{}](std::size_t which) {
            // An OBJ's V runs up from the bottom of the image.
            const Mapping& by = materials_.mappings(*visual.material)[which];
            return Vec2{given.x * by.scale.x + by.offset.x, 1.0f - (given.y * by.scale.y + by.offset.y)};
        };
        if (material.color_texture) {
            visual.color_uvs.push_back(mapped(0));
        }
        if (material.emission_texture) {
            visual.emission_uvs.push_back(mapped(1));
        }
    }

    void add_run(const Run& run, MeshBuilder& geometry, SourceNode& node) {
        const std::optional<std::size_t> material = materials_.find(run.material);
        const MaterialRun material_run{0, material ? load_.level.materials[*material].color : MaterialRun{}.color,
                                       material};
        LevelMesh visual{.material = material};
        std::vector<Vec3> points;
        for (std::size_t face = 0; face < run.faces; ++face) {
            const auto first = static_cast<std::uint32_t>(visual.positions.size());
            points.clear();
            for (std::uint32_t left = face_sizes_[faces_taken_++]; left > 0; --left, ++corners_taken_) {
                points.push_back(vertices_[corner_vertices_[corners_taken_]]);
                if (load_.wants_visuals) {
                    add_corner(corners_taken_, visual);
                }
            }
            triangulate(points, [&](const std::array<std::size_t, 3>& at) {
                geometry.add({points[at[0]], points[at[1]], points[at[2]]}, material_run);
                if (load_.wants_visuals) {
                    const auto index = [&](int corner) { return first + static_cast<std::uint32_t>(at[corner]); };
                    visual.triangles.push_back({index(0), index(1), index(2)});
                }
            });
        }
        if (!visual.triangles.empty()) {
            node.visuals.push_back(std::move(visual));
        }
    }

    static constexpr std::array<float, 4> white{1.0f, 1.0f, 1.0f, 1.0f};

    Load& load_;
    const LevelLimits& limits_;
    Materials materials_;
    const Statements* statements_ = nullptr;  ///< During `parse`.
    std::size_t line_ = 0;
    std::optional<Error> fault_;
    std::size_t triangle_count_ = 0;
    std::size_t object_count_ = 0;
    std::pair<std::uint32_t, std::size_t> highest_;  ///< The highest vertex number in a face, and its line.

    std::vector<Vec3> vertices_;
    std::vector<std::array<float, 4>> colors_;
    std::vector<Vec3> normals_;
    std::vector<Vec2> uvs_;
    std::vector<std::uint32_t> corner_vertices_;
    std::vector<std::array<std::uint32_t, 2>> corner_looks_;  ///< The indices of a normal and of a place in a texture.
    std::vector<std::uint32_t> face_sizes_;
    std::vector<Run> runs_;
    std::size_t faces_taken_ = 0;
    std::size_t corners_taken_ = 0;
};

}  // namespace
}  // namespace obj

Result<std::vector<SourceNode>> read_obj(std::string text, Load& load) {
    if (std::string_view(text).substr(0, 1024).find('\0') != std::string::npos) {
        return Error{load.level.path + ": is not text, so it is not a Wavefront OBJ"};
    }
    obj::ObjReader reader(load);
    const Result<void> parsed = reader.parse(std::exchange(text, {}));
    return parsed ? Result<std::vector<SourceNode>>(reader.nodes()) : parsed.error();
}

}  // namespace gambol::io
