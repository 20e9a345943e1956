#include <algorithm>
#include <cstdio>
#include <new>

#include "cli/commands.hpp"

namespace gambol::app {
namespace {

std::vector<Command> all_commands() {
    std::vector<Command> commands{
        sim_command(), check_command(), bench_command(), fit_command(), settings_command(),
    };
#ifdef GAMBOL_HAS_GAMES
    commands.insert(commands.begin(), {launch_command(), play_command(), autoplay_command(), replay_command()});
#endif
    return commands;
}

/// What runs when no command is given, in a build that has it.
constexpr std::string_view default_command = "launch";
/// The commands that a build without the games lacks.
constexpr std::string_view window_commands[] = {"launch", "play", "autoplay", "replay"};

std::string overview(const std::vector<Command>& commands) {
    std::string text =
        "Usage: gambol COMMAND [ARGUMENTS]\n\n"
        "Games and tools built on Gambol, a library for how a player moves and how the camera follows.\n\n"
        "Commands:\n";
    for (const Command& command : commands) {
        std::string usage = "  " + synopsis(command);
        usage.resize(std::max<std::size_t>(usage.size() + 2, 24), ' ');
        text += usage + std::string(command.summary) + "\n";
    }
    return text +
           "\nOptions:\n"
           "  --help                Prints this, or after a command, that command's options.\n"
           "  --version             Prints the version.\n\n"
           "Exit status: 0 for success, 1 for a failed run or check, 2 for bad input.\n";
}

int refuse_unknown(const std::string& name, const std::vector<Command>& commands) {
    if (std::find(std::begin(window_commands), std::end(window_commands), name) != std::end(window_commands)) {
        return refuse({name + " needs the window and games, which this build lacks (GAMBOL_GAMES is off)"});
    }
    std::vector<std::string_view> known{"--help", "--version"};
    for (const Command& command : commands) {
        known.push_back(command.name);
    }
    return refuse({(name.starts_with('-') ? "unknown option \"" : "unknown command \"") + name + "\"" +
                   did_you_mean(name, known) + " (see gambol --help)"});
}

int dispatch(std::vector<std::string> words) {
    const std::vector<Command> commands = all_commands();
    const auto is_help = [](const std::string& word) { return word == "--help" || word == "-h"; };
    const bool has_name = !words.empty();
    const std::string name = has_name ? words.front() : std::string(default_command);
    words.erase(words.begin(), words.begin() + (has_name ? 1 : 0));

    if (name == "--version") {
        print("gambol " GAMBOL_VERSION "\n");
        return exit_success;
    }
    if ((name == "help" || is_help(name)) && !words.empty() && !words.front().starts_with('-')) {
        return dispatch({words.front(), "--help"});
    }
    const auto command =
        std::find_if(commands.begin(), commands.end(), [&](const Command& c) { return c.name == name; });
    if (name == "help" || is_help(name) || (!has_name && command == commands.end())) {
        print(overview(commands));
        return exit_success;
    }
    if (command == commands.end()) {
        return refuse_unknown(name, commands);
    }
    if (std::any_of(words.begin(), std::find(words.begin(), words.end(), "--"), is_help)) {
        print(help_text(*command));
        return exit_success;
    }
    const Result<Arguments> arguments = parse_arguments(*command, words);
    return arguments ? command->run(*arguments) : refuse(arguments.error());
}

}  // namespace
}  // namespace gambol::app

int main(int count, char** words) {
    using namespace gambol::app;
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
