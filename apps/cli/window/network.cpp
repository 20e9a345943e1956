// `gambol host` and `gambol join`.

#include <algorithm>
#include <csignal>
#include <random>
#include <thread>

#include "cli/commands.hpp"
#include "cli/window/choices.hpp"
#include "common/json_writer.hpp"
#include "net/online.hpp"
#include "shell/presets.hpp"
#include "shell/window/main_loop.hpp"
#include "shell/window/offscreen_renderer.hpp"

namespace gambol::app {
namespace {

constexpr double forever = std::numeric_limits<double>::infinity();

volatile std::sig_atomic_t is_interrupted = 0;

/// The options that both commands take.
struct NetworkChoice {
    rollback::LinkSettings link{};
    GameOptions options{};
    PictureChoice picture{};
    double time_limit = forever;  ///< s
};

Result<NetworkChoice> choose_network(const Arguments& arguments) {
    const Result<double> delay = arguments.number("--delay", 0.0, between(0, 500));
    const Result<double> jitter = arguments.number("--jitter", 0.0, between(0, 500));
    const Result<double> loss = arguments.number("--loss", 0.0, between(0, 90));
    const Result<double> time_limit = arguments.number("--time-limit", forever, at_least(0));
    for (const Result<double>& number : {delay, jitter, loss, time_limit}) {
        if (!number) {
            return number.error();
        }
    }
    const Result<int> seed = arguments.integer("--seed", 2, 0, std::numeric_limits<int>::max());
    const Result<PictureChoice> picture = seed ? choose_picture(arguments) : seed.error();
    if (!picture) {
        return picture.error();
    }
    if (arguments.has("--rig") && !arguments.has("--character")) {
        return Error{"--rig corrects a character, so it needs --character"};
    }
    return NetworkChoice{
        {static_cast<float>(*delay / 1000), static_cast<float>(*jitter / 1000), static_cast<float>(*loss / 100)},
        {.seed = static_cast<std::uint64_t>(*seed),
         .level = arguments.value("--level").value_or(""),
         .character = arguments.value("--character").value_or(""),
         .rig_map = arguments.value("--rig").value_or("")},
        *picture,
        *time_limit};
}

/// Saved presets are stored by game, so a client can look one up only after the server has named the game.
Result<void> choose_preset(const Arguments& arguments, const std::string& game, GameOptions& options) {
    if (const std::optional<std::string> name = arguments.value("--preset")) {
        const Result<std::string> path = find_preset(*name, game);
        if (!path) {
            return path.error();
        }
        options.preset = *path;
    }
    return {};
}

void warn_if_exposed(const net::Address& address) {
    if (!is_loopback(address)) {
        warn("traffic is not encrypted, and players are not authenticated: use a network that you trust");
    }
}

int play_in_window(const net::Address& server, const std::string& game, const NetworkChoice& choice,
                   const Arguments& arguments) {
    Result<GameEntry> entry = find_game(game);
    if (!entry) {
        return fail(entry.error());
    }
    entry->make = [=](const GameOptions& /*of_session*/) -> Result<std::unique_ptr<Game>> {
        Result<std::unique_ptr<net::JoinedGame>> joined = join(server, choice.link, game, choice.options);
        return joined ? Result<std::unique_ptr<Game>>(std::move(*joined)) : joined.error();
    };
    // This turns the shell's hot reload off, because every player must keep the same level.
    entry->reloads_itself = true;
    auto session = std::make_unique<Session>(
        SessionOptions{.quality = choice.picture.quality, .debug = choice.picture.debug, .is_networked = true});
    Result<void> played = session->start(*entry, {.level = choice.options.level});
    if (played) {
        played =
            run_in_window(std::move(session), {choice.picture.width, choice.picture.height, arguments.has("--status")});
    }
    return played ? exit_success : fail(played.error());
}

Result<void> save_picture(const Run& run, const PictureChoice& picture, const std::string& path) {
    const Result<std::unique_ptr<OffscreenRenderer>> offscreen = OffscreenRenderer::open(picture.width, picture.height);
    if (!offscreen) {
        return offscreen.error();
    }
    Scene scene;
    Hud hud;
    run.draw(scene, hud, picture.debug);
    return save_png((*offscreen)->render(scene, hud, picture.quality.value_or(Quality::high)), path);
}

/// Runs the autopilot in real time, until it wins or the time is up.
int play_by_autopilot(const net::Address& server, const std::string& game, const NetworkChoice& choice,
                      const Arguments& arguments) {
    Result<std::unique_ptr<net::JoinedGame>> made = join(server, choice.link, game, choice.options);
    if (!made) {
        return fail(made.error());
    }
    const net::JoinedGame& joined = **made;
    Run run(std::move(*made));
    const Autopilot autopilot = joined.autopilot();
    VirtualInput virtual_input;
    const double start = net::real_seconds();
    while (joined.outcome() == Outcome::playing && run.seconds() < choice.time_limit) {
        std::this_thread::sleep_for(std::chrono::duration<double>(start + run.seconds() - net::real_seconds()));
        if (autopilot) {
            autopilot(virtual_input);
        }
        Feedback discarded;
        run.step(virtual_input, discarded, choice.picture.screen());
    }
    JsonWriter json;
    json.begin_object().field("game", game).field("won", joined.outcome() == Outcome::won);
    write_score(run.events(), joined.readings(), json.field("seconds", run.seconds()));
    print(json.end_object().text() + "\n");
    if (const std::optional<std::string> path = arguments.value("--screenshot")) {
        if (const Result<void> saved = save_picture(run, choice.picture, *path); !saved) {
            return fail(saved.error());
        }
    }
    return joined.error_message() ? fail({*joined.error_message()}) : exit_success;
}

void print_counts(const rollback::ServerCounts& counts) {
    JsonWriter json;
    json.begin_object().field("malformed", counts.malformed).field("forged", counts.forged);
    json.field("replayed", counts.replayed).field("flooding", counts.flooding);
    json.field("dropped_clients", counts.dropped_clients).field("refused_hellos", counts.refused_hellos);
    json.field("guessed_commands", counts.guessed_commands).field("bytes_sent", counts.bytes_sent);
    print(json.end_object().text() + "\n");
}

int run_host(const Arguments& arguments) {
    const std::string& game = arguments.operands.front();
    Result<NetworkChoice> choice = choose_network(arguments);
    const Result<int> port = choice ? arguments.integer("--port", net::default_port, 0, 65535) : choice.error();
    const Result<net::Address> wanted =
        port ? net::parse_address(arguments.value("--address").value_or("127.0.0.1"), static_cast<std::uint16_t>(*port))
             : port.error();
    const Result<void> chosen = wanted ? choose_preset(arguments, game, choice->options) : wanted.error();
    Result<std::unique_ptr<net::Match>> match = chosen ? net::make_match(game, choice->options) : chosen.error();
    if (!match) {
        return refuse(match.error());
    }
    warn_if_exposed(*wanted);
    const Result<std::unique_ptr<net::Socket>> socket = net::Socket::listen(*wanted, choice->link);
    if (!socket) {
        return fail(socket.error());
    }
    const net::Address address = (*socket)->address();
    warn("hosting " + game + " on " + text_of(address));

    std::random_device entropy;
    net::Host host(std::move(*match), std::uniform_int_distribution<std::uint64_t>()(entropy));
    if (arguments.has("--no-window") || arguments.has("--time-limit") || !has_display()) {
        for (const int signal : {SIGINT, SIGTERM}) {
            std::signal(signal, [](int) { is_interrupted = 1; });
        }
        const double end = net::real_seconds() + choice->time_limit;
        serve(host, **socket, [&] { return is_interrupted != 0 || net::real_seconds() >= end; });
        print_counts(host.server.counts());
        return exit_success;
    }
    // The server has its own thread, and the host's player joins as an ordinary client. A slow frame or a menu on the
    // host therefore delays nobody else.
    const std::jthread server(
        [&](const std::stop_token& stop) { serve(host, **socket, [&] { return stop.stop_requested(); }); });
    choice->link = {};
    return play_in_window(address.host == 0 ? *net::parse_address("127.0.0.1", address.port) : address, game, *choice,
                          arguments);
}

int run_join(const Arguments& arguments) {
    Result<NetworkChoice> choice = choose_network(arguments);
    const Result<net::Address> server = choice ? net::parse_address(arguments.operands.front()) : choice.error();
    if (!server) {
        return refuse(server.error());
    }
    const bool by_autopilot = arguments.has("--autoplay");
    for (const char* option : {"--time-limit", "--screenshot", "--seed"}) {
        if (arguments.has(option) && !by_autopilot) {
            return refuse({std::string(option) + " needs --autoplay"});
        }
    }
    if (!by_autopilot && !has_display()) {
        return fail({"there is no display to open a window on; --autoplay joins without one"});
    }
    warn_if_exposed(*server);
    const Result<std::string> game = ask_game(*server);
    if (!game) {
        return fail(game.error());
    }
    if (std::ranges::count(net::match_names(), *game) == 0) {
        return fail({"the server is playing \"" + *game + "\", which this version cannot join"});
    }
    if (const Result<void> chosen = choose_preset(arguments, *game, choice->options); !chosen) {
        return refuse(chosen.error());
    }
    return (by_autopilot ? play_by_autopilot : play_in_window)(*server, *game, *choice, arguments);
}

std::vector<Option> network_options() {
    return joined(
        {{{"--level", "FILE", "Plays in this .glb, .gltf or .obj level, which every player needs."},
          {"--preset", "NAME", "Applies a preset. Every player needs one with the same rules."},
          {"--character", "FILE", "Shows your own player as this rigged humanoid (.glb, .gltf)."},
          {"--rig", "FILE", "Maps the character's joints and clips (default: NAME.rig.toml beside its file)."},
          {"--delay", "MS", "Delays each packet by this long, in each direction."},
          {"--jitter", "MS", "Delays each packet by a random extra time of up to this long."},
          {"--loss", "PERCENT", "Drops this percentage of the packets, in each direction."}},
         picture_options(),
         {{"--status", "", "Prints a line of JSON after each frame of the window."}}});
}

}  // namespace

Command host_command() {
    return {"host",
            {"GAME"},
            "Hosts parkour, as a race, or explore, for up to eight players.",
            joined({{{"--address", "IP", "Listens on this address (default 127.0.0.1; 0.0.0.0 for every network)."},
                     {"--port", "N", "The UDP port (default 27315; 0 lets the system choose)."},
                     {"--no-window", "",
                      "Runs a dedicated server until it is interrupted, as a host with no display does."},
                     {"--time-limit", "S", "Runs a dedicated server for this many seconds."}},
                    network_options()}),
            run_host};
}

Command join_command() {
    return {"join",
            {"ADDRESS"},
            "Joins the game that is hosted at HOST or HOST:PORT.",
            joined({{{"--autoplay", "", "Lets the autopilot play, without a window, and prints a report."},
                     {"--seed", "N", "Chooses the autopilot's route in the race (default 2)."},
                     {"--time-limit", "S", "Ends the autopilot's game after this long."},
                     {"--screenshot", "FILE", "Saves a PNG at the end of the autopilot's game."}},
                    network_options()}),
            run_join};
}

}  // namespace gambol::app
