#pragma once

#include <memory>

#include "shell/game.hpp"
#include "shell/xr/calls.hpp"

namespace gambol::app::xr {

/// The OpenXR instance and system, which can be made before there is an OpenGL context. Destroying this destroys every
/// other OpenXR handle.
class System {
public:
    /// Throws `Failure` where there is no runtime, or no headset.
    System();

    [[nodiscard]] XrInstance instance() const { return instance_.get(); }
    [[nodiscard]] XrSystemId id() const { return id_; }
    /// The oldest OpenGL that the runtime works with.
    [[nodiscard]] GlVersion least_gl_version() const { return least_gl_version_; }
    /// Whether that extension is enabled.
    [[nodiscard]] bool has(std::string_view extension) const;

private:
    struct Destroy {
        using pointer = XrInstance;
        void operator()(XrInstance instance) const { xrDestroyInstance(instance); }
    };

    std::vector<const char*> extensions_;
    std::unique_ptr<XrInstance, Destroy> instance_;
    XrSystemId id_ = XR_NULL_SYSTEM_ID;
    GlVersion least_gl_version_;
};

/// A session that draws with the current context, which must suit the system.
[[nodiscard]] XrSession create_session(const System& system);

}  // namespace gambol::app::xr
