#pragma once

// JavaScript's plain objects to and from any struct that has a field list. They go in through the reader of TOML
// files, so they have its rules and its messages.

#include <gambol/io/document.hpp>

#include "channel.hpp"

namespace gambol::web {

/// Reads the name that errors start with, and then a value. `lenient` suits a modelling tool's properties.
[[nodiscard]] io::Document take_document(In& in, bool lenient = false);

/// Sets the fields that the arguments give. If one is refused, `settings` is untouched.
template <class Settings> bool configure(Settings& settings) {
    In in;
    return succeeded(take_document(in).read(settings));
}

/// Makes every field of `object` the result.
void give_values(const StructRef& object);
/// Makes the name, unit, range, meaning, value and type of each field the result. It fills the lists of `scratch`.
void give_schema(const StructRef& scratch);

void give_snapshot(const StructRef& object);
/// Loads the snapshot that the arguments hold. If it is refused, `scratch` is left half written.
bool take_snapshot(const StructRef& scratch);

}  // namespace gambol::web
