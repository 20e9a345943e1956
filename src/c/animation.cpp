#include <algorithm>
#include <mutex>

#include <gambol/animation/animator.hpp>

#include "c/character.hpp"

namespace gambol::c {
namespace {

using animation::Transform;

constexpr float hand_spacing = 0.05f;  ///< m from a rope or a cable's handle to each hand.

Transform read_transform(const gambol_transform& transform, const char* name) {
    const float scale = read_at_least_zero(transform.scale, name);
    return {read(transform.translation, name), scale > 0.0f ? scale : 1.0f, read(transform.rotation, name)};
}

gambol_transform transform_to_c(const Transform& transform) {
    return {to_c(transform.translation), transform.scale, to_c(transform.rotation)};
}

animation::Skeleton read_skeleton(std::span<const gambol_joint> joints) {
    animation::Skeleton skeleton;
    for (const gambol_joint& joint : joints) {
        skeleton.names.emplace_back(&given(joint.name, "each joint's name"));
        skeleton.parents.push_back(joint.parent);
        skeleton.rest.push_back(read_transform(joint.rest, "each joint's rest"));
    }
    return joints.empty() ? animation::standard_skeleton() : skeleton;
}

animation::Clip read_clip(const gambol_clip& clip, std::size_t joints) {
    require(clip.frame_count <= max_items / joints, "frame_count", "is too large");
    animation::Clip result{&given(clip.name, "each clip's name"), clip.duration, joints};
    for (const gambol_transform& transform : given(clip.frames, clip.frame_count * joints, "frames")) {
        result.frames.push_back(read_transform(transform, "each frame"));
    }
    return result;
}

std::vector<animation::Assignment> read_assignments(std::span<const gambol_assignment> assignments) {
    std::vector<animation::Assignment> result;
    for (const gambol_assignment& each : assignments) {
        result.push_back({&given(each.key, "each key"), &given(each.name, "each name")});
    }
    return result;
}

struct Rig final : Object {
    static constexpr const char* kind = "a rig";

    void check_count(std::size_t count) const {
        require(count == rig.skeleton.parents.size(), "count", "must be the number of the rig's joints");
    }

    /// Converts the caller's pose to the library's types, and lets `change` edit it.
    void change_pose(const gambol_transform* from, gambol_transform* to, std::size_t count,
                     FunctionRef<void(std::span<Transform> pose, std::span<Transform> spare)> change) {
        check_count(count);
        given(to, count, "the pose");
        // Threads share a rig, so each call takes a scratch buffer from a pool, which grows only when it is empty.
        std::vector<Transform> room;
        if (const std::scoped_lock lock(rooms_lock); !rooms.empty()) {
            room = std::move(rooms.back());
            rooms.pop_back();
        }
        room.resize(2 * count);
        std::ranges::transform(given(from, count, "the pose"), room.begin(),
                               [](const gambol_transform& each) { return read_transform(each, "each transform"); });
        const std::span<Transform> pose = std::span(room).first(count);
        change(pose, std::span(room).last(count));
        std::ranges::transform(pose, to, transform_to_c);
        const std::scoped_lock lock(rooms_lock);
        rooms.push_back(std::move(room));
    }

    animation::Rig rig;
    std::mutex rooms_lock;
    std::vector<std::vector<Transform>> rooms;
};

struct Animator final : Tunable<Filtered<NoSettings>> {
    static constexpr const char* kind = "an animator";

    void copy_from(const Object& other) override { *this = same_kind(*this, other); }

    std::shared_ptr<Rig> rig;
    std::optional<animation::Animator> animator;
    // These serve the IK that is applied to a pose of the game's own.
    animation::FeetState feet;
    animation::HoldsState holds;
};

animation::Hold read_hold(const gambol_hold& hold) {
    return {read(hold.point, "each hold"), read_direction(hold.normal, "each hold", unit_y),
            read_fraction(hold.weight, "each hold's weight"), read_fraction(hold.lift, "each hold's lift")};
}

gambol_hold hold_to_c(const parkour::Limb& limb) {
    return {to_c(limb.point), to_c(limb.normal), limb.weight, limb.lift};
}

animation::Input read_animator_input(const gambol_animator_input& c_input, const QueryFilter& filter) {
    animation::Input input{.pose = read(c_input.pose, "pose"),
                           .velocity = read(c_input.velocity, "velocity"),
                           .grounded = !c_input.airborne,
                           .crouched = c_input.crouched,
                           .state = c_input.state != nullptr ? c_input.state : "",
                           .holds = {{read_hold(c_input.hands[0]), read_hold(c_input.hands[1])},
                                     {read_hold(c_input.feet[0]), read_hold(c_input.feet[1])}},
                           .filter = filter};
    if (c_input.has_progress) {
        input.progress = read_fraction(c_input.progress, "progress");
    }
    if (c_input.has_look_at) {
        input.look_at = read(c_input.look_at, "look_at");
    }
    input.scale = read_at_least_zero(c_input.scale, "scale") > 0.0f ? c_input.scale : input.scale;
    input.fade_time = read_at_least_zero(c_input.fade_time, "fade_time") > 0.0f ? c_input.fade_time : input.fade_time;
    require(c_input.self == 0 || input.filter.ignored.push_back({c_input.self}), "filter.ignored",
            "has no room for self");
    return input;
}

void show_parkour(const Runner& runner, const Placed& placed, gambol_animator_input& input) {
    using parkour::Move;
    const parkour::Limbs limbs = limb_targets(runner.settings, placed.input({}), placed.world(), runner.state);
    std::ranges::transform(limbs.hands, input.hands, hold_to_c);
    std::ranges::transform(limbs.feet, input.feet, hold_to_c);
    const Move move = runner.state.moves.move;
    if (move == Move::mantle || move == Move::vault || move == Move::hop || move == Move::climb_down) {
        input.state = text_of(move);
        input.has_progress = true;
        input.progress = progress(runner.state.moves);
    } else if (move == Move::step_off) {
        input.state = "idle";
    } else if (is_climbing(runner.state)) {
        input.state =
            runner.state.body.mode == character::Mode::hanging || move == Move::catch_ledge ? "hang" : "climb";
    }
}

/// The rig's state for a mode that has one.
const char* state_for(std::string_view mode, const character::State& body) {
    constexpr std::pair<std::string_view, const char*> states[] = {
        {"crouch_slide", "slide"}, {"ladder", "climb"}, {"wall_run", "run"}};
    for (const auto& [name, state] : states) {
        if (name == mode) {
            return state;
        }
    }
    return body.mode == character::Mode::swimming ? "swim" : nullptr;
}

}  // namespace
}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_status gambol_rig_create(const gambol_rig_description* description, gambol_handle* rig) {
    return create<Rig>(rig, "rig", [&](Rig& self) {
        const gambol_rig_description& all = given(description, "description");
        require(std::max({all.joint_count, all.clip_count, all.role_count, all.state_count}) <= max_items, "a count",
                "is too large");
        animation::Skeleton skeleton = read_skeleton(given(all.joints, all.joint_count, "joints"));
        std::vector<animation::Clip> clips;
        for (const gambol_clip& clip : given(all.clips, all.clip_count, "clips")) {
            clips.push_back(read_clip(clip, skeleton.parents.size()));
        }
        self.rig = required(animation::make_rig(std::move(skeleton), clips,
                                                {read_assignments(given(all.roles, all.role_count, "roles")),
                                                 read_assignments(given(all.states, all.state_count, "states"))}));
    });
}

gambol_status gambol_rig_joints(gambol_handle rig, gambol_joint* joints, size_t capacity, size_t* count) {
    return with<Rig>(rig, [&](const Rig& self) {
        const animation::Skeleton& skeleton = self.rig.skeleton;
        Listing<gambol_joint> listing(joints, capacity, count);
        for (std::size_t index = 0; index < skeleton.parents.size(); ++index) {
            const int parent = skeleton.parents[index];
            const Transform& rest = skeleton.rest[index];
            listing.add({skeleton.names[index].c_str(), parent,
                         transform_to_c(parent == animation::no_joint ? combined(skeleton.root, rest) : rest)});
        }
    });
}

gambol_status gambol_rig_role(gambol_handle rig, const char* role, int32_t* joint) {
    return with<Rig>(rig, [&](const Rig& self) {
        given(joint, "joint") = self.rig.humanoid.of(read_choice<animation::Role>(&given(role, "role"), "role"));
    });
}

gambol_status gambol_rig_to_local(gambol_handle rig, const gambol_transform* from, gambol_transform* to, size_t count) {
    return with<Rig>(rig, [&](Rig& self) {
        self.change_pose(from, to, count, [&](std::span<Transform> pose, std::span<Transform> spare) {
            std::ranges::copy(pose, spare.begin());
            animation::to_local_pose(self.rig.skeleton.parents, {}, spare, pose);
        });
    });
}

gambol_status gambol_rig_to_model(gambol_handle rig, const gambol_transform* from, gambol_transform* to, size_t count) {
    return with<Rig>(rig, [&](Rig& self) {
        self.change_pose(from, to, count, [&](std::span<Transform> pose, std::span<Transform> spare) {
            std::ranges::copy(pose, spare.begin());
            animation::to_model_pose(self.rig.skeleton.parents, {}, spare, pose);
        });
    });
}

gambol_status gambol_rig_reach(gambol_handle rig, const char* limb, gambol_vec3 target, float weight,
                               gambol_transform* model, size_t count) {
    return with<Rig>(rig, [&](Rig& self) {
        constexpr std::string_view names[] = {"left_hand", "right_hand", "left_foot", "right_foot"};
        const std::array chains{self.rig.arms[0].chain, self.rig.arms[1].chain, self.rig.legs[0].chain,
                                self.rig.legs[1].chain};
        const animation::Chain& chain = chains[index_among("limb", &given(limb, "limb"), names)];
        const animation::Reach reach{.target = read(target, "target"), .weight = read_fraction(weight, "weight")};
        self.change_pose(model, model, count, [&](std::span<Transform> pose, std::span<Transform> /*spare*/) {
            solve_two_bone(self.rig.skeleton.parents, chain, reach, pose);
        });
    });
}

gambol_status gambol_character_animation(gambol_handle character, gambol_handle world, gambol_animator_input* input) {
    return guarded([&] {
        const Placed placed(character, world);
        const character::State& body = placed.self().body();
        const ActiveMode mode = placed.self().active_mode();
        const BodyId member = placed.input({}).self;
        gambol_animator_input& result = given(input, "input");
        result = {.pose = to_c(visual_pose(body)),
                  .velocity = to_c(own_velocity(body)),
                  .airborne = !is_grounded(body),
                  .crouched = body.crouched,
                  .state = state_for(mode.name, body),
                  .scale = placed.self().body_settings().height / animation::standard_height,
                  .self = (member ? member : body.proxy).value};
        if (mode.hands) {
            const Vec3 apart = right_of(body.pose.rotation) * hand_spacing;
            const gambol_vec3 back = to_c(-forward_of(body.pose.rotation));
            result.hands[0] = {to_c(*mode.hands - apart), back, 1.0f};
            result.hands[1] = {to_c(*mode.hands + apart), back, 1.0f};
        } else if (mode.name == parkour::Parkour::name) {
            show_parkour(*placed.self().runner(), placed, result);
        }
    });
}

gambol_status gambol_animator_create(gambol_handle rig, gambol_handle* animator) {
    return create<Animator>(animator, "animator", [&](Animator& self) {
        self.rig = object_of<Rig>(rig);
        self.animator.emplace(self.rig->rig);
    });
}

gambol_status gambol_animator_reset(gambol_handle animator) {
    return with<Animator>(animator, [&](Animator& self) {
        self.animator->reset();
        self.feet = {};
        self.holds = {};
    });
}

gambol_status gambol_animator_step(gambol_handle animator, gambol_handle world, const gambol_animator_input* input,
                                   float dt, gambol_transform* model, size_t count, gambol_animator_output* output) {
    return with<Animator>(animator, [&](Animator& self) {
        self.rig->check_count(count);
        given(model, count, "model");
        self.animator->step(read_animator_input(given(input, "input"), self.tuning.filter),
                            object_of<WorldObject>(world)->world(), read_at_least_zero(dt, "dt"));
        std::ranges::transform(self.animator->pose(), model, transform_to_c);
        // The name views a whole std::string in the rig, so it is null-terminated.
        give(output, {literal(self.animator->state()), {self.animator->footfalls()[0], self.animator->footfalls()[1]}});
    });
}

gambol_status gambol_animator_fit(gambol_handle animator, gambol_handle world, const gambol_animator_input* input,
                                  bool left_down, bool right_down, float dt, gambol_transform* model, size_t count) {
    return with<Animator>(animator, [&](Animator& self) {
        const std::shared_ptr<WorldObject> scene = object_of<WorldObject>(world);
        const animation::Input converted = read_animator_input(given(input, "input"), self.tuning.filter);
        const float step_time = read_at_least_zero(dt, "dt");
        animation::FeetInput footing{
            .pose = converted.pose, .grounded = converted.grounded, .down = {left_down, right_down}};
        footing.reach *= converted.scale;
        const animation::Rig& rig = self.rig->rig;
        const int hips = rig.humanoid.of(animation::Role::hips);
        self.rig->change_pose(model, model, count, [&](std::span<Transform> pose, std::span<Transform> /*spare*/) {
            place_feet(rig.skeleton.parents, hips, rig.legs, footing, scene->world(), converted.filter, step_time,
                       self.feet, pose);
            place_on_holds(rig.skeleton.parents, hips, rig.arms, rig.legs, converted.pose, converted.holds, step_time,
                           self.holds, pose);
        });
    });
}
