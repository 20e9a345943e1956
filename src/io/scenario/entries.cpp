#include <algorithm>

#include <gambol/io/scenario.hpp>
#include <gambol/io/toml.hpp>

namespace gambol::io {
namespace {

constexpr Range entry_lengths{0, 1e7, true};
constexpr Range entry_times = between(0, 1e9);

struct EntryKind {
    const char* table;
    std::array<const char*, 2> required;
};

/// In the order of `Shape`.
constexpr std::array<EntryKind, std::variant_size_v<Shape>> entry_kinds{{{"box", {"size"}},
                                                                         {"sphere", {"radius"}},
                                                                         {"capsule", {"radius", "height"}},
                                                                         {"cylinder", {"radius", "height"}},
                                                                         {"mesh", {"vertices", "triangles"}},
                                                                         {"convex", {"points"}},
                                                                         {"height_field", {"side", "heights"}}}};

template <class Kind> const EntryKind& entry_kind() { return entry_kinds[Shape(Kind{}).index()]; }

/// With no size, so that a writer that leaves out defaults still writes the required keys.
template <class Kind> Kind sizeless() {
    if constexpr (std::is_same_v<Kind, BoxShape>) {
        return {Vec3{}};
    } else if constexpr (std::is_same_v<Kind, SphereShape>) {
        return {0.0f};
    } else if constexpr (std::is_same_v<Kind, CapsuleShape> || std::is_same_v<Kind, CylinderShape>) {
        return {0.0f, 0.0f};
    } else {
        return {};
    }
}

void visit_shape(BoxShape& box, FieldVisitor& field) {
    field({"size", "m", entry_lengths, "The full lengths of the box's edges. This key is required."}, box.size);
}

void visit_shape(SphereShape& sphere, FieldVisitor& field) {
    field({"radius", "m", entry_lengths, "The radius of the sphere. This key is required."}, sphere.radius);
}

void visit_shape(CapsuleShape& capsule, FieldVisitor& field) {
    field({"radius", "m", entry_lengths, "The radius of the capsule. This key is required."}, capsule.radius);
    field({"height", "m", entry_lengths,
           "The height of the capsule from tip to tip, along its own Y axis. This key is required."},
          capsule.height);
}

void visit_shape(CylinderShape& cylinder, FieldVisitor& field) {
    field({"radius", "m", entry_lengths, "The radius of the cylinder. This key is required."}, cylinder.radius);
    field({"height", "m", entry_lengths, "The height of the cylinder along its own Y axis. This key is required."},
          cylinder.height);
}

void visit_shape(MeshShape& mesh, FieldVisitor& field) {
    field({"vertices", "m", ScenarioFormat::coordinates,
           "The positions of the vertices in the mesh's own frame. This key is required."},
          mesh.vertices);
    field({"triangles",
           "",
           {},
           "Each triangle lists three vertex indices, counted from 0, in counter-clockwise order seen from outside. "
           "This key is required."},
          mesh.triangles);
    field({"materials",
           "",
           {},
           "Each entry gives a friction and a material number that triangles can use in place of the mesh's own."},
          mesh.materials);
    field({"triangle_materials", "", {}, "Each triangle has an index into the list of materials, counted from 0."},
          mesh.triangle_materials);
}

void visit_shape(ConvexShape& convex, FieldVisitor& field) {
    field({"points", "m", ScenarioFormat::coordinates,
           "The shape is the convex hull of 4 to 256 points, given in its own frame. This key is required."},
          convex.points);
}

void visit_shape(HeightFieldShape& terrain, FieldVisitor& field) {
    field({"side",
           "",
           {},
           "The number of samples along each edge of the grid, which extends from its origin along +X and +Z. This key "
           "is required."},
          terrain.side);
    field({"spacing", "m", entry_lengths, "The distance between neighbouring height samples."}, terrain.spacing);
    field({"heights", "m", ScenarioFormat::coordinates,
           "The height of each sample, listed row by row, with each row running along X. This key is required."},
          terrain.heights);
}

Result<void> check_path(const ScenarioBody& body) {
    if (!body.path.empty() && (body.mass || body.velocity != Vec3{} || body.angular_velocity != Vec3{})) {
        return field_error("path", "cannot be given beside a mass or a velocity");
    }
    double earlier = body.appears;
    for (std::size_t index = 0; index < body.path.size(); ++index) {
        if (body.path[index].time <= earlier) {
            return field_error("path[" + std::to_string(index) + "].time", "must be above " + number_text(earlier));
        }
        earlier = body.path[index].time;
    }
    return {};
}

template <class Kind> struct EntryList {
    std::vector<ScenarioEntry<Kind>> entries{};

    friend void visit_fields(EntryList& list, FieldVisitor& field) { field({entry_kind<Kind>().table}, list.entries); }
};

}  // namespace

template <class Kind> ScenarioEntry<Kind>::ScenarioEntry() : body_{.collider = {sizeless<Kind>()}} {}

template <class Kind>
ScenarioEntry<Kind>::ScenarioEntry(ScenarioBody whole) : body_(std::move(whole)), layer_(body_.collider.layer) {
    if (auto* terrain = std::get_if<HeightFieldShape>(&body_.collider.shape); terrain != nullptr && terrain->side > 0) {
        for (std::uint32_t sample = 0; sample < terrain->heights.size(); ++sample) {
            if (terrain->heights[sample] == HeightFieldShape::hole) {
                terrain->heights[sample] = 0.0f;
                holes_.push_back({sample % terrain->side, sample / terrain->side});
            }
        }
    }
}

template <class Kind> Result<ScenarioBody> ScenarioEntry<Kind>::resolved() const {
    if (const Result<void> checked = check_path(body_); !checked) {
        return checked.error();
    }
    ScenarioBody body = body_;
    body.collider.layer = static_cast<std::uint8_t>(layer_);
    auto* terrain = std::get_if<HeightFieldShape>(&body.collider.shape);
    for (std::size_t index = 0; terrain != nullptr && index < holes_.size(); ++index) {
        const auto [x, z] = holes_[index];
        if (x >= terrain->side || z >= terrain->side) {
            return field_error("holes[" + std::to_string(index) + "]",
                               "must be below the side, which is " + std::to_string(terrain->side));
        }
        if (const std::size_t sample = std::size_t{z} * terrain->side + x; sample < terrain->heights.size()) {
            terrain->heights[sample] = HeightFieldShape::hole;
        }
    }
    return body;
}

template <class Kind> void ScenarioEntry<Kind>::visit(FieldVisitor& field) {
    constexpr bool is_terrain = std::is_same_v<Kind, HeightFieldShape>;
    ColliderDescription& collider = body_.collider;
    visit_shape(std::get<Kind>(collider.shape), field);
    if constexpr (is_terrain) {
        field({"holes",
               "",
               {},
               "Each hole names a sample as [x, z], counted from 0. The triangles that touch the sample are removed."},
              holes_);
    }
    if constexpr (!is_terrain && !std::is_same_v<Kind, MeshShape>) {
        field({"mass", "kg", between(1e-3, 1e9),
               "A shape that has a mass is a dynamic body, which falls and can be pushed."},
              body_.mass);
        field(
            {"hinge", "", {}, "A hinge fixes a dynamic body to the world, and leaves it free to turn about one axis."},
            body_.hinge);
    }
    field({"center", "m", ScenarioFormat::coordinates, "The position of the shape's origin in the world."},
          collider.pose.position);
    field({"rotation", "degrees", {}, "The rotation of the shape about its origin."}, collider.pose.rotation);
    field({"scale", "", {}, "The scale of the shape along its own axes. A negative scale mirrors the shape."},
          collider.scale);
    field({"velocity", "m/s", ScenarioFormat::velocities,
           "The starting velocity of the body. A body that has a velocity and no mass is a moving platform."},
          body_.velocity);
    field({"angular_velocity", "degrees/s", between(-1e5, 1e5),
           "The starting angular velocity of the body, about the world's axes."},
          body_.angular_velocity);
    field({"path",
           "",
           {},
           "A body that has a path is a platform, which moves at a constant speed from each waypoint to the next."},
          body_.path);
    field({"appears", "s", entry_times, "The body is added to the world at this time."}, body_.appears);
    visit_fields(collider.surface, field);
    field({"layer", "", between(0, 31),
           "The collision layer of the body, by which a filter can include or ignore the body."},
          layer_);
    field({"color", "", between(0, 1), "The colour in which the window draws the body, as linear red, green and blue."},
          body_.color);
    field({"name", "", {}, "The name by which a camera volume can choose the body as its parent."}, body_.name);
    field({"id", "", {}, "The id by which the character's starting state refers to the body."}, body_.id);
}

template <class Kind> std::string ScenarioEntry<Kind>::table() { return entry_kind<Kind>().table; }

template <class Kind> std::vector<std::string> ScenarioEntry<Kind>::required() {
    std::vector<std::string> keys{table() + "[].path[].time"};
    for (const char* key : entry_kind<Kind>().required) {
        if (key != nullptr) {
            keys.push_back(table() + "[]." + key);
        }
    }
    return keys;
}

template struct ScenarioEntry<BoxShape>;
template struct ScenarioEntry<SphereShape>;
template struct ScenarioEntry<CapsuleShape>;
template struct ScenarioEntry<CylinderShape>;
template struct ScenarioEntry<MeshShape>;
template struct ScenarioEntry<ConvexShape>;
template struct ScenarioEntry<HeightFieldShape>;

void visit_fields(ScenarioHinge& hinge, FieldVisitor& field) {
    field({"pivot", "m", ScenarioFormat::coordinates, "The point that the hinge turns about, in the body's own frame."},
          hinge.pivot);
    field({"axis", "", between(-1e6, 1e6), "The axis that the hinge turns about, in the body's own frame."},
          hinge.axis);
    field({"min_angle", "degrees", between(-180, 0),
           "The lower limit of the hinge's angle, measured from the starting pose by the right-hand rule."},
          hinge.min_angle);
    field({"max_angle", "degrees", between(0, 180),
           "The upper limit of the hinge's angle. A hinge with limits of -180 and 180 turns round freely."},
          hinge.max_angle);
}

void visit_fields(Waypoint& waypoint, FieldVisitor& field) {
    field({"time", "s", entry_times,
           "The time at which the body reaches the waypoint, which must be later than the previous waypoint's. This "
           "key is required."},
          waypoint.time);
    field({"center", "m", ScenarioFormat::coordinates, "The position of the body's origin at the waypoint."},
          waypoint.pose.position);
    field({"rotation", "degrees", {}, "The rotation of the body at the waypoint."}, waypoint.pose.rotation);
}

std::string to_scenario_toml(const ScenarioBody& body) {
    const auto write = [&]<class Kind>(const Kind&) {
        return to_toml(EntryList<Kind>{{ScenarioEntry<Kind>(body)}}, {.only_changes = true});
    };
    return "\n" + std::visit(write, body.collider.shape);
}

}  // namespace gambol::io
