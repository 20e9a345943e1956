#include <gambol/animation/rig.hpp>

#include <algorithm>

#include "animation/branches.hpp"
#include "animation/names.hpp"
#include "animation/postures.hpp"
#include "animation/rigging.hpp"

namespace gambol::animation {
namespace {

constexpr float head_joint_height = 1.56f / standard_height;  ///< Of a usual body's height.
constexpr float ankle_joint_height = 0.08f / standard_height;
constexpr float jaw_height = 0.25f;        ///< Of the head above its joint. What is lower may be a shoulder.
constexpr float least_travel = 0.1f;       ///< m. A clip that ends farther from its start has root motion.
constexpr float swimmer_shoulders = 1.3f;  ///< m above the origin: just at the surface.
constexpr float swimming_speed = 2.0f;     ///< m/s that a swimming clip stands for.
constexpr float least_gait_gap = 1.05f;    ///< A gait must be this many times as fast as the last to join a blend.

/// What each stock state's clip may be called, the likeliest first, without words such as "loop" and "forward".
constexpr std::array<std::string_view, stock_count> clip_names{
    "idle standingidle breathingidle stand standing",
    "walk walking",
    "run running jog jogging",
    "sprint sprinting fastrun",
    "crouchidle crouchingidle crouchedidle idlecrouching crouch crouching",
    "crouchwalk crouchedwalking crouchwalking walkcrouching crouchfwd crouchforward sneak sneaking",
    "jumpup jumprise jumpidle jumploop jump jumping",
    "fall falling fallingidle fallidle jumpidle jumploop",
    "swimidle treadingwater",
    "swim swimming",
    "climb climbing climbingupwall",
    "hang hanging hangidle hangingidle",
    "mantle climbup",
    "climbdown",
    "vault",
    "hop",
    "slide sliding runningslide",
};

/// Lower is better; `npos` for a clip that does not suit.
std::size_t rank_of_clip(std::string_view name, std::string_view suitable) {
    constexpr std::string_view fillers = "loop cycle fwd forward anim mm mf a in place inplace";
    std::size_t best = std::string_view::npos;
    // Each form is tried, so that "Jump_Loop" and "Crouch_Fwd_Loop" can be told from a jump and a crouch.
    std::string whole;
    std::string without_loop;
    std::string bare;
    for (const std::string& word : words_of(name)) {
        const bool is_number = word[0] <= '9';
        whole += is_number ? "" : word;
        without_loop += is_number || word == "loop" ? "" : word;
        bare += is_number || place_among(word, fillers) != std::string_view::npos ? "" : word;
    }
    for (const std::string& form : {whole, without_loop, bare}) {
        best = std::min(best, place_among(form, suitable));
    }
    return best;
}

const Clip* guess_clip(std::span<const Clip> clips, Stock state) {
    const std::string_view suitable = clip_names[static_cast<std::size_t>(state)];
    const auto rank = [&](const Clip& clip) {
        const bool creeps =
            rank_of_clip(clip.name, clip_names[static_cast<std::size_t>(Stock::crouch_walk)]) != std::string_view::npos;
        return state == Stock::crouch_idle && creeps ? std::string_view::npos : rank_of_clip(clip.name, suitable);
    };
    const auto best = std::ranges::min_element(clips, {}, rank);
    return best == clips.end() || rank(*best) == std::string_view::npos ? nullptr : &*best;
}

/// The axis of the file's frame that is nearest to `direction`.
Vec3 nearest_axis(Vec3 direction) {
    const Vec3 size = abs_each(direction);
    const int axis = size.y >= std::max(size.x, size.z) ? 1 : (size.x > size.z ? 0 : 2);
    Vec3 unit;
    unit[axis] = direction[axis] < 0.0f ? -1.0f : 1.0f;
    return unit;
}

Result<void> stand_upright(const Humanoid& humanoid, std::span<const Vec3> outline, Skeleton& skeleton) {
    const std::vector<Transform> rest = rest_pose(skeleton);
    const auto at = [&](Role role) { return rest[humanoid.of(role)].translation; };
    const Vec3 ankles = mix(at(Role::left_foot), at(Role::right_foot), 0.5f);
    const Vec3 up = nearest_axis(at(Role::head) - ankles);
    const Vec3 right = normalized(flatten(at(Role::right_upper_leg) - at(Role::left_upper_leg), up));
    float height = dot(at(Role::head) - ankles, up) / (head_joint_height - ankle_joint_height);
    float floor = dot(ankles, up) - ankle_joint_height * height;
    if (!outline.empty()) {
        const auto [lowest, highest] = std::ranges::minmax(outline, {}, [&](Vec3 point) { return dot(point, up); });
        floor = dot(lowest, up);
        height = dot(highest, up) - floor;
    }
    const float scale = standard_height / height;
    if (right == Vec3{} || !std::isfinite(scale) || scale <= 0.0f) {
        return field_error("joints",
                           "must make a body that stands at rest, with its legs apart and its head above them");
    }
    const Quat turn = inverse(from_axes(right, up, cross(right, up)));
    const Vec3 hips = mix(at(Role::left_upper_leg), at(Role::right_upper_leg), 0.5f);
    const Vec3 origin = flatten(hips, up) + up * floor;
    skeleton.root = combined({rotate(turn, origin) * -scale, scale, turn}, skeleton.root);
    return {};
}

Result<void> find_limbs(Rig& rig) {
    const std::vector<Transform> rest = rest_pose(rig.skeleton);
    for (std::size_t side = 0; side < 2; ++side) {
        const auto joint = [&](Role role) { return rig.humanoid.of(role, side); };
        const auto chain = [&](Role upper, Role middle, Role end, Vec3 bend) {
            return Chain{joint(upper), joint(middle), joint(end), unrotate(rest[joint(upper)].rotation, bend)};
        };
        rig.legs[side] = measure_leg(chain(Role::left_upper_leg, Role::left_lower_leg, Role::left_foot, -unit_z),
                                     joint(Role::left_toe), rest);
        // At rest, in a T-pose or an A-pose, the fingers go on from the forearm and the palm faces down or inward.
        const Transform& hand = rest[joint(Role::left_hand)];
        const Quat palm = look_rotation(hand.translation - rest[joint(Role::left_lower_arm)].translation,
                                        unit_y + unit_x * side_signs[side]);
        rig.arms[side] = {chain(Role::left_upper_arm, Role::left_lower_arm, Role::left_hand, unit_z),
                          inverse(palm) * hand.rotation};
        if (!(length_of(rig.legs[side].chain, rest) > 0.0f && length_of(rig.arms[side].chain, rest) > 0.0f)) {
            return field_error("joints", "must make arms and legs that have a length");
        }
    }
    rig.gaze = unrotate(rest[rig.humanoid.of(Role::head)].rotation, -unit_z);
    return {};
}

/// Fits a sphere to the points of `outline` that are above the jaw. `to_rig` takes them to the rig's frame.
void measure_head(std::span<const Vec3> outline, const Transform& to_rig, Rig& rig) {
    const Transform joint = rest_pose(rig.skeleton)[rig.humanoid.of(Role::head)];
    const float height = std::max(standard_height - joint.translation.y, 0.0f);
    Aabb bounds = empty_aabb;
    for (const Vec3 point : outline) {
        if (const Vec3 offset = transformed(to_rig, point) - joint.translation;
            offset.y > jaw_height * height && length(flatten(offset, unit_y)) < height) {
            bounds = merged(bounds, offset);
        }
    }
    const bool is_measured = bounds.min.y <= bounds.max.y;
    const Vec3 size = is_measured ? bounds.max - bounds.min : splat(height);
    const Vec3 middle = is_measured ? flatten(mix(bounds.min, bounds.max, 0.5f), unit_y) : Vec3{};
    rig.head_center = transformed(inverted(joint), joint.translation + middle + unit_y * (0.5f * height));
    rig.head_radius = 0.5f * std::max(size.x, size.z);
}

/// Gives a rig its clips and what it plays.
class ClipChooser {
public:
    ClipChooser(std::span<const Clip> clips, const RigMap& map, Rig& rig)
        : clips_(clips), map_(map), rig_(rig), base_(rig.skeleton.rest) {}

    Result<void> choose() {
        for (std::size_t index = 0; index < stock_count; ++index) {
            if (Result<void> done = add_stock(static_cast<Stock>(index)); !done) {
                return done;
            }
        }
        // A rig that has a run of its own sprints with that, so as to keep its style.
        if (is_posed(Stock::sprint) && !is_posed(Stock::run)) {
            gaits_[static_cast<std::size_t>(Stock::sprint)].speed = 0.0f;
        }
        add_playable({Stock::idle, Stock::walk, Stock::run, Stock::sprint});
        add_playable({Stock::crouch_idle, Stock::crouch_walk});
        add_playable({Stock::swim_idle, Stock::swim});
        for (const Stock state : {Stock::jump, Stock::fall, Stock::climb, Stock::hang, Stock::mantle, Stock::climb_down,
                                  Stock::vault, Stock::hop, Stock::slide}) {
            add_playable({state});
        }
        for (const Assignment& given : map_.clips) {
            if (std::ranges::count(stock_states(), given.key) == 0 && !given.name.empty()) {
                const Result<const Clip*> clip = named(given);
                if (!clip) {
                    return clip.error();
                }
                add_own(**clip, false);
                rig_.playables.push_back({given.key, {{rig_.clips.size() - 1}}, is_loop(rig_.clips.back())});
            }
        }
        return {};
    }

private:
    [[nodiscard]] bool is_posed(Stock state) const { return rig_.clips[static_cast<std::size_t>(state)].name.empty(); }

    /// Null for an empty name.
    [[nodiscard]] Result<const Clip*> named(const Assignment& given) const {
        const auto found = std::ranges::find(clips_, given.name, &Clip::name);
        if (given.name.empty() || found != clips_.end()) {
            return given.name.empty() ? nullptr : &*found;
        }
        std::vector<std::string> names;
        std::ranges::transform(clips_, std::back_inserter(names), &Clip::name);
        return field_error("clips." + given.key,
                           "is " + some_names({given.name}) + ", which is no clip; the clips are " + some_names(names));
    }

    [[nodiscard]] Vec3 place_in(const Clip& clip, float time, Role role) const {
        std::vector<Transform> local(clip.joints);
        std::vector<Transform> model(clip.joints);
        sample(clip, time, local);
        to_model_pose(rig_.skeleton.parents, rig_.skeleton.root, local, model);
        return model[rig_.humanoid.of(role)].translation;
    }

    /// With `climbs`, it is the controller that raises the body and not the clip.
    void add_own(const Clip& source, bool climbs) {
        Clip& clip = rig_.clips.emplace_back(source);
        const Vec3 travel = place_in(clip, clip.duration, Role::hips) - place_in(clip, 0.0f, Role::hips);
        if (length(climbs ? travel : flatten(travel, unit_y)) > least_travel) {
            extract_root_motion(rig_.skeleton, rig_.humanoid.of(Role::hips), {.rise = climbs}, clip);
        }
    }

    /// Some tools put a swimmer's origin at the surface, and some at the feet.
    void float_at_surface(Clip& clip) const {
        const Skeleton& skeleton = rig_.skeleton;
        const Vec3 rise = unit_y * (swimmer_shoulders - place_in(clip, 0.0f, Role::left_upper_arm).y);
        for (std::size_t at = 0; at < clip.frames.size(); ++at) {
            if (skeleton.parents[at % clip.joints] == no_joint) {
                clip.frames[at].translation += unrotate(skeleton.root.rotation, rise) / skeleton.root.scale;
            }
        }
    }

    /// Clips that are posed by IK take their fingers from the rig's own idle, unless their palms are to lie flat.
    void relax_fingers(const Clip& idle) {
        for (const Arm& arm : rig_.arms) {
            for (int joint = end_of_branch(rig_.skeleton.parents, arm.chain.end) - 1; joint > arm.chain.end; --joint) {
                base_[joint] = idle.frames[joint];
            }
        }
    }

    Result<void> add_stock(Stock state) {
        const auto index = static_cast<std::size_t>(state);
        const auto given = std::ranges::find(map_.clips, stock_states()[index], &Assignment::key);
        const Result<const Clip*> own = given == map_.clips.end() ? guess_clip(clips_, state) : named(*given);
        if (!own) {
            return own.error();
        }
        const bool strides = (state >= Stock::walk && state <= Stock::sprint) || state == Stock::crouch_walk;
        const bool holds = state >= Stock::climb && state <= Stock::hop;
        std::optional<Gait> gait = Gait{index};
        if (*own != nullptr) {
            add_own(**own, holds);
            gait = strides ? measure_gait(rig_.skeleton, rig_.legs, rig_.clips, index) : gait;
            if (!gait && given != map_.clips.end()) {
                return field_error("clips." + given->key, "must be a loop of up to eight steps that go forward");
            }
        }
        if (*own == nullptr || !gait) {
            rig_.clips.resize(index);
            rig_.clips.push_back(pose_stock_clip(rig_, holds ? rig_.skeleton.rest : base_, state));
            gait = strides ? measure_gait(rig_.skeleton, rig_.legs, rig_.clips, index) : gait;
        } else if (state == Stock::idle) {
            relax_fingers(**own);
        } else if (state == Stock::swim_idle || state == Stock::swim) {
            float_at_surface(rig_.clips.back());
        }
        if (state == Stock::swim) {
            gait = Gait{index, swimming_speed, swimming_speed * rig_.clips.back().duration};
        }
        gaits_[index] = gait.value_or(Gait{index});
        return {};
    }

    void add_playable(std::initializer_list<Stock> states) {
        const auto first = static_cast<std::size_t>(*states.begin());
        Playable playable{std::string(stock_states()[first]), {}, states.size() > 1 || is_loop(rig_.clips[first])};
        for (const Stock state : states) {
            const Gait& gait = gaits_[static_cast<std::size_t>(state)];
            if (playable.gaits.empty() || gait.speed > least_gait_gap * playable.gaits.back().speed) {
                playable.gaits.push_back(gait);
            }
        }
        rig_.playables.push_back(std::move(playable));
    }

    std::span<const Clip> clips_;
    const RigMap& map_;
    Rig& rig_;
    std::vector<Transform> base_;
    std::array<Gait, stock_count> gaits_{};
};

}  // namespace

Names stock_states() {
    static constexpr std::array<std::string_view, stock_count> names{
        "idle", "walk",  "run",  "sprint", "crouch_idle", "crouch_walk", "jump", "fall", "swim_idle",
        "swim", "climb", "hang", "mantle", "climb_down",  "vault",       "hop",  "slide"};
    return names;
}

Result<Rig> make_rig(Skeleton skeleton, std::span<const Clip> clips, const RigMap& map, std::span<const Vec3> outline) {
    const Result<Humanoid> humanoid = find_humanoid(skeleton, map.joints);
    if (!humanoid) {
        return humanoid.error();
    }
    if (map.clips.size() > max_states) {
        return field_error("clips", "has more than the limit of " + std::to_string(max_states) + " states");
    }
    Rig rig{std::move(skeleton), *humanoid};
    const Transform given_root = rig.skeleton.root;
    Result<void> done = stand_upright(rig.humanoid, outline, rig.skeleton);
    measure_head(outline, combined(rig.skeleton.root, inverted(given_root)), rig);
    for (const Clip& clip : clips) {
        done = done ? validate(clip, rig.skeleton) : done;
    }
    done = done ? find_limbs(rig) : done;
    done = done ? ClipChooser(clips, map, rig).choose() : done;
    return done ? Result<Rig>(std::move(rig)) : done.error();
}

}  // namespace gambol::animation
