#include <gambol/core/snapshot.hpp>

#include <gambol/core/fixed_vector.hpp>
#include <gambol/core/random.hpp>

#include "support/checks.hpp"
#include "support/snapshot_bytes.hpp"

namespace gambol {
namespace {

using test::failed_with;
using test::resealed;
using test::succeeded;
using Bytes = std::vector<std::byte>;

enum class Gait : std::uint8_t { walk, trot };

Names choice_names(Gait /*gait*/) {
    static constexpr std::string_view names[] = {"walk", "trot"};
    return names;
}

struct Everything {
    bool flag = false;
    std::int32_t whole = 0;
    std::uint32_t count = 0;
    std::uint64_t big = 0;
    float share = 0.0f;
    double time = 0.0;
    Vec2 stick{};
    Vec3 velocity{};
    Pose pose{};
    BodyId body{};
    std::string name{};
    Gait gait = Gait::walk;
    std::uint64_t gaits = 0;
    std::optional<float> limit = 3.0f;
    std::array<std::int32_t, 2> pair{};
    FixedVector<Capsule, 2> parts{};
    std::vector<Everything> children{};
};

void visit_fields(Everything& all, FieldVisitor& field) {
    field({"flag"}, all.flag);
    field({"whole"}, all.whole);
    field({"count"}, all.count);
    field({"big"}, all.big);
    field({"share", "", between(0, 1)}, all.share);
    field({"time"}, all.time);
    field({"stick"}, all.stick);
    field({"velocity"}, all.velocity);
    field({"pose"}, all.pose);
    field({"body"}, all.body);
    field({"name"}, all.name);
    field({"gait"}, all.gait);
    field({"gaits"}, FlagsRef{&all.gaits, choice_names(Gait{})});
    field({"limit"}, all.limit);
    field({"pair"}, all.pair);
    field({"parts"}, all.parts);
    field({"children"}, all.children);
}

Everything awkward() {
    return {.flag = true,
            .whole = std::numeric_limits<std::int32_t>::min(),
            .count = 0xffffffffU,
            .big = ~std::uint64_t{0},
            .share = std::numeric_limits<float>::denorm_min(),
            .time = 0.1,
            .stick = {-0.0f, 1.0f / 3.0f},
            .velocity = {1e38f, -2.0f, 3.0f},
            .pose = {{1e9 + 0.001, -0.0, 5.0}, {0.6f, 0.0f, 0.0f, -0.8f}},
            .body = {0x8000000000000001ULL},
            .name = std::string("caf\xc3\xa9\0!", 7),
            .gait = Gait::trot,
            .gaits = 2,
            .limit = std::nullopt,
            .pair = {-1, std::numeric_limits<std::int32_t>::max()},
            .parts = {{unit_x, unit_y, 0.5f}},
            .children = {{.whole = 7}, {.name = std::string(300, 'x')}}};
}

/// A struct of one field, named "value".
template <class T> struct One {
    T value{};
};

template <class T> void visit_fields(One<T>& one, FieldVisitor& field) { field({"value"}, one.value); }

Bytes bytes_of(std::initializer_list<int> numbers) {
    Bytes bytes;
    for (const int number : numbers) {
        bytes.push_back(static_cast<std::byte>(number));
    }
    return bytes;
}

/// Loads in both ways, which must agree, and must change nothing if they fail.
Result<void> load_checked(const Bytes& bytes) {
    Everything typed = awkward();
    Everything erased = awkward();
    Result<void> result = load_snapshot(bytes, typed);
    EXPECT_EQ(static_cast<bool>(load_snapshot(bytes, struct_ref(erased))), static_cast<bool>(result));
    if (!result) {
        EXPECT_EQ(first_difference(typed, awkward()), std::nullopt);
        EXPECT_EQ(first_difference(erased, awkward()), std::nullopt);
    }
    return result;
}

TEST(Snapshot, KeepsEveryTypeBitForBit) {
    Everything loaded;
    ASSERT_TRUE(succeeded(load_snapshot(save_snapshot(awkward()), loaded)));
    EXPECT_EQ(first_difference(loaded, awkward()), std::nullopt);

    StructRef erased = struct_ref(loaded);
    ASSERT_TRUE(succeeded(load_snapshot(save_snapshot(Everything{}), erased)));
    EXPECT_EQ(first_difference(loaded, Everything{}), std::nullopt);
    EXPECT_EQ(save_snapshot(erased), save_snapshot(Everything{}));
}

// These bytes were made from the description in docs/files.md, with Python's struct and zlib.
TEST(Snapshot, HasTheDocumentedBytes) {
    EXPECT_EQ(save_snapshot(One<Vec2>{{1.0f, -2.5f}}),
              bytes_of({0x47, 0x4d, 0x42, 0x53, 0x01, 0x0c, 0x0d, 0xca, 0xd3, 0x5e, 0x42, 0x06,
                        0x00, 0x00, 0x80, 0x3f, 0x00, 0x00, 0x20, 0xc0, 0xf1, 0xa5, 0xdf, 0xa7}));
    EXPECT_EQ(save_snapshot(One<std::vector<std::int32_t>>{{-1, 300}}),
              bytes_of({0x47, 0x4d, 0x42, 0x53, 0x01, 0x0c, 0x0c, 0xca, 0xd3, 0x5e, 0x42, 0x0d,
                        0x06, 0x02, 0x03, 0x01, 0x03, 0xd8, 0x04, 0xaf, 0xe1, 0x1b, 0x88}));
    EXPECT_EQ(save_snapshot(One<Gait>{Gait::trot}),
              bytes_of({0x47, 0x4d, 0x42, 0x53, 0x01, 0x0c, 0x09, 0xca, 0xd3, 0x5e,
                        0x42, 0x0a, 0x50, 0x1e, 0x9a, 0x58, 0xa1, 0x32, 0xee, 0x9d}));
}

enum class LaterGait : std::uint8_t { crawl, gallop, trot, walk };

Names choice_names(LaterGait /*gait*/) {
    static constexpr std::string_view names[] = {"crawl", "gallop", "trot", "walk"};
    return names;
}

struct Horse {
    float speed = 0.0f;
    Gait gait = Gait::walk;
};

void visit_fields(Horse& horse, FieldVisitor& field) {
    field({"speed"}, horse.speed);
    field({"gait"}, horse.gait);
}

struct LaterHorse {
    LaterGait gait = LaterGait::crawl;
    float stamina = 9.0f;
    float speed = 5.0f;
};

void visit_fields(LaterHorse& horse, FieldVisitor& field) {
    field({"gait"}, horse.gait);
    field({"stamina"}, horse.stamina);
    field({"speed"}, horse.speed);
}

TEST(Snapshot, OpensAfterFieldsAndChoicesAreAddedOrMovedAndDefaultsChange) {
    LaterHorse later{.stamina = 1.0f};
    ASSERT_TRUE(succeeded(load_snapshot(save_snapshot(Horse{0.0f, Gait::trot}), later)));
    EXPECT_EQ(later.gait, LaterGait::trot);
    EXPECT_EQ(later.speed, 0.0f);
    EXPECT_EQ(later.stamina, 9.0f);

    One<std::array<float, 3>> longer;
    ASSERT_TRUE(succeeded(load_snapshot(save_snapshot(One<std::array<float, 2>>{{1.0f, 2.0f}}), longer)));
    EXPECT_EQ(longer.value, (std::array{1.0f, 2.0f, 0.0f}));
}

TEST(Snapshot, RefusesWhatItWouldHaveToDrop) {
    One<Horse> horse;
    EXPECT_TRUE(failed_with(load_snapshot(save_snapshot(One<LaterHorse>{{LaterGait::trot}}), horse),
                            "value holds an unknown or repeated field"));
    EXPECT_TRUE(failed_with(load_snapshot(save_snapshot(One<LaterHorse>{}), horse), "value.gait is none of its"));
    EXPECT_TRUE(failed_with(load_snapshot(save_snapshot(One<float>{}), horse), "value holds the wrong type"));
    EXPECT_TRUE(failed_with(load_snapshot(save_snapshot(Pose{}), horse), "another kind of state"));

    One<std::uint32_t> narrow;
    EXPECT_TRUE(failed_with(load_snapshot(save_snapshot(One<std::uint64_t>{1ULL << 32U}), narrow), "too large"));
    One<FixedVector<float, 2>> few;
    EXPECT_TRUE(failed_with(load_snapshot(save_snapshot(One<std::array<float, 3>>{}), few),
                            "value holds 3 items, but has room for 2"));
}

TEST(Snapshot, NamesAValueThatNoStateMayHold) {
    Everything bad;
    bad.children.resize(2);
    bad.children[1].velocity.y = std::numeric_limits<float>::quiet_NaN();
    const Result<void> result = load_checked(save_snapshot(bad));
    ASSERT_TRUE(failed_with(result, "children[1].velocity must be finite"));
    EXPECT_EQ(result.error().field, "children[1].velocity");
    EXPECT_TRUE(failed_with(load_checked(save_snapshot(Everything{.share = 2.0f})), "share must be at most 1"));
    EXPECT_TRUE(failed_with(load_checked(save_snapshot(Everything{.pose = {{}, {0.0f, 0.0f, 0.0f, 0.0f}}})),
                            "pose.rotation must be a quaternion of unit length"));
}

TEST(Snapshot, NoticesEveryCutAndEveryFlippedBit) {
    const Bytes whole = save_snapshot(Everything{.name = "a", .parts = {{unit_x, unit_y, 0.5f}}});
    for (std::ptrdiff_t size = 0; size < std::ssize(whole); ++size) {
        ASSERT_TRUE(failed_with(load_checked({whole.begin(), whole.begin() + size}), "cut short")) << size;
    }
    Everything target;
    for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
        Bytes flipped = whole;
        flipped[bit / 8] ^= std::byte{1} << (bit % 8);
        ASSERT_FALSE(load_snapshot(flipped, target)) << bit;
    }

    Bytes changed = whole;
    changed.push_back({});
    EXPECT_TRUE(failed_with(load_checked(changed), "followed by 1 bytes"));
    changed[20] = ~changed[20];
    EXPECT_TRUE(failed_with(load_checked(changed), "checksum"));
    changed[4] = std::byte{2};
    EXPECT_TRUE(failed_with(load_checked(changed), "has version 2"));
    changed[0] = std::byte{'{'};
    EXPECT_TRUE(failed_with(load_checked(changed), "not a snapshot"));
}

TEST(Snapshot, WithAGoodChecksumOverBadBytesIsRefusedOrGivesAValidState) {
    const Bytes whole = save_snapshot(awkward());
    Random random{1};
    int loaded = 0;
    constexpr int tries = 600;
    for (int attempt = 0; attempt < tries; ++attempt) {
        Bytes changed = whole;
        for (int edit = random.below(3); edit >= 0; --edit) {
            const int place = random.below(static_cast<int>(whole.size()));
            changed[place] = static_cast<std::byte>(random.bits());
        }
        changed = resealed(changed);
        if (Everything target; load_checked(changed) && load_snapshot(changed, target)) {
            ++loaded;
            ASSERT_TRUE(succeeded(check_ranges(target)));
        }
    }
    EXPECT_GT(loaded, tries / 10);
    EXPECT_LT(loaded, tries - tries / 10);
}

TEST(Snapshot, RefusesWhatIsPastItsLimits) {
    Everything deep;
    for (std::size_t level = 0; level < max_snapshot_depth; ++level) {
        deep = {.children = {deep}};
    }
    EXPECT_TRUE(failed_with(load_checked(save_snapshot(deep)), "nested more than 32 deep"));
    EXPECT_TRUE(failed_with(load_checked(Bytes(max_snapshot_bytes + 1)), "larger than the limit of 64 MiB"));

    // Two items take the four bytes after the count. A longer count eats into them.
    One<std::vector<std::uint32_t>> list{{1, 2}};
    const auto with_count = [bytes = save_snapshot(list)](std::initializer_list<int> count) {
        Bytes changed = bytes;
        std::ranges::copy(bytes_of(count), changed.end() - 9);
        return resealed(changed);
    };
    EXPECT_TRUE(succeeded(load_snapshot(with_count({2}), list)));
    EXPECT_TRUE(failed_with(load_snapshot(with_count({3}), list), "value is malformed"));
    EXPECT_TRUE(failed_with(load_snapshot(with_count({1}), list), "value is malformed"));
    EXPECT_TRUE(failed_with(load_snapshot(with_count({0xff, 0xff, 0xff, 0xff, 0x7f}), list), "past 262144 items"));
}

}  // namespace
}  // namespace gambol
