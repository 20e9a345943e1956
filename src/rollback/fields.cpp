#include <gambol/rollback/client.hpp>
#include <gambol/rollback/link.hpp>
#include <gambol/rollback/predictor.hpp>
#include <gambol/rollback/server.hpp>
#include <gambol/rollback/smoothing.hpp>

namespace gambol::rollback {
namespace {

constexpr double most_ticks = 65536;

}  // namespace

Names choice_names(NoticeType /*type*/) {
    static constexpr std::string_view names[] = {"predicted", "late", "cancelled"};
    return names;
}

Names choice_names(Verdict /*verdict*/) {
    static constexpr std::string_view names[] = {"matched", "corrected", "ahead", "stale", "too_old"};
    return names;
}

Names choice_names(Arrival /*arrival*/) {
    static constexpr std::string_view names[] = {"stored", "duplicate", "late", "too_far_ahead"};
    return names;
}

Names choice_names(Reason /*reason*/) {
    static constexpr std::string_view names[] = {"left",       "timed_out",     "server_full",    "server_closed",
                                                 "other_game", "other_version", "other_settings", "malformed",
                                                 "forged",     "replayed",      "flooding"};
    return names;
}

void visit_fields(ProtocolSettings& settings, FieldVisitor& field) {
    field({"game", "", {}, "The name of the game, in at most 24 bytes."}, settings.game);
    field({"version", "", {}, "The version of the game, in at most 24 bytes."}, settings.version);
    field({"rules_hash",
           "",
           {},
           "This is a hash of everything else that both sides must agree on, such as the settings and the level."},
          settings.rules_hash);
    field({"tick_rate", "1/s", between(10, 500), "The simulation runs this many ticks in a second."},
          settings.tick_rate);
    field({"update_interval", "ticks", between(1, 30), "The server sends each client one update in this many ticks."},
          settings.update_interval);
    field({"max_players", "", between(1, 256), "At most this many players can be in the game at once."},
          settings.max_players);
}

void visit_fields(ServerSettings& settings, FieldVisitor& field) {
    field({"timeout", "s", between(1, 3600), "A client that is silent for this long is dropped."}, settings.timeout);
    field({"max_rewind", "s", between(0, 10),
           "Lag compensation rewinds the other players by at most this long, and by at most 64 updates."},
          settings.max_rewind);
    field({"max_strikes", "", at_least(0),
           "A client is dropped after this many bad packets. Each good packet cancels one bad packet."},
          settings.max_strikes);
    field({"queue",
           "",
           {},
           "These settings say how each player's commands are queued. Keep max_ahead above the clients' max_lead, so "
           "that no honest command is refused."},
          settings.queue);
}

void visit_fields(ClientSettings& settings, FieldVisitor& field) {
    field({"timeout", "s", between(1, 3600), "The client gives up on a server that is silent for this long."},
          settings.timeout);
    field({"max_lead", "ticks", between(1, most_ticks),
           "The prediction runs at most this far past the newest update, and input delay covers the rest of a longer "
           "round trip. Keep this lead below the predictor's history."},
          settings.max_lead);
    field({"max_clock_drift", "", between(0.001, 0.5),
           "The client's clock runs fast or slow by at most this fraction while adapting to a change in latency."},
          settings.max_clock_drift);
    field({"max_extrapolation", "s", between(0, 10),
           "When no update comes, another player is extrapolated in a straight line for at most this long."},
          settings.max_extrapolation);
    field({"catch_up_speed", "m/s", above(0),
           "Another player who was drawn in the wrong place glides to the right place at this speed."},
          settings.catch_up_speed);
}

void visit_fields(LinkSettings& settings, FieldVisitor& field) {
    field({"delay", "s", between(0, 10), "The latency: every packet takes at least this long to arrive."},
          settings.delay);
    field({"jitter", "s", between(0, 10),
           "Each packet is delayed by a further random time of up to this long, so packets may arrive out of order."},
          settings.jitter);
    field({"loss", "", between(0, 1), "This fraction of the packets never arrives."}, settings.loss);
}

void visit_fields(BodyState& body, FieldVisitor& field) {
    field({"pose"}, body.pose);
    field({"linear_velocity", "m/s"}, body.linear_velocity);
    field({"angular_velocity", "rad/s"}, body.angular_velocity);
    field({"present"}, body.present);
}

void visit_fields(PredictorSettings& settings, FieldVisitor& field) {
    field({"history", "ticks", between(1, most_ticks),
           "The predictor can roll back and replay this many ticks. The history must be longer than the prediction's "
           "lead over the server's newest state."},
          settings.history);
    field({"max_event_shift", "ticks", between(0, most_ticks),
           "An event that a correction moves by more than this many ticks counts as a different event."},
          settings.max_event_shift);
    field({"max_events", "", between(1, 65536),
           "At most this many predicted events can await the server's confirmation at one time."},
          settings.max_events);
    field({"tolerance", "m", between(0, 1),
           "A prediction counts as right if no length or time is off by more than this tolerance, and no other real "
           "number by more than ten times as much. With 0, a prediction must be bit-identical. The default is 0, or 1 "
           "mm for a predictor that rolls back a physics engine."},
          settings.tolerance);
}

void visit_fields(InputQueueSettings& settings, FieldVisitor& field) {
    field({"max_ahead", "ticks", between(1, most_ticks),
           "An input is refused if its tick is more than this far ahead of the server's tick."},
          settings.max_ahead);
    field({"max_repeats", "ticks", at_least(0),
           "When a player's inputs stop coming, the last input is repeated for this many ticks, and then the controls "
           "are released."},
          settings.max_repeats);
}

void visit_fields(SmoothingSettings& settings, FieldVisitor& field) {
    field({"speed", "1/s", above(0),
           "After a correction, the offset between the drawn pose and the simulated pose fades at this rate."},
          settings.speed);
    field({"snap_distance", "m", at_least(0),
           "A position error larger than this distance is shown at once, so that the body does not glide through the "
           "level."},
          settings.snap_distance);
    field({"snap_angle", "degrees", between(0, 180), "A rotation error larger than this angle is shown at once."},
          settings.snap_angle);
}

void visit_fields(VisibleError& error, FieldVisitor& field) {
    field({"offset", "m"}, error.offset);
    field({"turn"}, error.turn);
}

Result<void> validate(const PredictorSettings& settings) { return check_ranges(settings); }
Result<void> validate(const InputQueueSettings& settings) { return check_ranges(settings); }
Result<void> validate(const SmoothingSettings& settings) { return check_ranges(settings); }

}  // namespace gambol::rollback
