#include <gambol/c/jolt.h>

#include <algorithm>

#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <gambol/hover/craft.hpp>
#include <gambol/jolt/proxy.hpp>

#include "c/character.hpp"

namespace gambol::c {
namespace {

struct JoltObject final : WorldObject {
    static constexpr const char* kind = "a world made by gambol_jolt_world_create";

    [[nodiscard]] const World& world() const override { return *bodies; }
    [[nodiscard]] BodyNotes& notes() override { return bodies->notes(); }

    JPH::PhysicsSystem* system = nullptr;
    std::optional<jolt::JoltWorld> bodies;
};

struct Proxy final : Object {
    static constexpr const char* kind = "a proxy";

    gambol_handle character = 0;
    std::optional<jolt::CharacterProxy> proxy;
};

std::uint32_t read_layer(std::uint32_t layer) {
    require(layer < JPH::cObjectLayerInvalid, "layer", "is not an object layer");
    return layer;
}

}  // namespace
}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_status gambol_jolt_world_create(void* system, uint32_t layer, gambol_handle* world) {
    return create<JoltObject>(world, "world", [&](JoltObject& self) {
        require(JPH::VerifyJoltVersionID(), "Jolt",
                "is of another version or other options than Gambol was built with");
        self.system = &given(static_cast<JPH::PhysicsSystem*>(system), "system");
        self.bodies.emplace(*self.system, read_layer(layer));
    });
}

gambol_body gambol_jolt_body(uint32_t jolt_id) {
    return jolt_id < JPH::BodyID::cBroadPhaseBit || jolt_id == JPH::BodyID::cInvalidBodyID
               ? jolt::to_body_id(JPH::BodyID(jolt_id)).value
               : 0;
}

uint32_t gambol_jolt_id(gambol_body body) { return jolt::to_jolt_id({body}).GetIndexAndSequenceNumber(); }

gambol_status gambol_jolt_apply(gambol_handle world, const gambol_impulse* impulses, size_t count) {
    return with<JoltObject>(world, [&](JoltObject& self) {
        const auto read_impulse = [](const gambol_impulse& each) {
            return Impulse{{each.body}, read(each.point, "each point"), read(each.impulse, "each impulse")};
        };
        const std::span<const gambol_impulse> all = given(impulses, count, "impulses");
        std::ranges::for_each(all, read_impulse);  // So that none is applied unless all are sound.
        for (const gambol_impulse& each : all) {
            jolt::apply(read_impulse(each), *self.system);
        }
    });
}

gambol_status gambol_jolt_apply_craft(gambol_handle world, gambol_body body, const gambol_craft_output* output) {
    return with<JoltObject>(world, [&](JoltObject& self) {
        const Collider hull = collider_of(self.world(), body);
        hover::CraftOutput pushes;
        pushes.body = hull.id;
        pushes.center = to_world(hull.pose, hull.center_of_mass);
        pushes.linear_impulse = read(given(output, "output").linear_impulse, "linear_impulse");
        pushes.angular_impulse = read(output->angular_impulse, "angular_impulse");
        for (const Impulse& impulse : hover::point_impulses(pushes)) {
            jolt::apply(impulse, *self.system);
        }
    });
}

gambol_status gambol_jolt_read_materials(gambol_handle world, gambol_jolt_material_callback callback, void* user) {
    return with<JoltObject>(world, [&](JoltObject& self) {
        const auto ask = [callback, user](const jolt::Face& face) {
            gambol_material material{};
            callback(user, jolt::to_body_id(face.body.GetID()).value, &face.material, face.triangle_user_data,
                     &material);
            return usable_material(material);
        };
        self.bodies->read_materials(callback != nullptr ? jolt::JoltWorld::Materials(ask) : nullptr);
    });
}

gambol_status gambol_jolt_shape_changed(gambol_handle world, gambol_body body) {
    return with<JoltObject>(world,
                            [&](JoltObject& self) { self.notes().shape_changed(collider_of(self.world(), body).id); });
}

gambol_status gambol_jolt_proxy_create(gambol_handle world, gambol_handle character, uint32_t layer, uint64_t user_data,
                                       gambol_handle* proxy, gambol_body* body) {
    return create<Proxy>(proxy, "proxy", [&](Proxy& self) {
        const std::shared_ptr<Character> owner = object_of<Character>(character);
        self.character = character;
        self.proxy =
            required(jolt::CharacterProxy::create(*object_of<JoltObject>(world)->system, {read_layer(layer), user_data},
                                                  owner->body_settings(), owner->body()));
        give(body, self.proxy->id().value);
    });
}

gambol_status gambol_jolt_proxy_follow(gambol_handle proxy) {
    return with<Proxy>(proxy, [&](Proxy& self) {
        const std::shared_ptr<Character> owner = object_of<Character>(self.character);
        self.proxy->follow(owner->body_settings(), owner->body());
    });
}
