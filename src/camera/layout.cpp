#include <gambol/camera/layout.hpp>

#include <algorithm>
#include <set>
#include <tuple>

#include "camera/rig.hpp"
#include "camera/sides.hpp"
#include "world/boxes.hpp"

namespace gambol::camera {
namespace {

/// m within which two sides adjoin, and by which they must overlap to share more than an edge.
constexpr float adjoin_tolerance = 0.02f;

/// Two sides are parallel if the cosine of the angle between them is above this.
constexpr float parallel_cosine = 0.999f;

std::string quoted(const PlacedVolume& placed) {
    if (!placed.volume->name.empty()) {
        return "\"" + placed.volume->name + "\"";
    }
    const Vec3 at = to_vec3(placed.volume->center);
    return "the volume at (" + number_text(at.x) + ", " + number_text(at.y) + ", " + number_text(at.z) + ")";
}

/// The box around `other` in the frame of `placed`.
Aabb box_in(const PlacedVolume& placed, const PlacedVolume& other) {
    const Vec3 half = other.volume->size * 0.5f;
    return moved(rotated(Aabb{-half, half}, inverse(placed.pose.rotation) * other.pose.rotation),
                 to_local(placed.pose, other.pose.position));
}

bool encloses(const PlacedVolume& outer, const PlacedVolume& inner) {
    const Vec3 half = outer.volume->size * 0.5f;
    return contains(grown({-half, half}, adjoin_tolerance), box_in(outer, inner));
}

bool adjoins(const PlacedVolume& placed, Side side, const PlacedVolume& other) {
    const int axis = axis_of(side);
    const Vec3 normal = on_axis(axis, 1.0f);
    const Vec3 half = placed.volume->size * 0.5f;
    const Aabb box = box_in(placed, other);
    const Vec3 shared = min_each(box.max, half) - max_each(box.min, -half);
    return dot(rotate(placed.pose.rotation, normal), rotate(other.pose.rotation, normal)) > parallel_cosine &&
           std::abs(shared[axis]) <= adjoin_tolerance && center_of(box)[axis] * sign_of(side) > 0.0f &&
           shared[(axis + 1) % 3] > adjoin_tolerance && shared[(axis + 2) % 3] > adjoin_tolerance;
}

std::string disagreement(const PlacedVolume& first, Side side, const PlacedVolume& second) {
    const auto describe = [](const PlacedVolume& placed, Side own) {
        return "the " + std::string(name_of(own)) + " side of " + quoted(placed) + " is " +
               (is_closed(*placed.volume, own) ? "closed and " : "open and ") +
               std::string(name_of(transition_at(*placed.volume, own)));
    };
    const bool agree = is_closed(*first.volume, side) == is_closed(*second.volume, opposite(side)) &&
                       transition_at(*first.volume, side) == transition_at(*second.volume, opposite(side));
    return agree ? "" : describe(first, side) + ", but " + describe(second, opposite(side));
}

void check_pair(const Settings& settings, const PlacedVolume& first, const PlacedVolume& second,
                std::vector<LayoutWarning>& warnings) {
    const auto dimensions_of = [&](const PlacedVolume& each) {
        return each.volume->dimensions.value_or(settings.dimensions);
    };
    for (const Side side : sides_in(std::min(dimensions_of(first), dimensions_of(second)))) {
        if (std::string text = adjoins(first, side, second) ? disagreement(first, side, second) : ""; !text.empty()) {
            warnings.push_back({first.id, second.id, std::move(text)});
        }
    }
    for (const auto& [outer, inner] : {std::pair(first, second), std::pair(second, first)}) {
        if (outer.volume->use_main_box && inner.volume->priority <= outer.volume->priority && encloses(outer, inner)) {
            warnings.push_back({inner.id, outer.id,
                                quoted(inner) + " lies inside " + quoted(outer) + ", so it needs a priority above " +
                                    std::to_string(outer.volume->priority)});
            break;
        }
    }
}

/// Closed sides stop the view where it meets the front plane, which the view of a camera behind that plane never does.
bool is_too_deep_to_block(const Settings& settings, const PlacedVolume& placed) {
    const Rig rig = make_rig(settings, placed, {}, 1.0f);
    return rig.closed != 0 && rig.lens.projection == Projection::perspective && placed.volume->relative_to_volume &&
           rig.offset.z <= rig.front;
}

}  // namespace

std::vector<LayoutWarning> check_layout(const Settings& settings, const VolumeSet& volumes, const Parents& parents) {
    constexpr std::size_t enough_warnings = 1000;
    const std::vector<VolumeId> ids = volumes.ids();
    std::set<std::string_view> names{""};
    for (const VolumeId id : ids) {
        names.insert(volumes.find(id)->name);
    }
    std::vector<LayoutWarning> warnings;
    for (const VolumeId id : ids) {
        const std::optional<PlacedVolume> placed = volumes.place(id, parents);
        // A heap of volumes would give a warning for every pair.
        if (!placed || warnings.size() >= enough_warnings) {
            continue;
        }
        const Vec3 half = placed->volume->size * 0.5f;
        volumes.search(to_world(placed->pose, grown({-half, half}, adjoin_tolerance)), parents,
                       [&](const PlacedVolume& other) {
                           if (other.id > id) {
                               check_pair(settings, *placed, other, warnings);
                           }
                       });
        if (is_too_deep_to_block(settings, *placed)) {
            warnings.push_back({id,
                                {},
                                quoted(*placed) + " has its camera behind its front, so the view passes its closed "
                                                  "sides; make it shallower or its offset longer"});
        }
        for (const PairBlend& blend : placed->volume->blends) {
            if (!names.contains(blend.from)) {
                warnings.push_back(
                    {id, {}, quoted(*placed) + " has a blend from \"" + blend.from + "\", which names no volume"});
            }
        }
    }
    std::ranges::sort(warnings, {},
                      [](const LayoutWarning& each) { return std::tie(each.first, each.second, each.message); });
    return warnings;
}

}  // namespace gambol::camera
