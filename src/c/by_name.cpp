#include "c/by_name.hpp"

#include <algorithm>
#include <charconv>
#include <exception>

#include "c/objects.hpp"

namespace gambol::c {
namespace {

// A field list may hand out a reference to one of its locals, so a field is only ever used inside the callback.
using Action = FunctionRef<void(const ValueRef& value)>;

/// Calls `visit` with each field of a struct or item of a sequence. Field lists are built without exceptions, so one
/// that `visit` throws is carried past them.
void for_each_inner(const ValueRef& value, FieldVisitor::Callback visit) {
    std::exception_ptr thrown;
    const auto contained = [&](const FieldInfo& info, const ValueRef& inner) {
        try {
            if (!thrown) {
                visit(info, inner);
            }
        } catch (...) {
            thrown = std::current_exception();
        }
    };
    if (const auto* object = std::get_if<StructRef>(&value)) {
        for_each_field(*object, contained);
    } else if (const auto* sequence = std::get_if<SequenceRef>(&value)) {
        for_each_item(*sequence, {}, contained);
    }
    if (thrown) {
        std::rethrow_exception(thrown);
    }
}

void with_item(const ValueRef& sequence, std::size_t wanted, Action action) {
    std::size_t index = 0;
    for_each_inner(sequence, [&](const FieldInfo& /*info*/, const ValueRef& item) {
        if (index++ == wanted) {
            action(item);
        }
    });
}

/// Unwraps `value` if it is an optional, and visits it. If `filling`, an empty optional first gets its default.
void with_unwrapped(const ValueRef& value, bool filling, Action action) {
    const auto* optional = std::get_if<SequenceRef>(&value);
    if (optional == nullptr || optional->kind != SequenceRef::Kind::optional) {
        action(value);
        return;
    }
    if (filling) {
        optional->resize(optional->sequence, 1);
    }
    optional->size(optional->sequence) == 1 ? with_item(value, 0, action) : action(value);
}

void with_index(const ValueRef& value, std::string_view digits, bool filling, Action action) {
    std::size_t index = 0;
    const std::from_chars_result parsed = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    const auto* list = std::get_if<SequenceRef>(&value);
    if (list == nullptr || parsed.ec != std::errc{} || parsed.ptr != digits.data() + digits.size()) {
        return;
    }
    if (filling && index == list->size(list->sequence) && index < list->capacity) {
        list->resize(list->sequence, index + 1);
    }
    with_item(value, index, action);
}

/// Does nothing if `path` leads nowhere from `value`.
void follow_path(const ValueRef& value, std::string_view path, bool filling, Action action) {
    if (path.empty()) {
        action(value);
        return;
    }
    with_unwrapped(value, filling, [&](const ValueRef& outer) {
        if (const std::size_t end = path.find(']'); path.starts_with('[') && end != std::string_view::npos) {
            with_index(outer, path.substr(1, end - 1), filling,
                       [&](const ValueRef& item) { follow_path(item, path.substr(end + 1), filling, action); });
        } else if (std::holds_alternative<StructRef>(outer)) {
            const std::string_view rest = path.substr(path.starts_with('.') ? 1 : 0);
            const std::string_view name = rest.substr(0, rest.find_first_of(".["));
            for_each_inner(outer, [&](const FieldInfo& info, const ValueRef& field) {
                if (info.name == name) {
                    follow_path(field, rest.substr(name.size()), filling, action);
                }
            });
        }
    });
}

void with_field(const StructRef& object, std::string_view path, bool filling, Action action) {
    bool found = false;
    if (!path.empty()) {
        follow_path(object, path, filling, [&](const ValueRef& value) {
            found = true;
            action(value);
        });
    }
    if (!found) {
        throw Refusal{GAMBOL_BAD_NAME, "there is no field \"" + std::string(path) + "\""};
    }
}

/// Calls `visit` with each plain number of a value that is neither a struct nor a sequence.
template <class Visit> void for_each_number(const ValueRef& value, const Visit& visit) {
    const auto each = [&](auto&... numbers) { (visit(numbers), ...); };
    std::visit(Overloaded{
                   [&](Vec2* v) { each(v->x, v->y); },
                   [&](Vec3* v) { each(v->x, v->y, v->z); },
                   [&](Position* p) { each(p->x, p->y, p->z); },
                   [&](Quat* q) { each(q->x, q->y, q->z, q->w); },
                   [&](BodyId* body) { each(body->value); },
                   [&](const ChoiceRef& choice) { each(*choice.index); },
                   [&](const FlagsRef& flags) { each(*flags.bits); },
                   [](std::string*) {},
                   [](const StructRef&) {},
                   [](const SequenceRef&) {},
                   [&](auto* number) { each(*number); },
               },
               value);
}

void gather_numbers(const ValueRef& value, std::vector<double>& numbers) {
    for_each_number(value, [&](auto number) { numbers.push_back(static_cast<double>(number)); });
    for_each_inner(value, [&](const FieldInfo& /*info*/, const ValueRef& inner) { gather_numbers(inner, numbers); });
}

/// Fills `value` from the front of `numbers`. A list or an optional takes as many items as there are numbers for.
void take_numbers(const char* name, const ValueRef& value, std::span<const double>& numbers) {
    for_each_number(value, [&]<class Number>(Number& target) {
        require(!numbers.empty(), name, "needs more numbers than were given");
        const double number = numbers.front();
        const auto highest = std::min(static_cast<double>(std::numeric_limits<Number>::max()),
                                      std::is_integral_v<Number> ? 0x1p53 : std::numeric_limits<double>::max());
        require(number >= static_cast<double>(std::numeric_limits<Number>::lowest()) && number <= highest, name,
                "must be finite, and within the range of its type");
        require(!std::is_integral_v<Number> || number == std::floor(number), name, "must be a whole number");
        target = static_cast<Number>(number);
        numbers = numbers.subspan(1);
    });
    const auto* list = std::get_if<SequenceRef>(&value);
    if (list == nullptr || list->kind == SequenceRef::Kind::array) {
        for_each_inner(value,
                       [&](const FieldInfo& /*info*/, const ValueRef& inner) { take_numbers(name, inner, numbers); });
        return;
    }
    list->resize(list->sequence, 0);
    for (std::size_t count = 1; !numbers.empty() && count <= list->capacity; ++count) {
        const std::size_t left = numbers.size();
        list->resize(list->sequence, count);
        with_item(value, count - 1, [&](const ValueRef& item) { take_numbers(name, item, numbers); });
        require(numbers.size() < left, name, "takes text");
    }
}

void take_text(const char* name, const ValueRef& value, std::string_view text) {
    if (const auto* choice = std::get_if<ChoiceRef>(&value)) {
        *choice->index = static_cast<std::uint8_t>(index_among(name, text, choice->names));
    } else if (const auto* flags = std::get_if<FlagsRef>(&value)) {
        *flags->bits = 0;
        for (const std::size_t index : indices_among(name, text, flags->names)) {
            *flags->bits |= std::uint64_t{1} << index;
        }
    } else {
        require(std::holds_alternative<std::string*>(value), name, "takes numbers, not text");
        *std::get<std::string*>(value) = text;
    }
}

}  // namespace

std::size_t index_among(const char* name, std::string_view word, Names names) {
    const auto found = std::find(names.begin(), names.end(), word);
    if (found == names.end()) {
        std::string message = std::string(name) + " is \"" + std::string(word) + "\", which is none of:";
        for (const std::string_view known : names) {
            message.append(" ").append(known);
        }
        throw Refusal{GAMBOL_BAD_VALUE, message};
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::vector<std::size_t> indices_among(const char* name, std::string_view words, Names names) {
    std::vector<std::size_t> indices;
    while (!words.empty()) {
        const std::string_view word = words.substr(0, words.find_first_of(", "));
        if (!word.empty()) {
            indices.push_back(index_among(name, word, names));
        }
        words.remove_prefix(std::min(word.size() + 1, words.size()));
    }
    return indices;
}

void set_by_name(std::span<const gambol_setting> changes, const StructRef& object) {
    for (const gambol_setting& change : changes) {
        with_field(object, &given(change.name, "a setting's name"), true, [&](const ValueRef& value) {
            if (change.text != nullptr) {
                with_unwrapped(value, true, [&](const ValueRef& inner) { take_text(change.name, inner, change.text); });
                return;
            }
            std::span<const double> numbers = given(change.numbers, change.count, "a setting's numbers");
            require(!std::holds_alternative<std::string*>(value), change.name, "takes text");
            take_numbers(change.name, value, numbers);
            require(numbers.empty(), change.name, "takes fewer numbers than were given");
        });
    }
    require(check_ranges(object));
}

std::vector<double> numbers_at(const StructRef& object, std::string_view path) {
    std::vector<double> numbers;
    with_field(object, path, false, [&](const ValueRef& value) { gather_numbers(value, numbers); });
    return numbers;
}

std::string text_at(const StructRef& object, std::string_view path) {
    std::string text;
    with_field(object, path, false, [&](const ValueRef& field) {
        with_unwrapped(field, false, [&](const ValueRef& value) {
            const auto* choice = std::get_if<ChoiceRef>(&value);
            require(choice != nullptr || std::holds_alternative<std::string*>(value), std::string(path).c_str(),
                    "holds neither a name nor a choice");
            text = choice != nullptr ? choice->names[*choice->index] : *std::get<std::string*>(value);
        });
    });
    return text;
}

std::size_t count_at(const StructRef& object, std::string_view path) {
    std::size_t count = 0;
    with_field(object, path, false, [&](const ValueRef& value) {
        const auto* list = std::get_if<SequenceRef>(&value);
        require(list != nullptr, std::string(path).c_str(), "is not a list");
        count = list->size(list->sequence);
    });
    return count;
}

std::vector<FieldInfo> fields_at(const StructRef& object, std::string_view path) {
    std::vector<FieldInfo> fields;
    const auto list = [&](const ValueRef& value) {
        if (std::holds_alternative<StructRef>(value)) {
            for_each_inner(value, [&](const FieldInfo& info, const ValueRef& /*field*/) { fields.push_back(info); });
        }
    };
    path.empty() ? list(object)
                 : with_field(object, path, false, [&](const ValueRef& value) { with_unwrapped(value, false, list); });
    return fields;
}

}  // namespace gambol::c
