#include "browser.hpp"
#include "commands.hpp"
#include "launcher.hpp"
#include "text.hpp"
#include "wine.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

namespace keel::cli {
namespace fs = std::filesystem;

int exec_program(const ExecOptions& options, std::vector<std::string> arguments) {
    if (!fs::is_regular_file(options.program))
        throw Error(fmt::format("cannot run {}: there is no such file", options.program));
    const fs::path program = fs::canonical(options.program);
    EventLoop loop;
    if (extension_of(program) == ".exe") {
        arguments.insert(arguments.begin(), program.string());
        return start_under_wine(loop, arguments, options.environment)->wait();
    }
    if (extension_of(program) != ".js")
        throw Error(fmt::format("cannot run {}: it is neither an .exe nor a .js", options.program));
    const std::string name = program.stem().string();
    WebLaunch launch{.game = {.program = program, .name = name, .title = name},
                     .arguments = arguments,
                     .environment = options.environment};
    if (options.is_served) {
        for (const fs::path path : options.data) {
            const fs::path source = (fs::absolute(path) / "").lexically_normal().parent_path();
            launch.game.data.push_back({source, source.filename()});
        }
        std::optional<WebHost> host;
        return serve_game(loop, host, launch)->wait();
    }
    launch.visible = {options.data.begin(), options.data.end()};
    launch.keeps_paths = true;
    return start_in_chromium(loop, launch)->wait();
}

} // namespace keel::cli
