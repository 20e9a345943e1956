#include <gambol/core/fields.hpp>

#include <bit>
#include <vector>

#include <gambol/core/fixed_vector.hpp>
#include <gambol/core/random.hpp>

#include "core/field_path.hpp"

namespace gambol {
namespace {

using PathCallback = FunctionRef<void(const std::string&, const FieldInfo&, const ValueRef&)>;

void walk_paths(const std::string& path, const FieldInfo& info, const ValueRef& value, PathCallback callback) {
    callback(path, info, value);
    if (const auto* object = std::get_if<StructRef>(&value)) {
        for_each_field(*object, [&](const FieldInfo& inner, const ValueRef& field) {
            walk_paths(path + "." + std::string(inner.name), inner, field, callback);
        });
    } else if (const auto* sequence = std::get_if<SequenceRef>(&value)) {
        std::size_t index = 0;
        for_each_item(*sequence, info, [&](const FieldInfo&, const ValueRef& item) {
            const bool indexed = sequence->kind != SequenceRef::Kind::optional;
            walk_paths(indexed ? item_path(path, index++) : path, info, item, callback);
        });
    }
}

using Numbers = FixedVector<double, 4>;

/// The numbers that a range applies to.
Numbers numbers_in(const ValueRef& value) {
    return std::visit(Overloaded{
                          [](std::int32_t* number) { return Numbers{static_cast<double>(*number)}; },
                          [](std::uint32_t* number) { return Numbers{static_cast<double>(*number)}; },
                          [](std::uint64_t* number) { return Numbers{static_cast<double>(*number)}; },
                          [](float* number) { return Numbers{*number}; },
                          [](double* number) { return Numbers{*number}; },
                          [](Vec2* v) { return Numbers{v->x, v->y}; },
                          [](Vec3* v) { return Numbers{v->x, v->y, v->z}; },
                          [](Position* p) { return Numbers{p->x, p->y, p->z}; },
                          [](Quat* q) { return Numbers{q->x, q->y, q->z, q->w}; },
                          [](const auto&) { return Numbers{}; },
                      },
                      value);
}

/// What is wrong with `number`, or nothing. A float is judged as a float, so that 0.1f is at most 0.1.
std::string range_problem(double number, bool is_float, const Range& range) {
    const auto rounded = [&](double limit) { return is_float ? static_cast<float>(limit) : limit; };
    const auto but_is = [&] {
        return ", but is " + (is_float ? number_text(static_cast<float>(number)) : number_text(number));
    };
    if (!std::isfinite(number)) {
        return "must be finite" + but_is();
    }
    if (range.excludes_min ? number <= rounded(range.min) : number < rounded(range.min)) {
        return (range.excludes_min ? "must be above " : "must be at least ") + number_text(range.min) + but_is();
    }
    if (range.excludes_max ? number >= rounded(range.max) : number > rounded(range.max)) {
        return (range.excludes_max ? "must be below " : "must be at most ") + number_text(range.max) + but_is();
    }
    return {};
}

std::string problem_with(const FieldInfo& info, const ValueRef& value) {
    const bool is_float = std::holds_alternative<float*>(value) || std::holds_alternative<Vec2*>(value) ||
                          std::holds_alternative<Vec3*>(value);
    for (const double number : numbers_in(value)) {
        if (std::string problem = range_problem(number, is_float, info.range); !problem.empty()) {
            return problem;
        }
    }
    if (const auto* rotation = std::get_if<Quat*>(&value);
        rotation && std::abs(dot(**rotation, **rotation) - 1) > 1e-3f) {
        return "must be a quaternion of unit length";
    }
    if (const auto* choice = std::get_if<ChoiceRef>(&value); choice && *choice->index >= choice->names.size()) {
        return "is none of its choices";
    }
    return {};
}

/// Hashes the value itself, leaving out the contents of a struct or sequence.
std::uint64_t hash_shallow(const ValueRef& value, std::uint64_t hash) {
    std::visit(Overloaded{
                   [&](bool* flag) { hash = hash_combine(hash, *flag ? 1 : 0); },
                   [&](std::uint64_t* number) { hash = hash_combine(hash, *number); },
                   [&](BodyId* body) { hash = hash_combine(hash, body->value); },
                   [&](const ChoiceRef& choice) { hash = hash_combine(hash, *choice.index); },
                   [&](const FlagsRef& flags) { hash = hash_combine(hash, *flags.bits); },
                   [&](const SequenceRef& list) { hash = hash_combine(hash, list.size(list.sequence)); },
                   [&](std::string* text) {
                       for (const char letter : *text) {
                           hash = hash_combine(hash, static_cast<unsigned char>(letter));
                       }
                       hash = hash_combine(hash, text->size());
                   },
                   [&](const auto&) {
                       for (const double number : numbers_in(value)) {
                           hash = hash_combine(hash, std::bit_cast<std::uint64_t>(number));
                       }
                   },
               },
               value);
    return hash;
}

void hash_deep(const FieldInfo& info, const ValueRef& value, std::uint64_t& hash) {
    hash = hash_shallow(value, hash);
    const auto descend = [&](const FieldInfo& inner, const ValueRef& content) { hash_deep(inner, content, hash); };
    if (const auto* object = std::get_if<StructRef>(&value)) {
        for_each_field(*object, descend);
    } else if (const auto* sequence = std::get_if<SequenceRef>(&value)) {
        for_each_item(*sequence, info, descend);
    }
}

}  // namespace

void FieldVisitor::operator()(const FieldInfo& info, const FlagsRef& flags) { callback_(info, flags); }

void visit_fields(Pose& pose, FieldVisitor& field) {
    field({"position", "m"}, pose.position);
    field({"rotation"}, pose.rotation);
}

void visit_fields(Capsule& capsule, FieldVisitor& field) {
    field({"a", "m", {}, "This is the first end of the capsule's axis."}, capsule.a);
    field({"b", "m", {}, "This is the second end of the capsule's axis."}, capsule.b);
    field({"radius", "m", above(0), "The radius of the capsule."}, capsule.radius);
}

void visit_fields(Random& random, FieldVisitor& field) { field({"state"}, random.state); }

void for_each_field(const StructRef& object, FieldVisitor::Callback callback) {
    FieldVisitor visitor(callback);
    object.visit(object.object, visitor);
}

void for_each_item(const SequenceRef& sequence, const FieldInfo& info, FieldVisitor::Callback callback) {
    FieldVisitor visitor(callback);
    for (std::size_t index = 0; index < sequence.size(sequence.sequence); ++index) {
        sequence.visit_item(sequence.sequence, index, info, visitor);
    }
}

void for_each_path(const StructRef& object, PathCallback callback) {
    for_each_field(object, [&](const FieldInfo& info, const ValueRef& value) {
        walk_paths(std::string(info.name), info, value, callback);
    });
}

Result<void> check_ranges(const StructRef& object) {
    Result<void> result;
    for_each_path(object, [&](const std::string& path, const FieldInfo& info, const ValueRef& value) {
        if (const std::string problem = problem_with(info, value); result && !problem.empty()) {
            result = field_error(path, problem);
        }
    });
    return result;
}

std::uint64_t hash_fields(const StructRef& object, std::uint64_t seed) {
    hash_deep({}, object, seed);
    return seed;
}

std::optional<std::string> first_difference(const StructRef& a, const StructRef& b) {
    std::vector<std::uint64_t> hashes_of_a;
    for_each_path(a, [&](const std::string&, const FieldInfo&, const ValueRef& value) {
        hashes_of_a.push_back(hash_shallow(value, 0));
    });
    // A sequence's length comes before its items, so the two walks stay in step up to the first difference.
    std::optional<std::string> difference;
    std::size_t index = 0;
    for_each_path(b, [&](const std::string& path, const FieldInfo&, const ValueRef& value) {
        if (!difference && hashes_of_a[index++] != hash_shallow(value, 0)) {
            difference = path;
        }
    });
    return difference;
}

}  // namespace gambol
