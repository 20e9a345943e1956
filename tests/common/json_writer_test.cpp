#include "common/json_writer.hpp"

#include <bit>
#include <charconv>

#include <gtest/gtest.h>

#include <gambol/core/random.hpp>

namespace gambol::test {
namespace {

template <class Number> Number written_and_read(Number number) {
    const std::string text = app::JsonWriter().token(app::JsonWriter().value(number).text()).text();
    Number read{};
    std::from_chars(text.data(), text.data() + text.size(), read);
    return read;
}

TEST(Json, EveryFiniteNumberReadsBackBitForBit) {
    Random random{1};
    for (int trial = 0; trial < 20'000; ++trial) {
        const std::uint64_t bits = trial == 0 ? 0x8000'0000'8000'0000U : random.bits();
        if (const auto number = std::bit_cast<double>(bits); std::isfinite(number)) {
            ASSERT_EQ(std::bit_cast<std::uint64_t>(written_and_read(number)), bits);
        }
        const auto half = static_cast<std::uint32_t>(bits);
        if (const auto number = std::bit_cast<float>(half); std::isfinite(number)) {
            ASSERT_EQ(std::bit_cast<std::uint32_t>(written_and_read(number)), half);
        }
        ASSERT_EQ(written_and_read(bits), bits);
    }
}

TEST(Json, KeepsItsKeysInOrderItsNumbersShortAndItsTextAsText) {
    app::JsonWriter json;
    json.begin_object().field("z", Vec3{0.1f, 3.0f, INFINITY}).field("a\"", "é\n\xff%s").key("m").begin_array();
    EXPECT_EQ(json.value(true).null().end_array().end_object().text(),
              "{\"z\":[0.1,3,null],\"a\\\"\":\"é\\n\xef\xbf\xbd%s\",\"m\":[true,null]}");
}

}  // namespace
}  // namespace gambol::test
