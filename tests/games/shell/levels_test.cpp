// Every game that takes a level, in one that is exported again while it is played.

#include <filesystem>

#include "games/registry.hpp"
#include "games/support/play.hpp"
#include "games/support/session_fixture.hpp"
#include "games/support/text.hpp"

namespace gambol::test {
namespace {

using input::Control;

class InALevel : public SessionFixture {
protected:
    /// A wide floor, at this height, with its middle far from every game's own start.
    void export_floor(double height) {
        std::string text;
        for (const char* corner : {"v 460 % -40\n", "v 460 % 40\n", "v 540 % 40\n", "v 540 % -40\n"}) {
            text += corner;
            text.replace(text.find('%'), 1, number_text(height));
        }
        save(text + "f 1 2 3 4\n");
    }

    void save(const std::string& text) {
        folder.write("yard.obj", text);
        std::filesystem::last_write_time(path, std::filesystem::file_time_type() + std::chrono::seconds(++saves_));
    }

    void open(const std::string& game, const app::SessionOptions& options = {}) {
        export_floor(100.0);
        session = std::make_unique<app::Session>(options);
        const app::GameEntry& entry = *std::ranges::find(app::registered_games(), game, &app::GameEntry::name);
        ASSERT_TRUE(entry.takes_level);
        ASSERT_TRUE(succeeded(session->start(entry, {.level = path})));
        wait(30);
    }

    [[nodiscard]] double reading(const std::string& name) {
        const std::vector<app::Reading> readings = session->game()->readings();
        return std::ranges::find(readings, name, &app::Reading::name)->value;
    }

    [[nodiscard]] Position place() { return {reading("x"), reading("y"), reading("z")}; }

    /// The ship lands, and becomes the creature.
    void get_on_foot(const std::string& game) {
        if (game == "ship") {
            press(Control::key_l);
        }
        wait(90);
    }

    std::string path = folder.path("yard.obj");

private:
    int saves_ = 0;
};

TEST_F(InALevel, EachGameStandsOnItAndReloadsItWhenItIsExported) {
    for (const std::string game : {"explore", "parkour", "rooms", "ship", "vr"}) {
        SCOPED_TRACE(game);
        ASSERT_NO_FATAL_FAILURE(open(game));
        get_on_foot(game);
        EXPECT_NEAR(place().y, 100.0, 0.05);
        EXPECT_NEAR(place().x, 500.0, 40.0);
        save("v 1 2");
        wait(30);
        EXPECT_NEAR(place().y, 100.0, 0.05);
        EXPECT_TRUE(game == "rooms" || has(session->status(), "yard.obj:1: a vertex needs 3 numbers"));
        export_floor(99.0);
        wait(90);
        EXPECT_NEAR(place().y, 99.0, 0.05);
        app::Scene scene;
        app::Hud hud;
        session->draw(scene, hud);
        EXPECT_TRUE(std::ranges::any_of(scene.instances, [](const app::Scene::Instance& each) {
            return each.mesh->bounds.max.x - each.mesh->bounds.min.x == 80.0f;
        }));
    }
}

TEST_F(InALevel, AReloadLeavesThePlayerWhereTheyWere) {
    for (const std::string game : {"explore", "parkour", "ship", "vr"}) {
        SCOPED_TRACE(game);
        ASSERT_NO_FATAL_FAILURE(open(game));
        const Position start = place();
        hold(Control::key_w, 90);
        wait(120);
        const Position before = place();
        ASSERT_GT(distance(start, before), 1.5f);
        export_floor(100.0);
        wait(60);
        EXPECT_TRUE(has(session->status(), "Reloaded yard"));
        EXPECT_TRUE(within(0.1f, place(), before));
    }
}

TEST_F(InALevel, ARecordedGameIsNotReloaded) {
    ASSERT_NO_FATAL_FAILURE(open("explore", {.record = folder.path("run.jsonl"), .source = "explore"}));
    export_floor(99.0);
    wait(60);
    EXPECT_NEAR(place().y, 100.0, 0.05);
}

TEST_F(InALevel, TheShipBecomesTheCreatureWhereItLandsAndFliesAgainOnRespawning) {
    ASSERT_NO_FATAL_FAILURE(open("ship"));
    const Position start = place();
    const double flying = reading("goals");
    hold(Control::key_w, 60);
    wait(120);
    const Position above = place();
    get_on_foot("ship");
    EXPECT_NE(reading("goals"), flying);
    EXPECT_TRUE(within(0.1f, place(), {above.x, 100.0, above.z}));
    press(Control::key_r);
    EXPECT_EQ(reading("goals"), flying);
    EXPECT_TRUE(within(0.01f, place(), start));
}

TEST_F(InALevel, AGameWithAFigureWearsACharacterFileAndPlaysTheSame) {
    export_floor(100.0);
    for (const app::GameEntry& entry : app::registered_games()) {
        SCOPED_TRACE(entry.name);
        if (entry.name == "ship") {
            EXPECT_TRUE(
                failed_with(start_game(entry, {.level = path, .character = STICK_FIGURE}), "shows no character"));
        } else if (entry.name == "explore" || entry.name == "parkour" || entry.name == "rooms") {
            Play<app::Game> robot(entry, {.level = path});
            Play<app::Game> stick(entry, {.level = path, .character = STICK_FIGURE});
            for (Play<app::Game>* play : {&robot, &stick}) {
                play->hold({Control::key_d}, 30);
            }
            EXPECT_EQ(stick.game().state_hash(), robot.game().state_hash());

            // Its one triangle runs from the feet to the top of the head.
            app::Scene scene;
            app::Hud hud;
            stick.run.draw(scene, hud);
            EXPECT_TRUE(std::ranges::any_of(scene.instances, [](const app::Scene::Instance& each) {
                return each.mesh->indices.size() == 3 && each.mesh->bounds.min.y < 0.3f &&
                       each.mesh->bounds.max.y > 1.2f;
            }));
            EXPECT_TRUE(failed_with(start_game(entry, {.level = path, .character = "lost.glb"}), "lost.glb"));
        }
    }
}

}  // namespace
}  // namespace gambol::test
