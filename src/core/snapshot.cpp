#include <gambol/core/snapshot.hpp>

#include <algorithm>
#include <bit>

namespace gambol {
namespace {

using Bytes = std::span<const std::byte>;

constexpr std::array magic{std::byte{'G'}, std::byte{'M'}, std::byte{'B'}, std::byte{'S'}};
constexpr std::uint8_t format_version = 1;

/// The byte before each value. Stored snapshots hold these numbers, so they never change.
enum class Type : std::uint8_t {
    flag = 1,
    whole,
    signed_whole,
    real32,
    real64,
    vec2,
    vec3,
    quat,
    position,
    choice,
    text,
    fields,
    list,
};

Type type_of(const ValueRef& value) {
    return std::visit(Overloaded{
                          [](bool*) { return Type::flag; },
                          [](std::int32_t*) { return Type::signed_whole; },
                          [](std::uint32_t*) { return Type::whole; },
                          [](std::uint64_t*) { return Type::whole; },
                          [](float*) { return Type::real32; },
                          [](double*) { return Type::real64; },
                          [](Vec2*) { return Type::vec2; },
                          [](Vec3*) { return Type::vec3; },
                          [](Quat*) { return Type::quat; },
                          [](Position*) { return Type::position; },
                          [](BodyId*) { return Type::whole; },
                          [](std::string*) { return Type::text; },
                          [](const ChoiceRef&) { return Type::choice; },
                          [](const FlagsRef&) { return Type::whole; },
                          [](const StructRef&) { return Type::fields; },
                          [](const SequenceRef&) { return Type::list; },
                      },
                      value);
}

/// Stands for the name of a field or a choice: its 32-bit FNV-1a hash.
std::uint32_t key_of(std::string_view name) {
    std::uint32_t key = 0x811c9dc5U;
    for (const char letter : name) {
        key = (key ^ static_cast<unsigned char>(letter)) * 0x01000193U;
    }
    return key;
}

/// The CRC-32 of zlib and PNG.
std::uint32_t checksum(Bytes bytes) {
    static constexpr std::array table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
            std::uint32_t remainder = byte;
            for (int bit = 0; bit < 8; ++bit) {
                remainder = (remainder >> 1U) ^ ((remainder & 1U) != 0 ? 0xedb88320U : 0U);
            }
            remainders[byte] = remainder;
        }
        return remainders;
    }();
    std::uint32_t sum = 0xffffffffU;
    for (const std::byte byte : bytes) {
        sum = (sum >> 8U) ^ table[(sum ^ std::to_integer<std::uint32_t>(byte)) & 0xffU];
    }
    return ~sum;
}

/// Hands each float or double of `value` to `each`, in stored order. Other types have none.
template <class Each> void for_each_real(const ValueRef& value, const Each& each) {
    const auto all = [&](auto&... reals) { (each(reals), ...); };
    std::visit(Overloaded{
                   [&](float* real) { all(*real); },
                   [&](double* real) { all(*real); },
                   [&](Vec2* v) { all(v->x, v->y); },
                   [&](Vec3* v) { all(v->x, v->y, v->z); },
                   [&](Quat* q) { all(q->x, q->y, q->z, q->w); },
                   [&](Position* p) { all(p->x, p->y, p->z); },
                   [](const auto&) {},
               },
               value);
}

template <class Real> using BitsOf = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;

class Writer {
public:
    std::vector<std::byte> snapshot(const StructRef& object) && {
        bytes_.reserve(512);
        bytes_.assign(magic.begin(), magic.end());
        put_fixed(format_version);
        put_value(object);
        put_fixed(checksum(bytes_));
        return std::move(bytes_);
    }

private:
    /// Lowest byte first.
    template <class Unsigned> void put_fixed(Unsigned number) {
        for (std::size_t place = 0; place < sizeof(number); ++place) {
            bytes_.push_back(static_cast<std::byte>(std::uint64_t{number} >> (8 * place)));
        }
    }

    /// Seven bits a byte, lowest first. The top bit says that more follow.
    void put_varint(std::uint64_t number) {
        for (; number >= 0x80U; number >>= 7U) {
            bytes_.push_back(static_cast<std::byte>(number | 0x80U));
        }
        bytes_.push_back(static_cast<std::byte>(number));
    }

    /// Puts the size of what `put_contents` writes in front of it.
    void put_sized(FunctionRef<void()> put_contents) {
        const auto start = std::ssize(bytes_);
        put_contents();
        const auto end = std::ssize(bytes_);
        put_varint(static_cast<std::uint64_t>(end - start));
        std::rotate(bytes_.begin() + start, bytes_.begin() + end, bytes_.end());
    }

    void put_fields(const StructRef& object) {
        for_each_field(object, [&](const FieldInfo& info, const ValueRef& field) {
            put_fixed(key_of(info.name));
            put_value(field);
        });
    }

    void put_items(const SequenceRef& list) {
        put_varint(list.size(list.sequence));
        for_each_item(list, {}, [&](const FieldInfo&, const ValueRef& item) { put_value(item); });
    }

    void put_value(const ValueRef& value) {
        put_fixed(static_cast<std::uint8_t>(type_of(value)));
        std::visit(Overloaded{
                       [&](bool* flag) { put_varint(*flag ? 1 : 0); },
                       // Zigzag, so that a small negative number is short too.
                       [&](std::int32_t* number) { put_varint(*number < 0 ? -2LL * *number - 1 : 2LL * *number); },
                       [&](std::uint32_t* number) { put_varint(*number); },
                       [&](std::uint64_t* number) { put_varint(*number); },
                       [&](BodyId* body) { put_varint(body->value); },
                       [&](const FlagsRef& flags) { put_varint(*flags.bits); },
                       [&](const ChoiceRef& choice) {
                           put_fixed(key_of(*choice.index < choice.names.size() ? choice.names[*choice.index] : ""));
                       },
                       [&](std::string* text) {
                           put_varint(text->size());
                           for (const char letter : *text) {
                               bytes_.push_back(static_cast<std::byte>(letter));
                           }
                       },
                       [&](const StructRef& object) { put_sized([&] { put_fields(object); }); },
                       [&](const SequenceRef& list) { put_sized([&] { put_items(list); }); },
                       [&](const auto&) {
                           for_each_real(value,
                                         [&]<class Real>(Real real) { put_fixed(std::bit_cast<BitsOf<Real>>(real)); });
                       },
                   },
                   value);
    }

    std::vector<std::byte> bytes_;
};

/// A value that has been told apart from its neighbours, but not yet looked into.
struct Stored {
    Type type = Type::flag;
    Bytes contents{};         ///< Without the size in front.
    std::uint64_t whole = 0;  ///< In place of those, for a flag or a whole number.
};

/// Takes bytes off the front of a span. Past the end it gives zeros, and is `broken` from then on.
class Cursor {
public:
    explicit Cursor(Bytes bytes) : rest_(bytes) {}

    [[nodiscard]] bool broken() const { return broken_; }
    [[nodiscard]] std::size_t left() const { return rest_.size(); }

    template <class Unsigned> Unsigned take_fixed() {
        std::uint64_t number = 0;
        const Bytes bytes = take(sizeof(Unsigned));
        for (std::size_t place = 0; place < bytes.size(); ++place) {
            number |= std::to_integer<std::uint64_t>(bytes[place]) << (8 * place);
        }
        return static_cast<Unsigned>(number);
    }

    std::uint64_t take_varint() {
        std::uint64_t number = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const std::uint64_t byte = take_fixed<std::uint8_t>();
            number |= (byte & 0x7fU) << shift;
            if (byte < (shift == 63 ? 2U : 0x80U)) {
                return number;
            }
        }
        give_up();
        return 0;
    }

    Stored take_value() {
        const auto type = static_cast<Type>(take_fixed<std::uint8_t>());
        switch (type) {
            case Type::flag:
            case Type::whole:
            case Type::signed_whole: return {type, {}, take_varint()};
            case Type::real32:
            case Type::choice: return {type, take(4)};
            case Type::real64:
            case Type::vec2: return {type, take(8)};
            case Type::vec3: return {type, take(12)};
            case Type::quat: return {type, take(16)};
            case Type::position: return {type, take(24)};
            case Type::text:
            case Type::fields:
            case Type::list: return {type, take(take_varint())};
        }
        give_up();
        return {};
    }

private:
    void give_up() {
        broken_ = true;
        rest_ = {};
    }

    Bytes take(std::uint64_t count) {
        if (count > rest_.size()) {
            give_up();
            return {};
        }
        const Bytes taken = rest_.first(static_cast<std::size_t>(count));
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    Bytes rest_;
    bool broken_ = false;
};

/// Where a value lies. It is spelled out only for an error.
struct Place {
    const Place* parent = nullptr;
    std::string_view name{};
    std::optional<std::size_t> index{};

    [[nodiscard]] std::string path() const {
        std::string text = parent != nullptr ? parent->path() : "";
        if (index) {
            return text.append("[").append(std::to_string(*index)).append("]");
        }
        return text.append(text.empty() || name.empty() ? "" : ".").append(name);
    }
};

Error refusal(const std::string& problem) { return {"the snapshot " + problem}; }

Error refusal(const Error& at_field) { return {"in the snapshot, " + at_field.message, at_field.field}; }

Error refusal(const Place& place, const std::string& problem) {
    const std::string path = place.path();
    return path.empty() ? refusal(problem) : refusal(field_error(path, problem));
}

constexpr const char* wrong_kind_hint = ": it is of another kind of state, or from a later release";

/// Follows the field lists, not the bytes, so the work is bounded by the size of the snapshot and the limits.
class Reader {
public:
    Result<void> read(const Stored& stored, const Place& place, const ValueRef& value) {
        if (stored.type != type_of(value)) {
            return refusal(place, std::string("holds the wrong type of value").append(wrong_kind_hint));
        }
        if (depth_ > max_snapshot_depth) {
            return refusal(place, "is nested more than " + std::to_string(max_snapshot_depth) + " deep");
        }
        Result<void> result;
        const auto at_most = [&](std::uint64_t limit) {
            if (stored.whole > limit) {
                result = refusal(place, "holds a number too large for its type");
            }
            return static_cast<std::uint32_t>(std::min(stored.whole, limit));
        };
        ++depth_;
        std::visit(Overloaded{
                       [&](bool* flag) { *flag = at_most(1) != 0; },
                       [&](std::int32_t* number) {
                           const std::uint32_t zigzag = at_most(0xffffffffU);
                           *number = static_cast<std::int32_t>((zigzag & 1U) != 0 ? ~(zigzag >> 1U) : zigzag >> 1U);
                       },
                       [&](std::uint32_t* number) { *number = at_most(0xffffffffU); },
                       [&](std::uint64_t* number) { *number = stored.whole; },
                       [&](BodyId* body) { body->value = stored.whole; },
                       [&](const FlagsRef& flags) { *flags.bits = stored.whole; },
                       [&](const ChoiceRef& choice) { result = read_choice(stored.contents, place, choice); },
                       [&](std::string* text) {
                           text->assign(reinterpret_cast<const char*>(stored.contents.data()), stored.contents.size());
                       },
                       [&](const StructRef& object) { result = read_fields(stored.contents, place, object); },
                       [&](const SequenceRef& list) { result = read_items(stored.contents, place, list); },
                       [&](const auto&) {
                           Cursor cursor(stored.contents);
                           for_each_real(value, [&]<class Real>(Real& real) {
                               real = std::bit_cast<Real>(cursor.take_fixed<BitsOf<Real>>());
                           });
                       },
                   },
                   value);
        --depth_;
        return result;
    }

private:
    static Result<void> read_choice(Bytes bytes, const Place& place, const ChoiceRef& choice) {
        const auto found = std::ranges::find(choice.names, Cursor(bytes).take_fixed<std::uint32_t>(), key_of);
        if (found == choice.names.end()) {
            return refusal(place, std::string("is none of its choices").append(wrong_kind_hint));
        }
        *choice.index = static_cast<std::uint8_t>(found - choice.names.begin());
        return {};
    }

    Result<void> read_fields(Bytes bytes, const Place& place, const StructRef& object) {
        struct Entry {
            std::uint32_t key = 0;
            Stored value{};
        };
        std::size_t listed = 0;
        for_each_field(object, [&](const FieldInfo&, const ValueRef&) { ++listed; });
        std::vector<Entry> unread;
        unread.reserve(listed + 1);
        // One more than are listed is enough to tell that there are too many.
        for (Cursor cursor(bytes); cursor.left() > 0 && unread.size() <= listed;) {
            unread.push_back({cursor.take_fixed<std::uint32_t>(), cursor.take_value()});
            if (cursor.broken()) {
                return refusal(place, "is malformed");
            }
        }
        if (unread.empty() && listed > 0) {
            return refusal(place, "holds none of its fields");
        }

        Result<void> result;
        for_each_field(object, [&](const FieldInfo& info, const ValueRef& field) {
            if (const auto entry = std::ranges::find(unread, key_of(info.name), &Entry::key);
                result && entry != unread.end()) {
                result = read(entry->value, {&place, info.name}, field);
                unread.erase(entry);
            }
        });
        if (result && !unread.empty()) {
            return refusal(place, std::string("holds an unknown or repeated field").append(wrong_kind_hint));
        }
        return result;
    }

    Result<void> read_items(Bytes bytes, const Place& place, const SequenceRef& list) {
        Cursor cursor(bytes);
        const std::uint64_t count = cursor.take_varint();
        if (count > list.capacity) {
            return refusal(
                place, "holds " + std::to_string(count) + " items, but has room for " + std::to_string(list.capacity));
        }
        if (count > max_snapshot_items - items_) {
            return refusal(place, "takes the lists past " + std::to_string(max_snapshot_items) + " items in all");
        }
        items_ += static_cast<std::size_t>(count);

        // The list grows only as its items prove to be there, so a false count reserves nothing.
        list.resize(list.sequence, 0);
        Result<void> result;
        for (std::size_t index = 0; result && index < count; ++index) {
            const Stored stored = cursor.take_value();
            if (cursor.broken()) {
                break;
            }
            const bool indexed = list.kind != SequenceRef::Kind::optional;
            const auto read_item = [&](const FieldInfo&, const ValueRef& item) {
                result = read(stored, indexed ? Place{&place, {}, index} : place, item);
            };
            FieldVisitor visitor(read_item);
            list.resize(list.sequence, index + 1);
            list.visit_item(list.sequence, index, {}, visitor);
        }
        return result && (cursor.broken() || cursor.left() > 0) ? refusal(place, "is malformed") : result;
    }

    std::size_t depth_ = 0;
    std::size_t items_ = 0;
};

/// Checks the header and the checksum, and returns the struct between them.
Result<Stored> unwrap(Bytes bytes) {
    if (bytes.size() > max_snapshot_bytes) {
        return refusal("is larger than the limit of " + std::to_string(max_snapshot_bytes >> 20U) + " MiB");
    }
    const Bytes start = bytes.first(std::min(bytes.size(), magic.size()));
    if (!std::equal(start.begin(), start.end(), magic.begin())) {
        return Error{"this is not a snapshot: it does not begin with GMBS"};
    }
    Cursor cursor(bytes.subspan(start.size()));
    if (const auto version = cursor.take_fixed<std::uint8_t>(); !cursor.broken() && version != format_version) {
        return refusal("has version " + std::to_string(version) + ", and this release reads version " +
                       std::to_string(format_version));
    }
    const Stored root = cursor.take_value();
    const Bytes covered = bytes.first(bytes.size() - cursor.left());
    const auto sum = cursor.take_fixed<std::uint32_t>();
    if (cursor.broken()) {
        return refusal("is cut short after " + std::to_string(bytes.size()) + " bytes");
    }
    if (sum != checksum(covered)) {
        return refusal("is damaged: its checksum does not match");
    }
    if (cursor.left() > 0) {
        return refusal("is followed by " + std::to_string(cursor.left()) + " bytes that are no part of it");
    }
    return root;
}

}  // namespace

std::vector<std::byte> save_snapshot(const StructRef& object) { return Writer().snapshot(object); }

Result<void> detail::read_snapshot(Bytes bytes, const StructRef& object) {
    const Result<Stored> root = unwrap(bytes);
    if (!root) {
        return root.error();
    }
    if (Result<void> read = Reader().read(*root, {}, object); !read) {
        return read;
    }
    const Result<void> ranges = check_ranges(object);
    return ranges ? ranges : refusal(ranges.error());
}

Result<void> load_snapshot(Bytes bytes, const StructRef& object) {
    // The type cannot be copied from here, so its own snapshot is the way back.
    const std::vector<std::byte> before = save_snapshot(object);
    Result<void> result = detail::read_snapshot(bytes, object);
    if (!result) {
        static_cast<void>(detail::read_snapshot(before, object));
    }
    return result;
}

}  // namespace gambol
