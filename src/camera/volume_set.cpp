#include <gambol/camera/volume_set.hpp>

#include <algorithm>
#include <map>

#include "world/boxes.hpp"
#include "world/bvh.hpp"

namespace gambol::camera {
namespace {

/// An id is a serial number above the index of a slot.
std::uint32_t slot_of(VolumeId id) { return static_cast<std::uint32_t>(id.value); }

Aabb box_in_parent(const Volume& volume) {
    Aabb box{volume.size * -0.5f, volume.size * 0.5f};
    for (const ActivationShape& shape : volume.activation_shapes) {
        const Aabb own = grown({shape.size * -0.5f, shape.size * 0.5f}, shape.radius);
        box = merged(box, moved(rotated(own, shape.rotation), shape.center));
    }
    return enclosing_aabb(to_world({volume.center, volume.rotation}, box));
}

std::optional<Pose> pose_of(BodyId parent, const Parents& parents) {
    for (const ParentPose& given : parents.poses) {
        if (given.body == parent) {
            return is_finite(given.pose) ? std::optional(given.pose) : std::nullopt;
        }
    }
    const std::optional<Collider> body = parents.world != nullptr ? parents.world->find(parent) : std::nullopt;
    return body ? std::optional(body->pose) : std::nullopt;
}

Pose pose_in(const Pose& parent, const Volume& volume) {
    return {to_world(parent, to_vec3(volume.center)), parent.rotation * volume.rotation};
}

Result<void> check_placeable(const Volume& volume) {
    if (!volume.parent_name.empty() && !volume.parent) {
        return field_error("parent", "is \"" + volume.parent_name + "\", but the camera volume \"" + volume.name +
                                         "\" has not been attached to that body");
    }
    return validate(volume);
}

}  // namespace

struct VolumeSet::Contents {
    struct Slot {
        VolumeId id{};  ///< Null while the slot is free.
        Bvh::Leaf leaf = 0;
        Volume volume{};
    };

    /// The volumes of one parent, in its frame, so that its moving costs nothing.
    struct ParentTree {
        Bvh tree{};
        std::size_t size = 0;
    };

    std::vector<Slot> slots;
    std::vector<std::uint32_t> free_slots;
    std::map<BodyId, ParentTree> trees;
    std::uint64_t added = 0;

    [[nodiscard]] Slot* slot(VolumeId id) {
        return id && slot_of(id) < slots.size() && slots[slot_of(id)].id == id ? &slots[slot_of(id)] : nullptr;
    }

    void link(Slot& linked) {
        ParentTree& group = trees[linked.volume.parent];
        linked.leaf = group.tree.insert(box_in_parent(linked.volume), slot_of(linked.id));
        ++group.size;
    }

    void unlink(const Slot& linked) {
        const auto group = trees.find(linked.volume.parent);
        group->second.tree.remove(linked.leaf);
        if (--group->second.size == 0) {
            trees.erase(group);
        }
    }

    VolumeId add(Volume volume) {
        if (free_slots.empty()) {
            free_slots.push_back(static_cast<std::uint32_t>(slots.size()));
            slots.emplace_back();
        }
        Slot& taken = slots[free_slots.back()];
        taken = {.id = {++added << 32U | free_slots.back()}, .volume = std::move(volume)};
        free_slots.pop_back();
        link(taken);
        return taken.id;
    }

    void replace(Slot& changed, Volume volume) {
        unlink(changed);
        changed.volume = std::move(volume);
        link(changed);
    }
};

VolumeSet::VolumeSet() : contents_(std::make_unique<Contents>()) {}
VolumeSet::VolumeSet(const VolumeSet& other) : contents_(std::make_unique<Contents>(*other.contents_)) {}
VolumeSet::VolumeSet(VolumeSet&& other) noexcept = default;
VolumeSet& VolumeSet::operator=(const VolumeSet& other) { return *this = VolumeSet(other); }
VolumeSet& VolumeSet::operator=(VolumeSet&& other) noexcept = default;
VolumeSet::~VolumeSet() = default;

Result<VolumeId> VolumeSet::add(Volume volume) {
    if (const Result<void> valid = check_placeable(volume); !valid) {
        return valid.error();
    }
    return contents_->add(std::move(volume));
}

Result<void> VolumeSet::replace(VolumeId id, Volume volume) {
    Contents::Slot* slot = contents_->slot(id);
    if (slot == nullptr) {
        return Error{"the camera volume to replace is not in the set"};
    }
    Result<void> valid = check_placeable(volume);
    if (valid) {
        contents_->replace(*slot, std::move(volume));
    }
    return valid;
}

Result<void> VolumeSet::assign(std::span<const Volume> volumes) {
    for (const Volume& volume : volumes) {
        if (Result<void> valid = check_placeable(volume); !valid) {
            return valid;
        }
    }
    // Volumes that share a name, or have none, pair off in order.
    std::multimap<std::string, VolumeId> unclaimed;
    for (const VolumeId id : ids()) {
        unclaimed.emplace(find(id)->name, id);
    }
    for (const Volume& volume : volumes) {
        const auto same_name = unclaimed.lower_bound(volume.name);
        if (same_name != unclaimed.end() && same_name->first == volume.name) {
            contents_->replace(*contents_->slot(same_name->second), volume);
            unclaimed.erase(same_name);
        } else {
            contents_->add(volume);
        }
    }
    for (const auto& [name, id] : unclaimed) {
        remove(id);
    }
    return {};
}

bool VolumeSet::set_pose(VolumeId id, const Pose& pose) {
    Contents::Slot* slot = contents_->slot(id);
    if (slot == nullptr || !is_finite(pose)) {
        return false;
    }
    slot->volume.center = pose.position;
    slot->volume.rotation = normalized(pose.rotation);
    Bvh& tree = contents_->trees[slot->volume.parent].tree;
    tree.remove(slot->leaf);
    slot->leaf = tree.insert(box_in_parent(slot->volume), slot_of(id));
    return true;
}

bool VolumeSet::remove(VolumeId id) {
    Contents::Slot* slot = contents_->slot(id);
    if (slot == nullptr) {
        return false;
    }
    contents_->unlink(*slot);
    contents_->free_slots.push_back(slot_of(id));
    *slot = {};
    return true;
}

std::size_t VolumeSet::size() const { return contents_->slots.size() - contents_->free_slots.size(); }

std::vector<VolumeId> VolumeSet::ids() const {
    std::vector<VolumeId> all;
    for (const Contents::Slot& slot : contents_->slots) {
        if (slot.id) {
            all.push_back(slot.id);
        }
    }
    std::sort(all.begin(), all.end());
    return all;
}

const Volume* VolumeSet::find(VolumeId id) const {
    const Contents::Slot* slot = contents_->slot(id);
    return slot != nullptr ? &slot->volume : nullptr;
}

std::optional<PlacedVolume> VolumeSet::place(VolumeId id, const Parents& parents) const {
    const Volume* volume = find(id);
    if (volume == nullptr) {
        return std::nullopt;
    }
    if (!volume->parent) {
        return PlacedVolume{id, volume, {volume->center, volume->rotation}};
    }
    const std::optional<Pose> parent = pose_of(volume->parent, parents);
    return parent ? std::optional(PlacedVolume{id, volume, pose_in(*parent, *volume)}) : std::nullopt;
}

void VolumeSet::search(const Bounds& bounds, const Parents& parents,
                       FunctionRef<void(const PlacedVolume&)> report) const {
    for (const auto& [body, group] : contents_->trees) {
        if (!body) {
            group.tree.query(enclosing_aabb(bounds), [&](std::uint32_t index) {
                const Contents::Slot& slot = contents_->slots[index];
                report({slot.id, &slot.volume, {slot.volume.center, slot.volume.rotation}});
            });
        } else if (const std::optional<Pose> parent = pose_of(body, parents)) {
            group.tree.query(to_local(*parent, bounds), [&](std::uint32_t index) {
                const Contents::Slot& slot = contents_->slots[index];
                report({slot.id, &slot.volume, pose_in(*parent, slot.volume)});
            });
        }
    }
}

}  // namespace gambol::camera
