#pragma once

// All that crosses between JavaScript and C++ goes through one array of doubles. The caller writes a function's
// arguments from its start, and the function writes its results over them. src/channel.ts is the other end.

#include <string>
#include <vector>

#include <gambol/core/fields.hpp>

/// A function that JavaScript calls.
#define GAMBOL_EXPORT extern "C" [[gnu::used, gnu::visibility("default")]]
/// A function that JavaScript supplies.
#define GAMBOL_IMPORT(name) extern "C" [[clang::import_module("host"), clang::import_name(#name)]]

namespace gambol::web {

extern std::vector<double> channel;

/// Grows the array to hold `count` numbers, and keeps its contents.
void reserve_channel(std::size_t count);

/// Reads arguments in order. Take them in statements of their own or inside braces, where C++ fixes the order.
class In {
public:
    double number() { return channel[next_++]; }
    float real() { return static_cast<float>(number()); }
    bool flag() { return number() != 0.0; }
    /// The number must not be negative.
    std::uint32_t integer() { return static_cast<std::uint32_t>(number()); }
    Vec2 vec2() { return {real(), real()}; }
    Vec3 vec3() { return {real(), real(), real()}; }
    Position position() { return {number(), number(), number()}; }
    Quat quat() { return {real(), real(), real(), real()}; }
    Pose pose() { return {position(), quat()}; }
    BodyId body();
    std::string text();

    /// Reads a flag and then a value, which is returned only if the flag is set.
    template <class T> std::optional<T> optional(T (In::*read)()) {
        const bool is_given = flag();
        const T value = (this->*read)();
        return is_given ? std::optional(value) : std::nullopt;
    }

    /// Reads a count, and then calls `read` for each item.
    template <class Read> auto list(const Read& read) {
        std::vector<decltype(read())> items(integer());
        for (auto& item : items) {
            item = read();
        }
        return items;
    }

private:
    std::size_t next_ = 0;
};

/// Writes results in order.
class Out {
public:
    Out& operator<<(double number) {
        if (next_ == channel.size()) {
            reserve_channel(next_ + 1);
        }
        channel[next_++] = number;
        return *this;
    }
    Out& operator<<(Vec3 v) { return *this << v.x << v.y << v.z; }
    Out& operator<<(const Position& p) { return *this << p.x << p.y << p.z; }
    Out& operator<<(Quat q) { return *this << q.x << q.y << q.z << q.w; }
    Out& operator<<(const Pose& pose) { return *this << pose.position << pose.rotation; }
    Out& operator<<(BodyId body);
    Out& operator<<(std::string_view text);

    template <class Enum>
        requires std::is_enum_v<Enum>
    Out& operator<<(Enum value) {
        return *this << static_cast<double>(value);
    }

private:
    std::size_t next_ = 0;
};

/// A body's id as JavaScript has it, where those of characters are negative.
[[nodiscard]] double number_of(BodyId body);

/// Leaves an error for JavaScript to throw, and returns false.
bool refuse(const Error& error);
/// Leaves the result's error for JavaScript to throw, if it has one.
template <class T> bool succeeded(const Result<T>& result) { return result || refuse(result.error()); }

}  // namespace gambol::web
