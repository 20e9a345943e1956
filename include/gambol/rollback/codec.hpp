#pragma once

// Any struct that has a field list, as the few bits by which it differs from a baseline that both sides hold. Unlike a
// snapshot it has no names, so both sides need the same fields, and it is not for files.

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include <gambol/core/fields.hpp>

namespace gambol::rollback {

namespace detail {
class Schema;
}

/// The steps to which real numbers are rounded, by the unit that their field lists.
struct Precision {
    double length = 1.0 / 1024;    ///< For "m".
    double speed = 1.0 / 32;       ///< For "m/s".
    double rotation = 1.0 / 1024;  ///< For each component of a quaternion.
    double other = 1.0 / 256;
};

/// Each function takes objects of the type that the codec was made for. Copies are cheap, and threads may share one.
class Codec {
public:
    /// For a struct with no fields.
    Codec();

    /// Exact, or quantised if `precision` is given. `defaults` is changed and put back. It refuses a string, a list
    /// with no fixed room, and more than 8,192 numbers.
    [[nodiscard]] static Result<Codec> create(const StructRef& defaults, const std::optional<Precision>& precision);
    template <class T> [[nodiscard]] static Result<Codec> create(const std::optional<Precision>& precision = {}) {
        T defaults = T();
        return create(struct_ref(defaults), precision);
    }

    [[nodiscard]] std::vector<std::byte> encode(const StructRef& baseline, const StructRef& object) const;
    /// The bytes need not be trusted. If they are malformed, or a field would fail `check_ranges`, this returns false
    /// and leaves `object` untouched.
    [[nodiscard]] bool decode(const StructRef& baseline, std::span<const std::byte> bytes,
                              const StructRef& object) const;

    [[nodiscard]] const detail::Schema& schema() const { return *schema_; }

private:
    std::shared_ptr<const detail::Schema> schema_;
};

}  // namespace gambol::rollback
