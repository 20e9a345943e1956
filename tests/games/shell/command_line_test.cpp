// The forms that a command line may take, whatever the command.

#include "games/support/text.hpp"
#include "games/support/window_session.hpp"
#include "support/scratch_folder.hpp"

namespace gambol::test {
namespace {

using Words = std::vector<std::string>;

TEST(CommandLine, TakesOptionsInEitherFormAndAnyOrderAndTheLastWins) {
    const ScratchFolder folder;
    const std::string file = folder.write("a b.toml", "duration = 0.1\n");
    const ProgramRun plain = run_without_display({"sim", file, "--backend", "static", "--last"});
    ASSERT_TRUE(plain.output.starts_with(R"({"t":0.1,)")) << plain.errors;
    for (const Words& words :
         {Words{"sim", "--last", "--backend=static", file},
          Words{"sim", "--backend", "none", "--backend", "static", "--last", "--last", "--", file}}) {
        EXPECT_EQ(run_without_display(words).output, plain.output) << words[1];
    }
    // An operand may be the name of a command.
    EXPECT_TRUE(has(run_without_display({"settings", "play"}).output, "play"));
}

TEST(CommandLine, HelpAndTheVersionGoToStandardOutput) {
    const std::pair<Words, std::string> cases[] = {
        {{"--help"}, "check FILE"},   {{"help"}, "Exit status"},         {{"help", "check"}, "--spacing METRES"},
        {{"sim", "-h"}, "--backend"}, {{"play", "--help"}, "GAME|FILE"}, {{"--version"}, "gambol 0."}};
    for (const auto& [words, shown] : cases) {
        const ProgramRun run = run_without_display(words);
        EXPECT_EQ(run.status, 0) << words[0];
        EXPECT_TRUE(has(run.output, shown));
    }
}

TEST(CommandLine, AMistakeExitsWith2AndIsNamed) {
    const std::pair<Words, std::string> cases[] = {
        {{"chek", "a.glb"}, R"(unknown command "chek"; did you mean "check"?)"},
        {{"help", "chek"}, R"(unknown command "chek")"},
        {{"--verison"}, R"(did you mean "--version"?)"},
        {{"sim", "--lats", "a.toml"}, R"(unknown option "--lats"; did you mean "--last"? (see gambol sim --help))"},
        {{"sim"}, "FILE is required"},
        {{"sim", "a.toml", "b.toml"}, R"(unexpected argument "b.toml")"},
        {{"sim", "a.toml", "--backend"}, "--backend"},
        {{"check", "a.glb", "--out", "--json"}, "--out: needs a value"},
        {{"check", "a.glb", "--out", ""}, "--out"},
        {{"check", "a.glb", "--json=false"}, "json"},
        {{"check", "a.glb", "--spacing", "nan"}, "--spacing must be"},
        {{"check", "a.glb", "--threads", "-1"}, "--threads must be a whole number from 1"}};
    for (const auto& [words, cause] : cases) {
        const ProgramRun run = run_without_display(words);
        EXPECT_EQ(run.status, 2) << cause;
        EXPECT_EQ(run.output, "");
        EXPECT_TRUE(has(run.errors, cause));
    }
}

}  // namespace
}  // namespace gambol::test
