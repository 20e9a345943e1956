#include "games/vr/playground.hpp"

#include "shell/kit/pieces.hpp"

namespace gambol::app::playground {
namespace {

constexpr float ring_radius = 10.0f;
constexpr Surface grabbable{.tags = tag::grab};
constexpr Surface pullable{.tags = tag::grab | tag::pull};
constexpr Surface climbable{.tags = tag::grab | tag::climb};

constexpr StationInfo stations[station_count] = {
    {"Weights", "Lift the 40 kg block", 0, {0.9f, 2.1f, -1.6f}},
    {"Basket", "Throw a block in", 0, {-1.2f, 2.1f, -4.7f}},
    {"Blaster", "Shoot a can", 1, {0.0f, 2.4f, -3.6f}},
    {"Pole", "Let it slide: trigger, no grip", 1, {1.5f, 2.4f, -0.9f}},
    {"Door", "Open it", 2, {-0.6f, 2.7f, -0.7f}},
    {"Cabinet", "Pull the drawer and the lever", 2, {1.5f, 2.1f, -1.1f}},
    {"Ladder", "Climb hand over hand", 3, {0.0f, 3.9f, -0.6f}},
    {"Wall", "Get onto the ledge", 4, {0.0f, 3.9f, -1.6f}},
    {"Beams", "Duck through", 5, {0.0f, 2.8f, -1.3f}},
    {"Stairs", "Walk to the top", 6, {0.0f, 3.6f, -4.5f}},
    {"Slopes", "15, 35, 50 and 60 degrees", 7, {0.0f, 3.6f, -7.0f}},
    {"Ice", "Run, and let go of the stick", 8, {0.0f, 2.3f, -6.0f}},
    {"Turntable", "Ride it", 9, {0.0f, 2.3f, -4.5f}},
    {"Teleport", "Press the right stick, aim, let go", 10, {0.0f, 2.8f, -4.5f}},
    {"Menu", "Left B opens it; press with a finger", 11, {0.0f, 2.55f, -1.8f}},
    {"Pool", "Dive, swim, and walk out", 0, {0.0f, 2.4f, ring_radius}},
};

class Builder {
public:
    Builder(vr::Dynamics& dynamics, Props& props) : dynamics_(dynamics), props_(props) {}

    Playground build() {
        add_ground();
        add_tables();
        add_jointed_objects();
        add_climbs();
        add_walks();
        add_floors();
        add_mirror_frame();
        playground_.scenery = trim_.build();
        return std::move(playground_);
    }

private:
    void enter(Station station) { frame_ = frame_of(station); }
    [[nodiscard]] Pose pose_at(Vec3 place, Quat turn = {}) const {
        return {to_world(frame_, place), frame_.rotation * turn};
    }

    BodyId block(Vec3 low, Vec3 high, const Material& material, const Surface& surface = {}) {
        return props_.add({app::block(low, high, surface, pose_at({}))}, material);
    }

    BodyId add_dynamic(const Shape& shape, Vec3 place, float mass, Color color, const Surface& surface = grabbable,
                       Mesh look = {}) {
        return props_.add({{shape, pose_at(place), surface}, Motion::dynamic, mass}, {.color = color, .gloss = 0.35f},
                          std::move(look));
    }

    void table(float left, float right) {
        block({left, table_height - 0.06f, -1.1f}, {right, table_height, -0.35f}, {palette::wood});
        block({left + 0.1f, 0.0f, -1.0f}, {right - 0.1f, table_height - 0.06f, -0.5f}, {palette::slate});
    }

    /// Adds a ramp that rises toward -Z, and reaches `height` at `z`.
    void ramp(float left, float right, float z, float height, float angle, Color color) {
        const float run = height / portable::tan(radians(angle));
        props_.add({wedge({left, 0.0f, z}, {right, height, z + run}, -unit_z, frame_)}, gridded(color, 0.5f));
    }

    void add_ground() {
        frame_ = {};
        const Material lawn = gridded(palette::grass);
        block({-24.0f, -4.0f, -24.0f}, {24.0f, 0.0f, -3.0f}, lawn);
        block({-24.0f, -4.0f, 3.0f}, {24.0f, 0.0f, 24.0f}, lawn);
        block({-24.0f, -4.0f, -3.0f}, {-3.0f, 0.0f, 3.0f}, lawn);
        block({3.0f, -4.0f, -3.0f}, {24.0f, 0.0f, 3.0f}, lawn);
        block({-3.0f, -4.0f, -3.0f}, {3.0f, -2.7f, 3.0f}, gridded(palette::chalk, 0.5f));
        for (int side = 0; side < 4; ++side) {
            frame_.rotation = from_axis_angle(unit_y, 0.5f * pi * static_cast<float>(side));
            block({-3.3f, -2.7f, -3.3f}, {3.3f - 0.32f, 0.02f, -2.98f}, gridded(palette::chalk, 0.5f), grabbable);
        }
        frame_ = {{0.0, -2.7, 0.0}};
        ramp(1.4f, 2.98f, -2.98f, 2.72f, 25.0f, palette::sand);
        block({-2.99f, 0.0f, -2.99f}, {2.99f, 2.55f, 2.99f}, {.color = palette::water, .finish = Finish::water},
              {.tags = tag::water});
        // A path round the bays.
        trim_.color(palette::sand);
        constexpr int slabs = 48;
        const auto rim = [](int slab, float radius) {
            return rotate(from_axis_angle(unit_y, 2.0f * pi * static_cast<float>(slab) / slabs),
                          {0.0f, 0.004f, -radius});
        };
        for (int slab = 0; slab < slabs; ++slab) {
            trim_.quad(rim(slab, 7.4f), rim(slab, 9.2f), rim(slab + 1, 9.2f), rim(slab + 1, 7.4f));
        }
    }

    void add_tables() {
        enter(Station::weights);
        table(-1.6f, 1.6f);
        for (std::size_t index = 0; index < weight_masses.size(); ++index) {
            const auto rank = static_cast<float>(index);
            const float side = weight_side(index);
            playground_.weights[index] = add_dynamic(
                BoxShape{splat(side)}, {-1.2f + 0.6f * rank, table_height + 0.5f * side, -0.56f}, weight_masses[index],
                mix(palette::yellow, palette::red, rank / 4.0f), index < 2 ? pullable : grabbable);
        }
        const Vec3 half{0.5f * basket_width, 0.0f, 0.5f * basket_width};
        for (const Vec3 side : {unit_x, -unit_x, unit_z, -unit_z}) {
            const Vec3 middle = basket_place + multiply_each(side, half);
            const Vec3 reach = multiply_each(splat(1.0f) - abs_each(side), half) + Vec3{0.03f, 0.0f, 0.03f};
            block(middle - reach, middle + reach + unit_y * (side == -unit_z ? 1.5f : 0.6f), {palette::orange});
        }

        enter(Station::blaster);
        table(-0.6f, 0.6f);
        const Mesh gun = MeshBuilder()
                             .color(palette::slate)
                             .box({0.0f, -0.015f, 0.07f}, {0.035f, 0.11f, 0.05f})
                             .color(palette::teal)
                             .capsule({0.0f, 0.045f, 0.08f}, {0.0f, 0.045f, -0.09f}, 0.028f)
                             .color(palette::yellow, 1.0f)
                             .sphere({0.0f, 0.045f, -0.11f}, 0.016f)
                             .build();
        playground_.blaster = add_dynamic(BoxShape{{0.06f, 0.14f, 0.24f}}, {0.2f, table_height + 0.07f, -0.55f}, 1.2f,
                                          palette::white, pullable, gun);
        playground_.traits.push_back(
            {.body = playground_.blaster, .grab_points = {{.frame = {{0.0f, -0.01f, 0.08f}}, .max_distance = 0.28f}}});
        block({-0.9f, 0.0f, -3.7f}, {0.9f, 1.2f, -3.3f}, gridded(palette::stone, 0.3f));
        for (std::size_t index = 0; index < playground_.cans.size(); ++index) {
            playground_.cans[index] =
                add_dynamic(CylinderShape{0.1f, 0.28f}, {0.5f * (static_cast<float>(index) - 1.0f), 1.34f, -3.5f}, 0.4f,
                            palette::red, pullable);
        }
        playground_.pole =
            add_dynamic(BoxShape{{0.045f, 1.8f, 0.045f}}, {1.5f, 0.9f, -0.55f}, 2.0f, palette::violet, pullable);
        playground_.traits.push_back({.body = playground_.pole, .loose_grab = true});
    }

    void add_jointed_objects() {
        enter(Station::door);
        const auto mount = [&](const vr::JointDescription& joint, const vr::ObjectTraits& traits) {
            static_cast<void>(dynamics_.add_joint(joint));
            playground_.traits.push_back(traits);
        };
        block({-1.5f, 0.0f, -0.76f}, {-1.1f, 2.3f, -0.64f}, {palette::chalk});
        block({-0.1f, 0.0f, -0.76f}, {0.3f, 2.3f, -0.64f}, {palette::chalk});
        block({-1.1f, 2.06f, -0.76f}, {-0.1f, 2.3f, -0.64f}, {palette::chalk});
        const Vec3 far_handle{door_handle.x, door_handle.y, -door_handle.z};
        const Vec3 leaf{0.9f, 2.0f, 0.05f};
        const Mesh door = MeshBuilder()
                              .color(palette::blue)
                              .box({}, leaf)
                              .color(palette::yellow)
                              .capsule(door_handle, far_handle, 0.025f)
                              .build();
        playground_.door = add_dynamic(BoxShape{leaf}, {-0.6f, 1.03f, -0.7f}, 18.0f, palette::white, grabbable, door);
        mount(vr::hinge(dynamics_, playground_.door, to_world(frame_, Vec3{-1.05f, 1.0f, -0.7f}), unit_y,
                        {-1.6f, 1.6f, 4.0f}),
              {.body = playground_.door,
               .grab_points = {{.frame = {door_handle}}, {.frame = {far_handle, from_axis_angle(unit_y, pi)}}},
               .mounted = true});

        block({1.0f, 0.0f, -1.2f}, {2.0f, 0.85f, -0.6f}, {palette::wood});
        block({1.0f, 1.05f, -1.2f}, {1.56f, 1.1f, -0.6f}, {palette::wood});
        const Vec3 tray{0.44f, 0.16f, 0.5f};
        const Mesh drawer = MeshBuilder()
                                .color(palette::teal)
                                .box({}, tray)
                                .color(palette::yellow)
                                .sphere(unit_z * 0.27f, 0.03f)
                                .build();
        playground_.drawer =
            add_dynamic(BoxShape{tray}, {1.28f, 0.95f, -0.85f}, 4.0f, palette::white, grabbable, drawer);
        mount(vr::slider(dynamics_, playground_.drawer, rotate(frame_.rotation, unit_z), {0.0f, 0.35f, 8.0f}),
              {.body = playground_.drawer, .grab_points = {{.frame = {unit_z * 0.3f}}}, .mounted = true});
        const Mesh lever = MeshBuilder()
                               .color(palette::slate)
                               .cylinder(unit_y * -0.27f, unit_y * 0.2f, 0.018f)
                               .color(palette::red)
                               .sphere(unit_y * 0.2f, 0.04f)
                               .build();
        playground_.lever =
            add_dynamic(BoxShape{{0.04f, 0.44f, 0.04f}}, {1.8f, 1.11f, -0.75f}, 1.5f, palette::white, grabbable, lever);
        mount(vr::hinge(dynamics_, playground_.lever, to_world(frame_, Vec3{1.8f, 0.89f, -0.75f}),
                        rotate(frame_.rotation, unit_x), {0.0f, 0.8f, 4.0f}),
              {.body = playground_.lever, .mounted = true});
        playground_.lamp = props_.add({{SphereShape{0.09f}, pose_at({1.28f, 1.19f, -1.0f})}}, {palette::yellow});
    }

    void add_climbs() {
        enter(Station::ladder);
        block({-0.9f, 0.0f, -2.3f}, {0.9f, wall_height, wall_face}, gridded(palette::stone, 0.5f));
        block({-0.9f, wall_height, -1.0f}, {0.9f, wall_height + 0.02f, wall_face}, {palette::yellow}, climbable);
        for (int rung = 0; rung < 9; ++rung) {
            block(ladder_rung(rung) - Vec3{0.35f, 0.015f, 0.015f}, ladder_rung(rung) + Vec3{0.35f, 0.015f, 0.015f},
                  {palette::yellow}, climbable);
        }
        for (const float x : {-0.39f, 0.35f}) {
            block({x, 0.0f, wall_face}, {x + 0.04f, wall_height, wall_face + 0.1f}, {palette::orange}, climbable);
        }

        enter(Station::wall);
        block({-1.6f, 0.0f, -2.8f}, {1.6f, wall_height, wall_face}, gridded(palette::slate, 0.5f));
        block({-1.6f, wall_height, -1.0f}, {1.6f, wall_height + 0.02f, wall_face}, {palette::yellow}, grabbable);
        constexpr std::array colors{palette::orange, palette::green, palette::violet};
        for (std::size_t route = 0; route < colors.size(); ++route) {
            for (int hold = 0; hold < 5; ++hold) {
                const Vec3 place = wall_hold(hold) + unit_x * (static_cast<float>(route) - 1.0f);
                props_.add({{SphereShape{0.05f}, pose_at(place), grabbable}}, {colors[route]});
            }
        }
    }

    void add_walks() {
        enter(Station::beams);
        for (const auto& [z, height] : {std::pair{-1.5f, 1.45f}, {-3.0f, 1.2f}, {-4.5f, 1.0f}}) {
            block({-1.0f, height, z - 0.12f}, {1.0f, 2.1f, z + 0.12f}, {palette::red});
            for (const float x : {-1.2f, 1.0f}) {
                block({x, 0.0f, z - 0.12f}, {x + 0.2f, 2.1f, z + 0.12f}, {palette::chalk});
            }
        }

        enter(Station::stairs);
        for (int tread = 1; tread < 8; ++tread) {
            const float z = -0.72f - 0.28f * static_cast<float>(tread);
            block({-1.0f, 0.0f, z - 0.28f}, {1.0f, 0.18f * static_cast<float>(tread), z},
                  {tread % 2 == 0 ? palette::chalk : palette::stone});
        }
        playground_.stairs_deck =
            block({-1.0f, 0.0f, -5.0f}, {1.0f, deck_height, -2.96f}, gridded(palette::teal, 0.5f));

        enter(Station::slopes);
        playground_.slopes_deck = block({-2.0f, 0.0f, -7.5f}, {2.0f, deck_height, -6.0f}, gridded(palette::teal, 0.5f));
        float left = -2.0f;
        for (const float angle : {15.0f, 35.0f, 50.0f, 60.0f}) {
            ramp(left, left + 1.0f, -6.0f, deck_height, angle,
                 mix(palette::sand, palette::red, (angle - 15.0f) / 45.0f));
            left += 1.0f;
        }
    }

    void add_floors() {
        enter(Station::ice);
        playground_.ice = block({-2.0f, 0.0f, -6.0f}, {2.0f, 0.01f, -1.0f}, {.color = rgb(0xcdeeff), .gloss = 0.95f},
                                {.friction = 0.02f});

        enter(Station::turntable);
        const Mesh disc = MeshBuilder()
                              .segments(48)
                              .color(palette::violet)
                              .cylinder(unit_y * -0.06f, unit_y * 0.06f, 1.7f)
                              .color(palette::white)
                              .box({}, {3.2f, 0.125f, 0.12f})
                              .box({}, {0.12f, 0.125f, 3.2f})
                              .build();
        playground_.turntable =
            props_.add({.collider = {CylinderShape{1.7f, 0.12f}, pose_at({0.0f, 0.06f, -2.5f}), {.tags = tag::rotate}},
                        .motion = Motion::kinematic,
                        .angular_velocity = unit_y * radians(30.0f)},
                       {}, disc);

        enter(Station::teleport);
        for (std::size_t index = 0; index < playground_.pads.size(); ++index) {
            const auto rank = static_cast<float>(index);
            const Vec3 top{1.4f * (rank - 1.0f), 0.5f + 0.45f * rank, -2.6f - 1.1f * rank};
            playground_.pads[index] = block({top.x - 0.6f, 0.0f, top.z - 0.6f}, top + Vec3{0.6f, 0.0f, 0.6f},
                                            {palette::slate}, {.tags = tag::teleport});
            trim_.color(palette::green, 0.7f).segments(32).torus(to_vec3(to_world(frame_, top)), unit_y, 0.45f, 0.025f);
        }
    }

    void add_mirror_frame() {
        enter(Station::menu);
        const Vec3 half{0.5f * mirror_size.x + 0.1f, 0.5f * mirror_size.y + 0.1f, 0.0f};
        block(mirror_place - half - unit_z * 0.15f, mirror_place + half - unit_z * 0.005f, {palette::wood});
    }

    vr::Dynamics& dynamics_;
    Props& props_;
    Pose frame_;
    MeshBuilder trim_;
    Playground playground_;
};

}  // namespace

const StationInfo& info_of(Station station) { return stations[static_cast<std::size_t>(station)]; }

Pose bay_frame(int bay) {
    const Quat turn = from_axis_angle(unit_y, -2.0f * pi * static_cast<float>(bay) / bay_count);
    return {to_position(forward_of(turn) * ring_radius), turn};
}

Playground build_playground(vr::Dynamics& dynamics, Props& props) { return Builder(dynamics, props).build(); }

}  // namespace gambol::app::playground
