#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <gambol/core/fields.hpp>

namespace gambol::io {

struct ReadOptions {
    /// The newest format that the caller knows. Unless 0, a key `version` may be given, from 1 up to this.
    int version = 0;
    /// Keys that must be given wherever their table is, as in "duration" or "box[].size".
    std::vector<std::string> required{};
    /// Keys that are not the struct's but are read by someone else, written in the same way.
    std::vector<std::string> other_keys{};
    /// Ignores all unknown keys at the top, as a level node's properties need.
    bool ignore_unknown = false;
};

namespace detail {
struct Node;
struct Tree;
}  // namespace detail

/// Keys and values that remember where they came from: a TOML file, a part of one, or a level node's properties.
/// It never changes, and copies share their data. A path is written as in `character.part[2].radius`.
class Document {
public:
    /// Has no keys.
    Document() = default;
    /// For the readers of this library.
    explicit Document(std::shared_ptr<const detail::Tree> tree);

    /// Whether the key was given.
    [[nodiscard]] bool has(std::string_view path) const;
    /// The keys of the table at `path`, in the file's order.
    [[nodiscard]] std::vector<std::string> keys(std::string_view path = {}) const;
    /// How many items the list at `path` has; 0 where there is no list.
    [[nodiscard]] std::size_t count(std::string_view path = {}) const;
    /// The part at `path`, whose errors still give whole paths. It is empty if the key was not given.
    [[nodiscard]] Document at(std::string_view path) const;
    /// The file's path, or whatever name the text was given.
    [[nodiscard]] std::string name() const;

    /// Sets the fields of `target` that are given, and keeps the rest; a given list replaces the old one. Then checks
    /// the ranges, and calls `validate(target)` if there is such a function. On failure `target` is untouched.
    template <class T> [[nodiscard]] Result<void> read(T& target, const ReadOptions& options = {}) const {
        T scratch = target;
        if (Result<void> done = read_in_place(struct_ref(scratch), options); !done) {
            return done;
        }
        if constexpr (requires { validate(scratch).error(); }) {
            if (const auto valid = validate(scratch); !valid) {
                return locate(valid.error());
            }
        }
        target = std::move(scratch);
        return {};
    }

    /// Reads the one key `info.name`, if it is given, into anything that a field list may hold, such as a `float` or a
    /// `std::vector` of structs. Paths in `options` start with that key. On failure `target` is untouched.
    template <class T>
    [[nodiscard]] Result<void> read_key(const FieldInfo& info, T& target, ReadOptions options = {}) const {
        Keyed<T> keyed{info, target};
        options.ignore_unknown = true;
        Result<void> done = read(keyed, options);
        target = std::move(keyed.value);
        return done;
    }

    /// `read` for a struct of unknown type. It calls no `validate`, and a failure may leave some fields set.
    [[nodiscard]] Result<void> read_in_place(const StructRef& target, const ReadOptions& options = {}) const;

    /// Puts "file:line: " before an error that was found after reading. The line is that of `error.field`, or of the
    /// nearest table around it that was given.
    [[nodiscard]] Error locate(const Error& error) const;

private:
    template <class T> struct Keyed {
        FieldInfo info;
        T value;

        friend void visit_fields(Keyed& keyed, FieldVisitor& field) { field(keyed.info, keyed.value); }
    };

    std::shared_ptr<const detail::Tree> tree_;
    const detail::Node* node_ = nullptr;
    std::string path_;
};

/// The one of `known` that `word` is likeliest to be a misspelling of; empty if none is close.
[[nodiscard]] std::string_view nearest_name(std::string_view word, Names known);

}  // namespace gambol::io
