#pragma once

// The scenario files that the check writes.

#include "check/subject.hpp"

namespace gambol::check {

/// The keys of [character] that a subject keeps.
struct CharacterTable {
    std::optional<Position> position{};
    std::optional<Quat> rotation{};
    QueryFilter filter{};
    parkour::Settings settings{};

    friend void visit_fields(CharacterTable& table, FieldVisitor& field) {
        field({"position"}, table.position);
        field({"rotation"}, table.rotation);
        field({"filter"}, table.filter);
        visit_fields(table.settings, field);
    }
};

/// The rotation that a scenario file gives back for `rotation`, since files hold rounded degrees.
[[nodiscard]] Quat as_saved(Quat rotation);

/// The text of a scenario that names `level` and holds nothing else.
[[nodiscard]] std::string scenario_of_level(const std::string& level);

/// Writes a scenario in which the character follows `route`, and the world stands still at the route's moment.
/// `with_camera` puts the volumes in a camera file beside it.
[[nodiscard]] Result<void> save_scenario(const std::string& path, const Subject& subject, const Route& route,
                                         const std::string& comment, bool with_camera);

}  // namespace gambol::check
