#pragma once

// Timed moves: laying a path, checking it for room, and following it.

#include "character/parkour/context.hpp"

namespace gambol::parkour {

/// m, of the line through `points`.
[[nodiscard]] float length_along(std::span<const Vec3> points);

/// A path from where the body is to `end`, with no points between. Its frame has the world's axes.
[[nodiscard]] Path straight_path(const Context& context, const Pose& end, Mode ends_in, float duration);

/// Says where the hands go, and has the path ride on their body, or on the ground if that body is a light dynamic one.
void set_hold(const Context& context, BodyId body, const Position& hand, Vec3 normal, Path& path);

/// Whether the tucked body can follow the whole path.
[[nodiscard]] bool is_clear(const Context& context, const Path& path);

/// What a path has to get over, seen from the side.
struct Hurdle {
    Position near_edge{};  ///< The path goes over this point.
    Vec3 across{};         ///< Unit length, level.
    float depth = 0.0f;    ///< m along `across` to the far edge.
    float cosine = 1.0f;   ///< Between `across` and the way straight into the face.
};

/// Bends a straight path over a hurdle: closely if that is clear, and otherwise widely. False if neither is.
[[nodiscard]] bool route_over(const Context& context, const Hurdle& hurdle, Path& path);

/// Notes a move that was not refused as the one under way, with its clip, and leaves the body as it is.
void choose_move(const Offer& offer, Context& context);

/// Puts the body into the move that has been chosen. It first moves in the next `follow_path`.
void enter_move(Context& context);

/// Both of those.
void begin_move(const Offer& offer, Context& context);

/// Begins an offered move and spends this step on it, or reports its refusal. Says whether it began.
bool start(const Offer& offer, Context& context);

/// Goes on with the move under way, and ends it if it is over or blocked.
void follow_path(Context& context);

/// Ends the move under way early, if there is one, and leaves the body as it is.
void abandon_move(Reason reason, Context& context);

}  // namespace gambol::parkour
