#include "world/proxy_table.hpp"

#include <algorithm>

#include "core/bit_identical.hpp"
#include "world/boxes.hpp"
#include "world/one_per_world.hpp"

namespace gambol::detail {

void ProxyTable::Entry::describe(Collider& collider) const {
    collider.id = id;
    collider.pose = pose;
    collider.linear_velocity = velocity;
    collider.motion = Motion::character;
    collider.mass = mass;
    collider.shape_key = shape_key;
}

void ProxyTable::Entry::report(const Aabb& local_box, GeometrySink& sink) const {
    for (const Capsule& part : parts) {
        if (overlaps(box_around(part), local_box)) {
            sink.round({part.a, part.b, part.radius, part.radius});
        }
    }
}

std::shared_ptr<ProxyTable> ProxyTable::of(const void* engine_world) { return one_per_world<ProxyTable>(engine_world); }

const ProxyTable::Entry* ProxyTable::search(BodyId body) const {
    const auto found = std::ranges::lower_bound(entries_, body, {}, &Entry::id);
    return found != entries_.end() && found->id == body ? &*found : nullptr;
}

bool ProxyTable::has_parts(BodyId body, std::span<const Capsule> parts) const {
    const Entry* entry = find(body);
    return entry != nullptr && bit_identical<Capsule>(parts, entry->parts);
}

void ProxyTable::place(BodyId body, const Pose& pose, Vec3 velocity, float mass, std::span<const Capsule> parts) {
    const auto index = std::ranges::lower_bound(entries_, body, {}, &Entry::id) - entries_.begin();
    if (index == std::ssize(entries_) || entries_[index].id != body) {
        entries_.insert(entries_.begin() + index, {body});
        boxes_.insert(boxes_.begin() + index, empty_aabb);
    }
    Entry& entry = entries_[index];
    entry.pose = pose;
    entry.velocity = velocity;
    entry.mass = mass;
    if (!bit_identical<Capsule>(parts, entry.parts)) {
        entry.parts.assign(parts.begin(), parts.end());
        entry.shape_key = 0;
        for (const Capsule& part : parts) {
            entry.shape_key = hash_fields(part, entry.shape_key);
        }
    }
    Aabb box = empty_aabb;
    for (const Capsule& part : parts) {
        box = merged(box, box_around(rotated(part, pose.rotation)));
    }
    constexpr float rounding = 0.001f;  // m
    box = grown(box, rounding);
    boxes_[index] = enclosing_aabb({pose.position + box.min, pose.position + box.max});
}

void ProxyTable::remove(BodyId body) {
    if (const Entry* entry = find(body)) {
        const auto index = entry - entries_.data();
        entries_.erase(entries_.begin() + index);
        boxes_.erase(boxes_.begin() + index);
    }
}

}  // namespace gambol::detail
