// The other side of src/schema.ts, from which the package's types are generated.

#include <gambol/character/assembly.hpp>

#include "host_cameras.hpp"
#include "host_character.hpp"
#include "shapes.hpp"
#include "values.hpp"

namespace gambol::web {
namespace {

/// Each field becomes a type of its name. One that is a choice also becomes a list of its names.
struct Catalogue {
    CharacterSettings character{};
    OrbitSettings orbit{};
    VolumeCameraSettings volume_camera{};
    camera::Volume volume{};
    camera::ShakeImpulse shake{};
    ClockSettings clock{};
    LayeredSurface collider{};
    character::Assembly assembly{};
    character::LayeredMove layered_move{};
    character::Mode mode{};
    character::EventType body_event{};
    parkour::EventType move_event{};
    parkour::Move parkour_move{};
    parkour::Reason reason{};
};

void visit_fields(Catalogue& all, FieldVisitor& field) {
    field({"CharacterSettings"}, all.character);
    field({"OrbitSettings"}, all.orbit);
    field({"VolumeCameraSettings"}, all.volume_camera);
    field({"VolumeSettings"}, all.volume);
    field({"Shake"}, all.shake);
    field({"ClockSettings"}, all.clock);
    field({"ColliderSettings"}, all.collider);
    field({"Assembly"}, all.assembly);
    field({"LayeredMove"}, all.layered_move);
    field({"Mode"}, all.mode);
    field({"BodyEventType"}, all.body_event);
    field({"MoveEventType"}, all.move_event);
    field({"ParkourMove"}, all.parkour_move);
    field({"Reason"}, all.reason);
    field({"AddedMove"}, FlagsRef{&all.character.moves, Moves::names});
}

}  // namespace

GAMBOL_EXPORT void schema() {
    const auto catalogue = std::make_unique<Catalogue>();
    give_schema(struct_ref(*catalogue));
}

}  // namespace gambol::web
