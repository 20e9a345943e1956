#pragma once

#include <gambol/character/parkour.hpp>
#include <gambol/core/easing.hpp>

#include "character/body_size.hpp"
#include "character/parkour/constants.hpp"
#include "world/filter_without.hpp"

namespace gambol::parkour {

using character::Mode;

/// What the checks and the moves share during one step, with the probes that they all use.
class Context {
public:
    Context(const MoveSettings& move_settings, character::Step& character_step, MoveState& move_state,
            Events<Event>& move_events, Probes* probe_list);

    /// The capsules that collide during a move.
    [[nodiscard]] mover::Body tucked() const { return {tucked_parts_, step.settings.skin}; }
    /// Where the body is once it has tucked: its parts may need a small push to fit. Absent if none frees them.
    [[nodiscard]] std::optional<Pose> tucked_pose() const;
    /// The middle of the tucked capsule at `pose`.
    [[nodiscard]] Position center_at(const Pose& pose) const {
        return to_world(pose, Vec3{0, 0.5f * tucked_height, 0});
    }
    /// Where probes start: the centre of the body as it climbs, or as it would stand.
    [[nodiscard]] Position center() const;
    /// The pose that has the middle of the tucked capsule at `middle`.
    [[nodiscard]] Pose centered_on(const Position& middle, Quat rotation) const;
    /// The level direction in which the body faces.
    [[nodiscard]] Vec3 heading() const;
    /// The level direction in which it comes at an obstacle: that of its run, or else of the stick, or its heading.
    [[nodiscard]] Vec3 approach() const;
    /// m by which the standing body's parts stick out beyond `radius`, along the level `direction`. Reaches start
    /// there.
    [[nodiscard]] float lead(Vec3 direction) const;
    /// In a fall, or in another mode that holds the body off the ground.
    [[nodiscard]] bool is_airborne() const { return body.mode == Mode::falling || body.mode == Mode::custom; }
    [[nodiscard]] Vec3 level(Vec3 direction) const { return normalized(flatten(direction, up), heading()); }
    /// m from the centre up to where the hands find a ledge.
    [[nodiscard]] float hand_height() const { return scale * (settings.eye_height + settings.ledge_probe_rise); }
    [[nodiscard]] bool is_floor(Vec3 normal) const { return dot(normal, up) >= step.floor_cosine; }

    /// Why hands may not be put on `other` at `point`, or `none`.
    [[nodiscard]] Reason refuse_touch(BodyId other, const Position& point) const;
    /// Why the body may not hang its weight from there, or `none`.
    [[nodiscard]] Reason refuse_hold(BodyId other, const Position& point) const;
    /// Whether `other` is there, and steady enough to carry the body.
    [[nodiscard]] bool can_carry(BodyId other) const;

    [[nodiscard]] std::optional<Hit> ray(const Position& origin, Vec3 travel) const;
    /// Casts a sphere, stretched by `axis` into a capsule.
    [[nodiscard]] std::optional<Hit> sweep(const Position& origin, Vec3 travel, float sphere_radius,
                                           Vec3 axis = {}) const;
    /// Where the tucked body ends when it slides from one pose toward the other.
    [[nodiscard]] Pose slide_tucked(const Pose& from, const Pose& to) const;
    void note(const Probe& probe) const;

    const MoveSettings& settings;
    character::Step& step;
    character::State& body;
    MoveState& state;
    Events<Event>& events;

    const Vec3 up;
    const float radius;              ///< m, of the capsule that stands for the body: see `size_of`.
    const float height;              ///< m, of that capsule when the body stands.
    const float scale;               ///< Multiplies each length in `settings`.
    const float standoff;            ///< m from the body's axis to a wall that it touches.
    const float tucked_root_height;  ///< m, of the root capsule during a move, whether or not that collides.
    const float tucked_height;       ///< m, of what collides during a move.

private:
    [[nodiscard]] bool is_steady(const Collider& collider) const;

    mover::Parts tucked_parts_;
    FilterWithout filter_;
    Probes* probes_;
};

/// The character's filter, with its own proxy left out.
[[nodiscard]] FilterWithout filter_of(const Input& input);

[[nodiscard]] inline Offer refused(Move move, Reason reason) { return {move, reason}; }
/// Whether a refusal tells a designer something: there was something to try the move on.
[[nodiscard]] constexpr bool is_reportable(Reason reason) { return reason > Reason::busy; }

// What changes the body.

/// Raises the event for a refusal, if it is reportable.
void report_refusal(const Offer& offer, Context& context);
/// Slides the body toward `pose`.
void slide_to(const Pose& pose, Context& context);
/// Lets `other` carry the body, which touches it at `point`.
void ride(BodyId other, const Position& point, Vec3 normal, Context& context);
/// Raises `entered_climb` or `left_climb`, if this is a change.
void set_on_wall(bool on_wall, Context& context);
/// Rights the body, and makes it as tall as it was wherever there is room.
void straighten(Context& context);
/// Leaves any parkour mode for a fall, with no speed but that of what carried the body.
void let_go(Context& context);

}  // namespace gambol::parkour
