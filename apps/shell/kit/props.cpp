#include "shell/kit/props.hpp"

#include <algorithm>
#include <cstdlib>

#include "common/warn.hpp"

namespace gambol::app {

Result<BodyId> Props::try_add(const BodyDescription& body, const Material& material, Mesh look) {
    Result<BodyId> added = stage_->add(body);
    if (added) {
        show(*added, body, material, std::move(look));
    }
    return added;
}

BodyId Props::add(const BodyDescription& body, const Material& material, Mesh look) {
    const Result<BodyId> added = try_add(body, material, std::move(look));
    if (!added) {
        warn("a built-in body was refused: " + added.error().message);
        std::abort();
    }
    return *added;
}

void Props::show(BodyId id, const BodyDescription& body, const Material& material, Mesh look) {
    const Pose pose = stage_->world().find(id).value_or(Collider{}).pose;
    props_.push_back(
        {id, look ? std::move(look) : mesh_of(body.collider), material, body.motion, body.collider.pose, {pose, pose}});
}

std::size_t Props::index_of(BodyId body) const {
    const auto found = std::ranges::find(props_, body, &Prop::body);
    assert(found != props_.end());
    return found - props_.begin();
}

Material& Props::material(BodyId body) { return props_[index_of(body)].material; }

const Pose& Props::home(BodyId body) const { return props_[index_of(body)].home; }

void Props::put_back(double below, float lift) {
    for (const Prop& prop : props_) {
        if (prop.motion == Motion::dynamic && prop.pose.current.position.y < below) {
            stage_->teleport(prop.body, {prop.home.position + unit_y * lift, prop.home.rotation});
            stage_->set_velocity(prop.body, {}, {});
        }
    }
}

void Props::follow() {
    for (Prop& prop : props_) {
        const std::optional<Collider> collider = stage_->world().find(prop.body);
        prop.pose.push(collider ? collider->pose : prop.pose.current);
        prop.drawn.reset();
    }
}

Pose Props::pose(BodyId body, float blend) const { return props_[index_of(body)].pose.at(blend); }

void Props::draw_at(BodyId body, const Pose& pose) {
    for (Prop& prop : props_) {
        prop.drawn = prop.body == body ? pose : prop.drawn;
    }
}

Pose Props::drawn_pose(BodyId body, float blend) const {
    return props_[index_of(body)].drawn.value_or(pose(body, blend));
}

void Props::draw(float blend, Scene& scene) const {
    for (const Prop& prop : props_) {
        const Pose pose = prop.pose.previous == prop.pose.current ? prop.pose.current : prop.pose.at(blend);
        scene.mesh(prop.mesh, prop.drawn.value_or(pose), prop.material);
    }
}

std::uint64_t Props::hash(std::uint64_t seed) const {
    for (const Prop& prop : props_) {
        seed = hash_fields(prop.pose.current, seed);
    }
    return seed;
}

}  // namespace gambol::app
