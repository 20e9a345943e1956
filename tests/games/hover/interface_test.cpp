#include <cstdlib>
#include <set>

#include <malloc.h>
#include <sys/resource.h>

#include "games/hover/arena.hpp"
#include "games/hover/game.hpp"
#include "games/support/play.hpp"
#include "games/support/session_fixture.hpp"
#include "games/support/window_session.hpp"
#include "shell/autoplay.hpp"
#include "shell/mixer.hpp"
#include "shell/replay.hpp"

namespace gambol::app::shooter {
namespace {

using Page = HoverGame::Page;
using test::succeeded;

class Playing : public test::SessionFixture {
protected:
    void start(const GameOptions& options = {}) {
        session = std::make_unique<Session>(SessionOptions{});
        ASSERT_TRUE(succeeded(session->start(hover_entry(), options)));
        wait(2);
    }
    void launch() {
        start();
        choose("The Orbital Cannon");
        choose("Launch");
    }

    [[nodiscard]] HoverGame& game() { return static_cast<HoverGame&>(*session->game()); }
    [[nodiscard]] const Battle& battle() { return game().battle_view().battle(); }
    [[nodiscard]] bool paused() const { return session->screen() == Session::Screen::paused; }
    [[nodiscard]] const Menu& menu() override { return paused() ? session->menu() : game().menu(); }
};

TEST_F(Playing, EachChoiceOfTheMainMenuWorksByMouseKeysAndGamepad) {
    const std::array<std::function<void(const std::string&)>, 3> ways{
        [&](const std::string& label) { click(label); }, [&](const std::string& label) { choose(label); },
        [&](const std::string& label) { choose(label, Control::pad_down, Control::pad_south); }};
    for (const auto& pick : ways) {
        feedback = {};
        start();
        EXPECT_FALSE(session->captures_mouse());
        pick("Night Raid");
        EXPECT_EQ(game().page(), Page::briefing);
        pick("Launch");
        EXPECT_TRUE(session->captures_mouse());
        EXPECT_EQ(battle().mission().title, "Night Raid");
        EXPECT_EQ(battle().projectiles().size(), 0U);
        EXPECT_FALSE(battle().player().state().craft.jumping);

        press(Control::pad_start);
        pick("Exit to main menu");
        pick("Free roam");
        EXPECT_EQ(game().page(), Page::play);
        EXPECT_TRUE(battle().actors().empty());

        press(Control::key_escape);
        pick("Exit to main menu");
        pick("Exit");
        EXPECT_EQ(session->screen(), Session::Screen::ended);
    }
}

TEST_F(Playing, EscapeAndBackspacePauseEveryBodyAndTimer) {
    launch();
    for (const Control key : {Control::key_escape, Control::key_backspace}) {
        devices.set(Control::mouse_left, 1.0f);
        hold(Control::key_w, 60);
        press(key);
        devices.set(Control::mouse_left, 0.0f);
        ASSERT_TRUE(paused());
        EXPECT_FALSE(session->captures_mouse());
        const std::uint64_t before = game().state_hash();
        wait(100);
        EXPECT_EQ(game().state_hash(), before);
        choose("Resume");
        EXPECT_FALSE(paused());
        EXPECT_NE(game().state_hash(), before);
    }
}

TEST_F(Playing, TheKeyThatPausesAlsoResumesWhateverItIsBoundTo) {
    launch();
    for (const Control key : {Control::key_backspace, Control::key_p}) {
        input::InputMap map = game().mapper()->map();
        std::ranges::find(map.contexts.front().bindings, "pause", &input::Binding::action)->control = key;
        game().mapper()->set_map(map);
        press(key);
        ASSERT_TRUE(paused());
        press(key);
        wait(10);
        EXPECT_FALSE(paused());
    }
    press(Control::key_p);
    press(Control::key_backspace);
    EXPECT_TRUE(paused());
}

TEST_F(Playing, FliesRelativeToTheViewByKeysAndByGamepad) {
    launch();
    devices.set(Control::mouse_motion, Vec2{0.5f * pi / radians_per_pixel, 0.0f});
    hold(Control::key_w, 45);
    EXPECT_GT(battle().player().velocity().x, 10.0f);
    EXPECT_GT(forward_of(battle().player().state().pose.rotation).x, 0.9f);

    devices.set(Control::pad_left_stick, Vec2{1.0f, 0.0f});
    feedback = {};
    hold(Control::pad_right_trigger, 90);
    EXPECT_GT(battle().player().velocity().z, 15.0f);
    EXPECT_EQ(std::count(feedback.events.begin(), feedback.events.end(), "bullets"), 15);
    EXPECT_GE(feedback.rumbles.size(), 14U);
    EXPECT_GE(std::count_if(feedback.voices.begin(), feedback.voices.end(),
                            [](const Feedback::Voice& voice) { return voice.place.has_value(); }),
              14);
}

TEST_F(Playing, ABestTimeCountsForTheEasiestDifficultyThatWasPlayed) {
    start({.level = folder.write("raid.toml",
                                 "title = 'Raid'\nstart = [0, 40]\n"
                                 "entity = [{name = 'target', kind = 'shield crystal', at = [0, 0]}]\n"
                                 "[[stage]]\ntitle = 'Go'\ndestroy = ['target']\n")});
    choose("Raid");
    choose("Launch");
    press(Control::key_escape);
    choose("Aim and difficulty");
    choose("Difficulty");
    choose("Back");
    choose("Resume");
    ASSERT_EQ(game().options().difficulty, Difficulty::hard);
    const Autopilot pilot = game().autopilot();
    VirtualInput virtual_input;
    while (battle().progress().outcome == combat::Outcome::playing && battle().time() < 60.0) {
        pilot(virtual_input);
        virtual_input.apply(devices);
        wait(1);
    }
    const Result<std::string> times = io::read_text(folder.path("gambol/best-times.toml"), 1000);
    ASSERT_TRUE(succeeded(times));
    EXPECT_NE(times->find("Raid (normal)"), std::string::npos) << *times;
}

TEST_F(Playing, OptionsVolumeAndBindingsAreKeptAndTakeEffect) {
    start();
    choose("Options");
    choose("Difficulty");
    choose("Mouse sensitivity", Control::key_down, Control::key_right);
    choose("Invert look");
    choose("Volume and picture");
    choose("Volume", Control::key_down, Control::key_left);
    choose("Back");
    choose("Bindings");
    choose("Gun");
    press(Control::key_f);
    press(Control::key_escape);
    EXPECT_EQ(menu().title(), "Options");

    launch();
    EXPECT_NEAR(session->preferences().volume, 0.75f, 1e-4f);
    EXPECT_EQ(battle().damage_taken, 1.75f);
    const float pitch = game().battle_view().orbit().pitch;
    devices.set(Control::mouse_motion, Vec2{0.0f, 100.0f});
    press(Control::key_f);
    EXPECT_NEAR(game().battle_view().orbit().pitch - pitch, -110.0f * radians_per_pixel, 1e-4f);
    EXPECT_EQ(battle().projectiles().size(), 1U);
    EXPECT_EQ(game().battle_view().instruments().weapons[0].button, "F");

    press(Control::key_escape);
    choose("Aim and difficulty");
    choose("Difficulty");
    choose("Back");
    choose("Resume");
    EXPECT_EQ(battle().damage_taken, 0.5f);
}

TEST_F(Playing, DamagedOptionsAndMissionsAreReportedAndKept) {
    const std::string damaged = "invert_look = true\nshake = [oops\n";
    ASSERT_TRUE(succeeded(io::write_file(folder.path("gambol/hover.toml"), damaged)));
    ASSERT_TRUE(succeeded(io::write_file(folder.path("gambol/hover-missions/bad.toml"), "title = 3\n")));
    ASSERT_TRUE(succeeded(
        io::write_file(folder.path("gambol/hover-missions/good.toml"), *io::read_text(mission_path(2), io::mebibyte))));
    start();
    ASSERT_EQ(game().problems().size(), 2U);
    EXPECT_NE(game().problems()[0].find("bad.toml:1:"), std::string::npos);
    EXPECT_NE(game().problems()[1].find("hover.toml:2"), std::string::npos);
    EXPECT_EQ(game().missions().size(), 3U);
    EXPECT_FALSE(game().options().invert_look);
    choose("Options");
    choose("Invert look");
    EXPECT_TRUE(game().options().invert_look);
    EXPECT_EQ(*io::read_text(folder.path("gambol/hover.toml"), io::mebibyte), damaged);
}

TEST_F(Playing, TheLastLifeEndsInDefeatAndAnotherTryStartsAfresh) {
    start({.level = folder.write("trap.toml", R"(title = "Trap"
        lives = 1
        start = [0, 30]
        entity = [{ name = "a", kind = "laser", at = [0, 0] }, { kind = "laser", at = [20, 0] }]
        stage = [{ title = "Live", destroy = ["a"] }])")});
    choose("Trap");
    choose("Launch");
    wait(10 * 60);
    EXPECT_EQ(menu().title(), "Defeat");
    EXPECT_EQ(game().outcome(), Outcome::lost);
    choose("Try again");
    choose("Launch");
    EXPECT_EQ(game().outcome(), Outcome::playing);
    EXPECT_EQ(battle().progress().lives, 1);
}

TEST_F(Playing, ARecordingWithAPauseInItReplaysExactly) {
    session = std::make_unique<Session>(SessionOptions{.record = folder.path("run"), .source = "hover"});
    ASSERT_TRUE(succeeded(session->start(hover_entry(), {})));
    wait(2);
    choose("Night Raid");
    choose("Launch");
    hold(Control::key_w, 90);
    press(Control::key_backspace);
    choose("Resume");
    hold(Control::mouse_left, 30);
    const std::uint64_t hash = game().state_hash();
    session.reset();

    Result<Replay> replay = Replay::load(folder.path("run"));
    ASSERT_TRUE(succeeded(replay));
    ASSERT_TRUE(succeeded(replay->start(hover_entry())));
    while (!replay->finished()) {
        ASSERT_TRUE(succeeded(replay->advance(feedback)));
    }
    EXPECT_FALSE(replay->divergence()) << replay->divergence()->field;
    EXPECT_EQ(replay->run().game().state_hash(), hash);
}

TEST(Display, FollowsTheBusAlone) {
    combat::EventBus bus;
    const DisplaySettings settings;
    Display display(settings, player_id, bus);
    const combat::EntityId other{7};
    bus.publish(combat::Damaged{player_id, combat::OwnerKind::player, {.instigator = other}, 30.0f, 0.7f});
    bus.publish(combat::Damaged{other, combat::OwnerKind::npc, {.instigator = {8}}, 10.0f, 0.9f});
    EXPECT_EQ(display.health(), 0.7f);
    EXPECT_FALSE(display.shows_hit());

    bus.publish(combat::Damaged{other, combat::OwnerKind::npc, {.instigator = player_id}, 10.0f, 0.8f});
    bus.publish(combat::PlayerMessage{"Hello"});
    display.step(0.19f);
    EXPECT_TRUE(display.shows_hit());
    display.step(0.02f);
    EXPECT_FALSE(display.shows_hit());
    display.step(4.7f);
    ASSERT_EQ(display.messages().size(), 1U);
    EXPECT_EQ(display.messages()[0].text, "Hello");
    display.step(0.1f);
    EXPECT_TRUE(display.messages().empty());
}

/// A battle view by itself, driven through its mapper.
struct Cockpit {
    explicit Cockpit(MissionFile mission) : battle_view(bundled_rules(), std::move(mission), 1, options, mapper) {}

    /// Returns the sounds of the last step.
    std::vector<Feedback::Voice> run(int steps) {
        Feedback feedback;
        for (; steps > 0; --steps) {
            feedback = {};
            mapper.step(tick);
            battle_view.step(tick, feedback);
            battle_view.follow({}, tick);
        }
        return feedback.voices;
    }
    template <class Item> [[nodiscard]] std::vector<Item> drawn(const std::function<bool(const Item&)>& wanted) const {
        Hud hud;
        battle_view.draw_display(hud);
        std::vector<Item> found;
        for (const auto& item : hud.items) {
            if (const Item* kind = std::get_if<Item>(&item); kind != nullptr && wanted(*kind)) {
                found.push_back(*kind);
            }
        }
        return found;
    }

    Options options;
    input::Mapper mapper{default_bindings()};
    BattleView battle_view;
};

TEST(Display, ShowsEachLockAndEachObjectiveWithItsDistance) {
    MissionFile mission = bundled_mission(2);
    mission.start = {0, 100};
    mission.entities[0].at = {-12, 20};
    mission.entities[1].at = {0, 10};
    mission.entities[2].at = {12, 20};
    Cockpit cockpit(mission);
    const auto distances = [&] {
        return cockpit.drawn<Hud::Text>([](const Hud::Text& text) { return text.text.ends_with(" m"); });
    };
    cockpit.mapper.feed(Control::key_left_shift, 1.0f);
    cockpit.run(100);
    EXPECT_EQ(cockpit.drawn<Hud::Circle>([](const Hud::Circle& ring) { return ring.color == lock_color; }).size(), 3U);
    EXPECT_EQ(distances().size(), 3U);

    cockpit.battle_view.battle().hurt(entity_id(1), {.amount = 1000.0f});
    cockpit.battle_view.look({pi / radians_per_pixel, 0.0f}, {}, tick);
    cockpit.run(1);
    ASSERT_EQ(distances().size(), 2U);
    for (const Hud::Text& behind : distances()) {
        EXPECT_TRUE(contains(Rect{{}, Hud{}.size}, behind.top));
        EXPECT_FALSE(contains(Rect{{110, 110}, Hud{}.size - Vec2{220, 220}}, behind.top));
    }
}

TEST(Shake, FollowsAWoundUnlessSwitchedOff) {
    Cockpit cockpit({.start = {0, 30}, .entities = {{.kind = "laser"}}});
    cockpit.run(184);
    for (const float shake : {0.0f, 1.0f}) {
        cockpit.options.shake = shake;
        Scene scene;
        cockpit.battle_view.draw({.time = 1.0, .quality = Quality::low}, scene);
        EXPECT_EQ(distance(scene.views[0].pose.position, cockpit.battle_view.eye().position) > 0.001f, shake > 0.0f);
    }
}

/// The mean square of the left and of the right channel, when `voices` start together and are heard from `ears`.
Vec2 loudness(std::span<const Feedback::Voice> voices, const Pose& ears) {
    Mixer mixer;
    mixer.listener.pose = ears;
    for (const Feedback::Voice& voice : voices) {
        mixer.play(voice);
    }
    constexpr std::size_t frames = Mixer::rate / 10;
    std::vector<float> samples(2 * frames);
    mixer.render(samples);
    Vec2 sum;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        sum += {square(samples[2 * frame]), square(samples[2 * frame + 1])};
    }
    return sum / frames;
}

TEST(Sound, OfTheEngineRisesWithSpeedUnderTheGunsAndStopsWithTheCraft) {
    Cockpit cockpit({.start = {0, 30}});
    const std::vector idle = cockpit.run(60);
    ASSERT_EQ(idle.size(), 1U);
    EXPECT_GT(loudness(idle, {}).x, 0.0f);

    cockpit.mapper.feed(Control::key_w, 1.0f);
    const std::vector flying = cockpit.run(90);
    ASSERT_EQ(flying.size(), 1U);
    EXPECT_EQ(flying[0].channel, idle[0].channel) << "it is one sound that changes";
    EXPECT_GT(flying[0].sound.frequency, 1.5f * idle[0].sound.frequency);
    EXPECT_GT(loudness(flying, {}).x, 1.5f * loudness(idle, {}).x);

    cockpit.mapper.feed(Control::mouse_right, 1.0f);
    const std::vector firing = cockpit.run(1);
    EXPECT_GT(loudness(firing, cockpit.battle_view.eye()).x, 2.0f * loudness(flying, {}).x);

    cockpit.battle_view.battle().hurt(player_id, {.amount = 1000.0f});
    EXPECT_TRUE(cockpit.run(2).empty());
}

TEST(Sound, OfALaserRisesAsItChargesAndComesFromItsSide) {
    for (const float side : {-1.0f, 1.0f}) {
        Cockpit cockpit({.start = {0, 0}, .entities = {{.kind = "laser", .at = {35 * side, 0}}}});
        const auto whine = [&](int steps) {
            std::vector voices = cockpit.run(steps);
            std::erase_if(voices, [](const Feedback::Voice& voice) { return !voice.place; });
            return voices;
        };
        const std::vector early = whine(30);
        const std::vector late = whine(140);
        ASSERT_EQ(early.size(), 1U);
        ASSERT_EQ(late.size(), 1U);
        EXPECT_GT(late[0].sound.frequency, 2.0f * early[0].sound.frequency);
        const Vec2 received = loudness(late, cockpit.battle_view.eye());
        EXPECT_GT(side > 0.0f ? received.y / received.x : received.x / received.y, 4.0f);
    }
}

/// Watches the meshes that scenes show, without keeping any alive.
class MeshLedger {
public:
    void note(const Scene& scene) {
        for (const Scene::Instance& instance : scene.instances) {
            meshes_.insert(instance.mesh);
        }
        std::erase_if(meshes_, [](const Watch& watch) { return watch.expired(); });
    }
    /// MiB in those that something still holds.
    [[nodiscard]] double held() const {
        std::size_t bytes = 0;
        for (const Watch& watch : meshes_) {
            if (const Mesh mesh = watch.lock()) {
                bytes += mesh->vertices.capacity() * sizeof(Vertex) + mesh->indices.capacity() * sizeof(std::uint32_t);
            }
        }
        return static_cast<double>(bytes) / io::mebibyte;
    }
    [[nodiscard]] std::size_t count() const { return meshes_.size(); }

private:
    using Watch = std::weak_ptr<const MeshData>;
    std::set<Watch, std::owner_less<>> meshes_;
};

// A tile is kept while its corner is within 6.5 of its widths, and such a circle holds at most 140 corners.
constexpr std::size_t max_tiles_of_a_size = 140;

TEST(Memory, OfTheGroundIsBoundedWhereverTheViewGoes) {
    const Moon moon(MoonSettings{});
    Scenery scenery(moon, {});
    Scene scene;
    MeshLedger ledger;
    for (int turn = 0; turn < 24; ++turn) {
        const auto along = static_cast<float>(turn);
        scene.clear();
        scenery.draw(to_position(bearing(25.0f * along) * (along / 24.0f * Moon::barrier_at)), Quality::high, scene);
        ledger.note(scene);
        // The whole map has only 16 and 64 tiles of the two largest sizes.
        ASSERT_LE(ledger.count(), 3 * max_tiles_of_a_size + 16 + 64);
        ASSERT_LT(ledger.held(), 16.0) << "MiB";
    }
}

TEST(Memory, IsFlatThroughAnEndlessFight) {
    MissionFile mission = bundled_mission(1);
    mission.plan.lives = 1000;
    mission.start = {-285, 165};
    mission.kinds = bundled_rules().kinds;
    for (Kind& kind : mission.kinds) {
        kind.health = 1e6f;
        kind.gun.projectile.damage = 30.0f;
    }
    Cockpit cockpit(mission);
    Scene scene;
    MeshLedger meshes;
    double most_in_meshes = 0.0;
    // Ground tiles fill up to their bound as the craft finds new places. The peak of all else must hold still, in MiB.
    const auto fight = [&](int seconds) {
        double peak = 0.0;
        for (int second = 0; second < seconds; ++second) {
            for (const Control control : {Control::key_d, Control::mouse_left, Control::mouse_right}) {
                cockpit.mapper.feed(control, 1.0f);
            }
            cockpit.mapper.feed(Control::key_left_shift, second % 3 == 0 ? 0.0f : 1.0f);
            cockpit.battle_view.look({-350.0f, 0.0f}, {}, tick);
            cockpit.run(60);
            scene.clear();
            cockpit.battle_view.draw({.quality = Quality::low}, scene);
            meshes.note(scene);
            const double heap = static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / io::mebibyte;
            peak = std::max(peak, heap - meshes.held());
            most_in_meshes = std::max(most_in_meshes, meshes.held());
        }
        return peak;
    };
    const bool soak = std::getenv("GAMBOL_SOAK") != nullptr;
    const double warm = fight(soak ? 120 : 40);
    const double later = fight(soak ? 1680 : 80);
    EXPECT_GT(cockpit.battle_view.battle().player().state().spawns, 1U);
    EXPECT_LT(later - warm, 0.25) << "MiB";
    EXPECT_LT(most_in_meshes, 16.0) << "MiB";
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    EXPECT_LT(usage.ru_maxrss / 1024, 400) << "MiB";
    RecordProperty("meshes_mib", number_text(most_in_meshes));
    RecordProperty("heap_mib", number_text(warm) + " to " + number_text(later));
}

testing::AssertionResult keeps_camera_out_of_scenery(const HoverGame& game) {
    const BattleView& battle_view = game.battle_view();
    return test::is_out_of_walls(view_of(battle_view.shot()), battle_view.battle().world(),
                                 {.layers = layer::scenery_bit});
}

class Autoplay : public testing::TestWithParam<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Seed, Autoplay, testing::Range<std::uint64_t>(1, 6), testing::PrintToStringParamName());

TEST_P(Autoplay, WinsFromTheMainMenuWithAllThreeWeapons) {
    test::Play<HoverGame> play(hover_entry(), {.seed = GetParam()});
    EXPECT_TRUE(play.wins_watching([&] { return keeps_camera_out_of_scenery(play.game()); }, hover_entry().time_limit));
    EXPECT_GT(play.count("bullets"), 100);
    EXPECT_GT(play.count("shotgun_blasts"), 5);
    EXPECT_GT(play.count("missiles"), 5);
}

TEST(SecondMission, IsWonTheSameWayTwiceAndNotByIdling) {
    const GameOptions options{.level = mission_path(2)};
    const Result<AutoplayReport> first = autoplay(hover_entry(), options);
    ASSERT_TRUE(succeeded(first));
    EXPECT_TRUE(first->won);
    test::Play<HoverGame> again(hover_entry(), options);
    EXPECT_TRUE(again.wins_watching([&] { return keeps_camera_out_of_scenery(again.game()); }));
    EXPECT_EQ(again.game().state_hash(), first->state_hash);
    EXPECT_FALSE(autoplay(hover_entry(), options, {.zero_inputs = true, .time_limit = first->seconds})->won);
}

TEST(Window, GoesThroughMenuPlayFirePauseAndExit) {
    GAMBOL_SKIP_WITHOUT_WINDOW();
    test::WindowSession window({"play", "hover"});
    const auto reaches = [&](Page page) {
        return window.wait_until([&] { return window.number("page") == static_cast<double>(page); });
    };
    ASSERT_TRUE(window.wait_until([&] { return window.number("seconds") > 0.1; }));
    window.press("Return");
    ASSERT_TRUE(reaches(Page::briefing));
    window.press("Return");
    ASSERT_TRUE(reaches(Page::play));

    window.key_down("w");
    window.button_down();
    EXPECT_TRUE(window.wait_until([&] { return window.number("z") < 395.0 && window.number("events.bullets") > 3; }));
    window.button_up();
    window.key_up("w");
    window.move_mouse_by(100, 0);
    EXPECT_TRUE(window.wait_until([&] { return window.number("heading") > 5.0; }));

    window.press("BackSpace");
    ASSERT_TRUE(window.wait_for("screen", "paused"));
    ASSERT_TRUE(window.choose("Exit to main menu")) << window.log();
    ASSERT_TRUE(reaches(Page::main));
    window.press("Up");
    window.press("Return");
    EXPECT_EQ(window.wait_for_exit(), 0) << window.log();
}

}  // namespace
}  // namespace gambol::app::shooter
