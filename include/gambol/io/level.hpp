#pragma once

// Levels from glTF, GLB and OBJ files. docs/files.md lists the custom properties that Gambol reads.
// What is drawn is plain data for any renderer. Colours are linear RGB, and images are sRGB.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <gambol/io/document.hpp>
#include <gambol/io/files.hpp>
#include <gambol/world/shape.hpp>
#include <gambol/world/world.hpp>

namespace gambol::io {

/// What a level may hold. A file past any of these is refused before the memory is spent.
struct LevelLimits {
    std::size_t file_bytes = 512 * mebibyte;  ///< Of the file with its buffers and images; and of all that unpacks.
    std::size_t json_values = 4'000'000;      ///< Numbers, strings, lists and objects in a glTF's JSON.
    std::size_t triangles = 10'000'000;       ///< With each use of a shared mesh counted.
    std::size_t vertices = 30'000'000;        ///< Of an OBJ.
    std::size_t nodes = 200'000;              ///< And as many colliders.
    std::size_t face_corners = 1024;          ///< Of one polygon in an OBJ.
    int nesting = 256;                        ///< Of nodes within nodes, and of JSON.
};

/// A run of a mesh's triangles that has one material.
struct MaterialRun {
    std::size_t triangles = 0;              ///< How many; each run starts where the last one ends.
    Vec3 color{0.8f, 0.8f, 0.8f};           ///< The base colour, linear RGB.
    std::optional<std::size_t> material{};  ///< Its index in `Level::materials`.
};

struct LevelCollider {
    std::string name{};
    ColliderDescription description{};         ///< Its scale is always 1: a node's scale and shear are in the shape.
    Vec3 color{0.8f, 0.8f, 0.8f};              ///< The base colour of its first material, linear RGB.
    std::vector<MaterialRun> material_runs{};  ///< Only for a `MeshShape`.
    std::size_t node = 0;                      ///< Its index in `Level::nodes`.
};

/// A glTF node or an OBJ object, whether or not it collides.
struct LevelNode {
    std::string name{};
    Pose pose{};  ///< World space.
    /// The box around its mesh, along its own axes. Without a mesh it is 2 m times the node's scale, as Blender draws
    /// an empty cube.
    Pose box_pose{};
    Vec3 box_size{};                      ///< m, full edge lengths.
    Document properties{};                ///< Its own custom properties, and those of its mesh.
    std::optional<std::size_t> parent{};  ///< Its index in `Level::nodes`, which is less than this node's.
};

/// A named place.
struct Marker {
    std::string name{};
    Pose pose{};
    std::size_t node = 0;  ///< Its index in `Level::nodes`.
};

/// An image as its file holds it.
struct LevelImage {
    std::string name{};  ///< What errors start with.
    std::string bytes{};
};

struct Pixels {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba{};  ///< Rows from the top. Alpha is not premultiplied.
};

/// Decodes PNG, JPEG, WebP, BMP or TGA. An image of more than `max_pixels` is refused before the memory is spent.
[[nodiscard]] Result<Pixels> decode_image(const LevelImage& image, std::size_t max_pixels = SIZE_MAX);

/// Convert a colour channel of 0..1 between sRGB and linear light.
[[nodiscard]] float srgb_to_linear(float channel);
[[nodiscard]] float linear_to_srgb(float channel);

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

struct LevelTexture {
    std::size_t image = 0;  ///< Its index in `Level::images`.
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool nearest = false;  ///< Magnify it with nearest-neighbour filtering.
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// A texture multiplies its colour.
struct LevelMaterial {
    std::string name{};
    Vec3 color{1.0f, 1.0f, 1.0f};
    float opacity = 1.0f;  ///< 0..1
    std::optional<LevelTexture> color_texture{};
    Vec3 emission{};  ///< Light that it gives off; may be above 1.
    std::optional<LevelTexture> emission_texture{};
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5f;  ///< A mask leaves out what is less opaque than this.
    float roughness = 1.0f;     ///< 0..1
    bool double_sided = false;
    bool unlit = false;
    Document properties{};  ///< Its custom properties.
};

/// Triangles of one node that have one material. Each list of attributes is empty, or as long as `positions`.
struct LevelMesh {
    std::size_t node = 0;                        ///< Its index in `Level::nodes`.
    std::optional<std::size_t> material{};       ///< Its index in `Level::materials`.
    std::vector<Vec3> positions{};               ///< m, in the frame of the node's pose, with scale and skin applied.
    std::vector<Vec3> normals{};                 ///< Without them, faces are flat.
    std::vector<std::array<float, 4>> colors{};  ///< With opacity. They multiply the material's.
    /// Where each vertex lies in the material's texture, after any texture transform. (0, 0) is the top left corner.
    std::vector<Vec2> color_uvs{};
    std::vector<Vec2> emission_uvs{};
    std::vector<std::array<std::uint32_t, 3>> triangles{};  ///< Counter-clockwise seen from outside.
};

struct Level {
    std::vector<LevelCollider> colliders{};
    std::vector<LevelNode> nodes{};
    std::vector<Marker> spawns{};  ///< Where a player's feet start, facing along the pose's -Z.
    std::vector<Marker> markers{};
    Bounds bounds{};                      ///< Around all colliders.
    std::vector<std::string> warnings{};  ///< Problems that did not stop the level from loading.
    std::string path{};                   ///< As it was given to `load_level`.
    std::vector<LevelMaterial> materials{};
    std::vector<LevelMesh> meshes{};   ///< What is drawn, in the order of `nodes`. Only with `LevelContents::visuals`.
    std::vector<LevelImage> images{};  ///< Only with `LevelContents::visuals`.
};

enum class LevelContents : std::uint8_t {
    collision,  ///< All but `Level::meshes`, `Level::images` and the materials' textures.
    visuals,    ///< Everything.
};

/// Whether the path ends in .glb, .gltf or .obj, in any case.
[[nodiscard]] bool is_level_file(const std::string& path);

/// Running out of memory is an error like any other.
[[nodiscard]] Result<Level> load_level(const std::string& path, const LevelLimits& limits = {},
                                       LevelContents contents = LevelContents::collision);

/// Whether the node has this property and it is not `false`, 0 or empty: `is_marked(node, "camera_volume")`.
[[nodiscard]] bool is_marked(const LevelNode& node, std::string_view property);

/// The properties that give node number `node` this one: its own, or those of its nearest ancestor that has it. They
/// are empty if none does.
[[nodiscard]] Document inherited_properties(const Level& level, std::size_t node, std::string_view property);

/// The size of the upright capsule that must fit at a starting place.
struct Stance {
    float radius = 0.3f;  ///< m
    float height = 1.8f;  ///< m
};

/// Up to `count` places for the feet, all on level ground in the largest area that a body can walk around in. The first
/// has the most room, and the rest are spread out. `world` holds the level's colliders; +Y is up.
[[nodiscard]] std::vector<Position> find_places_to_stand(const Level& level, const World& world, std::size_t count,
                                                         const Stance& stance = {});

/// The level's first spawn point; or else the best place to stand, facing the longest view.
[[nodiscard]] Result<Pose> find_start(const Level& level, const World& world, const Stance& stance = {});

}  // namespace gambol::io
