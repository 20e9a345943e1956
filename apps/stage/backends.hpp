#pragma once

// What the back ends' stages share.

#include <cstring>

#include "stage/stage.hpp"

namespace gambol::app {

[[nodiscard]] std::unique_ptr<Stage> make_static_stage();

/// Names the first field of `body` that no back end could take.
[[nodiscard]] Result<void> validate(const BodyDescription& body);

/// A back end's own proxy, or its error, as a stage hands it out.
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

/// A snapshot never leaves the process, so plain values go into it as they lie in memory.
template <class T> void append(const T& value, Stage::Snapshot& snapshot) {
    static_assert(std::is_trivially_copyable_v<T>);
    const std::size_t at = snapshot.size();
    snapshot.resize(at + sizeof(T));
    std::memcpy(snapshot.data() + at, &value, sizeof(T));
}

/// Takes the next value off the front of `bytes`, unless they have run out.
template <class T> [[nodiscard]] bool take(std::span<const std::uint8_t>& bytes, T& value) {
    if (bytes.size() < sizeof(T)) {
        return false;
    }
    std::memcpy(&value, bytes.data(), sizeof(T));
    bytes = bytes.subspan(sizeof(T));
    return true;
}

}  // namespace gambol::app
