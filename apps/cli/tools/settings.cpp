// `gambol settings`, whose output is docs/settings.md.

#include <gambol/camera/chase.hpp>
#include <gambol/camera/director.hpp>
#include <gambol/camera/lock_on.hpp>
#include <gambol/camera/rail.hpp>
#include <gambol/camera/settings.hpp>
#include <gambol/camera/shake.hpp>
#include <gambol/character/assembly.hpp>
#include <gambol/character/moves/air_jump.hpp>
#include <gambol/character/moves/crouch_slide.hpp>
#include <gambol/character/moves/dash.hpp>
#include <gambol/character/moves/ladder.hpp>
#include <gambol/character/moves/rope_swing.hpp>
#include <gambol/character/moves/wall_run.hpp>
#include <gambol/character/moves/zip_line.hpp>
#include <gambol/character/parkour_settings.hpp>
#include <gambol/combat/lock_on.hpp>
#include <gambol/combat/mission.hpp>
#include <gambol/combat/proximity.hpp>
#include <gambol/combat/turret.hpp>
#include <gambol/combat/weapon.hpp>
#include <gambol/core/clock.hpp>
#include <gambol/hover/craft.hpp>
#include <gambol/input/input_map.hpp>
#include <gambol/rollback/client.hpp>
#include <gambol/rollback/link.hpp>
#include <gambol/rollback/predictor.hpp>
#include <gambol/rollback/server.hpp>
#include <gambol/rollback/smoothing.hpp>
#include <gambol/vr/objects.hpp>
#include <gambol/vr/settings.hpp>

#include "cli/commands.hpp"
#include "sim/tables.hpp"

#ifdef GAMBOL_HAS_GAMES
#include "games/hover/options.hpp"
#include "games/hover/rules.hpp"
#include "shell/kit/controls.hpp"
#include "shell/preferences.hpp"
#endif

namespace gambol::app {
namespace {

constexpr std::string_view preface = R"(# Settings

Every setting, by the name that it has in files, in the tuning panel and in the C API. In C++ a few names differ, such
as `parts` for `part`. `gambol settings` prints this page from the code's field lists, and `gambol settings WORD` prints the
rows that hold a word.

A vector's range holds for each of its parts. A rotation is [x, y, z] in degrees, applied as Ry · Rx · Rz; in C++ it is a
`Quat`. A default of none means that the value may be absent, which a file can ask for with `"none"`. The custom
properties of level files are in [Files](files.md#custom-properties).
)";

void describe_movement(Reference& reference) {
    reference.begin_chapter("Characters");
    reference.add<character::Settings>({"Character", "`character::Settings`. See [The character](character.md)."});
    reference.add<character::Part>({"Part", "`character::Part`, or `[[character.part]]`. See [Bodies](bodies.md)."});
    reference.add<character::Socket>({"Socket", "`character::Socket`, or `[[character.socket]]`."});
    reference.add<parkour::MoveSettings>(
        {"Parkour",
         "`parkour::MoveSettings`, which `parkour::Settings` holds beside the character's. Lengths suit a body 1.92 m "
         "tall, and scale with its height. See [Parkour](parkour.md)."});
    reference.add<moves::AirJump::Settings>(
        {"Air jump", "`moves::AirJump::Settings`, or `[air_jump]`. See [Modes](modes.md)."});
    reference.add<moves::Dash::Settings>({"Dash", "`moves::Dash::Settings`, or `[dash]`. See [Modes](modes.md)."});
    reference.add<moves::CrouchSlide::Settings>(
        {"Crouch slide", "`moves::CrouchSlide::Settings`, or `[crouch_slide]`. See [Modes](modes.md)."});
    reference.add<moves::WallRun::Settings>(
        {"Wall run", "`moves::WallRun::Settings`, or `[wall_run]`. See [Modes](modes.md)."});
    reference.add<moves::Ladder::Settings>(
        {"Ladder", "`moves::Ladder::Settings`, or `[ladder]`. See [Modes](modes.md)."});
    reference.add<moves::ZipLine::Settings>(
        {"Zip line", "`moves::ZipLine::Settings`, or `[zip_line]`. See [Modes](modes.md)."});
    reference.add<moves::RopeSwing::Settings>(
        {"Rope swing", "`moves::RopeSwing::Settings`, or `[rope_swing]`. See [Modes](modes.md)."});

    reference.begin_chapter("Worlds");
    reference.add<Surface>(
        {"Surface", "`Surface`: a collider's tags, friction and material. See [Worlds](worlds.md)."});
    reference.add<QueryFilter>({"Filter", "`QueryFilter`: the colliders that a query or a character collides with."});
}

void describe_cameras(Reference& reference) {
    reference.begin_chapter("Cameras");
    reference.add<camera::OrbitSettings>({"Orbit camera", "`camera::OrbitSettings`. See [Cameras](camera.md)."});
    reference.add<camera::LockOnSettings>({"Lock-on camera", "`camera::LockOnSettings`."});
    reference.add<camera::ChaseSettings>(
        {"Chase camera", "`camera::ChaseSettings`. The keys of its `orbit` stand beside its own."});
    reference.add<camera::RailSettings>({"Rail camera", "`camera::RailSettings`."});
    reference.add<camera::DirectorSettings>({"Director", "`camera::DirectorSettings`."});
    reference.add<camera::BoomSettings>({"Boom", "`camera::BoomSettings`: how a rail or a blend keeps out of walls."});
    reference.add<camera::Settings>({"Volume camera", "`camera::Settings`: the camera that follows through volumes."});
    reference.add<camera::Volume>({"Camera volume",
                                   "`camera::Volume`, `[[camera_volume]]`, or the custom properties of a level's "
                                   "object. A value that it shares with the camera overrides the camera's."});
    reference.add<camera::ShakeImpulse>({"Shake", "`camera::ShakeImpulse`, or `[[camera.shake]]` with a `time`."});
}

void describe_controls(Reference& reference) {
    reference.begin_chapter("Input and time");
    reference.add<input::Action>({"Action", "`input::Action`, or `[[action]]`. See [Input](input.md)."});
    reference.add<input::Context>({"Context", "`input::Context`, or `[[context]]`."});
    reference.add<input::Binding>({"Binding", "`input::Binding`."});
    reference.add<ClockSettings>({"Clock", "`ClockSettings`."});
}

void describe_rollback(Reference& reference) {
    reference.begin_chapter("Rollback");
    reference.add<rollback::PredictorSettings>(
        {"Predictor", "`rollback::PredictorSettings`. See [Rollback](rollback.md)."});
    reference.add<rollback::InputQueueSettings>({"Input queue", "`rollback::InputQueueSettings`."});
    reference.add<rollback::SmoothingSettings>({"Smoothing", "`rollback::SmoothingSettings`."});
    reference.add<rollback::ProtocolSettings>({"Protocol", "`rollback::ProtocolSettings`."});
    reference.add<rollback::ServerSettings>({"Server", "`rollback::ServerSettings`."});
    reference.add<rollback::ClientSettings>({"Client", "`rollback::ClientSettings`."});
    reference.add<rollback::LinkSettings>({"Simulated link", "`rollback::LinkSettings`."});
}

void describe_combat(Reference& reference) {
    reference.begin_chapter("Hover and combat");
    reference.add<hover::CraftSettings>({"Hovercraft", "`hover::CraftSettings`. See [Hover](hover.md)."});
    reference.add<combat::HealthSettings>({"Health", "`combat::HealthSettings`."});
    reference.add<combat::WeaponSettings>({"Weapon", "`combat::WeaponSettings`."});
    reference.add<combat::ProjectileSettings>({"Projectile", "`combat::ProjectileSettings`."});
    reference.add<combat::TurretSettings>({"Turret", "`combat::TurretSettings`."});
    reference.add<combat::LockSettings>({"Lock-on", "`combat::LockSettings`."});
    reference.add<combat::ProximitySettings>({"Proximity", "`combat::ProximitySettings`."});
    reference.add<combat::MissionPlan>({"Mission plan", "`combat::MissionPlan`."});
}

void describe_vr_body(Reference& reference) {
    reference.begin_chapter("VR");
    reference.add<vr::Settings>({"VR body", "`vr::Settings`. See [The VR body](vr.md)."});
    reference.add<vr::HandSettings>({"VR hand", "`vr::HandSettings`."});
    reference.add<vr::RigSettings>({"VR rig", "`vr::RigSettings`, for a body of 75 kg with its eyes at 1.7 m."});
    reference.add<vr::TagSettings>(
        {"VR tags", "`vr::TagSettings`. An object has a meaning if it has any of its tags."});
    reference.add<vr::ObjectTraits>({"VR object", "`vr::ObjectTraits`, for `Player::describe`."});
    reference.add<vr::Feedback>({"VR feedback", "`vr::Feedback`: a pulse for the controller, and a sound."});
}

void describe_scenarios(Reference& reference) {
    reference.begin_chapter("Scenario files");
    sim::describe_header(reference);
    sim::describe_scenery(reference);
    sim::describe_character(reference);
    sim::describe_craft(reference);
    sim::describe_vr(reference);
    sim::describe_input(reference);
    sim::describe_camera(reference);
}

void describe_games([[maybe_unused]] Reference& reference) {
#ifdef GAMBOL_HAS_GAMES
    reference.begin_chapter("The games");
    reference.add<Preferences>({"Options", "`options.toml`. See [Games](games.md)."});
    reference.add<LookSettings>({"Look", "`[look]` in a preset."});
    reference.add<shooter::MissionFile>(
        {"Hover mission", "A [mission file](hover.md#writing-a-mission).", {"Mission plan"}});
    reference.add<shooter::Kind>({"Hover kind", "`[[kind]]`, in a mission or in the rules."});
    reference.add<shooter::Rules>({"Hover rules", "`assets/hover/rules.toml`, whose values replace these defaults."});
    reference.add<shooter::Options>({"Hover options", "`hover.toml`."});
#endif
}

int run_settings(const Arguments& arguments) {
    Reference reference;
    for (const auto describe : {describe_movement, describe_cameras, describe_controls, describe_rollback,
                                describe_combat, describe_vr_body, describe_scenarios, describe_games}) {
        describe(reference);
    }
    if (arguments.operands.empty()) {
        print(preface);
        print(reference.page());
        return exit_success;
    }
    const std::string found = reference.search(arguments.operands.front());
    if (found.empty()) {
        warn("no setting's name or meaning has that word");
        return exit_failure;
    }
    print(found);
    return exit_success;
}

}  // namespace

Command settings_command() {
    return {"settings",
            {"[WORD]"},
            "Lists every setting as Markdown, or only the settings that mention a word.",
            {},
            run_settings};
}

}  // namespace gambol::app
