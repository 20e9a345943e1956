#include "values.hpp"

#include <bit>

#include <gambol/core/snapshot.hpp>

#include "io/tree.hpp"

namespace gambol::web {
namespace {

using io::detail::Node;

/// The first number of each value, as in src/channel.ts. Only results hold the last two.
enum class Tag : std::uint8_t { boolean, number, text, list, table, single, none };

void take_node(In& in, Node& node) {
    constexpr double largest_whole = 0x1p53;
    switch (const auto tag = static_cast<Tag>(in.integer()); tag) {
        case Tag::boolean:
            node.kind = Node::Kind::boolean;
            node.integer = in.integer();
            break;
        case Tag::number: {
            node.real = in.number();
            const bool is_whole = std::abs(node.real) < largest_whole && node.real == std::floor(node.real);
            node.kind = is_whole ? Node::Kind::integer : Node::Kind::real;
            node.integer = is_whole ? static_cast<std::int64_t>(node.real) : 0;
            break;
        }
        case Tag::text:
            node.kind = Node::Kind::text;
            node.text = in.text();
            break;
        default:
            node.kind = tag == Tag::list ? Node::Kind::list : Node::Kind::table;
            node.children.resize(in.integer());
            for (Node& child : node.children) {
                child.key = tag == Tag::table ? in.text() : "";
                take_node(in, child);
            }
    }
}

void give_numbers(Tag tag, std::initializer_list<double> numbers, Out& out) {
    out << Tag::list << static_cast<double>(numbers.size());
    for (const double number : numbers) {
        out << tag << number;
    }
}

void give_flags(const FlagsRef& flags, Out& out) {
    out << Tag::list << std::popcount(*flags.bits);
    for (std::uint64_t left = *flags.bits; left != 0; left &= left - 1) {
        const auto bit = static_cast<std::size_t>(std::countr_zero(left));
        if (bit < flags.names.size()) {
            out << Tag::text << flags.names[bit];
        } else {
            out << Tag::number << static_cast<double>(bit);
        }
    }
}

double count_fields(const StructRef& object) {
    int count = 0;
    for_each_field(object, [&](const FieldInfo& /*info*/, const ValueRef& /*value*/) { ++count; });
    return count;
}

void give_value(const ValueRef& value, Out& out) {
    std::visit(Overloaded{
                   [&](bool* flag) { out << Tag::boolean << *flag; },
                   [&](float* number) { out << Tag::single << *number; },
                   [&](Vec2* v) { give_numbers(Tag::single, {v->x, v->y}, out); },
                   [&](Vec3* v) { give_numbers(Tag::single, {v->x, v->y, v->z}, out); },
                   [&](Position* p) { give_numbers(Tag::number, {p->x, p->y, p->z}, out); },
                   [&](Quat* rotation) {
                       const Vec3 angles = to_euler(*rotation);
                       give_numbers(Tag::single, {degrees(angles.x), degrees(angles.y), degrees(angles.z)}, out);
                   },
                   [&](BodyId* body) { out << Tag::number << *body; },
                   [&](std::string* text) { out << Tag::text << *text; },
                   [&](const ChoiceRef& choice) { out << Tag::text << choice.names[*choice.index]; },
                   [&](const FlagsRef& flags) { give_flags(flags, out); },
                   [&](const StructRef& object) {
                       out << Tag::table << count_fields(object);
                       for_each_field(object, [&](const FieldInfo& info, const ValueRef& field) {
                           give_value(field, out << info.name);
                       });
                   },
                   [&](const SequenceRef& list) {
                       const std::size_t size = list.size(list.sequence);
                       if (list.kind != SequenceRef::Kind::optional) {
                           out << Tag::list << static_cast<double>(size);
                       } else if (size == 0) {
                           out << Tag::none;
                       }
                       for_each_item(list, {}, [&](const FieldInfo&, const ValueRef& item) { give_value(item, out); });
                   },
                   [&](auto* number) { out << Tag::number << static_cast<double>(*number); },
               },
               value);
}

void give_names(Names names, Out& out) {
    out << static_cast<double>(names.size());
    for (const std::string_view name : names) {
        out << name;
    }
}

void give_type(const ValueRef& value, Out& out) {
    out << static_cast<double>(value.index());
    if (const auto* choice = std::get_if<ChoiceRef>(&value)) {
        give_names(choice->names, out);
    } else if (const auto* flags = std::get_if<FlagsRef>(&value)) {
        give_names(flags->names, out);
    } else if (const auto* object = std::get_if<StructRef>(&value)) {
        out << count_fields(*object);
        for_each_field(*object, [&](const FieldInfo& info, const ValueRef& field) {
            const Range& range = info.range;
            out << info.name << info.unit << info.meaning;
            out << range.min << range.max << range.excludes_min << range.excludes_max;
            give_value(field, out);
            give_type(field, out);
        });
    } else if (const auto* list = std::get_if<SequenceRef>(&value)) {
        // The only way to learn the type of an item is to make one.
        list->resize(list->sequence, 1);
        out << list->kind;
        const auto describe = [&](const FieldInfo& /*info*/, const ValueRef& item) { give_type(item, out); };
        FieldVisitor visitor(describe);
        list->visit_item(list->sequence, 0, {}, visitor);
    }
}

}  // namespace

io::Document take_document(In& in, bool lenient) {
    auto tree = std::make_shared<io::detail::Tree>(io::detail::Tree{.name = in.text(), .lenient = lenient});
    take_node(in, tree->root);
    return io::Document(std::move(tree));
}

void give_values(const StructRef& object) {
    Out out;
    give_value(object, out);
}

void give_schema(const StructRef& scratch) {
    Out out;
    give_type(scratch, out);
}

void give_snapshot(const StructRef& object) {
    const std::vector<std::byte> bytes = save_snapshot(object);
    Out() << std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

bool take_snapshot(const StructRef& scratch) {
    const std::string bytes = In().text();
    return succeeded(detail::read_snapshot(std::as_bytes(std::span(bytes)), scratch));
}

}  // namespace gambol::web
