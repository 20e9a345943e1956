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
    field({"game", "", {}, "The game's name, in at most 24 bytes."}, settings.game);
    field({"version", "", {}, "The game's version, in at most 24 bytes."}, settings.version);
    field({"rules_hash", "", {}, "A hash of all else that both sides simulate with, such as settings and the level."},
          settings.rules_hash);
    field({"tick_rate", "1/s", between(10, 500), "How many ticks there are in a second."}, settings.tick_rate);
    field({"update_interval", "ticks", between(1, 30), "How often the server sends an update."},
          settings.update_interval);
    field({"max_players", "", between(1, 256), "How many can play at once."}, settings.max_players);
}

void visit_fields(ServerSettings& settings, FieldVisitor& field) {
    field({"timeout", "s", between(1, 3600), "A client that is silent for this long is dropped."}, settings.timeout);
    field({"max_rewind", "s", between(0, 10), "Lag compensation goes back no further than this, or than 64 updates."},
          settings.max_rewind);
    field({"max_strikes", "", at_least(0),
           "A client is dropped after this many bad packets. A good one makes up for one."},
          settings.max_strikes);
    field({"queue", "", {}, "How each player's commands are queued."}, settings.queue);
}

void visit_fields(ClientSettings& settings, FieldVisitor& field) {
    field({"timeout", "s", between(1, 3600), "The client gives up on a server that is silent for this long."},
          settings.timeout);
    field({"max_lead", "ticks", between(1, most_ticks),
           "The prediction waits when it is this far past the newest update. Keep it below the predictor's history."},
          settings.max_lead);
    field({"max_clock_drift", "", between(0.001, 0.5),
           "The share by which the clock may run fast or slow while it follows a change of delay."},
          settings.max_clock_drift);
    field({"max_extrapolation", "s", between(0, 10), "Another player goes straight on for this long without news."},
          settings.max_extrapolation);
    field({"catch_up_speed", "m/s", above(0), "Another player who was drawn in the wrong place glides back this fast."},
          settings.catch_up_speed);
}

void visit_fields(LinkSettings& settings, FieldVisitor& field) {
    field({"delay", "s", between(0, 10), "Every packet takes at least this long."}, settings.delay);
    field({"jitter", "s", between(0, 10), "Each takes up to this much longer, so one may overtake another."},
          settings.jitter);
    field({"loss", "", between(0, 1), "This share of the packets never arrives."}, settings.loss);
}

void visit_fields(BodyState& body, FieldVisitor& field) {
    field({"pose"}, body.pose);
    field({"linear_velocity", "m/s"}, body.linear_velocity);
    field({"angular_velocity", "rad/s"}, body.angular_velocity);
}

void visit_fields(PredictorSettings& settings, FieldVisitor& field) {
    field({"history", "ticks", between(1, most_ticks), "How far back a correction can reach."}, settings.history);
    field({"max_event_shift", "ticks", between(0, most_ticks), "An event that moves further counts as another one."},
          settings.max_event_shift);
    field({"max_events", "", between(1, 65536), "How many events can await the server's word."}, settings.max_events);
    field({"tolerance", "m", between(0, 1),
           "A prediction counts as right if no length or time is out by more than this, and no other real number by "
           "more than ten times this. With 0 it must be right bit for bit. The default is that, or 1 mm for a "
           "predictor that keeps a physics engine."},
          settings.tolerance);
}

void visit_fields(InputQueueSettings& settings, FieldVisitor& field) {
    field({"max_ahead", "ticks", between(1, most_ticks), "An input for a later tick than this is refused."},
          settings.max_ahead);
    field({"max_repeats", "ticks", at_least(0), "How long a silent player keeps on as before."}, settings.max_repeats);
}

void visit_fields(SmoothingSettings& settings, FieldVisitor& field) {
    field({"speed", "1/s", above(0), "How fast the visible error fades."}, settings.speed);
    field({"snap_distance", "m", at_least(0), "A larger error is shown at once."}, settings.snap_distance);
    field({"snap_angle", "degrees", between(0, 180), "A larger error of rotation is shown at once."},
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
