#pragma once

#include <gambol/camera/camera.hpp>
#include <gambol/camera/orbit.hpp>

#include "host_world.hpp"

namespace gambol::web {

struct OrbitSettings {
    camera::OrbitSettings orbit{};
    CollisionFilter collision{};

    friend void visit_fields(OrbitSettings& settings, FieldVisitor& field) {
        visit_fields(settings.orbit, field);
        visit_fields(settings.collision, field);
    }
    friend Result<void> validate(const OrbitSettings& settings) { return validate(settings.orbit); }
};

struct VolumeCameraSettings {
    camera::Settings camera{};
    GroupFilter groups{};

    friend void visit_fields(VolumeCameraSettings& settings, FieldVisitor& field) {
        visit_fields(settings.camera, field);
        visit_fields(settings.groups, field);
    }
    friend Result<void> validate(const VolumeCameraSettings& settings) { return validate(settings.camera); }
};

/// What JavaScript's `OrbitCamera` holds.
struct HostOrbit {
    const HostWorld* world = nullptr;
    OrbitSettings settings{};
    camera::OrbitState state{};
};

/// What JavaScript's `VolumeCamera` holds.
struct HostVolumeCamera {
    const HostWorld* world = nullptr;
    VolumeCameraSettings settings{};
    camera::State state{};
};

}  // namespace gambol::web
