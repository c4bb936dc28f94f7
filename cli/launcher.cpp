#include "launcher.hpp"

#include "browser.hpp"
#include "console.hpp"
#include "game_flags.hpp"
#include "wine.hpp"

#include <fmt/core.h>

#include <cstring>

namespace keel::cli {
namespace {

class NativeGame : public RunningGame {
public:
    NativeGame(EventLoop& loop, std::vector<std::string> arguments, const std::string& variable)
        : process_(loop, {.arguments = std::move(arguments), .role = Role::Game, .environment = {variable}}) {
    }

    bool has_ended() const override { return process_.has_ended(); }

    int wait() override {
        const int status = process_.wait();
        if (const int signal = process_.fatal_signal())
            print_error(fmt::format("the game was ended by signal {} ({})", signal, strsignal(signal)));
        return status;
    }

private:
    Process process_;
};

/// A page can always be loaded again, so only the user ends the command.
class ServedGame : public RunningGame {
public:
    explicit ServedGame(EventLoop& loop) : loop_(loop) {}

    bool has_ended() const override { return false; }

    int wait() override {
        loop_.wait_until([this] { return has_ended(); });
        return 0;
    }

private:
    EventLoop& loop_;
};

/// A browser keeps saves by port, so a game asks for the same one each time. These are below the range that
/// Linux hands out, and browsers block none of them.
int usual_port(const Game& game) {
    return 20000 + static_cast<int>(std::hash<std::string>{}(game.name) % 10000);
}

} // namespace

void require_runner(Target target, bool is_headless) {
    if (target == Target::Windows) require_wine();
    if (target == Target::Web && is_headless) require_chromium();
}

Launcher::Launcher(EventLoop& loop, const Project& project, std::vector<std::string> flags)
    : loop_(loop), project_(project), flags_(std::move(flags)) {}

std::unique_ptr<RunningGame> Launcher::start(const Game& game, const std::string& variable) {
    if (project_.target() == Target::Web)
        return is_headless(flags_) ? start_in_chromium(loop_, {.game = game, .arguments = flags_})
                                   : serve_game(loop_, host_, {.game = game, .arguments = flags_});
    std::vector<std::string> arguments{game.program.string()};
    arguments.insert(arguments.end(), flags_.begin(), flags_.end());
    if (project_.target() == Target::Windows)
        return start_under_wine(loop_, arguments, {wine_library_path(project_.sdk() / "bin"), variable});
    return std::make_unique<NativeGame>(loop_, arguments, variable);
}

std::unique_ptr<RunningGame> serve_game(EventLoop& loop, std::optional<WebHost>& host, WebLaunch launch) {
    const bool is_first = !host;
    if (is_first) host.emplace(loop, usual_port(launch.game));
    host->offer(std::move(launch));
    if (is_first) {
        print_step("Serving", host->address() + " until Ctrl-C");
        open_in_browser(loop, host->address());
    }
    return std::make_unique<ServedGame>(loop);
}

} // namespace keel::cli
