#pragma once

// TOML for any struct that has a field list.
//
//     field                       in the file
//     numbers, bool, string       as they are; an integer serves for a float
//     Vec2, Vec3, Position        [1, 2, 3]
//     Quat                        [0, 90, 0], degrees about X, Y and Z
//     enumeration                 "walking"
//     flags                       ["water", "grab"]; a bit without a name is given by its number
//     struct, list of structs     [table], [[table]]
//     optional                    left out; or "none", to empty one that has a value by default

#include <gambol/io/document.hpp>
#include <gambol/io/files.hpp>

namespace gambol::io {

inline constexpr std::size_t max_toml_bytes = 8 * mebibyte;

/// `name` stands for the file in errors.
[[nodiscard]] Result<Document> parse_toml(std::string_view text, const std::string& name);
[[nodiscard]] Result<Document> load_toml(const std::string& path);

/// Loads a file and reads it as `Document::read` does.
template <class T>
[[nodiscard]] Result<void> load_toml(const std::string& path, T& target, const ReadOptions& options = {}) {
    const Result<Document> document = load_toml(path);
    return document ? document->read(target, options) : Result<void>(document.error());
}

struct WriteOptions {
    int version = 0;            ///< Unless 0, written first as `version`.
    bool only_changes = false;  ///< Leaves out each field that has its default value.
    bool comments = false;      ///< Puts each field's meaning and unit above it.
};

namespace detail {
/// Overwrites both objects, because the only way to learn the defaults of a list's items is to make one.
[[nodiscard]] std::string to_toml(const StructRef& scratch, const StructRef& defaults, const WriteOptions& options);

template <class T> [[nodiscard]] Result<void> check(const T& object) {
    Result<void> in_range = check_ranges(object);
    if constexpr (requires { validate(object).error(); }) {
        return in_range ? validate(object) : in_range;
    } else {
        return in_range;
    }
}
}  // namespace detail

/// Text that turns `defaults` into `object` when it is read. Numbers read back exactly; rotations to 0.0001 degrees.
template <class T> [[nodiscard]] std::string to_toml(T object, const WriteOptions& options = {}, T defaults = {}) {
    return detail::to_toml(struct_ref(object), struct_ref(defaults), options);
}

/// Every field of a struct of unknown type, with "none" for an empty optional, so that it reads the same over any
/// values.
[[nodiscard]] std::string all_to_toml(const StructRef& object, const WriteOptions& options = {});

/// Writes atomically. Refuses an object that is out of range or fails its `validate`, and so could not be loaded again.
template <class T>
[[nodiscard]] Result<void> save_toml(const std::string& path, const T& object, const WriteOptions& options = {},
                                     const T& defaults = {}) {
    if (const Result<void> valid = detail::check(object); !valid) {
        return Error{path + ": not saved, because " + valid.error().message, valid.error().field};
    }
    return write_file(path, to_toml(object, options, defaults));
}

/// Edits a TOML file that a person may have written. Returns `text` with only the changes that turn `before` into
/// `after`, so comments, the spelling of unchanged values, line ends and unknown keys all stay. `before` is `to_toml`
/// of the values that `text` holds, and `after` is `to_toml` of the new values. Items of a list of tables are matched
/// by their `name`, or else by their other values. `name` stands for the file in errors.
[[nodiscard]] Result<std::string> revise_toml(std::string_view text, std::string_view before, std::string_view after,
                                              const std::string& name);

}  // namespace gambol::io
