#include <gambol/io/bindings.hpp>

#include <gambol/input/mapper.hpp>

#include "support/checks.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::io {
namespace {

using namespace input;
using test::failed_with;
using test::ScratchFolder;
using test::succeeded;

const std::string written_by_hand = R"(version = 1
[[action]]
name = "jump"

[[context]]
name = "ground"
binding = [
    { action = "jump", control = "key_space" },
    { action = "jump", control = "pad_south" },
]
)";

std::string replaced(std::string text, const std::string& old, const std::string& replacement) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += replacement.size()) {
        text.replace(at, old.size(), replacement);
    }
    return text;
}

TEST(Bindings, ComeBackAsTheyWereSavedOnEveryControl) {
    InputMap map{{{"sa\"y \\ é", ActionKind::axis_2d, Trigger::double_tap, 0.1f, 0.3f}},
                 {{"menu", -3, false, Consume::everything}, {"empty"}}};
    std::vector<Binding>& bindings = map.contexts[0].bindings;
    for (std::size_t index = 0; index < control_count; ++index) {
        bindings.push_back({map.actions[0].name, static_cast<Control>(index)});
    }
    bindings.push_back({map.actions[0].name, Control::pad_left_stick, Part::up, Part::x, 0.1f, 0.9f, 1.7f,
                        Vec2{0.003f, -1.0f / 3}, Control::key_tab});
    const test::ScratchFolder folder;
    ASSERT_TRUE(succeeded(save_bindings(folder.path("new/bindings.toml"), map)));
    const Result<InputMap> loaded = load_bindings(folder.path("new/bindings.toml"));
    ASSERT_TRUE(succeeded(loaded));
    EXPECT_TRUE(*loaded == map);
}

TEST(Bindings, FromAWindowsEditorDriveAMapper) {
    const test::ScratchFolder folder;
    const Result<InputMap> map =
        load_bindings(folder.write("b.toml", "\xEF\xBB\xBF" + replaced(written_by_hand, "\n", "\r\n")));
    ASSERT_TRUE(succeeded(map));
    Mapper mapper(*map);
    mapper.feed(Control::pad_south, 1.0f);
    mapper.step(0.01f);
    EXPECT_TRUE(mapper["jump"].pressed());
}

TEST(Bindings, NameTheLineAndCauseOfAMistake) {
    const test::ScratchFolder folder;
    const auto load_with = [&](const std::string& old, const std::string& replacement) {
        return load_bindings(folder.write("b.toml", replaced(written_by_hand, old, replacement)));
    };
    EXPECT_TRUE(failed_with(load_with("key_space", "key_spcae"), "b.toml:8: context[0].binding[0].control"));
    EXPECT_TRUE(failed_with(load_with("key_space", "key_spcae"), "did you mean \"key_space\""));
    EXPECT_TRUE(failed_with(load_with("name = \"jump\"", "name = \"leap\""), "b.toml:8: context[0].binding[0].action"));
    EXPECT_TRUE(failed_with(load_with("name = \"ground\"", ""), "name is required"));
    EXPECT_TRUE(failed_with(load_with("version = 1", "version = 2"), "newer"));
    EXPECT_TRUE(failed_with(load_bindings(folder.path("missing.toml")), "missing.toml"));
}

TEST(Bindings, ThatCouldNotBeLoadedAreNotSavedOverGoodOnes) {
    const test::ScratchFolder folder;
    const std::string path = folder.write("b.toml", written_by_hand);
    EXPECT_TRUE(failed_with(save_bindings(path, {{{"jump"}, {"jump"}}}), "not saved"));
    EXPECT_EQ(*read_text(path, mebibyte), written_by_hand);
}

input::InputMap some_bindings() {
    using input::Control;
    input::InputMap map{.actions = {{"move", input::ActionKind::axis_2d}, {"jump"}},
                        .contexts = {{.name = "on \"foot\"", .bindings = {{"jump", Control::key_space}}}}};
    input::bind_directions("move", {Control::key_w, Control::key_a, Control::key_s, Control::key_d}, map.contexts[0]);
    return map;
}

TEST(Bindings, ARebindingSurvivesSavingAndLoading) {
    const ScratchFolder folder;
    input::InputMap map = some_bindings();
    ASSERT_TRUE(succeeded(input::rebind("jump", input::Control::key_space, input::Control::pad_south, map)));
    ASSERT_TRUE(succeeded(io::save_bindings(folder.path("keys.toml"), map)));
    EXPECT_TRUE(io::read_text(folder.path("keys.toml"), 9999)->starts_with("version = 1\n"));
    EXPECT_TRUE(*io::load_bindings(folder.path("keys.toml")) == map);

    map.actions.pop_back();
    EXPECT_TRUE(failed_with(io::save_bindings(folder.path("keys.toml"), map), "there is no such action"));
    EXPECT_TRUE(succeeded(io::load_bindings(folder.path("keys.toml"))));
}

TEST(Bindings, AMistakeIsNamedWithItsLine) {
    const ScratchFolder folder;
    const std::string start = "[[action]]\nname = \"jump\"\n[[context]]\nname = \"a\"\n[[context.binding]]\n";
    EXPECT_TRUE(failed_with(io::load_bindings(folder.write("k.toml", start + "action = \"jmup\"")),
                            "k.toml:6: context[0].binding[0].action is \"jmup\", but there is no such action"));
    EXPECT_TRUE(failed_with(io::load_bindings(folder.write("k.toml", start + "action = \"jump\"\ncontrol = \"space\"")),
                            "did you mean \"key_space\"?"));
}

}  // namespace
}  // namespace gambol::io
