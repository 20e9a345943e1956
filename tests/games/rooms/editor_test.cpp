#include <gambol/io/camera_volumes.hpp>

#include "common/assets.hpp"
#include "games/rooms/game.hpp"
#include "games/support/editor_fixture.hpp"
#include "games/support/text.hpp"

namespace gambol::app::rooms {
namespace {

using enum Control;
using camera::Side;
using camera::Volume;
using test::has;
using test::within;

constexpr int x_axis = 0;
constexpr int y_axis = 1;
constexpr int z_axis = 2;
constexpr int top_side = static_cast<int>(Side::top);

/// A designer at work on a copy of the first room, who stands in the volume "Hall".
class Designer : public test::EditorFixture {
protected:
    const std::string original = text_in(asset_path("levels/first_room.gltf"));
    const std::string level = folder.write("a.gltf", original);
    const std::string camera_file = folder.path("a.camera.toml");

    Designer() { start(rooms_entry(), {.level = level}); }

    [[nodiscard]] RoomsGame& game() { return static_cast<RoomsGame&>(*session->game()); }
    [[nodiscard]] Position feet() { return game().runners().front().body().pose.position; }
    [[nodiscard]] const camera::View& view() { return game().runners().front().camera().view; }
    [[nodiscard]] Volume* selected() { return selection<Volume>(); }
    [[nodiscard]] const Volume* volume(const std::string& name) {
        return game().layout().set().find(game().layout().id_of(name));
    }

    void save_level_with(const std::string& old, const std::string& replacement) {
        save("a.gltf", std::string(original).replace(original.find(old), old.size(), replacement));
    }

    void select_hall() {
        press(key_f2);
        click_on({-5, 4, 0});
        ASSERT_EQ(selected() != nullptr ? selected()->name : "", "Hall");
    }
};

TEST_F(Designer, SeesASavedLevelAtOnceAndStaysWhereTheyWere) {
    hold(key_d, 20);
    wait(20);
    const Position before = feet();
    save_level_with("\"transition\"", R"("fov": 25, "transition")");
    EXPECT_EQ(view().lens.fov, 25.0f);
    wait(10);
    EXPECT_TRUE(within(1e-3f, feet(), before));
    save_level_with("[10, -1, 0]", "[10, -2, 0]");
    wait(40);
    EXPECT_NEAR(feet().y, -1.0, 0.03);
}

TEST_F(Designer, SetsNoBestTimeWithARunThatWentOnThroughAReload) {
    const std::string times = folder.path("gambol/best-times.toml");
    save_level_with(R"({"spawn": true})", R"({"spawn": true, "goal": true})");
    wait(10);
    ASSERT_EQ(game().outcome(), Outcome::won);
    EXPECT_FALSE(io::file_exists(times));
    start(rooms_entry(), {.level = level});
    wait(10);
    EXPECT_TRUE(io::file_exists(times));
}

TEST_F(Designer, IsWarnedOfAnotherToolsPropertyAndPlaysOn) {
    save_level_with(R"("name": "Wall",)", R"("name": "Wall", "extras": {"movement": "patrol", "period": 0},)");
    EXPECT_EQ(game().load_error(), "");
    ASSERT_EQ(game().course().warnings.size(), 2U);
    EXPECT_TRUE(has(game().course().warnings[0], "node \"Wall\": movement must be one of"));
    EXPECT_TRUE(game().course().bodies.contains("Wall"));
}

TEST_F(Designer, SeesWhatHangsFromAPlatformTravelWithIt) {
    std::string text = original;
    for (const auto& [old, replacement] :
         {std::pair<std::string, std::string>{"[0, 1, 2, 3, 4]", "[0, 1, 3, 4]"},
          {R"("name": "Floor",)", R"("children": [2], "extras": {"travel": [0, 5, 0]},)"},
          {R"("name": "Wall",)", R"("extras": {"collider": "none"},)"}}) {
        text.replace(text.find(old), old.size(), replacement);
    }
    save("a.gltf", text);
    const auto heights = [&] {
        const Scene scene = drawn();
        std::vector<double> found;
        for (const Scene::Instance& each : scene.instances) {
            if (half_size_of(each.mesh->bounds).x >= 20.0f) {
                found.push_back(each.pose.position.y);
            }
        }
        return found;
    };
    const std::vector<double> before = heights();
    wait(240);
    const std::vector<double> after = heights();
    ASSERT_EQ(after.size(), 2U);
    EXPECT_NEAR(after[0] - before.at(0), 5.0, 0.01);
    EXPECT_NEAR(after[1] - before.at(1), 5.0, 0.01);
}

TEST_F(Designer, IsShownABrokenSaveAndKeepsTheLastGoodOne) {
    save_level_with("\"fov\": 35", "\"fov\": 350");
    EXPECT_TRUE(has(game().load_error(), "Closet") && has(game().load_error(), "fov")) << game().load_error();
    EXPECT_TRUE(shows(game().load_error()));
    save("a.gltf", original.substr(0, 300));
    EXPECT_TRUE(has(game().load_error(), "a.gltf"));
    wait(30);
    EXPECT_EQ(volume("Closet")->fov, 35.0f);
    EXPECT_NEAR(feet().y, 0.0, 0.03);
    save("a.gltf", original);
    EXPECT_EQ(game().load_error(), "");
}

TEST_F(Designer, MovesResizesAndRotatesOnTheGridAndUndoesEachDrag) {
    ASSERT_NO_FATAL_FAILURE(select_hall());
    drag(x_axis, 1.4f);
    EXPECT_EQ(volume("Hall")->center, (Position{1.5, 4, 0}));
    press(key_2);
    drag(top_side, -2.2f);
    EXPECT_EQ(volume("Hall")->size, (Vec3{20, 8, 4}));
    EXPECT_EQ(volume("Hall")->center, (Position{1.5, 3, 0}));
    press(key_3);
    drag(y_axis, 0.5f * length(handle(y_axis).arm));
    EXPECT_TRUE(within(1e-4f, to_euler(volume("Hall")->rotation), unit_y * radians(30)));
    EXPECT_NEAR(degrees(to_euler(view().pose.rotation).y), 30.0f, 0.01f) << "the game's camera follows";

    press_with_ctrl(key_z);
    EXPECT_EQ(volume("Hall")->rotation, Quat{});
    press_with_ctrl(key_z);
    press_with_ctrl(key_z);
    EXPECT_FALSE(game().layout().has_unsaved_changes());

    press(key_1);
    press(key_g);
    press(key_g);
    drag(z_axis, 0.37f);
    EXPECT_NEAR(volume("Hall")->center.z, 0.37, 0.01);
    press(key_2);
    drag(top_side, -12.0f);
    EXPECT_GT(volume("Hall")->size.y, 0.0f);
}

TEST_F(Designer, EditsSettingsAndIsToldOfThoseThatAreRefused) {
    ASSERT_NO_FATAL_FAILURE(select_hall());
    selected()->fov.emplace();
    selected()->smooth_speed.emplace();
    selected()->noise_frequency.emplace();
    wait(1);
    EXPECT_EQ(selected()->fov, Tuning().camera.fov);
    EXPECT_EQ(selected()->smooth_speed, Tuning().camera.smooth_speed);
    EXPECT_EQ(selected()->noise_frequency, Tuning().camera.noise_frequency);
    selected()->fov = 20.0f;
    wait(1);
    EXPECT_EQ(view().lens.fov, 20.0f);
    selected()->name = "Closet";
    wait(1);
    EXPECT_TRUE(has(bench().message, "belongs to another"));
    selected()->use_main_box = false;
    wait(1);
    EXPECT_TRUE(has(bench().message, "use_main_box"));
    EXPECT_TRUE(selected()->use_main_box);

    selected()->name = "Lobby";
    selected()->parent_name = "Floor";
    wait(1);
    EXPECT_EQ(volume("Hall"), nullptr);
    EXPECT_EQ(volume("Lobby")->center, (Position{-10, 5, 0})) << "a new parent leaves the box where it was";
}

TEST_F(Designer, SavesNewAndDeletedVolumesForTheNextRun) {
    ASSERT_NO_FATAL_FAILURE(select_hall());
    press(key_c);
    press(key_delete);
    press(key_home);
    press(key_n);
    EXPECT_EQ(game().runners()[0].camera().volume, game().layout().id_of("volume 1"));
    press_with_ctrl(key_s);
    EXPECT_FALSE(game().layout().has_unsaved_changes());
    EXPECT_FALSE(has(text_in(camera_file), "Hall"));

    start(rooms_entry(), {.level = level});
    EXPECT_TRUE(volume("Hall") != nullptr && volume("volume 1") != nullptr);
    EXPECT_EQ(volume("Closet"), nullptr);
}

TEST_F(Designer, LosesNeitherUnsavedEditsToAReloadNorABrokenFileToASave) {
    ASSERT_NO_FATAL_FAILURE(select_hall());
    drag(x_axis, 2.0f);
    save_level_with("\"fov\": 35", "\"fov\": 40");
    EXPECT_EQ(volume("Closet")->fov, 40.0f);
    EXPECT_EQ(volume("Hall")->center.x, 2.0);

    const std::string unfinished = "[[camera_volume]]\nfov = ";
    save("a.camera.toml", unfinished);
    EXPECT_TRUE(has(game().load_error(), "a.camera.toml:2"));
    press_with_ctrl(key_s);
    EXPECT_EQ(text_in(camera_file), unfinished);
    save("a.camera.toml", unfinished + "70");
    press_with_ctrl(key_s);
    EXPECT_EQ(io::load_camera_file(camera_file)->size(), 2U);
}

TEST_F(Designer, RedoesWhatWasUndoneUntilSomethingElseIsChanged) {
    ASSERT_NO_FATAL_FAILURE(select_hall());
    drag(x_axis, 2.0f);
    drag(y_axis, 1.0f);
    press_with_ctrl(key_z);
    press_with_ctrl(key_z);
    press_with_ctrl(key_y);
    EXPECT_EQ(volume("Hall")->center, (Position{2, 4, 0}));
    devices.set(key_left_shift, 1.0f);
    press_with_ctrl(key_z);
    devices.set(key_left_shift, 0.0f);
    wait(1);
    EXPECT_EQ(volume("Hall")->center, (Position{2, 5, 0}));

    press_with_ctrl(key_z);
    selected()->priority = 3;
    wait(1);
    press_with_ctrl(key_y);
    EXPECT_EQ(bench().message, "There is nothing to redo");
    press_with_ctrl(key_z);
    EXPECT_EQ(volume("Hall")->center, (Position{2, 4, 0})) << "a change after an undo is a step of its own";
}

TEST_F(Designer, KeepsTheCommentsInTheCameraFile) {
    const std::string opening = "# The ground floor.\n\n[[camera_volume]]  # Wider than in Blender.\nname = 'Hall'\n";
    const std::string ending = "  # Agreed with the level's author.\nsize = [30, 10, 4]\n";
    save("a.camera.toml", opening + "center = [0, 4, 0]" + ending);
    ASSERT_NO_FATAL_FAILURE(select_hall());
    drag(x_axis, 2.0f);
    press_with_ctrl(key_s);
    EXPECT_EQ(text_in(camera_file), opening + "center = [2.0, 4.0, 0.0]" + ending);
}

TEST_F(Designer, IsAskedTwiceBeforeUnsavedChangesAreDropped) {
    ASSERT_NO_FATAL_FAILURE(select_hall());
    drag(x_axis, 2.0f);
    press(key_escape);
    choose("Restart");
    EXPECT_EQ(volume("Hall")->center.x, 2.0);
    EXPECT_TRUE(shows("not saved"));
    choose("Restart");
    EXPECT_EQ(volume("Hall")->center.x, 0.0);
}

}  // namespace
}  // namespace gambol::app::rooms
