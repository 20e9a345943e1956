#pragma once

#include "games/hover/battle_view.hpp"
#include "shell/preferences.hpp"

namespace gambol::app {

[[nodiscard]] GameEntry hover_entry();

namespace shooter {

/// The menus, and the battle behind them.
class HoverGame final : public Game {
public:
    enum class Page : std::uint8_t { main, options, briefing, play, debriefing };

    /// Plays the bundled missions and the player's own, or only the mission file that is `options.level`.
    [[nodiscard]] static Result<std::unique_ptr<Game>> make(const GameOptions& options);
    /// `missions` has at least one. `problems` are shown in the main menu.
    HoverGame(const GameOptions& options, Rules rules, std::vector<MissionFile> missions,
              const std::vector<std::string>& problems = {});

    void update(const Devices& devices, float dt) override;
    void step(const Devices& devices, float dt, Feedback& feedback) override;
    void follow(const FrameInfo& frame, float dt) override;
    void draw(const FrameInfo& frame, Scene& scene, Hud& hud) const override;

    [[nodiscard]] Outcome outcome() const override;
    [[nodiscard]] std::uint64_t state_hash() const override;
    [[nodiscard]] Autopilot autopilot() const override;
    [[nodiscard]] std::vector<Reading> readings() const override;
    [[nodiscard]] std::vector<Watched> watched() const override;
    [[nodiscard]] std::vector<Tunable> tunables() override;
    [[nodiscard]] input::Mapper* mapper() override { return &mapper_; }
    [[nodiscard]] std::optional<CameraSubject> camera_subject(float blend) override;
    [[nodiscard]] Focus focus() const override { return page_ == Page::play ? Focus::play : Focus::menu; }
    bool pause_items(Menu& menu) override;

    [[nodiscard]] Page page() const { return page_; }
    [[nodiscard]] const Menu& menu() const { return menu_; }
    [[nodiscard]] const BattleView& battle_view() const { return *battle_view_; }
    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] const std::vector<MissionFile>& missions() const { return missions_; }
    [[nodiscard]] const std::vector<std::string>& problems() const { return problems_; }

private:
    void report(const Result<void>& result);
    /// Makes a new battle of mission number `index`, or of free roam for any number beyond the last.
    void prepare(std::size_t index);
    void open(Page page);
    void play(float dt, Feedback& feedback);
    void update_menu(const Devices& devices, float dt, Feedback& feedback);
    void list_main(Feedback& feedback);
    void list_options_page(Feedback& feedback);
    void list_briefing();
    void list_debriefing();
    [[nodiscard]] std::string page_title() const;
    [[nodiscard]] bool won() const { return battle_view_->battle().progress().outcome == combat::Outcome::victory; }

    GameOptions launch_;
    Rules rules_;
    std::vector<MissionFile> missions_;
    std::vector<std::string> problems_;
    Options options_;
    UserFile<Options> options_file_;
    input::Mapper mapper_{default_bindings()};
    Menu menu_;
    Page page_ = Page::main;
    bool in_flight_ = false;  ///< The menu is open over a battle that has begun.
    /// The difficulty can change in mid-mission, and a best time counts for the easiest that was used.
    Difficulty easiest_played_ = Difficulty::normal;
    std::size_t mission_ = 0;
    std::unique_ptr<BattleView> battle_view_;
    double decided_at_ = 0.0;  ///< s into the battle when it was won or lost.
};

}  // namespace shooter
}  // namespace gambol::app
