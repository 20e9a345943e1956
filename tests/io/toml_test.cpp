#include <gambol/io/toml.hpp>

#include <bit>
#include <locale>

#include <gambol/core/random.hpp>
#include <gambol/world/collider.hpp>

#include "support/checks.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::test {
namespace {

struct Wheel {
    float radius = 0.5f;
    std::optional<float> brake = 2.0f;
    std::vector<Capsule> spokes{};
};

void visit_fields(Wheel& wheel, FieldVisitor& field) {
    field({"radius", "m", above(0), "How big it is."}, wheel.radius);
    field({"brake"}, wheel.brake);
    field({"spoke"}, wheel.spokes);
}

struct Wagon {
    std::string name = "wagon";
    Surface surface{};
    std::vector<Wheel> wheels{};
    float top_speed = 4.0f;
    bool lit = false;
    std::int32_t gear = 1;
    std::uint64_t seed = 0;
    Motion motion = Motion::fixed;
    Position home{};
    Vec2 stick{};
    Quat rotation{};
    std::optional<float> lag{};
    std::optional<Wheel> spare{};
    std::array<Motion, 2> axles{};
    FixedVector<std::uint32_t, 2> keys{};
};

void visit_fields(Wagon& wagon, FieldVisitor& field) {
    field({"name"}, wagon.name);
    field({"surface"}, wagon.surface);
    field({"wheel"}, wagon.wheels);
    field({"top_speed", "m/s", {}, "How fast it goes."}, wagon.top_speed);
    field({"lit"}, wagon.lit);
    field({"gear"}, wagon.gear);
    field({"seed"}, wagon.seed);
    field({"motion"}, wagon.motion);
    field({"home"}, wagon.home);
    field({"stick"}, wagon.stick);
    field({"rotation"}, wagon.rotation);
    field({"lag"}, wagon.lag);
    field({"spare"}, wagon.spare);
    field({"axles"}, wagon.axles);
    field({"keys"}, wagon.keys);
}

Result<void> validate(const Wagon& wagon) {
    return wagon.gear == 13 ? field_error("gear", "is unlucky") : Result<void>{};
}

Result<void> read(const std::string& text, Wagon& wagon, const io::ReadOptions& options = {}) {
    const Result<io::Document> document = io::parse_toml(text, "w.toml");
    return document ? document->read(wagon, options) : document.error();
}

std::string complaint(const std::string& text, const io::ReadOptions& options = {}) {
    Wagon wagon;
    const Result<void> result = read(text, wagon, options);
    return result ? "no error" : result.error().message;
}

Wagon unusual_wagon() {
    return {.name = "a \"b\" \\ \n\t\x7f é {} %s",
            .surface = {.tags = tag::water | tag::game(3), .gravity = {.pull = 3.0f}},
            .wheels = {{.radius = 0.1f, .brake = std::nullopt, .spokes = {{unit_x, unit_y, 1e-7f}}}, {}},
            .top_speed = 1.2345679e20f,
            .lit = true,
            .gear = -2,
            .seed = 0xfedcba9876543210,
            .motion = Motion::dynamic,
            .home = {1e7 + 0.001, -0.0, 0.1},
            .stick = {1, -1},
            .lag = 3.0f,
            .spare = Wheel{},
            .axles = {Motion::kinematic, Motion::fixed},
            .keys = {7, 4000000000}};
}

TEST(Toml, SetsWhatIsGivenAndKeepsTheRest) {
    Wagon wagon{.wheels = {{.radius = 9}, {}, {}}, .gear = 3};
    ASSERT_TRUE(succeeded(read(R"(top_speed = 7
motion = "kinematic"
rotation = [0, 90, 0]
surface.tags = ["grab", 40]
[[wheel]]
brake = "none"
[[wheel.spoke]]
radius = 0.25
)",
                               wagon)));
    EXPECT_EQ(wagon.top_speed, 7.0f);
    EXPECT_EQ(wagon.gear, 3);
    EXPECT_EQ(wagon.motion, Motion::kinematic);
    EXPECT_TRUE(within(1e-6f, forward_of(wagon.rotation), -unit_x));
    EXPECT_EQ(wagon.surface.tags, tag::grab | tag::game(8));
    EXPECT_FALSE(wagon.lag);
    ASSERT_EQ(wagon.wheels.size(), 1U);
    EXPECT_EQ(wagon.wheels[0].radius, 0.5f);
    EXPECT_FALSE(wagon.wheels[0].brake);
    EXPECT_EQ(wagon.wheels[0].spokes.at(0).radius, 0.25f);
}

TEST(Toml, AnErrorNamesTheFileTheLineTheKeyAndTheCause) {
    const std::pair<const char*, const char*> cases[] = {
        {"\ntop_sped = 1", "w.toml:2: top_sped is not a known key; did you mean \"top_speed\"?"},
        {"[[wheel]]\n[[wheel]]\nraduis = 1", "w.toml:3: wheel[1].raduis is not a known key; did you mean \"radius\"?"},
        {"[spare]\nzzz = 1", "w.toml:2: spare.zzz is not a known key; the keys here are radius, brake, spoke"},
        {"top_speed = \"fast\"", "w.toml:1: top_speed must be a number, but is \"fast\""},
        {"top_speed = nan", "w.toml:1: top_speed must be finite, but is nan"},
        {"top_speed = 1e60", "w.toml:1: top_speed must be finite, but is inf"},
        {"lit = 1", "w.toml:1: lit must be true or false, but is 1"},
        {"gear = 1.5", "w.toml:1: gear must be a whole number, but is 1.5"},
        {"keys = [-1]", "w.toml:1: keys[0] must be from 0 to 4294967295, but is -1"},
        {"keys = [1, 2, 3]", "w.toml:1: keys may hold at most 2, but holds 3"},
        {"axles = [\"fixed\"]", "w.toml:1: axles must be a list of 2, but is a list of 1"},
        {"home = [1, 2]", "w.toml:1: home must be a list of 3 numbers, but is a list of 2"},
        {"home = [1,\n2,\ntrue]", "w.toml:3: home[2] must be a number, but is true"},
        {"rotation = [inf, 0, 0]", "w.toml:1: rotation must be finite"},
        {"name = 1979-05-27", "w.toml:1: name must be text in quotes, but is a date or time"},
        {"surface = 3", "w.toml:1: surface must be a table, but is 3"},
        {"[[wheel]]\n\nradius = 0", "w.toml:3: wheel[0].radius must be above 0, but is 0"},
        {"[[wheel]]\n[[wheel.spoke]]", "w.toml:2: wheel[0].spoke[0].radius must be above 0, but is 0"},
        {"\n\ngear = 13", "w.toml:3: gear is unlucky"},
        {"motion = \"fixd\"",
         "w.toml:1: motion must be one of fixed, kinematic, dynamic, character, but is \"fixd\"; did you mean "
         "\"fixed\"?"},
        {"[wheel]",
         "w.toml:1: wheel must be a list, but is a table; a list of tables takes double brackets, as in [[wheel]]"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_EQ(complaint(text), message);
    }
    EXPECT_TRUE(complaint("lit = true\ngear = = 2").starts_with("w.toml:2: "));
}

TEST(Toml, AFailedReadLeavesTheTargetUntouched) {
    for (const char* text : {"name = \"new\"\nlit = 3", "name = \"new\"\ngear = 13", "[[wheel]]\nradius = -1"}) {
        Wagon wagon = unusual_wagon();
        EXPECT_FALSE(read(text, wagon));
        EXPECT_EQ(first_difference(wagon, unusual_wagon()), std::nullopt);
    }
}

TEST(Toml, RequiredKeysAreAskedOfEveryTableThatIsGiven) {
    const io::ReadOptions options{.required = {"gear", "wheel[].radius", "spare.radius"}};
    EXPECT_EQ(complaint("gear = 1", options), "no error");
    EXPECT_EQ(complaint("lit = true", options), "w.toml:1: gear is required");
    EXPECT_EQ(complaint("gear = 1\n[[wheel]]\nradius = 1\n[[wheel]]", options),
              "w.toml:4: wheel[1].radius is required");
}

TEST(Toml, OtherReadersKeysAreAllowedAndSuggested) {
    const io::ReadOptions options{.other_keys = {"camera", "wheel[].tyre"}};
    EXPECT_EQ(complaint("[camera]\nfov = 1\n[[wheel]]\ntyre = 1", options), "no error");
    EXPECT_EQ(complaint("[camrea]", options), "w.toml:1: camrea is not a known key; did you mean \"camera\"?");
}

TEST(Toml, ANewerVersionIsNamedBeforeItsUnknownKeys) {
    EXPECT_EQ(complaint("version = 2", {.version = 2}), "no error");
    EXPECT_EQ(complaint("", {.version = 2}), "no error");
    EXPECT_EQ(complaint("jet = 1\nversion = 3", {.version = 2}),
              "w.toml:2: version 3 is newer than this program, which reads up to version 2");
    EXPECT_EQ(complaint("version = 0", {.version = 2}), "w.toml:1: version must be at least 1, but is 0");
}

TEST(Toml, APartOfADocumentKnowsItsPlaceInTheWhole) {
    const io::Document document = *io::parse_toml("z = 2\na = 1\n[[wheel]]\n[[wheel]]\nradius = 2", "w.toml");
    EXPECT_EQ(document.keys(), (std::vector<std::string>{"z", "a", "wheel"}));
    EXPECT_EQ(document.count("wheel"), 2U);
    EXPECT_TRUE(document.has("wheel[1].radius"));
    EXPECT_FALSE(document.has("wheel[0].radius"));
    EXPECT_FALSE(document.has("wheel[2]"));

    const io::Document second = document.at("wheel[1]");
    EXPECT_EQ(second.locate(field_error("radius", "is odd")).message, "w.toml:5: wheel[1].radius is odd");
    EXPECT_EQ(second.locate(field_error("brake", "is odd")).message, "w.toml:4: wheel[1].brake is odd");
    EXPECT_EQ(second.locate({"it wobbles"}).message, "w.toml:4: wheel[1]: it wobbles");

    std::vector<Wheel> wheels;
    ASSERT_TRUE(succeeded(document.read_key({"wheel"}, wheels)));
    EXPECT_EQ(wheels.at(1).radius, 2.0f);
    float z = 0.5f;
    EXPECT_TRUE(failed_with(document.read_key({"z", "", between(0, 1)}, z), "w.toml:1: z must be at most 1"));
    EXPECT_EQ(z, 0.5f);
}

TEST(Toml, WhatIsWrittenReadsBackBitForBit) {
    for (const io::WriteOptions& options :
         {io::WriteOptions{}, {.version = 1, .only_changes = true, .comments = true}}) {
        const std::string text = io::to_toml(unusual_wagon(), options);
        Wagon wagon;
        ASSERT_TRUE(succeeded(read(text, wagon, {.version = 1}))) << text;
        EXPECT_EQ(first_difference(wagon, unusual_wagon()), std::nullopt) << text;

        wagon = unusual_wagon();
        ASSERT_TRUE(succeeded(read(io::to_toml(Wagon{}, options, unusual_wagon()), wagon, {.version = 1})));
        EXPECT_EQ(first_difference(wagon, Wagon{}), std::nullopt);
    }
}

TEST(Toml, RandomNumbersAndRotationsSurviveTheRoundTrip) {
    Random random{4};
    for (int trial = 0; trial < 200; ++trial) {
        const Wagon written{.top_speed = std::bit_cast<float>(static_cast<std::uint32_t>(random.bits()) & 0xfeffffffU),
                            .home = {std::bit_cast<double>(random.bits() >> 2U | 1ULL << 52U), 0, 0},
                            .rotation = from_rotation_vector(random.in_cube() * 2.0f)};
        Wagon wagon;
        ASSERT_TRUE(succeeded(read(io::to_toml(written), wagon)));
        EXPECT_EQ(wagon.top_speed, written.top_speed);
        EXPECT_EQ(wagon.home, written.home);
        EXPECT_LT(angle_between(wagon.rotation, written.rotation), 1e-4f);
    }
}

TEST(Toml, WritesOnlyChangesWithTheirMeanings) {
    const Wagon wagon{.wheels = {{.radius = 2}}, .top_speed = 0.1f, .rotation = from_euler({0, radians(90), 0})};
    EXPECT_EQ(io::to_toml(wagon, {.version = 1, .only_changes = true, .comments = true}),
              "version = 1\n# How fast it goes. (m/s)\ntop_speed = 0.1\nrotation = [0.0, 90.0, 0.0]\n\n"
              "[[wheel]]\n# How big it is. (m)\nradius = 2.0\n");
}

TEST(Toml, SavingWhatCouldNotBeLoadedKeepsTheOldFile) {
    const ScratchFolder folder;
    const std::string path = folder.path("größe/車.toml");
    ASSERT_TRUE(succeeded(io::save_toml(path, Wheel{.radius = 2})));
    EXPECT_TRUE(failed_with(io::save_toml(path, Wheel{.radius = -1}), "not saved, because radius must be above 0"));
    Wheel wheel;
    ASSERT_TRUE(succeeded(io::load_toml(path, wheel)));
    EXPECT_EQ(wheel.radius, 2.0f);
}

TEST(Toml, ReadsFilesAsWindowsSavesThem) {
    const ScratchFolder folder;
    std::string little = "\xff\xfe";
    std::string big = "\xfe\xff";
    for (const char16_t unit : std::u16string_view(u"name = \"é€😀\"\r\ngear = 2.0\r\n")) {
        little += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
        big += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
    }
    for (const std::string& bytes : {std::string("\xef\xbb\xbfname = \"é€😀\"\r\ngear = 2"), little, big}) {
        Wagon wagon;
        ASSERT_TRUE(succeeded(io::load_toml(folder.write("w.TOML", bytes), wagon)));
        EXPECT_EQ(wagon.name, "é€😀");
        EXPECT_EQ(wagon.gear, 2);
    }
}

TEST(Toml, IgnoresADecimalCommaLocale) {
    struct Comma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale old = std::locale::global(std::locale(std::locale::classic(), new Comma));
    Wagon wagon;
    const Result<void> result = read(io::to_toml(Wagon{.top_speed = 1.5f}), wagon);
    std::locale::global(old);
    EXPECT_TRUE(succeeded(result));
    EXPECT_EQ(wagon.top_speed, 1.5f);
}

TEST(Toml, AMistakeOfSyntaxNamesItsLineAndShowsIt) {
    const std::pair<std::string, std::string> cases[] = {
        {"gear = 1\n[=", "w.toml:2: Error while parsing key"},
        {"[[ \n", "w.toml:1: Error while parsing key"},
        {"axles = [\n1,}", "w.toml:2: Error while parsing value"},
        {"name = 1979-05-27T:00:00", "w.toml:1: Error while parsing time"},
        {"name = “cart”", "in \"name = “cart”\""},
        {"name = \"\"\"\\é\"\"\"", "unknown escape sequence"},
    };
    for (const auto& [text, cause] : cases) {
        EXPECT_TRUE(failed_with(io::parse_toml(text, "w.toml"), cause));
    }
    EXPECT_TRUE(succeeded(io::parse_toml("1T = {2t = [\n[], {3T = 1979-05-27T07:32:00}]} # é\n[ 'é' ]", "w.toml")));
    Wagon wagon;
    ASSERT_TRUE(succeeded(read("name = \"\"\"a\\\r\n  é\\\n\n€\\\n😀\\\\ é\"\"\"", wagon)));
    EXPECT_EQ(wagon.name, "aé€😀\\ é");
}

/// toml++ asks whether a character is a blank in these places, by a table that has gaps.
TEST(Toml, AnyCharacterIsKeptInTextAndRefusedOutsideIt) {
    for (int code = 0xa1; code < 0xd800; code += code < 0x3100 ? 1 : 97) {
        const auto tail = [&](int shift) { return static_cast<char>(0x80 | (code >> shift & 0x3f)); };
        const std::string letter = code < 0x800 ? std::string{static_cast<char>(0xc0 | code >> 6), tail(0)}
                                                : std::string{static_cast<char>(0xe0 | code >> 12), tail(6), tail(0)};
        const bool is_blank = code == 0x1680 || code == 0x180e || (code >= 0x2000 && code <= 0x2060) || code == 0x3000;
        if (is_blank) {
            continue;
        }
        ASSERT_FALSE(io::parse_toml("gear = " + letter + "1", "w.toml")) << code;
        Wagon wagon;
        ASSERT_TRUE(succeeded(read("name = \"\"\"a\\\n" + letter + "\"\"\"", wagon))) << code;
        ASSERT_EQ(wagon.name, "a" + letter) << code;
    }
}

TEST(Toml, RefusesDeepNestingButNotDotsInText) {
    std::string dotted;
    for (int part = 0; part < 200000; ++part) {
        dotted += "\"a,\".";
    }
    EXPECT_TRUE(complaint("\n" + dotted + "b = 1").starts_with("w.toml:2: nests deeper than the limit of 32, in"));
    EXPECT_TRUE(
        complaint("a = " + std::string(100000, '[')).starts_with("w.toml:1: nests deeper than the limit of 32"));
    const std::string noise = std::string(50, '.') + std::string(50, '[');
    EXPECT_EQ(complaint("# it's " + noise + "\nname = \"\"\"\n\\\"\" " + noise + "\"\"\""), "no error");
    EXPECT_EQ(complaint(std::string(io::max_toml_bytes + 1, ' ')), "w.toml: is longer than the limit of 8 MiB");
}

}  // namespace
}  // namespace gambol::test
