#include <gambol/character/crowd.hpp>

#include <algorithm>

#include <gambol/world/ray_caster.hpp>

#include "core/bit_identical.hpp"
#include "mover/surroundings.hpp"
#include "world/boxes.hpp"
#include "world/bvh.hpp"
#include "world/placement.hpp"

namespace gambol::character {
namespace {

struct Member {
    Collider collider{};  ///< Its id is null while the number is not in use.
    std::vector<Capsule> parts{};
    Aabb box{};  ///< World space.
};

/// The same for the same capsules, so that a cache filled before a rollback is still right after it.
std::uint64_t key_of(std::span<const Capsule> parts) {
    std::uint64_t key = 0;
    for (const Capsule& part : parts) {
        key = hash_fields(part, key);
    }
    return key;
}

void report_parts(const Member& member, const Aabb& local_box, GeometrySink& sink) {
    for (const Capsule& part : member.parts) {
        if (overlaps(box_around(part), local_box)) {
            sink.round({part.a, part.b, part.radius, part.radius});
        }
    }
}

}  // namespace

struct Crowd::Contents {
    std::vector<Member> members;
    std::vector<std::uint32_t> present;  ///< The member that each item of `tree` stands for.
    std::vector<Aabb> boxes;
    Bvh tree;
    bool indexed = true;
    bool same_members = true;  ///< None has joined or left since `tree` was made.

    [[nodiscard]] const Member* find(BodyId body) const {
        const std::uint64_t number = body.value ^ id_flag;
        return number < members.size() && members[number].collider.id ? &members[number] : nullptr;
    }
};

Crowd::Crowd(const World& level) : level_(&level), contents_(std::make_unique<Contents>()) {}
Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

bool Crowd::place(std::uint32_t member, const Settings& settings, const State& state, const MemberOptions& options) {
    if (member >= max_members || !is_in_world(state.pose.position) || !is_rotation(state.pose.rotation)) {
        return false;
    }
    Contents& contents = *contents_;
    if (member >= contents.members.size()) {
        contents.members.resize(member + 1);
    }
    Member& placed = contents.members[member];
    const mover::Parts parts =
        state.started ? colliding_parts(settings, state) : colliding_parts(settings, settings.height);
    if (!bit_identical<Capsule>(parts, placed.parts)) {
        placed.parts.assign(parts.begin(), parts.end());
        placed.collider.shape_key = key_of(parts);
    }
    Collider& proxy = placed.collider;
    contents.same_members = contents.same_members && proxy.id;
    contents.indexed = false;
    proxy.id = id_of(member);
    proxy.pose = {state.pose.position, renormalized(state.pose.rotation)};
    proxy.linear_velocity = is_finite(state.velocity) ? state.velocity : Vec3{};
    proxy.motion = Motion::character;
    proxy.mass = settings.mass;
    proxy.layer = options.layer;
    proxy.surface = options.surface;

    Aabb box = empty_aabb;
    for (const Capsule& part : parts) {
        box = merged(box, box_around(mover::detail::turned(part, proxy.pose.rotation)));
    }
    constexpr float rounding = 0.001f;
    box = grown(box, rounding);
    placed.box = enclosing_aabb({proxy.pose.position + box.min, proxy.pose.position + box.max});
    return true;
}

bool Crowd::remove(std::uint32_t member) {
    if (contents_->find(id_of(member)) == nullptr) {
        return false;
    }
    contents_->members[member].collider.id = {};
    contents_->indexed = contents_->same_members = false;
    return true;
}

void Crowd::index() {
    Contents& contents = *contents_;
    contents.present.clear();
    contents.boxes.clear();
    for (std::uint32_t number = 0; number < contents.members.size(); ++number) {
        if (const Member& member = contents.members[number]; member.collider.id) {
            contents.present.push_back(number);
            contents.boxes.push_back(member.box);
        }
    }
    if (contents.same_members) {
        contents.tree.refit(contents.boxes);
    } else {
        contents.tree.rebuild(contents.boxes);
    }
    contents.indexed = contents.same_members = true;
}

void Crowd::colliders(const Bounds& bounds, const QueryFilter& filter,
                      FunctionRef<void(const Collider&)> report) const {
    assert(contents_->indexed);
    level_->colliders(bounds, filter, report);
    if (!overlaps(bounds, bounds)) {
        return;  // Inside out, or not a number.
    }
    contents_->tree.query(enclosing_aabb(bounds), [&](std::uint32_t item) {
        if (const Collider& proxy = contents_->members[contents_->present[item]].collider; admits(filter, proxy)) {
            report(proxy);
        }
    });
}

void Crowd::moving_colliders(const Bounds& bounds, const QueryFilter& filter,
                             FunctionRef<void(const Collider&)> report) const {
    level_->moving_colliders(bounds, filter, report);
}

void Crowd::geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const {
    if (!member_of(collider.id)) {
        level_->geometry(collider, local_box, sink);
    } else if (const Member* member = contents_->find(collider.id)) {
        report_parts(*member, local_box, sink);
    }
}

std::optional<Hit> Crowd::cast_ray(const Ray& ray, const QueryFilter& filter) const {
    assert(contents_->indexed);
    const std::optional<Hit> level_hit = level_->cast_ray(ray, filter);
    if (!is_finite(ray.origin) || !is_finite(ray.travel)) {
        return level_hit;
    }
    const float limit = level_hit ? level_hit->fraction : 1.0f;
    RayCaster caster(ray);
    const auto visit = [&](std::uint32_t item) {
        if (const Member& member = contents_->members[contents_->present[item]]; admits(filter, member.collider)) {
            caster.begin(member.collider);
            report_parts(member, caster.local_box(), caster);
        }
        return std::min(limit, caster.fraction());
    };
    contents_->tree.cast({to_vec3(ray.origin), ray.travel}, visit, limit);
    return caster.hit() && (!level_hit || caster.fraction() < limit) ? caster.hit() : level_hit;
}

std::optional<Collider> Crowd::find(BodyId body) const {
    if (!member_of(body)) {
        return level_->find(body);
    }
    const Member* member = contents_->find(body);
    return member == nullptr ? std::nullopt : std::optional{member->collider};
}

Surface Crowd::surface_at(const Collider& collider, const Position& point) const {
    return member_of(collider.id) ? collider.surface : level_->surface_at(collider, point);
}

}  // namespace gambol::character
