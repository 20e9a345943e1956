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
    field({"acceleration", "m/s²", {}, "The acceleration of gravity inside the zone, along the zone's own axes."},
          gravity.acceleration);
    field(
        {"pull",
         "m/s²",
         {},
         "The zone pulls bodies toward its origin this strongly, as a planet does. A negative value pushes them away."},
        gravity.pull);
    field({"priority",
           "",
           {},
           "Where gravity zones overlap, the zone with the highest priority applies, and the lowest id breaks a tie."},
          gravity.priority);
}

void visit_fields(Surface& surface, FieldVisitor& field) {
    field({"tags",
           "",
           {},
           "Tags tell the controllers how to treat the collider, for example as water or as a one-way platform."},
          FlagsRef{&surface.tags, tag::names()});
    field({"friction", "", at_least(0), "The coefficient of friction of the surface. Ice has about 0.05."},
          surface.friction);
    field({"material",
           "",
           {},
           "A number that the game chooses to identify the material, for example to pick a footstep sound."},
          surface.material);
    field({"gravity", "", {}, "The gravity that applies inside the collider, if the collider has the tag gravity."},
          surface.gravity);
    field({"surface_velocity", "m/s", between(-1e4, 1e4),
           "The surface moves at this velocity, along the collider's own axes, while the body stays in place, as a "
           "conveyor belt does."},
          surface.velocity);
}

void visit_fields(TriangleMaterial& material, FieldVisitor& field) {
    field({"friction", "", at_least(0), "The coefficient of friction of the triangle, which replaces the collider's."},
          material.friction);
    field({"material", "", {}, "The material number of the triangle, which replaces the collider's."},
          material.material);
}

void visit_fields(QueryFilter& filter, FieldVisitor& field) {
    field({"layers", "", {}, "A mask of collision layers: colliders on layer n are included if bit n is set."},
          filter.layers);
    field({"any_of", "", {}, "If any tags are listed, only colliders that have at least one of them are included."},
          FlagsRef{&filter.any_of, tag::names()});
    field({"none_of", "", {}, "Colliders that have any of the listed tags are ignored."},
          FlagsRef{&filter.none_of, tag::names()});
    field({"include", "", {}, "The filter includes solid colliders, zones such as water and triggers, or both."},
          filter.include);
    field({"ignored", "", {}, "The bodies with the listed ids are ignored."}, filter.ignored);
}

}  // namespace gambol
