#include <gambol/core/random.hpp>
#include <gambol/rollback/codec.hpp>

#include "rollback/every_field.hpp"
#include "support/checks.hpp"

namespace gambol::test {
namespace {

using rollback::Codec;

/// Changes about half of the fields.
EveryField varied(EveryField all, Random& random) {
    const auto maybe = [&](auto& field, auto value) { field = random.chance(0.5f) ? value : field; };
    const auto point = [&] {
        return random.chance(0.3f) ? all.pose.position : Position{1e5, 0, -0.0} + random.in_cube();
    };
    maybe(all.flag, random.chance(0.5f));
    maybe(all.count, random.below(2001) - 1000);
    maybe(all.tick, static_cast<std::uint32_t>(random.bits()));
    maybe(all.body, BodyId{random.bits()});
    maybe(all.share, random.between(1e-6f, 0.6999f));
    maybe(all.time, random.below(100) * 0.25);
    maybe(all.stick, random.chance(0.5f) ? Vec2{-0.0f, 1e-40f} : Vec2{random.unit(), -1.0f});
    maybe(all.pose, Pose{point(), from_rotation_vector(random.in_cube() * 3.0f)});
    maybe(all.choice, static_cast<character::Replaced>(random.below(4)));
    maybe(all.velocity, random.chance(0.5f) ? std::optional{random.in_cube() * 50.0f} : std::nullopt);
    for (auto& path : all.paths) {
        path.resize(random.below(4));
        for (Position& place : path) {
            maybe(place, point());
        }
    }
    return all;
}

EveryField through(const Codec& codec, const EveryField& baseline, const EveryField& sent) {
    EveryField received{.count = 3, .velocity = unit_x};
    EXPECT_TRUE(codec.decode(read_only_ref(baseline), codec.encode(read_only_ref(baseline), read_only_ref(sent)),
                             struct_ref(received)));
    return received;
}

TEST(Codec, GivesBackEveryBitAgainstAnyBaseline) {
    const Codec codec = *Codec::create<EveryField>();
    Random random;
    EveryField baseline;
    for (int round = 0; round < 2000; ++round) {
        const EveryField sent = varied(baseline, random);
        ASSERT_EQ(hash_fields(through(codec, baseline, sent)), hash_fields(sent)) << round;
        EXPECT_EQ(codec.encode(read_only_ref(sent), read_only_ref(sent)).size(), 1U);
        baseline = sent;
    }
}

TEST(Codec, QuantisesByUnitAndStaysInRange) {
    const rollback::Precision precision;
    const Codec codec = *Codec::create<EveryField>(precision);
    Random random;
    EveryField baseline;
    for (int round = 0; round < 500; ++round) {
        const EveryField sent = varied(baseline, random);
        const EveryField received = through(codec, baseline, sent);
        EXPECT_TRUE(succeeded(check_ranges(received)));
        EXPECT_NEAR(received.pose.position.x, sent.pose.position.x, 0.5 * precision.length);
        EXPECT_NEAR(received.velocity.value_or(Vec3{}).y, sent.velocity.value_or(Vec3{}).y, 0.5 * precision.speed);
        EXPECT_LT(angle_between(received.pose.rotation, sent.pose.rotation), 0.003f);
        EXPECT_EQ(received.body, sent.body);
        baseline = sent;
    }
}

TEST(Codec, RefusesWhatCheckRangesWouldAndChangesNothing) {
    const Codec codec = *Codec::create<EveryField>();
    const EveryField defaults;
    for (const EveryField& bad : {EveryField{.count = 1001}, EveryField{.share = 0.0f}, EveryField{.share = 0.7f},
                                  EveryField{.time = std::nan("")}, EveryField{.pose = {.rotation = {0, 0, 0, 2}}},
                                  EveryField{.choice = static_cast<character::Replaced>(4)}}) {
        EveryField target{.tick = 9};
        EXPECT_FALSE(codec.decode(read_only_ref(defaults), codec.encode(read_only_ref(defaults), read_only_ref(bad)),
                                  struct_ref(target)));
        EXPECT_EQ(first_difference(target, EveryField{.tick = 9}), std::nullopt);
    }
}

TEST(Codec, MakesNothingOutOfRangeOfDamagedBytes) {
    Random random;
    const int rounds = std::getenv("GAMBOL_SOAK") != nullptr ? 1'000'000 : 3000;
    for (const Codec& codec : {*Codec::create<EveryField>(), *Codec::create<EveryField>(rollback::Precision{})}) {
        int accepted = 0;
        for (int round = 0; round < rounds; ++round) {
            const EveryField baseline = varied({}, random);
            std::vector<std::byte> bytes =
                codec.encode(read_only_ref(baseline), read_only_ref(varied(baseline, random)));
            bytes[random.below(static_cast<int>(bytes.size()))] = static_cast<std::byte>(random.bits());
            if (EveryField decoded; codec.decode(read_only_ref(baseline), bytes, struct_ref(decoded))) {
                ASSERT_TRUE(succeeded(check_ranges(decoded)));
                ++accepted;
            }
        }
        EXPECT_GT(accepted, rounds / 10);
    }
}

template <class Field> struct Holder {
    Field held{};

    friend void visit_fields(Holder& holder, FieldVisitor& field) { field({"held"}, holder.held); }
};

TEST(Codec, NamesAFieldThatHasNoBound) {
    EXPECT_TRUE(failed_with(Codec::create<Holder<std::string>>(), "held is a string"));
    EXPECT_TRUE(failed_with(Codec::create<Holder<std::vector<float>>>(), "held has room for more"));
    EXPECT_TRUE(failed_with(Codec::create<Pose>(rollback::Precision{.length = 0}), "precision"));
}

}  // namespace
}  // namespace gambol::test
