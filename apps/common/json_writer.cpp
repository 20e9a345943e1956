#include "common/json_writer.hpp"

#include <charconv>

#include <nlohmann/json.hpp>

namespace gambol::app {

using Json = nlohmann::ordered_json;

struct JsonWriter::Tree {
    Json root{};
    std::vector<Json*> open{};  ///< The objects and arrays that have not been ended, the outermost first.
    std::string key{};

    Json& add(Json content) {
        if (open.empty()) {
            return root = std::move(content);
        }
        Json& owner = *open.back();
        return owner.is_array() ? owner.emplace_back(std::move(content)) : owner[key] = std::move(content);
    }
};

JsonWriter::JsonWriter() : tree_(std::make_unique<Tree>()) {}

JsonWriter::~JsonWriter() = default;

JsonWriter& JsonWriter::begin_object() {
    tree_->open.push_back(&tree_->add(Json::object()));
    return *this;
}

JsonWriter& JsonWriter::begin_array() {
    tree_->open.push_back(&tree_->add(Json::array()));
    return *this;
}

JsonWriter& JsonWriter::close() {
    tree_->open.pop_back();
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    tree_->key = name;
    return *this;
}

JsonWriter& JsonWriter::token(std::string_view text) {
    tree_->add(Json::parse(text));
    return *this;
}

JsonWriter& JsonWriter::null() {
    tree_->add(nullptr);
    return *this;
}

JsonWriter& JsonWriter::value(bool flag) {
    tree_->add(flag);
    return *this;
}

JsonWriter& JsonWriter::whole(std::int64_t number) {
    tree_->add(number);
    return *this;
}

JsonWriter& JsonWriter::whole(std::uint64_t number) {
    tree_->add(number);
    return *this;
}

/// Writes the double that has the same shortest digits, so that 0.1f is 0.1 and not 0.10000000149011612.
JsonWriter& JsonWriter::value(float number) {
    const std::string digits = number_text(number);
    double widened = number;
    std::from_chars(digits.data(), digits.data() + digits.size(), widened);
    return value(static_cast<float>(widened) == number ? widened : double{number});
}

/// A whole number is written without ".0". Some doubles are counts, and a strictly typed parser refuses 3.0 as an
/// integer.
JsonWriter& JsonWriter::value(double number) {
    const bool is_minus_zero = number == 0.0 && std::signbit(number);
    const bool is_whole = std::abs(number) < 0x1p53 && number == std::floor(number) && !is_minus_zero;
    tree_->add(is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number));
    return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
    tree_->add(text);
    return *this;
}

std::string JsonWriter::text() const { return tree_->root.dump(-1, ' ', false, Json::error_handler_t::replace); }

void JsonWriter::clear() { *tree_ = {}; }

JsonWriter& JsonWriter::fields(const StructRef& object) {
    for_each_field(object, [&](const FieldInfo& info, const ValueRef& content) { key(info.name).any_value(content); });
    return *this;
}

void JsonWriter::any_value(const ValueRef& content) {
    const auto item = [&](const FieldInfo&, const ValueRef& inner) { any_value(inner); };
    std::visit(Overloaded{
                   [&](const ChoiceRef& choice) { value(choice.names[*choice.index]); },
                   [&](const FlagsRef& flags) {
                       begin_array();
                       for (std::size_t bit = 0; bit < 64; ++bit) {
                           if (((*flags.bits >> bit) & 1U) != 0) {
                               bit < flags.names.size() ? value(flags.names[bit]) : value(bit);
                           }
                       }
                       end_array();
                   },
                   [&](const StructRef& object) { begin_object().fields(object).end_object(); },
                   [&](const SequenceRef& sequence) {
                       if (sequence.kind != SequenceRef::Kind::optional) {
                           begin_array();
                           for_each_item(sequence, {}, item);
                           end_array();
                       } else if (sequence.size(sequence.sequence) == 0) {
                           null();
                       } else {
                           for_each_item(sequence, {}, item);
                       }
                   },
                   [&](auto* plain) { value(*plain); },
               },
               content);
}

}  // namespace gambol::app
