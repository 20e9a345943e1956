#include <gambol/rollback/predictor.hpp>

namespace gambol::rollback::detail {
namespace {

/// How much more than a length or a time any other number may differ: a speed in m/s, a normal, a rotation.
constexpr double non_length_factor = 10.0;

/// Hands over each number of a value with how far it may differ, as a multiple of the tolerance. Any other value is
/// handed over as its hash, in two halves, with 0.
void for_each_compared(const FieldInfo& info, const ValueRef& value, FunctionRef<void(double, double)> each) {
    const double factor = info.unit == "m" || info.unit == "s" ? 1.0 : non_length_factor;
    const auto reals = [&](auto... numbers) { (each(numbers, factor), ...); };
    const auto exact = [&](std::uint64_t bits) {
        each(static_cast<std::uint32_t>(bits), 0.0);
        each(static_cast<std::uint32_t>(bits >> 32U), 0.0);
    };
    const auto descend = [&](const FieldInfo& inner, const ValueRef& content) {
        for_each_compared(inner, content, each);
    };
    std::visit(Overloaded{
                   [&](float* number) { reals(*number); },
                   [&](double* number) { reals(*number); },
                   [&](Vec2* v) { reals(v->x, v->y); },
                   [&](Vec3* v) { reals(v->x, v->y, v->z); },
                   [&](Position* p) { reals(p->x, p->y, p->z); },
                   [&](Quat* q) { reals(q->x, q->y, q->z, q->w); },
                   [&](BodyId* body) { exact(body->value); },
                   [&](std::string* text) { exact(std::hash<std::string>{}(*text)); },
                   [&](const ChoiceRef& choice) { exact(*choice.index); },
                   [&](const FlagsRef& flags) { exact(*flags.bits); },
                   [&](const StructRef& object) { for_each_field(object, descend); },
                   [&](const SequenceRef& list) {
                       exact(list.size(list.sequence));
                       for_each_item(list, info, descend);
                   },
                   [&](auto* integer) { exact(static_cast<std::uint64_t>(*integer)); },
               },
               value);
}

}  // namespace

bool within_tolerance(const StructRef& a, const StructRef& b, float tolerance, std::vector<double>& scratch) {
    scratch.clear();
    for_each_compared({}, a, [&](double number, double) { scratch.push_back(number); });
    // A list's length comes before its items, so the two walks stay in step up to the first difference.
    bool within = true;
    std::size_t index = 0;
    for_each_compared({}, b, [&](double number, double factor) {
        within = within && std::abs(scratch[index++] - number) <= factor * tolerance;
    });
    return within;
}

}  // namespace gambol::rollback::detail
