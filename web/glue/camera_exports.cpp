// The other side of src/cameras.ts and src/clock.ts.

#include <gambol/core/clock.hpp>

#include "host_cameras.hpp"
#include "values.hpp"

namespace gambol::web {
namespace {

Out& operator<<(Out& out, const camera::View& view) {
    const Vec2 half = half_size_at(view, 1.0f);
    return out << view.pose << (view.lens.projection == camera::Projection::orthographic) << half.x << half.y
               << view.lens.near_plane << view.lens.far_plane;
}

}  // namespace

GAMBOL_EXPORT HostOrbit* orbit_new(const HostWorld* world) {
    return new HostOrbit{world, {.collision = {.groups = {&world->mirror}}}};
}
GAMBOL_EXPORT void orbit_delete(HostOrbit* orbit) { delete orbit; }
GAMBOL_EXPORT bool orbit_configure(HostOrbit* orbit) { return configure(orbit->settings); }
GAMBOL_EXPORT void orbit_settings(HostOrbit* orbit) { give_values(struct_ref(orbit->settings)); }

GAMBOL_EXPORT void orbit_reset(HostOrbit* orbit) {
    In in;
    const Quat facing = in.quat();
    orbit->state = camera::start_orbit(forward_of(facing), up_of(facing), in.real());
    Out() << orbit->state.heading;
}

GAMBOL_EXPORT void orbit_update(HostOrbit* orbit) {
    In in;
    const float dt = in.real();
    const camera::OrbitInput input{.target = in.position(),
                                   .up = in.vec3(),
                                   .look = in.vec2(),
                                   .aspect = in.real(),
                                   .filter = orbit->settings.collision.combined()};
    const camera::Shot shot = update(orbit->settings.orbit, input, orbit->world->seen(), dt, orbit->state);
    Out out;
    out << shot << orbit->state.heading << orbit->state.boom << shot.cut << shot.target_opacity;
    out << shot.crosshair.x << shot.crosshair.y;
}

GAMBOL_EXPORT HostVolumeCamera* volume_camera_new(const HostWorld* world) {
    return new HostVolumeCamera{world, {.groups = {&world->mirror}}};
}
GAMBOL_EXPORT void volume_camera_delete(HostVolumeCamera* host) { delete host; }
GAMBOL_EXPORT bool volume_camera_configure(HostVolumeCamera* host) { return configure(host->settings); }
GAMBOL_EXPORT void volume_camera_settings(HostVolumeCamera* host) { give_values(struct_ref(host->settings)); }
GAMBOL_EXPORT void volume_camera_reset(HostVolumeCamera* host) { host->state.started = false; }

GAMBOL_EXPORT bool volume_camera_shake(HostVolumeCamera* host) {
    camera::ShakeImpulse impulse;
    return configure(impulse) &&
           (add_impulse(impulse, host->state.shake) || refuse({"shake: it needs a radius and a duration"}));
}

GAMBOL_EXPORT void volume_camera_update(HostVolumeCamera* host) {
    In in;
    const float dt = in.real();
    camera::Input input{.target = in.position(), .world = &host->world->seen()};
    input.up = in.vec3();
    input.look = in.vec2();
    input.aspect = in.real();
    host->settings.groups.apply_to(host->settings.camera.probe_filter);
    const camera::Output output = update(host->settings.camera, input, host->world->volumes, dt, host->state);
    Out out;
    out << output.view << static_cast<double>(output.volume.value) << output.cut;
}

struct HostClock {
    ClockSettings settings{};
    ClockState state{};
};

GAMBOL_EXPORT HostClock* clock_new() { return new HostClock; }
GAMBOL_EXPORT void clock_delete(HostClock* clock) { delete clock; }
GAMBOL_EXPORT bool clock_configure(HostClock* clock) { return configure(clock->settings); }
GAMBOL_EXPORT void clock_settings(HostClock* clock) { give_values(struct_ref(clock->settings)); }

GAMBOL_EXPORT int clock_advance(HostClock* clock) {
    const ClockFrame frame = advance(clock->settings, In().number(), clock->state);
    Out() << frame.dt << frame.blend << frame.elapsed;
    return frame.steps;
}

}  // namespace gambol::web
