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
    editor,   ///< Like `pointer`, but the panel is open in the area that `editor_screen` reserves for it.
};

enum class Quality : std::uint8_t { low, medium, high };

/// The parameters of the frame that `Game::draw` draws.
struct FrameInfo {
    float blend = 1.0f;           ///< The interpolation fraction, from 0 before the last step to 1 after it.
    double time = 0.0;            ///< The game time (s), for cosmetic animation.
    float aspect = 16.0f / 9.0f;  ///< The whole screen's width over its height.
    bool debug = false;           ///< The player wants shapes, contacts and probes drawn.
    Quality quality = Quality::high;
};

/// Settings that the tuning panel edits in place between steps, and that a preset holds as the table `[name]`.
struct Tunable {
    std::string name{};
    StructRef settings{};
    /// An optional check beyond the fields' own ranges. A change that it refuses is undone.
    std::function<Result<void>()> validate{};
};

/// Makes a `Tunable` for settings that have a `validate` function.
template <class Settings> [[nodiscard]] Tunable tunable(std::string name, Settings& settings) {
    return {std::move(name), struct_ref(settings), [&settings] { return validate(settings); }};
}

/// A named number, such as a position or a score, that a game publishes in the status line and the autoplay report.
struct Reading {
    /// A flag reads 0 or 1, and an enumerator its number.
    template <class Number>
    Reading(std::string its_name, Number number) : name(std::move(its_name)), value(static_cast<double>(number)) {}

    std::string name;
    double value;
};

/// Returns the readings "x", "y" and "z" for the player's position, followed by `others`.
[[nodiscard]] inline std::vector<Reading> readings_at(const Position& place, std::initializer_list<Reading> others) {
    std::vector<Reading> all{{"x", place.x}, {"y", place.y}, {"z", place.z}};
    all.insert(all.end(), others);
    return all;
}

struct Watched {
    std::string name{};
    StructRef state{};
};

/// An autopilot is called before each step. It can only read the game, and acts through the same controls as a player.
using Autopilot = std::function<void(VirtualInput& virtual_input)>;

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

/// The drawing functions that the window's renderer offers to an external display.
struct DisplayPainter {
    /// Draws the scene from `view`. Each `eye`, from 0, keeps render targets of its own size.
    FunctionRef<void(const View& view, int eye, const RenderTarget& target)> scene;
    /// Draws only `hud`, on a transparent background, with premultiplied alpha.
    FunctionRef<void(const Hud& hud, const RenderTarget& target)> panel;
};

/// A display besides the window, such as a headset. From its first `poll` until it is destroyed, one GL context is
/// current whenever it is called.
class ExternalDisplay {
public:
    virtual ~ExternalDisplay() = default;

    /// Returns the oldest OpenGL version that the display supports. The shell calls this before the first `poll`, and
    /// makes a suitable context.
    [[nodiscard]] virtual GlVersion least_gl_version() const = 0;
    /// Waits for the display's next frame, and adds its poses and buttons to `devices`. It is called before each
    /// `Game::update`, and also during a pause.
    virtual void poll(Devices& devices) = 0;
    /// Whether its player asked for the pause menu in the last `poll`.
    [[nodiscard]] virtual bool asks_to_pause() const = 0;
    /// It is called after each `Game::draw`. `menu` is the pause menu while that is open, and otherwise null.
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

    /// It is called every frame, so a game can change its time scale for slow motion.
    [[nodiscard]] virtual ClockSettings clock() const { return {}; }

    /// It is called once a frame, before the steps. Call `devices.feed(mapper)` here, and turn the camera. `dt` is in
    /// real seconds.
    virtual void update(const Devices& devices, float dt) = 0;
    /// Runs one fixed step. It must be deterministic: the same seed, input and frame times must give a bit-identical
    /// game.
    virtual void step(const Devices& devices, float dt, Feedback& feedback) = 0;
    /// It is called once a frame, after the steps, even if the frame is not drawn. Move cameras to the interpolated
    /// poses here. `dt` is the game time since the last call.
    virtual void follow(const FrameInfo& /*frame*/, float /*dt*/) {}
    /// Adds at least one view to `scene`. Both lists start empty.
    virtual void draw(const FrameInfo& frame, Scene& scene, Hud& hud) const = 0;

    [[nodiscard]] virtual Outcome outcome() const { return Outcome::playing; }
    /// Hashes everything that later steps depend on.
    [[nodiscard]] virtual std::uint64_t state_hash() const = 0;
    /// Returns a new autopilot, which must not outlive the game. It is empty if there is nothing to win.
    [[nodiscard]] virtual Autopilot autopilot() const { return {}; }
    [[nodiscard]] virtual std::vector<Reading> readings() const { return {}; }
    /// Returns the main state structs, from `read_only_ref`. A replay that diverges names the first of their fields
    /// that differs.
    [[nodiscard]] virtual std::vector<Watched> watched() const { return {}; }

    /// The figures that show the model of `GameOptions::character`.
    [[nodiscard]] virtual std::vector<Figure*> figures() { return {}; }
    /// Gives the model to each of `figures`. Override it if the game draws its character in another way. It returns
    /// false if the game shows no character.
    virtual bool set_model(const std::shared_ptr<const SkinnedModel>& skin);

    [[nodiscard]] virtual std::vector<Tunable> tunables() { return {}; }
    /// Called when the panel or a preset has changed a tunable, for games that derive something from them.
    virtual void retune() {}
    /// Returns what an editor has selected, if anything. The panel then edits that in place, and hides the tunables.
    /// Presets do not include it, and the game must validate it.
    [[nodiscard]] virtual std::optional<Watched> inspected() { return std::nullopt; }
    /// If this is true, the shell asks for confirmation before it closes the game.
    [[nodiscard]] virtual bool has_unsaved_changes() const { return false; }
    /// Returns what the camera editor follows, interpolated by `blend`, or nothing if the editor should stay closed.
    /// The default uses the readings "x", "y" and "z".
    [[nodiscard]] virtual std::optional<CameraSubject> camera_subject(float blend);

    /// It is called after a hot reload of the level, when this game has just been made to replace `before`, which has
    /// the same class. Copy the player's position here, or the player goes back to the start.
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
    std::string level{};   ///< A level file to play in place of the game's own, if the game `takes_level`.
    std::string preset{};  ///< The preset file, which the shell applies to the tunables and reapplies when it is saved.
    /// True if a person is playing. Otherwise the game must not read or write the user's files, so that runs are
    /// repeatable.
    bool interactive = false;
    std::string character{};  ///< A rigged glTF that the game's figures show in place of the robot.
    /// The character's rig map. If empty, the one beside the character's file is used, if any.
    std::string rig_map{};
};

/// What the launcher and the command line know of a game.
struct GameEntry {
    std::string name{};     ///< The name on the command line, which is also the game's folder.
    std::string title{};    ///< The name in the launcher.
    std::string summary{};  ///< One sentence.
    /// The pause menu's list of controls, one on each line. "Jump\t{jump}\n" shows what the action "jump" is bound to
    /// on each device. Controls that cannot be rebound are spelled out, as in "Join\tEnter\tSouth\n".
    std::string controls{};
    std::function<Result<std::unique_ptr<Game>>(const GameOptions& options)> make{};
    float time_limit = 300.0f;  ///< s of game time after which an autopilot has lost.
    bool takes_level = false;   ///< `gambol play LEVEL --preset NAME`, with this game's name, starts it on that level.
    bool reloads_itself = false;  ///< If false, the shell restarts the game whenever its level is exported.
};

/// Serves as `GameEntry::make` for a game that needs no options and cannot fail.
template <class Derived> [[nodiscard]] Result<std::unique_ptr<Game>> make_game(const GameOptions& /*options*/) {
    return std::unique_ptr<Game>(std::make_unique<Derived>());
}

}  // namespace gambol::app
