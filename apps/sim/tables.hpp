#pragma once

// The tables of a scenario file, for `gambol settings`. Each function is beside the reader of its tables.

#include "common/reference.hpp"

namespace gambol::sim {

void describe_header(app::Reference& reference);
void describe_scenery(app::Reference& reference);
void describe_character(app::Reference& reference);
void describe_craft(app::Reference& reference);
void describe_vr(app::Reference& reference);
void describe_input(app::Reference& reference);
void describe_camera(app::Reference& reference);
void describe_orbit(app::Reference& reference);

}  // namespace gambol::sim
