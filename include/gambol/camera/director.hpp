#pragma once

// Chooses among any cameras by priority, and blends from one to the next. It owns none of them: each frame the game
// updates its cameras and hands over their shots.

#include <vector>

#include <gambol/camera/detail/blends.hpp>
#include <gambol/camera/shot.hpp>
#include <gambol/core/easing.hpp>

namespace gambol::camera {

/// Stands for every camera in a `BlendRule`. The game numbers its own from 1.
inline constexpr std::uint32_t any_camera = 0;

/// A camera that may go live in this frame.
struct Candidate {
    std::uint32_t id = 1;
    std::int32_t priority = 0;  ///< The highest wins; among equals the live one, and then the first in the list.
    Shot shot{};
};

struct BlendRule {
    std::uint32_t from = any_camera;
    std::uint32_t to = any_camera;
    float time = 0.8f;
    Easing easing = Easing::sine_in_out;
};

struct DirectorSettings {
    float blend_time = 0.8f;
    Easing easing = Easing::sine_in_out;
    std::vector<BlendRule> blends{};
    BoomSettings boom{};
};

/// All that the next update depends on. Copy it to roll back. A new one cuts to the best camera.
struct DirectorState {
    std::uint32_t live = any_camera;              ///< The camera that is shown, or being blended to.
    FixedVector<detail::BlendLayer, 8> layers{};  ///< Oldest first.
    Boom boom{};
};

struct DirectorInput {
    /// In any order. One that drops out while it is still in the blend keeps its last view, and moves with the live
    /// camera's focus. With none, the view holds.
    std::span<const Candidate> cameras{};
    Vec3 up = unit_y;      ///< Blends turn about it, so that a level horizon stays level.
    QueryFilter filter{};  ///< Should exclude the target's own body.
};

[[nodiscard]] inline bool is_blending(const DirectorState& state) { return state.layers.size() > 1; }

void visit_fields(BlendRule& rule, FieldVisitor& field);
void visit_fields(DirectorSettings& settings, FieldVisitor& field);
void visit_fields(DirectorState& state, FieldVisitor& field);
/// Names the first field out of range. Call it when settings change; `update` assumes that it passed.
[[nodiscard]] Result<void> validate(const DirectorSettings& settings);

/// Advances by `dt` seconds (>= 0). Outside a blend, it returns the live camera's shot. Allocates nothing.
[[nodiscard]] Shot update(const DirectorSettings& settings, const DirectorInput& input, const World& world, float dt,
                          DirectorState& state);

}  // namespace gambol::camera
