#include "shell/editor/body_editor.hpp"

#include "common/assets.hpp"
#include "fit/fit.hpp"
#include "fit/model.hpp"
#include "games/support/editor_fixture.hpp"
#include "games/support/text.hpp"
#include "games/support/window_session.hpp"
#include "shell/editor/part_handles.hpp"
#include "shell/scenario_game.hpp"

namespace gambol::test {
namespace {

using namespace app;
using enum input::Control;
using character::Part;

class BodyDesigner : public EditorFixture {
protected:
    void open(const std::string& file = "glider.body.toml") { start(body_editor_entry(model, folder.path(file))); }
    /// With one part, which lies along Z, and that selected.
    void open_with_a_hull() {
        folder.write("glider.body.toml", "[[character.part]]\na = [0, 0, -1]\nb = [0, 0, 1]\nradius = 0.4\n");
        open();
        click_on({0, 0, 0.5});
        ASSERT_NE(selection<Part>(), nullptr);
    }

    [[nodiscard]] const BodyEditor& editor() { return static_cast<BodyEditor&>(*session->game()); }
    [[nodiscard]] const Workbench& bench() override { return editor().bench(); }
    [[nodiscard]] mover::Parts capsules() { return editor().document().capsules(); }

    const std::string model = folder.write("glider.obj", text_in(asset_path("models/glider.obj")));
    const std::string materials = folder.write("glider.mtl", text_in(asset_path("models/glider.mtl")));
};

TEST_F(BodyDesigner, StartsWithAFitThatHoldsTheModelAndSavesItBesideIt) {
    open();
    const mover::Parts fitted = capsules();
    ASSERT_EQ(fitted.size(), 4U);
    EXPECT_LE(measure_fit(surfaces_of(*io::load_level(model)), fitted).model_outside, 0.01f);
    ASSERT_TRUE(session->tune("[fit]\nparts = 2\n"));
    press(key_f);
    EXPECT_EQ(capsules().size(), 2U);
    press_with_ctrl(key_z);
    press_with_ctrl(key_s);
    start(body_editor_entry(model, body_file_of(model)));
    EXPECT_EQ(capsules(), fitted);
    EXPECT_FALSE(editor().has_unsaved_changes());
}

TEST_F(BodyDesigner, DragsAPartItsEndsAndItsRadiusAndUndoesAndRedoesEach) {
    ASSERT_NO_FATAL_FAILURE(open_with_a_hull());
    std::vector<Capsule> steps{capsules()[0]};
    const auto expect = [&](Vec3 a, Vec3 b, float radius) {
        steps.push_back(capsules()[0]);
        EXPECT_EQ(steps.back(), (Capsule{a, b, radius})) << "step " << steps.size() - 1;
    };
    drag(1, 0.5f);
    expect({0, 0.5f, -1}, {0, 0.5f, 1}, 0.4f);
    press(key_2);
    drag(radius_handle, -0.15f);
    expect({0, 0.5f, -1}, {0, 0.5f, 1}, 0.25f);
    drag(tip_b, 0.5f);
    expect({0, 0.5f, -1}, {0, 0.5f, 1.5f}, 0.25f);
    press(key_1);
    press(key_v);
    press(key_v);
    drag(end_b, Vec3{0, 0.3f, -0.5f});
    expect({0, 0.5f, -1}, {0, 0.8f, 1}, 0.25f);
    press(key_3);
    press(key_v);
    drag(1, 0.5f * pi * length(handle(1).arm));
    expect({-1, 0.5f, 0}, {1, 0.8f, 0}, 0.25f);

    for (std::size_t step = steps.size() - 1; step-- > 0;) {
        press_with_ctrl(key_z);
        EXPECT_EQ(capsules()[0], steps[step]);
    }
    for (std::size_t step = 1; step < steps.size(); ++step) {
        press_with_ctrl(key_y);
        EXPECT_EQ(capsules()[0], steps[step]);
    }
}

TEST_F(BodyDesigner, AddsMirrorsAndDeletesPartsAndIsToldOfWhatIsRefused) {
    ASSERT_NO_FATAL_FAILURE(open_with_a_hull());
    drag(0, 1.0f);
    press(key_m);
    EXPECT_EQ(capsules()[1], (Capsule{{-1, 0, -1}, {-1, 0, 1}, 0.4f}));
    selection<Part>()->parent = "nothing";
    wait(1);
    EXPECT_TRUE(has(bench().message, "nothing"));
    EXPECT_EQ(selection<Part>()->parent, "");
    for (std::size_t count = 0; count < mover::max_parts; ++count) {
        press(key_n);
    }
    EXPECT_EQ(capsules().size(), mover::max_parts);
    EXPECT_TRUE(has(bench().message, "64"));
    press(key_delete);
    press_with_ctrl(key_z);
    EXPECT_EQ(capsules().size(), mover::max_parts);
}

TEST_F(BodyDesigner, TriesTheBodyAndFindsThatItsPartsDecideWhereItFits) {
    ASSERT_NO_FATAL_FAILURE(open_with_a_hull());
    const auto walk = [&] {
        press(key_t);
        EXPECT_TRUE(session->captures_mouse());
        hold(key_w, 300);
        const double travelled = -reading("z");
        press(key_t);
        EXPECT_TRUE(session->tuning);
        return travelled;
    };
    const double slim = walk();
    selection<Part>()->a = Vec3{-4, 0, 0};
    selection<Part>()->b = Vec3{4, 0, 0};
    wait(1);
    const double wide = walk();
    EXPECT_GT(wide, 5.0);
    EXPECT_GT(slim, wide + 5.0) << "the doorway stops only the wide one";
}

TEST_F(BodyDesigner, EditsAHingedPartOfAScenarioAndLeavesTheRestOfTheFileAlone) {
    std::string text = text_in(asset_path("scenarios/folding_wings.toml"));
    const std::string path = folder.write("wings.toml", text);
    open("wings.toml");
    for (int part = 0; part < 3; ++part) {
        press(key_c);
    }
    ASSERT_EQ(selection<Part>()->parent, "right");
    press(key_2);
    drag(tip_b, -0.5f);
    press_with_ctrl(key_s);
    const std::string tip = "b = [2.5, 0, 0]";
    EXPECT_EQ(text_in(path), text.replace(text.find(tip), tip.size(), "b = [2.0, 0.0, 0.0]"));
    EXPECT_TRUE(succeeded(start_game(scenario_entry(path), {})));
}

TEST_F(BodyDesigner, MovesWhatHangsFromAPartWithIt) {
    folder.write("glider.body.toml",
                 "[character]\npart = [{name = 'hull', radius = 0.4, length = 2, rotation = [90, 0, 0]},\n"
                 "        {parent = 'hull', radius = 0.1, position = [1, 0, 0]}]  # A lamp.\n");
    open();
    press(key_c);
    drag(1, 0.5f);
    selection<Part>()->name = "body";
    wait(1);
    press_with_ctrl(key_s);
    open();
    EXPECT_TRUE(within(1e-4f, capsules()[1].a, {1, 0.5f, 0}));
    EXPECT_TRUE(has(text_in(body_file_of(model)), "# A lamp."));
}

TEST_F(BodyDesigner, LosesNothingToAnotherProgramsSave) {
    ASSERT_NO_FATAL_FAILURE(open_with_a_hull());
    drag(1, 0.5f);
    save("glider.body.toml", "[[character.part]]\nradius = ");
    EXPECT_TRUE(has(bench().message, "glider.body.toml:2"));
    press_with_ctrl(key_s);
    EXPECT_EQ(text_in(body_file_of(model)), "[[character.part]]\nradius = ");
    save("glider.body.toml", "[[character.part]]\nradius = 1\n");
    EXPECT_EQ(capsules()[0].radius, 1.0f);
    press_with_ctrl(key_z);
    EXPECT_EQ(capsules()[0].a.y, 0.5f);
}

TEST_F(BodyDesigner, IsToldOfABadModelOrFile) {
    const auto made = [&](const std::string& source, const std::string& text) {
        return start_game(body_editor_entry(source, folder.write("b.toml", text)), {});
    };
    EXPECT_TRUE(failed_with(made(folder.path("none.glb"), ""), "none.glb"));
    EXPECT_TRUE(failed_with(made(model, "[[character.part]]\nradius = -1\n"), "b.toml:2"));
    EXPECT_TRUE(failed_with(made(model, "[[character.part]]\nradius = 1\nraduis = 2\n"), "raduis"));
    EXPECT_TRUE(failed_with(made(model, "version = 2\n"), "newer"));
}

TEST_F(BodyDesigner, WorksInARealWindowWhereThePanelLeavesTheViewportFree) {
    GAMBOL_SKIP_WITHOUT_WINDOW();
    // One ball that fills the whole viewport, so that a click anywhere in it selects.
    folder.write("glider.body.toml", "[[character.part]]\nradius = 9\n");
    WindowSession window({"body", model});
    ASSERT_TRUE(window.wait_for("tuning", "true"));
    const EditorScreen places = editor_screen(Hud{}.size, false);
    window.click_at(places.panel.corner.x + 10.0f, 700.0f);
    EXPECT_EQ(window.text("selected"), "0");
    window.point_at(places.panel.corner.x - 10.0f, 300.0f);
    window.click_at(places.panel.corner.x - 10.0f, 300.0f);
    EXPECT_TRUE(window.wait_for("selected", "1"));
    window.press("m");
    window.key_down("Control_L");
    window.press("s");
    window.key_up("Control_L");
    EXPECT_TRUE(window.wait_until([&] { return has(text_in(body_file_of(model)), "a = "); }));
}

}  // namespace
}  // namespace gambol::test
