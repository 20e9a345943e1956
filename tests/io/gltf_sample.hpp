#pragma once

#include <algorithm>

#include "io/level_checks.hpp"

namespace gambol::test {

// glTF's numbers for the types of components.
inline constexpr int gltf_bytes = 5121;
inline constexpr int gltf_floats = 5126;

inline std::string list_of(std::initializer_list<float> numbers) {
    std::string text;
    for (const float number : numbers) {
        text += (text.empty() ? "[" : ",") + number_text(number);
    }
    return text + "]";
}

template <class Number> std::string bytes_of(std::initializer_list<Number> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

inline std::string replaced(std::string text, const std::string& old, const std::string& with) {
    const std::size_t at = text.find(old);
    EXPECT_NE(at, std::string::npos) << old;
    return at == std::string::npos ? text : text.replace(at, old.size(), with);
}

/// A glTF whose parts a test may swap. As it starts, it holds a floor of 2 by 3 m that faces up.
struct Gltf {
    std::string nodes = R"([{"mesh":0}])";
    std::string primitive = R"({"attributes":{"POSITION":0},"indices":1})";
    std::string accessors = R"({"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
                               {"bufferView":1,"componentType":5123,"count":6,"type":"SCALAR"})";
    std::string views = R"({"buffer":0,"byteLength":48},{"buffer":0,"byteOffset":48,"byteLength":12})";
    std::string data =
        bytes_of<float>({0, 0, 0, 0, 0, 3, 2, 0, 3, 2, 0, 0}) + bytes_of<std::uint16_t>({0, 1, 2, 0, 2, 3});
    std::string mesh_extras = "{}";
    std::string more{};  ///< Further keys, each with a comma after it.

    [[nodiscard]] std::string json(const std::string& uri = {}) const {
        return R"({"asset":{"version":"2.0"},)" + more + R"("nodes":)" + nodes + R"(,"meshes":[{"primitives":[)" +
               primitive + R"(],"extras":)" + mesh_extras + R"(}],"accessors":[)" + accessors + R"(],"bufferViews":[)" +
               views + R"(],"buffers":[{)" + (uri.empty() ? "" : R"("uri" : ")" + uri + R"(",)") + R"("byteLength":)" +
               std::to_string(data.size()) + "}]}";
    }

    [[nodiscard]] std::string glb(std::string text) const {
        const auto word = [](std::size_t number) { return bytes_of({static_cast<std::uint32_t>(number)}); };
        text.resize((text.size() + 3) / 4 * 4, ' ');
        return "glTF" + word(2) + word(28 + text.size() + data.size()) + word(text.size()) + "JSON" + text +
               word(data.size()) + std::string("BIN\0", 4) + data;
    }

    [[nodiscard]] Result<io::Level> load_visuals() const {
        const ScratchFolder folder;
        return io::load_level(folder.write("a.glb", glb(json())), {}, io::LevelContents::visuals);
    }

    /// Adds a buffer view of these bytes.
    void add_view(std::string_view bytes) {
        views += R"(,{"buffer":0,"byteOffset":)" + std::to_string(data.size()) + R"(,"byteLength":)" +
                 std::to_string(bytes.size()) + "}";
        data += bytes;
        data.resize((data.size() + 3) / 4 * 4);
    }

    /// Adds a buffer view and an accessor of it, which have the same index while only this adds to either.
    void add_accessor(const std::string& type, int component, std::size_t count, std::string_view bytes) {
        accessors += R"(,{"bufferView":)" + std::to_string(std::ranges::count(views, '{')) + R"(,"type":")" + type +
                     R"(","componentType":)" + std::to_string(component) + R"(,"count":)" + std::to_string(count) + "}";
        add_view(bytes);
    }

    [[nodiscard]] Result<io::Level> load(const io::LevelLimits& limits = {}) const {
        return test::load("a.glb", glb(json()), limits);
    }
};

/// A glTF whose mesh is this one.
inline Gltf gltf_of(const MeshShape& mesh, std::string nodes) {
    const auto raw = [](const auto& list) {
        return std::string_view(reinterpret_cast<const char*>(list.data()), std::span(list).size_bytes());
    };
    constexpr int gltf_words = 5125;
    Gltf file{.nodes = std::move(nodes), .primitive = R"({"attributes":{"POSITION":2},"indices":3})"};
    file.add_accessor("VEC3", gltf_floats, mesh.vertices.size(), raw(mesh.vertices));
    file.add_accessor("SCALAR", gltf_words, 3 * mesh.triangles.size(), raw(mesh.triangles));
    return file;
}

}  // namespace gambol::test
