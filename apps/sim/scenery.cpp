// [[box]], [[mesh]] and the level.

#include "sim/section.hpp"
#include "sim/tables.hpp"

namespace gambol::sim {
namespace {

/// The keys that boxes and meshes share.
struct Placement {
    Pose pose{};
    Vec3 velocity{};          ///< m/s
    Vec3 angular_velocity{};  ///< Degrees/s
    Surface surface{};
    std::int32_t layer = 0;
    std::optional<Vec3> color{};
    std::string name{};
};

void visit_fields(Placement& placement, FieldVisitor& field) {
    field({"center", "m", coordinate_range, "Where its origin is."}, placement.pose.position);
    field({"rotation", "degrees", {}, "About its origin."}, placement.pose.rotation);
    field({"velocity", "m/s", velocity_range, "Makes it a moving platform."}, placement.velocity);
    field({"angular_velocity", "degrees/s", between(-1e5, 1e5), "About the world axes."}, placement.angular_velocity);
    visit_fields(placement.surface, field);
    field({"layer", "", between(0, 31), "For filters to choose it by."}, placement.layer);
    field({"color", "", between(0, 1), "Linear red, green and blue, for the window."}, placement.color);
    field({"name", "", {}, "For a camera volume to give as its parent."}, placement.name);
}

struct BoxEntry {
    Vec3 size{1.0f, 1.0f, 1.0f};
    std::optional<float> mass{};
    Placement placement{};
};

void visit_fields(BoxEntry& box, FieldVisitor& field) {
    field({"size", "m", {0, 1e7, true}, "Required. The full edge lengths."}, box.size);
    field({"mass", "kg", between(1e-3, 1e9), "Makes it a dynamic body."}, box.mass);
    visit_fields(box.placement, field);
}

struct MeshEntry {
    MeshShape shape{};
    Vec3 scale{1.0f, 1.0f, 1.0f};
    Placement placement{};
};

void visit_fields(MeshEntry& mesh, FieldVisitor& field) {
    field({"vertices", "m", coordinate_range, "Required. In its own frame."}, mesh.shape.vertices);
    field({"triangles", "", {}, "Required. Three indices each, from 0, counter-clockwise seen from outside."},
          mesh.shape.triangles);
    field({"scale", "", {}, "Along its own axes; negative mirrors."}, mesh.scale);
    visit_fields(mesh.placement, field);
}

SceneBody placed(Shape shape, const Placement& placement) {
    const bool moves = placement.velocity != Vec3{} || placement.angular_velocity != Vec3{};
    return {.description = {.collider = {.shape = std::move(shape),
                                         .pose = placement.pose,
                                         .surface = placement.surface,
                                         .layer = static_cast<std::uint8_t>(placement.layer)},
                            .motion = moves ? Motion::kinematic : Motion::fixed,
                            .linear_velocity = placement.velocity,
                            .angular_velocity = placement.angular_velocity * radians(1.0f)},
            .color = placement.color,
            .name = placement.name};
}

SceneBody body_of(const BoxEntry& box) {
    SceneBody body = placed(BoxShape{box.size}, box.placement);
    if (box.mass) {
        body.description.motion = Motion::dynamic;
        body.description.mass = *box.mass;
    }
    return body;
}

SceneBody body_of(const MeshEntry& mesh) {
    SceneBody body = placed(mesh.shape, mesh.placement);
    body.description.collider.scale = mesh.scale;
    return body;
}

/// A stage calls a shape's fields `shape.size` and the like, where a file has `size`.
Error in_file_terms(Error error) {
    constexpr std::string_view prefix = "shape.";
    if (error.field.starts_with(prefix) && error.message.starts_with(prefix)) {
        error.field.erase(0, prefix.size());
        error.message.erase(0, prefix.size());
    }
    return error;
}

Result<void> add_body(SceneBody body, const Setup& setup) {
    const Result<BodyId> id = setup.stage.add(body.description);
    if (!id) {
        return id.error();
    }
    body.id = *id;
    setup.bodies.push_back(std::move(body));
    return {};
}

template <class Entry>
Result<void> add_entries(const std::string& key, const io::ReadOptions& options, const Setup& setup) {
    std::vector<Entry> entries;
    if (Result<void> read = setup.file.read_key({key}, entries, options); !read) {
        return read;
    }
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (const Result<void> added = add_body(body_of(entries[index]), setup); !added) {
            return setup.file.at(key + "[" + std::to_string(index) + "]").locate(in_file_terms(added.error()));
        }
    }
    return {};
}

Result<void> add_level(const Setup& setup) {
    for (const io::LevelCollider& collider : setup.level->colliders) {
        const SceneBody body{.description = {collider.description}, .color = collider.color, .name = collider.name};
        if (const Result<void> added = add_body(body, setup); !added) {
            return setup.file.locate(
                field_error("level", "has a collider \"" + collider.name + "\" that fails: " + added.error().message));
        }
    }
    return {};
}

}  // namespace

Result<void> add_scenery(const Setup& setup) {
    Result<void> added = add_entries<BoxEntry>("box", {.required = {"box[].size"}}, setup);
    if (added) {
        added = add_entries<MeshEntry>("mesh", {.required = {"mesh[].vertices", "mesh[].triangles"}}, setup);
    }
    return added && setup.level != nullptr ? add_level(setup) : added;
}

Result<Pose> starting_pose(const Setup& setup, const std::string& section, const Position& position, float yaw,
                           const io::Stance& stance) {
    const Quat turned = from_axis_angle(unit_y, radians(std::fmod(yaw, 360.0f)));
    if (setup.level == nullptr || setup.file.has(section + ".position")) {
        return Pose{position, turned};
    }
    const Result<Pose> start = io::find_start(*setup.level, setup.stage.world(), stance);
    if (!start) {
        return setup.file.locate(field_error(section + ".position", "is needed, because " + start.error().message));
    }
    return Pose{start->position, setup.file.has(section + ".yaw") ? turned : start->rotation};
}

void describe_scenery(app::Reference& reference) {
    reference.add<BoxEntry>({"Scenario box", "`[[box]]`.", {"Surface"}});
    reference.add<MeshEntry>({"Scenario mesh", "`[[mesh]]`.", {"Surface"}});
}

}  // namespace gambol::sim
