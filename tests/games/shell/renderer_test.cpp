#include <set>

#include <gtest/gtest.h>

#include "shell/kit/level_look.hpp"
#include "shell/window/offscreen_renderer.hpp"
#include "support/checks.hpp"
#include "support/missing_tool.hpp"

namespace gambol::test {
namespace {

using namespace app;

constexpr int width = 320;
constexpr int height = 180;

/// A white floor seen from above and behind, with the sun to the right.
class Rendering : public testing::Test {
protected:
    void SetUp() override {
        Result<std::unique_ptr<OffscreenRenderer>> opened = OffscreenRenderer::open(width, height);
        if (!opened) {
            GAMBOL_CANNOT_RUN(opened.error().message);
        }
        offscreen = std::move(*opened);
        lay_out({});
    }

    void lay_out(const Position& origin) {
        scene.clear();
        scene.sky = {.sun_direction = {1, 1, 0}, .clouds = 0.0f};
        scene.views.push_back(
            {{origin + Vec3{0, 5, 8}, look_rotation({0, -4, -8}, unit_y)}, perspective(1.2f, 16.0f / 9.0f)});
        scene.box({origin - unit_y * 0.5f}, {2000, 1, 2000}, {palette::stone});
    }
    Picture take(Quality quality = Quality::high) { return offscreen->render(scene, hud, quality); }

    /// 0..255 of red, green and blue, where `point` appears.
    [[nodiscard]] Vec3 color_at(const Picture& picture, const Position& point) const {
        const Vec2 pixel = project(scene.views.front(), {width, height}, point).point;
        const std::uint8_t* bytes =
            &picture.bytes[3 * (static_cast<std::size_t>(pixel.y) * width + static_cast<std::size_t>(pixel.x))];
        return {static_cast<float>(bytes[0]), static_cast<float>(bytes[1]), static_cast<float>(bytes[2])};
    }

    std::unique_ptr<OffscreenRenderer> offscreen;
    Scene scene;
    Hud hud;
};

TEST_F(Rendering, AtEveryQualityThereIsShadowFogAndSky) {
    scene.box({{0, 3, 0}}, splat(2.0f), {palette::red});
    for (const Quality quality : {Quality::low, Quality::medium, Quality::high}) {
        const Picture picture = take(quality);
        const Vec3 lit = color_at(picture, {3, 0, 0});
        const Vec3 box = color_at(picture, {0, 3, 1});
        const Vec3 sky = color_at(picture, {0, 15, -100});
        EXPECT_LT(color_at(picture, {-3, 0, 0}).x, 0.8f * lit.x);
        EXPECT_GT(box.x, 2.0f * box.y);
        EXPECT_GT(sky.z, sky.x + 30.0f);
        EXPECT_GT(color_at(picture, {0, 0, -300}).z, lit.z + 20.0f);
    }
}

TEST_F(Rendering, AThousandKilometresFromTheOriginLooksTheSame) {
    std::vector<Picture> pictures;
    for (const Position origin : {Position{}, Position{1e6, -1e6, 1e6}}) {
        lay_out(origin);
        scene.box({origin + Vec3{0.3f, 1, 0.01f}}, splat(2.0f),
                  {.color = palette::red, .grid = 0.5f, .casts_shadow = false});
        pictures.push_back(take());
    }
    EXPECT_TRUE(pictures[0].bytes == pictures[1].bytes);
}

TEST_F(Rendering, EdgesAreSmoothedAboveLowQuality) {
    scene.instances.clear();
    scene.sky = {.sun = {0, 0, 0},
                 .zenith = {0, 0, 0},
                 .horizon = {0, 0, 0},
                 .below = {0, 0, 0},
                 .fog_distance = 0,
                 .clouds = 0};
    scene.box({{0, 1, 0}, from_axis_angle(unit_z, 0.2f)}, splat(4.0f), glowing(palette::white));
    const auto greys = [this](Quality quality) {
        const Picture picture = take(quality);
        return std::count_if(picture.bytes.begin(), picture.bytes.end(),
                             [](int value) { return value > 30 && value < 200; });
    };
    EXPECT_EQ(greys(Quality::low), 0);
    EXPECT_GT(greys(Quality::medium), 200);
    EXPECT_GT(greys(Quality::high), 200);
}

TEST_F(Rendering, CreasesAreDarkerThanOpenFloorAtHighQuality) {
    scene.sky.sun = {0, 0, 0};
    scene.box({{0, 2, -1}}, {10, 4, 2}, {palette::stone});
    const Picture picture = take();
    EXPECT_LT(color_at(picture, {0, 0, 0.15}).x, 0.92f * color_at(picture, {0, 0, 3}).x);
}

TEST_F(Rendering, TextIsDrawnAsItIsGiven) {
    const auto with = [this](const std::string& text) {
        hud.items.clear();
        hud.text({100, 100}, text, {.size = 120});
        return take(Quality::low).bytes;
    };
    EXPECT_EQ((std::set{with(""), with("%s"), with("%s##1"), with("e"), with("é")}).size(), 5U);
}

/// An uncompressed TGA, from rows of red, green, blue and opacity that run from the top.
std::string image_of(int side, const std::function<std::array<int, 4>(int x, int y)>& pixel) {
    const auto byte = [](int value) { return static_cast<char>(value); };
    std::string bytes = {0,  0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, byte(side), byte(side >> 8), byte(side), byte(side >> 8),
                         32, 40};
    for (int index = 0; index < side * side; ++index) {
        const auto [red, green, blue, opacity] = pixel(index % side, index / side);
        bytes += {byte(blue), byte(green), byte(red), byte(opacity)};
    }
    return bytes;
}

/// A level of one square, 4 m wide and 2 m above the floor, whose image has its top at the far side.
class LevelRendering : public Rendering {
protected:
    Picture take_with(const io::LevelMaterial& material, const std::string& image,
                      std::array<float, 4> tint = {1, 1, 1, 1}) {
        const std::vector<Vec2> uvs{{0, 0}, {0, 1}, {1, 1}, {1, 0}};
        const io::Level level{.nodes = {{}},
                              .materials = {material},
                              .meshes = {{.material = 0,
                                          .positions = {{-2, 2, -2}, {-2, 2, 2}, {2, 2, 2}, {2, 2, -2}},
                                          .colors = {tint, tint, tint, tint},
                                          .color_uvs = uvs,
                                          .emission_uvs = uvs,
                                          .triangles = {{0, 1, 2}, {0, 2, 3}}}},
                              .images = {{"image", image}}};
        lay_out({});
        Sky sky = scene.sky;
        sky.fog_distance = 0.0f;
        LevelLook(level).draw(scene);
        scene.sky = sky;
        return take(Quality::low);
    }

    const io::LevelTexture sharp{.nearest = true};
    /// Orange at the top left, clear at the bottom left, and blue on the right.
    const std::string quarters = image_of(2, [](int x, int y) {
        return x == 1 ? std::array{20, 60, 220, 255} : std::array{200, 100, 10, y == 0 ? 255 : 0};
    });
};

TEST_F(LevelRendering, AnUnlitTextureShowsItsOwnColoursTheRightWayUp) {
    const Picture picture = take_with({.color_texture = sharp, .unlit = true}, quarters);
    EXPECT_TRUE(within(2.0f, color_at(picture, {-1, 2, -1}), {200, 100, 10}));
    EXPECT_TRUE(within(2.0f, color_at(picture, {-1, 2, 1}), {200, 100, 10}));
    EXPECT_TRUE(within(2.0f, color_at(picture, {1, 2, 1}), {20, 60, 220}));
}

TEST_F(LevelRendering, FactorsVertexColoursAndMipmapsMixLightAndNotItsCodes) {
    // Half of white's light is 188 in sRGB, and a quarter is 137.
    const std::string checks = image_of(512, [](int x, int y) {
        const int shade = (x + y) % 2 * 255;
        return std::array{shade, shade, shade, 255};
    });
    const Picture picture =
        take_with({.color = {1, 0.5f, 1}, .color_texture = sharp, .unlit = true}, checks, {1, 1, 0.5f, 1});
    for (const double x : {-1.3, 0.1, 0.7}) {
        EXPECT_TRUE(within(3.0f, color_at(picture, {x, 2, x}), {188, 137, 137}));
    }
}

TEST_F(LevelRendering, TheEyeAndTheSunSeeThroughTheHolesInAMask) {
    const Picture whole = take_with({.color_texture = sharp}, quarters);
    const Picture holed = take_with({.color_texture = sharp, .alpha_mode = io::AlphaMode::mask}, quarters);
    EXPECT_GT(color_at(holed, {-1, 2, 1}).z, color_at(whole, {-1, 2, 1}).z + 60.0f);
    EXPECT_EQ(color_at(holed, {1, 2, 1}), color_at(whole, {1, 2, 1}));
    EXPECT_LT(color_at(whole, {-3, 0, 1}).x, 0.8f * color_at(holed, {-3, 0, 1}).x);
    EXPECT_EQ(color_at(whole, {-1, 0, 1}), color_at(holed, {-1, 0, 1}));
}

TEST_F(LevelRendering, ABlackSurfaceShowsTheLightThatItGivesOff) {
    const Picture picture = take_with({.color = {}, .emission = splat(1.0f), .emission_texture = sharp}, quarters);
    EXPECT_TRUE(within(2.0f, color_at(picture, {1, 2, -1}), {20, 60, 220}));
}

TEST_F(LevelRendering, ADamagedImageLeavesThePlainColour) {
    const Picture picture = take_with({.color = unit_y, .color_texture = sharp, .unlit = true}, "no image");
    EXPECT_TRUE(within(2.0f, color_at(picture, {1, 2, 1}), {0, 255, 0}));
}

}  // namespace
}  // namespace gambol::test
