// A VR player in a game's own Jolt system takes a gun from a table, fires it, and walks back with it. Their left hand
// is a shield.

#include <cstdio>

// [body]
#include <gambol/jolt.hpp>
#include <gambol/vr.hpp>
// [/body]

#include "jolt_physics.hpp"

using namespace gambol;

namespace {

constexpr std::uint64_t player_entity = 42;

// [listener]
struct Listener final : JPH::ContactListener {
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& /*manifold*/,
                        JPH::ContactSettings& /*settings*/) override {
        for (const JPH::Body* body : {&first, &second}) {
            if (body->GetUserData() == player_entity) {
                stood = stood || player->part_of(jolt::to_body_id(body->GetID())) == vr::Part::sphere;
            }
        }
    }

    const vr::Player* player = nullptr;
    bool stood = false;
};
// [/listener]

}  // namespace

int main() {
    Physics physics;
    Listener listener;
    physics.system.SetContactListener(&listener);
    physics.add_box({40, 1, 40}, {0, -0.5f, 0});
    physics.add_box({0.6f, 1, 0.3f}, {0.25f, 0.5f, -0.55f});  // The table.
    const BodyId gun = jolt::to_body_id(physics.add_box({0.04f, 0.12f, 0.2f}, {0.25f, 1.06f, -0.52f}, 1));
    const BodyId door = jolt::to_body_id(physics.add_box({0.9f, 2, 0.06f}, {3.45f, 1.1f, 0}, 20));
    const BodyId shield = jolt::to_body_id(physics.add_box({0.4f, 0.4f, 0.03f}, {-3, 1, 0}, 3));
    const Position pivot{3, 1.1, 0};

    // [body]
    const jolt::JoltWorld world(physics.system, layers::moving);  // Your system, with its contact listener set.
    const std::unique_ptr<vr::Dynamics> dynamics = jolt::make_dynamics(physics.system, layers::moving);
    Result<vr::Player> player = vr::Player::create({}, world, dynamics.get(), {.user_data = player_entity});
    // [/body]
    if (!player) {
        std::fprintf(stderr, "%s\n", player.error().message.c_str());
        return 1;
    }

    listener.player = &*player;

    // [link]
    const Result<void> shield_worn = player->set_link(vr::Part::left_hand, shield);
    // [/link]

    // [objects]
    // A gun: the hand snaps to its handle, and its buttons arrive as button_pressed events.
    const Result<void> gun_known = player->describe({.body = gun, .grab_points = {{.frame = {{0, 0, 0.08f}}}}});

    // A door. Drawers use vr::slider.
    const vr::JointRange swing{.min = -1.6f, .max = 1.6f, .friction = 4};
    const vr::JointId hinge = dynamics->add_joint(vr::hinge(*dynamics, door, pivot, unit_y, swing));
    const Result<void> door_known = player->describe({.body = door, .tags = tag::grab, .mounted = true});
    // [/objects]

    const float real_dt = 1.0f / 90;
    int shots = 0;
    for (int tick = 0; tick < 270; ++tick) {
        // A headset would give these.
        vr::Tracking poses{.time = tick * double{real_dt}};
        poses.hands.right.position = {0.25f, 1.15f, -0.38f};
        const vr::HandControls left{.stick = {0, tick > 90 ? -1.0f : 0.0f}};
        const vr::HandControls right{.grip = tick > 45 ? 1.0f : 0.0f, .trigger = tick > 80 ? 1.0f : 0.0f};

        // [body]
        // Each tick:
        const vr::Input input{.tracking = poses, .controls = vr::default_controls(left, right)};
        EventBuffer<vr::Event, 64> events;
        const float dt = player->before_physics(input, real_dt, events);  // Shorter in slow motion.
        physics.step(dt);
        player->after_physics(events);
        // [/body]

        for (const vr::Event& event : events) {
            shots += event.type == vr::EventType::button_pressed && event.body == gun ? 1 : 0;
        }
    }

    // [draw]
    // Each frame, with the pose at which you draw the hand:
    const vr::HandState& hand = player->state().hands.right;
    const std::optional<Pose> drawn_gun = vr::drawn_load(hand.hold, hand.pose);
    // [/draw]

    const double gun_z = drawn_gun.value_or(Pose{}).position.z;
    const bool shielded = shield_worn && world.find(shield)->pose.position.z > 2;
    const bool door_hangs = world.find(door)->pose.position.y > 1.09;
    dynamics->remove_joint(hinge);
    std::printf("shots fired: %d; the gun is at z = %.2f\n", shots, gun_z);
    return gun_known && door_known && door_hangs && shielded && listener.stood && shots == 1 && gun_z > 2 ? 0 : 1;
}
