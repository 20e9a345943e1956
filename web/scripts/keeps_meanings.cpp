#include <gambol/core/fields.hpp>

const bool gambol::detail::keeps_meanings = KEEPS_MEANINGS;
