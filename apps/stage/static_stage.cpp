#include <gambol/world/static_world.hpp>

#include "stage/backends.hpp"

namespace gambol::app {
namespace {

class StaticStage final : public Stage {
public:
    [[nodiscard]] Backend backend() const override { return Backend::static_world; }
    [[nodiscard]] const World& world() const override { return world_; }

    Result<BodyId> add(const BodyDescription& body) override {
        if (const auto checked = validate(body); !checked) {
            return checked.error();
        }
        if (body.motion == Motion::dynamic) {
            return field_error("mass", "needs a back end that simulates bodies, and \"static\" does not");
        }
        auto id = world_.add(body.collider);
        if (id && body.motion == Motion::kinematic) {
            world_.set_velocity(*id, body.linear_velocity, body.angular_velocity);
            kinematic_.push_back(*id);
        }
        return id;
    }

    void remove(BodyId body) override {
        world_.remove(body);
        std::erase(kinematic_, body);
    }

    Result<std::unique_ptr<Proxy>> add_proxy(const character::Settings& /*settings*/,
                                             character::State& /*state*/) override {
        return field_error("proxy", "needs a back end that simulates bodies, and \"static\" does not");
    }

    void teleport(BodyId body, const Pose& pose) override { world_.set_pose(body, pose); }

    void set_velocity(BodyId body, Vec3 linear, Vec3 angular) override {
        if (const auto collider = world_.find(body); collider && collider->motion == Motion::kinematic) {
            world_.set_velocity(body, linear, angular);
        }
    }

    void apply(const Impulse& /*impulse*/) override {}
    void set_gravity(Vec3 /*gravity*/) override {}
    void step(float dt) override { world_.advance(dt); }

    [[nodiscard]] Snapshot save() const override {
        Snapshot snapshot;
        for (const BodyId body : kinematic_) {
            const Collider collider = *world_.find(body);
            append(Saved{body, collider.pose, collider.linear_velocity, collider.angular_velocity}, snapshot);
        }
        return snapshot;
    }

    void restore(const Snapshot& snapshot) override {
        std::span<const std::uint8_t> bytes = snapshot;
        for (Saved saved; take(bytes, saved);) {
            world_.set_pose(saved.body, saved.pose);
            world_.set_velocity(saved.body, saved.linear_velocity, saved.angular_velocity);
        }
    }

private:
    struct Saved {
        BodyId body{};
        Pose pose{};
        Vec3 linear_velocity{};
        Vec3 angular_velocity{};
    };

    StaticWorld world_;
    std::vector<BodyId> kinematic_;
};

}  // namespace

std::unique_ptr<Stage> make_static_stage() { return std::make_unique<StaticStage>(); }

}  // namespace gambol::app
