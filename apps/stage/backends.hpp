#pragma once

// Helpers that the stages of all the back ends use.

#include <cstring>

#include "stage/stage.hpp"

namespace gambol::app {

[[nodiscard]] std::unique_ptr<Stage> make_static_stage();

/// Checks the rules that hold for every back end, and names the first field of `body` that breaks one.
[[nodiscard]] Result<void> validate(const BodyDescription& body);

/// Wraps a back end's own `CharacterProxy` in the `Proxy` interface, or passes on its error.
template <class Own> [[nodiscard]] Result<std::unique_ptr<Proxy>> as_proxy(Result<Own> made) {
    struct Held final : Proxy {
        explicit Held(Own&& proxy) : own(std::move(proxy)) {}

        void follow(const character::Settings& settings, character::State& state) override {
            own.follow(settings, state);
        }

        Own own;
    };
    if (!made) {
        return made.error();
    }
    return std::unique_ptr<Proxy>(std::make_unique<Held>(std::move(*made)));
}

/// A snapshot never leaves the process, so values are copied into it as raw bytes.
template <class T> void append(const T& value, Stage::Snapshot& snapshot) {
    static_assert(std::is_trivially_copyable_v<T>);
    const std::size_t at = snapshot.size();
    snapshot.resize(at + sizeof(T));
    std::memcpy(snapshot.data() + at, &value, sizeof(T));
}

/// Reads the next value from the front of `bytes`, and returns false if too few bytes are left.
template <class T> [[nodiscard]] bool take(std::span<const std::uint8_t>& bytes, T& value) {
    if (bytes.size() < sizeof(T)) {
        return false;
    }
    std::memcpy(&value, bytes.data(), sizeof(T));
    bytes = bytes.subspan(sizeof(T));
    return true;
}

}  // namespace gambol::app
