#include <gambol/rollback/input_queue.hpp>
#include <gambol/rollback/predictor.hpp>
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

void visit_fields(PredictorSettings& settings, FieldVisitor& field) {
    field({"history", "ticks", between(1, most_ticks), "How far back a correction can reach."}, settings.history);
    field({"max_event_shift", "ticks", between(0, most_ticks), "An event that moves further counts as another one."},
          settings.max_event_shift);
    field({"max_events", "", between(1, 65536), "How many events can await the server's word."}, settings.max_events);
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
