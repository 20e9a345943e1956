#include <gambol/world/collider.hpp>

namespace gambol {

Names tag::names() {
    static constexpr std::string_view names[] = {"water", "trigger",    "gravity",  "one_way",     "grab",
                                                 "climb", "no_climb",   "teleport", "no_teleport", "no_camera",
                                                 "pull",  "autocrouch", "rotate",   "no_grab"};
    return names;
}

Names choice_names(Motion /*motion*/) {
    static constexpr std::string_view names[] = {"fixed", "kinematic", "dynamic", "character"};
    return names;
}

Names choice_names(Include /*include*/) {
    static constexpr std::string_view names[] = {"solids", "zones", "both"};
    return names;
}

void visit_fields(GravityField& gravity, FieldVisitor& field) {
    field({"acceleration", "m/s²", {}, "Gravity in the zone's own frame."}, gravity.acceleration);
    field({"pull", "m/s²", {}, "Gravity toward the zone's origin; negative pushes away."}, gravity.pull);
    field({"priority", "", {}, "Where zones overlap, the highest wins."}, gravity.priority);
}

void visit_fields(Surface& surface, FieldVisitor& field) {
    field({"tags", "", {}, "What the collider means to the controllers."}, FlagsRef{&surface.tags, tag::names()});
    field({"friction", "", at_least(0), "Grip; ice is about 0.05."}, surface.friction);
    field({"material", "", {}, "The game's own number, for footsteps and the like."}, surface.material);
    field({"gravity", "", {}, "The gravity inside a zone tagged gravity."}, surface.gravity);
    field({"surface_velocity", "m/s", between(-1e4, 1e4),
           "How the surface slides in the collider's own frame, as on a belt."},
          surface.velocity);
}

void visit_fields(TriangleMaterial& material, FieldVisitor& field) {
    field({"friction", "", at_least(0), "In place of the collider's."}, material.friction);
    field({"material", "", {}, "In place of the collider's."}, material.material);
}

void visit_fields(QueryFilter& filter, FieldVisitor& field) {
    field({"layers", "", {}, "Bit n admits colliders on layer n."}, filter.layers);
    field({"any_of", "", {}, "Unless empty, a collider needs one of these tags."},
          FlagsRef{&filter.any_of, tag::names()});
    field({"none_of", "", {}, "A collider with one of these tags is left out."},
          FlagsRef{&filter.none_of, tag::names()});
    field({"include", "", {}, "Whether solids, zones or both are seen."}, filter.include);
    field({"ignored", "", {}, "Bodies that are left out."}, filter.ignored);
}

}  // namespace gambol
