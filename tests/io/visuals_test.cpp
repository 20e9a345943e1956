// How a level looks: materials, images, and what its vertices hold.

#include <stb_image_write.h>
#include <webp/encode.h>

#include "io/gltf_sample.hpp"

namespace gambol::test {
namespace {

constexpr int image_side = 16;
constexpr int image_channels = 4;

/// Red above, and blue below.
std::vector<std::uint8_t> flag_pixels() {
    std::vector<std::uint8_t> rgba;
    for (int pixel = 0; pixel < image_side * image_side; ++pixel) {
        const std::uint8_t red = pixel < image_side * image_side / 2 ? 255 : 0;
        rgba.insert(rgba.end(), {red, 0, static_cast<std::uint8_t>(255 - red), 255});
    }
    return rgba;
}

std::string flag_as(std::string_view format) {
    const std::vector<std::uint8_t> rgba = flag_pixels();
    std::string bytes;
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
    };
    if (format == "png") {
        stbi_write_png_to_func(append, &bytes, image_side, image_side, image_channels, rgba.data(), 0);
    } else if (format == "jpeg") {
        stbi_write_jpg_to_func(append, &bytes, image_side, image_side, image_channels, rgba.data(), 100);
    } else {
        std::uint8_t* data = nullptr;
        const std::size_t size =
            WebPEncodeLosslessRGBA(rgba.data(), image_side, image_side, image_side * image_channels, &data);
        append(&bytes, data, static_cast<int>(size));
        WebPFree(data);
    }
    return bytes;
}

/// A floor whose texture coordinates are its X and Z.
Gltf textured(const std::string& material, const std::string& image) {
    Gltf file{.primitive = R"({"attributes":{"POSITION":0,"TEXCOORD_0":2,"COLOR_0":3},"indices":1,"material":0})",
              .more = R"("materials":[)" + material + R"(],"samplers":[{"magFilter":9728,"wrapS":33071,"wrapT":33648}],
                  "textures":[{"source":0,"sampler":0},{"extensions":{"EXT_texture_webp":{"source":0}}}],
                  "images":[{"bufferView":4,"mimeType":"image/png"}],)"};
    file.add_accessor("VEC2", gltf_floats, 4, bytes_of<float>({0, 0, 0, 3, 2, 3, 2, 0}));
    file.add_accessor("VEC3", gltf_floats, 4, bytes_of<float>({1, 0.5f, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1}));
    file.add_view(image);
    return file;
}

TEST(Images, OfEachFormatDecodeFromTheTopDown) {
    const std::vector<std::uint8_t> expected = flag_pixels();
    for (const std::string format : {"png", "jpeg", "webp"}) {
        const io::LevelImage image{"flag", flag_as(format)};
        const Result<io::Pixels> pixels = io::decode_image(image);
        ASSERT_TRUE(succeeded(pixels)) << format;
        ASSERT_EQ(pixels->rgba.size(), expected.size());
        for (std::size_t at = 0; at < expected.size(); ++at) {
            ASSERT_NEAR(pixels->rgba[at], expected[at], format == "jpeg" ? 2 : 0) << format << at;
        }
        EXPECT_TRUE(failed_with(io::decode_image(image, 255), "flag has more pixels than the limit of 255"));
        EXPECT_TRUE(failed_with(io::decode_image({"flag", image.bytes.substr(0, 34)}), "flag ")) << format;
    }
}

TEST(Visuals, OfAGltfHoldItsMaterialWithTexturesTransformed) {
    const Gltf file = textured(R"({"alphaMode":"MASK","alphaCutoff":0.25,"doubleSided":true,"emissiveFactor":[1,0.5,0],
        "emissiveTexture":{"index":1},"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":2}},
        "pbrMetallicRoughness":{"baseColorFactor":[0,1,0,0.5],"baseColorTexture":{"index":0,"extensions":
            {"KHR_texture_transform":{"offset":[10,20],"scale":[2,3],"rotation":1.57079633}}}}})",
                               flag_as("png"));
    const io::Level level = *file.load_visuals();
    const io::LevelMaterial& material = level.materials.at(0);
    EXPECT_EQ(material.color, unit_y);
    EXPECT_EQ(material.opacity, 0.5f);
    EXPECT_EQ(material.emission, (Vec3{2, 1, 0}));
    EXPECT_EQ(material.alpha_mode, io::AlphaMode::mask);
    EXPECT_EQ(material.alpha_cutoff, 0.25f);
    const io::LevelTexture texture = material.color_texture.value_or(io::LevelTexture{});
    EXPECT_TRUE(material.double_sided && material.emission_texture && texture.nearest);
    EXPECT_TRUE(texture.wrap_u == io::Wrap::clamp && texture.wrap_v == io::Wrap::mirror);
    ASSERT_EQ(level.images.size(), 1U);
    EXPECT_EQ(level.images[0].bytes, flag_as("png"));

    const io::LevelMesh& mesh = level.meshes.at(0);
    EXPECT_EQ(mesh.colors.at(0), (std::array{1.0f, 0.5f, 0.0f, 1.0f}));
    EXPECT_EQ(mesh.emission_uvs.at(2), (Vec2{2, 3}));
    EXPECT_NEAR(mesh.color_uvs.at(2).x, 10.0f + 9.0f, 1e-5f);
    EXPECT_NEAR(mesh.color_uvs.at(2).y, 20.0f - 4.0f, 1e-5f);

    const io::Level bare = *file.load();
    EXPECT_TRUE(bare.meshes.empty() && bare.images.empty());
}

TEST(Visuals, AMissingImageIsAWarning) {
    Gltf file = textured(R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}})", "none");
    file.more = replaced(file.more, R"("bufferView":4,"mimeType":"image/png")", R"("uri":"gone.png")");
    const Result<io::Level> level = file.load_visuals();
    ASSERT_TRUE(succeeded(level));
    EXPECT_FALSE(level->materials.at(0).color_texture);
    EXPECT_NE(level->warnings.at(0).find("gone.png"), std::string::npos);
}

TEST(Visuals, OfAnObjHoldItsMapWithVFromTheTop) {
    const ScratchFolder folder;
    folder.write("old brick.png", flag_as("png"));
    folder.write("a.mtl", "newmtl Brick\r\nmap_Kd -s 2 2 1 C:\\Users\\me\\old brick.png\r\n");
    const std::string path = folder.write(
        "a.obj", "mtllib a.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 1\nvt 0 0\nvt 0.25 0.125\nusemtl Brick\nf 1/1 2/2 3/1\n");
    const io::Level level = *io::load_level(path, {}, io::LevelContents::visuals);
    EXPECT_EQ(level.warnings, std::vector<std::string>{});
    EXPECT_EQ(level.materials.at(0).color, splat(1.0f));
    EXPECT_EQ(level.images.at(0).bytes, flag_as("png"));
    EXPECT_EQ(level.meshes.at(0).color_uvs.at(1), (Vec2{0.5f, 0.75f}));
}

}  // namespace
}  // namespace gambol::test
