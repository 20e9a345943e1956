#include "games/hover/game.hpp"

#include <algorithm>

#include "common/assets.hpp"
#include "common/warn.hpp"
#include "games/hover/level_terrain.hpp"
#include "shell/paths.hpp"

namespace gambol::app {
namespace shooter {
namespace {

/// s for which the last explosion plays out before the debriefing.
constexpr double debriefing_delay = 3.0;

}  // namespace

Result<std::unique_ptr<Game>> HoverGame::make(const GameOptions& options) {
    if (!options.level.empty() && io::extension_of(options.level) != ".toml") {
        return Error{
            options.level +
            ": a level for hover is a mission, which is a .toml file; its [moon] may name this as its terrain"};
    }
    Result<Rules> rules = load_rules(asset_path("hover/rules.toml"));
    if (!rules) {
        return rules.error();
    }
    std::vector<std::string> paths{options.level};
    if (options.level.empty()) {
        paths = io::list_files(asset_path("hover/missions"), ".toml");
    }
    if (options.level.empty() && options.interactive) {
        const std::vector<std::string> own = io::list_files(config_path("hover-missions"), ".toml");
        paths.insert(paths.end(), own.begin(), own.end());
    }
    std::vector<MissionFile> missions;
    std::vector<std::string> problems;
    for (const std::string& path : paths) {
        if (Result<MissionFile> mission = load_mission(*rules, path)) {
            missions.push_back(std::move(*mission));
        } else {
            problems.push_back(mission.error().message);
        }
    }
    if (missions.empty()) {
        return Error{problems.empty() ? asset_path("hover/missions") + ": it holds no mission" : problems.front()};
    }
    return std::unique_ptr<Game>(
        std::make_unique<HoverGame>(options, std::move(*rules), std::move(missions), problems));
}

HoverGame::HoverGame(const GameOptions& options, Rules rules, std::vector<MissionFile> missions,
                     const std::vector<std::string>& problems)
    : launch_(options),
      rules_(std::move(rules)),
      missions_(std::move(missions)),
      options_file_(config_path("hover.toml")) {
    for (const std::string& problem : problems) {
        report(Error{problem});
    }
    if (launch_.interactive) {
        report(options_file_.load(options_));
    }
    prepare(0);
}

void HoverGame::report(const Result<void>& result) {
    if (!result && std::find(problems_.begin(), problems_.end(), result.error().message) == problems_.end()) {
        warn(result.error().message);
        problems_.push_back(result.error().message);
    }
}

void HoverGame::prepare(std::size_t index) {
    if (battle_view_ && index == mission_ && battle_view_->battle().time() == 0.0) {
        return;
    }
    MissionFile free_roam{.title = "Free roam", .moon = missions_.front().moon};
    if (free_roam.moon.level) {
        free_roam.start = missions_.front().start;
        free_roam.heading = missions_.front().heading;
    }
    battle_view_.reset();
    battle_view_ = std::make_unique<BattleView>(rules_, index < missions_.size() ? missions_[index] : free_roam,
                                                launch_.seed, options_, mapper_);
    mission_ = index;
}

void HoverGame::open(Page page) {
    page_ = page;
    in_flight_ = page == Page::play || page == Page::debriefing || (page == Page::options && in_flight_);
    // The press that leaves a menu must not also jump or fire.
    mapper_.release_all();
}

void HoverGame::update(const Devices& devices, float dt) {
    devices.feed(mapper_);
    const Vec2 mouse = mapper_.take_motion("look");
    if (page_ == Page::play) {
        battle_view_->look(mouse, mapper_.live_value("look"), dt);
    }
}

void HoverGame::step(const Devices& devices, float dt, Feedback& feedback) {
    mapper_.step(dt);
    if (page_ == Page::play) {
        menu_.close();
        play(dt, feedback);
    }
    if (page_ != Page::play) {
        update_menu(devices, dt, feedback);
    }
}

void HoverGame::play(float dt, Feedback& feedback) {
    if (mapper_["pause"].pressed()) {
        feedback.open = ShellPage::pause;
        return;
    }
    const Battle& battle = battle_view_->battle();
    const bool undecided = battle.progress().outcome == combat::Outcome::playing;
    easiest_played_ = battle.time() == 0.0 ? options_.difficulty : std::min(easiest_played_, options_.difficulty);
    battle_view_->step(dt, feedback);
    decided_at_ = undecided ? battle.time() : decided_at_;
    if (undecided && won()) {
        const std::string difficulty(name_of(easiest_played_));
        feedback.finish = Feedback::Finish{decided_at_, battle.mission().title + " (" + difficulty + ")"};
    }
    if (battle.time() >= decided_at_ + debriefing_delay) {
        open(Page::debriefing);
    }
}

std::string HoverGame::page_title() const {
    switch (page_) {
        case Page::options: return "Options";
        case Page::briefing: return battle_view_->battle().mission().title;
        case Page::debriefing: return won() ? "Victory" : "Defeat";
        default: return "Hover";
    }
}

void HoverGame::update_menu(const Devices& devices, float dt, Feedback& feedback) {
    const Page page = page_;
    menu_.across = in_flight_ ? 0.5f : 0.0f;
    menu_.begin(page_title(), devices, dt);
    if (page == Page::main) {
        list_main(feedback);
    } else if (page == Page::options) {
        list_options_page(feedback);
    } else if (page == Page::briefing) {
        list_briefing();
        feedback.moment("briefing");
    } else {
        list_debriefing();
    }
    menu_.end(feedback);
    if (page_ != page) {
        menu_.close();  // Two pages may have one title.
    }
}

void HoverGame::list_main(Feedback& feedback) {
    for (std::size_t index = 0; index < missions_.size(); ++index) {
        if (menu_.button(missions_[index].title, "Mission " + std::to_string(index + 1))) {
            prepare(index);
            open(Page::briefing);
        }
    }
    if (menu_.button("Free roam")) {
        prepare(missions_.size());
        open(Page::play);
    }
    if (menu_.button("Options")) {
        open(Page::options);
    }
    if (menu_.button("Exit")) {
        feedback.quit = true;
    }
}

void HoverGame::list_options_page(Feedback& feedback) {
    if (list_options(menu_, options_) && launch_.interactive) {
        report(options_file_.save(options_));
    }
    if (menu_.button("Volume and picture")) {
        feedback.open = ShellPage::options;
    }
    if (menu_.button("Bindings")) {
        feedback.open = ShellPage::bindings;
    }
    if (menu_.button("Back") || menu_.cancelled()) {
        feedback.open = in_flight_ ? ShellPage::pause : ShellPage::none;
        open(in_flight_ ? Page::play : Page::main);
    }
}

void HoverGame::list_briefing() {
    menu_.text(battle_view_->battle().mission().briefing);
    if (menu_.button("Launch")) {
        open(Page::play);
    }
    if (menu_.button("Back") || menu_.cancelled()) {
        open(Page::main);
    }
}

void HoverGame::list_debriefing() {
    const Battle& battle = battle_view_->battle();
    const auto enemies = std::count_if(battle.actors().begin(), battle.actors().end(),
                                       [](const std::unique_ptr<Actor>& actor) { return is_mortal(actor->kind.role); });
    if (const std::string verdict = won() ? battle.mission().debriefing : "Your last craft is lost.";
        !verdict.empty()) {
        menu_.text(verdict);
    }
    menu_.text("Time: " + clock_text(decided_at_) + "\nDestroyed: " + std::to_string(battle_view_->display().kills()) +
               " of " + std::to_string(enemies) +
               "\nCraft lost: " + std::to_string(battle.mission().plan.lives - battle.progress().lives));
    const bool has_next = won() && mission_ + 1 < missions_.size();
    const bool next = has_next && menu_.button("Next mission", missions_[mission_ + 1].title);
    const bool again = menu_.button(won() ? "Play again" : "Try again");
    if (menu_.button("Main menu") || menu_.cancelled()) {
        prepare(0);
        open(Page::main);
    } else if (next || again) {
        prepare(next ? mission_ + 1 : mission_);
        open(Page::briefing);
    }
}

bool HoverGame::pause_items(Menu& menu) {
    if (page_ != Page::play) {
        return false;
    }
    if (menu.button("Aim and difficulty")) {
        open(Page::options);
    }
    if (menu.button("Exit to main menu")) {
        prepare(0);
        open(Page::main);
    }
    return page_ != Page::play;
}

void HoverGame::follow(const FrameInfo& frame, float dt) {
    FrameInfo still = frame;
    still.blend = 1.0f;
    battle_view_->follow(page_ == Page::play ? frame : still, dt);
}

void HoverGame::draw(const FrameInfo& frame, Scene& scene, Hud& hud) const {
    if (page_ == Page::play) {
        battle_view_->draw(frame, scene);
        battle_view_->draw_display(hud);
        return;
    }
    FrameInfo still = frame;
    still.blend = 1.0f;
    if (in_flight_) {
        battle_view_->draw(still, scene);
    } else {
        battle_view_->draw_overview(still, scene);
    }
    menu_.draw(hud);
    std::string problems;
    for (const std::string& problem : problems_) {
        problems += problems.empty() ? problem : "\n" + problem;
    }
    if (!problems.empty()) {
        hud.text({hud.size.x - 500.0f, 40.0f}, problems,
                 {17.0f, palette::yellow, Align::left, 460.0f, faded(palette::ink, 0.9f)});
    }
}

Outcome HoverGame::outcome() const {
    if (page_ != Page::debriefing) {
        return Outcome::playing;
    }
    return won() ? Outcome::won : Outcome::lost;
}

std::uint64_t HoverGame::state_hash() const {
    return hash_combine(hash_fields(battle_view_->orbit(), battle_view_->battle().hash()),
                        static_cast<std::uint64_t>(page_));
}

std::vector<Reading> HoverGame::readings() const {
    const Battle& battle = battle_view_->battle();
    const Player& player = battle.player();
    return {{"page", page_},
            {"mission_seconds", battle.time()},
            {"stage", battle.progress().stage},
            {"lives", battle.progress().lives},
            {"health", player.state().health.health},
            {"kills", battle_view_->display().kills()},
            {"x", player.position().x},
            {"z", player.position().z},
            {"heading", -degrees(to_euler(battle_view_->orbit().heading).y)}};
}

std::vector<Watched> HoverGame::watched() const {
    return {{"player", read_only_ref(battle_view_->battle().player().state())},
            {"mission", read_only_ref(battle_view_->battle().progress())},
            {"camera", read_only_ref(battle_view_->orbit())}};
}

std::optional<CameraSubject> HoverGame::camera_subject(float blend) {
    if (page_ != Page::play) {
        return std::nullopt;
    }
    const Battle& battle = battle_view_->battle();
    const LevelTerrain* level = battle.moon().level();
    return CameraSubject{.target = battle.player().drawn_pose(blend).position,
                         .level = level != nullptr ? level->path() : ""};
}

std::vector<Tunable> HoverGame::tunables() { return {tunable("player", rules_.player)}; }

}  // namespace shooter

GameEntry hover_entry() {
    return {.name = "hover",
            .title = "Hover",
            .summary = "Fly a hovercraft over the moon and shut down the cannon that is aimed at Earth.",
            .controls =
                "Fly\t{move}\nAim\t{look}\nJump\t{jump}\nGuns\t{gun}\nShotgun\t{shotgun}\n"
                "Lock, then fire missiles\tHold {missiles}\nPause\tEscape or {pause}\tStart\n",
            .make = shooter::HoverGame::make,
            .time_limit = 900.0f,
            .takes_level = true};
}

}  // namespace gambol::app
