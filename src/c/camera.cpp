#include <unordered_map>

#include <gambol/camera/camera.hpp>
#include <gambol/camera/director.hpp>
#include <gambol/camera/orbit.hpp>

#include "c/controller.hpp"
#include "c/world.hpp"

namespace gambol::c {
namespace {

struct Volumes final : Object {
    static constexpr const char* kind = "a set of volumes";

    camera::VolumeSet set;
    std::unordered_map<std::uint64_t, gambol_handle> handles;  ///< By the volume's id.
};

class Volume final : public Object {
public:
    static constexpr const char* kind = "a volume";

    Volume(std::shared_ptr<Volumes> owner, camera::VolumeId id) : owner_(std::move(owner)), id_(id) {}
    Volume(const Volume&) = delete;
    Volume& operator=(const Volume&) = delete;
    ~Volume() override {
        owner_->set.remove(id_);
        owner_->handles.erase(id_.value);
    }

    [[nodiscard]] StructRef settings() const override { return read_only_ref(*owner_->set.find(id_)); }

    void configure(std::span<const gambol_setting> changes) override {
        edit([&](camera::Volume& volume) { set_by_name(changes, struct_ref(volume)); });
    }

    void edit(FunctionRef<void(camera::Volume&)> change) {
        camera::Volume changed = *owner_->set.find(id_);
        change(changed);
        require(owner_->set.replace(id_, std::move(changed)));
    }

private:
    std::shared_ptr<Volumes> owner_;
    camera::VolumeId id_;
};

constexpr std::size_t max_candidates = 32;

struct AnyCamera : Object {
    static constexpr const char* kind = "a camera, an orbit or a director";

    [[nodiscard]] const camera::Shot& last_shot() const {
        require(shot.has_value(), "camera", "has not been updated");
        return *shot;
    }

    std::optional<camera::Shot> shot;
};

struct Director final : Controller<Filtered<camera::DirectorSettings>, camera::DirectorState, AnyCamera> {
    static constexpr const char* kind = "a director";
};

camera::Candidate read_candidate(const gambol_candidate& candidate) {
    require(candidate.id != camera::any_camera, "each id", "must be above 0");
    if (candidate.camera != 0) {
        return {candidate.id, candidate.priority, object_of<AnyCamera>(candidate.camera)->last_shot()};
    }
    const gambol_view& view = candidate.view;
    camera::Shot shot;
    shot.pose = read(view.pose, "view.pose");
    shot.lens.projection = view.orthographic ? camera::Projection::orthographic : camera::Projection::perspective;
    if (view.orthographic) {
        shot.lens.ortho_width = read_above_zero(view.ortho_width, "view.ortho_width");
    } else {
        require(view.fov > 0.0f && view.fov < 180.0f, "view.fov", "must be between 0 and 180");
        shot.lens.fov = view.fov;
    }
    shot.lens.near_plane = read_above_zero(view.near_plane, "view.near_plane");
    shot.lens.far_plane = read_above_zero(view.far_plane, "view.far_plane");
    shot.cut = view.cut;
    return {candidate.id, candidate.priority, shot};
}

struct Camera final : Controller<camera::Settings, camera::State, AnyCamera> {
    static constexpr const char* kind = "a camera";
};

struct Orbit final : Controller<Filtered<camera::OrbitSettings>, camera::OrbitState, AnyCamera> {
    static constexpr const char* kind = "an orbit";
};

float read_aspect(float aspect) { return read_at_least_zero(aspect, "aspect") > 0.0f ? aspect : camera::View{}.aspect; }

Vec2 read_look(float right, float up) { return {read(right, "look"), read(up, "look")}; }

gambol_view view_of(const camera::Shot& view) {
    return {.pose = to_c(view.pose),
            .orthographic = view.lens.projection == camera::Projection::orthographic,
            .fov = view.lens.fov,
            .ortho_width = view.lens.ortho_width,
            .near_plane = view.lens.near_plane,
            .far_plane = view.lens.far_plane,
            .cut = view.cut};
}

}  // namespace
}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_status gambol_volume_set_create(gambol_handle* volumes) { return create<Volumes>(volumes, "volumes"); }

gambol_status gambol_volume_create(gambol_handle volumes, const gambol_setting* settings, size_t count,
                                   gambol_handle* volume) {
    return guarded([&] {
        gambol_handle& made = given(volume, "volume");
        const std::shared_ptr<Volumes> owner = object_of<Volumes>(volumes);
        camera::Volume described;
        set_by_name(given(settings, count, "settings"), struct_ref(described));
        const camera::VolumeId id = required(owner->set.add(std::move(described)));
        made = add_object(std::make_shared<Volume>(owner, id));
        owner->handles[id.value] = made;
    });
}

gambol_status gambol_volume_attach(gambol_handle volume, gambol_body parent) {
    return guarded(
        [&] { object_of<Volume>(volume)->edit([&](camera::Volume& changed) { changed.parent = {parent}; }); });
}

gambol_status gambol_camera_create(gambol_handle* camera) { return create<Camera>(camera, "camera"); }

gambol_status gambol_camera_update(gambol_handle camera, gambol_handle volumes, gambol_handle world,
                                   const gambol_camera_input* input, float dt, gambol_view* view) {
    return with<Camera>(camera, [&](Camera& self) {
        static const Volumes none;
        const std::shared_ptr<Volumes> held = optional_object<Volumes>(volumes);
        const std::shared_ptr<WorldObject> scene = optional_object<WorldObject>(world);
        const gambol_camera_input& c_input = given(input, "input");
        gambol_view& result = given(view, "view");
        const camera::Input converted{.target = read(c_input.target, "target"),
                                      .body = read(c_input.body, "body"),
                                      .up = read_up(c_input.up),
                                      .aspect = read_aspect(c_input.aspect),
                                      .look = read_look(c_input.look_right, c_input.look_up),
                                      .teleported = c_input.teleported,
                                      .world = scene ? &scene->world() : nullptr};

        const Volumes& all = held ? *held : none;
        const camera::Output output =
            camera::update(self.tuning, converted, all.set, read_at_least_zero(dt, "dt"), self.now);
        const auto active = all.handles.find(output.volume.value);
        result = view_of(self.shot.emplace(shot_of(output)));
        result.volume = active == all.handles.end() ? 0 : active->second;
        result.blending = output.blending;
    });
}

gambol_status gambol_camera_shake(gambol_handle camera, const gambol_shake* shake) {
    return with<Camera>(camera, [&](Camera& self) {
        const gambol_shake& blow = given(shake, "shake");
        const camera::ShakeImpulse impulse{.source = read(blow.source, "source"),
                                           .radius = read_above_zero(blow.radius, "radius"),
                                           .move = read(blow.move, "move"),
                                           .turn = read(blow.turn, "turn"),
                                           .frequency = read_at_least_zero(blow.frequency, "frequency"),
                                           .duration = read_above_zero(blow.duration, "duration")};
        require(add_impulse(impulse, self.now.shake), "shake", "is too large or too long");
    });
}

gambol_status gambol_orbit_create(gambol_handle* orbit) {
    return create<Orbit>(orbit, "orbit", [](Orbit& self) { self.now = camera::start_orbit(-unit_z); });
}

gambol_status gambol_orbit_restart(gambol_handle orbit, gambol_vec3 forward, gambol_vec3 up, float pitch) {
    return with<Orbit>(orbit, [&](Orbit& self) {
        require(std::abs(pitch) <= 0.5f * pi, "pitch", "must be within a quarter turn");
        self.now = camera::start_orbit(read_direction(forward, "forward", -unit_z), read_up(up), pitch);
    });
}

gambol_status gambol_orbit_update(gambol_handle orbit, gambol_handle world, const gambol_orbit_input* input, float dt,
                                  gambol_orbit_output* output) {
    return with<Orbit>(orbit, [&](Orbit& self) {
        const gambol_orbit_input& c_input = given(input, "input");
        gambol_orbit_output& result = given(output, "output");
        const Vec3 recenter = read(c_input.recenter_on, "recenter_on");
        const camera::OrbitInput converted{.target = read(c_input.target, "target"),
                                           .up = read_up(c_input.up),
                                           .look = read_look(c_input.look_right, c_input.look_up),
                                           .aspect = read_aspect(c_input.aspect),
                                           .filter = self.tuning.filter,
                                           .other_shoulder = c_input.other_shoulder,
                                           .recenter_on = recenter == Vec3{} ? std::nullopt : std::optional(recenter)};
        self.shot = camera::update(self.tuning.own, converted, object_of<WorldObject>(world)->world(),
                                   read_at_least_zero(dt, "dt"), self.now);
        result = {view_of(*self.shot), to_c(right_of(self.now.heading)), to_c(forward_of(self.now.heading)),
                  self.now.boom};
    });
}

gambol_status gambol_director_create(gambol_handle* director) { return create<Director>(director, "director"); }

gambol_status gambol_director_update(gambol_handle director, gambol_handle world, const gambol_director_input* input,
                                     float dt, gambol_view* view) {
    return with<Director>(director, [&](Director& self) {
        gambol_view& result = given(view, "view");
        require(given(input, "input").count <= max_candidates, "count", "must be at most 32");
        FixedVector<camera::Candidate, max_candidates> cameras;
        for (const gambol_candidate& candidate : given(input->cameras, input->count, "cameras")) {
            cameras.push_back(read_candidate(candidate));
        }
        self.shot = camera::update(self.tuning.own, {cameras, read_up(input->up), self.tuning.filter},
                                   object_of<WorldObject>(world)->world(), read_at_least_zero(dt, "dt"), self.now);
        result = view_of(*self.shot);
        result.blending = is_blending(self.now);
    });
}

gambol_status gambol_camera_shot(gambol_handle camera, gambol_shot* shot) {
    return with<AnyCamera>(camera, [&](const AnyCamera& self) {
        const camera::Shot& last = self.last_shot();
        gambol_shot& result = given(shot, "shot") = {last.target_opacity, to_c(last.crosshair)};
        static_assert(std::extent_v<decltype(result.occluders)> == camera::Occluders::capacity());
        for (const BodyId body : last.occluders) {
            result.occluders[result.occluder_count++] = body.value;
        }
    });
}
