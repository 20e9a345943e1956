// The native benchmark's levels, inputs and scenes of faults, over controllers that live in JavaScript. scenes.js is
// the other side.

#include <gambol/world/static_world.hpp>

#include "../glue/channel.hpp"
#include "audit/grounds.hpp"
#include "bench/behaviour.hpp"
#include "stage/backends.hpp"

/// Calls a method of the engine under test, and writes its results over the numbers.
GAMBOL_IMPORT(call) void host_call(const char* method, double* numbers, std::size_t count);
GAMBOL_IMPORT(report) void host_report(const char* scene, const char* fault);

namespace gambol::app {
namespace {

struct Message {
    std::vector<double> numbers{};

    Message& operator<<(double number) { return numbers.push_back(number), *this; }
    Message& operator<<(Vec3 v) { return *this << v.x << v.y << v.z; }
    Message& operator<<(const Pose& pose) {
        const auto& [p, q] = pose;
        return *this << p.x << p.y << p.z << q.x << q.y << q.z << q.w;
    }
    Message& operator<<(const std::vector<Vec3>& points) {
        *this << static_cast<double>(3 * points.size());
        for (const Vec3 point : points) {
            *this << point;
        }
        return *this;
    }
    Message& send(const char* method) { return host_call(method, numbers.data(), numbers.size()), *this; }
};

/// Keeps the poses of its bodies, and has the engine follow them.
class HostStage final : public Stage {
public:
    HostStage() { Message().send("begin"); }

    [[nodiscard]] Backend backend() const override { return Backend::static_world; }
    [[nodiscard]] const World& world() const override { return world_; }

    Result<BodyId> add(const BodyDescription& body) override {
        const bool moves = body.motion == Motion::kinematic;
        Message message;
        message << moves << body.collider.pose;
        const auto send_mesh = [&](const MeshShape& mesh) {
            message << mesh.vertices;
            for (const auto& [a, b, c] : mesh.triangles) {
                message << a << b << c;
            }
            message.send("mesh");
        };
        std::visit(Overloaded{
                       [&](const BoxShape& box) { (message << box.size).send("box"); },
                       [&](const CylinderShape& round) { (message << round.radius << round.height).send("cylinder"); },
                       [&](const ConvexShape& hull) { (message << hull.points).send("convex"); },
                       [&](const MeshShape& mesh) { send_mesh(mesh); },
                       [&](const HeightFieldShape& terrain) {
                           message << terrain.side << terrain.spacing;
                           message.numbers.insert(message.numbers.end(), terrain.heights.begin(),
                                                  terrain.heights.end());
                           message.send("heightField");
                       },
                       [&](const auto& other) { send_mesh(tessellate(other)); },
                   },
                   body.collider.shape);
        Result<BodyId> id = world_.add(body.collider);
        if (id && moves) {
            kinematic_.push_back(*id);
        }
        return id;
    }

    void set_velocity(BodyId body, Vec3 linear, Vec3 angular) override {
        world_.set_velocity(body, linear, angular);
        (Message() << static_cast<double>(body.value) << linear << angular).send("setVelocity");
    }

    void step(float dt) override {
        world_.advance(dt);
        for (const BodyId body : kinematic_) {
            (Message() << static_cast<double>(body.value) << dt << world_.find(body)->pose).send("move");
        }
        (Message() << dt).send("step");
    }

    // No scene has a use for the rest.
    Result<std::unique_ptr<Proxy>> add_proxy(const character::Settings&, character::State&) override { std::abort(); }
    void remove(BodyId /*body*/) override { std::abort(); }
    void teleport(BodyId /*body*/, const Pose& /*pose*/) override { std::abort(); }
    void apply(const Impulse& /*impulse*/) override { std::abort(); }
    void set_gravity(Vec3 /*gravity*/) override { std::abort(); }
    [[nodiscard]] Snapshot save() const override { std::abort(); }
    void restore(const Snapshot& /*snapshot*/) override { std::abort(); }

private:
    StaticWorld world_;
    std::vector<BodyId> kinematic_;
};

class HostRunners final : public Runners {
public:
    using Runners::Runners;

    [[nodiscard]] Pose pose_of(std::size_t /*body*/) const override { return pose_; }
    [[nodiscard]] bool is_on_ground(std::size_t /*body*/) const override { return is_on_ground_; }

private:
    void place(std::size_t /*body*/, const Pose& start) override {
        const character::Settings& settings = course().settings;
        Message message;
        message << start << course().favours_quality << course().pattern.flies;
        message << settings.radius << settings.walk_speed << settings.step_height;
        for (const Capsule& part : settings.parts) {
            message << part.a << part.b << part.radius;
        }
        message.send("spawn");
        pose_ = start;
    }

    void step_body(std::size_t body) override {
        const character::Input& input = inputs()[body];
        Message message;
        message << course().dt << input.move << input.jump << input.turn.value_or(Vec3{});
        const std::vector<double>& got = message.send("drive").numbers;
        const auto real = [&](std::size_t at) { return static_cast<float>(got[at]); };
        pose_ = {{got[0], got[1], got[2]}, {real(3), real(4), real(5), real(6)}};
        is_on_ground_ = got[7] != 0.0;
    }

    Pose pose_;
    bool is_on_ground_ = false;
};

}  // namespace

std::unique_ptr<Stage> make_static_stage() { return std::make_unique<HostStage>(); }

/// Reports each scene, with its fault or with empty text.
GAMBOL_EXPORT void behave(bool has_other_setups, bool takes_parts) {
    const Controller controller{.make = [](const Course& course, Stage& /*stage*/) -> std::unique_ptr<Runners> {
                                    return std::make_unique<HostRunners>(course);
                                },
                                .has_other_setups = has_other_setups,
                                .takes_parts = takes_parts};
    for (const BehaviourTable::Row& row : compare_behaviour({&controller, 1}).rows) {
        host_report(row.scene.c_str(), row.faults.front().c_str());
    }
}

/// Builds one of the levels that scenes.js names, and gives each walker's start.
GAMBOL_EXPORT void furnish_level(int level) {
    constexpr std::array<Site (*)(), 5> sites{[] { return make_halls(); }, [] { return make_hills(1.0f); }, make_office,
                                              make_tiled_floor, [] { return make_rock_field(32); }};
    HostStage stage;
    const Result<Course> course = make_course(sites[level](), walking_pattern, {}, {}, stage);
    for (const Pose& start : course->starts) {
        (Message() << start).send("start");
    }
}

GAMBOL_EXPORT void give_input(int body, int step) {
    const character::Input input = input_for(walking_pattern, body, step + body % steps_per_heading);
    (Message() << input.move << input.jump).send("input");
}

}  // namespace gambol::app
