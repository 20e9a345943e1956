#include <gambol/vr/player.hpp>

#include "c/controller.hpp"
#include "c/world.hpp"

namespace gambol::c {
namespace {

using VrEvents = EventBuffer<vr::Event, std::extent_v<decltype(gambol_vr_output::events)>>;

struct VrPlayer final : Object {
    static constexpr const char* kind = "a VR player";

    [[nodiscard]] StructRef settings() const override { return read_only_ref(player->settings()); }
    [[nodiscard]] StructRef state() const override { return read_only_ref(player->state()); }

    void configure(std::span<const gambol_setting> changes) override {
        vr::Settings changed = player->settings();
        set_by_name(changes, struct_ref(changed));
        require(changed.locomotion_mode == vr::LocomotionMode::logical, "locomotion_mode",
                "must stay logical in the C API");
        require(player->set_settings(changed));
    }

    void copy_from(const Object& other) override {
        const vr::Player& source = *same_kind(*this, other).player;
        require(player->set_settings(source.settings()));
        player->restore(source.state());
    }

    void load_state(std::span<const std::byte> snapshot) override {
        vr::State loaded;
        require(load_snapshot(snapshot, loaded));
        player->restore(loaded);
    }

    void report(const VrEvents& events, gambol_vr_output& output) {
        pushes.clear();
        for (const vr::Push& push : player->pushes()) {
            pushes.push_back({push.body.value, to_c(push.velocity), to_c(push.angular_velocity), push.pose.has_value(),
                              to_c(push.pose.value_or(Pose{}))});
        }
        const vr::State& now = player->state();
        output = {.dt = world_dt,
                  .feet = to_c(now.feet),
                  .head = to_c(now.head),
                  .hands = {to_c(now.hands.left.pose), to_c(now.hands.right.pose)},
                  .play_space = to_c(now.play_space),
                  .held = {now.hands.left.hold.body.value, now.hands.right.hold.body.value},
                  .vignette = now.comfort.vignette,
                  .events_dropped = events.dropped(),
                  .push_count = pushes.size(),
                  .pushes = pushes.data()};
        for (const vr::Event& event : events) {
            output.events[output.event_count++] = {
                text_of(event.type), text_of(event.part), text_of(event.button), static_cast<int32_t>(event.hand),
                event.index,         event.body.value,    event.object.value,    to_c(event.point),
                to_c(event.vector),  event.value};
        }
    }

    std::shared_ptr<WorldObject> world;  ///< It must outlive the player.
    std::optional<vr::Player> player;
    std::vector<gambol_push> pushes;
    float world_dt = 0.0f;
};

vr::TrackedPose read_tracked(const gambol_tracked_pose& pose) {
    if (pose.lost || !is_finite(raw(pose.position)) || !is_finite(raw(pose.rotation))) {
        return {.valid = false};
    }
    return {raw(pose.position), read(pose.rotation, "each tracked pose")};
}

vr::HandControls read_controls(const gambol_hand_controls& hand) {
    return {{read(hand.stick.x, "stick"), read(hand.stick.y, "stick")},
            read_fraction(hand.grip, "grip"),
            read_fraction(hand.trigger, "trigger"),
            hand.a,
            hand.b,
            hand.stick_press,
            hand.index_touch,
            hand.thumb_touch,
            hand.a_touch};
}

}  // namespace
}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_status gambol_vr_create(gambol_handle world, gambol_position position, float yaw, gambol_handle* player) {
    return create<VrPlayer>(player, "player", [&](VrPlayer& self) {
        vr::Settings settings;
        settings.locomotion_mode = vr::LocomotionMode::logical;
        self.world = object_of<WorldObject>(world);
        self.player = required(
            vr::Player::create(settings, self.world->world(), nullptr, {read(position, "position"), read(yaw, "yaw")}));
    });
}

gambol_status gambol_vr_describe(gambol_handle player, gambol_body body, const gambol_setting* traits, size_t count) {
    return with<VrPlayer>(player, [&](VrPlayer& self) {
        vr::ObjectTraits described;
        set_by_name(given(traits, count, "traits"), struct_ref(described));
        described.body = {body};
        require(self.player->describe(described));
    });
}

gambol_status gambol_vr_forget(gambol_handle player, gambol_body body) {
    return with<VrPlayer>(player, [&](VrPlayer& self) { self.player->forget({body}); });
}

gambol_status gambol_vr_before_physics(gambol_handle player, const gambol_vr_input* input, float dt,
                                       gambol_vr_output* output) {
    return with<VrPlayer>(player, [&](VrPlayer& self) {
        const gambol_vr_input& c_input = given(input, "input");
        gambol_vr_output& result = given(output, "output");
        vr::Input converted{
            .tracking = {read_tracked(c_input.head), {read_tracked(c_input.hands[0]), read_tracked(c_input.hands[1])}},
            .controls = vr::default_controls(read_controls(c_input.controls[0]), read_controls(c_input.controls[1]))};
        require(std::isfinite(c_input.time), "time", "must be finite");
        if (c_input.time != 0.0) {
            converted.tracking.time = c_input.time;
        }
        if (c_input.change_count > 0) {
            set_by_name(given(c_input.changes, c_input.change_count, "changes"), struct_ref(converted));
        }
        VrEvents events;
        self.world_dt = self.player->before_physics(converted, read_above_zero(dt, "dt"), events);
        self.report(events, result);
    });
}

gambol_status gambol_vr_after_physics(gambol_handle player, gambol_vr_output* output) {
    return with<VrPlayer>(player, [&](VrPlayer& self) {
        gambol_vr_output& result = given(output, "output");
        VrEvents events;
        self.player->after_physics(events);
        self.report(events, result);
    });
}
