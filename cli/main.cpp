#include "app/flags.hpp"
#include "commands.hpp"
#include "console.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

namespace keel::cli {
namespace {

constexpr int USAGE_ERROR = 2;

CLI::App* add_project_command(CLI::App& parser, const std::string& name, const std::string& help,
                              BuildOptions& options) {
    CLI::App* command = parser.add_subcommand(name, help);
    command
        ->add_option_function<std::string>(
            "-C,--project", [&](const std::string& folder) { options.folder = folder; },
            "The project, if you are not in it")
        ->check(CLI::Validator(CLI::ExistingDirectory).description(""))
        ->type_name("DIR");
    command->add_option("-D", options.definitions, "Set a CMake variable, which later builds remember")
        ->allow_extra_args(false)
        ->type_name("NAME=VALUE");
    const auto choose = [&](const std::string& chosen) {
        for (const Target target : {Target::Linux, Target::Windows, Target::Web}) {
            if (chosen == name_of(target)) options.target = target;
        }
    };
    command->add_option_function<std::string>("--target", choose, "The platform to build for")
        ->transform(CLI::IsMember({"linux", "windows", "web"}, CLI::ignore_case))
        ->default_str("linux");
    return command;
}

CLI::App* add_exec_command(CLI::App& parser, ExecOptions& options) {
    CLI::App* command =
        parser.add_subcommand("exec", "Run a Windows or web program that is built, as for a test");
    command->add_option("PROGRAM", options.program, "An .exe for Wine, or a .js for headless Chromium")
        ->required();
    command->add_option("--data", options.data, "Let a web program read this file or folder")
        ->allow_extra_args(false)
        ->check(CLI::Validator(CLI::ExistingPath).description(""))
        ->type_name("PATH");
    command->add_flag("--serve", options.is_served,
                      "Serve a web program for your browser, with --data beside it");
    const auto check_variable = [](const std::string& text) {
        const std::size_t equals = text.find('=');
        return equals == 0 || equals == std::string::npos ? "expected NAME=VALUE, not '" + text + "'" : "";
    };
    command->add_option("--env", options.environment, "Set an environment variable")
        ->allow_extra_args(false)
        ->check(check_variable)
        ->type_name("NAME=VALUE");
    return command->footer("What follows PROGRAM goes to it.");
}

/// Removes and returns the words that are for the game, the program or CTest.
std::vector<std::string> take_passed_on(std::vector<std::string>& arguments) {
    const std::string command = arguments.empty() ? "" : arguments.front();
    std::size_t last_own = arguments.size();
    if (command == "run" || command == "test") {
        last_own = static_cast<std::size_t>(std::ranges::find(arguments, "--") - arguments.begin());
    } else if (command == "exec") {
        last_own = 1;
        while (last_own < arguments.size() && arguments[last_own].starts_with('-'))
            last_own += arguments[last_own] == "--data" || arguments[last_own] == "--env" ? 2U : 1U;
    }
    if (last_own >= arguments.size()) return {};
    std::vector<std::string> passed_on(arguments.begin() + static_cast<std::ptrdiff_t>(last_own) + 1,
                                       arguments.end());
    // PROGRAM stays, and the dashes go.
    arguments.resize(command == "exec" ? last_own + 1 : last_own);
    return passed_on;
}

void add_assets_option(CLI::App& command, std::string& folder) {
    command.add_option("--assets", folder, "Where a scene's assets are (default: the nearest assets/)")
        ->check(CLI::Validator(CLI::ExistingDirectory).description(""))
        ->type_name("DIR");
}

CLI::App* add_view_command(CLI::App& parser, ViewOptions& options) {
    CLI::App* command =
        parser.add_subcommand("view", "Show an image, sprite sheet, map, model, scene, font or shader");
    command->add_option("FILE", options.file, "It is shown again whenever it is saved")->required();
    command->option_defaults()->take_last();
    add_assets_option(*command, options.assets);
    add_standard_flags(*command, options.app);
    return command->footer(
        "Drag to move, scroll to zoom. F frames it again, R restarts it, and F1 to F4 open the tools.");
}

CLI::App* add_check_command(CLI::App& parser, CheckOptions& options) {
    CLI::App* command = parser.add_subcommand("check", "Load files as a game would, and name each fault");
    command
        ->add_option("FILE", options.files, "Images, sheets, maps, models, sounds, scenes, fonts and shaders")
        ->required();
    command->add_flag("--json", options.as_json, "Print one JSON object for each file");
    command->add_flag("--dump", options.dumps, "Print all that a saved game holds, as JSON");
    add_assets_option(*command, options.assets);
    return command->footer("");
}

CLI::App* add_serve_command(CLI::App& parser, ServeOptions& options) {
    // ENet numbers its peers with twelve bits.
    constexpr int MOST_CONNECTIONS = 4095;
    CLI::App* command = parser.add_subcommand("serve", "Relay the online matches of any Keel game");
    command->option_defaults()->always_capture_default();
    command->add_option("-p,--port,PORT", options.sockets.port,
                        "For UDP and WebSocket alike; 0 is any that is free");
    command->add_option("--bind", options.sockets.address, "The address to listen on")
        ->check(CLI::Validator(CLI::ValidIPV4).description(""))
        ->type_name("ADDRESS");
    command->add_option("--proxy", options.sockets.proxies, "Believe X-Forwarded-For from this address")
        ->check(CLI::Validator(CLI::ValidIPV4).description(""))
        ->allow_extra_args(false)
        ->type_name("ADDRESS");
    const auto add_limit = [&](const std::string& name, std::size_t& limit, const std::string& help) {
        command->add_option(name, limit, help)
            ->check(CLI::Range(1, MOST_CONNECTIONS).description(""))
            ->type_name("N");
    };
    add_limit("--max-rooms", options.relay.rooms, "The most matches");
    add_limit("--max-connections", options.relay.connections, "The most players and spectators");
    add_limit("--max-per-address", options.relay.connections_per_address,
              "The most of them from one address");
    return command->footer("It logs to standard error. Ctrl-C or SIGTERM ends every match, and stops it.");
}

int dispatch(std::vector<std::string> arguments) {
    CLI::App parser("Makes, runs, tests and ships games made with Keel.", "keel");
    parser.set_version_flag("--version", "keel " KEEL_VERSION, "Print the version and exit");
    parser.require_subcommand(0, 1);
    parser.footer("`keel SUBCOMMAND --help` says more.");

    std::string folder;
    std::string template_name = "2d";
    CLI::App* create = parser.add_subcommand("new", "Write a small game into a new folder")->footer("");
    create->add_option("DIR", folder, "The folder, whose name becomes the game's title")->required();
    create->add_option("--template", template_name, "The game to start from")
        ->transform(CLI::IsMember({"2d", "3d"}, CLI::ignore_case))
        ->capture_default_str();

    BuildOptions build;
    CLI::App* run =
        add_project_command(parser, "run",
                            "Build and run the game, and restart it where it was after each edit", build)
            ->footer("What follows -- goes to the game, as in `keel run -- --size 640x360`.");
    CLI::App* test = add_project_command(parser, "test", "Build and run the project's tests", build)
                         ->footer("What follows -- goes to CTest, as in `keel test -- -R jump`.");
    for (CLI::App* command : {run, test}) {
        CLI::Option* release = command->add_flag("--release", build.release, "Optimise fully");
        command
            ->add_flag("--debug", build.debug, "Let a debugger see variables, at the cost of slower builds")
            ->excludes(release);
    }
    CLI::App* ship =
        add_project_command(parser, "build", "Make dist/: a folder and an archive to give to players", build)
            ->footer("");

    ExecOptions executing;
    CLI::App* exec = add_exec_command(parser, executing);
    ViewOptions viewing;
    CLI::App* view = add_view_command(parser, viewing);
    CheckOptions checking;
    CLI::App* check = add_check_command(parser, checking);
    ServeOptions serving;
    CLI::App* serve = add_serve_command(parser, serving);

    const std::vector<std::string> passed_on = take_passed_on(arguments);
    try {
        parser.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return parser.exit(error);
        print_error(error.what());
        const auto commands = parser.get_subcommands();
        std::cerr << '\n' << (commands.empty() ? parser.help() : commands.front()->help("keel"));
        return USAGE_ERROR;
    }

    if (*create) return new_project(folder, template_name);
    if (*run) return run_game(build, passed_on);
    if (*test) return test_game(build, passed_on);
    if (*ship) return build_dist(build);
    if (*exec) return exec_program(executing, passed_on);
    if (*view) return view_file(viewing);
    if (*check) return check_files(checking);
    if (*serve) return serve_rooms(serving);
    std::cerr << parser.help();
    return USAGE_ERROR;
}

} // namespace
} // namespace keel::cli

int main(int argc, char** argv) {
    using namespace keel::cli;
    try {
        return dispatch({argv + 1, argv + argc});
    } catch (const Interrupted& interruption) {
        return status_of_signal(interruption.signal);
    } catch (const std::exception& error) {
        print_error(error.what());
        return 1;
    }
}
