#include "app/flags.hpp"

#include "core/from_chars.hpp"
#include "core/overloaded.hpp"

#include <keel/core/error.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

namespace keel {
namespace {

constexpr int USAGE_ERROR = 2;

/// CLI11 would read "010" as octal, and wrap "-1" round.
template <class Number>
Number decimal(const std::string& flag, std::string_view text, std::string_view expected) {
    Number number{};
    const auto [end, error] = detail::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) {
        throw CLI::ValidationError(flag, fmt::format("expected {}, not '{}'", expected, text));
    }
    return number;
}

template <class Number, class Target>
CLI::Option* add_number(CLI::App& parser, const std::string& flag, Target& target, const std::string& help) {
    constexpr auto expected = std::is_same_v<Number, std::uint16_t> ? "a port, from 0 to 65535"
                              : std::is_unsigned_v<Number>          ? "a whole number, zero or more"
                              : std::is_integral_v<Number>          ? "a whole number"
                                                                    : "a number";
    const auto store = [flag, &target](const std::string& text) {
        target = decimal<Number>(flag, text, expected);
    };
    return parser.add_option_function<std::string>(flag, store, help)->type_name("N");
}

CLI::Option* add_path(CLI::App& parser, const std::string& flag, std::filesystem::path& target,
                      const std::string& help) {
    const auto store = [&target](const std::string& path) { target = path; };
    return parser.add_option_function<std::string>(flag, store, help)->type_name("FILE");
}

void add_game_flag(CLI::App& parser, const Flag& flag) {
    if (std::visit([](const auto* target) { return target == nullptr; }, flag.value) ||
        !flag.name.starts_with('-')) {
        throw Error(
            fmt::format("the flag '{}' needs a name that starts with a dash, and a variable", flag.name));
    }
    std::visit(Overloaded{
                   [&](bool* target) { parser.add_flag(flag.name, *target, flag.help); },
                   [&](std::string* target) {
                       parser.add_option(flag.name, *target, flag.help)->default_str(*target);
                   },
                   [&]<class Number>(Number* target) {
                       add_number<Number>(parser, flag.name, *target, flag.help)
                           ->default_str(fmt::format("{}", *target));
                   },
               },
               flag.value);
}

/// A game's own flag of the same name comes first.
void add_online_flags(CLI::App& parser, OnlineFlags& flags) {
    const auto add = [&]<class T>(const std::string& name, T& target, const std::string& kind,
                                  const std::string& help) {
        if (parser.get_option_no_throw(name)) return;
        CLI::Option* option = nullptr;
        if constexpr (std::is_same_v<T, bool>)
            option = parser.add_flag(name, target, help);
        else if constexpr (std::is_same_v<T, std::string>)
            option = parser.add_option(name, target, help);
        else
            option = add_number<std::conditional_t<std::is_same_v<T, int>, int, std::uint16_t>>(parser, name,
                                                                                                target, help);
        option->type_name(kind)->group("Online, in a game that has it");
    };
    add("--host", flags.host, "PORT", "Play, and run the relay in this process");
    add("--join", flags.join, "HOST:PORT", "Join a match, or with no code start one on a `keel serve`");
    add("--room", flags.room, "CODE", "The match's code");
    add("--open", flags.open, "", "With --host: let anyone join, with no code");
    add("--wait-for", flags.wait_for, "N", "Hold the first tick until there are N players");
    add("--spectate", flags.spectate, "", "With --join: only watch");
    add("--player-name", flags.player_name, "NAME", "What the other players see");
}

} // namespace

void add_standard_flags(CLI::App& parser, AppConfig& config) {
    parser.add_flag_callback(
        "--headless", [&] { config.headless = true; }, "Run offscreen and silent, one tick a frame, unpaced");
    const auto draw_nothing = [&] {
        config.headless = true;
        config.draw = false;
    };
    parser.add_flag_callback("--no-draw", draw_nothing, "Run headless, and draw only for a screenshot");
    add_number<std::uint64_t>(parser, "--ticks", config.ticks, "Stop after this many ticks");
    add_path(parser, "--screenshot", config.screenshot, "Save the last frame as a PNG");
    const auto store_size = [&](const std::string& text) {
        const std::size_t cross = text.find_first_of("xX");
        if (cross == std::string::npos)
            throw CLI::ValidationError("--size",
                                       fmt::format("expected WxH, such as 1280x720, not '{}'", text));
        config.width = decimal<int>("--size", text.substr(0, cross), "a width");
        config.height = decimal<int>("--size", text.substr(cross + 1), "a height");
    };
    parser.add_option_function<std::string>("--size", store_size, "The window's size")->type_name("WxH");
    add_number<int>(parser, "--threads", config.threads,
                    "How many threads run systems (default: one a core)");
    parser.add_flag_callback("--hash", [&] { config.print_hash = true; }, "Print the final state hash");
    add_path(parser, "--record", config.record, "Record the input and the state hashes");
    add_path(parser, "--replay", config.replay, "Play a recording, and fail at the first tick that differs");
    add_number<int>(parser, "--hash-interval", config.hash_interval,
                    "Ticks between recorded hashes (default: 1)");
    parser.add_flag_callback(
        "--ignore-hashes", [&] { config.ignore_hashes = true; },
        "Play a recording on a game that has changed");
    add_number<int>(parser, "--sync-test", config.sync_test,
                    "After each tick go back N, simulate them again, and fail at a difference");
    add_path(parser, "--dump-state", config.dump_state, "Write the final state as text, one field a line");
    add_path(parser, "--compare-state", config.compare_state,
             "Run to the tick of such a file, and name the fields that differ");
    add_path(parser, "--trace", config.trace, "Save the times of all systems in Chrome's trace format");
    add_path(parser, "--settings", config.settings_folder, "Keep the user's settings in this folder")
        ->type_name("FOLDER");
}

std::optional<int> apply_flags(AppConfig& config, int argc, const char* const* argv) {
    CLI::App parser(config.title);
    parser.option_defaults()->take_last();
    for (const Flag& flag : config.flags) add_game_flag(parser, flag);
    add_standard_flags(parser, config);
    add_online_flags(parser, config.online);
    try {
        if (argc > 0) parser.parse(argc, argv);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        return parser.exit(error) == 0 ? 0 : USAGE_ERROR;
    }
}

} // namespace keel
