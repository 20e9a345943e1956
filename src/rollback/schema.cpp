#include "rollback/schema.hpp"

#include <gambol/core/random.hpp>

namespace gambol::rollback::detail {
namespace {

using Type = Column::Type;

constexpr std::size_t max_columns = 8192;
constexpr double most_steps = 0x1p52;           ///< A double holds every whole number up to this.
constexpr float unit_length_tolerance = 1e-3f;  ///< Of a rotation's squared length, as in `check_ranges`.
constexpr double coarsest_rotation = 0.125;     ///< With a coarser step, zero might pass for a rotation.

/// Hands each number of `value` to `each`, by reference. A struct, a list and a string have none.
template <class Each> void for_each_number(const ValueRef& value, const Each& each) {
    const auto all = [&](auto&... numbers) { (each(numbers), ...); };
    std::visit(Overloaded{
                   [&](Vec2* v) { all(v->x, v->y); },
                   [&](Vec3* v) { all(v->x, v->y, v->z); },
                   [&](Quat* q) { all(q->x, q->y, q->z, q->w); },
                   [&](Position* p) { all(p->x, p->y, p->z); },
                   [&](BodyId* body) { all(body->value); },
                   [&](const ChoiceRef& choice) { all(*choice.index); },
                   [&](const FlagsRef& flags) { all(*flags.bits); },
                   [](std::string*) {},
                   [](const StructRef&) {},
                   [](const SequenceRef&) {},
                   [&](auto* number) { all(*number); },
               },
               value);
}

template <class Number> Word word_of(Number number, const Column& column) {
    if constexpr (std::is_floating_point_v<Number>) {
        if (column.type == Type::quantised) {
            const double steps = std::isfinite(number) ? std::round(number / column.step) : 0.0;
            return static_cast<Word>(static_cast<std::int64_t>(std::min(std::max(steps, column.min), column.max)));
        }
        return std::bit_cast<std::conditional_t<sizeof(Number) == 4, std::uint32_t, Word>>(number);
    } else {
        return static_cast<Word>(number);
    }
}

double real_of(Word word, const Column& column) {
    if (column.type == Type::quantised) {
        return static_cast<double>(static_cast<std::int64_t>(word)) * column.step;
    }
    return column.type == Type::real32 ? std::bit_cast<float>(static_cast<std::uint32_t>(word))
                                       : std::bit_cast<double>(word);
}

/// Walks an object and its row together. `Words` is `ConstRow` to write the object, and `Row` to read it.
template <class Words> struct RowWalker {
    static constexpr bool packs = std::is_same_v<Words, Row>;

    const Schema& schema;
    Words row;
    std::size_t next = 0;

    void walk(const ValueRef& value) {
        const auto descend = [this](const FieldInfo&, const ValueRef& content) { walk(content); };
        if (const auto* object = std::get_if<StructRef>(&value)) {
            for_each_field(*object, descend);
        } else if (const auto* list = std::get_if<SequenceRef>(&value)) {
            const std::size_t end = list->kind == SequenceRef::Kind::array ? 0 : walk_length(*list);
            for_each_item(*list, {}, descend);
            next = end == 0 ? next : end;
        } else {
            for_each_number(value, [this](auto& number) { this->walk_number(number); });
            if (const auto* rotation = std::get_if<Quat*>(&value);
                !packs && rotation != nullptr && schema[next - 1].type == Type::quantised) {
                **rotation = normalized(**rotation);
            }
        }
    }

    std::size_t walk_length(const SequenceRef& list) {
        if constexpr (packs) {
            row[next] = list.size(list.sequence);
        } else {
            list.resize(list.sequence, static_cast<std::size_t>(std::min<Word>(row[next], list.capacity)));
        }
        return schema[next++].items_end;
    }

    template <class Number> void walk_number(Number& number) {
        assert(next < row.size());
        if constexpr (packs) {
            row[next] = word_of(number, schema[next]);
        } else if constexpr (std::is_floating_point_v<Number>) {
            number = static_cast<Number>(real_of(row[next], schema[next]));
        } else {
            number = static_cast<Number>(row[next]);
        }
        ++next;
    }
};

/// The numbers of a type that a range allows.
template <class Number> Column column_within(const Range& range) {
    using Limits = std::numeric_limits<Number>;
    Column column{.min = std::max(range.min, static_cast<double>(Limits::lowest())),
                  .max = std::min(range.max, static_cast<double>(Limits::max()))};
    if constexpr (std::is_floating_point_v<Number>) {
        const auto low = static_cast<Number>(column.min);
        const auto high = static_cast<Number>(column.max);
        column.type = sizeof(Number) == 4 ? Type::real32 : Type::real64;
        column.min = range.excludes_min ? std::nextafter(low, high) : low;
        column.max = range.excludes_max ? std::nextafter(high, low) : high;
    } else {
        column.type = std::is_same_v<Number, bool> ? Type::flag
                      : Limits::is_signed          ? Type::signed_integer
                                                   : Type::integer;
        column.min = range.excludes_min ? std::floor(column.min) + 1.0 : column.min;
        column.max = range.excludes_max ? std::ceil(column.max) - 1.0 : column.max;
    }
    return column;
}

}  // namespace

class Schema::Builder {
public:
    explicit Builder(const std::optional<Precision>& precision) : precision_(precision) {}

    void add(const FieldInfo& info, const ValueRef& value) {
        note(info.name);
        if (const auto* object = std::get_if<StructRef>(&value)) {
            for_each_field(*object, [this](const FieldInfo& inner, const ValueRef& field) { add(inner, field); });
        } else if (const auto* list = std::get_if<SequenceRef>(&value)) {
            add_list(info, *list);
        } else if (std::holds_alternative<std::string*>(value)) {
            result = field_error(std::string(info.name), "is a string, which a codec cannot hold");
        } else {
            add_numbers(info, value);
        }
    }

    Schema schema;
    Result<void> result;

private:
    void note(std::string_view name) {
        for (const char letter : name) {
            schema.fingerprint_ = hash_combine(schema.fingerprint_, static_cast<unsigned char>(letter));
        }
    }

    void push(const Column& column, Word word) {
        schema.columns_.push_back(column);
        schema.defaults_.push_back(word);
        for (const double figure : {static_cast<double>(column.type), column.min, column.max, column.step}) {
            schema.fingerprint_ = hash_combine(schema.fingerprint_, std::bit_cast<Word>(figure));
        }
        schema.fingerprint_ = hash_combine(schema.fingerprint_, word);
    }

    [[nodiscard]] double step_for(std::string_view unit, bool is_rotation) const {
        if (is_rotation) {
            return precision_->rotation;
        }
        return unit == "m" ? precision_->length : unit == "m/s" ? precision_->speed : precision_->other;
    }

    void add_numbers(const FieldInfo& info, const ValueRef& value) {
        const bool is_rotation = std::holds_alternative<Quat*>(value);
        Range range = info.range;
        if (const auto* choice = std::get_if<ChoiceRef>(&value)) {
            range = between(0, static_cast<double>(choice->names.size()) - 1.0);
            std::ranges::for_each(choice->names, [this](std::string_view name) { note(name); });
        }
        for_each_number(value, [&]<class Number>(const Number& number) {
            Column column = column_within<Number>(range);
            if (std::is_floating_point_v<Number> && precision_) {
                column.type = Type::quantised;
                column.step = step_for(info.unit, is_rotation);
                column.min = std::max(std::ceil(column.min / column.step), -most_steps);
                column.max = std::min(std::floor(column.max / column.step), most_steps);
            }
            push(column, word_of(number, column));
        });
        schema.columns_.back().ends_rotation = is_rotation;
    }

    void add_list(const FieldInfo& info, const SequenceRef& list) {
        if (list.kind == SequenceRef::Kind::array) {
            for_each_item(list, info, [&](const FieldInfo&, const ValueRef& item) { add(info, item); });
            return;
        }
        if (list.capacity > max_columns || schema.size() > max_columns) {
            result = field_error(std::string(info.name), "has room for more items than a codec can hold");
            return;
        }
        const std::size_t length = list.size(list.sequence);
        const std::size_t length_column = schema.size();
        push({.type = list.capacity == 1 ? Type::flag : Type::integer, .max = static_cast<double>(list.capacity)},
             length);
        list.resize(list.sequence, list.capacity);
        std::uint32_t items = 0;
        for_each_item(list, info, [&](const FieldInfo&, const ValueRef& item) {
            const std::size_t first = schema.size();
            add(info, item);
            if (++items; first < schema.size()) {
                schema.columns_[first].needed_length = items;
                schema.columns_[first].length_column = static_cast<std::uint32_t>(length_column);
            }
        });
        list.resize(list.sequence, length);
        schema.columns_[length_column].items_end = static_cast<std::uint32_t>(schema.size());
    }

    std::optional<Precision> precision_;
};

Result<Schema> Schema::create(const StructRef& defaults, const std::optional<Precision>& precision) {
    if (precision) {
        const auto is_step = [](double step) { return step > 0.0 && std::isfinite(step); };
        if (!is_step(precision->length) || !is_step(precision->speed) || !is_step(precision->other) ||
            !is_step(precision->rotation) || precision->rotation > coarsest_rotation) {
            return Error{"precision needs steps above 0, and one of at most 0.125 for rotations", "precision"};
        }
    }
    Builder builder(precision);
    builder.add({}, defaults);
    if (!builder.result) {
        return builder.result.error();
    }
    if (builder.schema.size() > max_columns) {
        return Error{"a codec holds at most " + std::to_string(max_columns) + " numbers"};
    }
    return std::move(builder.schema);
}

void Schema::pack(const StructRef& object, Row row) const {
    std::ranges::copy(defaults_, row.begin());
    RowWalker<Row>{*this, row}.walk(object);
}

void Schema::unpack(ConstRow row, const StructRef& object) const { RowWalker<ConstRow>{*this, row}.walk(object); }

bool Schema::allows(std::size_t index, ConstRow row) const {
    const Column& column = columns_[index];
    double number = 0.0;
    switch (column.type) {
        case Type::flag:
        case Type::integer: number = static_cast<double>(row[index]); break;
        case Type::signed_integer:
        case Type::quantised: number = static_cast<double>(static_cast<std::int64_t>(row[index])); break;
        case Type::real32:
        case Type::real64: number = real_of(row[index], column); break;
    }
    if (!(column.min <= number && number <= column.max)) {
        return false;
    }
    if (!column.ends_rotation) {
        return true;
    }
    double squared = 0.0;
    for (const Word word : row.subspan(index - 3, 4)) {
        squared += real_of(word, column) * real_of(word, column);
    }
    return std::abs(squared - 1.0) <= unit_length_tolerance + 4.0 * column.step;
}

}  // namespace gambol::rollback::detail
