#include "games/parkour/course.hpp"

#include <algorithm>

#include <gambol/core/random.hpp>

#include "shell/kit/pieces.hpp"

namespace gambol::app::rooftops {
namespace {

constexpr float street = -32.0f;  ///< m
constexpr Color brick = rgb(0xc98a6b);
constexpr Color plaster = rgb(0xe6d8bf);
constexpr Color roofing = rgb(0xb9bcc4);
constexpr Color metal = rgb(0xdfe5ea);
/// Everything that cannot be climbed is blue.
constexpr Material glass{.color = rgb(0x4f86b8), .grid = 1.5f, .gloss = 0.8f};
constexpr Material blue_paint{.color = rgb(0x2f6fc0), .gloss = 0.5f};

/// These colours mark the fast routes.
constexpr Color runners_color = rgb(0xe0507a);
constexpr Color flyers_color = rgb(0x9a6be0);
constexpr Vec3 cable_start{-4.1f, 10.1f, -48.5f};
constexpr Vec3 cable_end{-10.0f, 4.6f, -76.0f};
constexpr Vec3 hook{-10.0f, 11.0f, -92.5f};

/// Builds the course. Boxes are given by two corners.
class Builder {
public:
    explicit Builder(Props& props) : props_(&props) {}

    void solid(const Aabb& box, const Material& material, Tags tags = 0) {
        props_->add({block(box.min, box.max, {.tags = tags})}, material);
    }
    void slippery(const Aabb& box, const Material& material = glass) { solid(box, material, tag::no_climb); }
    void shown_as(const ColliderDescription& collider, Mesh look) { props_->add({collider}, {}, std::move(look)); }
    void paint(const Aabb& box, Color color, float glow = 0.0f) {
        scenery.color(color, glow).box(center_of(box), box.max - box.min);
    }

    /// Adds a building from the street up to a roof at `height`, between two corners that are given as X and Z.
    void building(Vec2 min, Vec2 max, float height, Color color) {
        const Aabb box{{min.x, street, min.y}, {max.x, height, max.y}};
        solid(box, gridded(color));
        paint({{min.x + 0.4f, height, min.y + 0.4f}, {max.x - 0.4f, height + 0.008f, max.y - 0.4f}}, roofing);
        windows(box, std::min(height, 1.0f) - 3.0f);
    }

    /// Towers on both sides of the course, far enough off to be out of reach.
    void skyline() {
        paint({{-400, street - 1, -460}, {400, street, 340}}, palette::slate);
        for (int row = -2; row < 9; ++row) {
            for (const float x : {-72.0f, -48.0f, -25.0f, 33.0f, 56.0f, 80.0f}) {
                tower({x, -21.0f * static_cast<float>(row)}, std::abs(x - 4.0f) < 35.0f ? 2.0f : 22.0f);
            }
        }
        tower({-3.0f, -150.0f}, 25.0f);
        tower({16.0f, -165.0f}, 30.0f);
    }

    MeshBuilder scenery;

private:
    void tower(Vec2 place, float tallest) {
        const Vec3 half{random_.between(5.0f, 8.0f), 0.0f, random_.between(5.0f, 8.0f)};
        const Vec3 top{place.x, random_.between(-14.0f, tallest), place.y};
        const Aabb box{Vec3{top.x, street, top.z} - half, top + half};
        paint(box, mix(random_.chance(0.5f) ? brick : plaster, palette::stone, random_.between(0.3f, 1.0f)));
        paint({top - half * 0.4f, top + half * 0.1f + unit_y * 2.0f}, roofing);
        windows(box, top.y - 3.0f);
    }

    /// A band of glazing round each storey, from `highest` (m) down.
    void windows(const Aabb& box, float highest) {
        for (int storey = 0; storey < 7; ++storey) {
            const float sill = highest - 3.4f * static_cast<float>(storey);
            const Color color = mix(rgb(0x46566e), rgb(0x7d93ad), random_.unit());
            paint({{box.min.x - 0.03f, sill, box.min.z + 0.9f}, {box.max.x + 0.03f, sill + 1.3f, box.max.z - 0.9f}},
                  color);
            paint({{box.min.x + 0.9f, sill, box.min.z - 0.03f}, {box.max.x - 0.9f, sill + 1.3f, box.max.z + 0.03f}},
                  color);
        }
    }

    Props* props_;
    Random random_{7};
};

/// Two ducts, and a screen with an opening that only a tucked body fits through.
void build_vaults(Builder& builder) {
    builder.building({-5, -24}, {5, 6}, 0.0f, brick);
    builder.solid({{-5, 0, -7.6f}, {5, 0.95f, -7}}, gridded(metal));
    builder.solid({{-5, 0, -13.9f}, {5, 1.2f, -12.5f}}, gridded(metal));
    builder.solid({{-2, 0, -19.3f}, {2, 1, -19}}, {palette::orange});
    builder.slippery({{-2, 2.5f, -19.3f}, {2, 5.5f, -19}});
    builder.slippery({{-6, 0, -19.3f}, {-2, 5.5f, -19}});
    builder.slippery({{2, 0, -19.3f}, {6, 5.5f, -19}});
}

/// A terrace to mantle, and a tower with a pipe across the way up and another across the way round its back.
void build_tower(Builder& builder) {
    builder.building({-5, -38}, {5, -27.5f}, 0.0f, plaster);
    builder.solid({{-5, 0, -38}, {5, 1.5f, -33.5f}}, gridded(plaster));
    builder.building({-5, -50}, {5, -38}, 7.5f, brick);
    builder.slippery({{-5.14f, 3.9f, -49.9f}, {5.14f, 4.0f, -37.86f}}, blue_paint);
    builder.slippery({{-0.06f, street, -50.14f}, {0.06f, 7.5f, -50}}, blue_paint);
    builder.solid({{2, 7.5f, -44}, {4, 8.6f, -41}}, gridded(metal));
}

/// A glass tower whose one ledge leads round its corner.
void build_ledge(Builder& builder) {
    builder.building({-3, -66}, {6, -54}, 1.5f, plaster);
    builder.slippery({{-4, street, -78}, {5, 15, -69}});
    builder.solid({{-4.25f, 5, -78.25f}, {5.25f, 5.3f, -68.75f}}, {palette::orange});
    builder.building({5, -84}, {14, -69.8f}, 0.0f, brick);
}

Ferry build_crane(Builder& builder, Props& props) {
    builder.building({4, -113}, {15, -101}, 5.3f, plaster);
    builder.paint({{9.1f, 13, -104}, {9.9f, 13.8f, -80}}, palette::yellow);
    for (const float z : {-103.0f, -82.0f}) {
        builder.paint({{9.1f, 13.8f, z - 0.3f}, {16.4f, 14.4f, z + 0.3f}}, palette::yellow);
        builder.paint({{15.6f, street, z - 0.4f}, {16.4f, 13.8f, z + 0.4f}}, palette::yellow);
    }
    const Vec3 size{4.0f, 5.2f, 3.0f};
    MeshBuilder look;
    look.color(palette::teal).box({}, size).color(palette::ink).cylinder(unit_y * 5.2f, unit_y * 10.4f, 0.05f);
    for (const float x : {-1.9f, 1.9f}) {
        look.cylinder({x, 2.6f, 0.0f}, unit_y * 5.2f, 0.03f);
    }
    Ferry ferry{.from = {9.5, 2.7, -85.55}, .to = {9.5, 2.7, -99.45}};
    ferry.body =
        props.add({{BoxShape{size}, {ferry.from}}, Motion::kinematic}, gridded(palette::white, 0.5f), look.build());
    return ferry;
}

/// To the right of the start: a shutter to slide under, a billboard to wall-run along, and a ladder up the tower.
void build_runners_route(Builder& builder) {
    builder.building({5, -16}, {13, 6}, 0.0f, plaster);
    builder.slippery({{5, 0, -16}, {6, 5.5f, -4}});
    builder.slippery({{6, 1.15f, -9}, {13, 5.5f, -8}}, {runners_color});
    builder.slippery({{12.5f, 0, -9}, {13, 1.15f, -8}}, {runners_color});
    builder.solid({{13, -2, -31}, {13.4f, 5.5f, -12}}, gridded(runners_color));
    builder.building({5, -49}, {13, -29}, 0.0f, plaster);

    MeshBuilder ladder;
    ladder.color(runners_color);
    const Vec3 size{0.2f, 7.5f, 0.9f};
    for (const float z : {-0.45f, 0.45f}) {
        ladder.cylinder({0.06f, -3.75f, z}, {0.06f, 3.75f, z}, 0.04f);
    }
    for (int rung = -12; rung <= 12; ++rung) {
        const float y = 0.3f * static_cast<float>(rung);
        ladder.cylinder({0.06f, y, -0.45f}, {0.06f, y, 0.45f}, 0.025f);
    }
    builder.shown_as({BoxShape{size}, {{5.1, 3.75, -47}}, {.tags = tag::climb}}, ladder.build());
}

/// To the left of the start: glass chimneys, each too high for one jump, and a gap that takes a dash as well.
void build_flyers_route(Builder& builder) {
    for (const auto& [z, height] : {std::pair{-5.0f, 3.5f}, {-14.5f, 7.0f}}) {
        builder.slippery({{-12, street, z - 3.0f}, {-7, height, z + 2.5f}},
                         {.color = flyers_color, .grid = 1.5f, .gloss = 0.8f});
    }
}

/// From the tower: a cable down to a roof, and a hook to swing from over the street beyond it.
Rigging build_rigging(Builder& builder) {
    builder.building({-14, -84}, {-6, -72}, 1.0f, brick);
    builder.building({-14, -113}, {4, -101}, 1.0f, brick);
    MeshBuilder& look = builder.scenery;
    look.color(palette::ink).cylinder(cable_start, cable_end, 0.03f).color(flyers_color);
    for (const auto& [end, roof] : {std::pair{cable_start, 7.5f}, {cable_end, 1.0f}}) {
        const Vec3 post = end - unit_x * 0.8f;
        look.cylinder({post.x, roof, post.z}, post + unit_y * 0.1f, 0.08f).cylinder(post, end, 0.06f);
    }
    look.torus(hook, unit_z, 0.3f, 0.07f);
    builder.paint({{-17, 11.3f, hook.z - 0.2f}, {-9.5f, 11.7f, hook.z + 0.2f}}, flyers_color);
    builder.paint({{-17.6f, street, hook.z - 0.3f}, {-17, 11.7f, hook.z + 0.3f}}, flyers_color);
    return {{{{to_position(cable_start)}, {to_position(cable_end)}}}, {to_position(hook)}};
}

Checkpoint guide(std::string tip, const Position& place, bool on_wall = false) {
    return {std::move(tip), {place}, on_wall, false};
}

}  // namespace

std::size_t next_gate(const Course& course, std::size_t reached) {
    while (reached + 1 < course.checkpoints.size() && !course.checkpoints[reached].is_gate) {
        ++reached;
    }
    return reached;
}

std::size_t pass_checkpoints(const Course& course, std::size_t reached, const parkour::State& runner) {
    const std::size_t end = std::min(next_gate(course, reached) + 1, course.checkpoints.size());
    for (std::size_t index = reached; index < end; ++index) {
        const Checkpoint& next = course.checkpoints[index];
        const bool holds_on = !next.on_wall || is_climbing(runner) || course.level;
        if (holds_on && distance(next.ring_center(), center_of(runner.body)) <= (next.on_wall ? 0.8f : 1.8f)) {
            reached = index + 1;
        }
    }
    return reached;
}

std::size_t fall_back(const Course& course, std::size_t reached) {
    while (reached > 0 && course.checkpoints[reached - 1].on_wall) {
        --reached;
    }
    return reached;
}

bool is_lost(const Course& course, const character::State& body) {
    return body.pose.position.y < course.kill_height || body.freedom == mover::OverlapStatus::crushed;
}

Course build_rooftops(Props& props) {
    Builder builder(props);
    build_vaults(builder);
    build_tower(builder);
    build_ledge(builder);
    const Ferry ferry = build_crane(builder, props);
    build_runners_route(builder);
    build_flyers_route(builder);
    Rigging rigging = build_rigging(builder);
    builder.skyline();
    return {.kill_height = -9.0,
            .checkpoints = {guide("Reach the tower's yellow gate by any route", {0, 0, -21.5}),
                            {"Jump the gap, mantle, and climb. Hop past the blue pipe", {{-2.5, 7.5, -45}}},
                            guide("Take the zip line, or climb down and hop to the ring", {2.5, 3.6, -50.4}, true),
                            guide("Leap away from the wall", {2.5, 1.5, -59}),
                            guide("Catch the orange ledge, and follow it round the corner", {5.7, 3.2, -71}, true),
                            guide("Let go", {9.5, 0, -77}),
                            {"Climb the container, and ride it to the finish", {{9.5, 5.3, -107}}}},
            .ferry = ferry,
            .scenery = builder.scenery.build(),
            .rigging = std::move(rigging),
            .signposts = {{"Sprint and slide", {7.6, 2.2, -4}, runners_color},
                          {"Jump, and run along the wall", {10.5, 3.0, -16}, runners_color},
                          {"Ladder", {7, 2.5, -47}, runners_color},
                          {"Jump twice", {-5.5, 2.6, -4}, flyers_color},
                          {"Jump twice, then dash", {-8, 10, -18.5}, flyers_color},
                          {"Jump, and swing from the hook", {-10, 5, -87}, flyers_color}}};
}

Result<Course> load_course(const std::string& path, const io::Stance& stance, Stage& stage) {
    const Result<StagedLevel> level = stage_level(path, stance, stage);
    if (!level) {
        return level.error();
    }
    Course course{.start = level->start, .kill_height = level->kill_height, .level = level->look};
    for (const io::Marker& marker : level->markers) {
        // A marker may be in mid-air, so it serves as a respawn point only if there is ground just under it.
        const std::optional<Hit> ground =
            stage.world().cast_ray({marker.pose.position + unit_y * 0.1f, unit_y * -2.0f}, {});
        course.checkpoints.push_back(
            {marker.name,
             {ground ? ground->point : marker.pose.position - unit_y, twist_about(marker.pose.rotation, unit_y)},
             !ground});
    }
    return course;
}

}  // namespace gambol::app::rooftops
