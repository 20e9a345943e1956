#pragma once

// Checks a level's camera volumes against each other, for an editor or a build step.

#include <string>
#include <vector>

#include <gambol/camera/settings.hpp>
#include <gambol/camera/volume_set.hpp>

namespace gambol::camera {

/// Something allowed that is probably a mistake.
struct LayoutWarning {
    VolumeId first{};
    VolumeId second{};  ///< Null where one volume alone is concerned.
    std::string message{};
};

/// Finds adjoining sides that disagree, inner volumes that do not outrank those around them, closed volumes so deep
/// that they hold their own camera, and blends from names that no volume has. Once it has a thousand warnings,
/// it looks at no more volumes.
[[nodiscard]] std::vector<LayoutWarning> check_layout(const Settings& settings, const VolumeSet& volumes,
                                                      const Parents& parents = {});

}  // namespace gambol::camera
