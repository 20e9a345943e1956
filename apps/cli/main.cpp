// The program's entry point. This is the only file that includes CLI11.

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <new>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "common/console.hpp"
#include "common/utf8_path.hpp"

namespace gambol::app {
namespace {

std::vector<Command> all_commands() {
    std::vector<Command> commands;
#ifdef GAMBOL_HAS_GAMES
    commands = {launch_command(), play_command(), autoplay_command(), replay_command(), body_command()};
#endif
#if defined(GAMBOL_HAS_GAMES) && defined(GAMBOL_HAS_TOOLS)
    commands.insert(commands.end(), {host_command(), join_command()});
#endif
#ifdef GAMBOL_HAS_TOOLS
    commands.insert(commands.end(),
                    {sim_command(), check_command(), bench_command(), fit_command(), settings_command()});
#endif
    return commands;
}

/// This command runs when none is given, if the build has it.
constexpr std::string_view default_command = "launch";

// The commands that a partial build lacks. One that has both the games and the tools never looks here.
#ifdef GAMBOL_HAS_GAMES
constexpr std::string_view missing_commands[] = {"host", "join", "sim", "check", "bench", "fit", "settings"};
constexpr std::string_view missing_reason =
    " is left out of this build (GAMBOL_TOOLS is off); ./run builds it on demand";
#else
constexpr std::string_view missing_commands[] = {"launch", "play", "autoplay", "replay", "body", "host", "join"};
constexpr std::string_view missing_reason = " needs the window and games, which this build lacks (GAMBOL_GAMES is off)";
#endif

/// Names a command's operands in place of CLI11's list of them, and keeps the columns narrow.
class HelpFormatter final : public CLI::Formatter {
public:
    explicit HelpFormatter(const std::vector<Command>& commands) : commands_(commands) {
        constexpr std::size_t name_columns = 24;
        column_width(name_columns);
        label("SUBCOMMAND", "COMMAND");
    }

    [[nodiscard]] std::string make_positionals(const CLI::App* /*app*/) const override { return {}; }

    [[nodiscard]] std::string make_subcommand(const CLI::App* parser) const override {
        std::string usage = parser->get_name();
        for (const std::string_view operand : std::ranges::find(commands_, usage, &Command::name)->operands) {
            usage += " " + std::string(operand);
        }
        std::ostringstream text;
        CLI::detail::format_help(text, usage, parser->get_description(), get_column_width());
        return text.str();
    }

private:
    const std::vector<Command>& commands_;
};

void declare(const Command& command, CLI::App& program) {
    CLI::App& parser = *program.add_subcommand(std::string(command.name), std::string(command.summary));
    parser.group("Commands");
    for (const std::string_view operand : command.operands) {
        const bool is_optional = operand.starts_with('[');
        parser.add_option(std::string(is_optional ? operand.substr(1, operand.size() - 2) : operand))
            ->required(!is_optional);
    }
    // CLI11 would take the next option for a value that was left out.
    const auto is_value = [](const std::string& word) {
        return std::string(word.empty() || word.starts_with("--") ? "needs a value" : "");
    };
    for (const Option& option : command.options) {
        const std::string name(option.name);
        const std::string help(option.help);
        if (option.value.empty()) {
            parser.add_flag(name, help)->disable_flag_override();
        } else {
            parser.add_option(name, help)->type_name(std::string(option.value))->check(is_value)->take_last();
        }
    }
}

Arguments arguments_of(const CLI::App& parser) {
    Arguments arguments;
    for (const CLI::Option* option : parser.get_options()) {
        if (option->count() > 0 && option->get_positional()) {
            arguments.operands.push_back(option->results().back());
        } else if (option->count() > 0) {
            arguments.options[option->get_name()] = option->results().back();
        }
    }
    return arguments;
}

/// Explains why `parser` did not accept `word`, and suggests what may have been meant.
std::string unknown_word(const std::string& word, const CLI::App& parser) {
    const bool is_program = parser.get_parent() == nullptr;
    if (is_program && std::ranges::count(missing_commands, word) != 0) {
        return word + std::string(missing_reason);
    }
    const bool is_option = word.starts_with('-');
    std::vector<std::string> known;
    for (const CLI::Option* option : parser.get_options()) {
        known.push_back(is_option && option->nonpositional() ? option->get_name() : "");
    }
    for (const CLI::App* command : parser.get_subcommands({})) {
        known.push_back(command->get_name());
    }
    const std::string kind = is_option ? "unknown option" : (is_program ? "unknown command" : "unexpected argument");
    return kind + " \"" + word + "\"" +
           did_you_mean(word.substr(0, word.find('=')), std::vector<std::string_view>(known.begin(), known.end()));
}

/// A word that was not understood is named first, since it is the likely cause of whatever else is wrong.
int refuse_usage(const CLI::App& program, const CLI::ParseError& error) {
    const bool is_of_program = program.get_subcommands().empty() || !program.remaining().empty();
    const CLI::App& parser = is_of_program ? program : *program.get_subcommands().front();
    std::vector<std::string> unused = parser.remaining();
    std::erase(unused, "--");
    return refuse({(unused.empty() ? error.what() : unknown_word(unused.front(), parser)) + " (see gambol " +
                   (is_of_program ? "" : parser.get_name() + " ") + "--help)"});
}

/// If memory runs out at any stage, the error names the command's input files.
int run_command(const Command& command, const Arguments& arguments) {
    try {
        return command.run(arguments);
    } catch (const std::bad_alloc&) {
        std::vector<std::string> inputs = arguments.operands;
        for (const std::string_view option : {"--level", "--character"}) {
            inputs.push_back(arguments.value(option).value_or(""));
        }
        std::string files;
        for (const std::string& input : inputs) {
            if (std::error_code unread; std::filesystem::is_regular_file(utf8_path(input), unread)) {
                files += (files.empty() ? "" : ", ") + input;
            }
        }
        if (files.empty()) {
            throw;
        }
        return refuse({files + ": out of memory"});
    }
}

int dispatch(std::vector<std::string> words) {
    const std::vector<Command> commands = all_commands();
    CLI::App program("Games and tools built on Gambol, a library for how a player moves and how the camera follows.",
                     "gambol");
    program.formatter(std::make_shared<HelpFormatter>(commands));
    program.footer("Exit status: 0 for success, 1 for a failed run or check, 2 for bad input.");
    program.set_help_flag("-h,--help", "Prints this, or after a command, that command's options.");
    program.set_version_flag("--version", "gambol " GAMBOL_VERSION, "Prints the version.");
    program.require_subcommand(1);
    for (const Command& command : commands) {
        declare(command, program);
    }
    if (words.empty()) {
        words.emplace_back(commands.front().name == default_command ? default_command : "--help");
    } else if (words.front() == "help") {
        words.front() = "--help";
    }
    try {
        program.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::Success& request) {
        return program.remaining().empty() ? program.exit(request) : refuse_usage(program, request);
    } catch (const CLI::ParseError& error) {
        return refuse_usage(program, error);
    }
    const CLI::App& parser = *program.get_subcommands().front();
    return run_command(*std::ranges::find(commands, parser.get_name(), &Command::name), arguments_of(parser));
}

}  // namespace
}  // namespace gambol::app

int main(int count, char** words) {
    using namespace gambol::app;
    [[maybe_unused]] const Utf8Console console;
    try {
        const int status = dispatch({words + std::min(count, 1), words + count});
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            warn("standard output could not be written");
            return exit_failure;
        }
        return status;
    } catch (const std::bad_alloc&) {
        std::fputs("gambol: out of memory\n", stderr);
        return exit_failure;
    }
}
