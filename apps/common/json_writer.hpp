#pragma once

#include <concepts>
#include <memory>
#include <string>
#include <string_view>

#include <gambol/core/fields.hpp>

namespace gambol::app {

/// Puts Gambol's types into a document of nlohmann/json, whose header takes too long to compile in every file:
///
///     json.begin_object().field("t", 0.5).key("events").begin_array().end_array().end_object();
///
/// A number reads back exactly as its own type, and one that is not finite is `null`. Vectors are arrays, and a `Quat`
/// is x, y, z, w. Bytes that are not UTF-8 become U+FFFD.
class JsonWriter {
public:
    JsonWriter();
    JsonWriter(const JsonWriter&) = delete;
    JsonWriter& operator=(const JsonWriter&) = delete;
    ~JsonWriter();

    JsonWriter& begin_object();
    JsonWriter& end_object() { return close(); }
    JsonWriter& begin_array();
    JsonWriter& end_array() { return close(); }
    JsonWriter& key(std::string_view name);

    /// Adds the `text()` of another writer.
    JsonWriter& token(std::string_view text);
    JsonWriter& null();
    JsonWriter& value(bool flag);
    template <std::signed_integral Integer> JsonWriter& value(Integer number) { return whole(std::int64_t{number}); }
    template <std::unsigned_integral Integer> JsonWriter& value(Integer number) { return whole(std::uint64_t{number}); }
    JsonWriter& value(float number);
    JsonWriter& value(double number);
    JsonWriter& value(std::string_view text);
    JsonWriter& value(const char* text) { return value(std::string_view(text)); }
    JsonWriter& value(Vec2 v) { return begin_array().value(v.x).value(v.y).end_array(); }
    JsonWriter& value(Vec3 v) { return begin_array().value(v.x).value(v.y).value(v.z).end_array(); }
    JsonWriter& value(const Position& p) { return begin_array().value(p.x).value(p.y).value(p.z).end_array(); }
    JsonWriter& value(Quat q) { return begin_array().value(q.x).value(q.y).value(q.z).value(q.w).end_array(); }
    JsonWriter& value(BodyId body) { return value(body.value); }

    template <class T> JsonWriter& field(std::string_view name, const T& content) { return key(name).value(content); }

    /// Adds each field of a struct to the open object: `json.fields(read_only_ref(event))`.
    JsonWriter& fields(const StructRef& object);

    /// Returns the JSON on one line, with the keys in the order in which they were added.
    [[nodiscard]] std::string text() const;
    void clear();

private:
    struct Tree;

    JsonWriter& close();
    JsonWriter& whole(std::int64_t number);
    JsonWriter& whole(std::uint64_t number);
    void any_value(const ValueRef& content);

    std::unique_ptr<Tree> tree_;
};

}  // namespace gambol::app
