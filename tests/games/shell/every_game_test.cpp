// What the shell gives every game: the camera editor, a Controls page that follows the bindings, and best times.

#include <gambol/io/camera_volumes.hpp>

#include "common/assets.hpp"
#include "games/registry.hpp"
#include "games/support/editor_fixture.hpp"
#include "games/support/play.hpp"
#include "games/support/text.hpp"
#include "shell/controls_page.hpp"
#include "shell/kit/controls.hpp"

namespace gambol::test {
namespace {

using namespace app;
using enum input::Control;
using camera::Volume;

const GameEntry& entry_of(const std::string& name) {
    return *std::ranges::find(registered_games(), name, &GameEntry::name);
}

class InAnyGame : public EditorFixture {
protected:
    void open(const std::string& game, const GameOptions& options = {}) {
        start(entry_of(game), options);
        if (game == "hover") {
            press(key_enter);  // The first mission,
            press(key_enter);  // and its briefing.
        }
    }

    [[nodiscard]] const VolumeLayout& layout() { return session->camera_editing()->cameras()->layout(); }
    [[nodiscard]] Position place() { return {reading("x"), reading("y"), reading("z")}; }

    std::string first_room() { return folder.write("a.gltf", text_in(asset_path("levels/first_room.gltf"))); }
};

TEST_F(InAnyGame, AVolumeIsAddedDraggedSavedAndThereTheNextTime) {
    for (const std::string game : {"explore", "hover", "parkour", "ship", "vr"}) {
        SCOPED_TRACE(game);
        ASSERT_NO_FATAL_FAILURE(open(game));
        press(key_f2);
        press(key_n);
        ASSERT_NE(selection<Volume>(), nullptr);
        EXPECT_TRUE(session->tuning);
        const Position center = selection<Volume>()->center;
        drag(0, 2.0f);
        press_with_ctrl(key_s);
        const std::string path = layout().file().path();
        EXPECT_TRUE(has(path, folder.path("gambol/cameras/")));

        ASSERT_NO_FATAL_FAILURE(open(game));
        ASSERT_EQ(layout().set().size(), 1U);
        EXPECT_EQ(layout().set().find(layout().id_of("volume 1"))->center, center + unit_x * 2.0f);
    }
}

TEST_F(InAnyGame, TheVolumesOfALevelFileAreEditedAndSavedBesideIt) {
    const std::string level = first_room();
    for (const std::string game : {"explore", "parkour", "ship", "vr"}) {
        SCOPED_TRACE(game);
        ASSERT_NO_FATAL_FAILURE(open(game, {.level = level}));
        press(key_f2);
        press(key_c);
        ASSERT_NE(selection<Volume>(), nullptr);
        EXPECT_EQ(selection<Volume>()->name, "Hall");
        selection<Volume>()->parent_name = "Floor";
        wait(1);
        press_with_ctrl(key_s);
        const Result<std::vector<Volume>> saved = io::load_camera_file(folder.path("a.camera.toml"));
        ASSERT_EQ(saved->size(), 1U);
        EXPECT_EQ(saved->front().center, (Position{-10, 5, 0}));
        std::filesystem::remove(folder.path("a.camera.toml"));
    }
}

TEST_F(InAnyGame, AVolumeTakesOverTheViewWithoutAJumpAndTheKeysGoByIt) {
    ASSERT_NO_FATAL_FAILURE(open("explore"));
    const Position start = place();
    const Pose before = drawn().views.front().pose;
    const Volume side{.name = "side",
                      .center = start,
                      .size = {8, 8, 8},
                      .rotation = from_axis_angle(unit_y, 0.5f * pi),
                      .offset = Vec3{0, 3, 6}};
    ASSERT_TRUE(succeeded(io::save_camera_file(folder.path("gambol/cameras/explore.camera.toml"), {&side, 1})));
    Position last = before.position;
    for (int frame = 0; frame < 60; ++frame) {
        wait(1);
        const Position eye = drawn().views.front().pose.position;
        ASSERT_LT(distance(eye, std::exchange(last, eye)), 0.5f);
    }
    EXPECT_GT(last.x, start.x + 3.0);
    hold(key_w, 20);
    EXPECT_LT(place().x, start.x - 0.5) << "forward is away from the volume's camera";
    EXPECT_NEAR(place().z, start.z, 0.05);
}

TEST_F(InAnyGame, AVolumeOnTheFarSideIsReachedAndLeftByASwingRoundThePlayer) {
    ASSERT_NO_FATAL_FAILURE(open("explore"));
    wait(5);
    const Position start = place();
    const Vec3 ahead = flatten(forward_of(drawn().views.front().pose.rotation), unit_y);
    const Volume facing{.name = "facing",
                        .center = start,
                        .size = {8, 8, 8},
                        .rotation = look_rotation(-ahead, unit_y),
                        .offset = Vec3{0, 2, 5}};
    const std::string path = folder.path("gambol/cameras/explore.camera.toml");
    Position last = drawn().views.front().pose.position;
    // The second removal and return come in the middle of blends.
    for (const auto& [count, frames] : {std::pair(1U, 45), {0U, 45}, {1U, 20}, {0U, 10}, {1U, 45}}) {
        ASSERT_TRUE(succeeded(io::save_camera_file(path, {&facing, count})));
        std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) + std::chrono::seconds(frames));
        for (int frame = 0; frame < frames; ++frame) {
            wait(1);
            const Position eye = drawn().views.front().pose.position;
            ASSERT_GT(distance(eye, start), 4.0f);
            ASSERT_LT(distance(eye, std::exchange(last, eye)), 1.2f);
        }
        ASSERT_EQ(layout().set().size(), count);
    }
    EXPECT_GT(dot(last - start, ahead), 4.0f);
}

TEST_F(InAnyGame, TheEditorsKeysAndMouseDoNotReachTheGameAndItsChangesOutlastAReload) {
    ASSERT_NO_FATAL_FAILURE(open("explore", {.level = first_room()}));
    press(key_f2);
    wait(30);
    const Position start = place();
    press(key_n);
    devices.set(key_left_ctrl, 1.0f);
    hold(key_w, 20);
    devices.set(key_left_ctrl, 0.0f);
    wait(1);
    EXPECT_TRUE(within(1e-3f, place(), start));
    hold(key_d, 20);
    EXPECT_GT(distance(place(), start), 0.5f);

    save("a.gltf", text_in(folder.path("a.gltf")));
    wait(30);
    EXPECT_TRUE(has(session->status(), "Reloaded"));
    EXPECT_TRUE(layout().id_of("volume 1"));
    EXPECT_FALSE(session->may_leave());
    EXPECT_TRUE(session->may_leave());
}

TEST_F(InAnyGame, ABrokenCameraFileIsReportedAndNeverOverwritten) {
    const std::string path = folder.write("a.camera.toml", "[[camera_volume]]\nfov = ");
    ASSERT_NO_FATAL_FAILURE(open("parkour", {.level = first_room()}));
    EXPECT_TRUE(has(session->status(), "a.camera.toml:2"));
    press(key_f2);
    press(key_n);
    press_with_ctrl(key_s);
    EXPECT_TRUE(has(bench().message, "Not saved"));
    EXPECT_EQ(text_in(path), "[[camera_volume]]\nfov = ");
}

TEST_F(InAnyGame, NoPartOfTheEditorCoversTheViewportAtAnyShapeOfWindow) {
    ASSERT_NO_FATAL_FAILURE(open("explore"));
    press(key_f2);
    for (const float width : {480.0f, 960.0f, 1280.0f, 2560.0f}) {
        devices.screen.x = width;
        wait(1);
        const Rect area = drawn().views.back().area;
        const Vec2 corner{area.corner.x * width, area.corner.y * hud_height};
        const Vec2 end = corner + Vec2{area.size.x * width, area.size.y * hud_height};
        const EditorScreen places = editor_screen(devices.screen, true);
        for (const Rect& rect : {places.panel, places.preview, places.status, bench().button_of(EditCommand::save)}) {
            constexpr float rounding = 0.01f;
            const Vec2 far = rect.corner + rect.size;
            EXPECT_TRUE(rect.corner.x > end.x - rounding || rect.corner.y > end.y - rounding ||
                        far.y < corner.y + rounding);
            EXPECT_LE(far.x, width + rounding);
        }
    }
}

TEST_F(InAnyGame, CuttingAwayHidesARoofAndNotThePlayer) {
    ASSERT_NO_FATAL_FAILURE(open("explore"));
    press(key_f2);
    const auto is_drawn = [&](float height) {
        const View view = drawn().views.back();
        return -to_local(view.pose, place() + unit_y * height).z > view.frustum.near_plane;
    };
    EXPECT_TRUE(is_drawn(6.0f));
    press(key_x);
    EXPECT_FALSE(is_drawn(6.0f));
    EXPECT_TRUE(is_drawn(1.8f));
}

TEST(Markers, InOneDirectionStackTheirLabels) {
    Hud hud;
    for (const double x : {0.0, 0.1, 5.0}) {
        draw_marker({}, {x, 0.0, -10.0}, "10 m", palette::yellow, hud);
    }
    std::vector<Hud::Text> labels;
    for (const auto& item : hud.items) {
        if (const auto* label = std::get_if<Hud::Text>(&item)) {
            labels.push_back(*label);
        }
    }
    ASSERT_EQ(labels.size(), 3U);
    EXPECT_GT(labels[1].top.y, labels[0].top.y + labels[0].style.size);
    EXPECT_EQ(labels[2].top.y, labels[0].top.y);
}

TEST_F(InAnyGame, TheControlsPageAndTheHintsNameWhatIsBound) {
    for (const GameEntry& entry : registered_games()) {
        SCOPED_TRACE(entry.name);
        ASSERT_NO_FATAL_FAILURE(open(entry.name));
        input::Mapper* mapper = session->game()->mapper();
        if (mapper == nullptr) {
            continue;
        }
        std::vector<std::string> old_names;
        input::InputMap map = mapper->map();
        old_names.reserve(map.actions.size());
        for (const input::Action& action : map.actions) {
            old_names.push_back(button_of(*mapper, action.name));
        }
        for (input::Context& context : map.contexts) {
            for (input::Binding& binding : context.bindings) {
                binding.control =
                    input::device_of(binding.control) == input::Device::keyboard ? key_insert : binding.control;
            }
        }
        mapper->set_map(map);
        wait(1);
        for (const char* stale : {"Space", "WASD", "A D", "S drop"}) {
            EXPECT_FALSE(shows(stale)) << stale;
        }
        for (const ControlsRow& row : controls_rows(entry.controls, mapper)) {
            const bool is_stale = !has(row.keys, "Mouse") && !has(row.keys, "click") && row.keys != "Wheel" &&
                                  std::ranges::count(old_names, row.keys) != 0;
            EXPECT_FALSE(is_stale || has(row.keys, "{"))
                << row.label << " shows " << row.keys << "; name its action, as in {jump}";
        }
        press(pad_start);
        choose("Controls");
        EXPECT_TRUE(shows("Insert"));
        devices = {};
    }
}

TEST(EveryGame, ThatIsWonAgainstTheClockOffersItsTime) {
    for (const std::string game : {"explore", "rooms", "ship"}) {
        Play<Game> play(entry_of(game));
        const Autopilot pilot = play.game().autopilot();
        Feedback feedback;
        while (play.game().outcome() == Outcome::playing && play.run.seconds() < entry_of(game).time_limit) {
            feedback = {};
            pilot(play.virtual_input);
            play.run.step(play.virtual_input, feedback);
        }
        ASSERT_TRUE(feedback.finish) << game;
        EXPECT_NEAR(feedback.finish->seconds, play.run.seconds(), 0.02) << game;
    }
}

}  // namespace
}  // namespace gambol::test
