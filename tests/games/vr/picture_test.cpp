// What the renderer does for VR: eyes, mirrors, water and the player's own body.

#include "games/support/play.hpp"
#include "games/vr/game.hpp"
#include "shell/window/renderer.hpp"
#include "shell/window/window.hpp"
#include "support/missing_tool.hpp"

namespace gambol::test {
namespace {

using namespace app;

constexpr Vec2 film_size{240.0f, 180.0f};

class Pictures : public testing::Test {
protected:
    void SetUp() override {
        Result<std::unique_ptr<Window>> opened = Window::open(64, 64, true);
        if (!opened) {
            GAMBOL_CANNOT_RUN(opened.error().message);
        }
        window_ = std::move(*opened);
        renderer.emplace().quality = Quality::low;
        film_.emplace().bind(static_cast<int>(film_size.x), static_cast<int>(film_size.y));
        target = {film_->framebuffer(), static_cast<int>(film_size.x), static_cast<int>(film_size.y)};
        scene.sky.clouds = 0.0f;
        scene.views.push_back({{}, perspective(1.4f, film_size.x / film_size.y)});
    }

    /// 0..1 of red, green and blue, where `point` appears in a new picture.
    [[nodiscard]] Vec3 color_at(const Position& point) {
        renderer->draw(scene, {}, target);
        const Picture picture = Window::read(target);
        const Vec2 pixel = project(scene.views.front(), film_size, point).point;
        const auto byte = [&](int channel) {
            return static_cast<float>(
                picture.bytes[3 * (static_cast<int>(pixel.y) * picture.width + static_cast<int>(pixel.x)) + channel]);
        };
        return Vec3{byte(0), byte(1), byte(2)} / 255.0f;
    }

private:
    std::unique_ptr<Window> window_;
    std::optional<gl::Canvas> film_;

protected:
    std::optional<Renderer> renderer;
    RenderTarget target;
    Scene scene;
};

/// Counts the calls to one of epoxy's functions for as long as it lives. The function must have been called before.
template <auto& Function> class CallCounter {
public:
    CallCounter() {
        original = std::exchange(Function, [](auto... arguments) { (++calls, original(arguments...)); });
        calls = 0;
    }
    CallCounter(const CallCounter&) = delete;
    CallCounter& operator=(const CallCounter&) = delete;
    ~CallCounter() { Function = original; }

    static inline int calls = 0;

private:
    static inline std::remove_reference_t<decltype(Function)> original = nullptr;
};

TEST_F(Pictures, TwoEyesAndAWindowMakeTheirRenderTargetsOnce) {
    scene.box({{0, -2, -4}}, splat(2.0f), {});
    scene.mirrors.push_back({{{0, 0, -9}}, {1.0f, 1.0f}});
    const auto frame = [&] {
        renderer->draw_eye(scene, scene.views.front(), 0, {target.framebuffer, 64, 72});
        renderer->draw_eye(scene, scene.views.front(), 1, {target.framebuffer, 66, 72});
        renderer->draw(scene, {}, target);
    };
    frame();
    for (const Quality quality : {Quality::high, Quality::low}) {
        renderer->quality = quality;
        const CallCounter<glTexImage2D> textures;
        const CallCounter<glRenderbufferStorageMultisample> buffers;
        frame();
        const int made = textures.calls + buffers.calls;
        EXPECT_GT(made, 0) << "for the new quality";
        frame();
        EXPECT_EQ(textures.calls + buffers.calls, made);
    }
}

TEST_F(Pictures, AMirrorShowsWhatIsBeforeItWhereItsImageLies) {
    const Pose glass{{0.2, 0.1, -2.0}, from_euler({0.1f, 0.2f, 0.3f})};
    scene.mirrors.push_back({glass, {2.5f, 2.5f}});
    const auto image_of = [&](const Position& point) {
        return to_world(glass, multiply_each(to_local(glass, point), {1, 1, -1}));
    };
    const Position head{1.2, 0.5, -0.9};
    Material only_in_mirrors = glowing({1, 0, 0});
    only_in_mirrors.views = 1U << mirror_view;
    scene.sphere(head, 0.15f, only_in_mirrors);
    scene.box({to_world(glass, unit_z * -0.3f), glass.rotation}, {3.0f, 3.0f, 0.2f}, glowing({0, 1, 0}));
    for (const Quality quality : {Quality::low, Quality::high}) {
        renderer->quality = quality;
        EXPECT_TRUE(within(0.1f, color_at(image_of(head)), unit_x));
        EXPECT_GT(color_at(head).y, 0.4f) << "not seen but in the mirror";
        EXPECT_GT(color_at(glass.position).z, 0.5f) << "the sky, and not the box behind the glass";
    }
}

TEST_F(Pictures, UnderWaterRedFadesFirstAndTheWorldAboveShowsOnlyOverhead) {
    View& view = scene.views.front();
    view.underwater = Underwater{{0, 1, 0}};
    scene.sphere({-0.4, 0, -1}, 0.2f, glowing(palette::white));
    scene.sphere({2, 0, -8}, 1.0f, glowing(palette::white));
    const Vec3 near = color_at({-0.4, 0, -1});
    const Vec3 far = color_at({2, 0, -8});
    EXPECT_GT(near.x, far.x + 0.5f);
    EXPECT_GT(far.z, far.x + 0.4f);

    scene.box({{0, 3, 0}}, {100.0f, 0.1f, 100.0f}, glowing({1, 0, 0}));
    view.pose.rotation = from_axis_angle(unit_x, 0.9f);
    EXPECT_GT(color_at({0, 3, -0.7}).x, 0.6f);
    EXPECT_LT(color_at({0, 3, -6}).x, 0.25f);
}

/// The vertices of the body's pieces that show in exactly those views.
std::vector<Position> body_vertices(const Play<playground::VrGame>& play, std::uint32_t views) {
    Scene scene;
    Hud hud;
    play.run.draw(scene, hud);
    std::vector<Position> vertices;
    for (const Scene::Instance& instance : scene.instances) {
        if (instance.material.views == views && distance(instance.pose.position, play.game().state().feet) < 0.01f) {
            for (const Vertex& vertex : instance.mesh->vertices) {
                vertices.push_back(to_world(instance.pose, vertex.position));
            }
        }
    }
    return vertices;
}

TEST(TheDrawnBody, StandsOnTheGroundHasItsHandsAndShowsItsHeadOnlyInMirrors) {
    Play<playground::VrGame> play(vr_entry());
    play.wait(90);
    const vr::State& state = play.game().state();
    const auto nearest = [](const std::vector<Position>& vertices, const Position& point) {
        float least = 9.0f;
        for (const Position& vertex : vertices) {
            least = std::min(least, distance(vertex, point));
        }
        return least;
    };
    const std::vector<Position> seen = body_vertices(play, Material{}.views);
    ASSERT_FALSE(seen.empty());
    EXPECT_NEAR(std::ranges::min(seen, {}, &Position::y).y, 0.0, 0.01);
    EXPECT_LT(nearest(seen, state.hands.left.pose.position), 0.03f);
    EXPECT_LT(nearest(seen, state.hands.right.pose.position), 0.03f);
    EXPECT_GT(nearest(seen, state.head.position), 0.12f);
    EXPECT_LT(nearest(body_vertices(play, 1U << mirror_view), state.head.position), 0.06f);
}

TEST(TheDrawnBody, MayBeACharacterFileAndPlaysTheSame) {
    Play<playground::VrGame> robot(vr_entry());
    Play<playground::VrGame> stick(vr_entry(), {.character = STICK_FIGURE});
    for (Play<playground::VrGame>* play : {&robot, &stick}) {
        play->hold({Control::key_d}, 30);
    }
    EXPECT_EQ(stick.game().state_hash(), robot.game().state_hash());
    EXPECT_EQ(body_vertices(stick, Material{}.views).size() + body_vertices(stick, 1U << mirror_view).size(), 3U);
}

}  // namespace
}  // namespace gambol::test
