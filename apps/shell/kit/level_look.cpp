#include "shell/kit/level_look.hpp"

#include <algorithm>
#include <map>

#include "common/warn.hpp"

namespace gambol::app {
namespace {

/// A level is cut into about this many pieces along its longest side, so that what is out of sight costs nothing.
constexpr float pieces_across = 8.0f;

/// `height` is in metres.
Color kit_color(Vec3 normal, double height) {
    static constexpr std::array storeys{rgb(0xf0cf8e), rgb(0xe8a983), rgb(0xe3cf92), rgb(0x93c77c)};
    if (normal.y < 0.66f) {
        return normal.y < -0.5f ? rgb(0xe3e8f2) : rgb(0xdde2ea);
    }
    const double storey = height / 6.0 - 4.0 * std::floor(height / 24.0);
    const auto below = static_cast<std::size_t>(storey);
    const Color floor =
        mix(storeys[below % 4], storeys[(below + 1) % 4], static_cast<float>(storey - std::floor(storey)));
    return mix(floor, rgb(0xeeb066), saturate((0.99f - normal.y) * 7.0f));
}

/// Whether the level's author chose any colours.
bool is_painted(const io::Level& level) {
    const Vec3 unpainted = io::Paint{}.color;
    return std::any_of(level.colliders.begin(), level.colliders.end(), [&](const io::LevelCollider& collider) {
        return !is_zone(collider.description.surface) && (collider.color != unpainted || collider.paints.size() > 1);
    });
}

}  // namespace

LevelLook::LevelLook(const io::Level& level) {
    const Vec3 size = level.bounds.max - level.bounds.min;
    const float piece_size = std::max({size.x, size.y, size.z, 64.0f}) / pieces_across;
    // Whole metres, so that the grid's lines lie on the world's.
    const Position middle = mix(level.bounds.min, level.bounds.max, 0.5f);
    const Position origin{2.0 * std::round(middle.x / 2.0), 2.0 * std::round(middle.y / 2.0),
                          2.0 * std::round(middle.z / 2.0)};
    const bool painted = is_painted(level);

    std::map<std::array<int, 3>, MeshBuilder> builders;
    for (const io::LevelCollider& collider : level.colliders) {
        const ColliderDescription& description = collider.description;
        if (is_zone(description.surface)) {
            pieces_.push_back({mesh_of(description), description.pose, material_for(description.surface), splat(1.0f)});
            continue;
        }
        const auto* own = std::get_if<MeshShape>(&description.shape);
        const MeshShape made = own == nullptr ? tessellate(description.shape) : MeshShape{};
        const MeshShape& mesh = own == nullptr ? made : *own;
        const auto corner = [&](std::uint32_t index) {
            return to_world(description.pose, mesh.vertices[index]) - origin;
        };
        Vec3 color = collider.color;
        std::size_t paint = 0;
        std::size_t paint_end = 0;
        for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
            for (; index >= paint_end && paint < collider.paints.size(); ++paint) {
                color = collider.paints[paint].color;
                paint_end += collider.paints[paint].triangles;
            }
            const auto [a, b, c] = mesh.triangles[index];
            const Triangle triangle{corner(a), corner(b), corner(c)};
            const Vec3 center = (triangle.a + triangle.b + triangle.c) / 3.0f;
            const auto cell = [&](int axis) { return static_cast<int>(std::floor(center[axis] / piece_size)); };
            builders[{cell(0), cell(1), cell(2)}]
                .color(painted ? from_linear(color) : kit_color(normalized(area_normal(triangle)), origin.y + center.y))
                .triangle(triangle.a, triangle.b, triangle.c);
        }
    }
    for (auto& [cell, builder] : builders) {
        pieces_.push_back({builder.two_sided().build(), {origin}, gridded(palette::white), splat(1.0f)});
    }
}

void LevelLook::draw(Scene& scene) const {
    scene.sky = {.sun_direction = {0.3f, 0.88f, 0.37f},
                 .sun = rgb(0xccbea0),
                 .sky_light = rgb(0xd8dde8),
                 .ground_light = rgb(0xb4aca6),
                 .fog_distance = 420.0f};
    scene.instances.insert(scene.instances.end(), pieces_.begin(), pieces_.end());
}

Result<StagedLevel> stage_level(const std::string& path, const io::Stance& stance, Stage& stage) {
    const Result<io::Level> level = io::load_level(path);
    if (!level) {
        return level.error();
    }
    for (const std::string& warning : level->warnings) {
        warn(warning);
    }
    for (const io::LevelCollider& collider : level->colliders) {
        if (const Result<BodyId> added = stage.add({collider.description}); !added) {
            return Error{path + ": " + collider.name + ": " + added.error().message};
        }
    }
    const Result<Pose> start = io::find_start(*level, stage.world(), stance);
    if (!start) {
        return Error{path + ": " + start.error().message};
    }
    return StagedLevel{LevelLook(*level), *start, std::min(level->bounds.min.y, start->position.y) - 15.0,
                       level->markers};
}

}  // namespace gambol::app
