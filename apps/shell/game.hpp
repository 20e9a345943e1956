#pragma once

// A game knows no window, GPU or device library. Each frame the shell calls
//
//     update(devices since the last frame)     once
//     step(devices since the last step)        as often as the clock says
//     draw(...)                                if anyone is looking
//
// so the same code runs in a window, under an autopilot and in a test. See docs/games.md.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <gambol/core/clock.hpp>

#include "shell/camera_subject.hpp"
#include "shell/devices.hpp"
#include "shell/feedback.hpp"
#include "shell/menu.hpp"
#include "shell/scene.hpp"

namespace gambol::app {

enum class Outcome : std::uint8_t { playing, won, lost };

/// How the shell treats the mouse and the pause keys.
enum class Focus : std::uint8_t {
    play,     ///< The mouse is captured for looking. Escape and Start open the pause menu.
    pointer,  ///< The pointer shows. Escape and Start open the pause menu.
    menu,     ///< The pointer shows, and Escape and Start go to the game, which has a menu of its own open.
    editor,   ///< As `pointer`, and the panel is open in the place that `editor_screen` keeps for it.
};

enum class Quality : std::uint8_t { low, medium, high };

/// What `Game::draw` is asked for.
struct FrameInfo {
    float blend = 1.0f;           ///< 0..1: where to draw, from before the last step to after it.
    double time = 0.0;            ///< s of game time, for things that bob and spin.
    float aspect = 16.0f / 9.0f;  ///< The whole screen's width over its height.
    bool debug = false;           ///< The player wants shapes, contacts and probes drawn.
    Quality quality = Quality::high;
};

/// Settings that the tuning panel edits in place between steps, and that a preset holds as the table `[name]`.
struct Tunable {
    std::string name{};
    StructRef settings{};
    /// Checks more than the fields' own ranges; may be empty. A change that it refuses is undone.
    std::function<Result<void>()> validate{};
};

/// For settings that have a `validate` of their own.
template <class Settings> [[nodiscard]] Tunable tunable(std::string name, Settings& settings) {
    return {std::move(name), struct_ref(settings), [&settings] { return validate(settings); }};
}

/// A number that shows from outside, in the status line and the autoplay report: a position, a score.
struct Reading {
    /// A flag reads 0 or 1, and an enumerator its number.
    template <class Number>
    Reading(std::string its_name, Number number) : name(std::move(its_name)), value(static_cast<double>(number)) {}

    std::string name;
    double value;
};

/// "x", "y" and "z" of the player, and then `others`.
[[nodiscard]] inline std::vector<Reading> readings_at(const Position& place, std::initializer_list<Reading> others) {
    std::vector<Reading> all{{"x", place.x}, {"y", place.y}, {"z", place.z}};
    all.insert(all.end(), others);
    return all;
}

struct Watched {
    std::string name{};
    StructRef state{};
};

/// Called before each step. It sees the game as a constant, and acts only through the devices.
using Autopilot = std::function<void(Hands& hands)>;

/// An OpenGL framebuffer. It needs only a colour attachment, which receives sRGB values as they are.
struct RenderTarget {
    std::uint32_t framebuffer = 0;
    int width = 0;
    int height = 0;
};

struct GlVersion {
    int major = 3;
    int minor = 3;

    friend auto operator<=>(GlVersion, GlVersion) = default;
};

/// The window's renderer, as it is lent to an external display.
struct DisplayPainter {
    /// Draws the scene from `view`. Each `eye`, from 0, keeps render targets of its own size.
    FunctionRef<void(const View& view, int eye, const RenderTarget& target)> scene;
    /// Draws `hud` alone, on a clear ground, with its colours multiplied by their opacity.
    FunctionRef<void(const Hud& hud, const RenderTarget& target)> panel;
};

/// A display besides the window, such as a headset. From its first `poll` until it is destroyed, one GL context is
/// current whenever it is called.
class ExternalDisplay {
public:
    virtual ~ExternalDisplay() = default;

    /// The oldest OpenGL that it works with. It is asked before the first `poll`, and the context is made to suit.
    [[nodiscard]] virtual GlVersion least_gl_version() const = 0;
    /// Before each `Game::update`, paused or not: waits for the display's frame and adds its poses and buttons.
    virtual void poll(Devices& devices) = 0;
    /// Whether its player asked for the pause menu in the last `poll`.
    [[nodiscard]] virtual bool asks_to_pause() const = 0;
    /// After each `Game::draw`. `menu` is the pause menu while that is open, and otherwise null.
    virtual void present(const Scene& scene, const Menu* menu, const DisplayPainter& paint) = 0;
    /// While this is true the window does not wait for its own monitor, nor pause when it loses the focus.
    [[nodiscard]] virtual bool paces_frames() const = 0;
};

struct SkinnedModel;
class Figure;

class Game {
public:
    Game() = default;
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    virtual ~Game() = default;

    /// Asked every frame, so slow motion may come and go.
    [[nodiscard]] virtual ClockSettings clock() const { return {}; }

    /// Once a frame, before its steps: `devices.feed(mapper)` here, and turn the camera. `dt` is in real seconds.
    virtual void update(const Devices& devices, float dt) = 0;
    /// One fixed step. The same seed, devices and frame times must give the same game, bit for bit.
    virtual void step(const Devices& devices, float dt, Feedback& feedback) = 0;
    /// Once a frame, after its steps, whether or not it is drawn: move cameras to the interpolated poses here.
    /// `dt` is the game time since the last call.
    virtual void follow(const FrameInfo& /*frame*/, float /*dt*/) {}
    /// Adds at least one view to `scene`. Both lists start empty.
    virtual void draw(const FrameInfo& frame, Scene& scene, Hud& hud) const = 0;

    [[nodiscard]] virtual Outcome outcome() const { return Outcome::playing; }
    /// Hashes everything that later steps depend on.
    [[nodiscard]] virtual std::uint64_t state_hash() const = 0;
    /// A new autopilot, which does not outlive the game; empty if there is nothing to win.
    [[nodiscard]] virtual Autopilot autopilot() const { return {}; }
    [[nodiscard]] virtual std::vector<Reading> readings() const { return {}; }
    /// The main state structs, by `read_only_ref`. A replay that diverges names the first field of these that differs.
    [[nodiscard]] virtual std::vector<Watched> watched() const { return {}; }

    /// The figures that show the model of `GameOptions::character`.
    [[nodiscard]] virtual std::vector<Figure*> figures() { return {}; }
    /// Gives `figures` the model, unless a game shows its character in another way. Returns false if it shows none.
    virtual bool set_model(const std::shared_ptr<const SkinnedModel>& skin);

    [[nodiscard]] virtual std::vector<Tunable> tunables() { return {}; }
    /// Called when the panel or a preset has changed a tunable, for games that derive something from them.
    virtual void retune() {}
    /// What an editor has selected. While there is something, the panel opens on it in place of the tunables and edits
    /// it in place. No preset holds it, and the game checks it itself.
    [[nodiscard]] virtual std::optional<Watched> inspected() { return std::nullopt; }
    /// The shell asks twice before it drops a game that has some.
    [[nodiscard]] virtual bool has_unsaved_changes() const { return false; }
    /// What the camera editor follows, `blend` of the way through the last step; nothing while it should stay shut.
    /// By default it is the point of the readings "x", "y" and "z".
    [[nodiscard]] virtual std::optional<CameraSubject> camera_subject(float blend);

    /// The level was exported again, and this game has just been made to replace `before`, which is of its own class.
    /// Put the player where they were here, or they start again.
    virtual void carry_on_from(const Game& /*before*/) {}

    /// The mapper whose bindings the player may change, in the pause menu or in bindings/<game>.toml in the config
    /// folder.
    [[nodiscard]] virtual input::Mapper* mapper() { return nullptr; }

    [[nodiscard]] virtual Focus focus() const { return Focus::play; }
    /// Lists the game's own items in the pause menu, under "Resume". Returning true resumes.
    virtual bool pause_items(Menu& /*menu*/) { return false; }
    /// Called once, if the game is in a window.
    [[nodiscard]] virtual std::unique_ptr<ExternalDisplay> open_display() { return nullptr; }
};

struct GameOptions {
    std::uint64_t seed = 1;
    std::string level{};   ///< A level file to play in place of the game's own; only where `takes_level`.
    std::string preset{};  ///< The preset file, which the shell applies to the tunables and reapplies when it is saved.
    /// A person is playing. Otherwise read and write nothing of theirs, so that runs repeat.
    bool interactive = false;
    std::string character{};  ///< A rigged glTF that the game's figures show in place of the robot.
    std::string rig_map{};    ///< The file that corrects its joints and clips; empty for the one beside it, if any.
};

/// What the launcher and the command line know of a game.
struct GameEntry {
    std::string name{};     ///< On the command line; also its folder.
    std::string title{};    ///< In the launcher.
    std::string summary{};  ///< One sentence.
    /// For the pause menu, a line for each. "Jump\t{jump}\n" shows what the action "jump" is bound to on each device.
    /// Controls that cannot be bound are spelled out, as "Join\tEnter\tSouth\n".
    std::string controls{};
    std::function<Result<std::unique_ptr<Game>>(const GameOptions& options)> make{};
    float time_limit = 300.0f;  ///< s of game time after which an autopilot has lost.
    bool takes_level = false;   ///< `gambol play LEVEL --preset NAME`, with this game's name, starts it on that level.
    bool reloads_itself = false;  ///< Otherwise the shell makes the game anew whenever its level is exported.
};

/// `make` for a game that needs no options and cannot fail.
template <class Derived> [[nodiscard]] Result<std::unique_ptr<Game>> make_game(const GameOptions& /*options*/) {
    return std::unique_ptr<Game>(std::make_unique<Derived>());
}

}  // namespace gambol::app
