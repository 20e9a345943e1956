// The field lists of `State`. Snapshots and recordings hold these names and this nesting, so neither changes when a
// field moves from one struct to another.

#include <gambol/vr/state.hpp>

#include "vr/frame_pacing.hpp"

namespace gambol::vr {
namespace detail {

Names choice_names(CrouchDriver /*driver*/) {
    static constexpr std::string_view names[] = {"none", "stick", "settling", "curve", "rate"};
    return names;
}

void visit_fields(Playback& playback, FieldVisitor& field) {
    field({"time"}, playback.time);
    field({"newest"}, playback.newest);
    field({"behind"}, playback.behind);
    field({"head"}, playback.head);
    field({"hands"}, playback.hands);
    field({"pacing"}, playback.pacing);
}

void visit_fields(Calibration& calibration, FieldVisitor& field) {
    field({"offset"}, calibration.offset);
    field({"pending"}, calibration.pending);
    field({"worn"}, calibration.worn);
}

void visit_fields(Stride& stride, FieldVisitor& field) {
    field({"active"}, stride.active);
    field({"rise_speed"}, stride.rise_speed);
}

void visit_fields(TrackedContact& contact, FieldVisitor& field) {
    field({"part"}, contact.part);
    field({"object"}, contact.object);
    field({"other"}, contact.other);
    field({"apart_time"}, contact.apart_time);
    field({"calm_time"}, contact.calm_time);
    field({"hard"}, contact.hard);
}

void visit_fields(Passing& passing, FieldVisitor& field) {
    field({"body"}, passing.body);
    field({"apart_time"}, passing.apart_time);
}

}  // namespace detail

namespace {

/// Fields from anywhere in a `State` that are stored as one struct. Its `struct_ref` points at the state, and so
/// outlives the visit, as that of a real member would.
struct Group {
    StructRef fields;

    [[maybe_unused]] friend void visit_fields(Group& group, FieldVisitor& field) {
        group.fields.visit(group.fields.object, field);
    }
    friend StructRef struct_ref(Group& group) { return group.fields; }
};

template <void (*List)(State&, FieldVisitor&)>
void list_group(std::string_view name, State& state, FieldVisitor& field) {
    Group group{{&state, [](void* erased, FieldVisitor& visitor) { List(*static_cast<State*>(erased), visitor); }}};
    field({name}, group);
}

template <Side Which> void list_hand(State& state, FieldVisitor& field) {
    HandState& hand = state.hands[Which];
    field({"pose"}, hand.pose);
    field({"ghost"}, hand.ghost);
    field({"velocity"}, hand.velocity);
    field({"force"}, hand.force);
    field({"hold"}, hand.hold);
    field({"fingers"}, hand.fingers);
    field({"pulling"}, hand.pulling);
    field({"tracked"}, hand.tracked);
    field({"controller"}, state.memory.tracking.controllers[Which]);
    field({"aim"}, hand.memory.aim);
    field({"slack"}, hand.memory.slack);
    field({"stroke"}, state.memory.tracking.strokes[Which]);
    field({"target"}, state.memory.rig.arms[Which]);
    field({"obstacle"}, hand.memory.obstacle);
    field({"caught_time"}, hand.memory.caught_time);
    field({"gripping"}, hand.memory.gripping);
    field({"pinching"}, hand.memory.pinching);
    field({"wrist"}, hand.memory.wrist);
    field({"struck"}, hand.memory.struck);
}

void list_hands(State& state, FieldVisitor& field) {
    list_group<list_hand<Side::left>>("left", state, field);
    list_group<list_hand<Side::right>>("right", state, field);
}

void list_neck(State& state, FieldVisitor& field) {
    field({"tracked"}, state.memory.tracking.head);
    field({"valid"}, state.memory.tracking.head_valid);
    field({"height_slack"}, state.memory.tracking.height_slack);
    field({"lean"}, state.walk.lean);
    field({"target"}, state.memory.rig.neck);
}

void list_walk(State& state, FieldVisitor& field) {
    field({"wish"}, state.walk.desired_velocity);
    field({"command"}, state.walk.command);
    field({"follow"}, state.walk.follow);
    field({"asked"}, state.walk.target_velocity);
    field({"owed"}, state.memory.rig.slip_error);
    field({"feet_velocity"}, state.feet_velocity);
    field({"walls"}, state.walk.walls);
    field({"sprint_latched"}, state.walk.sprinting);
    field({"full_stick_time"}, state.walk.full_stick_time);
    field({"stride"}, state.memory.rig.stride);
}

void list_turn(State& state, FieldVisitor& field) {
    field({"snap_ready"}, state.comfort.memory.snap_ready);
    field({"scripted_angle"}, state.comfort.memory.scripted_angle);
    field({"scripted_progress"}, state.comfort.memory.scripted_progress);
}

void list_crouch(State& state, FieldVisitor& field) {
    CrouchState& crouch = state.crouch;
    field({"height"}, crouch.height);
    field({"fraction"}, crouch.fraction);
    field({"level"}, crouch.level);
    field({"head_blocked"}, crouch.head_blocked);
    field({"driver"}, crouch.memory.driver);
    field({"stance"}, crouch.memory.stance);
    field({"from"}, crouch.memory.from);
    field({"to"}, crouch.memory.to);
    field({"progress"}, crouch.memory.progress);
    field({"rate"}, crouch.memory.rate);
    field({"duck"}, crouch.memory.duck);
    field({"duck_speed"}, crouch.memory.duck_speed);
    field({"chosen"}, crouch.memory.chosen);
    field({"body"}, crouch.memory.body);
    field({"body_speed"}, crouch.memory.body_speed);
    field({"hips"}, state.memory.rig.hips);
}

void list_water(State& state, FieldVisitor& field) {
    field({"zone"}, state.water.zone);
    field({"underwater_effect"}, state.water.underwater_effect);
    field({"colour_overlay"}, state.water.colour_overlay);
    field({"look"}, state.water.look);
    field({"wants_to_swim"}, state.water.memory.wants_to_swim);
}

void list_comfort(State& state, FieldVisitor& field) {
    field({"vignette"}, state.comfort.vignette);
    field({"ghost_hands"}, state.comfort.ghost_hands);
    field({"menu_open"}, state.comfort.menu_open);
    field({"menu"}, state.comfort.menu);
    field({"vignette_progress"}, state.comfort.memory.vignette_progress);
    field({"since_slow_press"}, state.comfort.memory.since_slow_press);
    field({"menu_frame"}, state.comfort.menu_frame);
}

/// The parts' own flags. Between ticks they equal `State::flags`, which stands in for those that no part keeps.
void list_own_flags(State& state, FieldVisitor& field) {
    field({"moving"}, state.walk.moving);
    field({"sprinting"}, state.flags.sprinting);
    field({"turning"}, state.comfort.memory.turning);
    field({"jumping"}, state.flags.jumping);
    field({"crouching"}, state.crouch.memory.crouching);
    field({"stick_crouching"}, state.crouch.memory.by_stick);
    field({"tiptoeing"}, state.crouch.memory.tiptoeing);
    field({"climbing"}, state.flags.climbing);
    field({"climb_crouching"}, state.crouch.memory.tucked);
    field({"swimming"}, state.water.memory.swimming);
    field({"fast"}, state.flags.fast);
}

}  // namespace

void visit_fields(Flags& flags, FieldVisitor& field) {
    field({"moving"}, flags.moving);
    field({"sprinting"}, flags.sprinting);
    field({"turning"}, flags.turning);
    field({"jumping"}, flags.jumping);
    field({"crouching"}, flags.crouching);
    field({"stick_crouching"}, flags.stick_crouching);
    field({"tiptoeing"}, flags.tiptoeing);
    field({"climbing"}, flags.climbing);
    field({"climb_crouching"}, flags.climb_crouching);
    field({"swimming"}, flags.swimming);
    field({"fast"}, flags.fast);
}

void visit_fields(Hold& hold, FieldVisitor& field) {
    field({"body"}, hold.body);
    field({"grab_point"}, hold.grab_point);
    field({"loose"}, hold.loose);
    field({"anchored"}, hold.anchored);
    field({"stick"}, hold.stick);
    field({"frame"}, hold.frame);
    field({"tags"}, hold.memory.tags);
    field({"mounted"}, hold.mounted);
    field({"mass"}, hold.mass);
    field({"low"}, hold.memory.low);
    field({"high"}, hold.memory.high);
    field({"throw_velocity"}, hold.memory.throw_velocity);
    field({"throw_age"}, hold.memory.throw_age);
    field({"slipped"}, hold.memory.slipped);
}

void visit_fields(Fingers& fingers, FieldVisitor& field) {
    field({"pose"}, fingers.pose);
    field({"thumb"}, fingers.thumb);
    field({"index"}, fingers.index);
    field({"others"}, fingers.others);
}

void visit_fields(Floor& floor, FieldVisitor& field) {
    field({"grounded"}, floor.grounded);
    field({"body"}, floor.body);
    field({"point"}, floor.point);
    field({"normal"}, floor.normal);
    field({"surface"}, floor.surface);
    field({"angle"}, floor.angle);
    field({"uphill"}, floor.uphill);
    field({"travel_direction"}, floor.travel_direction);
    field({"velocity"}, floor.velocity);
    field({"turn_rate"}, floor.memory.turn_rate);
    field({"uneven"}, floor.memory.uneven);
    field({"touching"}, floor.memory.touching);
    field({"air_time"}, floor.memory.air_time);
    field({"fall_speed"}, floor.memory.fall_speed);
    field({"reported_angle"}, floor.memory.reported_angle);
    field({"load"}, floor.memory.load);
}

void visit_fields(JumpState& jump, FieldVisitor& field) {
    field({"stage"}, jump.stage);
    field({"time"}, jump.memory.time);
    field({"cooldown"}, jump.memory.cooldown);
    field({"speed"}, jump.memory.speed);
    field({"floor_speed"}, jump.memory.floor_speed);
    field({"force"}, jump.memory.force);
    field({"landing_dip"}, jump.memory.landing_dip);
}

void visit_fields(Arc& arc, FieldVisitor& field) {
    field({"points"}, arc.points);
    field({"target"}, arc.target);
    field({"normal"}, arc.normal);
    field({"body"}, arc.body);
    field({"valid"}, arc.valid);
}

void visit_fields(TeleportState& teleport, FieldVisitor& field) {
    field({"aiming"}, teleport.aiming);
    field({"hand"}, teleport.hand);
    field({"arc"}, teleport.arc);
    field({"area_radius"}, teleport.area_radius);
    field({"clearance"}, teleport.clearance);
    field({"gliding"}, teleport.gliding);
    field({"from"}, teleport.memory.from);
    field({"to"}, teleport.memory.to);
    field({"progress"}, teleport.memory.progress);
    field({"velocity"}, teleport.memory.velocity);
    field({"press_time"}, teleport.memory.press_time);
}

void visit_fields(State& state, FieldVisitor& field) {
    field({"feet"}, state.feet);
    field({"velocity"}, state.velocity);
    field({"head"}, state.head);
    field({"play_space"}, state.play_space);
    field({"yaw"}, state.yaw);
    field({"time_scale"}, state.time_scale);
    field({"mass"}, state.mass);
    field({"activity"}, state.activity);
    field({"flags"}, state.flags);
    list_group<list_hands>("hands", state, field);
    field({"floor"}, state.floor);
    list_group<list_crouch>("crouch", state, field);
    field({"jump"}, state.jump);
    list_group<list_water>("water", state, field);
    field({"teleport"}, state.teleport);
    list_group<list_comfort>("comfort", state, field);
    field({"pelvis"}, state.pelvis);
    field({"calibration"}, state.memory.tracking.calibration);
    list_group<list_neck>("neck", state, field);
    list_group<list_walk>("walk", state, field);
    list_group<list_turn>("turn", state, field);
    field({"capsule"}, state.memory.capsule);
    field({"activities"}, state.memory.activities);
    field({"contacts"}, state.memory.contacts);
    field({"passing"}, state.hands.passing);
    field({"last_controls"}, state.memory.last_controls);
    list_group<list_own_flags>("reported_flags", state, field);
    field({"started"}, state.memory.started);
    field({"upright"}, state.upright);
    field({"spawn_upright"}, state.memory.spawn_upright);
    field({"playback"}, state.memory.tracking.playback);
}

}  // namespace gambol::vr
