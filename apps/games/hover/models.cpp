#include "games/hover/models.hpp"

#include <algorithm>

namespace gambol::app::shooter {
namespace {

constexpr Color armour = rgb(0x4a4f5c);
constexpr Color steel = rgb(0x8d929c);
constexpr Color soot = rgb(0x26282f);
constexpr Color amber = rgb(0xffa020);  ///< This is easy to tell from the red of a laser's aim.
constexpr Color thrust = rgb(0x5cc8ff);

/// A model's lit mesh, and its emissive mesh, which glows in the actor's colour.
struct Model {
    Mesh body{};
    Mesh lights{};
};

/// A flat-sided solid through rings of `sides` corners, each ring given as its radius and its height along Y.
void lathe(int sides, std::initializer_list<Vec2> rings, MeshBuilder& mesh) {
    const auto corner = [sides](Vec2 ring, int at) {
        const float angle = (static_cast<float>(at) + 0.5f) * 360.0f / static_cast<float>(sides);
        return bearing(angle) * std::max(ring.x, 1e-3f) + unit_y * ring.y;
    };
    for (const Vec2* low = rings.begin(); low + 1 != rings.end(); ++low) {
        for (int at = 0; at < sides; ++at) {
            mesh.quad(corner(low[0], at + 1), corner(low[0], at), corner(low[1], at), corner(low[1], at + 1));
        }
    }
}

/// Lays a lathed solid on its side, with its top toward -Z.
Quat nose_forward() { return from_axis_angle(unit_x, -pi / 2); }

Mesh craft_hull() {
    MeshBuilder mesh;
    mesh.segments(12).color(palette::chalk).place({0, 0.05f, 0}, nose_forward(), {1.0f, 1.0f, 0.36f});
    lathe(6, {{0, -1.75f}, {0.85f, -1.7f}, {1.15f, -0.5f}, {0.9f, 0.9f}, {0.3f, 2.05f}, {0, 2.1f}}, mesh);
    mesh.place({}).color(rgb(0x143a66), 0.25f).ellipsoid({0, 0.42f, -0.25f}, {0.42f, 0.34f, 0.95f});
    mesh.color(palette::orange).box({0, 0.43f, 1.1f}, {0.28f, 0.1f, 1.1f});
    for (const float side : {-1.0f, 1.0f}) {
        mesh.color(palette::blue)
            .box({0.72f * side, 0.66f, 1.45f}, {0.07f, 0.75f, 0.62f}, from_euler({0.45f, 0, -0.4f * side}));
        mesh.color(soot).cone({0.38f * side, 0.1f, 1.2f}, {0.38f * side, 0.1f, 1.95f}, 0.2f, 0.27f);
        mesh.color(thrust, 1.0f).cylinder({0.38f * side, 0.1f, 1.9f}, {0.38f * side, 0.1f, 1.97f}, 0.19f);
        for (const float end : {-1.35f, 1.35f}) {
            const Vec3 pod{1.1f * side, 0.0f, end};
            mesh.color(armour).box({0.65f * side, 0, end * 0.9f}, {0.8f, 0.12f, 0.3f});
            mesh.color(palette::blue).cone(pod - unit_y * 0.18f, pod + unit_y * 0.17f, 0.44f, 0.33f);
            mesh.color(palette::chalk).cone(pod + unit_y * 0.17f, pod + unit_y * 0.24f, 0.26f, 0.16f);
            mesh.color(thrust, 1.0f).cylinder(pod - unit_y * 0.26f, pod - unit_y * 0.18f, 0.37f);
        }
    }
    return mesh.build();
}

Mesh craft_turret() {
    MeshBuilder mesh;
    mesh.segments(8).color(armour).sphere({}, 0.23f).box({0, -0.2f, 0}, {0.2f, 0.3f, 0.25f});
    return mesh.color(steel).cylinder({}, {0, 0, -0.85f}, 0.07f).build();
}

Model robot_head() {
    MeshBuilder body;
    MeshBuilder lights;
    lathe(6, {{0, -0.45f}, {0.7f, -0.4f}, {1.35f, 0.5f}, {1.2f, 1.4f}, {0.6f, 1.95f}, {0, 2.0f}}, body.color(armour));
    body.segments(8)
        .color(steel)
        .cylinder({0, 0, -0.3f}, {0, 0, -1.8f}, 0.2f)
        .cylinder({0.5f, 1.7f, 0.4f}, {0.5f, 3.0f, 0.6f}, 0.05f);
    lathe(6, {{1.36f, 0.8f}, {1.3f, 1.15f}}, lights);
    for (const float side : {-1.0f, 1.0f}) {
        body.color(rgb(0x9c3a32)).box({1.4f * side, 0.7f, 0}, {0.5f, 1.1f, 1.5f});
        lights.box({1.4f * side, 0.7f, -0.76f}, {0.3f, 0.7f, 0.06f});
    }
    return {body.build(), lights.segments(6).sphere({0.5f, 3.0f, 0.6f}, 0.16f).build()};
}

/// The leg's origin is at its hip.
Mesh robot_leg() {
    const Vec3 knee{0, -0.9f, 0.55f};
    MeshBuilder mesh;
    mesh.segments(6).color(steel).cone({}, knee, 0.36f, 0.24f).cone(knee, {0, -1.85f, 0}, 0.24f, 0.16f);
    return mesh.color(armour).box(knee, splat(0.52f)).box({0, -1.87f, -0.15f}, {0.6f, 0.26f, 1.15f}).build();
}

Model flyer() {
    MeshBuilder body;
    MeshBuilder lights;
    lathe(6, {{0, -1.7f}, {0.75f, -0.8f}, {0.9f, 0.4f}, {0.45f, 1.3f}, {0, 1.35f}},
          body.color(armour).place({}, nose_forward()));
    lights.segments(8).sphere({0, 0, -1.2f}, 0.46f);
    for (const float side : {-1.0f, 1.0f}) {
        for (const float level : {-1.0f, 1.0f}) {
            const Quat swept = from_axis_angle(unit_z, 0.42f * side * level) * from_axis_angle(unit_y, 0.3f * side);
            body.place({}, swept).color(rgb(0xb08a2e)).box({1.4f * side, 0, 0.3f}, {1.7f, 0.12f, 0.95f});
            lights.place({}, swept).box({2.3f * side, 0, 0.2f}, {0.22f, 0.24f, 1.5f});
        }
    }
    return {body.build(), lights.build()};
}

Model laser_tower() {
    MeshBuilder body;
    MeshBuilder lights;
    lathe(4, {{3.4f, -6.5f}, {2.9f, -3.9f}, {2.1f, -3.2f}, {1.3f, 1.0f}, {1.9f, 1.4f}, {0, 1.5f}}, body.color(steel));
    lathe(4, {{2.06f, -2.6f}, {1.99f, -2.2f}}, lights);
    lathe(4, {{1.68f, -0.6f}, {1.61f, -0.2f}}, lights);
    return {body.build(), lights.build()};
}

Model laser_head() {
    MeshBuilder body;
    body.segments(10).color(armour).sphere({}, 1.5f);
    for (const float side : {-1.0f, 1.0f}) {
        body.color(soot).box({1.0f * side, 0, -1.4f}, {0.35f, 0.9f, 3.0f});
    }
    return {body.build(), MeshBuilder().segments(8).cone({0, 0, -1.0f}, {0, 0, -2.6f}, 0.8f, 0.25f).build()};
}

Model cannon() {
    MeshBuilder body;
    MeshBuilder lights;
    lathe(12, {{10.6f, -12}, {10.4f, -3}, {9.6f, -2}, {9.6f, 7}, {10.6f, 8}, {10.4f, 11}, {6, 14}, {0, 14}},
          body.color(armour));
    lathe(8, {{5, 13}, {4.4f, 20}, {3, 22}, {2.6f, 37}, {4, 39}, {4, 42}, {2.2f, 42}, {0, 38}}, body.color(steel));
    lathe(12, {{9.75f, 4}, {9.75f, 5.5f}}, lights);
    for (const float height : {24.0f, 28.5f, 33.0f}) {
        lathe(8, {{2.6f, height - 0.9f}, {4.1f, height}, {2.6f, height + 0.9f}}, lights);
    }
    for (const float angle : {0.0f, 60.0f, 120.0f, 180.0f, 240.0f, 300.0f}) {
        const Quat around = from_axis_angle(unit_y, radians(angle));
        body.place({}, around).color(soot).box({0, 19, 6.6f}, {1.0f, 17, 2.2f}, from_axis_angle(unit_x, -0.17f));
        lights.place({}, around).box({0, -0.5f, 9.3f}, {1.2f, 6.0f, 0.5f});
    }
    return {body.build(), lights.build()};
}

Mesh crystal() {
    MeshBuilder mesh;
    lathe(6, {{0, -5.2f}, {1.9f, -2.2f}, {2.7f, 3.4f}, {0, 7.6f}}, mesh);
    for (const float angle : {0.0f, 120.0f, 240.0f}) {
        mesh.place(bearing(angle) * 3.0f - unit_y * 2.0f,
                   rotation_between(unit_y, normalized(bearing(angle) + unit_y * 3.0f)));
        lathe(4, {{0, -1.6f}, {0.65f, 0.2f}, {0, 1.9f}}, mesh);
    }
    return mesh.build();
}

Mesh rubble() {
    MeshBuilder mesh;
    Random random{5};
    for (int piece = 0; piece < 8; ++piece) {
        const Vec3 place = multiply_each(random.in_cube(), {2.2f, 0.1f, 2.2f});
        const Vec3 size = splat(0.5f) + random.in_cube() * 0.3f;
        mesh.color(piece % 2 == 0 ? soot : armour).box(place, size, from_euler(random.in_cube() * pi));
    }
    return mesh.build();
}

Mesh plinth() {
    MeshBuilder mesh;
    lathe(6, {{4.6f, -2.0f}, {3.2f, 0.5f}, {0, 0.5f}}, mesh.color(armour));
    return mesh.build();
}

/// A sphere of radius 1, and the ribs that make it read as a dome.
Model dome() {
    MeshBuilder ribs;
    ribs.segments(48);
    for (const float latitude : {0.12f, 0.45f, 0.78f, 1.11f}) {
        const auto edge = [&](float lift) { return Vec2{std::cos(latitude + lift), std::sin(latitude + lift)}; };
        lathe(48, {edge(-0.004f), edge(0.004f)}, ribs);
    }
    return {MeshBuilder().segments(48).sphere({}, 1.0f).build(), ribs.two_sided().build()};
}

struct Meshes {
    Mesh hull = craft_hull();
    Mesh turret = craft_turret();
    Model head = robot_head();
    Mesh leg = robot_leg();
    Model wings = flyer();
    Model tower = laser_tower();
    Model lens = laser_head();
    Model gun = cannon();
    Mesh gem = crystal();
    Mesh base = plinth();
    Model shield = dome();
    Mesh remains = rubble();
    Mesh cross = MeshBuilder().box({}, {2.2f, 0.7f, 0.7f}).box({}, {0.7f, 2.2f, 0.7f}).build();
};

const Meshes& meshes() {
    static const Meshes built;
    return built;
}

Quat aimed(Quat mount, const combat::TurretState& turret) { return mount * from_euler({turret.pitch, turret.yaw, 0}); }

void draw_craft(const Player& player, const FrameInfo& frame, Scene& scene) {
    const Pose body = player.drawn_pose(frame.blend);
    // The model banks into a slide, although the rigid body does not.
    const Vec3 slide = unrotate(body.rotation, player.velocity()) / 25.0f;
    const Pose pose{body.position, body.rotation * from_euler({0.05f * slide.z, 0.0f, -0.2f * slide.x})};
    scene.mesh(meshes().hull, pose, {.glow = 0.14f, .gloss = 0.5f});
    const float flicker = 1.0f + 0.12f * static_cast<float>(std::sin(frame.time * 47.0));
    for (std::size_t index = 0; index < turret_mounts.size(); ++index) {
        const float side = index == 0 ? -1.0f : 1.0f;
        scene.mesh(meshes().turret,
                   {to_world(pose, turret_mounts[index]), aimed(body.rotation, player.state().turrets[index])});
        const auto flame = [&](Vec3 nozzle, Vec3 jet, float radius) {
            scene.streaks.push_back({to_world(pose, nozzle), to_world(pose, nozzle + jet * flicker), radius,
                                     0.4f * radius, faded(thrust, 0.9f), faded(palette::blue, 0.0f)});
        };
        flame({0.38f * side, 0.1f, 2.1f}, unit_z * (0.3f + 1.8f * saturate(-slide.z)), 0.36f);
        flame({1.1f * side, -0.35f, -1.35f}, unit_y * -0.8f, 0.5f);
        flame({1.1f * side, -0.35f, 1.35f}, unit_y * -0.8f, 0.5f);
    }
}

void draw_actor(const Actor& actor, const FrameInfo& frame, Scene& scene) {
    const Meshes& all = meshes();
    const ActorState& state = actor.state;
    const Pose pose = actor.drawn.at(frame.blend);
    const float size = actor.kind.size;
    const Color color = state.active ? color_of(actor.kind) : soot;
    const auto beat = [&](double rate) { return static_cast<float>(std::sin(frame.time * rate + actor.id.value)); };
    const Quat spin = from_axis_angle(unit_y, static_cast<float>(std::fmod(frame.time * 0.6, 2.0 * pi)));
    const auto draw = [&](const Model& model, const Pose& place) {
        scene.mesh(model.body, place, {.glow = 0.14f, .gloss = 0.35f}, splat(size));
        scene.mesh(model.lights, place, glowing(color), splat(size));
    };
    switch (actor.kind.role) {
        case Role::robot:
            draw(all.head, {pose.position, aimed(pose.rotation, {state.turret.yaw, 0.0f})});
            for (const float side : {-1.0f, 1.0f}) {
                const float stride =
                    0.5f * side * saturate(length(state.velocity)) * beat(2.0f * actor.kind.robot.speed / size);
                const Position hip = to_world(pose, Vec3{0.8f * side, -0.2f, 0.0f} * size);
                scene.mesh(all.leg, {hip, pose.rotation * from_axis_angle(unit_x, stride)}, {}, splat(size));
            }
            break;
        case Role::flyer:
            draw(all.wings, pose);
            scene.sprite(pose.position, 3.0f * size, faded(color, 0.3f));
            break;
        case Role::laser:
            draw(all.tower, pose);
            draw(all.lens, {pose.position + unit_y * (2.6f * size), aimed({}, state.turret)});
            break;
        case Role::cannon:
            draw(all.gun, pose);
            scene.sprite(pose.position + unit_y * (43.0f * size), (7.0f + beat(5.0)) * size,
                         faded(color, state.active ? 0.8f : 0.0f));
            break;
        case Role::crystal:
            scene.mesh(all.gem, {pose.position + unit_y * (0.3f * beat(1.3)), spin},
                       {.color = color, .glow = 0.45f, .gloss = 0.8f}, splat(size));
            scene.sprite(pose.position, 10.0f * size, faded(color, 0.3f + 0.06f * beat(3.0)));
            break;
        case Role::shield:
            scene.mesh(all.shield.body, pose, {.color = faded(color, 0.95f), .finish = Finish::shield}, splat(size));
            scene.mesh(all.shield.lights, pose,
                       {.color = faded(color, 0.4f + 0.15f * beat(2.0)), .finish = Finish::light}, splat(size));
            break;
        case Role::repair:
            if (state.timer == 0.0f) {
                scene.mesh(all.cross, {pose.position + unit_y * (0.3f * beat(2.5)), spin * spin * spin * spin},
                           {.color = color, .glow = 0.7f}, splat(size));
                scene.plume(actor.home, actor.home + unit_y * 16.0f, {2.2f * size, 0.5f}, faded(color, 0.45f));
            }
            break;
    }
}

/// Shows what protects an actor and what powers it, so that the player can tell what to shoot first.
void draw_links(const Battle& battle, const Actor& actor, Scene& scene) {
    const auto link = [&](const std::vector<combat::EntityId>& sources, float radius, std::optional<Color> color) {
        for (const combat::EntityId id : sources) {
            if (const Actor& source = battle.actor(id); source.present() && source.state.active) {
                scene.beam(source.position(), actor.position(), radius,
                           faded(color.value_or(color_of(source.kind)), 0.6f));
            }
        }
    };
    link(actor.guards, 0.45f, amber);
    link(actor.power_sources, 0.7f, {});
    if (battle.is_guarded(actor)) {
        const float radius = (actor.kind.role == Role::crystal ? 5.5f : 3.5f) * actor.kind.size;
        scene.mesh(meshes().shield.body, {actor.position()}, {.color = amber, .finish = Finish::shield},
                   {radius, 1.7f * radius, radius});
    }
}

}  // namespace

void draw_models(const Battle& battle, const FrameInfo& frame, const Position& eye, Scene& scene) {
    if (battle.player().alive()) {
        draw_craft(battle.player(), frame, scene);
    }
    for (const std::unique_ptr<Actor>& actor : battle.actors()) {
        const Role role = actor->kind.role;
        const Vec3 scale = splat(actor->kind.size);
        const bool landmark = role == Role::cannon || role == Role::shield || role == Role::crystal;
        if (!landmark && distance(actor->position(), eye) > 280.0f) {
            continue;
        }
        if (role == Role::crystal) {
            scene.mesh(meshes().base, {actor->home}, {}, scale);
        }
        if (actor->present()) {
            draw_actor(*actor, frame, scene);
            draw_links(battle, *actor, scene);
        } else if (actor->state.health.dead) {
            scene.mesh(meshes().remains, {battle.moon().ground_at(actor->position())}, {}, scale);
        }
    }
}

}  // namespace gambol::app::shooter
