#pragma once

// Objects whose settings and state have field lists. Those give them all of the API's functions by name.

#include <gambol/core/snapshot.hpp>

#include "c/by_name.hpp"
#include "c/objects.hpp"

namespace gambol::c {

struct NoSettings {};
inline void visit_fields(NoSettings& /*settings*/, FieldVisitor& /*field*/) {}
inline Result<void> validate(const NoSettings& /*settings*/) { return {}; }

/// Settings with the filter that C++ passes in each input, since that has no C struct.
template <class Settings> struct Filtered {
    Settings own{};
    QueryFilter filter{};

    friend void visit_fields(Filtered& settings, FieldVisitor& field) {
        visit_fields(settings.own, field);
        field({"filter", "", {}, "This filter says which bodies of the world the controller collides with."},
              settings.filter);
    }
    friend Result<void> validate(const Filtered& settings) { return validate(settings.own); }
};

template <class Settings, class Base = Object> struct Tunable : Base {
    [[nodiscard]] StructRef settings() const override { return read_only_ref(tuning); }

    void configure(std::span<const gambol_setting> changes) override {
        Settings changed = tuning;
        set_by_name(changes, struct_ref(changed));
        require(validate(changed));
        tuning = std::move(changed);
    }

    Settings tuning{};
};

template <class Settings, class State, class Base = Object> struct Controller : Tunable<Settings, Base> {
    [[nodiscard]] StructRef state() const override { return read_only_ref(now); }

    void copy_from(const Object& other) override {
        const Controller& source = same_kind(*this, other);
        this->tuning = source.tuning;
        now = source.now;
    }

    void load_state(std::span<const std::byte> snapshot) override { require(load_snapshot(snapshot, now)); }

    State now = State();
};

}  // namespace gambol::c
