// [[box]], [[mesh]], the other shapes, and the level.

#include "sim/scenery.hpp"

#include <algorithm>

#include "sim/tables.hpp"

namespace gambol::sim {
namespace {

/// Calls `visit` with an entry of each kind, in the order in which they are added to the stage.
template <class Visit> void for_each_kind(const Visit& visit) {
    const auto all = [&]<class... Kinds>(const Kinds&...) { (visit(io::ScenarioEntry<Kinds>()), ...); };
    all(BoxShape{}, MeshShape{}, SphereShape{}, CapsuleShape{}, CylinderShape{}, ConvexShape{}, HeightFieldShape{});
}

SceneBody scene_body(io::ScenarioBody entry, double rate) {
    const bool moves = entry.velocity != Vec3{} || entry.angular_velocity != Vec3{} || !entry.path.empty();
    SceneBody body{.color = entry.color,
                   .name = std::move(entry.name),
                   .id_in_file = entry.id,
                   .first_step = first_step_from(entry.appears, rate),
                   .path = std::move(entry.path)};
    if (!body.path.empty()) {
        body.path.insert(body.path.begin(), {entry.appears, entry.collider.pose});
    }
    body.description = {.collider = std::move(entry.collider),
                        .motion = moves ? Motion::kinematic : Motion::fixed,
                        .linear_velocity = entry.velocity,
                        .angular_velocity = entry.angular_velocity * radians(1.0f)};
    if (entry.mass) {
        body.description.motion = Motion::dynamic;
        body.description.mass = *entry.mass;
    }
    if (const std::optional<io::ScenarioHinge>& hinge = entry.hinge) {
        // So that 180 degrees is exactly the half turn that means no limit.
        const auto angle = [](float in_degrees) { return in_degrees / 180.0f * pi; };
        body.description.hinge = {hinge->pivot, hinge->axis, angle(hinge->min_angle), angle(hinge->max_angle)};
    }
    return body;
}

Pose pose_on_path(const std::vector<io::Waypoint>& path, double time) {
    const auto next = std::ranges::upper_bound(path, time, {}, &io::Waypoint::time);
    if (next == path.begin() || next == path.end()) {
        return (next == path.begin() ? path.front() : path.back()).pose;
    }
    const io::Waypoint& last = *std::prev(next);
    return mix(last.pose, next->pose, static_cast<float>((time - last.time) / (next->time - last.time)));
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
    if (body.first_step == 0) {
        body.id = *id;
    } else {
        setup.stage.remove(*id);  // It was added only to check that the stage accepts it.
    }
    setup.bodies.push_back(std::move(body));
    return {};
}

template <class Entry> Result<void> add_entries(const Setup& setup) {
    const std::string key = Entry::table();
    std::vector<Entry> entries;
    if (Result<void> read = setup.file.read_key({key}, entries, {.required = Entry::required()}); !read) {
        return read;
    }
    for (std::size_t index = 0; index < entries.size(); ++index) {
        Result<io::ScenarioBody> body = entries[index].resolved();
        const Result<void> added = body ? add_body(scene_body(std::move(*body), setup.rate), setup) : body.error();
        if (!added) {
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
    Result<void> added;
    for_each_kind([&]<class Entry>(const Entry&) { added = added ? add_entries<Entry>(setup) : added; });
    return added && setup.level != nullptr ? add_level(setup) : added;
}

std::vector<std::string> scenery_keys() {
    std::vector<std::string> keys;
    for_each_kind([&]<class Entry>(const Entry&) { keys.push_back(Entry::table()); });
    return keys;
}

std::optional<Pose> scripted_pose(const SceneBody& body, double time, double rate) {
    const app::BodyDescription& description = body.description;
    const auto age = static_cast<float>(time - static_cast<double>(body.first_step) / rate);
    if (age < 0.0f) {
        return std::nullopt;
    }
    const Pose& first = description.collider.pose;
    if (description.motion != Motion::kinematic) {
        return first;
    }
    if (!body.path.empty()) {
        return pose_on_path(body.path, time);
    }
    return Pose{first.position + description.linear_velocity * age,
                from_rotation_vector(description.angular_velocity * age) * first.rotation};
}

void advance_scenery(const Tick& tick, float dt, std::vector<SceneBody>& bodies, app::Stage& stage) {
    for (SceneBody& body : bodies) {
        if (!body.id && body.first_step == tick.index) {
            const Result<BodyId> id = stage.add(body.description);
            body.id = id ? *id : BodyId{};  // Only a stage that has filled up meanwhile refuses it.
        }
        if (body.id && !body.path.empty()) {
            stage.move_kinematic(body.id, pose_on_path(body.path, tick.end), dt);
        }
    }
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
    reference.add<io::ScenarioHinge>({"Scenario hinge", "The `hinge` of a body that has a mass."});
    reference.add<io::Waypoint>({"Scenario waypoint", "An item of a body's `path`."});
    for_each_kind([&]<class Entry>(const Entry&) {
        std::string title = "Scenario " + Entry::table();
        std::ranges::replace(title, '_', ' ');
        reference.add<Entry>({title, "`[[" + Entry::table() + "]]`.", {"Surface"}});
    });
}

}  // namespace gambol::sim
