#include "games/rooms/course.hpp"

#include <algorithm>

#include <gambol/io/camera_volumes.hpp>

namespace gambol::app::rooms {

Names choice_names(Movement /*movement*/) {
    static constexpr std::string_view names[] = {"plane", "circle", "free"};
    return names;
}

namespace {

constexpr std::size_t max_warnings = 40;

/// The custom properties that have a value. Those that only mark a node are read with `is_marked`.
struct Properties {
    std::optional<Movement> movement{};
    MovingPlatform platform{};
    std::string sign{};
};

/// Other tools write properties of these names too, so a value that makes no sense here gives only a warning.
Properties properties_of(const io::Level& level, std::size_t node, std::vector<std::string>& warnings) {
    const auto warn_of = [&](const Error& error) {
        if (warnings.size() < max_warnings) {
            warnings.push_back(error.message + ", so it is left out");
        }
    };
    const auto take = [&](const FieldInfo& info, auto& target) {
        const io::Document& from = level.nodes[node].properties;
        if (const Result<void> read = from.has(info.name) ? from.read_key(info, target) : Result<void>{}; !read) {
            warn_of(read.error());
        }
    };
    Properties properties;
    take({"movement"}, properties.movement);
    take({"sign"}, properties.sign);
    properties.platform = platform_of(level, node, warn_of);
    return properties;
}

float distance_to(const Box& box, const Position& point) {
    return length(max_each(abs_each(to_local(box.pose, point)) - box.size * 0.5f, {}));
}

void add_spikes(const Box& box, MeshBuilder& builder) {
    const auto count = [](float extent) { return std::clamp(static_cast<int>(extent / 0.5f), 1, 64); };
    const int columns = count(box.size.x);
    const int rows = count(box.size.z);
    builder.place(to_vec3(box.pose.position), box.pose.rotation).color(palette::red, 0.25f).segments(6);
    for (int index = 0; index < columns * rows; ++index) {
        const auto across = [](int at, int of) {
            return (static_cast<float>(at) + 0.5f) / static_cast<float>(of) - 0.5f;
        };
        const int row = index / columns;
        const Vec3 base = multiply_each({across(index % columns, columns), -0.5f, across(row, rows)}, box.size);
        builder.cone(base, base + unit_y * box.size.y, 0.22f);
    }
}

/// Adds a node's gameplay objects to the course. It returns true if the node is only a marker, whose mesh is neither
/// solid nor drawn.
bool add_node(const io::LevelNode& node, const Properties& properties, MeshBuilder& spikes, Course& course) {
    const Box box{node.box_pose, node.box_size};
    bool is_marker = properties.movement.has_value();
    for (const auto& [property, places] : {std::pair("gem", &course.gems), std::pair("checkpoint", &course.checkpoints),
                                           std::pair("goal", &course.goals)}) {
        if (io::is_marked(node, property)) {
            places->push_back({node.name, node.pose.position});
            is_marker = true;
        }
    }
    if (io::is_marked(node, "hazard")) {
        course.hazards.push_back(box);
        if (!io::is_marked(node, "water")) {
            add_spikes(box, spikes);
            is_marker = true;
        }
    }
    if (properties.movement) {
        course.regions.push_back({box, *properties.movement});
    }
    if (!properties.sign.empty()) {
        course.signs.push_back({node.pose, properties.sign});
    }
    return is_marker;
}

Result<void> add_collider(const io::LevelCollider& collider, const Properties& properties, double seconds,
                          Course& course) {
    MovingPlatform platform = properties.platform;
    platform.home = collider.description.pose;
    const bool moves = platform.travel != Vec3{};
    BodyDescription body{collider.description, moves ? Motion::kinematic : Motion::fixed};
    body.collider.pose = pose_at(platform, seconds);
    const Result<BodyId> added = moves ? course.props.try_add(body, {}) : course.stage->add(body);
    if (!added) {
        return added.error();
    }
    course.bodies.emplace(collider.name, *added);
    platform.body = *added;
    if (moves) {
        course.platform_of_node.emplace(collider.node, course.platforms.size());
        course.platforms.push_back(platform);
    }
    return {};
}

/// Attaches each moving node that has no collider, such as a platform's visual mesh, to a moving platform with the same
/// travel and period.
void add_riders(std::span<const Properties> properties, const std::set<std::size_t>& markers, Course& course) {
    const auto way_of = [](Vec3 travel, float period) { return std::array{travel.x, travel.y, travel.z, period}; };
    std::map<std::array<float, 4>, std::size_t> by_way;
    for (std::size_t index = 0; index < course.platforms.size(); ++index) {
        by_way.emplace(way_of(course.platforms[index].travel, course.platforms[index].period), index);
    }
    for (std::size_t node = 0; node < properties.size(); ++node) {
        const auto alike = by_way.find(way_of(properties[node].platform.travel, properties[node].platform.period));
        if (alike != by_way.end() && !markers.contains(node)) {
            course.platform_of_node.emplace(node, alike->second);
        }
    }
}

Result<void> add_contents(const io::Level& level, double seconds, Course& course) {
    std::vector<Properties> properties;
    std::set<std::size_t> apart;  // The nodes that the level's batches leave out: markers, and moving nodes.
    MeshBuilder spikes;
    for (std::size_t node = 0; node < level.nodes.size(); ++node) {
        properties.push_back(properties_of(level, node, course.warnings));
        if (add_node(level.nodes[node], properties.back(), spikes, course)) {
            apart.insert(node);
        }
    }
    for (const io::LevelCollider& collider : level.colliders) {
        if (apart.contains(collider.node)) {
            continue;
        }
        if (const Result<void> added = add_collider(collider, properties[collider.node], seconds, course); !added) {
            return level.nodes[collider.node].properties.locate(added.error());
        }
    }
    add_riders(properties, apart, course);
    for (const auto& [node, platform] : course.platform_of_node) {
        apart.insert(node);
    }
    course.look = LevelLook(level, apart);
    course.spikes = spikes.build();
    return {};
}

Result<void> add_volumes(const std::string& path, const io::Level& level, Course& course) {
    Result<std::vector<camera::Volume>> volumes = io::camera_volumes_in(level, course.warnings);
    if (volumes) {
        course.level_volumes = *volumes;
        volumes = io::load_camera_file(io::camera_file_of(path), course.level_volumes);
    }
    if (!volumes) {
        return volumes.error();
    }
    course.volumes = *std::move(volumes);
    return {};
}

}  // namespace

Result<std::unique_ptr<Course>> load_course(const std::string& path, double seconds) {
    const Result<io::Level> level = io::load_level(path, {}, io::LevelContents::visuals);
    if (!level) {
        return level.error();
    }
    auto course = std::make_unique<Course>();
    course->warnings = level->warnings;
    for (const Result<void>& added : {add_contents(*level, seconds, *course), add_volumes(path, *level, *course)}) {
        if (!added) {
            return added.error();
        }
    }
    const Result<Pose> start = io::find_start(*level, course->stage->world());
    if (!start) {
        return Error{path + ": " + start.error().message};
    }
    course->start = start->position;
    course->kill_height = level->bounds.min.y - 10.0;
    std::ranges::sort(course->regions, {}, [](const Region& region) {
        return std::pair(region.box.size.x * region.box.size.y * region.box.size.z, region.movement);
    });
    return course;
}

void advance(double seconds, float dt, Course& course) {
    move_platforms(course.platforms, seconds, dt, *course.stage);
    course.stage->step(dt);
    course.props.follow();
}

std::optional<Track> track_at(const Course& course, const Position& point) {
    const auto region =
        std::ranges::find_if(course.regions, [&](const Region& each) { return distance_to(each.box, point) == 0.0f; });
    if (region == course.regions.end() || region->movement == Movement::plane) {
        return Track{unit_x, (point - course.start).z};
    }
    if (region->movement == Movement::free) {
        return std::nullopt;
    }
    const Position& axis = region->box.pose.position;
    const Vec3 outward = flatten(point - axis, unit_y);
    return Track{cross(unit_y, normalized(outward, unit_z)), length(outward) - std::abs((course.start - axis).z)};
}

bool is_deadly(const Course& course, const Position& point, float radius) {
    return point.y < course.kill_height ||
           std::ranges::any_of(course.hazards, [&](const Box& box) { return distance_to(box, point) < radius; });
}

}  // namespace gambol::app::rooms
