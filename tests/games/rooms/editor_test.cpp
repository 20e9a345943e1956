#include <filesystem>

#include <gambol/io/camera_volumes.hpp>

#include "games/rooms/sitting.hpp"
#include "games/support/text.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::app::rooms {
namespace {

using enum Control;
using camera::Side;
using camera::Volume;
using test::has;
using test::within;

const Vec2 screen = Hud{}.size;

/// A designer at work on a copy of the first room, who stands in the volume "Hall".
class Designer : public testing::Test {
protected:
    test::ScratchFolder folder;
    const std::string original = *io::read_text(asset_path("levels/first_room.gltf"), io::mebibyte);
    const std::string level = folder.write("a.gltf", original);
    const std::string camera_file = folder.path("a.camera.toml");
    Sitting play{{.level = level, .interactive = true}};

    /// Saves a file as another program would, a second after the last time.
    void save(const std::string& name, const std::string& text) {
        const std::string path = folder.write(name, text);
        std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) + std::chrono::seconds(++saves_));
        play.wait(1);
    }

    void save_level_with(const std::string& old, const std::string& replacement) {
        save("a.gltf", std::string(original).replace(original.find(old), old.size(), replacement));
    }

    [[nodiscard]] const Volume* volume(const std::string& name) const {
        return play.game().layout().set().find(play.game().layout().id_of(name));
    }

    /// What the panel would edit.
    Volume* selection() {
        const std::optional<Watched> inspected = play.game().inspected();
        return inspected ? static_cast<Volume*>(inspected->state.object) : nullptr;
    }

    void point_at(const Position& point) {
        play.hands.point(project(play.game().editor().view(), screen, point).point);
    }

    void select_hall() {
        play.press({key_f2});
        point_at({-5, 4, 0});
        play.press({mouse_left});
        ASSERT_EQ(selection() != nullptr ? selection()->name : "", "Hall");
    }

    void drag(Side side, float distance) {
        const Handle handle = *std::ranges::find(play.game().editor().handles(), side, &Handle::side);
        for (const float share : {0.0f, 0.0f, 0.5f, 1.0f}) {
            point_at(handle.point + handle.direction * (distance * share));
            play.hold({mouse_left}, 1);
        }
        play.wait(1);
    }

private:
    int saves_ = 0;
};

TEST_F(Designer, SeesASavedLevelAtOnceAndStaysWhereTheyWere) {
    play.hold({key_d}, 20);
    play.wait(20);
    const Position before = play.feet();
    save_level_with("\"transition\"", R"("fov": 25, "transition")");
    EXPECT_EQ(play.view().lens.fov, 25.0f);
    play.wait(10);
    EXPECT_TRUE(within(1e-3f, play.feet(), before));
    save_level_with("[10, -1, 0]", "[10, -2, 0]");
    play.wait(40);
    EXPECT_NEAR(play.feet().y, -1.0, 0.03);
}

TEST_F(Designer, IsWarnedOfAnotherToolsPropertyAndPlaysOn) {
    save_level_with(R"("name": "Wall",)", R"("name": "Wall", "extras": {"movement": "patrol", "period": 0},)");
    EXPECT_EQ(play.game().load_error(), "");
    ASSERT_EQ(play.game().course().warnings.size(), 2U);
    EXPECT_TRUE(has(play.game().course().warnings[0], "node \"Wall\": movement must be one of"));
    EXPECT_TRUE(play.game().course().bodies.contains("Wall"));
}

TEST_F(Designer, SeesWhatHangsFromAShuttleTravelWithIt) {
    std::string text = original;
    for (const auto& [old, replacement] :
         {std::pair<std::string, std::string>{"[0, 1, 2, 3, 4]", "[0, 1, 3, 4]"},
          {R"("name": "Floor",)", R"("children": [2], "extras": {"travel": [0, 5, 0]},)"},
          {R"("name": "Wall",)", R"("extras": {"collider": "none"},)"}}) {
        text.replace(text.find(old), old.size(), replacement);
    }
    save("a.gltf", text);
    const auto heights = [&] {
        Scene scene;
        Hud hud;
        play.run.draw(scene, hud);
        std::vector<double> found;
        for (const Scene::Instance& each : scene.instances) {
            if (half_size_of(each.mesh->bounds).x >= 20.0f) {
                found.push_back(each.pose.position.y);
            }
        }
        return found;
    };
    const std::vector<double> before = heights();
    play.wait(240);
    const std::vector<double> after = heights();
    ASSERT_EQ(after.size(), 2U);
    EXPECT_NEAR(after[0] - before.at(0), 5.0, 0.01);
    EXPECT_NEAR(after[1] - before.at(1), 5.0, 0.01);
}

TEST_F(Designer, IsShownABrokenSaveAndKeepsTheLastGoodOne) {
    save_level_with("\"fov\": 35", "\"fov\": 350");
    EXPECT_TRUE(has(play.game().load_error(), "Closet") && has(play.game().load_error(), "fov"))
        << play.game().load_error();
    EXPECT_TRUE(play.shows(play.game().load_error()));
    save("a.gltf", original.substr(0, 300));
    EXPECT_TRUE(has(play.game().load_error(), "a.gltf"));
    play.wait(30);
    EXPECT_EQ(volume("Closet")->fov, 35.0f);
    EXPECT_NEAR(play.feet().y, 0.0, 0.03);
    save("a.gltf", original);
    EXPECT_EQ(play.game().load_error(), "");
}

TEST_F(Designer, MovesResizesAndRotatesOnTheGridAndUndoesEachDrag) {
    ASSERT_NO_FATAL_FAILURE(select_hall());
    drag(Side::right, 1.4f);
    EXPECT_EQ(volume("Hall")->center, (Position{1.5, 4, 0}));
    play.press({key_2});
    drag(Side::top, -2.2f);
    EXPECT_EQ(volume("Hall")->size, (Vec3{20, 8, 4}));
    EXPECT_EQ(volume("Hall")->center, (Position{1.5, 3, 0}));
    play.press({key_3});
    drag(Side::top, 0.5f * play.game().editor().handles()[1].arm);
    EXPECT_TRUE(within(1e-4f, to_euler(volume("Hall")->rotation), unit_y * radians(30)));
    EXPECT_NEAR(degrees(to_euler(play.view().pose.rotation).y), 30.0f, 0.01f) << "the game's camera follows";

    play.press({key_left_ctrl, key_z});
    EXPECT_EQ(volume("Hall")->rotation, Quat{});
    play.press({key_left_ctrl, key_z});
    play.press({key_left_ctrl, key_z});
    EXPECT_FALSE(play.game().layout().has_unsaved_changes());

    play.press({key_1});
    play.press({key_g});
    play.press({key_g});
    drag(Side::front, 0.37f);
    EXPECT_NEAR(volume("Hall")->center.z, 0.37, 0.01);
    play.press({key_2});
    drag(Side::top, -12.0f);
    EXPECT_GT(volume("Hall")->size.y, 0.0f);
}

TEST_F(Designer, EditsSettingsAndIsToldOfThoseThatAreRefused) {
    ASSERT_NO_FATAL_FAILURE(select_hall());
    selection()->fov.emplace();
    selection()->smooth_speed.emplace();
    selection()->noise_frequency.emplace();
    play.wait(1);
    EXPECT_EQ(selection()->fov, Tuning().camera.fov);
    EXPECT_EQ(selection()->smooth_speed, Tuning().camera.smooth_speed);
    EXPECT_EQ(selection()->noise_frequency, Tuning().camera.noise_frequency);
    selection()->fov = 20.0f;
    play.wait(1);
    EXPECT_EQ(play.view().lens.fov, 20.0f);
    selection()->name = "Closet";
    play.wait(1);
    EXPECT_TRUE(has(play.game().editor().message(), "belongs to another"));
    selection()->use_main_box = false;
    play.wait(1);
    EXPECT_TRUE(has(play.game().editor().message(), "use_main_box"));
    EXPECT_TRUE(selection()->use_main_box);

    selection()->name = "Lobby";
    selection()->parent_name = "Floor";
    play.wait(1);
    EXPECT_EQ(volume("Hall"), nullptr);
    EXPECT_EQ(volume("Lobby")->center, (Position{-10, 5, 0})) << "a new parent leaves the box where it was";
}

TEST_F(Designer, SavesNewAndDeletedVolumesForTheNextRun) {
    ASSERT_NO_FATAL_FAILURE(select_hall());
    play.press({key_c});
    play.press({key_delete});
    play.press({key_home});
    play.press({key_n});
    EXPECT_EQ(play.game().runners()[0].camera().volume, play.game().layout().id_of("volume 1"));
    play.press({key_left_ctrl, key_s});
    EXPECT_FALSE(play.game().layout().has_unsaved_changes());
    EXPECT_FALSE(has(*io::read_text(camera_file, io::mebibyte), "Hall"));

    Sitting next({.level = level});
    EXPECT_TRUE(next.game().layout().id_of("Hall") && next.game().layout().id_of("volume 1"));
    EXPECT_FALSE(next.game().layout().id_of("Closet"));
    std::filesystem::remove(camera_file);
    next.press({key_f2});
    next.press({key_left_ctrl, key_s});
    EXPECT_FALSE(io::file_exists(camera_file)) << "an automatic run writes nothing";
}

TEST_F(Designer, LosesNeitherUnsavedEditsToAReloadNorABrokenFileToASave) {
    ASSERT_NO_FATAL_FAILURE(select_hall());
    drag(Side::right, 2.0f);
    save_level_with("\"fov\": 35", "\"fov\": 40");
    EXPECT_EQ(volume("Closet")->fov, 40.0f);
    EXPECT_EQ(volume("Hall")->center.x, 2.0);

    const std::string unfinished = "[[camera_volume]]\nfov = ";
    save("a.camera.toml", unfinished);
    EXPECT_TRUE(has(play.game().load_error(), "a.camera.toml:2"));
    play.press({key_left_ctrl, key_s});
    EXPECT_EQ(*io::read_text(camera_file, io::mebibyte), unfinished);
    save("a.camera.toml", unfinished + "70");
    play.press({key_left_ctrl, key_s});
    EXPECT_EQ(io::load_camera_file(camera_file)->size(), 2U);
}

}  // namespace
}  // namespace gambol::app::rooms
