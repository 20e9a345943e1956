// A snapshot's numbers are never trusted with memory.

#include <gambol/combat/projectiles.hpp>

#include "snapshot/runs/run.hpp"
#include "support/allocated_bytes.hpp"
#include "support/allocations.hpp"
#include "support/checks.hpp"

namespace gambol::test {
namespace {

/// Sets the whole number that comes `index`th, at any depth, to the most that a snapshot allows of anything. False if
/// there are not so many.
bool inflate(const StructRef& object, int index) {
    for_each_path(object, [&](const std::string&, const FieldInfo&, const ValueRef& value) {
        const auto set = [&]<class Whole>(Whole* number) {
            *number = index-- == 0 ? Whole{max_snapshot_items} : *number;
        };
        std::visit(Overloaded{[&](std::int32_t* number) { set(number); }, [&](std::uint32_t* number) { set(number); },
                              [&](std::uint64_t* number) { set(number); }, [](const auto&) {}},
                   value);
    });
    return index < 0;
}

TEST(ForgedSnapshots, TakeNoMoreMemoryThanTrueOnesWhicheverNumberIsInflated) {
    constexpr std::size_t room_for_an_error = 2048;
    for (const RunMaker& maker : all_runs) {
        const std::unique_ptr<test::Run> run = maker.make(app::Backend::static_world);
        for (const Piece& piece : run->pieces) {
            const Bytes honest = piece.save();
            const std::size_t usual = count_allocated_bytes([&] { EXPECT_TRUE(piece.load(honest)); });
            bool more = true;
            for (int index = 0; more && piece.load(honest); ++index) {
                more = false;
                const Bytes bytes = piece.forge([&](const StructRef& copy) { more = inflate(copy, index); });
                EXPECT_LE(count_allocated_bytes([&] { static_cast<void>(piece.load(bytes)); }),
                          usual + room_for_an_error)
                    << piece.kind;
            }
        }
    }
}

TEST(LargePools, LoadWholeAndGrowOnlyUntilTheyAreReserved) {
    constexpr std::uint32_t size = 3000;
    const auto fill = [](std::uint32_t count, combat::ProjectilePool& pool) {
        for (std::uint32_t style = 0; style < count; ++style) {
            pool.launch({}, {.style = style}, {}, unit_x);
        }
    };
    combat::ProjectilePool saved(size);
    fill(1500, saved);
    const Bytes bytes = save_snapshot(saved);
    combat::ProjectilePool growing(1);
    combat::ProjectilePool reserved(1);
    combat::ProjectilePool roomy(size);
    for (combat::ProjectilePool* pool : {&growing, &reserved, &roomy}) {
        ASSERT_TRUE(succeeded(load_snapshot(bytes, *pool)));
    }
    reserved.reserve();
    for (combat::ProjectilePool* pool : {&saved, &growing, &reserved, &roomy}) {
        EXPECT_EQ(count_allocations([&] { fill(2000, *pool); }) > 0, pool == &growing);
        EXPECT_EQ(pool->size(), size);
        EXPECT_EQ(hash_fields(*pool), hash_fields(saved));
    }
}

}  // namespace
}  // namespace gambol::test
