#include <gambol/animation/humanoid.hpp>

#include <algorithm>

#include "animation/names.hpp"
#include "animation/rigging.hpp"

namespace gambol::animation {
namespace {

enum class BodySide : std::uint8_t { middle, left, right };

/// A joint's name, without what differs between tools.
struct JointName {
    std::string part{};
    BodySide side = BodySide::middle;
    bool is_mechanism = false;  ///< One of Rigify's that move no skin.
};

JointName read_joint_name(std::string_view name) {
    constexpr std::string_view tool_words = "def org mch mixamorig bip biped j c cc base b bone jnt joint character";
    JointName result;
    for (const std::string& word : words_of(name)) {
        result.is_mechanism = result.is_mechanism || word == "org" || word == "mch";
        if (word == "l" || word == "left") {
            result.side = BodySide::left;
        } else if (word == "r" || word == "right") {
            result.side = BodySide::right;
        } else if ((word[0] > '9' && place_among(word, tool_words) == std::string_view::npos) ||
                   (word == "base" && !result.part.empty())) {
            result.part += word;
        }
    }
    return result;
}

/// A pair of roles, from the body outward.
struct LimbPart {
    Role left;
    std::optional<Role> hangs_from;
    std::string_view names;  ///< The likeliest first.
};

constexpr std::array limb_parts{
    LimbPart{Role::left_upper_arm, {}, "upperarm armupper uparm arm shoulder"},
    LimbPart{Role::left_lower_arm, Role::left_upper_arm, "lowerarm forearm armlower elbow"},
    LimbPart{Role::left_hand, Role::left_lower_arm, "wrist hand palm"},
    LimbPart{Role::left_upper_leg, {}, "upperleg thigh upleg legupper hip leg"},
    LimbPart{Role::left_lower_leg, Role::left_upper_leg, "lowerleg shin calf leglower knee leg"},
    LimbPart{Role::left_foot, Role::left_lower_leg, "foot ankle"},
    LimbPart{Role::left_toe, Role::left_foot, "toebase toe toes ball"},
};

class RoleFinder {
public:
    explicit RoleFinder(const Skeleton& skeleton) : skeleton_(skeleton), parents_(skeleton.parents) {
        found.joints.fill(no_joint);
        std::ranges::transform(skeleton.names, std::back_inserter(names_), read_joint_name);
    }

    Result<void> take(const Assignment& given) {
        const Names roles = choice_names(Role{});
        const auto role = std::ranges::find(roles, given.key);
        if (role == roles.end()) {
            return field_error("joints." + given.key,
                               "is not a role; the roles are " + some_names({roles.begin(), roles.end()}));
        }
        int& joint = found.joints[role - roles.begin()] = find_joint(skeleton_, given.name);
        if (joint == no_joint) {
            return field_error("joints." + given.key, "is " + some_names({given.name}) +
                                                          ", which is no joint; the joints are " +
                                                          some_names(skeleton_.names));
        }
        return {};
    }

    Result<void> find_limbs() {
        for (const LimbPart& part : limb_parts) {
            for (std::size_t side = 0; side < 2; ++side) {
                const auto role = static_cast<Role>(static_cast<std::size_t>(part.left) + side);
                const int above = part.hangs_from ? found.of(*part.hangs_from, side) : no_joint;
                const int guess = best_match(part.names, side == 0 ? BodySide::left : BodySide::right, above);
                if (part.left == Role::left_toe && guess == no_joint && found.of(role) == no_joint) {
                    continue;
                }
                if (Result<void> done = settle(role, guess, above); !done) {
                    return done;
                }
            }
        }
        return {};
    }

    /// Tools disagree on the names of the trunk, so it is found from where the limbs meet.
    Result<void> find_trunk() {
        const int chest = meeting_of(found.of(Role::left_upper_arm), found.of(Role::right_upper_arm));
        const int pelvis = meeting_of(found.of(Role::left_upper_leg), found.of(Role::right_upper_leg));
        if (Result<void> done = settle(Role::hips, meeting_of(chest, pelvis), no_joint); !done) {
            return done;
        }
        const int hips = found.of(Role::hips);
        int spine = hangs_from(parents_, chest, hips) ? chest : no_joint;
        while (spine != no_joint && parents_[spine] != hips) {
            spine = parents_[spine];
        }
        int head = best_match("head", BodySide::middle, hips);
        // Rigify's own head is the last joint of its spine.
        for (int joint = std::max(chest, 0) + 1, named = head; named == no_joint && joint < std::ssize(names_);
             ++joint) {
            head = names_[joint].part == "spine" && hangs_from(parents_, joint, chest) ? joint : head;
        }
        Result<void> done = settle(Role::spine, spine, hips);
        done = done ? settle(Role::head, head, hips) : done;
        for (const Role limb :
             {Role::left_upper_arm, Role::right_upper_arm, Role::left_upper_leg, Role::right_upper_leg}) {
            done = done ? settle(limb, no_joint, hips) : done;
        }
        return done;
    }

    Humanoid found;

private:
    [[nodiscard]] int best_match(std::string_view parts, BodySide side, int above) const {
        int best = no_joint;
        std::pair best_rank{true, std::string_view::npos};
        for (int joint = 0; joint < std::ssize(names_); ++joint) {
            const JointName& name = names_[joint];
            const std::pair rank{name.is_mechanism, place_among(name.part, parts)};
            if (name.side == side && rank.second != std::string_view::npos && rank < best_rank &&
                (above == no_joint || hangs_from(parents_, joint, above))) {
                best = joint;
                best_rank = rank;
            }
        }
        return best;
    }

    [[nodiscard]] int meeting_of(int first, int second) const {
        while (first != second) {
            int& later = first > second ? first : second;
            later = parents_[later];
        }
        return first;
    }

    /// Gives the role its guess unless it has a joint, and checks that this hangs from `above`.
    Result<void> settle(Role role, int guess, int above) {
        const std::string name(choice_names(role)[static_cast<std::size_t>(role)]);
        int& joint = found.joints[static_cast<std::size_t>(role)];
        joint = joint == no_joint ? guess : joint;
        if (joint == no_joint) {
            return Error{"no joint was found for " + name + "; name one in the rig map, as " + name +
                             " = \"...\" under [joints]; the joints are " + some_names(skeleton_.names),
                         "joints." + name};
        }
        if (above != no_joint && !hangs_from(parents_, joint, above)) {
            return field_error("joints." + name, "is " + some_names({skeleton_.names[joint]}) +
                                                     ", but must be a joint that hangs from " +
                                                     some_names({skeleton_.names[above]}));
        }
        return {};
    }

    const Skeleton& skeleton_;
    Parents parents_;
    std::vector<JointName> names_;
};

}  // namespace

Names choice_names(Role /*role*/) {
    static constexpr std::array<std::string_view, role_count> names{"hips",
                                                                    "spine",
                                                                    "head",
                                                                    "left_upper_arm",
                                                                    "right_upper_arm",
                                                                    "left_lower_arm",
                                                                    "right_lower_arm",
                                                                    "left_hand",
                                                                    "right_hand",
                                                                    "left_upper_leg",
                                                                    "right_upper_leg",
                                                                    "left_lower_leg",
                                                                    "right_lower_leg",
                                                                    "left_foot",
                                                                    "right_foot",
                                                                    "left_toe",
                                                                    "right_toe"};
    return names;
}

Result<Humanoid> find_humanoid(const Skeleton& skeleton, std::span<const Assignment> given) {
    Result<void> done = validate(skeleton);
    RoleFinder finder(skeleton);
    for (const Assignment& each : given) {
        done = done ? finder.take(each) : done;
    }
    done = done ? finder.find_limbs() : done;
    done = done ? finder.find_trunk() : done;
    return done ? Result<Humanoid>(finder.found) : done.error();
}

}  // namespace gambol::animation
