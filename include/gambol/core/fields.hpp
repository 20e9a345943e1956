#pragma once

// Each settings and state struct lists its fields once, in a function beside it:
//
//     void visit_fields(Thruster& thruster, FieldVisitor& field) {
//         field({"reach", "m", above(0), "Ground farther than this gives no lift."}, thruster.reach);
//     }
//
// Files, validation, the tuning panel, state hashes and desync reports are all written against that list.

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

#include <gambol/core/body_id.hpp>
#include <gambol/core/error.hpp>
#include <gambol/core/function_ref.hpp>
#include <gambol/core/geometry.hpp>

namespace gambol {

/// The values that a number, or each component of a vector, may take. A non-finite value is never in range.
struct Range {
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    bool excludes_min = false;
    bool excludes_max = false;
};

[[nodiscard]] constexpr Range at_least(double min) { return {.min = min}; }
[[nodiscard]] constexpr Range above(double min) { return {.min = min, .excludes_min = true}; }
[[nodiscard]] constexpr Range between(double min, double max) { return {min, max}; }
[[nodiscard]] constexpr Range strictly_between(double min, double max) { return {min, max, true, true}; }

namespace detail {
#if defined(GAMBOL_OPTIONAL_MEANINGS) && defined(__GNUC__)
/// The program defines this. If it is false, link-time optimisation removes the text of every description, which is how
/// the npm package stays small.
extern const bool keeps_meanings;

struct Meaning : std::string_view {
    constexpr Meaning() = default;
    [[gnu::always_inline]] constexpr Meaning(std::string_view text)
        : std::string_view(std::is_constant_evaluated() || keeps_meanings ? text : std::string_view{}) {}
    [[gnu::always_inline]] constexpr Meaning(const char* text)
        : Meaning(std::string_view(text, __builtin_strlen(text))) {}
};
#else
using Meaning = std::string_view;
#endif
}  // namespace detail

struct FieldInfo {
    std::string_view name{};  ///< The key in files.
    std::string_view unit{};
    Range range{};
    detail::Meaning meaning{};  ///< One sentence for a designer. State fields may go without.
};

using Names = std::span<const std::string_view>;

/// An enumeration. Its type is based on `std::uint8_t`, and `Names choice_names(Enum)` beside it names the values.
struct ChoiceRef {
    std::uint8_t* index = nullptr;
    Names names{};
};

/// A set of named bits: bit n is `names[n]`. List it as `field(info, FlagsRef{&bits, names})`.
struct FlagsRef {
    std::uint64_t* bits = nullptr;
    Names names{};
};

class FieldVisitor;

/// A struct that has a `visit_fields` function.
struct StructRef {
    void* object = nullptr;
    void (*visit)(void* object, FieldVisitor& visitor) = nullptr;
};

struct SequenceRef;

/// Points at a field of any type. Files hold a `Quat` of a settings struct as degrees about X, Y and Z.
using ValueRef = std::variant<bool*, std::int32_t*, std::uint32_t*, std::uint64_t*, float*, double*, Vec2*, Vec3*,
                              Quat*, Position*, BodyId*, std::string*, ChoiceRef, FlagsRef, StructRef, SequenceRef>;

/// A `std::optional` (no item or one), a `std::array`, or a list such as `FixedVector` or `std::vector`.
struct SequenceRef {
    enum class Kind : std::uint8_t { optional, array, list };

    void* sequence = nullptr;
    Kind kind = Kind::list;
    std::size_t capacity = 0;
    std::size_t (*size)(const void* sequence) = nullptr;
    void (*resize)(void* sequence, std::size_t count) = nullptr;  ///< `count` <= `capacity`; an array ignores it.
    void (*visit_item)(void* sequence, std::size_t index, const FieldInfo& info, FieldVisitor& visitor) = nullptr;
};

/// What `visit_fields` hands each field to.
class FieldVisitor {
public:
    using Callback = FunctionRef<void(const FieldInfo& info, const ValueRef& value)>;

    explicit FieldVisitor(Callback callback) : callback_(callback) {}

    template <class T> void operator()(const FieldInfo& info, T& value);
    void operator()(const FieldInfo& info, const FlagsRef& flags);

private:
    Callback callback_;
};

void visit_fields(Pose& pose, FieldVisitor& field);
void visit_fields(Capsule& capsule, FieldVisitor& field);

template <class T> [[nodiscard]] StructRef struct_ref(T& object) {
    return {&object, [](void* erased, FieldVisitor& visitor) { visit_fields(*static_cast<T*>(erased), visitor); }};
}

/// Refers to a constant object, for functions that only read its fields.
template <class T> [[nodiscard]] StructRef read_only_ref(const T& object) { return struct_ref(const_cast<T&>(object)); }

/// Calls `callback` for each field of `object`, without descending into structs or sequences.
void for_each_field(const StructRef& object, FieldVisitor::Callback callback);

/// Calls `callback` for each item of `sequence`, passing `info` on.
void for_each_item(const SequenceRef& sequence, const FieldInfo& info, FieldVisitor::Callback callback);

/// Calls `callback` for every value in `object` at any depth, a struct or sequence before its contents, with a path
/// such as `part[2].radius`. The callback may resize a sequence.
void for_each_path(const StructRef& object,
                   FunctionRef<void(const std::string& path, const FieldInfo& info, const ValueRef& value)> callback);

/// Names the first field that is out of its range, not finite, an unknown choice or not a rotation.
[[nodiscard]] Result<void> check_ranges(const StructRef& object);
template <class T> [[nodiscard]] Result<void> check_ranges(const T& object) {
    return check_ranges(read_only_ref(object));
}

/// A hash of every field's bits, the same on every platform. Allocates nothing. Chain hashes through `seed`.
[[nodiscard]] std::uint64_t hash_fields(const StructRef& object, std::uint64_t seed = 0);
template <class T> [[nodiscard]] std::uint64_t hash_fields(const T& object, std::uint64_t seed = 0) {
    return hash_fields(read_only_ref(object), seed);
}

/// The path of the first field whose bits differ between two objects of one type.
[[nodiscard]] std::optional<std::string> first_difference(const StructRef& a, const StructRef& b);
template <class T> [[nodiscard]] std::optional<std::string> first_difference(const T& a, const T& b) {
    return first_difference(read_only_ref(a), read_only_ref(b));
}

namespace detail {

template <class T>
concept Optional = requires(T& value) { value.has_value(); };

template <class T>
concept Resizable = requires(T& value) { value.resize(0); };

template <class T> SequenceRef optional_ref(T& optional) {
    return {&optional,
            SequenceRef::Kind::optional,
            1,
            [](const void* erased) -> std::size_t { return static_cast<const T*>(erased)->has_value() ? 1 : 0; },
            [](void* erased, std::size_t count) {
                T& value = *static_cast<T*>(erased);
                value = count == 0 ? T{} : T{value.value_or(typename T::value_type{})};
            },
            [](void* erased, std::size_t, const FieldInfo& info, FieldVisitor& visitor) {
                visitor(info, **static_cast<T*>(erased));
            }};
}

template <class T> SequenceRef list_ref(T& list) {
    std::size_t capacity = 0;
    if constexpr (requires { list.max_size(); }) {
        capacity = list.max_size();
    } else {
        capacity = list.capacity();
    }
    return {&list,
            Resizable<T> ? SequenceRef::Kind::list : SequenceRef::Kind::array,
            capacity,
            [](const void* erased) -> std::size_t { return static_cast<const T*>(erased)->size(); },
            []([[maybe_unused]] void* erased, [[maybe_unused]] std::size_t count) {
                if constexpr (Resizable<T>) {
                    static_cast<T*>(erased)->resize(count);
                }
            },
            [](void* erased, std::size_t index, const FieldInfo& info, FieldVisitor& visitor) {
                visitor(info, (*static_cast<T*>(erased))[index]);
            }};
}

}  // namespace detail

template <class T> void FieldVisitor::operator()(const FieldInfo& info, T& value) {
    if constexpr (std::is_enum_v<T>) {
        static_assert(std::is_same_v<std::underlying_type_t<T>, std::uint8_t>);
        callback_(info, ChoiceRef{reinterpret_cast<std::uint8_t*>(&value), choice_names(value)});
    } else if constexpr (requires { visit_fields(value, *this); }) {
        callback_(info, struct_ref(value));
    } else if constexpr (detail::Optional<T>) {
        callback_(info, detail::optional_ref(value));
    } else if constexpr (requires { value.size(); } && !std::is_same_v<T, std::string>) {
        callback_(info, detail::list_ref(value));
    } else {
        callback_(info, ValueRef{std::in_place_type<T*>, &value});
    }
}

/// The name that files use for an enumeration's value.
template <class Enum> [[nodiscard]] std::string_view name_of(Enum value) {
    return choice_names(value)[static_cast<std::size_t>(value)];
}

/// One visitor made of several lambdas, for `std::visit` on a `ValueRef`.
template <class... Cases> struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases> Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace gambol
