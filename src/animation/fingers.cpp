#include <gambol/animation/fingers.hpp>

#include <algorithm>

#include <gambol/world/queries.hpp>

#include "animation/branches.hpp"
#include "animation/names.hpp"
#include "animation/postures.hpp"
#include "animation/rigging.hpp"

namespace gambol::animation {
namespace {

constexpr std::array<float, finger_joints> thumb_angles{radians(45.0f), radians(45.0f), radians(60.0f)};
constexpr std::array<float, finger_joints> finger_angles{radians(85.0f), radians(100.0f), radians(65.0f)};
constexpr float thumb_opposition = 0.9f;     ///< How far the thumb goes across the palm, for each metre out from it.
constexpr float last_bone_fraction = 0.85f;  ///< Of the bone before it. No joint marks the tip.
constexpr float palm_fraction = 0.16f;       ///< Of the arm's length: the palm's, in a hand with no fingers.

// Fractions of the palm's length, from the wrist to the knuckles.
constexpr float palm_middle = 0.7f;
constexpr float finger_thickness = 0.11f;
constexpr float palm_thickness = 0.2f;
constexpr float longest_seating = 3.0f;

constexpr float pointing_turn = radians(45.0f);  ///< A hand that must turn farther than this came fingers first.
constexpr float widest_seating_turn = radians(80.0f);
constexpr float finger_sink = 0.001f;        ///< m by which a finger may press into what it holds.
constexpr float finger_probe_range = 0.05f;  ///< m within which a bone measures its distance from the body.
constexpr int most_advances = 96;            ///< A finger that runs out of them stops short, never inside.
constexpr float freeing_step = 0.05f;        ///< Of a curl.
constexpr int backward_steps = 4;            ///< By which a finger can bend back from open.

/// The finger that a joint belongs to by its name; `finger_count` for none.
std::size_t finger_named(std::string_view name) {
    constexpr std::array<std::string_view, finger_count> names{"thumb", "index", "middle mid", "ring", "pinky little"};
    const std::vector<std::string> words = words_of(name);
    for (std::size_t at = 0; at < words.size(); ++at) {
        for (std::size_t finger = 0; finger < finger_count; ++finger) {
            // 3ds Max numbers them: "Finger1" is the index finger, and "Finger11" its second joint.
            const bool numbered =
                at > 0 && words[at - 1] == "finger" && words[at][0] == static_cast<char>('0' + finger);
            if (numbered || place_among(words[at], names[finger]) != std::string_view::npos) {
                const bool in_palm = finger != 0 && std::ranges::count(words, "metacarpal") > 0;
                return in_palm ? finger_count : finger;
            }
        }
    }
    return finger_count;
}

/// Gives each finger its joints, and returns how many each has.
std::array<std::size_t, finger_count> find_fingers(const Skeleton& skeleton, int wrist, Hand& hand) {
    std::array<std::size_t, finger_count> found{};
    for (int joint = wrist + 1; joint < end_of_branch(skeleton.parents, wrist); ++joint) {
        const std::size_t finger = finger_named(skeleton.names[joint]);
        if (finger == finger_count || found[finger] == finger_joints) {
            continue;
        }
        std::array<int, finger_joints>& joints = hand.fingers[finger].joints;
        if (found[finger] == 0 || hangs_from(skeleton.parents, joint, joints[found[finger] - 1])) {
            joints[found[finger]++] = joint;
        }
    }
    return found;
}

/// The held body alone, as the hand sees it.
class HeldSurface {
public:
    HeldSurface(const Grasp& grasp, const World& world) : world_(world), body_(grasp.held), hand_(grasp.pose) {
        // The hand is taken to where it is on the body as the world has it.
        if (const std::optional<Collider> body = grasp.held_pose ? world.find(body_) : std::nullopt) {
            hand_ = {to_world(body->pose, to_local(*grasp.held_pose, grasp.pose.position)),
                     body->pose.rotation * inverse(grasp.held_pose->rotation) * grasp.pose.rotation};
        }
    }

    struct Nearest {
        float gap = 0.0f;  ///< m; negative inside.
        Vec3 normal{};     ///< Out of the body, in the hand's frame.
    };

    /// For a capsule in the hand's frame. Empty if the body is farther than `sight` metres from it.
    [[nodiscard]] std::optional<Nearest> nearest(const Capsule& capsule, float sight) const {
        const QueryFilter only_held{
            .accept = [](const Collider& other, const void* id) { return other.id == *static_cast<const BodyId*>(id); },
            .context = &body_};
        const Capsule widened{rotate(hand_.rotation, capsule.a), rotate(hand_.rotation, capsule.b),
                              capsule.radius + sight};
        const std::optional<Overlap> found = deepest_overlap(world_, hand_.position, widened, only_held);
        return found ? std::optional<Nearest>({sight - found->depth, unrotate(hand_.rotation, found->normal)})
                     : std::nullopt;
    }

private:
    const World& world_;
    BodyId body_;
    Pose hand_;
};

/// Closes one finger by conservative advancement: no bone moves farther than its distance from the body.
class FingerCloser {
public:
    FingerCloser(const Finger& finger, float radius, const HeldSurface& surface)
        : finger_(finger), radius_(radius), surface_(surface) {}

    [[nodiscard]] Curls close(const Curls& limits) const {
        if (least_gap({}) < -finger_sink) {
            return nearest_free_curls();
        }
        Curls curls{};
        std::size_t first_free = 0;
        float fraction = 0.0f;
        for (int advance = 0; advance < most_advances && first_free < finger_joints && fraction < 1.0f; ++advance) {
            const FingerPoints points = finger_points(finger_, curls);
            float step = 1.0f - fraction;
            for (std::size_t bone = first_free, moving = first_free; bone < finger_joints; ++bone) {
                const float room = gap(points, bone);
                const float speed = fastest_point(moving, bone, limits);
                first_free = room <= 0.0f ? bone + 1 : first_free;
                step = room > 0.0f && speed > 0.0f ? std::min(step, (room + finger_sink) / speed) : step;
            }
            fraction += step;
            for (std::size_t joint = first_free; joint < finger_joints; ++joint) {
                curls[joint] = limits[joint] * fraction;
            }
        }
        return curls;
    }

private:
    /// m
    [[nodiscard]] float gap(const FingerPoints& points, std::size_t bone) const {
        const auto nearest = surface_.nearest({points[bone], points[bone + 1], radius_}, finger_probe_range);
        return nearest ? nearest->gap : finger_probe_range;
    }

    [[nodiscard]] float least_gap(const Curls& curls) const {
        const FingerPoints points = finger_points(finger_, curls);
        return std::min({gap(points, 0), gap(points, 1), gap(points, 2)});
    }

    /// m that any point of `bone` can travel as the joints from `first` on go from open to their limits.
    [[nodiscard]] float fastest_point(std::size_t first, std::size_t bone, const Curls& limits) const {
        float lever = 0.0f;
        float travel = 0.0f;
        for (std::size_t joint = bone + 1; joint-- > first;) {
            lever += length(finger_.points[joint + 1] - finger_.points[joint]);
            travel += lever * std::abs(finger_.angles[joint] * limits[joint]);
        }
        return travel;
    }

    /// Bent back if that is enough, and otherwise curled. If nothing frees the finger, the shallowest.
    [[nodiscard]] Curls nearest_free_curls() const {
        Curls best{};
        float best_gap = least_gap(best);
        const int steps = backward_steps + static_cast<int>(1.0f / freeing_step);
        for (int step = 1; step <= steps && best_gap < -finger_sink; ++step) {
            const float curl =
                freeing_step * static_cast<float>(step <= backward_steps ? -step : step - backward_steps);
            const Curls tried = curl < 0.0f ? Curls{2.0f * curl, 0.0f, 0.0f} : Curls{curl, curl, curl};
            if (const float room = least_gap(tried); room > best_gap + finger_sink || room >= -finger_sink) {
                best = tried;
                best_gap = room;
            }
        }
        return best;
    }

    const Finger& finger_;
    float radius_;
    const HeldSurface& surface_;
};

}  // namespace

Hand measure_hand(const Skeleton& skeleton, const Arm& arm, std::size_t side) {
    const std::vector<Transform> rest = rest_pose(skeleton);
    const Transform& wrist = rest[arm.chain.end];
    // `Arm::grip` has the palm down. A quarter turn brings the thumb up.
    const Quat joint_in_hand = from_axis_angle(unit_z, -0.5f * pi * side_signs[side]) * arm.grip;
    const Quat to_hand = joint_in_hand * inverse(wrist.rotation);
    const auto from_wrist = [&](int joint) { return rotate(to_hand, rest[joint].translation - wrist.translation); };

    Hand hand{.palm_normal = unit_x * -side_signs[side]};
    const std::array<std::size_t, finger_count> found = find_fingers(skeleton, arm.chain.end, hand);
    const int knuckle = hand.fingers[found[2] > 0 ? 2 : 1].joints[0];
    const float palm = knuckle == no_joint ? palm_fraction * length_of(arm.chain, rest) : length(from_wrist(knuckle));
    hand.finger_radius = finger_thickness * palm;
    hand.palm_radius = palm_thickness * palm;
    hand.wrist = {unit_z * (palm_middle * palm), 1.0f, joint_in_hand};

    for (std::size_t index = 0; index < finger_count; ++index) {
        Finger& finger = hand.fingers[index];
        Vec3 bone;
        Vec3 point = hand.wrist.translation;
        for (std::size_t joint = 0; joint < found[index]; ++joint) {
            bone = hand.wrist.translation + from_wrist(finger.joints[joint]) - point;
            finger.points[joint] = point += bone;
            finger.angles[joint] = (index == 0 ? thumb_angles : finger_angles)[joint];
        }
        std::fill(finger.points.begin() + static_cast<std::ptrdiff_t>(found[index]), finger.points.end(),
                  point + bone * last_bone_fraction);
        const Vec3 toward = hand.palm_normal - unit_y * (index == 0 ? thumb_opposition : 0.0f);
        finger.axis = normalized(cross(finger.points.back() - finger.points.front(), toward), unit_y);
    }
    return hand;
}

Hand scaled(Hand hand, float factor) {
    for (Finger& finger : hand.fingers) {
        for (Vec3& point : finger.points) {
            point *= factor;
        }
    }
    hand.finger_radius *= factor;
    hand.palm_radius *= factor;
    hand.wrist.translation *= factor;
    return hand;
}

FingerPoints finger_points(const Finger& finger, const Curls& curls) {
    FingerPoints points{finger.points.front()};
    float angle = 0.0f;
    for (std::size_t joint = 0; joint < finger_joints; ++joint) {
        angle += finger.angles[joint] * curls[joint];
        points[joint + 1] = points[joint] + rotate(from_axis_angle(finger.axis, angle),
                                                   finger.points[joint + 1] - finger.points[joint]);
    }
    return points;
}

Pose seat_palm(const Hand& hand, const Grasp& grasp, const World& world) {
    if (!grasp.held || grasp.authored) {
        return grasp.pose;
    }
    const float sight = longest_seating * hand.palm_radius / palm_thickness;
    const HeldSurface surface(grasp, world);
    const auto nearest = surface.nearest({.radius = hand.palm_radius}, sight);
    if (!nearest) {
        return grasp.pose;
    }
    const Vec3 palm = nearest->normal * -nearest->gap;
    const Vec3 facing = to_rotation_vector(rotation_between(hand.palm_normal, -nearest->normal));
    Quat turn = from_rotation_vector(clamp_length(facing, widest_seating_turn));

    // Fingers that would lie along a rung or an edge turn up to where the surface falls away, and so go round it.
    const auto fall_toward = [&](Vec3 way) {
        const Vec3 point = palm + normalized(flatten(way, nearest->normal)) * (sight / longest_seating);
        const auto there = surface.nearest({point, point, hand.palm_radius}, sight);
        return there ? there->gap : sight;
    };
    if (length(facing) > pointing_turn && fall_toward(up_of(turn)) > fall_toward(forward_of(turn)) + hand.palm_radius) {
        turn = from_axis_angle(nearest->normal, signed_angle(forward_of(turn), up_of(turn), nearest->normal)) * turn;
    }
    return {to_world(grasp.pose, palm), grasp.pose.rotation * turn};
}

FingerPose close_fingers(const Hand& hand, const Grasp& grasp, const World& world) {
    if (!grasp.held || grasp.authored) {
        return grasp.authored.value_or(grasp.curls);
    }
    const HeldSurface surface(grasp, world);
    FingerPose pose{};
    for (std::size_t index = 0; index < finger_count; ++index) {
        if (const Finger& finger = hand.fingers[index]; finger.points.front() != finger.points.back()) {
            pose[index] = FingerCloser(finger, hand.finger_radius, surface).close(grasp.curls[index]);
        }
    }
    return pose;
}

void curl_fingers(Parents parents, const Hand& hand, const FingerPose& pose, Quat rotation,
                  std::span<Transform> model) {
    for (std::size_t index = 0; index < finger_count; ++index) {
        const Finger& finger = hand.fingers[index];
        const Vec3 axis = rotate(rotation, finger.axis);
        for (std::size_t joint = 0; joint < finger_joints && finger.joints[joint] != no_joint; ++joint) {
            turn_branch(parents, finger.joints[joint], from_axis_angle(axis, finger.angles[joint] * pose[index][joint]),
                        model);
        }
    }
}

}  // namespace gambol::animation
